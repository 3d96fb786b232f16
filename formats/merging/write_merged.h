/* Writes the result of the `merge` command in the format that llvm-profdata would choose. */
#ifndef PGO_FORMATS_MERGING_WRITE_MERGED_H
#define PGO_FORMATS_MERGING_WRITE_MERGED_H

#include "formats/load.h"
#include "formats/writer.h"

enum merge_format {
	MERGE_EXTBINARY,
	MERGE_BINARY,
	MERGE_TEXT,
};

/* `kind` matters only if the profile is empty. This changes the profile's names and its format
 * fields, so the profile is good for nothing else afterwards. */
bool write_merged(struct output *output, enum merge_format format, enum wanted_kind kind);

#endif
