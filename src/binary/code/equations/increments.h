/* Describes where the amounts that a routine adds to one counter come from.
 *
 * In a loop, compilers keep a counter in a register and add that to memory at each exit. So the
 * amount of each update is followed backwards. Wherever paths join, it is followed along each of
 * them. The constants that are met on the way are the increments, and each is added as often as its
 * path ran, provided that whatever passes a join is later used exactly once. */
#ifndef PGO_BINARY_CODE_EQUATIONS_INCREMENTS_H
#define PGO_BINARY_CODE_EQUATIONS_INCREMENTS_H

#include "src/binary/code/equations/builder.h"

/* A stretch of code without joins, from an update or from an edge into a phi. */
struct use {
	uint32_t variable;  /* how often it runs */
	uint32_t user;      /* the phi that it flows into, or NONE for an update */
	uint32_t source;    /* the phi that it starts from, or NONE */
	uint32_t next;      /* the next live use of the same source */
	uint32_t sum_block; /* where its value joins the counter's sum */
	int64_t constant;
	struct point point; /* where the constant is added */
	bool lost;          /* Part of its value is not known, as when it is a loop's trip count. */
	bool is_choice;     /* It is only the constant that a condition adds. */
	bool unsure;
};

/* A form at the start of a block where paths join, like a phi node in SSA form. */
struct phi {
	struct form form;
	uint32_t block, sum_block;
	uint32_t first_use, end_use; /* the uses that flow into it */
	uint32_t users;              /* the first live use that starts from it, or NONE */
	enum {
		PHI_UNDECIDED,
		PHI_CONSTANT,
		PHI_VARYING,
		PHI_REUSED
	} state;
	int64_t constant;
	bool live; /* Its value reaches the counter. */
};

/* Fills `uses` and `phis`, and `guards` with the edges on which a value is dropped. The phis
 * that are constant or used more than once are left out, by rewriting the uses of them. */
void trace_increments(struct equation_builder *builder, const struct update *updates, size_t count);

static inline bool use_is_live(const struct equation_builder *builder, const struct use *use)
{
	return use->user == NONE || builder->phis.at[use->user].live;
}

/* Starts a search that marks blocks and edges in `visited`. */
static inline uint32_t start_visit(struct equation_builder *builder)
{
	return ++builder->visit;
}

#endif
