/* Follows the updates of one counter backwards to their increments. */
#include "src/binary/code/equations/increments.h"

enum {
	MERGES_PER_BLOCK = 3,
	LARGEST_INCREMENT = 1 << 24,
};

static bool is_small(int64_t number)
{
	return number >= -LARGEST_INCREMENT && number <= LARGEST_INCREMENT;
}

static uint32_t find_merge(struct modelling *m, uint32_t block, const struct form *form,
			   uint32_t sum_block)
{
	size_t here = 0;

	m->flow.budget -= (int64_t)m->merges.len / 8;
	for (uint32_t i = 0; i < m->merges.len; i++) {
		if (m->merges.at[i].block == block && same_parts(&m->merges.at[i].form, form))
			return i;
		here += m->merges.at[i].block == block;
	}
	if (here == MERGES_PER_BLOCK || m->flow.budget < 0)
		return NONE;

	struct merge merge = { *form, block, sum_block };

	merge.form.constant = 0;
	model_push(m->model, &m->merges, merge);
	return m->model->failed ? NONE : (uint32_t)m->merges.len - 1;
}

/* A choice between two values that differ by a constant adds that constant, some of the time. */
static bool follow_choice(struct modelling *m, struct use use, struct form *form,
			  struct point point, int64_t factor)
{
	const struct op *op = &m->flow.ops[point.op];
	struct form difference = { .constant = op->constant };
	struct values values;

	form_add(&difference, op->b, 1, 8);
	form_add(&difference, op->a, -1, 8);
	list_values(&m->flow, difference, point, &values);
	if (!values.complete || values.len != 1 ||
	    !is_small(wrapping_product(values.at[0], factor)))
		return false;
	model_push(m->model, &m->uses,
		   (struct use){ choice_variable(m, use.variable, op->scale), use.user, NONE,
				 .constant = wrapping_product(values.at[0], factor), .point = point,
				 .is_choice = true });
	return form_add(form, op->a, factor, 8);
}

/* What is left after a loss is worth following only if it can hold further increments. */
static void lose_part(struct use *use, struct form *form)
{
	bool adds = false;

	for (size_t i = 0; i < form->count; i++)
		adds |= form->parts[i].factor > 0;
	use->lost = true;
	if (!adds)
		form->count = 0;
}

static bool adds_to_outer_sum(struct modelling *m, const struct op *op, uint32_t block,
			      uint32_t sum_block)
{
	if (op->kind != OP_SUM || op->a == NO_REGISTER || op->b == NO_REGISTER || op->scale <= 0 ||
	    block == sum_block)
		return false;
	m->model->failed |= !flow_find_loops(&m->flow);
	return m->flow.blocks.at[block].depth > m->flow.blocks.at[sum_block].depth;
}

static void step_back(struct modelling *m, struct use *use, struct form *form, struct point point)
{
	const struct op *op = &m->flow.ops[point.op];
	int64_t before = form->constant, factor;
	bool unsure = form->unsure;
	enum step step = form_step_back(&m->flow, op, form, &factor);

	if (factor > 0 && adds_to_outer_sum(m, op, point.block, use->sum_block))
		use->sum_block = point.block;
	if (step == STEP_EITHER && follow_choice(m, *use, form, point, factor))
		/* The extension of a condition's byte cuts nothing off. */
		form->unsure = unsure && !(op->size == 1 && op_is_absolute(op));
	else if (step != STEP_FOLLOWED)
		lose_part(use, form);
	/* An update keeps its own place, which has the counter's line, unless it is in another
	 * block. */
	if (form->constant > before && (use->user != NONE || point.block != use->point.block))
		use->point = point;
}

static void trace(struct modelling *m, struct use use, struct form form, struct point point)
{
	struct flow *flow = &m->flow;

	while (form.count) {
		uint32_t before = only_predecessor(flow, point.block);

		if (point.op > flow->blocks.at[point.block].first_op) {
			point.op--;
			step_back(m, &use, &form, point);
		} else if (before != NONE) {
			point = end_of_block(flow, before);
		} else {
			if (!form.store)
				use.source = find_merge(m, point.block, &form, use.sum_block);
			use.lost |= use.source == NONE;
			break;
		}
	}
	use.lost |= !is_small(form.constant);
	use.constant = use.lost ? 0 : form.constant;
	use.unsure = form.unsure;
	model_push(m->model, &m->uses, use);
}

static void trace_update(struct modelling *m, const struct update *update)
{
	const struct op *store = &m->flow.ops[update->point.op];
	struct use use = { update->variable, NONE, NONE, .sum_block = update->point.block,
			   .point = update->point };
	struct form form = { .store = update->whole_block ? NULL : store };

	use.lost = store->to == NO_REGISTER || store->size != 8;
	if (!use.lost) {
		form_add(&form, store->to, 1, 8);
		form_add(&form, form.store ? STORED_MEMORY : update->address, -1, 8);
	}
	trace(m, use, form, update->point);
}

static void trace_merge(struct modelling *m, uint32_t index)
{
	const struct flow *flow = &m->flow;
	struct merge merge = m->merges.at[index];
	const struct block *block = &flow->blocks.at[merge.block];

	m->merges.at[index].first_use = (uint32_t)m->uses.len;
	for (uint32_t i = 0; i < block->ins; i++) {
		uint32_t edge = flow->in_edges.at[block->first_in + i],
			 from = flow->edges.at[edge].from;
		struct use use = { edge_variable(&m->network, edge),
				   index,
				   NONE,
				   .sum_block = merge.sum_block,
				   .point = { merge.block, block->first_op },
				   .lost = from == NONE };

		trace(m, use, from == NONE ? (struct form){ 0 } : merge.form,
		      from == NONE ? use.point : end_of_block(flow, from));
	}
	m->merges.at[index].end_use = (uint32_t)m->uses.len;
}

