/* Builds each form of a name from its file prefix, its demangled symbol and its suffixes. */
#include "src/names/forms.h"

#include "src/names/scopes.h"
#include "src/names/symbols/demangle.h"
#include "src/names/symbols/shorten.h"

static void shorten(const struct name_parts *parts, const struct buffer *whole, struct buffer *out)
{
	(is_rust(parts)                  ? shorten_rust
	 : parts->mangling == MANGLING_D ? shorten_d
					 : shorten_cxx)(buffer_text(whole), out);
}

static bool add_shortened(const struct name_parts *parts, enum demangle_detail detail,
			  struct buffer *out)
{
	struct buffer whole = { 0 };
	bool ok = demangle(parts, detail, &whole);

	if (ok)
		shorten(parts, &whole, out);
	out->failed |= whole.failed;
	buffer_free(&whole);
	return ok;
}

/* Returns false, and adds nothing, if no recogniser accepts the symbol. */
static bool add_outline(const struct name_parts *parts, struct buffer *out)
{
	size_t start = out->len;

	if (has_grammar(parts) && !recognise(parts, out).flaw)
		return true;
	out->len = start;
	return false;
}

/* Only the outline has the path of an impl. */
static bool add_short_rust_v0(const struct name_parts *parts, struct buffer *out)
{
	struct buffer outline = { 0 };
	struct recognition found = recognise(parts, &outline);

	if (!found.flaw)
		shorten(parts, &outline, out);
	out->failed |= outline.failed;
	buffer_free(&outline);
	return !found.flaw;
}

/* For C++ the recogniser's outline is quicker than demangling, and nearly always as good. */
static bool add_short_symbol(const struct name_parts *parts, struct buffer *out)
{
	if (parts->mangling == MANGLING_RUST_V0)
		return add_short_rust_v0(parts, out);
	if (parts->mangling != MANGLING_ITANIUM)
		return add_shortened(parts, DEMANGLE_ALL, out) || add_outline(parts, out);

	size_t start = out->len;
	struct recognition found = recognise(parts, out);

	if (!found.flaw && !found.rough_outline)
		return true;
	out->len = start;
	if (found.flaw && !demangle(parts, DEMANGLE_ALL, NULL))
		return false;
	return add_shortened(parts, DEMANGLE_NO_PARAMETERS, out) || add_outline(parts, out);
}

/* A valid symbol that libiberty refuses is shown as its name, with "(...)" for the parameters. */
static bool add_full_symbol(const struct name_parts *parts, struct buffer *out)
{
	if (demangle(parts, DEMANGLE_ALL, out))
		return true;
	if (!has_grammar(parts) || recognise(parts, NULL).flaw)
		return false;
	if (is_rust(parts))
		return add_short_symbol(parts, out);
	if (!demangle(parts, DEMANGLE_NO_PARAMETERS, out))
		add_outline(parts, out);
	/* An MSVC symbol that ends otherwise is data or a hash, and has no parameters to leave out.
	 */
	if (parts->mangling != MANGLING_MSVC || text_ends_with(parts->symbol, TEXT("Z")))
		buffer_add(out, TEXT("(...)"));
	return true;
}

/* `roles` has a bit for each role that is kept. */
static void add_suffixes(struct text suffixes, unsigned roles, struct buffer *out)
{
	for (struct suffix suffix; suffix_next(&suffixes, &suffix);)
		if (roles >> suffix.role & 1)
			buffer_add(out, suffix.text);
}

static struct text short_form(struct text name, struct text answer, struct buffer *out)
{
	struct name_parts parts = name_split(name);

	/* With a valid symbol the recogniser does better than a guess at the answer's syntax. */
	if (answer.at && (!has_grammar(&parts) || recognise(&parts, NULL).flaw)) {
		shorten_answer(&parts, answer, out);
	} else if (!add_short_symbol(&parts, out)) {
		if (!parts.symbol.len)
			return name;
		if (has_grammar(&parts))
			return text_from(name, (size_t)(parts.symbol.at - name.at));
		if (!parts.suffixes.len)
			return parts.symbol;
		buffer_add(out, parts.symbol);
	}
	add_suffixes(parts.suffixes, 1 << SUFFIX_OWN | 1 << SUFFIX_PIECE, out);
	return buffer_text(out);
}

static struct text full_form(struct text name, struct text answer, struct buffer *out)
{
	struct name_parts parts = name_split(name);

	if (parts.file.at)
		buffer_add(out, (struct text){ parts.file.at, parts.file.len + 1 });
	if (answer.at)
		buffer_add(out, answer);
	else if (!add_full_symbol(&parts, out))
		return name;
	for (struct suffix suffix; suffix_next(&parts.suffixes, &suffix);) {
		buffer_add(out, TEXT(" [clone "));
		buffer_add(out, suffix.text);
		buffer_byte(out, ']');
	}
	return buffer_text(out);
}

struct text name_with_answer(struct text name, struct text answer, enum name_form form,
			     struct buffer *scratch)
{
	scratch->len = 0;
	if (form == NAME_RAW)
		return name;
	return form == NAME_SHORT ? short_form(name, answer, scratch)
				  : full_form(name, answer, scratch);
}

static void add_key_symbol(const struct name_parts *parts, enum loosening step, struct buffer *out)
{
	if (step >= LOOSEN_SIGNATURE && add_short_symbol(parts, out))
		return;
	/* Demangle it, because removing the hashes would shift the offsets in back-references. */
	if (step >= LOOSEN_RUST_HASH && is_rust(parts) && demangle(parts, DEMANGLE_ALL, out))
		return;
	buffer_add(out, parts->symbol);
}

struct text name_key(struct text name, enum loosening step, struct buffer *scratch)
{
	scratch->len = 0;
	if (!name.at)
		return name;

	struct name_parts parts = name_split(name);

	if (!parts.symbol.len || text_starts_with(parts.symbol, TEXT("OUTLINED_FUNCTION_")))
		return (struct text){ 0 };
	if (parts.file.at &&
	    step < (file_is_codegen_unit(&parts) ? LOOSEN_DIRECTORY : LOOSEN_FILE)) {
		buffer_add(scratch,
			   step < LOOSEN_DIRECTORY ? parts.file : file_base_name(parts.file));
		buffer_byte(scratch, ':');
	}
	add_key_symbol(&parts, step, scratch);
	add_suffixes(parts.suffixes,
		     1U << SUFFIX_OWN | (unsigned)(step < LOOSEN_CLONE) << SUFFIX_CLONE |
			     (unsigned)(step < LOOSEN_UNIQUE) << SUFFIX_UNIQUE |
			     (unsigned)(step < LOOSEN_PIECE) << SUFFIX_PIECE,
		     scratch);
	return buffer_text(scratch);
}
