#include "src/analysis/function/gather.h"
#include "src/kinds/samples/samples.h"

enum {
	RECORDS_PER_CALL = 10, /* real profiles with call data have several calls per record */
};

bool samples_lack_calls(const struct sample_set *set)
{
	return !(set->flags & SAMPLES_CONTEXT_SENSITIVE) &&
	       set->targets.len * RECORDS_PER_CALL < set->records.len;
}

static const struct sample_record *record_of(const struct sample_set *set, uint32_t frame)
{
	size_t low = 0;

	for (size_t high = set->records.len; high - low > 1;) {
		size_t middle = low + (high - low) / 2;

		if (set->records.at[middle].frame <= frame)
			low = middle;
		else
			high = middle;
	}
	return &set->records.at[low];
}

/* Position 0 is the outermost caller, and `caller_count` the record's own function. */
static struct context_caller context_at(const struct sample_set *set,
					const struct sample_record *record, size_t position)
{
	if (position < record->caller_count)
		return set->callers.at[record->first_caller + position];
	return (struct context_caller){ set->frames.at[record->frame].name };
}

bool sample_outermost_site(const struct sample_set *set, uint32_t frame, struct location *site)
{
	const struct sample_record *record = record_of(set, frame);

	if (record->caller_count) {
		*site = context_at(set, record, 0).site;
		return true;
	}
	for (uint32_t at = record->frame + 1; at <= frame; at = set->frames.at[at].end)
		*site = set->frames.at[at].site;
	return frame != record->frame;
}

static unsigned how_entered(const struct sample_set *set, uint32_t frame, bool nested)
{
	bool should = sample_metadata(set, frame).attributes & ATTRIBUTE_SHOULD_INLINE;

	return (samples_was_inlined(set, frame, nested) ? RELATION_INLINED : RELATION_CALLED) |
	       (should ? RELATION_SHOULD_INLINE : 0);
}

static struct edge edge_into_frame(const struct gather *gather, uint32_t index)
{
	const struct sample_frame *frame = &gather->set->frames.at[index];
	unsigned how = how_entered(gather->set, index, true);

	return (struct edge){
		.caller = gather->set->frames.at[gather->name_index->parent[index]].name,
		.callee = frame->name,
		.site = frame->site,
		.call = how & RELATION_CALLED,
		.flags = how | RELATION_HAS_COUNT |
			 (bitset_has(gather->name_index->duplicated, index) ? 0
									    : RELATION_HAS_WEIGHT),
		.weight = frame->total,
		.count = gather->name_index->entries[index],
		.frame = index,
		.from = index,
		.until = frame->end,
	};
}

/* The edge out of a position in a context. Only the last one's count and kind are this record's. */
static struct edge edge_in_context(const struct gather *gather, const struct sample_record *record,
				   size_t position)
{
	const struct sample_frame *frame = &gather->set->frames.at[record->frame];
	struct context_caller caller = context_at(gather->set, record, position);
	struct edge edge = {
		.caller = caller.name,
		.callee = context_at(gather->set, record, position + 1).name,
		.site = caller.site,
		.flags = RELATION_HAS_WEIGHT,
		.weight = frame->total,
		.frame = NONE,
		.from = record->frame,
		.until = frame->end,
	};

	if (position + 1 == record->caller_count) {
		edge.flags |= RELATION_HAS_COUNT | how_entered(gather->set, record->frame, false);
		edge.count =
			record->head ? record->head : gather->name_index->entries[record->frame];
		edge.frame = record->frame;
	}
	return edge;
}

static bool add_host(struct gather *gather, const struct sample_record *record, uint32_t index,
		     uint32_t copy)
{
	const struct sample_frame *frame = &gather->set->frames.at[index];
	struct edge edge = { context_at(gather->set, record, 0).name,
			     .flags = RELATION_HAS_WEIGHT,
			     .weight = frame->total,
			     .frame = copy,
			     .from = index,
			     .until = frame->end };

	gather_total(gather, frame->total, index, frame->end);
	return gather_host(gather, &edge);
}

