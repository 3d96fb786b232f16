/* Builds the tree of the functions that were inlined into each function of a counter profile. */
#ifndef PGO_KINDS_COUNTERS_INLINE_FRAMES_H
#define PGO_KINDS_COUNTERS_INLINE_FRAMES_H

#include "src/binary/image.h"
#include "src/kinds/counters/counters.h"
#include "src/trees/trie.h"

/* Where a frame is, as seen from the frame around it, or where a call is. */
struct frame_site {
	struct location location;
	struct source_place place; /* Its line is 0 if it is unknown. */
	/* It is 0 if it is unknown, if it is that of a call that leads here through a function
	 * without a record, or if the frame stands for several calls on one line. */
	uint32_t column;
	bool guessed; /* DWARF lacks the frame that was wanted. */
};

/* Node i of the trie is the root of record i. Zero it, and call inline_frames_start(). */
struct inline_frames {
	struct data_set *data;
	const struct code_counts *code;
	struct trie trie;
	VEC(struct frame_site) sites; /* for each node */
	struct index by_symbol;       /* the records, by their names without a file */
	bool has_dwarf;
};

bool inline_frames_start(struct inline_frames *frames, struct data_set *data,
			 const struct code_counts *code, struct job *job);
void inline_frames_free(struct inline_frames *frames);

/* Finds or adds the innermost frame at an address of a function that has a record, leaving out the
 * functions that the profile lacks. Unless `wanted` is NONE, it stops at that record's frame, which
 * it adds if DWARF has none. `site` is the address's own place in the frame. Fails with NONE. */
uint32_t inline_frame_at(struct inline_frames *frames, uint32_t function, uint64_t address,
			 uint32_t wanted, struct frame_site *site);

#endif
