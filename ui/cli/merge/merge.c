/* Merges the inputs, applies the failure mode and the filters, and writes the result. */
#include "ui/cli/merge/merge.h"

#include <unistd.h>

#define HAVE_DECL_BASENAME 1 /* or libiberty.h declares it differently from <string.h> */
#include <libiberty/libiberty.h>

#include "formats/heap/symbolise.h"
#include "formats/merging/file_names.h"
#include "src/analysis/export_selection.h"
#include "src/binary/binary.h"
#include "src/model/findings/examine.h"
#include "src/model/merge/filter.h"
#include "src/model/merge/losses.h"
#include "ui/cli/merge/request.h"
#include "ui/cli/stderr.h"
#include "ui/export/save.h"
#include "ui/reports/overwrite.h"

struct merging {
	struct merge_request request;
	struct job *job;
	struct merge_filter *filter;
	struct load_options options;
	struct record_selection selection;
	struct output output;
};

static bool open_binary(const char *path, struct binary **binary, struct job *job)
{
	if (!path || (*binary = binary_open(path, job)))
		return true;
	return fail_about_file(job, strstr(job->error.message, path) ? NULL : path, &job->error);
}

static bool load(struct merging *merging)
{
	const struct merge_request *request = &merging->request;
	const char *correlated = request->debug_info ? request->debug_info : request->binary_file;
	struct load_options *options = &merging->options;
	struct job *job = merging->job;
	struct pace pace;

	*options = (struct load_options){
		.map = true,
		.lossy = request->lossy,
		.output = identity_of_path(request->output ? request->output : "-", STDOUT_FILENO),
		.trace_limits = &request->trace_limits,
		.kind = request->kind,
		.like_llvm = true,
	};
	if (!open_binary(correlated, &options->binary, job) ||
	    !open_binary(request->profiled_binary, &options->heap_binary, job))
		return false;
	meter_start(&pace, job);
	merging->output.profile =
		profile_load_merged(request->inputs.at, request->inputs.len, options, job);
	meter_stop(&pace, job);
	return merging->output.profile ||
	       fail_about_file(job, request->inputs.len == 1 ? request->inputs.at[0].path : NULL,
			       &job->error);
}

/* The readers ask for --binary, but under this command that option chooses a format. */
static bool refuse_invalid(const struct merged_file *first, size_t count, const char *remedy,
			   struct job *job)
{
	const char *why = first->why_skipped;

	if (first->needs_binary)
		remedy = " (for merge: --debug-info, --binary-file or --profiled-binary)";
	if (count == 1)
		return job_fail(job, PGO_ERR_MALFORMED, "%s: %s%s", first->name, why, remedy);
	return job_fail(job, PGO_ERR_MALFORMED, "%zu inputs are invalid, first %s: %s%s", count,
			first->name, why, remedy);
}

static bool refuse_wild(const struct pgo_profile *profile, struct job *job)
{
	struct buffer text = { 0 };

	describe_losses(profile, LOSS_IMPLAUSIBLE, 1, &text);

	const char *description = buffer_string(&text);

	if (buffer_ok(&text, job))
		job_fail(job, PGO_ERR_MALFORMED,
			 "%s, so a raw file is damaged; remove it, or --lossy merges it as it is",
			 description);
	buffer_free(&text);
	return false;
}

/* As in llvm-profdata, the empty file of a process that died is not invalid. A raw file with an
 * implausible count is, although it is merged if the failure mode lets the command go on. */
static bool check_failures(const struct merging *merging)
{
	const struct pgo_profile *profile = merging->output.profile;
	const struct merged_file *first_skipped = NULL;
	enum failure_mode mode = merging->request.failure_mode;
	size_t skipped = 0, wild = 0;

	for (size_t i = 0; i < profile->sources.files.len; i++) {
		const struct merged_file *file = &profile->sources.files.at[i];

		wild += file->is_wild && !merging->request.lossy;
		if (file->why_skipped && !file->is_empty && !skipped++)
			first_skipped = file;
	}

	bool all_invalid = skipped + wild == profile->sources.files.len;

	if (mode == FAIL_NEVER || (mode == FAIL_IF_ALL && !all_invalid))
		return true;
	if (first_skipped)
		return refuse_invalid(first_skipped, skipped,
				      all_invalid ? "" : "; --failure-mode=all merges the rest",
				      merging->job);
	return !wild || refuse_wild(profile, merging->job);
}

