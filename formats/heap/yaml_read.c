/* Reads the heap profile YAML that `llvm-profdata show --memory` prints and `merge` reads. */
#include "formats/heap/layout.h"
#include "formats/heap/yaml_events.h"
#include "formats/lines.h"
#include "src/model/heap/builder.h"

struct yaml {
	struct events events;
	struct heap_builder builder;
	struct heap_set *set;
};

static const char *const top_keys[] = { "HeapProfileRecords", "DataAccessProfiles" };

static void read_each(struct yaml *y, void (*read_item)(struct yaml *y))
{
	for (bool more = events_list(&y->events); more; more = events_item(&y->events))
		read_item(y);
}

static name_id read_function(struct yaml *y)
{
	struct events *e = &y->events;
	struct text text = events_peek_text(e);

	if (text_starts_with(text, TEXT("0x")) || text_starts_with(text, TEXT("0X")))
		return names_intern_guid(&y->builder.profile->names, events_number(e, UINT64_MAX),
					 e->job);
	if (strspn(text.at, "0123456789") == text.len)
		events_fail(e, "a GUID must be hexadecimal, with 0x, or a function's name");

	name_id name = heap_add_name(&y->builder, canonical_name(text));

	return events_advance(e) ? name : NONE;
}

static void read_frame(struct yaml *y)
{
	static const char *const keys[] = { "Function", "LineOffset", "Column", "IsInlineFrame" };
	struct mapping m = { keys, COUNT_OF(keys), 0xf };
	struct heap_frame frame = { NONE };

	while (events_key(&y->events, &m)) {
		if (m.key == 0)
			frame.name = read_function(y);
		else if (m.key == 1)
			frame.location.offset = (uint32_t)events_number(&y->events, UINT32_MAX);
		else if (m.key == 2)
			frame.location.discriminator =
				(uint32_t)events_number(&y->events, UINT32_MAX);
		else
			frame.inlined = events_flag(&y->events);
	}
	heap_push_frame(&y->builder, heap_add_frame(&y->builder, frame));
}

static uint32_t read_stack(struct yaml *y)
{
	read_each(y, read_frame);
	return heap_end_stack(&y->builder);
}

static heap_info_id read_fields(struct yaml *y)
{
	struct mapping m = { yaml_field_names, HEAP_FIELDS };
	struct heap_info info;

	while (events_key(&y->events, &m))
		info.of[m.key] = events_number(&y->events, UINT64_MAX);
	info.known = m.seen;
	return job_ok(y->events.job) ? heap_add_info(&y->builder, &info) : NONE;
}

static void read_allocation(struct yaml *y)
{
	static const char *const keys[] = { "Callstack", "MemInfoBlock" };
	struct mapping m = { keys, COUNT_OF(keys), 3 };
	struct heap_entry entry = { 0, NONE, NONE };

	while (events_key(&y->events, &m)) {
		if (m.key == 1) {
			entry.info = read_fields(y);
			continue;
		}

		uint32_t stack = read_stack(y);

		if (stack != NONE && !y->builder.stacks.at[stack].stack.depth)
			events_fail(&y->events, "an allocation has no call stack");
		else
			entry.context = heap_add_context(&y->builder, stack);
	}
	heap_add_entry(&y->builder, entry);
}

static void read_callee(struct yaml *y)
{
	heap_add_callee(&y->builder, read_function(y));
}

static void read_call_site(struct yaml *y)
{
	static const char *const keys[] = { "Frames", "CalleeGuids" };
	struct mapping m = { keys, COUNT_OF(keys), 1 };

	/* LLVM 20 writes a call site as just its list of frames. */
	if (y->events.event.type == YAML_SEQUENCE_START_EVENT) {
		heap_add_call_site(&y->builder, 0, read_stack(y));
		return;
	}
	/* Add the call site with an empty stack, since its callees may come before its frames. */
	if (!heap_add_call_site(&y->builder, 0, heap_end_stack(&y->builder)))
		return;
	while (events_key(&y->events, &m)) {
		uint32_t stack;

		if (m.key == 1)
			read_each(y, read_callee);
		else if ((stack = read_stack(y)) != NONE)
			vec_last(&y->set->call_sites)->stack = y->builder.stacks.at[stack].stack;
	}
}

static void read_record(struct yaml *y)
{
	static const char *const keys[] = { "GUID", "AllocSites", "CallSites" };
	struct mapping m = { keys, COUNT_OF(keys), 1 };
	size_t entry = y->set->entries.len, call_site = y->set->call_sites.len;
	name_id function = NONE;

	while (events_key(&y->events, &m)) {
		if (m.key == 0)
			function = read_function(y);
		else
			read_each(y, m.key == 1 ? read_allocation : read_call_site);
	}
	while (entry < y->set->entries.len)
		y->set->entries.at[entry++].function = function;
	while (call_site < y->set->call_sites.len)
		y->set->call_sites.at[call_site++].function = function;
}

static name_id read_data_string(struct yaml *y, bool is_symbol)
{
	struct text text = events_peek_text(&y->events);
	name_id id = heap_add_data_string(&y->builder, is_symbol ? canonical_name(text) : text);

	return events_advance(&y->events) ? id : NONE;
}

