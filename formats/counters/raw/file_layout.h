/* Remembers where a raw file keeps each record's counts, which is the same in every run. */
#ifndef PGO_FORMATS_COUNTERS_RAW_FILE_LAYOUT_H
#define PGO_FORMATS_COUNTERS_RAW_FILE_LAYOUT_H

#include "formats/counters/raw/addresses.h"

/* Counters, bitmap bytes and value sites are each numbered through all the modules. */
struct layout_record {
	uint64_t hash;
	size_t first_counter, first_bitmap_byte;
	name_id name;
	uint32_t counters, bitmap_bytes, first_site;
	uint16_t sites[VALUE_KINDS];
};

/* The part of a record that its block of values must agree with. */
struct layout_block {
	uint32_t first_site;
	uint16_t sites[VALUE_KINDS];
};

struct layout_module {
	struct raw_module module; /* it points into the file */
	bool has_values;
	size_t first_counter, first_bitmap_byte;
	/* How far each counter lies past a multiple of 8 bytes. On Windows that is 7, because the
	 * section is written from after the one-byte marker at its start. */
	size_t skew;
	bool has_records;
	VEC(struct layout_block) blocks;
	struct raw_addresses addresses; /* the reader leaves it empty */
};

/* All zeros is an empty layout. */
struct raw_layout {
	VEC(struct layout_module) modules;
	VEC(struct layout_record) records;
	size_t counters, bitmap_bytes, sites;
	bool is_irregular; /* some module or record cannot be summed word by word */
	bool is_complete;  /* the whole file was read, and it is not irregular */
};

/* These two do nothing if `layout` is NULL. The record belongs to the latest module. */
bool raw_layout_add_module(struct raw_layout *layout, const struct raw_module *module,
			   bool has_values, struct job *job);
bool raw_layout_add_record(struct raw_layout *layout, const struct raw_record *raw, name_id name,
			   struct job *job);
void raw_layout_free(struct raw_layout *layout);

#endif
