/* Recognises the Itanium expressions in template arguments, decltype and constraints. */
#include "src/names/grammar/itanium.h"

#include <stdlib.h>

/* This table is sorted by code, for bsearch(). */
static const struct operator_code operators[] = {
	{ "aN", "ee", "&=" },
	{ "aS", "ee", "=" },
	{ "aa", "ee", "&&" },
	{ "ad", "e", "&" },
	{ "an", "ee", "&" },
	{ "at", "t" },
	{ "aw", "e", " co_await" },
	{ "az", "e" },
	{ "cc", "te" },
	{ "cl", "e*", "()" },
	{ "cm", "ee", "," },
	{ "co", "e", "~" },
	{ "cp", "e*" },
	{ "dV", "ee", "/=" },
	{ "dX", "eee" },
	{ "da", "e", " delete[]" },
	{ "dc", "te" },
	{ "de", "e", "*" },
	{ "di", "ee" },
	{ "dl", "e", " delete" },
	{ "ds", "ee" },
	{ "dt", "ee" },
	{ "dv", "ee", "/" },
	{ "dx", "ee" },
	{ "eO", "ee", "^=" },
	{ "eo", "ee", "^" },
	{ "eq", "ee", "==" },
	{ "fL", "oee" },
	{ "fR", "oee" },
	{ "fl", "oe" },
	{ "fr", "oe" },
	{ "ge", "ee", ">=" },
	{ "gs", "e" },
	{ "gt", "ee", ">" },
	{ "il", "*" },
	{ "ix", "ee", "[]" },
	{ "lS", "ee", "<<=" },
	{ "le", "ee", "<=" },
	{ "ls", "ee", "<<" },
	{ "lt", "ee", "<" },
	{ "mI", "ee", "-=" },
	{ "mL", "ee", "*=" },
	{ "mc", "tes" },
	{ "mi", "ee", "-" },
	{ "ml", "ee", "*" },
	{ "mm", "_e", "--" },
	{ "na", "n", " new[]" },
	{ "ne", "ee", "!=" },
	{ "ng", "e", "-" },
	{ "nt", "e", "!" },
	{ "nw", "n", " new" },
	{ "nx", "e" },
	{ "oR", "ee", "|=" },
	{ "oo", "ee", "||" },
	{ "or", "ee", "|" },
	{ "pL", "ee", "+=" },
	{ "pl", "ee", "+" },
	{ "pm", "ee", "->*" },
	{ "pp", "_e", "++" },
	{ "ps", "e", "+" },
	{ "pt", "ee", "->" },
	{ "qu", "eee", "?" },
	{ "rM", "ee", "%=" },
	{ "rQ", "pr" },
	{ "rS", "ee", ">>=" },
	{ "rc", "te" },
	{ "rm", "ee", "%" },
	{ "rq", "r" },
	{ "rs", "ee", ">>" },
	{ "sP", "a" },
	{ "sZ", "e" },
	{ "sc", "te" },
	{ "so", "tes" },
	{ "sp", "e" },
	{ "ss", "ee", "<=>" },
	{ "st", "t" },
	{ "sy", "ee" },
	{ "sz", "e" },
	{ "te", "e" },
	{ "ti", "t" },
	{ "tl", "t*" },
	{ "tr", "" },
	{ "tw", "e" },
};

static int compare_codes(const void *code, const void *entry)
{
	return memcmp(code, ((const struct operator_code *)entry)->code, 2);
}

const struct operator_code *itanium_operator(struct itanium *parser)
{
	struct scan *scan = &parser->scan;
	char code[2] = { (char)peek(scan), (char)peek_at(scan, 1) };
	const struct operator_code *found =
		bsearch(code, operators, COUNT_OF(operators), sizeof *operators, compare_codes);

	scan->at += found ? 2 : 0;
	return found;
}

static void refuse_code(struct scan *scan)
{
	scan_refuse(scan, is_lower(peek(scan)) && !is_word(peek_at(scan, 1)));
}

static void expressions_until(struct itanium *parser, int closer)
{
	while (until(&parser->scan, closer))
		itanium_expression(parser);
}

static void new_expression(struct itanium *parser)
{
	struct scan *scan = &parser->scan;

	expressions_until(parser, '_');
	itanium_type(parser);
	if (take_code(scan, "pi") || take_code(scan, "il"))
		expressions_until(parser, 'E');
	else
		expect(scan, 'E');
}

static void requirement(struct itanium *parser)
{
	struct scan *scan = &parser->scan;

	if (take(scan, 'T')) {
		itanium_type(parser);
	} else if (take(scan, 'Q')) {
		itanium_expression(parser);
	} else {
		expect(scan, 'X');
		itanium_expression(parser);
		take(scan, 'N');
		if (take(scan, 'R')) {
			parser->disputed++;
			itanium_name(parser);
		}
	}
}

