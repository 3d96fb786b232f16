/* Translates AArch64's arithmetic and branches. Capstone 4 knows only Armv8.0, so the later
 * instructions that matter are read from their bits, whichever version is in use. */
#include "src/binary/code/capstone/aarch64.h"

enum {
	CONDITIONS = 16,
	SETS_FLAGS = 1 << 29, /* in an addition or a subtraction */
};

struct a64_register a64_register(unsigned name)
{
	static const struct {
		unsigned first_name, count;
		uint8_t first, step, size;
	} banks[] = {
		{ ARM64_REG_X0, X29, X0, 1, 8 },
		{ ARM64_REG_W0, SP, X0, 1, 4 },
		{ ARM64_REG_SP, 1, SP, 0, 8 },
		{ ARM64_REG_X29, 1, X29, 0, 8 },
		{ ARM64_REG_X30, 1, X30, 0, 8 },
		{ ARM64_REG_WSP, 1, SP, 0, 4 },
		{ ARM64_REG_WZR, 1, NO_REGISTER, 0, 4 },
		{ ARM64_REG_V0, VECTOR_REGISTERS, FIRST_LANE, LANES, 16 },
		{ ARM64_REG_Q0, VECTOR_REGISTERS, FIRST_LANE, LANES, 16 },
		{ ARM64_REG_D0, VECTOR_REGISTERS, FIRST_LANE, LANES, 8 },
		{ ARM64_REG_S0, VECTOR_REGISTERS, FIRST_LANE, LANES, 4 },
		{ ARM64_REG_H0, VECTOR_REGISTERS, FIRST_LANE, LANES, 2 },
		{ ARM64_REG_B0, VECTOR_REGISTERS, FIRST_LANE, LANES, 1 },
	};

	for (size_t i = 0; i < COUNT_OF(banks); i++) {
		unsigned index = name - banks[i].first_name;

		if (index < banks[i].count)
			return (struct a64_register){
				(uint8_t)(banks[i].first + index * banks[i].step), banks[i].size
			};
	}
	return (struct a64_register){ NO_REGISTER, 8 };
}

uint8_t a64_operand_register(const cs_arm64_op *operand)
{
	return operand->type == ARM64_OP_REG ? a64_register(operand->reg).number : NO_REGISTER;
}

void a64_clobber(struct translation *t, uint8_t reg, uint8_t first, uint8_t second)
{
	if (reg != NO_REGISTER)
		emit(t, OP_OTHER, reg, a64_is_vector(reg) ? LANES : 1,
		     (struct sum){ first, second });
}

static void change_flags(struct translation *t)
{
	t->comparisons = (t->comparisons + 1) % (INT32_MAX / CONDITIONS - 1);
}

/* One bit of an unknown value is a choice between 0 and `bit`, on a condition of its own. */
static void choose_bit(struct translation *t, uint8_t to, int64_t bit)
{
	change_flags(t);
	emit(t, OP_EITHER, to, 8,
	     (struct sum){ NO_REGISTER, NO_REGISTER, t->comparisons * CONDITIONS, bit });
	change_flags(t);
}

struct sum a64_shifted(struct translation *t, unsigned name, const cs_arm64_op *operand)
{
	struct a64_register reg = a64_register(name);
	unsigned shift = operand->shift.type ? operand->shift.value : 0;

	if (operand->ext) {
		unsigned extension = operand->ext - ARM64_EXT_UXTB;

		emit(t, OP_SUM, OPERAND_SCRATCH, 1U << extension % 4, sum_of_register(reg.number))
			->is_signed = operand->ext >= ARM64_EXT_SXTB;
		reg.number = OPERAND_SCRATCH;
	}
	if (!shift || (operand->shift.type == ARM64_SFT_LSL && shift < 31))
		return (struct sum){ NO_REGISTER, reg.number, 1 << shift, 0 };
	if (operand->shift.type == ARM64_SFT_LSR && shift == 8U * reg.size - 1)
		choose_bit(t, OPERAND_SCRATCH, 1);
	else
		a64_clobber(t, OPERAND_SCRATCH, reg.number, NO_REGISTER);
	return (struct sum){ NO_REGISTER, OPERAND_SCRATCH, 1, 0 };
}

