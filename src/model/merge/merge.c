/* Checks that profiles are compatible, maps their names to one table, and merges each data set. */
#include "src/model/merge/merge.h"

#include "src/model/heap/builder.h"
#include "src/model/merge/counter_sum.h"
#include "src/model/merge/reservoir.h"
#include "src/model/samples/builder.h"

struct merge {
	struct pgo_profile *into;
	struct job *job;
	VEC(name_id) names; /* maps the name ids of the profile being added */
	struct loss_log losses;
	struct counter_sum counts, cs_counts;
	struct sample_builder samples;
	struct heap_builder heap;
	struct reservoir traces;
	struct names binary_ids;
	VEC(bool) is_vtable; /* by name */
};

/* A flag on which merged profiles must agree, and how to describe one with it and without. */
struct decisive_flag {
	unsigned flag;
	const char *with, *without;
};

/* llvm-profdata checks only some of these, but each changes what a counter means. */
static const struct decisive_flag counter_flags[] = {
	{ COUNTERS_IR, "is IR-level, not front-end", "is front-end, not IR-level" },
	{ COUNTERS_COVERAGE, "holds coverage, not counts", "holds counts, not coverage" },
	{ COUNTERS_ENTRY_ONLY, "covers function entries, not blocks",
	  "covers blocks, not function entries" },
	{ COUNTERS_ENTRY_FIRST, "is entry-first", "is not entry-first" },
	{ COUNTERS_LOOP_ENTRIES, "counts loop entries", "does not count loop entries" },
	{ 0 },
};

static const struct decisive_flag sample_flags[] = {
	{ SAMPLES_CONTEXT_SENSITIVE, "is context-sensitive", "is not context-sensitive" },
	{ SAMPLES_PROBES, "counts probes, not lines", "counts lines, not probes" },
	{ 0 },
};

static const char *find_conflict(const struct decisive_flag *table, unsigned flags, unsigned added)
{
	for (; table->flag; table++)
		if ((flags ^ added) & table->flag)
			return added & table->flag ? table->with : table->without;
	return NULL;
}

const char *counter_flags_conflict(unsigned flags, unsigned added)
{
	return find_conflict(counter_flags, flags, added);
}

static bool has_counters(const struct pgo_profile *profile)
{
	return profile_has(profile, DATA_COUNTS) || profile_has(profile, DATA_CS_COUNTS);
}

static bool is_instrumented(const struct pgo_profile *profile)
{
	return has_counters(profile) || profile_has(profile, DATA_HEAP);
}

const char *merge_conflict(const struct merge *merge, const struct pgo_profile *from)
{
	const struct pgo_profile *into = merge->into;

	if (profile_has(from, DATA_SAMPLES) && is_instrumented(into))
		return "is a sample profile";
	if (profile_has(into, DATA_SAMPLES) && is_instrumented(from))
		return "is not a sample profile";
	if (profile_has(into, DATA_SAMPLES) && profile_has(from, DATA_SAMPLES))
		return find_conflict(sample_flags, into->samples.flags, from->samples.flags);
	if (has_counters(into) && has_counters(from))
		return counter_flags_conflict(into->counter_flags, from->counter_flags);
	return NULL;
}

struct merge *merge_new(struct pgo_profile *into, struct trace_limits limits, struct job *job)
{
	struct merge *merge = array_new(1, sizeof *merge);

	if (!merge) {
		job_no_memory(job);
		return NULL;
	}
	merge->into = into;
	merge->job = job;
	merge->losses.profile = into;
	merge->traces.limits = limits;
	merge->counts = (struct counter_sum){ into, &into->counts, &merge->losses };
	merge->cs_counts = (struct counter_sum){ into, &into->cs_counts, &merge->losses };
	merge->samples = (struct sample_builder){ &into->samples, &into->names, job };
	merge->heap = (struct heap_builder){ into, job };
	return merge;
}

