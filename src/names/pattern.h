/* A filter as the user typed it. It ignores case unless it holds a capital. */
#ifndef PGO_NAMES_PATTERN_H
#define PGO_NAMES_PATTERN_H

#include "src/names/catalog.h"

struct pattern;

/* What does not compile is matched literally. NULL on failure. */
struct pattern *pattern_new(const char *source, struct job *job);
void pattern_free(struct pattern *pattern);
/* Why it is matched literally, or NULL if it compiled. */
const char *pattern_problem(const struct pattern *pattern);

/* The first match in a text, for highlighting. */
bool pattern_find(struct pattern *pattern, struct text text, size_t *from, size_t *to);

/* A new bitset of the names that match in this form. A whole raw name always matches its function,
 * even one known only by GUID. NULL on failure; PGO_ERR_LIMIT if it backtracks without end. */
uint64_t *pattern_match_names(struct pattern *pattern, struct catalog *catalog, enum name_form form,
			      struct job *job);

#endif
