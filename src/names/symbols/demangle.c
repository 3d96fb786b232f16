/* Calls libiberty's demanglers within limits on their time, stack and output. */
#include "src/names/symbols/demangle.h"

#include <setjmp.h>
#include <stdlib.h>

/* Without this, libiberty.h declares basename() again, with a different type. */
#define HAVE_DECL_BASENAME 1
#include <libiberty/demangle.h>

#include "src/names/symbols/bytes.h"

enum {
	LONGEST_OUTPUT = 64 << 10,
	/* A C++ symbol within these limits is cheap to demangle, even if it is flawed. */
	LONGEST_SIMPLE_SYMBOL = 512,
	MOST_SIMPLE_REFERENCES = 12,
};

struct sink {
	struct buffer *out;
	size_t received;
	bool may_jump; /* false for Rust and D, whose demanglers would leak their memory */
	jmp_buf full;
};

static void receive(const char *bytes, size_t len, void *context)
{
	struct sink *sink = context;

	sink->received += len;
	if (sink->received > LONGEST_OUTPUT && sink->may_jump)
		longjmp(sink->full, 1);
	if (sink->received <= LONGEST_OUTPUT && sink->out)
		buffer_add(sink->out, (struct text){ bytes, len });
}

static bool is_reference_tag(int byte)
{
	return byte == 'S' || byte == 'T';
}

/* Counts whatever looks like S_, S0_, T_ and so on. */
static size_t count_references(struct text symbol)
{
	size_t count = 0;

	for (size_t end; (end = text_find(symbol, '_')) < symbol.len;
	     symbol = text_from(symbol, end + 1)) {
		size_t at = end;

		while (at && !is_reference_tag(symbol.at[at - 1]) &&
		       (is_digit(symbol.at[at - 1]) || is_upper(symbol.at[at - 1])))
			at--;
		count += at && is_reference_tag(symbol.at[at - 1]);
	}
	return count;
}

/* libiberty can run for hours without output, so it is given no symbol whose cost is unknown. */
static bool is_affordable(const struct name_parts *parts)
{
	if (parts->mangling == MANGLING_D)
		return d_is_affordable(parts->symbol);
	if (parts->mangling != MANGLING_ITANIUM && !is_rust(parts))
		return false;
	if (!is_rust(parts) && parts->symbol.len <= LONGEST_SIMPLE_SYMBOL &&
	    count_references(parts->symbol) <= MOST_SIMPLE_REFERENCES)
		return true;

	struct recognition found = recognise(parts, NULL);

	return !found.flaw && !found.too_costly;
}

/* The D demangler has no form that takes a callback. */
static bool run_d(const char *symbol, struct sink *sink)
{
	char *demangled = dlang_demangle(symbol, 0);

	if (!demangled)
		return false;
	receive(demangled, strlen(demangled), sink);
	free(demangled);
	return true;
}

static bool run(const char *symbol, enum mangling mangling, enum demangle_detail detail,
		struct sink *sink)
{
	static const int options[] = {
		[DEMANGLE_ALL] = DMGL_PARAMS,
		[DEMANGLE_NO_RETURN_TYPE] = DMGL_PARAMS | DMGL_RET_DROP,
		[DEMANGLE_NO_PARAMETERS] = 0,
	};

	if (setjmp(sink->full))
		return false;
	if (mangling == MANGLING_D)
		return run_d(symbol, sink);
	if (mangling == MANGLING_RUST_V0)
		return rust_demangle_callback(symbol, 0, receive, sink);
	/* Its recursion limit would refuse every symbol of over 1,024 bytes. */
	return cplus_demangle_v3_callback(
		symbol, options[detail] | DMGL_ANSI | DMGL_NO_RECURSE_LIMIT, receive, sink);
}

bool demangle(const struct name_parts *parts, enum demangle_detail detail, struct buffer *out)
{
	struct text symbol = parts->symbol;

	if (symbol.len > LONGEST_DEMANGLED_SYMBOL || text_find(symbol, 0) < symbol.len ||
	    !is_affordable(parts))
		return false;
	if (parts->mangling == MANGLING_RUST_LEGACY) {
		if (out)
			demangle_rust_legacy(symbol, out);
		return true;
	}

	struct sink sink = { .out = out, .may_jump = parts->mangling == MANGLING_ITANIUM };
	size_t start = out ? out->len : 0;
	char string[LONGEST_DEMANGLED_SYMBOL + 1];

	memcpy(string, symbol.at, symbol.len);
	string[symbol.len] = 0;
	if (run(string, parts->mangling, detail, &sink) && sink.received <= LONGEST_OUTPUT)
		return true;
	if (out)
		out->len = start;
	return false;
}
