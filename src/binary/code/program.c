/* Lists a program's routines, and looks up the routine, counter or constant at an address. */
#include "src/binary/code/program.h"

#include "src/binary/code/known_functions.h"
#include "src/binary/code/unwind.h"

enum {
	LARGEST_ROUTINE = 1 << 30,
	LARGEST_OUTLINED = 256,
	LARGEST_TABLE = 1 << 16,
};

static bool is_stub_section(const struct image_section *section)
{
	return text_starts_with(section->name, TEXT(".plt")) ||
	       text_equal(section->name, TEXT(".iplt"));
}

static bool add_routine(struct program *program, struct routine routine)
{
	const struct image_section *section = image_section_at(program->image, routine.address);

	if (!section || !section->executable || is_stub_section(section) ||
	    is_linker_stub(routine.symbol) || routine.address >= FIRST_IMPORT / 2)
		return true;
	routine.record = routine.network = NONE;
	return vec_push(&program->routines, routine);
}

/* Joins what is known about each address, and ends each routine where the next one starts. */
static void join_routines(struct program *program)
{
	struct routine *all = program->routines.at;
	size_t kept = 0;

	for (size_t i = 0; i < program->routines.len; i++) {
		if (!kept || all[kept - 1].address != all[i].address) {
			all[kept++] = all[i];
			continue;
		}
		all[kept - 1].size = MAX(all[kept - 1].size, all[i].size);
		all[kept - 1].handlers |= all[i].handlers;
		all[kept - 1].flags |= all[i].flags;
	}
	program->routines.len = kept;
	for (size_t i = 0; i < kept; i++) {
		uint64_t room =
			MIN(image_bytes_at(program->image, all[i].address).len, LARGEST_ROUTINE);

		if (i + 1 < kept)
			room = MIN(room, all[i + 1].address - all[i].address);
		all[i].size = all[i].size ? MIN(all[i].size, room) : room;
		all[i].is_outlined = all[i].size <= LARGEST_OUTLINED &&
				     text_starts_with(all[i].symbol, TEXT("OUTLINED_FUNCTION_"));
	}
}

static bool is_offset_table(const struct image_section *section)
{
	return section && text_starts_with(section->name, TEXT(".got"));
}

static bool add_imports(struct program *program)
{
	const struct image *image = program->image;

	for (size_t i = 0; i < image->pointers.len; i++) {
		const struct image_pointer *pointer = &image->pointers.at[i];
		struct routine import = { FIRST_IMPORT + i, 1, .symbol = pointer->symbol,
					  .record = NONE, .network = NONE };

		if (pointer->target || !is_offset_table(image_section_at(image, pointer->address)))
			continue;
		/* System libraries give their symbols versions. Any other may exit or jump away. */
		import.flags = IMPORTED | known_function_flags(pointer->symbol) |
			       (pointer->versioned || !pointer->symbol.len ? 0 : ABANDONS_CALLERS);
		if (!vec_push(&program->routines, import))
			return false;
	}
	return true;
}

bool list_routines(struct program *program, struct job *job)
{
	const struct image *image = program->image;
	struct unwind_entries entries = { 0 };
	bool whole, ok = read_unwind_entries(image, &entries, &whole);

	for (size_t i = 0; ok && i < image->functions.len; i++) {
		const struct image_symbol *symbol = &image->functions.at[i];

		ok = add_routine(program,
				 (struct routine){ symbol->address, symbol->size,
						   .symbol = symbol->name,
						   .flags = known_function_flags(symbol->name) |
							    (symbol->exported ? CALLED_UNSEEN : 0) |
							    (whole ? 0 : UNRELIABLE) });
	}
	for (size_t i = 0; ok && i < entries.len; i++)
		ok = add_routine(program,
				 (struct routine){ entries.at[i].address, entries.at[i].size,
						   entries.at[i].handlers });
	vec_free(&entries);
	if (!ok || !sort_by_address(&program->routines, address, job))
		return job_no_memory(job);
	join_routines(program);
	return add_imports(program) || job_no_memory(job);
}

void program_drop_code(struct program *program)
{
	vec_free(&program->data_starts);
	for (size_t i = 0; i < MOST_WORKERS; i++)
		arena_free(&program->arenas[i]);
}

struct routine *routine_holding(const struct program *program, uint64_t address)
{
	uint32_t at = last_up_to(&program->routines, address, address);

	if (at == NONE ||
	    address - program->routines.at[at].address >= program->routines.at[at].size)
		return NULL;
	return &program->routines.at[at];
}

struct routine *routine_at(const struct program *program, uint64_t address)
{
	struct routine *routine = routine_holding(program, address);

	return routine && routine->address == address ? routine : NULL;
}

const struct program_record *record_holding(const struct program *program, uint64_t address)
{
	uint32_t at = last_up_to(program->records, counters_address, address);
	const struct program_record *record = at == NONE ? NULL : &program->records->at[at];

	return record && (address - record->counters_address) / program->counter_size <
				       record->counters
		       ? record
		       : NULL;
}

struct counter_name counter_at_address(const struct program *program, uint64_t address)
{
	const struct program_record *record = record_holding(program, address);
	const struct counter_name none = { NONE, NONE };

	if (!record || record->profiled == NONE)
		return none;

	const struct counter_record *profiled = &program->set->records.at[record->profiled];
	uint64_t offset = address - record->counters_address;
	uint64_t counter = offset / program->counter_size - (record->counters - profiled->count);

	if (profiled->pseudo || offset % program->counter_size || counter >= profiled->count)
		return none;
	return (struct counter_name){ record->profiled, (uint32_t)counter };
}

bool read_constant(const struct program *program, const struct op *op, uint64_t address,
		   int64_t *value)
{
	const struct image *image = program->image;
	const struct image_section *section = image_section_at(image, address);
	uint64_t bits = 0;

	/* Continuous mode moves all counters by this much, which changes nothing here. */
	if (image->counter_bias && address == image->counter_bias) {
		*value = 0;
		return true;
	}
	if (!section || !op->size || op->size > sizeof bits ||
	    section->bytes.len - (address - section->address) < op->size ||
	    (section->writable && !is_offset_table(section) &&
	     !text_starts_with(section->name, TEXT(".data.rel.ro"))))
		return false;

	const struct image_pointer *pointer =
		section->writable ? image_pointer_at(image, address) : NULL;

	memcpy(&bits, section->bytes.at + (address - section->address), op->size);
	bits = little_endian64(bits);
	if (pointer)
		bits = pointer->target ? pointer->target
				       : FIRST_IMPORT + (uint64_t)(pointer - image->pointers.at);
	*value = cut_to_size((int64_t)bits, op->size, op->is_signed);
	return true;
}

size_t table_capacity(const struct program *program, uint64_t address, size_t entry_size)
{
	size_t next = count_addresses_up_to(program->data_starts.at, program->data_starts.len,
					    sizeof(uint64_t), address);
	uint64_t bytes = image_bytes_at(program->image, address).len;

	if (next < program->data_starts.len)
		bytes = MIN(bytes, program->data_starts.at[next] - address);
	return MIN(bytes / MAX(entry_size, 1), LARGEST_TABLE);
}
