/* pgoview(1) lists every key of the browser. pages_test.sh checks the rest of the manual. */
#include <stdio.h>

#include "tests/support/screen.h"
#include "ui/browser/terminal/keys.h"

/* Returns the tags of the entries under KEYS, with each escaped hyphen made plain. */
static struct buffer key_tags(void)
{
	struct buffer page = read_file("man/pgoview.1"), tags = { 0 };
	const char *section = strstr(buffer_string(&page), "\n.SH KEYS\n");

	require(section);

	const char *end = strstr(section + 1, "\n.SH ");

	for (const char *at = section; (at = strstr(at, "\n.TP")) && at < end;)
		for (at = strchr(at + 1, '\n') + 1; *at != '\n'; at++)
			if (at[0] != '\\' || at[1] != '-')
				buffer_byte(&tags, *at);
	buffer_free(&page);
	return tags;
}

static void the_manual_has_an_entry_for_every_key(void **state)
{
	struct buffer tags = key_tags();

	for (size_t i = 0; i < binding_count; i++)
		for (const char *key = bindings[i].keys; *key; key += strspn(key, " ")) {
			size_t len = strcspn(key, " ");
			char wanted[32];

			snprintf(wanted, sizeof wanted, "\\fB%.*s\\fP", (int)len, key);
			assert_contains(buffer_string(&tags), wanted);
			key += len;
		}
	buffer_free(&tags);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_manual_has_an_entry_for_every_key),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
