/* The plan of a call tree: where each out-of-line function appears, and with how much weight.
 *
 * Every function appears once on its main route, which follows its most frequent callers up to a
 * root. It appears on further paths too, the heaviest ones, as far as a budget of frames allows. */
#ifndef PGO_TREES_CALLS_PLAN_H
#define PGO_TREES_CALLS_PLAN_H

#include "src/base/sort.h"
#include "src/trees/call_graph.h"

#define PLANNING "Following calls"

enum {
	/* The budgets, in frames. The first is for branches: links off the main routes. It is kept
	 * apart so that even a light function shows all its callers. The second is for what lies
	 * beneath the branches. */
	BRANCH_FRAMES = 1 << 18,
	DEEPER_FRAMES = 1 << 18,
};

/* One root of the graph's frames. */
struct callable {
	uint32_t root;
	uint32_t first_out, first_in; /* in `links` and `incoming`; the next callable's end them */
	uint32_t main_link;           /* the last link of its main route, or NONE */
	uint32_t depth;               /* of its root frame on that route */
	uint32_t enter, leave;        /* The main routes through it are numbered in this range. */
	uint32_t open;                /* a mark while it is on the path of a walk; else NONE */
	double inclusive;             /* an estimate of its weight with all that it calls */
};

/* All calls from one frame to one callable. */
struct call_link {
	uint64_t count;
	double share;            /* of the calls into the callee, recursion aside */
	uint32_t caller, callee; /* callables; the caller is NONE if it is unknown */
	uint32_t from;           /* the calling frame */
	uint32_t call;           /* the first of these calls in the graph */
	uint32_t visit;          /* its visit beneath the caller's main visit, or NONE */
	uint16_t depth;          /* of the callee, below the caller's root frame */
	bool one_site;
};

/* One appearance of a callable in the tree. Visit i is the one on the main route of callable i.
 * The further visits follow those, in depth-first order. */
struct call_visit {
	uint32_t callable, link;
	uint32_t parent; /* NONE for a root */
	uint32_t end;    /* of a further visit, one past its last descendant */
	uint32_t next;   /* the next visit of the same callable, or NONE */
	double part;     /* of the callable's weight. The parts of all its visits add up to 1. */
	double before;   /* the sum of the parts of the visits before it in that list */
};

/* Set `graph` and `job`, and zero the rest. */
struct call_plan {
	const struct call_graph *graph;
	struct job *job;

	struct callable *callables; /* One more follows the last, for the ends of its ranges. */
	uint32_t count;
	VEC(struct call_link) links; /* sorted by `from`, so those of unknown callers come last */
	struct sort_item *incoming;  /* the links by callee, and then the most frequent first */
	uint32_t *callers_first;     /* the callables, each before its callees unless in a cycle */
	VEC(struct call_visit) visits;
	bool cut; /* Some main route was too deep, and goes on as a root. */
};

/* The steps, in their order. */
bool plan_link(struct call_plan *plan, size_t name_count);
bool plan_main_routes(struct call_plan *plan);
bool plan_weigh(struct call_plan *plan);
bool plan_further_visits(struct call_plan *plan);
bool plan_divide(struct call_plan *plan);

static inline const struct node *plan_root(const struct call_plan *plan, uint32_t callable)
{
	return &plan->graph->frames->nodes.at[plan->callables[callable].root];
}

/* Whether the main route of a link's caller passes through its callee. */
static inline bool link_is_recursive(const struct call_plan *plan, const struct call_link *link)
{
	const struct callable *callee = &plan->callables[link->callee];

	return link->caller != NONE && plan->callables[link->caller].enter >= callee->enter &&
	       plan->callables[link->caller].enter < callee->leave;
}

#endif
