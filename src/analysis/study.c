/* Works out a study's results on first use, and forgets them when the query changes. */
#include "src/analysis/study_state.h"

#include "src/analysis/call_weights.h"
#include "src/analysis/heap/sites.h"
#include "src/analysis/heap/wrappers.h"

/* Each value makes one result out of date, and with it those of the values before it. */
enum staleness {
	STALE_NOTHING,
	STALE_FILTER,
	STALE_EXCLUSION,
	STALE_FOLD,
	STALE_WEIGHTS,
};

static void forget(struct study *study, enum staleness stale)
{
	for (unsigned options = 0; options < TREE_VARIANTS; options++)
		if (stale >= (options & TREE_UNFILTERED ? STALE_EXCLUSION : STALE_FILTER))
			tree_free(&study->variants[options]);
	if (stale >= STALE_FOLD) {
		folded_heap_free(&study->folded_heap);
		tree_free(&study->folded[0]);
		tree_free(&study->folded[1]);
		for (size_t i = 0; i < COUNT_OF(study->rankings); i++) {
			ranking_free(&study->rankings[i]);
			study->ranked[i] = false;
		}
		study->weights_version++;
	}
	if (stale >= STALE_WEIGHTS) {
		tree_free(&study->source);
		tree_free(&study->source_by_file);
		tree_free(&study->calls.tree);
		call_sites_free(&study->sites);
		call_graph_free(&study->graph);
		study->has_frame_calls = false;
		study->heat_stage = FOUND_NOTHING;
		check_free(&study->check);
	}
}

static void typed_pattern_free(struct typed_pattern *pattern)
{
	free(pattern->source);
	if (pattern->compiled)
		pattern_free(pattern->compiled);
	free(pattern->names);
}

static void update_data_sets(struct study *study)
{
	for (enum data_id id = 0; id < DATA_SETS; id++) {
		study->sets[id].metric = study->query.metric;
		study->sets[id].thresholds = study->query.thresholds;
		data_set_choose_kind(&study->sets[id]);
		study->sets[id].inventory = &study->inventory[study->sets[id].weighed_by];
		study->sets[id].ran =
			study->sets[id].traits & TRAIT_COUNTERS ? study->query.ran : RAN_ANY;
		study->sets[id].in_folders = study->query.in_folders;
	}
}

struct study *study_new(struct pgo_profile *profile, struct binary *binary, struct job *job)
{
	struct study *study = calloc(1, sizeof *study);

	if (!study || !(study->catalog = catalog_new(&profile->names, job))) {
		job_no_memory(job);
		free(study);
		return NULL;
	}
	study->profile = profile;
	study->query.data = profile_first_data(profile);
	study->query.thresholds = LLVM_HEAP_THRESHOLDS;
	for (enum data_id id = 0; id < DATA_SETS; id++)
		study->sets[id] =
			(struct data_set){ id, .profile = profile, .catalog = study->catalog,
					   .binary = binary, .paths = &study->paths };
	update_data_sets(study);
	return study;
}

void study_free(struct study *study)
{
	if (!study)
		return;
	forget(study, STALE_WEIGHTS);
	for (size_t role = 0; role < PATTERN_ROLES; role++)
		typed_pattern_free(&study->patterns[role]);
	for (size_t data = 0; data < DATA_SETS; data++) {
		name_index_free(&study->sets[data].index);
		code_counts_free(&study->sets[data].code);
		coverage_free(study->sets[data].coverage);
		inventory_free(&study->inventory[data]);
	}
	vec_free(&study->completed_roots);
	source_paths_free(&study->paths);
	catalog_free(study->catalog);
	free(study);
}

bool study_add_omitted(struct study *study, struct job *job)
{
	for (struct data_set *set = study->sets; set < study->sets + DATA_SETS; set++)
		if (set->binary && set->kind->take_inventory &&
		    profile_has(set->profile, set->id) &&
		    !set->kind->take_inventory(set, &study->inventory[set->id], job))
			return false;
	catalog_free(study->catalog);
	study->catalog = catalog_new(&study->profile->names, job);
	for (enum data_id id = 0; id < DATA_SETS; id++)
		study->sets[id].catalog = study->catalog;
	return study->catalog != NULL;
}

