/* Defines the operations that a decoder reduces each instruction to, for any processor. */
#ifndef PGO_BINARY_CODE_OPS_H
#define PGO_BINARY_CODE_OPS_H

#include "src/binary/image.h"

/* The general registers come first, with any scratch registers that a decoder invents. Each 64-bit
 * lane of a vector register is a register of its own. */
enum {
	GENERAL_REGISTERS = 36,
	ARGUMENT_REGISTERS = 6,
	FIRST_LANE = 64,
	NO_REGISTER = 255, /* It reads as 0. */
};

/* The stack pointer starts at a made-up address, so that a stack slot is a constant address. A
 * decoder sets it to the second one where the code aligns it. Each import has an address too. */
#define STACK_AT_ENTRY INT64_C(0x7100000000000000)
#define STACK_ALIGNED INT64_C(0x70ffffff00000000)
#define FIRST_IMPORT UINT64_C(0x7200000000000000)

static inline bool is_stack_address(uint64_t address)
{
	return address - STACK_ALIGNED + (UINT64_C(1) << 32) < UINT64_C(3) << 32;
}

/* Below, SUM stands for a + b * scale + constant. */
enum op_kind {
	OP_NOTHING, /* It changes no register and no memory, like a comparison. */
	OP_PADDING,
	OP_SUM,    /* to = SUM, cut to `size` bytes */
	OP_LOAD,   /* to = the `size` bytes at SUM */
	OP_STORE,  /* the `size` bytes at SUM = to, or an unknown value if `to` is NO_REGISTER */
	OP_EITHER, /* to = b + constant if the condition `scale` holds, and otherwise a */
	OP_OTHER,  /* `size` registers, starting at `to`, get unknown values made from a and b */
	/* The rest end a basic block, and come last among the operations of their instruction. The
	 * target is the register a, or else the constant. */
	OP_CALL,
	OP_JUMP,
	OP_BRANCH, /* a conditional jump */
	OP_RETURN,
	OP_TRAP,
};

/* Two conditions with the same number have the same outcome, and those that differ only in the
 * lowest bit have opposite outcomes. */
struct op {
	int64_t constant;
	uint32_t offset; /* of the instruction in its function */
	int32_t scale;
	uint8_t kind, size, to, a, b;
	bool is_signed;      /* A load extends the sign. */
	bool may_be_counter; /* The address of a load or store is made from a counter's address. */
};

struct ops {
	struct op *at; /* This is a VEC. */
	size_t len, capacity;
};

struct calling_convention {
	uint8_t stack_pointer;
	uint8_t arguments[ARGUMENT_REGISTERS];
	uint64_t preserved; /* a bit for each general register that a call leaves as it was */
};

static inline bool survives_call(const struct calling_convention *convention, uint64_t reg)
{
	return reg < GENERAL_REGISTERS && (convention->preserved >> reg & 1);
}

static inline int64_t cut_to_size(int64_t value, unsigned size, bool is_signed)
{
	unsigned spare = size && size < 8 ? 64 - 8 * size : 0;
	uint64_t high = (uint64_t)value << spare;

	return is_signed ? (int64_t)high >> spare : (int64_t)(high >> spare);
}

static inline bool op_is_absolute(const struct op *op)
{
	return op->a == NO_REGISTER && op->b == NO_REGISTER;
}

static inline bool op_has_target(const struct op *op)
{
	return op->kind == OP_CALL || op->kind == OP_JUMP || op->kind == OP_BRANCH;
}

/* One thread may use a decoder at a time, and only one thread may open them. */
struct decoder;

/* Returns NULL on failure, as for a processor that has no decoder. */
struct decoder *decoder_open(enum processor processor, struct job *job);
void decoder_close(struct decoder *decoder);
const struct calling_convention *decoder_convention(const struct decoder *decoder);
/* Replaces `ops` with at least one operation for each instruction. `understood` is false if some
 * bytes had to be skipped. Returns false only if memory runs out. */
bool decode_instructions(struct decoder *decoder, struct text code, uint64_t address,
			 struct ops *ops, bool *understood);
/* `code` starts at `address`, which a call or a jump at `site` leads to. If that is a helper which
 * the processor's runtime or linker supplies, this returns the instructions that do its work, and
 * otherwise nothing. */
struct text helper_body(const struct decoder *decoder, struct text code, uint64_t address,
			uint64_t site);

#endif
