/* Reads raw profiles (.profraw), which an instrumented program writes when it exits. */
#include "formats/counters/layout.h"
#include "formats/counters/raw/add_records.h"
#include "formats/counters/releases.h"
#include "src/model/merge/counter_sum.h"
#include "src/model/merge/merge.h"

enum {
	UNPADDED_IDS_VERSION = 7,
	CLAIMS_PER_BYTE = 16,
	CLAIMS_ANYWAY = 1 << 20,
};

static bool is_within(struct text section, uint64_t offset, uint64_t size)
{
	return !size || (offset <= section.len && size <= section.len - offset);
}

static bool lies_within_sections(const struct raw_module *module, const struct raw_record *raw)
{
	return is_within(module->counters.bytes, raw->counters_at,
			 (uint64_t)raw->counters * module->counter_size) &&
	       is_within(module->bitmaps.bytes, raw->bitmap_at, raw->bitmap_bytes);
}

/* Whether the module's first record is no record at all: it has neither a name nor counters. */
static bool starts_with_other_data(struct raw_file *file)
{
	const struct raw_module *module = &file->module;
	struct cursor c = module->records;

	if (module->is_cut || cursor_left(&c) < module->record_size)
		return false;

	struct raw_record raw = read_raw_record(&c, module);

	if (raw.counters && lies_within_sections(module, &raw))
		return false;

	name_id name = raw_name(&file->symbols, raw.guid);

	return name != NONE && !names_text(&file->input->profile->names, name).at;
}

static bool read_records(struct raw_file *file)
{
	const struct raw_module *module = &file->module;
	struct pgo_profile *profile = file->input->profile;
	struct cursor c = module->records;
	size_t count = cursor_left(&c) / module->record_size;

	if (starts_with_other_data(file))
		return cursor_fail(
			&c, PGO_ERR_MALFORMED,
			"damaged: the records are not where the header says; suspect the "
			"run-time library that wrote the file, or the linker");
	if (!vec_reserve(&profile->names.entries, count) ||
	    !vec_reserve(&profile->counts.records, count))
		return job_no_memory(c.job);
	for (size_t i = 0; i < count; i++) {
		struct cursor place = c;
		struct raw_record raw = read_raw_record(&c, module);

		if (module->is_cut && !lies_within_sections(module, &raw))
			file->cut_records++;
		else if (!job_tick(c.job, "Reading", i, count) ||
			 !add_raw_record(file, &raw, raw_name(&file->symbols, raw.guid), place))
			return false;
	}
	return true;
}

static bool adopt_module(struct pgo_profile *profile, const struct raw_module *module,
			 struct cursor start)
{
	const char *conflict =
		profile->version ? counter_flags_conflict(profile->counter_flags, module->flags)
				 : NULL;

	if (conflict)
		return cursor_fail(&start, PGO_ERR_UNSUPPORTED,
				   "a further module %s, unlike the first; build them all alike",
				   conflict);
	profile->counter_flags |= module->flags & ~(unsigned)COUNTERS_MEMPROF;
	profile->version = MAX(profile->version, module->version);
	profile->writers = raw_writers(profile->version);
	return true;
}

static bool read_module(struct raw_file *file, struct cursor *c)
{
	struct pgo_profile *profile = file->input->profile;
	struct raw_module *module = &file->module;
	size_t first_id = profile->binary_ids.len;
	struct cursor start = *c;

	start.part = "the header";
	if (!read_raw_module(c, module, file->input->salvage) ||
	    !adopt_module(profile, module, start))
		return false;

	struct cursor ids = module->binary_ids;

	if (!read_binary_ids(&ids, module->version != UNPADDED_IDS_VERSION, profile))
		return false;
	file->values = has_raw_values(*c) ? c : NULL;
	if (!raw_symbols_enter(&file->symbols, module) ||
	    !raw_layout_add_module(file->input->layout, module, file->values, c->job))
		return false;
	if (!cursor_left(&module->records) && module->counters.bytes.len)
		return correlate(file, first_id);
	return read_records(file);
}

