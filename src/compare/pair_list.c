/* Adds up a list of compared rows, and decides which of them the patterns keep. */
#include "src/compare/pair_list.h"

void pair_list_finish(struct pair_list *list)
{
	uint64_t largest[SIDES] = { 0 };

	for (size_t i = 0; i < list->len; i++) {
		struct pair *pair = &list->at[i];

		if (!pair_has_both(pair))
			pair->status = pair->rows[SIDE_NEW] == NONE ? PAIR_GONE : PAIR_NEW;
		list->statuses[pair->status].pairs++;
		list->loose.pairs += pair->loose;
		for (enum side_index side = 0; side < SIDES; side++) {
			uint64_t amount = pair_amount(list, pair, side);
			uint64_t *sum = &list->statuses[pair->status].amounts[side];
			uint64_t *loose_sum = &list->loose.amounts[side];

			*sum = saturating_add(*sum, amount);
			if (pair->loose)
				*loose_sum = saturating_add(*loose_sum, amount);
			largest[side] = MAX(largest[side], amount);
		}
	}
	list->largest_share = MAX(share_of(largest[SIDE_BASE], list->sides[SIDE_BASE].whole),
				  share_of(largest[SIDE_NEW], list->sides[SIDE_NEW].whole));
}

static enum row_match match_name(const struct matches *matches, name_id name)
{
	if (bitset_has(matches->names[PATTERN_EXCLUDE], name))
		return ROW_EXCLUDED;
	return matches_keep(matches, name) ? ROW_MATCHED : ROW_UNMATCHED;
}

static enum row_match match_side(const struct pair_list *list, const struct pair *pair,
				 const struct matches *const matches[SIDES], enum side_index side)
{
	const struct pair_side *own = &list->sides[side];

	if (pair->rows[side] == NONE)
		return ROW_UNMATCHED;
	if (list->ops->match)
		return list->ops->match(own->rows, pair->rows[side]);

	name_id name = list->ops->name(own->rows, pair->rows[side]);
	enum row_match match = match_name(matches[side], name);

	if (pair_has_both(pair))
		return match;

	/* The row may be shown under a name that it borrows from the side that lacks it. */
	struct name_ref shown = readable_name(&own->names, name);

	return shown.catalog == own->names.own
		       ? match
		       : MAX(match, match_name(matches[other_side(side)], shown.id));
}

bool pair_is_kept(const struct pair_list *list, const struct pair *pair,
		  const struct matches *const matches[SIDES])
{
	enum row_match base = match_side(list, pair, matches, SIDE_BASE);
	enum row_match new = match_side(list, pair, matches, SIDE_NEW);

	return MAX(base, new) == ROW_MATCHED;
}

const char *pair_status_name(enum pair_status status)
{
	static const char *const names[PAIR_STATUSES] = {
		[PAIR_SAME] = "same",   [PAIR_CHANGED] = "changed", [PAIR_SHIFTED] = "shifted",
		[PAIR_STALE] = "stale", [PAIR_NEW] = "new",         [PAIR_GONE] = "gone",
	};

	return names[status];
}
