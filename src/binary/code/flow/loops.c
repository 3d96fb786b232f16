/* Sorts a routine's blocks, and finds their dominators and loops. */
#include "src/binary/code/flow/flow.h"

static bool link_in_edges(struct flow *flow)
{
	struct block *blocks = flow->blocks.at;
	uint32_t next = 0;

	if (!vec_resize(&flow->in_edges, flow->edges.len))
		return false;
	for (size_t i = 0; i < flow->blocks.len; i++)
		blocks[i].ins = 0;
	for (size_t i = 0; i < flow->edges.len; i++)
		if (flow->edges.at[i].to != NONE)
			blocks[flow->edges.at[i].to].ins++;
	for (size_t i = 0; i < flow->blocks.len; i++) {
		blocks[i].first_in = next;
		next += blocks[i].ins;
		blocks[i].ins = 0;
		blocks[i].rank = NONE;
	}
	for (uint32_t i = 0; i < flow->edges.len; i++) {
		uint32_t to = flow->edges.at[i].to;

		if (to != NONE)
			flow->in_edges.at[blocks[to].first_in + blocks[to].ins++] = i;
	}
	return true;
}

/* Fills `order` from the back. Until a block is finished, its rank is its next edge to follow. */
static void visit(struct flow *flow, uint32_t root, size_t *unfilled)
{
	struct block *blocks = flow->blocks.at;
	uint32_t *stack = flow->stack.at;
	size_t depth = 0;

	blocks[stack[depth++] = root].rank = 0;
	while (depth) {
		struct block *block = &blocks[stack[depth - 1]];

		if (block->rank == block->outs) {
			*unfilled -= 1;
			block->rank = (uint32_t)*unfilled;
			flow->order.at[block->rank] = stack[--depth];
			continue;
		}

		uint32_t to = flow->edges.at[block->first_out + block->rank++].to;

		if (to != NONE && blocks[to].rank == NONE)
			blocks[stack[depth++] = to].rank = 0;
	}
}

bool flow_sort(struct flow *flow)
{
	size_t unfilled = flow->blocks.len;

	if (!link_in_edges(flow) || !vec_resize(&flow->order, unfilled) ||
	    !vec_resize(&flow->stack, unfilled))
		return false;
	for (uint32_t block = 0; block < flow->blocks.len; block++)
		if (flow->blocks.at[block].rank == NONE)
			visit(flow, block, &unfilled);
	for (struct edge *edge = flow->edges.at; edge < vec_end(&flow->edges); edge++)
		edge->closes_loop =
			edge->from != NONE && edge->to != NONE &&
			flow->blocks.at[edge->from].rank >= flow->blocks.at[edge->to].rank;
	return true;
}

static uint32_t common_dominator(struct flow *flow, uint32_t a, uint32_t b)
{
	const struct block *blocks = flow->blocks.at;

	while (a != b && a != NONE && b != NONE && flow->budget-- > 0) {
		if (blocks[a].rank > blocks[b].rank)
			a = blocks[a].dominator;
		else
			b = blocks[b].dominator;
	}
	return a == b ? a : NONE;
}

/* One pass is enough where every loop has one entry, and only estimates rest on the result. */
static void find_dominator(struct flow *flow, uint32_t index)
{
	struct block *block = &flow->blocks.at[index];
	bool first = true;

	block->dominator = block->loop = block->outer_loop = block->latch = NONE;
	for (uint32_t i = 0; i < block->ins; i++) {
		uint32_t from = in_edge(flow, index, i)->from;

		if (from == NONE || flow->blocks.at[from].rank >= block->rank)
			continue;
		block->dominator = first ? from : common_dominator(flow, block->dominator, from);
		first = false;
	}
}

static bool push_predecessors(struct flow *flow, uint32_t block, uint32_t least_rank)
{
	for (uint32_t i = 0; i < flow->blocks.at[block].ins; i++) {
		uint32_t from = in_edge(flow, block, i)->from;

		if (from != NONE && flow->blocks.at[from].rank >= least_rank &&
		    !vec_push(&flow->stack, from))
			return false;
	}
	return true;
}

/* Claims the blocks that lead back to a header. The loops inside it are known already. */
static bool fill_loop(struct flow *flow, uint32_t header)
{
	struct block *blocks = flow->blocks.at;

	flow->stack.len = 0;
	if (!push_predecessors(flow, header, blocks[header].rank))
		return false;
	if (flow->stack.len)
		blocks[header].loop = header;
	for (size_t i = flow->stack.len; i-- > 0;)
		if (last_op(flow, flow->stack.at[i]))
			blocks[header].latch = flow->stack.at[i];
	while (flow->stack.len && flow->budget-- > 0) {
		uint32_t at = flow->stack.at[--flow->stack.len];

		if (blocks[at].loop == NONE) {
			blocks[at].loop = header;
		} else {
			for (at = blocks[at].loop; blocks[at].outer_loop != NONE; flow->budget--)
				at = blocks[at].outer_loop;
			if (at == header)
				continue;
			blocks[at].outer_loop = header;
		}
		if (!push_predecessors(flow, at, blocks[header].rank))
			return false;
	}
	return true;
}

bool flow_find_loops(struct flow *flow)
{
	struct block *blocks = flow->blocks.at;

	if (flow->has_loops)
		return true;
	for (size_t i = 0; i < flow->order.len; i++)
		find_dominator(flow, flow->order.at[i]);
	for (size_t i = flow->order.len; i-- > 0;)
		if (!fill_loop(flow, flow->order.at[i]))
			return false;
	for (size_t i = 0; i < flow->order.len; i++) {
		struct block *block = &blocks[flow->order.at[i]];
		bool is_header = block->loop == flow->order.at[i];
		uint32_t around = is_header ? block->outer_loop : block->loop;

		block->depth = is_header + (around == NONE ? 0 : blocks[around].depth);
	}
	flow->has_loops = true;
	return true;
}

bool loop_holds(const struct flow *flow, uint32_t header, uint32_t block)
{
	uint32_t loop = block == NONE ? NONE : flow->blocks.at[block].loop;

	while (loop != NONE && loop != header)
		loop = flow->blocks.at[loop].outer_loop;
	return loop != NONE;
}
