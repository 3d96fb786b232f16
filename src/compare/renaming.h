/* Finds the commonest reason why two builds name their functions differently. */
#ifndef PGO_COMPARE_RENAMING_H
#define PGO_COMPARE_RENAMING_H

#include "src/compare/pairing.h"

enum rename_cause {
	RENAMED_BY_NOTHING,
	RENAMED_BY_MANGLING,
	RENAMED_BY_RUST_HASH,
	RENAMED_BY_CODEGEN_UNIT,
	RENAMED_BY_PATH,
	RENAMED_BY_FILE,
	RENAMED_BY_SPELLING, /* the separator after the file, or a leading mark */
	RENAMED_BY_SUFFIX,
	RENAMED_BY_SIGNATURE,
	RENAME_CAUSES,
};

struct renaming {
	enum rename_cause cause;
	/* For a path, the folders that differ in the heaviest such function; either may be empty.
	 */
	struct text prefixes[SIDES];
};

/* Finds the cause with the most weight in the base. The job can only be cancelled. */
bool find_renaming(struct renaming *renaming, const struct pairing *pairing,
		   const struct matching *matching, struct job *job);

#endif
