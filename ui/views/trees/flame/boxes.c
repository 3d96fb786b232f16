/* Lays the frames of a flame graph out as boxes, and pools those that are too narrow to show. */
#include "ui/views/trees/flame/boxes.h"

enum {
	POOL_PARTS = 8, /* A zoomed pool splits its narrow frames into this many pools. */
	READABLE_BOX =
		8,     /* the cells that a magnified graph gives the lightest of its first frames */
	CUT_POOL = 24, /* and that it keeps for the pool of the others */
};

struct layout {
	struct boxes *boxes;
	uint64_t whole;
	uint32_t magnified; /* how many of the top's children are, or 0 */
};

static uint64_t total_at(const struct boxes *boxes, uint32_t place)
{
	return boxes->tree->nodes.at[boxes->siblings->nodes[place]].total;
}

struct children piece_children(const struct siblings *siblings, struct piece piece)
{
	return piece.count ? (struct children){ piece.first, piece.count, piece.count }
			   : siblings_under(siblings, piece.node);
}

static struct piece children_of(const struct boxes *boxes, struct piece piece)
{
	struct children children = piece_children(boxes->siblings, piece);

	return (struct piece){ piece.node, children.first, children.weighted };
}

bool boxes_prepare(struct boxes *boxes, const struct tree *tree, const struct siblings *siblings,
		   struct job *job)
{
	const struct node *nodes = tree->nodes.at;
	uint32_t count = tree_size(tree);
	uint32_t parent = NONE;
	uint64_t sum = 0;

	boxes->tree = tree;
	boxes->siblings = siblings;
	free(boxes->sums);
	boxes->sums = array_new(count, sizeof *boxes->sums);
	if (!boxes->sums)
		return job_no_memory(job);
	for (uint32_t place = 0; place < count && job_tick(job, "Adding up", place, count);
	     place++) {
		const struct node *node = &nodes[siblings->nodes[place]];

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

static uint64_t weight_of(const struct boxes *boxes, struct piece piece)
{
	const uint64_t *sums = boxes->sums;

	if (piece.node != NONE && !piece.count)
		return boxes->tree->nodes.at[piece.node].total;
	piece = children_of(boxes, piece);
	if (!piece.count)
		return 0;
	return sums[piece.first + piece.count - 1] - sums[piece.first] +
	       total_at(boxes, piece.first);
}

static int column_of(const struct layout *layout, uint64_t offset)
{
	struct wide scaled = wide_product(MIN(offset, layout->whole), layout->boxes->width);

	return (int)wide_divide(wide_add(scaled, layout->whole / 2), layout->whole);
}

/* A name keeps its colour from one zoom to the next, unless a neighbour has taken it. */
static int colour_for(const struct boxes *boxes, const struct box *above, struct piece piece)
{
	const struct box *last = vec_last(&boxes->all);
	int left = last->depth > above->depth ? last->colour : above->colour;
	int colour = piece.count ? 0 : (int)(boxes->tree->nodes.at[piece.node].name % BOX_COLOURS);

	while (colour == left || colour == above->colour)
		colour = (colour + 1) % BOX_COLOURS;
	return colour;
}

/* `offset` is where the box starts, and moves to its end. */
static bool add_box(struct layout *layout, uint32_t parent, struct piece piece, uint64_t *offset)
{
	struct boxes *boxes = layout->boxes;
	struct box above = boxes->all.at[parent];
	/* Sums that have saturated may pass their parent's. */
	uint64_t weight =
		MIN(weight_of(layout->boxes, piece), above.offset + above.weight - *offset);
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
		.colour = colour_for(boxes, &above, piece),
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

	while (part.count < rest.count &&
	       weight_of(layout->boxes, part) <= layout->whole / POOL_PARTS)
		part.count++;
	return part.count;
}

static bool add_children(struct layout *layout, uint32_t parent)
{
	const struct boxes *boxes = layout->boxes;
	struct box above = boxes->all.at[parent];
	struct piece rest = children_of(boxes, above.piece);
	uint64_t offset = above.offset;

	while (rest.count) {
		struct piece piece = { boxes->siblings->nodes[rest.first] };
		bool is_cut_off =
			!parent && layout->magnified && boxes->all.len > layout->magnified;

		if (is_cut_off || offset == above.offset + above.weight ||
		    is_too_narrow(total_at(boxes, rest.first), layout->whole, layout->boxes->width))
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

/* Magnifies the graph if a pool would take more than two thirds of it. */
static void magnify(struct layout *layout, struct piece top)
{
	const struct boxes *boxes = layout->boxes;
	struct piece all = children_of(boxes, top), first = { top.node, all.first };
	int room = boxes->width - CUT_POOL;
	uint64_t sum = 0, unpooled = 0;

	for (; first.count < all.count; first.count++) {
		uint64_t next = total_at(boxes, all.first + first.count);

		if (!is_too_narrow(next, layout->whole, boxes->width))
			unpooled = saturating_add(unpooled, next);
		else if (product_less(next, room, saturating_add(sum, next), READABLE_BOX))
			break;
		sum = saturating_add(sum, next);
	}

	uint64_t in_sight = multiply_divide(sum, boxes->width, room);

	if (sum && product_less(in_sight, 3, layout->whole, 2) &&
	    weight_of(boxes, all) - unpooled > layout->whole / 3 * 2) {
		layout->whole = in_sight;
		layout->magnified = first.count;
	}
}

bool boxes_lay_out(struct boxes *boxes, struct piece top, int width)
{
	struct layout layout = { boxes, weight_of(boxes, top) };
	struct box first = { top, 0, layout.whole, NONE, NONE, .width = width };

	boxes->all.len = 0;
	boxes->width = width;
	if (boxes->may_magnify && !top.count && layout.whole && width >= 2 * CUT_POOL)
		magnify(&layout, top);
	boxes->in_sight = layout.whole;
	if (!vec_push(&boxes->all, first))
		return false;
	for (uint32_t i = 0; layout.whole && i < boxes->all.len; i++)
		if ((!i || !boxes->all.at[i].piece.count) && !add_children(&layout, i))
			return false;
	return true;
}

static bool box_holds(const struct boxes *boxes, struct piece box, struct piece piece)
{
	const struct tree *tree = boxes->tree;
	uint32_t node = piece.count ? boxes->siblings->nodes[piece.first] : piece.node;

	if (!tree_holds(tree, box.node, node) || (box.count && node == box.node))
		return false;
	if (!box.count)
		return true;
	while (tree->nodes.at[node].parent != box.node)
		node = tree->nodes.at[node].parent;
	return boxes->siblings->places[node] - box.first < box.count;
}

uint32_t boxes_find(const struct boxes *boxes, struct piece piece)
{
	uint32_t found = 0;

	for (uint32_t i = 1; i < boxes->all.len && !pieces_equal(boxes->all.at[found].piece, piece);
	     i++)
		if (boxes->all.at[i].parent == found &&
		    box_holds(boxes, boxes->all.at[i].piece, piece))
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

int box_width(const struct boxes *boxes, uint32_t index)
{
	const struct box *box = &boxes->all.at[index];

	if (index + 1 < boxes->all.len && box[1].depth == box->depth)
		return MAX(MIN(box->width, box[1].x - box->x), 0);
	return box->width;
}
