/* With -gsplit-dwarf=single, a unit's entries stay in its object file, next to a copy of its
 * skeleton. libdw sees only the skeleton there. So the split sections are copied into a small ELF
 * file in memory, with the unit's addresses from the linked program, and libdw reads that. */
#ifndef PGO_BINARY_ELFUTILS_OBJECT_DWARF_H
#define PGO_BINARY_ELFUTILS_OBJECT_DWARF_H

#include <elfutils/libdw.h>

#include "src/base/buffer.h"

/* A zeroed object_dwarf is closed. */
struct object_dwarf {
	struct buffer bytes;
	Elf *elf;
	Dwarf *dwarf;
};

/* Find the split unit of `skeleton` in `object`, which may be closed afterwards. Returns false if
 * the object is from another build, or if memory runs out, which the job then says. */
bool object_dwarf_open(struct object_dwarf *copy, Elf *object, Dwarf_Die *skeleton, uint32_t label,
		       Dwarf_Die *root, struct job *job);
void object_dwarf_close(struct object_dwarf *copy);

/* Returns the label that a copy was opened with. For any other file the result means nothing. */
uint32_t object_dwarf_label(Dwarf *dwarf);

#endif
