/* Numbers the main routes, and estimates the share of each link and the weight beneath it. */
#include "src/base/limits.h"
#include "src/trees/calls/plan.h"

struct numbering {
	struct call_plan *plan;
	uint32_t *roots; /* the callables at which main routes start */
	uint32_t root_count, next;
};

/* Also makes the main visits, and sets `inclusive` to the weight on the routes through each. */
static void number_routes(struct numbering *numbering, uint32_t index, uint32_t parent)
{
	struct call_plan *plan = numbering->plan;
	struct callable *callable = &plan->callables[index];

	plan->visits.at[index] =
		(struct call_visit){ index, callable->main_link, parent, .next = NONE, .part = 1 };
	callable->enter = numbering->next++;
	callable->inclusive = (double)plan_root(plan, index)->total;
	for (uint32_t i = callable->first_out; i < callable[1].first_out; i++) {
		struct call_link *link = &plan->links.at[i];
		struct callable *callee = &plan->callables[link->callee];

		if (callee->main_link != i)
			continue;
		if (callable->depth + link->depth >= LIMIT_DEPTH) {
			numbering->roots[numbering->root_count++] = link->callee;
			plan->cut = true;
			continue;
		}
		link->visit = link->callee;
		callee->depth = callable->depth + link->depth;
		number_routes(numbering, link->callee, index);
		callable->inclusive += callee->inclusive;
	}
	callable->leave = numbering->next;
}

/* A recursive link leaves the shares of the others alone, since it cannot be on most paths. */
static void share_out(struct call_plan *plan, uint32_t callee)
{
	uint32_t first = plan->callables[callee].first_in;
	uint32_t end = plan->callables[callee + 1].first_in;
	double calls = 0;

	for (uint32_t i = first; i < end; i++) {
		const struct call_link *link = &plan->links.at[plan->incoming[i].id];

		calls += link_is_recursive(plan, link) ? 0 : (double)link->count;
	}
	for (uint32_t i = first; i < end; i++) {
		struct call_link *link = &plan->links.at[plan->incoming[i].id];
		double count = (double)link->count;

		link->share = count / (link_is_recursive(plan, link) ? calls + count : calls);
	}
}

struct summing {
	struct call_plan *plan;
	uint64_t *started; /* a bitset of callables */
	uint32_t unplaced; /* `callers_first` is filled from its end. */
};

/* Within a cycle, a callee that is not finished counts with the weight of its main routes. */
static void add_up_callees(struct summing *summing, uint32_t index, size_t depth)
{
	struct call_plan *plan = summing->plan;
	struct callable *callable = &plan->callables[index];
	double inclusive = (double)plan_root(plan, index)->total;

	bitset_add(summing->started, index);
	for (uint32_t i = callable->first_out; i < callable[1].first_out; i++) {
		const struct call_link *link = &plan->links.at[i];

		if (link_is_recursive(plan, link))
			continue;
		if (!bitset_has(summing->started, link->callee) && depth < LIMIT_DEPTH)
			add_up_callees(summing, link->callee, depth + 1);
		inclusive += link->share * plan->callables[link->callee].inclusive;
	}
	callable->inclusive = inclusive;
	plan->callers_first[--summing->unplaced] = index;
}

static bool number_all_routes(struct call_plan *plan)
{
	/* The list of roots borrows an array that is filled later. */
	struct numbering numbering = { plan, plan->callers_first };

	for (uint32_t i = 0; i < plan->count; i++) {
		uint32_t link = plan->callables[i].main_link;

		if (link == NONE || plan->links.at[link].caller == NONE)
			numbering.roots[numbering.root_count++] = i;
	}
	for (uint32_t i = 0; i < numbering.root_count; i++) {
		number_routes(&numbering, numbering.roots[i], NONE);
		if (!job_tick(plan->job, PLANNING, i, numbering.root_count))
			return false;
	}
	return true;
}

bool plan_weigh(struct call_plan *plan)
{
	struct summing summing = { plan, bitset_new(plan->count), plan->count };

	plan->callers_first = array_new(plan->count, sizeof *plan->callers_first);

	bool ok = ((summing.started && plan->callers_first &&
		    vec_resize(&plan->visits, plan->count)) ||
		   job_no_memory(plan->job)) &&
		  number_all_routes(plan);

	for (uint32_t i = 0; ok && i < plan->count; i++) {
		share_out(plan, i);
		ok = job_tick(plan->job, PLANNING, i, plan->count);
	}
	for (uint32_t i = 0; ok && i < plan->count; i++) {
		if (!bitset_has(summing.started, i))
			add_up_callees(&summing, i, 0);
		ok = job_tick(plan->job, PLANNING, i, plan->count);
	}
	free(summing.started);
	return ok;
}
