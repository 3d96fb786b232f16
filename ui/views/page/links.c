/* Opens the heap page of a function while the tabs show another data set. */
#include "ui/views/page/page.h"

struct link page_link_in_heap(struct link link, bool wanted)
{
	link.in_heap = wanted;
	return link;
}

struct study *page_heap_study(const struct study *model, struct job *job)
{
	struct query query = *study_query(model);
	struct study *study = study_new(study_profile(model), NULL, job);

	query.data = DATA_HEAP;
	if (study && study_ask(study, &query, job))
		return study;
	study_free(study);
	return NULL;
}
