/* Tells the standard library by its names, and takes folded wrappers off the stacks of a heap. */
#include "src/analysis/heap/wrappers.h"

#include "src/base/bitset.h"

static bool starts_with_any(struct text text, const char *const *prefixes)
{
	while (*prefixes && !text_starts_with(text, text_of(*prefixes)))
		prefixes++;
	return *prefixes;
}

bool is_standard_library(struct name_ref name)
{
	static const char *const anywhere[] = {
		"std::", "__gnu_cxx::", "__cxxabiv1::", "operator new", "__rust_", "__rdl_", NULL
	};
	static const char *const in_rust[] = { "alloc::", "core::", "hashbrown::", NULL };
	struct text raw = names_text(catalog_names(name.catalog), name.id);

	if (!raw.at)
		return false;

	struct text shown = catalog_display(name.catalog, name.id, NAME_SHORT);
	bool is_rust =
		text_starts_with(raw, TEXT("_R")) ||
		(raw.len > 20 && text_starts_with(text_from(raw, raw.len - 20), TEXT("17h")));

	return starts_with_any(shown, anywhere) || (is_rust && starts_with_any(shown, in_rust));
}

/* Returns the depth after the last folded frame that comes before the program's own first frame. */
static uint32_t wrapper_depth(const struct heap_set *set, struct heap_stack stack,
			      struct catalog *catalog, const uint64_t *folded)
{
	uint32_t end = 0;

	for (uint32_t depth = 0; depth < stack.depth; depth++) {
		if (!bitset_has(folded, heap_frame_at(set, stack, depth)->name))
			continue;
		for (uint32_t at = end; at < depth; at++)
			if (!is_standard_library((struct name_ref){
				    catalog, heap_frame_at(set, stack, at)->name }))
				return end;
		end = depth + 1;
	}
	return MIN(end, stack.depth - 1);
}

bool heap_fold(struct heap_set *set, const struct heap_set *from, struct catalog *catalog,
	       const uint64_t *folded, struct job *job)
{
	struct heap_context *contexts = array_new(from->contexts.len, sizeof *contexts);

	if (!contexts)
		return job_no_memory(job);
	for (size_t i = 0; i < from->contexts.len; i++) {
		uint32_t depth = wrapper_depth(from, from->contexts.at[i].stack, catalog, folded);

		contexts[i] = from->contexts.at[i];
		contexts[i].stack.first += depth;
		contexts[i].stack.depth -= depth;
		if (!job_tick(job, "Folding", i, from->contexts.len)) {
			free(contexts);
			return false;
		}
	}
	*set = *from;
	set->contexts.at = contexts;
	set->by_site = (struct heap_sites){ 0 };
	return true;
}

void folded_heap_free(struct heap_set *set)
{
	free(set->contexts.at);
	heap_sites_free(&set->by_site);
	*set = (struct heap_set){ 0 };
}
