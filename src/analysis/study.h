/* One profile under the user's current question. Each result is worked out on first use, and kept
 * until the part of the query that it depends on changes. */
#ifndef PGO_ANALYSIS_STUDY_H
#define PGO_ANALYSIS_STUDY_H

#include "src/analysis/ranking.h"
#include "src/base/bitset.h"
#include "src/kinds/name_index.h"
#include "src/model/heap/weigh.h"
#include "src/model/summary/summary.h"
#include "src/names/pattern.h"
#include "src/trees/tree.h"

enum pattern_role {
	PATTERN_FILTER,
	PATTERN_EXCLUDE,
	PATTERN_FOLD,
	PATTERN_ROLES,
};

struct query {
	enum data_id data; /* one that the profile lacks, or DATA_SETS, means its first */
	enum metric metric;
	struct heap_thresholds thresholds;
	enum name_form form;
	const char *patterns[PATTERN_ROLES]; /* NULL or "" for none */
};

enum tree_option {
	TREE_INVERTED = 1 << 0,
	TREE_MERGED = 1 << 1,     /* siblings of one name are one node */
	TREE_BY_FILE = 1 << 2,    /* counters: scopes are source files, not namespaces */
	TREE_UNFILTERED = 1 << 3, /* ignore the filter, but not the exclusion or the fold */
};

/* Bitsets of names, by role; NULL where there is no pattern. */
struct matches {
	const uint64_t *names[PATTERN_ROLES];
};

struct study;

/* The profile must outlive the study. */
struct study *study_new(struct pgo_profile *profile, struct job *job);
void study_free(struct study *study);
/* Copies the query. Quick: it only forgets results, which ends the life of pointers to them. */
bool study_ask(struct study *study, const struct query *query, struct job *job);

struct pgo_profile *study_profile(const struct study *study);
struct catalog *study_catalog(const struct study *study);
/* With `data` resolved. */
const struct query *study_query(const struct study *study);
/* NULL if there is none. */
struct pattern *study_pattern(const struct study *study, enum pattern_role role);
/* Changes whenever the ranking's weights may have. */
unsigned study_weights_version(const struct study *study);

/* These return NULL on failure, and can be tried again. */
const struct matches *study_matches(struct study *study, struct job *job);
/* Folded but not filtered. Grouped, it has one row per short name. */
const struct ranking *study_ranking(struct study *study, bool grouped, struct job *job);
const struct tree *study_tree(struct study *study, unsigned options, struct job *job);
const struct heat_thresholds *study_heat(struct study *study, struct job *job);
/* Enough to class this one count: if it is hot, `cold` may be 0. That is much quicker. */
const struct heat_thresholds *study_heat_for(struct study *study, uint64_t count, struct job *job);
/* Whatever the query. */
const struct name_index *study_name_index(struct study *study, enum data_id data, struct job *job);

/* Whether a list shows this function. */
static inline bool matches_keep(const struct matches *matches, name_id name)
{
	const uint64_t *filter = matches->names[PATTERN_FILTER];

	return (!filter || bitset_has(filter, name)) &&
	       !bitset_has(matches->names[PATTERN_EXCLUDE], name);
}

#endif
