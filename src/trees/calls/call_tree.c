/* Lays a call tree out from its plan, with a copy of a function's frames for each of its visits. */
#include "src/trees/calls/call_tree.h"

#include "src/base/parallel.h"
#include "src/base/wide.h"
#include "src/trees/calls/plan.h"
#include "src/trees/reshape.h"

enum {
	PREFETCHED_FRAMES = 24,
};

/* The state of one visit while its frames are copied. */
struct copier {
	uint32_t visit;
	bool further;         /* It is not the main visit, so frames without weight are left out. */
	uint64_t low, high;   /* its range of each self weight, where 1 << 63 is the whole */
	uint32_t frame, node; /* the innermost frame that is open, and its copy */
	uint32_t link, child; /* the next link, and the next further visit beneath this one */
};

struct layout {
	struct call_plan *plan;
	struct tree *tree;
	size_t name_count;
	VEC(struct copier) path; /* the visits that are being copied, the outermost first */
	size_t steps, all_steps;
	bool has_stacks; /* Some frame of the graph is a call that was not inlined. */
};

static uint64_t fixed_point(double fraction)
{
	return (uint64_t)(MIN(fraction, 1) * 0x1p63);
}

static uint64_t scale(uint64_t weight, uint64_t fraction)
{
	struct wide rounded = wide_add(wide_product(weight, fraction), UINT64_C(1) << 62);

	return rounded.high << 1 | rounded.low >> 63;
}

/* Closes the open frames up to `until`, adding each one's total to its parent's. */
static void close_frames(struct layout *layout, struct copier *copier, uint32_t until)
{
	struct tree *tree = layout->tree;

	while (copier->frame != until) {
		struct node *node = &tree->nodes.at[copier->node];

		node->end = tree_size(tree);
		if (node->parent != NONE)
			tree->nodes.at[node->parent].total =
				saturating_add(tree->nodes.at[node->parent].total, node->total);
		if (copier->further && !node->total)
			tree->nodes.len = copier->node;
		copier->node = node->parent;
		copier->frame = layout->plan->graph->frames->nodes.at[copier->frame].parent;
	}
}

/* The ranges of a function's visits adjoin, so the rounded parts add up to the weight exactly. */
static void open_frame(struct layout *layout, struct copier *copier, uint32_t frame)
{
	struct node *node = &layout->tree->nodes.at[layout->tree->nodes.len];

	*node = layout->plan->graph->frames->nodes.at[frame];
	layout->has_stacks |= node->parent != NONE && !(node->flags & NODE_INLINED);
	node->total = node->self = scale(node->self, copier->high) - scale(node->self, copier->low);
	node->parent = copier->node;
	copier->frame = frame;
	copier->node = (uint32_t)layout->tree->nodes.len++;
}

static void describe_call(struct node *node, const struct call_plan *plan, uint32_t index)
{
	const struct call_link *link = &plan->links.at[index];
	const struct graph_call *call = &plan->graph->calls.at[link->call];

	node->site = call->site;
	node->flags |= (link->one_site ? NODE_HAS_SITE : 0) |
		       (call->how == CALL_INLINED ? NODE_INLINED : 0);
}

/* Returns the next visit that the newest frame calls, or NONE. It marks the functions that the
 * frame calls again. */
static uint32_t next_callee(struct layout *layout, struct copier *copier)
{
	const struct call_plan *plan = layout->plan;
	const struct call_visit *visits = plan->visits.at, *visit = &visits[copier->visit];
	uint32_t end = plan->callables[visit->callable + 1].first_out, callee = NONE;

	for (; callee == NONE && copier->link < end &&
	       plan->links.at[copier->link].from == copier->frame;
	     copier->link++) {
		const struct call_link *link = &plan->links.at[copier->link];
		uint32_t open = plan->callables[link->callee].open;

		if (open != NONE)
			layout->tree->nodes.at[open].flags |= NODE_RECURSIVE;
		if (!copier->further) {
			callee = link->visit;
		} else if (copier->child < visit->end &&
			   visits[copier->child].link == copier->link) {
			callee = copier->child;
			copier->child = visits[callee].end;
		}
	}
	return callee;
}

/* Visits jump about among the frames, and most are too short for the processor to read ahead. */
static void prefetch_visit(const struct call_plan *plan, const struct callable *callable)
{
	uint32_t end = MIN(callable[1].root, callable->root + PREFETCHED_FRAMES);

	for (uint32_t i = callable->root; i < end; i++)
		__builtin_prefetch(&plan->graph->frames->nodes.at[i]);
	for (uint32_t i = callable->first_out; i < callable[1].first_out; i++) {
		const struct call_link *link = &plan->links.at[i];

		__builtin_prefetch(&plan->callables[link->callee]);
		__builtin_prefetch(&plan->visits.at[link->callee]);
		__builtin_prefetch(&plan->graph->calls.at[link->call]);
	}
}

