#include "src/analysis/warnings.h"

#include <inttypes.h>
#include <stdio.h>

#include "src/base/bitset.h"

/* A 4 GHz core that did nothing else would need seven months to count this far. */
#define PLAUSIBLE_COUNT (UINT64_C(1) << 56)

/* The functions that one warning is about. */
struct suspects {
	size_t count;
	name_id first;
};

struct findings {
	bool ran; /* some count is not 0 */
	struct suspects implausible, rehashed, pseudo;
};

static void suspect(struct suspects *suspects, name_id name)
{
	if (!suspects->count++)
		suspects->first = name;
}

static bool examine_counters(const struct pgo_profile *profile, const struct counter_set *set,
			     struct findings *found, struct job *job)
{
	uint64_t *seen = bitset_new(names_count(&profile->names));
	uint64_t *repeated = bitset_new(names_count(&profile->names));
	bool ok = (seen && repeated) || job_no_memory(job);

	for (size_t i = 0; ok && i < set->records.len; i++) {
		const struct counter_record *record = &set->records.at[i];

		found->ran |= record->max || record->pseudo;
		if (record->max > PLAUSIBLE_COUNT)
			suspect(&found->implausible, record->name);
		if (record->pseudo)
			suspect(&found->pseudo, record->name);
		if (bitset_has(seen, record->name) && !bitset_has(repeated, record->name)) {
			suspect(&found->rehashed, record->name);
			bitset_add(repeated, record->name);
		}
		bitset_add(seen, record->name);
		ok = job_tick(job, "Checking counts", i, set->records.len);
	}
	free(seen);
	free(repeated);
	return ok;
}

static bool examine_samples(const struct sample_set *set, struct findings *found, struct job *job)
{
	for (size_t i = 0; i < set->records.len; i++) {
		const struct sample_record *record = &set->records.at[i];
		uint64_t max = record->head;

		for (uint32_t id = record->frame; id < set->frames.at[record->frame].end; id++) {
			const struct sample_frame *frame = &set->frames.at[id];

			if (!job_tick(job, "Checking counts", id, set->frames.len))
				return false;
			found->ran |= frame->total > 0;
			for (uint32_t line = 0; line < frame->line_count; line++)
				max = MAX(max, set->lines.at[frame->first_line + line].count);
		}
		found->ran |= max > 0;
		if (max > PLAUSIBLE_COUNT)
			suspect(&found->implausible, set->frames.at[record->frame].name);
	}
	return true;
}

static bool warn_if(bool condition, struct pgo_profile *profile, const char *id,
		    const char *message, struct job *job)
{
	return !condition || has_warning(profile, id) ||
	       profile_warn(profile, job, id, "%s", message);
}

static bool warn_about(struct suspects suspects, struct pgo_profile *profile, const char *id,
		       const char *symptom, const char *cause, struct job *job)
{
	if (!suspects.count || has_warning(profile, id))
		return true;

	struct text name = names_text(&profile->names, suspects.first);
	char guid[sizeof "0x0123456789abcdef"];

	if (!name.at) {
		snprintf(guid, sizeof guid, "0x%016" PRIx64,
			 names_guid(&profile->names, suspects.first));
		name = text_of(guid);
	}
	if (suspects.count == 1)
		return profile_warn(profile, job, id, "1 function has %s: %.*s. Likely cause: %s.",
				    symptom, TEXT_ARG(name), cause);
	return profile_warn(profile, job, id,
			    "%zu functions have %s, among them %.*s. Likely cause: %s.",
			    suspects.count, symptom, TEXT_ARG(name), cause);
}

static const char *why_nothing_ran(const struct pgo_profile *profile)
{
	enum data_id data = profile_first_data(profile);

	if (data == DATA_HEAP)
		return "Nothing was allocated: the profile holds no contexts. Likely cause: the "
		       "program had no debug information, or llvm-profdata dropped the contexts "
		       "while merging an indexed file.";
	if (data == DATA_SAMPLES)
		return "Nothing ever ran: the profile holds no samples. Likely cause: the "
		       "recording "
		       "was too short, or was converted with a binary other than the one that ran.";
	if (!profile_has(profile, data))
		return "Nothing ever ran: the profile holds no functions. Likely cause: no "
		       "instrumented code was linked in, or it was merged from empty files.";
	return "Nothing ever ran: every count is 0. Likely cause: the profile was written before "
	       "the work began, the counters were reset, or the work ran in another process.";
}

static bool warn_of_kind(struct pgo_profile *profile, struct job *job)
{
	unsigned flags = profile->counter_flags;

	return warn_if(flags & COUNTERS_COVERAGE, profile, "coverage-only",
		       flags & COUNTERS_ENTRY_ONLY
			       ? "Coverage only: a count says in how many runs a function ran, not "
				 "how often. Likely cause: a build with "
				 "-pgo-function-entry-coverage."
			       : "Coverage only: a count says in how many runs a block ran, not "
				 "how "
				 "often. Likely cause: a build with -pgo-block-coverage or "
				 "-enable-single-byte-coverage.",
		       job) &&
	       warn_if(profile->samples.flags & SAMPLES_PARTIAL, profile, "partial",
		       "The profile is partial: a function that it lacks may still be hot. Likely "
		       "cause: it was merged with --gen-partial-profile, for code that several "
		       "programs share.",
		       job) &&
	       warn_if(profile_has(profile, DATA_CS_COUNTS) && !profile_has(profile, DATA_COUNTS),
		       profile, "cs-only",
		       "The profile is partial: it holds only counts taken after inlining. Likely "
		       "cause: the run of -fcs-profile-generate has not been merged with the first "
		       "profile, which the compiler needs too.",
		       job);
}

/* One site can lie in code that never ran. This many, in functions that did, is no accident. */
enum {
	TELLING_SITES = 16,
};

static bool lacks_values(const struct counter_set *set)
{
	size_t sites = 0;

	for (size_t i = 0; !set->values.len && i < set->records.len; i++) {
		struct counter_extras extras = counter_extras_of(set, &set->records.at[i]);

		for (enum value_kind kind = 0; set->records.at[i].max && kind < VALUE_KINDS; kind++)
			sites += extras.site_count[kind];
	}
	return sites >= TELLING_SITES;
}

bool find_warnings(struct pgo_profile *profile, struct job *job)
{
	struct findings found = { .ran = profile_has(profile, DATA_HEAP) ||
					 profile->traces.entries.len };

	return examine_counters(profile, &profile->counts, &found, job) &&
	       examine_counters(profile, &profile->cs_counts, &found, job) &&
	       examine_samples(&profile->samples, &found, job) &&
	       warn_if(!found.ran, profile, "nothing-ran", why_nothing_ran(profile), job) &&
	       warn_about(found.implausible, profile, "implausible-count", "a count above 2^56",
			  "threads raced for a counter (-fprofile-update=atomic prevents it), or "
			  "memory or the file was corrupted",
			  job) &&
	       warn_about(found.rehashed, profile, "several-hashes", "several hashes",
			  "runs of different builds or programs were merged, or one inline "
			  "function was compiled in different ways",
			  job) &&
	       warn_about(found.pseudo, profile, "pseudo-counts",
			  "a hot or warm mark in place of counts",
			  "llvm-profdata merge --supplement-instr-with-sample", job) &&
	       warn_of_kind(profile, job) &&
	       warn_if(lacks_values(&profile->counts), profile, "no-value-data",
		       "Value data is missing: functions that ran have indirect calls or memory "
		       "operations, but no value was recorded for any. Likely cause: continuous "
		       "mode (%c in LLVM_PROFILE_FILE), which cannot record them.",
		       job);
}
