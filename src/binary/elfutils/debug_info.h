/* Declares the state of an open binary, and the DWARF helpers that this folder's files share.
 * Everything is read on first use, one compilation unit at a time. */
#ifndef PGO_BINARY_ELFUTILS_DEBUG_INFO_H
#define PGO_BINARY_ELFUTILS_DEBUG_INFO_H

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <stdio.h>

#include "src/binary/binary.h"
#include "src/binary/elfutils/dwarf_sections.h"
#include "src/binary/elfutils/line_table.h"
#include "src/binary/elfutils/object_dwarf.h"
#include "src/binary/image.h"

/* A function, or an inlined copy of one. */
struct code_scope {
	Dwarf_Die die;
	uint32_t inliner; /* the scope that it is inlined into, or NONE */
	uint32_t details; /* an index of the binary's `scope_details`, or NONE before first use */
};

/* What the frames of a scope need from its entry. libdw is slow to find attributes. */
struct scope_details {
	struct text name;
	uint32_t function_line;
	struct source_place call; /* where it was inlined */
	uint32_t call_column;
};

struct debug_unit {
	Dwarf_Die die;  /* for a split unit this is the skeleton, which has the lines and ranges */
	Dwarf_Die root; /* see debug_unit_root() */
	struct object_dwarf object;
	VEC(struct code_scope) scopes;
	struct range_map scope_at;
	struct line_table lines;
	Dwarf_Files *files; /* may be NULL */
	struct text directory;
	bool has_root, has_scopes, has_lines, has_names;
};

/* Where the function with the same index in `names` is defined. */
struct definition {
	Dwarf_Die die;       /* `addr` is NULL if no unit read so far defines it */
	uint64_t address;    /* of its symbol, or 0 */
	uint32_t last_local; /* an index of `locals` plus 1, or 0 */
};

/* A definition that other units do not see. Many units may have one of the same name. */
struct local_definition {
	Dwarf_Die die;
	struct text unit_name;
	uint32_t previous; /* with the same name: an index of `locals` plus 1, or 0 */
};

struct binary {
	char *path;
	struct binary *next;
	struct elf_file program, debug;
	Dwarf *dwarf;
	char problem[256]; /* see binary_debug_problem() */

	VEC(struct debug_unit) units;
	struct range_map unit_at;
	bool has_units;

	struct names names;
	VEC(struct definition) definitions;
	VEC(struct local_definition) locals;
	bool has_symbols;
	size_t named_units; /* the names of this many units have been read */
	/* The first of several binaries collects the names of all, and how many came from each. */
	struct names chain_names;
	size_t names_in_chain;

	VEC(struct scope_details) scope_details;
	VEC(struct source_frame) frames;
	struct image image; /* It is empty until binary_image() is called. */
};

#define set_problem(binary, ...) \
	(void)snprintf((binary)->problem, sizeof(binary)->problem, __VA_ARGS__)

void image_free(struct image *image);

/* Fill `units`. Without DWARF there are none, and `problem` says why. */
bool debug_read_units(struct binary *binary, struct job *job);
bool debug_fail(const struct binary *binary, struct job *job);
void debug_free_units(struct binary *binary);
/* Returns NULL if no unit has code at the address. */
struct debug_unit *debug_unit_at(const struct binary *binary, uint64_t address);
/* Find the unit's root entry. Returns false, with `problem` set, if it is a split unit
 * whose file cannot be read. */
bool debug_unit_root(struct binary *binary, struct debug_unit *unit, Dwarf_Die *root);
/* Returns the unit through which libdw finds the source files of a split unit: its skeleton if it
 * came from an object file, and otherwise itself. This searches the chain of binaries. */
Dwarf_Die debug_unit_with_files(const struct binary *first, Dwarf_Die split);

/* Fill the unit's `lines`. Damage is no failure, but sets `problem`. */
bool debug_read_lines(struct binary *binary, struct debug_unit *unit, struct job *job);
/* Find the scope that holds an address, or NONE. `unit` is NULL if no unit has code there. */
bool debug_scope_at(struct binary *binary, uint64_t address, struct debug_unit **unit,
		    uint32_t *scope, struct job *job);

enum walk_step {
	WALK_ENTER,
	WALK_SKIP, /* do not visit the entry's children */
	WALK_STOP,
};

/* Visit all entries below `root`, parents first. What `visit` stores in `mark` is passed to the
 * entry's children; it starts as NONE. Returns false if the walk was stopped or failed. */
bool debug_walk(Dwarf_Die *root,
		enum walk_step (*visit)(void *context, Dwarf_Die *die, uint32_t *mark),
		void *context, struct job *job);

/* `missing_base` is the unit's base address if libdw does not know it, and otherwise 0. */
bool die_add_ranges(Dwarf_Die *die, uint64_t missing_base, struct range_map *map, uint32_t owner,
		    struct job *job);
/* These also search the entry's origin and declaration. A missing value is 0 or has a NULL `at`. */
uint64_t die_number(Dwarf_Die *die, unsigned attribute);
struct text die_text(Dwarf_Die *die, unsigned attribute);
struct text die_function_name(Dwarf_Die *die);
/* `attribute` is DW_AT_decl_file or DW_AT_call_file. The result's line is 0. */
struct source_place die_file(const struct binary *binary, Dwarf_Die *die, unsigned attribute);

#endif