static void read_data_place(struct yaml *y)
{
	static const char *const keys[] = { "FileName", "Line" };
	struct mapping m = { keys, COUNT_OF(keys), 3 };
	struct data_place place = { 0 };

	while (events_key(&y->events, &m)) {
		if (m.key == 0)
			place.file = read_data_string(y, false);
		else
			place.line = (uint32_t)events_number(&y->events, UINT32_MAX);
	}
	if (!vec_push(&y->set->data.places, place))
		job_no_memory(y->events.job);
}

static void read_sampled_symbol(struct yaml *y)
{
	static const char *const keys[] = { "Symbol", "Hash", "AccessCount", "Locations" };
	struct mapping m = { keys, COUNT_OF(keys), 4 };
	struct data_symbol symbol = { NONE };
	size_t places = y->set->data.places.len;

	while (events_key(&y->events, &m)) {
		if (m.key == 0)
			symbol.name = read_data_string(y, true);
		else if (m.key == 1)
			symbol.hash = events_number(&y->events, UINT64_MAX);
		else if (m.key == 2)
			symbol.accesses = events_number(&y->events, UINT64_MAX);
		else
			read_each(y, read_data_place);
	}
	if ((m.seen & 3) != 1 && (m.seen & 3) != 2)
		events_fail(&y->events, "a sampled record needs either Symbol or Hash");
	symbol.place_count = (uint32_t)(y->set->data.places.len - places);
	heap_add_data_symbol(&y->builder, symbol, false);
}

static void read_cold_symbol(struct yaml *y)
{
	heap_add_data_symbol(&y->builder, (struct data_symbol){ read_data_string(y, true) }, true);
}

static void read_cold_literal(struct yaml *y)
{
	heap_add_data_symbol(&y->builder,
			     (struct data_symbol){ NONE, events_number(&y->events, UINT64_MAX) },
			     true);
}

static void read_data(struct yaml *y)
{
	static const char *const keys[] = { "SampledRecords", "KnownColdSymbols",
					    "KnownColdStrHashes" };
	static void (*const readers[])(struct yaml *) = { read_sampled_symbol, read_cold_symbol,
							  read_cold_literal };
	struct mapping m = { keys, COUNT_OF(keys) };

	if (!events_skip_blank(&y->events))
		while (events_key(&y->events, &m))
			read_each(y, readers[m.key]);
}

/* The first line that is not a comment or a document marker, and what came before it. */
struct opening {
	struct text line;
	bool has_marker, has_summary;
};

static struct opening opening_of(struct text bytes)
{
	struct job job = { 0 };
	struct lines lines = lines_over(bytes, &job);
	struct opening opening = { 0 };

	for (struct text line; !opening.line.at && lines_next(&lines, &line);) {
		if (text_equal(line, TEXT("---")))
			opening.has_marker = true;
		else if (text_equal(line, TEXT(YAML_SUMMARY)))
			opening.has_summary = true;
		else if (*line.at != '#')
			opening.line = line;
	}
	return opening;
}

static bool read_documents(struct yaml *y, struct opening opening)
{
	struct events *e = &y->events;
	bool any = false, closed = false;

	while (events_advance(e) && e->event.type == YAML_DOCUMENT_START_EVENT &&
	       events_advance(e)) {
		struct mapping m = { top_keys, COUNT_OF(top_keys) };

		if (events_skip_blank(e))
			continue;
		while (events_key(e, &m)) {
			if (m.key == 0)
				read_each(y, read_record);
			else
				read_data(y);
		}
		any = true;
		closed = !e->event.data.document_end.implicit;
	}
	if (!any)
		return events_fail(e, "%s should follow", top_keys[0]);
	if (opening.has_summary && !closed)
		return events_fail(e, "YAML that starts with a summary ends with a line \"...\"");
	return job_ok(e->job);
}

static bool has_key(struct text line, const char *name)
{
	struct text key = text_of(name);

	return text_starts_with(line, key) &&
	       (text_equal(text_from(line, key.len), TEXT(":")) ||
		text_starts_with(text_from(line, key.len), TEXT(": ")));
}

static bool read_yaml(struct input *input)
{
	struct yaml y = { .builder = { input->profile, input->job }, .set = &input->profile->heap };
	struct opening opening = opening_of(input->bytes);

	if (has_key(opening.line, "MemprofProfile"))
		return job_fail(input->job, PGO_ERR_UNSUPPORTED,
				"this is llvm-profdata's listing of a raw heap profile; open the "
				"raw profile itself, with --binary");
	input->profile->format = FORMAT_HEAP_YAML;
	input->profile->format_name = "heap profile in YAML";
	input->profile->writers = "LLVM 20 and later";

	bool ok = events_open(&y.events, input->bytes, input->job) && read_documents(&y, opening) &&
		  heap_count_entries(&y.builder);

	events_close(&y.events);
	heap_builder_free(&y.builder);
	return ok;
}

static bool recognises_yaml(struct text bytes)
{
	struct opening opening = opening_of(bytes);

	if (has_key(opening.line, top_keys[0]) || has_key(opening.line, top_keys[1]) ||
	    has_key(opening.line, "MemprofProfile"))
		return true;
	return opening.has_marker && (opening.has_summary || text_equal(opening.line, TEXT("{}")) ||
				      text_starts_with(text_of(top_keys[0]), opening.line));
}

const struct reader heap_yaml_reader = { recognises_yaml, read_yaml };
