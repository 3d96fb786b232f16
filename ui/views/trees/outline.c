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

static const struct sample_set *samples_of(const struct outline *outline)
{
	return &study_profile(outline->shown.sides[SIDE_NEW].study)->samples;
}

/* The frame whose calls are listed under a node, or NULL. A tree of contexts has them as nodes. */
static const struct sample_frame *calling_frame(const struct outline *outline, uint32_t node)
{
	const struct shown_tree *shown = &outline->shown;

	if (node == NONE || outline->listing || shown_tree_data(shown) != DATA_SAMPLES ||
	    (shown->options & (TREE_INVERTED | TREE_MERGED)) || samples_of(outline)->callers.len)
		return NULL;

	const struct node *frame = &shown->tree->nodes.at[node];

	if (frame->origin == NONE || (frame->flags & NODE_LEADS_TO_MATCH))
		return NULL;
	return &samples_of(outline)->frames.at[frame->origin];
}

static int by_falling_count(const void *a, const void *b)
{
	const struct call *first = a;
	const struct call *second = b;
	int order = compare_numbers(second->target.count, first->target.count);

	if (!order)
		order = compare_numbers(location_key(first->site), location_key(second->site));
	return order ? order : compare_numbers(first->target.name, second->target.name);
}

static bool gather_calls(struct outline *outline, uint32_t node)
{
	const struct sample_frame *frame = calling_frame(outline, node);
	const struct sample_set *set = samples_of(outline);
	size_t first = outline->calls.len;

	for (uint32_t i = 0; frame && i < frame->line_count; i++) {
		const struct sample_line *line = &set->lines.at[frame->first_line + i];

		for (uint32_t k = 0; k < line->target_count; k++) {
			struct call call = { node, line->location,
					     set->targets.at[line->first_target + k] };

			if (!bitset_has(outline->shown.sides[SIDE_NEW].excluded,
					call.target.name) &&
			    !vec_push(&outline->calls, call))
				return false;
		}
	}
	if (outline->calls.len > first)
		qsort(outline->calls.at + first, outline->calls.len - first,
		      sizeof *outline->calls.at, by_falling_count);
	return true;
}

uint32_t outline_pooled(const struct outline *outline, uint32_t parent)
{
	struct children children = siblings_under(&outline->siblings, parent);
	uint32_t weightless = children.count - children.weighted;
	bool has_weight = children.weighted ||
			  (parent != NONE && outline->shown.tree->nodes.at[parent].total);

	return has_weight && weightless > 1 && !outline->listing ? weightless : 0;
}

bool outline_is_open(const struct outline *outline, struct entry entry)
{
	if (outline->listing) {
		struct children children = siblings_under(&outline->siblings, entry.item);

		return children.count &&
		       outline->shown.tree->nodes.at[outline->siblings.nodes[children.first]]
				       .total >= outline->least;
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
		if (!outline->listing && !bitset_has(outline->open, branch_of(entry)))
			continue;
		(entry.last ? bitset_remove : bitset_add)(outline->continued, entry.item);
		if (!list_children(outline, entry.item, depth + 1))
			return false;
	}
	return true;
}

static uint32_t heavy_enough(const struct outline *outline, const uint32_t *nodes, uint32_t count)
{
	uint32_t heavy = outline->least ? 0 : count;

	while (heavy < count && outline->shown.tree->nodes.at[nodes[heavy]].total >= outline->least)
		heavy++;
	return heavy;
}

/* Frames, then calls, then the pool and what it holds. */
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
	if (tree_end(outline->shown.tree, entry.item) > entry.item + 1)
		return true;

	const struct sample_frame *frame = calling_frame(outline, entry.item);

	for (uint32_t i = 0; frame && i < frame->line_count; i++)
		if (samples_of(outline)->lines.at[frame->first_line + i].target_count)
			return true;
	return false;
}

uint32_t outline_node(const struct outline *outline, struct entry entry)
{
	return entry.kind == ENTRY_CALL ? outline->calls.at[entry.item].caller : entry.item;
}
