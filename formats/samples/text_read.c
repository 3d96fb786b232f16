/* The text form of a sample profile, in which indentation is the depth of inlining. */
#include "formats/lines.h"
#include "formats/samples/common.h"

struct text_reader {
	struct lines lines;
	struct names *names;
	struct sample_builder *builder;
};

static bool is_digit(char byte)
{
	return byte >= '0' && byte <= '9';
}

static size_t count_digits(struct text text)
{
	size_t count = 0;

	while (count < text.len && is_digit(text.at[count]))
		count++;
	return count;
}

static struct text skip_spaces(struct text text)
{
	while (text.len && text.at[0] == ' ')
		text = text_from(text, 1);
	return text;
}

/* Cut ":NUMBER" off the end. */
static bool take_last_number(struct text *text, uint64_t *number)
{
	size_t colon = text_find_last(*text, ':');

	if (colon == text->len || !parse_decimal(text_from(*text, colon + 1), number))
		return false;
	text->len = colon;
	return true;
}

/* Cut "LOCATION: " off the start. */
static bool take_location(struct text *text, struct location *location)
{
	size_t colon = 0;

	while (colon < text->len && text->at[colon] != ':')
		colon++;
	if (colon + 2 >= text->len || text->at[colon + 1] != ' ' ||
	    !parse_location(text_slice(*text, 0, colon), location))
		return false;
	*text = text_from(*text, colon + 2);
	return true;
}

/* The next line that is no comment, without its indentation. */
static bool next_line(struct lines *lines, struct text *line, size_t *depth)
{
	for (struct text whole; lines_next(lines, &whole);) {
		*line = skip_spaces(whole);
		*depth = whole.len - line->len;
		if (line->at[0] != '#')
			return true;
	}
	return false;
}

static bool expected(struct text_reader *r, const char *form)
{
	if (!r->lines.rest.len && r->lines.rest.at[-1] != '\n')
		return lines_fail(&r->lines, PGO_ERR_TRUNCATED, "cut short: expected %s", form);
	return lines_fail(&r->lines, PGO_ERR_MALFORMED, "expected %s", form);
}

static bool within_depth(struct text_reader *r)
{
	return !nests_too_deep(r->builder) || lines_fail(&r->lines, PGO_ERR_LIMIT, TOO_DEEP);
}

static bool intern(struct text_reader *r, struct text text, name_id *name)
{
	*name = names_intern(r->names, text, r->lines.job);
	return *name != NONE;
}

static bool read_header(struct text_reader *r, struct text line)
{
	struct record_key key = { 0 };
	uint64_t head, total;

	if (!take_last_number(&line, &head) || !take_last_number(&line, &total))
		return expected(r, "NAME:TOTAL:HEAD, with numbers below 2^64, or an indented line");
	return (is_context(line) ? parse_context(line, r->names, r->builder, &key)
				 : intern(r, line, &key.name)) &&
	       builder_record(r->builder, key, head, total) && within_depth(r);
}

/* A name may hold colons and spaces: it ends at the first ":DIGITS" that ends a word. */
static bool take_named_count(struct text_reader *r, struct text *list, name_id *name,
			     uint64_t *count)
{
	struct text rest = skip_spaces(*list);

	for (size_t at = 0; (at += text_find(text_from(rest, at), ':') + 1) < rest.len;) {
		size_t end = at + count_digits(text_from(rest, at));

		if (end == at || (end < rest.len && rest.at[end] != ' '))
			continue;
		if (!parse_decimal(text_slice(rest, at, end), count))
			break;
		*list = text_from(rest, end);
		return intern(r, text_slice(rest, 0, at - 1), name);
	}
	return expected(r, "NAME:COUNT, with a count below 2^64");
}

static bool read_body_line(struct text_reader *r, struct location location, struct text digits,
			   struct text targets)
{
	uint64_t count;

	if (!parse_decimal(digits, &count))
		return expected(r, "a count below 2^64");
	if (!builder_line(r->builder, location, count))
		return false;
	while (targets.len) {
		name_id name;

		if (!take_named_count(r, &targets, &name, &count))
			return false;

		uint64_t *calls = builder_target(r->builder, name);

		if (!calls)
			return false;
		*calls = count; /* within one line the last wins, as in LLVM */
	}
	return true;
}

