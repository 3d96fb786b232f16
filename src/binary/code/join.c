/* Puts the code of several binaries side by side, and links the calls between them.
 *
 * A function may be in several binaries, as an inline function or a static library is. The profile
 * has only the sum of their counts, and the analysis of each binary has taken all of that sum. So
 * the first binary keeps the function, and the counts of all that share it become estimates. */
#include "src/binary/code/join.h"

#define JOINING "Joining the binaries"
#define MODULE_SPACING (UINT64_C(1) << 44)

struct joiner {
	struct code_counts *joined, *parts;
	size_t count;
	const struct names *names;
	const struct counter_set *set;
	uint32_t *first_function; /* by part, and one more for the end */
	/* 1 + the joined function that stands for a record or a name, or 0 if none does. */
	uint32_t *by_record, *by_name;
	struct job *job;
};

static bool has_places(const struct code_counts *part, uint32_t record)
{
	return part->first_place[record] < part->first_place[record + 1];
}

static void make_estimate(struct code_counts *part)
{
	for (size_t i = 0; i < part->functions.len; i++)
		part->functions.at[i].exact = part->functions.at[i].unseen_exact = false;
	for (size_t i = 0; i < part->places.len; i++)
		part->places.at[i].exact = false;
	for (size_t i = 0; i < part->calls.len; i++)
		part->calls.at[i].exact = false;
}

static bool shares_counts(const struct joiner *j, size_t part, uint32_t record)
{
	for (size_t other = 0; j->set->records.at[record].sum && other < j->count; other++)
		if (other != part && has_places(&j->parts[other], record))
			return true;
	return false;
}

static void estimate_if_shared(const struct joiner *j, size_t index)
{
	struct code_counts *part = &j->parts[index];

	for (uint32_t record = 0; record < j->set->records.len; record++) {
		if (has_places(part, record) && shares_counts(j, index, record)) {
			make_estimate(part);
			return;
		}
	}
}

static bool add_module(struct joiner *j, size_t index)
{
	const struct code_counts *part = &j->parts[index];
	struct code_module module = part->modules.at[0];

	module.start = (index + 1) * MODULE_SPACING;
	module.shift = module.start - (part->functions.len ? part->functions.at[0].address : 0);
	j->first_function[index + 1] = j->first_function[index] + (uint32_t)part->functions.len;
	return vec_push(&j->joined->modules, module);
}

/* A later copy of a function loses its record, so that nothing is counted for it. */
static bool add_functions(struct joiner *j, size_t index)
{
	const struct code_counts *part = &j->parts[index];

	for (size_t i = 0; i < part->functions.len; i++) {
		struct code_function function = part->functions.at[i];
		uint32_t record = function.record, id = (uint32_t)j->joined->functions.len;

		function.address += j->joined->modules.at[index].shift;
		if (record != NONE && !j->by_record[record]) {
			uint32_t *named = &j->by_name[j->set->records.at[record].name];

			j->by_record[record] = id + 1;
			*named = *named ? *named : id + 1;
		} else if (record != NONE && j->by_record[record] <= j->first_function[index]) {
			function.record = NONE;
		}
		if (!vec_push(&j->joined->functions, function))
			return false;
	}
	return true;
}

static bool add_blocks(struct joiner *j, size_t index)
{
	const struct code_counts *part = &j->parts[index];

	for (size_t i = 0; i < part->blocks.len; i++) {
		struct code_block block = part->blocks.at[i];

		block.start += j->joined->modules.at[index].shift;
		block.end += j->joined->modules.at[index].shift;
		block.function += j->first_function[index];
		if (!vec_push(&j->joined->blocks, block))
			return false;
	}
	return true;
}

static bool is_later_copy(const struct joiner *j, size_t index, uint32_t function)
{
	return j->parts[index].functions.at[function].record !=
	       j->joined->functions.at[j->first_function[index] + function].record;
}

