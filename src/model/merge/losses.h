/* Records the counts that a merge leaves out or finds implausible, and describes them. */
#ifndef PGO_MODEL_MERGE_LOSSES_H
#define PGO_MODEL_MERGE_LOSSES_H

#include "src/base/buffer.h"
#include "src/model/profile.h"

/* The ids of the warnings, which also name the losses of each kind. */
#define MISMATCHED_RECORDS "mismatched-records"
#define IMPLAUSIBLE_COUNT "implausible-count"

/* Set the first three members and zero the rest. The losses go into the profile's `sources`. */
struct loss_log {
	struct pgo_profile *profile;
	uint32_t file;  /* the file being added, or NONE */
	uint32_t files; /* how many files it stands for, since repeats are summed beforehand */

	struct index by_function;
	VEC(uint32_t) latest_files; /* by loss */
};

bool loss_add(struct loss_log *log, enum loss_kind kind, name_id function, uint64_t amount,
	      struct job *job);
/* Add the functions of `from` with an implausible count of at most `most`. `names` maps its name
 * ids to those of the log's profile, unless it is NULL. */
bool loss_add_implausible(struct loss_log *log, const struct pgo_profile *from,
			  const name_id *names, uint64_t most, struct job *job);
void loss_log_free(struct loss_log *log);

/* Returns the sum of all counters and samples. */
uint64_t profile_total(const struct pgo_profile *profile);

/* Say how much was lost, and name the `most` largest losses with their files. It adds nothing if
 * there is no loss of that kind. */
void describe_losses(const struct pgo_profile *profile, enum loss_kind kind, size_t most,
		     struct buffer *out);
bool warn_of_losses(struct pgo_profile *profile, struct job *job);

#endif
