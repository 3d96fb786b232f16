/* Declares the readers of the parts that the binary sample formats share. */
#ifndef PGO_FORMATS_SAMPLES_READ_BINARY_PARTS_H
#define PGO_FORMATS_SAMPLES_READ_BINARY_PARTS_H

#include "formats/samples/layout.h"
#include "formats/samples/read/common.h"
#include "src/base/cursor.h"

struct record_reader {
	struct input *input;
	struct sample_builder builder;
	VEC(name_id) names;              /* by the file's index */
	bool renumbered;                 /* whether some index differs from its name's id */
	VEC(struct record_key) contexts; /* by the file's index; if any, records refer to these */
	bool spelled_contexts; /* LLVM 12 and 13: contexts are entries of the name table */
	bool vtables;
	bool metadata_waits; /* to be read after the records, with the present name table */
	size_t records_read;
};

/* Skip the summary, and return its number of functions. */
uint64_t read_sample_summary(struct cursor *c);
bool read_name_table(struct record_reader *r, struct cursor *c, unsigned traits);
bool read_context_table(struct record_reader *r, struct cursor *c);
bool read_records(struct record_reader *r, struct cursor *c, bool composite);
/* Read checksums and attributes. The set must already be normalised. */
bool read_frame_metadata(struct record_reader *r, struct cursor *c, unsigned traits, bool nested);
bool read_extbinary(struct record_reader *r, struct cursor *c);

bool read_record_key(struct record_reader *r, struct cursor *c, struct record_key *key);

static inline bool read_name(struct record_reader *r, struct cursor *c, name_id *name)
{
	uint64_t index = cursor_uleb(c);

	if (index >= r->names.len)
		return cursor_fail(c, PGO_ERR_MALFORMED, "damaged: a name is not in the table");
	/* Avoid the table if possible: it misses the cache, and most files do not need it. */
	*name = r->renumbered ? r->names.at[index] : (name_id)index;
	return cursor_ok(c);
}

static inline struct location read_location(struct cursor *c)
{
	uint64_t offset = cursor_uleb(c), discriminator = cursor_uleb(c);

	if ((offset | discriminator) > UINT32_MAX)
		cursor_fail(c, PGO_ERR_MALFORMED, "damaged: a location has more than 32 bits");
	return (struct location){ (uint32_t)offset, (uint32_t)discriminator };
}

#endif
