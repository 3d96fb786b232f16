/* Describes one function of a sample profile from its records, inlined copies and contexts. */
#include "src/kinds/samples/samples.h"

enum {
	RECORDS_PER_CALL = 10, /* real profiles with call data have several calls per record */
};

struct gather {
	struct function_details *details;
	const struct sample_set *set;
	const struct name_index *name_index;
	struct relation all_hosts; /* Its weight is the function's total. */
	struct job *job;
};

const struct sample_record *samples_record_of(const struct sample_set *set, uint32_t frame)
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
		.copy = index,
		.from = index,
		.until = frame->end,
	};
}

/* Returns the edge out of a position in a context. The record has a count, and says whether the
 * callee was inlined, only for the last edge. */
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
		.copy = NONE,
		.from = record->frame,
		.until = frame->end,
	};

	if (position + 1 == record->caller_count) {
		edge.flags |= RELATION_HAS_COUNT | how_entered(gather->set, record->frame, false);
		edge.count =
			record->head ? record->head : gather->name_index->entries[record->frame];
		edge.copy = record->frame;
	}
	return edge;
}

/* Adds a frame's weight to the host that its record belongs to, and keeps the heaviest copy. */
static bool add_host(struct gather *gather, const struct sample_record *record, uint32_t index,
		     bool is_copy)
{
	const struct sample_frame *frames = gather->set->frames.at;
	struct relations *hosts = &gather->details->tables[DETAIL_HOSTS];
	struct relation_key key = { context_at(gather->set, record, 0).name };
	/* Without contexts a host is one record, so its copies come one after another. */
	struct relation *row = gather->set->callers.len
				       ? relations_row(hosts, key, gather->job)
				       : relations_next_row(hosts, key, gather->job);

	if (!row)
		return false;
	relation_weigh(&gather->all_hosts, frames[index].total, index, frames[index].end);
	relation_weigh(row, frames[index].total, index, frames[index].end);
	if (is_copy && (row->copy == NONE || frames[index].total > frames[row->copy].total))
		row->copy = index;
	return true;
}

/* Replaces the heaviest copy in a host by the site in the host that leads to it. */
static void locate_in_host(const struct gather *gather, struct relation *host)
{
	const struct sample_record *record = samples_record_of(gather->set, host->copy);
	uint32_t frame = host->copy;

	host->copy = NONE;
	if (frame == NONE || (frame == record->frame && !record->caller_count)) {
		host->flags |= RELATION_NO_SITE;
	} else if (record->caller_count) {
		host->key.site = context_at(gather->set, record, 0).site;
	} else {
		while (gather->name_index->parent[frame] != record->frame)
			frame = gather->name_index->parent[frame];
		host->key.site = gather->set->frames.at[frame].site;
	}
}

/* Whether a record's context passes through the chosen copy at this position. */
static bool passes_chosen(const struct gather *gather, const struct sample_record *record,
			  size_t position)
{
	if (gather->details->copy == NONE)
		return true;

	const struct sample_record *chosen = samples_record_of(gather->set, gather->details->copy);

	if (chosen->frame != gather->details->copy || chosen->caller_count != position)
		return false;
	for (size_t i = 0; i < position; i++) {
		struct context_caller a = context_at(gather->set, record, i);
		struct context_caller b = context_at(gather->set, chosen, i);

		if (a.name != b.name || location_key(a.site) != location_key(b.site))
			return false;
	}
	return true;
}

