/* Writes the equations and places for what one routine adds to one counter. */
#include "src/binary/code/equations/increments.h"

enum {
	DOMINATORS_SEARCHED = 3,
	BLOCKS_SEARCHED = 64,
};

struct increments {
	struct equation_builder *builder;
	uint64_t address;
	uint32_t outer_depth; /* the least depth of loops around an update */
	uint32_t visit; /* marks the loops that have increments, or that stand for a lost use */
	bool placed_in_loop;
};

static bool is_plain(const struct use *use)
{
	return use->user == NONE && use->source == NONE && !use->lost && !use->unsure;
}

static bool needs_sum(const struct equation_builder *builder, const struct use *use)
{
	return !is_plain(use) && use_is_live(builder, use);
}

static void place_use(const struct increments *in, const struct use *use)
{
	add_counter_place(in->builder, in->address,
			  (struct term){ use->variable, (int32_t)MAX(use->constant, 1) },
			  use->point);
}

/* Returns the outermost loop that holds `from` but not `to`, or NONE. */
static uint32_t loop_left(const struct flow *flow, uint32_t from, uint32_t to)
{
	uint32_t left = NONE;

	for (uint32_t loop = flow->blocks.at[from].loop;
	     loop != NONE && !loop_holds(flow, loop, to); loop = flow->blocks.at[loop].outer_loop)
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
	struct equation_builder *builder = in->builder;

	if (builder->visited.at[header] == in->visit)
		return;
	builder->visited.at[header] = in->visit;
	system_term(builder->system, block_variable(builder, header), 1);
	add_counter_place(builder, in->address, (struct term){ block_variable(builder, header), 1 },
			  loop_place(&builder->flow, header));
	in->placed_in_loop = true;
}

static bool is_queued(const struct equation_builder *builder, uint32_t block)
{
	for (size_t i = 0; i < builder->queue.len; i++)
		if (builder->queue.at[i] == block)
			return true;
	return false;
}

/* Counts the loops that end between a block and its dominator. Returns whether there are any. */
static bool count_loops_before(struct increments *in, uint32_t start, uint32_t sum_block)
{
	struct equation_builder *builder = in->builder;
	const struct flow *flow = &builder->flow;
	bool found = false;

	builder->queue.len = 0;
	system_push(builder->system, &builder->queue, start);
	for (size_t i = 0; i < builder->queue.len && i < BLOCKS_SEARCHED; i++) {
		uint32_t block = builder->queue.at[i];

		for (uint32_t e = 0; e < MIN(flow->blocks.at[block].ins, BLOCKS_SEARCHED); e++) {
			uint32_t from = in_edge(flow, block, e)->from;

			if (from == NONE ||
			    flow->blocks.at[from].rank >= flow->blocks.at[block].rank)
				continue;

			uint32_t loop = loop_left(flow, from, sum_block);

			if (loop != NONE)
				count_loop(in, loop);
			else if (from != flow->blocks.at[start].dominator &&
				 !is_queued(builder, from))
				system_push(builder->system, &builder->queue, from);
			found |= loop != NONE;
		}
	}
	return found;
}

/* An amount that cannot be followed is nearly always the trip count of the loop before it. */
static void estimate_lost_use(struct increments *in, const struct use *use)
{
	struct equation_builder *builder = in->builder;
	uint32_t block = use->sum_block,
		 seen = builder->network.blocks + builder->network.edges + block;

	if (builder->visited.at[seen] == in->visit)
		return;
	builder->visited.at[seen] = in->visit;
	for (int i = 0; i < DOMINATORS_SEARCHED && block != NONE; i++) {
		if (count_loops_before(in, block, use->sum_block))
			return;
		block = builder->flow.blocks.at[block].dominator;
	}

	uint32_t amount =
		new_variable(builder, ROLE_COMMON, block_variable(builder, use->sum_block));
	const struct use *update = builder->uses.at;

	while (update->user == NONE && update + 1 < vec_end(&builder->uses) &&
	       update->point.block != use->sum_block)
		update++;
	system_term(builder->system, amount, 1);
	add_counter_place(
		builder, in->address, (struct term){ amount, 1 },
		update->user == NONE
			? update->point
			: (struct point){ use->sum_block,
					  builder->flow.blocks.at[use->sum_block].first_op });
}

/* Places the increments that are inside loops, and marks those loops. */
static void place_loop_increments(struct increments *in)
{
	struct equation_builder *builder = in->builder;
	const struct block *blocks = builder->flow.blocks.at;

	for (const struct use *use = builder->uses.at; use < vec_end(&builder->uses); use++)
		if (use->user == NONE && !use->is_choice && needs_sum(builder, use))
			in->outer_depth = MIN(in->outer_depth, blocks[use->sum_block].depth);
	for (const struct use *use = builder->uses.at; use < vec_end(&builder->uses); use++) {
		if (!needs_sum(builder, use) || (use->constant <= 0 && !use->is_choice) ||
		    blocks[use->point.block].depth <= in->outer_depth)
			continue;
		place_use(in, use);
		in->placed_in_loop = true;
		builder->visited.at[blocks[use->point.block].loop] = in->visit;
	}
}

