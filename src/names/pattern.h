/* Filters names by a regular expression, which ignores case unless it contains a capital. */
#ifndef PGO_NAMES_PATTERN_H
#define PGO_NAMES_PATTERN_H

#include "src/names/catalog.h"

struct pattern;

/* A source that is not a valid regular expression is matched literally. Returns NULL on failure. */
struct pattern *pattern_new(const char *source, struct job *job);
void pattern_free(struct pattern *pattern);
/* Returns why the pattern is matched literally, or NULL if it is a valid regular expression. */
const char *pattern_problem(const struct pattern *pattern);

/* Find the first match in a text, for highlighting. */
bool pattern_find(struct pattern *pattern, struct text text, size_t *from, size_t *to);

/* Returns a new bitset of the names that match in this form, or NULL on failure. A whole raw name
 * matches its function, even one known only by GUID. Too much backtracking is PGO_ERR_LIMIT. */
uint64_t *pattern_match_names(struct pattern *pattern, struct catalog *catalog, enum name_form form,
			      struct job *job);

#endif
