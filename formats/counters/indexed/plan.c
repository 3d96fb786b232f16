#include "formats/counters/indexed/plan.h"

#include "formats/counters/layout.h"
#include "formats/counters/releases.h"
#include "formats/heap/section.h"

enum {
	OLDEST_WRITTEN = 7,
	USUAL_VERSION = 13,
	OLDEST_RELEASE = 13,
	/* The first releases that understand what no version number announces. */
	RELEASE_COVERAGE = 14,
	RELEASE_PSEUDO_COUNTS = 16,
	RELEASE_MEMPROF_3 = 19,
	RELEASE_LOOP_ENTRIES = 20,
	RELEASE_MEMPROF_4 = 21,
	/* From here on the bits of an MC/DC bitmap mean something else. */
	INDEXED_COMPACT_BITMAPS = 12,
};

/* What the chosen data uses, beyond counters. */
struct needs {
	size_t traces, bitmaps, uniformity, vtable_values, surplus_values, pseudo_counts;
	bool front_end, heap;
};

static void survey_record(struct needs *needs, struct selected selected)
{
	struct counter_extras extras = counter_extras_of(selected.set, selected.record);

	needs->pseudo_counts += selected.record->pseudo != PSEUDO_NONE;
	needs->bitmaps += extras.bitmap.len > 0;
	needs->uniformity += extras.uniformity.len > 0;
	for (enum value_kind kind = 0; kind < VALUE_KINDS; kind++) {
		for (uint32_t i = 0; i < extras.site_count[kind]; i++) {
			uint32_t count = selected.set->sites.at[extras.first_site[kind] + i].count;

			needs->vtable_values += kind == VALUE_VTABLE ? count : 0;
			needs->surplus_values += saturating_subtract(count, SITE_CAPACITY);
		}
	}
}

static struct needs survey(const struct selection *selection)
{
	const struct pgo_profile *profile = selection->output->profile;
	const struct heap_set *heap = &profile->heap;
	struct needs needs = {
		.traces = chosen_traces(selection->output),
		.front_end = selection->records.len && !(profile->counter_flags & COUNTERS_IR),
		.heap = heap->contexts.len || heap->call_sites.len || heap_has_data_access(heap),
	};

	for (size_t i = 0; i < selection->records.len; i++)
		survey_record(&needs, selected_record(profile, selection->records.at[i].id));
	return needs;
}

/* Clang's front end hashes a function by the rules of the profile's version, and ignores the
 * function if the hash differs. These are the versions whose rules the profile may follow. */
static struct version_range front_end_versions(struct version_range native)
{
	static const unsigned new_rules[] = { 5, 6, 7, 13 };
	struct version_range alike = { 1, INDEXED_NEWEST };

	for (size_t i = 0; native.oldest && i < COUNT_OF(new_rules); i++) {
		if (new_rules[i] <= native.oldest)
			alike.oldest = new_rules[i];
		if (new_rules[i] > native.newest)
			alike.newest = MIN(alike.newest, new_rules[i] - 1);
	}
	return alike;
}

static unsigned least_version(const struct pgo_profile *profile, const struct needs *needs)
{
	if (needs->uniformity)
		return INDEXED_UNIFORMITY;
	if (needs->heap || needs->vtable_values || (profile->counter_flags & COUNTERS_LOOP_ENTRIES))
		return INDEXED_VTABLES;
	if (needs->bitmaps)
		return INDEXED_BITMAPS;
	return needs->traces ? INDEXED_TRACES : OLDEST_WRITTEN;
}

static unsigned choose_version(struct output *output, const struct needs *needs)
{
	struct version_range native = native_versions(output->profile);
	unsigned version = native.oldest ? native.oldest : USUAL_VERSION;

	if (output->llvm) {
		unsigned newest = indexed_version_of_release(output->llvm);
		unsigned fitting = front_end_versions(native).newest;

		return needs->front_end && fitting >= OLDEST_WRITTEN ? MIN(newest, fitting)
								     : newest;
	}
	/* Several releases share a raw version, and all read what the oldest writes. But where
	 * their front ends differ, an old clang that refuses is better than a new one that ignores.
	 */
	if (needs->front_end && native.newest >= OLDEST_WRITTEN &&
	    front_end_versions((struct version_range){ version, version }).newest < native.newest) {
		version = native.newest;
		output_note(output,
			    "the front ends of %s hash functions differently; this is for LLVM %u, "
			    "and --llvm names another",
			    output->profile->writers, release_of_indexed_version(version));
	}
	return MAX(version, least_version(output->profile, needs));
}

