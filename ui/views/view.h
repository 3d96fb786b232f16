/* A view is a tab, a page or a report. It fills a document, and never calls curses. Shared code
 * does the sorting, the scrolling, the cursor and every output format. */
#ifndef PGO_UI_VIEWS_VIEW_H
#define PGO_UI_VIEWS_VIEW_H

#include "ui/document/cell_format.h"
#include "ui/session/session.h"
#include "ui/views/actions.h"

enum {
	SHORTENED_ROWS = 8, /* of a long table on a page */
};

struct view;

/* A key that the status line offers. */
struct hint {
	enum action action;
	const char *word;
	bool (*applies)(const struct view *view); /* NULL if it always does */
};

/* A place in a source file, for the editor. */
struct edit_place {
	const char *path;
	unsigned line;
};

/* The order that the user chose. An empty key stands for the view's default. */
struct sort_order {
	char key[80];
	bool reverse;
};

/* Only `build` is required. */
struct view_ops {
	size_t state_size;
	struct hint hints[9];
	/* A list keeps what precedes its one table in place, and its rows scroll below. Any other
	 * view is a page: it scrolls as a whole, and its long tables start shortened. */
	bool list;
	/* The lower part of the screen shows the top of the page that Enter would open. */
	bool preview;
	/* It shows the allocations whichever data set is chosen, so `d` changes only the metric. */
	bool shows_allocations;
	/* It has too many columns for most terminals, so its text report drops some to fit. */
	bool fits_terminal;

	/* Says why the view is empty and which compiler flag would fill it, or returns NULL. */
	const char *(*lacks)(const struct session *session);
	/* Fills the empty document. It runs again whenever the settings or the order change, and
	 * after a cancellation. The state lasts through that, but not through a reload. */
	bool (*build)(struct view *view, struct job *job);
	void (*release)(struct view *view); /* what the state holds */

	/* These two see each key and click first. They report a failure only through the job. A
	 * click is on the banner or, with y = -1, on the row that the cursor has just moved to. */
	enum response (*act)(struct view *view, enum action action, struct job *job);
	enum response (*click)(struct view *view, int x, int y, struct job *job);

	/* A banner is drawn by the view above its document, in at most `height` lines. */
	int (*banner_height)(const struct view *view, int height);
	void (*draw_banner)(struct view *view, const struct canvas *canvas);
	/* Whether the selection is in the banner; then the document shows no cursor. It cannot
	 * fail. */
	bool (*banner_selection)(const struct view *view, struct link *link);

	/* Selects the function that was selected in the last tab, if this view has it. Without this
	 * operation, a list looks for the function's row. */
	void (*seek)(struct view *view, struct name_ref name, struct job *job);
	/* If the selection has no source, the job fails and says why. */
	bool (*edit_place)(struct view *view, struct edit_place *place, struct job *job);
};

struct view {
	const struct view_ops *ops;
	struct session *session;
	struct link subject; /* of a page; all zeros in a tab or a report */
	struct document document;
	void *state; /* `state_size` bytes, zero at first */
	struct sort_order order;

	/* The cursor: a block of the document and a row within it. `build` and `act` may move it
	 * with view_select(). */
	struct place {
		size_t block, row;
	} cursor, top;
	int shift;   /* how many cells of each source line have been scrolled off to the left */
	bool placed; /* the cursor has been put somewhere */
	bool built, ever_built;
	unsigned version;
	uint64_t opened_tables; /* a bit for each table of a page that is no longer shortened */
};

struct view *view_new(const struct view_ops *ops, struct session *session, struct link subject,
		      struct job *job);
void view_free(struct view *view);
/* Builds the view if it is out of date, and arranges the first `rows` rows of its tables. */
bool view_refresh(struct view *view, size_t rows, struct job *job);

/* Has the view built again before it is next drawn. */
static inline void view_invalidate(struct view *view)
{
	view->built = false;
}

static inline bool view_is_current(const struct view *view)
{
	return view->built && view->version == view->session->version;
}

/* Whether the view is built for the screen or a text report, and not for CSV or JSON. */
static inline bool view_is_for_people(const struct view *view)
{
	return view->session->browsing || view->session->settings.format == REPORT_TEXT;
}

const char *view_lacks(const struct view *view);
/* For a hint: whether no binary is attached, or the one that is gives no lines. */
bool view_needs_binary(const struct view *view);
struct cell_format view_cell_format(const struct view *view);
/* A NULL or empty key chooses the view's default. */
void view_sort(struct view *view, const char *key, bool reverse);

/* Returns the table under the cursor, or else the first table, or else NULL. */
struct table *view_table(const struct view *view);
/* Returns how many rows the table in this block shows. A page shortens a long one. */
size_t view_shown_rows(const struct view *view, size_t block);
/* Returns the table under the cursor and stores the item, or returns NULL if there is none. */
const struct table *view_selected(const struct view *view, size_t *item);
/* Puts the cursor on a position of one of the view's tables. */
void view_select(struct view *view, const struct table *table, size_t position);
/* Returns the first name in the selected row, wherever the row leads. */
struct name_ref view_row_name(const struct view *view);
/* Returns where Enter leads, or all zeros if it leads nowhere. */
struct link view_link(const struct view *view);

#endif
