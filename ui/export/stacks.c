#include "ui/export/stacks.h"

#include "formats/viewers/viewers.h"
#include "src/export/choice.h"

/* The caller frees `chosen`, which is NULL on failure. */
static struct stacks stacks_of(struct study *study, unsigned options, size_t limit, struct job *job)
{
	/* Names worked out one by one would fall back to another form if memory ran out. */
	bool named = catalog_fill(study_catalog(study), study_query(study)->form, job);
	const struct tree *tree = named ? study_tree(study, options, job) : NULL;

	return (struct stacks){ tree, tree ? choose_stacks(tree, limit, job) : NULL,
				study_catalog(study), study_query(study)->form };
}

bool export_folded(struct output *output, struct study *study, size_t limit)
{
	struct stacks stacks = stacks_of(study, TREE_MERGED, limit, output->job);
	bool ok = stacks.chosen && write_folded(output, &stacks);

	free(stacks.chosen);
	return ok;
}

static bool add_stacks(struct pprof *pprof, size_t column, struct study *study, size_t limit,
		       struct job *job)
{
	struct stacks stacks = stacks_of(study, 0, limit, job);
	bool ok = stacks.chosen && pprof_add(pprof, column, &stacks);

	free(stacks.chosen);
	return ok;
}

/* The caller's study keeps its metric, and the trees that views point into. */
static bool export_heap_pprof(struct output *output, const struct study *model, size_t limit)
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

	struct study *study = study_new(output->profile, output->job);
	struct pprof *pprof = study ? pprof_start(output, columns, count, preferred) : NULL;

	for (size_t i = 0; pprof && i < count; i++) {
		query.metric = metrics[i];
		if (!study_ask(study, &query, output->job) ||
		    !add_stacks(pprof, i, study, limit, output->job))
			break;
	}
	study_free(study);
	return pprof && pprof_finish(pprof);
}

bool export_pprof(struct output *output, struct study *study, size_t limit)
{
	if (output->data == DATA_HEAP)
		return export_heap_pprof(output, study, limit);

	struct pprof_metric column = { output->data == DATA_SAMPLES ? "weight" : "counts",
				       "count" };
	struct pprof *pprof = pprof_start(output, &column, 1, 0);

	if (pprof)
		add_stacks(pprof, 0, study, limit, output->job);
	return pprof && pprof_finish(pprof);
}
