/* Finds and adds the rows of a list of line counts. */
#include "src/kinds/line_counts.h"

struct line_count *line_counts_row(struct line_counts *lines, struct line_count key,
				   struct job *job)
{
	uint32_t hash = line_count_hash(key);
	struct index_probe probe = index_probe(&lines->index, hash);

	for (uint32_t id; (id = index_next(&lines->index, &probe)) != NONE;) {
		struct line_count *row = &lines->rows.at[id];

		if (row->name == key.name && row->offset == key.offset && row->file == key.file &&
		    row->line == key.line)
			return row;
	}
	key.count = 0;
	if (vec_push(&lines->rows, key) &&
	    index_add(&lines->index, hash, (uint32_t)lines->rows.len - 1))
		return vec_last(&lines->rows);
	job_no_memory(job);
	return NULL;
}

bool line_counts_add(struct line_counts *lines, struct line_count more, struct job *job)
{
	if (!more.count)
		return true;

	struct line_count *row = line_counts_row(lines, more, job);

	if (row)
		row->count = saturating_add(row->count, more.count);
	return row != NULL;
}

void line_counts_free(struct line_counts *lines)
{
	vec_free(&lines->rows);
	index_free(&lines->index);
	*lines = (struct line_counts){ 0 };
}
