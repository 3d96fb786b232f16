/* A comparison of two studies. Each result is worked out on first use and then kept. */
#ifndef PGO_COMPARE_COMPARISON_H
#define PGO_COMPARE_COMPARISON_H

#include "src/analysis/study.h"
#include "src/compare/pairing.h"
#include "src/compare/similarity.h"
#include "src/compare/tree_alignment.h"

struct comparison;

/* The studies must outlive it, and it follows changes to their queries. NULL on failure. */
struct comparison *comparison_new(struct study *base, struct study *new, bool exact_only,
				  struct job *job);
void comparison_free(struct comparison *comparison);

/* These return NULL on failure, and can be tried again. */
const struct matching *comparison_matching(struct comparison *comparison, struct job *job);
/* For each name of one side, the name that it is matched with on the other, or NONE. */
const name_id *comparison_partners(struct comparison *comparison, enum side_index side,
				   struct job *job);
/* Folded but not filtered. It lives until a study's query changes. */
const struct pairing *comparison_pairing(struct comparison *comparison, struct job *job);
/* The same with one pair per short name, whose status goes by weight alone. */
const struct pairing *comparison_groups(struct comparison *comparison, struct job *job);
/* The two trees that have these tree options, aligned. It lives until a study's query changes, or
 * until a call with other options. Siblings of one name are always merged. */
const struct alignment *comparison_tree(struct comparison *comparison, unsigned options,
					struct job *job);
/* LLVM's program similarity, where similarity_applies(). */
const double *comparison_similarity(struct comparison *comparison, struct job *job);

/* Where the names of one of its studies come from. With a NULL comparison, none is borrowed. */
bool comparison_names(struct comparison *comparison, const struct study *study,
		      struct name_source *names, struct job *job);

#endif
