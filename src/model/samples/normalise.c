/* Sorts a sample set and adds up its repeated records, frames and lines.
 * Frames with the same parent, site and name form a group, which becomes one frame of the new
 * set. */
#include "src/base/sort.h"
#include "src/model/samples/builder.h"

static const char activity[] = "Adding up repeats";

struct group {
	uint64_t total, head;
	uint32_t example; /* one of its old frames */
	uint32_t parent, first_child, next_sibling;
	uint32_t first_line; /* in the sorted lines */
	uint32_t new_frame;
};

struct regrouping {
	struct sample_builder *builder;
	struct job *job;
	struct sample_set old;
	VEC(struct group) groups;
	uint32_t *group_of; /* by old frame */
	struct index by_place;
	struct sort_item *lines; /* sorted by group, then location */
};

static bool new_group(struct regrouping *r, uint32_t frame, uint32_t parent)
{
	r->group_of[frame] = (uint32_t)r->groups.len;
	return vec_push(&r->groups, (struct group){ .example = frame,
						    .parent = parent,
						    .first_child = NONE,
						    .first_line = NONE }) ||
	       job_no_memory(r->job);
}

static bool group_records(struct regrouping *r)
{
	const struct sample_set *set = r->builder->set;

	for (size_t i = 0; i < set->records.len; i++) {
		const struct sample_record *record = &set->records.at[i];
		uint32_t first = builder_find_record(r->builder, record_key_of(set, i));

		if (!job_tick(r->job, activity, i, set->records.len))
			return false;
		if (first != i)
			r->group_of[record->frame] = r->group_of[set->records.at[first].frame];
		else if (!new_group(r, record->frame, NONE))
			return false;
		builder_sum(r->builder, &r->groups.at[r->group_of[record->frame]].head,
			    record->head);
	}
	return true;
}

static bool group_child(struct regrouping *r, uint32_t child, uint32_t parent)
{
	const struct sample_frame *frames = r->builder->set->frames.at, *frame = &frames[child];

	if (frame->name == NONE) {
		r->group_of[child] = parent;
		return true;
	}

	struct index_probe probe =
		index_probe(&r->by_place, hash_inlined(parent, frame->site, frame->name));

	for (uint32_t id; (id = index_next(&r->by_place, &probe)) != NONE;)
		if (r->groups.at[id].parent == parent &&
		    frame_is_at(&frames[r->groups.at[id].example], frame->site, frame->name)) {
			r->group_of[child] = id;
			return true;
		}
	return new_group(r, child, parent) &&
	       (index_add(&r->by_place, probe.hash, r->group_of[child]) || job_no_memory(r->job));
}

static bool group_frames(struct regrouping *r)
{
	const struct sample_set *set = r->builder->set;
	size_t placed = 0;

	for (uint32_t i = 0; i < set->frames.len; i++) {
		const struct sample_frame *frame = &set->frames.at[i];

		builder_sum(r->builder, &r->groups.at[r->group_of[i]].total, frame->total);
		for (uint32_t child = i + 1; child < frame->end; child = set->frames.at[child].end)
			if (!job_tick(r->job, activity, placed++, set->frames.len) ||
			    !group_child(r, child, r->group_of[i]))
				return false;
	}
	return true;
}

static bool link_children(struct regrouping *r)
{
	const struct sample_frame *frames = r->builder->set->frames.at;
	struct sort_item *order = array_new(r->groups.len, sizeof *order);

	if (!order)
		return job_no_memory(r->job);
	for (uint32_t i = 0; i < r->groups.len; i++)
		order[i] =
			(struct sort_item){ location_key(frames[r->groups.at[i].example].site), i };

	bool ok = sort_by_key(order, r->groups.len, r->job);

	for (size_t i = r->groups.len; ok && i-- > 0;) {
		struct group *group = &r->groups.at[order[i].id];

		if (group->parent != NONE) {
			group->next_sibling = r->groups.at[group->parent].first_child;
			r->groups.at[group->parent].first_child = order[i].id;
		}
	}
	free(order);
	return ok;
}

static bool sort_lines(struct regrouping *r)
{
	const struct sample_set *set = r->builder->set;
	size_t count = set->lines.len;
	uint32_t *owners = array_new(count, sizeof *owners);

	r->lines = array_new(count, sizeof *r->lines);
	if (!owners || !r->lines) {
		free(owners);
		return job_no_memory(r->job);
	}
	for (uint32_t frame = 0, line = 0; frame < set->frames.len; frame++)
		for (size_t i = 0; i < set->frames.at[frame].line_count; i++, line++) {
			owners[line] = r->group_of[frame];
			r->lines[line] = (struct sort_item){
				location_key(sample_line_at(set, line).location), line
			};
		}

	bool ok = sort_by_key(r->lines, count, r->job);

	for (size_t i = 0; ok && i < count; i++)
		r->lines[i].key = owners[r->lines[i].id];
	free(owners);
	if (!ok || !sort_by_key(r->lines, count, r->job))
		return false;
	for (size_t i = count; i-- > 0;)
		r->groups.at[r->lines[i].key].first_line = (uint32_t)i;
	return true;
}

