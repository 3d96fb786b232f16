/* Splits a routine into the basic blocks that can be reached, and joins them with edges. */
#include "src/binary/code/flow/flow.h"

enum {
	MOST_ROUNDS = 16,  /* Each finds the jump tables within the cases of the last. */
	MOST_PADDING = 16, /* instructions between two functions */
	STEPS_PER_OP = 256,
	STEPS_ANYWAY = 4096,
};

uint32_t flow_op_at(const struct flow *flow, uint64_t address)
{
	uint64_t offset = address - flow->routine->address;
	uint32_t low = 0, high = flow->routine->op_count;

	while (low < high) {
		uint32_t middle = low + (high - low) / 2;

		if (flow->ops[middle].offset < offset)
			low = middle + 1;
		else
			high = middle;
	}
	return low < flow->routine->op_count && flow->ops[low].offset == offset ? low : NONE;
}

static bool jumps_inside(const struct flow *flow, const struct op *op)
{
	return (op->kind == OP_JUMP || op->kind == OP_BRANCH) && op->a == NO_REGISTER &&
	       op->constant - flow->routine->address < flow->routine->size;
}

static void mark_target(struct flow *flow, uint64_t address)
{
	uint32_t op = flow_op_at(flow, address);

	if (op == NONE)
		flow->routine->flags |= UNRELIABLE;
	else
		flow->marks.at[op].starts_block = true;
}

static bool mark_block_starts(struct flow *flow)
{
	struct routine *routine = flow->routine;
	bool whole = true;

	flow->marks.len = flow->landings.len = 0;
	if (!vec_resize(&flow->marks, (size_t)routine->op_count + 1) ||
	    (routine->handlers &&
	     !read_landings(flow->program->image, routine->handlers, &flow->landings, &whole)))
		return false;
	routine->flags |= (whole ? 0 : UNRELIABLE) | (flow->landings.len ? HAS_LANDING_PADS : 0);
	flow->budget -= (int64_t)flow->landings.len;
	for (size_t i = 0; i < flow->landings.len; i++)
		mark_target(flow, routine->address + flow->landings.at[i].pad);
	for (uint32_t i = 0; i < routine->op_count; i++) {
		flow->marks.at[i].table = NONE;
		flow->marks.at[i + 1].starts_block |= flow->ops[i].kind >= OP_CALL;
		if (jumps_inside(flow, &flow->ops[i]))
			mark_target(flow, flow->ops[i].constant);
	}
	flow->marks.at[routine->op_count].starts_block = true;
	return true;
}

/* Adds an edge to the block that starts at an operation, or to the outside if that is NONE. */
static bool add_edge(struct flow *flow, uint32_t from, uint32_t op, enum edge_kind kind)
{
	if (op != NONE && flow->marks.at[op].block == NONE) {
		struct block block = { op, op + 1 };

		while (!flow->marks.at[block.end_op].starts_block)
			block.end_op++;
		flow->marks.at[op].block = (uint32_t)flow->blocks.len;
		if (!vec_push(&flow->blocks, block))
			return false;
	}
	return vec_push(&flow->edges,
			(struct edge){ from, op == NONE ? NONE : flow->marks.at[op].block, kind });
}

/* Compilers put nothing but padding after a call at the end of a function, which cannot return. */
static bool only_padding_from(const struct flow *flow, uint32_t op)
{
	for (uint32_t end = op + MOST_PADDING; op < flow->routine->op_count; op++)
		if (flow->ops[op].kind != OP_PADDING || op == end)
			return false;
	return true;
}

static bool fall_through(struct flow *flow, uint32_t block)
{
	uint32_t next = flow->blocks.at[block].end_op;

	return next < flow->routine->op_count ? add_edge(flow, block, next, EDGE_PLAIN)
					      : add_edge(flow, block, NONE, EDGE_DEAD_END);
}

static unsigned callee_flags(const struct flow *flow, const struct op *call)
{
	const struct routine *callee =
		call->a == NO_REGISTER ? routine_at(flow->program, call->constant) : NULL;

	return callee ? callee->flags : 0;
}

static bool leave_call(struct flow *flow, uint32_t block, const struct op *call)
{
	unsigned callee = callee_flags(flow, call);
	uint32_t landing = last_up_to(&flow->landings, start, call->offset);
	uint32_t pad =
		landing != NONE && call->offset < flow->landings.at[landing].end
			? flow_op_at(flow, flow->routine->address + flow->landings.at[landing].pad)
			: NONE;
	bool dead_end =
		(callee & NEVER_RETURNS) || only_padding_from(flow, flow->blocks.at[block].end_op);

	if (!(dead_end ? add_edge(flow, block, NONE, EDGE_DEAD_END) : fall_through(flow, block)))
		return false;
	return (callee & ALWAYS_RETURNS) ||
	       ((dead_end || add_edge(flow, block, NONE, EDGE_ABANDONED)) &&
		(pad == NONE || add_edge(flow, block, pad, EDGE_EXCEPTION)));
}

static bool leave_jump(struct flow *flow, uint32_t block, const struct op *jump)
{
	uint32_t index = flow->marks.at[jump - flow->ops].table;

	if (index == NONE) {
		uint32_t target =
			jumps_inside(flow, jump) ? flow_op_at(flow, jump->constant) : NONE;

		return add_edge(flow, block, target, target == NONE ? EDGE_RETURN : EDGE_PLAIN);
	}

	struct table *table = &flow->tables.at[index];
	uint32_t end = flow->blocks.at[block].end_op;

	if (table->block == NONE) {
		table->block = (uint32_t)flow->blocks.len;
		if (!vec_push(&flow->blocks, (struct block){ end, end }))
			return false;
	}
	return vec_push(&flow->edges, (struct edge){ block, table->block, EDGE_PLAIN });
}