static int64_t immediate(const cs_arm64_op *operand)
{
	return (int64_t)((uint64_t)operand->imm
			 << (operand->shift.type ? operand->shift.value % 64 : 0));
}

/* Writes first + sign * last + constant to the target. */
static void add(struct translation *t, uint8_t first, int32_t sign, int64_t constant)
{
	const cs_arm64 *a64 = &t->instruction->detail->arm64;
	const cs_arm64_op *last = &a64->operands[a64->op_count - 1];
	struct a64_register to = a64_register(a64->operands->reg);
	struct sum sum = last->type == ARM64_OP_IMM ? sum_of_constant(immediate(last))
						    : a64_shifted(t, last->reg, last);

	sum.a = first;
	sum.scale *= sign;
	sum.constant = (int64_t)((uint64_t)sum.constant * (uint64_t)sign + (uint64_t)constant);
	if (sum.a == NO_REGISTER && sum.scale == 1)
		sum = (struct sum){ sum.b, NO_REGISTER, 0, sum.constant };
	/* In position-independent code, only a constant of full size passes for an address. */
	if (sum.a == NO_REGISTER && sum.b == NO_REGISTER && (uint64_t)sum.constant <= INT32_MAX)
		to.size = 4;
	emit(t, OP_SUM, to.number, to.size, sum);
}

/* The large code system builds an address from a MOVZ and the MOVKs right after it. Each of those
 * fills a field that is still 0, and so is an addition. */
static bool fills_empty_field(const struct translation *t)
{
	const uint32_t KIND_AND_TARGET = 0x7f80001f, MOVZ = 0x52800000, MOVK = 0x72800000;
	uint32_t target = a64_field(a64_word(t, 0), 0, 5);
	unsigned field = a64_field(a64_word(t, 0), 21, 2);

	for (size_t back = 1; back < 4; back++) {
		uint32_t word = a64_word(t, back);

		if ((word & KIND_AND_TARGET) != (MOVK | target) || a64_field(word, 21, 2) == field)
			return (word & KIND_AND_TARGET) == (MOVZ | target) &&
			       a64_field(word, 21, 2) != field;
	}
	return false;
}

static bool extend(struct translation *t, unsigned size, bool is_signed)
{
	const cs_arm64_op *operands = t->instruction->detail->arm64.operands;

	emit(t, OP_SUM, a64_operand_register(operands), size,
	     sum_of_register(a64_operand_register(&operands[1])))
		->is_signed = is_signed;
	return true;
}

/* Only Capstone 5 has a name for an AND with a constant that sets the flags. */
static bool is_ands(const struct translation *t)
{
	return a64_field(a64_word(t, 0), 23, 8) == 0xe4 && a64_field(a64_word(t, 0), 0, 5) != 31;
}

/* These instructions have a constant as their last operand. */
static bool translate_bits(struct translation *t, const cs_arm64_op *operands, uint64_t value)
{
	struct a64_register to = a64_register(operands->reg);

	switch (is_ands(t) ? ARM64_INS_AND : t->instruction->id) {
	case ARM64_INS_AND:
		if (to.number == SP)
			emit(t, OP_SUM, SP, 8, sum_of_constant(STACK_ALIGNED));
		else if (powerof2(value))
			choose_bit(t, to.number, (int64_t)value);
		else
			return (value == UINT8_MAX && extend(t, 1, false)) ||
			       (value == UINT16_MAX && extend(t, 2, false)) ||
			       (value == UINT32_MAX && extend(t, 4, false));
		return true;
	case ARM64_INS_LSL:
		if (value < 31)
			emit(t, OP_SUM, to.number, to.size,
			     (struct sum){ NO_REGISTER, a64_operand_register(&operands[1]),
					   1 << value, 0 });
		return value < 31;
	case ARM64_INS_LSR:
	case ARM64_INS_UBFX:
		if (value != (t->instruction->id == ARM64_INS_LSR ? 8U * to.size - 1 : 1))
			return false;
		choose_bit(t, to.number, 1);
		return true;
	default:
		return false;
	}
}