/* Add the run as one trace. Functions are ordered by first call and then, as in LLVM, by GUID. */
static bool add_trace(struct raw_file *file)
{
	struct pgo_profile *profile = file->input->profile;
	struct job *job = file->input->job;
	size_t count = file->first_calls.len;
	struct sort_item *order = array_new(count, sizeof *order);
	bool ok = (order && vec_resize(&profile->traces.entries, count) &&
		   vec_push(&profile->traces.traces, (struct trace){ 1, 0, (uint32_t)count })) ||
		  job_no_memory(job);

	for (uint32_t i = 0; ok && i < count; i++)
		order[i] =
			(struct sort_item){ names_guid(&profile->names, file->first_calls.at[i].id),
					    i };
	ok = ok && sort_by_key(order, count, job);
	for (size_t i = 0; ok && i < count; i++)
		order[i] = file->first_calls.at[order[i].id];
	ok = ok && sort_by_key(order, count, job);
	for (size_t i = 0; ok && i < count; i++)
		profile->traces.entries.at[i] = order[i].id;
	profile->traces.stream_size = 1;
	free(order);
	return ok;
}

static size_t count_nameless(const struct names *names)
{
	size_t nameless = 0;

	for (name_id name = 0; name < names_count(names); name++)
		nameless += !names_text(names, name).at;
	return nameless;
}

static bool warn_of_cut(const struct raw_file *file)
{
	struct pgo_profile *profile = file->input->profile;
	struct buffer missing = { 0 };
	const size_t counts[] = { file->cut_records, count_nameless(&profile->names),
				  file->valueless_records };
	static const char *const parts[] = { "counters", "name", "value data" };

	for (size_t i = 0; i < COUNT_OF(parts); i++)
		if (counts[i])
			buffer_printf(&missing, "the %s of %zu function%s, ", parts[i], counts[i],
				      counts[i] == 1 ? "" : "s");

	const char *list = buffer_string(&missing);
	bool ok = buffer_ok(&missing, file->input->job) &&
		  profile_warn(
			  profile, file->input->job, "cut-short",
			  "The file is cut short at byte %zu. The counters that are shown are "
			  "complete. Missing: %s%sany shared object that came later. Likely cause: "
			  "the program was killed while it wrote the file, or the disk was full.",
			  file->input->bytes.len, list, *list ? "and " : "");

	buffer_free(&missing);
	return ok;
}

static bool warn_of_gaps(const struct raw_file *file)
{
	struct pgo_profile *profile = file->input->profile;
	struct job *job = file->input->job;
	size_t nameless = count_nameless(&profile->names);

	if (nameless && !profile_warn(profile, job, "missing-names",
				      "The file lacks the name of %zu function%s. Likely cause: "
				      "the names were damaged, or the linker discarded them.",
				      nameless, plural(nameless)))
		return false;
	return !file->valueless_records ||
	       profile_warn(profile, job, "no-value-data",
			    "Value data is missing: the file ends where call targets and memory "
			    "sizes should start. Its counters are complete. " NO_VALUES_CAUSE
			    ", or else the file was cut short. For values, let the program write "
			    "its profile at exit.");
}

static bool read_raw(struct input *input)
{
	struct pgo_profile *profile = input->profile;
	struct cursor c = cursor_over(input->bytes, "the header", input->job);
	struct raw_file file = {
		.input = input,
		.symbols = { input },
		.unclaimed = CLAIMS_ANYWAY + (uint64_t)input->bytes.len * CLAIMS_PER_BYTE,
	};

	profile->format = FORMAT_RAW;
	profile->format_name = "raw instrumentation profile";
	while (cursor_left(&c) && read_module(&file, &c) &&
	       job_step(c.job, "Reading", cursor_offset(&c), input->bytes.len))
		skip_raw_padding(&c);
	/* What is left of a further module's header holds no counts. */
	if (input->salvage && c.job->error.code == PGO_ERR_TRUNCATED)
		c.job->error.code = PGO_OK;

	bool ok = cursor_ok(&c) && (!file.first_calls.len || add_trace(&file)) &&
		  sum_equal_records(profile, c.job) && drop_repeated_ids(profile, c.job) &&
		  (input->salvage ? warn_of_cut(&file) : warn_of_gaps(&file));

	if (input->layout)
		input->layout->is_complete = ok && !input->layout->is_irregular;
	raw_symbols_free(&file.symbols);
	vec_free(&file.first_calls);
	return ok;
}

const struct reader raw_reader = { starts_raw_module, read_raw };
