/* Numbers source files, so that DWARF's several spellings of one path are one file. */
#ifndef PGO_BINARY_SOURCE_PATHS_H
#define PGO_BINARY_SOURCE_PATHS_H

#include "src/base/buffer.h"
#include "src/binary/binary.h"

/* A zeroed table is empty. */
struct source_paths {
	struct names paths; /* with the directory, and without "." and ".." */
	/* The first spelling of each, which is the one to open: ".." may follow a symbolic link. */
	VEC(struct source_place) places;
	struct arena arena;
	struct buffer scratch;
};

/* Replaces the content of `path` with the path of a file, without "." and "..". */
void source_path_join(struct buffer *path, struct text directory, struct text file);

/* Returns the number of the place's file, or NONE on failure. Its texts must outlive the table. */
uint32_t source_paths_add(struct source_paths *table, struct source_place place, struct job *job);
void source_paths_free(struct source_paths *table);

#endif