/* Capstone 4 and 5 name the forms that set the flags differently, so their bits decide. */
static bool is_addition_or_subtraction(uint32_t word)
{
	return a64_field(word, 23, 6) == 0x22 || a64_field(word, 24, 5) == 0x0b;
}

static void translate_addition(struct translation *t, const cs_arm64 *a64, uint32_t word)
{
	/* A comparison discards the result, and a negation or a move has no first source. */
	if (!(word & SETS_FLAGS) || a64_field(word, 0, 5) != 31)
		add(t, a64->op_count == 3 ? a64_operand_register(&a64->operands[1]) : NO_REGISTER,
		    a64_field(word, 30, 1) ? -1 : 1, 0);
	if (word & SETS_FLAGS)
		change_flags(t);
}

static bool translate_arithmetic(struct translation *t, const cs_arm64 *a64)
{
	const cs_arm64_op *operands = a64->operands, *last = &operands[a64->op_count - 1];
	uint8_t to = a64_operand_register(operands);

	switch (t->instruction->id) {
	case ARM64_INS_ADR:
	case ARM64_INS_ADRP:
		emit(t, OP_SUM, to, 8, sum_of_constant(last->imm));
		return true;
	case ARM64_INS_ORR:
		if (a64_operand_register(&operands[1]) != NO_REGISTER)
			return false;
		add(t, NO_REGISTER, 1, 0);
		return true;
	case ARM64_INS_MOV:
	case ARM64_INS_MOVZ:
		add(t, NO_REGISTER, 1, 0);
		return true;
	case ARM64_INS_MOVN:
	case ARM64_INS_MVN:
		add(t, NO_REGISTER, -1, -1);
		return true;
	case ARM64_INS_MOVK:
		if (!fills_empty_field(t))
			return false;
		add(t, to, 1, 0);
		return true;
	case ARM64_INS_SXTW:
		return extend(t, 4, true);
	case ARM64_INS_SXTH:
		return extend(t, 2, true);
	case ARM64_INS_SXTB:
		return extend(t, 1, true);
	default:
		return last->type == ARM64_OP_IMM && translate_bits(t, operands, last->imm);
	}
}

static uint8_t general_register(uint32_t word, unsigned lowest_bit)
{
	uint8_t number = a64_field(word, lowest_bit, 5);

	return number == 31 ? NO_REGISTER : number;
}

/* CSEL, CSINC, CSINV and CSNEG give their first source if the condition holds, and otherwise their
 * second one, incremented, inverted or negated. Capstone shows them under five more names. */
static void translate_selection(struct translation *t, uint32_t word)
{
	bool inverts = a64_field(word, 30, 1), increments = a64_field(word, 10, 1);
	struct sum choice = { general_register(word, 5), general_register(word, 16),
			      t->comparisons * CONDITIONS + (int32_t)(a64_field(word, 12, 4) ^ 1),
			      increments - inverts };

	if (inverts && choice.b != NO_REGISTER) {
		emit(t, OP_SUM, SCRATCH, 8, (struct sum){ NO_REGISTER, choice.b, -1, 0 });
		choice.b = SCRATCH;
	}
	emit(t, OP_EITHER, general_register(word, 0), a64_field(word, 31, 1) ? 8 : 4, choice);
}

/* A store-exclusive is tried until it succeeds, so its loop has the effect of a single run. */
static bool retries_store(const struct translation *t, uint8_t status)
{
	uint32_t before = a64_word(t, 1);

	return (before & 0x3fe00000) == 0x08000000 && a64_field(before, 16, 5) == status;
}

