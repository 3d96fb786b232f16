/* Writes LLVM's text form of a counter profile, laid out as llvm-profdata merge --text does. */
#include "formats/counters/layout.h"
#include "formats/counters/release_limits.h"
#include "formats/lines.h"

struct writer {
	struct selection selection;
	struct output *output;
	struct buffer *out;
	const struct names *names;
	struct writable_features writable;
	bool open_ended; /* LLVM would take a $ at the start of the next name for a bitmap */
	size_t escaped, misread, nameless, uniform;
};

static void put_number(struct buffer *out, struct text heading, uint64_t number)
{
	buffer_add(out, heading);
	buffer_decimal(out, number);
	buffer_byte(out, '\n');
}

/* Whether a line that starts with the name would be taken for something else. */
static bool starts_badly(struct text name)
{
	uint64_t number;

	return name.at[0] == '#' || name.at[0] == ':' || parse_decimal(name, &number) ||
	       (name.at[0] == '$' && name.len > 1 && (unsigned char)name.at[1] <= '9');
}

static bool breaks_text(struct text name, size_t at, char separator)
{
	char byte = name.at[at];

	if (byte == ' ' || byte == '\t')
		return at == 0 || at == name.len - 1;
	return byte == '\n' || byte == '\r' || byte == '\0' || byte == separator;
}

/* The format has no escapes, so \xNN changes the name, but it keeps the file readable. */
static void put_name(struct writer *w, struct text name, char separator)
{
	size_t written = 0;

	for (size_t i = 0; i < name.len; i++) {
		if (!breaks_text(name, i, separator) && (i || !starts_badly(name)))
			continue;
		buffer_add(w->out, text_slice(name, written, i));
		buffer_printf(w->out, "\\x%02x", (unsigned char)name.at[i]);
		written = i + 1;
	}
	w->escaped += written > 0;
	buffer_add(w->out, text_from(name, written));
}

static void put_header(struct buffer *out, unsigned flags)
{
	if ((flags & COUNTERS_IR) && (flags & COUNTERS_CONTEXT_SENSITIVE))
		buffer_add(out, TEXT("# CSIR level Instrumentation Flag\n:csir\n"));
	else if (flags & COUNTERS_IR)
		buffer_add(out, TEXT("# IR level Instrumentation Flag\n:ir\n"));
	if (flags & COUNTERS_ENTRY_FIRST)
		buffer_add(out,
			   TEXT("# Always instrument the function entry block\n:entry_first\n"));
	if (flags & COUNTERS_LOOP_ENTRIES)
		buffer_add(out, TEXT("# Always instrument the loop entry blocks\n"
				     ":instrument_loop_entries\n"));
	if (flags & COUNTERS_COVERAGE)
		buffer_add(out, TEXT("# Instrument block coverage\n:single_byte_coverage\n"));
}

static void put_trace(struct writer *w, const struct trace_set *set, const struct trace *trace)
{
	put_number(w->out, TEXT("# Weight:\n"), trace->weight);
	for (uint32_t i = 0; i < trace->count; i++) {
		struct text name = names_text(w->names, set->entries.at[trace->first + i]);

		w->nameless += !name.len;
		put_name(w, name, ',');
		buffer_byte(w->out, ',');
	}
	/* Write an empty trace as a comma, because readers skip blank lines. */
	buffer_add(w->out, trace->count ? TEXT("\n") : TEXT(",\n"));
}

static bool put_traces(struct writer *w)
{
	const struct trace_set *set = &w->output->profile->traces;

	put_number(w->out, TEXT(":temporal_prof_traces\n# Num Temporal Profile Traces:\n"),
		   chosen_traces(w->output));
	put_number(w->out, TEXT("# Temporal Profile Trace Stream Size:\n"), set->stream_size);
	for (size_t i = 0; i < set->traces.len; i++) {
		if (!job_step(w->output->job, "Writing traces", i, set->traces.len))
			return false;
		if (output_takes(w->output, DATA_TRACES, i))
			put_trace(w, set, &set->traces.at[i]);
	}
	buffer_byte(w->out, '\n');
	return true;
}

static void put_bitmap(struct buffer *out, struct text bitmap)
{
	put_number(out, TEXT("# Num Bitmap Bytes:\n$"), bitmap.len);
	buffer_add(out, TEXT("# Bitmap Byte Values:\n"));
	for (size_t i = 0; i < bitmap.len; i++)
		buffer_printf(out, "0x%x\n", (unsigned char)bitmap.at[i]);
	buffer_byte(out, '\n');
}

static void put_value(struct writer *w, enum value_kind kind, struct value value)
{
	if (kind == VALUE_MEMOP_SIZE) {
		buffer_decimal(w->out, value.value);
	} else if (value.value != NONE && names_text(w->names, (name_id)value.value).len) {
		put_name(w, names_text(w->names, (name_id)value.value), '\n');
	} else {
		w->nameless += value.value != NONE;
		buffer_add(w->out, UNKNOWN_TARGET);
	}
	put_number(w->out, TEXT(":"), value.count);
}

