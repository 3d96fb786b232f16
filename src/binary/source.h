/* Finds and reads the source files that DWARF names. */
#ifndef PGO_BINARY_SOURCE_H
#define PGO_BINARY_SOURCE_H

#include "src/base/buffer.h"
#include "src/binary/binary.h"

/* Returns the source line of a location, or 0 for code that the compiler generated. */
uint32_t source_line_of(struct source_place function, struct location location);

/* Search under `source_dir`, unless that is NULL, dropping the path's outer folders one by one;
 * then where the file was compiled; then the current folder. `path` is left empty if none has it. A
 * result starts with "/" or ".", so that no program takes it for an option. */
bool source_locate(struct source_place place, const char *source_dir, struct buffer *path,
		   struct job *job);

/* Whether a file was changed after the newest of the binaries was written, so that their line
 * numbers may no longer fit it. */
bool source_is_newer(const char *path, const struct binary *first);

/* A zeroed source_file is empty. */
struct source_file {
	char *bytes;
	VEC(struct text) lines; /* line 1 is at index 0; line endings are removed */
};

/* A file that cannot be read has no lines. Returns false only if memory runs out. */
bool source_read(struct source_file *file, const char *path, struct job *job);
void source_free(struct source_file *file);

/* Returns the line of a function's closing brace, judged by indentation, or else `last_known`. */
uint32_t source_function_end(const struct source_file *file, uint32_t first, uint32_t last_known);

#endif
