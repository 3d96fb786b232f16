/* Writes frame trees in the formats of other profile viewers. */
#ifndef PGO_FORMATS_VIEWERS_VIEWERS_H
#define PGO_FORMATS_VIEWERS_VIEWERS_H

#include "formats/writer.h"
#include "src/names/labels.h"
#include "src/trees/tree.h"

/* Each chosen node is the leaf of one stack, whose weight is the node's self weight. */
struct stacks {
	const struct tree *tree;
	uint64_t *chosen;
	struct catalog *catalog;
	enum name_form form;
	const struct label *labels; /* by name; NULL if names are written as they are */
};

/* Write one line for each stack, root first, for flamegraph.pl, inferno and speedscope. */
bool write_folded(struct output *output, const struct stacks *stacks);

struct pprof_metric {
	const char *name, *unit;
};

struct pprof;

/* Start a gzipped profile.proto, with one sample type for each metric. Returns NULL on failure. */
struct pprof *pprof_start(struct output *output, const struct pprof_metric *metrics, size_t count,
			  size_t preferred);
/* The tree is not needed afterwards. */
bool pprof_add(struct pprof *pprof, size_t metric, const struct stacks *stacks);
/* Ends the output unless its job has failed, and always frees the writer. */
bool pprof_finish(struct pprof *pprof);

/* The result is not escaped, and is never empty. */
static inline struct text stack_frame_name(const struct stacks *stacks, const struct node *node)
{
	struct text name;

	if (!node_is_function(node))
		name = names_text(&stacks->tree->scopes, node->name);
	else if (stacks->labels)
		name = stacks->labels[node->name].text;
	else
		name = catalog_display(stacks->catalog, node->name, stacks->form);
	return name.len ? name : TEXT("(unnamed)");
}

#endif
