/* A link's argument: bit 63 if there is a site, its lines in the next 31, then 1 + the copy. */
#include "ui/views/page/page.h"

#define HAS_SITE (UINT64_C(1) << 63)
#define IN_HEAP UINT32_MAX /* in place of the copy, which no heap function has */

enum {
	LINE_BIAS = 1 << 30, /* keeps lines above the function positive */
};

struct link page_link_at(struct name_ref name, struct location site)
{
	uint64_t lines = (uint32_t)location_lines(site) + (uint32_t)LINE_BIAS;

	return (struct link){ .name = name, .argument = HAS_SITE | lines << 32 };
}

uint32_t page_link_copy(struct link link)
{
	return (uint32_t)link.argument - 1;
}

bool page_link_site(struct link link, struct location *site)
{
	*site = (struct location){ (uint32_t)((link.argument & ~HAS_SITE) >> 32) - LINE_BIAS };
	return link.argument & HAS_SITE;
}

struct link page_link_in_heap(struct link link, bool wanted)
{
	link.argument |= wanted ? IN_HEAP : 0;
	return link;
}

bool page_link_is_in_heap(struct link link)
{
	return (uint32_t)link.argument == IN_HEAP;
}

struct study *page_heap_study(const struct study *model, struct job *job)
{
	struct query query = *study_query(model);
	struct study *study = study_new(study_profile(model), job);

	query.data = DATA_HEAP;
	if (study && study_ask(study, &query, job))
		return study;
	study_free(study);
	return NULL;
}
