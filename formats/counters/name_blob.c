/* Unpacks each chunk of a name list, and splits it at the separators. */
#include "formats/counters/name_blob.h"

#include "formats/packed.h"

enum {
	/* Each name adds this to the unpacked size, since two bytes can cost a table entry. */
	NAME_OVERHEAD = 128,
};

static bool split_chunk(struct input *input, struct cursor *c, struct text chunk,
			struct names *names)
{
	for (size_t at = 0, len, turn = 0; at < chunk.len; at += len + 1, turn++) {
		len = text_find(text_from(chunk, at), NAME_SEPARATOR);
		if (input->inflate_left < NAME_OVERHEAD)
			return cursor_fail(
				c, PGO_ERR_LIMIT,
				"the names unpack past the limit of 64 MiB plus 256 times "
				"the file's size");
		input->inflate_left -= NAME_OVERHEAD;
		if (!job_tick(c->job, "Reading names", turn, 0) ||
		    (len && names_append(names, text_slice(chunk, at, at + len), c->job) == NONE))
			return false;
	}
	return true;
}

bool read_name_blob(struct input *input, struct cursor *c, struct names *names)
{
	while (cursor_left(c) && cursor_ok(c)) {
		uint64_t plain_size = cursor_uleb(c);
		struct text chunk = { 0 };

		if (!plain_size)
			continue; /* skip padding between chunks */

		uint64_t packed_size = cursor_uleb(c);

		if (!packed_size)
			chunk = cursor_bytes(c, plain_size);
		else if (!read_packed(input, c, packed_size, plain_size, &input->profile->arena,
				      &chunk))
			return false;
		if (!split_chunk(input, c, chunk, names))
			return false;
	}
	return cursor_ok(c);
}
