/* Adds up a tree's weights by function, and the functions' weights by short name. */
#include "src/trees/ranking.h"

enum {
	PREFETCH_DISTANCE = 32,
};

/* Adds each node to the row of its name, or to row_of[name]. A recursive call must not add to the
 * total again, so a row's `record`, which starts at 0, holds the end of the last subtree added. */
static bool weigh_rows(struct ranked *rows, const uint32_t *row_of, const struct tree *tree,
		       uint32_t first, struct job *job)
{
	for (uint32_t i = 0; i < tree_size(tree); i++) {
		const struct node *node = &tree->nodes.at[i];
		struct ranked *row = &rows[row_of ? row_of[node->name] : node->name];

		if (!job_tick(job, "Ranking", i, tree_size(tree)))
			return false;
		if (!row_of && i + PREFETCH_DISTANCE < tree_size(tree))
			__builtin_prefetch(&rows[node[PREFETCH_DISTANCE].name]);
		row->self = saturating_add(row->self, node->self);
		row->total = saturating_add(row->total, first + i < row->record ? 0 : node->total);
		row->record = MAX(row->record, first + node->end);
	}
	return true;
}

bool ranking_start(struct ranking *ranking, size_t name_count, struct job *job)
{
	/* Fresh pages are zero already, which saves a pass over them. */
	if (!(ranking->rows.at = array_new(name_count, sizeof *ranking->rows.at)))
		return job_no_memory(job);
	ranking->rows.len = ranking->rows.capacity = name_count;
	return true;
}

bool ranking_add_tree(struct ranking *ranking, const struct tree *tree, uint32_t first,
		      struct job *job)
{
	ranking->whole = saturating_add(ranking->whole, tree->whole);
	return weigh_rows(ranking->rows.at, NULL, tree, first, job);
}

void ranking_finish(struct ranking *ranking)
{
	struct ranked *rows = ranking->rows.at;
	size_t name_count = ranking->rows.len;

	ranking->rows.len = 0;
	for (name_id name = 0; name < name_count; name++)
		if (rows[name].record)
			rows[ranking->rows.len++] =
				(struct ranked){ rows[name].self, rows[name].total, rows[name].max,
						 name, NONE };
}

bool rank_tree(struct ranking *ranking, const struct tree *tree, size_t name_count, struct job *job)
{
	if (!ranking_start(ranking, name_count, job) || !ranking_add_tree(ranking, tree, 0, job))
		return false;
	ranking_finish(ranking);
	return true;
}

struct grouper {
	struct ranking *groups;
	struct catalog *catalog;
	struct index by_short_name;
	uint32_t *row_of;   /* by name */
	uint64_t *heaviest; /* by row, the self of the function that names it */
};

static bool join_group(struct grouper *grouper, const struct ranked *function)
{
	struct ranking *groups = grouper->groups;
	struct text name = catalog_display(grouper->catalog, function->name, NAME_SHORT);
	struct index_probe probe = index_probe(&grouper->by_short_name, hash_text(name));
	uint32_t row;

	do
		row = index_next(&grouper->by_short_name, &probe);
	while (row != NONE &&
	       !text_equal(name, catalog_display(grouper->catalog, groups->rows.at[row].name,
						 NAME_SHORT)));
	if (row == NONE) {
		row = (uint32_t)groups->rows.len;
		if (!vec_push(&groups->rows, (struct ranked){ .name = function->name }) ||
		    !index_add(&grouper->by_short_name, probe.hash, row))
			return false;
	}

	struct ranked *group = &groups->rows.at[row];

	group->total = group->self = saturating_add(group->self, function->self);
	group->max = MAX(group->max, function->max);
	group->record = groups->members[row]++ ? NONE : function->record;
	if (function->self > grouper->heaviest[row]) {
		grouper->heaviest[row] = function->self;
		group->name = function->name;
	}
	grouper->row_of[function->name] = row;
	return true;
}

/* One instance of a template may lie within another, so their totals do not simply add up. */
static bool weigh_groups(const struct grouper *grouper, const struct tree *tree, struct job *job)
{
	struct ranked *rows = grouper->groups->rows.at;
	size_t count = grouper->groups->rows.len;

	for (size_t i = 0; i < count; i++)
		rows[i] = (struct ranked){ .max = rows[i].max, .name = rows[i].name };
	if (!weigh_rows(rows, grouper->row_of, tree, 0, job))
		return false;
	for (size_t i = 0; i < count; i++)
		rows[i].record = NONE;
	return true;
}

bool rank_groups(struct ranking *ranking, const struct ranking *functions, const struct tree *tree,
		 struct catalog *catalog, struct job *job)
{
	size_t count = functions->rows.len;
	struct grouper grouper = {
		.groups = ranking,
		.catalog = catalog,
		.row_of = array_new(names_count(catalog_names(catalog)), sizeof *grouper.row_of),
		.heaviest = array_new(count, sizeof *grouper.heaviest),
	};

	ranking->whole = functions->whole;
	ranking->members = array_new(count, sizeof *ranking->members);

	bool ok =
		((grouper.row_of && grouper.heaviest && ranking->members) || job_no_memory(job)) &&
		catalog_fill(catalog, NAME_SHORT, job);

	for (size_t i = 0; ok && i < count; i++)
		ok = (join_group(&grouper, &functions->rows.at[i]) || job_no_memory(job)) &&
		     job_tick(job, "Grouping", i, count);
	ok = ok && (!tree || weigh_groups(&grouper, tree, job));
	index_free(&grouper.by_short_name);
	free(grouper.row_of);
	free(grouper.heaviest);
	return ok;
}

void ranking_free(struct ranking *ranking)
{
	vec_free(&ranking->rows);
	free(ranking->members);
	*ranking = (struct ranking){ 0 };
}
