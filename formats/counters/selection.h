/* Selects and orders the counter records that the text and indexed writers are to write. */
#ifndef PGO_FORMATS_COUNTERS_SELECTION_H
#define PGO_FORMATS_COUNTERS_SELECTION_H

#include "formats/writer.h"
#include "src/base/sort.h"

/* Set `output` and zero the rest. */
struct selection {
	struct output *output;
	/* They start sorted by hash. Pass their ids to selected_record(). */
	VEC(struct sort_item) records;
	VEC(struct sort_item) site_order;
};

struct selected {
	const struct counter_set *set;
	const struct counter_record *record;
};

/* Select plain and context-sensitive records. One without a name is reported as a loss. */
bool select_records(struct selection *selection);
void selection_free(struct selection *selection);

static inline struct selected selected_record(const struct pgo_profile *profile, uint32_t id)
{
	size_t plain = profile->counts.records.len;
	const struct counter_set *set = id < plain ? &profile->counts : &profile->cs_counts;

	return (struct selected){ set, &set->records.at[id < plain ? id : id - plain] };
}

/* Fill `site_order` with the site's indexes of `values`, largest count first. The sort is
 * stable. */
bool order_site(struct selection *selection, const struct counter_set *set, struct value_site site);

size_t chosen_traces(const struct output *output);

#endif
