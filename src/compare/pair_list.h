/* The compared row, and the list of them that functions, heap contexts and traces each fill. */
#ifndef PGO_COMPARE_PAIR_LIST_H
#define PGO_COMPARE_PAIR_LIST_H

#include "src/analysis/name_source.h"
#include "src/analysis/study.h"
#include "src/compare/sides.h"

/* If several apply, a pair has the last of them. */
enum pair_status {
	PAIR_SAME,
	PAIR_CHANGED,
	PAIR_SHIFTED, /* It has the same callees, but on other lines. */
	PAIR_STALE,   /* The hash or the probe checksum differs. */
	PAIR_NEW,
	PAIR_GONE,
	PAIR_STATUSES,
};

struct pair {
	uint32_t rows[SIDES]; /* an index into each side's rows, or NONE if that side lacks it */
	uint8_t status;
	bool loose; /* The two sides spell a name differently. */
};

/* What --filter and --exclude make of one side's row. A pair has the higher value of its two. */
enum row_match {
	ROW_UNMATCHED,
	ROW_MATCHED,
	ROW_EXCLUDED,
};

/* How to read the rows of one side. */
struct row_ops {
	uint64_t (*amount)(const void *rows, uint32_t row); /* a weight, or a position in traces */
	name_id (*name)(const void *rows, uint32_t row);
	enum row_match (*match)(const void *rows, uint32_t row); /* If NULL, the name decides. */
};

/* Each row of each side is in exactly one pair. Free the list with vec_free(). */
struct pair_list {
	VEC(struct pair);
	const struct row_ops *ops;
	struct pair_side {
		const void *rows; /* They must outlive the list. */
		struct name_source names;
		uint64_t whole; /* An amount's share is its part of this. */
	} sides[SIDES];

	struct pair_totals {
		size_t pairs;
		uint64_t amounts[SIDES];
	} statuses[PAIR_STATUSES], loose;
	double largest_share; /* of any row on either side */
};

/* Marks the pairs that have only one side as new or gone, and works out the totals. */
void pair_list_finish(struct pair_list *list);
/* Whether the patterns keep a pair: the filter matches either side, and the exclusion neither. */
bool pair_is_kept(const struct pair_list *list, const struct pair *pair,
		  const struct matches *const matches[SIDES]);
/* The word that --status uses for it. */
const char *pair_status_name(enum pair_status status);

static inline bool pair_has_both(const struct pair *pair)
{
	return pair->rows[SIDE_BASE] != NONE && pair->rows[SIDE_NEW] != NONE;
}

/* The side that represents a pair: the new one, unless the row is gone. */
static inline enum side_index pair_leading_side(const struct pair *pair)
{
	return pair->rows[SIDE_NEW] == NONE ? SIDE_BASE : SIDE_NEW;
}

/* Returns 0 if that side lacks the row. */
static inline uint64_t pair_amount(const struct pair_list *list, const struct pair *pair,
				   enum side_index side)
{
	uint32_t row = pair->rows[side];

	return row == NONE ? 0 : list->ops->amount(list->sides[side].rows, row);
}

/* The new share minus the base's share. */
static inline double pair_share_change(const struct pair_list *list, const struct pair *pair)
{
	return share_of(pair_amount(list, pair, SIDE_NEW), list->sides[SIDE_NEW].whole) -
	       share_of(pair_amount(list, pair, SIDE_BASE), list->sides[SIDE_BASE].whole);
}

#endif
