/* Implements the public functions of pgoview.h on top of the model. */
#include <inttypes.h>

#include "formats/load.h"
#include "formats/recover_names.h"
#include "src/base/sort.h"
#include "src/model/findings/examine.h"
#include "src/model/summary/summary.h"
#include "src/names/forms.h"

/* A lookup lists the records of each function, sorted by GUID. */
struct lookup {
	VEC(struct sort_item) functions;
	size_t *records; /* the ids of `functions`, for callers; NULL until it is built */
};

/* Callers get a pointer to `profile`, which is also a pointer to its handle. */
struct handle {
	struct pgo_profile profile;
	struct lookup lookups[DATA_SETS];
};

_Static_assert((int)PGO_COUNTS == DATA_COUNTS && (int)PGO_CS_COUNTS == DATA_CS_COUNTS &&
		       (int)PGO_SAMPLES == DATA_SAMPLES && (int)PGO_HEAP == DATA_HEAP &&
		       (int)PGO_TRACES == DATA_TRACES,
	       "the public data sets are the model's");

static void report(const struct job *job, struct pgo_error *error)
{
	if (error)
		*error = job->error;
}

/* Names and examines a loaded profile, and moves it into a handle. It may be NULL. */
static struct pgo_profile *wrap(struct pgo_profile *profile, struct binary *binary, struct job *job)
{
	struct handle *handle = NULL;

	if (profile && recover_names(profile, binary, &(struct recovery){ 0 }, job) &&
	    examine_profile(profile, job))
		handle = realloc(profile, sizeof *handle);
	if (!handle) {
		job_no_memory(job);
		profile_free(profile);
		return NULL;
	}
	memset(handle->lookups, 0, sizeof handle->lookups);
	return &handle->profile;
}

/* What to open: the paths or, if there are none, the bytes. */
struct source {
	const char *const *paths;
	size_t count;
	struct text bytes;
};

static struct pgo_profile *load(struct source source, struct binary *binary, struct job *job)
{
	struct load_options options = { .binary = binary };

	if (!source.count)
		return profile_load_bytes(source.bytes, &options, job);
	if (source.count == 1)
		return profile_load(source.paths[0], &options, job);

	struct load_input *inputs = array_new(source.count, sizeof *inputs);

	if (!inputs) {
		job_no_memory(job);
		return NULL;
	}
	for (size_t i = 0; i < source.count; i++)
		inputs[i] = (struct load_input){ source.paths[i], 1 };

	struct pgo_profile *profile = profile_load_merged(inputs, source.count, &options, job);

	free(inputs);
	return profile;
}

static struct pgo_profile *open_source(struct source source, const char *binary,
				       struct pgo_error *error)
{
	struct job job = { 0 };
	struct binary *program = binary ? binary_open(binary, &job) : NULL;
	struct pgo_profile *profile =
		job_ok(&job) ? wrap(load(source, program, &job), program, &job) : NULL;

	binary_close(program);
	report(&job, error);
	return profile;
}

struct pgo_profile *pgo_profile_open(const char *path, struct pgo_error *error)
{
	return pgo_profile_open_with_binary(path, NULL, error);
}

struct pgo_profile *pgo_profile_open_with_binary(const char *path, const char *binary,
						 struct pgo_error *error)
{
	return pgo_profile_open_merged(&path, 1, binary, error);
}

struct pgo_profile *pgo_profile_open_merged(const char *const *paths, size_t count,
					    const char *binary, struct pgo_error *error)
{
	if (count)
		return open_source((struct source){ paths, count }, binary, error);
	if (error)
		*error = (struct pgo_error){ PGO_ERR_IO, "the list of paths is empty" };
	return NULL;
}

struct pgo_profile *pgo_profile_open_memory(const void *bytes, size_t size, const char *binary,
					    struct pgo_error *error)
{
	return open_source((struct source){ .bytes = { bytes, size } }, binary, error);
}

void pgo_profile_free(struct pgo_profile *profile)
{
	for (size_t i = 0; profile && i < DATA_SETS; i++) {
		struct lookup *lookup = &((struct handle *)profile)->lookups[i];

		vec_free(&lookup->functions);
		free(lookup->records);
	}
	profile_free(profile);
}

const char *pgo_profile_warning(const struct pgo_profile *profile, size_t index)
{
	for (size_t i = 0; i < profile->warnings.len; i++)
		if (!profile->warnings.at[i].quiet && !index--)
			return profile->warnings.at[i].message.at;
	return NULL;
}

