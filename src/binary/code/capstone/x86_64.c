/* Translates x86-64 instructions, apart from those on vectors. */
#include "src/binary/code/capstone/x86_64.h"

#define OLD(x) \
	[X86_REG_R##x##X] = R##x##X + 1, [X86_REG_E##x##X] = R##x##X + 1, \
	[X86_REG_##x##X] = R##x##X + 1, [X86_REG_##x##L] = R##x##X + 1, \
	[X86_REG_##x##H] = R##x##X + 1
#define POINTER(x) \
	[X86_REG_R##x] = R##x + 1, [X86_REG_E##x] = R##x + 1, [X86_REG_##x] = R##x + 1, \
	[X86_REG_##x##L] = R##x + 1
#define NEW(x) \
	[X86_REG_##x] = (x) + 1, [X86_REG_##x##D] = (x) + 1, [X86_REG_##x##W] = (x) + 1, \
	[X86_REG_##x##B] = (x) + 1

/* Each entry is one more than the register, so that a missing one gives NO_REGISTER. */
static const uint8_t general_registers[X86_REG_ENDING] = {
	OLD(A),  OLD(B),  OLD(C),   OLD(D),   POINTER(SP), POINTER(BP), POINTER(SI), POINTER(DI),
	NEW(R8), NEW(R9), NEW(R10), NEW(R11), NEW(R12),    NEW(R13),    NEW(R14),    NEW(R15),
};

enum {
	CONDITIONS = 16,
	CARRY = 2, /* its number in the low bits of an opcode */
};

uint8_t x86_register(unsigned name)
{
	static const unsigned vectors[] = { X86_REG_XMM0, X86_REG_YMM0, X86_REG_ZMM0 };

	if (name < X86_REG_ENDING && general_registers[name])
		return general_registers[name] - 1;
	for (size_t i = 0; i < COUNT_OF(vectors); i++)
		if (name - vectors[i] < VECTOR_REGISTERS)
			return (uint8_t)(FIRST_LANE + (name - vectors[i]) * LANES);
	return NO_REGISTER;
}

struct sum x86_address(struct translation *t, const cs_x86_op *operand)
{
	const x86_op_mem *memory = &operand->mem;
	struct sum sum = { x86_register(memory->base), x86_register(memory->index), memory->scale,
			   memory->disp };

	if (memory->base == X86_REG_RIP)
		sum.constant =
			(int64_t)(t->instruction->address + t->instruction->size + sum.constant);
	if (memory->segment != X86_REG_FS && memory->segment != X86_REG_GS)
		return sum;
	emit(t, OP_OTHER, ADDRESS_SCRATCH, 1, sum_of_constant(0));
	return sum_of_register(ADDRESS_SCRATCH);
}

static bool is_high_byte(const cs_x86_op *operand)
{
	return operand->type == X86_OP_REG &&
	       (operand->reg == X86_REG_AH || operand->reg == X86_REG_BH ||
		operand->reg == X86_REG_CH || operand->reg == X86_REG_DH);
}

/* Whether every operand is a constant, memory or the low part of a general register. */
static bool has_plain_operands(const cs_x86 *x86)
{
	for (size_t i = 0; i < x86->op_count; i++)
		if (x86->operands[i].type == X86_OP_REG &&
		    (x86_register(x86->operands[i].reg) > R15 || is_high_byte(&x86->operands[i])))
			return false;
	return true;
}

/* Returns a constant or one register, which is `scratch` for an operand in memory. */
static struct sum read_operand(struct translation *t, const cs_x86_op *operand, uint8_t scratch)
{
	if (operand->type == X86_OP_IMM)
		return sum_of_constant(operand->imm);
	if (operand->type == X86_OP_REG)
		return sum_of_register(x86_register(operand->reg));
	emit(t, OP_LOAD, scratch, operand->size, x86_address(t, operand));
	return sum_of_register(scratch);
}

/* A write of one or two bytes counts as a write of the whole register. Compilers either clear the
 * register first or extend the value afterwards. */
static void write_operand(struct translation *t, const cs_x86_op *operand, enum op_kind kind,
			  struct sum value)
{
	if (operand->type == X86_OP_REG) {
		emit(t, kind, x86_register(operand->reg), operand->size, value);
		return;
	}
	if (kind != OP_SUM || value.a == NO_REGISTER || value.b != NO_REGISTER || value.constant) {
		emit(t, kind, SCRATCH, operand->size, value);
		value.a = SCRATCH;
	}
	emit(t, OP_STORE, value.a, operand->size, x86_address(t, operand));
}

static int32_t condition(const struct translation *t, unsigned opcode)
{
	return t->comparisons * CONDITIONS + (int32_t)(opcode % CONDITIONS);
}

/* Adds `sign` times the sum of `value` and perhaps the carry flag to the first operand. */
static void add(struct translation *t, struct sum value, int32_t sign, bool with_carry)
{
	const cs_x86_op *target = t->instruction->detail->x86.operands;
	struct sum sum = { read_operand(t, target, SCRATCH).a, value.a, sign,
			   (int64_t)((uint64_t)value.constant * (uint64_t)sign) };

	if (sum.a == sum.b && sign < 0)
		sum = sum_of_constant(0);
	if (with_carry) {
		emit(t, OP_SUM, SCRATCH, target->size, sum);
		emit(t, OP_EITHER, SECOND_SCRATCH, 8,
		     (struct sum){ NO_REGISTER, NO_REGISTER, condition(t, CARRY), 1 });
		sum = (struct sum){ SCRATCH, SECOND_SCRATCH, sign, 0 };
	}
	write_operand(t, target, OP_SUM, sum);
}

static void multiply(struct translation *t, const cs_x86_op *source, int64_t factor, int64_t offset)
{
	write_operand(t, t->instruction->detail->x86.operands, OP_SUM,
		      (struct sum){ NO_REGISTER, read_operand(t, source, SCRATCH).a,
				    (int32_t)factor, offset });
}

static bool translate_with_constant(struct translation *t, const cs_x86_op *operands, int64_t value)
{
	unsigned id = t->instruction->id;

	if (id == X86_INS_SHL && value >= 0 && value < 31)
		multiply(t, operands, INT64_C(1) << value, 0);
	else if (id == X86_INS_AND && operands->type == X86_OP_REG && operands->reg == X86_REG_RSP)
		emit(t, OP_SUM, RSP, 8, sum_of_constant(STACK_ALIGNED));
	else if (id == X86_INS_AND && value > 0 && powerof2(value))
		write_operand(t, operands, OP_EITHER,
			      (struct sum){ NO_REGISTER, NO_REGISTER,
					    (++t->comparisons) * CONDITIONS, value });
	else
		return false;
	return true;
}

static bool translate_arithmetic(struct translation *t, const cs_x86 *x86)
{
	const cs_x86_op *operands = x86->operands;
	unsigned id = t->instruction->id;

	switch (id) {
	case X86_INS_INC:
	case X86_INS_DEC:
		add(t, sum_of_constant(1), id == X86_INS_INC ? 1 : -1, false);
		return true;
	case X86_INS_ADD:
	case X86_INS_ADC:
		add(t, read_operand(t, &operands[1], SECOND_SCRATCH), 1, id == X86_INS_ADC);
		return true;
	case X86_INS_SUB:
	case X86_INS_SBB:
		add(t, read_operand(t, &operands[1], SECOND_SCRATCH), -1, id == X86_INS_SBB);
		return true;
	case X86_INS_NEG:
	case X86_INS_NOT:
		multiply(t, operands, -1, id == X86_INS_NOT ? -1 : 0);
		return true;
	case X86_INS_IMUL:
		if (x86->op_count == 3)
			multiply(t, &operands[1], operands[2].imm, 0);
		return x86->op_count == 3;
	case X86_INS_XOR:
		if (operands[0].type != X86_OP_REG || operands[1].type != X86_OP_REG ||
		    operands[0].reg != operands[1].reg)
			return false;
		write_operand(t, operands, OP_SUM, sum_of_constant(0));
		return true;
	default:
		return x86->op_count == 2 && operands[1].type == X86_OP_IMM &&
		       translate_with_constant(t, operands, operands[1].imm);
	}
}

static void move(struct translation *t, const cs_x86_op *operands, bool is_signed)
{
	if (operands[0].type != X86_OP_REG)
		write_operand(t, operands, OP_SUM, read_operand(t, &operands[1], SCRATCH));
	else if (operands[1].type == X86_OP_MEM)
		emit(t, OP_LOAD, x86_register(operands[0].reg), operands[1].size,
		     x86_address(t, &operands[1]))
			->is_signed = is_signed;
	else
		emit(t, OP_SUM, x86_register(operands[0].reg),
		     operands[1].type == X86_OP_IMM ? operands[0].size : operands[1].size,
		     read_operand(t, &operands[1], SCRATCH))
			->is_signed = is_signed;
}

static void move_stack(struct translation *t, int64_t bytes)
{
	emit(t, OP_SUM, RSP, 8, (struct sum){ RSP, NO_REGISTER, 0, bytes });
}

/* The conditional moves and the instructions that store a condition each fill a row of opcodes. */
static bool translate_conditional(struct translation *t, const cs_x86 *x86)
{
	const cs_x86_op *operands = x86->operands;
	unsigned row = x86->opcode[0] == 0x0f ? x86->opcode[1] / CONDITIONS : 0;
	int32_t holds = condition(t, x86->opcode[1]);

	if (row == 4 && x86->op_count == 2)
		write_operand(t, operands, OP_EITHER,
			      (struct sum){ x86_register(operands->reg),
					    read_operand(t, &operands[1], SCRATCH).a, holds, 0 });
	else if (row == 9 && x86->op_count == 1)
		write_operand(t, operands, OP_EITHER,
			      (struct sum){ NO_REGISTER, NO_REGISTER, holds, 1 });
	else
		return false;
	return true;
}

/* None of these instructions changes the condition flags. */
static bool translate_move(struct translation *t, const cs_x86 *x86)
{
	const cs_x86_op *operands = x86->operands;

	switch (t->instruction->id) {
	case X86_INS_MOV:
	case X86_INS_MOVABS:
	case X86_INS_MOVZX:
		move(t, operands, false);
		return true;
	case X86_INS_MOVSX:
	case X86_INS_MOVSXD:
		move(t, operands, true);
		return true;
	case X86_INS_CDQE:
		emit(t, OP_SUM, RAX, 4, sum_of_register(RAX))->is_signed = true;
		return true;
	case X86_INS_LEA:
		write_operand(t, operands, OP_SUM, x86_address(t, &operands[1]));
		return true;
	case X86_INS_PUSH:
		emit(t, OP_STORE, read_operand(t, operands, SCRATCH).a, 8,
		     (struct sum){ RSP, NO_REGISTER, 0, -8 });
		move_stack(t, -8);
		return true;
	case X86_INS_POP:
		emit(t, OP_LOAD, SCRATCH, 8, sum_of_register(RSP));
		move_stack(t, 8);
		write_operand(t, operands, OP_SUM, sum_of_register(SCRATCH));
		return true;
	default:
		return translate_conditional(t, x86);
	}
}

static bool is_branch(const cs_detail *detail)
{
	return memchr(detail->groups, X86_GRP_JUMP, detail->groups_count) ||
	       memchr(detail->groups, X86_GRP_BRANCH_RELATIVE, detail->groups_count);
}

static bool translate_control(struct translation *t, const cs_x86 *x86)
{
	enum op_kind kind = OP_BRANCH;

	switch (t->instruction->id) {
	case X86_INS_CALL:
		kind = OP_CALL;
		break;
	case X86_INS_JMP:
		kind = OP_JUMP;
		break;
	case X86_INS_RET:
		emit(t, OP_RETURN, NO_REGISTER, 0, sum_of_constant(0));
		return true;
	case X86_INS_UD2:
#if CS_API_MAJOR < 5
	case X86_INS_UD2B:
#else
	case X86_INS_UD1:
#endif
	case X86_INS_HLT:
		emit(t, OP_TRAP, NO_REGISTER, 0, sum_of_constant(0));
		return true;
	case X86_INS_NOP:
	case X86_INS_INT3:
		emit(t, OP_PADDING, NO_REGISTER, 0, sum_of_constant(0));
		return true;
	default:
		if (!x86->op_count || !is_branch(t->instruction->detail))
			return false;
	}
	emit(t, kind, NO_REGISTER, 8, read_operand(t, x86->operands, SCRATCH));
	return true;
}

/* Returns how many of the first operands an instruction may write. Capstone 4's own account of
 * that has errors. */
static size_t written_operands(unsigned id, const cs_x86 *x86)
{
	switch (id) {
	case X86_INS_CMP:
	case X86_INS_TEST:
	case X86_INS_BT:
	case X86_INS_MUL:
	case X86_INS_DIV:
	case X86_INS_IDIV:
		return 0;
	case X86_INS_IMUL:
		return x86->op_count > 1;
	case X86_INS_XCHG:
	case X86_INS_XADD:
	case X86_INS_MULX:
		return 2;
	default:
		return 1;
	}
}

static void clobber(struct translation *t, uint8_t reg, uint8_t source)
{
	if (reg != NO_REGISTER)
		emit(t, OP_OTHER, reg, reg < FIRST_LANE ? 1 : LANES, (struct sum){ reg, source });
}

static void translate_other(struct translation *t, const cs_x86 *x86)
{
	const cs_detail *detail = t->instruction->detail;
	unsigned id = t->instruction->id;
	const cs_x86_op *last = &x86->operands[x86->op_count ? x86->op_count - 1 : 0];
	uint8_t source = last->type == X86_OP_REG ? x86_register(last->reg) : NO_REGISTER;

	for (size_t i = 0; i < MIN(x86->op_count, written_operands(id, x86)); i++) {
		const cs_x86_op *operand = &x86->operands[i];

		if (operand->type == X86_OP_MEM)
			emit(t, OP_STORE, NO_REGISTER, operand->size, x86_address(t, operand));
		else if (operand->type == X86_OP_REG)
			clobber(t, x86_register(operand->reg), source);
	}
	if (id == X86_INS_VZEROUPPER)
		return; /* Code does not rely on the lanes that it clears. */
	for (size_t i = 0; i < detail->regs_write_count; i++)
		clobber(t, x86_register(detail->regs_write[i]), NO_REGISTER);
	if (id == X86_INS_CMPXCHG || id == X86_INS_SYSCALL)
		clobber(t, RAX, NO_REGISTER);
}

static void translate(struct translation *t)
{
	const cs_x86 *x86 = &t->instruction->detail->x86;
	bool plain = has_plain_operands(x86);

	if (plain ? translate_move(t, x86) : x86_translate_vector(t))
		return;
	if (!plain || !(translate_arithmetic(t, x86) || translate_control(t, x86)))
		translate_other(t, x86);
	t->comparisons = (t->comparisons + 1) % (INT32_MAX / CONDITIONS - 1);
}

/* Returns the length of a ModRM byte with the index and displacement after it. */
static size_t modrm_length(const uint8_t *modrm)
{
	unsigned mode = modrm[0] >> 6, base = modrm[0] & 7;
	bool has_index = mode != 3 && base == 4;

	if (has_index)
		base = modrm[1] & 7;
	return 1 + has_index + (mode == 1 ? 1 : mode == 2 || (!mode && base == 5) ? 4 : 0);
}

/* Most instructions that Capstone lacks have a VEX or EVEX prefix, whose layout gives their length.
 * None of them jumps. Any register may change, and one that names an address may store there. */
static size_t translate_unknown(struct translation *t, struct text code, uint64_t address)
{
	uint8_t bytes[16] = { 0 };

	memcpy(bytes, code.at, MIN(code.len, sizeof bytes));

	size_t prefix = bytes[0] == 0xc5 ? 2 : bytes[0] == 0xc4 ? 3 : bytes[0] == 0x62 ? 4 : 0;
	unsigned map = prefix == 2 ? 1 : bytes[1] & 7, opcode = bytes[prefix];
	bool has_constant = map == 3 || (map == 1 && ((opcode & 0xfc) == 0x70 || opcode == 0xc2 ||
						      (opcode >= 0xc4 && opcode <= 0xc6)));
	size_t len = prefix + 1 + modrm_length(&bytes[prefix + 1]) + has_constant;

	if (!prefix || len > code.len)
		return 0;
	if ((bytes[prefix + 1] & 0xc7) == 0x05)
		emit(t, OP_STORE, NO_REGISTER, 64,
		     sum_of_constant(
			     (int64_t)(address + len + (int32_t)load_le32(&bytes[prefix + 2]))));
	/* The general register that it may write is in the middle of the ModRM byte. */
	clobber(t, (uint8_t)((bytes[prefix + 1] >> 3 & 7) + (bytes[1] & 0x80 ? 0 : R8)),
		NO_REGISTER);
	if (t->next[-1].to == RSP)
		t->next--;
	emit(t, OP_OTHER, FIRST_LANE, VECTOR_REGISTERS * LANES, sum_of_constant(0));
	t->comparisons++;
	return len;
}

const struct instruction_set x86_64_instructions = {
	.architecture = CS_ARCH_X86,
	.mode = CS_MODE_64,
	.convention = { RSP,
			{ RDI, RSI, RDX, RCX, R8, R9 },
			1 << RBX | 1 << RSP | 1 << RBP | 1 << R12 | 1 << R13 | 1 << R14 |
				1 << R15 },
	.sample = { "\x48\x01\xd8", 3 },
	.translate = translate,
	.translate_unknown = translate_unknown,
	.alignment = 1,
};
