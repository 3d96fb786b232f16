/* Lays the frames of a flame graph out as boxes, and pools those that are too narrow to show. */
#include "ui/views/trees/flame/boxes.h"

enum {
	POOL_PARTS = 8, /* A zoomed pool splits its narrow frames into this many pools. */
};

struct layout {
	struct boxes *boxes;
	const struct outline *outline;
	uint64_t whole;
};

static uint64_t total_at(const struct outline *outline, uint32_t place)
{
	return outline->shown.tree->nodes.at[outline->siblings.nodes[place]].total;
}

/* The children that have weight. */
static struct piece children_of(const struct outline *outline, struct piece piece)
{
	struct children children = siblings_under(&outline->siblings, piece.node);

	return piece.count ? piece
			   : (struct piece){ piece.node, children.first, children.weighted };
}

bool boxes_prepare(struct boxes *boxes, const struct outline *outline, struct job *job)
{
	const struct node *nodes = outline->shown.tree->nodes.at;
	uint32_t count = tree_size(outline->shown.tree);
	uint32_t parent = NONE;
	uint64_t sum = 0;

	free(boxes->sums);
	boxes->sums = array_new(count, sizeof *boxes->sums);
	if (!boxes->sums)
		return job_no_memory(job);
	for (uint32_t place = 0; place < count && job_tick(job, "Adding up", place, count);
	     place++) {
		const struct node *node = &nodes[outline->siblings.nodes[place]];

		boxes->sums[place] = sum =
			saturating_add(node->parent == parent ? sum : 0, node->total);
		parent = node->parent;
	}
	return job_ok(job);
}

void boxes_free(struct boxes *boxes)
{
	vec_free(&boxes->all);
	free(boxes->sums);
}

static uint64_t weight_of(const struct layout *layout, struct piece piece)
{
	const uint64_t *sums = layout->boxes->sums;

	if (piece.node != NONE && !piece.count)
		return layout->outline->shown.tree->nodes.at[piece.node].total;
	piece = children_of(layout->outline, piece);
	if (!piece.count)
		return 0;
	return sums[piece.first + piece.count - 1] - sums[piece.first] +
	       total_at(layout->outline, piece.first);
}

static bool holds_match(const struct outline *outline, struct piece piece)
{
	const struct shown_tree *shown = &outline->shown;

	if (!shown_tree_filter(shown))
		return false;
	if (!piece.count)
		return piece.node != NONE && shown_tree_matches(shown, piece.node);
	for (uint32_t i = 0; i < piece.count; i++) {
		uint32_t root = outline->siblings.nodes[piece.first + i];

		for (uint32_t node = root; node < tree_end(shown->tree, root); node++)
			if (shown->tree->nodes.at[node].total && shown_tree_matches(shown, node))
				return true;
	}
	return false;
}

static int column_of(const struct layout *layout, uint64_t offset)
{
	uint128 scaled = (uint128)offset * (unsigned)layout->boxes->width;

	return (int)((scaled + layout->whole / 2) / layout->whole);
}

/* `offset` is where the box starts, and moves to its end. */
static bool add_box(struct layout *layout, uint32_t parent, struct piece piece, uint64_t *offset)
{
	struct boxes *boxes = layout->boxes;
	struct box above = boxes->all.at[parent];
	/* Sums that have saturated may pass their parent's. */
	uint64_t weight = MIN(weight_of(layout, piece), above.offset + above.weight - *offset);
	int x = MIN(column_of(layout, *offset), above.x + above.width - 1);
	struct box box = {
		.piece = piece,
		.offset = *offset,
		.weight = weight,
		.parent = parent,
		.child = NONE,
		.depth = above.depth + 1,
		.x = x,
		.width = MAX(column_of(layout, *offset + weight) - x, 1),
		.matches = holds_match(layout->outline, piece),
	};

	*offset += weight;
	if (!vec_push(&boxes->all, box))
		return false;
	boxes->all.at[parent].child = MIN(above.child, (uint32_t)boxes->all.len - 1);
	return true;
}

static uint32_t part_of_pool(const struct layout *layout, struct piece rest)
{
	struct piece part = { rest.node, rest.first, 1 };

	while (part.count < rest.count && weight_of(layout, part) <= layout->whole / POOL_PARTS)
		part.count++;
	return part.count;
}

static bool add_children(struct layout *layout, uint32_t parent)
{
	const struct outline *outline = layout->outline;
	struct box above = layout->boxes->all.at[parent];
	struct piece rest = children_of(outline, above.piece);
	uint64_t offset = above.offset;

	while (rest.count) {
		struct piece piece = { outline->siblings.nodes[rest.first] };

		if (offset == above.offset + above.weight ||
		    is_too_narrow(total_at(outline, rest.first), layout->whole,
				  layout->boxes->width))
			piece = rest;
		if (piece.count && above.piece.count && offset < above.weight)
			piece.count = part_of_pool(layout, rest);
		if (!add_box(layout, parent, piece, &offset))
			return false;
		rest.first += MAX(piece.count, 1);
		rest.count -= MAX(piece.count, 1);
	}
	return true;
}

bool boxes_lay_out(struct boxes *boxes, const struct outline *outline, struct piece top, int width)
{
	struct layout layout = { boxes, outline,
				 weight_of(&(struct layout){ boxes, outline }, top) };
	struct box first = { top,
			     0,
			     layout.whole,
			     NONE,
			     NONE,
			     .width = width,
			     .matches = holds_match(outline, top) };

	boxes->all.len = 0;
	boxes->width = width;
	if (!vec_push(&boxes->all, first))
		return false;
	for (uint32_t i = 0; layout.whole && i < boxes->all.len; i++)
		if ((!i || !boxes->all.at[i].piece.count) && !add_children(&layout, i))
			return false;
	return true;
}

static bool box_holds(const struct outline *outline, struct piece box, struct piece piece)
{
	const struct tree *tree = outline->shown.tree;
	uint32_t node = piece.count ? outline->siblings.nodes[piece.first] : piece.node;

	if (!tree_holds(tree, box.node, node) || (box.count && node == box.node))
		return false;
	if (!box.count)
		return true;
	while (tree->nodes.at[node].parent != box.node)
		node = tree->nodes.at[node].parent;
	return outline->siblings.places[node] - box.first < box.count;
}

uint32_t boxes_find(const struct boxes *boxes, const struct outline *outline, struct piece piece)
{
	uint32_t found = 0;

	for (uint32_t i = 1; i < boxes->all.len && !pieces_equal(boxes->all.at[found].piece, piece);
	     i++)
		if (boxes->all.at[i].parent == found &&
		    box_holds(outline, boxes->all.at[i].piece, piece))
			found = i;
	return found;
}

uint32_t boxes_at(const struct boxes *boxes, int x, int depth)
{
	for (uint32_t i = (uint32_t)boxes->all.len; i-- > 0;) {
		const struct box *box = &boxes->all.at[i];

		if (box->depth == depth && x >= box->x && x < box->x + box->width)
			return i;
	}
	return NONE;
}
