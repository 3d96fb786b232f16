/* Lists the ways in which a profile and a binary may spell one function's name. */
#ifndef PGO_BINARY_SPELLINGS_H
#define PGO_BINARY_SPELLINGS_H

#include "src/base/text.h"

struct spellings {
	struct text file;  /* the file prefix of a local function; else empty */
	struct text at[3]; /* all without the file, longest first */
	size_t count;
};

struct spellings spellings_of(struct text name);

#endif
