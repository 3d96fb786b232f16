/* Recognises MSVC names, which list their scopes from the innermost to the outermost. */
#include "src/names/grammar/msvc.h"

enum {
	CODES = 36, /* 0 to 9, and A to Z */
};

/* By the number of underscores before the code. */
static const char *const operators[3][CODES] = {
	{ "",           "~",          "operator new", "operator delete", "operator=",
	  "operator>>", "operator<<", "operator!",    "operator==",      "operator!=",
	  "operator[]", "operator ",  "operator->",   "operator*",       "operator++",
	  "operator--", "operator-",  "operator+",    "operator&",       "operator->*",
	  "operator/",  "operator%",  "operator<",    "operator<=",      "operator>",
	  "operator>=", "operator,",  "operator()",   "operator~",       "operator^",
	  "operator|",  "operator&&", "operator||",   "operator*=",      "operator+=",
	  "operator-=" },
	{ "operator/=",
	  "operator%=",
	  "operator>>=",
	  "operator<<=",
	  "operator&=",
	  "operator|=",
	  "operator^=",
	  "`vftable'",
	  "`vbtable'",
	  "`vcall'",
	  "`typeof'",
	  "`local static guard'",
	  NULL,
	  "`vbase dtor'",
	  "`vector deleting dtor'",
	  "`default ctor closure'",
	  "`scalar deleting dtor'",
	  "`vector ctor iterator'",
	  "`vector dtor iterator'",
	  "`vector vbase ctor iterator'",
	  "`virtual displacement map'",
	  "`eh vector ctor iterator'",
	  "`eh vector dtor iterator'",
	  "`eh vector vbase ctor iterator'",
	  "`copy ctor closure'",
	  NULL,
	  NULL,
	  NULL,
	  "`local vftable'",
	  "`local vftable ctor closure'",
	  "operator new[]",
	  "operator delete[]",
	  NULL,
	  "`placement delete closure'",
	  "`placement delete[] closure'" },
	{ [10] = "`managed vector ctor iterator'",
	  "`managed vector dtor iterator'",
	  "`EH vector copy ctor iterator'",
	  "`EH vector vbase copy ctor iterator'",
	  NULL,
	  NULL,
	  "`vector copy ctor iterator'",
	  "`vector vbase copy constructor iterator'",
	  "`managed vector vbase copy constructor iterator'",
	  "`local static thread guard'",
	  NULL,
	  "operator co_await",
	  "operator<=>" },
};

/* Compilers write a name in full only if the table lacks it, so there is no need to search. */
static struct text remember(struct msvc *parser, struct text shown)
{
	struct msvc_references *known = parser->known;

	if (known->name_count < MSVC_REFERENCES)
		known->names[known->name_count++] = shown;
	return shown;
}

/* Compilers make up such identifiers as <lambda_1> and <unnamed-type-x>. */
static bool is_in_identifier(int byte)
{
	return is_word(byte) || byte == '<' || byte == '>' || byte == '-';
}

static struct text unterminated_identifier(struct scan *scan)
{
	size_t start = scan->at;

	scan->at = skip_while(scan->symbol, start, is_in_identifier);

	struct text name = text_slice(scan->symbol, start, scan->at);

	if (!name.len)
		scan_refuse(scan, 0);
	return name;
}

static struct text identifier(struct scan *scan)
{
	struct text name = unterminated_identifier(scan);

	expect(scan, '@');
	return name;
}

/* Read an identifier, or a back-reference to one. */
static struct text simple_name(struct msvc *parser)
{
	struct scan *scan = &parser->scan;
	const struct msvc_references *known = parser->known;

	if (!is_digit(peek(scan)))
		return remember(parser, identifier(scan));

	unsigned index = (unsigned)expect_range(scan, '0', '9');

	if (index >= known->name_count + known->disputed)
		scan_fail(scan, FLAW_BAD_REFERENCE, scan->at - 1);
	return index < known->name_count &&
			       may_repeat(scan, scan->outline ? known->names[index].len : 0)
		       ? known->names[index]
		       : TEXT("?");
}

static struct msvc_name operator_name(struct msvc *parser)
{
	struct scan *scan = &parser->scan;

	if (take_text(scan, TEXT("__K")))
		return (struct msvc_name){ simple_name(parser), MSVC_LITERAL_OPERATOR };

	size_t underscores = take(scan, '_') ? 1 + (size_t)take(scan, '_') : 0;
	int code = peek(scan);
	const char *spelling = is_digit(code)   ? operators[underscores][code - '0']
			       : is_upper(code) ? operators[underscores][code - 'A' + 10]
						: NULL;

