/* Writes the extensible binary sample format, in the layout of LLVM 14 and later, or of 13. */
#include "formats/packer.h"
#include "formats/samples/write/binary_parts.h"

enum {
	/* LLVM 14 to 16 check a hash of fixed length against the end of another unpacked section,
	 * and so refuse some files. This is the first release that is known not to. */
	FIRST_RELEASE_WITH_PACKED_HASHES = 19,
};

struct extbinary_writer {
	struct plan plan;
	unsigned flags;         /* of the samples as they are written */
	uint64_t *offsets;      /* of the records, in the order of `by_context` */
	uint64_t section_start; /* in `plan.out` */
};

static bool has_contexts(const struct extbinary_writer *w)
{
	return w->flags & SAMPLES_CONTEXT_SENSITIVE;
}

static bool has_attributes(const struct extbinary_writer *w)
{
	return w->plan.features.attributes ||
	       w->flags & (SAMPLES_CONTEXT_SENSITIVE | SAMPLES_PREINLINED);
}

static bool has_fixed_hashes(const struct extbinary_writer *w)
{
	return w->flags & SAMPLES_MD5 &&
	       !(w->plan.output->compress &&
		 plan_is_for_release_before(&w->plan, FIRST_RELEASE_WITH_PACKED_HASHES));
}

static const struct sample_record *record_at(const struct extbinary_writer *w, size_t place)
{
	return &w->plan.set->records.at[w->plan.by_context.at[place]];
}

static uint32_t key_at(const struct extbinary_writer *w, uint32_t place)
{
	const struct sample_frame *frame = &w->plan.set->frames.at[record_at(w, place)->frame];

	return has_contexts(w) ? place : w->plan.rank[frame->name];
}

static bool put_summary_section(struct extbinary_writer *w)
{
	return put_summary(&w->plan);
}

static bool put_names(struct extbinary_writer *w)
{
	struct plan *plan = &w->plan;

	if (!(w->flags & SAMPLES_MD5)) {
		put_string_table(plan);
		return true;
	}
	buffer_uleb(plan->out, plan->sorted_names.len);
	for (size_t i = 0; i < plan->sorted_names.len; i++)
		if (has_fixed_hashes(w))
			buffer_le(plan->out, plan->sorted_names.at[i].key, sizeof(uint64_t));
		else
			buffer_uleb(plan->out, plan->sorted_names.at[i].key);
	return true;
}

static void put_context_frame(struct plan *plan, name_id name, struct location site)
{
	buffer_uleb(plan->out, plan->rank[name]);
	buffer_uleb(plan->out, site.offset);
	buffer_uleb(plan->out, site.discriminator);
}

static bool put_contexts(struct extbinary_writer *w)
{
	struct plan *plan = &w->plan;
	size_t count = has_contexts(w) ? plan->by_context.len : 0;

	buffer_uleb(plan->out, count);
	for (size_t i = 0; i < count && job_tick(plan->output->job, "Writing", i, count); i++) {
		const struct sample_record *record = record_at(w, i);

		buffer_uleb(plan->out, record->caller_count + 1);
		for (size_t c = 0; c < record->caller_count; c++) {
			struct context_caller caller =
				plan->set->callers.at[record->first_caller + c];

			put_context_frame(plan, caller.name, caller.site);
		}
		put_context_frame(plan, plan->set->frames.at[record->frame].name,
				  (struct location){ 0 });
	}
	return job_ok(plan->output->job);
}

static bool put_records(struct extbinary_writer *w)
{
	struct plan *plan = &w->plan;

	for (size_t i = 0; i < plan->by_total.len; i++) {
		uint32_t place = plan->by_total.at[i].id;

		w->offsets[place] = buffer_position(plan->out) - w->section_start;
		if (!put_record(plan, record_at(w, place), key_at(w, place)))
			return false;
	}
	return true;
}

static bool put_symbols(struct extbinary_writer *w)
{
	const struct sample_set *set = w->plan.set;

	for (size_t i = 0; i < set->symbols.len; i++) {
		buffer_add(w->plan.out, set->symbols.at[i]);
		buffer_byte(w->plan.out, '\0');
	}
	if (set->hashed_symbols)
		output_note(w->plan.output,
			    "the symbol list loses %zu symbol%s whose name is known only as a hash",
			    set->hashed_symbols, plural(set->hashed_symbols));
	return true;
}