/* The call in ADRP X0, LDR X1, ADD X0, BLR X1 finds a thread-local variable. Unlike others, it
 * changes only X0, so the address of a counter may be kept across it. */
static bool calls_tls_descriptor(const struct translation *t)
{
	return a64_word(t, 0) == 0xd63f0020 && (a64_word(t, 1) & 0xffc003ff) == 0x91000000 &&
	       (a64_word(t, 2) & 0xffc003ff) == 0xf9400001 &&
	       (a64_word(t, 3) & 0x9f00001f) == 0x90000000 &&
	       (a64_word(t, 1) >> 10 & 0xfff) == 8 * (a64_word(t, 2) >> 10 & 0xfff);
}

/* This covers BR, BLR and RET, with or without pointer authentication. */
static bool translate_register_branch(struct translation *t, uint32_t word)
{
	static const enum op_kind kinds[] = { OP_JUMP, OP_CALL, OP_RETURN };
	unsigned kind = a64_field(word, 21, 3);

	if (a64_field(word, 25, 7) != 0x6b || kind >= COUNT_OF(kinds))
		return false;
	if (calls_tls_descriptor(t))
		a64_clobber(t, X0, NO_REGISTER, NO_REGISTER);
	else
		emit(t, kinds[kind], NO_REGISTER, 8,
		     sum_of_register(kinds[kind] == OP_RETURN ? NO_REGISTER
							      : general_register(word, 5)));
	return true;
}

static bool translate_control(struct translation *t, const cs_arm64 *a64)
{
	enum op_kind kind = OP_BRANCH;

	switch (t->instruction->id) {
	case ARM64_INS_BL:
		kind = OP_CALL;
		break;
	case ARM64_INS_B:
		kind = a64->cc && a64->cc < ARM64_CC_AL ? OP_BRANCH : OP_JUMP;
		break;
	case ARM64_INS_CBNZ:
		if (retries_store(t, a64_operand_register(a64->operands)))
			return true;
		break;
	case ARM64_INS_CBZ:
	case ARM64_INS_TBZ:
	case ARM64_INS_TBNZ:
		break;
	case ARM64_INS_BRK:
	case ARM64_INS_HLT:
		emit(t, OP_TRAP, NO_REGISTER, 0, sum_of_constant(0));
		return true;
	case ARM64_INS_SVC:
		a64_clobber(t, X0, NO_REGISTER, NO_REGISTER);
		return true;
	default:
		return false;
	}
	emit(t, kind, NO_REGISTER, 8, sum_of_constant(a64->operands[a64->op_count - 1].imm));
	return true;
}

static void translate_other(struct translation *t, const cs_arm64 *a64)
{
	const cs_arm64_op *operands = a64->operands;

	switch (t->instruction->id) {
	case ARM64_INS_TST:
	case ARM64_INS_CCMP:
	case ARM64_INS_CCMN:
	case ARM64_INS_FCMP:
	case ARM64_INS_FCMPE:
	case ARM64_INS_FCCMP:
	case ARM64_INS_FCCMPE:
		return;
	default:
		/* An instruction with two operands may keep part of its target, as MOVK does. */
		a64_clobber(t, a64_operand_register(operands),
			    a64_operand_register(&operands[a64->op_count - 1]),
			    a64_operand_register(&operands[t->instruction->id != ARM64_INS_MOVK &&
							   a64->op_count > 1]));
	}
}

/* Nearly every instruction names its target in its lowest bits. Without knowing more, that may be
 * a general register or a vector. */
static void clobber_target(struct translation *t, uint32_t word)
{
	bool adds_vector_length = (word & 0xffa0f000) == 0x04205000;
	uint8_t general = adds_vector_length ? a64_field(word, 0, 5) : general_register(word, 0);

	a64_clobber(t, general, general, NO_REGISTER);
	a64_clobber(t, (uint8_t)(FIRST_LANE + LANES * a64_field(word, 0, 5)), NO_REGISTER,
		    NO_REGISTER);
}

