/* Runs the steps from a program's machine code to its counts. */
#include "src/binary/code/code_counts.h"

#include "src/base/bitset.h"
#include "src/binary/code/equations/system.h"

/* Counts the records that the program has, and notes where the others that ran come from. */
static bool survey_records(struct program *program, struct code_counts *counts)
{
	const struct counter_set *set = program->set;
	const struct names *names = &program->profile->names;
	uint64_t *matched = bitset_new(set->records.len), *named = bitset_new(names_count(names));
	bool ok = matched && named;

	for (size_t i = 0; ok && i < program->records->len; i++) {
		const struct program_record *record = &program->records->at[i];
		name_id name = names_find_guid(names, record->guid);

		if (record->profiled != NONE)
			bitset_add(matched, record->profiled);
		if (name != NONE)
			bitset_add(named, name);
	}
	for (size_t i = 0; ok && i < set->records.len; i++) {
		if (bitset_has(matched, i))
			counts->matched_records++;
		else if (set->records.at[i].sum && bitset_has(named, set->records.at[i].name))
			program->other_builds_ran = true;
		else if (set->records.at[i].sum)
			program->other_modules_ran = true;
	}
	free(matched);
	free(named);
	return ok;
}

bool count_code(struct binary *binary, const struct program_records *records,
		const struct pgo_profile *profile, const struct counter_set *set,
		struct code_counts *counts, struct job *job)
{
	struct program program = { binary_image(binary, job), records, profile, set };
	struct code_module module = { .binary = binary,
				      .has_dwarf = binary_has_dwarf(binary, job) };
	struct binary_section counters = { 0 };
	struct equation_system system = { 0 };

	binary_section(binary, "__llvm_prf_cnts", &counters);
	program.counters_start = counters.address;
	program.counters_size = counters.size;
	program.counter_size = profile->counter_flags & COUNTERS_COVERAGE ? 1 : sizeof(uint64_t);

	bool ok = program.image && job_ok(job) &&
		  ((vec_push(&counts->modules, module) && survey_records(&program, counts)) ||
		   job_no_memory(job)) &&
		  (!counts->matched_records ||
		   (list_routines(&program, job) && decode_routines(&program, job))) &&
		  add_routine_equations(&system, &program, job);

	program_drop_code(&program);
	ok = ok && add_program_equations(&system, &program, job) &&
	     solve_system(&system, &program, job) &&
	     collect_results(&system, &program, counts, job);
	system_free(&system);
	vec_free(&program.routines);
	return ok;
}

void code_counts_free(struct code_counts *counts)
{
	vec_free(&counts->modules);
	vec_free(&counts->functions);
	vec_free(&counts->places);
	vec_free(&counts->blocks);
	vec_free(&counts->calls);
	free(counts->first_place);
	*counts = (struct code_counts){ 0 };
}

bool code_frames_at(const struct code_counts *counts, uint64_t address,
		    const struct source_frame **frames, size_t *count, struct job *job)
{
	uint32_t at = last_up_to(&counts->modules, start, address);
	const struct code_module *module = at == NONE ? NULL : &counts->modules.at[at];

	*frames = NULL;
	*count = 0;
	if (!module || !module->has_dwarf)
		return true;
	return binary_frames_at(module->binary, address - module->shift, frames, count, job);
}
