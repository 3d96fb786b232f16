/* Reads the records in a program's own sections or DWARF, which do not state their version. */
#include "formats/counters/program_records.h"

#include "formats/counters/name_blob.h"
#include "formats/counters/raw/module.h"
#include "src/base/limits.h"
#include "src/binary/image.h"

/* One raw version for each layout of a record. */
static const uint8_t layouts[] = { 10, 8, 11, 7 };

struct record_source {
	const struct image *image;
	struct binary_section records, counters;
	bool loaded; /* Records that are only in the file hold absolute addresses. */
	struct program_records *found;
	struct job *job;
};

static bool counters_fit(const struct record_source *source, uint64_t address, uint64_t count)
{
	uint64_t offset = address - source->counters.address;

	return count && offset < source->counters.size && count <= source->counters.size - offset &&
	       count <= UINT32_MAX;
}

/* Returns the target of a pointer in the record at `address`. The file may hold 0 in place of a
 * pointer that the loader stores. */
static uint64_t relocated(const struct record_source *source, uint64_t address, uint64_t in_file)
{
	const struct image_pointer *pointer =
		source->loaded ? image_pointer_at(source->image, address) : NULL;

	return pointer ? pointer->target : in_file;
}

/* Reads the records up to the first that makes no sense in this version's layout. */
static bool read_layout(const struct record_source *source, uint32_t version)
{
	struct raw_module module = { .version = version,
				     .pointer_size = source->image->pointer_size };
	struct cursor c = cursor_over(source->records.bytes, "the binary's records", source->job);

	lay_out_raw_records(&module);
	c.big_endian = source->image->big_endian;
	module.records = c;
	module.relative = module.relative && source->loaded;
	module.counters.base = module.relative ? -source->records.address : 0;
	source->found->len = 0;
	while (cursor_left(&c) >= module.record_size) {
		uint64_t address = source->records.address + cursor_offset(&c);
		struct raw_record raw = read_raw_record(&c, &module);
		struct program_record record = {
			.guid = raw.guid,
			.hash = raw.hash,
			.address = source->loaded ? address : 0,
			.counters_address =
				module.relative ? raw.counters_at
						: relocated(source, address + 2 * sizeof(uint64_t),
							    raw.counters_at),
			.function_address = relocated(source, address + module.address_offset,
						      raw.function_address),
			.counters = raw.counters,
			.profiled = NONE
		};

		if (counters_fit(source, record.counters_address, record.counters)) {
			if (!vec_push(source->found, record))
				return job_no_memory(source->job);
		} else if (source->loaded) {
			return false; /* Unloaded records outlive counters that the linker discards.
				       */
		}
		if (!job_tick(source->job, "Reading the binary's records", source->found->len, 0))
			return false;
	}
	return !cursor_left(&c) && (source->loaded || 2 * source->found->len * module.record_size >
							      source->records.bytes.len);
}

static bool read_section(const struct record_source *source)
{
	for (size_t i = 0; i < COUNT_OF(layouts) && job_ok(source->job); i++)
		if (read_layout(source, layouts[i]))
			return true;
	return job_fail(source->job, PGO_ERR_BINARY,
			"the binary's counter records are damaged, or come from a release of LLVM "
			"that this pgoview does not know");
}

static bool add_variable(void *context, const struct counter_variable *variable)
{
	const struct record_source *source = context;
	struct program_record record = { .guid = guid_of(variable->name),
					 .hash = variable->hash,
					 .counters_address = variable->address,
					 .counters = (uint32_t)variable->counters,
					 .profiled = NONE };

	return !counters_fit(source, variable->address, variable->counters) ||
	       vec_push(source->found, record) || job_no_memory(source->job);
}

/* Many units can describe one function. */
static void drop_repeats(struct program_records *records)
{
	size_t kept = 0;

	for (size_t i = 0; i < records->len; i++)
		if (!kept ||
		    records->at[i].counters_address != records->at[kept - 1].counters_address)
			records->at[kept++] = records->at[i];
	records->len = kept;
}

bool read_program_records(struct binary *binary, struct program_records *records, struct job *job)
{
	struct record_source source = { binary_image(binary, job), .found = records, .job = job };

	if (!source.image || !binary_section(binary, "__llvm_prf_cnts", &source.counters))
		return source.image != NULL;
	source.loaded =
		binary_section(binary, "__llvm_prf_data", &source.records) && source.records.size;
	if (source.loaded && !source.records.bytes.len)
		return job_fail(
			job, PGO_ERR_BINARY,
			"the binary is a debug file; name the program itself with --binary");

	bool in_section =
		source.loaded || binary_section(binary, "__llvm_covdata", &source.records);

	if (!(in_section ? read_section(&source)
			 : !source.counters.size || binary_each_counter_variable(
							    binary, add_variable, &source, job)) ||
	    !sort_by_address(records, counters_address, job))
		return false;
	drop_repeats(records);
	return true;
}

bool match_program_records(struct program_records *records, const struct counter_set *set,
			   struct names *names, struct job *job)
{
	struct index by_identity = { 0 };
	bool ok = names_index_guids(names, job) &&
		  (index_reserve(&by_identity, records->len) || job_no_memory(job));

	for (uint32_t i = 0; ok && i < records->len; i++)
		ok = index_add(&by_identity, hash_pair(records->at[i].guid, records->at[i].hash),
			       i) ||
		     job_no_memory(job);
	for (uint32_t i = 0; ok && i < set->records.len; i++) {
		const struct counter_record *wanted = &set->records.at[i];
		uint64_t guid = names_guid(names, wanted->name);
		struct index_probe probe = index_probe(&by_identity, hash_pair(guid, wanted->hash));

		for (uint32_t id; (id = index_next(&by_identity, &probe)) != NONE;)
			if (records->at[id].guid == guid && records->at[id].hash == wanted->hash &&
			    records->at[id].counters >= wanted->count)
				records->at[id].profiled = i;
		ok = job_tick(job, "Matching the binary's records", i, set->records.len);
	}
	index_free(&by_identity);
	return ok;
}

struct text program_names_section(struct binary *binary)
{
	struct binary_section section = { 0 };

	if (!binary_section(binary, "__llvm_prf_names", &section) || !section.size)
		binary_section(binary, "__llvm_covnames", &section);
	return section.bytes;
}

static bool add_variable_name(void *context, const struct counter_variable *variable)
{
	const struct input *input = context;

	return names_append(&input->profile->names, variable->name, input->job) != NONE;
}

/* With -profile-correlate=debug-info the names are only in the DWARF. */
struct pgo_profile *read_program_names(struct binary *binary, struct job *job)
{
	struct input input = { .profile = read_names_section(program_names_section(binary), job),
			       .job = job };

	if (!input.profile || names_count(&input.profile->names) ||
	    (binary_each_counter_variable(binary, add_variable_name, &input, job) &&
	     names_index_guids(&input.profile->names, job)))
		return input.profile;
	profile_free(input.profile);
	return NULL;
}

struct pgo_profile *read_names_section(struct text bytes, struct job *job)
{
	struct input input = { .profile = profile_new(job), .job = job };

	if (!input.profile)
		return NULL;

	struct cursor c = cursor_over(bytes, "the binary's names", job);

	c.inner = true;
	input.inflate_left = limit_inflated(bytes.len);
	if (read_name_blob(&input, &c, &input.profile->names) &&
	    names_index_guids(&input.profile->names, job))
		return input.profile;
	profile_free(input.profile);
	return NULL;
}
