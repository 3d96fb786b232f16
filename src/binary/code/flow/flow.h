/* Describes the control flow of one routine: its basic blocks, edges and loops. */
#ifndef PGO_BINARY_CODE_FLOW_FLOW_H
#define PGO_BINARY_CODE_FLOW_FLOW_H

#include "src/binary/code/program.h"
#include "src/binary/code/unwind.h"

enum edge_kind {
	EDGE_PLAIN,
	/* These come from outside. */
	EDGE_ENTRY,
	EDGE_RESUME, /* a second return of setjmp(), or a jump from somewhere unknown */
	/* These lead outside. */
	EDGE_RETURN,    /* also a tail call */
	EDGE_DEAD_END,  /* a trap, or a call that cannot return */
	EDGE_ABANDONED, /* a call that can return, but does not */
	/* This leads from a call to its landing pad. */
	EDGE_EXCEPTION,
};

struct edge {
	uint32_t from, to; /* NONE stands for the outside */
	enum edge_kind kind;
	bool closes_loop; /* It leads back in the order of the blocks. */
};

/* A call ends its block. A jump table has a block without operations, which its jumps share. */
struct block {
	uint32_t first_op, end_op;
	uint32_t first_out, outs; /* a range of `edges` */
	uint32_t first_in, ins;   /* a range of `in_edges` */
	uint32_t rank;            /* its position in `order` */
	/* flow_find_loops() sets the rest. */
	uint32_t dominator;
	uint32_t loop;       /* the header of the innermost loop around it, or NONE */
	uint32_t outer_loop; /* for a header, the loop around its own */
	uint32_t latch; /* for a header, a block with operations that closes its loop, or NONE */
	uint32_t depth; /* how many loops are around it */
};

/* The value base + scale * entry, for an unknown entry of a table in constant memory. */
struct table {
	uint64_t address;
	int64_t base, scale;
	struct op load;
	uint32_t first_target, targets; /* a range of `table_targets`, once a jump uses it */
	uint32_t block;
};

/* What is known about the operation that is the target of jumps, or that jumps itself. */
struct op_marks {
	uint32_t block; /* the block that starts here, or NONE */
	uint32_t table; /* the table that it jumps through, or NONE */
	bool starts_block;
};

/* It is reused from one routine to the next. Edge 0 is the entry, and leads to block 0. */
struct flow {
	struct program *program;
	struct routine *routine;
	struct op *ops;
	VEC(struct op_marks) marks;
	VEC(struct block) blocks;
	VEC(struct edge) edges;
	VEC(uint32_t) in_edges, order; /* `order` is the reverse postorder */
	struct landings landings;
	VEC(struct table) tables;
	VEC(uint32_t) table_targets, stack;

	VEC(struct register_state) states; /* at the start of each block */
	VEC(uint64_t) counter_slots;       /* stack slots that may hold a counter's address */
	uint64_t lowest_shared_slot;       /* A callee may change the stack from here up. */
	bool has_loops;                    /* flow_find_loops() has run. */
	int64_t budget; /* how many more steps may be spent on the routine, whatever its shape */
};

/* Every function here returns false only if memory runs out. */

/* Builds the flow of a routine, and writes what is constant into its operations. */
bool flow_build(struct flow *flow, struct routine *routine);
void flow_free(struct flow *flow);

/* Works out which registers are constant, and marks the jumps through tables. `found` says whether
 * there is a new one. */
bool flow_find_constants(struct flow *flow, bool *found);
void flow_fold_constants(struct flow *flow);
/* Links the blocks to the edges that enter them, and sorts them. */
bool flow_sort(struct flow *flow);
bool flow_find_loops(struct flow *flow);
bool loop_holds(const struct flow *flow, uint32_t header, uint32_t block);
/* Returns the first operation of the instruction at an address, or NONE. */
uint32_t flow_op_at(const struct flow *flow, uint64_t address);

static inline const struct edge *in_edge(const struct flow *flow, uint32_t block, uint32_t index)
{
	return &flow->edges.at[flow->in_edges.at[flow->blocks.at[block].first_in + index]];
}

/* Returns the block that always runs just before this one, or NONE. */
static inline uint32_t only_predecessor(const struct flow *flow, uint32_t block)
{
	return flow->blocks.at[block].ins == 1 ? in_edge(flow, block, 0)->from : NONE;
}

/* `op` may be the number of operations. */
static inline uint32_t op_offset(const struct flow *flow, uint32_t op)
{
	return op < flow->routine->op_count ? flow->ops[op].offset : (uint32_t)flow->routine->size;
}

/* Returns NULL for a block without operations. */
static inline const struct op *last_op(const struct flow *flow, uint32_t block)
{
	const struct block *at = &flow->blocks.at[block];

	return at->end_op > at->first_op ? &flow->ops[at->end_op - 1] : NULL;
}

#endif
