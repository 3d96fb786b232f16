/* Writing the hash table that holds an indexed profile's functions. */
#ifndef PGO_FORMATS_COUNTERS_INDEXED_TABLE_H
#define PGO_FORMATS_COUNTERS_INDEXED_TABLE_H

#include "formats/counters/selection.h"

/* Append the buckets and then the array of them, whose offset it stores. Reorders the records. */
bool write_function_table(struct selection *selection, unsigned version, size_t *array_offset);

#endif
