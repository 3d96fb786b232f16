/* The MemProf section of an indexed profile. Its offsets count from the start of the file. */
#ifndef PGO_FORMATS_HEAP_SECTION_H
#define PGO_FORMATS_HEAP_SECTION_H

#include "formats/cursor.h"
#include "formats/reader.h"
#include "formats/writer.h"

/* Versions 0 to 4. `c` stands at the section. A GUID that is in the name table keeps its name. */
bool read_memprof_section(struct input *input, struct cursor *c);

/* Append version 3 (LLVM 19 and later) or 4 (LLVM 21 and later), and own up to what is lost. */
bool write_memprof_section(struct output *output, unsigned version);

/* The input's version, raised to 3, or to 4 if the data needs it. */
static inline unsigned memprof_section_version(const struct heap_set *set)
{
	return set->section_version == 4 || set->callees.len || heap_has_data_access(set) ? 4 : 3;
}

#endif
