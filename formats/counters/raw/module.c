/* Parses the header and records of a raw module, using tables of the fields in each version. */
#include "formats/counters/raw/module.h"

#include <inttypes.h>

#include "formats/counters/layout.h"
#include "formats/counters/releases.h"

/* The first version with each feature. */
enum {
	RAW_PADDING = 5,
	RAW_BINARY_IDS = 7,
	RAW_RELATIVE_POINTERS = 8,
	RAW_BITMAPS = 9,
	RAW_VTABLES = 10,
	RAW_UNIFORM_COUNTERS = 11,
	RAW_NEWEST = 11,
};

/* The fields of the header, in the file's order. */
enum header_field {
	BINARY_ID_BYTES,
	RECORDS,
	PADDING_BEFORE_COUNTERS,
	COUNTERS,
	PADDING_AFTER_COUNTERS,
	BITMAP_BYTES,
	PADDING_AFTER_BITMAP,
	UNIFORM_COUNTERS,
	PADDING_AFTER_UNIFORM,
	UNIFORM_DELTA,
	NAME_BYTES,
	COUNTERS_DELTA,
	BITMAP_DELTA,
	NAMES_DELTA,
	VTABLES,
	VTABLE_NAME_BYTES,
	LAST_VALUE_KIND,
	HEADER_FIELDS,
};

static const uint8_t header_field_since[HEADER_FIELDS] = {
	[BINARY_ID_BYTES] = RAW_BINARY_IDS,
	[PADDING_BEFORE_COUNTERS] = RAW_PADDING,
	[PADDING_AFTER_COUNTERS] = RAW_PADDING,
	[BITMAP_BYTES] = RAW_BITMAPS,
	[PADDING_AFTER_BITMAP] = RAW_BITMAPS,
	[UNIFORM_COUNTERS] = RAW_UNIFORM_COUNTERS,
	[PADDING_AFTER_UNIFORM] = RAW_UNIFORM_COUNTERS,
	[UNIFORM_DELTA] = RAW_UNIFORM_COUNTERS,
	[BITMAP_DELTA] = RAW_BITMAPS,
	[VTABLES] = RAW_VTABLES,
	[VTABLE_NAME_BYTES] = RAW_VTABLES,
};

/* The fields of a record, in the file's order. */
enum record_field {
	GUID,
	HASH,
	COUNTER_POINTER,
	UNIFORM_POINTER,
	BITMAP_POINTER,
	FUNCTION_ADDRESS,
	VALUE_POINTER,
	COUNTER_COUNT,
	CALL_SITES,
	MEMOP_SITES,
	VTABLE_SITES,
	WAVE_SIZE, /* padding in version 10 */
	BITMAP_SIZE,
	RECORD_FIELDS,
};

enum {
	POINTER = 0, /* a field with this size is as wide as a pointer */
};

static const struct {
	uint8_t size, since;
} record_fields[RECORD_FIELDS] = {
	[GUID] = { 8 },
	[HASH] = { 8 },
	[COUNTER_POINTER] = { POINTER },
	[UNIFORM_POINTER] = { POINTER, RAW_UNIFORM_COUNTERS },
	[BITMAP_POINTER] = { POINTER, RAW_BITMAPS },
	[FUNCTION_ADDRESS] = { POINTER },
	[VALUE_POINTER] = { POINTER },
	[COUNTER_COUNT] = { 4 },
	[CALL_SITES] = { 2 },
	[MEMOP_SITES] = { 2 },
	[VTABLE_SITES] = { 2, RAW_VTABLES },
	[WAVE_SIZE] = { 2, RAW_VTABLES },
	[BITMAP_SIZE] = { 4, RAW_BITMAPS },
};

static const struct magic {
	char bytes[9];
	size_t pointer_size;
	bool big_endian;
} magics[] = {
	{ "\x81rforpl\xff", 8, false },
	{ "\x81Rforpl\xff", 4, false },
	{ "\xfflprofr\x81", 8, true },
	{ "\xfflprofR\x81", 4, true },
};

static const struct magic *find_magic(struct text bytes)
{
	for (size_t i = 0; i < COUNT_OF(magics); i++)
		if (text_starts_with(bytes, text_of(magics[i].bytes)))
			return &magics[i];
	return NULL;
}

bool starts_raw_module(struct text bytes)
{
	return find_magic(bytes);
}

/* Returns 0 if the module's version lacks the field. */
static size_t field_size(const struct raw_module *module, enum record_field field)
{
	if (module->version < record_fields[field].since)
		return 0;
	return record_fields[field].size == POINTER ? module->pointer_size
						    : record_fields[field].size;
}

