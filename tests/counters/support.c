#include "tests/counters/support.h"

#include "formats/lines.h"
#include "src/model/findings/examine.h"

struct buffer brief_text(struct pgo_profile *profile)
{
	struct job job = { 0 };
	struct output output = { profile, .job = &job };
	struct buffer brief = { 0 };
	struct text line;

	require(write_counter_text(&output));
	for (struct lines lines = lines_over(buffer_text(&output.bytes), &job);
	     lines_next(&lines, &line);) {
		if (line.at[0] == '#')
			continue;
		buffer_repeat(&brief, ' ', brief.len > 0);
		buffer_add(&brief, line);
	}
	output_free(&output);
	return brief;
}

void assert_brief_text(struct pgo_profile *profile, const char *expected)
{
	struct buffer brief = brief_text(profile);

	assert_text_equal(buffer_text(&brief), expected);
	buffer_free(&brief);
}

struct buffer warnings_of(struct pgo_profile *profile)
{
	struct job job = { 0 };
	struct buffer lines = { 0 };

	require(examine_profile(profile, &job));
	for (size_t i = 0; i < profile->warnings.len; i++)
		buffer_printf(&lines, "%s: %s\n", profile->warnings.at[i].id,
			      profile->warnings.at[i].message.at);
	return lines;
}

void output_free(struct output *output)
{
	buffer_free(&output->bytes);
	buffer_free(&output->notes);
}
