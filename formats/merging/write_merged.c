/* Chooses the writer and the version for a merged profile. */
#include "formats/merging/write_merged.h"

#include "formats/counters/releases.h"

static bool write_samples(struct output *output, enum merge_format format)
{
	output->data = DATA_SAMPLES;
	if (format == MERGE_EXTBINARY)
		return write_sample_extbinary(output);
	if (output->md5)
		output_note(output, "--use-md5 has no effect without --extbinary");
	if (output->compress)
		output_note(output, "--compress-all-sections has no effect without --extbinary");
	output->md5 = output->compress = false;
	return format == MERGE_TEXT ? write_sample_text(output) : write_sample_binary(output);
}

/* LLVM's text has no name for a call target or a trace entry whose function is left out. */
static void forget_dropped_names(const struct output *output, enum data_id data)
{
	const struct counter_set *set = profile_counters(output->profile, data);

	for (size_t i = 0; i < set->records.len; i++)
		if (!output_takes(output, data, i))
			output->profile->names.entries.at[set->records.at[i].name].len = 0;
}

/* The compiler that is to read the result is the one that wrote the raw files. */
static void aim_at_oldest_raw_file(struct output *output)
{
	struct pgo_profile *profile = output->profile;

	profile->format = FORMAT_RAW;
	profile->version = profile->sources.oldest_raw_version;
	profile->writers = raw_writers(profile->version);
	output->for_own_compiler = true;
	output->llvm = front_end_release(profile);
}

bool write_merged(struct output *output, enum merge_format format, enum wanted_kind kind)
{
	output->data = profile_first_data(output->profile);
	if (kind == WANT_SAMPLES || output->data == DATA_SAMPLES)
		return write_samples(output, format);
	if (format != MERGE_TEXT) {
		if (output->profile->sources.oldest_raw_version && !output->llvm)
			aim_at_oldest_raw_file(output);
		return write_indexed(output);
	}
	if (output->data == DATA_HEAP)
		return write_heap_yaml(output);
	forget_dropped_names(output, DATA_COUNTS);
	forget_dropped_names(output, DATA_CS_COUNTS);
	return write_counter_text(output);
}
