/* Chooses the paths beside the main routes that a call tree has room for, and divides each
 * function's weight among the paths that lead to it. */
#include <float.h>
#include <math.h>

#include "src/base/limits.h"
#include "src/trees/calls/plan.h"

enum {
	LINKS_PER_FRAME = 16, /* Looking at this many links costs as much as a frame. */
	ROUNDS = 4,           /* of dividing. One is enough unless there are cycles. */
};

/* Lighter paths are not worth trying, since weights are whole numbers. */
#define LEAST_WEIGHT (1.0 / 1024)

struct explorer {
	struct call_plan *plan;
	struct sort_item *branches; /* links, the heaviest first */
	size_t branch_count;

	/* These belong to one attempt. */
	double least;    /* the weight that a path beneath a branch needs */
	double rejected; /* the heaviest weight that fell short of it */
	int64_t room;
	struct call_link probe; /* Its caller is that of the branch that is being explored. */
};

static int64_t cost_of(const struct call_plan *plan, uint32_t index)
{
	const struct callable *callable = &plan->callables[index];

	return (int64_t)(callable[1].root - callable->root) +
	       (callable[1].first_out - callable->first_out) / LINKS_PER_FRAME;
}

/* The entry of a cycle that nothing else calls stays a root, so its links carry no weight. */
static double weight_of(const struct call_plan *plan, const struct call_link *link)
{
	const struct callable *callee = &plan->callables[link->callee];

	return callee->main_link == NONE ? 0 : link->share * callee->inclusive;
}

static uint32_t depth_of_branch(const struct call_plan *plan, const struct call_link *link)
{
	return link->caller == NONE ? 0 : plan->callables[link->caller].depth + link->depth;
}

/* Lists the heaviest branches that fit their budget. */
static bool choose_branches(struct explorer *explorer)
{
	struct call_plan *plan = explorer->plan;
	size_t count = 0;
	int64_t room = BRANCH_FRAMES;

	for (uint32_t i = 0; i < plan->links.len; i++) {
		const struct call_link *link = &plan->links.at[i];
		float weight = (float)weight_of(plan, link);
		uint32_t bits; /* Positive floats have the same order as their bits. */

		if (plan->callables[link->callee].main_link == i || weight <= 0 ||
		    link_is_recursive(plan, link) || depth_of_branch(plan, link) >= LIMIT_DEPTH)
			continue;
		memcpy(&bits, &weight, sizeof bits);
		explorer->branches[count++] = (struct sort_item){ ~bits, i };
	}
	if (!sort_by_key(explorer->branches, count, plan->job))
		return false;
	for (size_t i = 0; i < count; i++) {
		int64_t cost = cost_of(plan, plan->links.at[explorer->branches[i].id].callee);

		if (cost > room)
			continue;
		room -= cost;
		explorer->branches[explorer->branch_count++] = explorer->branches[i];
	}
	return true;
}

static bool is_on_path(struct explorer *explorer, uint32_t callable)
{
	explorer->probe.callee = callable;
	return explorer->plan->callables[callable].open != NONE ||
	       link_is_recursive(explorer->plan, &explorer->probe);
}

/* Adds a visit and those beneath it. It stops early once there is no more room. */
static bool explore(struct explorer *explorer, struct call_visit visit, uint32_t depth)
{
	struct call_plan *plan = explorer->plan;
	struct callable *callable = &plan->callables[visit.callable];
	uint32_t index = (uint32_t)plan->visits.len;
	bool ok = true;

	if (!vec_push(&plan->visits, visit))
		return job_no_memory(plan->job);
	callable->open = index;
	for (uint32_t i = callable->first_out;
	     ok && explorer->room >= 0 && i < callable[1].first_out; i++) {
		const struct call_link *link = &plan->links.at[i];
		double weight = visit.part * weight_of(plan, link);

		if (depth + link->depth >= LIMIT_DEPTH || is_on_path(explorer, link->callee))
			continue;
		if (weight < explorer->least) {
			explorer->rejected = MAX(explorer->rejected, weight);
			continue;
		}
		explorer->room -= cost_of(plan, link->callee);
		ok = explore(explorer,
			     (struct call_visit){ link->callee, i, index,
						  .part = visit.part * link->share },
			     depth + link->depth);
	}
	callable->open = NONE;
	plan->visits.at[index].end = (uint32_t)plan->visits.len;
	return ok;
}

