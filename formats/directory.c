/* Loads a directory's files in parallel batches, merges them and collects their warnings. */
#include "formats/directory.h"

#include <errno.h>

#include "formats/counters/releases.h"
#include "formats/file/content.h"
#include "formats/file_list.h"
#include "formats/heap/symbolise.h"
#include "src/base/parallel.h"
#include "src/model/merge/merge.h"

/* A batch is read in parallel and then merged in order, so the result does not depend on timing. */
enum {
	BATCH_FILES = 8,
	BATCH_BYTES = 16 << 20,
};

struct outcome {
	struct pgo_profile *profile; /* NULL if it could not be read */
	struct pgo_error error;
};

/* Only the first warning of each kind is quoted, since the files are mostly alike. */
struct warning_kind {
	const char *id;
	struct text file, message;
	size_t files;
};

struct directory {
	struct pgo_profile *profile;
	struct load_options options;
	struct job *outer, job; /* `job` reports to `outer` how many files are done */
	struct merge *merge;

	struct file_list list;
	size_t done;
	struct outcome batch[BATCH_FILES];

	struct text first; /* the file that the others must be compatible with */
	struct text first_skipped;
	struct pgo_error first_error;
	VEC(struct warning_kind) warnings;
	bool has_raw, has_indexed;
};

static bool watch_files(void *watcher, const char *activity, uint64_t done, uint64_t total)
{
	struct directory *directory = watcher;

	return job_step(directory->outer, "Merging files", directory->done,
			directory->list.files.len);
}

static void drop_outcomes(struct directory *directory, size_t from, size_t to)
{
	for (size_t i = from; i < to; i++) {
		profile_free(directory->batch[i].profile);
		directory->batch[i].profile = NULL;
	}
}

static bool load_part(const struct task *task)
{
	struct directory *directory = task->context;
	const struct listed_file *entry = &directory->list.files.at[directory->done + task->part];
	struct outcome *outcome = &directory->batch[task->part];
	struct job job = *task->job;

	/* Free the previous batch's profile only now, so that this file can reuse its memory. */
	drop_outcomes(directory, task->part, task->part + 1);
	errno = entry->error;
	if (errno)
		fail_with_errno(&job);
	else
		outcome->profile = profile_load(entry->path.at, &directory->options, &job);
	outcome->error = job.error;
	if (job.error.code == PGO_ERR_NOMEM || job.error.code == PGO_ERR_CANCELLED)
		task->job->error = job.error;
	return job_ok(task->job);
}

static bool named_like_a_profile(struct text name)
{
	static const char *const marks[] = { ".profraw", ".profdata", ".proftext", ".proflite",
					     ".afdo" };

	for (size_t i = 0; i < COUNT_OF(marks); i++)
		if (text_find_text(name, text_of(marks[i])) < name.len)
			return true;
	return text_ends_with(name, TEXT(".prof"));
}

/* If the content does not tell, the name decides: a run.profraw full of zeros is a damaged profile,
 * but an empty .gitkeep is not a profile at all. */
static bool was_meant_as_a_profile(const struct listed_file *entry, enum pgo_status code)
{
	struct text name = text_from(entry->path, text_find_last(entry->path, '/') + 1);
	bool empty = code == PGO_ERR_TRUNCATED && !entry->size;

	if (code == PGO_ERR_FORMAT || entry->error == ENOENT ||
	    (empty && text_find(name, '.') < name.len))
		return named_like_a_profile(name);
	return true;
}

static bool skip(struct directory *directory, struct text name, const struct pgo_error *why)
{
	if (!directory->profile->files_skipped++) {
		directory->first_skipped = name;
		directory->first_error = *why;
	}
	return profile_warn(directory->profile, &directory->job, "skipped-file", "Skipped %s: %s",
			    name.at, why->message);
}

/* The version of the counters matters most, since it decides which version is exported. */
static bool is_newer(const struct pgo_profile *a, const struct pgo_profile *b)
{
	unsigned of_a = native_versions(a).newest, of_b = native_versions(b).newest;

	return of_a != of_b ? of_a > of_b : a->format == b->format && a->version > b->version;
}

static bool take_warning(struct directory *directory, struct text name,
			 const struct finding *warning)
{
	for (size_t i = 0; i < directory->warnings.len; i++) {
		if (!strcmp(directory->warnings.at[i].id, warning->id)) {
			directory->warnings.at[i].files++;
			return true;
		}
	}

	struct text message = arena_copy(&directory->profile->arena, warning->message);

	return (message.at && vec_push(&directory->warnings,
				       (struct warning_kind){ warning->id, name, message, 1 })) ||
	       job_no_memory(&directory->job);
}

