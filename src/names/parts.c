/* Detects a symbol's mangling scheme, and finds where the symbol ends and its suffixes start. */
#include "src/names/parts.h"

#include "src/base/number.h"
#include "src/names/grammar/grammar.h"
#include "src/names/symbols/bytes.h"

enum {
	RUST_HASH_LENGTH = 17, /* h and 16 hex digits */
};

struct text file_base_name(struct text file)
{
	size_t start = file.len;

	while (start && !is_one_of(file.at[start - 1], "/\\"))
		start--;
	return text_from(file, start);
}

bool file_is_codegen_unit(const struct name_parts *parts)
{
	return parts->file.at && (is_rust(parts) || has_part(parts->file, TEXT("-cgu.")));
}

bool differ_in_codegen_unit(const struct name_parts *a, const struct name_parts *b)
{
	return (file_is_codegen_unit(a) || file_is_codegen_unit(b)) &&
	       !text_equal(a->file, b->file) && text_equal(a->symbol, b->symbol);
}

/* Returns the length of the _ZN...17h<hash>E that starts the symbol, or 0. */
static size_t rust_legacy_length(struct text symbol)
{
	size_t at = 3, length = 0;

	if (byte_at(symbol, 2) != 'N')
		return 0;
	while (is_digit(byte_at(symbol, at))) {
		length = (size_t)(symbol.at[at++] - '0');
		for (; is_digit(byte_at(symbol, at)) && length < symbol.len; at++)
			length = length * 10 + (size_t)(symbol.at[at] - '0');
		at += length;
	}
	if (byte_at(symbol, at) != 'E' || length != RUST_HASH_LENGTH ||
	    symbol.at[at - length] != 'h' || skip_while(symbol, at - length + 1, is_hex) != at)
		return 0;
	return at + 1;
}

/* A vector variant is _ZGV <instruction set> <mask> <lanes>. C++ guard variables also use _ZGV. */
static bool is_vector_variant(struct text symbol)
{
	if (!text_starts_with(symbol, TEXT("_ZGV")))
		return false;

	size_t mask = has_at(symbol, 4, TEXT("_LLVM_")) ? 10 : 5;

	return (mask == 10 || is_lower(byte_at(symbol, 4))) &&
	       is_one_of(byte_at(symbol, mask), "MN") &&
	       (is_digit(byte_at(symbol, mask + 1)) || byte_at(symbol, mask + 1) == 'x');
}

/* C has names such as _RC4_set_key and _RNG_init, so _R is not enough. A Rust path starts with
 * nested tags, which soon include a value or type namespace, or else lead to a crate or an impl. */
static bool is_rust_v0(struct text symbol)
{
	size_t at = 2;

	while (is_one_of(byte_at(symbol, at), "NI")) {
		if (symbol.at[at++] == 'I')
			continue;
		if (is_one_of(byte_at(symbol, at++), "vt"))
			return true;
	}
	return at > 2 && is_one_of(byte_at(symbol, at), "CMXY") &&
	       (byte_at(symbol, at + 1) == 's' || is_digit(byte_at(symbol, at + 1)) ||
		byte_at(symbol, at + 1) == 'N');
}

static bool is_d(struct text symbol)
{
	return text_starts_with(symbol, TEXT("_D")) && is_digit(byte_at(symbol, 2));
}

static bool is_old_swift_tag(int byte)
{
	return is_one_of(byte, "ZFCOVEe");
}

/* Swift 3 and older wrote _T and the kinds of the function and its types, and Swift 4 wrote _T0. */
size_t swift_prefix_length(struct text symbol)
{
	size_t at = byte_at(symbol, 0) == '_';

	if (byte_at(symbol, at) == '$')
		return is_one_of(byte_at(symbol, at + 1), "sSe") ? at + 2 : 0;
	if (!at || byte_at(symbol, 1) != 'T')
		return 0;
	if (byte_at(symbol, 2) == '0')
		return is_one_of(byte_at(symbol, 3), "123456789sS") ? 3 : 0;
	at = skip_while(symbol, 2, is_old_swift_tag);
	return is_one_of(byte_at(symbol, 2), "FZ") && is_digit(byte_at(symbol, at)) ? at : 0;
}

struct text objc_method(struct text symbol)
{
	return text_starts_with(symbol, TEXT("__"))
		       ? text_from(symbol, skip_while(symbol, 2, is_digit))
		       : symbol;
}

static bool is_objc(struct text symbol)
{
	struct text method = objc_method(symbol);

	return is_one_of(byte_at(method, 0), "+-") && byte_at(method, 1) == '[';
}

/* The GNU runtime has _i_Class_Category_selector_, or _c_ for a class method. Since that is a valid
 * name in C too, the class and any category must start with a capital. */
static bool is_gnu_objc(struct text symbol)
{
	struct text method = objc_method(symbol);

	if ((!text_starts_with(method, TEXT("_i_")) && !text_starts_with(method, TEXT("_c_"))) ||
	    !is_upper(byte_at(method, 3)))
		return false;

	size_t category = 4 + text_find(text_from(method, 3), '_');

	return category < method.len &&
	       (method.at[category] == '_' || is_upper(method.at[category])) &&
	       category + text_find(text_from(method, category), '_') + 1 < method.len;
}

