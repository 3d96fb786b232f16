/* Describes a raw profile's layout: one module for each executable or shared object. */
#ifndef PGO_FORMATS_COUNTERS_RAW_MODULE_H
#define PGO_FORMATS_COUNTERS_RAW_MODULE_H

#include "src/base/cursor.h"
#include "src/model/counters.h"

struct raw_section {
	struct text bytes;
	uint64_t base; /* subtract this from a record's pointer to get an offset */
};

struct raw_module {
	uint32_t version;
	unsigned flags;
	size_t pointer_size, counter_size, record_size;
	size_t address_offset; /* of the function's address in a record */
	bool is_cut;           /* the file ends within it, and its sections hold what is left */
	bool relative;         /* pointers are relative to the record that holds them */
	struct cursor binary_ids, records, names, vtables, vtable_names;
	struct raw_section counters, bitmaps, uniform_counters;
};

struct raw_record {
	uint64_t guid, hash, function_address;
	uint64_t counters_at, bitmap_at, uniform_counters_at; /* offsets in their sections */
	uint32_t counters, bitmap_bytes;
	uint16_t sites[VALUE_KINDS];
};

struct raw_symbol {
	uint64_t guid, address;
	uint32_t size;
};

bool starts_raw_module(struct text bytes);
/* Leaves the cursor at the module's value data, and sets it to the module's byte order. A module
 * that is cut short after its header is an error unless `salvage` is set. */
bool read_raw_module(struct cursor *c, struct raw_module *module, bool salvage);
/* `c` is where read_raw_module() left it. */
bool has_raw_values(struct cursor c);
/* Go from the end of a module's value data to the next module. */
void skip_raw_padding(struct cursor *c);

/* Whether runs can be summed word by word: the counters are little-endian words with no timestamps
 * among them, and the records are alike wherever the module was loaded. */
bool raw_module_is_plain(const struct raw_module *module);
/* Returns a hash of the start of a file that is the same for all runs of a program, or 0 if the
 * file does not start with a plain module. */
uint32_t raw_header_key(struct text start);
/* Sets `record_size`, `address_offset` and `relative` from the version and the pointer size. */
void lay_out_raw_records(struct raw_module *module);

/* `c` is a copy of the module's `records` or `vtables` cursor respectively. */
struct raw_record read_raw_record(struct cursor *c, const struct raw_module *module);
struct raw_symbol read_raw_vtable(struct cursor *c, const struct raw_module *module);

#endif
