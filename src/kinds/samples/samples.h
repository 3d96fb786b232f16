/* The operations of sample profiles. */
#ifndef PGO_KINDS_SAMPLES_SAMPLES_H
#define PGO_KINDS_SAMPLES_SAMPLES_H

#include "src/kinds/kind.h"

bool samples_build_tree(const struct data_set *data, bool by_file, struct tree *tree,
			struct job *job);
bool samples_rank(const struct data_set *data, const struct stack_trees *trees,
		  struct ranking *ranking, struct job *job);
bool samples_index_names(const struct data_set *data, struct name_index *index, struct job *job);
bool samples_find_uses(struct data_set *data, name_id name, struct name_uses *uses,
		       struct job *job);

#endif
