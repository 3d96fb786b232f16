/* Sums the raw files that repeat the records of an earlier one, as all runs of a program do.
 * Such files differ only in their counters, bitmaps and values, so nothing else is parsed again. */
#ifndef PGO_FORMATS_COUNTERS_RAW_REPEATS_H
#define PGO_FORMATS_COUNTERS_RAW_REPEATS_H

#include "formats/counters/raw/file_layout.h"
#include "src/base/parallel.h"
#include "src/model/profile.h"

struct raw_repeats;

/* `first` and its complete `layout` must outlive the result. At most `files` files may be added.
 * Returns NULL on failure. */
struct raw_repeats *raw_repeats_new(struct raw_layout *layout, struct pgo_profile *first,
				    size_t files, struct job *job);

/* Add a file, and set `*added`, if it is a repeat. Any other file is left for the ordinary reader:
 * one that is damaged, unreadable or of another build, or that has very large counts. The tasks of
 * one parallel_run() may call this at the same time. It fails only if memory runs out. */
bool raw_repeats_add(struct raw_repeats *repeats, const char *path, uint64_t weight,
		     const struct task *task, bool *added);

/* Call this once, after a file was added. The result may list a record twice, and lives as long as
 * `repeats`. Returns NULL on failure. */
const struct pgo_profile *raw_repeats_sum(struct raw_repeats *repeats, struct job *job);
void raw_repeats_free(struct raw_repeats *repeats);

#endif
