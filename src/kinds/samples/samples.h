/* The operations of sample profiles. */
#ifndef PGO_KINDS_SAMPLES_SAMPLES_H
#define PGO_KINDS_SAMPLES_SAMPLES_H

#include "src/kinds/kind.h"

/* Whether the profiled binary had inlined a frame into its caller. Without attributes, a nested
 * frame was inlined and a context was called. But LLVM's pre-inliner also nests a called frame that
 * the next build should inline, and gives it only that attribute. */
static inline bool samples_was_inlined(const struct sample_set *set, uint32_t frame, bool nested)
{
	unsigned attributes = sample_metadata(set, frame).attributes;

	return (attributes & ATTRIBUTE_WAS_INLINED) ||
	       (nested && !(attributes & ATTRIBUTE_SHOULD_INLINE));
}

/* Returns the record that holds a frame. */
const struct sample_record *samples_record_of(const struct sample_set *set, uint32_t frame);

/* Replaces the tree's nodes by the frames of the records from `first` up to `end`. It ignores the
 * callers of a context. */
bool samples_copy_records(struct tree *tree, const struct sample_set *set, size_t first, size_t end,
			  struct job *job);

bool samples_find_calls(struct data_set *data, struct call_graph *graph, struct job *job);
bool samples_find_frame_calls(struct data_set *data, struct call_graph *graph, struct job *job);
bool samples_build_tree(const struct data_set *data, bool by_file, struct tree *tree,
			struct job *job);
size_t samples_list_calls(const struct data_set *data, uint32_t origin, struct frame_call *calls);
bool samples_list_facts(const struct data_set *data, struct facts *facts, struct job *job);
bool samples_can_rank_without_tree(const struct data_set *data);
bool samples_rank(const struct data_set *data, const struct stack_trees *trees,
		  struct ranking *ranking, struct job *job);
bool samples_describe_function(struct data_set *data, struct function_details *details,
			       struct job *job);
const char *samples_why_no_lines(const struct data_set *data);
bool samples_count_lines(struct data_set *data, const uint64_t *folded, struct line_counts *lines,
			 struct job *job);
bool samples_index_names(const struct data_set *data, struct name_index *index, struct job *job);
bool samples_find_uses(struct data_set *data, name_id name, struct name_uses *uses,
		       struct job *job);

#endif
