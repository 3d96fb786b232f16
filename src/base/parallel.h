/* The only place that starts threads. */
#ifndef PGO_BASE_PARALLEL_H
#define PGO_BASE_PARALLEL_H

#include <stddef.h>

#include "src/base/job.h"

enum {
	MOST_WORKERS = 8,
};

struct task {
	void *context;
	size_t part;
	size_t worker;   /* below MOST_WORKERS; no two running tasks have the same */
	struct job *job; /* this worker's own */
};

/* Run parts 0 to count - 1 on all cores, starting them in order, and wait for them. The first
 * failure, or a cancellation, stops the rest and becomes the job's error. Between parts it reports
 * `activity`; if that is NULL the parts report for themselves. Within a part it uses no threads. */
bool parallel_run(size_t count, bool (*run)(const struct task *task), void *context,
		  const char *activity, struct job *job);

#endif
