/* Decodes a routine as if the stubs and helpers that it goes through were not there. */
#ifndef PGO_BINARY_CODE_STUBS_H
#define PGO_BINARY_CODE_STUBS_H

#include "src/binary/code/program.h"

enum {
	DEEPEST_HELPER = 2, /* An outlined function may call an atomic operation. */
};

/* It is reused from one routine to the next. All but `program` and `decoder` start as zeros. */
struct routine_decoder {
	const struct program *program;
	struct decoder *decoder;
	struct ops ops; /* the result */
	struct ops levels[DEEPEST_HELPER + 1], stub;
	struct {
		uint64_t address, target;
	} stubs[256]; /* a cache */
};

/* A call through the GOT, the PLT or a linker's veneer gets the routine that it ends at as its
 * target. A call of a helper is replaced by the helper's operations. Returns false only if memory
 * runs out. */
bool decode_through_stubs(struct routine_decoder *d, struct routine *routine);
/* This closes the decoder too. */
void routine_decoder_free(struct routine_decoder *d);

#endif
