/* Defines what a profile remembers of the files that were merged into it. */
#ifndef PGO_MODEL_SOURCES_H
#define PGO_MODEL_SOURCES_H

#include "src/model/names.h"

/* No run is long enough to count further than this. */
#define LARGEST_PLAUSIBLE (UINT64_C(1) << 56)

/* A file's device and inode. Both are 0 for an archive's member, and if there is no such file. */
struct file_identity {
	uint64_t device, inode;
};

struct merged_file {
	const char *name; /* as it was given, or relative to the only directory or archive */
	struct file_identity identity;
	/* Equal for files that list the same functions with the same hashes or checksums. */
	uint64_t build;
	const char *why_skipped;     /* NULL if the file was merged */
	bool is_empty, needs_binary; /* two of the reasons to skip it */
	bool is_wild;                /* a raw file that holds an implausible count */
	bool was_found;              /* in a directory or an archive, rather than named */
};

enum loss_kind {
	LOSS_MISMATCH,    /* left out: an earlier record has its name and hash, but another shape */
	LOSS_IMPLAUSIBLE, /* kept, although a count is above LARGEST_PLAUSIBLE */
	LOSS_KINDS,
};

/* All the losses of one kind in one function. */
struct loss {
	enum loss_kind kind;
	name_id function;
	uint64_t amount;     /* the sum of the counts left out, or the largest implausible count */
	uint32_t first_file; /* an index of `files`, or NONE if no single file is the cause */
	uint32_t files;      /* how many files it was found in */
	uint64_t weight;     /* what was left out, or all that the function has in the profile */
};

struct sources {
	VEC(struct merged_file) files; /* merged and skipped; empty for a single file */
	VEC(struct loss) losses;
	/* By record of the counts and of the cs-counts: the first of `files` that has the record.
	 * Files with the same `build` have it too. They are empty for a single file. */
	VEC(uint32_t) first_files[2];
	uint32_t oldest_raw_version; /* 0 if no raw counter file was merged */
	uint32_t raw_versions;       /* a bit for the version of each of those files */
};

static inline bool is_same_identity(struct file_identity a, struct file_identity b)
{
	return a.inode && a.inode == b.inode && a.device == b.device;
}

static inline void sources_free(struct sources *sources)
{
	vec_free(&sources->files);
	vec_free(&sources->losses);
	vec_free(&sources->first_files[0]);
	vec_free(&sources->first_files[1]);
}

#endif