/* Returns the joined function that a call reaches in another binary, or NONE. */
static uint32_t callee_elsewhere(const struct joiner *j, size_t index, const struct code_call *call)
{
	if (call->callee != NONE)
		return is_later_copy(j, index, call->callee)
			       ? j->by_record[j->parts[index].functions.at[call->callee].record] - 1
			       : NONE;

	name_id name = call->name == NONE && call->symbol.len
			       ? names_find_guid(j->names, guid_of(call->symbol))
			       : call->name;
	uint32_t callee = name == NONE ? NONE : j->by_name[name] - 1;

	return callee >= j->first_function[index] && callee < j->first_function[index + 1] ? NONE
											   : callee;
}

static bool add_calls(struct joiner *j, size_t index)
{
	const struct code_counts *part = &j->parts[index];

	for (size_t i = 0; i < part->calls.len; i++) {
		struct code_call call = part->calls.at[i];
		uint32_t elsewhere = callee_elsewhere(j, index, &call);

		if (is_later_copy(j, index, call.caller))
			continue;
		call.address += j->joined->modules.at[index].shift;
		call.caller += j->first_function[index];
		if (elsewhere != NONE) {
			uint64_t *unseen = &j->joined->functions.at[elsewhere].unseen_entries;

			*unseen = saturating_subtract(*unseen, call.count);
			call.callee = elsewhere;
		} else if (call.callee != NONE) {
			call.callee += j->first_function[index];
		}
		if (!vec_push(&j->joined->calls, call))
			return false;
	}
	return true;
}

static bool add_places(struct joiner *j, uint32_t record)
{
	size_t index = 0;

	while (index + 1 < j->count && !has_places(&j->parts[index], record))
		index++;

	const struct code_counts *part = &j->parts[index];
	uint64_t shift = j->joined->modules.at[index].shift;

	for (uint32_t i = part->first_place[record]; i < part->first_place[record + 1]; i++) {
		struct counter_place place = part->places.at[i];

		place.address += shift;
		place.block_start += shift;
		place.block_end += shift;
		place.loop_header += place.loop_header ? shift : 0;
		place.loop_latch += place.loop_latch ? shift : 0;
		place.function += j->first_function[index];
		if (!vec_push(&j->joined->places, place))
			return false;
	}
	j->joined->first_place[record + 1] = (uint32_t)j->joined->places.len;
	j->joined->matched_records += has_places(part, record);
	return true;
}

/* A step that fails has run out of memory, unless the job says otherwise. */
static bool join_parts(struct joiner *j)
{
	bool ok = true;

	for (size_t i = 0; ok && i < j->count; i++) {
		estimate_if_shared(j, i);
		ok = add_module(j, i) && add_functions(j, i) && add_blocks(j, i) &&
		     job_step(j->job, JOINING, i, j->count);
	}
	for (size_t i = 0; ok && i < j->count; i++)
		ok = add_calls(j, i) && job_step(j->job, JOINING, i, j->count);
	for (uint32_t i = 0; ok && i < j->set->records.len; i++)
		ok = add_places(j, i) && job_tick(j->job, JOINING, i, j->set->records.len);
	return ok;
}

bool code_counts_join(struct code_counts *joined, struct code_counts *parts, size_t count,
		      const struct pgo_profile *profile, const struct counter_set *set,
		      struct job *job)
{
	if (count == 1) {
		*joined = *parts;
		*parts = (struct code_counts){ 0 };
		return true;
	}

	struct joiner j = { joined, parts, count, &profile->names, set, .job = job };

	j.first_function = array_new(count + 1, sizeof *j.first_function);
	j.by_record = array_new(set->records.len, sizeof *j.by_record);
	j.by_name = array_new(names_count(j.names), sizeof *j.by_name);
	joined->first_place = array_new(set->records.len + 1, sizeof *joined->first_place);

	bool ok = j.first_function && j.by_record && j.by_name && joined->first_place &&
		  join_parts(&j);

	free(j.first_function);
	free(j.by_record);
	free(j.by_name);
	return ok || job_no_memory(job);
}
