/* Adds the records and symbols of one sample set to another. */
#include "src/base/bitset.h"
#include "src/model/samples/builder.h"

static name_id rename_from(const struct sample_source *source, name_id name)
{
	return source->renamed ? source->renamed[name] : name;
}

static uint64_t scale(struct sample_builder *b, const struct sample_source *source, uint64_t count)
{
	if (source->weight <= 1 || !__builtin_mul_overflow(count, source->weight, &count))
		return count;
	b->saturated = true;
	return UINT64_MAX;
}

static bool find_key(struct sample_builder *b, const struct sample_source *source,
		     const struct sample_record *record, struct record_key *key)
{
	name_id name = source->set->frames.at[record->frame].name;
	size_t first_caller = b->set->callers.len;

	for (size_t i = 0; i < record->caller_count && !source->no_contexts; i++) {
		struct context_caller caller = source->set->callers.at[record->first_caller + i];

		caller.name = rename_from(source, caller.name);
		if (!vec_push(&b->set->callers, caller))
			return job_no_memory(b->job);
	}
	return builder_context(b, first_caller, rename_from(source, name), key);
}

/* Whether a record with this key has another checksum, and so gives probe ids another meaning. */
static bool conflicts(struct sample_builder *b, struct record_key key, uint64_t checksum)
{
	uint32_t known = checksum ? builder_find_record(b, key) : NONE;
	uint64_t other =
		known == NONE ? 0
			      : sample_metadata(b->set, b->set->records.at[known].frame).checksum;

	return other && other != checksum;
}

static bool add_counts(struct sample_builder *b, const struct sample_source *source, uint32_t index)
{
	const struct sample_set *set = source->set;
	const struct sample_frame *frame = &set->frames.at[index];

	for (size_t i = 0; i < frame->line_count; i++) {
		struct sample_line line = sample_line_at(set, frame->first_line + i);

		if (!builder_line(b, line.location, scale(b, source, line.count)))
			return false;
		for (size_t t = line.first_target; t < line.first_target + line.target_count; t++)
			if (!builder_call(b, rename_from(source, set->targets.at[t].name),
					  scale(b, source, set->targets.at[t].count)))
				return false;
	}
	for (size_t i = sample_first_vtable(set, index);
	     i < set->vtables.len && set->vtables.at[i].frame == index; i++) {
		const struct vtable_count *vtable = &set->vtables.at[i];

		if (!builder_vtable(b, vtable->location, rename_from(source, vtable->name),
				    scale(b, source, vtable->count)))
			return false;
	}
	return true;
}

static bool add_content(struct sample_builder *b, const struct sample_source *source,
			uint32_t index)
{
	const struct sample_set *set = source->set;
	size_t depth = b->open.len;

	if (!job_tick(b->job, "Merging", index, set->frames.len) ||
	    !builder_annotate(b, sample_metadata(set, index)) || !add_counts(b, source, index))
		return false;
	for (uint32_t i = index + 1; i < set->frames.at[index].end; i = set->frames.at[i].end) {
		const struct sample_frame *child = &set->frames.at[i];

		if (!builder_inline(b, child->site, rename_from(source, child->name),
				    scale(b, source, child->total)) ||
		    !add_content(b, source, i))
			return false;
	}
	builder_close_to(b, depth - 1);
	return true;
}

static bool add_record(struct sample_builder *b, const struct sample_source *source,
		       const struct sample_record *record)
{
	const struct sample_set *set = source->set;
	struct record_key key;

	if (!find_key(b, source, record, &key))
		return false;
	if (!source->no_contexts && conflicts(b, key, sample_metadata(set, record->frame).checksum))
		return vec_push(&b->conflicts, (uint32_t)(record - set->records.at)) ||
		       job_no_memory(b->job);
	return builder_record(b, key, scale(b, source, record->head),
			      scale(b, source, set->frames.at[record->frame].total)) &&
	       add_content(b, source, record->frame);
}

bool builder_add_set(struct sample_builder *b, const struct sample_source *source)
{
	struct sample_set *set = b->set;

	set->flags |= source->set->flags;
	if (source->no_contexts)
		set->flags &= ~(unsigned)SAMPLES_CONTEXT_SENSITIVE;
	for (size_t i = 0; i < source->set->records.len; i++) {
		const struct sample_record *record = &source->set->records.at[i];

		if ((!source->chosen || bitset_has(source->chosen, i)) &&
		    !add_record(b, source, record))
			return false;
	}
	return set->frames.len + set->lines.len <= 2 * b->normalised_size || builder_normalise(b);
}

bool builder_add_symbols(struct sample_builder *b, const struct sample_set *other,
			 struct arena *arena)
{
	struct sample_set *set = b->set;

	set->hashed_symbols = MAX(set->hashed_symbols, other->hashed_symbols);
	for (size_t i = 0; i < other->symbols.len; i++) {
		struct text symbol = other->symbols.at[i];
		struct index_probe probe = index_probe(&b->by_symbol, hash_text(symbol));
		uint32_t id;

		do
			id = index_next(&b->by_symbol, &probe);
		while (id != NONE && !text_equal(set->symbols.at[id], symbol));
		if (id != NONE)
			continue;
		symbol = arena_copy(arena, symbol);
		if (!symbol.at || !vec_push(&set->symbols, symbol) ||
		    !index_add(&b->by_symbol, probe.hash, (uint32_t)set->symbols.len - 1))
			return job_no_memory(b->job);
	}
	return true;
}
