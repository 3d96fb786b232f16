/* Reads LLVM's text form of a counter profile. */
#include <inttypes.h>
#include <strings.h>

#include "formats/counters/layout.h"
#include "formats/lines.h"
#include "src/model/merge/counter_sum.h"

struct parser {
	struct lines lines;
	struct pgo_profile *profile;
	struct job *job;
	struct text line;    /* the next line that is not a comment; empty at the end */
	VEC(bool) is_vtable; /* by name */
};

static const struct directive {
	const char *name;
	unsigned sets, clears;
} directives[] = {
	{ ":ir", COUNTERS_IR },
	{ ":fe" },
	{ ":csir", COUNTERS_IR | COUNTERS_CONTEXT_SENSITIVE },
	{ ":entry_first", COUNTERS_ENTRY_FIRST },
	{ ":not_entry_first", 0, COUNTERS_ENTRY_FIRST },
	{ ":instrument_loop_entries", COUNTERS_LOOP_ENTRIES },
	{ ":single_byte_coverage", COUNTERS_COVERAGE },
	{ ":temporal_prof_traces", COUNTERS_TEMPORAL },
};

static void advance(struct parser *p)
{
	do {
		if (!lines_next(&p->lines, &p->line))
			p->line = TEXT("");
	} while (p->line.len && p->line.at[0] == '#');
}

static bool is_indented(struct text line)
{
	return line.len && (line.at[0] == ' ' || line.at[0] == '\t');
}

static struct text trimmed(struct text text)
{
	while (is_indented(text))
		text = text_from(text, 1);
	while (text.len && is_indented(text_from(text, text.len - 1)))
		text.len--;
	return text;
}

/* Parse a decimal number, or one with C's prefix for another base. */
static bool parse_any_base(struct text text, uint64_t *value)
{
	if (text.len < 2 || text.at[0] != '0')
		return parse_decimal(text, value);

	int prefix = text.at[1] | 0x20;
	unsigned base = prefix == 'x' ? 16 : prefix == 'b' ? 2 : 8;
	struct text digits = text_from(text, base != 8 || prefix == 'o' ? 2 : 1);

	*value = 0;
	for (size_t i = 0; i < digits.len; i++) {
		unsigned byte = (unsigned char)digits.at[i];
		unsigned digit = byte <= '9' ? byte - '0' : (byte | 0x20) - 'a' + 10;

		if (digit >= base || (byte > '9' && digit < 10) ||
		    __builtin_mul_overflow(*value, base, value) ||
		    __builtin_add_overflow(*value, digit, value))
			return false;
	}
	return digits.len > 0;
}

static const struct directive *find_directive(struct text line)
{
	for (size_t i = 0; i < COUNT_OF(directives); i++)
		if (strlen(directives[i].name) == line.len &&
		    !strncasecmp(directives[i].name, line.at, line.len))
			return &directives[i];
	return NULL;
}

/* The format has no magic. A file starts with a directive, or with a name, a hash and a number. */
static bool recognises(struct text bytes)
{
	struct job job = { 0 };
	struct parser p = { .lines = lines_over(bytes, &job) };
	uint64_t number;

	advance(&p);
	if (find_directive(trimmed(p.line)))
		return true;
	for (int i = 0; i < 8 && text_starts_with(p.line, TEXT(":")); i++)
		advance(&p);
	if (text_find(p.line, '\0') < p.line.len)
		return false;
	advance(&p);
	if (!parse_any_base(trimmed(p.line), &number))
		return false;
	advance(&p);
	return !p.line.len || parse_decimal(trimmed(p.line), &number);
}

static bool expected(struct parser *p, const char *what)
{
	if (!p->line.len)
		return lines_fail(&p->lines, PGO_ERR_TRUNCATED, "cut short: %s should follow",
				  what);
	if (is_indented(p->line))
		return lines_fail(&p->lines, PGO_ERR_MALFORMED,
				  "%s is indented with %s, but this format has no indentation",
				  what, p->line.at[0] == '\t' ? "a tab" : "spaces");
	return lines_fail(&p->lines, PGO_ERR_MALFORMED, "expected %s, not \"%.*s\"", what,
			  TEXT_ARG(p->line));
}

