/* Reads and writes the counts of accesses to global data that end a version 4 MemProf section. */
#ifndef PGO_FORMATS_HEAP_DATA_ACCESS_H
#define PGO_FORMATS_HEAP_DATA_ACCESS_H

#include "formats/reader.h"
#include "formats/writer.h"
#include "src/base/cursor.h"
#include "src/model/heap/builder.h"

bool read_data_access(struct input *input, struct cursor *c, struct heap_builder *builder);
bool write_data_access(struct output *output);

#endif
