/* Declares what the two halves of the x86-64 decoder share. */
#ifndef PGO_BINARY_CODE_CAPSTONE_X86_64_H
#define PGO_BINARY_CODE_CAPSTONE_X86_64_H

#include "src/binary/code/capstone/translate.h"

enum {
	RAX,
	RCX,
	RDX,
	RBX,
	RSP,
	RBP,
	RSI,
	RDI,
	R8,
	R9,
	R10,
	R11,
	R12,
	R13,
	R14,
	R15,
	SCRATCH,
	SECOND_SCRATCH,
	ADDRESS_SCRATCH,
	LANES = 4, /* The upper half of a 512-bit register is not followed. */
	VECTOR_REGISTERS = 32,
	LOADED_VECTOR = FIRST_LANE + VECTOR_REGISTERS * LANES,
	RESULT_VECTOR = LOADED_VECTOR + LANES,
};

/* Returns a general register, the first lane of a vector register, or else NO_REGISTER. */
uint8_t x86_register(unsigned name);
struct sum x86_address(struct translation *t, const cs_x86_op *operand);
/* Returns false, and emits nothing, for an instruction that it does not follow. */
bool x86_translate_vector(struct translation *t);

#endif