static bool put_sites(struct writer *w, const struct counter_set *set,
		      const struct counter_extras *extras, enum value_kind kind)
{
	static const char *const headings[VALUE_KINDS] = {
		[VALUE_CALL_TARGET] = "# ValueKind = IPVK_IndirectCallTarget:\n",
		[VALUE_MEMOP_SIZE] = "# ValueKind = IPVK_MemOPSize:\n",
		[VALUE_VTABLE] = "# ValueKind = IPVK_VTableTarget:\n",
	};

	put_number(w->out, text_of(headings[kind]), kind);
	put_number(w->out, TEXT("# NumValueSites:\n"), extras->site_count[kind]);
	for (uint32_t i = 0; i < extras->site_count[kind]; i++) {
		struct value_site site = set->sites.at[extras->first_site[kind] + i];

		if (!order_site(&w->selection, set, site))
			return false;
		put_number(w->out, TEXT(""), site.count);
		for (uint32_t j = 0; j < site.count; j++)
			put_value(w, kind, set->values.at[w->selection.site_order.at[j].id]);
	}
	return true;
}

static bool put_record(struct writer *w, struct selected selected)
{
	const struct counter_record *record = selected.record;
	struct counter_extras extras = counter_extras_of(selected.set, record);
	struct text name = names_text(w->names, record->name);

	if (!w->writable.bitmaps)
		extras.bitmap.len = 0;
	if (!w->writable.vtables)
		extras.site_count[VALUE_VTABLE] = 0;

	unsigned kinds = kinds_with_sites(&extras);

	w->misread += w->open_ended && name.at[0] == '$';
	w->open_ended = !kinds && !extras.bitmap.len;
	w->uniform += extras.uniformity.len > 0;
	put_name(w, name, '\n');
	put_number(w->out, TEXT("\n# Func Hash:\n"), record->hash);
	put_number(w->out, TEXT("# Num Counters:\n"), record->count);
	buffer_add(w->out, TEXT("# Counter Values:\n"));
	for (size_t i = 0; i < record->count; i++)
		put_number(w->out, TEXT(""), counter_at(record, i));
	if (extras.bitmap.len)
		put_bitmap(w->out, extras.bitmap);
	if (kinds)
		put_number(w->out, TEXT("# Num Value Kinds:\n"), kinds);
	for (enum value_kind kind = 0; kind < VALUE_KINDS; kind++)
		if (extras.site_count[kind] && !put_sites(w, selected.set, &extras, kind))
			return false;
	buffer_byte(w->out, '\n');
	return true;
}

static struct text name_of_record(const void *context, uint32_t id)
{
	const struct pgo_profile *profile = context;

	return names_text(&profile->names, selected_record(profile, id).record->name);
}

static bool put_records(struct writer *w)
{
	const struct pgo_profile *profile = w->output->profile;
	struct sort_item *records = w->selection.records.at;
	size_t count = w->selection.records.len, empty = 0;

	if (!sort_by_text(records, count, false, name_of_record, profile, w->output->job))
		return false;
	for (size_t i = 0; i < count; i++) {
		struct selected selected = selected_record(profile, records[i].id);

		if (!selected.record->count)
			empty++;
		else if (!job_tick(w->output->job, "Writing", i, count) || !put_record(w, selected))
			return false;
	}
	if (empty)
		output_note(w->output, "text cannot hold functions without counters: %zu left out",
			    empty);
	return true;
}

static void note_losses(const struct writer *w)
{
	struct output *output = w->output;
	const struct pgo_profile *profile = output->profile;

	if (profile->binary_ids.len)
		output_note(output, "text cannot hold binary ids: %zu left out",
			    profile->binary_ids.len);
	if (profile->counter_flags & COUNTERS_ENTRY_ONLY)
		output_note(output, "text cannot hold the flag for function-entry coverage");
	output->lost |= profile_has(profile, DATA_HEAP);
	if (profile_has(profile, DATA_HEAP))
		output_note(output, "the heap profile is left out; --data heap writes it");
	if (w->uniform)
		output_note(output, "text cannot hold uniformity bits: left out of %zu function%s",
			    w->uniform, plural(w->uniform));
	if (w->nameless)
		output_note(output,
			    "text cannot hold hashes without a name, so it has an unknown call "
			    "target or trace entry in %zu place%s",
			    w->nameless, plural(w->nameless));
	if (w->escaped)
		output_note(
			output,
			"text cannot hold some characters, so \\xNN escapes are used in %zu name%s",
			w->escaped, plural(w->escaped));
	if (w->misread)
		output_note(output,
			    "LLVM's text reader will misread %zu name%s starting with a $ sign",
			    w->misread, plural(w->misread));
}

/* Text has no version, so check it against the indexed version that the target release writes. */
static bool plan_text(struct writer *w)
{
	struct output *output = w->output;
	struct used_features used =
		output->llvm ? find_used_features(&w->selection) : (struct used_features){ 0 };

	if (output->llvm)
		check_front_end(output, &used, indexed_version_of_release(output->llvm));
	w->writable = limit_to_release(output, &used, FORMAT_COUNTER_TEXT);
	return job_ok(output->job);
}

bool write_counter_text(struct output *output)
{
	const struct pgo_profile *profile = output->profile;
	struct writer w = { { output }, output, &output->bytes, &profile->names };
	bool ok = select_records(&w.selection) && plan_text(&w);

	output->mark = (struct text_mark){ &counter_text_reader, TEXT(":fe\n") };
	put_header(w.out, w.writable.flags);
	ok = ok && (!(w.writable.flags & COUNTERS_TEMPORAL) || put_traces(&w)) && put_records(&w);
	if (ok) {
		output_mark_if_unclear(output);
		note_losses(&w);
	}
	selection_free(&w.selection);
	return ok && buffer_ok(w.out, output->job) && buffer_ok(&output->notes, output->job);
}
