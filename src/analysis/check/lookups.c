/* Looks each function of a profile up in a build, as the compiler would, and the other way round.
 */
#include "src/analysis/check/steps.h"
#include "src/base/buffer.h"
#include "src/binary/image.h"
#include "src/names/parts.h"

/* What is known of one of the profile's names. */
struct looked_up {
	uint64_t guid; /* by which the build knows it */
	uint32_t row;  /* in `ignored`, plus 1; 0 if it has none */
	bool done, in_build;
	bool matched; /* One of its parts has the build's hash. */
};

struct lookups {
	struct check *check;
	const struct data_set *set;
	struct names *names;
	struct job *job;
	struct looked_up *by_name;
	bool judges_inlined;
	/* The parts before this one are inlined into an ignored function, and are lost with it. */
	uint32_t lost_until, lost_row;
	struct buffer scratch;
	struct names symbols; /* of the profile's functions, if the build has no hashes */
};

static bool has_guid(const struct build *build, uint64_t guid)
{
	struct index_probe probe = build_probe(build, guid);

	return build_next(build, guid, &probe) != NULL;
}

/* Since LLVM 18 a local function is "file;name", and the compiler still tries the older
 * "file:name". A sample profile may keep a suffix, such as .llvm.N, that the compiler drops. */
static uint64_t guid_in_build(struct lookups *lookups, name_id name)
{
	uint64_t guid = names_guid(lookups->names, name);
	struct text text = names_text(lookups->names, name);

	if (!text.at || has_guid(&lookups->check->build, guid))
		return guid;
	if (lookups->set->traits & TRAIT_PROBES)
		return guid_of(symbol_of(text));

	struct text file = name_file(text);

	if (!file.at)
		return guid;
	lookups->scratch.len = 0;
	buffer_add(&lookups->scratch, file);
	buffer_byte(&lookups->scratch, ';');
	buffer_add(&lookups->scratch, text_from(text, (size_t)(file.at - text.at) + file.len + 1));
	return guid_of(buffer_text(&lookups->scratch));
}

static bool look_up(struct lookups *lookups, name_id name)
{
	struct looked_up *known = &lookups->by_name[name];
	struct build *build = &lookups->check->build;
	struct text text = names_text(lookups->names, name);

	known->done = true;
	if (build_has_hashes(build)) {
		known->guid = guid_in_build(lookups, name);
		known->in_build = has_guid(build, known->guid);
		return buffer_ok(&lookups->scratch, lookups->job);
	}
	known->in_build = build_has_symbol(build, lookups->names, name, lookups->job);
	return job_ok(lookups->job) &&
	       (!text.at ||
		names_intern(&lookups->symbols, name_split(text).symbol, lookups->job) != NONE);
}

/* Returns whether the build has the part's hash, and stores one that it has. A frame of a probe
 * profile may lack its checksum, and then nothing says that it is stale. */
static bool has_hash(const struct lookups *lookups, const struct lookup_part *part, uint64_t *hash)
{
	const struct build *build = &lookups->check->build;
	uint64_t guid = lookups->by_name[part->name].guid;
	struct index_probe probe = build_probe(build, guid);

	if (!build_has_hashes(build) || (!part->hash && (lookups->set->traits & TRAIT_PROBES)))
		return true;
	for (const struct build_function *function; (function = build_next(build, guid, &probe));)
		if ((*hash = function->hash) == part->hash)
			return true;
	return false;
}

static bool ignore(struct lookups *lookups, const struct lookup_part *part, uint64_t build_hash)
{
	struct looked_up *known = &lookups->by_name[part->name];
	struct check *check = lookups->check;
	struct ignored_function function = { part->name,
					     known->in_build ? STATUS_STALE : STATUS_MISSING,
					     .hash = part->hash, .build_hash = build_hash,
					     .new_name = NONE };

	if (!known->row) {
		if (!vec_push(&check->ignored, function))
			return job_no_memory(lookups->job);
		known->row = (uint32_t)check->ignored.len;
	}
	/* A function that is inlined into an ignored one is listed, but its weight is taken. */
	if (part->copy >= lookups->lost_until) {
		lookups->lost_until = part->end;
		lookups->lost_row = known->row - 1;
	}
	return true;
}

static bool visit_part(void *context, const struct lookup_part *part)
{
	struct lookups *lookups = context;
	struct looked_up *known = &lookups->by_name[part->name];
	uint64_t build_hash = 0;

	if (!known->done && !look_up(lookups, part->name))
		return false;
	if (known->in_build && has_hash(lookups, part, &build_hash))
		known->matched = true;
	else if ((!part->inlined || lookups->judges_inlined) && !ignore(lookups, part, build_hash))
		return false;
	if (part->copy < lookups->lost_until) {
		uint64_t *weight = &lookups->check->ignored.at[lookups->lost_row].weight;

		*weight = saturating_add(*weight, part->self);
	}
	return true;
}

