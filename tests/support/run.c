#include <locale.h>
#include <stdio.h>
#include <unistd.h>

#include "tests/support/screen.h"
#include "tests/support/words.h"
#include "ui/cli/run.h"

struct capture {
	int target, saved;
	FILE *file;
};

void split_words(const char *arguments, struct words *words)
{
	char *rest = NULL;

	*words = (struct words){ 0 };
	snprintf(words->text, sizeof words->text, "pgoview %s", arguments);
	for (char *word = strtok_r(words->text, " ", &rest); word;
	     word = strtok_r(NULL, " ", &rest))
		words->at[words->count++] = word;
}

static struct capture start_capture(int target)
{
	struct capture capture = { target, dup(target), tmpfile() };

	require(capture.file);
	fflush(NULL);
	dup2(fileno(capture.file), target);
	return capture;
}

static const char *end_capture(struct capture capture, struct buffer *text)
{
	fflush(NULL);
	dup2(capture.saved, capture.target);
	close(capture.saved);
	rewind(capture.file);
	text->len = 0;
	for (int byte; (byte = getc(capture.file)) != EOF;)
		buffer_byte(text, byte);
	fclose(capture.file);
	return buffer_string(text);
}

struct run run_pgoview(const char *arguments)
{
	static struct buffer out, err;
	struct session session = { 0 };
	struct words words;
	struct run run;

	require(setlocale(LC_CTYPE, "C.UTF-8"));
	split_words(arguments, &words);

	struct capture out_capture = start_capture(STDOUT_FILENO);
	struct capture err_capture = start_capture(STDERR_FILENO);

	run.status = (int)run_program(words.count, words.at, &session);
	session_close(&session);
	run.err = end_capture(err_capture, &err);
	run.out = end_capture(out_capture, &out);
	run.out_len = out.len;
	return run;
}

const char *output_of(const char *arguments)
{
	struct run run = run_pgoview(arguments);

	assert_int_equal(run.status, 0);
	return run.out;
}
