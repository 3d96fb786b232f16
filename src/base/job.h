/* A job carries the error and the progress callback of work that can fail or take long. */
#ifndef PGO_BASE_JOB_H
#define PGO_BASE_JOB_H

#include <stdbool.h>
#include <stdint.h>

#include "src/pgoview.h"

#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))

/* A zeroed job has no progress callback. Only one thread may use a job at a time. */
struct job {
	struct pgo_error error;
	/* Receives progress, and returns false to cancel. `total` is 0 if it is unknown. */
	bool (*watch)(void *watcher, const char *activity, uint64_t done, uint64_t total);
	void *watcher;
	unsigned most_threads; /* 0 for one on each core */
};

static inline bool job_ok(const struct job *job)
{
	return job->error.code == PGO_OK;
}

/* Record an error, unless the job already has one. */
void job_set_error(struct job *job, enum pgo_status code, const char *format, ...) PRINTF_LIKE(3);

/* Returns false. Unlike a constant, a call draws no warning where its value is unused. */
static inline bool failure(void)
{
	return false;
}

/* Record an error and return false. It is a macro so that static analysers see the result. */
#define job_fail(...) (job_set_error(__VA_ARGS__), failure())

static inline bool job_no_memory(struct job *job)
{
	return job_fail(job, PGO_ERR_NOMEM, "out of memory");
}

/* Call this every few milliseconds. Returns false if the job has failed or is cancelled. */
bool job_step(struct job *job, const char *activity, uint64_t done, uint64_t total);

/* Use this in place of job_step() in a tight loop: it reports once in 8,192 iterations. */
static inline bool job_tick(struct job *job, const char *activity, uint64_t done, uint64_t total)
{
	return (done & 0x1fff) != 0x1fff || job_step(job, activity, done, total);
}

#endif
