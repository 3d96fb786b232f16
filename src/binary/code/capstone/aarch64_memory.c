/* Translates AArch64's loads, stores and atomic operations. */
#include "src/binary/code/capstone/aarch64.h"

enum access_kind {
	ACCESS_UNKNOWN,
	ACCESS_LOAD,
	ACCESS_SIGNED_LOAD,
	ACCESS_STORE,
	ACCESS_EXCLUSIVE_STORE, /* Its first operand gets a status. */
	ACCESS_NONE,
};

struct access {
	uint8_t kind;
	uint8_t size; /* 0 for that of the register */
};

#define BOTH(name, suffix, ...) \
	[ARM64_INS_##name##R##suffix] = { __VA_ARGS__ }, \
	[ARM64_INS_##name##UR##suffix] = { __VA_ARGS__ }

static const struct access accesses[ARM64_INS_ENDING] = {
	BOTH(LD, , ACCESS_LOAD),
	BOTH(LD, B, ACCESS_LOAD, 1),
	BOTH(LD, H, ACCESS_LOAD, 2),
	BOTH(LD, SB, ACCESS_SIGNED_LOAD, 1),
	BOTH(LD, SH, ACCESS_SIGNED_LOAD, 2),
	BOTH(LD, SW, ACCESS_SIGNED_LOAD, 4),
	[ARM64_INS_LDP] = { ACCESS_LOAD },
	[ARM64_INS_LDPSW] = { ACCESS_SIGNED_LOAD, 4 },
	[ARM64_INS_LDXR] = { ACCESS_LOAD },
	[ARM64_INS_LDAXR] = { ACCESS_LOAD },
	BOTH(ST, , ACCESS_STORE),
	BOTH(ST, B, ACCESS_STORE, 1),
	BOTH(ST, H, ACCESS_STORE, 2),
	[ARM64_INS_STP] = { ACCESS_STORE },
	[ARM64_INS_STXR] = { ACCESS_EXCLUSIVE_STORE },
	[ARM64_INS_STLXR] = { ACCESS_EXCLUSIVE_STORE },
	[ARM64_INS_PRFM] = { ACCESS_NONE },
	[ARM64_INS_PRFUM] = { ACCESS_NONE },
};

static struct sum further(struct sum address, size_t bytes)
{
	address.constant = (int64_t)((uint64_t)address.constant + bytes);
	return address;
}

static void transfer(struct translation *t, struct access access, uint8_t reg, struct sum address)
{
	bool loads = access.kind <= ACCESS_SIGNED_LOAD;

	if (reg == NO_REGISTER)
		emit(t, OP_SUM, reg = SCRATCH, 8, sum_of_constant(0));
	emit(t, loads ? OP_LOAD : OP_STORE, reg, MIN(access.size, 8), address)->is_signed =
		access.kind == ACCESS_SIGNED_LOAD;
}

/* The registers lie one after the other in memory. */
static void transfer_all(struct translation *t, struct access access, const cs_arm64_op *registers,
			 size_t count, struct sum address)
{
	/* A pair may overwrite its own base register, which must then come last. */
	bool backwards = a64_operand_register(registers) == address.a;

	access.size = access.size ? access.size : a64_register(registers->reg).size;
	for (size_t i = 0; i < count; i++) {
		size_t index = backwards ? count - 1 - i : i;
		uint8_t reg = a64_operand_register(&registers[index]);

		transfer(t, access, reg, further(address, index * access.size));
		if (access.size > 8)
			transfer(t, access, reg + 1, further(address, index * access.size + 8));
		else if (a64_is_vector(reg) && access.kind == ACCESS_LOAD)
			emit(t, OP_SUM, reg + 1, 8, sum_of_constant(0));
	}
}

/* Follows LD1 and ST1 of one 64-bit lane, and LD1R of both. */
static bool transfer_lane(struct translation *t, const cs_arm64_op *vector, struct sum address)
{
	uint32_t word = a64_word(t, 0);
	uint8_t reg = a64_operand_register(vector);

	if (t->instruction->id == ARM64_INS_LD1R && vector->vas == ARM64_VAS_2D) {
		emit(t, OP_LOAD, reg, 8, address);
		emit(t, OP_SUM, reg + 1, 8, sum_of_register(reg));
	} else if ((word & 0xbf20fc00) == 0x0d008400) {
		emit(t, a64_field(word, 22, 1) ? OP_LOAD : OP_STORE,
		     (uint8_t)(reg + a64_field(word, 30, 1)), 8, address);
	} else {
		return false;
	}
	return true;
}

/* All the remaining loads have bit 22 set. So do some instructions that compare and swap. */
static void transfer_unknown(struct translation *t, const cs_arm64_op *registers, size_t count,
			     struct sum address)
{
	uint32_t word = a64_word(t, 0);
	bool loads = a64_field(word, 22, 1), is_exclusive = (word & 0x3f800000) == 0x08000000;

	if (!loads)
		emit(t, OP_STORE, NO_REGISTER, (unsigned)count * a64_register(registers->reg).size,
		     address);
	for (size_t i = 0; i < (loads ? count : is_exclusive); i++)
		a64_clobber(t, a64_operand_register(&registers[i]), NO_REGISTER, NO_REGISTER);
}

static void advance_base(struct translation *t, const cs_arm64 *a64, const cs_arm64_op *memory)
{
	const cs_arm64_op *last = &a64->operands[a64->op_count - 1];
	uint8_t base = a64_register(memory->mem.base).number;

	/* Capstone 5 leaves out the step after a list of vectors. */
	if (last == memory && !memory->mem.disp)
		a64_clobber(t, base, base, NO_REGISTER);
	else
		emit(t, OP_SUM, base, 8,
		     (struct sum){ base, a64_operand_register(last), 1,
				   last->type == ARM64_OP_IMM
					   ? last->imm
					   : memory->mem.disp * (last == memory) });
}

bool a64_translate_memory(struct translation *t)
{
	const cs_arm64 *a64 = &t->instruction->detail->arm64;
	const cs_arm64_op *registers = a64->operands, *memory = registers;
	struct access access = accesses[t->instruction->id % ARM64_INS_ENDING];

	if (access.kind == ACCESS_NONE)
		return true;
	while (memory < registers + a64->op_count - 1 && memory->type == ARM64_OP_REG)
		memory++;
	/* A load of a literal has its address as a constant. */
	if (memory == registers || (memory->type != ARM64_OP_MEM && !access.kind))
		return false;

	size_t count = (size_t)(memory - registers);
	struct sum address = sum_of_constant(memory->imm);

	if (memory->type == ARM64_OP_MEM) {
		address = a64_shifted(t, memory->mem.index, memory);
		address.a = a64_register(memory->mem.base).number;
		address.constant = memory->mem.disp;
	}
	if (access.kind == ACCESS_EXCLUSIVE_STORE) {
		transfer_all(t, access, registers + 1, count - 1, address);
		a64_clobber(t, a64_operand_register(registers), NO_REGISTER, NO_REGISTER);
	} else if (access.kind) {
		transfer_all(t, access, registers, count, address);
	} else if (!transfer_lane(t, registers, address)) {
		transfer_unknown(t, registers, count, address);
	}
	if (a64->writeback && memory->type == ARM64_OP_MEM)
		advance_base(t, a64, memory);
	return true;
}

/* These are LDADD, STADD, SWP, LDAPR, CAS and the like, from Armv8.1 on. */
bool a64_translate_atomic(struct translation *t, uint32_t word)
{
	enum {
		ZERO = 31,
		ADD = 0,
		LOAD_ONLY = 12
	};
	unsigned size = 1U << a64_field(word, 30, 2), operation = a64_field(word, 12, 4);
	uint8_t source = a64_field(word, 16, 5), target = a64_field(word, 0, 5);
	struct sum address = sum_of_register(a64_field(word, 5, 5));
	bool swaps_one = (word & 0x3fa07c00) == 0x08a07c00;
	bool swaps_pair = (word & 0xbfa07c00) == 0x08207c00;

	if (swaps_one || swaps_pair) {
		emit(t, OP_STORE, NO_REGISTER, swaps_pair ? 8 * size : size, address);
		if (source != ZERO)
			emit(t, OP_OTHER, source, swaps_pair && source < X30 ? 2 : 1,
			     sum_of_constant(0));
		return true;
	}
	if ((word & 0x3f200c00) != 0x38200000)
		return false;
	emit(t, OP_LOAD, SCRATCH, size, address);
	if (operation == ADD)
		emit(t, OP_SUM, SECOND_SCRATCH, size,
		     (struct sum){ SCRATCH, source == ZERO ? NO_REGISTER : source, 1, 0 });
	if (operation != LOAD_ONLY)
		emit(t, OP_STORE, operation == ADD ? SECOND_SCRATCH : NO_REGISTER, size, address);
	if (target != ZERO)
		emit(t, OP_SUM, target, size, sum_of_register(SCRATCH));
	return true;
}