static enum mangling mangling_of(struct text symbol)
{
	if (text_starts_with(symbol, TEXT("_Z"))) {
		if (is_vector_variant(symbol))
			return MANGLING_VECTOR;
		return rust_legacy_length(symbol) ? MANGLING_RUST_LEGACY : MANGLING_ITANIUM;
	}
	if (text_starts_with(symbol, TEXT("_R")) && is_rust_v0(symbol))
		return MANGLING_RUST_V0;
	if (is_d(symbol))
		return MANGLING_D;
	if (byte_at(symbol, 0) == '?')
		return MANGLING_MSVC;
	if (swift_prefix_length(symbol))
		return MANGLING_SWIFT;
	if (is_objc(symbol))
		return MANGLING_OBJC;
	if (is_gnu_objc(symbol))
		return MANGLING_OBJC_GNU;
	if (symbol.len && skip_while(symbol, 0, is_digit) == symbol.len)
		return MANGLING_MD5;
	return text_equal(symbol, TEXT("** External Symbol **")) ? MANGLING_UNKNOWN_TARGET
								 : MANGLING_NONE;
}

static const struct {
	const char *meaning;
	enum language language;
} manglings[] = {
	[MANGLING_NONE] = { "not mangled", LANGUAGE_PLAIN },
	[MANGLING_ITANIUM] = { "C++, Itanium ABI", LANGUAGE_CXX },
	[MANGLING_RUST_LEGACY] = { "Rust, legacy scheme", LANGUAGE_RUST },
	[MANGLING_RUST_V0] = { "Rust, v0 scheme", LANGUAGE_RUST },
	[MANGLING_MSVC] = { "C++, Microsoft ABI", LANGUAGE_MSVC },
	[MANGLING_SWIFT] = { "Swift", LANGUAGE_SWIFT },
	[MANGLING_D] = { "D", LANGUAGE_D },
	[MANGLING_OBJC] = { "an Objective-C method", LANGUAGE_OBJC },
	[MANGLING_OBJC_GNU] = { "an Objective-C method, GNU runtime", LANGUAGE_OBJC },
	[MANGLING_VECTOR] = { "a vector variant of a function", LANGUAGE_PLAIN },
	[MANGLING_MD5] = { "the MD5 hash of a name", LANGUAGE_HASHED },
	[MANGLING_UNKNOWN_TARGET] = { "a call target outside the profile", LANGUAGE_PLAIN },
};

const char *mangling_meaning(enum mangling mangling)
{
	return manglings[mangling].meaning;
}

enum language language_of(enum mangling mangling)
{
	return manglings[mangling].language;
}

/* Mach-O puts one underscore before every symbol, and the name of a block adds two more. */
static size_t extra_underscores(struct text symbol)
{
	size_t count = 0;

	while (count < 3 && byte_at(symbol, count + 1) == '_' && symbol.at[count] == '_')
		count++;

	struct text rest = text_from(symbol, count);

	if (text_starts_with(rest, TEXT("_Z")))
		return count < 2 || has_part(rest, BLOCK_MARK) ? count : 0;
	return count == 1 &&
	       ((text_starts_with(rest, TEXT("_R")) && is_rust_v0(rest)) || is_d(rest));
}

/* An identifier may hold a dot: GCC's ._anon_1 does, and Rust's legacy scheme writes :: as two. */
static size_t itanium_length(struct text symbol)
{
	size_t dot = dot_from(symbol, 0);

	if (dot == symbol.len)
		return dot;

	struct recognition found = recognise_itanium(symbol, NULL);

	if (!found.flaw)
		return found.offset;
	return has_at(symbol, dot, TEXT("..")) ? symbol.len : dot;
}

static size_t symbol_length(struct text symbol, enum mangling mangling)
{
	if (!symbol.len)
		return 0;
	if (mangling == MANGLING_ITANIUM)
		return itanium_length(symbol);
	if (mangling == MANGLING_RUST_LEGACY)
		return dot_from(symbol, rust_legacy_length(symbol));
	if (mangling == MANGLING_OBJC)
		return dot_from(symbol, text_find(symbol, ']'));
	if (mangling == MANGLING_MSVC && text_find(symbol, '@') < symbol.len)
		return dot_from(symbol, text_find_last(symbol, '@'));
	/* A static initialiser is named after its file, including the dot and the extension. */
	if (text_starts_with(symbol, TEXT("_GLOBAL__sub_")))
		return dot_from(symbol, dot_from(symbol, 0) + 1);
	return dot_from(symbol, 1);
}

struct name_parts name_split(struct text name)
{
	struct name_parts parts = { .file = name_file(name) };
	struct text rest = without_mark(name);

	if (parts.file.at)
		rest = without_mark(text_from(rest, parts.file.len + 1));

	size_t underscores = extra_underscores(rest);

	rest = text_from(rest, underscores);
	parts.mangling = mangling_of(rest);

	size_t end = underscores >= 2 ? text_find_text(rest, BLOCK_MARK)
				      : symbol_length(rest, parts.mangling);

	parts.symbol = text_slice(rest, 0, end);
	parts.suffixes = text_from(rest, end);
	return parts;
}
