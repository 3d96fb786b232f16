#include "src/names/demangle.h"

#include <setjmp.h>

/* Or libiberty.h declares it again, differently. */
#define HAVE_DECL_BASENAME 1
#include <libiberty/demangle.h>

enum {
	/* libiberty takes 72 bytes of stack for each byte of a symbol. */
	LONGEST_SYMBOL = 16 << 10,
	LONGEST_OUTPUT = 64 << 10,
};

struct sink {
	struct buffer *out;
	size_t room;
	jmp_buf full;
};

static void receive(const char *bytes, size_t len, void *context)
{
	struct sink *sink = context;

	if (len > sink->room)
		longjmp(sink->full, 1);
	sink->room -= len;
	buffer_add(sink->out, (struct text){ bytes, len });
}

static bool run(const char *symbol, bool rust, enum demangle_detail detail, struct sink *sink)
{
	static const int options[] = {
		[DEMANGLE_ALL] = DMGL_PARAMS,
		[DEMANGLE_NO_RETURN_TYPE] = DMGL_PARAMS | DMGL_RET_DROP,
		[DEMANGLE_NO_PARAMETERS] = 0,
	};

	if (setjmp(sink->full))
		return false;
	if (rust)
		return rust_demangle_callback(symbol, 0, receive, sink);
	/* Its recursion limit would refuse every symbol of over 1,024 bytes. */
	return cplus_demangle_v3_callback(
		symbol, options[detail] | DMGL_ANSI | DMGL_NO_RECURSE_LIMIT, receive, sink);
}

bool demangle(const struct name_parts *parts, enum demangle_detail detail, struct buffer *out)
{
	bool rust = parts->mangling == MANGLING_RUST_LEGACY || parts->mangling == MANGLING_RUST_V0;
	struct text symbol = parts->symbol;
	struct sink sink;
	size_t start = out->len;
	char string[LONGEST_SYMBOL + 1];

	if ((!rust && parts->mangling != MANGLING_ITANIUM) || symbol.len > LONGEST_SYMBOL ||
	    text_find(symbol, 0) < symbol.len)
		return false;
	memcpy(string, symbol.at, symbol.len);
	string[symbol.len] = 0;
	sink.out = out;
	sink.room = LONGEST_OUTPUT;
	if (run(string, rust, detail, &sink))
		return true;
	out->len = start;
	return false;
}
