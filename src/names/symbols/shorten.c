/* Shortens demangled text by skipping its bracketed groups, without parsing it in full. */
#include "src/names/symbols/shorten.h"

#include "src/base/number.h"
#include "src/names/symbols/bytes.h"

/* Returns the length of an operator's name at `at` that looks like brackets, as << does, or 0. */
static size_t operator_length(struct text text, size_t at)
{
	static const char *const signs[] = { "<=>", "<<=", ">>=", "->*", "<<", ">>", "<=",
					     ">=",  "->",  "()",  "[]",  "<",  ">" };
	const struct text word = TEXT("operator");

	if (text.at[at] != 'o' || !has_at(text, at, word) || (at && is_word(text.at[at - 1])))
		return 0;
	for (size_t i = 0; i < COUNT_OF(signs); i++)
		if (has_at(text, at + word.len, text_of(signs[i])))
			return word.len + strlen(signs[i]);
	return 0;
}

static bool is_opening(int byte)
{
	return byte == '<' || byte == '(' || byte == '[' || byte == '{';
}

/* Inside other brackets, < and > may be comparisons, so they are ignored there. Rust's legacy
 * scheme writes "->" as ".>". */
size_t group_end(struct text text, size_t at)
{
	size_t angles = 0, others = 0;

	do {
		char byte = text.at[at];

		if (byte == '<')
			angles += !others;
		else if (byte == '>')
			angles -= !others && text.at[at - 1] != '-' &&
				  (text.at[at - 1] != '.' || text.at[at - 2] == '.');
		else if (is_opening(byte))
			others++;
		else if (others && (byte == ')' || byte == ']' || byte == '}'))
			others--;
		at += byte == 'o' ? MAX(operator_length(text, at), 1) : 1;
	} while (at < text.len && (angles || others));
	return at;
}

size_t find_outside(struct text text, size_t at, struct text mark)
{
	while (at < text.len && (text.at[at] != mark.at[0] || !has_at(text, at, mark)))
		at = is_opening(text.at[at])
			     ? group_end(text, at)
			     : at + (text.at[at] == 'o' ? MAX(operator_length(text, at), 1) : 1);
	return at;
}

size_t scope_end(struct text shown, size_t from)
{
	size_t word_end = skip_while(shown, from, is_word);

	/* Nearly every scope is one plain word, which needs no search for brackets. */
	if (word_end >= shown.len || has_at(shown, word_end, TEXT("::")))
		return word_end;
	/* MSVC's `dynamic initializer for 'a::b'' is one name. */
	if (byte_at(shown, from) == '`' && has_at(shown, from, TEXT("`dynamic ")))
		from += text_find_text(text_from(shown, from), TEXT("''"));

	size_t end = find_outside(shown, from, TEXT("::"));

	/* So is a conversion operator with the scopes of its type. Only a lambda is told from
	 * those. */
	if (byte_at(shown, from) == 'o' && has_at(shown, from, TEXT("operator ")))
		while (end < shown.len && !is_one_of(byte_at(shown, end + 2), "<{"))
			end = find_outside(shown, end + 2, TEXT("::"));
	return end;
}

bool is_inline_namespace(struct text name)
{
	return text_starts_with(name, TEXT("__")) &&
	       (text_equal(name, TEXT("__1")) || text_equal(name, TEXT("__cxx11")) ||
		text_equal(name, TEXT("__ndk1")) || text_equal(name, TEXT("__Cr")));
}

static size_t skip_qualifiers(struct text name, size_t at)
{
	static const char *const qualifiers[] = { " const", " volatile", " &&", " &" };

	for (size_t i = 0; i < COUNT_OF(qualifiers); i++)
		if (has_at(name, at, text_of(qualifiers[i])))
			at += strlen(qualifiers[i]);
	return at;
}

void shorten_cxx(struct text name, struct buffer *out)
{
	for (size_t at = 0, end; at < name.len; at = end) {
		size_t word_end = skip_while(name, at, is_word);

		end = MAX(MAX(word_end, at + operator_length(name, at)), at + 1);
		if (has_at(name, at, TEXT("(anonymous namespace)"))) {
			end = group_end(name, at);
			buffer_add(out, text_slice(name, at, end));
		} else if (name.at[at] == '(') {
			end = skip_qualifiers(name, group_end(name, at));
		} else if (name.at[at] == '<' || has_at(name, at, TEXT("[abi:"))) {
			end = group_end(name, at);
		} else if (at && is_inline_namespace(text_slice(name, at, end)) &&
			   has_at(name, end, TEXT("::"))) {
			end += 2;
		} else if (!has_at(name, at, TEXT(" <"))) {
			buffer_add(out, text_slice(name, at, end));
		}
	}
}

void shorten_d(struct text name, struct buffer *out)
{
	/* Outside brackets, a blank can only start a qualifier such as const. */
	for (size_t at = 0; at < name.len;)
		if (name.at[at] == '(')
			at = group_end(name, at);
		else if (name.at[at] == '!' || name.at[at] == ' ')
			at = skip_while(name, at + 1, is_lower);
		else
			buffer_byte(out, name.at[at++]);
}
