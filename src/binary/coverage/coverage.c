/* Matches mapped functions with a profile's records, and adds up what ran in each file. */
#include "src/binary/coverage/coverage.h"

#include "src/base/limits.h"
#include "src/binary/coverage/text_counts.h"

#define MATCHING "Reading the coverage mapping"

enum {
	LINE_OVERHEAD = 32, /* bytes that a line can cost in a table */
};

struct matcher {
	struct coverage *coverage;
	uint64_t lines;  /* of all functions so far */
	uint64_t *guids; /* of the records */
	struct index records_by_guid;
	struct index by_name_and_files; /* of the functions, under the hashes of identity_of() */
	VEC(uint64_t) identities;
	struct index by_start; /* the first instance of each definition */
	struct function_regions decoded;
	struct text_counts counts;
	struct job *job;
};

static bool index_records(struct matcher *m, const struct names *names)
{
	size_t count = m->coverage->counters->records.len;

	if (!(m->guids = array_new(count, sizeof *m->guids)) ||
	    !index_reserve(&m->records_by_guid, count))
		return job_no_memory(m->job);
	for (uint32_t i = 0; i < count; i++) {
		m->guids[i] = names_guid(names, m->coverage->counters->records.at[i].name);
		if (!index_add(&m->records_by_guid, hash_number(m->guids[i]), i))
			return job_no_memory(m->job);
		if (!job_tick(m->job, MATCHING, i, count))
			return false;
	}
	return true;
}

/* What the profile holds under a function's name, if it has no record with the function's hash. */
enum other_hashes {
	NO_OTHER_HASH,
	OTHER_HASH_IGNORED, /* llvm-cov takes the function for one that did not run. */
	OTHER_HASH,
};

static enum other_hashes find_record(const struct matcher *m, struct mapped_function *function)
{
	struct index_probe probe = index_probe(&m->records_by_guid, hash_number(function->guid));
	enum other_hashes found = NO_OTHER_HASH;

	function->record = NONE;
	for (uint32_t id; (id = index_next(&m->records_by_guid, &probe)) != NONE;) {
		uint64_t difference = m->coverage->counters->records.at[id].hash ^ function->hash;

		if (m->guids[id] != function->guid)
			continue;
		if (!difference) {
			function->record = id;
			return NO_OTHER_HASH;
		}

		bool ignored = (difference & HASH_CONTEXT_SENSITIVE) &&
			       m->coverage->release >= SINCE_HASH_FLAG_IS_COMPARED;

		found = MAX(found, ignored ? OTHER_HASH_IGNORED : OTHER_HASH);
	}
	return found;
}

struct text name_without_path(struct text name, struct text path)
{
	return path.len && name.len > path.len && text_starts_with(name, path)
		       ? text_from(name, path.len + 1)
		       : name;
}

/* Several binaries can hold one function. It is the same if its name and its files are. Like
 * llvm-cov, this compares hashes of them. */
static uint64_t identity_of(const struct matcher *m, const struct mapped_function *function)
{
	const struct function_regions *decoded = &m->decoded;
	struct text name = name_without_path(
		function->name, names_text(&m->coverage->paths, decoded->parts.at[0].path));
	uint64_t identity = name.len == function->name.len ? function->guid : guid_of(name);

	for (size_t i = 0; i < decoded->parts.len; i++)
		identity = (identity ^ decoded->parts.at[i].path) * UINT64_C(0x100000001b3);
	return identity;
}

/* Remembers the identity for the next function that is added. A failure returns false too. */
static bool is_new(struct matcher *m, uint64_t identity)
{
	struct index_probe probe = index_probe(&m->by_name_and_files, hash_number(identity));

	for (uint32_t id; (id = index_next(&m->by_name_and_files, &probe)) != NONE;)
		if (m->identities.at[id] == identity)
			return false;
	return (index_add(&m->by_name_and_files, probe.hash, (uint32_t)m->identities.len) &&
		vec_push(&m->identities, identity)) ||
	       job_no_memory(m->job);
}

static void count_one(struct ran_of *total, uint64_t count)
{
	total->all++;
	total->ran += count != 0;
}

