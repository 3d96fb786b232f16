/* A scene as rows: its open branches, from top to bottom. */
#ifndef PGO_UI_VIEWS_TREES_OUTLINE_H
#define PGO_UI_VIEWS_TREES_OUTLINE_H

#include "ui/views/trees/shown_tree.h"

enum entry_kind {
	ENTRY_FRAME, /* `item` is a node */
	ENTRY_CALL,  /* one that was not inlined; `item` is in `calls` */
	ENTRY_POOL,  /* the weightless children of the node `item`, which may be NONE */
};

struct entry {
	uint32_t item;
	uint16_t depth; /* from the top */
	uint8_t kind;
	bool last; /* among its siblings */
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
	/* A listing opens every branch, down to the frames of this total, and has no other rows. */
	bool listing;
	uint64_t least;

	VEC(struct entry) entries;
	VEC(struct call) calls;
	uint64_t *open;      /* a bitset of branches: see branch_of() */
	uint64_t *continued; /* a bitset of the open nodes that have siblings below them */
};

/* Start afresh on the scene's tree, with every branch closed. */
bool outline_reset(struct outline *outline, struct job *job);
void outline_free(struct outline *outline);
/* Make the rows again, after a change to `open`, `top` or the siblings. */
bool outline_list(struct outline *outline, struct job *job);

/* Open all that hides a node. */
void outline_reveal(struct outline *outline, uint32_t node);
/* The first row if the node has none. */
size_t outline_position(const struct outline *outline, uint32_t node);
bool outline_can_open(const struct outline *outline, struct entry entry);
bool outline_is_open(const struct outline *outline, struct entry entry);
/* A frame's own node, or the node that another row lies under. */
uint32_t outline_node(const struct outline *outline, struct entry entry);
/* How many children a pool stands for. */
uint32_t outline_pooled(const struct outline *outline, uint32_t parent);

/* A node and its pool each have a bit. Not for calls. */
static inline size_t branch_of(struct entry entry)
{
	return 2 * (size_t)tree_first(entry.item) + (entry.kind == ENTRY_POOL);
}

#endif
