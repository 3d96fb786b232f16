/* Creates and frees profiles, and says which data sets they hold. */
#include "src/model/profile.h"

#include <sys/mman.h>
#include <unistd.h>

struct pgo_profile *profile_new(struct job *job)
{
	struct pgo_profile *profile = array_new(1, sizeof *profile);

	if (!profile)
		job_no_memory(job);
	return profile;
}

void profile_free(struct pgo_profile *profile)
{
	if (!profile)
		return;
	names_free(&profile->names);
	counter_set_free(&profile->counts);
	counter_set_free(&profile->cs_counts);
	sample_set_free(&profile->samples);
	heap_set_free(&profile->heap);
	trace_set_free(&profile->traces);
	vec_free(&profile->vtable_names);
	vec_free(&profile->binary_ids);
	sources_free(&profile->sources);
	vec_free(&profile->warnings);
	arena_free(&profile->arena);
	if (profile->mapped_size)
		munmap(profile->file, profile->mapped_size);
	else
		free(profile->file);
	free(profile);
}

void profile_drop_pages(const struct pgo_profile *profile, struct text part)
{
	size_t from = (uintptr_t)part.at - (uintptr_t)profile->file;

	if (from >= profile->mapped_size)
		return;

	size_t lead = from % (size_t)sysconf(_SC_PAGESIZE);

	madvise((char *)profile->file + from - lead,
		lead + MIN(part.len, profile->mapped_size - from), MADV_DONTNEED);
}

size_t profile_records(const struct pgo_profile *profile, enum data_id data)
{
	const size_t sizes[DATA_SETS] = {
		[DATA_COUNTS] = profile->counts.records.len,
		[DATA_CS_COUNTS] = profile->cs_counts.records.len,
		[DATA_SAMPLES] = profile->samples.records.len,
		[DATA_HEAP] = profile->heap.contexts.len,
		[DATA_TRACES] = profile->traces.traces.len,
	};

	return sizes[data];
}

enum data_id profile_first_data(const struct pgo_profile *profile)
{
	for (enum data_id data = 0; data < DATA_SETS; data++)
		if (profile_has(profile, data))
			return data;
	if (profile->format >= FORMAT_HEAP_RAW || (profile->counter_flags & COUNTERS_MEMPROF))
		return DATA_HEAP;
	return profile->format >= FORMAT_SAMPLE_TEXT ? DATA_SAMPLES : DATA_COUNTS;
}

const char *data_set_name(enum data_id data)
{
	static const char *const names[DATA_SETS] = {
		[DATA_COUNTS] = "counts",   [DATA_CS_COUNTS] = "cs-counts",
		[DATA_SAMPLES] = "samples", [DATA_HEAP] = "heap",
		[DATA_TRACES] = "traces",
	};

	return names[data];
}
