/* Parses .eh_frame, as the Linux Standard Base defines it, and the tables that it points to. */
#include "src/binary/code/unwind.h"

#include "src/base/cursor.h"

/* The parts of a byte that says how a pointer is encoded. */
enum {
	ENCODING_FORMAT = 0x07,
	ENCODING_SIGNED = 0x08,
	ENCODING_BASE = 0x70,
	ENCODING_RELATIVE = 0x10,
	ENCODING_OMITTED = 0xff,
	FORMAT_LEB128 = 1,
};

/* How the entries that share one common entry (a CIE) encode their fields. */
struct entry_format {
	uint8_t address, handlers;
	bool has_extras;
};

/* `origin` is the address of the cursor's origin. */
static uint64_t read_encoded(struct cursor *c, uint8_t encoding, uint64_t origin)
{
	static const uint8_t sizes[] = { 8, 0, 2, 4, 8, 0, 0, 0 };
	uint64_t here = origin + cursor_offset(c), value;
	size_t size = sizes[encoding & ENCODING_FORMAT];

	if (encoding == ENCODING_OMITTED)
		return 0;
	if ((encoding & ENCODING_FORMAT) == FORMAT_LEB128)
		return cursor_uleb(c);
	if (!size)
		return cursor_fail(c, PGO_ERR_BINARY, "unknown encoding");
	value = cursor_uint(c, size);
	if ((encoding & ENCODING_SIGNED) && size < 8 && value >> (8 * size - 1))
		value -= UINT64_C(1) << 8 * size;
	return value && (encoding & ENCODING_BASE) == ENCODING_RELATIVE ? here + value : value;
}

static struct entry_format read_format(struct cursor section, uint64_t offset)
{
	struct cursor at = cursor_at(&section, offset, section.part);
	struct cursor c = cursor_take(&at, MIN(cursor_left(&at), 64), section.part);

	cursor_bytes(&c, 9); /* the length, the id and the version */

	struct text letters = cursor_string(&c);
	struct entry_format format = { 0, ENCODING_OMITTED, text_starts_with(letters, TEXT("z")) };

	/* Skip both alignments, the return address's register and the size of what follows. */
	for (int i = 0; i < 4 && format.has_extras; i++)
		cursor_uleb(&c);
	for (size_t i = 1; i < letters.len && format.has_extras; i++) {
		if (letters.at[i] == 'R')
			format.address = cursor_u8(&c);
		else if (letters.at[i] == 'L')
			format.handlers = cursor_u8(&c);
		else if (letters.at[i] == 'P')
			read_encoded(&c, cursor_u8(&c), 0);
	}
	return format;
}

static bool read_entries(const struct image_section *section, struct unwind_entries *entries,
			 struct job *job)
{
	struct cursor start = cursor_over(section->bytes, ".eh_frame", job), rest = start;

	while (cursor_left(&rest) && cursor_ok(&rest)) {
		struct cursor c = cursor_take(&rest, cursor_u32(&rest), rest.part);
		uint64_t here = cursor_offset(&c), back = cursor_left(&c) ? cursor_u32(&c) : 0;

		if (!back)
			continue;

		struct entry_format format = read_format(start, here - back);
		struct unwind_entry entry = { read_encoded(&c, format.address, section->address) };

		entry.size = read_encoded(&c, format.address & ENCODING_FORMAT, 0);
		if (format.has_extras && cursor_uleb(&c))
			entry.handlers = read_encoded(&c, format.handlers, section->address);
		if (cursor_ok(&c) && !vec_push(entries, entry))
			return false;
	}
	return true;
}

bool read_unwind_entries(const struct image *image, struct unwind_entries *entries, bool *whole)
{
	struct job attempt = { 0 };
	bool ok = true;

	for (size_t i = 0; i < image->sections.len; i++) {
		if (text_equal(image->sections.at[i].name, TEXT(".eh_frame"))) {
			ok = read_entries(&image->sections.at[i], entries, &attempt);
			break;
		}
	}
	*whole = job_ok(&attempt);
	return ok;
}

bool read_landings(const struct image *image, uint64_t handlers, struct landings *landings,
		   bool *whole)
{
	struct job attempt = { 0 };
	struct cursor header = cursor_over(image_bytes_at(image, handlers), "", &attempt);
	bool pads_are_elsewhere = cursor_u8(&header) != ENCODING_OMITTED;

	if (cursor_u8(&header) != ENCODING_OMITTED)
		cursor_uleb(&header); /* the offset of the table of types */

	uint8_t encoding = cursor_u8(&header);
	struct cursor c = cursor_take(&header, cursor_uleb(&header), "");

	while (!pads_are_elsewhere && cursor_left(&c) && cursor_ok(&c)) {
		struct landing landing = { read_encoded(&c, encoding, 0) };

		landing.end = landing.start + read_encoded(&c, encoding, 0);
		landing.pad = read_encoded(&c, encoding, 0);
		cursor_uleb(&c); /* the action */
		if (landing.pad && cursor_ok(&c) && !vec_push(landings, landing))
			return false;
	}
	*whole = job_ok(&attempt) && !pads_are_elsewhere;
	return true;
}
