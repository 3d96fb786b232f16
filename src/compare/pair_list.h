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
	PAIR_RENAMED, /* Only a pair's `shown` has this value. */
	PAIR_NEW,
	PAIR_GONE,
	PAIR_STATUSES,
};

struct pair {
	uint32_t rows[SIDES]; /* an index into each side's rows, or NONE if that side lacks it */
	uint8_t status;       /* how the data changed, whatever the names; scripts get this */
	uint8_t shown;        /* what people read: the status, or PAIR_RENAMED for a loose match */
	bool loose;           /* The two sides spell a name differently. */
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

/* Each row of each side is in exactly one pair, by itself or as a copy. Free the list with
 * vec_free(). */
struct pair_list {
	VEC(struct pair);
	const struct row_ops *ops;
	struct pair_side {
		const void *rows; /* They must outlive the list. */
		struct name_source names;
		uint64_t whole; /* An amount's share is its part of this. */
		/* By row, the next copy of its function, or NONE. A pair holds the heaviest copy,
		 * and stands for all. NULL if no function has copies. */
		uint32_t *next_copy;
	} sides[SIDES];

	struct pair_totals {
		size_t pairs;
		uint64_t amounts[SIDES];
	} statuses[PAIR_STATUSES], shown[PAIR_STATUSES], loose;
	double largest_share; /* of any row on either side */
};

/* Counts one more pair, which has these amounts. */
void pair_totals_add(struct pair_totals *totals, const uint64_t amounts[SIDES]);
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

/* Whether a compiler would use the base's data of this pair in the new build. */
static inline bool pair_is_usable(const struct pair *pair)
{
	return pair->shown < PAIR_STALE;
}

static inline uint32_t next_copy(const struct pair_list *list, enum side_index side, uint32_t row)
{
	return list->sides[side].next_copy ? list->sides[side].next_copy[row] : NONE;
}

/* Returns the sum over a row and the copies that follow it, or 0 if the row is NONE. */
static inline uint64_t copies_amount(const struct pair_list *list, enum side_index side,
				     uint32_t row)
{
	uint64_t sum = 0;

	for (; row != NONE; row = next_copy(list, side, row))
		sum = saturating_add(sum, list->ops->amount(list->sides[side].rows, row));
	return sum;
}

/* Returns 0 if that side lacks the row. */
static inline uint64_t pair_amount(const struct pair_list *list, const struct pair *pair,
				   enum side_index side)
{
	return copies_amount(list, side, pair->rows[side]);
}

static inline size_t pair_copies(const struct pair_list *list, const struct pair *pair,
				 enum side_index side)
{
	size_t count = 0;

	for (uint32_t row = pair->rows[side]; row != NONE; row = next_copy(list, side, row))
		count++;
	return count;
}

/* The new share minus the base's share. */
static inline double pair_share_change(const struct pair_list *list, const struct pair *pair)
{
	return share_of(pair_amount(list, pair, SIDE_NEW), list->sides[SIDE_NEW].whole) -
	       share_of(pair_amount(list, pair, SIDE_BASE), list->sides[SIDE_BASE].whole);
}

#endif