/* Like a cursor, these two functions return 0 on failure. */
static uint64_t take_number(struct parser *p, bool (*parse)(struct text, uint64_t *),
			    const char *what)
{
	uint64_t value;

	if (!parse(p->line, &value))
		return expected(p, what);
	advance(p);
	return value;
}

/* Read a count of items that take a line each, and check that so many lines can follow. */
static size_t take_count(struct parser *p, bool (*parse)(struct text, uint64_t *), const char *what)
{
	uint64_t count;

	if (parse(p->line, &count) && count > MIN((p->lines.rest.len + 1) / 2, NONE - 1))
		return lines_fail(&p->lines, PGO_ERR_TRUNCATED,
				  "cut short: %s is %" PRIu64 ", but only %zu bytes are left", what,
				  count, p->lines.rest.len);
	return (size_t)take_number(p, parse, what);
}

static bool read_trace(struct parser *p, struct trace_set *set)
{
	struct trace trace = { take_number(p, parse_any_base, "a trace's weight"),
			       (uint32_t)set->entries.len };

	if (!p->line.len)
		return expected(p, "a trace's functions");
	for (size_t at = 0, len; at < p->line.len; at += len + 1) {
		len = text_find(text_from(p->line, at), ',');

		struct text text = trimmed(text_slice(p->line, at, at + len));

		if (!text.len)
			continue;

		name_id name = names_intern(&p->profile->names, text, p->job);

		if (name == NONE || !vec_push(&set->entries, name))
			return job_no_memory(p->job);
		if (!job_tick(p->job, "Reading traces", set->entries.len, 0))
			return false;
		trace.count++;
	}
	advance(p);
	return vec_push(&set->traces, trace) || job_no_memory(p->job);
}

static bool read_traces(struct parser *p)
{
	struct trace_set *set = &p->profile->traces;
	size_t count = take_count(p, parse_any_base, "the number of traces");

	set->stream_size =
		saturating_add(set->stream_size, take_number(p, parse_any_base, "the stream size"));
	while (count-- && read_trace(p, set))
		;
	return job_ok(p->job);
}

static bool read_header(struct parser *p)
{
	while (text_starts_with(trimmed(p->line), TEXT(":"))) {
		const struct directive *directive = find_directive(p->line);

		if (!directive)
			return expected(p, "a directive such as :ir");
		p->profile->counter_flags |= directive->sets;
		p->profile->counter_flags &= ~directive->clears;
		advance(p);
		if (directive->sets == COUNTERS_TEMPORAL && !read_traces(p))
			return false;
	}
	return true;
}

static bool read_counters(struct parser *p, struct counter_record *record)
{
	if (text_equal(p->line, TEXT("0")))
		return expected(p, "a number of counters above 0");
	record->count = (uint32_t)take_count(p, parse_decimal, "the number of counters");

	char *counts = arena_array(&p->profile->arena, record->count, sizeof(uint64_t));

	if (!counts)
		return job_no_memory(p->job);
	for (size_t i = 0; i < record->count && job_ok(p->job); i++)
		store_le64(counts + i * 8, take_number(p, parse_decimal, "a counter"));
	record->counts = counts;
	return job_ok(p->job);
}

static bool parse_bitmap_size(struct text line, uint64_t *size)
{
	return text_starts_with(line, TEXT("$")) &&
	       parse_any_base(trimmed(text_from(line, 1)), size);
}

static bool parse_byte(struct text line, uint64_t *byte)
{
	return parse_any_base(line, byte) && *byte <= UINT8_MAX;
}

/* A line that starts with $ but is not a bitmap size is a name, as in Swift. */
static bool read_bitmap(struct parser *p, struct text *bitmap)
{
	uint64_t size;

	if (!parse_bitmap_size(p->line, &size))
		return true;

	size_t len = take_count(p, parse_bitmap_size, "the number of bitmap bytes");
	char *bytes = arena_array(&p->profile->arena, len, 1);

	if (!bytes)
		return job_no_memory(p->job);
	for (size_t i = 0; i < len && job_ok(p->job); i++)
		bytes[i] = (char)take_number(p, parse_byte, "a bitmap byte");
	*bitmap = (struct text){ bytes, len };
	return job_ok(p->job);
}

