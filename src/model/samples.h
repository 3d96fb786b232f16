/* Defines the records of a sample profile, which are trees of inlined frames stored depth first. */
#ifndef PGO_MODEL_SAMPLES_H
#define PGO_MODEL_SAMPLES_H

#include "src/model/location.h"
#include "src/model/names.h"

enum sample_flag {
	SAMPLES_CONTEXT_SENSITIVE = 1 << 0,
	SAMPLES_PROBES = 1 << 1, /* offsets are probe ids, not lines */
	SAMPLES_PREINLINED = 1 << 2,
	SAMPLES_PARTIAL = 1 << 3,
	SAMPLES_FLOW_SENSITIVE = 1 << 4,
	SAMPLES_MD5 = 1 << 5,
	SAMPLES_COMPRESSED = 1 << 6,
	SAMPLES_UNIQUE_SUFFIXES = 1 << 7, /* some name, perhaps a hashed one, has ".__uniq." */
	SAMPLES_SPLIT_LAYOUT = 1 << 8,    /* records without inlined frames were marked as flat */
};

enum frame_attribute {
	ATTRIBUTE_WAS_INLINED = 1,
	ATTRIBUTE_SHOULD_INLINE = 2,
	ATTRIBUTE_DUPLICATED = 4, /* these samples are in the callee's own record too */
};

struct call_target {
	uint64_t count;
	name_id name;
};

struct sample_line {
	uint64_t count;
	struct location location;
	uint32_t first_target, target_count; /* no two targets have the same name */
};

/* Lines take most of a profile's memory, and most have small numbers and no call targets. Any other
 * line has the discriminator WIDE_LINE here, and `count` is then its index in `wide_lines`. */
struct packed_line {
	uint32_t count;
	uint16_t offset, discriminator;
};

enum {
	WIDE_LINE = UINT16_MAX,
};

/* The first child of frame i is i + 1, if that is below its `end`; the next is that child's `end`.
 * A frame's lines are sorted by location, and follow those of frame i - 1. Its children are sorted
 * by site, and no two have the same site and name. */
struct sample_frame {
	uint64_t total;
	name_id name;
	uint32_t end;         /* one past its last descendant */
	struct location site; /* where its parent inlined it */
	uint32_t first_line, line_count;
};

struct frame_metadata {
	uint64_t checksum;
	uint32_t attributes;
};

struct vtable_count {
	uint64_t count;
	uint32_t frame;
	name_id name;
	struct location location;
};

struct context_caller {
	name_id name;
	struct location site; /* where it calls the next */
};

/* Records are sorted by `frame`, and cover all frames. No two have the same callers and name. */
struct sample_record {
	uint64_t head;
	uint32_t frame;
	uint32_t first_caller, caller_count; /* context-sensitive only; outermost first */
};

struct sample_set {
	unsigned flags;
	VEC(struct sample_record) records;
	VEC(struct sample_frame) frames;
	VEC(struct packed_line) lines; /* Read them with sample_line_at(). */
	VEC(struct sample_line) wide_lines;
	VEC(struct call_target) targets;
	VEC(struct context_caller) callers;
	VEC(struct frame_metadata) metadata; /* by frame; may be short: use sample_metadata() */
	VEC(struct vtable_count) vtables;    /* sorted by frame, then location */
	VEC(struct text) symbols;            /* the binary's functions, sampled or not */
	size_t hashed_symbols;               /* how many more the file lists by GUID alone */
};

static inline struct sample_line sample_line_at(const struct sample_set *set, size_t index)
{
	struct packed_line line = set->lines.at[index];

	if (line.discriminator == WIDE_LINE)
		return set->wide_lines.at[line.count];
	return (struct sample_line){ line.count, { line.offset, line.discriminator } };
}

static inline struct frame_metadata sample_metadata(const struct sample_set *set, size_t frame)
{
	return frame < set->metadata.len ? set->metadata.at[frame] : (struct frame_metadata){ 0 };
}

/* Whether an inlined frame, with all beneath it, repeats what its function's own record says. */
static inline bool sample_is_duplicate(const struct sample_set *set, size_t frame)
{
	return sample_metadata(set, frame).attributes & ATTRIBUTE_DUPLICATED;
}

/* Returns the index of the first of `vtables` that belongs to this frame or a later one. */
size_t sample_first_vtable(const struct sample_set *set, size_t frame);

static inline void sample_set_free(struct sample_set *set)
{
	vec_free(&set->records);
	vec_free(&set->frames);
	vec_free(&set->lines);
	vec_free(&set->wide_lines);
	vec_free(&set->targets);
	vec_free(&set->callers);
	vec_free(&set->metadata);
	vec_free(&set->vtables);
	vec_free(&set->symbols);
}

#endif
