/* Turns the addresses of a raw heap profile into frames, using the profiled program's DWARF. */
#ifndef PGO_FORMATS_HEAP_SYMBOLISE_H
#define PGO_FORMATS_HEAP_SYMBOLISE_H

#include "formats/heap/id_map.h"
#include "formats/reader.h"
#include "src/base/cursor.h"
#include "src/model/heap/builder.h"

/* Where a binary's code was in the profiled process. */
struct loaded_binary {
	struct binary *binary;
	uint64_t start, end, bias;
	uint64_t position; /* among the binaries that were given */
};

/* Set the first two members and zero the rest. */
struct symboliser {
	struct input *input;
	struct heap_builder *builder;

	VEC(struct loaded_binary) loaded;
	bool unchecked; /* no build id has confirmed that it is the right program */
	struct id_map
		chain_by_address; /* by binary and link-time address, a stack of the builder */
	VEC(uint32_t) chains;
};

/* Find the binaries in a process's table of segments. Fails if none of them is there. */
bool symboliser_locate(struct symboliser *s, struct cursor *segments, uint64_t version);
/* Returns the context for little-endian addresses, leaf first, and adds its call sites. Returns
 * NONE on failure, and also if no address lies in the code of the binaries. */
uint32_t symboliser_context(struct symboliser *s, struct text addresses);
void symboliser_free(struct symboliser *s);

#define UNSYMBOLISED "unsymbolised" /* a warning's id */

/* If some stacks could not be symbolised, warn how many bytes that is. Returns false on failure. */
bool warn_of_unsymbolised(struct pgo_profile *profile, struct job *job);

#endif
