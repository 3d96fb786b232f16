/* Pairs heap contexts by translating each stack into the new profile's frames. */
#include "src/compare/heap_contexts.h"

#include "src/base/limits.h"

static const char activity[] = "Comparing heap contexts";

struct aligner {
	struct heap_changes *changes;
	const struct matching *matching;
	struct job *job;

	/* By frame of each side, the first of the new side's that is at the same place in the same
	 * function or in a copy of it, or NONE. */
	uint32_t *frames[SIDES];
	struct index new_frames, new_rows;
	uint32_t *translated[SIDES]; /* room for one stack of each side */
};

static struct heap_stack key_of(const struct aligner *a, enum side_index side, size_t row)
{
	const struct allocations *list = &a->changes->sides[side];
	struct heap_stack stack = allocation_stack(list, &list->rows.at[row]);

	return list->grouped ? heap_inline_chain(list->set, stack) : stack;
}

/* The result lives until the next call for that side. */
static struct text translated_key(const struct aligner *a, enum side_index side, size_t row)
{
	const struct heap_set *set = a->changes->sides[side].set;
	struct heap_stack stack = key_of(a, side, row);

	for (size_t depth = 0; depth < stack.depth; depth++)
		a->translated[side][depth] =
			a->frames[side][set->stack_frames.at[stack.first + depth]];
	return (struct text){ (const char *)a->translated[side], stack.depth * sizeof(uint32_t) };
}

/* Returns the frame under the name that leads its function on the new side, which may be NONE. */
static struct heap_frame frame_as_new(const struct aligner *a, enum side_index side, uint32_t id)
{
	struct heap_frame frame = a->changes->sides[side].set->frames.at[id];

	frame.name = side == SIDE_NEW ? leading_name(a->matching, side, frame.name)
				      : a->matching->partners[side][frame.name];
	return frame;
}

static bool translate_frames(struct aligner *a, enum side_index side)
{
	size_t count = a->changes->sides[side].set->frames.len;

	a->frames[side] = array_new(count, sizeof(uint32_t));
	a->translated[side] = array_new(LIMIT_DEPTH, sizeof(uint32_t));
	if (!a->frames[side] || !a->translated[side])
		return job_no_memory(a->job);
	for (uint32_t id = 0; id < count; id++) {
		struct heap_frame frame = frame_as_new(a, side, id);
		struct index_probe probe = index_probe(&a->new_frames, heap_frame_hash(frame));
		uint32_t found;

		do
			found = index_next(&a->new_frames, &probe);
		while (found != NONE &&
		       !heap_frames_equal(frame_as_new(a, SIDE_NEW, found), frame));
		if (found == NONE && side == SIDE_NEW)
			index_add(&a->new_frames, probe.hash, found = id);
		a->frames[side][id] = found;
		if (!job_tick(a->job, activity, id, count))
			return false;
	}
	return true;
}

static bool prepare(struct aligner *a)
{
	const struct allocations *new = &a->changes->sides[SIDE_NEW];

	if (!index_reserve(&a->new_frames, new->set->frames.len) ||
	    !index_reserve(&a->new_rows, new->rows.len) ||
	    !vec_resize(&a->changes->pairs, new->rows.len))
		return job_no_memory(a->job);
	if (!translate_frames(a, SIDE_NEW) || !translate_frames(a, SIDE_BASE))
		return false;
	for (uint32_t row = 0; row < new->rows.len; row++) {
		if (!job_tick(a->job, activity, row, new->rows.len))
			return false;
		index_add(&a->new_rows, hash_text(translated_key(a, SIDE_NEW, row)), row);
		a->changes->pairs.at[row] = (struct pair){ .rows = { NONE, row } };
	}
	return true;
}

static bool differ(const struct allocation *a, const struct allocation *b, enum heap_field field)
{
	return (*a->info & *b->info & HEAP_BIT(field)) &&
	       heap_packed_value(a->info, field) != heap_packed_value(b->info, field);
}

static bool has_changed(const struct allocation *base, const struct allocation *new)
{
	return class_changed(base, new) || base->weight != new->weight ||
	       differ(base, new, HEAP_TOTAL_SIZE) || differ(base, new, HEAP_ALLOC_COUNT);
}

static bool pair_row_of_base(struct aligner *a, uint32_t row)
{
	const struct allocations *base = &a->changes->sides[SIDE_BASE];
	const struct allocations *new = &a->changes->sides[SIDE_NEW];
	struct heap_stack stack = key_of(a, SIDE_BASE, row);
	struct text bytes = translated_key(a, SIDE_BASE, row);
	bool loose = false;

	for (size_t depth = 0; depth < stack.depth; depth++)
		loose |= bitset_has(a->matching->loose,
				    heap_frame_at(base->set, stack, depth)->name);

	struct index_probe probe = index_probe(&a->new_rows, hash_text(bytes));

	for (uint32_t id; (id = index_next(&a->new_rows, &probe)) != NONE;) {
		struct pair *pair = &a->changes->pairs.at[id];

		if (pair->rows[SIDE_BASE] != NONE ||
		    !text_equal(bytes, translated_key(a, SIDE_NEW, id)))
			continue;
		pair->rows[SIDE_BASE] = row;
		if (has_changed(&base->rows.at[row], &new->rows.at[id]))
			pair->status = PAIR_CHANGED;
		pair->loose = loose;
		return true;
	}
	return vec_push(&a->changes->pairs, (struct pair){ .rows = { row, NONE } }) ||
	       job_no_memory(a->job);
}

static uint64_t weight_of(const void *list, uint32_t row)
{
	return ((const struct allocations *)list)->rows.at[row].weight;
}

static name_id title_of(const void *data, uint32_t row)
{
	const struct allocations *list = data;

	return allocations_title(list, allocation_stack(list, &list->rows.at[row]))->name;
}

static enum row_match match_of(const void *list, uint32_t row)
{
	const struct allocation *own = &((const struct allocations *)list)->rows.at[row];

	return own->excluded ? ROW_EXCLUDED : own->matched ? ROW_MATCHED : ROW_UNMATCHED;
}

bool heap_changes_list(struct heap_changes *changes, struct comparison *comparison,
		       struct study *const studies[SIDES], bool grouped, struct job *job)
{
	static const struct row_ops ops = { weight_of, title_of, match_of };
	struct name_source names;
	struct allocation_request request = { grouped, .unfiltered = true, .names = &names };
	struct aligner a = { changes, comparison_matching(comparison, job), job };
	const struct allocations *base = &changes->sides[SIDE_BASE];
	bool ok = a.matching;

	*changes = (struct heap_changes){ .pairs.ops = &ops };
	for (enum side_index side = 0; ok && side < SIDES; side++) {
		struct allocations *list = &changes->sides[side];

		ok = comparison_names(comparison, studies[side], &names, job) &&
		     allocations_list(list, studies[side], request, job);
		changes->pairs.sides[side] =
			(struct pair_side){ list, list->names, list->all.weight };
	}
	ok = ok && prepare(&a);
	for (uint32_t row = 0; ok && row < base->rows.len; row++)
		ok = job_tick(job, activity, row, base->rows.len) && pair_row_of_base(&a, row);
	if (ok)
		pair_list_finish(&changes->pairs);
	for (size_t side = 0; side < SIDES; side++) {
		free(a.frames[side]);
		free(a.translated[side]);
	}
	index_free(&a.new_frames);
	index_free(&a.new_rows);
	return ok;
}

void heap_changes_free(struct heap_changes *changes)
{
	for (enum side_index side = 0; side < SIDES; side++)
		allocations_free(&changes->sides[side]);
	vec_free(&changes->pairs);
}
