/* The summary above the compared functions, and the labels of the two sides. */
#ifndef PGO_UI_VIEWS_COMPARE_HEADER_H
#define PGO_UI_VIEWS_COMPARE_HEADER_H

#include "ui/views/view.h"

/* Sentences for people, and facts for data. */
bool add_comparison_header(struct view *view, const struct pairing *pairing, struct job *job);

static inline struct side *compared_side(const struct session *session, enum side_index side)
{
	return side == SIDE_BASE ? session->base : session->shown;
}

static inline const char *side_word(enum side_index side)
{
	return side == SIDE_BASE ? "base" : "new";
}

/* Its title, or its path if both sides have one title. */
const char *compared_title(const struct session *session, enum side_index side);

#endif
