/* Recognises whole MSVC symbols: functions, thunks, data and the names that compilers make up. */
#include "src/names/grammar/msvc.h"

#include <inttypes.h>

enum {
	MD5_DIGITS = 32,
};

static bool is_nibble(int byte)
{
	return byte >= 'A' && byte <= 'P';
}

/* A digit stands for 1 to 10. Other numbers are hexadecimal, with A to P as their digits. */
int64_t msvc_number(struct scan *scan)
{
	bool negative = take(scan, '?');
	uint64_t value = 0;

	if (is_digit(peek(scan))) {
		value = 1 + (unsigned)expect_range(scan, '0', '9');
	} else {
		while (is_nibble(peek(scan)))
			value = value << 4 | (unsigned)expect_range(scan, 'A', 'P');
		expect(scan, '@');
	}
	return (int64_t)(negative ? 0 - value : value);
}

/* Read signed numbers of 32 bits, such as the offsets by which a thunk adjusts `this`. */
static void braced_numbers(struct scan *scan, const char *before, int count, const char *after)
{
	emit(scan, before);
	for (int i = 0; i < count; i++) {
		int32_t offset = (int32_t)msvc_number(scan);

		if (scan->outline && !scan->result.flaw)
			buffer_printf(scan->outline, "%s%" PRId32, i ? ", " : "{", offset);
	}
	emit(scan, after);
}

/* Read a function's access and storage. Returns whether it has a `this`. */
static bool function_class(struct scan *scan)
{
	if (take(scan, '$')) {
		bool extended = take(scan, 'R');

		expect_range(scan, '0', '5');
		braced_numbers(scan, extended ? "`vtordispex" : "`vtordisp", extended ? 4 : 2,
			       "}'");
		return true;
	}
	if (take(scan, 'Y') || take(scan, 'Z'))
		return false;

	/* Each access has two letters for each of these, in this order. */
	enum {
		MEMBER,
		STATIC,
		VIRTUAL,
		THUNK,
		STORAGES
	};
	int storage = expect_range(scan, 'A', 'X') / 2 % STORAGES;

	if (storage == THUNK)
		braced_numbers(scan, "`adjustor", 1, "}'");
	return storage != STATIC;
}

static void function_encoding(struct msvc *parser, enum msvc_name_kind kind)
{
	struct scan *scan = &parser->scan;

	take_text(scan, TEXT("$$h"));  /* for ARM64EC */
	take_text(scan, TEXT("$$J0")); /* extern "C", but overloadable */
	if (take(scan, '9'))           /* extern "C", as the scope of a local name */
		return;
	if (function_class(scan))
		msvc_this_qualifiers(scan);
	msvc_calling_convention(scan);
	if (kind == MSVC_CONVERSION)
		msvc_result_type(parser);
	else
		msvc_skip(parser, msvc_result_type);
	msvc_skip(parser, msvc_parameters);
}

static void data_encoding(struct msvc *parser)
{
	struct scan *scan = &parser->scan;
	int storage = expect_range(scan, '0', '8');

	if (storage <= 4) {
		msvc_type(parser);
		msvc_variable_qualifiers(parser);
	} else if (storage <= 7) { /* a virtual table, with the bases that it is for */
		msvc_variable_qualifiers(parser);
		while (until(scan, '@'))
			msvc_type_name(parser);
	}
}

static void encoding(struct msvc *parser, enum msvc_name_kind kind)
{
	struct scan *scan = &parser->scan;

	if (take(scan, '5')) { /* the guard of static locals, with the depth of their block */
		if (is_digit(peek(scan)) || is_nibble(peek(scan)))
			braced_numbers(scan, "", 1, "}");
	} else if (is_digit(peek(scan)) && peek(scan) != '9') {
		msvc_skip(parser, data_encoding);
	} else if (take_code(scan, "$B")) { /* a thunk that calls a slot of the virtual table */
		braced_numbers(scan, "", 1, ", {flat}}");
		expect(scan, 'A');
		msvc_calling_convention(scan);
	} else {
		function_encoding(parser, kind);
	}
}

