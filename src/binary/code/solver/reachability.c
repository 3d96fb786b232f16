/* Raises estimates to 1 where that is needed to reach code that ran, so that no path is cut off. */
#include "src/binary/code/solver/solver.h"

static bool ran(const struct variable *variable)
{
	return variable->value >= 0.5;
}

/* Makes `source` the cause of `target`, if it is the likeliest so far. */
static void offer(const struct equation_system *system, uint32_t *causes, uint32_t target,
		  uint32_t source)
{
	const struct variable *variables = system->variables.at;

	if ((variables[source].state != STATE_EXACT || ran(&variables[source])) &&
	    (causes[target] == NONE || variables[source].value > variables[causes[target]].value))
		causes[target] = source;
}

static void offer_edges(const struct equation_system *system, const struct network *network,
			uint32_t *causes)
{
	for (uint32_t e = 0; e < network->edges; e++) {
		const struct edge *edge = &system->edges.at[network->first_edge + e];

		if (edge->to != NONE && !edge->closes_loop)
			offer(system, causes, network->first_variable + edge->to,
			      edge_variable(network, e));
	}
}

static void offer_call(const struct equation_system *system, const struct program *program,
		       uint32_t *causes, uint32_t callee, const struct call_site *call)
{
	uint32_t network = callee == NONE ? NONE : program->routines.at[callee].network;

	if (network != NONE && call->variable != NONE && callee != call->caller)
		offer(system, causes, edge_variable(&system->networks.at[network], 0),
		      call->variable);
}

bool connect_estimates(struct equation_system *system, const struct program *program,
		       struct job *job)
{
	struct variable *variables = system->variables.at;
	uint32_t *causes = array_new(system->variables.len, sizeof *causes);

	if (!causes)
		return job_no_memory(job);
	for (size_t i = 0; i < system->variables.len; i++)
		causes[i] = variables[i].whole;
	for (size_t i = 0; i < system->networks.len; i++)
		offer_edges(system, &system->networks.at[i], causes);
	for (size_t i = 0; i < system->calls.len; i++)
		offer_call(system, program, causes, system->calls.at[i].callee,
			   &system->calls.at[i]);
	/* A routine that can be called from elsewhere needs no call that is known. */
	for (size_t i = 0; i < system->networks.len; i++) {
		unsigned flags = program->routines.at[system->networks.at[i].routine].flags;

		if (flags & ADDRESS_TAKEN)
			causes[edge_variable(&system->networks.at[i], 0)] = NONE;
	}
	for (size_t i = 0; i < system->variables.len; i++) {
		for (uint32_t at = causes[i];
		     ran(&variables[i]) && at != NONE && !ran(&variables[at]) &&
		     variables[at].state != STATE_EXACT;
		     at = causes[at])
			variables[at].value = 1;
	}
	free(causes);
	return true;
}