static bool map_names(struct merge *merge, const struct names *from)
{
	struct names *names = &merge->into->names;

	if (!vec_resize(&merge->names, names_count(from)))
		return job_no_memory(merge->job);
	for (name_id id = 0; id < names_count(from); id++) {
		uint64_t guid = names_guid(from, id);
		name_id mapped = merge->names.at[id];
		struct text text = names_text(from, id);

		/* Runs of one program number their names alike, so try the previous file's id
		 * first. */
		if (mapped >= names_count(names) || names_guid(names, mapped) != guid)
			mapped = names_intern_guid(names, guid, merge->job);
		if (mapped == NONE || !job_tick(merge->job, "Merging", id, names_count(from)))
			return false;
		merge->names.at[id] = mapped;
		if (!text.at || names_text(names, mapped).at)
			continue;
		text = arena_copy(&merge->into->arena, text);
		if (!text.at)
			return job_no_memory(merge->job);
		names_recover(names, mapped, text);
		names->entries.at[mapped].recovered = from->entries.at[id].recovered;
	}
	return true;
}

static bool add_vtable_names(struct merge *merge, const struct pgo_profile *from)
{
	if (from->vtable_names.len &&
	    !vec_resize(&merge->is_vtable, names_count(&merge->into->names)))
		return job_no_memory(merge->job);
	for (size_t i = 0; i < from->vtable_names.len; i++) {
		name_id name = merge->names.at[from->vtable_names.at[i]];

		if (!merge->is_vtable.at[name] && !vec_push(&merge->into->vtable_names, name))
			return job_no_memory(merge->job);
		merge->is_vtable.at[name] = true;
	}
	return true;
}

static bool add_binary_ids(struct merge *merge, const struct pgo_profile *from)
{
	for (size_t i = 0; i < from->binary_ids.len; i++) {
		struct text id = from->binary_ids.at[i];

		if (names_find_text(&merge->binary_ids, id) != NONE)
			continue;
		id = arena_copy(&merge->into->arena, id);
		if (!id.at || !vec_push(&merge->into->binary_ids, id))
			return job_no_memory(merge->job);
		if (names_intern(&merge->binary_ids, id, merge->job) == NONE)
			return false;
	}
	return true;
}

/* The flags of a profile without counters apply only until one with counters is added. */
static void add_counter_flags(struct pgo_profile *into, const struct pgo_profile *from)
{
	unsigned decisive = 0;

	for (const struct decisive_flag *row = counter_flags; row->flag; row++)
		decisive |= row->flag;
	if (!has_counters(into))
		into->counter_flags = (into->counter_flags & ~decisive) | from->counter_flags;
	else
		into->counter_flags |= from->counter_flags & ~decisive;
}

static bool add_counters(struct merge *merge, const struct pgo_profile *from,
			 struct merge_origin origin)
{
	struct counter_sum *sums[] = { &merge->counts, &merge->cs_counts };
	const struct counter_set *sets[] = { &from->counts, &from->cs_counts };
	struct sources *sources = &merge->into->sources;

	for (size_t i = 0; i < COUNT_OF(sets); i++) {
		if (!counter_sum_add(sums[i], sets[i], merge->names.at, origin.weight, merge->job))
			return false;
		while (sources->first_files[i].len < sums[i]->set->records.len)
			if (!vec_push(&sources->first_files[i], origin.file))
				return job_no_memory(merge->job);
	}
	return true;
}

static bool add_samples(struct merge *merge, const struct sample_set *from, uint64_t weight)
{
	struct sample_builder *samples = &merge->samples;
	struct sample_source source = { from, merge->names.at, .weight = weight };

	samples->conflicts.len = 0;
	/* An empty profile's flags have not been checked against the others'. */
	if (from->records.len && !builder_add_set(samples, &source))
		return false;
	for (size_t i = 0; i < samples->conflicts.len; i++) {
		const struct sample_frame *frame =
			&from->frames.at[from->records.at[samples->conflicts.at[i]].frame];

		if (!loss_add_mismatch(&merge->losses, merge->names.at[frame->name],
				       weighted(frame->total, weight), merge->job))
			return false;
	}
	return builder_add_symbols(samples, from, &merge->into->arena);
}

/* A file can lose counts by itself, if it lists one function twice. */
static bool add_losses(struct merge *merge, const struct pgo_profile *from, uint64_t weight)
{
	for (size_t i = 0; i < from->sources.losses.len; i++) {
		const struct loss *loss = &from->sources.losses.at[i];

		if (!loss_add_mismatch(&merge->losses, merge->names.at[loss->function],
				       weighted(loss->amount, weight), merge->job))
			return false;
	}

	size_t before = merge->losses.implausible;
	bool ok = loss_add_implausible(&merge->losses, from, merge->names.at, merge->job);

	if (from->format == FORMAT_RAW && merge->losses.implausible > before)
		merge->into->sources.files.at[merge->losses.file].is_wild = true;
	return ok;
}

