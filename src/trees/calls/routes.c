/* Finds each function's main route, by a depth-first walk up through its most frequent callers.
 *
 * The walk ends at a caller that has a route already. It backs out of a function whose callers all
 * lead back into the walk. As in Tarjan's algorithm for strongly connected components, that
 * function keeps the link that leads furthest back, so the links that are kept form no cycle. */
#include "src/trees/calls/plan.h"

/* Any other value of `place` is 1 + the callable's index in `seen`. */
#define UNSEEN 0
#define ROUTED NONE

struct walker {
	struct call_plan *plan;
	struct progress {
		uint32_t place;
		uint32_t lowest;  /* the lowest place that its callers lead back to */
		uint32_t next_in; /* the link to try next */
		uint32_t below;   /* the callee that the walk came from, or NONE */
	} * states;               /* by callable */
	uint32_t *seen;           /* the callables of this walk, in the order of their discovery */
	uint32_t seen_count;
	size_t steps;
};

static uint32_t discover(struct walker *walker, uint32_t callable, uint32_t below)
{
	walker->seen[walker->seen_count++] = callable;
	walker->states[callable] =
		(struct progress){ walker->seen_count, walker->seen_count,
				   walker->plan->callables[callable].first_in, below };
	return callable;
}

/* Each callable on the path takes the link that it is trying. Those that the walk backed out of
 * lead into the path, so they have routes now too. */
static void accept_path(struct walker *walker, uint32_t top)
{
	struct call_plan *plan = walker->plan;

	for (; top != NONE; top = walker->states[top].below)
		plan->callables[top].main_link = plan->incoming[walker->states[top].next_in].id;
	while (walker->seen_count)
		walker->states[walker->seen[--walker->seen_count]].place = ROUTED;
}

static uint64_t calls_into(const struct call_plan *plan, uint32_t callable)
{
	uint64_t count = 0;

	for (uint32_t i = plan->callables[callable].first_in;
	     i < plan->callables[callable + 1].first_in; i++) {
		const struct call_link *link = &plan->links.at[plan->incoming[i].id];

		count = saturating_add(count, link->caller == callable ? 0 : link->count);
	}
	return count;
}

/* Nothing else calls the callables from `first` on in `seen`, so one of them must be a root. The
 * one that the others call least is the likeliest entry. The others are to be walked again. */
static void choose_root(struct walker *walker, uint32_t first)
{
	uint32_t root = walker->seen[first];
	uint64_t fewest = UINT64_MAX;

	for (uint32_t i = first; i < walker->seen_count; i++) {
		uint32_t callable = walker->seen[i];
		uint64_t count = calls_into(walker->plan, callable);

		if (count < fewest || (count == fewest && callable < root)) {
			fewest = count;
			root = callable;
		}
		walker->states[callable].place = UNSEEN;
	}
	walker->seen_count = first;
	walker->states[root].place = ROUTED;
	walker->plan->callables[root].main_link = NONE;
}

/* Takes one step from the callable at the top of the path, and returns the new top. */
static uint32_t step(struct walker *walker, uint32_t top)
{
	struct call_plan *plan = walker->plan;
	struct progress *state = &walker->states[top];

	if (state->next_in == plan->callables[top + 1].first_in) {
		if (state->lowest == state->place)
			choose_root(walker, state->place - 1);
		return state->below;
	}

	uint32_t link = plan->incoming[state->next_in].id;
	uint32_t caller = plan->links.at[link].caller;

	if (caller == NONE || walker->states[caller].place == ROUTED) {
		accept_path(walker, top);
		return NONE;
	}

	const struct progress *above = &walker->states[caller];

	if (above->place == UNSEEN)
		return discover(walker, caller, top);

	uint32_t reached = above->below == top ? above->lowest : above->place;

	if (reached < state->lowest) {
		state->lowest = reached;
		plan->callables[top].main_link = link;
	}
	state->next_in++;
	return top;
}

bool plan_main_routes(struct call_plan *plan)
{
	struct walker walker = { plan, array_new(plan->count, sizeof *walker.states),
				 array_new(plan->count, sizeof *walker.seen) };
	bool ok = (walker.states && walker.seen) || job_no_memory(plan->job);

	for (uint32_t start = 0, top = NONE; ok && start < plan->count;) {
		if (top != NONE)
			top = step(&walker, top);
		else if (walker.states[start].place == UNSEEN)
			top = discover(&walker, start, NONE);
		else
			start++;
		ok = job_tick(plan->job, PLANNING, walker.steps++, 0);
	}
	free(walker.states);
	free(walker.seen);
	return ok;
}
