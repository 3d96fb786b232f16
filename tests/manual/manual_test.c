/* The manual and the completions keep up with the program. */
#include <stdio.h>

#include "tests/support/screen.h"
#include "ui/browser/terminal/keys.h"

/* The words that head the entries of one section of the manual, each between blanks. */
static struct buffer entry_words(const char *heading)
{
	struct buffer page = read_file("man/pgoview.1"), words = { 0 };
	char *section = strstr(buffer_string(&page), heading);

	require(section);

	const char *end = strstr(section + 1, "\n.SH ");

	for (const char *at = section; (at = strstr(at, "\n.T")) && at < end;) {
		at = strchr(strchr(at + 1, '\n'), ' ');
		for (; *at != '\n'; at++)
			if (*at == '\\')
				at += at[1] == '&';
			else
				buffer_byte(&words, strchr("\",", *at) ? ' ' : *at);
		buffer_byte(&words, ' ');
	}
	buffer_free(&page);
	return words;
}

/* Each option of --help must be in the text, after `prefix` and before one of `endings`. */
static void check_options(struct buffer text, const char *prefix, const char *endings)
{
	const char *line = strstr(run_pgoview("--help").out, "\nOptions:");
	size_t options = 0;

	for (; line; line = strchr(line + 1, '\n')) {
		char name[64], wanted[80];
		bool found = false;

		if (strnlen(line, 9) < 9 || sscanf(line + 7, "--%63[a-z0-9-]", name) != 1)
			continue;
		for (const char *ending = endings; *ending; ending++) {
			snprintf(wanted, sizeof wanted, "%s%s%c", prefix, name, *ending);
			found |= strstr(buffer_string(&text), wanted) != NULL;
		}
		if (!found)
			fail_msg("--%s is missing", name);
		options++;
	}
	assert_true(options >= 35);
	buffer_free(&text);
}

static void the_manual_has_an_entry_for_every_option(void **state)
{
	check_options(entry_words("\n.SH OPTIONS\n"), " --", " ");
}

static void the_manual_has_an_entry_for_every_command(void **state)
{
	struct buffer words = entry_words("\n.SH COMMANDS\n");
	size_t commands = 0;

	for (const char *at = run_pgoview("--help").out; (at = strstr(at + 1, "\n  pgoview "));) {
		char name[16], wanted[20];

		if (sscanf(at, " pgoview %15[a-z]", name) != 1)
			continue;
		snprintf(wanted, sizeof wanted, " %s ", name);
		assert_contains(buffer_string(&words), wanted);
		commands++;
	}
	assert_true(commands >= 9);
	buffer_free(&words);
}

static void the_manual_has_an_entry_for_every_key(void **state)
{
	struct buffer words = entry_words("\n.SH KEYS\n");

	for (size_t i = 0; i < binding_count; i++)
		for (const char *key = bindings[i].keys; *key; key += strspn(key, " ")) {
			size_t len = strcspn(key, " ");
			char wanted[32];

			snprintf(wanted, sizeof wanted, " %.*s ", (int)len, key);
			assert_contains(buffer_string(&words), wanted);
			key += len;
		}
	buffer_free(&words);
}

static void each_shell_completes_every_option(void **state)
{
	check_options(read_file("completions/pgoview.bash"), "--", " \n'");
	check_options(read_file("completions/_pgoview"), "--", "=[}");
	check_options(read_file("completions/pgoview.fish"), " -l ", " ");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_manual_has_an_entry_for_every_option),
		cmocka_unit_test(the_manual_has_an_entry_for_every_command),
		cmocka_unit_test(the_manual_has_an_entry_for_every_key),
		cmocka_unit_test(each_shell_completes_every_option),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
