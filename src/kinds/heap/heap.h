/* The operations of heap profiles. */
#ifndef PGO_KINDS_HEAP_HEAP_H
#define PGO_KINDS_HEAP_HEAP_H

#include "src/kinds/kind.h"

bool heap_describe_function(struct data_set *data, struct function_details *details,
			    struct job *job);
bool heap_count_lines(struct data_set *data, const uint64_t *folded, struct line_counts *lines,
		      struct job *job);

#endif
