/* Finds the level of detail at which two data sets can be compared. */
#include "src/compare/sides.h"

static const struct layout_flag {
	unsigned flag;
	enum basis basis;
	const char *obstacle;
} layout_flags[] = {
	{ COUNTERS_COVERAGE, BASIS_SHARES,
	  "one side records only whether code ran, not how often" },
	{ COUNTERS_IR, BASIS_WEIGHTS,
	  "one side is instrumented by the front end and the other at IR level" },
	{ COUNTERS_ENTRY_ONLY, BASIS_HASHES, "only one side covers blocks" },
	{ COUNTERS_ENTRY_FIRST, BASIS_HASHES,
	  "only one side is entry-first, so the counters lie in another order" },
	{ COUNTERS_LOOP_ENTRIES, BASIS_HASHES,
	  "only one side counts loop entries, so the counters lie on other edges" },
};

static enum basis counter_basis(const struct data_set *base, const struct data_set *new,
				const char **obstacle)
{
	unsigned differing = base->profile->counter_flags ^ new->profile->counter_flags;

	if ((base->traits ^ new->traits) & TRAIT_AFTER_INLINING) {
		*obstacle = "only one side's counters were taken after inlining";
		return BASIS_WEIGHTS;
	}
	for (size_t i = 0; i < COUNT_OF(layout_flags); i++)
		if (differing & layout_flags[i].flag) {
			*obstacle = layout_flags[i].obstacle;
			return layout_flags[i].basis;
		}
	return BASIS_COUNTERS;
}

enum basis sides_basis(const struct data_set *const sets[SIDES], const char **obstacle)
{
	const struct data_set *base = sets[SIDE_BASE], *new = sets[SIDE_NEW];

	*obstacle = NULL;
	if (both_have(sets, TRAIT_COUNTERS))
		return counter_basis(base, new, obstacle);
	if (base->kind != new->kind)
		*obstacle = "the sides are different kinds of profile";
	else if ((base->traits ^ new->traits) & TRAIT_PROBES)
		*obstacle = "one side samples lines and the other probes";
	else if (both_have(sets, TRAIT_SAMPLED))
		return both_have(sets, TRAIT_PROBES) ? BASIS_PROBES : BASIS_LINES;
	return *obstacle ? BASIS_SHARES : BASIS_WEIGHTS;
}
