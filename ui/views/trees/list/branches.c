/* Remembers which branches the user has opened, and opens them again in a new tree. */
#include "ui/views/trees/list/branches.h"

static uint64_t key_of(const struct outline *outline, uint32_t node)
{
	return node == NONE ? 0 : outline->shown.keys[node];
}

static struct branch *find(const struct branches *branches, uint64_t key)
{
	struct index_probe probe = index_probe(&branches->index, (uint32_t)key);

	for (uint32_t id; (id = index_next(&branches->index, &probe)) != NONE;)
		if (branches->known.at[id].key == key)
			return &branches->known.at[id];
	return NULL;
}

bool branches_set(struct branches *branches, struct outline *outline, struct entry entry, bool open,
		  struct job *job)
{
	uint64_t key = key_of(outline, entry.item);
	struct branch *branch = find(branches, key);

	if (!branch) {
		if (!vec_push(&branches->known, (struct branch){ key }) ||
		    !index_add(&branches->index, (uint32_t)key, (uint32_t)branches->known.len - 1))
			return job_no_memory(job);
		branch = vec_last(&branches->known);
	}
	branch->open[entry.kind == ENTRY_POOL] = open;
	(open ? bitset_add : bitset_remove)(outline->open, branch_of(entry));
	return true;
}

bool branches_set_beneath(struct branches *branches, struct outline *outline, uint32_t top,
			  bool open, struct job *job)
{
	uint32_t end = tree_end(outline->shown.tree, top);

	for (struct entry entry = { top + 1 }; entry.item < end; entry.item++)
		if ((outline_can_open(outline, entry) && outline_is_open(outline, entry) != open &&
		     !branches_set(branches, outline, entry, open, job)) ||
		    !job_tick(job, "Opening branches", entry.item - top, end - top))
			return false;
	return true;
}

bool branches_recall(const struct branches *branches, struct outline *outline, struct job *job)
{
	uint32_t count = branches->known.len ? tree_size(outline->shown.tree) + 1 : 0;

	for (uint32_t i = 0; i < count; i++) {
		uint32_t node = i - 1; /* NONE first, for the pool of the roots */
		const struct branch *branch = find(branches, key_of(outline, node));

		if (branch && branch->open[false])
			bitset_add(outline->open, branch_of((struct entry){ node }));
		if (branch && branch->open[true])
			bitset_add(outline->open,
				   branch_of((struct entry){ node, .kind = ENTRY_POOL }));
		if (!job_tick(job, "Arranging the tree", i, count))
			return false;
	}
	return true;
}

void branches_free(struct branches *branches)
{
	vec_free(&branches->known);
	index_free(&branches->index);
}
