#include "tests/support/test.h"

#include <stdio.h>
#include <unistd.h>

#include "formats/load.h"

__attribute__((constructor)) static void enter_source_tree(void)
{
	const char *folder = getenv("srcdir");

	if (folder && chdir(folder))
		abort();
}

struct buffer read_file(const char *path)
{
	FILE *stream = fopen(path, "rb");
	struct buffer content = { 0 };
	char block[4096];

	require(stream);
	for (size_t len; (len = fread(block, 1, sizeof block, stream));)
		buffer_add(&content, (struct text){ block, len });
	fclose(stream);
	return content;
}

struct pgo_profile *load_file(const char *path)
{
	struct job job = { 0 };
	struct pgo_profile *profile = profile_load(path, &(struct load_options){ 0 }, &job);

	assert_string_equal(job.error.message, "");
	require(profile);
	return profile;
}

struct pgo_profile *load_text(struct text bytes)
{
	struct job job = { 0 };
	struct pgo_profile *profile = profile_load_bytes(bytes, &(struct load_options){ 0 }, &job);

	assert_string_equal(job.error.message, "");
	require(profile);
	return profile;
}

struct pgo_error load_error(struct text bytes)
{
	struct job job = { 0 };

	assert_null(profile_load_bytes(bytes, &(struct load_options){ 0 }, &job));
	return job.error;
}

name_id find_name(struct pgo_profile *profile, const char *name)
{
	struct job job = { 0 };

	require(names_index_guids(&profile->names, &job));

	name_id id = names_find_guid(&profile->names, guid_of(text_of(name)));

	require(id != NONE);
	return id;
}

/* SplitMix64. */
uint64_t random_next(uint64_t *seed)
{
	uint64_t mixed = *seed += UINT64_C(0x9e3779b97f4a7c15);

	mixed = (mixed ^ mixed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
	mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94d049bb133111eb);
	return mixed ^ mixed >> 31;
}

void check_contains(const char *whole, const char *part, bool wanted, const char *file, int line)
{
	if ((strstr(whole, part) != NULL) == wanted)
		return;
	fprintf(stderr, "\"%s\" should %sbe in:\n%s\n", part, wanted ? "" : "not ", whole);
	_fail(file, line);
}

void check_text(struct text text, const char *expected, const char *file, int line)
{
	if (text_equal(text, text_of(expected)))
		return;
	fprintf(stderr, "expected:\n%s\ngot:\n%.*s\n", expected, (int)text.len,
		text.at ? text.at : "");
	_fail(file, line);
}
