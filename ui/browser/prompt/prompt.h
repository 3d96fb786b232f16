/* A question in the status line: a text to type, a path to complete, or a choice from a menu. */
#ifndef PGO_UI_BROWSER_PROMPT_PROMPT_H
#define PGO_UI_BROWSER_PROMPT_PROMPT_H

#include "src/base/arena.h"
#include "ui/browser/terminal/keys.h"
#include "ui/document/line.h"

struct browser;

enum prompt_kind {
	PROMPT_CLOSED,
	PROMPT_TEXT,
	PROMPT_PATH,
	PROMPT_MENU,
	PROMPT_YES_OR_NO,
};

struct question {
	enum prompt_kind kind;
	const char *label;
	/* Each may be NULL. The last two run once the prompt is closed, and may ask again. */
	void (*changed)(struct browser *browser, const char *text, struct job *job);
	void (*answered)(struct browser *browser, const char *text, size_t choice, struct job *job);
	void (*dismissed)(struct browser *browser, struct job *job);
};

struct prompt {
	struct question question;
	struct buffer text;
	size_t caret;
	VEC(struct text) choices; /* a menu's, or the completions of a path */
	size_t chosen;
	struct arena arena;
};

void prompt_ask(struct prompt *prompt, struct question question, const char *text);
bool prompt_add_choice(struct prompt *prompt, struct text choice, struct job *job);
void prompt_close(struct prompt *prompt);

/* Reports a failure only through the job. */
enum response prompt_press(struct prompt *prompt, struct browser *browser, struct key key,
			   struct job *job);

/* Returns the column of the caret, or -1. */
int prompt_draw(const struct prompt *prompt, struct line *line);
/* Draws the choices over the last lines of the canvas. */
void prompt_draw_choices(const struct prompt *prompt, const struct canvas *canvas);

/* Expands ~/, and makes "-" a file's name, not a standard stream. The result lives in `out`. */
const char *typed_path(const char *typed, struct buffer *out);
/* Extends the text as far as all files that start with it agree, and lists them if they differ. */
void complete_path(struct prompt *prompt, struct job *job);

static inline bool prompt_is_open(const struct prompt *prompt)
{
	return prompt->question.kind != PROMPT_CLOSED;
}

#endif
