/* Declares the steps that solve a system: first what follows for certain, and then a fit. */
#ifndef PGO_BINARY_CODE_SOLVER_SOLVER_H
#define PGO_BINARY_CODE_SOLVER_SOLVER_H

#include "src/base/bitset.h"
#include "src/binary/code/equations/system.h"

#define SOLVING "Working out the counts of calls"

/* What is left of an equation once the known variables are put in. */
struct remainder {
	double constant;
	uint32_t positive, negative; /* how many unknown variables have a factor of each sign */
	uint32_t guards;             /* how many guards are not known to be 0 */
	bool doubtful, queued;
};

struct solver {
	struct equation_system *system;
	struct program *program;
	struct job *job;
	/* It is STATE_EXACT while only what is certain may be used. Otherwise every equation is
	 * believed, and a count that would be negative becomes 0. */
	enum variable_state state;
	size_t contradictions;
	bool pad_contradicted;  /* One involves a routine with landing pads. */
	uint64_t *contradicted; /* a bitset of the routines that they involve */

	struct remainder *remainders;
	/* The terms of variable v are the mentions from first_mention[v] to that of v + 1. */
	uint32_t *first_mention;
	struct mention {
		uint32_t equation;
		int32_t factor;
	} * mentions;
	uint32_t *queue;
	size_t queued;
	bool *network_changed;
	VEC(struct junction) junctions;
};

bool solver_start(struct solver *solver);
void solver_free(struct solver *solver);
/* Makes every variable unknown, and distrusts the equations of unreliable routines. */
void solver_reset(struct solver *solver);
/* From now on, believe every equation. */
void solver_believe_all(struct solver *solver);
void solver_assign(struct solver *solver, uint32_t index, double value);
void solver_contradict(struct solver *solver, uint32_t routine);
/* Assigns all that follows from the variables that are known. */
bool solver_propagate(struct solver *solver);
/* Assigns what follows from the shape of a network. Returns false only if memory runs out. */
bool solve_network(struct solver *solver, const struct network *network);
/* Estimates the variables that are still unknown. */
bool solver_fit(struct solver *solver);
/* Makes sure that whatever ran is reached by edges and calls that ran. */
bool connect_estimates(struct equation_system *system, const struct program *program,
		       struct job *job);

#endif
