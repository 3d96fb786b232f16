/* Draws the tab bar and the status line. */
#include "ui/browser/draw/frame.h"

#include "src/base/number.h"
#include "ui/browser/tabs.h"
#include "ui/document/figures.h"

enum {
	ALL_TITLES_WIDTH = 66,
	LONGEST_PATTERN = 16,
	MOST_MESSAGE_LINES = 8,
};

static bool add_at_right(struct line *line, const struct line *more)
{
	if (line->width + more->width + 1 > line->limit)
		return false;
	line_pad_to(line, line->limit - more->width);
	line_append(line, more);
	return true;
}

/* Names the file and, if it has several data sets, the one that is shown. */
static void describe_source(const struct browser *browser, bool with_file, struct line *line)
{
	const struct session *session = browser->session;
	const struct side *side = session->shown;
	const struct query *query = study_query(side->study);
	bool several = side_has(side, TRAIT_AFTER_INLINING) || side_has(side, TRAIT_ALLOCATIONS);
	bool heap = (study_traits(side->study) & TRAIT_ALLOCATIONS) ||
		    (browser->tab == TAB_HEAP && side_has(side, TRAIT_ALLOCATIONS));

	if (with_file && !session->base)
		line_puts(line, STYLE_DIM, side_title(side));
	if (!heap && !several)
		return;
	line_puts(line, STYLE_DIM, line->width ? " " : "");
	line_puts(line, STYLE_KEY, heap ? metric_name(query->metric) : data_set_name(query->data));
}

void draw_tab_bar(struct browser *browser, const struct canvas *screen)
{
	struct line *line = &screen->lines[0], source = { .limit = NO_LIMIT };

	for (enum tab_id tab = 0; tab < TABS; tab++) {
		bool current = tab == browser->tab;
		bool titled = current || screen->width >= ALL_TITLES_WIDTH;
		unsigned style = tab_has_data(browser, tab) ? STYLE_PLAIN : STYLE_DIM;

		line_printf(line, current ? STYLE_KEY | STYLE_REVERSE : style, "%c%u%s%s%c",
			    current ? '[' : ' ', tab + 1, titled ? " " : "",
			    titled ? tab_title(tab) : "", current ? ']' : ' ');
		browser->layout.tab_ends[tab] = line->width;
	}
	describe_source(browser, true, &source);
	if (!add_at_right(line, &source) &&
	    (browser->layout.cursor_y == 1 || browser->layout.banner_height ||
	     !browser->hits.at[1].in_document || !current_view(browser)->ops->list ||
	     !add_at_right(&screen->lines[1], &source))) {
		line_reset(&source, NO_LIMIT);
		describe_source(browser, false, &source);
		add_at_right(line, &source);
	}
	line_free(&source);
}

static void add_hint(struct line *line, struct hint hint)
{
	const char *keys = binding_of(hint.action)->keys;

	line_puts(line, STYLE_PLAIN, " ");
	line_add(line, STYLE_KEY, (struct text){ keys, strcspn(keys, " ") });
	line_printf(line, STYLE_PLAIN, " %s ", hint.word);
}

/* Adds as many key hints as fit, and always the one for help. */
static void add_hints(const struct browser *browser, struct line *line)
{
	const struct view_ops *ops = current_view(browser)->ops;
	bool on_page = browser->stacks[browser->tab].len > 1;
	struct line hints = { 0 };

	for (size_t count = COUNT_OF(ops->hints) + 1; count-- > 0;) {
		line_reset(&hints, NO_LIMIT);
		if (on_page)
			add_hint(&hints, (struct hint){ ACTION_BACK, "back" });
		for (size_t i = 0; i < count && tab_has_data(browser, browser->tab); i++)
			if (ops->hints[i].action &&
			    (!ops->hints[i].applies ||
			     ops->hints[i].applies(current_view(browser))) &&
			    !(on_page && ops->hints[i].action == ACTION_BACK))
				add_hint(&hints, ops->hints[i]);
		add_hint(&hints, (struct hint){ ACTION_HELP, "help" });
		if (add_at_right(line, &hints))
			break;
	}
	line_free(&hints);
}

