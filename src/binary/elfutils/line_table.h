/* Holds the rows of one compilation unit's line program, sequence by sequence. */
#ifndef PGO_BINARY_ELFUTILS_LINE_TABLE_H
#define PGO_BINARY_ELFUTILS_LINE_TABLE_H

#include "src/base/cursor.h"
#include "src/binary/elfutils/ranges.h"

struct line_entry {
	uint64_t address;
	uint32_t file; /* an index of the unit's files */
	uint32_t line, column;
};

/* A zeroed table is empty. */
struct line_table {
	VEC(struct line_entry) rows;
	VEC(uint32_t) sequence_ends; /* one past each sequence's last row */
	struct range_map sequence_at;
};

/* Runs the line program under the cursor. Damage is an error of the cursor's job, and leaves the
 * sequences before it in the table. Returns false only if `job` fails. */
bool line_table_read(struct line_table *table, struct cursor program, struct job *job);
/* Returns NULL if no sequence covers the address. */
const struct line_entry *line_table_find(const struct line_table *table, uint64_t address);
void line_table_free(struct line_table *table);

#endif
