/* Fits the names of a flame graph into the room that they have, on the screen or in a picture. */
#ifndef PGO_UI_VIEWS_TREES_FLAME_LABELS_H
#define PGO_UI_VIEWS_TREES_FLAME_LABELS_H

#include "src/base/buffer.h"
#include "src/trees/hot_paths.h"
#include "ui/views/trees/flame/boxes.h"

/* Where the names come from, and how they are measured. */
struct lettering {
	const void *source;
	struct text (*name)(const void *source, uint32_t node);
	bool (*is_recursive)(const void *source, uint32_t node);
	size_t (*fit)(struct text text, int width); /* how many of the first bytes fit */
	int (*width)(struct text text);
	const char *ellipsis, *arrow; /* The arrow takes one cell. */
};

/* The label that was last made on a row, which the next one must differ from. Free `text`. */
struct box_label {
	struct buffer text;
	struct text name;
};

/* Replaces the label with that of a frame's box, in at most `width` cells. A name that is too long
 * keeps the part that tells it from the names of its siblings' boxes. */
void label_frame(struct box_label *label, const struct lettering *lettering,
		 const struct boxes *boxes, uint32_t index, int width);
/* The same for a pool. It is empty if no word fits. */
void label_pool(struct box_label *label, uint32_t frames, int width);

/* What follows a frame's name in a list: a word if it is recursive, or else nothing. */
static inline const char *recursion_remark(const struct lettering *lettering, uint32_t node)
{
	return lettering->is_recursive(lettering->source, node) ? " (recursive)" : "";
}

/* The cells that a text may take: the rest of one line, and then whole lines. */
struct room {
	int first, later, lines;
};

/* Appends the frames of a path after its start, each after an arrow, and leaves out the middle of
 * the path if it must. Newlines separate the lines, whose number it returns. */
int spell_path(struct buffer *out, const struct lettering *lettering, const struct tree *tree,
	       struct hot_path path, struct room room);

#endif
