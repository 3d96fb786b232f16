/* Recognises Itanium names, which are the only part of a symbol that the outline shows. */
#include "src/names/grammar/itanium.h"

#include "src/names/symbols/shorten.h"

struct text itanium_source_name(struct itanium *parser)
{
	struct scan *scan = &parser->scan;
	size_t prefix = scan->at;

	if (peek(scan) == '0')
		scan_refuse(scan, 0);
	return scan_bytes(scan, scan_decimal(scan), prefix);
}

static inline void abi_tags(struct itanium *parser)
{
	while (take(&parser->scan, 'B')) {
		struct buffer *outline = pause_outline(&parser->scan);

		itanium_source_name(parser);
		parser->scan.outline = outline;
	}
}

/* An underscore that is not followed by a number belongs to the enclosing production. */
static void discriminator(struct scan *scan)
{
	if (peek(scan) != '_')
		return;
	if (is_digit(peek_at(scan, 1))) {
		scan->at += 2;
	} else if (peek_at(scan, 1) == '_' && is_digit(peek_at(scan, 2))) {
		scan->at += 2;
		skip_digits(scan);
		expect(scan, '_');
	}
}

static void remember_class(struct itanium *parser, size_t start)
{
	parser->class_name.start = start;
	parser->class_name.len = parser->scan.outline->len - start;
}

static void emit_class_name(struct itanium *parser)
{
	struct buffer *outline = parser->scan.outline;
	char *copy = outline ? buffer_extend(outline, parser->class_name.len) : NULL;

	if (copy) {
		memcpy(copy, outline->at + parser->class_name.start, parser->class_name.len);
		parser->class_name.len = 0;
	}
}

static void standard_abbreviation(struct itanium *parser)
{
	static const char codes[] = "absiod";
	static const char *const names[] = { "allocator", "basic_string", "string",
					     "istream",   "ostream",      "iostream" };
	struct scan *scan = &parser->scan;
	const char *code = strchr(codes, peek(scan));

	if (!code) {
		scan_refuse(scan, 0);
		return;
	}
	scan->at++;
	if (!scan->outline)
		return;
	emit(scan, "std::");

	size_t start = scan->outline->len;

	/* A constructor has the name of the template, not of the typedef. */
	if (*code != 'a' && *code != 'b' && is_one_of(peek(scan), "CD"))
		emit(scan, "basic_");
	emit(scan, names[code - codes]);
	remember_class(parser, start);
}

/* Read the <seq-id> at `*at`, and return the index of its candidate. Large numbers saturate. */
static inline size_t sequence_index(struct text symbol, size_t *at)
{
	uint64_t value = 0;

	if (byte_at(symbol, *at) == '_')
		return 0;
	for (int byte; is_base36(byte = byte_at(symbol, *at)); ++*at)
		value = MIN(value * 36 + (unsigned)(byte - (is_digit(byte) ? '0' : 'A' - 10)),
			    INT32_MAX);
	return (size_t)value + 1;
}

bool itanium_refers_to_module(const struct itanium *parser)
{
	size_t at = parser->scan.at + 1, index = sequence_index(parser->scan.symbol, &at);

	return byte_at(parser->scan.symbol, at) == '_' &&
	       index < MIN(parser->candidates, MOST_CANDIDATES) && parser->known[index].is_module;
}

static void back_reference(struct itanium *parser)
{
	struct scan *scan = &parser->scan;
	size_t start = scan->at - 1, index = sequence_index(scan->symbol, &scan->at);

	expect(scan, '_');
	if (index >= parser->candidates + parser->disputed)
		scan_fail(scan, FLAW_BAD_REFERENCE, start);
	else if (index < MIN(parser->candidates, MOST_CANDIDATES))
		scan->referred += parser->known[index].size;
	if (scan->outline) {
		emit(scan, "?");
		scan->result.rough_outline = true;
	}
}

void itanium_substitution(struct itanium *parser)
{
	struct scan *scan = &parser->scan;
	uint64_t place = expanded_place(scan);

	scan->at++;
	if (!is_lower(peek(scan))) {
		back_reference(parser);
		return;
	}
	standard_abbreviation(parser);
	if (peek(scan) == 'B') {
		abi_tags(parser);
		add_candidate(parser, place);
	}
}

