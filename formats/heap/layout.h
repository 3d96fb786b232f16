/* What the three forms of a MemProf profile have in common. */
#ifndef PGO_FORMATS_HEAP_LAYOUT_H
#define PGO_FORMATS_HEAP_LAYOUT_H

#include "formats/cursor.h"
#include "formats/reader.h"
#include "src/model/heap.h"

/* The comment with which llvm-profdata starts its YAML. */
#define YAML_SUMMARY "# MemProfSummary:"

enum {
	FRAME_SIZE = 17,
};

/* The fields of a packed MemInfoBlock, in their order. */
struct schema {
	enum heap_field fields[HEAP_FIELDS];
	size_t count;
	size_t size; /* of a block, in bytes */
	uint32_t mask;
};

/* As YAML spells them, such as "TotalSize". */
extern const char *const yaml_field_names[HEAP_FIELDS];

/* In bytes: 4 or 8. */
size_t field_width(enum heap_field field);
void schema_add(struct schema *schema, enum heap_field field);
/* The fields of a mask, in the order of their ids. */
struct schema schema_of(uint32_t mask);
/* Fills the schema's fields and leaves the others. */
void read_info(struct cursor *c, const struct schema *schema, struct heap_info *info);

/* The part of a symbol that its GUID is the hash of. */
struct text canonical_name(struct text symbol);

/* Stacks share their frames in a file and not in memory, so they count as unpacked data. */
bool allow_frames(struct input *input, size_t count);

#endif
