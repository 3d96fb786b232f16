/* Decides whether an input is one profile, or a directory or archive of profiles to merge. */
#include "formats/load.h"

#include <sys/stat.h>

#include "formats/load_file.h"
#include "formats/merging/merge_files.h"

static int stat_path(const char *path, int dash, struct stat *status)
{
	return strcmp(path, "-") ? stat(path, status) : fstat(dash, status);
}

struct file_identity identity_of_path(const char *path, int dash)
{
	struct stat status;

	if (stat_path(path, dash, &status) || !S_ISREG(status.st_mode))
		return (struct file_identity){ 0 };
	return (struct file_identity){ status.st_dev, status.st_ino };
}

static struct pgo_profile *finish(struct loaded_file *file, struct job *job)
{
	struct pgo_profile *profile = file->profile;

	file->profile = NULL;
	if (job_ok(job) && !profile)
		profile = merge_archive(buffer_text(&file->content.bytes), file->options, job);
	loaded_file_free(file);
	return profile;
}

struct pgo_profile *profile_load(const char *path, const struct load_options *options,
				 struct job *job)
{
	struct loaded_file file = { options };
	struct stat status;

	if (strcmp(path, "-") != 0 && !stat(path, &status) && S_ISDIR(status.st_mode))
		return profile_load_merged(&(struct load_input){ path, 1 }, 1, options, job);
	load_path(&file, path, job);
	return finish(&file, job);
}

struct pgo_profile *profile_load_bytes(struct text bytes, const struct load_options *options,
				       struct job *job)
{
	/* Allocate the exact size, so that sanitizers see any read past the end. */
	struct loaded_file file = { options,
				    .content.bytes = { array_new(bytes.len, 1), bytes.len } };
	uint64_t left = limit_inflated(bytes.len);

	if (file.content.bytes.at && bytes.len)
		memcpy(file.content.bytes.at, bytes.at, bytes.len);
	if ((file.content.bytes.at || job_no_memory(job)) && load_examine(&file, job))
		load_parse(&file, &left, job);
	return finish(&file, job);
}
