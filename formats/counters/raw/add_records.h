/* From the records of raw modules to the profile's. */
#ifndef PGO_FORMATS_COUNTERS_RAW_ADD_RECORDS_H
#define PGO_FORMATS_COUNTERS_RAW_ADD_RECORDS_H

#include "formats/counters/raw/symbols.h"

struct raw_file {
	struct input *input;
	struct raw_symbols symbols;
	VEC(struct sort_item) first_calls; /* timestamps and names */
	/* Bytes that records may still claim. Weak functions do share counters, but a file whose
	 * records all claimed all of them would take the square of its size. */
	uint64_t unclaimed;
	bool lacks_values;

	struct raw_module module; /* the one being read */
	struct cursor *values;    /* NULL if it has no value data */
};

/* `place` is what an error names. */
bool add_raw_record(struct raw_file *file, const struct raw_record *raw, name_id name,
		    struct cursor place);

/* For a module with counters alone, whose records are in the profiled program.
 * Its binary ids are the profile's from `first_id` on. */
bool correlate(struct raw_file *file, size_t first_id);

#endif
