/* Records which name of one profile stands for the same function as which of the other. */
#ifndef PGO_COMPARE_MATCHING_H
#define PGO_COMPARE_MATCHING_H

#include "src/base/bitset.h"
#include "src/compare/sides.h"
#include "src/trees/ranking.h"

/* One to one, and the same whichever profile is the base. */
struct matching {
	name_id *partners[SIDES]; /* by name: the other side's, or NONE */
	uint64_t *loose;          /* the base's names whose partner is spelt differently */
};

/* Matches equal names or GUIDs. After a failure the matching can only be freed. */
bool match_exactly(struct matching *matching, struct names *const names[SIDES], struct job *job);
/* Simplifies the unmatched names step by step, and matches those that become uniquely equal. */
bool match_loosely(struct matching *matching, struct names *const names[SIDES], struct job *job);
/* Used instead of those two, this matches the groups whose short names are equal. */
bool match_groups(struct matching *matching, struct catalog *const catalogs[SIDES],
		  const struct ranking *const groups[SIDES], struct job *job);
void matching_free(struct matching *matching);

static inline void matching_join(struct matching *matching, name_id base, name_id new)
{
	matching->partners[SIDE_BASE][base] = new;
	matching->partners[SIDE_NEW][new] = base;
}

/* The id that both partners go by, which is the base's. NONE if the name has no partner. */
static inline name_id shared_name(const struct matching *matching, enum side_index side, name_id id)
{
	name_id partner = matching->partners[side][id];

	return side == SIDE_NEW || partner == NONE ? partner : id;
}

#endif
