/* Recognises Rust's v0 symbols, as the rustc book's "v0 Symbol Format" defines them. */
#include "src/names/grammar/scan.h"

enum {
	START = 2,        /* back-references count from after _R */
	MOST_BOUND = 256, /* lifetimes in one for<...>: a demangler prints each */
};

enum production {
	PATH_OR_TYPE,
	CONSTANT,
};

/* What a back-reference to an offset refers to. `size` is 0 until that has been read to its end. */
struct target {
	unsigned size : 31;
	unsigned production : 1;
};

struct rust {
	struct scan scan;
	struct target *targets; /* NULL if the symbol is too long to be demangled */
};

static void path(struct rust *parser);
static void type(struct rust *parser);
static void constant(struct rust *parser);

/* Read a base-62 number, in which "_" is 0 and "0_" is 1. Large numbers saturate. */
static size_t base62(struct scan *scan)
{
	uint64_t value = 0;

	if (take(scan, '_'))
		return 0;
	for (int byte; is_digit(byte = peek(scan)) || is_lower(byte) || is_upper(byte);
	     scan->at++) {
		int zero = is_digit(byte) ? '0' : is_lower(byte) ? 'a' - 10 : 'A' - 36;

		value = MIN(value * 62 + (unsigned)(byte - zero), INT32_MAX);
	}
	expect(scan, '_');
	return (size_t)value + 1;
}

static size_t optional_number(struct scan *scan, int tag)
{
	return take(scan, tag) ? base62(scan) + 1 : 0;
}

struct identifier {
	struct text name;
	bool is_punycode;
};

static struct identifier plain_identifier(struct scan *scan)
{
	bool is_punycode = take(scan, 'u');
	size_t prefix = scan->at, length = take(scan, '0') ? 0 : scan_decimal(scan);

	take(scan, '_');

	struct text name = scan_bytes(scan, length, prefix);
	size_t legal = skip_while(name, 0, is_word);

	if (legal < name.len)
		scan_fail(scan, FLAW_ILLEGAL_BYTE, scan->at - name.len + legal);
	return (struct identifier){ name, is_punycode };
}

static void emit_identifier(struct scan *scan, struct identifier identifier)
{
	if (scan->outline && !scan->result.flaw &&
	    !(identifier.is_punycode && punycode_decode(identifier.name, scan->outline)))
		emit_text(scan, identifier.name);
}

static void binder(struct scan *scan)
{
	size_t lifetimes = optional_number(scan, 'G');

	scan->result.too_costly |= lifetimes > MOST_BOUND;
	scan->referred += lifetimes;
}

static void back_reference(struct rust *parser, enum production production)
{
	struct scan *scan = &parser->scan;
	size_t start = scan->at - 1, offset = base62(scan) + START, after = scan->at;
	const struct target *target =
		parser->targets && offset < start ? &parser->targets[offset] : NULL;

	if (offset >= start || (target && (!target->size || target->production != production)))
		scan_fail(scan, FLAW_BAD_REFERENCE, start);
	if (scan->result.flaw)
		return;
	scan->referred += target ? target->size : 0;
	if (scan->outline && target && may_repeat(scan, MIN(target->size, start - offset))) {
		scan->at = offset;
		(production == CONSTANT ? constant : type)(parser);
		scan->at = scan->result.flaw ? scan->at : after;
	} else {
		emit(scan, "_");
	}
}

static void read_as_target(struct rust *parser, enum production production,
			   void (*rule)(struct rust *parser))
{
	struct scan *scan = &parser->scan;
	size_t start = scan->at;
	uint64_t place = expanded_place(scan);

	if (!descend(scan))
		return;
	if (take(scan, 'B'))
		back_reference(parser, production);
	else
		rule(parser);
	if (parser->targets)
		parser->targets[start] = (struct target){ expanded_since(scan, place) & INT32_MAX,
							  production == CONSTANT };
	scan->depth--;
}

static void without_outline(struct rust *parser, void (*rule)(struct rust *parser))
{
	struct buffer *outline = pause_outline(&parser->scan);

	rule(parser);
	parser->scan.outline = outline;
}

