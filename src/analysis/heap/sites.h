/* Allocation sites, and where the stacks of their cold contexts part from the others. */
#ifndef PGO_ANALYSIS_HEAP_SITES_H
#define PGO_ANALYSIS_HEAP_SITES_H

#include "src/model/heap/weigh.h"

/* Fill set->by_site, which the rest needs. It does nothing the second time. */
bool heap_find_sites(struct heap_set *set, struct job *job);

static inline const struct heap_site *heap_site_of(const struct heap_set *set, size_t context)
{
	return &set->by_site.sites.at[set->by_site.site_of[context]];
}

struct member_verdict {
	struct heap_verdict verdict;
	/* In a mixed site, the depth of the first frame that no context of the other kind, cold or
	 * not, shares with it; that is the stack's depth if it ends first. Else NONE. */
	uint32_t parting;
};

/* One verdict for each member. Returns whether the site is mixed: some are cold, and some not. */
bool site_judge(const struct heap_set *set, const struct heap_site *site,
		const struct heap_thresholds *thresholds, struct member_verdict *verdicts);

/* A caller below which a mixed site's contexts are all cold, or all not. The compiler must clone
 * the frames between it and the allocation to tell them apart. */
struct parting {
	uint32_t context, depth; /* one of those contexts, and the caller's frame in it */
	uint32_t contexts;
	bool cold;
	uint64_t bytes;
};

/* All zeros is an empty list. */
struct partings {
	VEC(struct parting) list;
};

/* There are none unless the site is mixed. Free the list even after a failure. */
bool site_partings(const struct heap_set *set, const struct heap_site *site,
		   const struct heap_thresholds *thresholds, struct partings *partings,
		   struct job *job);

/* NULL if the stack ends there. */
static inline const struct heap_frame *parting_frame(const struct heap_set *set,
						     const struct parting *parting)
{
	struct heap_stack stack = set->contexts.at[parting->context].stack;

	return parting->depth < stack.depth ? heap_frame_at(set, stack, parting->depth) : NULL;
}

#endif
