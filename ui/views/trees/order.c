#include "ui/views/trees/order.h"

static bool is_chosen(const void *data, size_t item)
{
	return bitset_has(((const struct outline_source *)data)->chosen, item);
}

/* Sort all nodes as one list, with the table's own columns. */
static bool rank_nodes(const struct outline *outline, const struct table *table,
		       const uint64_t *chosen, uint32_t *ranks, struct job *job)
{
	struct outline_source source = { outline, true, chosen };
	struct table list = {
		.data = &source,
		.count = tree_size(outline->shown.tree),
		.sort = table->sort,
		.reverse = table->reverse,
		.keep = chosen ? is_chosen : NULL,
	};
	bool ok = table_add_columns(&list, table->columns.at, table->columns.len, job) &&
		  table_arrange(&list, outline->view->session->settings.query.form, SIZE_MAX, job);

	for (uint32_t i = 0; ok && i < table_rows(&list); i++)
		ranks[table_item(&list, i)] = i;
	table_free(&list);
	return ok;
}

bool outline_sort(struct outline *outline, const struct table *table, const uint64_t *chosen,
		  struct job *job)
{
	const struct tree *tree = outline->shown.tree;
	bool heaviest_first = !table->reverse && !strcmp(table->sort, "total");
	uint32_t *ranks = heaviest_first ? NULL : array_new(tree_size(tree), sizeof *ranks);

	siblings_free(&outline->siblings);
	if (!heaviest_first && !ranks)
		return job_no_memory(job);

	bool ok = (heaviest_first || rank_nodes(outline, table, chosen, ranks, job)) &&
		  siblings_arrange(&outline->siblings, tree, ranks, chosen, job);

	free(ranks);
	return ok;
}
