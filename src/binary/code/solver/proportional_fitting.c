/* Estimates the counts that no equation settles, by iterative proportional fitting. */
#include <math.h>

#include "src/binary/code/solver/solver.h"

#define RARE_SHARE 1e-4
#define SMALLEST 1e-30

struct fit {
	VEC(struct equation) equations;
	VEC(struct term) terms; /* Their variables are indexes of `unknowns`. */
	VEC(uint32_t) unknowns;
	double *values;
};

static bool takes_part(const struct solver *solver, size_t equation)
{
	const struct remainder *left = &solver->remainders[equation];

	if (!left->positive && !left->negative)
		return false;
	return solver->model->equations.at[equation].trust == TRUST_FALLBACK ? left[-1].guards
									     : !left->guards;
}

static bool gather(struct fit *fit, const struct solver *solver)
{
	const struct model *model = solver->model;
	struct variable *variables = model->variables.at;

	for (uint32_t i = 0; i < model->variables.len; i++) {
		variables[i].term = (uint32_t)fit->unknowns.len;
		if (variables[i].state == STATE_UNKNOWN && !vec_push(&fit->unknowns, i))
			return false;
	}
	for (size_t e = 0; e < model->equations.len; e++) {
		const struct equation *whole = &model->equations.at[e];
		struct equation left = { solver->remainders[e].constant, (uint32_t)fit->terms.len };

		if (!takes_part(solver, e))
			continue;
		for (uint32_t i = whole->first; i < whole->first + whole->count; i++) {
			struct term term = model->terms.at[i];

			if (variables[term.variable].state == STATE_UNKNOWN &&
			    !vec_push(&fit->terms,
				      (struct term){ variables[term.variable].term, term.factor }))
				return false;
		}
		left.count = (uint32_t)fit->terms.len - left.first;
		if (!vec_push(&fit->equations, left))
			return false;
	}
	return (fit->values = array_new(fit->unknowns.len, sizeof *fit->values));
}

/* Scales one side up and the other down by the same factor, so that the equation holds. */
static void balance(struct fit *fit, const struct equation *equation)
{
	const struct term *terms = fit->terms.at + equation->first;
	double sides[2] = { 0 }, c = equation->constant;

	for (uint32_t i = 0; i < equation->count; i++)
		sides[terms[i].factor < 0] += fit->values[terms[i].variable] * abs(terms[i].factor);

	double root = sqrt(c * c + 4 * sides[0] * sides[1]);
	double up = c > 0 ? (c + root) / (2 * sides[0]) : 2 * sides[1] / (root - c);

	up = fmin(fmax(up, 1e-6), 1e6);

	double scales[2] = { up, 1 / up };

	for (uint32_t i = 0; i < equation->count; i++) {
		double *value = &fit->values[terms[i].variable];

		*value = fmin(fmax(*value * scales[terms[i].factor < 0], SMALLEST), 1e30);
	}
}

bool solver_fit(struct solver *solver)
{
	struct variable *variables = solver->model->variables.at;
	struct fit fit = { 0 };
	bool ok = gather(&fit, solver) || job_no_memory(solver->job);
	int sweeps = 500;

	for (size_t i = 0; ok && i < fit.unknowns.len; i++)
		fit.values[i] = variables[fit.unknowns.at[i]].role == ROLE_COMMON ? 1 : RARE_SHARE;
	for (int sweep = 0; ok && sweep < sweeps; sweep++) {
		for (size_t e = 0; e < fit.equations.len; e++)
			balance(&fit, &fit.equations.at[sweep % 2 ? fit.equations.len - 1 - e : e]);
		ok = job_step(solver->job, SOLVING, sweep, sweeps);
	}
	for (size_t i = 0; ok && i < fit.unknowns.len; i++) {
		variables[fit.unknowns.at[i]].value = fit.values[i];
		variables[fit.unknowns.at[i]].state = STATE_ESTIMATED;
	}
	vec_free(&fit.equations);
	vec_free(&fit.terms);
	vec_free(&fit.unknowns);
	free(fit.values);
	return ok;
}
