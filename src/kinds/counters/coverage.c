/* Gives a set of counters the program's coverage mapping, or remembers why that is of no use. */
#include <stdio.h>

#include "formats/coverage/read.h"
#include "src/kinds/counters/counters.h"

bool counters_are_mapped(const struct data_set *data)
{
	return data->counters == &data->profile->counts &&
	       !(data->profile->counter_flags & COUNTERS_IR) && has_coverage_mapping(data->binary);
}

static void check_build(struct data_set *data, struct job *job)
{
	if (!data->coverage->profiled) {
		job_fail(
			job, PGO_ERR_BINARY,
			"the coverage mapping is from another build: none of its functions has the "
			"name and hash of one in the profile");
		coverage_free(data->coverage);
		data->coverage = NULL;
	} else if (data->coverage->mismatched && !*data->code_warning) {
		(void)snprintf(data->code_warning, sizeof data->code_warning,
			       "The binary is from another build: the hash differs for %zu of the "
			       "functions in its coverage mapping. Their lines are not shown.",
			       data->coverage->mismatched);
	}
}

bool counters_try_coverage(struct data_set *data, const struct coverage **coverage, struct job *job)
{
	if (!data->coverage && !data->coverage_error.code && counters_are_mapped(data)) {
		data->coverage = read_coverage(data->binary, data->profile, 0, job);
		if (data->coverage)
			check_build(data, job);
		if (job->error.code != PGO_ERR_NOMEM && job->error.code != PGO_ERR_CANCELLED) {
			data->coverage_error = job->error;
			job->error = (struct pgo_error){ 0 };
		}
	}
	*coverage = data->coverage;
	return job_ok(job);
}

const struct mapped_function *counters_mapped_function(const struct data_set *data,
						       const struct counter_record *record)
{
	const struct mapped_function *function = coverage_find(
		data->coverage, names_guid(&data->profile->names, record->name), record->hash);

	return function && function->record != NONE ? function : NULL;
}

/* Without a usable mapping, the machine code gives the lines. */
const char *counters_why_no_lines(const struct data_set *data)
{
	const char *obstacle = counters_code_obstacle(data);

	if (!obstacle || !(data->traits & TRAIT_MAPPED))
		return obstacle;
	return data->coverage_error.code ? data->coverage_error.message : NULL;
}