void itanium_module_name(struct itanium *parser)
{
	struct scan *scan = &parser->scan;
	struct buffer *outline = pause_outline(scan);
	uint64_t place = expanded_place(scan);

	parser->has_modules = true;
	if (take(scan, 'S'))
		back_reference(parser);
	else if (peek(scan) != 'W')
		scan_refuse(scan, 0);
	while (take(scan, 'W')) {
		take(scan, 'P');
		itanium_source_name(parser);
		add_candidate(parser, place);
		if (parser->candidates <= MOST_CANDIDATES)
			parser->known[parser->candidates - 1].is_module = true;
	}
	scan->outline = outline;
}

static unsigned operator_name(struct itanium *parser)
{
	struct scan *scan = &parser->scan;

	emit(scan, "operator");
	if (take_code(scan, "cv")) {
		emit(scan, peek(scan) == 'b' ? " bool" : " (type)");
		scan->result.rough_outline |= scan->outline && peek(scan) != 'b';
		parser->open_parameters = parser->in_conversion = true;
		parser->conversions++;
		itanium_type(parser);
		parser->in_conversion = false;
		return NAME_HAS_NO_RETURN_TYPE;
	}
	if (peek(scan) == 'v' && is_digit(peek_at(scan, 1))) {
		scan->at += 2;
		emit(scan, " ");
		emit_text(scan, itanium_source_name(parser));
	} else if (take_code(scan, "li")) {
		emit(scan, "\"\" ");
		emit_text(scan, itanium_source_name(parser));
	} else {
		const struct operator_code *code = itanium_operator(parser);

		if (code && code->spelling)
			emit(scan, code->spelling);
		else if (code)
			scan_fail(scan, FLAW_UNKNOWN_CODE, scan->at - 2);
		else
			scan_refuse(scan, !is_word(peek_at(scan, 1)));
	}
	return 0;
}

static unsigned ctor_dtor_name(struct itanium *parser)
{
	struct scan *scan = &parser->scan;
	bool destructor = peek(scan) == 'D';

	scan->at++;

	bool inherited = !destructor && take(scan, 'I');

	if (is_one_of(peek(scan), destructor ? "01245" : "12345"))
		scan->at++;
	else
		scan_refuse(scan, 0);
	emit(scan, destructor ? "~" : "");
	emit_class_name(parser);
	if (inherited)
		itanium_type(parser);
	return NAME_HAS_NO_RETURN_TYPE;
}

/* The first lambda or unnamed type in a scope has no number, and the second has the number 0. */
static void emit_serial_number(struct scan *scan, const char *words)
{
	size_t number = is_digit(peek(scan)) ? scan_decimal(scan) + 2 : 1;

	expect(scan, '_');
	if (scan->outline && !scan->result.flaw)
		buffer_printf(scan->outline, "{%s#%zu}", words, number);
}

static void lambda_signature(struct itanium *parser)
{
	struct scan *scan = &parser->scan;
	struct buffer *outline = pause_outline(scan);

	parser->open_parameters = true;
	itanium_template_head(parser);
	do {
		if (take(scan, 'Q'))
			itanium_expression(parser);
		else
			itanium_type(parser);
	} while (until(scan, 'E'));
	scan->outline = outline;
}

static void unnamed_type_name(struct itanium *parser)
{
	struct scan *scan = &parser->scan;

	if (take_code(scan, "Ul")) {
		lambda_signature(parser);
		emit_serial_number(scan, "lambda");
	} else if (take_code(scan, "Ut")) {
		uint64_t place = expanded_place(scan);

		emit_serial_number(scan, "unnamed type");
		add_candidate(parser, place);
	} else if (take_code(scan, "Ub")) {
		emit_serial_number(scan, "block");
	} else {
		scan_refuse(scan, 1);
	}
}

static void structured_binding(struct itanium *parser)
{
	struct scan *scan = &parser->scan;
	const char *before = "[";

	do {
		emit(scan, before);
		emit_text(scan, itanium_source_name(parser));
		before = ", ";
	} while (until(scan, 'E'));
	emit(scan, "]");
}

static void identifier(struct itanium *parser)
{
	struct scan *scan = &parser->scan;
	struct text name = itanium_source_name(parser);

	if (!scan->outline)
		return;
	if (text_starts_with(name, TEXT("_GLOBAL__N")))
		emit(scan, "(anonymous namespace)");
	else if (is_inline_namespace(name) && peek(scan) != 'E' &&
		 text_ends_with(buffer_text(scan->outline), TEXT("::")))
		scan->outline->len -= TEXT("::").len;
	else
		emit_text(scan, name);
}