/* Read an offset, the members chosen in unions, and the mark for one past the end. */
static void subobject_path(struct scan *scan)
{
	take(scan, 'n');
	do
		skip_digits(scan);
	while (take(scan, '_'));
	take(scan, 'p');
	expect(scan, 'E');
}

static void operand(struct itanium *parser, char kind)
{
	struct scan *scan = &parser->scan;

	switch (kind) {
	case 'e':
		itanium_expression(parser);
		break;
	case 't':
		itanium_type(parser);
		break;
	case '*':
		expressions_until(parser, 'E');
		break;
	case '_': /* the prefix form of ++ or -- */
		take(scan, '_');
		break;
	case 'o': /* the operator of a fold expression */
		if (!itanium_operator(parser))
			refuse_code(scan);
		break;
	case 'n':
		new_expression(parser);
		break;
	case 'a':
		while (until(scan, 'E'))
			itanium_template_arg(parser);
		break;
	case 'p': /* the parameters of a requires-expression */
		while (until(scan, '_'))
			itanium_type(parser);
		break;
	case 'r':
		while (until(scan, 'E'))
			requirement(parser);
		break;
	default:
		subobject_path(scan);
	}
}

static void function_param(struct scan *scan)
{
	if (take_code(scan, "fL")) {
		scan_decimal(scan);
		expect(scan, 'p');
	} else if (take_code(scan, "fp") && take(scan, 'T')) {
		return;
	}
	skip_cv_qualifiers(scan);
	skip_digits(scan);
	expect(scan, '_');
}

/* GCC leaves out the "on" before an operator's name. */
static void base_unresolved_name(struct itanium *parser)
{
	struct scan *scan = &parser->scan;

	if (take_code(scan, "dn") && !is_digit(peek(scan))) {
		itanium_type(parser);
		return;
	}
	take_code(scan, "on");
	itanium_unqualified_name(parser);
	optional_template_args(parser);
}

static void scoped_unresolved_name(struct itanium *parser)
{
	struct scan *scan = &parser->scan;

	parser->has_ambiguous_scope |= is_digit(peek(scan));
	if (is_digit(peek(scan)) && !parser->gcc_scopes) {
		do {
			itanium_unqualified_name(parser);
			optional_template_args(parser);
		} while (until(scan, 'E'));
	} else {
		itanium_type(parser);
	}
	base_unresolved_name(parser);
}

static bool is_in_value(int byte)
{
	return is_hex(byte) || byte == '_' || byte == 'n';
}

void itanium_literal(struct itanium *parser)
{
	struct scan *scan = &parser->scan;

	scan->at++;
	if (take_code(scan, "_Z")) {
		itanium_encoding(parser);
	} else if (peek(scan) == '_') {
		scan_refuse(scan, 1);
	} else if (is_one_of(peek(scan), "bijlmcahstxynow")) {
		scan->at++;
		take(scan, 'n');
		scan_decimal(scan);
	} else {
		itanium_type(parser);
		scan->at = skip_while(scan->symbol, scan->at, is_in_value);
	}
	expect(scan, 'E');
}

static void any_expression(struct itanium *parser)
{
	struct scan *scan = &parser->scan;
	int first = peek(scan), second = peek_at(scan, 1);
	const struct operator_code *code;

	if (first == 'L') {
		itanium_literal(parser);
	} else if (first == 'T') {
		itanium_template_param(parser);
		optional_template_args(parser);
	} else if (first == 'f' &&
		   (second == 'p' || (second == 'L' && is_digit(peek_at(scan, 2))))) {
		function_param(scan);
	} else if (is_digit(first) || ((first == 'o' || first == 'd') && second == 'n')) {
		base_unresolved_name(parser);
	} else if (take_code(scan, "sr")) {
		scoped_unresolved_name(parser);
	} else if (take_code(scan, "cv")) {
		itanium_type(parser);
		operand(parser, take(scan, '_') ? '*' : 'e');
	} else if (take(scan, 'u')) {
		itanium_source_name(parser);
		operand(parser, 'a');
	} else if (first == 'v' && is_digit(second)) {
		itanium_unqualified_name(parser);
		for (int i = '0'; i < second; i++)
			itanium_expression(parser);
	} else if ((code = itanium_operator(parser))) {
		for (const char *kind = code->operands; *kind; kind++)
			operand(parser, *kind);
	} else {
		refuse_code(scan);
	}
}

void itanium_expression(struct itanium *parser)
{
	if (!descend(&parser->scan))
		return;
	any_expression(parser);
	parser->scan.depth--;
}
