/* Solves each equation that has one unknown, or whose unknowns must all be 0, as gcov does. */
#include <math.h>

#include "src/binary/code/solver/solver.h"

bool solver_start(struct solver *solver)
{
	const struct equation_system *system = solver->system;
	uint32_t *first = array_new(system->variables.len + 2, sizeof *first);

	solver->first_mention = first;
	solver->mentions = array_new(system->terms.len, sizeof *solver->mentions);
	solver->remainders = array_new(system->equations.len, sizeof *solver->remainders);
	solver->queue = array_new(system->equations.len, sizeof *solver->queue);
	solver->network_changed = array_new(system->networks.len, sizeof(bool));
	solver->contradicted = bitset_new(solver->program->routines.len);
	if (!first || !solver->mentions || !solver->remainders || !solver->queue ||
	    !solver->network_changed || !solver->contradicted)
		return job_no_memory(solver->job);
	for (size_t i = 0; i < system->terms.len; i++)
		first[system->terms.at[i].variable + 2]++;
	for (size_t i = 0; i < system->variables.len; i++)
		first[i + 2] += first[i + 1];
	for (uint32_t e = 0; e < system->equations.len; e++) {
		const struct term *terms = system->terms.at + system->equations.at[e].first;

		for (uint32_t i = 0; i < system->equations.at[e].count; i++)
			solver->mentions[first[terms[i].variable + 1]++] =
				(struct mention){ e, terms[i].factor };
	}
	return true;
}

void solver_free(struct solver *solver)
{
	free(solver->first_mention);
	free(solver->mentions);
	free(solver->remainders);
	free(solver->queue);
	free(solver->network_changed);
	free(solver->contradicted);
	vec_free(&solver->junctions);
}

static void enqueue(struct solver *solver, uint32_t equation)
{
	struct remainder *left = &solver->remainders[equation];

	if (left->queued || left->guards || (left->doubtful && solver->state == STATE_EXACT) ||
	    (left->positive && left->negative) ||
	    (left->positive + left->negative > 1 &&
	     (left->positive ? left->constant > 0 : left->constant < 0)))
		return;
	left->queued = true;
	solver->queue[solver->queued++] = equation;
}

static void enqueue_all(struct solver *solver)
{
	for (uint32_t e = (uint32_t)solver->system->equations.len; e-- > 0;)
		enqueue(solver, e);
	memset(solver->network_changed, true, solver->system->networks.len);
}

void solver_reset(struct solver *solver)
{
	const struct equation_system *system = solver->system;
	const struct routine *routines = solver->program->routines.at;

	solver->state = STATE_EXACT;
	solver->queued = solver->contradictions = 0;
	memset(solver->contradicted, 0,
	       (solver->program->routines.len / 64 + 1) * sizeof(uint64_t));
	for (size_t i = 0; i < system->variables.len; i++)
		system->variables.at[i].state = STATE_UNKNOWN;
	for (size_t e = 0; e < system->equations.len; e++) {
		const struct equation *equation = &system->equations.at[e];
		struct remainder left = { equation->constant,
					  .guards = equation->trust == TRUST_FALLBACK,
					  .doubtful = equation->trust != TRUST_CERTAIN };

		for (uint32_t i = equation->first; i < equation->first + equation->count; i++) {
			struct term term = system->terms.at[i];
			uint32_t routine = system->variables.at[term.variable].routine;

			left.doubtful |= routine != NONE && (routines[routine].flags & UNRELIABLE);
			++*(term.factor == GUARD ? &left.guards
			    : term.factor > 0    ? &left.positive
						 : &left.negative);
		}
		solver->remainders[e] = left;
	}
	enqueue_all(solver);
}

void solver_believe_all(struct solver *solver)
{
	solver->state = STATE_ESTIMATED;
	enqueue_all(solver);
}

void solver_assign(struct solver *solver, uint32_t index, double value)
{
	struct variable *variable = &solver->system->variables.at[index];

	if (variable->state != STATE_UNKNOWN)
		return;
	variable->value = value;
	variable->state = (uint8_t)solver->state;
	if (variable->routine != NONE)
		solver->network_changed[solver->program->routines.at[variable->routine].network] =
			true;
	for (uint32_t i = solver->first_mention[index]; i < solver->first_mention[index + 1]; i++) {
		struct mention mention = solver->mentions[i];
		struct remainder *left = &solver->remainders[mention.equation];

		if (mention.factor == GUARD) {
			left->guards -= value == 0;
		} else {
			left->constant -= value * mention.factor;
			left->doubtful |= fabs(left->constant) > 4 * LARGEST_COUNT;
			--*(mention.factor > 0 ? &left->positive : &left->negative);
		}
		enqueue(solver, mention.equation);
	}
}

void solver_contradict(struct solver *solver, uint32_t routine)
{
	solver->contradictions++;
	if (routine == NONE)
		return;
	bitset_add(solver->contradicted, routine);
	solver->pad_contradicted |= solver->program->routines.at[routine].flags & HAS_LANDING_PADS;
}

static void solve_equation(struct solver *solver, uint32_t index)
{
	const struct equation_system *system = solver->system;
	const struct equation *equation = &system->equations.at[index];
	const struct term *terms = system->terms.at + equation->first;
	struct remainder left = solver->remainders[index];
	bool fails = !left.positive && !left.negative && left.constant != 0;

	for (uint32_t i = 0; i < equation->count && left.positive + left.negative && !fails; i++) {
		if (terms[i].factor == GUARD || system->variables.at[terms[i].variable].state)
			continue;

		double value = left.constant / terms[i].factor;

		fails = solver->state == STATE_EXACT && (value < 0 || value != floor(value));
		if (!fails)
			solver_assign(solver, terms[i].variable, fmax(value, 0));
	}
	for (uint32_t i = 0; fails && solver->state == STATE_EXACT && i < equation->count; i++)
		solver_contradict(solver, system->variables.at[terms[i].variable].routine);
}

static bool drain_queue(struct solver *solver)
{
	for (size_t done = 0; solver->queued; done++) {
		uint32_t equation = solver->queue[--solver->queued];
		const struct remainder *left = &solver->remainders[equation];

		/* It may have changed since it was queued, and stays marked while it is solved. */
		if (left->positive + left->negative <= 1 ||
		    (left->positive ? left->constant <= 0 : left->constant >= 0))
			solve_equation(solver, equation);
		solver->remainders[equation].queued = false;
		if (!job_tick(solver->job, SOLVING, done, 0))
			return false;
	}
	return true;
}

bool solver_propagate(struct solver *solver)
{
	enum {
		MOST_ROUNDS = 50,
		NETWORKS_PER_REPORT = 256,
	};
	size_t solved = 0;
	const struct equation_system *system = solver->system;
	bool ok = drain_queue(solver), changed = true;

	for (int round = 0; ok && changed && round < MOST_ROUNDS; round++) {
		changed = false;
		for (size_t i = 0; ok && i < system->networks.len; i++) {
			const struct network *network = &system->networks.at[i];
			unsigned flags = solver->program->routines.at[network->routine].flags;

			if (!solver->network_changed[i] ||
			    ((flags & UNRELIABLE) && solver->state == STATE_EXACT))
				continue;
			changed = true;
			solver->network_changed[i] = false;
			ok = (solve_network(solver, network) || job_no_memory(solver->job)) &&
			     drain_queue(solver) &&
			     (++solved % NETWORKS_PER_REPORT ||
			      job_step(solver->job, SOLVING, 0, 0));
		}
	}
	return ok;
}
