/* Exports the study's tree as folded stacks, as a flame graph or as a pprof profile. */
#include "ui/export/writers.h"

#include "formats/viewers/viewers.h"
#include "src/analysis/export_selection.h"
#include "ui/export/svg.h"
#include "ui/session/tree_choice.h"

/* What all stacks of one export share. */
struct stack_source {
	const struct settings *settings;
	struct label *labels;
	struct arena arena;
	struct job *job;
};

/* Every heap frame gets a label, since a frame without weight may have some by another metric. */
static void choose_names(struct label *labels, struct study *study, const struct tree *tree)
{
	const struct heap_set *heap = &study_profile(study)->heap;
	struct catalog *catalog = study_catalog(study);

	for (size_t i = 0; (study_traits(study) & TRAIT_ALLOCATIONS) && i < heap->frames.len; i++)
		labels[heap->frames.at[i].name].name =
			(struct name_ref){ catalog, heap->frames.at[i].name };
	for (uint32_t i = 0; i < tree_size(tree); i++) {
		const struct node *node = &tree->nodes.at[i];

		if (node->total && node_is_function(node))
			labels[node->name].name = (struct name_ref){ catalog, node->name };
	}
}

/* Viewers add up frames of the same name, so names are kept distinct unless --group is given. */
static bool label_names(struct stack_source *source, struct study *study, const struct tree *tree)
{
	size_t count = names_count(&study_profile(study)->names);
	enum name_form form = study_query(study)->form;
	bool by_short_name = source->settings->grouped && (tree->traits & TRAIT_STACKS);

	if (source->labels || form == NAME_RAW || by_short_name)
		return true;
	source->labels = array_new(count, sizeof *source->labels);
	if (!source->labels)
		return job_no_memory(source->job);
	choose_names(source->labels, study, tree);
	return labels_tell_apart(source->labels, count, form, &source->arena, source->job);
}

static void source_free(struct stack_source *source)
{
	free(source->labels);
	arena_free(&source->arena);
}

/* The caller frees `chosen`, which is NULL on failure. */
static struct stacks stacks_of(struct stack_source *source, struct study *study, unsigned options)
{
	struct stacks stacks = { .catalog = study_catalog(study),
				 .form = study_query(study)->form };

	options |= tree_by_options(source->settings->by);
	/* Names worked out one by one would fall back to another form if memory ran out. */
	if (catalog_fill(stacks.catalog, stacks.form, source->job) &&
	    (stacks.tree = study_tree(study, options, source->job)) &&
	    label_names(source, study, stacks.tree))
		stacks.chosen =
			choose_stacks(stacks.tree, export_limit(source->settings), source->job);
	stacks.labels = source->labels;
	return stacks;
}

/* The tree of a flame graph, whether it is drawn here or by another tool. */
static struct stacks flame_stacks(struct stack_source *source, struct study *study,
				  struct output *output)
{
	struct stacks stacks =
		stacks_of(source, study, source->settings->invert ? TREE_INVERTED : TREE_MERGED);

	if (stacks.chosen && stacks.tree->cut_depth)
		output_note(output,
			    "the stacks are too deep to invert whole: they end after %zu frames",
			    stacks.tree->cut_depth);
	return stacks;
}

bool export_folded(struct output *output, struct study *study, const struct settings *settings)
{
	struct stack_source source = { settings, .job = output->job };
	struct stacks stacks = flame_stacks(&source, study, output);
	bool ok = stacks.chosen && write_folded(output, &stacks);

	free(stacks.chosen);
	source_free(&source);
	return ok;
}

bool export_svg(struct output *output, struct study *study, const struct settings *settings)
{
	struct stack_source source = { settings, .job = output->job };
	struct stacks stacks = flame_stacks(&source, study, output);
	bool ok = stacks.chosen && write_svg(output, &stacks, study, settings);

	free(stacks.chosen);
	source_free(&source);
	return ok;
}

/* Lists a pprof sample type for each metric of the data set, or one if it has no metrics. */
static size_t list_metrics(struct data_set set, struct pprof_metric *columns, enum metric *metrics,
			   size_t *preferred)
{
	bool has_metrics = set.traits & TRAIT_ALLOCATIONS;
	enum metric chosen = set.metric;
	size_t count = 0;

	for (set.metric = 0; set.metric < METRICS; set.metric++) {
		if (set.metric == chosen)
			*preferred = count;
		else if (!has_metrics || !heap_has_metric(&set.profile->heap, set.metric))
			continue;
		data_set_choose_kind(&set);
		metrics[count] = set.metric;
		columns[count++] =
			(struct pprof_metric){ has_metrics ? metric_name(set.metric)
							   : set.kind->weight_name,
					       set.traits & TRAIT_BYTES ? "bytes" : "count" };
	}
	return count;
}

bool export_pprof(struct output *output, struct study *study, const struct settings *settings)
{
	struct stack_source source = { settings, .job = output->job };
	struct query query = *study_query(study);
	struct pprof_metric columns[METRICS];
	enum metric metrics[METRICS];
	size_t preferred = 0,
	       count = list_metrics(*study_data(study), columns, metrics, &preferred);
	/* A change of metric frees a study's trees, and views may point into the caller's. */
	struct study *asked =
		count > 1 ? study_new(output->profile, study_data(study)->binary, output->job)
			  : study;
	struct pprof *pprof = asked ? pprof_start(output, columns, count, preferred) : NULL;

	for (size_t i = 0; pprof && i < count && job_ok(output->job); i++) {
		query.metric = metrics[i];
		if (!study_ask(asked, &query, output->job))
			break;

		struct stacks stacks = stacks_of(&source, asked, 0);

		if (stacks.chosen)
			pprof_add(pprof, i, &stacks);
		free(stacks.chosen);
	}
	if (asked != study)
		study_free(asked);

	bool ok = pprof && pprof_finish(pprof);

	source_free(&source);
	return ok;
}
