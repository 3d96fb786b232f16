/* Speeds up many look-ups in a large name table. */
#ifndef PGO_MODEL_NAME_PREFETCH_H
#define PGO_MODEL_NAME_PREFETCH_H

#include "src/model/names.h"

enum {
	NAME_BATCH = 32,
};

/* Finding a text misses the cache three times: in the index, the entry and the text. Call this with
 * the next NAME_BATCH texts, or fewer, and the misses of their look-ups overlap. */
void names_prefetch(const struct names *names, const struct text *texts, size_t count);

#endif