/* A context's total leaves out its callees, so its weight is added to each of its callers. */
static bool add_context(struct gather *gather, const struct sample_record *record)
{
	struct function_details *details = gather->details;

	for (size_t at = 0; at <= record->caller_count; at++) {
		if (context_at(gather->set, record, at).name != gather->details->name)
			continue;

		struct edge edge = edge_in_context(gather, record, at ? at - 1 : 0);

		if (at && !details_add_caller(details, edge, gather->job))
			return false;
		if (at == record->caller_count)
			break;
		if (!add_host(gather, record, record->frame, false))
			return false;
		if (!passes_chosen(gather, record, at))
			continue;
		edge = edge_in_context(gather, record, at);
		details->chosen_total = saturating_add(details->chosen_total, edge.weight);
		if (!details_add_callee(details, edge, gather->job))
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
	struct function_details *details = gather->details;
	uint64_t self = frame->total;

	for (uint32_t i = 0; i < frame->line_count; i++) {
		struct sample_line line = sample_line_at(set, frame->first_line + i);

		if (!job_tick(gather->job, GATHERING, i, 0) ||
		    !add_count(&details->tables[DETAIL_LINES],
			       (struct relation_key){ NONE, line.location }, line.count,
			       gather->job))
			return false;
		for (uint32_t t = 0; t < line.target_count; t++) {
			struct call_target target = set->targets.at[line.first_target + t];

			if (!add_count(&details->tables[DETAIL_LINE_TARGETS],
				       (struct relation_key){ target.name, line.location, true },
				       target.count, gather->job))
				return false;
		}
	}
	for (uint32_t child = index + 1, done = 0; child < frame->end;
	     child = set->frames.at[child].end) {
		struct edge edge = edge_into_frame(gather, child);

		self = saturating_subtract(self, edge.weight);
		if (!job_tick(gather->job, GATHERING, done++, 0) ||
		    !details_add_callee(details, edge, gather->job))
			return false;
	}
	details->chosen_self = saturating_add(details->chosen_self, self);
	details->chosen_total = saturating_add(details->chosen_total, frame->total);
	return true;
}

/* A duplicated frame counts as a call site. Its samples do not count, since the function's own
 * record has them too. */
static bool add_copy(struct gather *gather, uint32_t index)
{
	const struct sample_record *record = samples_record_of(gather->set, index);
	const uint64_t *duplicated = gather->name_index->duplicated;
	struct function_details *details = gather->details;
	bool counts = !bitset_has(duplicated, index);

	details->copies++;
	if (index == record->frame) {
		details->head = saturating_add(details->head, record->head);
		details->has_head = true;
	} else if (!bitset_has(duplicated, gather->name_index->parent[index])) {
		struct edge edge = edge_into_frame(gather, index);

		if (!details_add_caller(details, edge, gather->job))
			return false;
	}
	details->inlined_copies +=
		how_entered(gather->set, index, index != record->frame) & RELATION_INLINED;
	if (counts && !add_host(gather, record, index, true))
		return false;
	return (gather->details->copy == NONE ? !counts : gather->details->copy != index) ||
	       add_body(gather, index);
}

/* Contexts and copies are interleaved, since weights must be added in the order of the frames. */
static bool add_frames(struct gather *gather)
{
	const struct sample_set *set = gather->set;
	size_t contexts = set->callers.len ? set->records.len : 0;
	uint32_t copy = gather->name_index->first[gather->details->name].copy;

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

/* A context and its caller's call target count the same calls, so the larger count is kept. */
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

	for (uint32_t at = name_index->first[gather->details->name].call, done = 0;
	     ok && at != NONE; at = name_index->calls.at[at].next) {
		struct indexed_call call = name_index->calls.at[at];
		struct relation_key key = { set->frames.at[call.owner].name,
					    sample_line_at(set, call.site).location };

		ok = job_tick(gather->job, GATHERING, done++, 0) &&
		     (bitset_has(name_index->duplicated, call.owner) ||
		      add_count(&calls, key, set->targets.at[call.entry].count, gather->job));
	}
	ok = ok && add_calls(gather, &gather->details->tables[DETAIL_CALLERS], &calls);
	relations_free(&calls);
	return ok;
}

static bool add_step(struct gather *gather, struct edge edge, uint32_t caller_frame)
{
	struct relation step = { { edge.caller, edge.site },
				 .flags = edge.flags & (RELATION_INLINED | RELATION_CALLED),
				 .copy = caller_frame };

	return vec_push(&gather->details->tables[DETAIL_PATH].rows, step) ||
	       job_no_memory(gather->job);
}

static bool add_path(struct gather *gather)
{
	const struct sample_record *record = samples_record_of(gather->set, gather->details->copy);

	for (uint32_t at = gather->details->copy; at != record->frame;
	     at = gather->name_index->parent[at])
		if (!add_step(gather, edge_into_frame(gather, at), gather->name_index->parent[at]))
			return false;
	for (size_t at = record->caller_count; at-- > 0;)
		if (!add_step(gather, edge_in_context(gather, record, at), NONE))
			return false;
	return true;
}

bool samples_describe_function(struct data_set *data, struct function_details *details,
			       struct job *job)
{
	const struct sample_set *set = &data->profile->samples;
	struct gather gather = { details, set, data_set_index(data, job), .job = job };
	struct relations *tables = details->tables;

	if (details->copy >= set->frames.len || set->frames.at[details->copy].name != details->name)
		details->copy = NONE;
	if (!gather.name_index || !add_frames(&gather) || !add_incoming_calls(&gather) ||
	    !add_calls(&gather, &tables[DETAIL_CALLEES], &tables[DETAIL_LINE_TARGETS]))
		return false;
	for (size_t i = 0; i < tables[DETAIL_HOSTS].rows.len; i++)
		locate_in_host(&gather, &tables[DETAIL_HOSTS].rows.at[i]);
	details->total = gather.all_hosts.weight;
	details->has_contexts = set->callers.len;
	details->preinlined = set->flags & SAMPLES_PREINLINED;
	details->lacks_calls = !(set->flags & SAMPLES_CONTEXT_SENSITIVE) &&
			       set->targets.len * RECORDS_PER_CALL < set->records.len;
	if (details->copy != NONE)
		return add_path(&gather);
	details->chosen_total = details->total;
	return true;
}
