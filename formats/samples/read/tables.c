/* Reads the summary, the name table and the context table of a binary sample profile. */
#include "formats/samples/read/binary_parts.h"

enum {
	GUIDS_AHEAD = 16,
};

uint64_t read_sample_summary(struct cursor *c)
{
	for (int i = 0; i < 4; i++)
		cursor_uleb(c);

	uint64_t functions = cursor_uleb(c);

	for (size_t left = 3 * cursor_uleb_count(c, 3, "cutoffs"); left && cursor_ok(c); left--)
		cursor_uleb(c);
	return functions;
}

static bool add_name(struct record_reader *r, name_id name)
{
	r->renumbered |= name != r->names.len;
	return name != NONE && (vec_push(&r->names, name) || job_no_memory(r->input->job));
}

static bool add_spelled_context(struct record_reader *r, struct text text)
{
	struct names *names = &r->input->profile->names;
	struct record_key key = { 0 };

	if (!is_context(text))
		key.name = names_intern(names, text, r->input->job);
	else if (!parse_context(text, names, &r->builder, &key))
		return false;
	return add_name(r, key.name) &&
	       (vec_push(&r->contexts, key) || job_no_memory(r->input->job));
}

static bool read_strings(struct record_reader *r, struct cursor *c)
{
	struct names *names = &r->input->profile->names;
	size_t count = cursor_uleb_count(c, 1, "names");
	struct text previous = { 0 };
	/* LLVM sorts the table. As long as it is sorted, no name repeats, so none needs hashing. */
	bool rising = !names_count(names);

	for (size_t i = 0; i < count; i++) {
		struct text text = cursor_string(c);

		if (!cursor_ok(c) || !job_tick(c->job, "Reading names", i, count))
			return false;
		rising = rising && (!i || text_compare(previous, text) < 0);
		previous = text;
		if (r->spelled_contexts ? !add_spelled_context(r, text)
					: !add_name(r, rising ? names_append(names, text, c->job)
							      : names_intern(names, text, c->job)))
			return false;
	}
	return cursor_ok(c);
}

static bool read_guids(struct record_reader *r, struct cursor *c, unsigned traits)
{
	bool fixed = traits & NAMES_FIXED_LENGTH;
	uint64_t declared = 0;

	/* The Eytzinger layout has three spans, but indexes run over them all. */
	for (int spans = traits & NAMES_EYTZINGER ? 3 : 1; spans; spans--)
		declared = saturating_add(declared, cursor_uleb(c));

	size_t count = cursor_fit(c, declared, fixed ? sizeof(uint64_t) : 1, "names");
	struct names *names = &r->input->profile->names;
	struct text table = { (const char *)c->at, count * sizeof(uint64_t) };

	if (fixed && !index_reserve(&names->by_guid, names_count(names) + count))
		return job_no_memory(c->job);
	for (size_t i = 0; i < count; i++) {
		if (fixed && i + GUIDS_AHEAD < count)
			index_prefetch(
				&names->by_guid,
				hash_number(load_le64(c->at + GUIDS_AHEAD * sizeof(uint64_t))));

		uint64_t guid = fixed ? cursor_u64(c) : cursor_uleb(c);

		if (!cursor_ok(c) || !job_tick(c->job, "Reading names", i, count) ||
		    !add_name(r, names_intern_guid(names, guid, c->job)))
			return false;
	}
	if (fixed)
		profile_drop_pages(r->input->profile, table);
	return cursor_ok(c);
}

bool read_name_table(struct record_reader *r, struct cursor *c, unsigned traits)
{
	if (r->names.len && r->metadata_waits)
		return cursor_fail(c, PGO_ERR_UNSUPPORTED,
				   "a second name table after the metadata is not supported");
	/* As in LLVM, a table replaces the one before it for the sections that follow. */
	r->names.len = 0;
	if (r->spelled_contexts)
		r->contexts.len = 0;
	return traits & NAMES_MD5 ? read_guids(r, c, traits) : read_strings(r, c);
}

static bool read_context(struct record_reader *r, struct cursor *c, struct record_key *key)
{
	struct sample_set *set = r->builder.set;
	size_t first_caller = set->callers.len, depth = cursor_uleb_count(c, 3, "frames");

	if (!depth)
		return cursor_fail(c, PGO_ERR_MALFORMED, "damaged: a context has no frames");
	if (depth > LIMIT_DEPTH)
		return cursor_fail(c, PGO_ERR_LIMIT, TOO_DEEP);
	for (;;) {
		struct context_caller caller;

		if (!read_name(r, c, &caller.name))
			return false;
		caller.site = read_location(c);
		if (!--depth)
			return builder_context(&r->builder, first_caller, caller.name, key);
		if (!vec_push(&set->callers, caller))
			return job_no_memory(c->job);
	}
}

bool read_context_table(struct record_reader *r, struct cursor *c)
{
	size_t count = cursor_uleb_count(c, 4, "contexts");

	for (size_t i = 0; i < count; i++) {
		struct record_key key;

		if (!job_tick(c->job, "Reading contexts", i, count) || !read_context(r, c, &key))
			return false;
		if (!vec_push(&r->contexts, key))
			return job_no_memory(c->job);
	}
	return cursor_ok(c);
}

bool read_record_key(struct record_reader *r, struct cursor *c, struct record_key *key)
{
	*key = (struct record_key){ 0 };
	if (!r->contexts.len || !(r->builder.set->flags & SAMPLES_CONTEXT_SENSITIVE))
		return read_name(r, c, &key->name);

	uint64_t index = cursor_uleb(c);

	if (index >= r->contexts.len)
		return cursor_fail(c, PGO_ERR_MALFORMED, "damaged: a context is not in the table");
	*key = r->contexts.at[index];
	return cursor_ok(c);
}
