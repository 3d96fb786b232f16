/* The traces of one profile or two, as a banner above a list of their functions. */
#ifndef PGO_UI_VIEWS_TIMELINE_LANES_H
#define PGO_UI_VIEWS_TIMELINE_LANES_H

#include "ui/views/timeline/strip.h"
#include "ui/views/view.h"

/* The state of a Timeline tab. Each trace is drawn as one lane. */
struct lanes {
	size_t sides; /* 1, or 2 with the base first */
	struct study *studies[SIDES];
	const struct matches *matches[SIDES];
	struct timeline timelines[SIDES];
	struct name_source names[SIDES];
	struct pair_list pairs; /* empty with one profile */

	struct axis axis;
	uint32_t longest;
	size_t count, top, cursor, shown; /* lanes; `shown` is how many fit the screen */
	int label_width;
	bool focused;
	struct name_ref followed; /* the selection that the axis last moved to */
};

/* Builds the timelines and adds the facts about the traces. A view's `build` calls it first. */
bool lanes_build(struct view *view, struct job *job);

/* These are the operations that LANES_OPS gives a view. */
const char *lanes_lack(const struct session *session);
void lanes_release(struct view *view);
enum response lanes_act(struct view *view, enum action action, struct job *job);
enum response lanes_click(struct view *view, int x, int y, struct job *job);
int lanes_height(const struct view *view, int height);
void lanes_draw(struct view *view, const struct canvas *canvas);
bool lanes_selection(const struct view *view, struct link *link);

#define LANES_OPS \
	.state_size = sizeof(struct lanes), .release = lanes_release, .act = lanes_act, \
	.list = true, .lacks = lanes_lack, .click = lanes_click, .banner_height = lanes_height, \
	.draw_banner = lanes_draw, .banner_selection = lanes_selection

/* Only lanes.c and banner.c use the rest. */

/* A lane is one trace of one side. Both are numbered from 0. */
struct lane {
	size_t side, trace;
};

struct lane lanes_lane(const struct lanes *lanes, size_t index);
struct strip lanes_strip(const struct view *view, struct lane lane);
/* The selected function's positions on one side, or NULL. */
const struct trace_positions *lanes_selected(const struct view *view, size_t side);
/* Pans to a function that has just been selected. */
void lanes_follow_selection(struct view *view);
/* Adds the numbers of traces as facts and, in a text report, as lines. */
void lanes_add_summaries(struct view *view);

static inline const struct trace_set *lanes_traces(const struct lanes *lanes, size_t side)
{
	return &study_profile(lanes->studies[side])->traces;
}

/* The rows of the banner that come before the first lane: a summary for each side, the ruler. */
static inline int lanes_first_row(const struct lanes *lanes)
{
	return (int)lanes->sides + 1;
}

#endif
