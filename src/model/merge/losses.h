/* Records the counts that were left out or are implausible. Findings and exports read this list. */
#ifndef PGO_MODEL_MERGE_LOSSES_H
#define PGO_MODEL_MERGE_LOSSES_H

#include "src/base/buffer.h"
#include "src/model/profile.h"

/* Set the first three members and zero the rest. The losses go into the profile's `sources`. */
struct loss_log {
	struct pgo_profile *profile;
	uint32_t file;  /* the file being added, or NONE */
	uint32_t files; /* how many files it stands for, since repeats are summed beforehand */

	size_t implausible; /* how many implausible counts were added */
	struct index by_function;
	VEC(uint32_t) latest_files; /* by loss */
};

bool loss_add_mismatch(struct loss_log *log, name_id function, uint64_t amount, struct job *job);
/* Add the functions of `from` that have an implausible count. `names` maps its name ids to those of
 * the log's profile. It is NULL if `from` is that profile, and only then are the losses weighed. */
bool loss_add_implausible(struct loss_log *log, const struct pgo_profile *from,
			  const name_id *names, struct job *job);
void loss_log_free(struct loss_log *log);

/* Returns the sum of all counters and samples. */
uint64_t profile_total(const struct pgo_profile *profile);

/* Say how much was lost, and name the `most` largest losses with their files. It adds nothing if
 * there is no loss of that kind. */
void describe_losses(const struct pgo_profile *profile, enum loss_kind kind, size_t most,
		     struct buffer *out);

#endif
