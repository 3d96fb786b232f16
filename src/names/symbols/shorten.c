/* Shortens demangled text by skipping its bracketed groups, without parsing it in full. */
#include "src/names/symbols/shorten.h"

#include "src/base/number.h"
#include "src/names/symbols/bytes.h"

enum {
	DEEPEST_IMPL = 16,
};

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

/* Returns the offset after the bracket that closes the one at `at`. Inside other brackets, < and >
 * may be comparisons, so they are ignored there. Rust's legacy scheme writes "->" as ".>". */
static size_t group_end(struct text text, size_t at)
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

/* Returns the offset of the next `mark` outside brackets, or the text's length. */
static size_t find_outside(struct text text, size_t at, struct text mark)
{
	while (at < text.len && (text.at[at] != mark.at[0] || !has_at(text, at, mark)))
		at = is_opening(text.at[at]) ? group_end(text, at)
					     : at + MAX(operator_length(text, at), 1);
	return at;
}

size_t scope_end(struct text shown, size_t from)
{
	return find_outside(shown, from, TEXT("::"));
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

/* Returns the Type of "Type as Trait", "impl Trait for Type", "impl Type" or "Type". */
static struct text implementing_type(struct text inside)
{
	if (!text_starts_with(inside, TEXT("impl ")))
		return text_slice(inside, 0, find_outside(inside, 0, TEXT(" as ")));

	size_t word = find_outside(inside, 0, TEXT(" for "));

	return text_from(inside, (word < inside.len ? word : 0) + TEXT(" for ").len);
}

static void add_rust_path(struct text path, unsigned depth, struct buffer *out)
{
	size_t start = out->len;

	for (size_t at = 0; at < path.len;) {
		size_t open = at + text_find(text_from(path, at), '<');
		struct text before = text_slice(path, at, open);
		bool after_colons = text_ends_with(before, TEXT("::"));

		before.len -= after_colons ? 2 : 0;
		buffer_add(out, before);
		if (open == path.len)
			break;
		at = group_end(path, open);

		struct text inside = text_slice(path, open + 1, MAX(at - 1, open + 1));
		bool legacy_impl = after_colons && text_starts_with(inside, TEXT("impl "));

		if (depth == DEEPEST_IMPL) {
			buffer_add(out, TEXT("_"));
		} else if (text_ends_with(before, TEXT("::drop_in_place"))) {
			/* Only the argument tells one drop_in_place from another. */
			buffer_byte(out, '<');
			add_rust_path(inside, depth + 1, out);
			buffer_byte(out, '>');
		} else if (legacy_impl || !open || is_one_of(path.at[open - 1], " &([")) {
			if (legacy_impl)
				out->len = MIN(out->len, start);
			add_rust_path(implementing_type(inside), depth + 1, out);
		}
	}
}

void shorten_rust(struct text path, struct buffer *out)
{
	add_rust_path(path, 0, out);
}
