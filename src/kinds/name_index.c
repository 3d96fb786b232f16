/* Allocates and frees the index of names that each kind of data fills. */
#include "src/kinds/name_index.h"

bool name_index_allocate(struct name_index *index, size_t names, size_t owners, size_t calls)
{
	index->first = array_new(names, sizeof *index->first);
	index->next_copy = array_new(owners, sizeof *index->next_copy);
	if (!index->first || !index->next_copy)
		return false;
	memset(index->first, 0xff, names * sizeof *index->first);
	return vec_reserve(&index->calls, calls);
}

void name_index_free(struct name_index *index)
{
	free(index->first);
	free(index->next_copy);
	vec_free(&index->calls);
	free(index->parent);
	free(index->entries);
	free(index->duplicated);
	*index = (struct name_index){ 0 };
}
