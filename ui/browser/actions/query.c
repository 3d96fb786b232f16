/* Handles the keys that change the patterns, the sort order, the settings and the data set. */
#include "ui/browser/actions/actions.h"
#include "ui/browser/tabs.h"

/* Moves to the top of a list whose rows are about to change. A tree keeps its own place. */
static void move_to_top(struct view *view)
{
	const struct table *table = view_table(view);

	if (view->ops->list && table && !table->own_order)
		view->cursor.row = view->top.row = 0;
}

static void apply_new_query(struct browser *browser, struct job *job)
{
	for (enum tab_id tab = 0; tab < TABS; tab++)
		move_to_top(browser->stacks[tab].at[0]);
	browser->view_ready = false;
	session_changed(browser->session, job);
}

void set_pattern(struct browser *browser, enum pattern_role role, const char *text, struct job *job)
{
	struct buffer *pattern = &browser->patterns[role];

	if (text_equal(buffer_text(pattern), text_of(text)))
		return;
	buffer_free(pattern);
	buffer_add(pattern, text_of(text));
	browser->session->settings.query.patterns[role] = buffer_string(pattern);
	apply_new_query(browser, job);
	buffer_ok(pattern, job);
}

static void pattern_changed(struct browser *browser, const char *text, struct job *job)
{
	set_pattern(browser, browser->edited, text, job);
}

static void pattern_dismissed(struct browser *browser, struct job *job)
{
	pattern_changed(browser, buffer_string(&browser->kept_text), job);
}

void ask_for_pattern(struct browser *browser, enum action action, struct job *job)
{
	static const char *const labels[PATTERN_ROLES] = { "Filter: ", "Exclude: ", "Fold: " };
	enum pattern_role role = action == ACTION_FILTER    ? PATTERN_FILTER
				 : action == ACTION_EXCLUDE ? PATTERN_EXCLUDE
							    : PATTERN_FOLD;

	browser->edited = role;
	buffer_free(&browser->kept_text);
	buffer_add(&browser->kept_text, buffer_text(&browser->patterns[role]));
	prompt_ask(&browser->prompt,
		   (struct question){ PROMPT_TEXT, labels[role], .changed = pattern_changed,
				      .dismissed = pattern_dismissed },
		   buffer_string(&browser->kept_text));
}

static bool can_sort_by(const struct column *column)
{
	return column->id && column->value && (column->audience != FOR_DATA || column->on_demand);
}

static void set_order(struct browser *browser, const char *key, bool reverse)
{
	struct view *view = current_view(browser);

	move_to_top(view);
	view_sort(view, key, reverse);
	browser->view_ready = false;
}

void sort_by_column(struct browser *browser, const struct table *table, const struct column *column)
{
	if (!column || !can_sort_by(column))
		return;

	bool again = table->sort && !strcmp(table->sort, column->id);

	set_order(browser, column->id, again && !table->reverse);
}

void change_order(struct browser *browser, enum action action, struct job *job)
{
	const struct table *table = view_table(current_view(browser));

	if (!table || !table->columns.len)
		return;
	if (action == ACTION_REVERSE) {
		set_order(browser, table->sort, !table->reverse);
		return;
	}

	size_t count = table->columns.len, stride = action == ACTION_SORT_RIGHT ? 1 : count - 1;
	size_t at = action == ACTION_SORT_RIGHT ? count - 1 : 0;

	for (size_t i = 0; table->sort && i < count; i++)
		if (can_sort_by(&table->columns.at[i]) &&
		    !strcmp(table->columns.at[i].id, table->sort))
			at = i;
	for (size_t tried = 0; tried < count; tried++) {
		at = (at + stride) % count;
		if (can_sort_by(&table->columns.at[at])) {
			set_order(browser, table->columns.at[at].id, false);
			return;
		}
	}
}

void change_setting(struct browser *browser, enum action action, struct job *job)
{
	static const char *const forms[NAME_FORMS] = { "short names",
						       "full names, with their parameters",
						       "raw names, as the profile stores them" };
	struct session *session = browser->session;
	struct settings *settings = &session->settings;

	if (action == ACTION_GROUP) {
		settings->grouped = !settings->grouped;
		if (settings->by == BY_SCOPES || settings->by == BY_FILES)
			settings->by = settings->grouped ? BY_FILES : BY_SCOPES;
		apply_new_query(browser, job);
		return;
	}
	if (action == ACTION_COUNTS) {
		settings->counts = !settings->counts;
	} else {
		settings->query.form = (settings->query.form + 1) % NAME_FORMS;
		session_say(session, "Showing %s.", forms[settings->query.form]);
	}
	browser->view_ready = false;
	session_changed(session, job);
}

void change_ran(struct browser *browser, enum action action, struct job *job)
{
	static const enum ran_filter next[] = {
		[RAN_ANY] = RAN_NO, [RAN_NO] = RAN_YES, [RAN_YES] = RAN_ANY
	};
	struct session *session = browser->session;

	if (session->base) {
		session_say(
			session,
			"That works on one profile only. In a comparison, s filters by status.");
	} else if (!(study_traits(session->shown->study) & TRAIT_COUNTERS)) {
		session_say(session,
			    "Only a counter profile lists the functions that did not run.");
	} else if (!shows_what_ran(browser)) {
		session_say(session, "That works only in the Functions, Tree and Flame tabs.");
	} else {
		session->settings.query.ran = next[session->settings.query.ran];
		apply_new_query(browser, job);
	}
}

/* Whether `d` stops at this data set and metric. Only allocations have a choice of metrics. */
static bool can_weigh_by(const struct session *session, const struct data_set *set,
			 enum metric metric)
{
	if (!profile_has(set->profile, set->id) || set->weighed_by != set->id)
		return false;
	if (!(set->traits & TRAIT_ALLOCATIONS))
		return !metric && set != study_data(session->shown->study);
	return !side_lacks_metric(session->shown, metric) &&
	       !side_lacks_metric(session->base, metric);
}

/* Steps through one cycle of all data sets and their metrics. */
void change_data(struct browser *browser, enum action action, struct job *job)
{
	const unsigned stops = DATA_SETS * METRICS;
	struct session *session = browser->session;
	struct study *study = session->shown->study;
	struct query *query = &session->settings.query;
	bool metric_only = current_view(browser)->ops->shows_allocations &&
			   side_has(session->shown, TRAIT_ALLOCATIONS);
	const struct data_set *from =
		metric_only ? study_data_with(study, TRAIT_ALLOCATIONS) : study_data(study);

	for (unsigned step = 1; step < stops; step++) {
		unsigned at = (from->id * METRICS + query->metric + step) % stops;
		const struct data_set *set = study_data_set(study, at / METRICS);
		bool has_metrics = set->traits & TRAIT_ALLOCATIONS;

		if ((metric_only && set != from) || !can_weigh_by(session, set, at % METRICS))
			continue;
		if (!metric_only)
			query->data = set->id;
		query->metric = at % METRICS;
		session_say(session, "Showing %s%s%s.", data_set_name(set->id),
			    has_metrics ? " by " : "",
			    has_metrics ? metric_name(query->metric) : "");
		apply_new_query(browser, job);
		return;
	}
	session_say(session,
		    "This profile holds only one kind of data, so there is no other to switch to.");
}
