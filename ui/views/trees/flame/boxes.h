/* A flame graph's frames as boxes on a grid of cells. */
#ifndef PGO_UI_VIEWS_TREES_FLAME_BOXES_H
#define PGO_UI_VIEWS_TREES_FLAME_BOXES_H

#include "ui/views/trees/outline.h"

enum {
	NARROWEST_BOX = 3,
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
	bool matches;            /* the frame does, or one within the pool */
};

/* Row by row from the top, each from the left. All zeros is none. */
struct boxes {
	VEC(struct box) all;
	int width;
	uint64_t *sums; /* by place among the siblings, the running sum of their totals */
};

/* Get ready for the outline's siblings, which must be heaviest first. */
bool boxes_prepare(struct boxes *boxes, const struct outline *outline, struct job *job);
void boxes_free(struct boxes *boxes);

/* Lay out `top` and all beneath it. False if memory ran out; then it holds the upper boxes. */
bool boxes_lay_out(struct boxes *boxes, const struct outline *outline, struct piece top, int width);
/* The box of a piece or, if that is too narrow, the one that it lies in. */
uint32_t boxes_find(const struct boxes *boxes, const struct outline *outline, struct piece piece);
/* NONE if no box covers that cell. */
uint32_t boxes_at(const struct boxes *boxes, int x, int depth);

static inline bool is_too_narrow(uint64_t weight, uint64_t whole, int width)
{
	return (uint128)weight * (unsigned)width < (uint128)whole * NARROWEST_BOX;
}

static inline bool pieces_equal(struct piece a, struct piece b)
{
	return a.node == b.node && a.first == b.first && a.count == b.count;
}

#endif
