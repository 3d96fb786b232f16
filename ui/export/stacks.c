#include "ui/export/stacks.h"

#include "formats/viewers/viewers.h"
#include "src/analysis/export_selection.h"
#include "ui/export/export.h"

/* What all stacks of one export share. */
struct stack_source {
	const struct settings *settings;
	struct label *labels;
	struct arena arena;
	struct job *job;
};

/* A heap's frames are all named, since each metric gives weight to others. */
static void choose_names(struct label *labels, struct study *study, const struct tree *tree)
{
	const struct heap_set *heap = &study_profile(study)->heap;
	struct catalog *catalog = study_catalog(study);

	for (size_t i = 0; study_query(study)->data == DATA_HEAP && i < heap->frames.len; i++)
		labels[heap->frames.at[i].name].name =
			(struct name_ref){ catalog, heap->frames.at[i].name };
	for (uint32_t i = 0; i < tree_size(tree); i++) {
		const struct node *node = &tree->nodes.at[i];

		if (node->total && node_is_function(node))
			labels[node->name].name = (struct name_ref){ catalog, node->name };
	}
}

/* Viewers add up the frames that read alike, which only grouping asks for. */
static bool label_names(struct stack_source *source, struct study *study, const struct tree *tree)
{
	size_t count = names_count(&study_profile(study)->names);
	enum name_form form = study_query(study)->form;
	bool by_short_name = source->settings->grouped &&
			     !profile_counters(study_profile(study), study_query(study)->data);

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

	options |= source->settings->grouped ? TREE_BY_FILE : 0;
	/* Names worked out one by one would fall back to another form if memory ran out. */
	if (catalog_fill(stacks.catalog, stacks.form, source->job) &&
	    (stacks.tree = study_tree(study, options, source->job)) &&
	    label_names(source, study, stacks.tree))
		stacks.chosen =
			choose_stacks(stacks.tree, export_limit(source->settings), source->job);
	stacks.labels = source->labels;
	return stacks;
}

bool export_folded(struct output *output, struct study *study, const struct settings *settings)
{
	struct stack_source source = { settings, .job = output->job };
	struct stacks stacks =
		stacks_of(&source, study, settings->invert ? TREE_INVERTED : TREE_MERGED);
	bool ok = stacks.chosen && write_folded(output, &stacks);

	if (ok && stacks.tree->cut_depth)
		output_note(output,
			    "the stacks are too deep to invert whole: they end after %zu frames",
			    stacks.tree->cut_depth);
	free(stacks.chosen);
	source_free(&source);
	return ok;
}

static bool add_stacks(struct pprof *pprof, size_t column, struct stack_source *source,
		       struct study *study)
{
	struct stacks stacks = stacks_of(source, study, 0);
	bool ok = stacks.chosen && pprof_add(pprof, column, &stacks);

	free(stacks.chosen);
	return ok;
}

/* The caller's study keeps its metric, and the trees that views point into. */
static bool export_heap_pprof(struct output *output, const struct study *model,
			      struct stack_source *source)
{
	struct query query = *study_query(model);
	struct pprof_metric columns[METRICS];
	enum metric metrics[METRICS];
	size_t count = 0, preferred = 0;

	for (enum metric metric = 0; metric < METRICS; metric++) {
		bool in_bytes = metric == METRIC_BYTES || metric == METRIC_COLD_BYTES;

		if (metric == query.metric)
			preferred = count;
		else if (!heap_has_metric(&output->profile->heap, metric))
			continue;
		metrics[count] = metric;
		columns[count++] =
			(struct pprof_metric){ metric_name(metric), in_bytes ? "bytes" : "count" };
	}

	struct study *study = study_new(output->profile, NULL, output->job);
	struct pprof *pprof = study ? pprof_start(output, columns, count, preferred) : NULL;

	for (size_t i = 0; pprof && i < count; i++) {
		query.metric = metrics[i];
		if (!study_ask(study, &query, output->job) || !add_stacks(pprof, i, source, study))
			break;
	}
	study_free(study);
	return pprof && pprof_finish(pprof);
}

static bool export_plain_pprof(struct output *output, struct study *study,
			       struct stack_source *source)
{
	struct pprof_metric column = { output->data == DATA_SAMPLES ? "weight" : "counts",
				       "count" };
	struct pprof *pprof = pprof_start(output, &column, 1, 0);

	if (pprof)
		add_stacks(pprof, 0, source, study);
	return pprof && pprof_finish(pprof);
}

bool export_pprof(struct output *output, struct study *study, const struct settings *settings)
{
	struct stack_source source = { settings, .job = output->job };
	bool ok = output->data == DATA_HEAP ? export_heap_pprof(output, study, &source)
					    : export_plain_pprof(output, study, &source);

	source_free(&source);
	return ok;
}
