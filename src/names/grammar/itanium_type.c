/* Recognises Itanium types, and the arguments and parameters of templates. */
#include "src/names/grammar/itanium.h"

static inline bool starts_function_type(const struct scan *scan)
{
	return peek(scan) == 'F' || (peek(scan) == 'D' && is_one_of(peek_at(scan, 1), "oOwx"));
}

static void function_type(struct itanium *parser)
{
	struct scan *scan = &parser->scan;

	if (take_code(scan, "DO")) {
		itanium_expression(parser);
		expect(scan, 'E');
	} else if (take_code(scan, "Dw")) {
		while (until(scan, 'E'))
			itanium_type(parser);
	} else {
		take_code(scan, "Do");
	}
	take_code(scan, "Dx");
	expect(scan, 'F');
	take(scan, 'Y');
	itanium_type(parser);
	do
		itanium_type(parser);
	while (!take_code(scan, "RE") && !take_code(scan, "OE") && until(scan, 'E'));
}

/* Read the size of an array, a vector or a _BitInt. */
static void dimension(struct itanium *parser)
{
	struct scan *scan = &parser->scan;

	if (is_digit(peek(scan)))
		skip_digits(scan);
	else if (peek(scan) != '_')
		itanium_expression(parser);
	expect(scan, '_');
}

static void vector_type(struct itanium *parser)
{
	struct scan *scan = &parser->scan;

	if (peek(scan) == '_' && is_one_of(peek_at(scan, 1), "LT"))
		scan->at++;
	dimension(parser);
	if (!take(scan, 'p')) /* AltiVec's pixel */
		itanium_type(parser);
}

static void one_of(struct scan *scan, const char *bytes)
{
	if (is_one_of(peek(scan), bytes))
		scan->at++;
	else
		scan_refuse(scan, 0);
}

/* Read the rest of a type that starts with D. Returns whether it is a substitution candidate. */
static bool d_type(struct itanium *parser)
{
	struct scan *scan = &parser->scan;
	int code = peek(scan);

	one_of(scan, "defhisuacnFSARBUvptTkKy");
	switch (code) {
	case 'a':
	case 'c':
	case 'n':
		parser->disputed++;
		return false;
	case 'F':
		scan_decimal(scan);
		one_of(scan, "_xb");
		return false;
	case 'S': /* saturating, then a fixed-point type */
		expect(scan, 'D');
		one_of(scan, "AR");
		/* fall through */
	case 'A':
	case 'R':
		one_of(scan, "stijlm");
		return false;
	case 'B':
	case 'U':
		dimension(parser);
		return true;
	case 'v':
		vector_type(parser);
		return true;
	case 'p':
		itanium_type(parser);
		return true;
	case 'y': /* an element of a pack */
		itanium_type(parser);
		itanium_expression(parser);
		return true;
	case 't':
	case 'T':
		itanium_expression(parser);
		expect(scan, 'E');
		return true;
	case 'k':
	case 'K':
		parser->open_parameters = true;
		itanium_name(parser);
		return true;
	default:
		return false;
	}
}

static void vendor_qualified_type(struct itanium *parser)
{
	struct text qualifier = itanium_source_name(parser);

	/* Against the ABI, clang writes these after the parameter that they qualify. */
	if (text_starts_with(qualifier, TEXT("pass_object_size")) ||
	    text_starts_with(qualifier, TEXT("pass_dynamic_object_size")))
		return;
	optional_template_args(parser);
	itanium_type(parser);
}

static void cv_qualified_type(struct itanium *parser)
{
	skip_cv_qualifiers(&parser->scan);
	if (starts_function_type(&parser->scan)) {
		parser->disputed++;
		function_type(parser);
	} else {
		itanium_type(parser);
	}
}

void itanium_template_param(struct itanium *parser)
{
	struct scan *scan = &parser->scan;
	size_t start = scan->at++;

	if (take(scan, 'L')) {
		parser->open_parameters = true;
		scan_decimal(scan);
		expect(scan, '_');
	}

	size_t index = is_digit(peek(scan)) ? scan_decimal(scan) + 1 : 0;

	expect(scan, '_');
	if (index >= parser->most_arguments && !parser->open_parameters)
		scan_fail(scan, FLAW_UNKNOWN_CODE, start);
	scan->referred += parser->largest_argument;
	/* Within a conversion operator, libiberty reads the arguments that follow twice. */
	parser->reparsed_lists += parser->conversions && peek(scan) == 'I';
}

static void t_type(struct itanium *parser, bool in_conversion)
{
	struct scan *scan = &parser->scan;
	uint64_t place = expanded_place(scan);

	if (take_code(scan, "Ts") || take_code(scan, "Tu") || take_code(scan, "Te")) {
		itanium_name(parser);
		return;
	}
	itanium_template_param(parser);
	if (peek(scan) == 'I' && !in_conversion) {
		add_candidate(parser, place);
		itanium_template_args(parser);
	}
}

/* Read a type that starts with S. Returns whether it is a substitution candidate. */
static bool s_type(struct itanium *parser)
{
	struct scan *scan = &parser->scan;

	if (peek_at(scan, 1) == 't' || starts_module_name(parser)) {
		itanium_name(parser);
		return true;
	}
	itanium_substitution(parser);
	if (peek(scan) != 'I')
		return false;
	itanium_template_args(parser);
	return true;
}

