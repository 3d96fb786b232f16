/* Works out each heap context's statistics without counting a copied entry twice.
 * A file copies each entry into the record of every function in its inline chain, because the
 * compiler looks allocations up before inlining. Only the entries of one record are counted. */
#include "src/model/heap/builder.h"

struct context_state {
	name_id outermost; /* the outermost function of the inline chain */
	name_id counted;   /* the function whose record is counted: the outermost, if possible */
	uint32_t copies;   /* how often that record repeats an entry */
	uint32_t copies_due;
	heap_info_id last; /* the entry that was counted last */
	bool summed;       /* the context has statistics of its own, not one entry's */
};

static void choose_record(const struct heap_set *set, struct context_state *state,
			  struct heap_entry entry)
{
	if (state->copies &&
	    (state->counted == state->outermost || entry.function != state->outermost))
		return;

	struct heap_stack chain = heap_inline_chain(set, set->contexts.at[entry.context].stack);
	uint32_t copies = 0;

	for (size_t depth = 0; depth < chain.depth; depth++)
		copies += heap_frame_at(set, chain, depth)->name == entry.function;
	state->outermost = heap_frame_at(set, chain, chain.depth - 1)->name;
	state->counted = entry.function;
	state->copies = MAX(copies, 1);
}

static bool same_info(const struct heap_set *set, heap_info_id a, heap_info_id b)
{
	const uint64_t *first = &set->values.at[a], *second = &set->values.at[b];

	return *first == *second &&
	       !memcmp(first, second, heap_packed_size((uint32_t)*first) * sizeof *first);
}

static bool count_entry(struct heap_builder *builder, struct context_state *state,
			struct heap_entry entry)
{
	struct heap_set *set = &builder->profile->heap;
	struct heap_context *context = &set->contexts.at[entry.context];

	if (entry.function != state->counted)
		return true;
	if (state->copies_due && same_info(set, state->last, entry.info)) {
		state->copies_due--;
		return true;
	}
	state->last = entry.info;
	state->copies_due = state->copies - 1;
	if (context->info == NONE) {
		context->info = entry.info;
		return true;
	}
	if (!state->summed) {
		struct heap_info first = heap_info_at(set, context->info);

		context->info = heap_add_info(builder, &first);
		state->summed = true;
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
	struct context_state *states = array_new(set->contexts.len, sizeof *states);
	bool ok = states ? job_ok(builder->job) : job_no_memory(builder->job);

	for (size_t i = 0; ok && i < set->entries.len; i++)
		choose_record(set, &states[set->entries.at[i].context], set->entries.at[i]);
	for (size_t i = 0; ok && i < set->entries.len; i++)
		ok = job_tick(builder->job, "Counting contexts", i, set->entries.len) &&
		     count_entry(builder, &states[set->entries.at[i].context], set->entries.at[i]);
	free(states);
	return ok;
}