/* Replaces the further visits by the branches, and the paths beneath them that weigh `least`. */
static bool attempt(struct explorer *explorer, double least)
{
	struct call_plan *plan = explorer->plan;

	plan->visits.len = plan->count;
	explorer->least = least;
	explorer->rejected = 0;
	explorer->room = DEEPER_FRAMES;
	for (size_t i = 0; explorer->room >= 0 && i < explorer->branch_count; i++) {
		struct call_link *link = &plan->links.at[explorer->branches[i].id];
		struct call_visit visit = { link->callee, explorer->branches[i].id, link->caller,
					    .part = link->share };

		explorer->probe.caller = link->caller;
		link->visit = (uint32_t)plan->visits.len;
		if (!explore(explorer, visit, depth_of_branch(plan, link)))
			return false;
	}
	return job_step(plan->job, PLANNING, 0, 0);
}

/* Lowers the least weight until the paths no longer fit. The first attempt takes none. */
bool plan_further_visits(struct call_plan *plan)
{
	struct explorer explorer = { plan, array_new(plan->links.len, sizeof *explorer.branches) };
	double fitting = INFINITY;
	bool ok = (explorer.branches || job_no_memory(plan->job)) && choose_branches(&explorer) &&
		  attempt(&explorer, fitting);

	while (ok && explorer.room >= 0 && explorer.rejected >= LEAST_WEIGHT) {
		fitting = explorer.least;
		ok = attempt(&explorer, explorer.rejected / 4);
	}
	if (ok && explorer.room < 0)
		ok = attempt(&explorer, fitting);
	free(explorer.branches);
	return ok;
}

static double part_of_parent(const struct call_plan *plan, const struct call_visit *visit)
{
	return visit->parent == NONE ? 1 : MAX(plan->visits.at[visit->parent].part, FLT_MIN);
}

/* Divides a callable's weight among its links by their counts, and each link's part among its
 * visits as the caller's own weight is divided. A link without a visit gets nothing. `sums` is by
 * link, and is left zero. */
static void divide(struct call_plan *plan, uint32_t callable, double *sums)
{
	struct call_visit *visits = plan->visits.at;
	double calls = 0, before = 0;

	for (uint32_t i = callable; i != NONE; i = visits[i].next) {
		if (sums[visits[i].link] == 0)
			calls += (double)plan->links.at[visits[i].link].count;
		sums[visits[i].link] += part_of_parent(plan, &visits[i]);
	}
	for (uint32_t i = callable; i != NONE; i = visits[i].next) {
		visits[i].before = before;
		visits[i].part = (double)plan->links.at[visits[i].link].count / calls *
				 (part_of_parent(plan, &visits[i]) / sums[visits[i].link]);
		before += visits[i].part;
	}
	for (uint32_t i = callable; i != NONE; i = visits[i].next)
		sums[visits[i].link] = 0;
}

bool plan_divide(struct call_plan *plan)
{
	struct call_visit *visits = plan->visits.at;
	double *sums = array_new(plan->links.len, sizeof *sums);
	bool ok = sums || job_no_memory(plan->job);

	for (uint32_t i = plan->count; i < plan->visits.len; i++) {
		visits[i].next = visits[visits[i].callable].next;
		visits[visits[i].callable].next = i;
	}
	for (size_t round = 0; round < ROUNDS; round++) {
		for (uint32_t i = 0; ok && i < plan->count; i++) {
			if (visits[plan->callers_first[i]].next != NONE)
				divide(plan, plan->callers_first[i], sums);
			ok = job_tick(plan->job, PLANNING, i, plan->count);
		}
	}
	free(sums);
	return ok;
}