uint32_t pgo_profile_flags(const struct pgo_profile *profile)
{
	static const struct {
		enum pgo_flag flag;
		unsigned of_counters, of_samples;
	} flags[] = {
		{ PGO_FLAG_IR, .of_counters = COUNTERS_IR },
		{ PGO_FLAG_ENTRY_FIRST, .of_counters = COUNTERS_ENTRY_FIRST },
		{ PGO_FLAG_LOOP_ENTRIES, .of_counters = COUNTERS_LOOP_ENTRIES },
		{ PGO_FLAG_COVERAGE, .of_counters = COUNTERS_COVERAGE },
		{ PGO_FLAG_ENTRY_ONLY, .of_counters = COUNTERS_ENTRY_ONLY },
		{ PGO_FLAG_PROBES, .of_samples = SAMPLES_PROBES },
		{ PGO_FLAG_CONTEXTS, .of_samples = SAMPLES_CONTEXT_SENSITIVE },
		{ PGO_FLAG_PREINLINED, .of_samples = SAMPLES_PREINLINED },
		{ PGO_FLAG_PARTIAL, .of_samples = SAMPLES_PARTIAL },
		{ PGO_FLAG_FS_DISCRIMINATORS, .of_samples = SAMPLES_FLOW_SENSITIVE },
	};
	uint32_t found = 0;

	for (size_t i = 0; i < COUNT_OF(flags); i++)
		if ((profile->counter_flags & flags[i].of_counters) ||
		    (profile->samples.flags & flags[i].of_samples))
			found |= flags[i].flag;
	return found;
}

bool pgo_hot_threshold(const struct pgo_profile *profile, enum pgo_data data, uint64_t *count,
		       struct pgo_error *error)
{
	struct job job = { 0 };
	struct heat_thresholds heat;

	if (data != PGO_COUNTS && data != PGO_CS_COUNTS && data != PGO_SAMPLES)
		job_fail(&job, PGO_ERR_NOT_FOUND, "only counters and samples have a hot threshold");
	else if (find_heat(profile, (enum data_id)data, false, &heat, &job) && heat.known)
		*count = heat.hot;
	else
		job_fail(&job, PGO_ERR_NOT_FOUND,
			 "there is no hot threshold, because the data set has no count above 0");
	report(&job, error);
	return job_ok(&job);
}

size_t pgo_record_count(const struct pgo_profile *profile, enum pgo_data data)
{
	return (unsigned)data < DATA_SETS ? profile_records(profile, (enum data_id)data) : 0;
}

static struct pgo_name public_name(const struct pgo_profile *profile, name_id id)
{
	if (id == NONE)
		return (struct pgo_name){ 0 };

	struct text text = names_text(&profile->names, id);

	return (struct pgo_name){ text.at, text.len, names_guid(&profile->names, id) };
}

static struct pgo_location public_location(struct location location)
{
	return (struct pgo_location){ location.offset, location.discriminator };
}

/* These two functions return NULL if an index is out of range. */
static const struct counter_record *counter_record(const struct pgo_profile *profile,
						   enum pgo_data data, size_t record)
{
	if ((data != PGO_COUNTS && data != PGO_CS_COUNTS) ||
	    record >= pgo_record_count(profile, data))
		return NULL;
	return &profile_counters(profile, (enum data_id)data)->records.at[record];
}

static const struct sample_frame *sample_frame(const struct sample_set *set, size_t record,
					       size_t index)
{
	if (record >= set->records.len)
		return NULL;

	uint32_t root = set->records.at[record].frame;

	return index < set->frames.at[root].end - root ? &set->frames.at[root + index] : NULL;
}

bool pgo_counter_at(const struct pgo_profile *profile, enum pgo_data data, size_t record,
		    size_t index, uint64_t *count)
{
	const struct counter_record *counters = counter_record(profile, data, record);

	if (!counters || index >= counters->count)
		return false;
	*count = counter_at(counters, index);
	return true;
}

static bool sample_frame_at(const struct pgo_profile *profile, size_t record, size_t index,
			    struct pgo_frame *frame)
{
	const struct sample_frame *found = sample_frame(&profile->samples, record, index);

	if (found)
		*frame = (struct pgo_frame){
			.name = public_name(profile, found->name),
			.location = public_location(found->site),
			.inlined = index > 0,
			.total = found->total,
			.descendants =
				found->end - (size_t)(found - profile->samples.frames.at) - 1,
		};
	return found;
}

static bool stack_frame_at(const struct pgo_profile *profile, struct heap_stack stack, size_t index,
			   struct pgo_frame *frame)
{
	if (index >= stack.depth)
		return false;

	const struct heap_frame *found = heap_frame_at(&profile->heap, stack, index);