/* Returns whether the state of the merge that a use flows into has changed. */
static bool meet(struct modelling *m, const struct use *use)
{
	struct merge *user = &m->merges.at[use->user];
	const struct merge *source = use->source == NONE ? NULL : &m->merges.at[use->source];
	int64_t value = use->constant + (source ? source->constant : 0);
	bool varies = use->lost || use->is_choice || use->unsure || !is_small(value) ||
		      (source && source->state == MERGE_VARYING);

	if (user->state == MERGE_VARYING ||
	    (!varies && source && source->state == MERGE_UNDECIDED) ||
	    (!varies && user->state == MERGE_CONSTANT && user->constant == value))
		return false;
	user->state = varies || user->state == MERGE_CONSTANT ? MERGE_VARYING : MERGE_CONSTANT;
	user->constant = user->state == MERGE_CONSTANT ? value : 0;
	return true;
}

static void fold_constant_merges(struct modelling *m)
{
	for (bool changed = true; changed && m->flow.budget > 0;) {
		changed = false;
		m->flow.budget -= (int64_t)m->uses.len / 4;
		for (size_t i = m->uses.len; i-- > 0;)
			changed |= m->uses.at[i].user != NONE && meet(m, &m->uses.at[i]);
	}
	for (struct use *use = m->uses.at; use < vec_end(&m->uses); use++) {
		if (use->source == NONE)
			continue;
		use->lost |= m->flow.budget <= 0;
		if (m->merges.at[use->source].state == MERGE_CONSTANT)
			use->constant += m->merges.at[use->source].constant;
		if (m->flow.budget <= 0 || m->merges.at[use->source].state == MERGE_CONSTANT)
			use->source = NONE;
	}
}

static void reach_source(struct modelling *m, uint32_t index)
{
	struct use *use = &m->uses.at[index];
	struct merge *source = use->source == NONE ? NULL : &m->merges.at[use->source];

	if (source && (source->state == MERGE_REUSED || m->flow.budget <= 0)) {
		use->source = NONE;
		use->lost = true;
	} else if (source) {
		use->next = source->users;
		source->users = index;
		if (!source->live)
			model_push(m->model, &m->queue, use->source);
		source->live = true;
	}
}

static void find_live_merges(struct modelling *m)
{
	m->queue.len = 0;
	m->flow.budget -= (int64_t)m->uses.len;
	for (size_t i = 0; i < m->merges.len; i++) {
		m->merges.at[i].live = false;
		m->merges.at[i].users = NONE;
	}
	for (uint32_t i = 0; i < m->uses.len && m->uses.at[i].user == NONE; i++)
		reach_source(m, i);
	for (size_t i = 0; i < m->queue.len; i++)
		for (uint32_t use = m->merges.at[m->queue.at[i]].first_use;
		     use < m->merges.at[m->queue.at[i]].end_use; use++)
			reach_source(m, use);
}

/* Walks the blocks that can only be reached through the merge. Returns false if some path has two
 * uses. A path with none gets a guard. */
static bool is_used_once(struct modelling *m, const struct merge *merge)
{
	struct flow *flow = &m->flow;
	uint32_t visit = start_visit(m), *used = m->visited.at;
	size_t unmet = 0;

	for (uint32_t use = merge->users; use != NONE; use = m->uses.at[use].next, unmet++)
		used[m->uses.at[use].variable - m->network.first_variable] = visit;
	m->queue.len = 0;
	model_push(m->model, &m->queue, merge->block);
	for (size_t i = 0; i < m->queue.len; i++, flow->budget--) {
		const struct block *block = &flow->blocks.at[m->queue.at[i]];
		bool ends = used[m->queue.at[i]] == visit;

		unmet -= ends;
		for (uint32_t e = block->first_out; !ends && e < block->first_out + block->outs;
		     e++) {
			uint32_t to = flow->edges.at[e].to;

			if (used[flow->blocks.len + e] == visit)
				unmet--;
			else if (to != NONE && flow->blocks.at[to].ins == 1)
				model_push(m->model, &m->queue, to);
			else
				model_push(m->model, &m->guards,
					   (struct term){ edge_variable(&m->network, e), GUARD });
		}
	}
	return !unmet;
}

void trace_increments(struct modelling *m, const struct update *updates, size_t count)
{
	m->uses.len = m->merges.len = m->guards.len = 0;
	for (size_t i = 0; i < count; i++)
		trace_update(m, &updates[i]);
	for (uint32_t i = 0; i < m->merges.len && !m->model->failed; i++)
		trace_merge(m, i);
	if (!m->merges.len || m->model->failed)
		return;
	fold_constant_merges(m);
	for (bool again = true; again && !m->model->failed;) {
		again = false;
		m->guards.len = 0;
		find_live_merges(m);
		for (struct merge *merge = m->merges.at; merge < vec_end(&m->merges); merge++) {
			if (merge->live && (m->flow.budget <= 0 || !is_used_once(m, merge))) {
				merge->state = MERGE_REUSED;
				again = true;
			}
		}
	}
}
