/* The call sites of a profile, as `pgoview calls` lists them. */
#ifndef PGO_ANALYSIS_CALL_SITES_H
#define PGO_ANALYSIS_CALL_SITES_H

#include "src/kinds/kind.h"

/* The calls of one function from one site in one host, over all the contexts of that host. */
struct call_site {
	struct graph_call call; /* Its file is in `files`, and a foreign callee in `symbols`. */
	name_id caller;         /* the function whose source makes the call, or NONE */
	name_id host;           /* the out-of-line function whose code holds it, or NONE */
};

/* All zeros is an empty list. It is in no particular order. */
struct call_sites {
	VEC(struct call_site) rows;
	struct names files, symbols;
	struct catalog *symbol_catalog;
	const struct call_graph *graph;
};

/* The graph must have the calls of its frames too, and outlive the list. The caller frees the
 * list, after a failure too. */
bool call_sites_list(struct call_sites *sites, const struct call_graph *graph,
		     const struct data_set *set, struct job *job);
void call_sites_free(struct call_sites *sites);

#endif