static bool may_write(const struct merging *merging)
{
	const struct merge_request *request = &merging->request;
	struct file_identity target = merging->options.output;

	if (request->input_list &&
	    is_same_identity(target, identity_of_path(request->input_list, STDIN_FILENO)))
		return job_fail(
			merging->job, PGO_ERR_IO,
			"%s: the output would replace the list of inputs; choose another file",
			request->input_list);
	for (size_t i = 0; i < request->inputs.len; i++)
		if (is_same_identity(target,
				     identity_of_path(request->inputs.at[i].path, STDIN_FILENO)))
			return may_replace_input(request->output, WRITES_WHOLE,
						 request->inputs.at[i].path,
						 merging->output.profile, merging->job);
	return true;
}

static bool check_symbolised(const struct merging *merging)
{
	return !has_warning(merging->output.profile, UNSYMBOLISED) ||
	       merging->options.heap_binary || merging->options.binary ||
	       job_fail(merging->job, PGO_ERR_BINARY,
			"a raw heap profile holds only addresses; name its program with "
			"--profiled-binary");
}

static bool write_result(struct merging *merging)
{
	const struct merge_request *request = &merging->request;
	const char *binary = request->format == MERGE_TEXT ? NULL : "the merged profile";
	struct output *output = &merging->output;
	struct saving saving;

	output->llvm = (unsigned)MIN(request->llvm, NONE);
	output->lossy = request->lossy;
	output->compress = request->compress;
	output->md5 = request->md5;
	if (!merge_filter_choose(merging->filter, output->profile, merging->selection.records,
				 output->job) ||
	    !save_start(&saving, output, request->output, binary))
		return false;
	for (enum data_id data = 0; data < DATA_SETS; data++)
		output->chosen[data] = merging->selection.records[data];
	write_merged(output, request->format, request->kind);
	return save_finish(&saving);
}

static bool merge(struct merging *merging)
{
	const struct merge_request *request = &merging->request;
	struct job *job = merging->job;

	job->most_threads = (unsigned)MIN(request->threads, NONE);
	if (!(merging->filter = merge_filter_new(request->function, request->no_function,
						 request->sparse, job)) ||
	    !may_replace_file(request->output, WRITES_WHOLE, job) || !load(merging) ||
	    !check_failures(merging) || !check_symbolised(merging) || !may_write(merging) ||
	    !examine_profile(merging->output.profile, job) || !write_result(merging))
		return false;

	const struct pgo_profile *profile = merging->output.profile;

	for (size_t i = 0; i < profile->warnings.len; i++)
		if (!profile->warnings.at[i].quiet)
			print_message("warning: %s", profile->warnings.at[i].message.at);
	print_notes(buffer_text(&merging->output.notes));
	return true;
}

static bool print_about(const struct merge_request *request, struct job *job)
{
	struct destination destination;

	if (!destination_open(&destination, NULL, job))
		return false;
	if (request->help)
		print_help(destination.stream, COMMAND_MERGE);
	else
		fputs(PACKAGE_STRING "\n", destination.stream);
	return destination_close(&destination, job);
}

bool run_merge(int argc, char **argv, struct job *job)
{
	struct merging merging = { .job = job, .output.job = job };
	const struct merge_request *request = &merging.request;
	char **words = argv;

	expandargv(&argc, &words);

	bool ok = merge_request_parse(&merging.request, argc, words, job) &&
		  (request->help || request->version ? print_about(request, job) : merge(&merging));

	buffer_free(&merging.output.notes);
	record_selection_free(&merging.selection);
	profile_free(merging.output.profile);
	binary_close(merging.options.binary);
	binary_close(merging.options.heap_binary);
	merge_filter_free(merging.filter);
	merge_request_free(&merging.request);
	if (words != argv)
		freeargv(words);
	return ok;
}
