/* Reads the symbols and DWARF of the profiled program, through elfutils. */
#ifndef PGO_BINARY_BINARY_H
#define PGO_BINARY_BINARY_H

#include "src/model/profile.h"

/* The texts that a binary returns live until binary_close(). One thread may use it at a time. */
struct binary;

/* Open an executable, a shared object or a separate debug file, following .gnu_debuglink to local
 * files. Returns NULL on failure, which is always the case in a build without elfutils. */
struct binary *binary_open(const char *path, struct job *job);
/* Closes the binaries that follow it too. */
void binary_close(struct binary *binary);

/* Several binaries form a chain, such as a program and its libraries. The functions that look for
 * names or functions search the whole chain, in order, and so do those that take `first`. All
 * others are about the one binary that they get. */
bool binary_append(struct binary *first, const char *path, struct job *job);
/* Returns NULL after the last. */
struct binary *binary_next(const struct binary *binary);
const char *binary_path(const struct binary *binary);

/* The result is empty if the binary has no build id. */
struct text binary_build_id(const struct binary *binary);
/* Find the link-time address of the executable segment. */
bool binary_code_address(const struct binary *binary, uint64_t *address, struct job *job);

struct binary_section {
	uint64_t address, size;
	struct text bytes; /* empty if the file does not store them */
};

/* Returns false if there is no such section. */
bool binary_section(struct binary *binary, const char *name, struct binary_section *section);

/* Returns why some DWARF could not be read so far, such as "has no DWARF; ...", or NULL. */
const char *binary_own_debug_problem(struct binary *binary);
/* Returns the earliest binary that has such a problem, or else `first`. */
struct binary *binary_with_debug_problem(struct binary *first);
/* Returns that binary's problem, or NULL. */
const char *binary_debug_problem(struct binary *first);

/* Fails, and says why, if the binary has no usable DWARF. */
bool binary_require_dwarf(struct binary *binary, struct job *job);
/* The same, but it fails only if none of the binaries has any. */
bool binary_require_any_dwarf(struct binary *first, struct job *job);
/* To have none is no failure of the job. */
bool binary_has_dwarf(struct binary *binary, struct job *job);

/* Returns the function and vtable names in the symbols and DWARF, each once and indexed by text, or
 * NULL on failure. */
struct names *binary_names(struct binary *binary, struct job *job);
/* Returns the same table without reading any more DWARF. It holds at least the symbols. */
struct names *binary_symbols(struct binary *binary, struct job *job);

struct source_frame {
	struct text name, file; /* the linkage name if there is one */
	uint32_t line, column;
	uint32_t function_line; /* DW_AT_decl_line, or 0 */
	struct text directory;  /* what a relative `file` is relative to; may be empty */
};

/* Find the inline chain at a link-time address, innermost first. It is valid until the next call.
 * The count is 0 where DWARF has no function. Fails if the binary has no usable DWARF. */
bool binary_frames_at(struct binary *binary, uint64_t address, const struct source_frame **frames,
		      size_t *count, struct job *job);

struct source_place {
	struct text file;      /* `at` is NULL if DWARF does not know the function */
	struct text directory; /* where it was compiled; may be empty */
	uint32_t line;
};

/* Find the line where a function starts, which a profile's offsets count from. The name is as a
 * profile spells it, with any file prefix or suffix. */
bool binary_find_function(struct binary *binary, struct text name, struct source_place *place,
			  struct job *job);

struct defined_function {
	struct text name;          /* the linkage name if there is one */
	struct text unit;          /* the main file of its compilation unit */
	struct source_place place; /* its line is 0 */
};

/* Visit each function that DWARF defines, inlined or not, once for each unit that has it. Stops,
 * and fails, when `visit` returns false. */
bool binary_each_function(struct binary *binary,
			  bool (*visit)(void *context, const struct defined_function *),
			  void *context, struct job *job);

/* What debug-info correlation records about one function. */
struct counter_variable {
	struct text name;
	uint64_t hash, counters, address;
};

/* Stops, and fails, when `visit` returns false. Fails if the binary has no usable DWARF. */
bool binary_each_counter_variable(struct binary *binary,
				  bool (*visit)(void *context, const struct counter_variable *),
				  void *context, struct job *job);

#endif