static bool put_offsets(struct extbinary_writer *w)
{
	struct plan *plan = &w->plan;

	buffer_uleb(plan->out, plan->by_context.len);
	for (uint32_t place = 0; place < plan->by_context.len; place++) {
		buffer_uleb(plan->out, key_at(w, place));
		buffer_uleb(plan->out, w->offsets[place]);
	}
	return true;
}

static void put_frame_metadata(struct extbinary_writer *w, uint32_t frame)
{
	struct plan *plan = &w->plan;
	struct frame_metadata metadata = sample_metadata(plan->set, frame);

	if (w->flags & SAMPLES_PROBES)
		buffer_uleb(plan->out, metadata.checksum);
	if (has_attributes(w))
		buffer_uleb(plan->out, metadata.attributes);
	if (has_contexts(w))
		return;

	struct run children = plan_children(plan, frame);

	buffer_uleb(plan->out, children.end - children.first);
	for (size_t i = children.first; i < children.end; i++) {
		uint32_t child = plan->stack.at[i].id;

		put_site(plan, plan->set->frames.at[child].site, plan->set->frames.at[child].name);
		put_frame_metadata(w, child);
	}
	plan_pop(plan, children);
}

static bool put_metadata(struct extbinary_writer *w)
{
	struct plan *plan = &w->plan;
	size_t count = w->flags & SAMPLES_PROBES || has_attributes(w) ? plan->by_context.len : 0;

	for (uint32_t i = 0; i < count && job_tick(plan->output->job, "Writing", i, count); i++) {
		buffer_uleb(plan->out, key_at(w, i));
		put_frame_metadata(w, record_at(w, i)->frame);
	}
	if (has_contexts(w) && plan->features.nested_metadata)
		output_note(plan->output,
			    "extbinary cannot hold the metadata of %zu frame%s inlined in contexts",
			    plan->features.nested_metadata, plural(plan->features.nested_metadata));
	else if (!(w->flags & SAMPLES_PROBES) && plan->features.checksums)
		output_note(plan->output,
			    "left out %zu checksum%s, because the profile has no probes",
			    plan->features.checksums, plural(plan->features.checksums));
	return job_ok(plan->output->job);
}

static uint64_t section_flags(const struct extbinary_writer *w, enum section_type type)
{
	uint64_t traits = 0;

	for (size_t i = 0; i < COUNT_OF(stored_flags); i++)
		if (stored_flags[i].type == type && w->flags & stored_flags[i].flag)
			traits |= stored_flags[i].trait;
	if (type == SECTION_SUMMARY && w->plan.vtables)
		traits |= SUMMARY_VTABLES;
	if (type == SECTION_NAMES && has_fixed_hashes(w))
		traits |= NAMES_FIXED_LENGTH;
	if (type == SECTION_OFFSETS && has_contexts(w))
		traits |= OFFSETS_IN_CONTEXT_ORDER;
	if (type == SECTION_METADATA && has_attributes(w))
		traits |= METADATA_ATTRIBUTES;
	return traits << 32 | (w->plan.output->compress ? SECTION_COMPRESSED : 0);
}

/* This is the file's order. The table's order differs, since a compiler needs the offsets first. */
static const struct section_writer {
	enum section_type type;
	size_t place_in_table;
	bool (*put)(struct extbinary_writer *w);
} sections[] = {
	{ SECTION_SUMMARY, 0, put_summary_section }, { SECTION_NAMES, 1, put_names },
	{ SECTION_CONTEXTS, 2, put_contexts },       { SECTION_RECORDS, 4, put_records },
	{ SECTION_SYMBOLS, 5, put_symbols },         { SECTION_OFFSETS, 3, put_offsets },
	{ SECTION_METADATA, 6, put_metadata },
};

/* LLVM 13 refuses even an empty section of contexts. */
static bool is_written(const struct extbinary_writer *w, const struct section_writer *section)
{
	return section->type != SECTION_CONTEXTS ||
	       !plan_is_for_release_before(&w->plan, FIRST_RELEASE_WITH_CONTEXT_TABLE);
}

