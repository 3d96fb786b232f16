/* The operations of counter profiles, most of which traces use too. */
#ifndef PGO_KINDS_COUNTERS_COUNTERS_H
#define PGO_KINDS_COUNTERS_COUNTERS_H

#include "src/kinds/kind.h"

unsigned counters_traits(const struct data_set *data);
bool counters_take_inventory(struct data_set *data, struct inventory *inventory, struct job *job);
bool counters_build_tree(const struct data_set *data, bool by_file, struct tree *tree,
			 struct job *job);
bool counters_find_calls(struct data_set *data, struct call_graph *graph, struct job *job);
bool counters_find_code_calls(struct data_set *data, const struct code_counts *code,
			      struct call_graph *graph, struct job *job);
bool counters_rank(const struct data_set *data, const struct stack_trees *trees,
		   struct ranking *ranking, struct job *job);
bool counters_describe_function(struct data_set *data, struct function_details *details,
				struct job *job);
bool counters_index_names(const struct data_set *data, struct name_index *index, struct job *job);
bool counters_find_uses(struct data_set *data, name_id name, struct name_uses *uses,
			struct job *job);
bool counters_list_facts(const struct data_set *data, struct facts *facts, struct job *job);
bool counters_visit_lookups(const struct data_set *data, lookup_visitor *visit, void *context,
			    struct job *job);

bool counters_count_lines(struct data_set *data, const uint64_t *folded, struct line_counts *lines,
			  struct job *job);
/* Adds the lines to details that have their counters. A binary that is of no use adds none. */
bool counters_describe_lines(struct data_set *data, struct function_details *details,
			     struct job *job);

/* Returns why the binary's code cannot be analysed, as a sentence, or NULL. It is quick, so it
 * knows of damage, or of a binary from another build, only once the analysis has failed. */
const char *counters_code_obstacle(const struct data_set *data);
/* Analyses the code of the data set's binary on first use. It returns NULL on failure. */
const struct code_counts *counters_code(struct data_set *data, struct job *job);
/* The same for a caller that can do without. An obstacle is no failure, but `code` is NULL. */
bool counters_try_code(struct data_set *data, const struct code_counts **code, struct job *job);

/* Whether a binary has a coverage mapping for these counters. It is quick, and the mapping may be
 * damaged. */
bool counters_are_mapped(const struct data_set *data);
/* Reads the mapping on first use. If there is none, or it is damaged, that is no failure, but
 * `coverage` is NULL. The data set's `coverage_error` then says what the damage is. */
bool counters_try_coverage(struct data_set *data, const struct coverage **coverage,
			   struct job *job);

/* Returns what the mapping, which must have been read, has for a record, or NULL. */
const struct mapped_function *counters_mapped_function(const struct data_set *data,
						       const struct counter_record *record);
bool counters_count_mapped_lines(struct data_set *data, const struct coverage *coverage,
				 struct line_counts *lines, struct job *job);
/* Adds nothing to the details if no mapping has the function. */
bool counters_describe_mapped(struct data_set *data, struct function_details *details,
			      struct job *job);
const char *counters_why_no_lines(const struct data_set *data);

/* Returns the largest size in the bucket of memory operations that starts at `size`, or UINT64_MAX
 * if it has no end. The `old` buckets, of LLVM 11 and before, are 0 to 8, up to 8191, and more. */
uint64_t memop_bucket_end(uint64_t size, bool old);

#endif
