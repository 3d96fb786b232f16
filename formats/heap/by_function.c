/* Groups heap entries and call sites into records, in the order of LLVM's hash table. */
#include "formats/heap/by_function.h"

#include <inttypes.h>

#include "src/base/bitset.h"
#include "src/model/heap/weigh.h"

/* A member's key is its function, then whether it is a call site. */
static bool add_member(struct heap_records *r, name_id function, bool is_call_site, size_t index)
{
	return vec_push(&r->members, (struct sort_item){ (uint64_t)function * 2 + is_call_site,
							 (uint32_t)index });
}

static void summarise_entry(uint64_t *summary, const struct heap_set *set, struct heap_entry entry)
{
	const uint64_t *info = &set->values.at[entry.info];
	bool cold = heap_judge(info, &LLVM_HEAP_THRESHOLDS).kind == CLASS_COLD;
	uint64_t *largest = &summary[cold ? SUMMARY_LARGEST_COLD : SUMMARY_LARGEST_WARM];

	summary[SUMMARY_CONTEXTS]++;
	summary[SUMMARY_COLD_CONTEXTS] += cold;
	*largest = MAX(*largest, heap_packed_value(info, HEAP_TOTAL_SIZE));
}

/* LLVM's summary uses the first entry of each context, and by default counts none as hot. */
static bool gather_entries(struct heap_records *r, const struct output *output, uint64_t *frames)
{
	const struct heap_set *set = &output->profile->heap;
	uint64_t *seen = bitset_new(set->contexts.len);
	bool ok = seen;

	for (size_t i = 0; ok && i < set->entries.len; i++) {
		struct heap_entry entry = set->entries.at[i];
		struct heap_stack stack = set->contexts.at[entry.context].stack;

		if (!output_takes(output, DATA_HEAP, entry.context))
			continue;
		ok = add_member(r, entry.function, false, i);
		if (bitset_has(seen, entry.context))
			continue;
		bitset_add(seen, entry.context);
		summarise_entry(r->summary, set, entry);
		for (size_t depth = 0; depth < stack.depth; depth++)
			bitset_add(frames, set->stack_frames.at[stack.first + depth]);
	}
	free(seen);
	return ok;
}

/* If some contexts are left out, also leave out the call sites that lead only to them. */
static bool gather_call_sites(struct heap_records *r, const struct output *output,
			      const uint64_t *frames)
{
	const struct heap_set *set = &output->profile->heap;
	bool all = r->summary[SUMMARY_CONTEXTS] == set->contexts.len;

	for (size_t i = 0; i < set->call_sites.len; i++) {
		const struct heap_call_site *site = &set->call_sites.at[i];
		size_t on_the_way = all ? site->stack.depth : 0;

		while (on_the_way < site->stack.depth &&
		       bitset_has(frames, set->stack_frames.at[site->stack.first + on_the_way]))
			on_the_way++;
		if (on_the_way == site->stack.depth && !add_member(r, site->function, true, i))
			return false;
	}
	return true;
}

static struct heap_record record_at(const struct heap_records *r, const struct names *names,
				    size_t first)
{
	name_id function = (name_id)(r->members.at[first].key / 2);
	struct heap_record record = { function, names_guid(names, function),
				      &r->members.at[first] };

	for (size_t i = first; i < r->members.len && r->members.at[i].key / 2 == function; i++)
		++*(r->members.at[i].key % 2 ? &record.call_site_count : &record.entry_count);
	record.call_sites = record.entries + record.entry_count;
	return record;
}

/* Order the records by hash bucket, and within a bucket as the input had them. */
static bool arrange(struct heap_records *r, const struct pgo_profile *profile, struct job *job)
{
	const struct names *names = &profile->names;
	VEC(struct sort_item) firsts = { 0 };
	uint32_t *ranks = array_new(names_count(names), sizeof *ranks);
	bool ok = ranks && sort_by_key(r->members.at, r->members.len, job);

	for (uint32_t i = 0; ok && i < profile->heap.record_order.len; i++)
		ranks[profile->heap.record_order.at[i]] = i;
	for (uint32_t i = 0; ok && i < r->members.len; i++)
		if (!i || r->members.at[i].key / 2 != r->members.at[i - 1].key / 2)
			ok = vec_push(&firsts, (struct sort_item){ .id = i });
	r->bucket_count = 1;
	while (firsts.len > 2 && r->bucket_count <= firsts.len * 4 / 3)
		r->bucket_count *= 2;
	for (size_t i = 0; i < firsts.len; i++) {
		struct heap_record record = record_at(r, names, firsts.at[i].id);

		firsts.at[i].key = record.guid % r->bucket_count << 32 | ranks[record.function];
	}
	ok = ok && sort_by_key(firsts.at, firsts.len, job);
	for (size_t i = 0; ok && i < firsts.len; i++)
		ok = vec_push(&r->records, record_at(r, names, firsts.at[i].id));
	vec_free(&firsts);
	free(ranks);
	return ok;
}

bool heap_records_gather(struct heap_records *records, struct output *output)
{
	const struct heap_set *set = &output->profile->heap;
	uint64_t *frames = bitset_new(set->frames.len);
	bool ok = frames && gather_entries(records, output, frames) &&
		  gather_call_sites(records, output, frames) &&
		  arrange(records, output->profile, output->job);

	free(frames);
	if (set->buckets.len)
		output_note(output, "access histograms are left out: only raw profiles hold them");
	if (set->unsymbolised.stacks)
		output_note(output,
			    "%" PRIu64 " bytes whose stacks could not be symbolised are left out",
			    set->unsymbolised.bytes);
	return ok || job_no_memory(output->job);
}

void heap_records_free(struct heap_records *records)
{
	vec_free(&records->records);
	vec_free(&records->members);
}

void report_llvm_21_losses(struct output *output)
{
	if (heap_has_data_access(&output->profile->heap))
		output_may_lose(output, "the data-access profile needs LLVM 21 or later");
	if (output->profile->heap.callees.len)
		output_note(output,
			    "the callees of heap call sites are left out: they need LLVM 21");
}
