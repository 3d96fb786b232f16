/* Measures the paths that end in each function, and takes the heaviest functions that fit. */
#include "src/trees/heavy_roots.h"

#include "src/base/sort.h"

struct paths {
	uint64_t weight, frames;
};

static bool measure_paths(struct paths *by_name, const struct tree *from, struct job *job)
{
	const struct node *nodes = from->nodes.at;
	size_t depth = 0;

	for (uint32_t i = 0; i < tree_size(from); i++) {
		depth = tree_next_depth(from, i, depth);
		if (nodes[i].self) {
			struct paths *paths = &by_name[nodes[i].name];

			paths->weight = saturating_add(paths->weight, nodes[i].self);
			paths->frames += depth;
		}
		if (!job_tick(job, "Inverting", i, tree_size(from)))
			return false;
	}
	return true;
}

static bool take_heaviest(uint64_t *roots, const struct paths *by_name, size_t name_count,
			  uint64_t frames, struct job *job)
{
	struct sort_item *order = array_new(name_count, sizeof *order);

	if (!order)
		return job_no_memory(job);
	for (name_id name = 0; name < name_count; name++)
		order[name] = (struct sort_item){ ~by_name[name].weight, name };

	bool ok = sort_by_key(order, name_count, job);

	for (size_t i = 0; ok && i < name_count && frames; i++) {
		if (i && by_name[order[i].id].frames > frames)
			continue;
		bitset_add(roots, order[i].id);
		frames = saturating_subtract(frames, by_name[order[i].id].frames);
	}
	free(order);
	return ok;
}

uint64_t *heavy_roots(const struct tree *from, size_t name_count, uint64_t frames, struct job *job)
{
	struct paths *by_name = array_new(name_count, sizeof *by_name);
	uint64_t *roots = bitset_new(name_count);
	bool ok = ((by_name && roots) || job_no_memory(job)) && measure_paths(by_name, from, job) &&
		  take_heaviest(roots, by_name, name_count, frames, job);

	free(by_name);
	if (ok)
		return roots;
	free(roots);
	return NULL;
}
