/* Expands and completes a path that is typed into a prompt. */
#include "ui/browser/prompt/prompt.h"

#include <glob.h>

const char *typed_path(const char *typed, struct buffer *out)
{
	const char *home = getenv("HOME");

	out->len = 0;
	if (home && !strncmp(typed, "~/", 2))
		buffer_printf(out, "%s%s", home, typed + 1);
	else
		buffer_add(out, text_of(strcmp(typed, "-") ? typed : "./-"));
	return buffer_string(out);
}

static size_t common_length(char *const *paths, size_t count)
{
	size_t len = strlen(paths[0]);

	for (size_t i = 1; i < count; i++)
		while (strncmp(paths[0], paths[i], len) != 0)
			len--;
	/* Do not stop in the middle of a UTF-8 character. */
	while (len && (paths[0][len] & 0xc0) == 0x80)
		len--;
	return len;
}

static void offer(struct prompt *prompt, const glob_t *found, struct job *job)
{
	struct text common = { found->gl_pathv[0],
			       common_length(found->gl_pathv, found->gl_pathc) };
	size_t slash = text_find_last(common, '/');
	size_t folder = slash < common.len ? slash + 1 : 0;

	prompt->text.len = 0;
	buffer_add(&prompt->text, common);
	for (size_t i = 0; found->gl_pathc > 1 && i < found->gl_pathc; i++)
		prompt_add_choice(prompt, text_of(found->gl_pathv[i] + folder), job);
}

void complete_path(struct prompt *prompt, struct job *job)
{
	struct buffer path = { 0 }, pattern = { 0 };
	glob_t found = { 0 };

	for (const char *at = typed_path(buffer_string(&prompt->text), &path); *at; at++) {
		if (strchr("*?[\\", *at))
			buffer_byte(&pattern, '\\');
		buffer_byte(&pattern, *at);
	}
	buffer_byte(&pattern, '*');
	if (buffer_ok(&path, job) && buffer_ok(&pattern, job) &&
	    !glob(buffer_string(&pattern), GLOB_MARK, NULL, &found))
		offer(prompt, &found, job);
	globfree(&found);
	buffer_free(&path);
	buffer_free(&pattern);
}
