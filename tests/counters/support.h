/* What the tests of counter profiles share. */
#ifndef PGO_TESTS_COUNTERS_SUPPORT_H
#define PGO_TESTS_COUNTERS_SUPPORT_H

#include "formats/writer.h"
#include "tests/support/test.h"

#define FIXTURES "tests/fixtures/counters/"

/* Its text form, without comments and blank lines, and with a space for each line end. */
struct buffer brief_text(struct pgo_profile *profile);
void assert_brief_text(struct pgo_profile *profile, const char *expected);
/* All its warnings, examine_profile()'s too, as lines of "id: message". */
struct buffer warnings_of(struct pgo_profile *profile);
void output_free(struct output *output);

#endif
