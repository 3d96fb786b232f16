/* Decodes all routines on all cores, and finds where their direct calls and jumps lead. */
#include "src/binary/code/stubs.h"

enum {
	ROUTINES_PER_PART = 64,
	ADRP_PAGE_SIZE = 4096,
};

struct worker {
	struct routine_decoder code;
	VEC(uint64_t) data_starts;
};

struct decoding {
	struct program *program;
	struct worker workers[MOST_WORKERS];
};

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

/* AArch64 forms an address in two steps, from a page and an offset. The page itself is no data. */
static bool note_all_data(const struct program *program, struct worker *worker,
			  const struct routine *routine)
{
	uint64_t pages[GENERAL_REGISTERS] = { 0 };

	for (uint32_t i = 0; i < routine->op_count; i++) {
		struct op op = routine->ops[i];
		bool is_page = program->image->processor == PROCESSOR_AARCH64 &&
			       op.kind == OP_SUM && op.size == 8 && op_is_absolute(&op) &&
			       op.constant % ADRP_PAGE_SIZE == 0;

		if (op.a < GENERAL_REGISTERS && pages[op.a] && op.b == NO_REGISTER) {
			op.constant = (int64_t)(pages[op.a] + op.constant);
			op.a = NO_REGISTER;
		}
		if (op.kind >= OP_CALL && op.kind != OP_BRANCH)
			memset(pages, 0, sizeof pages);
		else if (op.kind != OP_STORE && op.to < GENERAL_REGISTERS)
			pages[op.to] = is_page ? op.constant : 0;
		if (!is_page && !note_data(program, worker, &op))
			return false;
	}
	return true;
}

static bool decode_routine(const struct program *program, struct worker *worker,
			   struct routine *routine, struct arena *arena)
{
	const struct ops *ops = &worker->code.ops;

	if (!decode_through_stubs(&worker->code, routine) ||
	    !(routine->ops = arena_array(arena, ops->len, sizeof *routine->ops)))
		return false;
	routine->op_count = (uint32_t)ops->len;
	memcpy(routine->ops, ops->at, ops->len * sizeof *routine->ops);
	return note_all_data(program, worker, routine);
}

static bool decode_part(const struct task *task)
{
	struct decoding *decoding = task->context;
	struct program *program = decoding->program;
	size_t first = task->part * ROUTINES_PER_PART;

	for (size_t i = first; i < MIN(first + ROUTINES_PER_PART, program->routines.len); i++)
		if (!(program->routines.at[i].flags & IMPORTED) &&
		    !program->routines.at[i].is_outlined &&
		    !decode_routine(program, &decoding->workers[task->worker],
				    &program->routines.at[i], &program->arenas[task->worker]))
			return job_no_memory(task->job);
	return true;
}

/* A routine without any way out never returns. One that is entered in the middle, as the cold part
 * of a split function is, has paths that its own code does not show. */
static void examine_exits(const struct program *program, struct routine *routine)
{
	bool can_return = routine->is_outlined || (routine->flags & (IMPORTED | UNDECODED));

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

	for (size_t i = 0; ok && i < MOST_WORKERS; i++) {
		decoding.workers[i].code.program = program;
		ok = (decoding.workers[i].code.decoder =
			      decoder_open(program->image->processor, job));
	}
	if (ok)
		program->convention = *decoder_convention(decoding.workers->code.decoder);
	ok = ok && parallel_run(howmany(program->routines.len, ROUTINES_PER_PART), decode_part,
				&decoding, "Decoding the binary", job);
	for (struct worker *worker = decoding.workers; worker < decoding.workers + MOST_WORKERS;
	     worker++) {
		ok = ok && (gather_data_starts(program, worker) || job_no_memory(job));
		routine_decoder_free(&worker->code);
		vec_free(&worker->data_starts);
	}
	for (size_t i = 0; ok && i < program->routines.len; i++)
		examine_exits(program, &program->routines.at[i]);
	return ok && (!program->data_starts.len ||
		      sort_addresses(program->data_starts.at, program->data_starts.at,
				     program->data_starts.len, sizeof(uint64_t), job));
}
