/* Indexes a raw module's functions by address, and sorts its vtables. */
#include "formats/counters/raw/addresses.h"

/* Returns the first function at the address, since a linker may fold equal functions into one. */
static uint32_t function_at(const struct raw_addresses *addresses, uint64_t address)
{
	struct index_probe probe = index_probe(&addresses->functions, hash_number(address));
	uint32_t id;

	do
		id = index_next(&addresses->functions, &probe);
	while (id != NONE && addresses->symbols.at[id].address != address);
	return id;
}

static bool add_function(struct raw_addresses *addresses, struct raw_record record)
{
	struct raw_symbol symbol = { record.guid, record.function_address };

	return !symbol.address || function_at(addresses, symbol.address) != NONE ||
	       (vec_push(&addresses->symbols, symbol) &&
		index_add(&addresses->functions, hash_number(symbol.address),
			  (uint32_t)addresses->symbols.len - 1));
}

static bool add_vtable(struct raw_addresses *addresses, struct raw_symbol vtable)
{
	struct sort_item item = { vtable.address, (uint32_t)addresses->symbols.len };

	return !vtable.address ||
	       (vec_push(&addresses->symbols, vtable) && vec_push(&addresses->vtables, item));
}

bool raw_addresses_read(struct raw_addresses *addresses, const struct raw_module *module,
			struct job *job)
{
	struct cursor c = module->records;
	size_t count = cursor_left(&c) / module->record_size;

	c.job = job;
	if (!index_reserve(&addresses->functions, count))
		return job_no_memory(job);
	for (size_t i = 0; i < count && job_tick(job, "Reading", i, count); i++)
		if (!add_function(addresses, read_raw_record(&c, module)))
			return job_no_memory(job);
	for (c = module->vtables, c.job = job; cursor_left(&c);)
		if (!add_vtable(addresses, read_raw_vtable(&c, module)))
			return job_no_memory(job);
	return job_ok(job) && sort_by_key(addresses->vtables.at, addresses->vtables.len, job);
}

/* An object's vtable pointer points into the middle of the vtable, not at its start. */
static uint32_t vtable_around(const struct raw_addresses *addresses, uint64_t address)
{
	const struct sort_item *items = addresses->vtables.at;
	size_t low = count_keys_up_to(items, addresses->vtables.len, address);

	if (!low || address - items[low - 1].key >= addresses->symbols.at[items[low - 1].id].size)
		return NONE;
	return items[low - 1].id;
}

const struct raw_symbol *raw_addresses_find(const struct raw_addresses *addresses,
					    enum value_kind kind, uint64_t address)
{
	uint32_t id = kind == VALUE_VTABLE ? vtable_around(addresses, address)
					   : function_at(addresses, address);

	return id == NONE ? NULL : &addresses->symbols.at[id];
}

void raw_addresses_free(struct raw_addresses *addresses)
{
	vec_free(&addresses->symbols);
	index_free(&addresses->functions);
	vec_free(&addresses->vtables);
}
