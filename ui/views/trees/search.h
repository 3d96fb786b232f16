/* Searches in a shown tree, and bookmarks by which a node is found again in a later tree. */
#ifndef PGO_UI_VIEWS_TREES_SEARCH_H
#define PGO_UI_VIEWS_TREES_SEARCH_H

#include "ui/views/trees/shown_tree.h"

/* A node to come back to, even in another tree. All zeros is none. */
struct bookmark {
	uint64_t key;
	struct name_ref name;
};

/* These return NONE if there is no such node within `top`, which may be NONE itself. */
uint32_t shown_tree_find_key(const struct shown_tree *shown, uint32_t top, uint64_t key);
/* The function's heaviest frame; in an inverted tree, its root if it has one. */
uint32_t shown_tree_find_name(const struct shown_tree *shown, uint32_t top, struct name_ref name);
uint32_t shown_tree_find(const struct shown_tree *shown, uint32_t top, struct bookmark bookmark);
/* The next or previous match with a total of `least` or more, going round from `node`. Also NONE
 * if the job fails. */
uint32_t shown_tree_find_match(const struct shown_tree *shown, const struct siblings *siblings,
			       uint32_t top, uint32_t node, enum action direction, uint64_t least,
			       struct job *job);

/* The node may be NONE. */
struct bookmark shown_tree_bookmark(const struct shown_tree *shown, uint32_t node);

#endif