static bool check_front_end(struct output *output, const struct needs *needs, unsigned version)
{
	struct version_range native = native_versions(output->profile);
	struct version_range alike = front_end_versions(native);

	if (needs->front_end && (version < alike.oldest || version > alike.newest))
		return output_may_lose(
			output,
			"this front-end profile is from %s; as version %u, clang "
			"would hash some functions differently and ignore their counts",
			output->profile->writers, version);
	if (needs->bitmaps && version == INDEXED_BITMAPS &&
	    native.oldest >= INDEXED_COMPACT_BITMAPS)
		return output_may_lose(output, "LLVM 18 would misread the MC/DC bitmaps of %s",
				       output->profile->writers);
	return true;
}

/* False if the release is older than `since`; the output then says so, or has failed. */
static bool can_hold(struct output *output, unsigned since, const char *what)
{
	if (!output->llvm || output->llvm >= since)
		return true;
	output_may_lose(output, "LLVM %u cannot read %s, which came with LLVM %u", output->llvm,
			what, since);
	return false;
}

static bool is_heap_profile(const struct pgo_profile *profile)
{
	return (profile->counter_flags & COUNTERS_MEMPROF) ||
	       profile_first_data(profile) == DATA_HEAP;
}

static unsigned choose_flags(struct output *output, const struct needs *needs, unsigned version)
{
	unsigned flags = output->profile->counter_flags;

	flags &= ~(unsigned)(COUNTERS_CORRELATED | COUNTERS_MEMPROF);
	if (needs->heap && can_hold(output, RELEASE_MEMPROF_3, "this layout of a heap profile"))
		flags |= COUNTERS_MEMPROF;
	/* Even with nothing in it: llvm-profdata show --memory crashes without the section. */
	if (is_heap_profile(output->profile) &&
	    version >= indexed_version_of_release(RELEASE_MEMPROF_3))
		flags |= COUNTERS_MEMPROF;
	else if (is_heap_profile(output->profile) && !needs->heap)
		output_note(output, "version %u is written without the empty heap profile",
			    version);
	if (needs->traces)
		can_hold(output, release_of_indexed_version(INDEXED_TRACES), "temporal traces");
	if (version < INDEXED_TRACES)
		flags &= ~(unsigned)COUNTERS_TEMPORAL;
	if ((flags & COUNTERS_LOOP_ENTRIES) &&
	    !can_hold(output, RELEASE_LOOP_ENTRIES, "counters on loop entries"))
		flags &= ~(unsigned)COUNTERS_LOOP_ENTRIES;
	if ((flags & COUNTERS_COVERAGE) &&
	    !can_hold(output, RELEASE_COVERAGE, "single-byte coverage"))
		flags &= ~(unsigned)(COUNTERS_COVERAGE | COUNTERS_ENTRY_ONLY);
	return flags;
}

static void own_up(struct output *output, const struct needs *needs, unsigned version)
{
	const struct pgo_profile *profile = output->profile;

	if (needs->bitmaps)
		can_hold(output, release_of_indexed_version(INDEXED_BITMAPS), "MC/DC bitmaps");
	if (needs->vtable_values)
		can_hold(output, release_of_indexed_version(INDEXED_VTABLES), "vtable values");
	if (needs->surplus_values)
		output_may_lose(output, "a site holds at most %d values: the rarest %zu do not fit",
				SITE_CAPACITY, needs->surplus_values);
	if (needs->pseudo_counts && output->llvm && output->llvm < RELEASE_PSEUDO_COUNTS)
		output_note(
			output,
			"LLVM %u takes hot and warm marks for huge counts: %zu functions have one",
			output->llvm, needs->pseudo_counts);
	if (needs->uniformity && version < INDEXED_UNIFORMITY)
		output_note(output,
			    "version %u cannot hold uniformity bits: left out of %zu functions",
			    version, needs->uniformity);
	if (profile->vtable_names.len && version < INDEXED_VTABLES)
		output_note(output, "version %u cannot hold vtable names: %zu left out", version,
			    profile->vtable_names.len);
	if (profile->binary_ids.len && version < INDEXED_BINARY_IDS)
		output_note(output, "version %u cannot hold binary ids: %zu left out", version,
			    profile->binary_ids.len);
}

bool plan_indexed(const struct selection *selection, struct indexed_plan *plan)
{
	struct output *output = selection->output;
	struct needs needs = survey(selection);

	if (output->llvm && output->llvm < OLDEST_RELEASE)
		return job_fail(output->job, PGO_ERR_UNSUPPORTED,
				"indexed profiles are written for LLVM %d and later",
				OLDEST_RELEASE);
	plan->version = choose_version(output, &needs);
	plan->memprof_version = output->llvm && output->llvm < RELEASE_MEMPROF_4
					? 3
					: memprof_section_version(&output->profile->heap);
	check_front_end(output, &needs, plan->version);
	plan->flags = choose_flags(output, &needs, plan->version);
	own_up(output, &needs, plan->version);
	return job_ok(output->job);
}
