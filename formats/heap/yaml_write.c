/* Writes a heap profile as YAML, laid out line for line as llvm-profdata 22 prints it. */
#include <inttypes.h>

#include "formats/heap/by_function.h"
#include "formats/heap/layout.h"
#include "src/names/symbols/bytes.h"

enum {
	VALUE_COLUMN = 17, /* counted from the start of a key */
	FIRST_WITH_YAML = 20,
};

struct yaml {
	struct output *output;
	struct buffer *out;
	const struct heap_set *set;
	bool old_layout; /* LLVM 20 writes empty lists, and a call site as just frames */
	bool has_invalid_utf8;
};

static void put(struct yaml *y, const char *string)
{
	buffer_add(y->out, text_of(string));
}

static void put_key(struct yaml *y, const char *indent, const char *key)
{
	put(y, indent);
	put(y, key);
	put(y, ":");
	buffer_repeat(y->out, ' ', MAX(saturating_subtract(VALUE_COLUMN, strlen(key) + 1), 1));
}

static void put_number(struct yaml *y, const char *indent, const char *key, uint64_t value)
{
	put_key(y, indent, key);
	buffer_decimal(y->out, value);
	put(y, "\n");
}

static bool needs_quotes(struct text text)
{
	for (size_t i = 0; i < text.len; i++) {
		char c = text.at[i];
		bool starts = is_lower(c) || is_upper(c) || c == '_';

		if (!starts && !(i && (is_digit(c) || c == '.')))
			return true;
	}
	return !text.len;
}

static void put_text(struct yaml *y, struct text text)
{
	if (!needs_quotes(text)) {
		buffer_add(y->out, text);
		return;
	}
	put(y, "\"");
	while (text.len) {
		unsigned code;
		size_t len = text_decode(text, &code);

		if (!len) {
			code = (unsigned char)*text.at;
			y->has_invalid_utf8 = true;
		}
		if (code >= ' ' && code <= '~' && code != '"' && code != '\\')
			buffer_byte(y->out, (int)code);
		else
			buffer_printf(y->out, code > 0xffff ? "\\U%08x" : "\\u%04x", code);
		text = text_from(text, MAX(len, 1));
	}
	put(y, "\"");
}

/* Write the GUID, unless the input was YAML with a name that reads back as the same GUID. */
static void put_function(struct yaml *y, name_id id)
{
	const struct pgo_profile *profile = y->output->profile;
	struct text name = names_text(&profile->names, id);

	if (profile->format == FORMAT_HEAP_YAML && !profile->names.entries.at[id].recovered &&
	    name.len && !is_digit(*name.at) && canonical_name(name).len == name.len)
		put_text(y, name);
	else
		buffer_printf(y->out, "0x%" PRIx64, names_guid(&profile->names, id));
}

static void put_stack(struct yaml *y, const char *head, struct heap_stack stack)
{
	put(y, head);
	put(y, stack.depth ? "\n" : " []\n");
	for (size_t depth = 0; depth < stack.depth; depth++) {
		const struct heap_frame *frame = heap_frame_at(y->set, stack, depth);

		put(y, "          - { Function: ");
		put_function(y, frame->name);
		put(y, ", LineOffset: ");
		buffer_decimal(y->out, frame->location.offset);
		put(y, ", Column: ");
		buffer_decimal(y->out, frame->location.discriminator);
		put(y, frame->inlined ? ", IsInlineFrame: true }\n" : ", IsInlineFrame: false }\n");
	}
}

static void put_entry(struct yaml *y, struct heap_entry entry)
{
	struct heap_info info = heap_info_at(y->set, entry.info);

	put_stack(y, "      - Callstack:", y->set->contexts.at[entry.context].stack);
	put(y, info.known ? "        MemInfoBlock:\n" : "        MemInfoBlock:    {}\n");
	for (enum heap_field field = 0; field < HEAP_FIELDS; field++)
		if (info.known & HEAP_BIT(field))
			put_number(y, "          ", yaml_field_names[field], info.of[field]);
}

static void put_call_site(struct yaml *y, const struct heap_call_site *site)
{
	put_stack(y, y->old_layout ? "      -" : "      - Frames:", site->stack);
	if (!site->callee_count || y->old_layout)
		return;
	put_key(y, "        ", "CalleeGuids");
	for (size_t i = 0; i < site->callee_count; i++) {
		put(y, i ? ", " : "[ ");
		put_function(y, y->set->callees.at[site->first_callee + i]);
	}
	put(y, " ]\n");
}

static void put_list_head(struct yaml *y, const char *indent, const char *key, size_t count)
{
	if (count || y->old_layout)
		buffer_printf(y->out, "%s%s:%s\n", indent, key, count ? "" : " []");
}

/* Stop soon after a failure: YAML repeats the stacks that the input shares, so it can be huge. */
static bool can_continue(struct yaml *y, size_t done, size_t total)
{
	return buffer_ok(y->out, y->output->job) &&
	       job_tick(y->output->job, "Writing YAML", done, total);
}

static void put_records(struct yaml *y, const struct heap_records *records)
{
	size_t done = 0, total = records->members.len;

	put_list_head(y, "", "HeapProfileRecords", records->records.len);
	for (size_t r = 0; r < records->records.len && job_ok(y->output->job); r++) {
		const struct heap_record *record = &records->records.at[r];

		put_key(y, "  - ", "GUID");
		put_function(y, record->function);
		put(y, "\n");
		put_list_head(y, "    ", "AllocSites", record->entry_count);
		for (size_t i = 0; i < record->entry_count && can_continue(y, done++, total); i++)
			put_entry(y, y->set->entries.at[record->entries[i].id]);
		put_list_head(y, "    ", "CallSites", record->call_site_count);
		for (size_t i = 0; i < record->call_site_count && can_continue(y, done++, total);
		     i++)
			put_call_site(y, &y->set->call_sites.at[record->call_sites[i].id]);
	}
}

