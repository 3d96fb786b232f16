/* Selects the records that a merge writes, by the rules of llvm-profdata. */
#ifndef PGO_MODEL_MERGE_FILTER_H
#define PGO_MODEL_MERGE_FILTER_H

#include "src/model/profile.h"

struct merge_filter;

/* The patterns are POSIX extended regular expressions, or NULL. They are searched for in a raw
 * name, or in a calling context as sample text spells it. With `sparse`, a function whose counters
 * and bitmaps are all 0 is dropped too. Returns NULL on failure, such as an invalid pattern. */
struct merge_filter *merge_filter_new(const char *keep, const char *drop, bool sparse,
				      struct job *job);
/* Fills a zeroed array with a bitset of records for each data set that is filtered. Free them also
 * after a failure. */
bool merge_filter_choose(struct merge_filter *filter, const struct pgo_profile *profile,
			 uint64_t *chosen[DATA_SETS], struct job *job);
void merge_filter_free(struct merge_filter *filter);

#endif