/* Returns false for an instruction that is left to Capstone. */
static bool translate_encoding(struct translation *t, uint32_t word)
{
	const uint32_t NOP = 0xd503201f, SCALABLE_VECTORS = 2;

	if (!word || word == NOP)
		emit(t, OP_PADDING, NO_REGISTER, 0, sum_of_constant(0));
	else if (word <= UINT16_MAX)
		emit(t, OP_TRAP, NO_REGISTER, 0, sum_of_constant(0));
	else if (a64_field(word, 25, 4) == SCALABLE_VECTORS)
		clobber_target(t, word);
	else
		return translate_register_branch(t, word) || a64_translate_atomic(t, word);
	return true;
}

static void translate(struct translation *t)
{
	const cs_arm64 *a64 = &t->instruction->detail->arm64;
	uint32_t word = a64_word(t, 0);
	bool on_integers = a64_field(word, 26, 3) == 4 || a64_field(word, 25, 3) == 5;

	if (!translate_encoding(t, word) && a64->op_count) {
		if (is_addition_or_subtraction(word)) {
			translate_addition(t, a64, word);
			return;
		}
		if ((word & 0x3fe00800) == 0x1a800000) {
			translate_selection(t, word);
			return;
		}
		if (on_integers ? translate_arithmetic(t, a64)
				: a64_translate_memory(t) || a64_translate_vector(t)) {
			if (is_ands(t))
				change_flags(t);
			return;
		}
		if (!translate_control(t, a64))
			translate_other(t, a64);
	}
	change_flags(t);
}

/* Only an instruction of the branch and system class could lead elsewhere. */
static size_t translate_unknown(struct translation *t, struct text code, uint64_t address)
{
	if (code.len < INSTRUCTION_BYTES)
		return 0;

	uint32_t word = a64_word(t, 0);

	change_flags(t);
	if (translate_encoding(t, word))
		return INSTRUCTION_BYTES;
	if (a64_field(word, 26, 3) == 5)
		return 0;
	clobber_target(t, word);
	return INSTRUCTION_BYTES;
}

static struct text find_helper_body(struct text code, uint64_t address, uint64_t site)
{
	const uint32_t BTI = 0xd503245f, LDADD_X0_X0_X1 = 0xf8200020, RET = 0xd65f03c0,
		       B = 0x14000000;
	const size_t size = INSTRUCTION_BYTES;

	if (code.len < 2 * size)
		return TEXT("");
	/* To avoid an erratum of the Cortex-A53, a linker moves an instruction and jumps back. */
	if (site && load_le32(code.at + size) == (B | (site - address) / size % (1 << 26)))
		return text_slice(code, 0, size);

	/* __aarch64_ldadd8_relax() and its kin take three instructions to see whether the processor
	 * has LDADD. If so, they run that and return. */
	struct text body =
		text_from(code, MIN((load_le32(code.at) == BTI ? 4 : 3) * size, code.len));

	return body.len >= 2 * size && (load_le32(body.at) & ~(3U << 22)) == LDADD_X0_X0_X1 &&
			       load_le32(body.at + size) == RET &&
			       load_le32(body.at - size) >> 24 == 0x34 /* CBZ */
		       ? text_slice(body, 0, 2 * size)
		       : TEXT("");
}

const struct instruction_set aarch64_instructions = {
	.architecture = CS_ARCH_ARM64,
	.mode = CS_MODE_ARM,
	.convention = { SP,
			{ X0, X1, X2, X0 + 3, X0 + 4, X0 + 5 },
			((UINT64_C(1) << X30) - (UINT64_C(1) << X19)) | UINT64_C(1) << SP },
	.sample = { "\x20\x04\x01\x91", 4 },
	.translate = translate,
	.translate_unknown = translate_unknown,
	.helper_body = find_helper_body,
	.alignment = INSTRUCTION_BYTES,
};
