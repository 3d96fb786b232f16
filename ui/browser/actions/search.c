/* Searches the text of a page, as less does. Lists are filtered instead. */
#include "ui/browser/actions/actions.h"
#include "ui/browser/tabs.h"

bool is_searchable(const struct browser *browser)
{
	return browser->stacks[browser->tab].len > 1 && !current_view(browser)->ops->list;
}

static bool cursor_line_matches(struct flow flow, struct pattern *pattern, struct job *job)
{
	struct line line = { .limit = NO_LIMIT };
	size_t from, to;

	pane_draw_whole_line(flow, flow_cursor(flow.view), &line, job);

	bool matches = buffer_ok(&line.bytes, job) && line.width &&
		       pattern_find(pattern, buffer_text(&line.bytes), &from, &to);

	line_free(&line);
	return matches;
}

/* A page opens in its middle, so the search goes on from the other end. */
static bool move_to_text(struct flow flow, struct pattern *pattern, bool forward, struct job *job)
{
	for (size_t steps = 0, wraps = 0; wraps < 2 && job_step(job, "Searching", steps, 0);
	     steps++) {
		if (!flow_move(flow, forward)) {
			flow_move_to_end(flow, !forward);
			wraps++;
		}
		if (cursor_line_matches(flow, pattern, job))
			return true;
	}
	return false;
}

void search_again(struct browser *browser, enum action action, struct job *job)
{
	if (!browser->search.len) {
		session_say(browser->session,
			    "There is no search to repeat. Press / to start one.");
		return;
	}

	struct flow flow = { current_view(browser), browser->layout.width };
	struct place start = flow.view->cursor;
	struct pattern *pattern = pattern_new(buffer_string(&browser->search), job);

	if (!pattern || !move_to_text(flow, pattern, action != ACTION_PREVIOUS_MATCH, job)) {
		flow.view->cursor = start;
		if (job_ok(job))
			session_say(browser->session, "Nothing on this page matches.");
	}
	pattern_free(pattern);
}

/* An empty answer repeats the last search. */
static void search_answered(struct browser *browser, const char *text, size_t choice,
			    struct job *job)
{
	if (*text) {
		buffer_free(&browser->search);
		buffer_add(&browser->search, text_of(text));
	}
	if (buffer_ok(&browser->search, job) && view_refresh(current_view(browser), 0, job))
		search_again(browser, ACTION_NEXT_MATCH, job);
}

void ask_for_search(struct browser *browser, enum action action, struct job *job)
{
	prompt_ask(
		&browser->prompt,
		(struct question){ PROMPT_TEXT, "Search this page: ", .answered = search_answered },
		"");
}
