/* Builds the list of allocations, and finds the frame that names each. */
#include "src/analysis/heap/allocations.h"

#include "src/analysis/heap/measures.h"
#include "src/analysis/heap/wrappers.h"

struct lister {
	struct allocations *list;
	struct allocation_request request;
	const struct query *query;
	const struct matches *matches;
	VEC(struct member_verdict) verdicts;
	struct job *job;
};

/* The patterns see the whole stack, with the wrappers that a grouped list has folded. */
static bool any_frame_matches(const struct lister *l, uint32_t context, enum pattern_role role)
{
	const struct heap_set *set = &study_profile(l->list->study)->heap;
	struct heap_stack stack = set->contexts.at[context].stack;

	for (size_t depth = 0; l->matches->names[role] && depth < stack.depth; depth++)
		if (readable_name_matches(&l->list->names, l->matches, role,
					  heap_frame_at(set, stack, depth)->name))
			return true;
	return false;
}

static struct allocation row_of(const struct lister *l, uint32_t context,
				struct member_verdict judged)
{
	const struct heap_set *set = l->list->set;
	const uint64_t *filter = l->matches->names[PATTERN_FILTER];
	struct heap_stack stack = set->contexts.at[context].stack;

	return (struct allocation){
		.info = heap_packed(set, context),
		.weight = heap_weight(set, context, l->query->metric, &l->query->thresholds),
		.context = context,
		.contexts = 1,
		.depth = stack.depth,
		.split_depth = judged.split_depth,
		.kind = judged.verdict.kind,
		.mixed = judged.split_depth != NONE,
		.matched = !filter || any_frame_matches(l, context, PATTERN_FILTER),
		.excluded = any_frame_matches(l, context, PATTERN_EXCLUDE),
	};
}

static void add_to(struct heap_totals *totals, struct heap_totals more)
{
	totals->contexts += more.contexts;
	totals->blocks = saturating_add(totals->blocks, more.blocks);
	totals->bytes = saturating_add(totals->bytes, more.bytes);
	totals->weight = saturating_add(totals->weight, more.weight);
}

static bool is_listed(const struct lister *l, const struct allocation *row)
{
	return (l->request.unfiltered || (row->matched && !row->excluded)) &&
	       (!l->request.through ||
		heap_stack_has(l->list->set, allocation_stack(l->list, row), *l->request.through));
}

static bool add_context(struct lister *l, uint32_t context, struct member_verdict judged,
			const struct fork *fork)
{
	struct allocations *list = l->list;
	struct allocation row = row_of(l, context, judged);
	struct heap_totals own = { 1, heap_packed_value(row.info, HEAP_ALLOC_COUNT),
				   heap_packed_value(row.info, HEAP_TOTAL_SIZE), row.weight };
	double lifetime;

	if (!job_tick(l->job, "Listing allocations", list->all.contexts, list->set->contexts.len))
		return false;
	add_to(&list->all, own);
	if (row.kind == CLASS_COLD)
		add_to(&list->cold, own);
	list->any_long_lived |= judged.verdict.long_lived;
	if (!list->any_long_lived &&
	    measure_value(row.info, MEASURE_LIFETIME, STATISTIC_MEAN, &lifetime))
		list->longest_lifetime = MAX(list->longest_lifetime, lifetime);
	if (!is_listed(l, &row))
		return true;
	add_to(&list->listed, own);
	row.fork = fork;
	return vec_push(&list->rows, row) || job_no_memory(l->job);
}

/* Merges a site's rows, which start at `first`, into one. */
static bool group(struct allocations *list, size_t first, const struct heap_site *site)
{
	struct allocation *sum = &list->rows.at[first];
	struct heap_info info = heap_info_unpack(sum->info);
	uint64_t heaviest = sum->weight;

	for (const struct allocation *row = sum + 1; row < list->rows.at + list->rows.len; row++) {
		struct heap_info more = heap_info_unpack(row->info);

		heap_info_add(&info, &more);
		if (row->weight > heaviest) {
			heaviest = row->weight;
			sum->context = row->context;
		}
		if (row->kind != sum->kind)
			sum->kind = row->kind && sum->kind ? CLASS_NOT_COLD : CLASS_UNKNOWN;
		sum->weight = saturating_add(sum->weight, row->weight);
		sum->contexts++;
		sum->matched |= row->matched;
		sum->excluded &= row->excluded;
	}
	sum->kind = sum->mixed ? CLASS_MIXED : sum->kind;
	sum->depth = site->shared_depth;
	sum->split_depth = NONE;
	list->rows.len = first + 1;

	uint64_t *packed = arena_array(&list->arena, heap_packed_size(info.known), sizeof *packed);

	if (packed)
		heap_info_pack(&info, packed);
	sum->info = packed;
	return packed;
}

