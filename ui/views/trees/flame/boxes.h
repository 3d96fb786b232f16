/* A flame graph's frames as boxes on a grid of cells. */
#ifndef PGO_UI_VIEWS_TREES_FLAME_BOXES_H
#define PGO_UI_VIEWS_TREES_FLAME_BOXES_H

#include "src/base/number.h"
#include "src/base/wide.h"
#include "src/trees/siblings.h"

enum {
	NARROWEST_BOX = 3,
	BOX_COLOURS = 5,
};

/* One frame, or a pool of its children. A node of NONE stands above the roots. */
struct piece {
	uint32_t node;
	uint32_t first, count; /* of a pool, its run of the siblings; else both 0 */
};

struct box {
	struct piece piece;
	uint64_t offset, weight; /* from the left edge, in the tree's units */
	uint32_t parent, child;  /* boxes: NONE for the top, and for no first child */
	int depth, x, width;     /* a pool may take the last cell of the box before it */
	int colour;   /* below BOX_COLOURS; never its parent's, nor that of the box on its left */
	bool matches; /* the frame does, or one within the pool; the caller sets it */
};

/* Row by row from the top, each from the left. All zeros is none. */
struct boxes {
	const struct tree *tree;
	const struct siblings *siblings;
	VEC(struct box) all;
	int width;
	/* The caller sets this to allow a flat graph to be magnified. Its heaviest frames then fill
	 * most of the width, and the top box and the pool of the others are cut off at the right.
	 */
	bool may_magnify;
	uint64_t in_sight; /* the weight that the width stands for */
	uint64_t *sums;    /* by place among the siblings, the running sum of their totals */
};

/* Get ready for a tree. Its siblings must be heaviest first, and both must outlive the boxes. */
bool boxes_prepare(struct boxes *boxes, const struct tree *tree, const struct siblings *siblings,
		   struct job *job);
void boxes_free(struct boxes *boxes);

/* Lay out `top` and all beneath it. False if memory ran out; then it holds the upper boxes. */
bool boxes_lay_out(struct boxes *boxes, struct piece top, int width);
/* The box of a piece or, if that is too narrow, the one that it lies in. */
uint32_t boxes_find(const struct boxes *boxes, struct piece piece);
/* NONE if no box covers that cell. */
uint32_t boxes_at(const struct boxes *boxes, int x, int depth);

/* The cells that a box shows, which are one fewer than its width if a pool takes the last. */
int box_width(const struct boxes *boxes, uint32_t index);
/* A frame's children or a pool's frames, as far as they have weight. */
struct children piece_children(const struct siblings *siblings, struct piece piece);

static inline int boxes_rows(const struct boxes *boxes)
{
	return vec_last(&boxes->all)->depth + 1;
}

static inline bool boxes_are_magnified(const struct boxes *boxes)
{
	return boxes->in_sight < boxes->all.at[0].weight;
}

static inline bool box_is_frame(const struct box *box)
{
	return !box->piece.count && box->piece.node != NONE;
}

static inline bool is_too_narrow(uint64_t weight, uint64_t whole, int width)
{
	return product_less(weight, width, whole, NARROWEST_BOX);
}

static inline bool pieces_equal(struct piece a, struct piece b)
{
	return a.node == b.node && a.first == b.first && a.count == b.count;
}

#endif
