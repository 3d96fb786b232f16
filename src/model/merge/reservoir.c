/* Samples traces by giving each a random priority and keeping those with the lowest. */
#include "src/model/merge/reservoir.h"

/* Returns a number from 0 to 1. The MD5 of a serial number looks random, but is repeatable. */
static double random_priority(struct reservoir *reservoir)
{
	char serial[sizeof(uint64_t)];

	store_le64(serial, reservoir->offered++);
	return share_of(guid_of((struct text){ serial, sizeof serial }), UINT64_MAX);
}

/* Drop the trace with the highest priority if need be. Returns false if the new one is to go. */
static bool make_room(struct reservoir *reservoir, double priority)
{
	struct kept_trace *kept = reservoir->kept.at;
	size_t highest = 0;

	if (reservoir->kept.len < reservoir->limits.count)
		return true;
	for (size_t i = 1; i < reservoir->kept.len; i++)
		if (kept[i].priority > kept[highest].priority)
			highest = i;
	if (!reservoir->kept.len || priority >= kept[highest].priority)
		return false;
	vec_free(&kept[highest].entries);
	memmove(&kept[highest], &kept[highest + 1],
		(--reservoir->kept.len - highest) * sizeof *kept);
	return true;
}

bool reservoir_add(struct reservoir *reservoir, const struct trace_source *source, struct job *job)
{
	const struct trace_set *from = source->set;
	uint64_t seen = MAX(from->stream_size, from->traces.len);

	/* As in llvm-profdata, traces that are cut to nothing do not count as seen. */
	if (!reservoir->limits.length)
		return true;
	reservoir->stream_size = saturating_add(reservoir->stream_size, seen);
	for (size_t i = 0; i < from->traces.len; i++) {
		const struct trace *trace = &from->traces.at[i];
		/* If `from` is itself a sample, it kept the lowest priorities of its stream. */
		double priority = random_priority(reservoir) * share_of(from->traces.len, seen);
		struct kept_trace new = { priority, weighted(trace->weight, source->weight),
					  source->file };

		if (!job_tick(job, "Merging traces", i, from->traces.len))
			return false;
		if (!make_room(reservoir, priority))
			continue;
		if (!vec_push(&reservoir->kept, new))
			return job_no_memory(job);

		struct kept_trace *kept = vec_last(&reservoir->kept);

		if (!vec_resize(&kept->entries, MIN(trace->count, reservoir->limits.length)))
			return job_no_memory(job);
		for (size_t j = 0; j < kept->entries.len; j++)
			kept->entries.at[j] = source->names[from->entries.at[trace->first + j]];
	}
	return true;
}

bool reservoir_finish(const struct reservoir *reservoir, struct trace_set *into, struct job *job)
{
	into->stream_size = reservoir->stream_size;
	for (size_t i = 0; i < reservoir->kept.len; i++) {
		const struct kept_trace *kept = &reservoir->kept.at[i];
		struct trace trace = { kept->weight, (uint32_t)into->entries.len,
				       (uint32_t)kept->entries.len, kept->file };

		if (!vec_push(&into->traces, trace) || !vec_reserve(&into->entries, trace.count))
			return job_no_memory(job);
		for (uint32_t j = 0; j < trace.count; j++)
			into->entries.at[into->entries.len++] = kept->entries.at[j];
	}
	return true;
}

void reservoir_free(struct reservoir *reservoir)
{
	for (size_t i = 0; i < reservoir->kept.len; i++)
		vec_free(&reservoir->kept.at[i].entries);
	vec_free(&reservoir->kept);
}
