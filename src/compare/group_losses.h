/* Carries what was found about each function over to the group that has its short name. */
#ifndef PGO_COMPARE_GROUP_LOSSES_H
#define PGO_COMPARE_GROUP_LOSSES_H

#include "src/compare/pairing.h"

/* Makes each group lose the overlap that its functions lose. A group reads stale or renamed if such
 * functions have more than half of its weight in the base. Call it before pair_list_finish(). */
bool charge_groups(struct pairing *groups, const struct pairing *functions, struct job *job);

#endif
