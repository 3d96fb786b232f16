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

static enum basis counter_basis(const struct sides *sides, const char **obstacle)
{
	unsigned differing = sides->profiles[SIDE_BASE]->counter_flags ^
			     sides->profiles[SIDE_NEW]->counter_flags;

	if ((sides->data[SIDE_BASE] == DATA_CS_COUNTS) !=
	    (sides->data[SIDE_NEW] == DATA_CS_COUNTS)) {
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

static enum basis sample_basis(const struct sides *sides, const char **obstacle)
{
	unsigned flags = sides->profiles[SIDE_BASE]->samples.flags;

	if ((flags ^ sides->profiles[SIDE_NEW]->samples.flags) & SAMPLES_PROBES) {
		*obstacle = "one side samples lines and the other probes";
		return BASIS_SHARES;
	}
	return flags & SAMPLES_PROBES ? BASIS_PROBES : BASIS_LINES;
}

enum basis sides_basis(const struct sides *sides, const char **obstacle)
{
	*obstacle = NULL;
	if (side_counters(sides, SIDE_BASE) && side_counters(sides, SIDE_NEW))
		return counter_basis(sides, obstacle);
	if (sides->data[SIDE_BASE] != sides->data[SIDE_NEW]) {
		*obstacle = "the sides are different kinds of profile";
		return BASIS_SHARES;
	}
	return sides->data[SIDE_BASE] == DATA_SAMPLES ? sample_basis(sides, obstacle)
						      : BASIS_WEIGHTS;
}
