#include "formats/counters/raw/symbols.h"

#include "formats/counters/name_blob.h"

static struct text text_in(const struct names *names, uint64_t guid)
{
	name_id id = names ? names_find_guid(names, guid) : NONE;

	return id == NONE ? (struct text){ 0 } : names_text(names, id);
}

static bool read_names(struct raw_symbols *symbols)
{
	struct cursor functions = symbols->module->names, vtables = symbols->module->vtable_names;

	if (symbols->names_read)
		return true;
	symbols->names_read = true;
	return read_name_blob(symbols->input, &functions, &symbols->listed) &&
	       read_name_blob(symbols->input, &vtables, &symbols->listed) &&
	       names_index_guids(&symbols->listed, symbols->input->job);
}

static name_id give_text(struct names *names, name_id id, struct text text)
{
	names->entries.at[id].text = text.at;
	names->entries.at[id].len = (uint32_t)text.len;
	return id;
}

name_id raw_name(struct raw_symbols *symbols, uint64_t guid)
{
	struct input *input = symbols->input;
	struct names *names = &input->profile->names;
	name_id id = names_intern_guid(names, guid, input->job);

	if (id == NONE || names_text(names, id).at)
		return id;

	return read_names(symbols) ? give_text(names, id, text_in(&symbols->listed, guid)) : NONE;
}

name_id raw_name_from_text(struct raw_symbols *symbols, struct text text)
{
	struct input *input = symbols->input;
	struct names *names = &input->profile->names;
	uint64_t guid = guid_of(text);

	if (!names_index_guids(names, input->job))
		return NONE;

	name_id id = names_find_guid(names, guid);

	if (id != NONE)
		return id;
	text = arena_copy(&input->profile->arena, text);
	if (text.at)
		return names_append_hashed(names, text, guid, input->job);
	job_no_memory(input->job);
	return NONE;
}

static bool add_symbol(struct raw_symbols *symbols, enum value_kind kind, uint64_t address,
		       struct symbol symbol)
{
	struct sort_item item = { address, (uint32_t)symbols->symbols.len };

	return !address ||
	       (vec_push(&symbols->symbols, symbol) && vec_push(&symbols->by_address[kind], item));
}

static bool read_addresses(struct raw_symbols *symbols)
{
	const struct raw_module *module = symbols->module;
	struct job *job = symbols->input->job;

	symbols->addresses_read = true;
	for (struct cursor c = module->records; cursor_left(&c);) {
		struct raw_record record = read_raw_record(&c, module);

		if (!add_symbol(symbols, VALUE_CALL_TARGET, record.function_address,
				(struct symbol){ record.guid, 1 }))
			return job_no_memory(job);
	}
	for (struct cursor c = module->vtables; cursor_left(&c);) {
		struct raw_vtable vtable = read_raw_vtable(&c, module);

		if (!add_symbol(symbols, VALUE_VTABLE, vtable.address,
				(struct symbol){ vtable.guid, vtable.size }))
			return job_no_memory(job);
	}
	for (enum value_kind kind = 0; kind < VALUE_KINDS; kind++)
		if (!sort_by_key(symbols->by_address[kind].at, symbols->by_address[kind].len, job))
			return false;
	return true;
}

static size_t count_below(const struct sort_item *items, size_t count, uint64_t key)
{
	size_t low = 0;

	while (low < count) {
		size_t middle = low + (count - low) / 2;

		if (items[middle].key < key)
			low = middle + 1;
		else
			count = middle;
	}
	return low;
}

name_id raw_name_at(void *context, enum value_kind kind, uint64_t address)
{
	struct raw_symbols *symbols = context;

	if (!symbols->addresses_read && !read_addresses(symbols))
		return NONE;

	const struct sort_item *items = symbols->by_address[kind].at;
	size_t count = symbols->by_address[kind].len, at = count_below(items, count, address);

	/* The first symbol that starts there, since a linker may fold several; else the one before.
	 */
	if ((at == count || items[at].key != address) && at-- == 0)
		return NONE;

	struct symbol symbol = symbols->symbols.at[items[at].id];

	return address - items[at].key < symbol.size ? raw_name(symbols, symbol.guid) : NONE;
}

bool list_raw_vtables(struct raw_symbols *symbols)
{
	struct pgo_profile *profile = symbols->input->profile;

	for (struct cursor c = symbols->module->vtables; cursor_left(&c);) {
		size_t known = names_count(&profile->names);
		name_id name = raw_name(symbols, read_raw_vtable(&c, symbols->module).guid);

		if (name == NONE)
			return false;
		if (name >= known && names_text(&profile->names, name).at &&
		    !vec_push(&profile->vtable_names, name))
			return job_no_memory(c.job);
	}
	return true;
}

void raw_symbols_free(struct raw_symbols *symbols)
{
	names_free(&symbols->listed);
	vec_free(&symbols->symbols);
	for (enum value_kind kind = 0; kind < VALUE_KINDS; kind++)
		vec_free(&symbols->by_address[kind]);
}
