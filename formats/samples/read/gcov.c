/* Reads GCC's AutoFDO files, as create_gcov writes them. */
#include <inttypes.h>

#include "formats/samples/read/common.h"
#include "src/base/cursor.h"
#include "src/base/sort.h"

enum {
	VERSION_GCC_4_7 = 0x3430372a, /* "407*" */
	VERSION_NEWEST = 3,
	HISTOGRAM_CALL_TARGETS = 7,
	WORKING_SETS = 128,
	/* Light functions may have equal samples by chance, so less than this gets no warning. */
	LEAST_ALIAS_PERCENT = 1,
};

enum tag {
	TAG_SUMMARY = 0xa8,
	TAG_NAMES = 0xaa,
	TAG_FUNCTIONS = 0xac,
	TAG_MODULES = 0xae,
	TAG_WORKING_SET = 0xaf,
};

struct gcov_name {
	struct text text;
	name_id id;       /* NONE until it is used */
	bool has_samples; /* whether a top-level record has given it samples */
};

struct gcov_reader {
	struct cursor c;
	struct names *names;
	struct sample_builder builder;
	VEC(struct gcov_name) table;
	VEC(struct sort_item) contents; /* a hash of each record's bytes, and its frame */
	bool version_3, padded_strings;
};

static bool enter_section(struct cursor *c, enum tag tag, const char *part)
{
	c->part = part;
	if (cursor_u32(c) != (uint32_t)tag << 24)
		return cursor_fail(c, PGO_ERR_MALFORMED, "damaged: its tag is missing");
	if (tag != TAG_SUMMARY)
		cursor_u32(c); /* a length that writers get wrong */
	return cursor_ok(c);
}

static size_t read_count(struct cursor *c, size_t size, const char *what)
{
	return cursor_fit(c, cursor_u32(c), size, what);
}

static struct text read_string(struct gcov_reader *r)
{
	struct text bytes =
		cursor_bytes(&r->c, (uint64_t)cursor_u32(&r->c) * (r->padded_strings ? 4 : 1));

	return text_slice(bytes, 0, text_find(bytes, '\0'));
}

static bool read_names(struct gcov_reader *r)
{
	struct cursor *c = &r->c;

	if (!enter_section(c, TAG_NAMES, "the name table"))
		return false;
	for (size_t files = r->version_3 ? read_count(c, 4, "files") : 0; files; files--)
		read_string(r);

	size_t count = read_count(c, 4, "names");

	/* create_gcov 0.19 pads strings in every version. The empty first name reveals that. */
	if (cursor_left(c) >= 8 && load_le64(c->at) == 1 && !r->version_3)
		r->padded_strings = true;
	for (size_t i = 0; i < count && cursor_ok(c); i++) {
		if (!vec_push(&r->table, (struct gcov_name){ read_string(r), NONE }))
			return job_no_memory(c->job);
		if (r->version_3)
			cursor_u32(c); /* its file */
	}
	return cursor_ok(c);
}

static struct gcov_name *name_at(struct gcov_reader *r, uint64_t index)
{
	if (index >= r->table.len)
		cursor_fail(&r->c, PGO_ERR_MALFORMED, "damaged: a name is not in the table");
	if (!cursor_ok(&r->c))
		return NULL;

	struct gcov_name *name = &r->table.at[index];

	if (name->id == NONE)
		name->id = names_intern(r->names, name->text, r->c.job);
	return name->id == NONE ? NULL : name;
}

static struct location read_location(struct cursor *c)
{
	uint32_t packed = cursor_u32(c);

	return (struct location){ packed >> 16, packed & 0xffff };
}

static bool read_line(struct gcov_reader *r, bool keep, uint64_t *total)
{
	struct cursor *c = &r->c;
	struct location location = read_location(c);
	size_t targets = read_count(c, 20, "call targets");
	uint64_t count = cursor_u64(c);

	if (keep && !builder_line(&r->builder, location, count))
		return false;
	builder_sum(&r->builder, total, keep ? count : 0);
	for (; targets; targets--) {
		if (cursor_u32(c) != HISTOGRAM_CALL_TARGETS)
			return cursor_fail(c, PGO_ERR_MALFORMED, "damaged: unknown kind of value");

		const struct gcov_name *name = name_at(r, cursor_u64(c));

		count = cursor_u64(c);
		if (!name || (keep && !builder_call(&r->builder, name->id, count)))
			return false;
	}
	return cursor_ok(c);
}

/* Read the content of a frame. The file stores no totals, so `total` sums the counts beneath it. */
static bool read_frame(struct gcov_reader *r, size_t depth, bool keep, uint64_t *total)
{
	struct cursor *c = &r->c;
	struct sample_builder *b = &r->builder;
	size_t lines = read_count(c, 16, "lines"), children = read_count(c, 16, "inlined frames");

	if (depth > LIMIT_DEPTH)
		return cursor_fail(c, PGO_ERR_LIMIT, TOO_DEEP);
	if (!job_tick(c->job, "Reading", b->set->frames.len, 0))
		return false;
	for (; lines; lines--)
		if (!read_line(r, keep, total))
			return false;
	for (; children; children--) {
		struct location site = read_location(c);
		const struct gcov_name *name = name_at(r, cursor_u32(c));
		uint64_t inlined = 0;

		if (!name || (keep && !builder_inline(b, site, name->id, 0)) ||
		    !read_frame(r, depth + 1, keep, &inlined))
			return false;
		builder_sum(b, total, inlined);
	}
	if (keep) {
		b->set->frames.at[vec_last(&b->open)->frame].total = *total;
		builder_close_to(b, depth - 1);
	}
	return cursor_ok(c);
}