/* A symbol of 4,096 bytes or more is replaced by its MD5 hash. */
static void hashed_symbol(struct scan *scan, size_t start)
{
	for (int i = 0; i < MD5_DIGITS; i++)
		if (is_hex(peek(scan)))
			scan->at++;
		else
			scan_refuse(scan, 0);
	expect(scan, '@');
	take_text(scan, TEXT("??_R4@"));
	emit_text(scan, text_slice(scan->symbol, start, scan->at));
}

static bool is_in_string(int byte)
{
	return byte > ' ' && byte != '@';
}

/* It has the width of a character, the length, a checksum and the first characters. */
static void string_literal(struct scan *scan)
{
	expect_range(scan, '0', '1');
	skip_numbers(scan, 2);
	scan->at = skip_while(scan->symbol, scan->at, is_in_string);
	expect(scan, '@');
	emit(scan, "`string'");
}

/* The function that constructs or destroys a variable. A static member comes with its type. */
static void variable_stub(struct msvc *parser, const char *words)
{
	struct scan *scan = &parser->scan;

	emit(scan, words);
	if (peek(scan) == '?' && peek_at(scan, 1) != '$') {
		emit(scan, "`");
		msvc_symbol(parser);
		expect(scan, '@');
		expect(scan, '@');
	} else {
		emit(scan, "'");
		msvc_entity_name(parser);
	}
	emit(scan, "''");
	function_encoding(parser, MSVC_PLAIN);
}

/* The filter or the __finally block of a __try has a number, and then its function's name. */
static void exception_helper(struct msvc *parser, size_t start)
{
	struct scan *scan = &parser->scan;

	scan_decimal(scan);

	struct text name = text_slice(scan->symbol, start, scan->at);

	expect(scan, '@');
	expect(scan, '0');
	expect(scan, '@');
	msvc_entity_name(parser);
	emit(scan, "::");
	emit_text(scan, name);
}

static void type_information(struct msvc *parser)
{
	static const char *const names[] = {
		" `RTTI Type Descriptor'",        "`RTTI Base Class Descriptor'",
		"`RTTI Base Class Array'",        "`RTTI Class Hierarchy Descriptor'",
		"`RTTI Complete Object Locator'",
	};
	struct scan *scan = &parser->scan;
	int kind = expect_range(scan, '0', '4');

	if (!kind) {
		msvc_result_type(parser);
		expect(scan, '@');
	} else {
		skip_numbers(scan, kind == 1 ? 4 : 0);
		msvc_scopes(parser);
	}
	emit(scan, names[kind]);
	msvc_skip(parser, data_encoding);
}

static void symbol_rule(struct msvc *parser)
{
	struct scan *scan = &parser->scan;
	size_t start = scan->at;

	expect(scan, '?');
	if (take_code(scan, "?@")) {
		hashed_symbol(scan, start);
	} else if (take_text(scan, TEXT("?_C@_"))) {
		string_literal(scan);
	} else if (take_text(scan, TEXT("?_R"))) {
		type_information(parser);
	} else if (take_text(scan, TEXT("?__E"))) {
		variable_stub(parser, "`dynamic initializer for ");
	} else if (take_text(scan, TEXT("?__F"))) {
		variable_stub(parser, "`dynamic atexit destructor for ");
	} else if (take_text(scan, TEXT("?__N"))) {
		msvc_skip(parser, msvc_value);
		expect(scan, '@');
		emit(scan, "`template parameter object'");
	} else if (take_text(scan, TEXT("fin$")) || take_text(scan, TEXT("filt$"))) {
		exception_helper(parser, start + 1);
	} else {
		encoding(parser, msvc_entity_name(parser));
	}
}

void msvc_symbol(struct msvc *parser)
{
	if (!descend(&parser->scan))
		return;
	symbol_rule(parser);
	parser->scan.depth--;
}

struct recognition recognise_msvc(struct text symbol, struct buffer *outline)
{
	struct msvc_references known = { 0 };
	struct msvc parser = { { .symbol = symbol, .outline = outline }, &known };

	msvc_symbol(&parser);

	struct recognition found = scan_finish(&parser.scan);

	/* These bytes belong to the scheme, so a newer code may use them. */
	if (found.flaw == FLAW_ILLEGAL_BYTE && is_one_of(byte_at(symbol, found.offset), "@?<"))
		found.flaw = FLAW_UNKNOWN_CODE;
	return found;
}