static bool read_vtables(struct text_reader *r, struct location location, struct text list)
{
	while (list.len) {
		name_id name;
		uint64_t count;

		if (!take_named_count(r, &list, &name, &count) ||
		    !builder_vtable(r->builder, location, name, count))
			return false;
	}
	return true;
}

static bool read_located(struct text_reader *r, struct text line)
{
	struct location location;
	struct text vtables = TEXT("vtables ");
	uint64_t total;
	name_id name;

	if (!take_location(&line, &location) || line.at[0] == ' ')
		return expected(r,
				"OFFSET[.DISCRIMINATOR], a colon, one space and a count or name");

	size_t digits = count_digits(line);

	if (digits && (digits == line.len || line.at[digits] == ' '))
		return read_body_line(r, location, text_slice(line, 0, digits),
				      text_from(line, digits));
	if (text_starts_with(line, vtables))
		return read_vtables(r, location, text_from(line, vtables.len));
	if (!take_last_number(&line, &total))
		return expected(r, "a count, or the NAME:TOTAL of an inlined function");
	return intern(r, line, &name) && builder_inline(r->builder, location, name, total) &&
	       within_depth(r);
}

static bool is_setting(struct text line, struct text key, uint64_t *value)
{
	return text_starts_with(line, key) &&
	       parse_decimal(skip_spaces(text_from(line, key.len)), value);
}

static bool read_metadata(struct text_reader *r, struct text line)
{
	struct sample_set *set = r->builder->set;
	uint64_t checksum = 0, attributes = 0;

	if (!text_equal(line, TEXT("!Flat")) &&
	    !is_setting(line, TEXT("!CFGChecksum:"), &checksum) &&
	    !(is_setting(line, TEXT("!Attributes:"), &attributes) && attributes <= UINT32_MAX))
		return expected(r, "!CFGChecksum: NUMBER, !Attributes: NUMBER or !Flat");
	if (checksum && r->builder->open.len == 1)
		set->flags |= SAMPLES_PROBES;
	if (attributes & ATTRIBUTE_SHOULD_INLINE)
		set->flags |= SAMPLES_PREINLINED;
	return builder_annotate(r->builder,
				(struct frame_metadata){ checksum, (uint32_t)attributes });
}

/* create_llvm_prof has written raw memory in place of names, line ends and all. A line that holds
 * a NUL and lacks its final number is taken to go on. */
static void rejoin_garbled(struct lines *lines, struct text *line)
{
	uint64_t number;

	if (is_digit(line->at[line->len - 1]) || text_find(*line, '\0') == line->len)
		return;
	for (struct text more; line->len <= LIMIT_NAME && lines_next(lines, &more);) {
		line->len = (size_t)(more.at - line->at) + more.len;
		if (take_last_number(&more, &number))
			break;
	}
}

static bool read_line(struct text_reader *r, struct text line, size_t depth)
{
	if (line.at[0] == '\t')
		return lines_fail(&r->lines, PGO_ERR_MALFORMED,
				  "indented with a tab; use one space for each level");
	rejoin_garbled(&r->lines, &line);
	if (!depth)
		return read_header(r, line);
	if (!r->builder->open.len)
		return expected(r, "a function's NAME:TOTAL:HEAD, not indented");
	builder_close_to(r->builder, depth);
	return line.at[0] == '!' ? read_metadata(r, line) : read_located(r, line);
}

static bool read_sample_text(struct input *input)
{
	struct sample_builder builder = sample_reading_start(input);
	struct text_reader reader = { lines_over(input->bytes, input->job), &input->profile->names,
				      &builder };
	struct text line;
	size_t depth;

	input->profile->format = FORMAT_SAMPLE_TEXT;
	input->profile->format_name = "sample profile, text";
	while (next_line(&reader.lines, &line, &depth) && read_line(&reader, line, depth))
		continue;
	return sample_reading_finish(input, &builder);
}

/* A broken first header is still recognised by the line after it, and gets a useful message. */
static bool recognises(struct text bytes)
{
	struct job job = { 0 };
	struct lines lines = lines_over(bytes, &job);
	struct text line;
	struct location location;
	size_t depth;
	uint64_t head, total;

	if (!next_line(&lines, &line, &depth) || text_find(line, ':') == line.len)
		return false;
	if (take_last_number(&line, &head) && take_last_number(&line, &total))
		return true;
	return next_line(&lines, &line, &depth) && depth && take_location(&line, &location);
}

const struct reader sample_text_reader = { recognises, read_sample_text };
