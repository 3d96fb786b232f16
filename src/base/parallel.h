/* Runs the parts of a task on all cores; no other code starts threads. */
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
	size_t worker;   /* below MOST_WORKERS, and unique among the running tasks */
	struct job *job; /* private to this worker */
};

/* Run parts 0 to count - 1 on all cores, starting them in order, and wait for them. The first
 * failure or a cancellation stops the rest and becomes the job's error. Progress is reported as
 * `activity` between parts, or by the parts themselves if that is NULL. A nested call adds no
 * threads. */
bool parallel_run(size_t count, bool (*run)(const struct task *task), void *context,
		  const char *activity, struct job *job);

#endif