static void generic_arguments(struct rust *parser)
{
	struct scan *scan = &parser->scan;

	while (until(scan, 'E')) {
		if (take(scan, 'K'))
			constant(parser);
		else if (!optional_number(scan, 'L'))
			type(parser);
	}
}

static void nested_path(struct rust *parser)
{
	struct scan *scan = &parser->scan;
	int space = peek(scan);

	if (is_lower(space) || is_upper(space))
		scan->at++;
	else
		scan_refuse(scan, 0);
	path(parser);

	size_t number = optional_number(scan, 's');

	/* A tuple's constructor has no name of its own. */
	if (is_upper(space) || peek(scan) != '0')
		emit(scan, "::");

	struct identifier identifier = plain_identifier(scan);
	struct text name = identifier.name;

	if (!is_upper(space))
		emit_identifier(scan, identifier);
	else if (scan->outline && !scan->result.flaw)
		buffer_printf(scan->outline, "{%s%s%.*s#%zu}", space == 'C' ? "closure" : "shim",
			      name.len ? ":" : "", TEXT_ARG(name), number);
}

/* Only its argument tells one drop_in_place from another, so the outline keeps that. */
static void generic_path(struct rust *parser)
{
	struct scan *scan = &parser->scan;

	path(parser);
	if (scan->outline && text_ends_with(buffer_text(scan->outline), TEXT("::drop_in_place"))) {
		emit(scan, "<");
		generic_arguments(parser);
		emit(scan, ">");
	} else {
		without_outline(parser, generic_arguments);
	}
}

/* Demanglers leave out the path of an impl. The outline has it, as in a::<impl Type as Trait>.
 * A method that the trait provides has no impl, and reads <default Type as Trait>. */
static void impl_path(struct rust *parser, int tag)
{
	struct scan *scan = &parser->scan;

	if (tag != 'Y') {
		optional_number(scan, 's');
		path(parser);
	}
	emit(scan, tag == 'Y' ? "<default " : "::<impl ");
	type(parser);
	if (tag != 'M') {
		emit(scan, " as ");
		path(parser);
	}
	emit(scan, ">");
}

static void path_rule(struct rust *parser)
{
	struct scan *scan = &parser->scan;
	int tag = peek(scan);

	if (take(scan, 'N')) {
		nested_path(parser);
	} else if (take(scan, 'C')) {
		optional_number(scan, 's');
		emit_identifier(scan, plain_identifier(scan));
	} else if (take(scan, 'I')) {
		generic_path(parser);
	} else if (take(scan, 'M') || take(scan, 'X') || take(scan, 'Y')) {
		impl_path(parser, tag);
	} else {
		scan_refuse(scan, 0);
	}
}

static void path(struct rust *parser)
{
	read_as_target(parser, PATH_OR_TYPE, path_rule);
}

static void list_with(struct rust *parser, void (*rule)(struct rust *parser), const char *between)
{
	for (const char *before = ""; until(&parser->scan, 'E'); before = between) {
		emit(&parser->scan, before);
		rule(parser);
	}
}

static void list_of(struct rust *parser, void (*rule)(struct rust *parser))
{
	list_with(parser, rule, ", ");
}

static void function_signature(struct rust *parser)
{
	struct scan *scan = &parser->scan;

	binder(scan);
	take(scan, 'U');
	if (take(scan, 'K') && !take(scan, 'C'))
		plain_identifier(scan);
	list_of(parser, type);
	without_outline(parser, type);
}

static void dyn_trait(struct rust *parser)
{
	path(parser);
	while (take(&parser->scan, 'p')) {
		plain_identifier(&parser->scan);
		without_outline(parser, take(&parser->scan, 'K') ? constant : type);
	}
}

static void pattern(struct rust *parser)
{
	struct scan *scan = &parser->scan;

	if (!descend(scan))
		return;
	if (take(scan, 'R')) {
		constant(parser);
		constant(parser);
	} else if (take(scan, 'O')) {
		list_of(parser, pattern);
	} else if (!take(scan, 'u')) {
		expect(scan, 'N');
	}
	scan->depth--;
}

