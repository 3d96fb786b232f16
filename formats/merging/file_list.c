/* Walks directory trees with scandir(3).
 * glibc's fts(3) crashes when an allocation fails, and nftw(3) takes no context argument. */
#include "formats/merging/file_list.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/file/content.h"
#include "formats/merging/file_names.h"

struct walk {
	const struct load_input *inputs;
	size_t count;
	const struct load_options *options;
	struct file_list *list;
	struct job *job;
	struct index by_identity; /* of the listed files */

	uint32_t input;
	size_t prefix; /* how much of each path its name leaves out */
	VEC(const char *) directories;
	struct names entered; /* the device and inode of those directories, as bytes */
};

static uint32_t hash_identity(struct file_identity identity)
{
	return hash_pair(identity.device, identity.inode);
}

/* Returns the latest entry for the same file, or NULL. */
static struct listed_file *find_listed(const struct walk *walk, struct file_identity identity)
{
	struct index_probe probe = index_probe(&walk->by_identity, hash_identity(identity));
	struct listed_file *files = walk->list->files.at, *latest = NULL;

	for (uint32_t id; (id = index_next(&walk->by_identity, &probe)) != NONE;)
		if (is_same_identity(files[id].identity, identity) &&
		    (!latest || &files[id] > latest))
			latest = &files[id];
	return latest;
}

static bool counts_again(const struct walk *walk, const struct listed_file *earlier)
{
	return earlier->input != walk->input &&
	       (walk->options->like_llvm ||
		!strcmp(walk->inputs[earlier->input].path, walk->inputs[walk->input].path));
}

static bool add_file(struct walk *walk, struct listed_file file)
{
	struct file_list *list = walk->list;
	struct listed_file *earlier = find_listed(walk, file.identity);

	file.name = file.path + (file.was_found ? walk->prefix : 0);
	file.place = (uint32_t)list->files.len;
	file.input = walk->input;
	file.weight = walk->inputs[walk->input].weight;
	if (file.was_found && is_same_identity(file.identity, walk->options->output)) {
		list->output = file;
		return true;
	}
	if (earlier && !counts_again(walk, earlier)) {
		if (earlier->is_link && !file.is_link)
			earlier->name = file.name;
		earlier->is_link &= file.is_link;
		earlier->was_found &= file.was_found;
		return true;
	}
	if (earlier && !list->same_file[0] && strcmp(earlier->path, file.path) != 0) {
		list->same_file[0] = earlier->name;
		list->same_file[1] = file.name;
	}
	return (vec_push(&list->files, file) &&
		(!file.identity.inode ||
		 index_add(&walk->by_identity, hash_identity(file.identity), file.place))) ||
	       job_no_memory(walk->job);
}

/* What cannot be examined is an error if it was named, and is judged later if it was found. */
static bool add_failure(struct walk *walk, const char *path, bool is_directory)
{
	int error = errno;
	struct job cause = { 0 };

	if (error != ENOMEM && path != walk->inputs[walk->input].path)
		return add_file(walk, (struct listed_file){ path, .error = error, .was_found = true,
							    .is_directory = is_directory });
	fail_with_errno(&cause);
	return fail_about_file(walk->job, walk->count > 1 ? path : NULL, &cause.error);
}

static bool add_directory(struct walk *walk, const char *path, const struct stat *status)
{
	const uint64_t numbers[] = { status->st_dev, status->st_ino };
	struct text identity = arena_copy(&walk->list->paths,
					  (struct text){ (const char *)numbers, sizeof numbers });

	if (!identity.at)
		return job_no_memory(walk->job);
	if (names_intern(&walk->entered, identity, walk->job) != walk->directories.len)
		return job_ok(walk->job);
	return vec_push(&walk->directories, path) || job_no_memory(walk->job);
}

static bool examine(struct walk *walk, const char *path, bool was_found)
{
	struct listed_file file = { path, .was_found = was_found };
	struct stat status;

	if (!path)
		return job_no_memory(walk->job);
	if (!was_found && !strcmp(path, "-"))
		return add_file(walk, file);
	if (lstat(path, &status) ||
	    ((file.is_link = S_ISLNK(status.st_mode)) && stat(path, &status)))
		return add_failure(walk, path, false);
	if (S_ISDIR(status.st_mode))
		return add_directory(walk, path, &status);
	if (!S_ISREG(status.st_mode))
		return was_found || add_file(walk, file);
	file.size = (uint64_t)status.st_size;
	file.modified =
		(uint64_t)status.st_mtim.tv_sec * 1000000000 + (uint64_t)status.st_mtim.tv_nsec;
	file.identity = (struct file_identity){ status.st_dev, status.st_ino };
	return add_file(walk, file);
}

static const char *separator_after(const char *directory)
{
	return text_ends_with(text_of(directory), TEXT("/")) ? "" : "/";
}

static const char *path_within(struct walk *walk, const char *directory, const char *name)
{
	size_t size = strlen(directory) + strlen(name) + sizeof "/";
	char *path = arena_array(&walk->list->paths, size, 1);

	if (path)
		snprintf(path, size, "%s%s%s", directory, separator_after(directory), name);
	return path;
}

static int is_child(const struct dirent *entry)
{
	return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
	       !is_housekeeping(entry->d_name);
}

/* alphasort() is not used because its order depends on the locale. */
static int by_name(const struct dirent **a, const struct dirent **b)
{
	return strcmp((*a)->d_name, (*b)->d_name);
}

static bool enter(struct walk *walk, const char *directory)
{
	struct dirent **entries;
	int count = scandir(directory, &entries, is_child, by_name);

	if (count < 0)
		return add_failure(walk, directory, true);
	for (int i = 0; i < count; i++) {
		if (job_step(walk->job, "Listing files", 0, 0))
			examine(walk, path_within(walk, directory, entries[i]->d_name), true);
		free(entries[i]);
	}
	free(entries);
	return job_ok(walk->job);
}

static bool list_input(struct walk *walk)
{
	const char *path = walk->inputs[walk->input].path;
	bool ok = examine(walk, path, false);

	walk->prefix = walk->count == 1 ? strlen(path) + strlen(separator_after(path)) : 0;
	for (size_t i = 0; ok && i < walk->directories.len; i++)
		ok = enter(walk, walk->directories.at[i]);
	vec_free(&walk->directories);
	names_free(&walk->entered);
	return ok;
}

bool list_inputs(const struct load_input *inputs, size_t count, const struct load_options *options,
		 struct file_list *list, struct job *job)
{
	struct walk walk = { inputs, count, options, list, job };

	while (walk.input < count && list_input(&walk))
		walk.input++;
	if (find_listed(&walk, options->output))
		list->output.path = NULL;
	index_free(&walk.by_identity);
	return job_ok(job);
}

void file_list_free(struct file_list *list)
{
	vec_free(&list->files);
	arena_free(&list->paths);
}