static void add_skipped_files(const struct session *session, struct line *line)
{
	size_t skipped = session->shown->profile->files_skipped +
			 (session->base ? session->base->profile->files_skipped : 0);

	if (!skipped)
		return;
	line_printf(line, STYLE_WARNING | STYLE_REVERSE, " %s file%s skipped: see Info ",
		    figure_count(skipped).text, plural(skipped));
	line_puts(line, STYLE_PLAIN, " ");
}

/* It stays on every screen, since an error makes the figures of every screen wrong. */
static void add_errors(const struct session *session, struct line *line)
{
	size_t errors =
		findings_count_errors(&session->shown->profile->warnings) +
		(session->base ? findings_count_errors(&session->base->profile->warnings) : 0);

	if (!errors)
		return;
	line_printf(line, STYLE_WARNING | STYLE_REVERSE, " %zu error%s: see Info ", errors,
		    plural(errors));
	line_puts(line, STYLE_PLAIN, " ");
}

static bool is_literal(const struct browser *browser, enum pattern_role role)
{
	const struct pattern *pattern = study_pattern(browser->session->shown->study, role);

	return pattern && pattern_problem(pattern);
}

static void add_patterns(const struct browser *browser, struct line *line)
{
	static const char *const marks[PATTERN_ROLES] = { "/", "!", "fold " };
	enum ran_filter ran = study_data(browser->session->shown->study)->ran;

	if (ran != RAN_ANY && shows_what_ran(browser)) {
		line_puts(line, STYLE_BOLD, ran == RAN_YES ? "[ran]  " : "[no count]  ");
	}
	for (enum pattern_role role = 0; role < PATTERN_ROLES; role++) {
		struct text pattern = buffer_text(&browser->patterns[role]);
		size_t len = text_fit(pattern, LONGEST_PATTERN);

		if (!pattern.len)
			continue;
		line_puts(line, STYLE_KEY, marks[role]);
		line_add(line, STYLE_BOLD, text_slice(pattern, 0, len));
		line_puts(line, STYLE_BOLD, len < pattern.len ? ellipsis() : "");
		line_puts(line, STYLE_WARNING, is_literal(browser, role) ? " (literal)  " : "  ");
	}
}

static struct text status_of(const struct browser *browser)
{
	return browser->view_ready ? current_view(browser)->document.status : TEXT("");
}

static int draw_prompt(const struct browser *browser, struct line *line)
{
	int caret = prompt_draw(&browser->prompt, line);
	struct line result = { .limit = MAX(line->limit - line->width - 2, 0) };

	if (browser->prompt.question.changed) {
		if (is_literal(browser, browser->edited))
			line_puts(&result, STYLE_WARNING, "matched literally  ");
		line_add(&result, STYLE_PLAIN, status_of(browser));
	}
	add_at_right(line, &result);
	line_free(&result);
	return caret;
}

/* An error's remedy is at its end, so a message takes the lines that it needs. */
static void draw_message(struct text message, const struct canvas *screen)
{
	struct text parts[MOST_MESSAGE_LINES];
	int count = 0;

	while (message.len && count < MIN(screen->height, MOST_MESSAGE_LINES))
		parts[count++] = wrap_line(&message, screen->width);
	for (int i = 0; i < count; i++) {
		struct line *line = &screen->lines[screen->height - count + i];

		line_reset(line, screen->width);
		line_add(line, STYLE_WARNING, parts[i]);
	}
}

int draw_status_bar(const struct browser *browser, const struct canvas *screen)
{
	struct line *line = &screen->lines[screen->height - 1];

	if (prompt_is_open(&browser->prompt))
		return draw_prompt(browser, line);
	if (browser->session->message.len) {
		draw_message(buffer_text(&browser->session->message), screen);
		return -1;
	}
	add_errors(browser->session, line);
	add_skipped_files(browser->session, line);
	add_patterns(browser, line);
	line_add(line, STYLE_PLAIN, status_of(browser));
	add_hints(browser, line);
	return -1;
}
