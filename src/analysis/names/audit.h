/* An audit checks every name of a profile, to find which are suspect and how much they weigh. */
#ifndef PGO_ANALYSIS_NAMES_AUDIT_H
#define PGO_ANALYSIS_NAMES_AUDIT_H

#include "src/analysis/names/suggest.h"
#include "src/analysis/study.h"
#include "src/binary/binary.h"

/* All zeros is an audit that is not filled. */
struct audit {
	size_t names;                 /* how many the profile has */
	VEC(struct suspect) suspects; /* bad or missing from the binary; sorted by name id */
	uint64_t *missing;            /* a bitset of names; NULL without a binary */
	struct names *binary_names;   /* or NULL */
	bool filled;

	uint64_t *selves; /* by name; NULL until audit_weigh() */
	uint64_t whole;
	unsigned weights_version;
};

/* These two do nothing while their results are current, and can be tried again after a failure. */
bool audit_fill(struct audit *audit, struct study *study, struct job *job);
bool audit_weigh(struct audit *audit, struct study *study, struct job *job);
void audit_free(struct audit *audit);

/* Returns NULL if the name is not a suspect. */
const struct suspect *audit_suspect(const struct audit *audit, name_id name);

struct audit_totals {
	size_t names, bad, broken, unchecked, missing;
	size_t by_language[LANGUAGES][VERDICTS];
	uint64_t bad_weight, missing_weight;
};

/* Counts the names that the filter and the exclusion keep. Weights are 0 before audit_weigh(). The
 * counts of bad names need only catalog_judge_all(), so for those the audit may be empty. */
struct audit_totals audit_total(const struct audit *audit, struct study *study,
				const struct matches *matches);

#endif
