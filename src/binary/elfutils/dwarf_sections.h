/* Finds the DWARF sections of an ELF file, and checks that libdw can read them safely. */
#ifndef PGO_BINARY_ELFUTILS_DWARF_SECTIONS_H
#define PGO_BINARY_ELFUTILS_DWARF_SECTIONS_H

#include "src/binary/elfutils/elf_file.h"

/* Unpacks the sections that are compressed in the old GNU way. libdw does this for the files that
 * it opens. Do not repeat it for those, since that could free data that libdw is using. */
void dwarf_unpack_gnu_sections(Elf *elf);

/* `name` is what follows ".debug_", such as "info" or "str.dwo". These also find a section that is
 * compressed in the old GNU way, whose name starts with ".zdebug_". */
bool has_dwarf_section(Elf *elf, const char *name);
/* Returns the unpacked content. It is empty if the section is missing or cannot be unpacked. */
struct text dwarf_section(Elf *elf, const char *name);

/* Returns why the DWARF must not be read, as words that follow the file's name, or NULL. `suffix`
 * is ".dwo" for the sections of split units, and otherwise empty. */
const char *dwarf_sections_problem(Elf *elf, const char *suffix);

#endif
