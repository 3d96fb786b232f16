/* Counts the arguments of calls and routines, and recognises virtual calls. */
#include "src/binary/code/flow/signature.h"

enum {
	OPS_SEARCHED = 64,
};

static uint64_t register_bit(unsigned reg)
{
	return reg < GENERAL_REGISTERS ? UINT64_C(1) << reg : 0;
}

static uint64_t registers_read(const struct op *op)
{
	if (op->kind < OP_SUM || op->kind > OP_JUMP)
		return 0;
	return register_bit(op->a) | register_bit(op->b) |
	       (op->kind == OP_STORE ? register_bit(op->to) : 0);
}

static uint64_t register_written(const struct op *op)
{
	return op->kind >= OP_SUM && op->kind <= OP_OTHER && op->kind != OP_STORE
		       ? register_bit(op->to)
		       : 0;
}

/* Returns the position of the last argument among a set of registers, counting from 1. */
static uint8_t last_argument(const struct flow *flow, uint64_t registers)
{
	uint8_t count = ARGUMENT_REGISTERS;

	while (count && !(registers & register_bit(flow->program->convention.arguments[count - 1])))
		count--;
	return count;
}

/* Returns the load in a block that gives a register the value that it has at `op`, or NULL. */
static const struct op *load_of(const struct op *first, const struct op *op, uint8_t reg)
{
	while (op-- > first)
		if (register_written(op) & register_bit(reg))
			return op->kind == OP_LOAD && op->a != NO_REGISTER && op->b == NO_REGISTER
				       ? op
				       : NULL;
	return NULL;
}

/* A register that is written and not read again can only be meant for the callee. Until its first
 * call, a routine may also pass its own arguments on. */
static uint8_t count_arguments(const struct flow *flow, uint32_t block)
{
	const struct op *op = last_op(flow, block);
	uint64_t read = registers_read(op), unread = 0;

	for (int searched = 0; block != NONE && searched < OPS_SEARCHED; searched++) {
		if (op > &flow->ops[flow->blocks.at[block].first_op]) {
			if ((--op)->kind == OP_CALL)
				break;
			unread |= register_written(op) & ~read;
			read |= registers_read(op);
		} else if (!block) {
			return MAX(last_argument(flow, unread), flow->routine->parameters);
		} else if ((block = only_predecessor(flow, block)) != NONE) {
			op = &flow->ops[flow->blocks.at[block].end_op];
		}
	}
	return last_argument(flow, unread);
}

struct call_signature signature_of_call(const struct flow *flow, uint32_t block)
{
	const struct op *call = last_op(flow, block);
	const struct op *first = &flow->ops[flow->blocks.at[block].first_op];
	const struct op *target = load_of(first, call, call->a);
	const struct op *vtable = target ? load_of(first, target, target->a) : NULL;

	return (struct call_signature){
		count_arguments(flow, block),
		vtable && target->constant >= 0 ? (uint8_t)(target->constant / 8 % VTABLE_SLOTS)
						: NOT_VIRTUAL,
	};
}

uint8_t count_parameters(const struct flow *flow)
{
	const struct op *end = flow->ops + MIN(flow->routine->op_count, OPS_SEARCHED);
	uint64_t read = 0, written = 0;

	for (const struct op *op = flow->ops; op < end && op->kind != OP_CALL; op++) {
		read |= registers_read(op) & ~written;
		written |= register_written(op);
	}
	return last_argument(flow, read);
}

bool sets_library_argument(const struct flow *flow, uint32_t block, const struct op *op)
{
	const struct op *call = last_op(flow, block);
	const struct routine *callee = op_has_target(call) && call->a == NO_REGISTER
					       ? routine_at(flow->program, call->constant)
					       : NULL;

	return callee && (callee->flags & (IMPORTED | KEEPS_CALLBACK)) &&
	       last_argument(flow, register_written(op));
}
