/* Lists heap contexts or allocation sites under a study's metric, thresholds and patterns. */
#ifndef PGO_ANALYSIS_HEAP_ALLOCATIONS_H
#define PGO_ANALYSIS_HEAP_ALLOCATIONS_H

#include "src/analysis/heap/forks.h"
#include "src/analysis/heap/sites.h"
#include "src/analysis/name_source.h"
#include "src/analysis/study.h"
#include "src/base/sort.h"

/* A context, or the listed contexts of a site. */
struct allocation {
	const uint64_t *info;    /* packed */
	const struct fork *fork; /* of a context, its last; NULL if it is alone in its site */
	uint64_t weight;
	uint32_t context; /* of a site, the heaviest */
	uint32_t contexts;
	uint32_t depth;       /* the frames of that context which they all share */
	uint32_t split_depth; /* of a context, as in member_verdict; else NONE */
	enum heap_class kind; /* of a site, CLASS_MIXED, or else notcold unless they agree */
	bool mixed;
	bool matched, excluded; /* The filter finds some context; the exclusion finds all. */
};

struct heap_totals {
	uint64_t contexts, blocks, bytes, weight;
};

struct allocation_request {
	bool grouped;
	bool unfiltered;              /* list even what the patterns drop */
	const name_id *through;       /* only the contexts that pass through this function */
	const struct heap_site *site; /* only its contexts */
	/* The site is one of study_heap()'s folded ones. A grouped list always has those. */
	bool folded_site;
	const struct name_source *names; /* where to borrow names, or NULL */
};

/* All zeros is an empty list. */
struct allocations {
	struct study *study;
	const struct heap_set *set;
	unsigned traits;
	bool grouped;
	struct name_source names;
	const uint64_t *folded; /* names */
	VEC(struct allocation) rows;
	struct arena arena;

	struct heap_totals listed;
	/* These are of the request's site, or else of the whole profile. */
	struct heap_totals all, cold;
	bool any_long_lived;
	double longest_lifetime;           /* the largest mean, in milliseconds */
	VEC(struct sort_item) mixed_sites; /* those with a listed context, most cold bytes first */
};

/* It is valid until the study's query changes. Free it even after a failure. */
bool allocations_list(struct allocations *list, struct study *study,
		      struct allocation_request request, struct job *job);
void allocations_free(struct allocations *list);

static inline struct heap_stack allocation_stack(const struct allocations *list,
						 const struct allocation *row)
{
	return (struct heap_stack){ list->set->contexts.at[row->context].stack.first, row->depth };
}

/* The first frame from this depth on that is neither in the standard library nor folded. The
 * stack's depth if there is none. */
uint32_t allocations_own_depth(const struct allocations *list, struct heap_stack stack,
			       uint32_t from);
/* The frame that names a stack: the first of the program's own, or else the outermost. */
const struct heap_frame *allocations_title(const struct allocations *list, struct heap_stack stack);

enum {
	MOST_ROUTE_STEPS = 6,
};

/* The callers that tell an allocation from the others of its site, leaf first. */
struct route {
	struct route_step {
		const struct heap_frame *frame;
		bool named;   /* The frame that names the row is not named again. */
		bool located; /* Its function's name is not enough to tell. */
	} steps[MOST_ROUTE_STEPS];
	size_t count;
};

/* If no caller is needed for that, the route has the first that is the program's own. */
struct route allocation_route(const struct allocations *list, const struct allocation *row);

#endif
