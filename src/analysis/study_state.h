/* The inside of a study, which only study.c and study_trees.c see. */
#ifndef PGO_ANALYSIS_STUDY_STATE_H
#define PGO_ANALYSIS_STUDY_STATE_H

#include "src/analysis/study.h"

enum {
	TREE_VARIANTS = TREE_ABRIDGED << 1,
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
	VEC(name_id) completed_roots;        /* of abridged trees */
	struct ranking rankings[2];          /* plain and grouped */
	bool ranked[2];
	struct heap_set folded_heap;
	struct heat_thresholds heat;
	enum heat_stage heat_stage;
	struct check check;
};

/* Finds the names that one pattern matches, unless that has been done. */
bool study_match(struct study *study, enum pattern_role role, struct job *job);
/* Returns the tree that no pattern has changed, or NULL on failure. */
const struct tree *study_source_tree(struct study *study, unsigned options, struct job *job);

static inline bool has_stacks(const struct study *study)
{
	return study_traits(study) & TRAIT_STACKS;
}

#endif
