/* Estimates the targets of indirect calls that the profile did not record. */
#ifndef PGO_BINARY_CODE_UNRECORDED_TARGETS_H
#define PGO_BINARY_CODE_UNRECORDED_TARGETS_H

#include "src/binary/code/equations/system.h"

/* Moves counts from the functions' `unseen_entries` and the calls with unknown targets to new
 * calls, which are never exact. */
bool estimate_unrecorded_targets(const struct equation_system *system,
				 const struct program *program, struct code_counts *counts,
				 struct job *job);

#endif