	*frame = (struct pgo_frame){ .name = public_name(profile, found->name),
				     .location = public_location(found->location),
				     .inlined = found->inlined };
	return true;
}

static bool trace_entry_at(const struct pgo_profile *profile, struct trace trace, size_t index,
			   struct pgo_frame *frame)
{
	if (index >= trace.count)
		return false;
	*frame = (struct pgo_frame){
		.name = public_name(profile, profile->traces.entries.at[trace.first + index]),
	};
	return true;
}

bool pgo_frame_at(const struct pgo_profile *profile, enum pgo_data data, size_t record,
		  size_t index, struct pgo_frame *frame)
{
	if (record >= pgo_record_count(profile, data))
		return false;
	if (data == PGO_HEAP)
		return stack_frame_at(profile, profile->heap.contexts.at[record].stack, index,
				      frame);
	if (data == PGO_TRACES)
		return trace_entry_at(profile, profile->traces.traces.at[record], index, frame);
	return data == PGO_SAMPLES && sample_frame_at(profile, record, index, frame);
}

bool pgo_sample_line_at(const struct pgo_profile *profile, size_t record, size_t frame,
			size_t index, struct pgo_line *line)
{
	const struct sample_frame *owner = sample_frame(&profile->samples, record, frame);

	if (!owner || index >= owner->line_count)
		return false;

	struct sample_line found = sample_line_at(&profile->samples, owner->first_line + index);

	*line = (struct pgo_line){ public_location(found.location), found.count };
	return true;
}

bool pgo_sample_caller_at(const struct pgo_profile *profile, size_t record, size_t index,
			  struct pgo_frame *caller)
{
	const struct sample_set *set = &profile->samples;

	if (record >= set->records.len || index >= set->records.at[record].caller_count)
		return false;

	struct context_caller found = set->callers.at[set->records.at[record].first_caller + index];

	*caller = (struct pgo_frame){ .name = public_name(profile, found.name),
				      .location = public_location(found.site) };
	return true;
}

size_t pgo_indirect_call_count(const struct pgo_profile *profile, enum pgo_data data, size_t record)
{
	const struct counter_record *counters = counter_record(profile, data, record);

	if (!counters)
		return 0;
	return counter_extras_of(profile_counters(profile, (enum data_id)data), counters)
		.site_count[VALUE_CALL_TARGET];
}

bool pgo_indirect_target_at(const struct pgo_profile *profile, enum pgo_data data, size_t record,
			    size_t call, size_t index, struct pgo_target *target)
{
	if (call >= pgo_indirect_call_count(profile, data, record))
		return false;

	const struct counter_set *set = profile_counters(profile, (enum data_id)data);
	struct counter_extras extras = counter_extras_of(set, &set->records.at[record]);
	struct value_site site = set->sites.at[extras.first_site[VALUE_CALL_TARGET] + call];

	if (index >= site.count)
		return false;

	struct value found = set->values.at[site.first + index];

	*target = (struct pgo_target){ public_name(profile, (name_id)found.value), found.count };
	return true;
}

bool pgo_sample_target_at(const struct pgo_profile *profile, size_t record, size_t frame,
			  size_t line, size_t index, struct pgo_target *target)
{
	const struct sample_set *set = &profile->samples;
	const struct sample_frame *owner = sample_frame(set, record, frame);

	if (!owner || line >= owner->line_count)
		return false;

	struct sample_line site = sample_line_at(set, owner->first_line + line);

	if (index >= site.target_count)
		return false;

	struct call_target found = set->targets.at[site.first_target + index];

	*target = (struct pgo_target){ public_name(profile, found.name), found.count };
	return true;
}

bool pgo_heap_field(const struct pgo_profile *profile, size_t record, const char *field,
		    uint64_t *value)
{
	enum heap_field id = 0;

	while (id < HEAP_ACCESS_HISTOGRAM && strcmp(heap_field_name(id), field) != 0)
		id++;
	if (id == HEAP_ACCESS_HISTOGRAM || record >= profile->heap.contexts.len ||
	    !heap_knows(heap_known(&profile->heap, record), HEAP_BIT(id)))
		return false;
	*value = heap_value(&profile->heap, record, id);
	return true;
}

struct pgo_name pgo_record_name(const struct pgo_profile *profile, enum pgo_data data,
				size_t record)
{
	const struct counter_record *counters = counter_record(profile, data, record);
	struct pgo_frame first;

	if (data != PGO_TRACES && pgo_frame_at(profile, data, record, 0, &first))
		return first.name;
	return public_name(profile, counters ? counters->name : NONE);
}