static bool read_functions(struct gcov_reader *r)
{
	struct cursor *c = &r->c;

	if (!enter_section(c, TAG_FUNCTIONS, "the functions"))
		return false;
	for (size_t left = read_count(c, 20, "functions"); left; left--) {
		uint64_t head = cursor_u64(c), total = 0;

		if (r->version_3)
			cursor_u64(c); /* when it first ran */

		struct gcov_name *name = name_at(r, cursor_u32(c));
		const uint8_t *start = c->at;
		uint32_t frame = (uint32_t)r->builder.set->frames.len;

		/* A repeated name repeats its samples, so only its head count is added. */
		if (!name ||
		    !builder_record(&r->builder, (struct record_key){ name->id }, head, 0) ||
		    !read_frame(r, 1, !name->has_samples, &total))
			return false;
		name->has_samples |= total > 0;

		struct sort_item content = { hash_bytes(start, (size_t)(c->at - start)), frame };

		if (total && !vec_push(&r->contents, content))
			return job_no_memory(c->job);
	}
	return cursor_ok(c);
}

/* Nothing marks an alias, and a compiler needs its record, so it is kept. */
static bool warn_of_aliases(struct gcov_reader *r, struct pgo_profile *profile)
{
	const struct sort_item *contents = r->contents.at;
	size_t aliases = 0;
	double all = 0, repeated = 0;

	if (!sort_by_key(r->contents.at, r->contents.len, r->c.job))
		return false;
	for (size_t i = 0; i < r->contents.len; i++) {
		double total = (double)profile->samples.frames.at[contents[i].id].total;

		all += total;
		if (i && contents[i].key == contents[i - 1].key) {
			aliases++;
			repeated += total;
		}
	}
	return !aliases || repeated * 100 < all * LEAST_ALIAS_PERCENT ||
	       profile_warn(profile, r->c.job, "aliases",
			    "Aliases may count twice: %.1f%% of the weight, in %zu function%s, "
			    "repeats the samples of another exactly. Likely cause: create_gcov "
			    "writes each name of a function in full, such as the C1 and C2 "
			    "constructors. A compiler needs both, but other shares look too low.",
			    repeated * 100 / all, aliases, aliases == 1 ? "" : "s");
}

static bool skip_summary(struct cursor *c)
{
	enter_section(c, TAG_SUMMARY, "the summary");
	cursor_bytes(c, 5 * sizeof(uint64_t));
	cursor_bytes(c, 20 * cursor_count(c, 20, "cutoffs"));
	return cursor_ok(c);
}

/* Nothing in the trailer is needed, but reading it detects a truncated file. */
static bool skip_trailer(struct cursor *c)
{
	if (!enter_section(c, TAG_MODULES, "the module groups") || cursor_u32(c))
		return cursor_ok(c);
	enter_section(c, TAG_WORKING_SET, "the working set");
	/* Some writers put a single zero in its place. GCC and LLVM never read this far. */
	if (cursor_left(c) == sizeof(uint32_t) && !load_le32(c->at))
		return cursor_ok(c);
	cursor_bytes(c, WORKING_SETS * (sizeof(uint32_t) + sizeof(uint64_t)));
	return cursor_ok(c);
}

static bool read_gcov(struct input *input)
{
	static const char *const writers[] = {
		"create_gcov, for LLVM and old GCC",
		"create_gcov, for GCC before 12",
		"create_gcov, for GCC 12 to 15",
		"create_gcov, for GCC 16",
	};
	struct pgo_profile *profile = input->profile;
	struct gcov_reader r = { cursor_over(input->bytes, "the header", input->job),
				 &profile->names, sample_reading_start(input) };

	cursor_u32(&r.c);

	uint32_t version = cursor_u32(&r.c);

	if (version != VERSION_GCC_4_7 && (!version || version > VERSION_NEWEST))
		return cursor_fail(&r.c, PGO_ERR_UNSUPPORTED,
				   "GCC AutoFDO version %" PRIu32
				   " is not known; this release reads 407* and 1 to %d",
				   version, VERSION_NEWEST);
	cursor_u32(&r.c);
	profile->format = FORMAT_GCOV;
	profile->format_name = "sample profile, GCC AutoFDO";
	profile->version = version == VERSION_GCC_4_7 ? 407 : version;
	profile->writers = writers[version == VERSION_GCC_4_7 ? 0 : version];
	r.version_3 = version == 3;
	r.padded_strings = version == VERSION_GCC_4_7 || version == 1;
	if ((!r.version_3 || skip_summary(&r.c)) && read_names(&r) && read_functions(&r) &&
	    skip_trailer(&r.c))
		warn_of_aliases(&r, profile);
	vec_free(&r.contents);
	vec_free(&r.table);
	return sample_reading_finish(input, &r.builder);
}

/* A .gcda file has the same magic, so the tag of the first section has to tell them apart. */
static bool recognises(struct text bytes)
{
	if (!text_starts_with(bytes, TEXT("adcg")))
		return false;
	if (bytes.len < 16)
		return true;

	uint32_t tag = load_le32(bytes.at + 12);

	return tag == (uint32_t)TAG_NAMES << 24 || tag == (uint32_t)TAG_SUMMARY << 24;
}

const struct reader gcov_reader = { recognises, read_gcov };
