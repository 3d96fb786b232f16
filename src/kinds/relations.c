/* Finds, adds and sorts the rows of a table of relations. */
#include "src/kinds/relations.h"

#include "src/base/sort.h"

static bool same_key(struct relation_key a, struct relation_key b)
{
	return a.name == b.name && a.call == b.call && location_key(a.site) == location_key(b.site);
}

struct relation *relations_next_row(struct relations *table, struct relation_key key,
				    struct job *job)
{
	if ((table->rows.len && same_key(vec_last(&table->rows)->key, key)) ||
	    vec_push(&table->rows, (struct relation){ .key = key, .copy = NONE }))
		return vec_last(&table->rows);
	job_no_memory(job);
	return NULL;
}

struct relation *relations_row(struct relations *table, struct relation_key key, struct job *job)
{
	uint32_t hash = hash_pair((uint64_t)key.name << 1 | key.call, location_key(key.site));
	struct index_probe probe = index_probe(&table->index, hash);

	for (uint32_t id; (id = index_next(&table->index, &probe)) != NONE;)
		if (same_key(table->rows.at[id].key, key))
			return &table->rows.at[id];

	struct relation *row = relations_next_row(table, key, job);

	if (row && index_add(&table->index, hash, (uint32_t)table->rows.len - 1))
		return row;
	job_no_memory(job);
	return NULL;
}

static uint64_t sort_key(const struct relation *row, enum relation_order order)
{
	if (order == BY_SITE)
		return (uint64_t)((int64_t)location_lines(row->key.site) - INT32_MIN) << 32 |
		       row->key.site.discriminator;
	return order == BY_SIZE ? row->min_size : order == BY_WEIGHT ? ~row->weight : ~row->count;
}

static bool sort_items(const struct relation *rows, struct sort_item *items, size_t count,
		       enum relation_order order, struct job *job)
{
	for (size_t i = 0; i < count; i++)
		items[i].key = sort_key(&rows[items[i].id], order);
	return sort_by_key(items, count, job);
}

bool relations_sort(struct relations *table, size_t first, enum relation_order order,
		    struct job *job)
{
	size_t count = table->rows.len - first;

	if (count < 2 || order == AS_ADDED)
		return true;

	struct relation *rows = table->rows.at + first;
	struct sort_item *items = array_new(count, sizeof *items);
	bool ok = items || job_no_memory(job);

	for (uint32_t i = 0; ok && i < count; i++)
		items[i].id = i;
	ok = ok &&
	     (order == BY_SIZE ||
	      sort_items(rows, items, count, order == BY_COUNT ? BY_WEIGHT : BY_COUNT, job)) &&
	     sort_items(rows, items, count, order, job) &&
	     sort_apply(rows, sizeof *rows, items, count, job);
	free(items);
	return ok;
}

bool relations_finish(struct relations *table, enum relation_order order, struct job *job)
{
	index_free(&table->index);
	for (size_t i = 0; i < table->rows.len; i++) {
		table->most_count = MAX(table->most_count, table->rows.at[i].count);
		table->flags |= table->rows.at[i].flags;
	}
	return relations_sort(table, 0, order, job);
}

void relations_free(struct relations *table)
{
	vec_free(&table->rows);
	index_free(&table->index);
}
