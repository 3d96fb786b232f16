/* Writes the equations and places for what one routine adds to one counter. */
#include "src/binary/code/equations/increments.h"

enum {
	DOMINATORS_SEARCHED = 3,
	BLOCKS_SEARCHED = 64,
};

struct increments {
	struct modelling *m;
	uint64_t address;
	uint32_t outer_depth; /* the least depth of loops around an update */
	uint32_t visit; /* marks the loops that have increments, or that stand for a lost use */
	bool placed_in_loop;
};

static bool is_plain(const struct use *use)
{
	return use->user == NONE && use->source == NONE && !use->lost && !use->unsure;
}

static bool needs_sum(const struct modelling *m, const struct use *use)
{
	return !is_plain(use) && use_is_live(m, use);
}

static void place_use(const struct increments *in, const struct use *use)
{
	add_counter_place(in->m, in->address,
			  (struct term){ use->variable, (int32_t)MAX(use->constant, 1) },
			  use->point);
}

/* Returns the outermost loop that holds `block` but not `outside`, or NONE. */
static uint32_t loop_left(const struct flow *flow, uint32_t block, uint32_t outside)
{
	uint32_t left = NONE;

	for (uint32_t loop = flow->blocks.at[block].loop;
	     loop != NONE && !loop_holds(flow, loop, outside);
	     loop = flow->blocks.at[loop].outer_loop)
		left = loop;
	return left;
}

/* A loop's count goes to the jump that closes it, which has the line of the loop's condition. */
static struct point loop_place(const struct flow *flow, uint32_t header)
{
	uint32_t latch = flow->blocks.at[header].latch;

	return latch == NONE ? (struct point){ header, flow->blocks.at[header].first_op }
			     : (struct point){ latch, flow->blocks.at[latch].end_op - 1 };
}

static void count_loop(struct increments *in, uint32_t header)
{
	struct modelling *m = in->m;

	if (m->visited.at[header] == in->visit)
		return;
	m->visited.at[header] = in->visit;
	model_term(m->model, block_variable(m, header), 1);
	add_counter_place(m, in->address, (struct term){ block_variable(m, header), 1 },
			  loop_place(&m->flow, header));
	in->placed_in_loop = true;
}

static bool is_queued(const struct modelling *m, uint32_t block)
{
	for (size_t i = 0; i < m->queue.len; i++)
		if (m->queue.at[i] == block)
			return true;
	return false;
}

/* Counts the loops that end between a block and its dominator. Returns whether there are any. */
static bool count_loops_before(struct increments *in, uint32_t start, uint32_t sum_block)
{
	struct modelling *m = in->m;
	const struct flow *flow = &m->flow;
	bool found = false;

	m->queue.len = 0;
	model_push(m->model, &m->queue, start);
	for (size_t i = 0; i < m->queue.len && i < BLOCKS_SEARCHED; i++) {
		uint32_t block = m->queue.at[i];

		for (uint32_t e = 0; e < MIN(flow->blocks.at[block].ins, BLOCKS_SEARCHED); e++) {
			uint32_t from = in_edge(flow, block, e)->from;

			if (from == NONE ||
			    flow->blocks.at[from].rank >= flow->blocks.at[block].rank)
				continue;

			uint32_t loop = loop_left(flow, from, sum_block);

			if (loop != NONE)
				count_loop(in, loop);
			else if (from != flow->blocks.at[start].dominator && !is_queued(m, from))
				model_push(m->model, &m->queue, from);
			found |= loop != NONE;
		}
	}
	return found;
}

/* An amount that cannot be followed is nearly always the trip count of the loop before it. */
static void estimate_lost_use(struct increments *in, const struct use *use)
{
	struct modelling *m = in->m;
	uint32_t block = use->sum_block, seen = m->network.blocks + m->network.edges + block;

	if (m->visited.at[seen] == in->visit)
		return;
	m->visited.at[seen] = in->visit;
	for (int i = 0; i < DOMINATORS_SEARCHED && block != NONE; i++) {
		if (count_loops_before(in, block, use->sum_block))
			return;
		block = m->flow.blocks.at[block].dominator;
	}

	uint32_t amount = new_variable(m, ROLE_COMMON, block_variable(m, use->sum_block));
	const struct use *update = m->uses.at;

	while (update->user == NONE && update + 1 < vec_end(&m->uses) &&
	       update->point.block != use->sum_block)
		update++;
	model_term(m->model, amount, 1);
	add_counter_place(m, in->address, (struct term){ amount, 1 },
			  update->user == NONE
				  ? update->point
				  : (struct point){ use->sum_block,
						    m->flow.blocks.at[use->sum_block].first_op });
}

