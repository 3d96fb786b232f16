/* Writes the hash table that holds an indexed profile's functions. */
#ifndef PGO_FORMATS_COUNTERS_INDEXED_WRITE_TABLE_H
#define PGO_FORMATS_COUNTERS_INDEXED_WRITE_TABLE_H

#include "formats/counters/selection.h"

/* Append the buckets and then their array, and store the array's offset. Reorders the records. */
bool write_function_table(struct selection *selection, unsigned version, uint64_t *array_offset);

#endif
