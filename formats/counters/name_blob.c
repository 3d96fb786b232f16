#include "formats/counters/name_blob.h"

#include "formats/packed.h"

static bool visit_names(struct input *input, struct text names,
			bool (*visit)(struct input *input, struct text name))
{
	for (size_t at = 0, turn = 0; at < names.len; turn++) {
		size_t len = text_find(text_from(names, at), NAME_SEPARATOR);

		if (!job_tick(input->job, "Reading names", turn, 0) ||
		    (len && !visit(input, text_slice(names, at, at + len))))
			return false;
		at += len + 1;
	}
	return true;
}

bool read_name_blob(struct input *input, struct cursor *c,
		    bool (*visit)(struct input *input, struct text name))
{
	while (cursor_left(c) && cursor_ok(c)) {
		uint64_t plain_size = cursor_uleb(c);
		struct text names = { 0 };

		if (!plain_size)
			continue; /* padding between chunks */

		uint64_t packed_size = cursor_uleb(c);

		if (!packed_size)
			names = cursor_bytes(c, plain_size);
		else if (!read_packed(input, c, packed_size, plain_size, &input->profile->arena,
				      &names))
			return false;
		if (!visit_names(input, names, visit))
			return false;
	}
	return cursor_ok(c);
}