void lay_out_raw_records(struct raw_module *module)
{
	module->relative = module->version >= RAW_RELATIVE_POINTERS;
	for (enum record_field field = 0; field < RECORD_FIELDS; field++) {
		if (field == FUNCTION_ADDRESS)
			module->address_offset = module->record_size;
		module->record_size += field_size(module, field);
	}
	module->record_size = roundup(module->record_size, 8);
}

static size_t vtable_size(const struct raw_module *module)
{
	return roundup(sizeof(uint64_t) + module->pointer_size + sizeof(uint32_t), 8);
}

static bool read_identity(struct cursor *c, struct raw_module *module)
{
	struct cursor start = *c;
	const struct magic *magic = find_magic(cursor_bytes(c, sizeof(uint64_t)));

	if (!magic)
		return cursor_fail(
			&start, PGO_ERR_MALFORMED,
			"damaged: the bytes after a raw profile are not another raw profile");
	c->big_endian = magic->big_endian;
	start = *c;
	module->version = read_version_word(c, &module->flags);
	if (!raw_writers(module->version))
		return cursor_fail(
			&start, PGO_ERR_UNSUPPORTED,
			"raw profile version %" PRIu32
			" is %s; this pgoview reads versions 4, 5 and 7 to %d, so convert the file "
			"with llvm-profdata merge from the release that wrote it",
			module->version, module->version > RAW_NEWEST ? "too new" : "not supported",
			RAW_NEWEST);
	module->pointer_size = magic->pointer_size;
	module->counter_size = module->flags & COUNTERS_COVERAGE ? 1 : sizeof(uint64_t);
	lay_out_raw_records(module);
	return cursor_ok(c);
}

/* Takes the sections of a module, one after the other. */
struct sections {
	struct cursor *c;
	struct raw_module *module;
	bool salvage;
};

/* When salvaging, keep the whole entries of a section that is cut, and nothing after them. */
static struct cursor take_table(const struct sections *sections, uint64_t count, size_t size,
				const char *part)
{
	struct cursor *c = sections->c;
	bool is_cut = sections->salvage && count > cursor_left(c) / size;

	c->part = part;
	count = is_cut ? cursor_left(c) / size
		       : cursor_fit(c, count, size, size == 1 ? "bytes" : "entries");

	struct cursor table = cursor_take(c, count * size, part);

	if (is_cut)
		c->at = c->end;
	sections->module->is_cut |= is_cut;
	return table;
}

static void skip_padding(const struct sections *sections, uint64_t size)
{
	take_table(sections, size, 1, sections->c->part);
}

static struct text take_section(const struct sections *sections, uint64_t count, size_t size,
				uint64_t padding, const char *part)
{
	struct cursor section = take_table(sections, count, size, part);

	skip_padding(sections, padding);
	return cursor_bytes(&section, cursor_left(&section));
}

/* Returns where the last whole chunk of a cut list of names ends. */
static const uint8_t *end_of_whole_chunks(struct cursor names)
{
	struct job probing = { 0 };
	const uint8_t *end = names.at;

	for (names.job = &probing; cursor_left(&names); end = cursor_ok(&names) ? names.at : end) {
		uint64_t plain_size = cursor_uleb(&names);
		uint64_t packed_size = plain_size ? cursor_uleb(&names) : 0;

		cursor_bytes(&names, packed_size ? packed_size : plain_size);
	}
	return end;
}

static struct cursor take_names(const struct sections *sections, uint64_t size, const char *part)
{
	struct cursor names = take_table(sections, size, 1, part);

	if (sections->module->is_cut)
		names.end = end_of_whole_chunks(names);
	skip_padding(sections, -size % 8);
	return names;
}

static bool read_header(struct cursor *c, struct raw_module *module, uint64_t header[HEADER_FIELDS])
{
	*module = (struct raw_module){ 0 };
	c->part = "the header";
	if (!read_identity(c, module))
		return false;
	for (enum header_field field = 0; field < HEADER_FIELDS; field++)
		header[field] = module->version >= header_field_since[field] ? cursor_u64(c) : 0;
	module->binary_ids = cursor_take(c, header[BINARY_ID_BYTES], "the binary ids");
	return cursor_ok(c);
}

