/* Writes the tracefile of lcov, which genhtml and coverage services read. */
#ifndef PGO_FORMATS_COVERAGE_LCOV_WRITE_H
#define PGO_FORMATS_COVERAGE_LCOV_WRITE_H

#include "formats/writer.h"
#include "src/binary/coverage/coverage.h"

/* `files` is a bitset of the coverage's paths. */
bool write_lcov(struct output *output, const struct coverage *coverage, const uint64_t *files);

#endif
