/* Reads the coverage mapping that -fcoverage-mapping and -Cinstrument-coverage put in a binary. */
#ifndef PGO_FORMATS_COVERAGE_READ_H
#define PGO_FORMATS_COVERAGE_READ_H

#include "src/binary/binary.h"
#include "src/binary/coverage/coverage.h"

bool binary_has_mapping(struct binary *binary);
/* Whether any binary of the chain has a mapping. It is quick, and `binary` may be NULL. */
bool has_coverage_mapping(struct binary *binary);

/* Reads the mappings of a chain of binaries, and matches them with the profile's counts. It follows
 * the llvm-cov of `release`, or if that is 0, of the release that compiled the first binary.
 * Returns NULL on failure. Free the result with coverage_free(). */
struct coverage *read_coverage(struct binary *binary, const struct pgo_profile *profile,
			       unsigned release, struct job *job);

/* The sections of one binary. Their bytes must outlive the coverage. */
struct mapping_sections {
	const char *path;
	struct text units, functions; /* __llvm_covmap and __llvm_covfun */
	struct text names;            /* __llvm_prf_names */
	struct text compilers;        /* .comment, which may be empty */
};

/* This is read_coverage() for sections that have been found already. */
struct coverage *read_coverage_sections(const struct mapping_sections *binaries, size_t count,
					const struct pgo_profile *profile, unsigned release,
					struct job *job);

#endif
