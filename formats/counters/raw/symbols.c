/* Looks up a raw module's names and addresses, and reads its tables only when they are needed. */
#include "formats/counters/raw/symbols.h"

#include "formats/counters/name_blob.h"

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

static name_id listed_name(struct raw_symbols *symbols, uint64_t guid)
{
	struct names *names = &symbols->input->profile->names;
	name_id id = names_intern_guid(names, guid, symbols->input->job);

	if (id == NONE || names_text(names, id).at)
		return id;
	if (!read_names(symbols))
		return NONE;

	name_id listed = names_find_guid(&symbols->listed, guid);

	if (listed != NONE)
		names->entries.at[id] = symbols->listed.entries.at[listed];
	return id;
}

/* Runs of one program list their functions in one order, so the next name is tried first. */
static name_id find_known(struct raw_symbols *symbols, uint64_t guid)
{
	const struct names *known = symbols->input->known_names;
	name_id id = symbols->next_known;

	if (id >= names_count(known) || names_guid(known, id) != guid)
		id = names_find_guid(known, guid);
	return id != NONE && names_text(known, id).at ? id : NONE;
}

name_id raw_name(struct raw_symbols *symbols, uint64_t guid)
{
	struct input *input = symbols->input;
	name_id known = input->known_names ? find_known(symbols, guid) : NONE;

	if (known == NONE)
		return listed_name(symbols, guid);
	if (!symbols->own_names[known]) {
		symbols->own_names[known] =
			1 + names_append_hashed(&input->profile->names,
						names_text(input->known_names, known), guid,
						input->job);
		symbols->next_known = known + 1;
	}
	return symbols->own_names[known] - 1;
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

name_id raw_name_at(void *context, enum value_kind kind, uint64_t address)
{
	struct raw_symbols *symbols = context;

	if (!symbols->addresses_read &&
	    !raw_addresses_read(&symbols->addresses, symbols->module, symbols->input->job))
		return NONE;
	symbols->addresses_read = true;

	const struct raw_symbol *symbol = raw_addresses_find(&symbols->addresses, kind, address);

	return symbol ? raw_name(symbols, symbol->guid) : NONE;
}

static void leave_module(struct raw_symbols *symbols)
{
	symbols->names_read = symbols->addresses_read = false;
	names_free(&symbols->listed);
	raw_addresses_free(&symbols->addresses);
}

bool raw_symbols_enter(struct raw_symbols *symbols, const struct raw_module *module)
{
	struct input *input = symbols->input;
	struct pgo_profile *profile = input->profile;

	leave_module(symbols);
	symbols->module = module;
	if (input->known_names && !symbols->own_names &&
	    !(symbols->own_names = array_new(names_count(input->known_names), sizeof(name_id))))
		return job_no_memory(input->job);
	for (struct cursor c = module->vtables; cursor_left(&c);) {
		size_t before = names_count(&profile->names);
		name_id name = raw_name(symbols, read_raw_vtable(&c, module).guid);

		if (name == NONE)
			return false;
		if (name >= before && names_text(&profile->names, name).at &&
		    !vec_push(&profile->vtable_names, name))
			return job_no_memory(c.job);
	}
	return true;
}

void raw_symbols_free(struct raw_symbols *symbols)
{
	leave_module(symbols);
	free(symbols->own_names);
}
