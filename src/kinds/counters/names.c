/* Finds where names occur in a counter profile: as records, call targets and vtables. */
#include "src/kinds/counters/counters.h"

static bool add_values(struct name_index *index, const struct counter_set *set, uint32_t record,
		       enum value_kind kind)
{
	const struct counter_extras *extras = &set->extras.at[set->records.at[record].extras];

	for (uint32_t i = extras->site_count[kind]; i-- > 0;) {
		uint32_t site = extras->first_site[kind] + i;
		struct value_site values = set->sites.at[site];

		for (uint32_t entry = values.first; entry < values.first + values.count; entry++)
			if (!name_index_add_call(index, (name_id)set->values.at[entry].value,
						 (struct indexed_call){ record, site, entry }))
				return false;
	}
	return true;
}

bool counters_index_names(const struct data_set *data, struct name_index *index, struct job *job)
{
	const struct counter_set *set = data->counters;
	size_t count = set->records.len;

	if (!name_index_allocate(index, names_count(&data->profile->names), count, 0))
		return job_no_memory(job);
	for (uint32_t i = (uint32_t)count; i-- > 0;) {
		name_index_add_copy(index, set->records.at[i].name, i);
		if (set->records.at[i].extras != NONE &&
		    !(add_values(index, set, i, VALUE_CALL_TARGET) &&
		      add_values(index, set, i, VALUE_VTABLE)))
			return job_no_memory(job);
		if (!job_tick(job, INDEXING, count - i, count))
			return false;
	}
	return true;
}

bool counters_find_uses(struct data_set *data, name_id name, struct name_uses *uses,
			struct job *job)
{
	const struct counter_set *set = data->counters;
	const struct name_index *index = data_set_index(data, job);
	bool more = index != NULL;

	for (uint32_t i = more ? index->first[name].copy : NONE; more && i != NONE;
	     i = index->next_copy[i])
		more = name_uses_add(uses,
				     (struct name_use){ USE_FUNCTION, data->id, name, i,
							.has_count = true,
							.count = set->records.at[i].sum },
				     job);
	for (uint32_t i = more ? index->first[name].call : NONE; more && i != NONE;
	     i = index->calls.at[i].next) {
		const struct indexed_call *call = &index->calls.at[i];
		const struct counter_record *owner = &set->records.at[call->owner];
		struct counter_extras extras = counter_extras_of(set, owner);
		bool vtable = call->site - extras.first_site[VALUE_VTABLE] <
			      extras.site_count[VALUE_VTABLE];
		struct name_use use = { vtable ? USE_VTABLE : USE_CALL_TARGET,
					data->id,
					owner->name,
					call->owner,
					.has_count = true,
					.count = set->values.at[call->entry].count };

		more = name_uses_add(uses, use, job);
	}
	return more;
}