/* Where a name has several counter records and one fits, the compiler reports no mismatch. The
 * others belong to a version of the function that is gone. */
static void add_up(const struct lookups *lookups)
{
	struct check *check = lookups->check;

	for (size_t i = 0; i < check->ignored.len; i++) {
		struct ignored_function *function = &check->ignored.at[i];

		if ((lookups->set->traits & TRAIT_COUNTERS) &&
		    lookups->by_name[function->name].matched)
			function->status = STATUS_MISSING;
		check->counts[function->status]++;
		check->weights[function->status] =
			saturating_add(check->weights[function->status], function->weight);
	}
}

static bool list_unprofiled_by_guid(const struct lookups *lookups)
{
	struct check *check = lookups->check;
	struct names seen = { 0 };
	struct job *job = lookups->job;
	bool ok = true;

	for (name_id name = 0; ok && name < names_count(lookups->names); name++)
		if (lookups->by_name[name].in_build)
			ok = names_intern_guid(&seen, lookups->by_name[name].guid, job) != NONE &&
			     job_tick(job, "Checking", name, names_count(lookups->names));
	for (size_t i = 0; ok && i < check->build.functions.len; i++) {
		const struct build_function *function = &check->build.functions.at[i];
		size_t count = names_count(&seen);
		name_id id = names_intern_guid(&seen, function->guid, job);

		ok = id != NONE && job_tick(job, "Checking", i, check->build.functions.len) &&
		     (id < count || names_append_hashed(&check->unprofiled, function->name,
							function->guid, job) != NONE);
	}
	names_free(&seen);
	return ok;
}

static bool add_if_unprofiled(struct lookups *lookups, struct text name)
{
	struct text symbol = name_split(name).symbol;
	size_t count = names_count(&lookups->symbols);
	name_id id = names_intern(&lookups->symbols, symbol, lookups->job);

	return id != NONE && (id < count || names_append(&lookups->check->unprofiled,
							 symbol_of(name), lookups->job) != NONE);
}

static bool visit_defined(void *context, const struct defined_function *function)
{
	return add_if_unprofiled(context, function->name);
}

static bool add_unprofiled_symbols(struct lookups *lookups, struct binary *binary)
{
	const struct image *image = binary_image(binary, lookups->job);

	for (size_t i = 0; image && i < image->functions.len; i++) {
		const struct image_symbol *symbol = &image->functions.at[i];

		if ((symbol->size && symbol->name.len && symbol->address != image->entry &&
		     !add_if_unprofiled(lookups, symbol->name)) ||
		    !job_tick(lookups->job, "Checking", i, image->functions.len))
			return false;
	}
	return image != NULL;
}

/* DWARF knows the inlined functions too, and leaves out the start-up code. */
static bool list_unprofiled_by_symbol(struct lookups *lookups)
{
	struct binary *binary = lookups->set->binary;

	if (lookups->judges_inlined)
		return binary_each_function(binary, visit_defined, lookups, lookups->job);
	for (; binary; binary = binary_next(binary))
		if (!add_unprofiled_symbols(lookups, binary))
			return false;
	return true;
}

bool check_against_build(struct check *check, const struct data_set *set, struct job *job)
{
	struct lookups lookups = { check, set, &set->profile->names, job };
	bool hashes = build_has_hashes(&check->build);

	if (!hashes && !binary_symbols(set->binary, job))
		return false;
	/* Without DWARF, nothing tells an inlined function from one that is gone. */
	lookups.judges_inlined = hashes || !binary_debug_problem(set->binary);
	lookups.by_name = array_new(names_count(lookups.names), sizeof *lookups.by_name);

	bool ok = (lookups.by_name || job_no_memory(job)) &&
		  set->kind->visit_lookups(set, visit_part, &lookups, job) &&
		  (hashes ? list_unprofiled_by_guid(&lookups)
			  : list_unprofiled_by_symbol(&lookups)) &&
		  (check->unprofiled_catalog = catalog_new(&check->unprofiled, job));

	if (ok)
		add_up(&lookups);
	check->counts[STATUS_UNPROFILED] = names_count(&check->unprofiled);
	free(lookups.by_name);
	buffer_free(&lookups.scratch);
	names_free(&lookups.symbols);
	return ok;
}
