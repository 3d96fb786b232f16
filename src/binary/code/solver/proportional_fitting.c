/* Estimates the counts that no equation settles, by iterative proportional fitting.
 *
 * A sweep scales the two sides of each equation in turn until they agree. Many solutions may fit,
 * so each round also pulls the counts towards what is expected of any program: the ways out of a
 * block are about equally likely, and rare events stay rare. The pull fades as the rounds go on.
 * Sweeps alone need thousands of rounds to fill a loop, so each round repeats part of the last
 * round's change (Nesterov's momentum). */
#include <math.h>

#include "src/binary/code/solver/solver.h"

#define RARE_SHARE 1e-5
#define LOOP_ODDS 2.0 /* how much likelier a loop is to go on than to end */
#define FIRST_PULL 0.3
#define LAST_PULL 1e-4
#define MOMENTUM 0.95
#define SMALLEST 1e-20
#define LARGEST 1e20

enum {
	MOST_ROUNDS = 400,
	FEWEST_ROUNDS = 40,
	TERM_BUDGET = 30000000, /* A large program gets fewer rounds. */
	SETTLING_ROUNDS = 10,   /* The last ones only sweep. */
};

/* Variables that must be equal share one unknown. */
struct unknown {
	double value;
	double pull;     /* the logarithm of the factor that this round's pull would apply */
	double last_log; /* the logarithm of the value after the last round's sweeps */
	uint32_t pulls;
};

/* One of the edges out of a block that have unknown counts. */
struct way_out {
	uint32_t unknown;
	bool closes_loop;
	bool last; /* of its block */
};

struct fit {
	const struct solver *solver;
	struct variable *variables;
	uint32_t *unknown_of; /* for each variable; at first, a variable that it is equal to */
	VEC(struct unknown) unknowns;
	VEC(struct equation) equations;
	VEC(struct term) terms; /* Their variables are indexes of `unknowns`. */
	VEC(struct way_out) ways_out;
	VEC(uint32_t) rare; /* variables */
};

static bool takes_part(const struct solver *solver, size_t equation)
{
	const struct remainder *left = &solver->remainders[equation];

	if (!left->positive && !left->negative)
		return false;
	return solver->system->equations.at[equation].trust == TRUST_FALLBACK ? left[-1].guards
									      : !left->guards;
}

static bool is_unknown(const struct fit *fit, uint32_t variable)
{
	return fit->variables[variable].state == STATE_UNKNOWN;
}

static uint32_t first_equal(uint32_t *equal, uint32_t at)
{
	while (equal[at] != at)
		at = equal[at] = equal[equal[at]];
	return at;
}

/* Joins the two variables of an equation that says no more than that they are equal. */
static void join_if_equal(struct fit *fit, size_t index)
{
	const struct equation_system *system = fit->solver->system;
	const struct remainder *left = &fit->solver->remainders[index];
	const struct equation *equation = &system->equations.at[index];
	struct term sides[2] = { 0 };

	if (left->positive != 1 || left->negative != 1 || left->constant != 0 ||
	    !takes_part(fit->solver, index))
		return;
	for (uint32_t i = equation->first; i < equation->first + equation->count; i++)
		if (is_unknown(fit, system->terms.at[i].variable))
			sides[system->terms.at[i].factor < 0] = system->terms.at[i];

	uint32_t a = first_equal(fit->unknown_of, sides[0].variable),
		 b = first_equal(fit->unknown_of, sides[1].variable);

	if (sides[0].factor == -sides[1].factor)
		fit->unknown_of[MAX(a, b)] = MIN(a, b);
}

