/* Offers each key or click to the current view, and then to the shared handlers. */
#include "ui/browser/actions/actions.h"
#include "ui/browser/tabs.h"

enum {
	WHEEL_ROWS = 3,
};

static handler *const handlers[ACTIONS] = {
	[ACTION_UP] = move_cursor,
	[ACTION_DOWN] = move_cursor,
	[ACTION_LEFT] = scroll_sideways,
	[ACTION_RIGHT] = scroll_sideways,
	[ACTION_PAGE_UP] = move_cursor,
	[ACTION_PAGE_DOWN] = move_cursor,
	[ACTION_FIRST] = move_cursor,
	[ACTION_LAST] = move_cursor,
	[ACTION_NEXT_MATCH] = move_to_match,
	[ACTION_PREVIOUS_MATCH] = move_to_match,
	[ACTION_OPEN] = open_selection,
	[ACTION_BACK] = go_back,
	[ACTION_HOT_PATH] = show_in_tree,
	[ACTION_INVERT] = show_in_tree,
	[ACTION_NEXT_TREE] = show_in_tree,
	[ACTION_CALLS] = open_calls,
	[ACTION_HELP] = show_help,
	[ACTION_FILTER] = ask_for_pattern,
	[ACTION_EXCLUDE] = ask_for_pattern,
	[ACTION_FOLD] = ask_for_pattern,
	[ACTION_SORT_LEFT] = change_order,
	[ACTION_SORT_RIGHT] = change_order,
	[ACTION_REVERSE] = change_order,
	[ACTION_NAME_FORM] = change_setting,
	[ACTION_COUNTS] = change_setting,
	[ACTION_GROUP] = change_setting,
	[ACTION_DATA] = change_data,
	[ACTION_COMPARE] = ask_for_comparison,
	[ACTION_SWAP] = swap_sides,
	[ACTION_RELOAD] = reload,
	[ACTION_WRITE] = ask_for_output,
	[ACTION_COPY] = copy_name,
	[ACTION_EDIT] = edit_source,
	[ACTION_STATUS] = explain_status,
	[ACTION_LINES] = open_lines,
	[ACTION_BINARY] = ask_for_binary,
	[ACTION_RAN] = change_ran,
	[ACTION_HALF_PAGE_UP] = move_cursor,
	[ACTION_HALF_PAGE_DOWN] = move_cursor,
	[ACTION_WHOLE_BRANCH] = explain_branches,
};

/* These take the place of the others on a page of text. */
static handler *const search_handlers[ACTIONS] = {
	[ACTION_FILTER] = ask_for_search,
	[ACTION_NEXT_MATCH] = search_again,
	[ACTION_PREVIOUS_MATCH] = search_again,
};

void explain_idle_key(struct session *session)
{
	session_say(session, "That key does nothing here. Press ? for the list of keys.");
}

static void perform(struct browser *browser, enum action action, struct job *job)
{
	struct view *view = current_view(browser);
	bool ready = browser->view_ready && view_is_current(view);
	handler *handle = is_searchable(browser) && search_handlers[action]
				  ? search_handlers[action]
				  : handlers[action];

	if (action != ACTION_HELP && action != ACTION_BACK)
		browser->user_selected = true;
	if (ready && !view_lacks(view) && view->ops->act &&
	    view->ops->act(view, action, job) == HANDLED)
		return;
	if (handle && job_ok(job) && (ready || action_replaces_view(action)))
		handle(browser, action, job);
	else if (!handle && ready && job_ok(job))
		explain_idle_key(browser->session);
}

static void click_in_document(struct browser *browser, struct key key, struct job *job)
{
	struct view *view = current_view(browser);
	struct flow flow = { view, browser->layout.width };
	struct place place = browser->hits.at[key.y].place;
	const struct table *table = view->document.blocks.at[place.block].table;

	if (table && !place.row) {
		sort_by_column(browser, table, pane_column_at(flow, table, key.x, job));
	} else if (flow_is_stop(flow, place)) {
		flow_set_cursor(view, place);
		if (view->ops->click && view->ops->click(view, key.x, -1, job) == HANDLED)
			return;
		if (key.y == browser->layout.cursor_y)
			perform(browser, ACTION_OPEN, job);
	}
}

static void click(struct browser *browser, struct key key, struct job *job)
{
	const struct layout *layout = &browser->layout;
	struct view *view = current_view(browser);

	if (key.y < layout->body_top) {
		enum tab_id tab = 0;

		while (tab < TABS && key.x >= layout->tab_ends[tab])
			tab++;
		if (tab < TABS)
			tabs_switch(browser, tab);
		return;
	}
	if (!browser->view_ready || !view_is_current(view) || (size_t)key.y >= browser->hits.len)
		return;
	browser->user_selected = true;
	if (key.y < layout->body_top + layout->banner_height) {
		if (view->ops->click)
			view->ops->click(view, key.x, key.y - layout->body_top, job);
	} else if (browser->hits.at[key.y].in_document) {
		click_in_document(browser, key, job);
	}
}

void dispatch(struct browser *browser, struct key key, struct job *job)
{
	enum action action = action_of(key.code);
	const struct buffer *sought =
		is_searchable(browser) ? &browser->search : &browser->patterns[PATTERN_FILTER];

	if (action == ACTION_SEARCH)
		action = sought->len ? ACTION_NEXT_MATCH : ACTION_FILTER;
	if (key.code == PRESS_CLICK)
		click(browser, key, job);
	else if (key.code == PRESS_WHEEL_UP || key.code == PRESS_WHEEL_DOWN)
		for (int i = 0; i < WHEEL_ROWS; i++)
			perform(browser, key.code == PRESS_WHEEL_UP ? ACTION_UP : ACTION_DOWN, job);
	else if (action_may_quit(action))
		browser->quit = action == ACTION_QUIT || !pages_close(browser);
	else if (action == ACTION_TAB)
		tabs_switch(browser, (enum tab_id)(key.code - '1'));
	else if (action == ACTION_NEXT_TAB || action == ACTION_PREVIOUS_TAB)
		tabs_step(browser, action == ACTION_NEXT_TAB);
	else if (action != ACTION_NONE)
		perform(browser, action, job);
	else if (key.code != PRESS_NOTHING)
		explain_idle_key(browser->session);
}
