/* Translates the SSE and AVX instructions with which compilers update neighbouring counters. */
#include "src/binary/code/capstone/x86_64.h"

enum vector_action {
	VECTOR_UNKNOWN,
	VECTOR_MOVE,
	VECTOR_MOVE_LOW, /* one lane, or half of one; a vector's other lanes become 0 */
	VECTOR_ADD,
	VECTOR_SUBTRACT,
	VECTOR_XOR,
	VECTOR_EQUAL,
	VECTOR_LOW_LANES,
	VECTOR_HIGH_LANES,
	VECTOR_PICK_LANES,
	VECTOR_SHUFFLE_HALVES,
	VECTOR_BROADCAST,
	VECTOR_SHIFT_UP,
	VECTOR_INSERT,
	VECTOR_EXTRACT,
};

#define BOTH(name, action) [X86_INS_##name] = (action), [X86_INS_V##name] = (action)

static const uint8_t actions[X86_INS_ENDING] = {
	BOTH(MOVDQA, VECTOR_MOVE),
	BOTH(MOVDQU, VECTOR_MOVE),
	BOTH(MOVAPS, VECTOR_MOVE),
	BOTH(MOVUPS, VECTOR_MOVE),
	BOTH(MOVAPD, VECTOR_MOVE),
	BOTH(MOVUPD, VECTOR_MOVE),
	BOTH(MOVQ, VECTOR_MOVE_LOW),
	BOTH(MOVD, VECTOR_MOVE_LOW),
	BOTH(PADDQ, VECTOR_ADD),
	BOTH(PSUBQ, VECTOR_SUBTRACT),
	BOTH(PXOR, VECTOR_XOR),
	BOTH(XORPS, VECTOR_XOR),
	BOTH(XORPD, VECTOR_XOR),
	BOTH(PCMPEQD, VECTOR_EQUAL),
	BOTH(PUNPCKLQDQ, VECTOR_LOW_LANES),
	BOTH(UNPCKLPD, VECTOR_LOW_LANES),
	BOTH(MOVLHPS, VECTOR_LOW_LANES),
	BOTH(PUNPCKHQDQ, VECTOR_HIGH_LANES),
	BOTH(UNPCKHPD, VECTOR_HIGH_LANES),
	BOTH(SHUFPD, VECTOR_PICK_LANES),
	BOTH(PSHUFD, VECTOR_SHUFFLE_HALVES),
	BOTH(MOVDDUP, VECTOR_BROADCAST),
	[X86_INS_VPBROADCASTQ] = VECTOR_BROADCAST,
	BOTH(PSLLDQ, VECTOR_SHIFT_UP),
	BOTH(PINSRQ, VECTOR_INSERT),
	BOTH(PEXTRQ, VECTOR_EXTRACT),
};

/* The operands of an instruction, in the three-operand form of AVX. */
struct vector_operands {
	const cs_x86_op *target, *first, *second;
	unsigned constant, lanes;
};

static struct sum lane_address(struct translation *t, const cs_x86_op *operand, unsigned lane)
{
	struct sum address = x86_address(t, operand);

	address.constant = (int64_t)((uint64_t)address.constant + UINT64_C(8) * lane);
	return address;
}

/* Returns the register that holds a lane of an operand. */
static uint8_t read_lane(struct translation *t, const cs_x86_op *operand, unsigned lane)
{
	if (operand->type == X86_OP_REG)
		return (uint8_t)(x86_register(operand->reg) + lane);
	emit(t, OP_LOAD, (uint8_t)(LOADED_VECTOR + lane), MIN(operand->size, 8),
	     lane_address(t, operand, lane));
	return (uint8_t)(LOADED_VECTOR + lane);
}

static bool sources_are_equal(const struct vector_operands *v)
{
	return v->first->type == X86_OP_REG && v->second->type == X86_OP_REG &&
	       v->first->reg == v->second->reg;
}

/* Whether the constant of PSHUFD keeps the two halves of each lane together. */
static bool moves_whole_lanes(unsigned constant)
{
	return ((constant & 15) == 4 || (constant & 15) == 14) &&
	       (constant >> 4 == 4 || constant >> 4 == 14);
}

