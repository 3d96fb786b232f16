/* Compares the features that the chosen records use with the releases that introduced them. */
#include "formats/counters/release_limits.h"

#include "formats/counters/layout.h"

enum {
	/* These releases introduced features without changing a version number. */
	RELEASE_COVERAGE = 14,
	RELEASE_PSEUDO_COUNTS = 16,
	RELEASE_COVERAGE_IN_TEXT = 18,
	RELEASE_LOOP_ENTRIES = 20,
	/* From this version on, the bits of an MC/DC bitmap have a different meaning. */
	INDEXED_COMPACT_BITMAPS = 12,
};

static void survey_record(struct used_features *used, struct selected selected)
{
	struct counter_extras extras = counter_extras_of(selected.set, selected.record);

	used->pseudo_counts += selected.record->pseudo != PSEUDO_NONE;
	used->bitmaps += extras.bitmap.len > 0;
	used->uniformity += extras.uniformity.len > 0;
	for (enum value_kind kind = 0; kind < VALUE_KINDS; kind++) {
		for (uint32_t i = 0; i < extras.site_count[kind]; i++) {
			uint32_t count = selected.set->sites.at[extras.first_site[kind] + i].count;

			used->vtable_values += kind == VALUE_VTABLE ? count : 0;
			used->surplus_values += saturating_subtract(count, SITE_CAPACITY);
		}
	}
}

struct used_features find_used_features(const struct selection *selection)
{
	const struct pgo_profile *profile = selection->output->profile;
	const struct heap_set *heap = &profile->heap;
	struct used_features used = {
		.traces = chosen_traces(selection->output),
		.front_end = selection->records.len && !(profile->counter_flags & COUNTERS_IR),
		.heap = heap->contexts.len || heap->call_sites.len || heap_has_data_access(heap),
	};

	for (size_t i = 0; i < selection->records.len; i++)
		survey_record(&used, selected_record(profile, selection->records.at[i].id));
	return used;
}

struct version_range front_end_versions(struct version_range native)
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

bool check_front_end(struct output *output, const struct used_features *used, unsigned version)
{
	struct version_range native = native_versions(output->profile);
	struct version_range alike = front_end_versions(native);

	if (used->front_end && (version < alike.oldest || version > alike.newest))
		return output_may_lose(
			output,
			"this front-end profile is from %s; as version %u, clang "
			"would hash some functions differently and ignore their counts",
			output->profile->writers, version);
	if (used->bitmaps && version == INDEXED_BITMAPS && native.oldest >= INDEXED_COMPACT_BITMAPS)
		return output_may_lose(output, "LLVM 18 would misread the MC/DC bitmaps of %s",
				       output->profile->writers);
	return true;
}

bool release_can_hold(struct output *output, unsigned since, const char *what)
{
	if (!output->llvm || output->llvm >= since)
		return true;
	output_may_lose(output, "LLVM %u cannot read %s, which came with LLVM %u", output->llvm,
			what, since);
	return false;
}

/* Whether to write a feature. Leaving out one that the profile does not use is not a loss. */
static bool keeps_part(struct output *output, bool used, unsigned version, const char *what)
{
	unsigned since = release_of_indexed_version(version);

	return used ? release_can_hold(output, since, what)
		    : !output->llvm || output->llvm >= since;
}

struct writable_features limit_to_release(struct output *output, const struct used_features *used,
					  enum file_format format)
{
	struct writable_features writable = { output->profile->counter_flags };
	bool text = format == FORMAT_COUNTER_TEXT;

	if (!keeps_part(output, used->traces, INDEXED_TRACES, "temporal traces"))
		writable.flags &= ~(unsigned)COUNTERS_TEMPORAL;
	if ((writable.flags & COUNTERS_LOOP_ENTRIES) &&
	    !release_can_hold(output, RELEASE_LOOP_ENTRIES, "counters on loop entries"))
		writable.flags &= ~(unsigned)COUNTERS_LOOP_ENTRIES;
	if ((writable.flags & COUNTERS_COVERAGE) &&
	    !release_can_hold(output, text ? RELEASE_COVERAGE_IN_TEXT : RELEASE_COVERAGE,
			      text ? "single-byte coverage in text" : "single-byte coverage"))
		writable.flags &= ~(unsigned)(COUNTERS_COVERAGE | COUNTERS_ENTRY_ONLY);
	writable.bitmaps = keeps_part(output, used->bitmaps, INDEXED_BITMAPS, "MC/DC bitmaps");
	writable.vtables =
		keeps_part(output, used->vtable_values, INDEXED_VTABLES, "vtable values");
	if (used->pseudo_counts && output->llvm && output->llvm < RELEASE_PSEUDO_COUNTS)
		output_note(output,
			    "LLVM %u would misread the hot or warm mark of %zu function%s as a "
			    "huge count",
			    output->llvm, used->pseudo_counts, plural(used->pseudo_counts));
	return writable;
}
