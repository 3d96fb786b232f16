/* Converts the records of a raw profile's modules to the model's counter records. */
#ifndef PGO_FORMATS_COUNTERS_RAW_ADD_RECORDS_H
#define PGO_FORMATS_COUNTERS_RAW_ADD_RECORDS_H

#include "formats/counters/raw/file_layout.h"
#include "formats/counters/raw/symbols.h"

struct raw_file {
	struct input *input;
	struct raw_symbols symbols;
	VEC(struct sort_item) first_calls; /* timestamps and names */
	/* How many more bytes records may point to. Weak functions do share counters, but a file
	 * whose records each pointed to all the counters would take quadratic time. */
	uint64_t unclaimed;
	size_t valueless_records; /* they have value sites, but the file has no values for them */
	size_t cut_records;       /* their counters lie past the end of a file that is salvaged */

	struct raw_module module; /* the one being read */
	struct cursor *values;    /* NULL if it has no value data */
};

/* `place` is the position that error messages give. */
bool add_raw_record(struct raw_file *file, const struct raw_record *raw, name_id name,
		    struct cursor place);

/* Read the records of a module that holds only counters from the profiled program. The module's
 * binary ids are the profile's from `first_id` on. */
bool correlate(struct raw_file *file, size_t first_id);

#endif
