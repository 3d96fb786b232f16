/* Reads and writes an indexed profile's MemProf section, whose offsets are file offsets. */
#ifndef PGO_FORMATS_HEAP_SECTION_H
#define PGO_FORMATS_HEAP_SECTION_H

#include "formats/reader.h"
#include "formats/writer.h"
#include "src/base/cursor.h"

/* Read versions 0 to 4, starting at `c`. A GUID that is already in the table keeps its name. */
bool read_memprof_section(struct input *input, struct cursor *c);

/* Append version 3 (LLVM 19 and later) or 4 (LLVM 21 and later), and report what is lost. */
bool write_memprof_section(struct output *output, unsigned version);

/* Returns the version to write: 4 if the input had it or the data needs it, and otherwise 3. */
static inline unsigned memprof_section_version(const struct heap_set *set)
{
	return set->section_version == 4 || set->callees.len || heap_has_data_access(set) ? 4 : 3;
}

#endif
