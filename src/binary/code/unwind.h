/* Reads the bounds of functions and their landing pads from a program's unwinding tables. */
#ifndef PGO_BINARY_CODE_UNWIND_H
#define PGO_BINARY_CODE_UNWIND_H

#include "src/binary/image.h"

struct unwind_entry {
	uint64_t address, size;
	uint64_t handlers; /* the address of its table of landing pads, or 0 */
};

struct unwind_entries {
	struct unwind_entry *at; /* This is a VEC. */
	size_t len, capacity;
};

/* An exception from a call between the offsets `start` and `end` resumes at the offset `pad`. */
struct landing {
	uint64_t start, end, pad;
};

struct landings {
	struct landing *at; /* This is a VEC. */
	size_t len, capacity;
};

/* Both functions return false only if memory runs out. They stop at what they cannot read, and then
 * clear `whole`. */
bool read_unwind_entries(const struct image *image, struct unwind_entries *entries, bool *whole);
bool read_landings(const struct image *image, uint64_t handlers, struct landings *landings,
		   bool *whole);

#endif