/* Read any type of more than one letter. Returns whether it is a substitution candidate. */
static bool compound_type(struct itanium *parser, bool in_conversion)
{
	struct scan *scan = &parser->scan;
	int code = peek(scan);

	if (starts_function_type(scan)) {
		function_type(parser);
	} else if (code == 'S') {
		return s_type(parser);
	} else if (code == 'N' || is_digit(code) || code == 'Z' || code == 'W' ||
		   (code == 'U' && is_lower(peek_at(scan, 1)))) {
		itanium_name(parser);
	} else if (code == 'P' || code == 'R' || code == 'O' || code == 'C' || code == 'G') {
		scan->at++;
		parser->references += (code == 'R' || code == 'O') && is_one_of(peek(scan), "TS");
		parser->in_conversion = in_conversion;
		itanium_type(parser);
	} else if (code == 'K' || code == 'V' || code == 'r') {
		parser->in_conversion = in_conversion;
		cv_qualified_type(parser);
	} else if (code == 'T') {
		t_type(parser, in_conversion);
	} else if (take(scan, 'D')) {
		return d_type(parser);
	} else if (take(scan, 'A')) {
		dimension(parser);
		parser->in_conversion = in_conversion;
		itanium_type(parser);
	} else if (take(scan, 'M')) {
		itanium_type(parser);
		parser->in_conversion = in_conversion;
		itanium_type(parser);
	} else if (take(scan, 'U')) {
		vendor_qualified_type(parser);
	} else if (take(scan, 'u')) {
		itanium_source_name(parser);
		parser->disputed += peek(scan) == 'I';
		optional_template_args(parser);
	} else {
		scan_refuse(scan, 0);
	}
	return true;
}

static bool is_builtin_type(int code)
{
	return is_lower(code) && code != 'k' && (code < 'p' || code > 'r') && code != 'u';
}

void itanium_type(struct itanium *parser)
{
	struct scan *scan = &parser->scan;

	if (is_builtin_type(peek(scan))) {
		scan->at++;
		return;
	}
	if (!descend(scan))
		return;

	struct buffer *outline = pause_outline(scan);
	uint64_t place = expanded_place(scan);
	bool in_conversion = parser->in_conversion, naming_entity = parser->naming_entity;

	parser->in_conversion = parser->naming_entity = false;
	if (compound_type(parser, in_conversion))
		add_candidate(parser, place);
	parser->naming_entity = naming_entity;
	scan->outline = outline;
	scan->depth--;
}

static bool starts_param_decl(const struct scan *scan)
{
	return peek(scan) == 'T' && is_one_of(peek_at(scan, 1), "yknpt");
}

static void template_param_decl(struct itanium *parser)
{
	struct scan *scan = &parser->scan;

	parser->open_parameters = true;
	if (!descend(scan))
		return;
	take_code(scan, "Tp");
	if (take_code(scan, "Tk")) {
		parser->disputed++;
		itanium_name(parser);
	} else if (take_code(scan, "Tn")) {
		itanium_type(parser);
	} else if (take_code(scan, "Tt")) {
		itanium_template_head(parser);
		expect(scan, 'E');
	} else if (!take_code(scan, "Ty")) {
		scan_refuse(scan, peek(scan) == 'T');
	}
	scan->depth--;
}

void itanium_template_head(struct itanium *parser)
{
	while (starts_param_decl(&parser->scan))
		template_param_decl(parser);
	if (take(&parser->scan, 'Q'))
		itanium_expression(parser);
}

static void argument_pack(struct itanium *parser)
{
	struct scan *scan = &parser->scan;
	uint64_t indirect = 0;

	parser->has_empty_pack |= peek(scan) == 'E';
	while (until(scan, 'E')) {
		indirect += is_one_of(peek(scan), "TSDXJI");
		itanium_template_arg(parser);
	}
	parser->pack_product = MIN(parser->pack_product * MAX(indirect, 1), LARGEST_EXPANSION);
}

void itanium_template_arg(struct itanium *parser)
{
	struct scan *scan = &parser->scan;

	if (!descend(scan))
		return;

	struct buffer *outline = pause_outline(scan);

	if (starts_param_decl(scan))
		template_param_decl(parser);
	if (peek(scan) == 'L') {
		itanium_literal(parser);
	} else if (take(scan, 'X')) {
		itanium_expression(parser);
		expect(scan, 'E');
	} else if (take(scan, 'J') || take(scan, 'I')) { /* I is from GCC before 4.7 */
		argument_pack(parser);
	} else {
		itanium_type(parser);
	}
	scan->outline = outline;
	scan->depth--;
}

void itanium_template_args(struct itanium *parser)
{
	struct scan *scan = &parser->scan;
	struct buffer *outline = pause_outline(scan);
	bool naming_entity = parser->naming_entity;
	uint32_t largest = 0;
	size_t count = 0;

	parser->naming_entity = false;
	parser->argument_lists++;
	expect(scan, 'I');
	for (; until(scan, 'E'); count++) {
		uint64_t place = expanded_place(scan);

		if (take(scan, 'Q')) {
			parser->open_parameters = true;
			itanium_expression(parser);
		} else {
			itanium_template_arg(parser);
		}
		largest = MAX(largest, expanded_since(scan, place));
	}
	if (naming_entity) {
		parser->most_arguments = MAX(parser->most_arguments, count);
		parser->largest_argument = MAX(parser->largest_argument, largest);
	}
	parser->naming_entity = naming_entity;
	scan->outline = outline;
}