/* Copies the root frame of a visit, and puts the visit on the path. */
static bool start_visit(struct layout *layout, uint32_t index, uint32_t parent)
{
	struct call_plan *plan = layout->plan;
	const struct call_visit *visit = &plan->visits.at[index];
	struct callable *callable = &plan->callables[visit->callable];
	struct copier copier = {
		.visit = index,
		.further = index >= plan->count,
		.low = fixed_point(visit->before),
		.high = fixed_point(visit->next == NONE ? 1 : plan->visits.at[visit->next].before),
		.node = parent,
		.link = callable->first_out,
		.child = index + 1,
	};

	prefetch_visit(plan, callable);
	open_frame(layout, &copier, callable->root);
	callable->open = copier.node;
	if (parent != NONE)
		describe_call(&layout->tree->nodes.at[copier.node], plan, visit->link);
	return vec_push(&layout->path, copier) || job_no_memory(plan->job);
}

/* Copies the next frame of the innermost visit or, if there is none, takes it off the path. */
static void continue_visit(struct layout *layout)
{
	struct copier *copier = vec_last(&layout->path);
	struct call_plan *plan = layout->plan;
	struct callable *callable = &plan->callables[plan->visits.at[copier->visit].callable];
	const struct node *frames = plan->graph->frames->nodes.at;
	uint32_t next = copier->frame + 1;

	while (next < callable[1].root && frame_is_only_a_call(&frames[next]))
		next = frames[next].end;
	if (next < callable[1].root) {
		close_frames(layout, copier, frames[next].parent);
		open_frame(layout, copier, next);
		return;
	}
	close_frames(layout, copier, NONE);
	callable->open = NONE;
	layout->path.len--;
}

static bool add_root(struct layout *layout, uint32_t visit)
{
	bool ok = start_visit(layout, visit, NONE);

	while (ok && layout->path.len) {
		struct copier *copier = vec_last(&layout->path);
		uint32_t callee = next_callee(layout, copier);

		if (callee != NONE)
			ok = start_visit(layout, callee, copier->node);
		else
			continue_visit(layout);
		ok = ok && job_tick(layout->plan->job, "Building the call tree", layout->steps++,
				    layout->all_steps);
	}
	return ok;
}

/* While one core plans, another faults in the memory that the main visits will fill. */
static bool prepare(const struct task *task)
{
	struct layout *layout = task->context;
	struct call_plan *plan = layout->plan;

	if (task->part) {
		array_prefault(layout->tree->nodes.at,
			       tree_size(plan->graph->frames) * sizeof(struct node));
		return true;
	}
	plan->job = task->job;
	return plan_link(plan, layout->name_count) && plan_main_routes(plan) && plan_weigh(plan) &&
	       plan_further_visits(plan) && plan_divide(plan);
}

static bool lay_out(struct layout *layout)
{
	struct call_plan *plan = layout->plan;

	for (size_t i = 0; i < plan->visits.len; i++) {
		const struct callable *callable = &plan->callables[plan->visits.at[i].callable];

		layout->all_steps += callable[1].root - callable->root + 1;
	}
	for (uint32_t i = 0; i < plan->visits.len; i++)
		if (plan->visits.at[i].parent == NONE && !add_root(layout, i))
			return false;
	return true;
}

static uint64_t weight_in_roots(const struct tree *tree)
{
	uint64_t weight = 0;

	for (uint32_t i = 0; i < tree_size(tree);) {
		const struct node *node = &tree->nodes.at[i++];

		if (node->parent == NONE || (node->flags & NODE_INLINED))
			weight = saturating_add(weight, node->self);
		else
			i = node->end;
	}
	return weight;
}

static bool collapse_stacks(struct call_tree *calls, size_t name_count, struct job *job)
{
	struct tree recorded = calls->tree;

	calls->tree = (struct tree){ 0 };

	bool ok = tree_collapse_recursion(&calls->tree, &recorded, name_count, job);

	calls->collapsed = tree_size(&calls->tree) < tree_size(&recorded);
	tree_free(&recorded);
	return ok;
}

bool call_tree_build(struct call_tree *calls, const struct call_graph *graph, size_t name_count,
		     struct job *job)
{
	struct call_plan plan = { graph, job };
	struct layout layout = { &plan, &calls->tree, name_count };
	size_t most_nodes = (size_t)tree_size(graph->frames) + BRANCH_FRAMES + DEEPER_FRAMES;
	bool ok = (vec_reserve(&calls->tree.nodes, most_nodes) || job_no_memory(job)) &&
		  parallel_run(2, prepare, &layout, NULL, job);

	plan.job = job;
	ok = ok && lay_out(&layout);
	calls->tree.whole = graph->frames->whole;
	calls->divided = plan.links.len > 0;
	calls->cut = plan.cut;
	calls->uncalled = ok ? weight_in_roots(&calls->tree) : 0;
	vec_free(&layout.path);
	free(plan.callables);
	vec_free(&plan.links);
	free(plan.incoming);
	free(plan.callers_first);
	vec_free(&plan.visits);
	return ok && (!layout.has_stacks || collapse_stacks(calls, name_count, job));
}