static bool list_vtable(struct parser *p, name_id name)
{
	if (name >= p->is_vtable.len && !vec_resize(&p->is_vtable, name + 1))
		return false;
	if (p->is_vtable.at[name])
		return true;
	p->is_vtable.at[name] = true;
	return vec_push(&p->profile->vtable_names, name);
}

static bool read_value(struct parser *p, enum value_kind kind, struct counter_set *set)
{
	size_t colon = text_find_last(p->line, ':');
	struct text target = text_slice(p->line, 0, colon);
	struct value value = { NONE };

	if (!colon || colon == p->line.len || p->line.at[0] == '\t' ||
	    !parse_decimal(text_from(p->line, colon + 1), &value.count) ||
	    (kind == VALUE_MEMOP_SIZE && !parse_decimal(target, &value.value)))
		return expected(p, kind == VALUE_MEMOP_SIZE ? "SIZE:COUNT" : "NAME:COUNT");
	if (kind != VALUE_MEMOP_SIZE && !text_equal(target, UNKNOWN_TARGET)) {
		name_id name = names_intern(&p->profile->names, target, p->job);

		if (name == NONE || (kind == VALUE_VTABLE && !list_vtable(p, name)))
			return job_no_memory(p->job);
		value.value = name;
	}
	advance(p);
	return vec_push(&set->values, value) || job_no_memory(p->job);
}

static bool read_sites(struct parser *p, struct counter_set *set, struct counter_extras *extras)
{
	uint64_t kind;

	if (!parse_decimal(p->line, &kind) || kind >= VALUE_KINDS || extras->site_count[kind])
		return expected(p, "a further kind of value (0, 1 or 2)");
	advance(p);
	extras->first_site[kind] = (uint32_t)set->sites.len;
	extras->site_count[kind] = (uint32_t)take_count(p, parse_decimal, "the number of sites");
	for (uint32_t i = 0; i < extras->site_count[kind] && job_ok(p->job); i++) {
		struct value_site site = {
			(uint32_t)set->values.len,
			(uint32_t)take_count(p, parse_decimal, "the number of values"),
		};

		if (!vec_push(&set->sites, site))
			return job_no_memory(p->job);
		while (site.count-- && read_value(p, (enum value_kind)kind, set))
			;
	}
	return job_ok(p->job);
}

static bool read_values(struct parser *p, struct counter_set *set, struct counter_extras *extras)
{
	uint64_t kinds;

	if (!parse_decimal(p->line, &kinds))
		return true;
	if (!kinds || kinds > VALUE_KINDS)
		return lines_fail(
			&p->lines, PGO_ERR_MALFORMED,
			"expected a name or a number of value kinds (1 to 3), not %" PRIu64
			"; are there more counters than declared?",
			kinds);
	advance(p);
	while (kinds-- && read_sites(p, set, extras))
		;
	return job_ok(p->job);
}

static bool read_record(struct parser *p)
{
	if (p->line.at[0] == '\t')
		return expected(p, "a function's name");

	struct counter_record record = { .name = names_intern(&p->profile->names, p->line,
							      p->job) };
	struct counter_extras extras = { 0 };

	advance(p);
	record.hash = take_number(p, parse_any_base, "the function's hash");

	struct counter_set *set = set_for_hash(p->profile, record.hash);

	return read_counters(p, &record) && read_bitmap(p, &extras.bitmap) &&
	       read_values(p, set, &extras) && add_record(set, record, &extras, p->job);
}

static bool read_text(struct input *input)
{
	struct parser p = { lines_over(input->bytes, input->job), input->profile, input->job };

	p.profile->format = FORMAT_COUNTER_TEXT;
	p.profile->format_name = "instrumentation profile as text";
	advance(&p);

	bool ok = read_header(&p);

	while (ok && p.line.len)
		ok = read_record(&p);
	vec_free(&p.is_vtable);
	return job_ok(p.job) && sum_equal_records(p.profile, p.job);
}

const struct reader counter_text_reader = { recognises, read_text };