/* Whether a record's context passes through the chosen copy at this position. */
static bool passes_chosen(const struct gather *gather, const struct sample_record *record,
			  size_t position)
{
	if (gather->copy == NONE)
		return true;

	const struct sample_record *chosen = record_of(gather->set, gather->copy);

	if (chosen->frame != gather->copy || chosen->caller_count != position)
		return false;
	for (size_t i = 0; i < position; i++) {
		struct context_caller a = context_at(gather->set, record, i);
		struct context_caller b = context_at(gather->set, chosen, i);

		if (a.name != b.name || location_key(a.site) != location_key(b.site))
			return false;
	}
	return true;
}

/* A context's total leaves out its callees, so each record weighs on all of its callers. */
static bool add_context(struct gather *gather, const struct sample_record *record)
{
	struct usage *usage = gather->usage;

	for (size_t at = 0; at <= record->caller_count; at++) {
		if (context_at(gather->set, record, at).name != gather->name)
			continue;

		struct edge edge = edge_in_context(gather, record, at ? at - 1 : 0);

		if (at && !gather_caller(gather, &edge))
			return false;
		if (at == record->caller_count)
			break;
		if (!add_host(gather, record, record->frame, NONE))
			return false;
		if (!passes_chosen(gather, record, at))
			continue;
		edge = edge_in_context(gather, record, at);
		usage->chosen_total = saturating_add(usage->chosen_total, edge.weight);
		if (!gather_callee(gather, &edge))
			return false;
	}
	return true;
}

static bool add_count(struct relations *table, struct relation_key key, uint64_t count,
		      struct job *job)
{
	struct relation *row = relations_row(table, key, job);

	if (row)
		relation_count(row, count);
	return row != NULL;
}

static bool add_body(struct gather *gather, uint32_t index)
{
	const struct sample_set *set = gather->set;
	const struct sample_frame *frame = &set->frames.at[index];
	struct usage *usage = gather->usage;
	uint64_t self = frame->total;

	for (uint32_t i = 0; i < frame->line_count; i++) {
		const struct sample_line *line = &set->lines.at[frame->first_line + i];

		if (!job_tick(gather->job, GATHERING, i, 0) ||
		    !add_count(&usage->lines, (struct relation_key){ NONE, line->location },
			       line->count, gather->job))
			return false;
		for (uint32_t t = 0; t < line->target_count; t++) {
			struct call_target target = set->targets.at[line->first_target + t];

			if (!add_count(&usage->targets,
				       (struct relation_key){ target.name, line->location, true },
				       target.count, gather->job))
				return false;
		}
	}
	for (uint32_t child = index + 1, done = 0; child < frame->end;
	     child = set->frames.at[child].end) {
		struct edge edge = edge_into_frame(gather, child);

		self = saturating_subtract(self, edge.weight);
		if (!job_tick(gather->job, GATHERING, done++, 0) || !gather_callee(gather, &edge))
			return false;
	}
	usage->chosen_self = saturating_add(usage->chosen_self, self);
	usage->chosen_total = saturating_add(usage->chosen_total, frame->total);
	return true;
}

/* A duplicated frame is a use of the function, but what it holds is in another record too. */
static bool add_copy(struct gather *gather, uint32_t index)
{
	const struct sample_record *record = record_of(gather->set, index);
	const uint64_t *duplicated = gather->name_index->duplicated;
	struct usage *usage = gather->usage;
	bool counts = !bitset_has(duplicated, index);

	usage->copies++;
	if (index == record->frame) {
		usage->head = saturating_add(usage->head, record->head);
		usage->has_head = true;
	} else if (!bitset_has(duplicated, gather->name_index->parent[index])) {
		struct edge edge = edge_into_frame(gather, index);

		if (!gather_caller(gather, &edge))
			return false;
	}
	usage->inlined_copies +=
		how_entered(gather->set, index, index != record->frame) & RELATION_INLINED;
	if (counts && !add_host(gather, record, index, index))
		return false;
	return (gather->copy == NONE ? !counts : gather->copy != index) || add_body(gather, index);
}

