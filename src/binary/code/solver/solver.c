/* Decides which calls may not have returned, and runs the steps that solve the system. */
#include "src/binary/code/solver/solver.h"

enum {
	MOST_ATTEMPTS = 4,
	MOST_SWEEPS = 100,
};

/* What may have cut a call short in this run. */
struct hazards {
	bool exceptions; /* One was thrown. */
	bool callbacks;  /* A function that can be called through a pointer abandons its callers. */
};

static bool may_have_run(const struct equation_system *system, const struct call_site *call)
{
	const struct variable *runs =
		call->variable == NONE ? NULL : &system->variables.at[call->variable];

	return !runs || runs->state == STATE_UNKNOWN || runs->value > 0;
}

static bool may_not_return(const struct program *program, const struct call_site *call,
			   struct hazards hazards)
{
	if (call->callee == NONE)
		return hazards.callbacks || hazards.exceptions;

	unsigned flags = program->routines.at[call->callee].flags;

	if (flags & (ABANDONS_CALLERS | ALWAYS_RETURNS))
		return !(flags & ALWAYS_RETURNS);
	return (hazards.exceptions && !(flags & COUNTED)) ||
	       (hazards.callbacks && (flags & IMPORTED) && !(flags & NEVER_RETURNS));
}

static bool certainly_threw(const struct equation_system *system, const struct program *program,
			    const struct call_site *call)
{
	unsigned flags = call->callee == NONE ? 0 : program->routines.at[call->callee].flags;

	return (flags & (IMPORTED | NEVER_RETURNS | ABANDONS_CALLERS)) ==
		       (IMPORTED | NEVER_RETURNS) &&
	       call->variable != NONE &&
	       system->variables.at[call->variable].state == STATE_EXACT &&
	       system->variables.at[call->variable].value > 0;
}

/* Marks the callers of whatever may not return. Code without counters is full of calls that end the
 * program after an error, so there only the known ways out count. Returns whether any are new. */
static bool spread_hazards(const struct equation_system *system, const struct program *program,
			   struct hazards *hazards, bool everywhere)
{
	bool changed = false;

	for (const struct call_site *call = system->calls.at; call < vec_end(&system->calls);
	     call++) {
		struct routine *caller = &program->routines.at[call->caller];
		bool abandons = everywhere || may_not_return(program, call, *hazards);

		if (call->abandoned != NONE)
			system->variables.at[call->abandoned].can_happen |= abandons;
		if ((caller->flags & ABANDONS_CALLERS) || !may_have_run(system, call) ||
		    !(abandons || (call->dead_end && call->variable != NONE)))
			continue;
		caller->flags |= ABANDONS_CALLERS;
		hazards->callbacks |= (caller->flags & ADDRESS_TAKEN) &&
				      (caller->flags & COUNTED) &&
				      !text_equal(caller->symbol, TEXT("main"));
		changed = true;
	}
	return changed;
}

/* Returns whether more calls may have been cut short than was assumed. */
static bool find_hazards(const struct solver *solver, struct hazards *hazards, size_t *possible)
{
	const struct equation_system *system = solver->system;
	size_t before = *possible;

	hazards->exceptions |= solver->pad_contradicted;
	for (size_t i = 0; i < system->calls.len; i++)
		hazards->exceptions |=
			certainly_threw(system, solver->program, &system->calls.at[i]);
	for (int sweep = 0; spread_hazards(system, solver->program, hazards, sweep > MOST_SWEEPS);)
		sweep++;
	*possible = 0;
	for (size_t i = 0; i < system->variables.len; i++) {
		struct variable *variable = &system->variables.at[i];

		variable->can_happen |= variable->role == ROLE_EXCEPTION && hazards->exceptions;
		*possible += variable->can_happen;
	}
	return *possible > before;
}

static bool assume_zero(struct solver *solver, enum variable_role role)
{
	const struct equation_system *system = solver->system;

	for (uint32_t i = 0; i < system->variables.len; i++)
		if (system->variables.at[i].role == role && !system->variables.at[i].can_happen)
			solver_assign(solver, i, 0);
	return job_step(solver->job, SOLVING, 0, 0);
}

static void distrust(const struct solver *solver, bool all)
{
	for (size_t i = 0; i < solver->program->routines.len; i++)
		if (all || bitset_has(solver->contradicted, i))
			solver->program->routines.at[i].flags |= UNRELIABLE;
}

/* It first assumes that every call returns, which shows which ways out were taken. Where equations
 * still contradict each other, as after a race between threads, their routines lose its trust. */
static bool solve_exactly(struct solver *solver)
{
	struct hazards hazards = { 0 };
	size_t possible = 0;

	for (int attempt = 0, doubts = 0;; attempt++) {
		solver_reset(solver);
		if (!assume_zero(solver, ROLE_ABANDONED) || !assume_zero(solver, ROLE_EXCEPTION) ||
		    !solver_propagate(solver))
			return false;

		/* Once calls are in doubt, less is known, so it is no sign that more of them ran.
		 */
		bool news = !attempt || (solver->pad_contradicted && !hazards.exceptions);

		if (news && find_hazards(solver, &hazards, &possible))
			continue;
		if (!solver->contradictions || doubts == MOST_ATTEMPTS)
			return true;
		distrust(solver, ++doubts == MOST_ATTEMPTS);
	}
}

static bool solve_likely(struct solver *solver)
{
	solver_believe_all(solver);
	return solver_propagate(solver);
}

bool solve_system(struct equation_system *system, struct program *program, struct job *job)
{
	struct solver solver = { system, program, job };
	bool ok = solver_start(&solver) && job_step(job, SOLVING, 0, 0) && solve_exactly(&solver) &&
		  solve_likely(&solver) && solver_fit(&solver);

	solver_free(&solver);
	return ok && job_step(job, SOLVING, 0, 0) && connect_estimates(system, program, job) &&
	       job_step(job, SOLVING, 0, 0);
}