static bool pass_on_warning(struct directory *directory, const struct warning_kind *kind)
{
	struct pgo_profile *profile = directory->profile;

	if (!strcmp(kind->id, UNSYMBOLISED))
		return warn_of_unsymbolised(profile, &directory->job);
	if (kind->files == 1)
		return profile_warn(profile, &directory->job, kind->id, "%s: %.*s", kind->file.at,
				    TEXT_ARG(kind->message));
	return profile_warn(profile, &directory->job, kind->id, "%zu files, first %s: %.*s",
			    kind->files, kind->file.at, TEXT_ARG(kind->message));
}

static bool take_description(struct directory *directory, struct text name,
			     const struct pgo_profile *from)
{
	struct pgo_profile *profile = directory->profile;

	if (!profile->files_merged++ || is_newer(from, profile)) {
		profile->format = from->format;
		profile->version = from->version;
		profile->format_name = from->format_name;
		profile->writers = from->writers;
	}
	profile->file_size += from->file_size;
	directory->has_raw |= from->format == FORMAT_RAW;
	directory->has_indexed |= from->format == FORMAT_INDEXED && from->counts.records.len;
	for (size_t i = 0; i < from->warnings.len; i++)
		if (!take_warning(directory, name, &from->warnings.at[i]))
			return false;
	return true;
}

static bool take_outcome(struct directory *directory, const struct listed_file *entry,
			 const struct outcome *outcome)
{
	struct text name = entry->name;
	const struct pgo_profile *from = outcome->profile;

	if (!from)
		return !was_meant_as_a_profile(entry, outcome->error.code) ||
		       skip(directory, name, &outcome->error);

	const char *conflict = merge_conflict(directory->merge, from);

	if (conflict) {
		struct job refusal = { 0 };

		job_fail(&refusal, PGO_ERR_UNSUPPORTED, "it %s, unlike %s", conflict,
			 directory->first.at);
		return skip(directory, name, &refusal.error);
	}
	if (profile_first_data(from) < profile_first_data(directory->profile) ||
	    !profile_has(directory->profile, profile_first_data(directory->profile)))
		directory->first = name;
	return merge_add(directory->merge, from) && take_description(directory, name, from);
}

static size_t batch_size(const struct directory *directory)
{
	const struct listed_file *entries = directory->list.files.at + directory->done;
	size_t most = MIN(directory->list.files.len - directory->done, BATCH_FILES), count = 0;

	/* Others reuse the first file's names, so it goes alone. A binary is not thread-safe. */
	if (!directory->profile->files_merged || directory->options.binary)
		return 1;
	for (uint64_t bytes = 0; count < most && (bytes < BATCH_BYTES || count < 2); count++)
		bytes += entries[count].size;
	return count;
}

static bool merge_batch(struct directory *directory)
{
	size_t count = batch_size(directory);
	bool ok = job_step(&directory->job, "", 0, 0) &&
		  parallel_run(count, load_part, directory, "", &directory->job);

	drop_outcomes(directory, count, BATCH_FILES);
	for (size_t i = 0; ok && i < count; i++)
		ok = take_outcome(directory, &directory->list.files.at[directory->done++],
				  &directory->batch[i]);
	return ok;
}

static bool merge_files(struct directory *directory)
{
	struct pgo_profile *profile = directory->profile;
	struct job *job = &directory->job;

	while (directory->done < directory->list.files.len)
		if (!merge_batch(directory))
			return false;
	if (!profile->files_merged && profile->files_skipped)
		return job_fail(job, directory->first_error.code,
				"no profile in this directory can be read (%zu tried); %s: %s",
				profile->files_skipped, directory->first_skipped.at,
				directory->first_error.message);
	if (!profile->files_merged)
		return job_fail(job, PGO_ERR_FORMAT, "this directory holds no profiles");
	if (!merge_finish(directory->merge))
		return false;
	for (size_t i = 0; i < directory->warnings.len; i++)
		if (!pass_on_warning(directory, &directory->warnings.at[i]))
			return false;
	return !directory->has_raw || !directory->has_indexed ||
	       profile_warn(
		       profile, job, "raw-and-indexed",
		       "Both raw and indexed files were merged, so runs may count twice. Likely "
		       "cause: the output of llvm-profdata merge lies beside its inputs.");
}

struct pgo_profile *directory_load(const char *path, const struct load_options *options,
				   struct job *job)
{
	struct directory directory = {
		.profile = profile_new(job),
		.options = *options,
		.outer = job,
		.job = { .watch = watch_files, .watcher = &directory },
	};

	if (!directory.profile)
		return NULL;
	directory.options.known_names = &directory.profile->names;
	directory.merge = merge_new(directory.profile, &directory.job);

	bool ok = directory.merge && list_directory(path, &directory.list, job) &&
		  merge_files(&directory);

	drop_outcomes(&directory, 0, BATCH_FILES);
	merge_free(directory.merge);
	vec_free(&directory.warnings);
	file_list_free(&directory.list);
	if (ok)
		return directory.profile;
	job_fail(job, directory.job.error.code, "%s", directory.job.error.message);
	profile_free(directory.profile);
	return NULL;
}
