#include "tests/robust/fixtures.h"

#include <glob.h>

int test_each_fixture(CMUnitTestFunction test, size_t size, bool (*wanted)(struct text bytes))
{
	VEC(struct CMUnitTest) tests = { 0 };
	glob_t found;

	require(!glob("tests/fixtures/*/*.*", 0, NULL, &found));
	for (char **path = found.gl_pathv; *path; path++) {
		struct buffer file = read_file(*path);

		if (file.len <= size && wanted(buffer_text(&file)))
			require(vec_push(&tests, (struct CMUnitTest){ .name = *path,
								      .test_func = test,
								      .initial_state = *path }));
		buffer_free(&file);
	}
	require(tests.len);

	/* The usual macro wants an array of a fixed size. */
	int failed = _cmocka_run_group_tests("fixtures", tests.at, tests.len, NULL, NULL);

	vec_free(&tests);
	globfree(&found);
	return failed;
}