	if (!spelling) {
		scan_refuse(scan, 0);
		return (struct msvc_name){ TEXT("") };
	}
	scan->at++;

	struct msvc_name name = { text_of(spelling) };

	if (!underscores && is_one_of(code, "01B"))
		name.kind = code == '0'   ? MSVC_CONSTRUCTOR
			    : code == '1' ? MSVC_DESTRUCTOR
					  : MSVC_CONVERSION;
	return name;
}

static struct msvc_name untemplated_name(struct msvc *parser)
{
	return take(&parser->scan, '?') ? operator_name(parser)
					: (struct msvc_name){ simple_name(parser) };
}

static struct msvc_name template_name(struct msvc *parser)
{
	struct msvc_references *outer = parser->known, inner;

	inner.name_count = inner.parameter_count = inner.disputed = 0;
	parser->known = &inner;

	struct msvc_name name = untemplated_name(parser);

	msvc_skip(parser, msvc_template_arguments);
	parser->known = outer;
	return name;
}

struct text msvc_unqualified_name(struct msvc *parser)
{
	struct scan *scan = &parser->scan;

	if (take_code(scan, "?$"))
		return remember(parser, template_name(parser).shown);
	if (take_code(scan, "?A")) {
		scan->at = skip_while(scan->symbol, scan->at, is_word);
		expect(scan, '@');
		return remember(parser, TEXT("`anonymous namespace'"));
	}
	if (peek(scan) != '?')
		return simple_name(parser);
	scan_refuse(scan, 1);
	return TEXT("");
}

static bool starts_local_scope(const struct scan *scan)
{
	return peek(scan) == '?' && peek_at(scan, 1) != '$' &&
	       (peek_at(scan, 1) != 'A' || has_at(scan->symbol, scan->at, TEXT("?A@?")));
}

/* The outline has the function, but not the number of the block in it. */
static void local_scope(struct msvc *parser)
{
	struct scan *scan = &parser->scan;

	scan->at++;
	msvc_number(scan);
	expect(scan, '?');
	/* The name of a catch or cleanup funclet holds that of a C function as it is. */
	if (peek(scan) == '?')
		msvc_symbol(parser);
	else
		emit_text(scan, unterminated_identifier(scan));
}

static void reverse_from(struct buffer *outline, size_t start)
{
	for (size_t end = outline->len; start + 1 < end; start++, end--) {
		char byte = outline->at[start];

		outline->at[start] = outline->at[end - 1];
		outline->at[end - 1] = byte;
	}
}

/* Each scope is written backwards, and then the whole list is turned around. */
struct text msvc_scopes(struct msvc *parser)
{
	struct scan *scan = &parser->scan;
	struct buffer *outline = scan->outline;
	size_t start = outline ? outline->len : 0;
	struct text innermost = TEXT("");

	for (bool first = true; until(scan, '@'); first = false) {
		size_t scope_start = outline ? outline->len : 0;
		struct text shown = TEXT("");

		if (starts_local_scope(scan))
			local_scope(parser);
		else
			shown = msvc_unqualified_name(parser);
		innermost = first ? shown : innermost;
		if (!outline)
			continue;
		buffer_add(outline, shown);
		if (outline->len > scope_start)
			buffer_add(outline, TEXT("::"));
		reverse_from(outline, scope_start);
	}
	if (outline)
		reverse_from(outline, start);
	return innermost;
}

void msvc_type_name(struct msvc *parser)
{
	struct text name = msvc_unqualified_name(parser);

	msvc_scopes(parser);
	emit_text(&parser->scan, name);
}

enum msvc_name_kind msvc_entity_name(struct msvc *parser)
{
	struct scan *scan = &parser->scan;
	bool is_template = take_code(scan, "?$");
	struct msvc_name name = is_template ? template_name(parser) : untemplated_name(parser);

	/* A digit can refer to a variable template, but not to a function template. */
	parser->known->disputed += is_template && name.kind == MSVC_PLAIN;

	struct text innermost = msvc_scopes(parser);
	bool repeats_class = name.kind == MSVC_CONSTRUCTOR || name.kind == MSVC_DESTRUCTOR;

	if (repeats_class && !innermost.len)
		scan_fail(scan, FLAW_UNKNOWN_CODE, scan->at - 1);
	/* The name comes first in the symbol, so it is known even after a flaw in its scopes. */
	if (scan->outline) {
		if (name.kind == MSVC_LITERAL_OPERATOR)
			buffer_add(scan->outline, TEXT("operator \"\""));
		buffer_add(scan->outline, name.shown);
		if (repeats_class)
			buffer_add(scan->outline, innermost);
	}
	return name.kind;
}
