/* From the addresses of a raw heap profile to frames, through the profiled program's DWARF. */
#ifndef PGO_FORMATS_HEAP_SYMBOLISE_H
#define PGO_FORMATS_HEAP_SYMBOLISE_H

#include "formats/cursor.h"
#include "formats/heap/id_map.h"
#include "formats/reader.h"
#include "src/model/heap/builder.h"

/* Set the first two members and zero the rest. */
struct symboliser {
	struct input *input;
	struct heap_builder *builder;

	uint64_t start, end, bias;      /* of the program's code in the profiled process */
	bool unchecked;                 /* no build id has confirmed that it is the right program */
	struct id_map chain_by_address; /* by link-time address, a stack of the builder */
	VEC(uint32_t) chains;
};

/* Find the program in a process's table of segments. Fails if it is missing or another one. */
bool symboliser_locate(struct symboliser *s, struct cursor *segments, uint64_t version);
/* The context of little-endian addresses, leaf first; it adds the call sites on the way.
 * NONE if no address lies in the program's own code, and on failure. */
uint32_t symboliser_context(struct symboliser *s, struct text addresses);
void symboliser_free(struct symboliser *s);

#define UNSYMBOLISED "unsymbolised" /* a warning's id */

/* Say how many of the profile's bytes are in no context, if any stack is. False on failure. */
bool warn_of_unsymbolised(struct pgo_profile *profile, struct job *job);

#endif
