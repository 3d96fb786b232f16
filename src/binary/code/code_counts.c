/* Runs the steps from a program's machine code to its counts. */
#include "src/binary/code/code_counts.h"

#include "src/base/bitset.h"
#include "src/binary/code/equations/system.h"

static bool count_matched_records(const struct program *program, struct code_counts *counts)
{
	uint64_t *matched = bitset_new(program->set->records.len);

	for (size_t i = 0; matched && i < program->records->len; i++) {
		uint32_t record = program->records->at[i].profiled;

		if (record != NONE && !bitset_has(matched, record)) {
			bitset_add(matched, record);
			counts->matched_records++;
		}
	}
	free(matched);
	return matched != NULL;
}

bool count_code(struct binary *binary, const struct program_records *records,
		const struct pgo_profile *profile, const struct counter_set *set,
		struct code_counts *counts, struct job *job)
{
	struct program program = { binary_image(binary, job), records, profile, set };
	struct binary_section counters = { 0 };
	struct model model = { 0 };

	binary_section(binary, "__llvm_prf_cnts", &counters);
	program.counters_start = counters.address;
	program.counters_size = counters.size;
	program.counter_size = profile->counter_flags & COUNTERS_COVERAGE ? 1 : sizeof(uint64_t);

	bool ok = program.image &&
		  (count_matched_records(&program, counts) || job_no_memory(job)) &&
		  (!counts->matched_records ||
		   (list_routines(&program, job) && decode_routines(&program, job))) &&
		  model_routines(&model, &program, job);

	program_drop_code(&program);
	ok = ok && model_link(&model, &program, job) && model_solve(&model, &program, job) &&
	     model_results(&model, &program, counts, job);
	model_free(&model);
	vec_free(&program.routines);
	return ok;
}

void code_counts_free(struct code_counts *counts)
{
	vec_free(&counts->functions);
	vec_free(&counts->places);
	vec_free(&counts->blocks);
	vec_free(&counts->calls);
	free(counts->first_place);
	*counts = (struct code_counts){ 0 };
}
