/* Reads the extensible binary sample format: a table of typed sections, which may be compressed. */
#include <inttypes.h>

#include "formats/packed.h"
#include "formats/samples/read/binary_parts.h"
#include "src/base/parallel.h"

struct section {
	uint64_t type;
	unsigned traits;
	bool packed;
	struct cursor content;
	struct arena arena; /* holds the unpacked content */
};

struct sections {
	VEC(struct section) list;
	struct input *input;
};

static const char *section_title(uint64_t type, bool unpacked)
{
#define TITLES(title) \
	{ \
		"the " title, "the unpacked " title \
	}
	static const char *const titles[][2] = {
		[0] = TITLES("section of an unknown type"),
		[SECTION_SUMMARY] = TITLES("summary"),
		[SECTION_NAMES] = TITLES("name table"),
		[SECTION_SYMBOLS] = TITLES("symbol list"),
		[SECTION_OFFSETS] = TITLES("table of offsets"),
		[SECTION_METADATA] = TITLES("metadata"),
		[SECTION_CONTEXTS] = TITLES("table of contexts"),
		TITLES("records"),
	};
#undef TITLES

	if (type >= SECTION_RECORDS)
		return titles[COUNT_OF(titles) - 1][unpacked];
	return titles[type <= SECTION_CONTEXTS ? type : 0][unpacked];
}

static bool is_needed(uint64_t type)
{
	return type >= SECTION_RECORDS || type == SECTION_NAMES || type == SECTION_SYMBOLS ||
	       type == SECTION_METADATA || type == SECTION_CONTEXTS;
}

/* Skipping unknown records or an unknown name table would give a wrong or empty profile. */
static bool is_understood(const struct section *section, struct cursor *c)
{
	if (section->type > SECTION_COMPOSITE_RECORDS)
		return cursor_fail(c, PGO_ERR_UNSUPPORTED,
				   "records of section type %" PRIu64
				   " are newer than this release of pgoview",
				   section->type);
	if (section->type == SECTION_NAMES && section->traits >= 2 * NAMES_EYTZINGER)
		return cursor_fail(c, PGO_ERR_UNSUPPORTED,
				   "a name table with the flags %#x is newer than this release of "
				   "pgoview",
				   section->traits);
	return true;
}

static void adopt_flags(struct record_reader *r, const struct section *section)
{
	struct sample_set *set = r->builder.set;

	for (size_t i = 0; i < COUNT_OF(stored_flags); i++)
		if (stored_flags[i].type == section->type &&
		    section->traits & stored_flags[i].trait)
			set->flags |= stored_flags[i].flag;
	if (section->packed)
		set->flags |= SAMPLES_COMPRESSED;
	if (section->type == SECTION_SUMMARY && section->traits & SUMMARY_VTABLES)
		r->vtables = true;
}

static bool read_table(struct record_reader *r, struct cursor *c, struct sections *sections)
{
	size_t count = cursor_count(c, SECTION_ENTRY_SIZE, "sections"), room = cursor_left(c);

	if (!vec_resize(&sections->list, count))
		return job_no_memory(c->job);
	for (size_t i = 0; i < count; i++) {
		struct section *section = &sections->list.at[i];
		uint64_t type = cursor_u64(c), flags = cursor_u64(c);
		uint64_t offset = cursor_u64(c), size = cursor_u64(c);
		struct cursor start = cursor_at(c, size ? offset : 0, section_title(type, false));

		*section = (struct section){ type, (unsigned)(flags >> 32),
					     size && flags & SECTION_COMPRESSED,
					     cursor_take(&start, size, start.part) };
		if (!cursor_ok(c) || (size && !is_understood(section, c)))
			return false;
		if (size > room)
			return cursor_fail(c, PGO_ERR_MALFORMED, "damaged: the sections overlap");
		room -= size;
		adopt_flags(r, section);
		if (size && flags & SECTION_FLAT)
			r->builder.set->flags |= SAMPLES_SPLIT_LAYOUT;
	}
	return cursor_ok(c);
}

/* The sections are unpacked in parallel, so check their total size against the limit first. */
static bool reserve_unpacking(const struct sections *sections)
{
	struct input *input = sections->input;
	uint64_t sum = 0;

	for (size_t i = 0; i < sections->list.len; i++) {
		struct cursor c = sections->list.at[i].content;

		if (!sections->list.at[i].packed || !is_needed(sections->list.at[i].type))
			continue;
		sum = saturating_add(sum, cursor_uleb(&c));
		if (sum > input->inflate_left)
			return cursor_fail(
				&c, PGO_ERR_LIMIT,
				"the file unpacks to at least %" PRIu64
				" bytes, past the limit of 64 MiB plus 256 times its size",
				sum);
	}
	return job_ok(input->job);
}