static bool leave_table(struct flow *flow, uint32_t block)
{
	const struct table *table =
		&flow->tables.at[flow->marks.at[flow->blocks.at[block].end_op - 1].table];

	for (uint32_t i = 0; i < table->targets; i++)
		if (!add_edge(flow, block, flow->table_targets.at[table->first_target + i],
			      EDGE_PLAIN))
			return false;
	return true;
}

static bool leave_block(struct flow *flow, uint32_t block)
{
	const struct op *last = last_op(flow, block);

	if (!last)
		return leave_table(flow, block);
	switch (last->kind) {
	case OP_CALL:
		return leave_call(flow, block, last);
	case OP_JUMP:
		return leave_jump(flow, block, last);
	case OP_BRANCH:
		return leave_jump(flow, block, last) && fall_through(flow, block);
	case OP_RETURN:
		return add_edge(flow, block, NONE, EDGE_RETURN);
	case OP_TRAP:
		return add_edge(flow, block, NONE, EDGE_DEAD_END);
	default:
		return fall_through(flow, block);
	}
}

/* Gives edges to the blocks from `first` on, and to all that they reach. */
static bool explore(struct flow *flow, size_t first)
{
	for (uint32_t block = (uint32_t)first; block < flow->blocks.len; block++) {
		const struct op *last = last_op(flow, block);
		uint32_t first_out = (uint32_t)flow->edges.len,
			 next = flow->blocks.at[block].end_op;

		if (!leave_block(flow, block))
			return false;
		flow->blocks.at[block].first_out = first_out;
		flow->blocks.at[block].outs = (uint32_t)flow->edges.len - first_out;
		if (last && last->kind == OP_CALL && next < flow->routine->op_count &&
		    (callee_flags(flow, last) & RETURNS_TWICE) &&
		    !add_edge(flow, NONE, next, EDGE_RESUME))
			return false;
	}
	return true;
}

static bool has_unresolved_jump(const struct flow *flow)
{
	for (uint32_t block = 0; block < flow->blocks.len; block++) {
		const struct op *last = last_op(flow, block);

		if (last && last->kind == OP_JUMP && last->a != NO_REGISTER &&
		    flow->marks.at[last - flow->ops].table == NONE)
			return true;
	}
	return false;
}

/* Code that nothing reaches is dead, unless a jump has targets that are not known. */
static bool adopt_orphans(struct flow *flow, bool *found)
{
	*found = false;
	if (!(flow->routine->flags & UNRELIABLE) && !has_unresolved_jump(flow))
		return true;
	for (uint32_t op = 0; op < flow->routine->op_count; op++) {
		size_t first = flow->blocks.len;

		if (flow->marks.at[op].block != NONE) {
			op = flow->blocks.at[flow->marks.at[op].block].end_op - 1;
		} else if (flow->ops[op].kind != OP_PADDING && flow->ops[op].kind != OP_TRAP) {
			*found = true;
			flow->routine->flags |= UNRELIABLE;
			if (!add_edge(flow, NONE, op, EDGE_RESUME) || !explore(flow, first))
				return false;
			op = flow->blocks.at[first].end_op - 1;
		}
	}
	return true;
}

static bool explore_from_entry(struct flow *flow)
{
	flow->blocks.len = flow->edges.len = 0;
	for (size_t i = 0; i < flow->marks.len; i++)
		flow->marks.at[i].block = NONE;
	for (size_t i = 0; i < flow->tables.len; i++)
		flow->tables.at[i].block = NONE;
	return add_edge(flow, NONE, 0, EDGE_ENTRY) && explore(flow, 0);
}

bool flow_build(struct flow *flow, struct routine *routine)
{
	bool found = true;

	flow->routine = routine;
	flow->ops = routine->ops;
	flow->tables.len = flow->table_targets.len = flow->counter_slots.len = 0;
	flow->has_loops = false;
	flow->budget = STEPS_ANYWAY + (int64_t)routine->op_count * STEPS_PER_OP;
	if (!mark_block_starts(flow))
		return false;
	for (int round = 0; found && round < MOST_ROUNDS; round++)
		if (!explore_from_entry(flow) || !flow_sort(flow) ||
		    !flow_find_constants(flow, &found))
			return false;
	if (found) {
		routine->flags |= UNRELIABLE;
		if (!explore_from_entry(flow))
			return false;
	}

	bool adopted;

	if (!adopt_orphans(flow, &adopted) ||
	    ((found || adopted) && !(flow_sort(flow) && flow_find_constants(flow, NULL))))
		return false;
	flow_fold_constants(flow);
	return true;
}

void flow_free(struct flow *flow)
{
	vec_free(&flow->marks);
	vec_free(&flow->blocks);
	vec_free(&flow->edges);
	vec_free(&flow->in_edges);
	vec_free(&flow->order);
	vec_free(&flow->landings);
	vec_free(&flow->tables);
	vec_free(&flow->table_targets);
	vec_free(&flow->stack);
	vec_free(&flow->states);
	vec_free(&flow->counter_slots);
}
