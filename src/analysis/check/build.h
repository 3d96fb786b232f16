/* A build is the binaries as a compiler would see their source: a list of functions with hashes. */
#ifndef PGO_ANALYSIS_CHECK_BUILD_H
#define PGO_ANALYSIS_CHECK_BUILD_H

#include "src/kinds/kind.h"

struct build_function {
	uint64_t guid, hash;
	struct text name; /* `at` is NULL if the binary does not hold it */
};

/* All zeros is a closed build. */
struct build {
	struct binary *binary;
	/* The instrumented functions, or those with probes. Empty for any other binary. */
	VEC(struct build_function) functions;
	struct index by_guid;
	VEC(struct pgo_profile *) listed; /* They own the names of the instrumented functions. */
	/* Why its hashes cannot be compared with the data set's, or empty if they can. */
	char why_no_hashes[sizeof(struct pgo_error)];

	struct names symbols; /* all names so far, without their file prefixes and suffixes */
	size_t binary_names_taken;
	bool has_read_dwarf;
};

/* Reads what the data set's binary says about its functions. Close the build after a failure too.
 */
bool build_open(struct build *build, const struct data_set *set, struct job *job);
void build_close(struct build *build);

static inline bool build_has_hashes(const struct build *build)
{
	return !*build->why_no_hashes;
}

/* Returns the next function with this GUID, or NULL. Start with build_probe(). */
const struct build_function *build_next(const struct build *build, uint64_t guid,
					struct index_probe *probe);

static inline struct index_probe build_probe(const struct build *build, uint64_t guid)
{
	return index_probe(&build->by_guid, hash_number(guid));
}

/* Whether the build has a function with this name's symbol, even if it is only ever inlined. A bare
 * GUID counts only if it is among `functions`. It returns false if the job fails. */
bool build_has_symbol(struct build *build, const struct names *names, name_id name,
		      struct job *job);

/* The part of a name that both a profile and a symbol table spell alike. */
struct text symbol_of(struct text name);

#endif
