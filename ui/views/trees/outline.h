/* An outline lays a shown tree out as rows: its open branches, from top to bottom. */
#ifndef PGO_UI_VIEWS_TREES_OUTLINE_H
#define PGO_UI_VIEWS_TREES_OUTLINE_H

#include "ui/views/trees/shown_tree.h"

enum entry_kind {
	ENTRY_FRAME, /* `item` is a node */
	ENTRY_CALL,  /* a call that was not inlined; `item` is in `calls` */
	ENTRY_POOL,  /* one row for the weightless children of node `item`, which may be NONE */
};

struct entry {
	uint32_t item;
	uint16_t depth; /* below the top */
	uint8_t kind;
	bool last; /* It is the last of its siblings. */
};

struct call {
	uint32_t caller; /* a node */
	struct location site;
	struct call_target target;
};

/* All zeros, plus a view, is an empty one. */
struct outline {
	const struct view *view;
	struct shown_tree shown;
	struct siblings siblings;
	uint32_t top; /* the node that is zoomed to, or NONE */
	/* If all is open, the rows are the frames with this total or more, and nothing else. */
	bool all_open;
	uint64_t least_total;

	VEC(struct entry) entries;
	VEC(struct call) calls;
	uint64_t *open;      /* a bitset of branches: see branch_of() */
	uint64_t *continued; /* a bitset of the open nodes that have siblings below them */
};

/* Starts afresh on the shown tree, with every branch closed. */
bool outline_reset(struct outline *outline, struct job *job);
void outline_free(struct outline *outline);
/* Makes the rows again, after a change to `open`, `top` or the siblings. */
bool outline_list(struct outline *outline, struct job *job);

/* Opens every branch that hides a node. */
void outline_reveal(struct outline *outline, uint32_t node);
/* Returns a node's row, or the first row if it has none. */
size_t outline_position(const struct outline *outline, uint32_t node);
bool outline_can_open(const struct outline *outline, struct entry entry);
bool outline_is_open(const struct outline *outline, struct entry entry);
/* A frame's own node, or the node that another row lies under. */
uint32_t outline_node(const struct outline *outline, struct entry entry);
/* How many children a pool stands for. */
uint32_t outline_pooled(const struct outline *outline, uint32_t parent);

/* The bit in `open` for a frame or a pool. A call has none. */
static inline size_t branch_of(struct entry entry)
{
	return 2 * (size_t)tree_first(entry.item) + (entry.kind == ENTRY_POOL);
}

#endif
