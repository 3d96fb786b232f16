/* Follows a value backwards through a routine, as a linear form of registers and memory. */
#ifndef PGO_BINARY_CODE_FLOW_LINEAR_FORM_H
#define PGO_BINARY_CODE_FLOW_LINEAR_FORM_H

#include "src/binary/code/flow/flow.h"

enum {
	MOST_PARTS = 5,
	MOST_VALUES = 256,
	/* This location is the memory that a form's `store` writes, whose address is not constant.
	 */
	STORED_MEMORY = NO_REGISTER + 1,
};

/* The constant plus the sum of each location's content times its factor. */
struct form {
	struct form_part {
		uint64_t location; /* a register, a stack slot or a counter's address */
		int64_t factor;
		uint8_t size;
	} parts[MOST_PARTS];
	uint8_t count;
	bool unsure; /* It rests on memory that a callee might have changed, or on a cut value. */
	int64_t constant;
	const struct op *store;
};

/* The place just before an operation, or the end of a block. */
struct point {
	uint32_t block, op;
};

enum step {
	STEP_FOLLOWED,
	/* In these cases the part that the operation wrote has been taken out of the form. */
	STEP_EITHER,
	STEP_TABLE, /* It is an unknown entry of a table in constant memory. */
	STEP_LOST,
};

/* Returns false if the form has no room. */
bool form_add(struct form *form, uint64_t location, int64_t factor, unsigned size);
/* Returns the form of an operation's a + b * scale + constant. */
struct form form_of_sum(const struct op *op);
/* Whether the forms differ at most in their constants. */
bool same_parts(const struct form *a, const struct form *b);
/* Rewrites a form that holds after an operation into one that holds before it. `factor` is that of
 * the part which was written, or 0. */
enum step form_step_back(struct flow *flow, const struct op *op, struct form *form,
			 int64_t *factor);

struct values {
	int64_t at[MOST_VALUES];
	size_t len;
	bool complete; /* If false, there are others that are not known. */
};

/* Lists the constants that a form can have at a point. */
void list_values(struct flow *flow, struct form form, struct point point, struct values *values);

static inline struct point end_of_block(const struct flow *flow, uint32_t block)
{
	return (struct point){ block, flow->blocks.at[block].end_op };
}

static inline int64_t wrapping_product(int64_t a, int64_t b)
{
	return (int64_t)((uint64_t)a * (uint64_t)b);
}

static inline void form_add_constant(struct form *form, int64_t constant, int64_t factor)
{
	form->constant =
		(int64_t)((uint64_t)form->constant + (uint64_t)constant * (uint64_t)factor);
}

#endif