static bool is_followed(enum vector_action action, const struct vector_operands *v)
{
	if (action == VECTOR_XOR || action == VECTOR_EQUAL)
		return sources_are_equal(v);
	if (action == VECTOR_SHUFFLE_HALVES)
		return v->lanes == 2 && moves_whole_lanes(v->constant);
	if (action == VECTOR_SHIFT_UP)
		return v->lanes == 2 && v->constant == 8;
	return action != VECTOR_UNKNOWN && (action < VECTOR_LOW_LANES || v->lanes <= 2);
}

static uint8_t moved_lane(struct translation *t, enum vector_action action,
			  const struct vector_operands *v, unsigned lane)
{
	const cs_x86_op *by_lane = lane ? v->second : v->first;

	switch (action) {
	case VECTOR_MOVE:
		return read_lane(t, v->second, lane);
	case VECTOR_MOVE_LOW:
		return lane ? NO_REGISTER : read_lane(t, v->second, 0);
	case VECTOR_LOW_LANES:
	case VECTOR_HIGH_LANES:
		return read_lane(t, by_lane, action == VECTOR_HIGH_LANES);
	case VECTOR_PICK_LANES:
		return read_lane(t, by_lane, v->constant >> lane & 1);
	case VECTOR_SHUFFLE_HALVES:
		return read_lane(t, v->second, v->constant >> (4 * lane + 1) & 1);
	case VECTOR_BROADCAST:
		return read_lane(t, v->second, 0);
	case VECTOR_SHIFT_UP:
		return lane ? read_lane(t, v->second, 0) : NO_REGISTER;
	case VECTOR_INSERT:
		return lane == (v->constant & 1) ? read_lane(t, v->second, 0)
						 : read_lane(t, v->first, lane);
	case VECTOR_EXTRACT:
		return read_lane(t, v->second, v->constant & 1);
	default:
		return NO_REGISTER;
	}
}

static struct sum lane_value(struct translation *t, enum vector_action action,
			     const struct vector_operands *v, unsigned lane)
{
	if (action == VECTOR_EQUAL)
		return sum_of_constant(-1);
	if (action != VECTOR_ADD && action != VECTOR_SUBTRACT)
		return sum_of_register(moved_lane(t, action, v, lane));

	uint8_t first = read_lane(t, v->first, lane);

	return (struct sum){ first, read_lane(t, v->second, lane), action == VECTOR_ADD ? 1 : -1 };
}

static bool find_operands(const cs_x86 *x86, struct vector_operands *v)
{
	size_t count = x86->op_count;

	if (count && x86->operands[count - 1].type == X86_OP_IMM)
		v->constant = (uint8_t)x86->operands[--count].imm;
	if (!count || count > 3)
		return false;
	for (size_t i = 0; i < count; i++)
		if (x86->operands[i].type == X86_OP_REG &&
		    x86_register(x86->operands[i].reg) == NO_REGISTER)
			return false;
	v->target = x86->operands;
	v->first = &x86->operands[count == 3];
	v->second = &x86->operands[count - 1];
	v->lanes = howmany(v->target->size, 8);
	return v->lanes <= LANES;
}

bool x86_translate_vector(struct translation *t)
{
	enum vector_action action = actions[t->instruction->id % X86_INS_ENDING];
	struct vector_operands v = { 0 };

	if (!find_operands(&t->instruction->detail->x86, &v) || !is_followed(action, &v))
		return false;

	/* Where lanes change places, none may be overwritten before the others are read. */
	bool in_place = action < VECTOR_LOW_LANES;
	unsigned size = MIN(MIN(v.target->size, v.second->size), 8);

	for (unsigned lane = 0; lane < v.lanes; lane++) {
		struct sum value = lane_value(t, action, &v, lane);

		if (v.target->type == X86_OP_MEM)
			emit(t, OP_STORE, value.a, size, lane_address(t, v.target, lane));
		else
			emit(t, OP_SUM,
			     (uint8_t)((in_place ? x86_register(v.target->reg) : RESULT_VECTOR) +
				       lane),
			     size, value);
	}
	for (unsigned lane = 0; lane < v.lanes && !in_place && v.target->type == X86_OP_REG; lane++)
		emit(t, OP_SUM, (uint8_t)(x86_register(v.target->reg) + lane), 8,
		     sum_of_register((uint8_t)(RESULT_VECTOR + lane)));
	return true;
}
