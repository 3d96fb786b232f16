/* Builds the forks of a site from the frames that each of its sorted stacks shares with the last.
 */
#include "src/analysis/heap/forks.h"

/* Notes that a context leaves the fork by a new branch. False if memory runs out. Only hashes are
 * compared, since a collision does no more than show a location that is not needed. */
static bool add_branch(struct index *branches, struct fork *fork, const struct heap_set *set,
		       uint32_t context)
{
	struct heap_stack stack = set->contexts.at[context].stack;

	if (fork->depth >= stack.depth)
		return true;

	struct index_probe probe = index_probe(
		branches, hash_pair((uintptr_t)fork, heap_frame_at(set, stack, fork->depth)->name));

	if (index_next(branches, &probe) == NONE)
		return index_add(branches, probe.hash, 0);
	fork->by_location = true;
	return true;
}

const struct fork *const *site_forks(const struct heap_set *set, const struct heap_site *site,
				     struct arena *arena)
{
	const struct site_member *members = &set->by_site.members[site->first];
	const struct fork **lasts = arena_array(arena, site->count, sizeof(struct fork *));
	struct fork *forks = arena_array(arena, site->count, sizeof *forks), *open = NULL;
	struct index branches = { 0 };
	bool ok = lasts && forks;

	for (uint32_t i = 1; ok && i < site->count; i++) {
		uint32_t depth = members[i].shared_depth;
		struct fork *closed = NULL;

		while (open && open->depth > depth) {
			closed = open;
			open = open->previous ? &forks[open->previous - forks] : NULL;
		}
		if (!open || open->depth < depth) {
			forks[i] = (struct fork){ open, depth };
			open = &forks[i];
			*(closed ? &closed->previous : &lasts[i - 1]) = open;
			ok = add_branch(&branches, open, set, members[i - 1].context);
		}
		lasts[i] = open;
		ok = ok && add_branch(&branches, open, set, members[i].context);
	}
	index_free(&branches);
	return ok ? lasts : NULL;
}
