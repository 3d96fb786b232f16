/* Walks a directory tree with scandir(3).
 * glibc's fts(3) crashes when an allocation fails, and nftw(3) takes no context argument. */
#include "formats/file_list.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#include "formats/file/content.h"
#include "src/model/names.h"

struct walk {
	struct file_list *list;
	struct job *job;
	size_t prefix; /* the length of the listed directory's part of each path */
	VEC(struct text) directories;
	struct names identities; /* of those directories: device and inode, as bytes */
};

static bool add_file(struct walk *walk, struct text path, uint64_t size, int error)
{
	if (error == ENOMEM || path.len < walk->prefix) {
		errno = error;
		return fail_with_errno(walk->job);
	}

	struct listed_file file = { path, text_from(path, walk->prefix), size, error };

	return vec_push(&walk->list->files, file) || job_no_memory(walk->job);
}

static bool add_directory(struct walk *walk, struct text path, const struct stat *status)
{
	const uint64_t numbers[] = { status->st_dev, status->st_ino };
	struct text identity = arena_copy(&walk->list->paths,
					  (struct text){ (const char *)numbers, sizeof numbers });

	if (!identity.at)
		return job_no_memory(walk->job);
	if (names_intern(&walk->identities, identity, walk->job) != walk->directories.len)
		return job_ok(walk->job);
	return vec_push(&walk->directories, path) || job_no_memory(walk->job);
}

static bool examine(struct walk *walk, struct text path)
{
	struct stat status;

	if (!path.at)
		return job_no_memory(walk->job);
	if (stat(path.at, &status))
		return add_file(walk, path, 0, errno);
	if (S_ISDIR(status.st_mode))
		return add_directory(walk, path, &status);
	return !S_ISREG(status.st_mode) || add_file(walk, path, (uint64_t)status.st_size, 0);
}

static struct text path_within(struct walk *walk, struct text directory, const char *name)
{
	size_t len = directory.len + 1 + strlen(name);
	char *path = arena_array(&walk->list->paths, len + 1, 1);

	if (path)
		snprintf(path, len + 1, "%s/%s", directory.at, name);
	return (struct text){ path, len };
}

static int is_child(const struct dirent *entry)
{
	return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

/* alphasort() is not used because its order depends on the locale. */
static int by_name(const struct dirent **a, const struct dirent **b)
{
	return strcmp((*a)->d_name, (*b)->d_name);
}

static bool enter(struct walk *walk, struct text directory)
{
	struct dirent **entries;
	int count = scandir(directory.at, &entries, is_child, by_name);

	if (count < 0)
		return add_file(walk, directory, 0, errno);
	for (int i = 0; i < count; i++) {
		if (job_step(walk->job, "Listing files", 0, 0))
			examine(walk, path_within(walk, directory, entries[i]->d_name));
		free(entries[i]);
	}
	free(entries);
	return job_ok(walk->job);
}

bool list_directory(const char *path, struct file_list *list, struct job *job)
{
	struct walk walk = { list, job, strlen(path) + 1 };
	bool ok = examine(&walk, text_of(path));

	for (size_t i = 0; ok && i < walk.directories.len; i++)
		ok = enter(&walk, walk.directories.at[i]);
	vec_free(&walk.directories);
	names_free(&walk.identities);
	return ok;
}

void file_list_free(struct file_list *list)
{
	vec_free(&list->files);
	arena_free(&list->paths);
}
