/* Writes indexed profiles (.profdata), which compilers read. */
#include "formats/counters/indexed/plan.h"
#include "formats/counters/indexed/write_table.h"
#include "formats/counters/layout.h"
#include "formats/counters/name_blob.h"
#include "formats/heap/section.h"
#include "src/base/bitset.h"
#include "src/model/summary/summary.h"

static void put_header(struct buffer *out, const struct indexed_plan *plan)
{
	buffer_add(out, INDEXED_MAGIC);
	buffer_le(out, (uint64_t)plan->flags << FLAGS_SHIFT | plan->version, 8);
	buffer_le(out, 0, 8); /* unused */
	buffer_le(out, 0, 8); /* the hash type: MD5 */
	for (enum indexed_section section = 0; section < INDEXED_SECTIONS; section++)
		if (has_section_offset(plan->version, section))
			buffer_le(out, 0, 8);
}

static void set_offset(struct buffer *out, enum indexed_section section, uint64_t offset)
{
	buffer_patch_le(out, (4 + section) * sizeof(uint64_t), offset, 8);
}

static void put_summary_figures(struct buffer *out, const struct summary *summary)
{
	const uint64_t fields[] = { summary->functions,    summary->counts,
				    summary->max_function, summary->max,
				    summary->max_internal, summary->sum };

	buffer_le(out, COUNT_OF(fields), 8);
	buffer_le(out, CUTOFFS, 8);
	for (size_t i = 0; i < COUNT_OF(fields); i++)
		buffer_le(out, fields[i], 8);
	for (size_t i = 0; i < CUTOFFS; i++) {
		buffer_le(out, summary->cutoffs[i].per_million, 8);
		buffer_le(out, summary->cutoffs[i].min_count, 8);
		buffer_le(out, summary->cutoffs[i].counts, 8);
	}
}

/* LLVM leaves a front-end record out of the stored summary if its hash happens to look
 * context-sensitive. A compiler takes its thresholds from there, so the same is done here. */
static bool put_summary(const struct selection *selection, enum data_id data)
{
	struct output *output = selection->output;
	const struct counter_set *set = profile_counters(output->profile, data);
	uint64_t *summed = bitset_new(set->records.len);
	struct summary summary;

	if (!summed)
		return job_no_memory(output->job);
	for (size_t i = 0; i < selection->records.len; i++) {
		const struct sort_item *item = &selection->records.at[i];
		struct selected selected = selected_record(output->profile, item->id);

		if (selected.set == set &&
		    (data == DATA_CS_COUNTS || !(item->key & HASH_CONTEXT_SENSITIVE)))
			bitset_add(summed, (size_t)(selected.record - set->records.at));
	}

	bool ok = summarise(output->profile, data, summed, &summary, output->job);

	if (ok)
		put_summary_figures(&output->bytes, &summary);
	free(summed);
	return ok;
}

static struct text binary_id(const void *profile, uint32_t id)
{
	return ((const struct pgo_profile *)profile)->binary_ids.at[id];
}

static bool put_binary_ids(struct output *output)
{
	struct buffer *out = &output->bytes;
	size_t count = output->profile->binary_ids.len;
	uint64_t start = buffer_position(out);
	struct sort_item *order = array_new(count, sizeof *order);

	if (!order)
		return job_no_memory(output->job);
	for (uint32_t i = 0; i < count; i++)
		order[i].id = i;

	bool ok = sort_by_text(order, count, false, binary_id, output->profile, output->job);

	set_offset(out, SECTION_BINARY_IDS, start);
	buffer_le(out, 0, 8);
	for (size_t i = 0; ok && i < count; i++)
		put_padded_bytes(out, binary_id(output->profile, order[i].id));
	buffer_patch_le(out, start, buffer_position(out) - start - 8, 8);
	free(order);
	return ok;
}

/* The names are not compressed, since LLVM can be built without zlib. */
static void put_vtable_names(struct output *output)
{
	const struct pgo_profile *profile = output->profile;
	struct buffer names = { 0 }, blob = { 0 };

	for (size_t i = 0; i < profile->vtable_names.len; i++) {
		if (i)
			buffer_byte(&names, NAME_SEPARATOR);
		buffer_add(&names, names_text(&profile->names, profile->vtable_names.at[i]));
	}
	if (names.len) {
		buffer_uleb(&blob, names.len);
		buffer_uleb(&blob, 0);
		buffer_add(&blob, buffer_text(&names));
	}
	set_offset(&output->bytes, SECTION_VTABLE_NAMES, buffer_position(&output->bytes));
	put_padded_bytes(&output->bytes, buffer_text(&blob));
	output->bytes.failed |= names.failed || blob.failed;
	buffer_free(&names);
	buffer_free(&blob);
}

static bool put_traces(struct output *output)
{
	const struct trace_set *set = &output->profile->traces;
	struct buffer *out = &output->bytes;

	set_offset(out, SECTION_TRACES, buffer_position(out));
	buffer_le(out, chosen_traces(output), 8);
	buffer_le(out, set->stream_size, 8);
	for (size_t i = 0; i < set->traces.len; i++) {
		const struct trace *trace = &set->traces.at[i];

		if (!job_step(output->job, "Writing traces", i, set->traces.len))
			return false;
		if (!output_takes(output, DATA_TRACES, i))
			continue;
		buffer_le(out, trace->weight, 8);
		buffer_le(out, trace->count, 8);
		for (uint32_t j = trace->first; j < trace->first + trace->count; j++)
			buffer_le(out, names_guid(&output->profile->names, set->entries.at[j]), 8);
	}
	return true;
}

static bool put_file(struct selection *selection, const struct indexed_plan *plan)
{
	struct output *output = selection->output;
	uint64_t buckets;

	put_header(&output->bytes, plan);
	if (!put_summary(selection, DATA_COUNTS) ||
	    ((plan->flags & COUNTERS_CONTEXT_SENSITIVE) &&
	     !put_summary(selection, DATA_CS_COUNTS)) ||
	    !write_function_table(selection, plan->version, &buckets))
		return false;
	set_offset(&output->bytes, SECTION_BUCKETS, buckets);
	if (plan->flags & COUNTERS_MEMPROF) {
		set_offset(&output->bytes, SECTION_MEMPROF, buffer_position(&output->bytes));
		if (!write_memprof_section(output, plan->memprof_version))
			return false;
	}
	if (plan->version >= INDEXED_BINARY_IDS && !put_binary_ids(output))
		return false;
	if (plan->version >= INDEXED_VTABLES)
		put_vtable_names(output);
	return !(plan->flags & COUNTERS_TEMPORAL) || put_traces(output);
}

bool write_indexed(struct output *output)
{
	struct selection selection = { output };
	struct indexed_plan plan;
	bool ok = select_records(&selection) && plan_indexed(&selection, &plan) &&
		  put_file(&selection, &plan);

	selection_free(&selection);
	return ok && buffer_ok(&output->bytes, output->job) &&
	       buffer_ok(&output->notes, output->job);
}
