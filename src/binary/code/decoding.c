/* Decodes all routines on all cores, and finds where their direct calls and jumps lead. */
#include "src/binary/code/program.h"

enum {
	ROUTINES_PER_PART = 64,
	STUB_BYTES = 24,
};

struct worker {
	struct decoder *decoder;
	struct ops ops, stub;
	VEC(uint64_t) data_starts;
	struct {
		uint64_t address, target;
	} stubs[256]; /* a cache */
};

struct decoding {
	struct program *program;
	struct worker workers[MOST_WORKERS];
};

/* Runs a stub of the PLT, which loads its target and jumps there. */
static uint64_t run_stub(const struct program *program, const struct ops *ops, uint64_t address)
{
	uint64_t registers[NO_REGISTER + 1] = { 0 };

	for (const struct op *op = ops->at; op < ops->at + ops->len; op++) {
		int64_t value = (int64_t)(registers[op->a] + op->constant);

		if (op->kind == OP_JUMP && op->a != NO_REGISTER)
			return value;
		if (op->kind == OP_SUM ||
		    (op->kind == OP_LOAD && read_constant(program, op, value, &value)))
			registers[op->to] = op->to == NO_REGISTER ? 0 : value;
		else if (op->kind != OP_NOTHING && op->kind != OP_PADDING)
			break;
	}
	return address;
}

static bool follow_stub(const struct program *program, struct worker *worker, struct op *op)
{
	uint64_t address = op->constant;
	size_t slot = address / 8 % COUNT_OF(worker->stubs);

	if (worker->stubs[slot].address != address) {
		struct text code = image_bytes_at(program->image, address);
		bool understood;

		if (routine_holding(program, address))
			return true;
		if (!decode(worker->decoder, text_slice(code, 0, MIN(code.len, STUB_BYTES)),
			    address, &worker->stub, &understood))
			return false;
		worker->stubs[slot].address = address;
		worker->stubs[slot].target = run_stub(program, &worker->stub, address);
	}
	op->constant = (int64_t)worker->stubs[slot].target;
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

static bool names_data(const struct program *program, const struct op *op)
{
	if ((op->kind != OP_SUM && op->kind != OP_LOAD) ||
	    is_counter_address(program, op->constant) ||
	    (program->image->position_independent && !op_is_absolute(op)))
		return false;

	const struct image_section *section = image_section_at(program->image, op->constant);

	return section && !section->executable;
}

/* A plain number can look like an address, and must not cut a table short. */
static bool note_data(const struct program *program, struct worker *worker, const struct op *op)
{
	return (program->image->position_independent && op->kind == OP_SUM && op->size < 8) ||
	       !names_data(program, op) || vec_push(&worker->data_starts, (uint64_t)op->constant);
}

static bool decode_routine(const struct program *program, struct worker *worker,
			   struct routine *routine, struct arena *arena)
{
	struct text code =
		text_slice(image_bytes_at(program->image, routine->address), 0, routine->size);
	bool understood;

	if (!decode(worker->decoder, code, routine->address, &worker->ops, &understood) ||
	    !(routine->ops = arena_array(arena, worker->ops.len, sizeof *routine->ops)))
		return false;
	routine->op_count = (uint32_t)worker->ops.len;
	routine->flags |= understood ? 0 : UNDECODED | UNRELIABLE;
	memcpy(routine->ops, worker->ops.at, worker->ops.len * sizeof *routine->ops);
	for (struct op *op = routine->ops; op < routine->ops + routine->op_count; op++) {
		bool leaves = op_has_target(op) && op->constant - routine->address >= routine->size;

		if (leaves && op->a != NO_REGISTER && op > routine->ops)
			skip_offset_table(program, op - 1, op);
		if ((leaves && op->a == NO_REGISTER && !follow_stub(program, worker, op)) ||
		    !note_data(program, worker, op))
			return false;
	}
	return true;
}

static bool decode_part(const struct task *task)
{
	struct decoding *decoding = task->context;
	struct program *program = decoding->program;
	size_t first = task->part * ROUTINES_PER_PART;

	for (size_t i = first; i < MIN(first + ROUTINES_PER_PART, program->routines.len); i++)
		if (!(program->routines.at[i].flags & IMPORTED) &&
		    !decode_routine(program, &decoding->workers[task->worker],
				    &program->routines.at[i], &program->arenas[task->worker]))
			return job_no_memory(task->job);
	return true;
}

/* A routine without any way out never returns. One that is entered in the middle, as the cold part
 * of a split function is, has paths that its own code does not show. */
static void examine_exits(const struct program *program, struct routine *routine)
{
	bool can_return = routine->flags & (IMPORTED | UNDECODED);

	for (const struct op *op = routine->ops; op && op < routine->ops + routine->op_count;
	     op++) {
		bool inside =
			op->a == NO_REGISTER && op->constant - routine->address < routine->size;

		can_return |= op->kind == OP_RETURN ||
			      ((op->kind == OP_JUMP || op->kind == OP_BRANCH) && !inside);
		if (!op_has_target(op) || op->a != NO_REGISTER || inside)
			continue;

		struct routine *target = routine_holding(program, op->constant);

		if (target && target->address != (uint64_t)op->constant) {
			target->flags |= UNRELIABLE;
			routine->flags |= UNRELIABLE;
		}
	}
	routine->flags |= can_return ? 0 : NEVER_RETURNS;
}

static bool gather_data_starts(struct program *program, const struct worker *worker)
{
	for (size_t i = 0; i < worker->data_starts.len; i++)
		if (!vec_push(&program->data_starts, worker->data_starts.at[i]))
			return false;
	return true;
}

bool decode_routines(struct program *program, struct job *job)
{
	struct decoding decoding = { program };
	bool ok = true;

	for (size_t i = 0; ok && i < MOST_WORKERS; i++)
		ok = (decoding.workers[i].decoder = decoder_open(program->image->processor, job));
	if (ok)
		program->convention = *decoder_convention(decoding.workers->decoder);
	ok = ok && parallel_run(howmany(program->routines.len, ROUTINES_PER_PART), decode_part,
				&decoding, "Decoding the binary", job);
	for (struct worker *worker = decoding.workers; worker < decoding.workers + MOST_WORKERS;
	     worker++) {
		ok = ok && (gather_data_starts(program, worker) || job_no_memory(job));
		decoder_close(worker->decoder);
		vec_free(&worker->ops);
		vec_free(&worker->stub);
		vec_free(&worker->data_starts);
	}
	for (size_t i = 0; ok && i < program->routines.len; i++)
		examine_exits(program, &program->routines.at[i]);
	return ok && (!program->data_starts.len ||
		      sort_addresses(program->data_starts.at, program->data_starts.at,
				     program->data_starts.len, sizeof(uint64_t), job));
}
