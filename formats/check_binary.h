/* Checks that a binary is the program that a profile came from. */
#ifndef PGO_FORMATS_CHECK_BINARY_H
#define PGO_FORMATS_CHECK_BINARY_H

#include "src/binary/binary.h"

/* These are ids of warnings. */
#define WRONG_BINARY "wrong-binary"
#define OTHER_BUILD "other-build"

/* Warns if the build ids differ, or if the binary lacks most of a few heavy functions that the
 * profile names. The work does not grow with the profile. Returns false only on failure. */
bool check_binary(struct pgo_profile *profile, struct binary *binary, struct job *job);
/* Removes the warnings that would no longer hold with another binary. */
void forget_binary_warnings(struct pgo_profile *profile);

#endif
