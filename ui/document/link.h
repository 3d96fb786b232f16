/* A link from a row to the page that Enter opens. */
#ifndef PGO_UI_DOCUMENT_LINK_H
#define PGO_UI_DOCUMENT_LINK_H

#include "src/model/location.h"
#include "src/names/catalog.h"

struct view_ops;

/* Where Enter leads: a page, and what that page is to show. All zeros leads nowhere. */
struct link {
	const struct view_ops *page; /* NULL for the function page of `name` */
	struct name_ref name;

	/* For the function page. */
	bool has_copy, has_site;
	uint32_t copy;        /* the sample frame or counter record that the user came from */
	struct location site; /* the call site to open at */
	uint32_t line;        /* or the line of its source to open at, if that is not 0 */
	bool in_heap;         /* Show its allocations, whichever data set the tabs show. */

	/* For the page of an allocation. */
	uint32_t context;
	bool whole_site; /* Show all contexts that share this one's allocation site. */

	/* For the page of a trace or of a finding. */
	size_t trace;        /* from 1 */
	const char *finding; /* its id */
	bool in_base;

	/* For the page of a suspect name. */
	bool missing_from_binary, intended_in_binary;
	name_id intended; /* the name that was probably meant, or NONE */
};

/* A link to a function's page. `copy` and `site` may be NONE and NULL. */
static inline struct link link_to_function(struct name_ref name, uint32_t copy,
					   const struct location *site)
{
	return (struct link){ .name = name,
			      .has_copy = copy != NONE,
			      .has_site = site != NULL,
			      .copy = copy != NONE ? copy : 0,
			      .site = site ? *site : (struct location){ 0 } };
}

/* The copy that a link names, or NONE. */
static inline uint32_t link_copy(struct link link)
{
	return link.has_copy ? link.copy : NONE;
}

static inline bool links_equal(struct link a, struct link b)
{
	return a.page == b.page && a.name.catalog == b.name.catalog && a.name.id == b.name.id &&
	       link_copy(a) == link_copy(b) && a.has_site == b.has_site &&
	       location_key(a.site) == location_key(b.site) && a.line == b.line &&
	       a.in_heap == b.in_heap && a.context == b.context && a.whole_site == b.whole_site &&
	       a.trace == b.trace && a.finding == b.finding && a.in_base == b.in_base;
}

#endif
