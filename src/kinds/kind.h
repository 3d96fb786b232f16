/* A data set, its traits, and the table of operations that each kind of data provides. */
#ifndef PGO_KINDS_KIND_H
#define PGO_KINDS_KIND_H

#include "src/binary/code/code_counts.h"
#include "src/binary/coverage/coverage.h"
#include "src/binary/source_paths.h"
#include "src/kinds/facts.h"
#include "src/kinds/function.h"
#include "src/kinds/line_counts.h"
#include "src/kinds/name_index.h"
#include "src/kinds/name_uses.h"
#include "src/kinds/ran.h"
#include "src/model/heap/weigh.h"
#include "src/names/catalog.h"
#include "src/trees/call_graph.h"
#include "src/trees/ranking.h"

#define FINDING_CALLS "Finding calls"

/* What a data set can tell. Code above src/kinds tests these, and never which kind it has. */
enum trait {
	/* Its weights belong to call stacks, so a function has a total and can be folded into its
	 * caller. Without this trait, its tree groups functions by namespace or by file. */
	TRAIT_STACKS = 1 << 0,
	TRAIT_CALLS = 1 << 1,   /* It knows the callers and callees of a function. */
	TRAIT_LINES = 1 << 2,   /* A location is a number of lines below the function's first. */
	TRAIT_PROBES = 1 << 3,  /* A location is the id of a pseudo probe. */
	TRAIT_COLUMNS = 1 << 4, /* A location has a column in place of a discriminator. */
	TRAIT_COUNTS = 1 << 5,  /* It has execution counts, which LLVM classes as hot or cold. */
	/* Its counts are samples. A function has a head count, call targets and inlined copies. */
	TRAIT_SAMPLED = 1 << 6,
	TRAIT_COUNTERS = 1 << 7,       /* A function has counter records, each with a hash. */
	TRAIT_ENTRY_COUNTS = 1 << 8,   /* Counter 0 of every record is its number of calls. */
	TRAIT_AFTER_INLINING = 1 << 9, /* Its counters were placed after inlining. */
	TRAIT_ALLOCATIONS = 1 << 10,   /* It lists allocations, weighed by a choice of metrics. */
	TRAIT_BYTES = 1 << 11,         /* Its weights are numbers of bytes. */
	TRAIT_CALL_ORDER = 1 << 12,    /* It has the order in which functions were first called. */
	TRAIT_MAPPED = 1 << 13,        /* A binary has a coverage mapping for its counters. */
};

/* One data set of a profile, with all that its operations need. It owns its last three fields. */
struct data_set {
	enum data_id id;
	enum data_id weighed_by; /* the data set that has its weights: itself, except for traces */
	const struct kind *kind;
	unsigned traits;

	struct pgo_profile *profile;
	const struct counter_set *counters; /* NULL without TRAIT_COUNTERS */
	const struct inventory *inventory;  /* It is empty without that trait. */
	struct catalog *catalog;
	struct binary *binary;      /* the profiled program, or NULL */
	struct source_paths *paths; /* the source files that its lines are in */
	enum metric metric; /* This and the thresholds matter only with TRAIT_ALLOCATIONS. */
	struct heap_thresholds thresholds;
	/* These two shape its trees of scopes and of files. */
	enum ran_filter ran; /* RAN_ANY without TRAIT_COUNTERS */
	bool in_folders;

	/* What the analysis of the binary's code found wrong. Both are empty until it has run. */
	struct pgo_error code_error;
	char code_warning[200];
	struct pgo_error coverage_error; /* why the coverage mapping could not be read */

	struct name_index index;   /* Read it through data_set_index(). */
	struct code_counts code;   /* Read it through counters_code(). */
	struct coverage *coverage; /* Read it through counters_try_coverage(). */
};

/* The trees that a data set with TRAIT_STACKS is ranked from. */
struct stack_trees {
	const struct tree *unfolded, *folded; /* They are the same tree if nothing is folded. */
	const uint64_t *folded_names;         /* a bitset, or NULL */
};

/* A call that was not inlined, and that the tree has no node for. */
struct frame_call {
	struct location site;
	struct call_target target;
};

/* Receives the names of one record. `inlined` marks a function inlined into the record's own. */
typedef void name_visitor(void *context, name_id name, bool inlined);

/* A counter record, a sample frame or the allocating function of a heap context. */
struct lookup_part {
	name_id name;
	uint64_t self;
	uint64_t hash; /* of a counter record or a frame with probes; else 0 */
	/* Its index. The parts from there up to `end` are inlined into it, and are visited next. */
	uint32_t copy, end;
	bool inlined;
};

/* Returns false, with the error in the job that the caller gave the operation, to stop. */
typedef bool lookup_visitor(void *context, const struct lookup_part *part);

/* An operation fills an empty result, which the caller frees after a failure too. */
struct kind {
	const char *weight_name; /* what other viewers are to call its weights */

