/* Derives the indexed version and flags from the input, its features and the target release. */
#include "formats/counters/indexed/plan.h"

#include "formats/counters/layout.h"
#include "formats/counters/release_limits.h"
#include "formats/heap/section.h"

enum {
	OLDEST_WRITTEN = 7,
	OLDEST_OF_THAT_LAYOUT = 4, /* versions 4 to 7 differ only in how a front end hashes */
	USUAL_VERSION = 13,
	OLDEST_RELEASE = 13,
	RELEASE_MEMPROF_3 = 19,
	RELEASE_MEMPROF_4 = 21,
};

static unsigned oldest_allowed(const struct output *output)
{
	return output->for_own_compiler ? OLDEST_OF_THAT_LAYOUT : OLDEST_WRITTEN;
}

static unsigned least_version(const struct output *output, const struct used_features *used)
{
	const struct pgo_profile *profile = output->profile;

	if (used->uniformity)
		return INDEXED_UNIFORMITY;
	if (used->heap || used->vtable_values || (profile->counter_flags & COUNTERS_LOOP_ENTRIES))
		return INDEXED_VTABLES;
	if (used->bitmaps)
		return INDEXED_BITMAPS;
	return used->traces ? INDEXED_TRACES : oldest_allowed(output);
}

static unsigned choose_version(struct output *output, const struct used_features *used)
{
	struct version_range native = native_versions(output->profile);
	unsigned version = native.oldest ? native.oldest : USUAL_VERSION;

	if (output->llvm) {
		unsigned newest = indexed_version_of_release(output->llvm);
		unsigned compatible = front_end_versions(native).newest;

		return used->front_end && compatible >= OLDEST_WRITTEN ? MIN(newest, compatible)
								       : newest;
	}
	/* Several releases share a raw version, and all read the oldest one's indexed version. If
	 * their front-end hashes differ, pick the newest: an old clang then refuses the file, which
	 * is better than a new one ignoring its counts. */
	if (used->front_end && native.newest >= oldest_allowed(output) &&
	    front_end_versions((struct version_range){ version, version }).newest < native.newest) {
		version = native.newest;
		output_note(output,
			    "the front ends of %s hash functions differently; the output is for "
			    "LLVM %u, and --llvm chooses another release",
			    output->profile->writers, release_of_indexed_version(version));
	}
	return MAX(version, least_version(output, used));
}

static bool is_heap_profile(const struct pgo_profile *profile)
{
	return (profile->counter_flags & COUNTERS_MEMPROF) ||
	       profile_first_data(profile) == DATA_HEAP;
}

static unsigned choose_flags(struct output *output, const struct used_features *used,
			     unsigned version)
{
	unsigned flags = limit_to_release(output, used, FORMAT_INDEXED).flags;

	if (version < INDEXED_TRACES)
		flags &= ~(unsigned)COUNTERS_TEMPORAL;
	flags &= ~(unsigned)(COUNTERS_CORRELATED | COUNTERS_MEMPROF);
	if (used->heap &&
	    release_can_hold(output, RELEASE_MEMPROF_3, "this layout of a heap profile"))
		flags |= COUNTERS_MEMPROF;
	/* Write the section even if it is empty: llvm-profdata show --memory crashes without it. */
	if (is_heap_profile(output->profile) &&
	    version >= indexed_version_of_release(RELEASE_MEMPROF_3))
		flags |= COUNTERS_MEMPROF;
	else if (is_heap_profile(output->profile) && !used->heap)
		output_note(output, "version %u is written without the empty heap profile",
			    version);
	return flags;
}

static void report_losses(struct output *output, const struct used_features *used, unsigned version)
{
	const struct pgo_profile *profile = output->profile;

	if (used->surplus_values)
		output_may_lose(
			output,
			"a value site holds at most %d values, so the rarest %zu must be left out",
			SITE_CAPACITY, used->surplus_values);
	if (used->uniformity && version < INDEXED_UNIFORMITY)
		output_note(output,
			    "version %u cannot hold uniformity bits: left out of %zu function%s",
			    version, used->uniformity, plural(used->uniformity));
	if (profile->vtable_names.len && version < INDEXED_VTABLES)
		output_note(output, "version %u cannot hold vtable names: %zu left out", version,
			    profile->vtable_names.len);
	/* That compiler's llvm-profdata drops them too, and a build log needs no note of it. */
	if (profile->binary_ids.len && version < INDEXED_BINARY_IDS && !output->for_own_compiler)
		output_note(output, "version %u cannot hold binary ids: %zu left out", version,
			    profile->binary_ids.len);
}

bool plan_indexed(const struct selection *selection, struct indexed_plan *plan)
{
	struct output *output = selection->output;
	struct used_features used = find_used_features(selection);

	if (output->llvm && output->llvm < OLDEST_RELEASE)
		return job_fail(output->job, PGO_ERR_UNSUPPORTED,
				"indexed profiles are written for LLVM %d and later",
				OLDEST_RELEASE);
	plan->version = choose_version(output, &used);
	plan->memprof_version = output->llvm && output->llvm < RELEASE_MEMPROF_4
					? 3
					: memprof_section_version(&output->profile->heap);
	check_front_end(output, &used, plan->version);
	plan->flags = choose_flags(output, &used, plan->version);
	report_losses(output, &used, plan->version);
	return job_ok(output->job);
}