unsigned itanium_unqualified_name(struct itanium *parser)
{
	struct scan *scan = &parser->scan;
	size_t start = scan->outline ? scan->outline->len : 0;
	unsigned traits = 0;

	if (starts_module_name(parser))
		itanium_module_name(parser);
	take(scan, 'F'); /* a friend with constraints */

	bool internal = take(scan, 'L');
	int byte = peek(scan);

	if (is_digit(byte)) {
		identifier(parser);
		if (internal)
			discriminator(scan);
	} else if (is_lower(byte)) {
		traits = operator_name(parser);
	} else if (take_code(scan, "DC")) {
		structured_binding(parser);
	} else if (byte == 'C' || byte == 'D') {
		traits = ctor_dtor_name(parser);
	} else if (byte == 'U') {
		unnamed_type_name(parser);
	} else {
		scan_refuse(scan, 0);
	}
	if (scan->outline && scan->outline->len >= start && !traits)
		remember_class(parser, start);
	else if (scan->outline)
		parser->class_name.len = 0;
	abi_tags(parser);
	return traits;
}

/* Read a component that can only come first in a nested name. Returns false if there is none. */
static bool special_prefix(struct itanium *parser)
{
	struct scan *scan = &parser->scan;
	uint64_t place = expanded_place(scan);

	if (take_code(scan, "St")) {
		emit(scan, "std");
	} else if (peek(scan) == 'S' && !starts_module_name(parser)) {
		itanium_substitution(parser);
	} else if (peek(scan) == 'T') {
		itanium_template_param(parser);
		add_candidate(parser, place);
	} else if (peek(scan) == 'D' && is_one_of(peek_at(scan, 1), "tTy")) {
		itanium_type(parser);
		add_candidate(parser, place);
	} else {
		return false;
	}
	return true;
}

static unsigned nested_name(struct itanium *parser)
{
	struct scan *scan = &parser->scan;
	uint64_t place = expanded_place(scan);
	unsigned traits = 0;

	if (!take(scan, 'H')) { /* an explicit object parameter */
		skip_cv_qualifiers(scan);
		if (!take(scan, 'R'))
			take(scan, 'O');
	}
	for (bool scoped = special_prefix(parser); !scan->result.flaw; scoped = true) {
		if (scoped && peek(scan) == 'I' && !(traits & NAME_IS_TEMPLATE)) {
			itanium_template_args(parser);
			traits |= NAME_IS_TEMPLATE;
		} else {
			if (scoped) {
				take(scan, 'M'); /* the member whose initialiser holds a lambda */
				emit(scan, "::");
			}
			traits = itanium_unqualified_name(parser);
		}
		if (take(scan, 'E'))
			break;
		add_candidate(parser, place);
	}
	return traits;
}

static unsigned local_name(struct itanium *parser)
{
	struct scan *scan = &parser->scan;
	unsigned traits = 0;

	itanium_encoding(parser);
	expect(scan, 'E');
	emit(scan, "::");
	if (peek(scan) == 's' && !is_lower(peek_at(scan, 1))) {
		scan->at++;
		emit(scan, "string literal");
	} else {
		if (peek(scan) == 'd' && (peek_at(scan, 1) == '_' || is_digit(peek_at(scan, 1)))) {
			scan->at++;
			emit_serial_number(scan, "default arg");
			emit(scan, "::");
		}
		traits = itanium_name(parser);
	}
	discriminator(scan);
	return traits;
}

static unsigned unscoped_name(struct itanium *parser)
{
	struct scan *scan = &parser->scan;
	uint64_t place = expanded_place(scan);

	if (take_code(scan, "St")) {
		emit(scan, "std::");
	} else if (peek(scan) == 'S' && !starts_module_name(parser)) {
		itanium_substitution(parser);
		itanium_template_args(parser);
		return NAME_IS_TEMPLATE;
	}

	unsigned traits = itanium_unqualified_name(parser);

	if (peek(scan) != 'I')
		return traits;
	add_candidate(parser, place);
	itanium_template_args(parser);
	return traits | NAME_IS_TEMPLATE;
}

unsigned itanium_name(struct itanium *parser)
{
	struct scan *scan = &parser->scan;

	if (!descend(scan))
		return 0;

	unsigned traits = take(scan, 'N')   ? nested_name(parser)
			  : take(scan, 'Z') ? local_name(parser)
					    : unscoped_name(parser);

	scan->depth--;
	return traits;
}
