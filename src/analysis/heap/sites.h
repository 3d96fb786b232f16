/* Allocation sites, and the callers at which their cold contexts split from the others. */
#ifndef PGO_ANALYSIS_HEAP_SITES_H
#define PGO_ANALYSIS_HEAP_SITES_H

#include "src/model/heap/weigh.h"

/* Fills set->by_site, which the functions below need. It does nothing the second time. */
bool heap_find_sites(struct heap_set *set, struct job *job);

static inline const struct heap_site *heap_site_of(const struct heap_set *set, size_t context)
{
	return &set->by_site.sites.at[set->by_site.site_of[context]];
}

struct member_verdict {
	struct heap_verdict verdict;
	/* In a mixed site, the depth of the first frame that no context of the other kind, cold or
	 * not, shares with it; that is the stack's depth if it ends first. Else NONE. */
	uint32_t split_depth;
};

/* One verdict for each member. Returns whether the site is mixed: some are cold, and some not. */
bool site_judge(const struct heap_set *set, const struct heap_site *site,
		const struct heap_thresholds *thresholds, struct member_verdict *verdicts);

/* A caller below which a mixed site's contexts are all cold, or all not. The compiler must clone
 * the frames between it and the allocation to tell them apart. */
struct split_point {
	uint32_t context, depth; /* one of those contexts, and the caller's frame in it */
	uint32_t contexts;
	bool cold;
	uint64_t bytes;
};

struct split_points {
	VEC(struct split_point) list;
};

/* Fills an empty list. There are none unless the site is mixed. Free it even after a failure. */
bool site_split_points(const struct heap_set *set, const struct heap_site *site,
		       const struct heap_thresholds *thresholds, struct split_points *split_points,
		       struct job *job);

/* NULL if the stack ends there. */
static inline const struct heap_frame *split_point_frame(const struct heap_set *set,
							 const struct split_point *split)
{
	struct heap_stack stack = set->contexts.at[split->context].stack;

	return split->depth < stack.depth ? heap_frame_at(set, stack, split->depth) : NULL;
}

#endif
