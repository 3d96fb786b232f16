#include "src/compare/heap_contexts.h"

#include "src/base/limits.h"

static const char activity[] = "Comparing heap contexts";

struct aligner {
	struct heap_changes *changes;
	struct comparison *comparison;
	bool grouped;
	struct job *job;

	uint32_t *frames; /* by frame of the base: the new side's, or NONE */
	uint64_t *loose;  /* frames of the base */
	struct index new_frames, new_rows;
	uint32_t *translated; /* one stack of the base, in the new side's frames */
};

static struct names *names_of(const struct aligner *a, enum side_index side)
{
	return &study_profile(a->changes->sides[side].study)->names;
}

static struct heap_stack key_of(const struct aligner *a, enum side_index side, size_t row)
{
	const struct allocations *list = &a->changes->sides[side];
	struct heap_stack stack = allocation_stack(list, &list->rows.at[row]);

	return a->grouped ? heap_inline_chain(list->set, stack) : stack;
}

static uint32_t find_frame(const struct aligner *a, struct heap_frame frame)
{
	const struct heap_set *set = a->changes->sides[SIDE_NEW].set;
	struct index_probe probe = index_probe(&a->new_frames, heap_frame_hash(frame));
	uint32_t id;

	do
		id = index_next(&a->new_frames, &probe);
	while (id != NONE && !heap_frames_equal(set->frames.at[id], frame));
	return id;
}

static bool pair_frame(struct aligner *a, uint32_t id)
{
	struct heap_frame frame = a->changes->sides[SIDE_BASE].set->frames.at[id];
	const struct names *names = names_of(a, SIDE_BASE);
	name_id own = frame.name;

	frame.name = names_find_guid(names_of(a, SIDE_NEW), names_guid(names, own));
	if (frame.name == NONE && names_text(names, own).at) {
		const name_id *partners = comparison_partners(a->comparison, SIDE_BASE, a->job);

		if (!partners)
			return false;
		frame.name = partners[own];
		bitset_add(a->loose, id);
	}
	a->frames[id] = find_frame(a, frame);
	return true;
}

static bool prepare(struct aligner *a)
{
	const struct allocations *new = &a->changes->sides[SIDE_NEW];
	size_t base_frames = a->changes->sides[SIDE_BASE].set->frames.len;

	a->frames = array_new(base_frames, sizeof *a->frames);
	a->loose = bitset_new(base_frames);
	a->translated = array_new(LIMIT_DEPTH, sizeof *a->translated);
	if (!a->frames || !a->loose || !a->translated ||
	    !index_reserve(&a->new_frames, new->set->frames.len) ||
	    !index_reserve(&a->new_rows, new->rows.len) ||
	    !vec_resize(&a->changes->pairs, new->rows.len))
		return job_no_memory(a->job);
	if (!names_index_guids(names_of(a, SIDE_NEW), a->job))
		return false;
	for (uint32_t id = 0; id < new->set->frames.len; id++)
		index_add(&a->new_frames, heap_frame_hash(new->set->frames.at[id]), id);
	for (uint32_t row = 0; row < new->rows.len; row++) {
		if (!job_tick(a->job, activity, row, new->rows.len))
			return false;
		index_add(&a->new_rows,
			  hash_text(heap_stack_bytes(new->set, key_of(a, SIDE_NEW, row))), row);
		a->changes->pairs.at[row] =
			(struct heap_change){ { [SIDE_NEW] = &new->rows.at[row] }, PAIR_NEW };
	}
	for (uint32_t id = 0; id < base_frames; id++)
		if (!job_tick(a->job, activity, id, base_frames) || !pair_frame(a, id))
			return false;
	return true;
}

static bool differ(const struct allocation *a, const struct allocation *b, enum heap_field field)
{
	return (*a->info & *b->info & HEAP_BIT(field)) &&
	       heap_packed_value(a->info, field) != heap_packed_value(b->info, field);
}

static bool has_changed(const struct heap_change *pair)
{
	const struct allocation *base = pair->rows[SIDE_BASE], *new = pair->rows[SIDE_NEW];

	return heap_change_is_reclassed(pair) || base->weight != new->weight ||
	       differ(base, new, HEAP_TOTAL_SIZE) || differ(base, new, HEAP_ALLOC_COUNT);
}

static bool pair_row_of_base(struct aligner *a, size_t row)
{
	const struct allocations *base = &a->changes->sides[SIDE_BASE];
	const struct heap_set *new_set = a->changes->sides[SIDE_NEW].set;
	struct heap_stack stack = key_of(a, SIDE_BASE, row);
	struct text bytes = { (const char *)a->translated, stack.depth * sizeof *a->translated };
	bool loose = false;

	for (size_t depth = 0; depth < stack.depth; depth++) {
		uint32_t frame = base->set->stack_frames.at[stack.first + depth];

		a->translated[depth] = a->frames[frame];
		loose |= bitset_has(a->loose, frame);
	}

	struct index_probe probe = index_probe(&a->new_rows, hash_text(bytes));

	for (uint32_t id; (id = index_next(&a->new_rows, &probe)) != NONE;) {
		struct heap_change *pair = &a->changes->pairs.at[id];

		if (pair->rows[SIDE_BASE] ||
		    !text_equal(bytes, heap_stack_bytes(new_set, key_of(a, SIDE_NEW, id))))
			continue;
		pair->rows[SIDE_BASE] = &base->rows.at[row];
		pair->status = has_changed(pair) ? PAIR_CHANGED : PAIR_SAME;
		pair->loose = loose;
		return true;
	}
	return vec_push(&a->changes->pairs,
			(struct heap_change){ { [SIDE_BASE] = &base->rows.at[row] }, PAIR_GONE }) ||
	       job_no_memory(a->job);
}

bool heap_changes_list(struct heap_changes *changes, struct comparison *comparison,
		       struct study *const studies[SIDES], bool grouped, struct job *job)
{
	struct allocation_request request = { grouped, .unfiltered = true };
	struct aligner a = { changes, comparison, grouped, job };
	struct allocations *base = &changes->sides[SIDE_BASE];

	*changes = (struct heap_changes){ 0 };

	bool ok = allocations_list(base, studies[SIDE_BASE], request, job) &&
		  allocations_list(&changes->sides[SIDE_NEW], studies[SIDE_NEW], request, job) &&
		  prepare(&a);

	for (size_t row = 0; ok && row < base->rows.len; row++)
		ok = job_tick(job, activity, row, base->rows.len) && pair_row_of_base(&a, row);
	for (size_t i = 0; ok && i < changes->pairs.len; i++)
		changes->statuses[changes->pairs.at[i].status]++;
	free(a.frames);
	free(a.loose);
	free(a.translated);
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

bool heap_change_is_kept(const struct heap_change *change)
{
	bool matched = false;

	for (enum side_index side = 0; side < SIDES; side++) {
		if (change->rows[side] && change->rows[side]->excluded)
			return false;
		matched |= change->rows[side] && change->rows[side]->matched;
	}
	return matched;
}
