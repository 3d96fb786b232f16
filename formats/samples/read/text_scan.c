/* Parses each line of sample text into tokens, and says what a faulty line should look like. */
#include "formats/samples/read/text_scan.h"

#include "formats/lines.h"
#include "src/names/symbols/bytes.h"

struct scanner {
	struct piece *piece;
	struct lines lines;
	size_t depth;
};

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

/* Get the next line that is not a comment, without its indentation. */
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

static bool expected(struct scanner *s, const char *form)
{
	if (!s->lines.rest.len && s->lines.rest.at[-1] != '\n')
		return lines_fail(&s->lines, PGO_ERR_TRUNCATED, "cut short: expected %s", form);
	return lines_fail(&s->lines, PGO_ERR_MALFORMED, "expected %s", form);
}

static bool emit(struct scanner *s, enum token_kind kind, struct token token)
{
	token.kind = kind;
	token.hash = token.name.at ? hash_text(token.name) : 0;
	token.line = (uint32_t)s->lines.number;
	token.depth = (uint32_t)MIN(s->depth, LIMIT_DEPTH);
	return vec_push(&s->piece->tokens, token) || job_no_memory(s->lines.job);
}

static bool scan_header(struct scanner *s, struct text line)
{
	struct token header = { line };

	if (!take_last_number(&header.name, &header.head) ||
	    !take_last_number(&header.name, &header.count))
		return expected(s, "NAME:TOTAL:HEAD, with numbers below 2^64, or an indented line");
	return emit(s, TOKEN_HEADER, header);
}

/* A name may hold colons and spaces: it ends at the first ":DIGITS" that ends a word. */
static bool take_named_count(struct text *list, struct token *token)
{
	struct text rest = skip_spaces(*list);

	for (size_t at = 0; (at += text_find(text_from(rest, at), ':') + 1) < rest.len;) {
		size_t end = at + count_digits(text_from(rest, at));

		if (end > at && (end == rest.len || rest.at[end] == ' ')) {
			token->name = text_slice(rest, 0, at - 1);
			*list = text_from(rest, end);
			return parse_decimal(text_slice(rest, at, end), &token->count);
		}
	}
	return false;
}

static bool scan_list(struct scanner *s, enum token_kind kind, struct token token, struct text list)
{
	while (list.len) {
		if (!take_named_count(&list, &token))
			return expected(s, "NAME:COUNT, with a count below 2^64");
		if (!emit(s, kind, token))
			return false;
	}
	return true;
}

static bool scan_located(struct scanner *s, struct text line)
{
	struct text vtables = TEXT("vtables ");
	struct token token = { 0 };

	if (!take_location(&line, &token.location) || line.at[0] == ' ')
		return expected(s,
				"OFFSET[.DISCRIMINATOR], a colon, one space and a count or name");

	size_t digits = count_digits(line);

	if (digits && (digits == line.len || line.at[digits] == ' ')) {
		if (!parse_decimal(text_slice(line, 0, digits), &token.count))
			return expected(s, "a count below 2^64");
		return emit(s, TOKEN_LINE, token) &&
		       scan_list(s, TOKEN_TARGET, token, text_from(line, digits));
	}
	if (text_starts_with(line, vtables))
		return scan_list(s, TOKEN_VTABLE, token, text_from(line, vtables.len));
	token.name = line;
	if (!take_last_number(&token.name, &token.count))
		return expected(s, "a count, or the NAME:TOTAL of an inlined function");
	return emit(s, TOKEN_INLINED, token);
}

static bool is_setting(struct text line, struct text key, uint64_t *value)
{
	return text_starts_with(line, key) &&
	       parse_decimal(skip_spaces(text_from(line, key.len)), value);
}

static bool scan_metadata(struct scanner *s, struct text line)
{
	uint64_t checksum = 0, attributes = 0;

	if (text_equal(line, TEXT("!Flat")))
		return emit(s, TOKEN_FLAT, (struct token){ 0 });
	if (!is_setting(line, TEXT("!CFGChecksum:"), &checksum) &&
	    !(is_setting(line, TEXT("!Attributes:"), &attributes) && attributes <= UINT32_MAX))
		return expected(s, "!CFGChecksum: NUMBER, !Attributes: NUMBER or !Flat");
	return emit(s, TOKEN_METADATA,
		    (struct token){ .count = checksum, .attributes = (uint32_t)attributes });
}

/* create_llvm_prof has written raw memory, including line breaks, in place of names. A line that
 * holds a NUL and lacks its final number is therefore joined with the lines after it. */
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

static bool scan_line(struct scanner *s, struct text line)
{
	if (line.at[0] == '\t')
		return lines_fail(&s->lines, PGO_ERR_MALFORMED, "%s",
				  "indented with a tab; use one space for each level");
	rejoin_garbled(&s->lines, &line);
	if (!s->depth)
		return scan_header(s, line);
	return line.at[0] == '!' ? scan_metadata(s, line) : scan_located(s, line);
}

void scan_piece(struct piece *piece, size_t lines_before)
{
	struct scanner s = { piece, lines_over(piece->text, &piece->job) };

	piece->job = (struct job){ 0 };
	piece->tokens.len = 0;
	s.lines.number = lines_before;
	for (struct text line; next_line(&s.lines, &line, &s.depth) && scan_line(&s, line);)
		continue;
	piece->lines = s.lines.number - lines_before;
}

struct text take_piece(struct text *rest, size_t size)
{
	size_t last_line = MIN(size, rest->len);
	size_t end = last_line + text_find(text_from(*rest, last_line), '\n') + 1;
	struct text piece = text_slice(*rest, 0, MIN(end, rest->len));

	/* A garbled name may continue on the next line, so do not split the text here. */
	if (piece.len < rest->len && !is_digit(piece.at[piece.len - 2]) &&
	    text_find(piece, '\0') < piece.len)
		piece = *rest;
	*rest = text_from(*rest, piece.len);
	return piece;
}

/* A broken first header is still recognised by the line after it, and gets a useful message. */
bool looks_like_sample_text(struct text bytes)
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
