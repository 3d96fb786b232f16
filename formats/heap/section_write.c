/* Writes a MemProf section of version 3 or 4, and reports the fields that it cannot hold. */
#include "formats/heap/by_function.h"
#include "formats/heap/data_access.h"
#include "formats/heap/layout.h"
#include "formats/heap/radix.h"
#include "formats/heap/section.h"
#include "src/model/heap/weigh.h"

struct section {
	struct output *output;
	struct buffer *out;
	const struct heap_set *set;
	unsigned version;
	struct schema schema;
	struct heap_records records;
	struct radix radix;
	uint32_t missing, too_large; /* masks of fields, over all entries */
};

static bool add_stacks(struct section *s)
{
	const struct heap_set *set = s->set;
	size_t count = s->records.members.len;

	for (size_t i = 0; i < count; i++) {
		struct sort_item member = s->records.members.at[i];
		struct heap_stack stack =
			member.key % 2 ? set->call_sites.at[member.id].stack
				       : set->contexts.at[set->entries.at[member.id].context].stack;

		if (!job_tick(s->output->job, "Writing heap stacks", i, count) ||
		    !radix_add(&s->radix, stack))
			return false;
	}
	return true;
}

static void write_frames(struct section *s)
{
	for (size_t i = 0; i < s->radix.frames.len; i++) {
		const struct heap_frame *frame = &s->set->frames.at[s->radix.frames.at[i]];

		buffer_le(s->out, names_guid(&s->output->profile->names, frame->name), 8);
		buffer_le(s->out, frame->location.offset, 4);
		buffer_le(s->out, frame->location.discriminator, 4);
		buffer_byte(s->out, frame->inlined);
	}
}

static void write_entry(struct section *s, struct heap_entry entry)
{
	struct heap_info info = heap_info_at(s->set, entry.info);

	buffer_le(s->out, radix_index(&s->radix, s->set->contexts.at[entry.context].stack), 4);
	s->missing |= ~info.known;
	for (size_t i = 0; i < s->schema.count; i++) {
		enum heap_field field = s->schema.fields[i];

		if (field_width(field) == 4 && info.of[field] > UINT32_MAX) {
			s->too_large |= HEAP_BIT(field);
			info.of[field] = UINT32_MAX;
		}
		buffer_le(s->out, info.of[field], field_width(field));
	}
}

static void write_call_site(struct section *s, const struct heap_call_site *site)
{
	buffer_le(s->out, radix_index(&s->radix, site->stack), 4);
	if (s->version < 4)
		return;
	buffer_le(s->out, site->callee_count, 8);
	for (size_t i = site->first_callee; i < site->first_callee + site->callee_count; i++)
		buffer_le(s->out, names_guid(&s->output->profile->names, s->set->callees.at[i]), 8);
}

static void write_record(struct section *s, const struct heap_record *record)
{
	buffer_le(s->out, record->guid, 8);
	buffer_le(s->out, 8, 8);
	buffer_le(s->out, 0, 8);
	buffer_le(s->out, record->guid, 8);

	uint64_t start = buffer_position(s->out);

	buffer_le(s->out, record->entry_count, 8);
	for (size_t i = 0; i < record->entry_count; i++)
		write_entry(s, s->set->entries.at[record->entries[i].id]);
	buffer_le(s->out, record->call_site_count, 8);
	for (size_t i = 0; i < record->call_site_count; i++)
		write_call_site(s, &s->set->call_sites.at[record->call_sites[i].id]);
	buffer_patch_le(s->out, start - 16, buffer_position(s->out) - start, 8);
}

/* Returns the offset of the table of buckets. */
static uint64_t write_records(struct section *s)
{
	const struct heap_record *records = s->records.records.at;
	size_t count = s->records.records.len, buckets = s->records.bucket_count, next = 0;
	struct buffer table = { 0 };

	buffer_le(&table, buckets, 8);
	buffer_le(&table, count, 8);
	for (size_t bucket = 0; bucket < buckets && job_ok(s->output->job); bucket++) {
		size_t end = next;

		while (end < count && records[end].guid % buckets == bucket)
			end++;
		if (end - next > UINT16_MAX)
			job_fail(s->output->job, PGO_ERR_LIMIT,
				 "more than 65,535 GUIDs fall into one bucket of the hash table");
		buffer_le(&table, end > next ? buffer_position(s->out) : 0, 8);
		if (end > next)
			buffer_le(s->out, end - next, 2);
		while (next < end && job_tick(s->output->job, "Writing heap records", next, count))
			write_record(s, &records[next++]);
	}
	buffer_repeat(s->out, 0, -buffer_position(s->out) % 8);

	uint64_t start = buffer_position(s->out);

	buffer_add(s->out, buffer_text(&table));
	s->out->failed |= table.failed;
	buffer_free(&table);
	return start;
}

static void write_parts(struct section *s)
{
	struct buffer *out = s->out;
	uint64_t offsets = buffer_position(out) + 8;

	buffer_le(out, s->version, 8);
	buffer_repeat(out, 0, s->version >= 4 ? 32 : 24);
	if (s->version >= 4) {
		buffer_le(out, SUMMARY_FIELDS, 4);
		for (size_t i = 0; i < SUMMARY_FIELDS; i++)
			buffer_le(out, s->records.summary[i], 8);
	}
	buffer_le(out, s->schema.count, 8);
	for (size_t i = 0; i < s->schema.count; i++)
		buffer_le(out, s->schema.fields[i] + 1, 8);
	write_frames(s);
	buffer_patch_le(out, offsets, buffer_position(out), 8);
	radix_write(&s->radix, out);
	buffer_patch_le(out, offsets + 8, buffer_position(out), 8);
	buffer_patch_le(out, offsets + 16, write_records(s), 8);
	if (s->version >= 4 && heap_has_data_access(s->set)) {
		buffer_patch_le(out, offsets + 24, buffer_position(out), 8);
		write_data_access(s->output);
	}
}

static const char *first_field(uint32_t fields)
{
	return heap_field_name((enum heap_field)__builtin_ctz(fields));
}

static bool report_losses(struct section *s)
{
	struct output *output = s->output;

	if (s->missing & HEAP_CLASS_FIELDS)
		output_may_lose(
			output,
			"heap contexts lack %s, which the compiler would take for 0 when it "
			"decides what is cold",
			first_field(s->missing & HEAP_CLASS_FIELDS));
	else if (s->missing & s->schema.mask)
		output_may_lose(output, "some heap contexts lack %s, which would read as 0",
				first_field(s->missing & s->schema.mask));
	if (s->too_large)
		output_may_lose(output, "a heap context's %s does not fit in 32 bits",
				first_field(s->too_large));
	if (s->version < 4)
		report_llvm_21_losses(output);
	return job_ok(output->job);
}

bool write_memprof_section(struct output *output, unsigned version)
{
	const struct heap_set *set = &output->profile->heap;
	struct section s = { output,  &output->bytes,         set,
			     version, schema_of(set->schema), .radix = { set, output->job } };
	bool ok = heap_records_gather(&s.records, output) && add_stacks(&s);

	if (ok)
		write_parts(&s);
	heap_records_free(&s.records);
	radix_free(&s.radix);
	return ok && buffer_ok(s.out, output->job) && report_losses(&s);
}