static size_t entries_before(const struct extbinary_writer *w, size_t place_in_table)
{
	size_t count = 0;

	for (size_t i = 0; i < COUNT_OF(sections); i++)
		count += sections[i].place_in_table < place_in_table && is_written(w, &sections[i]);
	return count;
}

/* The sizes come first and vary in length, so the compressed bytes wait in memory. */
static bool put_compressed(struct extbinary_writer *w, const struct section_writer *section)
{
	struct buffer *file = w->plan.out, packed = { 0 };
	struct job *job = w->plan.output->job;
	struct packer packer;

	packer_start(&packer, PACK_ZLIB, &packed, job);
	w->plan.out = &packer.plain;
	section->put(w);
	w->plan.out = file;

	uint64_t plain_size = buffer_position(&packer.plain);

	if (packer_finish(&packer) && plain_size) {
		buffer_uleb(file, plain_size);
		buffer_uleb(file, packed.len);
		buffer_add(file, buffer_text(&packed));
	}
	buffer_free(&packed);
	return job_ok(job);
}

static bool put_section(struct extbinary_writer *w, const struct section_writer *section,
			uint64_t table)
{
	struct buffer *file = w->plan.out;
	uint64_t offset = buffer_position(file);

	w->section_start = w->plan.output->compress ? 0 : offset;

	bool ok = w->plan.output->compress ? put_compressed(w, section) : section->put(w);
	const uint64_t entry[] = { section->type, section_flags(w, section->type), offset,
				   buffer_position(file) - offset };
	uint64_t start = table + entries_before(w, section->place_in_table) * sizeof entry;

	for (size_t i = 0; i < COUNT_OF(entry); i++)
		buffer_patch_le(file, start + i * sizeof *entry, entry[i], sizeof *entry);
	return ok;
}

static void put_file(struct extbinary_writer *w)
{
	struct buffer *file = &w->plan.output->bytes;
	size_t entries = entries_before(w, COUNT_OF(sections));

	buffer_add(file, MAGIC_EXTBINARY);
	buffer_uleb(file, SAMPLE_VERSION);
	buffer_le(file, entries, sizeof(uint64_t));

	uint64_t table = buffer_position(file);

	buffer_repeat(file, 0, entries * SECTION_ENTRY_SIZE);
	for (size_t i = 0; i < COUNT_OF(sections); i++)
		if (is_written(w, &sections[i]) && !put_section(w, &sections[i], table))
			return;
}

static void choose_flags(struct extbinary_writer *w)
{
	const struct plan *plan = &w->plan;

	w->flags = plan->set->flags & ~(unsigned)SAMPLES_MD5;
	if (plan->output->md5 ||
	    (plan->features.nameless && plan->features.nameless == plan->sorted_names.len))
		w->flags |= SAMPLES_MD5;
	for (size_t i = 0; i < plan->sorted_names.len; i++) {
		struct text name = names_text(plan->names, plan->sorted_names.at[i].id);

		if (text_find_text(name, TEXT(".__uniq.")) < name.len)
			w->flags |= SAMPLES_UNIQUE_SUFFIXES;
	}
}

static bool suits_release(const struct extbinary_writer *w)
{
	const struct output *output = w->plan.output;

	if (!plan_is_for_release_before(&w->plan, FIRST_RELEASE_WITH_CONTEXT_TABLE) ||
	    !(w->flags & SAMPLES_PROBES || has_attributes(w)))
		return true;
	return job_fail(output->job, PGO_ERR_UNSUPPORTED,
			"LLVM %u has a layout of its own for contexts, probes and attributes, "
			"which pgoview does not write; use --to text",
			output->llvm);
}

bool write_sample_extbinary(struct output *output)
{
	struct extbinary_writer w = { 0 };

	if (plan_make(&w.plan, output,
		      PLAN_VTABLES | PLAN_NARROW_CONTEXTS | (output->md5 ? PLAN_BY_GUID : 0))) {
		choose_flags(&w);
		w.offsets = array_new(w.plan.by_context.len, sizeof *w.offsets);
		if ((w.offsets || job_no_memory(output->job)) && suits_release(&w) &&
		    may_lose_wide_offsets(&w.plan))
			put_file(&w);
	}
	free(w.offsets);
	return plan_finish(&w.plan);
}
