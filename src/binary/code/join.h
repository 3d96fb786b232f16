/* Joins the counts of several binaries, such as a program and its libraries, into one result. */
#ifndef PGO_BINARY_CODE_JOIN_H
#define PGO_BINARY_CODE_JOIN_H

#include "src/binary/code/code_counts.h"

/* Each of the parts is the result of count_code() for one binary, with the same profile and set.
 * This changes them. Free them and the empty `joined` afterwards, after a failure too. */
bool code_counts_join(struct code_counts *joined, struct code_counts *parts, size_t count,
		      const struct pgo_profile *profile, const struct counter_set *set,
		      struct job *job);

#endif
