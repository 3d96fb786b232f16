/* Lists the rows of a tree: its frames, their calls, and pools of weightless frames. */
#include "ui/views/trees/outline.h"

static void forget_branches(struct outline *outline)
{
	free(outline->open);
	free(outline->continued);
	outline->open = outline->continued = NULL;
}

bool outline_reset(struct outline *outline, struct job *job)
{
	size_t nodes = tree_size(outline->shown.tree);

	forget_branches(outline);
	outline->top = NONE;
	outline->entries.len = 0;
	outline->open = bitset_new(2 * nodes + 2);
	outline->continued = bitset_new(nodes);
	return (outline->open && outline->continued) || job_no_memory(job);
}

void outline_free(struct outline *outline)
{
	forget_branches(outline);
	shown_tree_free(&outline->shown);
	siblings_free(&outline->siblings);
	vec_free(&outline->entries);
	vec_free(&outline->calls);
}

/* Counts the calls that are listed under a node, and stores them unless `calls` is NULL. */
static size_t list_calls(const struct outline *outline, uint32_t node, struct frame_call *calls)
{
	const struct shown_tree *shown = &outline->shown;
	const struct data_set *set = study_data(shown->sides[SIDE_NEW].study);

	if (node == NONE || outline->all_open || !set->kind->list_calls ||
	    (shown->options & (TREE_INVERTED | TREE_MERGED | TREE_BY_CALLS)))
		return 0;

	const struct node *frame = &shown->tree->nodes.at[node];

	if (frame->origin == NONE || (frame->flags & NODE_LEADS_TO_MATCH))
		return 0;
	return set->kind->list_calls(set, frame->origin, calls);
}

static int by_falling_count(const void *a, const void *b)
{
	const struct frame_call *first = a;
	const struct frame_call *second = b;
	int order = compare_numbers(second->target.count, first->target.count);

	if (!order)
		order = compare_numbers(location_key(first->site), location_key(second->site));
	return order ? order : compare_numbers(first->target.name, second->target.name);
}

static bool gather_calls(struct outline *outline, uint32_t node)
{
	const uint64_t *excluded = outline->shown.sides[SIDE_NEW].matches->names[PATTERN_EXCLUDE];
	size_t count = list_calls(outline, node, NULL);

	if (!count)
		return true;

	struct frame_call *calls = array_new(count, sizeof *calls);
	bool ok = calls;

	if (ok)
		qsort(calls, list_calls(outline, node, calls), sizeof *calls, by_falling_count);
	for (size_t i = 0; ok && i < count; i++)
		ok = bitset_has(excluded, calls[i].target.name) ||
		     vec_push(&outline->calls,
			      (struct call){ node, calls[i].site, calls[i].target });
	free(calls);
	return ok;
}

uint32_t outline_pooled(const struct outline *outline, uint32_t parent)
{
	struct children children = siblings_under(&outline->siblings, parent);
	uint32_t weightless = children.count - children.weighted;
	bool has_weight = children.weighted ||
			  (parent != NONE && outline->shown.tree->nodes.at[parent].total);

	return has_weight && weightless > 1 && !outline->all_open ? weightless : 0;
}

bool outline_is_open(const struct outline *outline, struct entry entry)
{
	if (outline->all_open) {
		struct children children = siblings_under(&outline->siblings, entry.item);

		return children.count &&
		       outline->shown.tree->nodes.at[outline->siblings.nodes[children.first]]
				       .total >= outline->least_total;
	}
	return entry.kind != ENTRY_CALL && bitset_has(outline->open, branch_of(entry));
}

static bool list_children(struct outline *outline, uint32_t parent, uint16_t depth);

static bool list_frames(struct outline *outline, const uint32_t *nodes, uint32_t count,
			uint16_t depth, bool is_last_child)
{
	for (uint32_t i = 0; i < count; i++) {
		struct entry entry = { nodes[i], depth, ENTRY_FRAME,
				       is_last_child && i + 1 == count };

		if (!vec_push(&outline->entries, entry))
			return false;
		if (!outline->all_open && !bitset_has(outline->open, branch_of(entry)))
			continue;
		(entry.last ? bitset_remove : bitset_add)(outline->continued, entry.item);
		if (!list_children(outline, entry.item, depth + 1))
			return false;
	}
	return true;
}

static uint32_t heavy_enough(const struct outline *outline, const uint32_t *nodes, uint32_t count)
{
	uint32_t heavy = outline->least_total ? 0 : count;

	while (heavy < count &&
	       outline->shown.tree->nodes.at[nodes[heavy]].total >= outline->least_total)
		heavy++;
	return heavy;
}

/* Lists the frames first, then the calls, then the pool and what it holds. */
static bool list_children(struct outline *outline, uint32_t parent, uint16_t depth)
{
	struct children children = siblings_under(&outline->siblings, parent);
	const uint32_t *nodes = outline->siblings.nodes + children.first;
	uint32_t pooled = outline_pooled(outline, parent);
	uint32_t shown = heavy_enough(outline, nodes, children.count - pooled);
	uint32_t call = (uint32_t)outline->calls.len;

	if (!gather_calls(outline, parent))
		return false;

	size_t calls_end = outline->calls.len;
	struct entry pool = { parent, depth, ENTRY_POOL };

	if (!list_frames(outline, nodes, shown, depth, !pooled && call == calls_end))
		return false;
	for (; call < calls_end; call++)
		if (!vec_push(&outline->entries,
			      (struct entry){ call, depth, ENTRY_CALL,
					      !pooled && call + 1 == calls_end }))
			return false;
	if (!pooled)
		return true;
	pool.last = !outline_is_open(outline, pool);
	return vec_push(&outline->entries, pool) &&
	       (pool.last || list_frames(outline, nodes + shown, pooled, depth, true));
}

bool outline_list(struct outline *outline, struct job *job)
{
	outline->entries.len = outline->calls.len = 0;
	if (outline->top == NONE ? list_children(outline, NONE, 0)
				 : list_frames(outline, &outline->top, 1, 0, true))
		return true;
	return job_no_memory(job);
}

void outline_reveal(struct outline *outline, uint32_t node)
{
	const struct node *nodes = outline->shown.tree->nodes.at;

	for (; node != NONE && node != outline->top; node = nodes[node].parent) {
		uint32_t parent = nodes[node].parent;
		struct children children = siblings_under(&outline->siblings, parent);

		bitset_add(outline->open, branch_of((struct entry){ parent, .kind = ENTRY_FRAME }));
		if (outline->siblings.places[node] >= children.first + children.weighted)
			bitset_add(outline->open,
				   branch_of((struct entry){ parent, .kind = ENTRY_POOL }));
	}
}

size_t outline_position(const struct outline *outline, uint32_t node)
{
	for (size_t i = 0; node != NONE && i < outline->entries.len; i++)
		if (outline->entries.at[i].item == node &&
		    outline->entries.at[i].kind == ENTRY_FRAME)
			return i;
	return 0;
}

bool outline_can_open(const struct outline *outline, struct entry entry)
{
	if (entry.kind != ENTRY_FRAME)
		return entry.kind == ENTRY_POOL;
	return tree_end(outline->shown.tree, entry.item) > entry.item + 1 ||
	       list_calls(outline, entry.item, NULL);
}

uint32_t outline_node(const struct outline *outline, struct entry entry)
{
	return entry.kind == ENTRY_CALL ? outline->calls.at[entry.item].caller : entry.item;
}
