/* Runs the browser's main loop, which draws a screen and answers a key. */
#include "ui/browser/browser.h"

#include "ui/browser/actions/actions.h"
#include "ui/browser/draw/frame.h"
#include "ui/browser/tabs.h"
#include "ui/browser/terminal/terminal.h"
#include "ui/browser/work.h"

enum {
	/* So many rows are sorted before the first screen, and the rest while no key waits. */
	FIRST_ROWS = 512,
};

static void select_carried(struct browser *browser, struct view *view, struct job *job)
{
	struct table *table = view_table(view);
	size_t position;

	if (!browser->carried.catalog || view->subject.name.catalog || view_lacks(view))
		return;
	if (view->ops->seek)
		view->ops->seek(view, browser->carried, job);
	else if (view->ops->list && table && table_find(table, browser->carried, &position, job))
		view_select(view, table, position);
}

static void do_deferred(struct browser *browser, struct view *view, struct job *job)
{
	enum action action = browser->deferred;

	browser->deferred = ACTION_NONE;
	if (action && view->ops->act && !view_lacks(view))
		view->ops->act(view, action, job);
}

/* Brings the current view up to date, or records why that failed. */
static bool refresh_view(struct browser *browser, struct job *job)
{
	struct view *view = current_view(browser);

	if (view_refresh(view, FIRST_ROWS, job))
		select_carried(browser, view, job);
	if (job_ok(job) && view_refresh(view, FIRST_ROWS, job))
		do_deferred(browser, view, job);
	browser->view_ready = job_ok(job) && view_refresh(view, FIRST_ROWS, job);
	browser->failure = job->error;
	if (!browser->view_ready)
		return false;
	frame_measure(browser);
	flow_place_cursor((struct flow){ view, browser->layout.width },
			  browser->layout.pane_height);
	/* The carried function is kept until a tab that can show it is reached. */
	if (view->ops->list ? !view_lacks(view) : view->ops->seek != NULL)
		browser->carried = (struct name_ref){ 0 };
	return true;
}

static void remember_shown(struct browser *browser)
{
	browser->shown = (struct shown){ browser->tab, browser->session->settings,
					 current_view(browser)->order };
}

void browser_draw(struct browser *browser)
{
	struct job job = work_start(browser, STOP_ON_CHANGE);

	if (refresh_view(browser, &job)) {
		remember_shown(browser);
		if (frame_draw(browser, &job))
			return;
	}
	if (job.error.code == PGO_ERR_CANCELLED)
		return;
	browser->view_ready = false;
	browser->failure = job.error;
	frame_draw(browser, &(struct job){ 0 });
}

void browser_press(struct browser *browser, struct key key)
{
	struct job job = work_start(browser, STOP_ON_ESCAPE);

	if (key.code == PRESS_RESIZE)
		return;
	browser->session->message.len = 0;
	if (key.code == PRESS_HANG_UP)
		browser->quit = true;
	else if (!prompt_is_open(&browser->prompt) ||
		 prompt_press(&browser->prompt, browser, key, &job) == NOT_HANDLED)
		dispatch(browser, key, &job);
	if (job.error.code == PGO_ERR_CANCELLED)
		work_drop_escape(browser);
	if (!job_ok(&job))
		session_say(browser->session, "%s", job.error.message);
}

bool browser_start(struct browser *browser, struct session *session, struct job *job)
{
	struct settings *settings = &session->settings;

	browser->session = session;
	for (enum pattern_role role = 0; role < PATTERN_ROLES; role++) {
		const char *given = settings->query.patterns[role];

		buffer_add(&browser->patterns[role], text_of(given ? given : ""));
		settings->query.patterns[role] = buffer_string(&browser->patterns[role]);
	}
	if (!tabs_reset(browser, job))
		return false;
	/* The Heap tab is what a heap profile is opened for. */
	if ((study_traits(session->shown->study) & TRAIT_ALLOCATIONS) &&
	    tab_has_data(browser, TAB_HEAP))
		browser->tab = TAB_HEAP;
	if ((study_traits(session->shown->study) & TRAIT_CALL_ORDER) &&
	    settings->query.data != DATA_SETS && tab_has_data(browser, TAB_TIMELINE))
		browser->tab = TAB_TIMELINE;
	view_sort(current_view(browser), settings->sort, settings->reverse);
	remember_shown(browser);
	session_announce_findings(session);
	return true;
}

void browser_stop(struct browser *browser)
{
	tabs_free(browser);
	prompt_close(&browser->prompt);
	for (enum pattern_role role = 0; role < PATTERN_ROLES; role++) {
		browser->session->settings.query.patterns[role] = NULL;
		buffer_free(&browser->patterns[role]);
	}
	for (size_t y = 0; y < browser->lines.len; y++)
		line_free(&browser->lines.at[y]);
	buffer_free(&browser->search);
	buffer_free(&browser->kept_text);
	vec_free(&browser->lines);
	vec_free(&browser->hits);
}

/* Sorts the rest of a list while no key waits, so that a jump to its last row is quick. Sorting
 * by text costs several times as much, so that waits until the rows are wanted. */
static void sort_while_idle(struct browser *browser)
{
	struct job job = work_start(browser, STOP_ON_ANY_KEY);
	struct view *view = current_view(browser);

	if (!browser->view_ready || !view->ops->list || prompt_is_open(&browser->prompt))
		return;

	const struct table *table = view_table(view);

	if (table && !table_is_sorted_by_text(table))
		view_refresh(view, SIZE_MAX, &job);
}

static bool is_worth_drawing(struct browser *browser)
{
	/* Do not filter by the start of a pattern if more of it is already typed. */
	if (prompt_is_open(&browser->prompt) && work_has_keys(browser))
		return false;
	/* Do not start cancelled work again for each key that came before the Esc. */
	return browser->failure.code != PGO_ERR_CANCELLED || !work_has_stopping_key(browser);
}

static void answer_keys(struct browser *browser)
{
	while (!browser->quit) {
		if (is_worth_drawing(browser))
			browser_draw(browser);
		if (!work_has_keys(browser))
			sort_while_idle(browser);
		if (!browser->quit)
			browser_press(browser, work_next_key(browser));
	}
}

bool browse(struct session *session, struct job *job)
{
	struct browser browser = { .session = session };
	struct job loading = work_start(&browser, STOP_ON_ESCAPE);

	/* Only a slow first load takes the terminal, so that an error is one plain line. */
	pace_start(&browser.pace, SLOW_WORK_MS);
	if (session_open(session, &loading) && work_open_terminal(&browser, &loading) &&
	    browser_start(&browser, session, &loading))
		answer_keys(&browser);
	if (terminal_is_open())
		terminal_close();
	if (browser.keyboard && browser.keyboard != stdin)
		fclose(browser.keyboard);
	job->error = job_ok(&loading) && !browser.stacks[browser.tab].len ? browser.failure
									  : loading.error;
	browser_stop(&browser);
	return job_ok(job);
}
