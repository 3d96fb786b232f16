/* Answers questions about a whole chain of binaries from the answers of each. */
#include "src/binary/binary.h"

struct binary *binary_with_debug_problem(struct binary *first)
{
	for (struct binary *binary = first; binary; binary = binary_next(binary))
		if (binary_own_debug_problem(binary))
			return binary;
	return first;
}

const char *binary_debug_problem(struct binary *first)
{
	return binary_own_debug_problem(binary_with_debug_problem(first));
}

bool binary_has_dwarf(struct binary *binary, struct job *job)
{
	struct job attempt = { .watch = job->watch, .watcher = job->watcher };

	if (binary_require_dwarf(binary, &attempt))
		return true;
	if (attempt.error.code != PGO_ERR_BINARY)
		job_set_error(job, attempt.error.code, "%s", attempt.error.message);
	return false;
}

bool binary_require_any_dwarf(struct binary *first, struct job *job)
{
	bool any = false;

	/* Each one is read, so that binary_debug_problem() knows of those without. */
	for (struct binary *binary = first; binary && job_ok(job); binary = binary_next(binary))
		any |= binary_has_dwarf(binary, job);
	return job_ok(job) && (any || binary_require_dwarf(first, job));
}
