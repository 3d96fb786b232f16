/* Follows a batch of look-ups one step at a time. */
#include "src/model/name_prefetch.h"

void names_prefetch(const struct names *names, const struct text *texts, size_t count)
{
	struct index_probe probes[NAME_BATCH];
	name_id ids[NAME_BATCH];

	for (size_t i = 0; i < count; i++) {
		probes[i] = index_probe(&names->by_text, hash_text(texts[i]));
		index_prefetch(&names->by_text, probes[i].hash);
	}
	for (size_t i = 0; i < count; i++)
		if ((ids[i] = index_next(&names->by_text, &probes[i])) != NONE)
			__builtin_prefetch(&names->entries.at[ids[i]]);
	for (size_t i = 0; i < count; i++)
		if (ids[i] != NONE)
			__builtin_prefetch(names->entries.at[ids[i]].text);
}
