/* Reads and writes the zlib streams inside profiles. */
#ifndef PGO_FORMATS_PACKED_H
#define PGO_FORMATS_PACKED_H

#include "formats/reader.h"
#include "src/base/buffer.h"
#include "src/base/cursor.h"

/* Unpack the next `packed_size` bytes to exactly `plain_size`, within the input's limit.
 * The result lives in `arena`. */
bool read_packed(struct input *input, struct cursor *c, uint64_t packed_size, uint64_t plain_size,
		 struct arena *arena, struct text *plain);

/* Append ULEB128 plain size, ULEB128 packed size and a zlib stream. */
void write_packed(struct buffer *out, struct text plain);

#endif
