/* Reads the counter records and their names from an instrumented program. */
#ifndef PGO_FORMATS_COUNTERS_PROGRAM_RECORDS_H
#define PGO_FORMATS_COUNTERS_PROGRAM_RECORDS_H

#include "src/binary/code/code_counts.h"

/* Fills an empty list, in the order of the counters' addresses, and leaves each `profiled` NONE.
 * The list stays empty for a program that is not instrumented. Free it with vec_free(), after a
 * failure too. */
bool read_program_records(struct binary *binary, struct program_records *records, struct job *job);

/* Sets each record's `profiled` to the record of `set` with the same GUID and hash.
 * `names` is the table that the set refers to. */
bool match_program_records(struct program_records *records, const struct counter_set *set,
			   struct names *names, struct job *job);

/* Returns a profile that holds only the names of the program's instrumented functions, indexed by
 * GUID, or NULL on failure. Free it with profile_free(), before the binary is closed. */
struct pgo_profile *read_program_names(struct binary *binary, struct job *job);
/* These are its two steps, unless the names are only in the DWARF. */
struct text program_names_section(struct binary *binary);
struct pgo_profile *read_names_section(struct text bytes, struct job *job);

#endif
