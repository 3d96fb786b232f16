/* Works out a study's results on first use, and forgets them when the query changes. */
#include "src/analysis/study.h"

#include "src/analysis/call_weights.h"
#include "src/analysis/heap/sites.h"
#include "src/analysis/heap/wrappers.h"
#include "src/trees/reshape.h"

enum {
	TREE_VARIANTS = TREE_UNFILTERED << 1,
};

enum heat_stage {
	FOUND_NOTHING,
	FOUND_HOT,
	FOUND_COLD,
};

/* A tree whose serial is 0 has not been made. */
struct study {
	struct pgo_profile *profile;
	struct catalog *catalog;
	struct source_paths paths;
	struct data_set sets[DATA_SETS];
	struct inventory inventory[DATA_SETS];
	struct query query;
	unsigned weights_version, trees_made;

	struct typed_pattern {
		char *source;
		struct pattern *compiled;
		uint64_t *names;
	} patterns[PATTERN_ROLES];
	struct matches matches;

	struct tree source, source_by_file;
	struct call_graph graph; /* It has no frames until it is made. */
	struct call_tree calls;
	struct call_sites sites; /* It has no graph until it is made. */
	bool has_frame_calls;
	struct tree folded[2];               /* by inlining and by calls */
	struct tree variants[TREE_VARIANTS]; /* by their options */
	struct ranking rankings[2];          /* plain and grouped */
	bool ranked[2];
	struct heap_set folded_heap;
	struct heat_thresholds heat;
	enum heat_stage heat_stage;
	struct check check;
};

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