/* GUIDs are random enough that a sum of such products tells sets of functions apart. */
static uint64_t mix(const struct merge *merge, name_id name, uint64_t hash)
{
	return (names_guid(&merge->into->names, merge->names.at[name]) | 1) * (2 * hash + 1);
}

static uint64_t build_of(const struct merge *merge, const struct pgo_profile *from)
{
	const struct counter_set *sets[] = { &from->counts, &from->cs_counts };
	uint64_t build = 0;

	for (size_t set = 0; set < COUNT_OF(sets); set++)
		for (size_t i = 0; i < sets[set]->records.len; i++)
			build += mix(merge, sets[set]->records.at[i].name,
				     sets[set]->records.at[i].hash);
	for (size_t i = 0; i < from->samples.records.len; i++) {
		uint32_t frame = from->samples.records.at[i].frame;

		build += mix(merge, from->samples.frames.at[frame].name,
			     sample_metadata(&from->samples, frame).checksum);
	}
	return build;
}

bool merge_add(struct merge *merge, const struct pgo_profile *from, struct merge_origin origin)
{
	struct merged_file *file = &merge->into->sources.files.at[origin.file];
	struct job *job = merge->job;

	merge->losses.file = origin.file;
	merge->losses.files = origin.files;
	add_counter_flags(merge->into, from);
	if (!map_names(merge, &from->names))
		return false;
	if (!file->build)
		file->build = build_of(merge, from);

	/* As in llvm-profdata, only the trace of a raw file takes the file's weight. */
	struct trace_source traces = { &from->traces, merge->names.at, file->name,
				       from->format == FORMAT_RAW ? origin.weight : 1 };

	return add_vtable_names(merge, from) && add_binary_ids(merge, from) &&
	       add_counters(merge, from, origin) && reservoir_add(&merge->traces, &traces, job) &&
	       add_samples(merge, &from->samples, origin.weight) &&
	       heap_merge(&merge->heap, from) && add_losses(merge, from, origin.weight) &&
	       names_index_guids(&merge->into->names, job);
}

static bool finish_samples(struct merge *merge)
{
	struct sample_builder *samples = &merge->samples;

	if (!builder_normalise(samples))
		return false;
	return !samples->saturated ||
	       profile_warn(merge->into, merge->job, "count-overflow",
			    "Some sums overflowed, and were capped at 2^64 - 1. Likely cause: a "
			    "damaged count in one of the files.");
}

bool merge_finish(struct merge *merge)
{
	struct job *job = merge->job;

	/* A sum can be implausible although none of its terms is. */
	merge->losses.file = NONE;
	merge->losses.files = 0;
	return counter_sum_finish(&merge->counts, job) &&
	       counter_sum_finish(&merge->cs_counts, job) && finish_samples(merge) &&
	       reservoir_finish(&merge->traces, &merge->into->traces, job) &&
	       loss_add_implausible(&merge->losses, merge->into, NULL, job);
}

void merge_free(struct merge *merge)
{
	if (!merge)
		return;
	vec_free(&merge->names);
	loss_log_free(&merge->losses);
	counter_sum_free(&merge->counts);
	counter_sum_free(&merge->cs_counts);
	builder_free(&merge->samples);
	heap_builder_free(&merge->heap);
	reservoir_free(&merge->traces);
	names_free(&merge->binary_ids);
	vec_free(&merge->is_vtable);
	free(merge);
}

bool drop_repeated_ids(struct pgo_profile *profile, struct job *job)
{
	struct names seen = { 0 };
	size_t count = profile->binary_ids.len;

	profile->binary_ids.len = 0;
	for (size_t i = 0; i < count && job_ok(job); i++) {
		struct text id = profile->binary_ids.at[i];

		if (names_intern(&seen, id, job) == profile->binary_ids.len)
			profile->binary_ids.at[profile->binary_ids.len++] = id;
	}
	names_free(&seen);
	return job_ok(job);
}
