/* The flags and totals by which a kind describes one data set, for the Info tab. */
#ifndef PGO_KINDS_FACTS_H
#define PGO_KINDS_FACTS_H

#include "src/model/summary/summary.h"

enum {
	MOST_FACTS = 16,
};

/* A flag applies if the bits of `mask` have this value in the file's flags. */
struct flag {
	unsigned mask, value;
	const char *id, *meaning;
};

#define FLAG_SET(bit) bit, bit

struct fact {
	const char *id, *label;
	uint64_t value;
	bool optional; /* Most profiles lack it, so people see it only if it is not 0. */
	bool unknown;
	uint64_t whole; /* If it is not 0, people see the value as a part of this. */
};

/* All zeros is an empty list. It owns nothing: its strings are literals. */
struct facts {
	bool flags_only; /* The caller sets this if the kind may leave out the rest. */
	const struct flag *flags[MOST_FACTS];
	const char *title;
	struct fact list[MOST_FACTS];
	size_t flag_count, count;
	struct summary summary; /* all zeros unless the data set has counts of its own */
};

static inline void facts_add(struct facts *facts, const struct fact *list, size_t count)
{
	for (size_t i = 0; i < count; i++)
		facts->list[facts->count++] = list[i];
}

/* Adds those of the flags that apply to `bits`. */
static inline void facts_add_flags(struct facts *facts, unsigned bits, const struct flag *flags,
				   size_t count)
{
	for (size_t i = 0; i < count; i++)
		if ((bits & flags[i].mask) == flags[i].value)
			facts->flags[facts->flag_count++] = &flags[i];
}

#endif
