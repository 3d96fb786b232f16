/* Finds each function's first, median and last position in the traces. */
#include "src/analysis/timeline/timeline.h"

#include "src/base/bitset.h"
#include "src/base/sort.h"
#include "src/base/wide.h"

#define ACTIVITY "Reading the order of functions"

/* A function's positions, and the trace weights that are needed to find its median. */
struct median_search {
	struct wide weight, counted;
	struct trace_positions positions;
	uint32_t latest_trace;
};

struct builder {
	struct timeline *timeline;
	const struct trace_set *set;
	VEC(struct median_search) searches;
	uint64_t *repeats; /* entries whose trace has held their function before */
	struct job *job;
};

static bool record_entry(struct builder *builder, uint32_t trace_index, uint32_t position)
{
	const struct trace *trace = &builder->set->traces.at[trace_index];
	name_id name = builder->set->entries.at[trace->first + position];
	uint32_t *index = &builder->timeline->by_name[name];

	if (*index == NONE) {
		struct median_search fresh = {
			.positions = { .name = name, .first = NONE, .median = NONE },
			.latest_trace = NONE
		};

		if (!vec_push(&builder->searches, fresh))
			return job_no_memory(builder->job);
		*index = (uint32_t)builder->searches.len - 1;
	}

	struct median_search *search = &builder->searches.at[*index];

	if (search->latest_trace == trace_index) {
		bitset_add(builder->repeats, trace->first + position);
		return true;
	}
	search->latest_trace = trace_index;
	search->weight = wide_add(search->weight, trace->weight);
	search->positions.first = MIN(search->positions.first, position);
	search->positions.last = MAX(search->positions.last, position);
	search->positions.seen++;
	return true;
}

static bool record_entries(struct builder *builder, const struct names *names)
{
	const struct trace_set *set = builder->set;

	for (uint32_t i = 0; i < set->traces.len; i++) {
		const struct trace *trace = &set->traces.at[i];

		builder->timeline->longest = MAX(builder->timeline->longest, trace->count);
		for (uint32_t at = trace->first; at < trace->first + trace->count; at++) {
			if (!job_tick(builder->job, ACTIVITY, at, set->entries.len) ||
			    !record_entry(builder, i, at - trace->first))
				return false;
			builder->timeline->unnamed += !names_text(names, set->entries.at[at]).at;
		}
	}
	return true;
}

static void count_toward_median(struct builder *builder, const struct trace *trace,
				uint32_t position)
{
	name_id name = builder->set->entries.at[trace->first + position];
	struct median_search *search = &builder->searches.at[builder->timeline->by_name[name]];

	if (search->positions.median != NONE ||
	    bitset_has(builder->repeats, trace->first + position))
		return;

	bool is_weighted = !wide_equal(search->weight, wide_of(0));
	struct wide whole = is_weighted ? search->weight : wide_of(search->positions.seen);

	search->counted = wide_add(search->counted, is_weighted ? trace->weight : 1);
	if (!wide_less(wide_sum(search->counted, search->counted), whole))
		search->positions.median = position;
}

/* Stepping through all traces together visits each function's positions in rising order. */
static bool find_medians(struct builder *builder)
{
	const struct trace_set *set = builder->set;
	size_t running = set->traces.len, done = 0;
	struct trace *traces = array_new(running, sizeof *traces);
	bool ok = traces || job_no_memory(builder->job);

	if (ok && running)
		memcpy(traces, set->traces.at, running * sizeof *traces);
	for (uint32_t position = 0; ok && running; position++)
		for (size_t i = 0; ok && i < running;) {
			if (position < traces[i].count)
				count_toward_median(builder, &traces[i++], position);
			else
				traces[i] = traces[--running];
			ok = job_tick(builder->job, ACTIVITY, done++, set->entries.len);
		}
	free(traces);
	return ok;
}

static bool order_functions(struct builder *builder)
{
	struct timeline *timeline = builder->timeline;
	size_t count = builder->searches.len;
	struct sort_item *items = array_new(count, sizeof *items);
	bool ok = (items && vec_resize(&timeline->functions, count)) || job_no_memory(builder->job);

	for (uint32_t i = 0; ok && i < count; i++) {
		const struct trace_positions *positions = &builder->searches.at[i].positions;

		items[i] = (struct sort_item){ (uint64_t)positions->median << 32 | positions->first,
					       i };
	}
	ok = ok && sort_by_key(items, count, builder->job);
	for (uint32_t i = 0; ok && i < count; i++) {
		timeline->functions.at[i] = builder->searches.at[items[i].id].positions;
		timeline->by_name[timeline->functions.at[i].name] = i;
	}
	free(items);
	return ok;
}

static void add_counts(struct timeline *timeline, const struct counter_set *counts)
{
	for (size_t i = 0; i < counts->records.len; i++) {
		const struct counter_record *record = &counts->records.at[i];

		if (timeline->by_name[record->name] == NONE || record->pseudo)
			continue;

		struct trace_positions *positions =
			&timeline->functions.at[timeline->by_name[record->name]];

		positions->has_count = true;
		positions->count = saturating_add(positions->count, record->sum);
	}
}

bool timeline_build(struct timeline *timeline, const struct pgo_profile *profile, struct job *job)
{
	size_t names = names_count(&profile->names);
	struct builder builder = { .timeline = timeline, .set = &profile->traces, .job = job };

	*timeline = (struct timeline){ .by_name = array_new(names, sizeof *timeline->by_name) };
	builder.repeats = bitset_new(profile->traces.entries.len);

	bool ok = (timeline->by_name && builder.repeats) || job_no_memory(job);

	if (ok)
		memset(timeline->by_name, 0xff, names * sizeof *timeline->by_name);
	ok = ok && record_entries(&builder, &profile->names) && find_medians(&builder) &&
	     order_functions(&builder);
	if (ok)
		add_counts(timeline, &profile->counts);
	else
		timeline_free(timeline);
	vec_free(&builder.searches);
	free(builder.repeats);
	return ok;
}

void timeline_free(struct timeline *timeline)
{
	vec_free(&timeline->functions);
	free(timeline->by_name);
	*timeline = (struct timeline){ 0 };
}

uint32_t trace_position(const struct trace_set *set, const struct trace *trace, name_id name)
{
	for (uint32_t position = 0; position < trace->count; position++)
		if (set->entries.at[trace->first + position] == name)
			return position;
	return NONE;
}