static bool add_site(struct lister *l, const struct heap_site *site)
{
	struct allocations *list = l->list;
	const struct heap_sites *sites = &list->set->by_site;
	size_t first = list->rows.len;
	uint64_t cold_before = list->cold.bytes;
	const struct fork *const *forks = NULL;

	if (!vec_reserve(&l->verdicts, site->count) ||
	    (site->count > 1 && !list->grouped &&
	     !(forks = site_forks(list->set, site, &list->arena))))
		return job_no_memory(l->job);

	bool mixed = site_judge(list->set, site, &l->query->thresholds, l->verdicts.at);

	for (size_t i = 0; i < site->count; i++)
		if (!add_context(l, sites->members[site->first + i].context, l->verdicts.at[i],
				 forks ? forks[i] : NULL))
			return false;
	if (list->rows.len == first)
		return true;

	struct sort_item entry = { ~(list->cold.bytes - cold_before),
				   (uint32_t)(site - sites->sites.at) };

	return ((!mixed || vec_push(&list->mixed_sites, entry)) &&
		(!l->request.grouped || group(list, first, site))) ||
	       job_no_memory(l->job);
}

bool allocations_list(struct allocations *list, struct study *study,
		      struct allocation_request request, struct job *job)
{
	const struct heap_set *set = study_heap(study, request.grouped || request.folded_site, job);
	struct lister l = { list, request, study_query(study), study_matches(study, job),
			    .job = job };
	bool ok = set && l.matches;

	*list = (struct allocations){ study,
				      set,
				      study_data_with(study, TRAIT_ALLOCATIONS)->traits,
				      request.grouped,
				      request.names ? *request.names
						    : (struct name_source){ study_catalog(study) },
				      ok ? l.matches->names[PATTERN_FOLD] : NULL };
	if (ok && request.site)
		ok = add_site(&l, request.site);
	for (size_t i = 0; ok && !request.site && i < set->by_site.sites.len; i++)
		ok = add_site(&l, &set->by_site.sites.at[i]);
	vec_free(&l.verdicts);
	return ok && sort_by_key(list->mixed_sites.at, list->mixed_sites.len, job);
}

void allocations_free(struct allocations *list)
{
	vec_free(&list->rows);
	vec_free(&list->mixed_sites);
	arena_free(&list->arena);
}

uint32_t allocations_own_depth(const struct allocations *list, struct heap_stack stack,
			       uint32_t from)
{
	for (; from < stack.depth; from++) {
		name_id name = heap_frame_at(list->set, stack, from)->name;

		if (!bitset_has(list->folded, name) &&
		    !is_standard_library(readable_name(&list->names, name)))
			return from;
	}
	return stack.depth;
}

const struct heap_frame *allocations_title(const struct allocations *list, struct heap_stack stack)
{
	uint32_t own = allocations_own_depth(list, stack, 0);

	return heap_frame_at(list->set, stack, MIN(own, stack.depth - 1));
}

/* Steps come from the outermost inwards. In a route that is full, the innermost is replaced. */
static void add_step(struct route *route, struct route_step step)
{
	if (route->count && route->steps[0].frame == step.frame &&
	    route->steps[0].named == step.named) {
		route->steps[0].located |= step.located;
		return;
	}
	if (route->count < MOST_ROUTE_STEPS)
		memmove(route->steps + 1, route->steps, route->count++ * sizeof step);
	route->steps[0] = step;
}

struct route allocation_route(const struct allocations *list, const struct allocation *row)
{
	struct heap_stack stack = allocation_stack(list, row);
	uint32_t title = allocations_own_depth(list, stack, 0);
	bool title_located = false;
	struct route route = { 0 };

	for (const struct fork *fork = row->fork; fork; fork = fork->previous) {
		uint32_t own = allocations_own_depth(list, stack, fork->depth);
		uint32_t depth = own < stack.depth ? own : fork->depth;
		bool located = fork->by_location || depth != fork->depth;

		if (depth == title)
			title_located |= located && title < stack.depth;
		else if (depth < stack.depth)
			add_step(&route,
				 (struct route_step){ heap_frame_at(list->set, stack, depth), true,
						      located });
	}

	uint32_t caller = route.count ? stack.depth : allocations_own_depth(list, stack, title + 1);

	if (caller < stack.depth)
		add_step(&route,
			 (struct route_step){ heap_frame_at(list->set, stack, caller), true });
	if (title_located)
		add_step(&route, (struct route_step){ heap_frame_at(list->set, stack, title), false,
						      true });
	return route;
}