uint64_t pgo_record_hash(const struct pgo_profile *profile, enum pgo_data data, size_t record)
{
	const struct counter_record *counters = counter_record(profile, data, record);
	const struct sample_set *set = &profile->samples;

	if (data == PGO_SAMPLES && record < set->records.len)
		return sample_metadata(set, set->records.at[record].frame).checksum;
	return counters ? counters->hash : 0;
}

uint64_t pgo_record_weight(const struct pgo_profile *profile, enum pgo_data data, size_t record)
{
	if (record >= pgo_record_count(profile, data))
		return 0;
	if (data == PGO_SAMPLES)
		return profile->samples.frames.at[profile->samples.records.at[record].frame].total;
	if (data == PGO_HEAP)
		return heap_value(&profile->heap, record, HEAP_TOTAL_SIZE);
	if (data == PGO_TRACES)
		return profile->traces.traces.at[record].weight;
	return profile_counters(profile, (enum data_id)data)->records.at[record].sum;
}

static bool list_functions(struct lookup *lookup, const struct pgo_profile *profile,
			   enum pgo_data data, uint32_t record)
{
	struct pgo_frame frame;

	if (data != PGO_HEAP && data != PGO_TRACES)
		return vec_push(
			&lookup->functions,
			(struct sort_item){ pgo_record_name(profile, data, record).guid, record });
	for (size_t i = 0; pgo_frame_at(profile, data, record, i, &frame); i++)
		if (!vec_push(&lookup->functions, (struct sort_item){ frame.name.guid, record }))
			return false;
	return true;
}

static bool build_lookup(struct lookup *lookup, const struct pgo_profile *profile,
			 enum pgo_data data, struct job *job)
{
	size_t kept = 0;

	lookup->functions.len = 0;
	for (uint32_t record = 0; record < pgo_record_count(profile, data); record++)
		if (!list_functions(lookup, profile, data, record))
			return job_no_memory(job);

	struct sort_item *items = lookup->functions.at;

	if (!sort_by_key(items, lookup->functions.len, job))
		return false;
	lookup->records = array_new(lookup->functions.len, sizeof *lookup->records);
	if (!lookup->records)
		return job_no_memory(job);
	/* A recursive stack holds a function more than once. */
	for (size_t i = 0; i < lookup->functions.len; i++)
		if (!kept || items[i].key != items[kept - 1].key ||
		    items[i].id != items[kept - 1].id) {
			lookup->records[kept] = items[i].id;
			items[kept++] = items[i];
		}
	lookup->functions.len = kept;
	return true;
}

static size_t search_lookup(const struct lookup *lookup, uint64_t guid, const size_t **records)
{
	const struct sort_item *items = lookup->functions.at;
	size_t end = count_keys_up_to(items, lookup->functions.len, guid), first = end;

	while (first && items[first - 1].key == guid)
		first--;
	*records = lookup->records + first;
	return end - first;
}

/* `name` is NULL if the caller has only the GUID. */
static size_t find(struct pgo_profile *profile, enum pgo_data data, const char *name, uint64_t guid,
		   const size_t **records, struct pgo_error *error)
{
	struct job job = { 0 };
	size_t count = 0;

	*records = NULL;
	if (pgo_record_count(profile, data)) {
		struct lookup *lookup = &((struct handle *)profile)->lookups[data];

		if (lookup->records || build_lookup(lookup, profile, data, &job))
			count = search_lookup(lookup, guid, records);
	}
	if (!count && name)
		job_fail(&job, PGO_ERR_NOT_FOUND, "no function %.400s (GUID 0x%016" PRIx64 ")",
			 name, guid);
	else if (!count)
		job_fail(&job, PGO_ERR_NOT_FOUND, "no function with GUID 0x%016" PRIx64, guid);
	report(&job, error);
	return count;
}

size_t pgo_find_name(struct pgo_profile *profile, enum pgo_data data, const char *name,
		     const size_t **records, struct pgo_error *error)
{
	return find(profile, data, name, guid_of(text_of(name)), records, error);
}

size_t pgo_find_guid(struct pgo_profile *profile, enum pgo_data data, uint64_t guid,
		     const size_t **records, struct pgo_error *error)
{
	return find(profile, data, NULL, guid, records, error);
}

char *pgo_demangle(const char *text, size_t length)
{
	if (!text)
		return NULL;

	struct buffer scratch = { 0 };
	struct text full = name_in_form((struct text){ text, length }, NAME_FULL, &scratch);
	char *copy = scratch.failed ? NULL : strndup(full.at, full.len);

	buffer_free(&scratch);
	return copy;
}
