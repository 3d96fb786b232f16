/* Reads and writes the fields that the raw and indexed formats have in common. */
#include "formats/counters/layout.h"

#include <inttypes.h>

bool has_section_offset(unsigned version, enum indexed_section section)
{
	static const unsigned since[INDEXED_SECTIONS] = {
		[SECTION_MEMPROF] = INDEXED_MEMPROF,
		[SECTION_BINARY_IDS] = INDEXED_BINARY_IDS,
		[SECTION_TRACES] = INDEXED_TRACES,
		[SECTION_VTABLE_NAMES] = INDEXED_VTABLES,
	};

	return version >= since[section];
}

void put_padding(struct buffer *out, size_t size)
{
	buffer_repeat(out, 0, -size % 8);
}

void put_padded_bytes(struct buffer *out, struct text bytes)
{
	buffer_le(out, bytes.len, 8);
	buffer_add(out, bytes);
	put_padding(out, bytes.len);
}

uint32_t read_version_word(struct cursor *c, unsigned *flags)
{
	struct cursor start = *c;
	uint64_t word = cursor_u64(c);
	uint64_t unknown = (word & ((UINT64_C(1) << FLAGS_SHIFT) - 1)) >> 32 << 32;

	*flags = (unsigned)(word >> FLAGS_SHIFT);
	if (unknown)
		cursor_fail(&start, PGO_ERR_UNSUPPORTED,
			    "version %" PRIu32 " with the unknown flags %#" PRIx64
			    ": the file is damaged, or newer than this pgoview",
			    (uint32_t)word, unknown);
	return (uint32_t)word;
}

bool read_binary_ids(struct cursor *c, bool padded, struct pgo_profile *profile)
{
	while (cursor_left(c) && cursor_ok(c)) {
		struct text id = cursor_bytes(c, cursor_u64(c));

		if (padded)
			cursor_pad8(c, id.len);
		if (id.len && !vec_push(&profile->binary_ids, id))
			return job_no_memory(c->job);
	}
	return cursor_ok(c);
}
