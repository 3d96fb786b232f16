/* Fills a sample set in the order of a file, and sorts it and adds up repeats at the end.
 * Input that is already in order is stored once and never moved. */
#ifndef PGO_MODEL_SAMPLES_BUILDER_H
#define PGO_MODEL_SAMPLES_BUILDER_H

#include "src/base/arena.h"
#include "src/model/samples.h"

/* A key identifies a record. Equal lists of callers have the same `first_caller`. */
struct record_key {
	name_id name;
	uint32_t first_caller, caller_count;
};

struct open_frame {
	uint32_t frame, last_child;
};

/* Set the first three members and zero the rest. The set must start empty. A function that returns
 * false or NULL has set the job's error. */
struct sample_builder {
	struct sample_set *set;
	const struct names *names;
	struct job *job;

	bool by_name_id;        /* the input orders a site's callees by name id, not by text */
	bool needs_normalising; /* something is repeated or out of order */
	bool saturated;         /* a sum passed 2^64 - 1 */
	/* The records of other sets that were left out, since an earlier one has another checksum.
	 */
	VEC(uint32_t) conflicts;
	size_t normalised_size;
	VEC(struct open_frame) open;
	VEC(uint32_t) latest_target; /* by name */
	VEC(struct record_key) caller_lists;
	/* Records with callers are found through `by_key`, and the others by name: 1 + the index.
	 */
	VEC(uint32_t) record_of_name;
	size_t indexed_records; /* how many records `record_of_name` covers so far */
	struct index by_callers, by_key, by_symbol;
};

/* Make the key of `name`, whose callers are the set's `callers` from `first_caller` to the end. */
bool builder_context(struct sample_builder *b, size_t first_caller, name_id name,
		     struct record_key *key);
/* Enter the newest records in `record_of_name`, and note any repeat. Each entry misses the cache,
 * and in one loop the misses overlap. The builder does this itself before it needs the table. */
void builder_index_records(struct sample_builder *b);
/* Returns the first record with this key, or NONE. */
uint32_t builder_find_record(struct sample_builder *b, struct record_key key);

/* Close all frames, and open the outermost one of a record. */
bool builder_record(struct sample_builder *b, struct record_key key, uint64_t head, uint64_t total);
/* These four functions add to the innermost open frame. */
bool builder_inline(struct sample_builder *b, struct location site, name_id name, uint64_t total);
bool builder_line(struct sample_builder *b, struct location location, uint64_t count);
bool builder_vtable(struct sample_builder *b, struct location location, name_id name,
		    uint64_t count);
bool builder_annotate(struct sample_builder *b, struct frame_metadata metadata);
/* Find or add a call target of the latest line. Returns its count, valid until the next call. */
uint64_t *builder_target(struct sample_builder *b, name_id name);
void builder_close_to(struct sample_builder *b, size_t depth);

struct sample_source {
	const struct sample_set *set;
	const name_id *renamed; /* maps its name ids; NULL if it shares the name table */
	const uint64_t *chosen; /* a bitset of its records; NULL for all */
	bool no_contexts;       /* drop the callers, so that the contexts of a function add up */
	uint64_t weight;        /* multiplies its counts; 0 is the same as 1 */
};

/* Add the records and flags of another set. Memory use grows only with the merged size. */
bool builder_add_set(struct sample_builder *b, const struct sample_source *source);
/* Add the symbols of `other` that are new, and copy them into the arena. */
bool builder_add_symbols(struct sample_builder *b, const struct sample_set *other,
			 struct arena *arena);

/* Add up repeats and sort everything, which makes the set valid. Building may continue after it. */
bool builder_normalise(struct sample_builder *b);
/* This does not free the set. */
void builder_free(struct sample_builder *b);

/* New attributes are added to the old ones. A checksum other than 0 replaces the old one. */
bool sample_annotate(struct sample_set *set, size_t frame, struct frame_metadata metadata,
		     struct job *job);

static inline void builder_sum(struct sample_builder *b, uint64_t *sum, uint64_t count)
{
	b->saturated |= *sum + count < count;
	*sum = saturating_add(*sum, count);
}

static inline bool builder_call(struct sample_builder *b, name_id name, uint64_t count)
{
	uint64_t *sum = builder_target(b, name);

	if (sum)
		builder_sum(b, sum, count);
	return sum;
}

static inline struct record_key record_key_of(const struct sample_set *set, size_t index)
{
	const struct sample_record *record = &set->records.at[index];

	return (struct record_key){ set->frames.at[record->frame].name, record->first_caller,
				    record->caller_count };
}

/* Hash an inlined frame by its parent, call site and name. */
static inline uint32_t hash_inlined(uint32_t parent, struct location site, name_id name)
{
	return hash_pair((uint64_t)parent << 32 | name, location_key(site));
}

static inline bool frame_is_at(const struct sample_frame *frame, struct location site, name_id name)
{
	return frame->name == name && location_key(frame->site) == location_key(site);
}

#endif
