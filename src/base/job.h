/* What every step that can fail or take long is handed: where its error goes, and who watches. */
#ifndef PGO_BASE_JOB_H
#define PGO_BASE_JOB_H

#include <stdbool.h>
#include <stdint.h>

#include "src/pgoview.h"

#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))

/* All zeros is a job that nobody watches. One thread uses a job at a time. */
struct job {
	struct pgo_error error;
	/* Returns false to cancel. A total of 0 is unknown. */
	bool (*watch)(void *watcher, const char *activity, uint64_t done, uint64_t total);
	void *watcher;
};

static inline bool job_ok(const struct job *job)
{
	return job->error.code == PGO_OK;
}

/* Keep the first error only. */
void job_set_error(struct job *job, enum pgo_status code, const char *format, ...) PRINTF_LIKE(3);

/* The value of a failure. A call, so that it may also stand as a statement. */
static inline bool failure(void)
{
	return false;
}

/* A macro, so that analysers see that it is false. */
#define job_fail(...) (job_set_error(__VA_ARGS__), failure())

static inline bool job_no_memory(struct job *job)
{
	return job_fail(job, PGO_ERR_NOMEM, "out of memory");
}

/* Report progress every few milliseconds. False if the job has failed or is cancelled. */
bool job_step(struct job *job, const char *activity, uint64_t done, uint64_t total);

/* job_step() for each turn of a tight loop: it reports on one turn in 8,192. */
static inline bool job_tick(struct job *job, const char *activity, uint64_t done, uint64_t total)
{
	return (done & 0x1fff) != 0x1fff || job_step(job, activity, done, total);
}

#endif
