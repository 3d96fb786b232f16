/* Finds a function's scopes in its short name, in its symbol or in a demangler's answer. */
#include "src/names/scopes.h"

#include "src/base/limits.h"
#include "src/base/number.h"
#include "src/names/symbols/bytes.h"
#include "src/names/symbols/shorten.h"

static void split_path(struct scopes *scopes, struct text path, bool by_dots)
{
	size_t width = by_dots ? 1 : 2;

	scopes->path = path;
	scopes->depth = 0;
	for (size_t from = 0; scopes->depth < MOST_SCOPES;) {
		size_t end = by_dots ? find_outside(path, from, TEXT(".")) : scope_end(path, from);

		if (!end || end + width >= path.len || end > LIMIT_NAME)
			break;
		scopes->ends[scopes->depth++] = end;
		from = end + width;
	}
}

void scopes_of_path(struct scopes *scopes, struct text path)
{
	split_path(scopes, path, scope_end(path, 0) == path.len);
}

/* A category is a scope inside its class: Doc(Extras), or Doc_Extras in the GNU runtime. */
static void objc_scopes(struct scopes *scopes, const struct name_parts *parts)
{
	bool gnu = parts->mangling == MANGLING_OBJC_GNU;
	struct text path = text_from(objc_method(parts->symbol), gnu ? 3 : 2);
	size_t class_end = gnu ? text_find(path, '_') : skip_while(path, 0, is_word);
	size_t category_end = class_end + 1;

	if (class_end == path.len || !class_end)
		return;
	category_end += text_find(text_from(path, category_end), gnu ? '_' : ')');
	scopes->path = path;
	scopes->ends[scopes->depth++] = class_end;
	if ((gnu || path.at[class_end] == '(') && category_end > class_end + 1 &&
	    category_end < path.len)
		scopes->ends[scopes->depth++] = category_end + !gnu;
}

/* Read an identifier that is spelled in full. It is empty if there is none at `*at`. */
static struct text swift_identifier(struct text symbol, size_t *at)
{
	size_t start = *at, len = 0;

	if (byte_at(symbol, start) == '0') /* it is made of earlier words */
		return TEXT("");
	for (; is_digit(byte_at(symbol, start)) && len < symbol.len; start++)
		len = len * 10 + (size_t)(symbol.at[start] - '0');
	if (!len || len > symbol.len - start)
		return TEXT("");
	*at = start + len;
	return text_slice(symbol, start, *at);
}

/* A symbol starts with its module and types. In an extension, the module that wrote it follows the
 * types, with an E after it. */
static struct text swift_module(struct text symbol)
{
	size_t at = swift_prefix_length(symbol);
	struct text module = swift_identifier(symbol, &at);

	if (!module.len) {
		if (!is_one_of(byte_at(symbol, at), "sS"))
			return module;
		module = has_at(symbol, at, TEXT("So")) ? TEXT("__C") : TEXT("Swift");
		at += symbol.at[at] == 'S' ? 2 : 1;
	}
	for (struct text name; (name = swift_identifier(symbol, &at)).len;) {
		if (byte_at(symbol, at) == 'E')
			return name;
		at += is_one_of(byte_at(symbol, at), "CVOP");
	}
	return module;
}

void scopes_of_name(struct scopes *scopes, struct text raw, struct text shown)
{
	split_path(scopes, shown, false);
	/* The schemes below all have one of these bytes, which spares most C names the split. */
	if (scopes->depth || !raw.at ||
	    (!is_one_of(byte_at(shown, 0), "_$+-") && text_find(shown, '.') == shown.len))
		return;

	struct name_parts parts = name_split(raw);

	if (parts.mangling == MANGLING_OBJC || parts.mangling == MANGLING_OBJC_GNU) {
		objc_scopes(scopes, &parts);
	} else if (parts.mangling == MANGLING_SWIFT) {
		scopes->path = swift_module(parts.symbol);
		scopes->ends[0] = scopes->path.len;
		scopes->depth = scopes->path.len > 0;
	} else if (parts.mangling == MANGLING_D) {
		/* The short form may end with a suffix, whose dot starts no scope. */
		size_t suffixes = text_ends_with(shown, parts.suffixes) ? parts.suffixes.len : 0;

		split_path(scopes, text_slice(shown, 0, shown.len - suffixes), true);
	}
}

/* Returns the last part of "closure #1 in a.f()", or the type in "... in conformance T : P". */
static size_t enclosing_start(struct text answer)
{
	const struct text in = TEXT(" in ");
	size_t start = 0;

	for (size_t at; (at = find_outside(answer, start, in)) < answer.len;)
		start = at + in.len;
	return start;
}

/* Returns the offset of the result type that Swift writes after a name, or the answer's length. */
static size_t result_start(struct text answer)
{
	size_t from = enclosing_start(answer);

	return MIN(find_outside(answer, from, TEXT(" -> ")),
		   find_outside(answer, from, TEXT(" : ")));
}

static size_t word_end(struct text text, size_t start)
{
	size_t end = find_outside(text, start, TEXT(" "));

	if (end < text.len && text_ends_with(text_slice(text, start, end), TEXT("operator")))
		end = find_outside(text, end + 1, TEXT(" "));
	return end;
}

/* An answer may have a return type or words such as "static" around the name. The name is the first
 * word with parameters or, failing that, the last word. */
static struct text qualified_name(struct text answer)
{
	struct text rest = text_slice(answer, enclosing_start(answer), result_start(answer));
	struct text word = rest;

	for (size_t start = 0, end; start < rest.len; start = end + 1) {
		end = word_end(rest, start);
		word = text_slice(rest, start, end);
		if (text_ends_with(word, TEXT(")")))
			break;
	}
	return word;
}

void shorten_answer(const struct name_parts *parts, struct text answer, struct buffer *out)
{
	struct text name = qualified_name(answer);
	struct scopes scopes;

	scopes_of_path(&scopes, name);
	/* In Swift the labels of the parameters are part of the name. */
	if (parts->mangling == MANGLING_SWIFT || !scopes.depth)
		buffer_add(out, text_slice(answer, 0, result_start(answer)));
	else
		(parts->mangling == MANGLING_D ? shorten_d : shorten_cxx)(name, out);
}

void path_of_answer(const struct name_parts *parts, struct text answer, struct buffer *out)
{
	struct text name = qualified_name(answer);

	if (parts->mangling == MANGLING_SWIFT) {
		struct text module = swift_module(parts->symbol);

		if (text_starts_with(name, TEXT("(extension in ")))
			name = text_from(name, MIN(group_end(name, 0) + 1, name.len));
		/* A simplified answer leaves the module out. */
		if (module.len &&
		    !(text_starts_with(name, module) && byte_at(name, module.len) == '.')) {
			buffer_add(out, module);
			buffer_byte(out, '.');
		}
	}
	(parts->mangling == MANGLING_D ? shorten_d : shorten_cxx)(name, out);
	/* A protocol's witness belongs in the type that the answer ends with. */
	if (has_at(answer, enclosing_start(answer), TEXT("conformance ")))
		buffer_add(out, TEXT("._"));
}