static bool list_unknowns(struct fit *fit)
{
	const struct equation_system *system = fit->solver->system;

	if (!(fit->unknown_of = array_new(system->variables.len, sizeof *fit->unknown_of)))
		return false;
	for (uint32_t i = 0; i < system->variables.len; i++)
		fit->unknown_of[i] = i;
	for (size_t e = 0; e < system->equations.len; e++)
		join_if_equal(fit, e);
	for (uint32_t i = 0; i < system->variables.len; i++) {
		uint32_t equal = fit->unknown_of[i];

		if (!is_unknown(fit, i))
			continue;
		fit->unknown_of[i] =
			equal == i ? (uint32_t)fit->unknowns.len : fit->unknown_of[equal];
		if (equal == i && !vec_push(&fit->unknowns, (struct unknown){ 1 }))
			return false;
		if (fit->variables[i].role == ROLE_COMMON)
			continue;
		fit->unknowns.at[fit->unknown_of[i]].value = RARE_SHARE;
		if (!vec_push(&fit->rare, i))
			return false;
	}
	return true;
}

/* `places` has room for the position of each unknown's latest term. */
static bool add_equation(struct fit *fit, size_t index, uint32_t *places)
{
	const struct equation_system *system = fit->solver->system;
	const struct equation *whole = &system->equations.at[index];
	uint32_t first = (uint32_t)fit->terms.len, end = first;

	for (uint32_t i = whole->first; i < whole->first + whole->count; i++) {
		struct term term = system->terms.at[i];

		if (!is_unknown(fit, term.variable))
			continue;
		term.variable = fit->unknown_of[term.variable];

		uint32_t *place = &places[term.variable];

		if (*place >= first && *place < fit->terms.len &&
		    fit->terms.at[*place].variable == term.variable) {
			fit->terms.at[*place].factor =
				bounded_factor((int64_t)fit->terms.at[*place].factor + term.factor);
			continue;
		}
		*place = (uint32_t)fit->terms.len;
		if (!vec_push(&fit->terms, term))
			return false;
	}
	for (size_t i = first; i < fit->terms.len; i++)
		if (fit->terms.at[i].factor)
			fit->terms.at[end++] = fit->terms.at[i];
	fit->terms.len = end;
	return end == first ||
	       vec_push(&fit->equations, (struct equation){ fit->solver->remainders[index].constant,
							    first, end - first });
}

static bool list_equations(struct fit *fit)
{
	uint32_t *places = array_new(fit->unknowns.len, sizeof *places);
	bool ok = places != NULL;

	for (size_t e = 0; ok && e < fit->solver->system->equations.len; e++)
		ok = (!takes_part(fit->solver, e) || add_equation(fit, e, places)) &&
		     job_tick(fit->solver->job, SOLVING, e, 0);
	free(places);
	return ok;
}

static bool list_ways_out(struct fit *fit, const struct network *network)
{
	const struct edge *edges = fit->solver->system->edges.at + network->first_edge;

	for (uint32_t e = 0; e < network->edges;) {
		size_t first = fit->ways_out.len;

		for (uint32_t from = edges[e].from; e < network->edges && edges[e].from == from;
		     e++) {
			uint32_t variable = edge_variable(network, e);

			if (is_unknown(fit, variable) &&
			    fit->variables[variable].role == ROLE_COMMON &&
			    !vec_push(&fit->ways_out, (struct way_out){ fit->unknown_of[variable],
									edges[e].closes_loop }))
				return false;
		}
		if (fit->ways_out.len > first + 1)
			vec_last(&fit->ways_out)->last = true;
		else
			fit->ways_out.len = first;
	}
	return true;
}

static double bounded(double value, double least, double most)
{
	return value > most ? most : value > least ? value : least;
}

/* Scales one side up and the other down by the same factor, so that the equation holds. */
static void balance(struct fit *fit, const struct equation *equation)
{
	const struct term *terms = fit->terms.at + equation->first;
	double sides[2] = { 0 }, c = equation->constant;

	for (uint32_t i = 0; i < equation->count; i++)
		sides[terms[i].factor < 0] +=
			fit->unknowns.at[terms[i].variable].value * abs(terms[i].factor);

	double root = sqrt(c * c + 4 * sides[0] * sides[1]);
	double up =
		bounded(c > 0 ? (c + root) / (2 * sides[0]) : 2 * sides[1] / (root - c), 1e-6, 1e6);
	double scales[2] = { up, 1 / up };

	for (uint32_t i = 0; i < equation->count; i++) {
		double *value = &fit->unknowns.at[terms[i].variable].value;

		*value = bounded(*value * scales[terms[i].factor < 0], SMALLEST, LARGEST);
	}
}

