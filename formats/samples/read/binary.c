/* Reads the header of all three binary sample formats, and the rest of the two simple ones. */
#include <inttypes.h>

#include "formats/samples/read/binary_parts.h"

static bool read_binary(struct record_reader *r, struct cursor *c)
{
	c->part = "the summary";

	uint64_t functions = read_sample_summary(c);

	c->part = "the name table";
	if (!read_name_table(r, c, 0))
		return false;
	c->part = "the records";
	if (!read_records(r, c, false))
		return false;
	/* The format has no end marker, so only the summary can reveal a truncated file. */
	return r->records_read >= functions ||
	       cursor_fail(c, PGO_ERR_TRUNCATED,
			   "cut short: it holds %zu of the %" PRIu64 " functions in its summary",
			   r->records_read, functions);
}

static bool read_compact(struct record_reader *r, struct cursor *c)
{
	r->builder.set->flags |= SAMPLES_MD5;
	c->part = "the summary";
	read_sample_summary(c);
	c->part = "the name table";
	if (!read_name_table(r, c, NAMES_MD5))
		return false;

	uint64_t table_offset = cursor_u64(c);

	if (table_offset < cursor_offset(c))
		return cursor_fail(c, PGO_ERR_MALFORMED,
				   "damaged: the records end before they start");

	struct cursor records = cursor_take(c, table_offset - cursor_offset(c), "the records");

	/* The table is not needed, but reading it detects a truncated file. */
	c->part = "the table of offsets";
	for (size_t left = 2 * cursor_uleb_count(c, 2, "offsets"); left && cursor_ok(c); left--)
		cursor_uleb(c);
	return cursor_ok(c) && read_records(r, &records, false);
}

struct variant {
	struct text magic;
	enum file_format format;
	const char *name, *writers;
	bool (*read)(struct record_reader *r, struct cursor *c);
};

/* Returns the last variant if no magic matches. */
static struct variant variant_of(struct text bytes)
{
	const struct variant variants[] = {
		{ MAGIC_BINARY, FORMAT_SAMPLE_BINARY, "sample profile, binary",
		  "every LLVM release", read_binary },
		{ MAGIC_COMPACT, FORMAT_SAMPLE_COMPACT, "sample profile, compact binary",
		  "LLVM 7 to 16", read_compact },
		{ MAGIC_EXTBINARY, FORMAT_SAMPLE_EXTBINARY, "sample profile, extensible binary",
		  NULL, read_extbinary },
	};
	size_t i = 0;

	while (i + 1 < COUNT_OF(variants) && !text_starts_with(bytes, variants[i].magic))
		i++;
	return variants[i];
}

static bool recognises(struct text bytes)
{
	return text_starts_with(bytes, variant_of(bytes).magic);
}

static bool read_sample_binary(struct input *input)
{
	struct pgo_profile *profile = input->profile;
	struct variant variant = variant_of(input->bytes);
	struct cursor c = cursor_over(input->bytes, "the header", input->job);

	cursor_bytes(&c, variant.magic.len);
	profile->format = variant.format;
	profile->format_name = variant.name;
	profile->writers = variant.writers;
	profile->version = cursor_uleb(&c);
	if (profile->version < SAMPLE_VERSION || profile->version > SAMPLE_VERSION_NEWEST)
		return cursor_fail(&c, PGO_ERR_UNSUPPORTED,
				   "sample profile version %" PRIu64
				   " is not known; this release reads versions %d to %d",
				   profile->version, SAMPLE_VERSION, SAMPLE_VERSION_NEWEST);

	struct record_reader reader = { input, sample_reading_start(input) };

	reader.builder.by_name_id = true;
	variant.read(&reader, &c);
	vec_free(&reader.names);
	vec_free(&reader.contexts);
	return sample_reading_finish(input, &reader.builder);
}

const struct reader sample_binary_reader = { recognises, read_sample_binary };
