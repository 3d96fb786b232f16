/* What the writers of sample profiles share: the chosen records and their names, in LLVM's order.
 */
#ifndef PGO_FORMATS_SAMPLES_WRITE_PLAN_H
#define PGO_FORMATS_SAMPLES_WRITE_PLAN_H

#include "formats/writer.h"
#include "src/base/sort.h"

/* An inlined frame, a call target or a vtable, with what orders it among its like. */
struct ordered {
	uint64_t key;
	uint32_t rank; /* of its name */
	uint32_t id;
};

/* A part of the plan's `stack`. It lasts until plan_pop() or that of an earlier run. */
struct run {
	size_t first, end;
};

/* What the chosen records hold that some format cannot. */
struct census {
	size_t nameless, vtables, wide_offsets, checksums, nested_metadata;
	uint32_t attributes;
};

struct plan {
	struct output *output;
	const struct sample_set *set;
	const struct names *names;
	struct buffer *out;
	bool vtables; /* whether they are written */

	struct census census;
	VEC(struct sort_item) sorted_names; /* those in use: bare GUIDs, then texts */
	uint32_t *rank;                     /* by name: its place there */
	VEC(uint32_t) by_context;       /* the chosen records, each before those that it calls */
	VEC(struct sort_item) by_total; /* the order of writing; the ids index `by_context` */
	VEC(struct ordered) stack;
	size_t frames_written;
};

enum plan_option {
	PLAN_VTABLES = 1 << 0, /* the format holds them */
	PLAN_BY_GUID = 1 << 1, /* order all names as their GUIDs */
};

/* Free it also after a failure. */
bool plan_make(struct plan *plan, struct output *output, unsigned options);
/* Returns whether all went well, the output's buffers included. */
bool plan_finish(struct plan *plan);

/* A failure to allocate shortens the run, and fails `out`. */
struct run plan_children(struct plan *plan, uint32_t frame);
struct run plan_targets(struct plan *plan, const struct sample_line *line);
/* By location, which is the key, and then by name. */
struct run plan_vtables(struct plan *plan, uint32_t frame);

static inline void plan_pop(struct plan *plan, struct run run)
{
	plan->stack.len = run.first;
}

/* Call it for each frame that is written. */
static inline bool plan_tick(struct plan *plan)
{
	return job_tick(plan->output->job, "Writing", plan->frames_written++,
			plan->set->frames.len);
}

/* The nth record to write. */
static inline const struct sample_record *plan_record(const struct plan *plan, size_t nth)
{
	return &plan->set->records.at[plan->by_context.at[plan->by_total.at[nth].id]];
}

/* Write a name as a string, with \xNN for NUL, for the bytes in `endings`, and for the first one if
 * `escape_first`. A bare GUID is written in decimal. Returns whether anything was escaped. */
bool put_name_string(const struct plan *plan, name_id name, const char *endings, bool escape_first);

/* Own up to what only an extensible binary holds, and to names written in decimal. */
void note_extbinary_only(const struct plan *plan, const char *format);
void note_nameless(const struct plan *plan);

#endif