/* Adds the sorted lines from `first` up to `end`, which have one location, as one line. */
static bool rebuild_line(struct regrouping *r, size_t first, size_t end)
{
	struct sample_builder *b = r->builder;
	uint64_t count = 0;

	for (size_t i = first; i < end; i++)
		builder_sum(b, &count, sample_line_at(&r->old, r->lines[i].id).count);
	if (!builder_line(b, sample_line_at(&r->old, r->lines[first].id).location, count))
		return false;
	for (size_t i = first; i < end; i++) {
		struct sample_line line = sample_line_at(&r->old, r->lines[i].id);

		for (size_t t = line.first_target; t < line.first_target + line.target_count; t++)
			if (!builder_call(b, r->old.targets.at[t].name, r->old.targets.at[t].count))
				return false;
	}
	return true;
}

static bool is_in_group(const struct regrouping *r, size_t sorted_line, uint32_t group)
{
	return sorted_line < r->old.lines.len && r->lines[sorted_line].key == group;
}

static uint64_t location_of(const struct regrouping *r, size_t sorted_line)
{
	return location_key(sample_line_at(&r->old, r->lines[sorted_line].id).location);
}

static bool rebuild_lines(struct regrouping *r, uint32_t group)
{
	for (size_t first = r->groups.at[group].first_line, end; is_in_group(r, first, group);
	     first = end) {
		end = first + 1;
		while (is_in_group(r, end, group) && location_of(r, end) == location_of(r, first))
			end++;
		if (!rebuild_line(r, first, end))
			return false;
	}
	return true;
}

static bool rebuild_content(struct regrouping *r, uint32_t group)
{
	struct sample_builder *b = r->builder;
	size_t depth = b->open.len;

	r->groups.at[group].new_frame = vec_last(&b->open)->frame;
	if (!job_tick(r->job, activity, b->set->frames.len, r->groups.len) ||
	    !rebuild_lines(r, group))
		return false;
	for (uint32_t id = r->groups.at[group].first_child; id != NONE;) {
		const struct group *child = &r->groups.at[id];
		const struct sample_frame *example = &r->old.frames.at[child->example];

		if (!builder_inline(b, example->site, example->name, child->total) ||
		    !rebuild_content(r, id))
			return false;
		id = child->next_sibling;
	}
	builder_close_to(b, depth - 1);
	return true;
}

/* Move out the arrays that are to be rebuilt. Callers, vtables and symbols stay in the set. */
static struct sample_set take_trees(struct sample_set *set)
{
	struct sample_set old = *set, empty = { 0 };

	set->records = empty.records;
	set->frames = empty.frames;
	set->lines = empty.lines;
	set->wide_lines = empty.wide_lines;
	set->targets = empty.targets;
	set->metadata = empty.metadata;
	old.callers = empty.callers;
	old.vtables = empty.vtables;
	old.symbols = empty.symbols;
	return old;
}

static bool rebuild(struct regrouping *r)
{
	struct sample_builder *b = r->builder;
	struct sample_set *set = b->set;

	r->old = take_trees(set);
	index_free(&b->by_key);
	b->record_of_name.len = b->indexed_records = 0;
	for (size_t i = 0; i < r->old.records.len; i++) {
		uint32_t frame = r->old.records.at[i].frame;
		const struct group *group = &r->groups.at[r->group_of[frame]];

		if (group->example == frame &&
		    !(builder_record(b, record_key_of(&r->old, i), group->head, group->total) &&
		      rebuild_content(r, r->group_of[frame])))
			return false;
	}
	for (size_t i = 0; i < r->old.metadata.len; i++)
		if (!sample_annotate(set, r->groups.at[r->group_of[i]].new_frame,
				     r->old.metadata.at[i], r->job))
			return false;
	for (size_t i = 0; i < set->vtables.len; i++)
		set->vtables.at[i].frame =
			r->groups.at[r->group_of[set->vtables.at[i].frame]].new_frame;
	return true;
}

static bool regroup(struct sample_builder *b)
{
	struct regrouping r = { .builder = b,
				.job = b->job,
				.group_of = array_new(b->set->frames.len, sizeof *r.group_of) };
	bool ok = ((r.group_of && vec_reserve(&r.groups, 1)) || job_no_memory(b->job)) &&
		  group_records(&r) && group_frames(&r) && link_children(&r) && sort_lines(&r) &&
		  rebuild(&r);

	sample_set_free(&r.old);
	vec_free(&r.groups);
	free(r.group_of);
	index_free(&r.by_place);
	free(r.lines);
	return ok;
}

static int compare_vtables(const void *left, const void *right)
{
	const struct vtable_count *a = left, *b = right;

	if (a->frame != b->frame)
		return compare_numbers(a->frame, b->frame);
	if (location_key(a->location) != location_key(b->location))
		return compare_numbers(location_key(a->location), location_key(b->location));
	return compare_numbers(a->name, b->name);
}

/* Files put a frame's vtables after those of its inlined frames, so these always need sorting. */
static void normalise_vtables(struct sample_builder *b)
{
	struct vtable_count *vtables = b->set->vtables.at;
	size_t count = b->set->vtables.len, kept = 1;

	if (!count)
		return;
	qsort(vtables, count, sizeof *vtables, compare_vtables);
	for (size_t i = 1; i < count; i++)
		if (compare_vtables(&vtables[kept - 1], &vtables[i]))
			vtables[kept++] = vtables[i];
		else
			builder_sum(b, &vtables[kept - 1].count, vtables[i].count);
	b->set->vtables.len = kept;
}

bool builder_normalise(struct sample_builder *b)
{
	builder_close_to(b, 0);
	builder_index_records(b);
	if (b->needs_normalising && !regroup(b))
		return false;
	normalise_vtables(b);
	b->needs_normalising = false;
	b->normalised_size = b->set->frames.len + b->set->lines.len;
	return true;
}
