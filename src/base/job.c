/* Records a job's first error, and passes its progress to the callback. */
#include "src/base/job.h"

#include <stdarg.h>
#include <stdio.h>

void job_set_error(struct job *job, enum pgo_status code, const char *format, ...)
{
	va_list arguments;

	if (!job_ok(job))
		return;
	job->error.code = code;
	va_start(arguments, format);
	vsnprintf(job->error.message, sizeof job->error.message, format, arguments);
	va_end(arguments);
}

bool job_step(struct job *job, const char *activity, uint64_t done, uint64_t total)
{
	if (job_ok(job) && job->watch && !job->watch(job->watcher, activity, done, total))
		return job_fail(job, PGO_ERR_CANCELLED, "cancelled");
	return job_ok(job);
}
