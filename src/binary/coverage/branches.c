/* Collects branches through nested macros, and puts them into the order of llvm-cov's exports. */
#include "src/binary/coverage/branches.h"

#include "src/base/introsort.h"

static const source_position *keep_route(struct branch_list *branches, const source_position *route,
					 size_t length)
{
	source_position *copy = arena_array(&branches->routes, length, sizeof *copy);

	return copy ? memcpy(copy, route, length * sizeof *copy) : NULL;
}

static bool add_branch(struct branch_list *branches, const struct region *region,
		       const source_position *route, size_t length, bool in_macro)
{
	struct branch branch = { region->count,
				 region->false_count,
				 route,
				 (uint32_t)length,
				 position_column(region->start),
				 in_macro,
				 region->never_true && region->never_false };

	return route && vec_push(&branches->rows, branch);
}

bool branch_list_add_own(struct branch_list *branches, const struct function_regions *decoded,
			 uint32_t part, struct job *job)
{
	for (uint32_t i = decoded->parts.at[part].first; i < decoded->parts.at[part].end; i++) {
		const struct region *region = &decoded->regions.at[i];

		if (region->kind == REGION_BRANCH &&
		    !add_branch(branches, region, keep_route(branches, &region->start, 1), 1,
				false))
			return job_no_memory(job);
	}
	return true;
}

/* The branches of inner macros come first. decode_regions() has limited the depth. */
static bool add_expanded(struct branch_list *branches, const struct function_regions *decoded,
			 const struct text_part *part)
{
	const source_position *route = NULL;
	size_t length = branches->route.len;

	for (uint32_t i = part->first; i < part->end; i++) {
		const struct region *region = &decoded->regions.at[i];

		if (region->kind != REGION_EXPANSION)
			continue;
		if (!vec_push(&branches->route, region->start) ||
		    !add_expanded(branches, decoded, &decoded->parts.at[region->expanded]))
			return false;
		branches->route.len--;
	}
	for (uint32_t i = part->first; length && i < part->end; i++) {
		if (decoded->regions.at[i].kind != REGION_BRANCH)
			continue;
		if (!route)
			route = keep_route(branches, branches->route.at, length);
		if (!add_branch(branches, &decoded->regions.at[i], route, length, true))
			return false;
	}
	return true;
}

bool branch_list_add_macros(struct branch_list *branches, const struct function_regions *decoded,
			    struct job *job)
{
	branches->route.len = 0;
	return add_expanded(branches, decoded, &decoded->parts.at[decoded->body]) ||
	       job_no_memory(job);
}

static int compare_routes(const void *left, const void *right)
{
	const struct branch *a = left, *b = right;

	for (size_t i = 0; i < MIN(a->route_length, b->route_length); i++)
		if (a->route[i] != b->route[i])
			return compare_numbers(a->route[i], b->route[i]);
	return compare_numbers(a->route_length, b->route_length);
}

/* The route to a macro's branch lacks the branch's own start, so all branches in the text of one
 * macro become one. */
static void add_up_by_route(struct branch_list *branches)
{
	struct branch *rows = branches->rows.at;
	size_t kept = 0;

	sort_if_needed(rows, branches->rows.len, sizeof *rows, compare_routes);
	for (size_t i = 0; i < branches->rows.len; i++) {
		if (kept && !compare_routes(&rows[kept - 1], &rows[i])) {
			rows[kept - 1].if_true += rows[i].if_true;
			rows[kept - 1].if_false += rows[i].if_false;
		} else {
			rows[kept++] = rows[i];
		}
	}
	branches->rows.len = kept;
}

/* A macro's branch sorts by the line of the use, but by its column in the definition. llvm-cov
 * sorts the macros' branches together with the others, which come first. The instances of a
 * template tie, so their numbers agree with llvm-cov's only under the same unstable sort. */
static bool sort_by_line_and_column(struct branch_list *branches, struct job *job)
{
	size_t count = branches->rows.len, filled = 0;
	struct sort_item *items = array_new(count, sizeof *items);

	if (!items)
		return job_no_memory(job);
	for (int in_macro = 0; in_macro < 2; in_macro++) {
		for (uint32_t i = 0; i < count; i++) {
			const struct branch *branch = &branches->rows.at[i];

			if (branch->in_macro == in_macro)
				items[filled++] = (struct sort_item){
					position_at(branch_line(branch), branch->column), i
				};
		}
	}
	introsort(items, count);

	bool ok = !count || sort_apply(branches->rows.at, sizeof(struct branch), items, count, job);

	free(items);
	return ok;
}

static void drop_constant(struct branch_list *branches)
{
	size_t kept = 0;

	for (size_t i = 0; i < branches->rows.len; i++)
		if (!branches->rows.at[i].is_constant)
			branches->rows.at[kept++] = branches->rows.at[i];
	branches->rows.len = kept;
}

bool branch_list_arrange(struct branch_list *branches, unsigned release, struct job *job)
{
	if (release < SINCE_BRANCHES_ARE_ADDED_UP && !sort_by_line_and_column(branches, job))
		return false;
	drop_constant(branches);
	if (release >= SINCE_BRANCHES_ARE_ADDED_UP)
		add_up_by_route(branches);
	return true;
}

void branch_list_free(struct branch_list *branches)
{
	vec_free(&branches->rows);
	vec_free(&branches->route);
	arena_free(&branches->routes);
}
