/* Recognises whole Itanium symbols: functions, data and special names such as vtables. */
#include "src/names/grammar/itanium.h"

enum {
	/* libiberty puts a table on the stack whose size is argument lists times references. */
	LARGEST_SCOPE_TABLE = 16 << 10,
	MOST_DOUBLINGS = 20,
};

static void signed_number(struct scan *scan)
{
	take(scan, 'n');
	scan_decimal(scan);
	expect(scan, '_');
}

static void call_offset(struct scan *scan)
{
	if (take(scan, 'v'))
		signed_number(scan);
	else
		expect(scan, 'h');
	signed_number(scan);
}

/* Read the type of a vtable or the like. The outline names a class, but no other type. */
static void subject_type(struct itanium *parser)
{
	struct scan *scan = &parser->scan;
	uint64_t place = expanded_place(scan);

	if (is_digit(peek(scan)) || is_one_of(peek(scan), "NZ") ||
	    has_at(scan->symbol, scan->at, TEXT("St"))) {
		itanium_name(parser);
		add_candidate(parser, place);
		return;
	}
	emit(scan, "a type");
	scan->result.rough_outline = true;
	itanium_type(parser);
}

/* `parts` has a letter for each thing that follows the code. */
static const struct {
	const char *code, *parts, *words;
} special_names[] = {
	{ "TV", "t", "vtable for " },
	{ "TT", "t", "VTT for " },
	{ "TI", "t", "typeinfo for " },
	{ "TS", "t", "typeinfo name for " },
	{ "TF", "t", "typeinfo fn for " },
	{ "TC", "t#b", "construction vtable for " },
	{ "Th", "#e", "non-virtual thunk to " },
	{ "Tv", "##e", "virtual thunk to " },
	{ "Tc", "ooe", "covariant return thunk to " },
	{ "TH", "n", "TLS init function for " },
	{ "TW", "n", "TLS wrapper function for " },
	{ "TA", "a", "template parameter object" },
	{ "GV", "n", "guard variable for " },
	{ "GR", "ns", "reference temporary for " },
	{ "GA", "e", "hidden alias for " },
	{ "GI", "m", "initializer for a module" },
	{ "GTt", "e", "transaction clone for " },
	{ "GTn", "e", "non-transaction clone for " },
};

static void special_part(struct itanium *parser, char part)
{
	struct scan *scan = &parser->scan;

	switch (part) {
	case 't':
		subject_type(parser);
		break;
	case '#':
		signed_number(scan);
		break;
	case 'o':
		call_offset(scan);
		break;
	case 'e':
		itanium_encoding(parser);
		break;
	case 'n':
		itanium_name(parser);
		break;
	case 's':
		scan->at = skip_while(scan->symbol, scan->at, is_base36);
		take(scan, '_');
		break;
	default:
		scan->result.rough_outline = true;
		(part == 'b'   ? itanium_type
		 : part == 'a' ? itanium_template_arg
			       : itanium_module_name)(parser);
	}
}

static void special_name(struct itanium *parser)
{
	struct scan *scan = &parser->scan;

	for (size_t i = 0; i < COUNT_OF(special_names); i++)
		if (has_at(scan->symbol, scan->at, text_of(special_names[i].code))) {
			scan->at += strlen(special_names[i].code);
			emit(scan, special_names[i].words);
			for (const char *part = special_names[i].parts; *part; part++)
				special_part(parser, *part);
			return;
		}
	scan_refuse(scan, peek_at(scan, 1) == 'T' ? 2 : 1);
}

/* A letter that starts no known type may be a newer code, so it is not treated as junk. */
static bool signature_goes_on(const struct scan *scan)
{
	int byte = peek(scan);

	return (is_upper(byte) && byte != 'E' && byte != 'Q') || is_lower(byte) || is_digit(byte);
}

static void signature(struct itanium *parser, unsigned traits)
{
	struct scan *scan = &parser->scan;

	/* This is clang's enable_if attribute. */
	if (take_code(scan, "Ua")) {
		parser->open_parameters = true;
		itanium_source_name(parser);
		itanium_template_args(parser);
	}
	if (traits == NAME_IS_TEMPLATE)
		itanium_type(parser);
	if (!take(scan, 'v'))
		do {
			itanium_type(parser);
			if (scan->depth == 1 && !scan->result.flaw)
				scan->result.whole = scan->at;
		} while (signature_goes_on(scan));
	if (take(scan, 'Q')) {
		parser->open_parameters = true;
		itanium_expression(parser);
	}
	if (signature_goes_on(scan))
		scan_refuse(scan, 0);
}

void itanium_encoding(struct itanium *parser)
{
	struct scan *scan = &parser->scan;
	bool naming_entity = parser->naming_entity;

	if (!descend(scan))
		return;
	parser->naming_entity = true;
	if (peek(scan) == 'T' || peek(scan) == 'G') {
		special_name(parser);
	} else {
		unsigned traits = itanium_name(parser);
		struct buffer *outline = pause_outline(scan);

		parser->naming_entity = false;
		if (scan->depth == 1 && !scan->result.flaw)
			scan->result.whole = scan->at;
		if (signature_goes_on(scan))
			signature(parser, traits);
		scan->outline = outline;
	}
	parser->naming_entity = naming_entity;
	scan->depth--;
}

/* Packs of empty packs print nothing, so no limit on the output stops them. */
static bool is_too_costly(const struct itanium *parser)
{
	uint64_t size = MIN(expanded_place(&parser->scan), LARGEST_EXPANSION);

	return parser->candidates > MOST_CANDIDATES ||
	       parser->argument_lists * parser->references > LARGEST_SCOPE_TABLE ||
	       size << MIN(parser->reparsed_lists, MOST_DOUBLINGS) >= LARGEST_EXPANSION ||
	       (parser->has_empty_pack && parser->pack_product >= LARGEST_EXPANSION);
}

static struct recognition read_symbol(struct text symbol, struct buffer *outline, bool gcc_scopes,
				      bool *has_ambiguous_scope)
{
	struct candidate known[MOST_CANDIDATES];
	struct itanium parser = {
		.scan = { .symbol = symbol, .at = TEXT("_Z").len, .outline = outline },
		.known = known,
		.gcc_scopes = gcc_scopes,
		.pack_product = 1,
	};

	itanium_encoding(&parser);
	parser.scan.result.too_costly = is_too_costly(&parser);
	*has_ambiguous_scope = parser.has_ambiguous_scope;
	return scan_finish(&parser.scan);
}

struct recognition recognise_itanium(struct text symbol, struct buffer *outline)
{
	size_t start = outline ? outline->len : 0;
	bool ambiguous;
	struct recognition first = read_symbol(symbol, outline, false, &ambiguous);

	if (!first.flaw || !ambiguous)
		return first;

	struct recognition second = read_symbol(symbol, NULL, true, &ambiguous);

	if (second.flaw && second.offset <= first.offset)
		return first;
	if (!outline)
		return second;
	outline->len = start;
	return read_symbol(symbol, outline, true, &ambiguous);
}