static void count_oddities(struct matcher *m)
{
	bool negative = false;

	for (size_t i = 0; i < m->decoded.regions.len; i++) {
		const struct region *region = &m->decoded.regions.at[i];

		m->coverage->mcdc_decisions += region->kind == REGION_MCDC_DECISION;
		negative |= count_is_negative(region->count | region->false_count);
	}
	m->coverage->negative += negative;
}

static void count_outcomes(struct matcher *m, const struct text_part *part,
			   struct mapped_function *function)
{
	bool singly = m->coverage->release >= SINCE_OUTCOMES_FOLD_SINGLY;

	for (size_t i = part->first; i < part->end; i++) {
		const struct region *region = &m->decoded.regions.at[i];

		if (region->kind != REGION_BRANCH || (region->never_true && region->never_false))
			continue;
		if (!singly || !region->never_true)
			count_one(&function->outcomes, region->count);
		if (!singly || !region->never_false)
			count_one(&function->outcomes, region->false_count);
	}
}

static bool measure(struct matcher *m, struct mapped_function *function)
{
	const struct function_regions *decoded = &m->decoded;
	const struct text_part *body = &decoded->parts.at[decoded->body];
	const struct region *entry = first_text_region(decoded, 0);
	const struct region *first = first_text_region(decoded, body->first);

	function->counters = MAX(decoded->counters, 1);
	function->count = entry->count;
	function->file = body->path;
	function->line = position_line((first ? first : entry)->start);
	function->column = position_column((first ? first : entry)->start);
	count_oddities(m);
	/* Clang also lists macros that no expansion leads to. */
	for (size_t i = 0; i < decoded->parts.len; i++)
		if (decoded->parts.at[i].root == decoded->body)
			count_outcomes(m, &decoded->parts.at[i], function);
	if (!text_counts_add(&m->counts, decoded, decoded->body, m->job) ||
	    !text_counts_finish(&m->counts, m->coverage->release, m->job))
		return false;
	for (size_t i = 0; i < m->counts.lines.len; i++) {
		const struct line_run *run = &m->counts.lines.at[i];

		function->lines.all += run->last - run->first + 1;
		function->lines.ran += run->count ? run->last - run->first + 1 : 0;
	}
	m->lines += function->lines.all;
	return m->lines <= limit_inflated(m->coverage->encoded_size) / LINE_OVERHEAD ||
	       job_fail(m->job, PGO_ERR_LIMIT,
			"it is probably damaged: with %.*s, its functions pass the limit of 2 "
			"million lines plus 8 for each of its bytes",
			TEXT_ARG(function->name));
}

/* Puts the last function into the list of its definition's instances, just after the first. */
static bool link_instance(struct matcher *m, uint32_t id)
{
	struct mapped_function *functions = m->coverage->functions.at, *added = &functions[id];
	struct index_probe probe = index_probe(
		&m->by_start, hash_pair(added->file, position_at(added->line, added->column)));

	for (uint32_t other; (other = index_next(&m->by_start, &probe)) != NONE;) {
		struct mapped_function *first = &functions[other];

		if (first->file == added->file && first->line == added->line &&
		    first->column == added->column) {
			added->first_instance = other;
			added->next_instance = first->next_instance;
			first->next_instance = id;
			return true;
		}
	}
	added->first_instance = id;
	added->next_instance = NONE;
	return index_add(&m->by_start, probe.hash, id);
}

static bool keep(struct matcher *m, const struct mapped_function *function)
{
	struct coverage *coverage = m->coverage;
	uint32_t id = (uint32_t)coverage->functions.len;
	bool ok = vec_push(&coverage->functions, *function) && link_instance(m, id) &&
		  index_add(&coverage->by_guid, hash_number(function->guid), id);

	for (size_t i = 0; ok && i < m->decoded.parts.len; i++) {
		struct mapped_file *file = &coverage->files[m->decoded.parts.at[i].path];

		if (!file->users.len || *vec_last(&file->users) != id)
			ok = vec_push(&file->users, id);
	}
	return ok || job_no_memory(m->job);
}

