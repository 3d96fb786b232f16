/* What both writers need of the records that they were asked for. */
#ifndef PGO_FORMATS_COUNTERS_SELECTION_H
#define PGO_FORMATS_COUNTERS_SELECTION_H

#include "formats/writer.h"
#include "src/base/sort.h"

/* Set `output` and zero the rest. */
struct selection {
	struct output *output;
	/* By hash, for the writer to sort further. The ids are for selected_record(). */
	VEC(struct sort_item) records;
	VEC(struct sort_item) site_order;
};

struct selected {
	const struct counter_set *set;
	const struct counter_record *record;
};

/* Plain and context-sensitive records alike. One without a name cannot be written: that is a loss.
 */
bool select_records(struct selection *selection);
void selection_free(struct selection *selection);

static inline struct selected selected_record(const struct pgo_profile *profile, uint32_t id)
{
	size_t plain = profile->counts.records.len;
	const struct counter_set *set = id < plain ? &profile->counts : &profile->cs_counts;

	return (struct selected){ set, &set->records.at[id < plain ? id : id - plain] };
}

/* Fill `site_order` with the site's indexes of `values`, by falling count; ties keep their order.
 */
bool order_site(struct selection *selection, const struct counter_set *set, struct value_site site);

size_t chosen_traces(const struct output *output);

#endif
