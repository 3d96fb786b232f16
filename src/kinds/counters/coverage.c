/* Gives a set of counters the program's coverage mapping, or remembers why that is of no use. */
#include "formats/coverage/read.h"
#include "src/kinds/counters/counters.h"

bool counters_are_mapped(const struct data_set *data)
{
	return data->counters == &data->profile->counts &&
	       !(data->profile->counter_flags & COUNTERS_IR) && has_coverage_mapping(data->binary);
}

bool counters_try_coverage(struct data_set *data, const struct coverage **coverage, struct job *job)
{
	if (!data->coverage && !data->coverage_error.code && counters_are_mapped(data)) {
		data->coverage = read_coverage(data->binary, data->profile, 0, job);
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
