/* The source files that DWARF names. */
#ifndef PGO_BINARY_SOURCE_H
#define PGO_BINARY_SOURCE_H

#include "src/base/buffer.h"
#include "src/binary/binary.h"

/* The line that a location stands for, or 0 for code that the compiler made. */
uint32_t source_line_of(struct source_place function, struct location location);

/* Look under `source_dir`, unless that is NULL, dropping the path's outer folders one by one; then
 * where it was compiled; then from the current folder. `path` is left empty if it is nowhere.
 * A result starts with "/" or ".", so that no program takes it for an option. */
bool source_locate(struct source_place place, const char *source_dir, struct buffer *path,
		   struct job *job);

/* All zeros is an empty one. */
struct source_file {
	char *bytes;
	VEC(struct text) lines; /* line 1 is at 0; without their endings */
};

/* A file that cannot be read has no lines; false only if memory runs out. */
bool source_read(struct source_file *file, const char *path, struct job *job);
void source_free(struct source_file *file);

/* The line of the brace that closes a function, judged by indentation; else `last_known`. */
uint32_t source_function_end(const struct source_file *file, uint32_t first, uint32_t last_known);

#endif
