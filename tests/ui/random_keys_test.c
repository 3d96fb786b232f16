/* Most of its worth is under the sanitizers. SEED picks another run. */
#include "tests/support/screen.h"
#include "ui/browser/browser.h"

#define FIXTURES "tests/fixtures/"

enum {
	KEYS_PER_TAB = 150,
};

/* Not those that write files, start programs or quit. */
static bool is_harmless(enum action action)
{
	return action != ACTION_WRITE && action != ACTION_EDIT && !action_may_quit(action) &&
	       action != ACTION_COMPARE && action != ACTION_BINARY;
}

static void press_something(uint64_t *seed)
{
	static const char *const patterns[] = { "e", "std::", "(", "^s", "\xff", "." };
	const struct browser *browser = screen_browser();
	const struct binding *binding = &bindings[random_below(seed, binding_count)];
	uint64_t roll = random_below(seed, 100);
	int x = (int)random_below(seed, (uint64_t)browser->layout.width);
	int y = (int)random_below(seed, (uint64_t)browser->layout.height);

	if (prompt_is_open(&browser->prompt) && roll < 80) {
		screen_keys(patterns[random_below(seed, COUNT_OF(patterns))]);
		screen_keys(roll < 50 ? "<Enter>" : "<Esc>");
	} else if (roll < 3) {
		screen_resize(1 + x % 12, 1 + y % 6);
	} else if (roll < 9) {
		screen_resize(1 + (int)random_below(seed, 160), 1 + (int)random_below(seed, 50));
	} else if (roll < 17) {
		screen_click(x, y);
	} else if (roll < 40) {
		screen_keys(roll < 28 ? "j" : roll < 33 ? "l" : roll < 37 ? "<Enter>" : "<Esc>");
	} else if (is_harmless(binding->action)) {
		screen_press((struct key){ binding->codes[0] });
	}
}

static void assert_screen_is_sound(void)
{
	const struct browser *browser = screen_browser();

	assert_int_not_equal(browser->failure.code, PGO_ERR_NOMEM);
	assert_false(browser->quit);
	for (int y = 0; y < browser->layout.height; y++) {
		struct text text = buffer_text(&browser->lines.at[y].bytes);

		assert_in_range(text_width(text), 0, browser->layout.width);
		for (size_t i = 0; i < text.len; i++)
			assert_true((unsigned char)text.at[i] >= ' ');
	}
}

static void random_keys_and_sizes_leave_a_sound_screen(void **state)
{
	static const char *const profiles[] = {
		"examples/sheet.prof",
		FIXTURES "samples/bad-names.txt",
		FIXTURES "counters/v13-temporal.profdata",
		FIXTURES "counters/v13-cs.profdata",
		FIXTURES "heap/mixed-v4-llvm22.profdata",
		FIXTURES "heap/indexed-v4-llvm22-full.profdata",
		FIXTURES "samples/diff-base.prof " FIXTURES "samples/diff-new.prof",
		FIXTURES "counters/v13-temporal.profdata " FIXTURES "counters/diff-new.profdata",
		FIXTURES "counters/v13-temporal.profdata " FIXTURES
			 "counters/v13-temporal.profdata",
		FIXTURES "heap/diff-base.profdata " FIXTURES "heap/diff-new.profdata",
		FIXTURES "counters/v13-vtable.profdata examples/sheet.prof",
		FIXTURES "heap/mixed-v4-llvm22.profdata examples/sheet.prof",
	};
	const char *given = getenv("SEED");
	uint64_t seed = given ? strtoull(given, NULL, 10) : 1;

	for (size_t i = 0; i < COUNT_OF(profiles); i++) {
		(i % 2 ? screen_start_ascii : screen_start)(profiles[i]);
		for (int key = 0; key < TABS * KEYS_PER_TAB; key++) {
			if (key % (KEYS_PER_TAB / 3) == 0)
				screen_press((struct key){ '1' + key / KEYS_PER_TAB });
			press_something(&seed);
			assert_screen_is_sound();
		}
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(random_keys_and_sizes_leave_a_sound_screen),
	};

	return cmocka_run_group_tests(tests, NULL, screen_stop);
}