/* Places the increments that are inside loops, and marks those loops. */
static void place_loop_increments(struct increments *in)
{
	struct modelling *m = in->m;
	const struct block *blocks = m->flow.blocks.at;

	for (const struct use *use = m->uses.at; use < vec_end(&m->uses); use++)
		if (use->user == NONE && !use->is_choice && needs_sum(m, use))
			in->outer_depth = MIN(in->outer_depth, blocks[use->sum_block].depth);
	for (const struct use *use = m->uses.at; use < vec_end(&m->uses); use++) {
		if (!needs_sum(m, use) || (use->constant <= 0 && !use->is_choice) ||
		    blocks[use->point.block].depth <= in->outer_depth)
			continue;
		place_use(in, use);
		in->placed_in_loop = true;
		m->visited.at[blocks[use->point.block].loop] = in->visit;
	}
}

static void add_known_terms(struct modelling *m, uint32_t sum)
{
	for (const struct use *use = m->uses.at; use < vec_end(&m->uses); use++)
		if (needs_sum(m, use) && use->constant)
			model_term(m->model, use->variable, use->constant);
	model_term(m->model, sum, -1);
}

static void add_guarded_equations(struct modelling *m, uint32_t sum)
{
	bool unsure = false;

	/* Nothing is added unless an update runs. */
	model_term(m->model, sum, 1);
	for (const struct use *use = m->uses.at; use < vec_end(&m->uses); use++)
		if (use->user == NONE && !is_plain(use))
			model_term(m->model, use->variable, GUARD);
	model_equation(m->model, 0, TRUST_CERTAIN);

	add_known_terms(m, sum);
	for (size_t i = 0; i < m->guards.len; i++)
		model_term(m->model, m->guards.at[i].variable, GUARD);
	for (const struct use *use = m->uses.at; use < vec_end(&m->uses); use++) {
		if (needs_sum(m, use) && use->lost)
			model_term(m->model, use->variable, GUARD);
		unsure |= needs_sum(m, use) && use->unsure;
	}
	model_equation(m->model, 0, unsure ? TRUST_LIKELY : TRUST_CERTAIN);
}

static void model_sum(struct modelling *m, uint64_t address, const struct use *first)
{
	struct increments in = { m, address, UINT32_MAX, start_visit(m) };
	uint32_t sum = new_variable(m, ROLE_COMMON, first->variable);
	size_t places = m->model->places.len;

	if (!flow_find_loops(&m->flow)) {
		m->model->failed = true;
		return;
	}
	add_counter_term(m, address, sum, 1);
	add_guarded_equations(m, sum);
	place_loop_increments(&in);
	add_known_terms(m, sum);
	for (const struct use *use = m->uses.at; use < vec_end(&m->uses); use++)
		if (needs_sum(m, use) && use->lost)
			estimate_lost_use(&in, use);
	model_term(m->model, new_variable(m, ROLE_RARE, sum), 1);
	model_term(m->model, new_variable(m, ROLE_RARE, sum), -1);
	model_equation(m->model, 0, TRUST_FALLBACK);
	for (const struct use *use = m->uses.at; use < vec_end(&m->uses); use++)
		if (!in.placed_in_loop && needs_sum(m, use) &&
		    (use->constant > 0 || use->is_choice))
			place_use(&in, use);
	if (places == m->model->places.len)
		place_use(&in, first);
}

void model_increments(struct modelling *m, const struct update *updates, size_t count)
{
	const struct use *first = NULL;
	bool has_choice = false;

	trace_increments(m, updates, count);
	if (m->model->failed)
		return;
	/* A choice belongs to the update that follows it in the list. */
	for (size_t i = m->uses.len; i-- > 0;) {
		struct use *use = &m->uses.at[i];

		if (use->user == NONE && use->is_choice)
			use->unsure = !is_plain(use + 1);
	}
	for (const struct use *use = m->uses.at; use < vec_end(&m->uses) && use->user == NONE;
	     use++) {
		if (!is_plain(use)) {
			first = first || use->is_choice ? first : use;
			continue;
		}
		add_counter_term(m, updates->address, use->variable, use->constant);
		if (use->constant > 0 || (has_choice && !use->is_choice))
			place_use(&(struct increments){ m, updates->address }, use);
		has_choice = use->is_choice && use->constant < 0;
	}
	if (first)
		model_sum(m, updates->address, first);
}
