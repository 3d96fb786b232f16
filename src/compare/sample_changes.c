/* Finds the sampled functions that are shifted, stale, or changed only in lines or targets. */
#include "src/compare/sample_changes.h"

#include "src/base/sort.h"
#include "src/base/wide.h"

#define ACTIVITY "Comparing lines"

struct finder {
	const struct matching *matching;
	const struct sample_set *sets[SIDES];
	size_t names; /* of the base */
	uint8_t *statuses;
	/* By function, a checksum of the call targets: the base's less the new side's. */
	uint64_t *target_balances;
	/* Of both sides. A key's upper half is a function, and an id is number * SIDES + side. */
	VEC(struct sort_item) items;
	struct job *job;
};

/* Returns the status that a run of items with one key implies. It may change their keys. */
typedef enum pair_status run_judge(struct finder *finder, struct sort_item *run, size_t count);

static bool add_item(struct finder *finder, uint64_t key, uint32_t number, enum side_index side)
{
	return vec_push(&finder->items, (struct sort_item){ key, number * SIDES + side }) ||
	       job_no_memory(finder->job);
}

static bool judge_runs(struct finder *finder, run_judge *judge)
{
	struct sort_item *items = finder->items.at;
	size_t count = finder->items.len;

	if (!sort_by_key(items, count, finder->job))
		return false;
	for (size_t first = 0, end = 1; first < count; end++) {
		if (!job_tick(finder->job, ACTIVITY, end, count))
			return false;
		if (end < count && items[end].key == items[first].key)
			continue;

		uint8_t *status = &finder->statuses[items[first].key >> 32];
		uint8_t found = (uint8_t)judge(finder, items + first, end - first);

		*status = MAX(*status, found);
		first = end;
	}
	finder->items.len = 0;
	return job_ok(finder->job);
}

static bool add_call(struct finder *finder, enum side_index side, name_id caller, name_id callee,
		     struct location site)
{
	uint64_t from = shared_name(finder->matching, side, caller);
	uint64_t to = shared_name(finder->matching, side, callee);

	/* What lies above the function's first line moves whenever the whole function does. */
	return from == NONE || to == NONE || location_lines(site) < 0 ||
	       add_item(finder, from << 32 | to, site.offset, side);
}

static bool add_frame_calls(struct finder *finder, enum side_index side, uint32_t index)
{
	const struct sample_set *set = finder->sets[side];
	const struct sample_frame *frame = &set->frames.at[index];
	bool ok = job_tick(finder->job, ACTIVITY, index, set->frames.len);

	for (uint32_t child = index + 1; ok && child < frame->end;
	     child = set->frames.at[child].end)
		ok = add_call(finder, side, frame->name, set->frames.at[child].name,
			      set->frames.at[child].site);
	for (uint32_t i = 0; ok && i < frame->line_count; i++) {
		struct sample_line line = sample_line_at(set, frame->first_line + i);

		for (uint32_t k = 0; ok && k < line.target_count; k++)
			ok = add_call(finder, side, frame->name,
				      set->targets.at[line.first_target + k].name, line.location);
	}
	return ok;
}

static bool add_context_calls(struct finder *finder, enum side_index side, uint32_t index)
{
	const struct sample_set *set = finder->sets[side];
	const struct sample_record *record = &set->records.at[index];
	name_id callee = set->frames.at[record->frame].name;
	bool ok = job_tick(finder->job, ACTIVITY, index, set->records.len);

	for (uint32_t i = record->caller_count; ok && i-- > 0;) {
		const struct context_caller *caller = &set->callers.at[record->first_caller + i];

		ok = add_call(finder, side, caller->name, callee, caller->site);
		callee = caller->name;
	}
	return ok;
}

/* Judges one caller's calls of one callee. Sampling misses lines, so one shared line is enough. */
static enum pair_status judge_calls(struct finder *finder, struct sort_item *run, size_t count)
{
	if (run[0].id % SIDES == run[count - 1].id % SIDES)
		return PAIR_SAME;
	for (size_t i = 0; i < count; i++)
		run[i].key = run[i].id / SIDES;
	if (!sort_by_key(run, count, finder->job))
		return PAIR_SAME;
	for (size_t i = 1; i < count; i++)
		if (run[i].key == run[i - 1].key && run[i].id != run[i - 1].id)
			return PAIR_SAME;
	return PAIR_SHIFTED;
}

static bool find_shifted(struct finder *finder)
{
	for (enum side_index side = 0; side < SIDES; side++) {
		for (uint32_t i = 0; i < finder->sets[side]->frames.len; i++)
			if (!add_frame_calls(finder, side, i))
				return false;
		for (uint32_t i = 0; i < finder->sets[side]->records.len; i++)
			if (!add_context_calls(finder, side, i))
				return false;
	}
	return judge_runs(finder, judge_calls);
}

