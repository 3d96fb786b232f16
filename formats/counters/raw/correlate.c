/* Reads the records of a correlated raw profile from the program's DWARF or its own sections. */
#include <inttypes.h>

#include "formats/counters/raw/add_records.h"
#include "src/base/bitset.h"
#include "src/base/buffer.h"
#include "src/binary/binary.h"

struct correlation {
	struct raw_file *file;
	struct binary *binary;
	struct job *job;
	uint64_t *taken; /* counter offsets already used: many units can describe one function */
	size_t found;
};

static const char *hex(struct buffer *out, struct text id)
{
	for (size_t i = 0; i < MIN(id.len, 32); i++)
		buffer_printf(out, "%02x", (unsigned char)id.at[i]);
	return buffer_string(out);
}

/* Of several binaries, the module's own has its build id or, failing that, as many counters. */
static struct binary *choose_binary(const struct raw_file *file, size_t first_id)
{
	const struct pgo_profile *profile = file->input->profile;
	struct binary *alike = NULL;
	struct binary_section counters;

	for (struct binary *binary = file->input->binary; binary; binary = binary_next(binary)) {
		for (size_t i = first_id; i < profile->binary_ids.len; i++)
			if (text_equal(profile->binary_ids.at[i], binary_build_id(binary)))
				return binary;
		if (!alike && binary_section(binary, "__llvm_prf_cnts", &counters) &&
		    counters.size == file->module.counters.bytes.len)
			alike = binary;
	}
	return alike ? alike : file->input->binary;
}

static bool check_build_id(const struct input *input, const struct binary *binary, size_t first)
{
	const struct text *ids = input->profile->binary_ids.at;
	size_t count = input->profile->binary_ids.len;
	struct text actual = binary_build_id(binary);
	struct buffer wanted = { 0 }, given = { 0 };

	for (size_t i = first; i < count; i++)
		if (text_equal(ids[i], actual))
			return true;
	if (first == count || !actual.len)
		return true;
	job_fail(input->job, PGO_ERR_BINARY,
		 "the binary has build id %s, but the profile was written by %s; name that program "
		 "with --binary",
		 hex(&given, actual), hex(&wanted, ids[first]));
	buffer_free(&wanted);
	buffer_free(&given);
	return false;
}

static bool is_new(struct correlation *correlation, const struct raw_record *raw)
{
	if (raw->counters_at >= correlation->file->module.counters.bytes.len ||
	    bitset_has(correlation->taken, raw->counters_at))
		return false;
	bitset_add(correlation->taken, raw->counters_at);
	correlation->found++;
	return true;
}

static bool add_variable(void *context, const struct counter_variable *variable)
{
	struct correlation *correlation = context;
	struct raw_file *file = correlation->file;
	struct raw_record raw = {
		.hash = variable->hash,
		.counters_at = variable->address - file->module.counters.base,
		.counters = (uint32_t)MIN(variable->counters, UINT32_MAX),
	};

	return !is_new(correlation, &raw) ||
	       add_raw_record(file, &raw, raw_name_from_text(&file->symbols, variable->name),
			      file->module.records);
}

static struct cursor over_section(const struct correlation *correlation, struct text bytes,
				  const char *part)
{
	struct cursor c = cursor_over(bytes, part, correlation->job);

	c.big_endian = correlation->file->module.records.big_endian;
	c.inner = true;
	return c;
}