static void put_data_string(struct yaml *y, name_id id)
{
	put_text(y, names_text(&y->set->data.strings, id));
	put(y, "\n");
}

static void put_sampled_symbol(struct yaml *y, const struct data_symbol *symbol)
{
	if (symbol->name == NONE) {
		put_number(y, "    - ", "Hash", symbol->hash);
	} else {
		put_key(y, "    - ", "Symbol");
		put_data_string(y, symbol->name);
	}
	put_number(y, "      ", "AccessCount", symbol->accesses);
	put_list_head(y, "      ", "Locations", symbol->place_count);
	for (size_t i = 0; i < symbol->place_count; i++) {
		struct data_place place = y->set->data.places.at[symbol->first_place + i];

		put_key(y, "        - ", "FileName");
		put_data_string(y, place.file);
		put_number(y, "          ", "Line", place.line);
	}
}

/* Write the most accessed symbols first. `order` is scratch space. */
static void put_sampled(struct yaml *y, struct sort_item *order)
{
	const struct data_access *data = &y->set->data;

	for (uint32_t i = 0; i < data->sampled.len; i++)
		order[i] = (struct sort_item){ ~data->sampled.at[i].accesses, i };
	sort_by_key(order, data->sampled.len, y->output->job);
	put_list_head(y, "  ", "SampledRecords", data->sampled.len);
	for (size_t i = 0; i < data->sampled.len && can_continue(y, i, data->sampled.len); i++)
		put_sampled_symbol(y, &data->sampled.at[order[i].id]);
}

static void put_cold(struct yaml *y, struct sort_item *order)
{
	const struct data_access *data = &y->set->data;
	size_t named = 0, end = data->cold.len;

	for (size_t i = 0; i < data->cold.len; i++)
		order[data->cold.at[i].name != NONE ? named++ : --end] =
			(struct sort_item){ data->cold.at[i].hash, data->cold.at[i].name };
	if (!sort_by_text(order, named, false, names_sort_text, &data->strings, y->output->job) ||
	    !sort_by_key(order + named, data->cold.len - named, y->output->job))
		return;
	put_list_head(y, "  ", "KnownColdSymbols", named);
	for (size_t i = 0; i < named; i++) {
		put(y, "    - ");
		put_data_string(y, order[i].id);
	}
	for (size_t i = named; i < data->cold.len; i++) {
		put(y, i > named ? ", " : "  KnownColdStrHashes: [ ");
		buffer_decimal(y->out, order[i].key);
	}
	if (named < data->cold.len)
		put(y, " ]\n");
}

static void put_data(struct yaml *y)
{
	const struct data_access *data = &y->set->data;
	struct sort_item *order = array_new(MAX(data->sampled.len, data->cold.len), sizeof *order);

	if (!order) {
		job_no_memory(y->output->job);
		return;
	}
	put(y, "DataAccessProfiles:\n");
	put_sampled(y, order);
	put_cold(y, order);
	free(order);
}

static void put_summary(struct yaml *y, const uint64_t *summary)
{
	static const char *const labels[SUMMARY_FIELDS] = {
		"Total contexts",
		"Total cold contexts",
		"Total hot contexts",
		"Maximum cold context total size",
		"Maximum warm context total size",
		"Maximum hot context total size",
	};
	const struct data_access *data = &y->set->data;
	size_t named = count_cold_names(data);

	put(y, "---\n" YAML_SUMMARY "\n");
	for (size_t i = 0; i < SUMMARY_FIELDS; i++)
		buffer_printf(y->out, "#   %s: %" PRIu64 "\n", labels[i], summary[i]);
	if (heap_has_data_access(y->set))
		buffer_printf(y->out,
			      "#   Num hot symbols and string literals: %zu\n"
			      "#   Num known cold symbols: %zu\n"
			      "#   Num known cold string literals: %zu\n",
			      data->sampled.len, named, data->cold.len - named);
}

static void put_document(struct yaml *y, const struct heap_records *records)
{
	bool has_data = heap_has_data_access(y->set);

	if (!y->old_layout)
		put_summary(y, records->summary);
	put(y, records->records.len || has_data || y->old_layout ? "---\n" : "---\n{}\n");
	put_records(y, records);
	if (has_data && !y->old_layout)
		put_data(y);
	put(y, "...\n");
	if (y->has_invalid_utf8)
		output_note(y->output, "bytes of names that are not UTF-8 are written as Latin-1");
}

bool write_heap_yaml(struct output *output)
{
	struct yaml y = { output, &output->bytes, &output->profile->heap,
			  .old_layout = output->llvm == FIRST_WITH_YAML };
	struct heap_records records = { 0 };

	output->lost |= profile_first_data(output->profile) != DATA_HEAP;
	if (output->llvm && output->llvm < FIRST_WITH_YAML)
		return job_fail(output->job, PGO_ERR_UNSUPPORTED,
				"LLVM reads heap profiles as text only from release 20");
	if (heap_records_gather(&records, output) && y.old_layout)
		report_llvm_21_losses(output);
	if (job_ok(output->job))
		put_document(&y, &records);
	heap_records_free(&records);
	return buffer_ok(&output->bytes, output->job) && job_ok(output->job);
}
