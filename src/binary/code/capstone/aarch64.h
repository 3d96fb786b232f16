/* Declares what the parts of the AArch64 decoder share. */
#ifndef PGO_BINARY_CODE_CAPSTONE_AARCH64_H
#define PGO_BINARY_CODE_CAPSTONE_AARCH64_H

#include "src/binary/code/capstone/translate.h"

enum {
	X0,
	X1,
	X2,
	X19 = 19,
	X29 = 29,
	X30,
	SP,
	SCRATCH,
	SECOND_SCRATCH,
	OPERAND_SCRATCH,
	LANES = 2,
	VECTOR_REGISTERS = 32,
	RESULT_VECTOR = FIRST_LANE + VECTOR_REGISTERS * LANES,
	INSTRUCTION_BYTES = 4,
};

struct a64_register {
	uint8_t number; /* a general register, the first lane of a vector, or NO_REGISTER */
	uint8_t size;   /* in bytes */
};

struct a64_register a64_register(unsigned name);
/* Returns the operand's register, or NO_REGISTER if it is anything else. */
uint8_t a64_operand_register(const cs_arm64_op *operand);
/* Returns b * scale for the register `name`, extended and shifted as `operand` says. */
struct sum a64_shifted(struct translation *t, unsigned name, const cs_arm64_op *operand);
void a64_clobber(struct translation *t, uint8_t reg, uint8_t first, uint8_t second);

/* These return false, and emit nothing, for an instruction of another kind. */
bool a64_translate_memory(struct translation *t);
bool a64_translate_atomic(struct translation *t, uint32_t word);
bool a64_translate_vector(struct translation *t);

static inline bool a64_is_vector(uint8_t reg)
{
	return reg >= FIRST_LANE && reg != NO_REGISTER;
}

/* Returns the instruction that is `back` places before this one, or 0 if there is none. */
static inline uint32_t a64_word(const struct translation *t, size_t back)
{
	return back * INSTRUCTION_BYTES <= t->offset
		       ? load_le32(t->code.at + t->offset - back * INSTRUCTION_BYTES)
		       : 0;
}

static inline uint8_t a64_field(uint32_t word, unsigned lowest_bit, unsigned bits)
{
	return (uint8_t)(word >> lowest_bit & ((1U << bits) - 1));
}

#endif
