/* Each small binary fixture is cut at every length. */
#include "formats/load.h"
#include "formats/reader.h"
#include "tests/robust/fixtures.h"
#include "tests/robust/stages.h"

enum {
	SMALL = 16 << 10,
};

/* Whether a file that ends here is a whole one, as far as its format can tell. */
static bool may_end_at(struct text whole, size_t len)
{
	struct text rest = text_from(whole, len);
	const struct reader *reader = reader_for(whole);

	/* Raw profiles may be joined, with zeros between them. */
	while (rest.len && !rest.at[0])
		rest = text_from(rest, 1);
	return (reader == &raw_reader || reader == &heap_raw_reader) && reader_for(rest) == reader;
}

/* A raw file that ends where its values would start is what continuous mode writes. */
static bool warns_of_a_cut(const struct pgo_profile *profile)
{
	for (size_t i = 0; i < profile->warnings.len; i++)
		if (strstr(profile->warnings.at[i].message.at, "cut short"))
			return true;
	return false;
}

static void says_that_it_is_cut_short(void **state)
{
	struct buffer file = read_file(*state);
	struct load_options options = { 0 };
	struct job whole = { 0 };
	struct pgo_profile *profile = profile_load_bytes(buffer_text(&file), &options, &whole);
	uint64_t right = profile ? run_all_stages(profile) : 0;

	profile_free(profile);
	/* GCC's magic is four letters, and fewer could be any text. */
	for (size_t len = reader_for(buffer_text(&file)) == &gcov_reader ? 4 : 1; len < file.len;
	     len++) {
		struct job job = { 0 };

		profile = profile_load_bytes((struct text){ file.at, len }, &options, &job);
		if (profile && run_all_stages(profile) != right && !warns_of_a_cut(profile) &&
		    !may_end_at(buffer_text(&file), len))
			fail_msg("its first %zu bytes pass for a whole file", len);
		if (!profile && job.error.code != whole.error.code &&
		    (job.error.code != PGO_ERR_TRUNCATED ||
		     !strstr(job.error.message, "cut short")))
			fail_msg("its first %zu bytes give: %s", len, job.error.message);
		profile_free(profile);
	}
	buffer_free(&file);
}

static bool is_binary_profile(struct text bytes)
{
	const struct reader *reader = reader_for(bytes);

	return reader && reader != &counter_text_reader && reader != &sample_text_reader &&
	       reader != &heap_yaml_reader;
}

int main(void)
{
	return test_each_fixture(says_that_it_is_cut_short, SMALL, is_binary_profile);
}
