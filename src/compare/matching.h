/* Records which name of one profile stands for the same function as which of the other. */
#ifndef PGO_COMPARE_MATCHING_H
#define PGO_COMPARE_MATCHING_H

#include "src/base/bitset.h"
#include "src/compare/sides.h"
#include "src/trees/ranking.h"

/* It is the same whichever profile is the base. An exact match joins two names. A loose match may
 * join several copies of a function on each side, and one name on each side then leads them. */
struct matching {
	name_id *partners[SIDES]; /* by name: the other side's leading name, or NONE */
	uint64_t *loose;          /* the base's names whose partner is spelt differently */
	uint8_t *steps;           /* by loose name of the base: the loosening that matched it */
	bool has_copies;          /* Some match has more than one name on a side. */
};

/* Matches equal names or GUIDs. After a failure the matching can only be freed. */
bool match_exactly(struct matching *matching, struct names *const names[SIDES], struct job *job);
/* Simplifies the unmatched names step by step, and matches those that become equal. */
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

/* The name that stands for this one and its copies on their own side. */
static inline name_id leading_name(const struct matching *matching, enum side_index side,
				   name_id id)
{
	name_id partner = matching->has_copies ? matching->partners[side][id] : NONE;

	return partner == NONE ? id : matching->partners[other_side(side)][partner];
}

/* The id that all names of a match go by, which is the base's. NONE if the name has no partner. */
static inline name_id shared_name(const struct matching *matching, enum side_index side, name_id id)
{
	name_id partner = matching->partners[side][id];

	return side == SIDE_NEW || partner == NONE ? partner : leading_name(matching, side, id);
}

/* Returns a key that is equal for two names only if they are matched, or if both are NONE. */
static inline uint64_t partner_key(const struct matching *matching, enum side_index side,
				   name_id name)
{
	name_id shared = name == NONE ? NONE : shared_name(matching, side, name);

	return name != NONE && shared == NONE ? (uint64_t)(side + 1) << 32 | name : shared;
}

static inline bool is_matched_loosely(const struct matching *matching, enum side_index side,
				      name_id id)
{
	name_id base = side == SIDE_BASE ? id : matching->partners[side][id];

	return base != NONE && bitset_has(matching->loose, base);
}

#endif
