/* A plan lists the sample records and names that a writer is to write, in LLVM's order. */
#ifndef PGO_FORMATS_SAMPLES_WRITE_PLAN_H
#define PGO_FORMATS_SAMPLES_WRITE_PLAN_H

#include "formats/writer.h"
#include "src/base/sort.h"

enum {
	/* Earlier releases have no table of contexts, and no metadata for inlined frames. */
	FIRST_RELEASE_WITH_CONTEXT_TABLE = 14,
};

/* An inlined frame, a call target or a vtable, with the keys by which it is sorted. */
struct ordered {
	uint64_t key;
	uint32_t rank; /* of its name */
	uint32_t id;
};

/* A range of the plan's `stack`. It lasts until plan_pop() is called on it or on an earlier run. */
struct run {
	size_t first, end;
};

/* This counts the features of the chosen records that some format cannot hold. */
struct features {
	size_t nameless, vtables, checksums, nested_metadata;
	size_t wide_offsets, wide_sites,
		wide_contexts; /* lines and vtables; inlined frames; records */
	uint32_t attributes, nested_attributes;
};

struct plan {
	struct output *output;
	const struct sample_set *set;
	const struct names *names;
	struct buffer *out;
	bool vtables; /* whether they are written */

	struct features features;
	VEC(struct sort_item) sorted_names; /* the names in use: GUIDs first, then texts */
	uint32_t *rank;                     /* each name's index in `sorted_names` */
	VEC(uint32_t) by_context;           /* the chosen records, sorted by calling context */
	VEC(struct sort_item) by_total;     /* the order of writing; the ids index `by_context` */
	VEC(struct ordered) stack;
	size_t frames_written;
};

enum plan_option {
	PLAN_VTABLES = 1 << 0,         /* the format can hold vtables */
	PLAN_BY_GUID = 1 << 1,         /* sort all names by their GUIDs */
	PLAN_NARROW_CONTEXTS = 1 << 2, /* leave out contexts with an offset of more than 16 bits */
};

/* Call plan_finish() even after a failure. */
bool plan_make(struct plan *plan, struct output *output, unsigned options);
/* Free the plan. Returns whether the job and the output's buffers are free of errors. */
bool plan_finish(struct plan *plan);

/* These push a sorted run. If memory runs out, the run is short and `out` is marked as failed. */
struct run plan_children(struct plan *plan, uint32_t frame);
struct run plan_targets(struct plan *plan, struct sample_line line);
/* The vtables are sorted by location, which is the key, and then by name. */
struct run plan_vtables(struct plan *plan, uint32_t frame);

static inline bool plan_is_for_release_before(const struct plan *plan, unsigned release)
{
	return plan->output->llvm && plan->output->llvm < release;
}

static inline void plan_pop(struct plan *plan, struct run run)
{
	plan->stack.len = run.first;
}

static inline bool plan_tick(struct plan *plan)
{
	return job_tick(plan->output->job, "Writing", plan->frames_written++,
			plan->set->frames.len);
}

static inline const struct sample_record *plan_record(const struct plan *plan, size_t nth)
{
	return &plan->set->records.at[plan->by_context.at[plan->by_total.at[nth].id]];
}

/* Write a name as a string, with \xNN for NUL, for the bytes in `endings`, and for the first one if
 * `escape_first`. A bare GUID is written in decimal. Returns whether anything was escaped. */
bool put_name_string(const struct plan *plan, name_id name, const char *endings, bool escape_first);

/* These report data that only an extensible binary can hold, and names written as decimal GUIDs. */
void note_extbinary_only(const struct plan *plan, const char *format);
void note_nameless(const struct plan *plan);

#endif
