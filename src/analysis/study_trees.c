/* Builds a study's trees and its call graph on first use, each from the one before it. */
#include "src/analysis/study_state.h"
#include "src/trees/heavy_roots.h"
#include "src/trees/reshape.h"

enum {
	ABRIDGED_FRAMES = 1 << 18, /* So many are inverted without a noticeable delay. */
};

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

const struct tree *study_source_tree(struct study *study, unsigned options, struct job *job)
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
	const struct tree *source = study_source_tree(study, options, job);
	struct tree *tree = &study->folded[(options & TREE_BY_CALLS) != 0];

	if (!source || !(source->traits & TRAIT_STACKS) || !study_pattern(study, PATTERN_FOLD))
		return source;
	if (tree->serial)
		return tree;
	return keep_if_made(
		study, tree, source->traits,
		study_match(study, PATTERN_FOLD, job) &&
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
	if ((filtered && !study_match(study, PATTERN_FILTER, job)) ||
	    !study_match(study, PATTERN_EXCLUDE, job))
		return NULL;
	return keep_if_made(study, tree, from->traits,
			    tree_select(tree, from, filtered ? names[PATTERN_FILTER] : NULL,
					names[PATTERN_EXCLUDE], job));
}

bool study_complete_root(struct study *study, name_id name, struct job *job)
{
	if (!vec_push(&study->completed_roots, name))
		return job_no_memory(job);
	/* A view may still be using the old nodes, so study_tree() frees them. */
	for (unsigned options = TREE_ABRIDGED; options < TREE_VARIANTS; options++)
		study->variants[options].serial = 0;
	return true;
}

static bool invert_abridged(struct study *study, struct tree *tree, const struct tree *from,
			    struct job *job)
{
	uint64_t *roots =
		heavy_roots(from, names_count(&study->profile->names), ABRIDGED_FRAMES, job);

	for (size_t i = 0; roots && i < study->completed_roots.len; i++)
		if (study->completed_roots.at[i] < names_count(&study->profile->names))
			bitset_add(roots, study->completed_roots.at[i]);

	bool ok = roots && tree_invert(tree, from, roots, job);

	free(roots);
	return ok;
}

static bool reshape(struct study *study, unsigned options, const struct tree *from, struct job *job)
{
	struct tree *tree = &study->variants[options];

	tree_free(tree);
	if (options & TREE_ABRIDGED)
		return invert_abridged(study, tree, from, job);
	return options & TREE_INVERTED ? tree_invert(tree, from, NULL, job)
				       : tree_merge(tree, from, job);
}

const struct tree *study_tree(struct study *study, unsigned options, struct job *job)
{
	const unsigned shapes = TREE_INVERTED | TREE_MERGED | TREE_ABRIDGED;

	/* Options that make no difference must not make another tree. */
	if (has_stacks(study))
		options &= ~(TREE_BY_FILE | TREE_BY_INLINING);
	if (!study_pattern(study, PATTERN_FILTER))
		options |= TREE_UNFILTERED;
	if (options & TREE_INVERTED)
		options &= ~TREE_MERGED;
	if (!(options & TREE_INVERTED) || !(options & TREE_UNFILTERED))
		options &= ~TREE_ABRIDGED;

	if (!(options & shapes))
		return selected_tree(study, options, job);

	struct tree *tree = &study->variants[options];

	if (tree->serial)
		return tree;

	/* A comparison shows only the merged tree of scopes, so the plain one need not be kept. */
	bool drops_source = !has_stacks(study) && !study->source.serial;
	const struct tree *from = selected_tree(study, options & ~shapes, job);
	const struct tree *made =
		from ? keep_if_made(study, tree, from->traits, reshape(study, options, from, job))
		     : NULL;

	if (drops_source && (options & TREE_MERGED))
		tree_free(&study->source);
	return made;
}
