/* Lists the out-of-line functions of a call graph, and the calls between them in both directions.
 */
#include "src/trees/calls/plan.h"

enum {
	PREFETCH_DISTANCE = 16,
};

/* Several roots may have one name, and then its calls go to the heaviest. */
static bool list_callables(struct call_plan *plan, uint32_t *by_name)
{
	const struct tree *frames = plan->graph->frames;
	VEC(struct callable) list = { 0 };
	bool ok = true;

	for (uint32_t root = 0; ok && root < tree_size(frames); root = frames->nodes.at[root].end) {
		const struct node *node = &frames->nodes.at[root];
		uint32_t *named = &by_name[node->name];

		if (!*named || node->total > frames->nodes.at[list.at[*named - 1].root].total)
			*named = (uint32_t)list.len + 1;
		ok = vec_push(&list, (struct callable){ root, .main_link = NONE, .open = NONE }) &&
		     job_tick(plan->job, PLANNING, list.len, 0);
	}
	plan->count = (uint32_t)list.len;
	ok = ok && vec_push(&list, (struct callable){ tree_size(frames) });
	plan->callables = list.at;
	return ok || job_no_memory(plan->job);
}

/* Only a call with a count can take a share of its callee's weight. */
static bool enters_a_root(const struct graph_call *call, const uint32_t *by_name)
{
	return call->count && call->to == NONE && call->callee != NONE &&
	       !(call->flags & CALL_FOREIGN) && by_name[call->callee];
}

static uint16_t depth_below_root(const struct tree *frames, uint32_t frame)
{
	size_t depth = 0;

	for (; frame != NONE; frame = frames->nodes.at[frame].parent)
		depth++;
	return (uint16_t)MIN(depth, UINT16_MAX);
}

/* Until all links are added, a callable's `main_link` is the newest link into it. */
static void add_link(struct call_plan *plan, uint32_t index, uint32_t caller, uint32_t callee)
{
	const struct graph_call *call = &plan->graph->calls.at[index];
	struct call_link *links = plan->links.at;
	uint32_t *newest = &plan->callables[callee].main_link;
	size_t count = plan->links.len;

	if (*newest != NONE && links[*newest].from == call->from) {
		struct call_link *link = &links[*newest];

		link->count = saturating_add(link->count, call->count);
		link->one_site &= location_key(plan->graph->calls.at[link->call].site) ==
				  location_key(call->site);
		return;
	}
	*newest = (uint32_t)plan->links.len++;
	links[count] = (struct call_link){
		.count = call->count,
		.caller = caller,
		.callee = callee,
		.from = call->from,
		.call = index,
		.visit = NONE,
		.depth = count && links[count - 1].from == call->from
				 ? links[count - 1].depth
				 : depth_below_root(plan->graph->frames, call->from),
		.one_site = call->flags & CALL_HAS_SITE,
	};
}

static void prefetch_link(const struct call_plan *plan, const uint32_t *by_name,
			  const struct graph_call *call)
{
	__builtin_prefetch(&plan->callables[by_name[call->callee] - 1]);
	if (call->from != NONE)
		__builtin_prefetch(&plan->graph->frames->nodes.at[call->from]);
}

/* `items` has room for all calls. */
static bool list_links(struct call_plan *plan, const uint32_t *by_name, struct sort_item *items)
{
	const struct graph_call *calls = plan->graph->calls.at;
	size_t count = 0, next = 0;

	for (uint32_t i = 0; i < plan->graph->calls.len; i++)
		if (enters_a_root(&calls[i], by_name))
			items[count++] = (struct sort_item){ calls[i].from, i };
	if (!sort_by_key(items, count, plan->job))
		return false;
	if (!vec_reserve(&plan->links, count))
		return job_no_memory(plan->job);
	for (uint32_t caller = 0; caller <= plan->count; caller++) {
		bool known = caller < plan->count;

		plan->callables[caller].first_out = (uint32_t)plan->links.len;
		for (;
		     next < count && (!known || items[next].key < plan->callables[caller + 1].root);
		     next++) {
			if (next + PREFETCH_DISTANCE < count)
				prefetch_link(plan, by_name,
					      &calls[items[next + PREFETCH_DISTANCE].id]);
			add_link(plan, items[next].id, known ? caller : NONE,
				 by_name[calls[items[next].id].callee] - 1);
			if (!job_tick(plan->job, PLANNING, next, count))
				return false;
		}
	}
	return true;
}

static bool list_incoming(struct call_plan *plan)
{
	const struct call_link *links = plan->links.at;
	struct sort_item *items = plan->incoming;
	uint32_t count = (uint32_t)plan->links.len;

	for (uint32_t i = 0; i < count; i++)
		items[i] = (struct sort_item){ ~links[i].count, i };
	if (!sort_by_key(items, count, plan->job))
		return false;
	for (uint32_t i = 0; i < count; i++)
		items[i].key = links[items[i].id].callee;
	if (!sort_by_key(items, count, plan->job))
		return false;
	for (uint32_t callee = 0, next = 0; callee <= plan->count; callee++) {
		plan->callables[callee].first_in = next;
		plan->callables[callee].main_link = NONE;
		while (next < count && items[next].key == callee)
			next++;
	}
	return true;
}

bool plan_link(struct call_plan *plan, size_t name_count)
{
	uint32_t *by_name = array_new(name_count, sizeof *by_name); /* 1 + the callable, or 0 */

	plan->incoming = array_new(plan->graph->calls.len, sizeof *plan->incoming);

	bool ok = ((by_name && plan->incoming) || job_no_memory(plan->job)) &&
		  list_callables(plan, by_name) && list_links(plan, by_name, plan->incoming) &&
		  list_incoming(plan);

	free(by_name);
	return ok;
}