static bool add_function(struct matcher *m, struct mapped_function function)
{
	enum other_hashes others = find_record(m, &function);

	if (!decode_regions(m->coverage, &function, &m->decoded, m->job))
		return false;

	const struct counter_record *record =
		function.record == NONE ? NULL
					: &m->coverage->counters->records.at[function.record];
	bool lacks_counters = record && m->decoded.counters > record->count;
	/* A unit has a placeholder for an inline function that it does not use. Others may use it.
	 */
	bool ran_elsewhere =
		m->decoded.is_placeholder && record && record->count && counter_at(record, 0);

	m->coverage->mismatched += lacks_counters || (others && !m->decoded.is_placeholder);
	if (others == OTHER_HASH || lacks_counters || ran_elsewhere ||
	    !is_new(m, identity_of(m, &function)))
		return job_ok(m->job);
	m->coverage->profiled += record != NULL;
	return measure(m, &function) && keep(m, &function);
}

static struct ran_of most_of(struct ran_of a, struct ran_of b)
{
	return (struct ran_of){ MAX(a.ran, b.ran), MAX(a.all, b.all) };
}

static void add_to(struct ran_of *total, struct ran_of more)
{
	total->ran += more.ran;
	total->all += more.all;
}

static void add_definition(struct coverage *coverage, uint32_t first)
{
	struct mapped_file *file = &coverage->files[coverage->functions.at[first].file];
	struct ran_of lines = { 0 }, outcomes = { 0 };
	uint64_t count = 0;

	for (uint32_t id = first; id != NONE; id = coverage->functions.at[id].next_instance) {
		const struct mapped_function *instance = &coverage->functions.at[id];

		lines = most_of(lines, instance->lines);
		outcomes = most_of(outcomes, instance->outcomes);
		count += instance->count;
	}
	count_one(&file->functions, count);
	add_to(&file->lines, lines);
	add_to(&file->outcomes, outcomes);
}

bool coverage_add_functions(struct coverage *coverage, const struct names *profile_names,
			    const struct mapped_function *listed, size_t count, struct job *job)
{
	struct matcher m = { coverage, .job = job };

	coverage->files = array_new(names_count(&coverage->paths), sizeof *coverage->files);

	bool ok = (coverage->files || job_no_memory(job)) && index_records(&m, profile_names);

	for (size_t i = 0; ok && i < count; i++)
		ok = add_function(&m, listed[i]) && job_tick(job, MATCHING, i, count);
	for (uint32_t i = 0; ok && i < coverage->functions.len; i++)
		if (coverage->functions.at[i].first_instance == i)
			add_definition(coverage, i);
	free(m.guids);
	index_free(&m.records_by_guid);
	index_free(&m.by_name_and_files);
	vec_free(&m.identities);
	index_free(&m.by_start);
	function_regions_free(&m.decoded);
	text_counts_free(&m.counts);
	return ok;
}

void coverage_free(struct coverage *coverage)
{
	if (!coverage)
		return;
	for (size_t i = 0; coverage->files && i < names_count(&coverage->paths); i++)
		vec_free(&coverage->files[i].users);
	free(coverage->files);
	vec_free(&coverage->functions);
	names_free(&coverage->paths);
	vec_free(&coverage->unit_paths);
	index_free(&coverage->by_guid);
	arena_free(&coverage->arena);
	free(coverage);
}

/* `hash` is NULL for a function without a record. */
static const struct mapped_function *find_first(const struct coverage *coverage, uint64_t guid,
						const uint64_t *hash)
{
	struct index_probe probe = index_probe(&coverage->by_guid, hash_number(guid));
	uint32_t first = NONE;

	for (uint32_t id; (id = index_next(&coverage->by_guid, &probe)) != NONE;) {
		const struct mapped_function *function = &coverage->functions.at[id];

		if (function->guid == guid &&
		    (hash ? function->hash == *hash : function->record == NONE))
			first = MIN(first, id);
	}
	return first == NONE ? NULL : &coverage->functions.at[first];
}

const struct mapped_function *coverage_find(const struct coverage *coverage, uint64_t guid,
					    uint64_t hash)
{
	return find_first(coverage, guid, &hash);
}

const struct mapped_function *coverage_find_omitted(const struct coverage *coverage, uint64_t guid)
{
	return find_first(coverage, guid, NULL);
}
