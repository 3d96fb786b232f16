/* Parses and explains the suffixes that compilers add to symbols, such as .cold and .llvm.N. */
#include "src/base/number.h"
#include "src/names/parts.h"
#include "src/names/symbols/bytes.h"

static const struct {
	const char *word;
	enum suffix_role role;
	const char *meaning;
} known_suffixes[] = {
	{ "llvm", SUFFIX_CLONE, "a local function that ThinLTO made global" },
	{ "__uniq", SUFFIX_UNIQUE, "a hash of its path, from -funique-internal-linkage-names" },
	{ "part", SUFFIX_PIECE, "a piece split off the function" },
	{ "__part", SUFFIX_PIECE, "a piece split off the function" },
	{ "cold", SUFFIX_PIECE, "the cold piece of the function" },
	{ "warm", SUFFIX_PIECE, "the warm piece of the function" },
	{ "isra", SUFFIX_CLONE, "a GCC clone with changed arguments" },
	{ "constprop", SUFFIX_CLONE, "a GCC clone for constant arguments" },
	{ "lto_priv", SUFFIX_CLONE, "a local function that GCC's LTO renamed" },
	{ "localalias", SUFFIX_CLONE, "GCC's local alias of the function" },
	{ "specialized", SUFFIX_CLONE, "an LLVM clone for constant arguments" },
	{ "memprof", SUFFIX_CLONE, "an LLVM clone for some allocation contexts" },
	{ "resume", SUFFIX_OWN, "the part of a coroutine that resumes it" },
	{ "destroy", SUFFIX_OWN, "the part of a coroutine that destroys it" },
	{ "cleanup", SUFFIX_OWN, "the part of a coroutine that cleans up" },
	{ "Frame", SUFFIX_OWN, "a GCC coroutine" },
	{ "actor", SUFFIX_OWN, "the body of a GCC coroutine" },
	{ "resolver", SUFFIX_OWN, "chooses among the function's CPU variants" },
	{ "omp_outlined", SUFFIX_OWN, "the body of an OpenMP region" },
};

static const char *other_meaning(struct text suffix)
{
	if (text_starts_with(suffix, BLOCK_MARK))
		return "a block inside the function";
	if (text_starts_with(suffix, TEXT(".__await_suspend")))
		return "a coroutine's wrapper around await_suspend";
	if (suffix.len > 1 && skip_while(suffix, 1, is_digit) == suffix.len)
		return "a number that keeps equal names apart";
	return "a CPU variant, or another function made from this one";
}

bool suffix_next(struct text *rest, struct suffix *suffix)
{
	if (!rest->len)
		return false;

	size_t end = dot_from(*rest, 1), number_end = skip_while(*rest, end + 1, is_digit);
	struct text word = text_slice(*rest, 1, end);

	*suffix = (struct suffix){ .meaning = other_meaning(text_slice(*rest, 0, end)) };
	for (size_t i = 0; i < COUNT_OF(known_suffixes); i++)
		if (text_equal(word, text_of(known_suffixes[i].word))) {
			suffix->role = known_suffixes[i].role;
			suffix->meaning = known_suffixes[i].meaning;
			break;
		}
	if (number_end > end + 1)
		end = dot_from(*rest, number_end);
	suffix->text = text_slice(*rest, 0, end);
	*rest = text_from(*rest, end);
	return true;
}