/* An increment before a branch is found on both of its edges. Their block says the same with one
 * unknown, so the equation can be solved even if it is not known which way the branch went. */
static void join_branch_terms(struct equation_builder *builder, uint32_t variable)
{
	uint32_t edge = variable - edge_variable(&builder->network, 0);
	uint32_t from = edge < builder->network.edges ? builder->flow.edges.at[edge].from : NONE;

	if (from == NONE || builder->flow.blocks.at[from].outs != 2)
		return;

	uint32_t first = edge_variable(&builder->network, builder->flow.blocks.at[from].first_out);
	int32_t factor = system_factor(builder->system, first);

	if (!factor || factor != system_factor(builder->system, first + 1))
		return;
	system_term(builder->system, first, -factor);
	system_term(builder->system, first + 1, -factor);
	system_term(builder->system, block_variable(builder, from), factor);
}

static void add_known_terms(struct equation_builder *builder, uint32_t sum)
{
	for (const struct use *use = builder->uses.at; use < vec_end(&builder->uses); use++)
		if (needs_sum(builder, use) && use->constant)
			system_term(builder->system, use->variable, use->constant);
	for (size_t i = 0; i < builder->uses.len; i++)
		join_branch_terms(builder, builder->uses.at[i].variable);
	system_term(builder->system, sum, -1);
}

static void add_guarded_equations(struct equation_builder *builder, uint32_t sum)
{
	bool unsure = false;

	/* Nothing is added unless an update runs. */
	system_term(builder->system, sum, 1);
	for (const struct use *use = builder->uses.at; use < vec_end(&builder->uses); use++)
		if (use->user == NONE && !is_plain(use))
			system_term(builder->system, use->variable, GUARD);
	system_equation(builder->system, 0, TRUST_CERTAIN);

	add_known_terms(builder, sum);
	for (size_t i = 0; i < builder->guards.len; i++)
		system_term(builder->system, builder->guards.at[i].variable, GUARD);
	for (const struct use *use = builder->uses.at; use < vec_end(&builder->uses); use++) {
		if (needs_sum(builder, use) && use->lost)
			system_term(builder->system, use->variable, GUARD);
		unsure |= needs_sum(builder, use) && use->unsure;
	}
	system_equation(builder->system, 0, unsure ? TRUST_LIKELY : TRUST_CERTAIN);
}

static void add_sum(struct equation_builder *builder, uint64_t address, const struct use *first)
{
	struct increments in = { builder, address, UINT32_MAX, start_visit(builder) };
	uint32_t sum = new_variable(builder, ROLE_COMMON, first->variable);
	size_t places = builder->system->places.len;

	if (!flow_find_loops(&builder->flow)) {
		builder->system->failed = true;
		return;
	}
	add_counter_term(builder, address, sum, 1);
	add_guarded_equations(builder, sum);
	place_loop_increments(&in);
	add_known_terms(builder, sum);
	for (const struct use *use = builder->uses.at; use < vec_end(&builder->uses); use++)
		if (needs_sum(builder, use) && use->lost)
			estimate_lost_use(&in, use);
	system_term(builder->system, new_variable(builder, ROLE_RARE, sum), 1);
	system_term(builder->system, new_variable(builder, ROLE_RARE, sum), -1);
	system_equation(builder->system, 0, TRUST_FALLBACK);
	for (const struct use *use = builder->uses.at; use < vec_end(&builder->uses); use++)
		if (!in.placed_in_loop && needs_sum(builder, use) &&
		    (use->constant > 0 || use->is_choice))
			place_use(&in, use);
	if (places == builder->system->places.len)
		place_use(&in, first);
}

void add_increments(struct equation_builder *builder, const struct update *updates, size_t count)
{
	const struct use *first = NULL;
	bool has_choice = false;

	trace_increments(builder, updates, count);
	if (builder->system->failed)
		return;
	/* A choice belongs to the update that follows it in the list. */
	for (size_t i = builder->uses.len; i-- > 0;) {
		struct use *use = &builder->uses.at[i];

		if (use->user == NONE && use->is_choice)
			use->unsure = !is_plain(use + 1);
	}
	for (const struct use *use = builder->uses.at;
	     use < vec_end(&builder->uses) && use->user == NONE; use++) {
		if (!is_plain(use)) {
			first = first || use->is_choice ? first : use;
			continue;
		}
		add_counter_term(builder, updates->address, use->variable, use->constant);
		if (use->constant > 0 || (has_choice && !use->is_choice))
			place_use(&(struct increments){ builder, updates->address }, use);
		has_choice = use->is_choice && use->constant < 0;
	}
	if (first)
		add_sum(builder, updates->address, first);
}
