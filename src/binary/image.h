/* Describes a program as the loader sees it: its sections, functions and relocated pointers. */
#ifndef PGO_BINARY_IMAGE_H
#define PGO_BINARY_IMAGE_H

#include "src/binary/binary.h"

enum processor {
	PROCESSOR_OTHER, /* also a 32-bit or big-endian program for one of those below */
	PROCESSOR_X86_64,
	PROCESSOR_AARCH64,
};

struct image_section {
	struct text name, bytes;
	uint64_t address;
	bool executable, writable;
};

struct image_symbol {
	struct text name;
	uint64_t address, size;
	bool exported; /* Another module can call it. */
};

/* A pointer that the loader stores. */
struct image_pointer {
	uint64_t address;
	uint64_t target;    /* 0 if another module defines it, or an ifunc resolver chooses it */
	struct text symbol; /* empty if the pointer is given by its target alone */
	bool versioned;     /* The symbol has a version. */
};

/* All addresses are link-time addresses, and each array is sorted by them. The texts live as long
 * as the binary. A zeroed image is empty. */
struct image {
	enum processor processor;
	bool position_independent, big_endian;
	size_t pointer_size;
	uint64_t entry;
	uint64_t counter_bias; /* the variable by which continuous mode moves the counters, or 0 */
	VEC(struct image_section) sections; /* those that are loaded and stored in the file */
	VEC(struct image_symbol) functions; /* Several names can share an address. */
	VEC(struct image_pointer) pointers;
};

/* This is quick, since it does not read the image. */
enum processor binary_processor(const struct binary *binary);
/* Reads the image on first use, and keeps it until binary_close(). Returns NULL on failure. */
const struct image *binary_image(struct binary *binary, struct job *job);

/* These return NULL if there is none. */
const struct image_section *image_section_at(const struct image *image, uint64_t address);
const struct image_pointer *image_pointer_at(const struct image *image, uint64_t address);
/* Returns the bytes from an address to the end of its section. They are empty outside sections. */
struct text image_bytes_at(const struct image *image, uint64_t address);

/* Returns how many of `count` sorted items have an address of at most `address`. `first` points to
 * the address in the first item, and `size` is the size of an item. */
static inline size_t count_addresses_up_to(const void *first, size_t count, size_t size,
					   uint64_t address)
{
	size_t low = 0, high = count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (*(const uint64_t *)((const char *)first + middle * size) <= address)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* Returns the index of the last item of a sorted VEC whose `field` is at most `address`, or NONE.
 */
#define last_up_to(vec, field, address) \
	((vec)->len ? (uint32_t)count_addresses_up_to(&(vec)->at->field, (vec)->len, \
						      sizeof *(vec)->at, address) - \
			      1 \
		    : NONE)

/* Sorts a VEC by the address in its `field`, and keeps the order of equal ones. */
#define sort_by_address(vec, field, job) \
	(!(vec)->len || \
	 sort_addresses((vec)->at, &(vec)->at->field, (vec)->len, sizeof *(vec)->at, job))

bool sort_addresses(void *items, const void *first, size_t count, size_t size, struct job *job);

#endif