/* Contexts and copies go by turns, since weights must be added in the order of the frames. */
static bool add_frames(struct gather *gather)
{
	const struct sample_set *set = gather->set;
	size_t contexts = set->callers.len ? set->records.len : 0;
	uint32_t copy = gather->name_index->first[gather->name].copy;

	for (size_t next = 0, done = 0; next < contexts || copy != NONE; done++) {
		if (next < contexts && set->records.at[next].frame <= copy) {
			if (!add_context(gather, &set->records.at[next++]))
				return false;
		} else {
			if (!add_copy(gather, copy))
				return false;
			copy = gather->name_index->next_copy[copy];
		}
		if (!job_tick(gather->job, GATHERING, done, 0))
			return false;
	}
	return true;
}

/* A context and its caller's call target tell of the same calls; the larger figure is kept. */
static bool add_calls(struct gather *gather, struct relations *table, const struct relations *calls)
{
	bool contexts = gather->set->flags & SAMPLES_CONTEXT_SENSITIVE;

	for (size_t i = 0; i < calls->rows.len; i++) {
		const struct relation *call = &calls->rows.at[i];
		struct relation *row = relations_row(
			table, (struct relation_key){ call->key.name, call->key.site, !contexts },
			gather->job);

		if (!row || !job_tick(gather->job, GATHERING, i, calls->rows.len))
			return false;
		relation_count(row, contexts ? saturating_subtract(call->count, row->count)
					     : call->count);
		if (!(row->flags & RELATION_INLINED))
			row->flags |= RELATION_CALLED;
	}
	return true;
}

static bool add_incoming_calls(struct gather *gather)
{
	const struct name_index *name_index = gather->name_index;
	const struct sample_set *set = gather->set;
	struct relations calls = { 0 };
	bool ok = true;

	for (uint32_t at = name_index->first[gather->name].call, done = 0; ok && at != NONE;
	     at = name_index->calls.at[at].next) {
		struct indexed_call call = name_index->calls.at[at];
		struct relation_key key = { set->frames.at[call.owner].name,
					    set->lines.at[call.site].location };

		ok = job_tick(gather->job, GATHERING, done++, 0) &&
		     (bitset_has(name_index->duplicated, call.owner) ||
		      add_count(&calls, key, set->targets.at[call.entry].count, gather->job));
	}
	ok = ok && add_calls(gather, &gather->usage->callers, &calls);
	relations_free(&calls);
	return ok;
}

static bool add_step(struct gather *gather, struct edge edge, uint32_t caller_frame)
{
	struct relation step = { { edge.caller, edge.site },
				 .flags = edge.flags & (RELATION_INLINED | RELATION_CALLED),
				 .copies = caller_frame != NONE,
				 .frame = caller_frame };

	return vec_push(&gather->usage->path.rows, step) || job_no_memory(gather->job);
}

static bool add_path(struct gather *gather)
{
	const struct sample_record *record = record_of(gather->set, gather->copy);

	for (uint32_t at = gather->copy; at != record->frame; at = gather->name_index->parent[at])
		if (!add_step(gather, edge_into_frame(gather, at), gather->name_index->parent[at]))
			return false;
	for (size_t at = record->caller_count; at-- > 0;)
		if (!add_step(gather, edge_in_context(gather, record, at), NONE))
			return false;
	return true;
}

bool gather_samples(struct gather *gather)
{
	return add_frames(gather) && add_incoming_calls(gather) &&
	       add_calls(gather, &gather->usage->callees, &gather->usage->targets) &&
	       (gather->copy == NONE || add_path(gather));
}
