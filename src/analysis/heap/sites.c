/* Groups heap contexts into allocation sites, and finds a mixed site's split points. */
#include "src/analysis/heap/sites.h"

#include "src/base/sort.h"

static struct text stack_text(const void *context, uint32_t id)
{
	const struct heap_set *set = context;

	return heap_stack_bytes(set, set->contexts.at[id].stack);
}

static uint32_t shared_depth(const struct heap_set *set, struct heap_stack a, struct heap_stack b)
{
	const uint32_t *frames = set->stack_frames.at;
	uint32_t depth = 0;

	while (depth < MIN(a.depth, b.depth) && frames[a.first + depth] == frames[b.first + depth])
		depth++;
	return depth;
}

static bool cut_into_sites(struct heap_sites *found, const struct heap_set *set,
			   const struct sort_item *sorted, struct job *job)
{
	struct heap_stack last = { 0 };
	uint32_t last_chain = 0;

	for (uint32_t i = 0; i < set->contexts.len; i++) {
		struct heap_stack stack = set->contexts.at[sorted[i].id].stack;
		uint32_t chain = heap_inline_chain(set, stack).depth;
		uint32_t shared = shared_depth(set, last, stack);

		if (!job_tick(job, "Finding allocation sites", i, set->contexts.len))
			return false;
		if (i && shared >= chain && chain == last_chain) {
			struct heap_site *site = vec_last(&found->sites);

			site->count++;
			site->shared_depth = MIN(site->shared_depth, shared);
		} else if (!vec_push(&found->sites, (struct heap_site){ i, 1, stack.depth })) {
			return job_no_memory(job);
		}
		found->members[i] = (struct site_member){ sorted[i].id, shared };
		found->site_of[sorted[i].id] = (uint32_t)found->sites.len - 1;
		last = stack;
		last_chain = chain;
	}
	return true;
}

bool heap_find_sites(struct heap_set *set, struct job *job)
{
	if (set->by_site.members)
		return true;

	size_t count = set->contexts.len;
	struct sort_item *sorted = array_new(count, sizeof *sorted);
	struct heap_sites found = { .members = array_new(count, sizeof *found.members),
				    .site_of = array_new(count, sizeof *found.site_of) };
	bool ok = (sorted && found.members && found.site_of) || job_no_memory(job);

	for (uint32_t i = 0; ok && i < count; i++)
		sorted[i].id = i;
	ok = ok && sort_by_text(sorted, count, false, stack_text, set, job) &&
	     cut_into_sites(&found, set, sorted, job);
	free(sorted);
	if (ok)
		set->by_site = found;
	else
		heap_sites_free(&found);
	return ok;
}

static bool is_cold(const struct member_verdict *member)
{
	return member->verdict.kind == CLASS_COLD;
}

/* Stacks are sorted, so each shares the most frames with its nearest neighbour of another class. */
static void sweep(const struct site_member *members, struct member_verdict *verdicts, size_t count,
		  bool backwards)
{
	uint32_t shared = 0;

	for (size_t step = 1; step < count; step++) {
		size_t at = backwards ? count - 1 - step : step, from = backwards ? at + 1 : at - 1;
		uint32_t between = members[MAX(at, from)].shared_depth;

		shared = is_cold(&verdicts[at]) != is_cold(&verdicts[from]) ? between
									    : MIN(shared, between);
		verdicts[at].split_depth = MAX(verdicts[at].split_depth, shared);
	}
}

bool site_judge(const struct heap_set *set, const struct heap_site *site,
		const struct heap_thresholds *thresholds, struct member_verdict *verdicts)
{
	const struct site_member *members = &set->by_site.members[site->first];
	size_t cold = 0, unknown = 0;

	for (size_t i = 0; i < site->count; i++) {
		verdicts[i].verdict = heap_judge_context(set, members[i].context, thresholds);
		cold += is_cold(&verdicts[i]);
		unknown += verdicts[i].verdict.kind == CLASS_UNKNOWN;
	}

	bool mixed = cold && cold + unknown < site->count;

	for (size_t i = 0; i < site->count; i++)
		verdicts[i].split_depth = mixed ? 0 : NONE;
	if (mixed) {
		sweep(members, verdicts, site->count, false);
		sweep(members, verdicts, site->count, true);
	}
	return mixed;
}

bool site_split_points(const struct heap_set *set, const struct heap_site *site,
		       const struct heap_thresholds *thresholds, struct split_points *split_points,
		       struct job *job)
{
	const struct site_member *members = &set->by_site.members[site->first];
	struct member_verdict *verdicts = array_new(site->count, sizeof *verdicts);
	bool ok = verdicts, mixed = ok && site_judge(set, site, thresholds, verdicts);

	for (size_t i = 0; mixed && i < site->count; i++) {
		struct split_point next = { members[i].context, verdicts[i].split_depth,
					    .cold = is_cold(&verdicts[i]) };

		if ((!i || members[i].shared_depth <= next.depth) &&
		    !(ok = vec_push(&split_points->list, next)))
			break;

		struct split_point *split = vec_last(&split_points->list);

		split->contexts++;
		split->bytes = saturating_add(split->bytes,
					      heap_value(set, next.context, HEAP_TOTAL_SIZE));
	}
	free(verdicts);
	return ok || job_no_memory(job);
}
