/* Judges by its name whether a file that cannot be read was meant to be a profile. */
#ifndef PGO_FORMATS_MERGING_FILE_NAMES_H
#define PGO_FORMATS_MERGING_FILE_NAMES_H

#include "src/base/arena.h"
#include "src/model/names.h"

/* Whether the name is one that is never a profile, whatever the file holds: a leftover temporary
 * file of pgoview, lost+found, or the attributes that macOS puts beside a file. */
bool is_housekeeping(const char *path);
/* Whether it ends as LLVM's profiles usually do, apart from a process id or ".gz" and the like. */
bool has_profile_extension(const char *path);

/* The names of the profiles that were read. All zeros is an empty set. */
struct neighbours {
	struct names patterns;
	struct arena arena;
};

enum resemblance {
	NAMED_OTHERWISE,
	SAME_COMMON_EXTENSION, /* such as .txt, which other files have too */
	NAMED_ALIKE,
};

bool neighbours_add(struct neighbours *neighbours, const char *path, struct job *job);
enum resemblance neighbours_resemblance(const struct neighbours *neighbours, const char *path);
void neighbours_free(struct neighbours *neighbours);

/* Fail the job with `cause`, after the path unless that is NULL. */
bool fail_about_file(struct job *job, const char *path, const struct pgo_error *cause);

#endif
