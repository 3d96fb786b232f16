/* Adds up a list of compared rows, and decides which of them the patterns keep. */
#include "src/compare/pair_list.h"

void pair_totals_add(struct pair_totals *totals, const uint64_t amounts[SIDES])
{
	totals->pairs++;
	for (size_t side = 0; side < SIDES; side++)
		totals->amounts[side] = saturating_add(totals->amounts[side], amounts[side]);
}

void pair_list_finish(struct pair_list *list)
{
	uint64_t largest[SIDES] = { 0 };

	for (size_t i = 0; i < list->len; i++) {
		struct pair *pair = &list->at[i];
		uint64_t amounts[SIDES];

		if (!pair_has_both(pair))
			pair->status = pair->rows[SIDE_NEW] == NONE ? PAIR_GONE : PAIR_NEW;
		pair->shown = pair->loose ? PAIR_RENAMED : MAX(pair->shown, pair->status);
		for (enum side_index side = 0; side < SIDES; side++) {
			amounts[side] = pair_amount(list, pair, side);
			largest[side] = MAX(largest[side], amounts[side]);
		}
		pair_totals_add(&list->statuses[pair->status], amounts);
		pair_totals_add(&list->shown[pair->shown], amounts);
		if (pair->loose)
			pair_totals_add(&list->loose, amounts);
	}
	list->largest_share = MAX(share_of(largest[SIDE_BASE], list->sides[SIDE_BASE].whole),
				  share_of(largest[SIDE_NEW], list->sides[SIDE_NEW].whole));
}

static enum row_match match_row(const struct pair_list *list, const struct matches *matches,
				enum side_index side, uint32_t row)
{
	const struct pair_side *own = &list->sides[side];

	if (list->ops->match)
		return list->ops->match(own->rows, row);

	name_id name = list->ops->name(own->rows, row);

	if (readable_name_matches(&own->names, matches, PATTERN_EXCLUDE, name))
		return ROW_EXCLUDED;
	return readable_name_is_kept(&own->names, matches, name) ? ROW_MATCHED : ROW_UNMATCHED;
}

bool pair_is_kept(const struct pair_list *list, const struct pair *pair,
		  const struct matches *const matches[SIDES])
{
	enum row_match match = ROW_UNMATCHED;

	for (enum side_index side = 0; side < SIDES; side++)
		for (uint32_t row = pair->rows[side]; row != NONE;
		     row = next_copy(list, side, row)) {
			enum row_match own = match_row(list, matches[side], side, row);

			match = MAX(match, own);
		}
	return match == ROW_MATCHED;
}

const char *pair_status_name(enum pair_status status)
{
	static const char *const names[PAIR_STATUSES] = {
		[PAIR_SAME] = "same",   [PAIR_CHANGED] = "changed", [PAIR_SHIFTED] = "shifted",
		[PAIR_STALE] = "stale", [PAIR_RENAMED] = "renamed", [PAIR_NEW] = "new",
		[PAIR_GONE] = "gone",
	};

	return names[status];
}
