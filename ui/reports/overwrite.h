/* Decides whether output may replace the file at its path. */
#ifndef PGO_UI_REPORTS_OVERWRITE_H
#define PGO_UI_REPORTS_OVERWRITE_H

#include "ui/session/session.h"

enum written {
	WRITES_REPORT, /* or any other format that is not LLVM's */
	WRITES_PART,   /* of the profile, in one of LLVM's formats */
	WRITES_WHOLE,
};

/* In these functions a `path` of NULL or "-" is standard output, which may be a file too. They fail
 * the job with the reason. */

/* This part needs no profile, so it can be checked before one is loaded. No output replaces a
 * program, and a report replaces no profile. */
bool may_replace_file(const char *path, enum written written, struct job *job);
/* Only the whole profile may replace a file that it was read from. `input` was loaded or merged
 * into `profile`. */
bool may_replace_input(const char *path, enum written written, const char *input,
		       const struct pgo_profile *profile, struct job *job);
/* Checks both of those, for all that the session has read. */
bool may_replace(const char *path, enum written written, const struct session *session,
		 struct job *job);

#endif
