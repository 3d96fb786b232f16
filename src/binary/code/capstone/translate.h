/* Declares what the decoder needs to know about each processor. */
#ifndef PGO_BINARY_CODE_CAPSTONE_TRANSLATE_H
#define PGO_BINARY_CODE_CAPSTONE_TRANSLATE_H

#include <capstone/capstone.h>

#include "src/binary/code/ops.h"

enum {
	MOST_OPS = 64, /* for one instruction */
};

struct translation {
	const cs_insn *instruction;
	struct text code; /* of the whole function */
	struct op *next;  /* There is room for MOST_OPS. */
	uint32_t offset;
	int32_t comparisons; /* It goes up whenever the condition flags may change. */
};

struct instruction_set {
	cs_arch architecture;
	cs_mode mode;
	struct calling_convention convention;
	struct text sample; /* any one instruction */
	void (*translate)(struct translation *t);
	/* Handles bytes that Capstone does not know. Returns the length of their instruction if
	 * that and its effects are certain, and otherwise 0. */
	size_t (*translate_unknown)(struct translation *t, struct text code, uint64_t address);
	/* It is NULL, or does the work of helper_body(). */
	struct text (*helper_body)(struct text code, uint64_t address, uint64_t site);
	size_t alignment; /* of instructions */
};

extern const struct instruction_set x86_64_instructions, aarch64_instructions;

/* The operands a + b * scale + constant. */
struct sum {
	uint8_t a, b;
	int32_t scale;
	int64_t constant;
};

static inline struct sum sum_of_constant(int64_t constant)
{
	return (struct sum){ NO_REGISTER, NO_REGISTER, 0, constant };
}

static inline struct sum sum_of_register(uint8_t reg)
{
	return (struct sum){ reg, NO_REGISTER, 0, 0 };
}

static inline struct op *emit(struct translation *t, enum op_kind kind, uint8_t to, unsigned size,
			      struct sum sum)
{
	*t->next = (struct op){ sum.constant,  t->offset, sum.scale, (uint8_t)kind,
				(uint8_t)size, to,        sum.a,     sum.b };
	return t->next++;
}

#endif
