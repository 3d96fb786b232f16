/* Shortens Rust paths, and credits each method to the crate that wrote it. */
#include "src/base/number.h"
#include "src/names/symbols/bytes.h"
#include "src/names/symbols/shorten.h"

enum {
	DEEPEST_IMPL = 16,
};

struct impl {
	struct text type, trait; /* an inherent impl has an empty trait */
	bool is_default;         /* the method is one that the trait provides */
};

/* The text is "impl Trait for Type", "Type as Trait" or "Type". Any may start with "impl" or
 * "default". */
static struct impl split_impl(struct text inside)
{
	const struct text impl = TEXT("impl "), for_ = TEXT(" for "), as = TEXT(" as ");
	bool is_default = text_starts_with(inside, TEXT("default "));

	if (is_default)
		inside = text_from(inside, TEXT("default ").len);
	if (text_starts_with(inside, impl))
		inside = text_from(inside, impl.len);

	size_t word = find_outside(inside, 0, for_);

	if (word < inside.len)
		return (struct impl){ text_from(inside, word + for_.len),
				      text_slice(inside, 0, word) };
	word = find_outside(inside, 0, as);
	return (struct impl){ text_slice(inside, 0, word),
			      text_from(inside, MIN(word + as.len, inside.len)), is_default };
}

/* Returns the end of a path's segment: an identifier, a <Type as Trait> or a {closure}. */
static size_t segment_end(struct text text, size_t at)
{
	return is_one_of(byte_at(text, at), "<{") ? group_end(text, at)
						  : skip_while(text, at, is_word);
}

struct path {
	size_t start, last_segment, end;
};

/* Find the next path of several segments in a type. If there is none, all three are its length. */
static struct path next_path(struct text type, size_t at)
{
	while (at < type.len) {
		struct path path = { at, at, segment_end(type, at) };

		while (has_at(type, path.end, TEXT("::"))) {
			path.last_segment = path.end + 2;
			path.end = segment_end(type, path.last_segment);
		}
		if (path.last_segment > at)
			return path;
		at = MAX(path.end, at + 1);
	}
	return (struct path){ type.len, type.len, type.len };
}

/* Returns the module of the first path in a type, with "::" after it. It is empty for &str or T. */
static struct text module_of(struct text type)
{
	struct path path = next_path(type, 0);

	return text_slice(type, path.start, path.last_segment);
}

static void add_without_modules(struct text type, struct buffer *out)
{
	for (size_t at = 0; at < type.len;) {
		struct path path = next_path(type, at);

		buffer_add(out, text_slice(type, at, path.start));
		buffer_add(out, text_slice(type, path.last_segment, path.end));
		at = path.end;
	}
}

static bool is_standard(struct text module)
{
	return text_starts_with(module, TEXT("core::")) ||
	       text_starts_with(module, TEXT("alloc::")) || text_starts_with(module, TEXT("std::"));
}

/* An impl is in the crate of its type or of its trait, and the standard library knows no others.
 * A default method is its trait's, but the standard library's run on behalf of the type. */
static struct text likely_module(struct impl impl)
{
	struct text of_type = module_of(impl.type), of_trait = module_of(impl.trait);

	if (!of_type.len ||
	    ((impl.is_default || is_standard(of_type)) && of_trait.len && !is_standard(of_trait)))
		return of_trait;
	return of_type;
}

static void add_path(struct text path, unsigned depth, struct buffer *out);

static void add_impl(struct text inside, bool has_module, unsigned depth, struct buffer *out)
{
	struct impl impl = split_impl(inside);
	struct buffer parts = { 0 };

	add_path(impl.type, depth, &parts);

	size_t type_len = parts.len;

	add_path(impl.trait, depth, &parts);
	impl.type = text_slice(buffer_text(&parts), 0, type_len);
	impl.trait = text_from(buffer_text(&parts), type_len);
	buffer_add(out, has_module ? TEXT("::") : likely_module(impl));
	if (impl.trait.len)
		buffer_byte(out, '<');
	add_without_modules(impl.type, out);
	if (impl.trait.len) {
		buffer_add(out, TEXT(" as "));
		add_without_modules(impl.trait, out);
		buffer_byte(out, '>');
	}
	out->failed |= parts.failed;
	buffer_free(&parts);
}

static void add_path(struct text path, unsigned depth, struct buffer *out)
{
	for (size_t at = 0; at < path.len;) {
		size_t open = at + text_find(text_from(path, at), '<');
		struct text before = text_slice(path, at, open);
		bool after_colons = text_ends_with(before, TEXT("::"));

		before.len -= after_colons ? 2 : 0;
		if (open == path.len) {
			buffer_add(out, before);
			break;
		}
		at = group_end(path, open);

		struct text inside = text_slice(path, open + 1, MAX(at - 1, open + 1));
		bool has_module = after_colons && text_starts_with(inside, TEXT("impl "));

		/* Derive macros put their impls in a constant that is named _. */
		if (has_module && text_ends_with(before, TEXT("::_")))
			before.len -= TEXT("::_").len;
		buffer_add(out, before);
		if (depth == DEEPEST_IMPL) {
			buffer_add(out, TEXT("_"));
		} else if (text_ends_with(before, TEXT("::drop_in_place"))) {
			/* Only the argument tells one drop_in_place from another. */
			buffer_byte(out, '<');
			add_path(inside, depth + 1, out);
			buffer_byte(out, '>');
		} else if (has_module || !open || is_one_of(path.at[open - 1], " &([")) {
			add_impl(inside, has_module, depth + 1, out);
		}
	}
}

void shorten_rust(struct text path, struct buffer *out)
{
	add_path(path, 0, out);
}

struct text with_impls_reduced(struct text shown, enum impl_part kept, struct buffer *scratch)
{
	size_t copied = 0;

	scratch->len = 0;
	for (size_t at = text_find(shown, '<'), end; at < shown.len;
	     at = end + text_find(text_from(shown, end), '<')) {
		end = group_end(shown, at);

		struct impl impl = split_impl(text_slice(shown, at + 1, MAX(end - 1, at + 1)));

		if (impl.trait.len) {
			buffer_add(scratch, text_slice(shown, copied, at));
			buffer_add(scratch, kept == IMPL_TYPE ? impl.type : impl.trait);
			copied = end;
		}
	}
	if (!copied)
		return (struct text){ 0 };
	buffer_add(scratch, text_from(shown, copied));
	return buffer_text(scratch);
}
