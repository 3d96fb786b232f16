/* Opens ELF files, and finds their sections, build ids and separate debug files. */
#ifndef PGO_BINARY_ELFUTILS_ELF_FILE_H
#define PGO_BINARY_ELFUTILS_ELF_FILE_H

#include <gelf.h>

#include "src/base/job.h"
#include "src/base/text.h"

/* A zeroed elf_file is closed. */
struct elf_file {
	Elf *elf;
	int descriptor;
};

/* Accepts linked programs, shared objects and their debug files. */
bool elf_file_open(struct elf_file *file, const char *path, struct job *job);
/* Accepts object files and .dwo files too. */
bool elf_file_open_any(struct elf_file *file, const char *path, struct job *job);
void elf_file_close(struct elf_file *file);

/* The name is empty if it cannot be read. */
struct text elf_section_name(Elf *elf, Elf_Scn *section);
Elf_Scn *elf_file_section(const struct elf_file *file, const char *name, GElf_Shdr *header);
struct text elf_file_build_id(const struct elf_file *file);

/* Open the local file that holds the DWARF of the program at `path`. `debug` stays closed if there
 * is none. Returns false only if memory runs out. */
bool elf_file_find_debug(const struct elf_file *program, const char *path, struct elf_file *debug,
			 struct job *job);

#endif
