/* Compares the output's file with the inputs by device and inode, and looks at what it holds. */
#include "ui/reports/overwrite.h"

#include <fcntl.h>
#include <unistd.h>

#include "formats/load_file.h"

#define USE_MERGE "to combine profiles, use `pgoview merge -o FILE PROFILE...`"

static bool is_stdout(const char *path)
{
	return !path || !strcmp(path, "-");
}

static struct file_identity target_of(const char *path)
{
	return identity_of_path(path ? path : "-", STDOUT_FILENO);
}

static bool refuse(const char *path, const char *why, struct job *job)
{
	return job_fail(job, PGO_ERR_IO, "%s: %s", is_stdout(path) ? "standard output" : path, why);
}

/* This covers the binary, and the separate files that hold its DWARF. */
static bool is_elf(const char *path)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	char magic[4];
	bool found = fd >= 0 && read(fd, magic, sizeof magic) == sizeof magic &&
		     !memcmp(magic, "\177ELF", sizeof magic);

	if (fd >= 0)
		close(fd);
	return found;
}

/* A damaged profile counts too. Only a file whose start does not tell has to be read in full. */
static bool holds_a_profile(const char *path, struct job *job)
{
	struct load_options options = { 0 };
	struct loaded_file file = { &options };
	struct job probing = { 0 };
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	bool may_be = fd >= 0 && content_read(&file.content, fd, 0, START_SIZE, &probing) &&
		      load_examine(&file, &probing);

	if (fd >= 0)
		close(fd);
	if (may_be && file.likeness != SURELY_A_PROFILE)
		file.profile = profile_load(path, &options, &probing);

	bool found = file.profile || file.likeness == SURELY_A_PROFILE;

	loaded_file_free(&file);
	if (probing.error.code == PGO_ERR_NOMEM)
		job_no_memory(job);
	return found;
}

static bool ends_with_one_of(const char *path, const char *const *endings)
{
	for (; *endings; endings++)
		if (text_ends_with(text_of(path), text_of(*endings)))
			return true;
	return false;
}

bool may_replace_file(const char *path, enum written written, struct job *job)
{
	static const char *const for_compilers[] = { ".profdata", ".profraw", ".profclangd",
						     ".afdo", NULL };

	if (is_stdout(path))
		return true;

	bool exists = target_of(path).inode;

	if (exists && is_elf(path))
		return refuse(path, "the output would replace a program; choose another file", job);
	if (written == WRITES_REPORT && exists && holds_a_profile(path, job))
		return refuse(
			path,
			"the report would replace the profile; choose another file or, " USE_MERGE,
			job);
	if (written == WRITES_REPORT && ends_with_one_of(path, for_compilers))
		return refuse(
			path,
			"this is the name of a profile, but the output is a report; " USE_MERGE,
			job);
	return job_ok(job);
}

static const struct merged_file *find_file(const struct pgo_profile *profile,
					   struct file_identity identity)
{
	for (size_t i = 0; i < profile->sources.files.len; i++)
		if (is_same_identity(profile->sources.files.at[i].identity, identity))
			return &profile->sources.files.at[i];
	return NULL;
}

/* `file` is its entry in the profile's list, or NULL. Returns NULL if nothing would be lost. */
static const char *why_keep(const struct merged_file *file, const struct pgo_profile *profile,
			    enum written written)
{
	if (written == WRITES_REPORT)
		return "the report would replace the profile; choose another file or, " USE_MERGE;
	if (written == WRITES_PART)
		return "the output would replace the profile with only a part of it; choose "
		       "another file";
	if (!file && profile->files_merged)
		return "the output would replace the archive that was read; choose another file";
	if (file && file->why_skipped && !file->is_empty)
		return "the output would replace a file that was skipped; choose another file";
	if (file && file->was_found && profile->files_merged > 1)
		return "the output would replace one of the directory's profiles; choose another "
		       "file";
	return NULL;
}

static bool check_input(const char *path, enum written written, bool is_named,
			const struct pgo_profile *profile, struct job *job)
{
	const struct merged_file *file = find_file(profile, target_of(path));

	if (!is_named && !file)
		return true;
	if (is_stdout(path))
		return refuse(path, "this file is one of the inputs; choose another file", job);

	const char *why = why_keep(file, profile, written);

	return !why || refuse(path, why, job);
}

bool may_replace_input(const char *path, enum written written, const char *input,
		       const struct pgo_profile *profile, struct job *job)
{
	struct file_identity target = target_of(path);

	return !target.inode ||
	       check_input(path, written,
			   is_same_identity(target, identity_of_path(input, STDIN_FILENO)), profile,
			   job);
}

static bool side_allows(const char *path, enum written written, const struct side *side,
			struct job *job)
{
	static const char *const sources[] = {
		".c",   ".cc",    ".cpp", ".cxx", ".C", ".h",  ".hh",
		".hpp", ".hxx",   ".inc", ".def", ".m", ".mm", ".cu",
		".rs",  ".swift", ".zig", ".f90", ".s", ".S",  NULL
	};

	if (side->binary && !is_stdout(path) && target_of(path).inode &&
	    ends_with_one_of(path, sources))
		return refuse(path, "the output would replace a source file; choose another file",
			      job);
	if (!side->merged_count)
		return may_replace_input(path, written, side->path, side->profile, job);
	for (size_t i = 0; i < side->merged_count; i++)
		if (!may_replace_input(path, written, side->merged[i], side->profile, job))
			return false;
	return true;
}

bool may_replace(const char *path, enum written written, const struct session *session,
		 struct job *job)
{
	/* An export writes only the shown side, so it would lose all of the base. */
	return may_replace_file(path, written, job) &&
	       side_allows(path, written, session->shown, job) &&
	       (!session->base || side_allows(path, MIN(written, WRITES_PART), session->base, job));
}
