/* Edits and draws the prompt in the status line. */
#include "ui/browser/prompt/prompt.h"

#include "src/base/number.h"

void prompt_ask(struct prompt *prompt, struct question question, const char *text)
{
	prompt_close(prompt);
	prompt->question = question;
	buffer_add(&prompt->text, text_of(text));
	prompt->caret = prompt->text.len;
}

bool prompt_add_choice(struct prompt *prompt, struct text choice, struct job *job)
{
	struct text copy = arena_copy(&prompt->arena, choice);

	return (copy.at && vec_push(&prompt->choices, copy)) || job_no_memory(job);
}

void prompt_close(struct prompt *prompt)
{
	buffer_free(&prompt->text);
	vec_free(&prompt->choices);
	arena_free(&prompt->arena);
	*prompt = (struct prompt){ 0 };
}

static void finish(struct prompt *prompt, struct browser *browser, bool answered, struct job *job)
{
	struct prompt done = *prompt;

	*prompt = (struct prompt){ 0 };
	if (answered && done.question.answered)
		done.question.answered(browser, buffer_string(&done.text), done.chosen, job);
	if (!answered && done.question.dismissed)
		done.question.dismissed(browser, job);
	prompt_close(&done);
}

static bool is_inside_character(const struct prompt *prompt, size_t at)
{
	return at && at < prompt->text.len && (prompt->text.at[at] & 0xc0) == 0x80;
}

static size_t step(const struct prompt *prompt, bool forward)
{
	size_t at = prompt->caret;

	if (at == (forward ? prompt->text.len : 0))
		return at;
	do
		at = forward ? at + 1 : at - 1;
	while (is_inside_character(prompt, at));
	return at;
}

static size_t word_start(const struct prompt *prompt)
{
	size_t at = step(prompt, false);

	while (at && !strchr("/: |", prompt->text.at[at - 1]))
		at--;
	return at;
}

static void erase_back_to(struct prompt *prompt, size_t from)
{
	if (from == prompt->caret)
		return;
	memmove(prompt->text.at + from, prompt->text.at + prompt->caret,
		prompt->text.len - prompt->caret);
	prompt->text.len -= prompt->caret - from;
	prompt->caret = from;
}

static void insert(struct prompt *prompt, int byte)
{
	if (!buffer_extend(&prompt->text, 1))
		return;

	char *at = prompt->text.at + prompt->caret++;

	memmove(at + 1, at, prompt->text.len - prompt->caret);
	*at = (char)byte;
}

static bool move_caret(struct prompt *prompt, int code)
{
	if (code == PRESS_LEFT || code == PRESS_RIGHT)
		prompt->caret = step(prompt, code == PRESS_RIGHT);
	else if (code == PRESS_HOME || code == CONTROL('a'))
		prompt->caret = 0;
	else if (code == PRESS_END || code == CONTROL('e'))
		prompt->caret = prompt->text.len;
	else
		return false;
	return true;
}

static bool edit(struct prompt *prompt, int code)
{
	if (code == PRESS_BACKSPACE)
		erase_back_to(prompt, step(prompt, false));
	else if (code == CONTROL('u'))
		erase_back_to(prompt, 0);
	else if (code == CONTROL('w'))
		erase_back_to(prompt, word_start(prompt));
	else if (code >= ' ' && code < PRESS_UP)
		insert(prompt, code);
	else
		return false;
	return true;
}

static void choose(struct prompt *prompt, struct browser *browser, int code, struct job *job)
{
	enum action action = action_of(code);
	size_t count = prompt->choices.len;

	if (action == ACTION_DOWN || action == ACTION_NEXT_TAB) {
		prompt->chosen = (prompt->chosen + 1) % count;
	} else if (action == ACTION_UP || action == ACTION_PREVIOUS_TAB) {
		prompt->chosen = (prompt->chosen + count - 1) % count;
	} else if (code >= '1' && code <= '9' && (size_t)(code - '1') < count) {
		prompt->chosen = (size_t)(code - '1');
		finish(prompt, browser, true, job);
	} else if (action_may_quit(action) || action == ACTION_BACK) {
		finish(prompt, browser, false, job);
	}
}

/* These keys still move through the list that is being filtered. */
static bool reaches_the_list(int code)
{
	return (code >= PRESS_UP && code <= PRESS_END) || code == PRESS_WHEEL_UP ||
	       code == PRESS_WHEEL_DOWN || code == PRESS_F3 || code == PRESS_F10;
}

enum response prompt_press(struct prompt *prompt, struct browser *browser, struct key key,
			   struct job *job)
{
	const struct question *question = &prompt->question;

	if (question->kind == PROMPT_YES_OR_NO) {
		finish(prompt, browser, key.code == 'y' || key.code == 'Y', job);
	} else if (key.code == PRESS_ENTER || key.code == PRESS_ESCAPE) {
		finish(prompt, browser, key.code == PRESS_ENTER, job);
	} else if (question->kind == PROMPT_MENU) {
		choose(prompt, browser, key.code, job);
	} else if (key.code == PRESS_TAB && question->kind == PROMPT_PATH) {
		prompt->choices.len = 0;
		complete_path(prompt, job);
		prompt->caret = prompt->text.len;
	} else if (edit(prompt, key.code)) {
		prompt->choices.len = 0;
		if (buffer_ok(&prompt->text, job) && question->changed)
			question->changed(browser, buffer_string(&prompt->text), job);
	} else if (!move_caret(prompt, key.code) && question->changed &&
		   reaches_the_list(key.code)) {
		return NOT_HANDLED;
	}
	return HANDLED;
}

int prompt_draw(const struct prompt *prompt, struct line *line)
{
	struct text text = buffer_text(&prompt->text);
	size_t from = 0;

	line_puts(line, STYLE_KEY, prompt->question.label);

	int excess = line->width + text_width(text_slice(text, 0, prompt->caret)) + 2 - line->limit;

	if (excess > 0)
		from = MIN(text_fit(text, excess), prompt->caret);
	line_add(line, STYLE_PLAIN, text_slice(text, from, prompt->caret));

	int caret = line->width;

	line_add(line, STYLE_PLAIN, text_from(text, prompt->caret));
	return prompt->question.kind == PROMPT_MENU ? -1 : caret;
}

void prompt_draw_choices(const struct prompt *prompt, const struct canvas *canvas)
{
	bool is_menu = prompt->question.kind == PROMPT_MENU;
	size_t count = prompt->choices.len;

	if (!count || canvas->height < 2)
		return;

	size_t shown = MIN(count, (size_t)canvas->height - 1);
	size_t first = saturating_subtract(prompt->chosen + 1, shown);
	struct line *line = &canvas->lines[(size_t)canvas->height - shown - 1];

	line_reset(line, canvas->width);
	line_repeat(line, STYLE_DIM, glyph("─", "-"), canvas->width);
	for (size_t i = first; i < first + shown; i++) {
		line_reset(++line, canvas->width);
		if (is_menu)
			line_printf(line, STYLE_KEY, " %zu  ", i + 1);
		if (!is_menu && shown < count && i + 1 == shown)
			line_printf(line, STYLE_DIM, "and %zu more", count - i);
		else
			line_add(line, STYLE_PLAIN, prompt->choices.at[i]);
		if (is_menu && i == prompt->chosen) {
			line_pad_to(line, canvas->width);
			line_add_flags(line, STYLE_REVERSE);
		}
	}
}
