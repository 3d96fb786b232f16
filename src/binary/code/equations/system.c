/* Adds variables and equations to a system. */
#include "src/binary/code/equations/system.h"

uint32_t system_variable(struct equation_system *system, enum variable_role role, uint32_t routine,
			 uint32_t whole)
{
	system_push(system, &system->variables,
		    (struct variable){ 0, routine, whole, NONE, (uint8_t)role });
	return system->failed ? 0 : (uint32_t)system->variables.len - 1;
}

void system_term(struct equation_system *system, uint32_t variable, int64_t factor)
{
	if (system->failed)
		return;

	uint32_t *latest = &system->variables.at[variable].term;

	if (factor != GUARD && *latest >= system->first_open_term && *latest < system->terms.len &&
	    system->terms.at[*latest].variable == variable) {
		factor += system->terms.at[*latest].factor;
		system->terms.at[*latest].factor = bounded_factor(factor);
		return;
	}
	if (factor != GUARD)
		*latest = (uint32_t)system->terms.len;
	system_push(system, &system->terms, (struct term){ variable, (int32_t)factor });
}

int32_t system_factor(const struct equation_system *system, uint32_t variable)
{
	uint32_t term = system->failed ? NONE : system->variables.at[variable].term;

	return term == NONE ? 0 : system->terms.at[term].factor;
}

void system_equation(struct equation_system *system, double constant, enum trust trust)
{
	uint32_t first = system->first_open_term, end = first;

	for (size_t i = first; i < system->terms.len; i++) {
		system->variables.at[system->terms.at[i].variable].term = NONE;
		if (system->terms.at[i].factor)
			system->terms.at[end++] = system->terms.at[i];
	}
	system->terms.len = system->first_open_term = end;
	system_push(system, &system->equations,
		    (struct equation){ constant, first, end - first, trust });
}

void system_free(struct equation_system *system)
{
	vec_free(&system->variables);
	vec_free(&system->terms);
	vec_free(&system->equations);
	vec_free(&system->networks);
	vec_free(&system->blocks);
	vec_free(&system->edges);
	vec_free(&system->updates);
	vec_free(&system->places);
	vec_free(&system->calls);
	vec_free(&system->site_copies);
	free(system->value_routines);
	free(system->value_variables);
	free(system->unseen_entries);
}
