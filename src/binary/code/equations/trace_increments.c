/* Follows the updates of one counter backwards to their increments. */
#include "src/binary/code/equations/increments.h"

enum {
	PHIS_PER_BLOCK = 3,
	LARGEST_INCREMENT = 1 << 24,
};

static bool is_small(int64_t number)
{
	return number >= -LARGEST_INCREMENT && number <= LARGEST_INCREMENT;
}

static uint32_t find_phi(struct equation_builder *builder, uint32_t block, const struct form *form,
			 uint32_t sum_block)
{
	size_t here = 0;

	builder->flow.budget -= (int64_t)builder->phis.len / 8;
	for (uint32_t i = 0; i < builder->phis.len; i++) {
		if (builder->phis.at[i].block == block &&
		    same_parts(&builder->phis.at[i].form, form))
			return i;
		here += builder->phis.at[i].block == block;
	}
	if (here == PHIS_PER_BLOCK || builder->flow.budget < 0)
		return NONE;

	struct phi phi = { *form, block, sum_block };

	phi.form.constant = 0;
	system_push(builder->system, &builder->phis, phi);
	return builder->system->failed ? NONE : (uint32_t)builder->phis.len - 1;
}

/* A choice between two values that differ by a constant adds that constant, some of the time. */
static bool follow_choice(struct equation_builder *builder, struct use use, struct form *form,
			  struct point point, int64_t factor)
{
	const struct op *op = &builder->flow.ops[point.op];
	struct form difference = { .constant = op->constant };
	struct values values;

	form_add(&difference, op->b, 1, 8);
	form_add(&difference, op->a, -1, 8);
	list_values(&builder->flow, difference, point, &values);
	if (!values.complete || values.len != 1 ||
	    !is_small(wrapping_product(values.at[0], factor)))
		return false;
	system_push(builder->system, &builder->uses,
		    (struct use){ choice_variable(builder, use.variable, op->scale), use.user, NONE,
				  .constant = wrapping_product(values.at[0], factor),
				  .point = point, .is_choice = true });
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

static bool adds_to_outer_sum(struct equation_builder *builder, const struct op *op, uint32_t block,
			      uint32_t sum_block)
{
	if (op->kind != OP_SUM || op->a == NO_REGISTER || op->b == NO_REGISTER || op->scale <= 0 ||
	    block == sum_block)
		return false;
	builder->system->failed |= !flow_find_loops(&builder->flow);
	return builder->flow.blocks.at[block].depth > builder->flow.blocks.at[sum_block].depth;
}

static void step_back(struct equation_builder *builder, struct use *use, struct form *form,
		      struct point point)
{
	const struct op *op = &builder->flow.ops[point.op];
	int64_t before = form->constant, factor;
	bool unsure = form->unsure;
	enum step step = form_step_back(&builder->flow, op, form, &factor);

	if (factor > 0 && adds_to_outer_sum(builder, op, point.block, use->sum_block))
		use->sum_block = point.block;
	if (step == STEP_EITHER && follow_choice(builder, *use, form, point, factor))
		/* The extension of a condition's byte cuts nothing off. */
		form->unsure = unsure && !(op->size == 1 && op_is_absolute(op));
	else if (step != STEP_FOLLOWED)
		lose_part(use, form);
	/* An update keeps its own place, which has the counter's line, unless it is in another
	 * block. */
	if (form->constant > before && (use->user != NONE || point.block != use->point.block))
		use->point = point;
}

static void trace(struct equation_builder *builder, struct use use, struct form form,
		  struct point point)
{
	struct flow *flow = &builder->flow;

