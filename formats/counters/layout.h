/* Declares what the raw and indexed formats share: the version word, binary ids and records. */
#ifndef PGO_FORMATS_COUNTERS_LAYOUT_H
#define PGO_FORMATS_COUNTERS_LAYOUT_H

#include "formats/reader.h"
#include "src/base/buffer.h"
#include "src/base/cursor.h"

#define INDEXED_MAGIC TEXT("\xfflprofi\x81")
#define UNKNOWN_TARGET TEXT("** External Symbol **")

enum {
	FLAGS_SHIFT = 55, /* the version word holds enum counter_flag from this bit up */
};

/* The first indexed version with each feature. */
enum {
	INDEXED_RECORD_LISTS = 2,
	INDEXED_VALUES = 3,
	INDEXED_SUMMARY = 4,
	INDEXED_MEMPROF = 8,
	INDEXED_BINARY_IDS = 9,
	INDEXED_TRACES = 10,
	INDEXED_BITMAPS = 11,
	INDEXED_VTABLES = 12,
	INDEXED_UNIFORMITY = 14,
	INDEXED_NEWEST = 14,
};

/* In the order of their offsets in the indexed header. */
enum indexed_section {
	SECTION_BUCKETS,
	SECTION_MEMPROF,
	SECTION_BINARY_IDS,
	SECTION_TRACES,
	SECTION_VTABLE_NAMES,
	INDEXED_SECTIONS,
};

bool has_section_offset(unsigned version, enum indexed_section section);

void put_padding(struct buffer *out, size_t size);
void put_padded_bytes(struct buffer *out, struct text bytes);

/* Returns the version, and stores the flags. A flag that no known release sets is an error. */
uint32_t read_version_word(struct cursor *c, unsigned *flags);
/* Read binary ids up to the cursor's end. */
bool read_binary_ids(struct cursor *c, bool padded, struct pgo_profile *profile);

static inline struct counter_set *set_for_hash(struct pgo_profile *profile, uint64_t hash)
{
	return (profile->counter_flags & COUNTERS_IR) && (hash & HASH_CONTEXT_SENSITIVE)
		       ? &profile->cs_counts
		       : &profile->counts;
}

static inline unsigned kinds_with_sites(const struct counter_extras *extras)
{
	unsigned kinds = 0;

	for (enum value_kind kind = 0; kind < VALUE_KINDS; kind++)
		kinds += extras->site_count[kind] > 0;
	return kinds;
}

/* Append a record, and work out its sum and maximum. `extras` may be NULL. */
static inline bool add_record(struct counter_set *set, struct counter_record record,
			      const struct counter_extras *extras, struct job *job)
{
	bool any = extras &&
		   (extras->bitmap.len || extras->uniformity.len || kinds_with_sites(extras));

	if ((any && !vec_push(&set->extras, *extras)) || !vec_reserve(&set->records, 1))
		return job_no_memory(job);

	/* Filling it in place is quicker than copying a record that has just been changed. */
	struct counter_record *added = &set->records.at[set->records.len++];

	added->hash = record.hash;
	added->counts = record.counts;
	added->name = record.name;
	added->count = record.count;
	added->extras = any ? (uint32_t)set->extras.len - 1 : NONE;
	counter_record_measure(added);
	return true;
}

#endif
