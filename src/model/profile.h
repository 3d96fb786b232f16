/* One loaded profile: a name table, the data sets that refer to it, and where it came from. */
#ifndef PGO_MODEL_PROFILE_H
#define PGO_MODEL_PROFILE_H

#include "src/base/arena.h"
#include "src/model/counters.h"
#include "src/model/heap.h"
#include "src/model/samples.h"
#include "src/model/traces.h"

/* In the order in which a file's first data set is chosen. */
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

/* Something that a reader noticed and the user should know. */
struct warning {
	const char *id; /* a fixed word for scripts, such as "skipped-file" */
	struct text message;
};

struct pgo_profile {
	struct names names;
	struct counter_set counts, cs_counts;
	struct sample_set samples;
	struct heap_set heap;
	struct trace_set traces;

	unsigned counter_flags;
	VEC(name_id) vtable_names;
	VEC(struct text) binary_ids;

	/* Of a directory, those of its newest file. */
	enum file_format format;
	uint64_t version;        /* 0 where the format has none */
	const char *format_name; /* in plain words */
	const char *writers;     /* the releases that write this version, in plain words, or NULL */
	uint64_t file_size;
	size_t files_merged, files_skipped; /* both 0 unless it is a directory */
	VEC(struct warning) warnings;

	/* What names and counters point into. */
	struct arena arena;
	void *file;
	size_t mapped_size; /* 0 if `file` is from malloc() */
};

struct pgo_profile *profile_new(struct job *job);
void profile_free(struct pgo_profile *profile);
/* Stop a part of a mapped file from counting as this process's memory. It stays readable, at the
 * cost of a page fault, so a reader calls this every few megabytes for what it has passed.
 * Does nothing for bytes that are not mapped. */
void profile_drop_pages(const struct pgo_profile *profile, struct text part);
bool profile_warn(struct pgo_profile *profile, struct job *job, const char *id, const char *format,
		  ...) PRINTF_LIKE(4);
bool has_warning(const struct pgo_profile *profile, const char *id);

/* How many records, contexts or traces it holds. */
size_t profile_records(const struct pgo_profile *profile, enum data_id data);

static inline bool profile_has(const struct pgo_profile *profile, enum data_id data)
{
	return profile_records(profile, data) > 0;
}

/* The first data set that holds anything or, in an empty profile, the one that its format would. */
enum data_id profile_first_data(const struct pgo_profile *profile);
/* As --data spells it. */
const char *data_set_name(enum data_id data);

/* The counters behind a data set: traces are weighed by the plain counts. Else NULL. */
static inline const struct counter_set *profile_counters(const struct pgo_profile *profile,
							 enum data_id data)
{
	if (data == DATA_CS_COUNTS)
		return &profile->cs_counts;
	return data == DATA_COUNTS || data == DATA_TRACES ? &profile->counts : NULL;
}

#endif
