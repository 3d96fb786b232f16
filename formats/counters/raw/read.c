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

static struct text rest_of(struct cursor c)
{
	return cursor_bytes(&c, cursor_left(&c));
}

static void skip_zeros(struct cursor *c)
{
	while (cursor_left(c) && !*c->at)
		c->at++;
}

/* No flag says that value data is missing, but real value data never starts with a zero word. */
static bool has_value_data(struct cursor c)
{
	struct text rest = rest_of(c);

	if (rest.len >= sizeof(uint64_t))
		return load_le64(rest.at) && !starts_raw_module(rest);
	return rest.len > 0;
}

static bool read_records(struct raw_file *file)
{
	const struct raw_module *module = &file->module;
	struct pgo_profile *profile = file->input->profile;
	struct cursor c = module->records;
	size_t count = cursor_left(&c) / module->record_size;

	if (!vec_reserve(&profile->names.entries, count) ||
	    !vec_reserve(&profile->counts.records, count))
		return job_no_memory(c.job);
	for (size_t i = 0; i < count; i++) {
		struct cursor place = c;
		struct raw_record raw = read_raw_record(&c, module);

		if (!job_tick(c.job, "Reading", i, count) ||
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
	if (!read_raw_module(c, module) || !adopt_module(profile, module, start) ||
	    !read_binary_ids(&module->binary_ids, module->version != UNPADDED_IDS_VERSION, profile))
		return false;
	file->values = has_value_data(*c) ? c : NULL;
	if (!raw_symbols_enter(&file->symbols, module))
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

static bool warn_of_gaps(const struct raw_file *file)
{
	struct pgo_profile *profile = file->input->profile;
	struct job *job = file->input->job;
	size_t nameless = 0;

	for (name_id name = 0; name < names_count(&profile->names); name++)
		nameless += !names_text(&profile->names, name).at;
	if (nameless &&
	    !profile_warn(profile, job, "missing-names",
			  "Functions whose name the file does not list: %zu. Likely "
			  "cause: the names were damaged, or the linker discarded them.",
			  nameless))
		return false;
	return !file->lacks_values ||
	       profile_warn(profile, job, "no-value-data",
			    "Value data is missing: the file ends where call targets and memory "
			    "sizes should start. Its counters are whole. " NO_VALUES_CAUSE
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
		skip_zeros(&c);

	bool ok = cursor_ok(&c) && (!file.first_calls.len || add_trace(&file)) &&
		  sum_equal_records(profile, c.job) && drop_repeated_ids(profile, c.job) &&
		  warn_of_gaps(&file);

	raw_symbols_free(&file.symbols);
	vec_free(&file.first_calls);
	return ok;
}

const struct reader raw_reader = { starts_raw_module, read_raw };