	while (form.count) {
		uint32_t before = only_predecessor(flow, point.block);

		if (point.op > flow->blocks.at[point.block].first_op) {
			point.op--;
			step_back(builder, &use, &form, point);
		} else if (before != NONE) {
			point = end_of_block(flow, before);
		} else {
			if (!form.store)
				use.source = find_phi(builder, point.block, &form, use.sum_block);
			use.lost |= use.source == NONE;
			break;
		}
	}
	use.lost |= !is_small(form.constant);
	use.constant = use.lost ? 0 : form.constant;
	use.unsure = form.unsure;
	system_push(builder->system, &builder->uses, use);
}

static void trace_update(struct equation_builder *builder, const struct update *update)
{
	const struct op *store = &builder->flow.ops[update->point.op];
	struct use use = { update->variable, NONE, NONE, .sum_block = update->point.block,
			   .point = update->point };
	struct form form = { .store = update->whole_block ? NULL : store };

	use.lost = store->to == NO_REGISTER || store->size != 8;
	if (!use.lost) {
		form_add(&form, store->to, 1, 8);
		form_add(&form, form.store ? STORED_MEMORY : update->address, -1, 8);
	}
	trace(builder, use, form, update->point);
}

static void trace_phi(struct equation_builder *builder, uint32_t index)
{
	const struct flow *flow = &builder->flow;
	struct phi phi = builder->phis.at[index];
	const struct block *block = &flow->blocks.at[phi.block];

	builder->phis.at[index].first_use = (uint32_t)builder->uses.len;
	for (uint32_t i = 0; i < block->ins; i++) {
		uint32_t edge = flow->in_edges.at[block->first_in + i],
			 from = flow->edges.at[edge].from;
		struct use use = { edge_variable(&builder->network, edge),
				   index,
				   NONE,
				   .sum_block = phi.sum_block,
				   .point = { phi.block, block->first_op },
				   .lost = from == NONE };

		trace(builder, use, from == NONE ? (struct form){ 0 } : phi.form,
		      from == NONE ? use.point : end_of_block(flow, from));
	}
	builder->phis.at[index].end_use = (uint32_t)builder->uses.len;
}

/* Returns whether the state of the phi that a use flows into has changed. */
static bool meet(struct equation_builder *builder, const struct use *use)
{
	struct phi *user = &builder->phis.at[use->user];
	const struct phi *source = use->source == NONE ? NULL : &builder->phis.at[use->source];
	int64_t value = use->constant + (source ? source->constant : 0);
	bool varies = use->lost || use->is_choice || use->unsure || !is_small(value) ||
		      (source && source->state == PHI_VARYING);

	if (user->state == PHI_VARYING || (!varies && source && source->state == PHI_UNDECIDED) ||
	    (!varies && user->state == PHI_CONSTANT && user->constant == value))
		return false;
	user->state = varies || user->state == PHI_CONSTANT ? PHI_VARYING : PHI_CONSTANT;
	user->constant = user->state == PHI_CONSTANT ? value : 0;
	return true;
}

static void fold_constant_phis(struct equation_builder *builder)
{
	for (bool changed = true; changed && builder->flow.budget > 0;) {
		changed = false;
		builder->flow.budget -= (int64_t)builder->uses.len / 4;
		for (size_t i = builder->uses.len; i-- > 0;)
			changed |= builder->uses.at[i].user != NONE &&
				   meet(builder, &builder->uses.at[i]);
	}
	for (struct use *use = builder->uses.at; use < vec_end(&builder->uses); use++) {
		if (use->source == NONE)
			continue;
		use->lost |= builder->flow.budget <= 0;
		if (builder->phis.at[use->source].state == PHI_CONSTANT)
			use->constant += builder->phis.at[use->source].constant;
		if (builder->flow.budget <= 0 ||
		    builder->phis.at[use->source].state == PHI_CONSTANT)
			use->source = NONE;
	}
}

static void reach_source(struct equation_builder *builder, uint32_t index)
{
	struct use *use = &builder->uses.at[index];
	struct phi *source = use->source == NONE ? NULL : &builder->phis.at[use->source];

	if (source && (source->state == PHI_REUSED || builder->flow.budget <= 0)) {
		use->source = NONE;
		use->lost = true;
	} else if (source) {
		use->next = source->users;
		source->users = index;
		if (!source->live)
			system_push(builder->system, &builder->queue, use->source);
		source->live = true;
	}
}

static void find_live_phis(struct equation_builder *builder)
{
	builder->queue.len = 0;
	builder->flow.budget -= (int64_t)builder->uses.len;
	for (size_t i = 0; i < builder->phis.len; i++) {
		builder->phis.at[i].live = false;
		builder->phis.at[i].users = NONE;
	}
	for (uint32_t i = 0; i < builder->uses.len && builder->uses.at[i].user == NONE; i++)
		reach_source(builder, i);
	for (size_t i = 0; i < builder->queue.len; i++)
		for (uint32_t use = builder->phis.at[builder->queue.at[i]].first_use;
		     use < builder->phis.at[builder->queue.at[i]].end_use; use++)
			reach_source(builder, use);
}

/* Walks the blocks that can only be reached through the phi. Returns false if some path has two
 * uses. A path with none gets a guard. */
static bool is_used_once(struct equation_builder *builder, const struct phi *phi)
{
	struct flow *flow = &builder->flow;
	uint32_t visit = start_visit(builder), *used = builder->visited.at;
	size_t unmet = 0;

	for (uint32_t use = phi->users; use != NONE; use = builder->uses.at[use].next, unmet++)
		used[builder->uses.at[use].variable - builder->network.first_variable] = visit;
	builder->queue.len = 0;
	system_push(builder->system, &builder->queue, phi->block);
	for (size_t i = 0; i < builder->queue.len; i++, flow->budget--) {
		const struct block *block = &flow->blocks.at[builder->queue.at[i]];
		bool ends = used[builder->queue.at[i]] == visit;

		unmet -= ends;
		for (uint32_t e = block->first_out; !ends && e < block->first_out + block->outs;
		     e++) {
			uint32_t to = flow->edges.at[e].to;

			if (used[flow->blocks.len + e] == visit)
				unmet--;
			else if (to != NONE && flow->blocks.at[to].ins == 1)
				system_push(builder->system, &builder->queue, to);
			else
				system_push(builder->system, &builder->guards,
					    (struct term){ edge_variable(&builder->network, e),
							   GUARD });
		}
	}
	return !unmet;
}

void trace_increments(struct equation_builder *builder, const struct update *updates, size_t count)
{
	builder->uses.len = builder->phis.len = builder->guards.len = 0;
	for (size_t i = 0; i < count; i++)
		trace_update(builder, &updates[i]);
	for (uint32_t i = 0; i < builder->phis.len && !builder->system->failed; i++)
		trace_phi(builder, i);
	if (!builder->phis.len || builder->system->failed)
		return;
	fold_constant_phis(builder);
	for (bool again = true; again && !builder->system->failed;) {
		again = false;
		builder->guards.len = 0;
		find_live_phis(builder);
		for (struct phi *phi = builder->phis.at; phi < vec_end(&builder->phis); phi++) {
			if (phi->live &&
			    (builder->flow.budget <= 0 || !is_used_once(builder, phi))) {
				phi->state = PHI_REUSED;
				again = true;
			}
		}
	}
}