	unsigned (*traits)(const struct data_set *set);
	/* Lists the functions that only the binaries have, and adds their names to the profile.
	 * NULL for a kind that cannot tell, or that takes its functions from another. */
	bool (*take_inventory)(struct data_set *set, struct inventory *inventory, struct job *job);
	/* `by_file` matters only without TRAIT_STACKS. The catalog must outlive the tree. */
	bool (*build_tree)(const struct data_set *set, bool by_file, struct tree *tree,
			   struct job *job);
	/* Returns how many calls the frame behind a node makes, and stores them unless `calls` is
	 * NULL. `origin` is the node's. NULL for a kind whose calls are all nodes. */
	size_t (*list_calls)(const struct data_set *set, uint32_t origin, struct frame_call *calls);
	/* Adds the calls to a graph. With TRAIT_STACKS, its `frames` are the tree that build_tree
	 * made. Otherwise this fills `own_frames`, with their totals and ends, and the caller sets
	 * the rest of that tree. It may be slow, so it runs only when a view needs calls. NULL
	 * for a kind whose calls all have a node. */
	bool (*find_calls)(struct data_set *set, struct call_graph *graph, struct job *job);
	/* Adds the calls that have a node of their own, which only a list of calls needs. NULL for
	 * a kind whose find_calls adds them too. */
	bool (*find_frame_calls)(struct data_set *set, struct call_graph *graph, struct job *job);
	/* Whether `rank` may be given no trees if nothing is folded, which saves their memory. NULL
	 * for a kind that always needs them, or never does. */
	bool (*can_rank_without_tree)(const struct data_set *set);
	bool (*rank)(const struct data_set *set, const struct stack_trees *trees,
		     struct ranking *ranking, struct job *job);
	/* Visits the names in one record, heap context or trace, and returns its weight. */
	uint64_t (*visit_names)(const struct data_set *set, size_t record, name_visitor *visit,
				void *context);
	/* Adds to a bitset of names the functions that must have a symbol in the binary. One that
	 * is only inlined needs none. NULL for a kind that takes its functions from another. */
	void (*mark_symbols)(const struct data_set *set, uint64_t *names);
	/* Adds the rows of the function and the copy that `details` names. Call it through
	 * data_set_describe(), which sorts them. */
	bool (*describe_function)(struct data_set *set, struct function_details *details,
				  struct job *job);
	/* Returns why the data set has no source lines, as a sentence, or NULL if it may have some.
	 * It is quick. The operation is NULL for a kind that always has lines. */
	const char *(*why_no_lines)(const struct data_set *set);
	/* The same for the calls that only a binary gives. NULL for a kind that needs none. */
	const char *(*why_no_calls)(const struct data_set *set);
	/* Counts every line. `folded` is a bitset of the names to fold into callers, or NULL.
	 * The operation is NULL for a kind that takes its weights from another. */
	bool (*count_lines)(struct data_set *set, const uint64_t *folded, struct line_counts *lines,
			    struct job *job);
	/* NULL for a kind whose other operations need no index. */
	bool (*index_names)(const struct data_set *set, struct name_index *index, struct job *job);
	/* Adds to the list. It returns false if the job fails, and also once the list is full. */
	bool (*find_uses)(struct data_set *set, name_id name, struct name_uses *uses,
			  struct job *job);
	/* Lists the flags and totals of the whole data set, which no pattern changes. */
	bool (*list_facts)(const struct data_set *set, struct facts *facts, struct job *job);
	/* Visits every part of the weight, under the name that a compiler looks it up by. */
	bool (*visit_lookups)(const struct data_set *set, lookup_visitor *visit, void *context,
			      struct job *job);
};

extern const struct kind counters_kind, samples_kind, heap_kind, traces_kind;

/* These three need TRAIT_COUNTERS. `struct inventory` says how functions are numbered. This count
 * leaves out the namesakes. */
static inline uint32_t data_set_functions(const struct data_set *set)
{
	return (uint32_t)(set->counters->records.len + set->inventory->omitted.len);
}

static inline bool data_set_omits(const struct data_set *set, uint32_t function)
{
	return function >= set->counters->records.len && function < data_set_functions(set);
}

static inline const struct counter_record *data_set_record(const struct data_set *set,
							   uint32_t function)
{
	size_t count = set->counters->records.len;

	if (function >= data_set_functions(set))
		function = set->inventory->namesakes.at[function - data_set_functions(set)];
	return function < count ? &set->counters->records.at[function]
				: &set->inventory->omitted.at[function - count];
}

/* Sets the kind and the traits from the other fields. Call it again when the metric changes. */
void data_set_choose_kind(struct data_set *set);
/* Builds the index on first use. It returns NULL on failure, and can be tried again. */
const struct name_index *data_set_index(struct data_set *set, struct job *job);
/* `copy` is a sample frame or a counter record. If it is not the function's, all copies are
 * described. Free the result with details_free(), after a failure too. */
bool data_set_describe(struct data_set *set, name_id name, uint32_t copy,
		       struct function_details *details, struct job *job);

#endif
