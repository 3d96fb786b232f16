/* Adding one sample set to another. */
#include "src/samples/builder.h"

static bool add_record(struct sample_builder *b, const struct sample_set *other, size_t index,
		       const name_id *renamed)
{
	const struct sample_record *record = &other->records.at[index];
	const struct sample_frame *root = &other->frames.at[record->frame];
	size_t first_caller = b->set->callers.len;
	struct record_key key;

	for (size_t i = 0; i < record->caller_count; i++) {
		struct context_caller caller = other->callers.at[record->first_caller + i];

		caller.name = renamed[caller.name];
		if (!vec_push(&b->set->callers, caller))
			return job_no_memory(b->job);
	}
	return builder_context(b, first_caller, renamed[root->name], &key) &&
	       builder_record(b, key, record->head, root->total);
}

static bool add_content(struct sample_builder *b, const struct sample_set *other, uint32_t index,
			const name_id *renamed)
{
	const struct sample_frame *frame = &other->frames.at[index];
	size_t depth = b->open.len;

	if (!job_tick(b->job, "Merging", index, other->frames.len) ||
	    !builder_annotate(b, sample_metadata(other, index)))
		return false;
	for (size_t i = 0; i < frame->line_count; i++) {
		const struct sample_line *line = &other->lines.at[frame->first_line + i];

		if (!builder_line(b, line->location, line->count))
			return false;
		for (size_t t = line->first_target; t < line->first_target + line->target_count;
		     t++)
			if (!builder_call(b, renamed[other->targets.at[t].name],
					  other->targets.at[t].count))
				return false;
	}
	for (uint32_t i = index + 1; i < frame->end; i = other->frames.at[i].end) {
		const struct sample_frame *child = &other->frames.at[i];

		if (!builder_inline(b, child->site, renamed[child->name], child->total) ||
		    !add_content(b, other, i, renamed))
			return false;
	}
	builder_close_to(b, depth - 1);
	return true;
}

bool builder_add_set(struct sample_builder *b, const struct sample_set *other,
		     const name_id *renamed)
{
	struct sample_set *set = b->set;
	uint32_t first_frame = (uint32_t)set->frames.len;

	set->flags |= other->flags;
	for (size_t i = 0; i < other->records.len; i++)
		if (!add_record(b, other, i, renamed) ||
		    !add_content(b, other, other->records.at[i].frame, renamed))
			return false;
	for (size_t i = 0; i < other->vtables.len; i++) {
		struct vtable_count vtable = other->vtables.at[i];

		vtable.frame += first_frame;
		vtable.name = renamed[vtable.name];
		if (!vec_push(&set->vtables, vtable))
			return job_no_memory(b->job);
	}
	return set->frames.len + set->lines.len <= 2 * b->tidy_size || builder_tidy(b);
}