static bool add_section_records(struct correlation *correlation)
{
	struct raw_file *file = correlation->file;
	struct raw_module *module = &file->module;
	struct binary_section records, names, bitmaps;

	if (!binary_section(correlation->binary, "__llvm_covdata", &records) ||
	    !binary_section(correlation->binary, "__llvm_covnames", &names))
		return true;
	if (binary_section(correlation->binary, "__llvm_prf_bits", &bitmaps))
		module->bitmaps.base = bitmaps.address;
	/* Copy the section: names may point into it, and the profile may outlive the binary. */
	names.bytes = arena_copy(&file->input->profile->arena, names.bytes);
	if (!names.bytes.at)
		return job_no_memory(correlation->job);
	module->names = over_section(correlation, names.bytes, "the binary's __llvm_covnames");
	module->records = over_section(correlation, records.bytes, "the binary's __llvm_covdata");
	module->relative = false;
	for (struct cursor c = module->records; cursor_left(&c);) {
		struct cursor place = c;
		struct raw_record raw = read_raw_record(&c, module);

		memset(raw.sites, 0, sizeof raw.sites); /* the run cannot have recorded values */
		if (!cursor_ok(&c) || !job_tick(c.job, "Reading", correlation->found, 0) ||
		    (is_new(correlation, &raw) &&
		     !add_raw_record(file, &raw, raw_name(&file->symbols, raw.guid), place)))
			return false;
	}
	return true;
}

static bool check_counter_section(const struct correlation *correlation,
				  struct binary_section *counters)
{
	size_t size = correlation->file->module.counters.bytes.len;

	if (!binary_section(correlation->binary, "__llvm_prf_cnts", counters))
		return job_fail(correlation->job, PGO_ERR_BINARY,
				"the binary is not instrumented; name the program that wrote the "
				"profile with --binary");
	if (counters->size != size)
		return job_fail(correlation->job, PGO_ERR_BINARY,
				"the binary has %" PRIu64 " bytes of counters and the profile %zu; "
				"name the program that wrote it with --binary",
				counters->size, size);
	return true;
}

static bool add_dwarf_records(struct correlation *correlation)
{
	struct pgo_profile *profile = correlation->file->input->profile;

	if (!binary_each_counter_variable(correlation->binary, add_variable, correlation,
					  correlation->job))
		return false;
	if (!correlation->found)
		return job_fail(
			correlation->job, PGO_ERR_BINARY,
			"the binary describes its counters neither in debug information nor "
			"in __llvm_covdata; name the unstripped program with --binary");
	return !correlation->file->module.bitmaps.bytes.len ||
	       profile_warn(
		       profile, correlation->job, "no-bitmaps",
		       "The MC/DC bitmaps are left out, because the binary does not say which "
		       "functions they belong to. Likely cause: -profile-correlate=debug-info. Use "
		       "-profile-correlate=binary to keep them.");
}

/* A correlated file has no names, unless it is for coverage and some functions are unused. */
static bool seems_to_have_lost_records(const struct raw_module *module)
{
	return cursor_left(&module->names) && !(module->flags & COUNTERS_CORRELATED);
}

static bool blame_linker(struct job *job)
{
	job->error.code = PGO_OK;
	return job_fail(job, PGO_ERR_BINARY,
			"it holds names and counters but no records; the linker probably discarded "
			"__llvm_prf_data, so keep that section; or, if the records are in debug "
			"information, name the unstripped program with --binary");
}

/* Try the sections first, then DWARF. The header's flag is no guide: clang's front end omits it. */
bool correlate(struct raw_file *file, size_t first_id)
{
	struct input *input = file->input;
	struct correlation correlation = { file, choose_binary(file, first_id), input->job };
	struct binary_section counters;

	if (!input->binary && seems_to_have_lost_records(&file->module))
		return blame_linker(input->job);
	if (!input->binary)
		return job_fail(input->job, PGO_ERR_BINARY,
				"it holds counters but no names, since the program was built with "
				"-profile-correlate; name that program with --binary");
	if (!check_build_id(input, correlation.binary, first_id) ||
	    !check_counter_section(&correlation, &counters))
		return false;
	input->profile->counter_flags |= COUNTERS_CORRELATED;
	file->module.counters.base = counters.address;
	file->module.uniform_counters.bytes.len = 0; /* no record gives their offset */
	correlation.taken = bitset_new(file->module.counters.bytes.len);
	if (!correlation.taken)
		return job_no_memory(input->job);

	bool ok = add_section_records(&correlation) &&
		  (correlation.found || add_dwarf_records(&correlation));

	free(correlation.taken);
	if (!correlation.found && input->job->error.code == PGO_ERR_BINARY &&
	    seems_to_have_lost_records(&file->module))
		return blame_linker(input->job);
	return ok;
}