static bool find_stale(struct finder *finder)
{
	uint64_t(*checksums)[SIDES] = array_new(finder->names, sizeof *checksums);

	if (!checksums)
		return job_no_memory(finder->job);
	for (enum side_index side = 0; side < SIDES; side++) {
		const struct sample_set *set = finder->sets[side];

		/* Local functions of one name can disagree; the largest stands for them all. */
		for (size_t i = 0; i < set->metadata.len; i++) {
			name_id name = shared_name(finder->matching, side, set->frames.at[i].name);

			if (name != NONE)
				checksums[name][side] =
					MAX(checksums[name][side], set->metadata.at[i].checksum);
		}
	}
	for (size_t name = 0; name < finder->names; name++)
		if (checksums[name][SIDE_BASE] && checksums[name][SIDE_NEW] &&
		    checksums[name][SIDE_BASE] != checksums[name][SIDE_NEW])
			finder->statuses[name] = PAIR_STALE;
	free(checksums);
	return true;
}

static struct sample_line item_line(const struct finder *finder, struct sort_item item)
{
	return sample_line_at(finder->sets[item.id % SIDES], item.id / SIDES);
}

/* Judges the lines of all copies of one function. */
static enum pair_status judge_lines(struct finder *finder, struct sort_item *run, size_t count)
{
	struct wide sums[SIDES] = { 0 };

	for (size_t i = 0; i < count; i++)
		run[i].key = location_key(item_line(finder, run[i]).location);
	if (!sort_by_key(run, count, finder->job))
		return PAIR_SAME;
	for (size_t i = 0; i < count; i++) {
		struct wide *sum = &sums[run[i].id % SIDES];

		*sum = wide_add(*sum, item_line(finder, run[i]).count);
		if ((i + 1 == count || run[i + 1].key != run[i].key) &&
		    !wide_equal(sums[SIDE_BASE], sums[SIDE_NEW]))
			return PAIR_CHANGED;
	}
	return PAIR_SAME;
}

/* Each count is weighted by a hash of its place and callee, so the order of adding does not matter.
 */
static void balance_targets(struct finder *finder, enum side_index side, name_id name,
			    struct sample_line line)
{
	for (uint32_t i = 0; i < line.target_count; i++) {
		struct call_target target = finder->sets[side]->targets.at[line.first_target + i];
		uint64_t factor = hash_pair(partner_key(finder->matching, side, target.name),
					    location_key(line.location));
		uint64_t term = (factor * 2 + 1) * target.count;

		finder->target_balances[name] += side == SIDE_BASE ? term : -term;
	}
}

static bool add_lines(struct finder *finder, enum side_index side, const uint64_t *wanted)
{
	const struct sample_set *set = finder->sets[side];

	for (size_t i = 0; i < set->frames.len; i++) {
		const struct sample_frame *frame = &set->frames.at[i];
		uint64_t name = shared_name(finder->matching, side, frame->name);

		if (!job_tick(finder->job, ACTIVITY, i, set->frames.len))
			return false;
		if (sample_metadata(set, i).attributes & ATTRIBUTE_DUPLICATED) {
			i = frame->end - 1;
			continue;
		}
		if (name == NONE || !bitset_has(wanted, name))
			continue;
		for (uint32_t line = frame->first_line;
		     line < frame->first_line + frame->line_count; line++) {
			balance_targets(finder, side, (name_id)name, sample_line_at(set, line));
			if (sample_line_at(set, line).count &&
			    !add_item(finder, name << 32, line, side))
				return false;
		}
	}
	return true;
}

static bool find_changed_lines(struct finder *finder, const struct pairing *pairing)
{
	uint64_t *alike = bitset_new(finder->names);
	const struct pair_list *list = &pairing->pairs;
	bool ok =
		(alike && (finder->target_balances = array_new(finder->names, sizeof(uint64_t)))) ||
		job_no_memory(finder->job);

	for (size_t i = 0; ok && i < list->len; i++) {
		const struct pair *pair = &list->at[i];

		if (pair_has_both(pair) &&
		    pair_amount(list, pair, SIDE_BASE) == pair_amount(list, pair, SIDE_NEW))
			bitset_add(alike, shared_name(finder->matching, SIDE_NEW,
						      pair_name(pairing, pair, SIDE_NEW)));
	}
	ok = ok && add_lines(finder, SIDE_BASE, alike) && add_lines(finder, SIDE_NEW, alike);
	for (size_t name = 0; ok && name < finder->names; name++)
		if (finder->target_balances[name])
			finder->statuses[name] = MAX(finder->statuses[name], PAIR_CHANGED);
	free(alike);
	free(finder->target_balances);
	return ok && judge_runs(finder, judge_lines);
}

uint8_t *sample_changes(const struct pairing *pairing, const struct matching *matching,
			struct job *job)
{
	const struct pgo_profile *base = pairing->sets[SIDE_BASE]->profile;
	struct finder finder = {
		.matching = matching,
		.sets = { &base->samples, &pairing->sets[SIDE_NEW]->profile->samples },
		.names = names_count(&base->names),
		.job = job,
	};
	bool ok = (finder.statuses = array_new(finder.names, 1)) || job_no_memory(job);

	ok = ok && (pairing->basis == BASIS_PROBES ? find_stale : find_shifted)(&finder) &&
	     find_changed_lines(&finder, pairing);
	vec_free(&finder.items);
	if (ok)
		return finder.statuses;
	free(finder.statuses);
	return NULL;
}
