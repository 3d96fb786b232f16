/* A study is one profile under the user's query, with the results worked out so far. */
#ifndef PGO_ANALYSIS_STUDY_H
#define PGO_ANALYSIS_STUDY_H

#include "src/analysis/call_sites.h"
#include "src/analysis/check/check.h"
#include "src/model/summary/summary.h"
#include "src/names/pattern.h"
#include "src/trees/calls/call_tree.h"

enum pattern_role {
	PATTERN_FILTER,
	PATTERN_EXCLUDE,
	PATTERN_FOLD,
	PATTERN_ROLES,
};

struct query {
	enum data_id data; /* DATA_SETS, or a set that the profile lacks, chooses its first */
	enum metric metric;
	struct heap_thresholds thresholds;
	enum name_form form;
	const char *patterns[PATTERN_ROLES]; /* NULL or "" for none */
	bool fold_by_calls; /* The ranking folds a function into its callers in the call tree. */
	enum ran_filter
		ran;     /* It narrows the list of functions and the trees of scopes and files. */
	bool in_folders; /* The tree of files has folders. */
};

enum tree_option {
	TREE_INVERTED = 1 << 0,
	TREE_MERGED = 1 << 1,  /* siblings of one name are one node */
	TREE_BY_FILE = 1 << 2, /* scopes are source files, not namespaces */
	TREE_BY_CALLS = 1 << 3,
	TREE_BY_INLINING = 1 << 4, /* the frames of the call graph, even without TRAIT_STACKS */
	TREE_UNFILTERED = 1 << 5,  /* ignore the filter, but not the exclusion or the fold */
	/* A large inverted tree without a filter may leave out what lies beneath its light roots.
	 */
	TREE_ABRIDGED = 1 << 6,
};

/* For each role, a bitset of the names that its pattern matches, or NULL if it has no pattern. */
struct matches {
	const uint64_t *names[PATTERN_ROLES];
};

struct study;

/* The profile and the binary, which may be NULL, must outlive the study. NULL on failure. */
struct study *study_new(struct pgo_profile *profile, struct binary *binary, struct job *job);
void study_free(struct study *study);
/* Counts the functions that only the binary has as not run. It adds their names to the profile and
 * replaces the catalog, so call it straight after study_new(). Free the study if it fails. */
bool study_add_omitted(struct study *study, struct job *job);
/* Undoes that. A comparison must not mistake a function of the binary for one of the profile. */
void study_drop_omitted(struct study *study);

/* Copies the query, and frees the results that it makes out of date. It works nothing out. */
bool study_ask(struct study *study, const struct query *query, struct job *job);

struct pgo_profile *study_profile(const struct study *study);
struct catalog *study_catalog(const struct study *study);
/* The current query. Its `data` is the data set that is really used. */
const struct query *study_query(const struct study *study);
/* The data set that the query chose, and its traits. */
struct data_set *study_data(struct study *study);
unsigned study_traits(const struct study *study);
/* Any other data set, by its id or as the first that has a trait. It may be empty. */
struct data_set *study_data_set(struct study *study, enum data_id id);
struct data_set *study_data_with(struct study *study, enum trait trait);
/* Returns NULL if the query has no such pattern. */
struct pattern *study_pattern(const struct study *study, enum pattern_role role);
/* A number that stands for the filter of a tree with these options, or 0 if it has no filter. */
uint32_t study_filter_hash(const struct study *study, unsigned options);
/* A number that changes whenever the ranking's weights may have changed. */
unsigned study_weights_version(const struct study *study);

/* Each of these works its result out on first use and keeps it until the query changes.
 * It returns NULL on failure, and can be tried again. */
const struct matches *study_matches(struct study *study, struct job *job);
/* The ranking is folded but not filtered. Grouped, it has one row for each short name. */
const struct ranking *study_ranking(struct study *study, bool grouped, struct job *job);
const struct tree *study_tree(struct study *study, unsigned options, struct job *job);
/* From the next study_tree() on, an abridged tree has all that lies beneath this function's root.
 */
bool study_complete_root(struct study *study, name_id name, struct job *job);
/* The heap with its sites. If `folded`, a site is a call of the wrappers that the query folds. */
const struct heap_set *study_heap(struct study *study, bool folded, struct job *job);
/* This tree is folded, but neither the filter nor the exclusion narrows it. */
const struct tree *study_folded_tree(struct study *study, unsigned options, struct job *job);
/* No pattern changes these three. */
const struct call_graph *study_call_graph(struct study *study, struct job *job);
const struct call_tree *study_call_tree(struct study *study, struct job *job);
const struct call_sites *study_call_sites(struct study *study, struct job *job);
const struct heat_thresholds *study_heat(struct study *study, struct job *job);
/* Finds only the thresholds that class this count. If it is hot, `cold` may stay 0, which is much
 * quicker. */
const struct heat_thresholds *study_heat_for(struct study *study, uint64_t count, struct job *job);

/* All findings, and what the binary's compiler would ignore. No pattern changes it. */
const struct check *study_check(struct study *study, struct job *job);

/* Lists where a name occurs in any data set, whatever the query. */
bool study_name_uses(struct study *study, name_id name, struct name_uses *uses, struct job *job);

/* Whether a list shows this function. */
static inline bool matches_keep(const struct matches *matches, name_id name)
{
	const uint64_t *filter = matches->names[PATTERN_FILTER];

	return (!filter || bitset_has(filter, name)) &&
	       !bitset_has(matches->names[PATTERN_EXCLUDE], name);
}

#endif
