#include "src/model/merge/reservoir.h"

/* From 0 to 1. The digest of a serial number is as good as random, and repeatable. */
static double draw_lot(struct reservoir *reservoir)
{
	char serial[sizeof(uint64_t)];

	store_le64(serial, reservoir->offered++);
	return share_of(guid_of((struct text){ serial, sizeof serial }), UINT64_MAX);
}

/* Whether there is now room for a trace with this lot. */
static bool make_room(struct reservoir *reservoir, double lot)
{
	struct kept_trace *kept = reservoir->kept;
	size_t highest = 0;

	if (reservoir->len < RESERVOIR_SIZE)
		return true;
	for (size_t i = 1; i < reservoir->len; i++)
		if (kept[i].lot > kept[highest].lot)
			highest = i;
	if (lot >= kept[highest].lot)
		return false;
	vec_free(&kept[highest].entries);
	memmove(&kept[highest], &kept[highest + 1], (--reservoir->len - highest) * sizeof *kept);
	return true;
}

bool reservoir_add(struct reservoir *reservoir, const struct trace_set *from, const name_id *names,
		   struct job *job)
{
	uint64_t seen = MAX(from->stream_size, from->traces.len);

	reservoir->stream_size = saturating_add(reservoir->stream_size, seen);
	for (size_t i = 0; i < from->traces.len; i++) {
		const struct trace *trace = &from->traces.at[i];
		/* Traces that are a sample already have drawn the lowest lots of their stream. */
		double lot = draw_lot(reservoir) * share_of(from->traces.len, seen);

		if (!job_tick(job, "Merging traces", i, from->traces.len))
			return false;
		if (!make_room(reservoir, lot))
			continue;

		struct kept_trace *kept = &reservoir->kept[reservoir->len++];

		*kept = (struct kept_trace){ lot, trace->weight };
		if (!vec_resize(&kept->entries, trace->count))
			return job_no_memory(job);
		for (uint32_t j = 0; j < trace->count; j++)
			kept->entries.at[j] = names[from->entries.at[trace->first + j]];
	}
	return true;
}

bool reservoir_finish(const struct reservoir *reservoir, struct trace_set *into, struct job *job)
{
	into->stream_size = reservoir->stream_size;
	for (size_t i = 0; i < reservoir->len; i++) {
		const struct kept_trace *kept = &reservoir->kept[i];
		struct trace trace = { kept->weight, (uint32_t)into->entries.len,
				       (uint32_t)kept->entries.len };

		if (!vec_push(&into->traces, trace) || !vec_reserve(&into->entries, trace.count))
			return job_no_memory(job);
		for (uint32_t j = 0; j < trace.count; j++)
			into->entries.at[into->entries.len++] = kept->entries.at[j];
	}
	return true;
}

void reservoir_free(struct reservoir *reservoir)
{
	while (reservoir->len) {
		reservoir->len--;
		vec_free(&reservoir->kept[reservoir->len].entries);
	}
}
