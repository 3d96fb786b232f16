/* Gives a set of counters the places and calls that follow from the program's machine code. */
#include "formats/counters/program_records.h"
#include "src/kinds/counters/counters.h"

const struct code_counts *counters_code(struct data_set *data, struct job *job)
{
	if (data->code.first_place)
		return &data->code;

	struct program_records records = { 0 };
	bool ok =
		read_program_records(data->binary, &records, job) &&
		match_program_records(&records, data->counters, &data->profile->names, job) &&
		count_code(data->binary, &records, data->profile, data->counters, &data->code, job);

	vec_free(&records);
	if (!ok)
		code_counts_free(&data->code);
	return ok ? &data->code : NULL;
}