static bool has_stacks(const struct study *study)
{
	return study_traits(study) & TRAIT_STACKS;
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

static bool match(struct study *study, enum pattern_role role, struct job *job)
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
		if (!match(study, role, job))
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

static const struct tree *keep_if_made(struct study *study, struct tree *tree, unsigned traits,
				       bool made)
{
	if (!made) {
		tree_free(tree);
		return NULL;
	}
	tree->traits = traits;
	tree->serial = ++study->trees_made;
	return tree;
}

static const struct tree *own_tree(struct study *study, bool by_file, struct job *job)
{
	struct tree *tree = by_file ? &study->source_by_file : &study->source;
	const struct data_set *set = study_data(study);

	if (tree->serial)
		return tree;
	return keep_if_made(study, tree, study_traits(study),
			    set->kind->build_tree(set, by_file, tree, job));
}

const struct call_graph *study_call_graph(struct study *study, struct job *job)
{
	struct call_graph *graph = &study->graph;
	struct data_set *set = study_data(study);

	if (graph->frames)
		return graph;
	graph->frames = has_stacks(study) ? own_tree(study, false, job) : &graph->own_frames;
	if (!graph->frames || (set->kind->find_calls && !set->kind->find_calls(set, graph, job))) {
		call_graph_free(graph);
		return NULL;
	}
	graph->own_frames.whole = tree_weight(&graph->own_frames);
	keep_if_made(study, &graph->own_frames, study_traits(study) | TRAIT_STACKS, true);
	return graph;
}

const struct call_tree *study_call_tree(struct study *study, struct job *job)
{
	const struct call_graph *graph = study_call_graph(study, job);
	struct call_tree *calls = &study->calls;

	if (!graph)
		return NULL;
	if (calls->tree.serial)
		return calls;
	*calls = (struct call_tree){ 0 };

	bool made = call_tree_build(calls, graph, names_count(&study->profile->names), job);

	return keep_if_made(study, &calls->tree, graph->frames->traits, made) ? calls : NULL;
}

const struct call_sites *study_call_sites(struct study *study, struct job *job)
{
	struct data_set *set = study_data(study);

	if (study->sites.graph)
		return &study->sites;
	if (!study_call_graph(study, job))
		return NULL;

	size_t count = study->graph.calls.len;

	if (!study->has_frame_calls && set->kind->find_frame_calls &&
	    !set->kind->find_frame_calls(set, &study->graph, job)) {
		study->graph.calls.len = count;
		return NULL;
	}
	study->has_frame_calls = true;
	if (call_sites_list(&study->sites, &study->graph, set, job))
		return &study->sites;
	call_sites_free(&study->sites);
	return NULL;
}

static const struct tree *source_tree(struct study *study, unsigned options, struct job *job)
{
	if (options & TREE_BY_CALLS)
		return study_call_tree(study, job) ? &study->calls.tree : NULL;
	if ((options & TREE_BY_INLINING) && !has_stacks(study))
		return study_call_graph(study, job) ? study->graph.frames : NULL;
	return own_tree(study, options & TREE_BY_FILE, job);
}

/* Without stacks there is no caller to fold a function into. */
const struct tree *study_folded_tree(struct study *study, unsigned options, struct job *job)
{
	const struct tree *source = source_tree(study, options, job);
	struct tree *tree = &study->folded[(options & TREE_BY_CALLS) != 0];

	if (!source || !(source->traits & TRAIT_STACKS) || !study_pattern(study, PATTERN_FOLD))
		return source;
	if (tree->serial)
		return tree;
	return keep_if_made(
		study, tree, source->traits,
		match(study, PATTERN_FOLD, job) &&
			tree_fold(tree, source, study->matches.names[PATTERN_FOLD], job));
}

static const struct tree *selected_tree(struct study *study, unsigned options, struct job *job)
{
	const struct tree *from = study_folded_tree(study, options, job);
	struct tree *tree = &study->variants[options];
	const uint64_t *const *names = study->matches.names;
	bool filtered = !(options & TREE_UNFILTERED);

	if (!from || (!filtered && !study_pattern(study, PATTERN_EXCLUDE)))
		return from;
	if (tree->serial)
		return tree;
	if ((filtered && !match(study, PATTERN_FILTER, job)) || !match(study, PATTERN_EXCLUDE, job))
		return NULL;
	return keep_if_made(study, tree, from->traits,
			    tree_select(tree, from, filtered ? names[PATTERN_FILTER] : NULL,
					names[PATTERN_EXCLUDE], job));
}

const struct tree *study_tree(struct study *study, unsigned options, struct job *job)
{
	const unsigned shapes = TREE_INVERTED | TREE_MERGED;

	/* Options that make no difference must not make another tree. */
	if (has_stacks(study))
		options &= ~(TREE_BY_FILE | TREE_BY_INLINING);
	if (!study_pattern(study, PATTERN_FILTER))
		options |= TREE_UNFILTERED;
	if (options & TREE_INVERTED)
		options &= ~TREE_MERGED;

	const struct tree *from = selected_tree(study, options & ~shapes, job);
	struct tree *tree = &study->variants[options];

	if (!from || !(options & shapes))
		return from;
	if (tree->serial)
		return tree;
	return keep_if_made(study, tree, from->traits,
			    (options & TREE_INVERTED ? tree_invert : tree_merge)(tree, from, job));
}

static bool rank(struct study *study, bool grouped, struct job *job)
{
	struct ranking *ranking = &study->rankings[grouped];
	const struct data_set *set = study_data(study);
	bool by_calls = study->query.fold_by_calls && study_pattern(study, PATTERN_FOLD);
	unsigned options = by_calls ? TREE_BY_CALLS : 0;
	struct stack_trees trees = { 0 };

	if ((has_stacks(study) || by_calls) &&
	    (!(trees.unfolded = source_tree(study, options, job)) ||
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
		    !(match(study, PATTERN_FOLD, job) &&
		      heap_fold(&study->folded_heap, set, study->catalog,
				study->matches.names[PATTERN_FOLD], job)))
			return NULL;
		set = &study->folded_heap;
	}
	return heap_find_sites(set, job) ? set : NULL;
}
