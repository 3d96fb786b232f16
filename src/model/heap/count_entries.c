/* The compiler looks an allocation up by function, before inlining, so a file copies each entry
 * into the record of every function of its inline chain. One record's copies are counted. */
#include "src/model/heap/builder.h"

struct tally {
	name_id outermost; /* of the inline chain */
	name_id counted;   /* whose record counts: the outermost function's, if it has the entry */
	uint32_t copies;   /* how often that record repeats an entry */
	uint32_t copies_due;
	heap_info_id last; /* the entry that was counted last */
	bool summed;       /* the context has statistics of its own, not one entry's */
};

static void choose_record(const struct heap_set *set, struct tally *tally, struct heap_entry entry)
{
	if (tally->copies &&
	    (tally->counted == tally->outermost || entry.function != tally->outermost))
		return;

	struct heap_stack chain = heap_inline_chain(set, set->contexts.at[entry.context].stack);
	uint32_t copies = 0;

	for (size_t depth = 0; depth < chain.depth; depth++)
		copies += heap_frame_at(set, chain, depth)->name == entry.function;
	tally->outermost = heap_frame_at(set, chain, chain.depth - 1)->name;
	tally->counted = entry.function;
	tally->copies = MAX(copies, 1);
}

static bool same_info(const struct heap_set *set, heap_info_id a, heap_info_id b)
{
	const uint64_t *first = &set->values.at[a], *second = &set->values.at[b];

	return *first == *second &&
	       !memcmp(first, second, heap_packed_size((uint32_t)*first) * sizeof *first);
}

static bool count_entry(struct heap_builder *builder, struct tally *tally, struct heap_entry entry)
{
	struct heap_set *set = &builder->profile->heap;
	struct heap_context *context = &set->contexts.at[entry.context];

	if (entry.function != tally->counted)
		return true;
	if (tally->copies_due && same_info(set, tally->last, entry.info)) {
		tally->copies_due--;
		return true;
	}
	tally->last = entry.info;
	tally->copies_due = tally->copies - 1;
	if (context->info == NONE) {
		context->info = entry.info;
		return true;
	}
	if (!tally->summed) {
		struct heap_info first = heap_info_at(set, context->info);

		context->info = heap_add_info(builder, &first);
		tally->summed = true;
		if (context->info == NONE)
			return false;
	}

	struct heap_info more = heap_info_at(set, entry.info);

	heap_grow_info(set, context->info, &more);
	return true;
}

bool heap_count_entries(struct heap_builder *builder)
{
	const struct heap_set *set = &builder->profile->heap;
	struct tally *tallies = array_new(set->contexts.len, sizeof *tallies);
	bool ok = tallies ? job_ok(builder->job) : job_no_memory(builder->job);

	for (size_t i = 0; ok && i < set->entries.len; i++)
		choose_record(set, &tallies[set->entries.at[i].context], set->entries.at[i]);
	for (size_t i = 0; ok && i < set->entries.len; i++)
		ok = job_tick(builder->job, "Counting contexts", i, set->entries.len) &&
		     count_entry(builder, &tallies[set->entries.at[i].context], set->entries.at[i]);
	free(tallies);
	return ok;
}
