/* Recognises MSVC template arguments, which since C++20 may be values of any structure. */
#include "src/names/grammar/msvc.h"

/* A scalar member has its type first. Its value is "@" if it is not initialised. */
static void members(struct msvc *parser)
{
	struct scan *scan = &parser->scan;

	while (until(scan, '@')) {
		if (!is_digit(peek(scan)))
			msvc_type(parser);
		if (!take(scan, '@'))
			msvc_value(parser);
	}
}

static void elements(struct msvc *parser)
{
	while (until(&parser->scan, '@')) {
		msvc_value(parser);
		expect(&parser->scan, '@');
	}
}

static void active_member(struct msvc *parser)
{
	if (peek(&parser->scan) != '@') {
		msvc_unqualified_name(parser);
		msvc_value(parser);
	}
	expect(&parser->scan, '@');
}

/* `parts` has a letter for each thing that follows the code. See value_part(). */
static const struct {
	char code;
	const char *parts;
} values[] = {
	{ '0', "#" },                  /* an integer */
	{ '1', "s" },                  /* an address */
	{ '2', "tm" },                 /* a structure */
	{ '3', "te" },                 /* an array */
	{ '5', "v@" },                 /* the address of a subobject */
	{ '6', "vn@" },                /* a member of an object */
	{ '7', "tu" },                 /* a union */
	{ '8', "cn@" },                /* a pointer to a data member, by name */
	{ 'A', "#" },                  /* a float */
	{ 'B', "#" },                  /* a double */
	{ 'C', "vv@" },                /* an element of an array */
	{ 'E', "s" },                  /* a reference */
	{ 'F', "##" },                 /* F and G are pointers to data members, by offsets */
	{ 'G', "###" }, { 'H', "f#" }, /* H to J are pointers to member functions */
	{ 'I', "f##" }, { 'J', "f###" }, { 'M', "tv" }, /* the argument of an auto parameter */
	{ 'N', "" },                                    /* a null pointer to a member */
	{ 'V', "#" },                                   /* V to Z are other floating-point types */
	{ 'W', "#" },   { 'X', "#" },    { 'Y', "#" },  { 'Z', "#" },
};

static void value_part(struct msvc *parser, char part)
{
	struct scan *scan = &parser->scan;

	switch (part) {
	case '#':
		msvc_number(scan);
		break;
	case 'f': /* a null pointer has no function */
	case 's':
		if (part == 's' || peek(scan) == '?')
			msvc_symbol(parser);
		break;
	case 't':
		msvc_type(parser);
		break;
	case 'v':
		msvc_value(parser);
		break;
	case 'c':
		msvc_type_name(parser);
		break;
	case 'n':
		msvc_unqualified_name(parser);
		break;
	case 'm':
		members(parser);
		break;
	case 'e':
		elements(parser);
		break;
	case 'u':
		active_member(parser);
		break;
	default:
		expect(scan, part);
	}
}

void msvc_value(struct msvc *parser)
{
	struct scan *scan = &parser->scan;
	size_t i = 0;

	while (i < COUNT_OF(values) && !take(scan, values[i].code))
		i++;
	if (i == COUNT_OF(values)) {
		scan_refuse(scan, 0);
	} else if (descend(scan)) {
		for (const char *part = values[i].parts; *part; part++)
			value_part(parser, *part);
		scan->depth--;
	}
}

/* These mark an empty pack, or the border between two packs. */
static bool pack_mark(struct scan *scan)
{
	return take_code(scan, "$S") || take_text(scan, TEXT("$$V")) ||
	       take_text(scan, TEXT("$$$V")) || take_text(scan, TEXT("$$Z"));
}

static void template_argument(struct msvc *parser)
{
	struct scan *scan = &parser->scan;

	if (peek(scan) == '$' && pack_mark(scan))
		return;
	if (peek(scan) == '$' && peek_at(scan, 1) != '$') {
		scan->at++;
		msvc_value(parser);
	} else if (peek(scan) == '$' && take_text(scan, TEXT("$$Y"))) { /* an alias template */
		msvc_type_name(parser);
	} else {
		msvc_type(parser);
	}
}

void msvc_template_arguments(struct msvc *parser)
{
	if (!descend(&parser->scan))
		return;
	while (until(&parser->scan, '@'))
		template_argument(parser);
	parser->scan.depth--;
}
