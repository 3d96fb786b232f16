/* One function of a sample or heap profile: where its weight comes from, and where it goes. */
#ifndef PGO_ANALYSIS_FUNCTION_USAGE_H
#define PGO_ANALYSIS_FUNCTION_USAGE_H

#include "src/analysis/study.h"
#include "src/kinds/relations.h"

/* All zeros is an empty one. Each table says what its keys hold, and is in the order given. */
struct usage {
	/* Over all copies. */
	struct relations callers; /* name and site; by count, in the heap by weight */
	struct relations hosts;   /* samples: the name of the record that it lies in; by weight */
	size_t copies, inlined_copies; /* sample frames */
	uint64_t head;                 /* of its own records */
	bool has_head;
	uint64_t total;

	/* Over all copies, or for the chosen one. */
	struct relations callees; /* name and site; by weight. In the heap NONE is an allocation. */
	struct relations lines;   /* samples: site; by site */
	struct relations targets; /* samples: name and site of each call target; by site */
	struct relations below;   /* an offset alone, with the weight of all its callees; by site */
	uint64_t chosen_total, chosen_self;
	struct relations
		path; /* from the chosen copy outwards: each inliner or caller, and its site */
};

/* Of the study's data set, which must be samples or the heap. `copy` is one of the function's
 * sample frames, or NONE for all. Free the result after a failure too. */
bool usage_find(struct usage *usage, struct study *study, name_id name, uint32_t copy,
		struct job *job);
void usage_free(struct usage *usage);

/* Whether so few calls were recorded that a missing caller means nothing. */
bool samples_lack_calls(const struct sample_set *set);
/* Where in its record's own function a frame lies. False for that function itself. */
bool sample_outermost_site(const struct sample_set *set, uint32_t frame, struct location *site);

#endif