static void sweep_both_ways(struct fit *fit)
{
	for (size_t e = 0; e < fit->equations.len; e++)
		balance(fit, &fit->equations.at[e]);
	for (size_t e = fit->equations.len; e-- > 0;)
		balance(fit, &fit->equations.at[e]);
}

static void pull_towards(struct unknown *unknown, double expected)
{
	unknown->pull += log(expected / unknown->value);
	unknown->pulls++;
}

static void pull_ways_out(struct fit *fit)
{
	const struct way_out *ways = fit->ways_out.at;
	double runs = 0, odds = 0;

	for (size_t first = 0, i = 0; i < fit->ways_out.len; i++) {
		runs += fit->unknowns.at[ways[i].unknown].value;
		odds += ways[i].closes_loop ? LOOP_ODDS : 1;
		if (!ways[i].last)
			continue;
		for (; first <= i; first++)
			pull_towards(&fit->unknowns.at[ways[first].unknown],
				     runs / odds * (ways[first].closes_loop ? LOOP_ODDS : 1));
		runs = odds = 0;
	}
}

static double value_of(const struct fit *fit, uint32_t variable)
{
	return is_unknown(fit, variable) ? fit->unknowns.at[fit->unknown_of[variable]].value
					 : fit->variables[variable].value;
}

static void pull_rare_events(struct fit *fit)
{
	for (size_t i = 0; i < fit->rare.len; i++) {
		uint32_t whole = fit->variables[fit->rare.at[i]].whole;

		pull_towards(&fit->unknowns.at[fit->unknown_of[fit->rare.at[i]]],
			     RARE_SHARE * (whole == NONE ? 1 : 1 + value_of(fit, whole)));
	}
}

static void move_unknowns(struct fit *fit, double pull, double momentum)
{
	pull_ways_out(fit);
	pull_rare_events(fit);
	for (struct unknown *u = fit->unknowns.at; u < vec_end(&fit->unknowns); u++) {
		double now = log(u->value);
		double step = momentum * bounded(now - u->last_log, -1, 1) +
			      u->pull * fmin(pull, 1.0 / MAX(u->pulls, 1));

		*u = (struct unknown){ bounded(exp(now + step), SMALLEST, LARGEST),
				       .last_log = now };
	}
}

static bool run_rounds(struct fit *fit)
{
	size_t rounds = MAX(MIN(TERM_BUDGET / (fit->terms.len + 1), MOST_ROUNDS), FEWEST_ROUNDS);

	for (size_t round = 0; round < rounds; round++) {
		double progress = (double)round / (double)(rounds - SETTLING_ROUNDS);

		sweep_both_ways(fit);
		if (!job_step(fit->solver->job, SOLVING, round, rounds))
			return false;
		if (progress < 1)
			move_unknowns(fit, FIRST_PULL * pow(LAST_PULL / FIRST_PULL, progress),
				      fmin(MOMENTUM, (double)round / (double)(round + 3)));
		if (!job_step(fit->solver->job, SOLVING, round, rounds))
			return false;
	}
	return true;
}

bool solver_fit(struct solver *solver)
{
	const struct equation_system *system = solver->system;
	struct fit fit = { solver, system->variables.at };
	bool ok =
		list_unknowns(&fit) && job_step(solver->job, SOLVING, 0, 0) && list_equations(&fit);

	for (size_t i = 0; ok && i < system->networks.len; i++)
		ok = list_ways_out(&fit, &system->networks.at[i]);
	ok = ok ? run_rounds(&fit) : job_no_memory(solver->job);
	for (uint32_t i = 0; ok && i < system->variables.len; i++) {
		if (is_unknown(&fit, i)) {
			fit.variables[i].value = value_of(&fit, i);
			fit.variables[i].state = STATE_ESTIMATED;
		}
	}
	free(fit.unknown_of);
	vec_free(&fit.unknowns);
	vec_free(&fit.equations);
	vec_free(&fit.terms);
	vec_free(&fit.ways_out);
	vec_free(&fit.rare);
	return ok;
}