bool read_raw_module(struct cursor *c, struct raw_module *module, bool salvage)
{
	const struct sections sections = { c, module, salvage };
	uint64_t header[HEADER_FIELDS];

	if (!read_header(c, module, header))
		return false;
	module->records =
		take_table(&sections, header[RECORDS], module->record_size, "the records");
	skip_padding(&sections, header[PADDING_BEFORE_COUNTERS]);
	module->counters.bytes = take_section(&sections, header[COUNTERS], module->counter_size,
					      header[PADDING_AFTER_COUNTERS], "the counters");
	module->bitmaps.bytes = take_section(&sections, header[BITMAP_BYTES], 1,
					     header[PADDING_AFTER_BITMAP], "the bitmaps");
	module->uniform_counters.bytes =
		take_section(&sections, header[UNIFORM_COUNTERS], sizeof(uint64_t),
			     header[PADDING_AFTER_UNIFORM], "the uniform counters");
	module->names = take_names(&sections, header[NAME_BYTES], "the names");
	module->vtables =
		take_table(&sections, header[VTABLES], vtable_size(module), "the vtables");
	module->vtable_names = take_names(&sections, header[VTABLE_NAME_BYTES], "the vtable names");

	module->counters.base = header[COUNTERS_DELTA];
	module->bitmaps.base = header[BITMAP_DELTA];
	module->uniform_counters.base = header[UNIFORM_DELTA];
	c->part = "the value data";
	return cursor_ok(c);
}

/* No flag says that value data is missing, but real value data never starts with a zero word. */
bool has_raw_values(struct cursor c)
{
	struct text rest = cursor_bytes(&c, cursor_left(&c));

	if (rest.len >= sizeof(uint64_t))
		return load_le64(rest.at) && !starts_raw_module(rest);
	return rest.len > 0;
}

void skip_raw_padding(struct cursor *c)
{
	while (cursor_left(c) && !*c->at)
		c->at++;
}

bool raw_module_is_plain(const struct raw_module *module)
{
	return module->relative && module->pointer_size == sizeof(uint64_t) &&
	       !module->binary_ids.big_endian &&
	       !(module->flags & (COUNTERS_COVERAGE | COUNTERS_TEMPORAL)) &&
	       !module->uniform_counters.bytes.len;
}

uint32_t raw_header_key(struct text start)
{
	struct job job = { 0 };
	struct cursor c = cursor_over(start, "", &job);
	struct raw_module module;
	uint64_t header[HEADER_FIELDS];

	if (!read_header(&c, &module, header) || !raw_module_is_plain(&module) ||
	    header[UNIFORM_COUNTERS])
		return 0;
	header[COUNTERS_DELTA] = header[BITMAP_DELTA] = header[UNIFORM_DELTA] = 0;
	header[NAMES_DELTA] = hash_bytes(module.binary_ids.at, cursor_left(&module.binary_ids));
	return hash_pair(hash_bytes(header, sizeof header),
			 (uint64_t)module.flags << 32 | module.version) |
	       1;
}

struct raw_record read_raw_record(struct cursor *c, const struct raw_module *module)
{
	uint64_t shift = module->relative ? (uint64_t)(c->at - module->records.at) : 0;
	/* Pointers and deltas are negative numbers of the pointer's width. */
	uint64_t mask = module->pointer_size == 8 ? UINT64_MAX : UINT32_MAX;
	struct cursor record = cursor_take(c, module->record_size, c->part);
	uint64_t fields[RECORD_FIELDS];

	/* Unrolling the loop lets the compiler know the size of each field. */
#pragma GCC unroll RECORD_FIELDS
	for (enum record_field field = 0; field < RECORD_FIELDS; field++) {
		size_t size = field_size(module, field);

		fields[field] = size == 8   ? cursor_u64(&record)
				: size == 4 ? cursor_u32(&record)
				: size == 2 ? cursor_u16(&record)
					    : 0;
	}
	return (struct raw_record){
		.guid = fields[GUID],
		.hash = fields[HASH],
		.function_address = fields[FUNCTION_ADDRESS],
		.counters_at = (fields[COUNTER_POINTER] + shift - module->counters.base) & mask,
		.bitmap_at = (fields[BITMAP_POINTER] + shift - module->bitmaps.base) & mask,
		.uniform_counters_at =
			(fields[UNIFORM_POINTER] + shift - module->uniform_counters.base) & mask,
		.counters = (uint32_t)fields[COUNTER_COUNT],
		.bitmap_bytes = (uint32_t)fields[BITMAP_SIZE],
		.sites = { (uint16_t)fields[CALL_SITES], (uint16_t)fields[MEMOP_SITES],
			   (uint16_t)fields[VTABLE_SITES] },
	};
}

struct raw_symbol read_raw_vtable(struct cursor *c, const struct raw_module *module)
{
	struct cursor record = cursor_take(c, vtable_size(module), c->part);
	struct raw_symbol vtable;

	vtable.guid = cursor_u64(&record);
	vtable.address = cursor_uint(&record, module->pointer_size);
	vtable.size = cursor_u32(&record);
	return vtable;
}
