/* Runs the steps from a program's machine code to its counts. */
#include "src/binary/code/code_counts.h"

bool count_code(struct binary *binary, const struct program_records *records,
		const struct pgo_profile *profile, const struct counter_set *set,
		struct code_counts *counts, struct job *job)
{
	return job_fail(job, PGO_ERR_UNSUPPORTED, "this pgoview cannot decode the binary's code");
}

void code_counts_free(struct code_counts *counts)
{
	vec_free(&counts->functions);
	vec_free(&counts->places);
	vec_free(&counts->calls);
	free(counts->first_place);
	*counts = (struct code_counts){ 0 };
}