void study_drop_omitted(struct study *study)
{
	for (enum data_id id = 0; id < DATA_SETS; id++) {
		if (study->inventory[id].omitted.len)
			forget(study, STALE_WEIGHTS);
		inventory_free(&study->inventory[id]);
	}
	profile_keep_names(study->profile, profile_own_names(study->profile));
}

static bool set_pattern(struct study *study, enum pattern_role role, const char *source,
			bool form_changed, struct job *job)
{
	static const enum staleness effects[] = { STALE_FILTER, STALE_EXCLUSION, STALE_FOLD };
	struct typed_pattern *old = &study->patterns[role];
	struct typed_pattern new = { 0 };

	if (!strcmp(source, old->source ? old->source : "") && !(*source && form_changed))
		return true;
	if (*source) {
		new.source = strdup(source);
		if (!new.source)
			return job_no_memory(job);
		new.compiled = pattern_new(source, job);
		if (!new.compiled) {
			free(new.source);
			return false;
		}
	}
	typed_pattern_free(old);
	*old = new;
	study->query.patterns[role] = new.source;
	study->matches.names[role] = NULL;
	forget(study, effects[role]);
	return true;
}

static bool weighs_heap_alike(const struct query *a, const struct query *b)
{
	return a->metric == b->metric && a->thresholds.cold_density == b->thresholds.cold_density &&
	       a->thresholds.cold_lifetime == b->thresholds.cold_lifetime &&
	       a->thresholds.hot_density == b->thresholds.hot_density;
}

bool study_ask(struct study *study, const struct query *query, struct job *job)
{
	struct query *current = &study->query;
	enum data_id data = query->data;

	for (enum pattern_role role = 0; role < PATTERN_ROLES; role++)
		if (!set_pattern(study, role, query->patterns[role] ? query->patterns[role] : "",
				 query->form != current->form, job))
			return false;
	if (data >= DATA_SETS || !profile_has(study->profile, data))
		data = profile_first_data(study->profile);
	if (data != current->data ||
	    ((study->sets[data].traits & TRAIT_ALLOCATIONS) && !weighs_heap_alike(query, current)))
		forget(study, STALE_WEIGHTS);
	if (query->fold_by_calls != current->fold_by_calls)
		forget(study, STALE_FOLD);
	if (!has_stacks(study) &&
	    (query->ran != current->ran || query->in_folders != current->in_folders)) {
		forget(study, STALE_EXCLUSION);
		tree_free(&study->source);
		tree_free(&study->source_by_file);
	}
	current->ran = query->ran;
	current->in_folders = query->in_folders;
	current->fold_by_calls = query->fold_by_calls;
	current->data = data;
	current->metric = query->metric;
	current->thresholds = query->thresholds;
	current->form = query->form;
	update_data_sets(study);
	return true;
}

struct pgo_profile *study_profile(const struct study *study)
{
	return study->profile;
}

struct catalog *study_catalog(const struct study *study)
{
	return study->catalog;
}

const struct query *study_query(const struct study *study)
{
	return &study->query;
}

struct pattern *study_pattern(const struct study *study, enum pattern_role role)
{
	return study->patterns[role].compiled;
}

unsigned study_weights_version(const struct study *study)
{
	return study->weights_version;
}

uint32_t study_filter_hash(const struct study *study, unsigned options)
{
	const char *filter =
		options & TREE_UNFILTERED ? NULL : study->query.patterns[PATTERN_FILTER];

	return filter ? hash_pair(hash_text(text_of(filter)), study->query.form) | 1 : 0;
}

bool study_match(struct study *study, enum pattern_role role, struct job *job)
{
	struct typed_pattern *pattern = &study->patterns[role];

	if (pattern->compiled && !pattern->names)
		study->matches.names[role] = pattern->names = pattern_match_names(
			pattern->compiled, study->catalog, study->query.form, job);
	return !pattern->compiled || pattern->names;
}

const struct matches *study_matches(struct study *study, struct job *job)
{
	for (enum pattern_role role = 0; role < PATTERN_ROLES; role++)
		if (!study_match(study, role, job))
			return NULL;
	return &study->matches;
}

struct data_set *study_data(struct study *study)
{
	return &study->sets[study->query.data];
}

struct data_set *study_data_set(struct study *study, enum data_id id)
{
	return &study->sets[id];
}

struct data_set *study_data_with(struct study *study, enum trait trait)
{
	for (enum data_id id = 0; id < DATA_SETS; id++)
		if (study->sets[id].traits & trait)
			return &study->sets[id];
	return NULL;
}

