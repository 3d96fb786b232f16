/* Translates the NEON instructions with which compilers update neighbouring counters. */
#include "src/binary/code/capstone/aarch64.h"

/* What an instruction writes to the two lanes of its target, or to a general register. */
struct lanes {
	struct sum at[LANES];
};

static struct lanes moved(unsigned low, unsigned high)
{
	return (struct lanes){ { sum_of_register((uint8_t)low), sum_of_register((uint8_t)high) } };
}

/* Whether an operand is a 64-bit register or one 64-bit lane of a vector. */
static bool is_one_lane(const struct translation *t, const cs_arm64_op *operand)
{
	if (operand->type != ARM64_OP_REG)
		return false;
	if (operand->vector_index < 0)
		return a64_register(operand->reg).size == 8;
	/* The versions of Capstone give the size of an element in different ways. */
	return t->instruction->id == ARM64_INS_FMOV || a64_field(a64_word(t, 0), 16, 4) == 8;
}

static uint8_t lane_of(const cs_arm64_op *operand)
{
	return (uint8_t)(a64_operand_register(operand) + (operand->vector_index == 1));
}

static bool find_move(const struct translation *t, const cs_arm64_op *to, struct lanes *lanes)
{
	const cs_arm64_op *from = to + 1;
	uint8_t target = a64_operand_register(to), source = lane_of(from);

	/* A move of a whole vector is an ORR with itself, for which Capstone 4 gives no size. */
	if ((a64_word(t, 0) & 0xffe0fc00) == 0x4ea01c00)
		*lanes = moved(source, source + 1);
	else if (!is_one_lane(t, from) || !(is_one_lane(t, to) || to->vas == ARM64_VAS_2D))
		return false;
	else if (to->vector_index >= 0)
		*lanes = to->vector_index ? moved(target, source) : moved(source, target + 1);
	else
		*lanes = moved(source, to->vas == ARM64_VAS_2D ? source : NO_REGISTER);
	return true;
}

static bool find_lanes(const struct translation *t, const cs_arm64 *a64, struct lanes *lanes)
{
	const cs_arm64_op *to = a64->operands, *last = &to[a64->op_count - 1];
	uint8_t first = a64_operand_register(to + 1), second = a64_operand_register(last);
	bool has_both = to->vas == ARM64_VAS_2D, has_one = a64_register(to->reg).size == 8;

	switch (t->instruction->id) {
	case ARM64_INS_MOV:
	case ARM64_INS_FMOV:
	case ARM64_INS_UMOV:
	case ARM64_INS_INS:
	case ARM64_INS_DUP:
		return find_move(t, to, lanes);
	case ARM64_INS_MOVI:
		lanes->at[0] = sum_of_constant(last->imm);
		lanes->at[1] = sum_of_constant(has_both ? last->imm : 0);
		return has_both || has_one;
	case ARM64_INS_ADD:
	case ARM64_INS_SUB:
		lanes->at[0] =
			(struct sum){ first, second, t->instruction->id == ARM64_INS_ADD ? 1 : -1 };
		lanes->at[1] = has_both ? (struct sum){ first + 1, second + 1, lanes->at[0].scale }
					: sum_of_constant(0);
		return has_both || has_one;
	case ARM64_INS_ADDP:
		lanes->at[0] = (struct sum){ first, first + 1, 1 };
		lanes->at[1] =
			has_both ? (struct sum){ second, second + 1, 1 } : sum_of_constant(0);
		return has_both || has_one;
	case ARM64_INS_ZIP1:
		*lanes = moved(first, second);
		return has_both;
	case ARM64_INS_ZIP2:
		*lanes = moved(first + 1, second + 1);
		return has_both;
	case ARM64_INS_EXT:
		*lanes = moved(first + 1, a64_operand_register(to + 2));
		return to->vas == ARM64_VAS_16B && last->imm == 8;
	default:
		return false;
	}
}

bool a64_translate_vector(struct translation *t)
{
	const cs_arm64 *a64 = &t->instruction->detail->arm64;
	uint8_t to = a64_operand_register(a64->operands);
	struct lanes lanes;

	if (a64->op_count < 2 || to == NO_REGISTER || !find_lanes(t, a64, &lanes))
		return false;
	if (!a64_is_vector(to)) {
		emit(t, OP_SUM, to, 8, lanes.at[0]);
		return true;
	}
	/* The low lane must not be overwritten before the high one has read it. */
	emit(t, OP_SUM, RESULT_VECTOR, 8, lanes.at[0]);
	emit(t, OP_SUM, to + 1, 8, lanes.at[1]);
	emit(t, OP_SUM, to, 8, sum_of_register(RESULT_VECTOR));
	return true;
}
