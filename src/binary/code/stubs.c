/* Follows calls through stubs, and puts the code of helpers in the place of their calls.
 *
 * A stub only jumps on: it is an entry of the PLT, or a veneer that lengthens the reach of a
 * branch. A helper does part of its caller's work, such as the update of a counter: it is an atomic
 * addition, a function that the compiler outlined, or an instruction that the linker moved. */
#include "src/binary/code/stubs.h"

enum {
	STUB_BYTES = 24,
	STUBS_IN_A_ROW = 3, /* A veneer may lead to another, and that to the PLT. */
};

/* Returns where the operations jump, or `address` if they do anything else. */
static uint64_t run_stub(const struct program *program, const struct ops *ops, uint64_t address)
{
	uint64_t registers[NO_REGISTER + 1] = { 0 };

	for (const struct op *op = ops->at; op < vec_end(ops); op++) {
		int64_t value =
			(int64_t)(registers[op->a] + registers[op->b] * op->scale + op->constant);

		if (op->kind == OP_JUMP &&
		    (op->a != NO_REGISTER || op == ops->at || op[-1].kind == OP_NOTHING))
			return value;
		if (op->kind == OP_SUM ||
		    (op->kind == OP_LOAD && read_constant(program, op, value, &value)))
			registers[op->to] = op->to == NO_REGISTER ? 0 : value;
		else if (op->kind != OP_NOTHING && op->kind != OP_PADDING)
			break;
	}
	return address;
}

static bool follow_stubs(struct routine_decoder *d, struct op *op)
{
	uint64_t address = op->constant, target = address;
	size_t slot = address / 8 % COUNT_OF(d->stubs);

	if (d->stubs[slot].address != address) {
		for (int i = 0; i < STUBS_IN_A_ROW && !routine_holding(d->program, target); i++) {
			struct text code = image_bytes_at(d->program->image, target);
			bool understood;

			if (!decode_instructions(d->decoder,
						 text_slice(code, 0, MIN(code.len, STUB_BYTES)),
						 target, &d->stub, &understood))
				return false;
			target = d->stub.len ? run_stub(d->program, &d->stub, target) : target;
		}
		d->stubs[slot].address = address;
		d->stubs[slot].target = target;
	}
	op->constant = (int64_t)d->stubs[slot].target;
	return true;
}

/* Turns a call through the GOT into a direct one, so that it does not count as taking an address.
 */
static void skip_offset_table(const struct program *program, struct op *load, struct op *call)
{
	if (load->kind == OP_LOAD && load->offset == call->offset && load->to == call->a &&
	    op_is_absolute(load) && read_constant(program, load, load->constant, &call->constant)) {
		load->kind = OP_NOTHING;
		call->a = NO_REGISTER;
	}
}

/* Returns the code that a call or a jump stands for, and its address. It is usually empty. */
static struct text find_helper(const struct routine_decoder *d, const struct routine *routine,
			       const struct op *op, bool may_be_outlined, uint64_t *address)
{
	const struct routine *target = routine_at(d->program, op->constant);
	struct text code = image_bytes_at(d->program->image, op->constant);
	struct text body = may_be_outlined && target && target->is_outlined
				   ? text_slice(code, 0, target->size)
				   : helper_body(d->decoder, code, op->constant,
						 target ? 0 : routine->address + op->offset);

	*address = op->constant + (body.len ? (uint64_t)(body.at - code.at) : 0);
	return body;
}

/* A helper that is called comes back to the next instruction. */
static void return_from_helper(struct op *last)
{
	if (last->kind == OP_RETURN)
		last->kind = OP_NOTHING;
	else if (last->kind == OP_JUMP)
		last->kind = OP_CALL;
}

/* Adds the operations of some code to the result. `site` is the call that the code replaces, or
 * NULL for the routine's own code. */
static bool add_code(struct routine_decoder *d, struct routine *routine, struct text code,
		     uint64_t address, const struct op *site, int depth)
{
	struct ops *ops = &d->levels[depth];
	bool understood;

	if (!decode_instructions(d->decoder, code, address, ops, &understood))
		return false;
	routine->flags |= understood ? 0 : UNDECODED | UNRELIABLE;
	if (site && site->kind == OP_CALL)
		return_from_helper(&ops->at[ops->len - 1]);
	for (size_t i = 0; i < ops->len; i++) {
		struct op *op = &ops->at[i];
		bool leaves = op_has_target(op) && op->constant - routine->address >= routine->size;
		struct text helper = { 0 };

		op->offset = site ? site->offset : op->offset;
		if (leaves && op->a != NO_REGISTER && i && !site)
			skip_offset_table(d->program, &d->ops.at[d->ops.len - 1], op);
		if (leaves && op->a == NO_REGISTER) {
			if (!follow_stubs(d, op))
				return false;
			if (op->kind != OP_BRANCH && depth < DEEPEST_HELPER)
				helper = find_helper(d, routine, op, !site, &address);
		}
		if (helper.len ? !add_code(d, routine, helper, address, op, depth + 1)
			       : !vec_push(&d->ops, *op))
			return false;
	}
	return true;
}

bool decode_through_stubs(struct routine_decoder *d, struct routine *routine)
{
	struct text code = image_bytes_at(d->program->image, routine->address);

	d->ops.len = 0;
	return add_code(d, routine, text_slice(code, 0, routine->size), routine->address, NULL, 0);
}

void routine_decoder_free(struct routine_decoder *d)
{
	decoder_close(d->decoder);
	vec_free(&d->ops);
	vec_free(&d->stub);
	for (size_t i = 0; i < COUNT_OF(d->levels); i++)
		vec_free(&d->levels[i]);
}
