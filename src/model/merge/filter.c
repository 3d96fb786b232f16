/* Matches names with regcomp(3), whose syntax is the one that LLVM's options have. */
#include "src/model/merge/filter.h"

#include <errno.h>
#include <inttypes.h>
#include <regex.h>
#include <stdio.h>

#include "src/base/bitset.h"
#include "src/base/buffer.h"

static const char activity[] = "Choosing records";

struct name_pattern {
	const char *source; /* NULL if none was given */
	bool is_compiled;   /* if not, the source is searched for as it is */
	regex_t regex;
	/* A function that is known only by its GUID matches its own whole name. */
	char guid[sizeof "18446744073709551615"];
};

struct merge_filter {
	struct name_pattern keep, drop;
	bool sparse;
	struct buffer name;
};

static bool compile(struct name_pattern *pattern, const char *source, struct job *job)
{
	char problem[80];

	pattern->source = source;
	/* What starts with "?" is one of Microsoft's mangled names. */
	if (!source || source[0] == '?')
		return true;
	snprintf(pattern->guid, sizeof pattern->guid, "%" PRIu64, guid_of(text_of(source)));

	int status = regcomp(&pattern->regex, source, REG_EXTENDED | REG_NOSUB);

	pattern->is_compiled = !status;
	if (!status)
		return true;
	if (status == REG_ESPACE)
		return job_no_memory(job);
	regerror(status, &pattern->regex, problem, sizeof problem);
	return job_fail(job, PGO_ERR_UNSUPPORTED, "'%s' is not a regular expression: %s", source,
			problem);
}

struct merge_filter *merge_filter_new(const char *keep, const char *drop, bool sparse,
				      struct job *job)
{
	struct merge_filter *filter = array_new(1, sizeof *filter);

	if ((filter || job_no_memory(job)) && compile(&filter->keep, keep, job) &&
	    compile(&filter->drop, drop, job)) {
		filter->sparse = sparse;
		return filter;
	}
	merge_filter_free(filter);
	return NULL;
}

/* glibc's regexec() reports a failed allocation as no match, and only errno tells them apart. */
static bool is_found_in(const struct name_pattern *pattern, struct buffer *buffer)
{
	const char *name = buffer_string(buffer);

	if (!pattern->is_compiled)
		return strstr(name, pattern->source);
	errno = 0;
	if (!regexec(&pattern->regex, name, 0, NULL, 0))
		return true;
	buffer->failed |= errno == ENOMEM;
	return !strcmp(name, pattern->guid);
}

/* Judges the name in the filter's buffer, and empties that. */
static bool passes(struct merge_filter *filter)
{
	bool passed = !(filter->drop.source && is_found_in(&filter->drop, &filter->name)) &&
		      (!filter->keep.source || is_found_in(&filter->keep, &filter->name));

	filter->name.len = 0;
	return passed;
}

static void add_name(struct buffer *out, const struct names *names, name_id name)
{
	if (names_text(names, name).at)
		buffer_add(out, names_text(names, name));
	else
		buffer_decimal(out, names_guid(names, name));
}

static bool choose_samples(struct merge_filter *filter, const struct pgo_profile *profile,
			   uint64_t *chosen, struct job *job)
{
	const struct sample_set *set = &profile->samples;

	for (size_t i = 0; i < set->records.len && job_tick(job, activity, i, set->records.len);
	     i++) {
		const struct sample_record *record = &set->records.at[i];

		for (uint32_t depth = 0; depth < record->caller_count; depth++) {
			struct context_caller caller =
				set->callers.at[record->first_caller + depth];

			add_name(&filter->name, &profile->names, caller.name);
			buffer_printf(&filter->name, ":%" PRIu32, caller.site.offset);
			if (caller.site.discriminator)
				buffer_printf(&filter->name, ".%" PRIu32,
					      caller.site.discriminator);
			buffer_add(&filter->name, TEXT(" @ "));
		}
		add_name(&filter->name, &profile->names, set->frames.at[record->frame].name);
		if (passes(filter))
			bitset_add(chosen, i);
	}
	return job_ok(job);
}

static bool ran(const struct counter_set *set, const struct counter_record *record)
{
	struct text bitmap = counter_extras_of(set, record).bitmap;
	bool any = record->max || record->pseudo;

	for (size_t i = 0; i < bitmap.len; i++)
		any |= bitmap.at[i] != 0;
	return any;
}

/* If one record of a name ran, all its records stay: the other hashes and the other set too. */
static bool choose_counters(struct merge_filter *filter, const struct pgo_profile *profile,
			    uint64_t *chosen[DATA_SETS], struct job *job)
{
	uint64_t *kept = bitset_new(names_count(&profile->names));
	bool has_pattern = filter->keep.source || filter->drop.source;

	if (!kept)
		return job_no_memory(job);
	for (enum data_id data = DATA_COUNTS; data <= DATA_CS_COUNTS; data++) {
		const struct counter_set *set = profile_counters(profile, data);

		for (size_t i = 0;
		     i < set->records.len && job_tick(job, activity, i, set->records.len); i++) {
			const struct counter_record *record = &set->records.at[i];

			if (filter->sparse && !ran(set, record))
				continue;
			if (has_pattern)
				add_name(&filter->name, &profile->names, record->name);
			if (!has_pattern || passes(filter))
				bitset_add(kept, record->name);
		}
	}
	for (enum data_id data = DATA_COUNTS; data <= DATA_CS_COUNTS; data++)
		for (size_t i = 0; i < profile_records(profile, data); i++)
			if (bitset_has(kept, profile_counters(profile, data)->records.at[i].name))
				bitset_add(chosen[data], i);
	free(kept);
	return job_ok(job);
}

bool merge_filter_choose(struct merge_filter *filter, const struct pgo_profile *profile,
			 uint64_t *chosen[DATA_SETS], struct job *job)
{
	if (!filter->keep.source && !filter->drop.source && !filter->sparse)
		return true;
	for (enum data_id data = DATA_COUNTS; data <= DATA_SAMPLES; data++)
		if (!(chosen[data] = bitset_new(profile_records(profile, data))))
			return job_no_memory(job);
	return choose_counters(filter, profile, chosen, job) &&
	       choose_samples(filter, profile, chosen[DATA_SAMPLES], job) &&
	       buffer_ok(&filter->name, job);
}

void merge_filter_free(struct merge_filter *filter)
{
	if (!filter)
		return;
	if (filter->keep.is_compiled)
		regfree(&filter->keep.regex);
	if (filter->drop.is_compiled)
		regfree(&filter->drop.regex);
	buffer_free(&filter->name);
	free(filter);
}
