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

static struct text plain_identifier(struct scan *scan)
{
	take(scan, 'u');

	size_t prefix = scan->at, length = take(scan, '0') ? 0 : scan_decimal(scan);

	take(scan, '_');

	struct text name = scan_bytes(scan, length, prefix);
	size_t legal = skip_while(name, 0, is_word);

	if (legal < name.len)
		scan_fail(scan, FLAW_ILLEGAL_BYTE, scan->at - name.len + legal);
	return name;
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
	/* The outline follows one chain of paths, so rereading cannot take exponential time. */
	if (scan->outline && target) {
		scan->at = offset;
		type(parser);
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

	emit(scan, "::");

	struct text name = plain_identifier(scan);

	if (!is_upper(space))
		emit_text(scan, name);
	else if (scan->outline && !scan->result.flaw)
		buffer_printf(scan->outline, "{%s#%zu}", space == 'C' ? "closure" : "shim", number);
}

static void path_rule(struct rust *parser)
{
	struct scan *scan = &parser->scan;
	int tag = peek(scan);

	if (take(scan, 'N')) {
		nested_path(parser);
	} else if (take(scan, 'C')) {
		optional_number(scan, 's');
		emit_text(scan, plain_identifier(scan));
	} else if (take(scan, 'I')) {
		path(parser);
		without_outline(parser, generic_arguments);
	} else if (take(scan, 'M') || take(scan, 'X') || take(scan, 'Y')) {
		if (tag != 'Y') {
			optional_number(scan, 's');
			without_outline(parser, path);
		}
		type(parser);
		if (tag != 'M')
			without_outline(parser, path);
	} else {
		scan_refuse(scan, 0);
	}
}

static void path(struct rust *parser)
{
	read_as_target(parser, PATH_OR_TYPE, path_rule);
}

static void list_of(struct rust *parser, void (*rule)(struct rust *parser))
{
	while (until(&parser->scan, 'E'))
		rule(parser);
}

static void function_signature(struct rust *parser)
{
	struct scan *scan = &parser->scan;

	binder(scan);
	take(scan, 'U');
	if (take(scan, 'K') && !take(scan, 'C'))
		plain_identifier(scan);
	list_of(parser, type);
	type(parser);
}

static void dyn_trait(struct rust *parser)
{
	path(parser);
	while (take(&parser->scan, 'p')) {
		plain_identifier(&parser->scan);
		(take(&parser->scan, 'K') ? constant : type)(parser);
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

static void unnamed_type(struct rust *parser)
{
	struct scan *scan = &parser->scan;
	int tag = peek(scan);

	if (!is_one_of(tag, "abcdefhijlmnopstuvxyzASTRQPOFDW")) {
		scan_refuse(scan, 0);
		return;
	}
	scan->at++;
	if (tag == 'R' || tag == 'Q')
		optional_number(scan, 'L');
	if (tag == 'T') {
		list_of(parser, type);
	} else if (tag == 'F') {
		function_signature(parser);
	} else if (tag == 'D') {
		binder(scan);
		list_of(parser, dyn_trait);
		expect(scan, 'L');
		base62(scan);
	} else if (is_upper(tag)) {
		type(parser);
	}
	if (tag == 'A' || tag == 'W')
		(tag == 'A' ? constant : pattern)(parser);
}

static void type_rule(struct rust *parser)
{
	if (is_one_of(peek(&parser->scan), "NCIMXY")) {
		path_rule(parser);
	} else {
		emit(&parser->scan, "_");
		without_outline(parser, unnamed_type);
	}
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
		scan->at = skip_while(scan->symbol, scan->at, is_hex);
		expect(scan, '_');
	} else {
		expect(scan, 'p');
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