/* How the outline starts each type that has no path. */
static const char *const type_openings['z' + 1] = {
	['a'] = "i8",    ['b'] = "bool",    ['c'] = "char",  ['d'] = "f64",   ['e'] = "str",
	['f'] = "f32",   ['h'] = "u8",      ['i'] = "isize", ['j'] = "usize", ['l'] = "i32",
	['m'] = "u32",   ['n'] = "i128",    ['o'] = "u128",  ['p'] = "_",     ['s'] = "i16",
	['t'] = "u16",   ['u'] = "()",      ['v'] = "...",   ['x'] = "i64",   ['y'] = "u64",
	['z'] = "!",     ['A'] = "[",       ['S'] = "[",     ['T'] = "(",     ['R'] = "&",
	['Q'] = "&mut ", ['P'] = "*const ", ['O'] = "*mut ", ['F'] = "fn(",   ['D'] = "dyn ",
	['W'] = "",
};

static void unnamed_type(struct rust *parser)
{
	struct scan *scan = &parser->scan;
	int tag = peek(scan);

	if (tag > 'z' || !type_openings[tag]) {
		scan_refuse(scan, 0);
		return;
	}
	scan->at++;
	emit(scan, type_openings[tag]);
	if (tag == 'R' || tag == 'Q')
		optional_number(scan, 'L');
	if (tag == 'T') {
		list_of(parser, type);
	} else if (tag == 'F') {
		function_signature(parser);
	} else if (tag == 'D') {
		binder(scan);
		list_with(parser, dyn_trait, " + ");
		expect(scan, 'L');
		base62(scan);
	} else if (is_upper(tag)) {
		type(parser);
	}
	if (tag == 'A') {
		emit(scan, "; ");
		constant(parser);
	} else if (tag == 'W') {
		without_outline(parser, pattern);
	}
	if (scan->outline && is_one_of(tag, "ASTF"))
		emit(scan, is_one_of(tag, "AS") ? "]" : ")");
}

static void type_rule(struct rust *parser)
{
	(is_one_of(peek(&parser->scan), "NCIMXY") ? path_rule : unnamed_type)(parser);
}

static void type(struct rust *parser)
{
	read_as_target(parser, PATH_OR_TYPE, type_rule);
}

static void named_field(struct rust *parser)
{
	optional_number(&parser->scan, 's');
	plain_identifier(&parser->scan);
	constant(parser);
}

/* The outline shows a constant only as the length of an array. */
static void constant_digits(struct scan *scan)
{
	uint64_t value = 0;

	for (int byte; is_hex(byte = peek(scan)); scan->at++)
		value = value << 4 | (unsigned)(is_digit(byte) ? byte - '0' : byte - 'a' + 10);
	expect(scan, '_');
	if (scan->outline && !scan->result.flaw)
		buffer_decimal(scan->outline, value);
}

static void constant_rule(struct rust *parser)
{
	struct scan *scan = &parser->scan;

	if (take(scan, 'R') || take(scan, 'Q')) {
		constant(parser);
	} else if (take(scan, 'A') || take(scan, 'T')) {
		list_of(parser, constant);
	} else if (take(scan, 'V')) {
		path(parser);
		if (take(scan, 'T'))
			list_of(parser, constant);
		else if (take(scan, 'S'))
			list_of(parser, named_field);
		else
			expect(scan, 'U');
	} else if (is_one_of(peek(scan), "abcehijlmnostxy")) {
		scan->at++;
		take(scan, 'n');
		constant_digits(scan);
	} else {
		expect(scan, 'p');
		emit(scan, "_");
	}
}

static void constant(struct rust *parser)
{
	read_as_target(parser, CONSTANT, constant_rule);
}

struct recognition recognise_rust(struct text symbol, struct buffer *outline)
{
	struct target targets[LONGEST_DEMANGLED_SYMBOL + 1];
	struct rust parser = { .scan = { .symbol = symbol, .at = START, .outline = outline } };
	struct scan *scan = &parser.scan;

	if (symbol.len < COUNT_OF(targets))
		parser.targets = memset(targets, 0, (symbol.len + 1) * sizeof *targets);
	path(&parser);
	if (!scan->result.flaw)
		scan->result.whole = scan->at;
	/* The path of the crate that instantiated the symbol may follow. */
	if (is_one_of(peek(scan), "CB"))
		without_outline(&parser, path);
	return scan_finish(scan);
}
