/* Declares what the raw, indexed and YAML forms of a MemProf profile share. */
#ifndef PGO_FORMATS_HEAP_LAYOUT_H
#define PGO_FORMATS_HEAP_LAYOUT_H

#include "formats/reader.h"
#include "src/base/cursor.h"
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

/* The names that YAML uses, such as "TotalSize". */
extern const char *const yaml_field_names[HEAP_FIELDS];

/* Returns the field's size in bytes, which is 4 or 8. */
size_t field_width(enum heap_field field);
void schema_add(struct schema *schema, enum heap_field field);
/* Returns the schema that lists the fields of a mask in the order of their ids. */
struct schema schema_of(uint32_t mask);
/* Fills in the fields that the schema lists, and leaves the others unchanged. */
void read_info(struct cursor *c, const struct schema *schema, struct heap_info *info);

/* Returns the part of a symbol that is hashed to make its GUID. */
struct text canonical_name(struct text symbol);

/* Count frames against the unpack limit, since stacks share them in a file but not in memory. */
bool allow_frames(struct input *input, size_t count);

#endif