static bool unpack_section(const struct task *task)
{
	struct sections *sections = task->context;
	struct section *section = &sections->list.at[task->part];
	struct input input = *sections->input;
	struct cursor c = section->content;
	struct text plain;

	if (!section->packed || !is_needed(section->type))
		return true;
	c.job = input.job = task->job;

	uint64_t plain_size = cursor_uleb(&c), packed_size = cursor_uleb(&c);

	if (!read_packed(&input, &c, packed_size, plain_size, &section->arena, &plain))
		return false;
	section->content =
		cursor_over(plain, section_title(section->type, true), sections->input->job);
	section->content.inner = true;
	return true;
}

static bool read_symbols(struct sample_set *set, struct cursor *c, unsigned traits)
{
	if (traits & SYMBOLS_MD5) {
		set->hashed_symbols += cursor_left(c) / sizeof(uint64_t);
		return true;
	}
	while (cursor_left(c) && job_tick(c->job, "Reading symbols", set->symbols.len, 0))
		if (!vec_push(&set->symbols, cursor_string(c)))
			return job_no_memory(c->job);
	return cursor_ok(c);
}

static bool read_section(struct record_reader *r, struct section *section)
{
	struct pgo_profile *profile = r->input->profile;
	struct cursor *c = &section->content;

	if (!cursor_left(c))
		return true;
	switch (section->type) {
	case SECTION_METADATA:
		r->metadata_waits = true;
		return true;
	case SECTION_NAMES:
		arena_adopt(&profile->arena, &section->arena);
		return read_name_table(r, c, section->traits);
	case SECTION_SYMBOLS:
		arena_adopt(&profile->arena, &section->arena);
		return read_symbols(&profile->samples, c, section->traits);
	case SECTION_CONTEXTS:
		return read_context_table(r, c);
	case SECTION_RECORDS:
	case SECTION_COMPOSITE_RECORDS:
		return read_records(r, c, section->type == SECTION_COMPOSITE_RECORDS);
	default:
		return true;
	}
}

static size_t count_sections(const struct sections *sections, enum section_type type)
{
	size_t count = 0;

	for (size_t i = 0; i < sections->list.len; i++)
		count += sections->list.at[i].type == type;
	return count;
}

/* Version 103 covers three layouts, which only the list of sections tells apart. */
static void detect_layout(struct record_reader *r, const struct sections *sections)
{
	struct pgo_profile *profile = r->input->profile;

	if (profile->version > SAMPLE_VERSION) {
		profile->writers = "LLVM 23 and later";
	} else if (count_sections(sections, SECTION_CONTEXTS) ||
		   count_sections(sections, SECTION_RECORDS) > 1) {
		profile->writers = r->vtables ? "LLVM 22 and later" : "LLVM 14 and later";
	} else {
		r->spelled_contexts = count_sections(sections, SECTION_METADATA);
		profile->writers = r->spelled_contexts ? "LLVM 12 and 13" : "LLVM 10 and 11";
	}
}

static bool read_sections(struct record_reader *r, struct sections *sections)
{
	detect_layout(r, sections);
	for (size_t i = 0; i < sections->list.len; i++)
		if (!read_section(r, &sections->list.at[i]))
			return false;
	if (!builder_normalise(&r->builder))
		return false;

	bool nested = !r->spelled_contexts && !(r->builder.set->flags & SAMPLES_CONTEXT_SENSITIVE);

	for (size_t i = 0; i < sections->list.len; i++) {
		struct section *section = &sections->list.at[i];

		if (section->type == SECTION_METADATA && cursor_left(&section->content) &&
		    !read_frame_metadata(r, &section->content, section->traits, nested))
			return false;
	}
	return true;
}

bool read_extbinary(struct record_reader *r, struct cursor *c)
{
	struct sections sections = { .input = r->input };

	c->part = "the table of sections";

	bool ok = read_table(r, c, &sections) && reserve_unpacking(&sections) &&
		  parallel_run(r->builder.set->flags & SAMPLES_COMPRESSED ? sections.list.len : 0,
			       unpack_section, &sections, NULL, c->job) &&
		  read_sections(r, &sections);

	for (size_t i = 0; i < sections.list.len; i++)
		arena_free(&sections.list.at[i].arena);
	vec_free(&sections.list);
	return ok;
}
