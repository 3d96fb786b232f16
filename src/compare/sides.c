/* Finds the level of detail at which two data sets can be compared. */
#include "src/compare/sides.h"

static const struct layout_flag {
	unsigned flag;
	enum basis basis;
	const char *obstacle;
} layout_flags[] = {
	{ COUNTERS_COVERAGE, BASIS_SHARES,
	  "one profile records only whether code ran, not how often" },
	{ COUNTERS_IR, BASIS_WEIGHTS,
	  "one profile has front-end counters and the other IR-level counters" },
	{ COUNTERS_ENTRY_ONLY, BASIS_HASHES,
	  "only one profile records the coverage of basic blocks" },
	{ COUNTERS_ENTRY_FIRST, BASIS_HASHES,
	  "only one profile counts function entries first, so their counters are in a different "
	  "order" },
	{ COUNTERS_LOOP_ENTRIES, BASIS_HASHES,
	  "only one profile counts loop entries, so their counters are on different edges" },
};

static enum basis counter_basis(const struct data_set *base, const struct data_set *new,
				const char **obstacle)
{
	unsigned differing = base->profile->counter_flags ^ new->profile->counter_flags;

	if ((base->traits ^ new->traits) & TRAIT_AFTER_INLINING) {
		*obstacle = "only one profile's counters were taken after inlining";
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
		*obstacle = "the profiles are of different kinds";
	else if ((base->traits ^ new->traits) & TRAIT_PROBES)
		*obstacle = "one profile samples lines and the other pseudo probes";
	else if (both_have(sets, TRAIT_SAMPLED))
		return both_have(sets, TRAIT_PROBES) ? BASIS_PROBES : BASIS_LINES;
	return *obstacle ? BASIS_SHARES : BASIS_WEIGHTS;
}
