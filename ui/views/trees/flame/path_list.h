/* The list below a flame graph, which names what the selected box holds. */
#ifndef PGO_UI_VIEWS_TREES_FLAME_PATH_LIST_H
#define PGO_UI_VIEWS_TREES_FLAME_PATH_LIST_H

#include "src/trees/hot_paths.h"
#include "ui/views/trees/flame/boxes.h"
#include "ui/views/trees/outline.h"

/* The frame that each line of the list is about, or NONE, for the mouse. */
struct listed_frames {
	uint32_t at[MOST_HOT_PATHS + 1];
	int count;
};

/* Lists the piece's children, each with its hottest path. A leaf gets the path that leads to it. */
void draw_path_list(const struct outline *outline, struct piece piece, const struct canvas *canvas,
		    struct listed_frames *listed);

#endif
