/* Lists the chosen counter records by hash, and sorts the values of a site by count. */
#include "formats/counters/selection.h"

bool select_records(struct selection *selection)
{
	struct output *output = selection->output;
	const struct pgo_profile *profile = output->profile;
	size_t plain = profile->counts.records.len, nameless = 0;
	size_t count = plain + profile->cs_counts.records.len;

	if (!vec_reserve(&selection->records, count))
		return job_no_memory(output->job);
	for (uint32_t id = 0; id < count; id++) {
		const struct counter_record *record = selected_record(profile, id).record;

		if (!(id < plain ? output_takes(output, DATA_COUNTS, id)
				 : output_takes(output, DATA_CS_COUNTS, id - plain)))
			continue;
		if (names_text(&profile->names, record->name).len)
			selection->records.at[selection->records.len++] =
				(struct sort_item){ record->hash, id };
		else
			nameless++;
	}
	if (nameless && !output_may_lose(output, "%zu function%s without a name cannot be written",
					 nameless, plural(nameless)))
		return false;
	return sort_by_key(selection->records.at, selection->records.len, output->job);
}

void selection_free(struct selection *selection)
{
	vec_free(&selection->records);
	vec_free(&selection->site_order);
}

bool order_site(struct selection *selection, const struct counter_set *set, struct value_site site)
{
	if (!vec_resize(&selection->site_order, site.count))
		return job_no_memory(selection->output->job);
	for (uint32_t i = 0; i < site.count; i++)
		selection->site_order.at[i] =
			(struct sort_item){ ~set->values.at[site.first + i].count, site.first + i };
	return sort_by_key(selection->site_order.at, site.count, selection->output->job);
}

size_t chosen_traces(const struct output *output)
{
	size_t count = 0;

	for (size_t i = 0; i < output->profile->traces.traces.len; i++)
		count += output_takes(output, DATA_TRACES, i);
	return count;
}
