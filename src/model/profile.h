/* Defines a loaded profile: its name table, its data sets and a description of its file. */
#ifndef PGO_MODEL_PROFILE_H
#define PGO_MODEL_PROFILE_H

#include "src/base/arena.h"
#include "src/model/counters.h"
#include "src/model/findings.h"
#include "src/model/heap.h"
#include "src/model/samples.h"
#include "src/model/sources.h"
#include "src/model/traces.h"

/* profile_first_data() tries the data sets in this order. */
enum data_id {
	DATA_COUNTS,
	DATA_CS_COUNTS,
	DATA_SAMPLES,
	DATA_HEAP,
	DATA_TRACES,
	DATA_SETS,
};

enum file_format {
	FORMAT_INDEXED,
	FORMAT_RAW,
	FORMAT_COUNTER_TEXT,
	FORMAT_SAMPLE_TEXT,
	FORMAT_SAMPLE_BINARY,
	FORMAT_SAMPLE_COMPACT,
	FORMAT_SAMPLE_EXTBINARY,
	FORMAT_GCOV,
	FORMAT_HEAP_RAW,
	FORMAT_HEAP_YAML,
};

struct pgo_profile {
	struct names names;
	/* So many names, at the end of the table, are those of functions that only a binary has. */
	size_t names_from_binary;
	struct counter_set counts, cs_counts;
	struct sample_set samples;
	struct heap_set heap;
	struct trace_set traces;

	unsigned counter_flags;
	VEC(name_id) vtable_names;
	VEC(struct text) binary_ids;

	/* After a merge, the format fields describe the file with the newest format version. */
	enum file_format format;
	uint64_t version;        /* 0 where the format has none */
	const char *format_name; /* in plain words */
	const char *writers;     /* the releases that write this version, in plain words, or NULL */
	uint64_t file_size;
	size_t files_merged, files_skipped; /* both 0 for a single file */
	struct sources sources;
	finding_list warnings; /* the findings of loading it, and of examine_profile() */

	/* Names and counters point into this memory. */
	struct arena arena;
	void *file;
	size_t mapped_size; /* 0 if `file` is from malloc() */
};

struct pgo_profile *profile_new(struct job *job);
void profile_free(struct pgo_profile *profile);
/* Release the resident pages of part of a mapped file. The bytes stay readable, at the cost of a
 * page fault, so a reader calls this every few megabytes on what it has already read. It does
 * nothing for bytes that are not mapped. */
void profile_drop_pages(const struct pgo_profile *profile, struct text part);
/* Adds a warning whose weight is unknown. It takes a format and its arguments, as printf() does. */
#define profile_warn(profile, job, word, ...) \
	findings_add(&(profile)->warnings, &(profile)->arena, (struct finding){ .id = (word) }, \
		     job, __VA_ARGS__)

static inline bool has_warning(const struct pgo_profile *profile, const char *id)
{
	return findings_find(&profile->warnings, id) != NULL;
}

/* Returns how many names the file itself has. They come first in the table. */
static inline size_t profile_own_names(const struct pgo_profile *profile)
{
	return names_count(&profile->names) - profile->names_from_binary;
}

/* Drops the names from `count` up, all of which must have come from a binary. */
static inline void profile_keep_names(struct pgo_profile *profile, size_t count)
{
	size_t own = profile_own_names(profile);

	names_truncate(&profile->names, count);
	profile->names_from_binary = names_count(&profile->names) - own;
}

/* Returns how many records, contexts or traces the data set holds. */
size_t profile_records(const struct pgo_profile *profile, enum data_id data);

static inline bool profile_has(const struct pgo_profile *profile, enum data_id data)
{
	return profile_records(profile, data) > 0;
}

/* Returns the first data set that is not empty or, if all are, the usual one for the format. */
enum data_id profile_first_data(const struct pgo_profile *profile);
/* Returns the name that --data uses. */
const char *data_set_name(enum data_id data);

/* Returns a data set's counters, or NULL if it has none. Traces use the plain counts. */
static inline const struct counter_set *profile_counters(const struct pgo_profile *profile,
							 enum data_id data)
{
	if (data == DATA_CS_COUNTS)
		return &profile->cs_counts;
	return data == DATA_COUNTS || data == DATA_TRACES ? &profile->counts : NULL;
}

#endif
