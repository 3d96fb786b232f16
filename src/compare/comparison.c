#include "src/compare/comparison.h"

struct comparison {
	struct study *studies[SIDES];
	bool exact_only;
};

struct comparison *comparison_new(struct study *base, struct study *new, bool exact_only,
				  struct job *job)
{
	struct comparison *comparison = array_new(1, sizeof *comparison);

	if (!comparison) {
		job_no_memory(job);
		return NULL;
	}
	*comparison = (struct comparison){ { base, new }, exact_only };
	return comparison;
}

void comparison_free(struct comparison *comparison)
{
	free(comparison);
}
