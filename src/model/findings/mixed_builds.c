/* Reports functions that have counters under several hashes, and the files that brought each. */
#include <inttypes.h>

#include "src/base/bitset.h"
#include "src/base/buffer.h"
#include "src/base/sort.h"
#include "src/model/findings/parts.h"

enum {
	/* The shares of the weight from which a mix is an error. One file gets more room, because
	 * projects merge the profiles of several architectures on purpose, and publish the sum. */
	ERROR_PERCENT_OF_FILES = 1,
	ERROR_PERCENT_IN_ONE_FILE = 10,
	LISTED_HASHES = 4,
	LISTED_FILES = 3,
};

struct mix {
	const struct counter_set *set;
	const struct sources *sources;
	const uint32_t *first_files;   /* by record, or NULL for a single file */
	VEC(struct sort_item) records; /* those of the repeated names, sorted by name */
	struct symptom functions;
};

static bool list_records(struct mix *mix, const uint64_t *repeated, struct job *job)
{
	for (uint32_t i = 0; i < mix->set->records.len; i++) {
		name_id name = mix->set->records.at[i].name;

		if (bitset_has(repeated, name) &&
		    !vec_push(&mix->records, (struct sort_item){ name, i }))
			return job_no_memory(job);
	}
	return sort_by_key(mix->records.at, mix->records.len, job);
}

/* A compiler uses one record of a function, so it ignores at least all but the heaviest. */
static bool weigh_functions(struct mix *mix, struct job *job)
{
	for (size_t i = 0; i < mix->records.len;) {
		name_id name = (name_id)mix->records.at[i].key;
		uint64_t sum = 0, heaviest = 0;

		for (; i < mix->records.len && mix->records.at[i].key == name; i++) {
			uint64_t weight = mix->set->records.at[mix->records.at[i].id].sum;

			sum = saturating_add(sum, MIN(weight, heaviest));
			heaviest = MAX(heaviest, weight);
		}
		if (!symptom_add(&mix->functions, name, sum, job))
			return false;
	}
	return true;
}

static void add_files_of_build(struct buffer *out, const struct sources *sources, uint64_t build)
{
	size_t count = 0;

	for (size_t i = 0; i < sources->files.len; i++) {
		const struct merged_file *file = &sources->files.at[i];

		if (!file->why_skipped && file->build == build && count++ < LISTED_FILES)
			buffer_printf(out, "%s%s", count > 1 ? ", " : "", file->name);
	}
	if (count > LISTED_FILES)
		buffer_printf(out, " and %zu more", count - LISTED_FILES);
}

/* Says which files hold each hash of the heaviest function. Returns false, and adds nothing, if
 * the hashes came together in one file. */
static bool describe_files(const struct mix *mix, struct buffer *out)
{
	name_id name = mix->functions.heaviest.name;
	size_t end = count_keys_up_to(mix->records.at, mix->records.len, name);
	size_t first = name ? count_keys_up_to(mix->records.at, mix->records.len, name - 1) : 0;

	if (!mix->first_files || !mix->records.len ||
	    mix->first_files[mix->records.at[first].id] ==
		    mix->first_files[mix->records.at[end - 1].id])
		return false;
	for (size_t i = first; i < MIN(end, first + LISTED_HASHES); i++) {
		uint32_t record = mix->records.at[i].id;

		buffer_printf(out, "%s 0x%" PRIx64 " is in ", i == first ? " Its hash" : "; hash",
			      mix->set->records.at[record].hash);
		add_files_of_build(out, mix->sources,
				   mix->sources->files.at[mix->first_files[record]].build);
	}
	if (end > first + LISTED_HASHES)
		buffer_printf(out, "; it has %zu more", end - first - LISTED_HASHES);
	buffer_byte(out, '.');
	return true;
}

static bool report_mix(struct survey *survey, const struct mix *mix)
{
	struct finding finding = symptom_finding(&mix->functions, "several-hashes", survey->whole);
	struct buffer files = { 0 };
	int limit =
		describe_files(mix, &files) ? ERROR_PERCENT_OF_FILES : ERROR_PERCENT_IN_ONE_FILE;
	bool is_error = 100 * share_of(finding.weight, finding.whole) >= limit;

	finding.severity = is_error ? SEVERITY_ERROR : SEVERITY_WARNING;
	finding.quiet = !is_error;

	const char *where = buffer_string(&files);
	bool ok = buffer_ok(&files, survey->job) &&
		  survey_report(
			  survey, finding,
			  "%s%s several hashes.%s The compiler uses only one hash of a function, "
			  "and all but the heaviest hold %s of the weight. Likely cause: %s",
			  is_error ? "The profile mixes two or more builds. " : "",
			  phrase_subject(&mix->functions, &survey->profile->names, "has", "have")
				  .text,
			  where, phrase_share(finding.weight, finding.whole).text,
			  is_error ? "files of an older build were left among the new ones. Remove "
				     "them, and merge the runs of one build only. To compare two "
				     "builds, use `pgoview diff`."
				   : "runs of different programs or architectures were merged, or "
				     "one inline function was compiled in different ways. If that "
				     "was not meant, merge the runs of one build only.");

	buffer_free(&files);
	return ok;
}

bool report_mixed_builds(struct survey *survey, enum data_id data)
{
	const struct sources *sources = &survey->profile->sources;
	struct mix mix = { profile_counters(survey->profile, data), sources };

	if (!mix.set || !survey->repeated)
		return true;
	if (sources->first_files[data == DATA_CS_COUNTS].len == mix.set->records.len)
		mix.first_files = sources->first_files[data == DATA_CS_COUNTS].at;

	bool ok = list_records(&mix, survey->repeated, survey->job) &&
		  weigh_functions(&mix, survey->job) && report_mix(survey, &mix);

	vec_free(&mix.records);
	vec_free(&mix.functions.functions);
	return ok;
}
