/* Handles the keys that move the cursor, open a page and go back. */
#include "src/base/number.h"
#include "ui/browser/actions/actions.h"
#include "ui/browser/tabs.h"
#include "ui/session/tree_choice.h"
#include "ui/views/views.h"

enum {
	SIDEWAYS_STEP = 16, /* cells */
};

static struct flow current_flow(const struct browser *browser)
{
	return (struct flow){ current_view(browser), browser->layout.width };
}

struct name_ref selected_function(const struct browser *browser)
{
	const struct view *view = current_view(browser);
	struct name_ref name = { 0 };

	if (browser->view_ready && view_is_current(view))
		name = view_link(view).name;
	return name.catalog ? name : view->subject.name;
}

/* The text and the cursor move by the same number of lines. Drawing later clamps both. */
static void turn_page(struct flow flow, int lines, bool forward)
{
	struct view *view = flow.view;
	struct place cursor = flow_cursor(view);

	for (int i = 0; i < lines && flow_step(flow, &cursor, forward); i++) {
		struct place top = view->top;

		if (flow_step(flow, &top, forward) &&
		    (!view->ops->list || top.block == view->top.block))
			view->top = top;
	}
	flow_set_cursor(view, cursor);
	if (!flow_is_stop(flow, cursor) && !flow_move(flow, forward))
		flow_move_to_end(flow, forward);
}

void move_cursor(struct browser *browser, enum action action, struct job *job)
{
	struct flow flow = current_flow(browser);
	bool forward = action == ACTION_DOWN || action == ACTION_PAGE_DOWN ||
		       action == ACTION_HALF_PAGE_DOWN || action == ACTION_LAST;
	int page = browser->layout.pane_height - 2;

	if (action == ACTION_FIRST || action == ACTION_LAST)
		flow_move_to_end(flow, forward);
	else if (action == ACTION_PAGE_UP || action == ACTION_PAGE_DOWN)
		turn_page(flow, MAX(page, 1), forward);
	else if (action == ACTION_HALF_PAGE_UP || action == ACTION_HALF_PAGE_DOWN)
		turn_page(flow, MAX(page / 2, 1), forward);
	else
		flow_move(flow, forward);
}

static bool shows_source(const struct document *document)
{
	for (size_t block = 0; block < document->blocks.len; block++) {
		const struct table *table = document->blocks.at[block].table;

		for (size_t i = 0; table && i < table->columns.len; i++)
			if (table->columns.at[i].scrolls &&
			    table->columns.at[i].audience != FOR_DATA)
				return true;
	}
	return false;
}

void scroll_sideways(struct browser *browser, enum action action, struct job *job)
{
	struct view *view = current_view(browser);
	int shift = view->shift + (action == ACTION_RIGHT ? SIDEWAYS_STEP : -SIDEWAYS_STEP);

	if (shows_source(&view->document))
		view->shift = MAX(shift, 0);
	else
		explain_idle_key(browser->session);
}

static bool selection_matches(const struct browser *browser, struct job *job)
{
	struct name_ref name = view_link(current_view(browser)).name;
	const struct matches *matches =
		study_matches(session_side_of(browser->session, name)->study, job);

	return name.catalog && matches && bitset_has(matches->names[PATTERN_FILTER], name.id);
}

void move_to_match(struct browser *browser, enum action action, struct job *job)
{
	struct flow flow = current_flow(browser);
	struct place start = flow.view->cursor;

	if (!browser->patterns[PATTERN_FILTER].len) {
		session_say(browser->session, "There is no filter to match. Press / to set one.");
		return;
	}
	for (size_t steps = 0;
	     job_tick(job, "Searching", steps, 0) && flow_move(flow, action == ACTION_NEXT_MATCH);
	     steps++)
		if (selection_matches(browser, job))
			return;
	flow.view->cursor = start;
	session_say(browser->session, "No more matches.");
}

void open_selection(struct browser *browser, enum action action, struct job *job)
{
	struct view *view = current_view(browser);

	if (flow_on_more(view))
		view->opened_tables |= UINT64_C(1) << view->cursor.block % 64;
	else
		pages_open(browser, view_link(view), job);
}

void open_lines(struct browser *browser, enum action action, struct job *job)
{
	if (current_view(browser)->ops == &lines_view)
		session_say(browser->session, "This is already the list of the hottest lines.");
	else
		pages_open(browser, (struct link){ .page = &lines_view }, job);
}

/* Undoes the changes that were made since the last screen. Returns whether there were any. */
static bool return_to_shown(struct browser *browser, struct job *job)
{
	struct shown *shown = &browser->shown;
	struct settings *settings = &browser->session->settings;
	bool same_tab = shown->tab == browser->tab;
	struct view *view = current_view(browser);
	bool same_order = !strcmp(view->order.key, shown->order.key) &&
			  view->order.reverse == shown->order.reverse;

	if (same_tab && same_order && settings->invert == shown->settings.invert &&
	    settings->by == shown->settings.by && settings->by_given == shown->settings.by_given &&
	    settings->grouped == shown->settings.grouped &&
	    settings->query.form == shown->settings.query.form &&
	    settings->query.data == shown->settings.query.data)
		return false;
	if (same_tab)
		view_sort(view, shown->order.key, shown->order.reverse);
	browser->tab = shown->tab;
	memcpy(shown->settings.query.patterns, settings->query.patterns,
	       sizeof settings->query.patterns);
	*settings = shown->settings;
	session_changed(browser->session, job);
	return true;
}

void go_back(struct browser *browser, enum action action, struct job *job)
{
	if ((!browser->view_ready && return_to_shown(browser, job)) || pages_close(browser))
		return;
	for (enum pattern_role role = 0; role < PATTERN_ROLES; role++) {
		if (browser->patterns[role].len) {
			browser->carried = selected_function(browser);
			set_pattern(browser, role, "", job);
			return;
		}
	}
}

/* The Tree tab takes the key itself. */
void explain_branches(struct browser *browser, enum action action, struct job *job)
{
	session_say(browser->session, "Only the Tree tab has branches. Press 2 to go there.");
}

void open_calls(struct browser *browser, enum action action, struct job *job)
{
	if (current_view(browser)->ops != &calls_view)
		pages_open(browser, (struct link){ &calls_view }, job);
}

static void next_tree(struct browser *browser, struct job *job)
{
	struct session *session = browser->session;
	enum tree_by shown, next;

	if (!session_tree(session, &shown, job) || !session_next_tree(session, &next, job))
		return;
	if (next == shown) {
		session_say(session, "This profile has no other tree.");
		return;
	}
	if (browser->user_selected)
		browser->carried = selected_function(browser);
	session->settings.by = next;
	session->settings.by_given = true;
	browser->view_ready = false;
	session_changed(session, job);
}

/* The keys H, i and t act on trees, so in other tabs they lead to the Tree tab. */
void show_in_tree(struct browser *browser, enum action action, struct job *job)
{
	struct session *session = browser->session;
	bool in_tree = browser->stacks[browser->tab].len == 1 &&
		       (browser->tab == TAB_TREE || browser->tab == TAB_FLAME);

	if (!in_tree) {
		struct name_ref name = selected_function(browser);

		browser->tab = TAB_TREE;
		tabs_switch(browser, TAB_TREE);
		browser->carried = name;
		browser->view_ready = false;
	}
	if (action == ACTION_INVERT) {
		session->settings.invert = !in_tree || !session->settings.invert;
		session_changed(session, job);
	} else if (action == ACTION_NEXT_TREE) {
		next_tree(browser, job);
	} else if (!in_tree) {
		browser->deferred = action;
	}
}