unsigned study_traits(const struct study *study)
{
	return study->sets[study->query.data].traits;
}

static bool ranking_needs_tree(struct study *study, bool grouped)
{
	const struct data_set *set = study_data(study);

	return has_stacks(study) &&
	       (grouped || study->source.serial || study_pattern(study, PATTERN_FOLD) ||
		!set->kind->can_rank_without_tree || !set->kind->can_rank_without_tree(set));
}

static bool rank(struct study *study, bool grouped, struct job *job)
{
	struct ranking *ranking = &study->rankings[grouped];
	const struct data_set *set = study_data(study);
	bool by_calls = study->query.fold_by_calls && study_pattern(study, PATTERN_FOLD);
	unsigned options = by_calls ? TREE_BY_CALLS : 0;
	struct stack_trees trees = { 0 };

	if ((by_calls || ranking_needs_tree(study, grouped)) &&
	    (!(trees.unfolded = study_source_tree(study, options, job)) ||
	     !(trees.folded = study_folded_tree(study, options, job))))
		return false;
	trees.folded_names = study->matches.names[PATTERN_FOLD];
	if (grouped)
		return rank_groups(ranking, &study->rankings[false],
				   has_stacks(study) ? trees.folded : NULL, study->catalog, job);
	return set->kind->rank(set, &trees, ranking, job) &&
	       (has_stacks(study) || !by_calls ||
		ranking_follow_fold(ranking, trees.folded, set, job));
}

const struct ranking *study_ranking(struct study *study, bool grouped, struct job *job)
{
	for (int i = 0; i <= grouped; i++) {
		if (!study->ranked[i] && !rank(study, i, job)) {
			ranking_free(&study->rankings[i]);
			return NULL;
		}
		study->ranked[i] = true;
	}
	return &study->rankings[grouped];
}

static bool reach_heat(struct study *study, enum heat_stage stage, struct job *job)
{
	struct heat_thresholds heat;

	if (study->heat_stage >= stage)
		return true;
	if (!find_heat(study->profile, study->query.data, stage == FOUND_COLD, &heat, job))
		return false;
	study->heat = heat;
	study->heat_stage = stage;
	return true;
}

const struct heat_thresholds *study_heat(struct study *study, struct job *job)
{
	return reach_heat(study, FOUND_COLD, job) ? &study->heat : NULL;
}

const struct heat_thresholds *study_heat_for(struct study *study, uint64_t count, struct job *job)
{
	/* Only counters have a quick way to the hot threshold alone. */
	if (!reach_heat(study, study_traits(study) & TRAIT_COUNTERS ? FOUND_HOT : FOUND_COLD, job))
		return NULL;
	return count >= study->heat.hot ? &study->heat : study_heat(study, job);
}

const struct check *study_check(struct study *study, struct job *job)
{
	if (study->check.done || check_run(&study->check, study_data(study), job))
		return &study->check;
	check_free(&study->check);
	return NULL;
}

bool study_name_uses(struct study *study, name_id name, struct name_uses *uses, struct job *job)
{
	const struct pgo_profile *profile = study->profile;

	for (struct data_set *set = study->sets; set < study->sets + DATA_SETS; set++)
		if (profile_has(profile, set->id) && !set->kind->find_uses(set, name, uses, job))
			break;
	/* The file may list a vtable that no value site saw. */
	for (size_t i = 0; job_ok(job) && !uses->list.len && i < profile->vtable_names.len; i++)
		if (profile->vtable_names.at[i] == name)
			name_uses_add(uses,
				      (struct name_use){ USE_VTABLE,
							 study_data_with(study, TRAIT_COUNTERS)->id,
							 NONE, NONE },
				      job);
	return job_ok(job);
}

const struct heap_set *study_heap(struct study *study, bool folded, struct job *job)
{
	struct heap_set *set = &study->profile->heap;

	if (folded && study_pattern(study, PATTERN_FOLD)) {
		if (!study->folded_heap.contexts.at &&
		    !(study_match(study, PATTERN_FOLD, job) &&
		      heap_fold(&study->folded_heap, set, study->catalog,
				study->matches.names[PATTERN_FOLD], job)))
			return NULL;
		set = &study->folded_heap;
	}
	return heap_find_sites(set, job) ? set : NULL;
}
