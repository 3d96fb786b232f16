/* Defines the linear equations that tie a program's counters to its blocks, edges and calls. */
#ifndef PGO_BINARY_CODE_EQUATIONS_SYSTEM_H
#define PGO_BINARY_CODE_EQUATIONS_SYSTEM_H

#include "src/binary/code/flow/signature.h"

/* Counts are kept as doubles, which hold every whole number up to eight times this. */
#define LARGEST_COUNT 0x1p50

enum variable_role {
	ROLE_COMMON,
	ROLE_ABANDONED,  /* calls that did not return */
	ROLE_EXCEPTION,  /* calls that ended in a landing pad */
	ROLE_UNRECORDED, /* calls that a value site with room to spare did not record */
	ROLE_RARE,       /* It is small unless the equations demand more. */
};

enum variable_state {
	STATE_UNKNOWN,
	STATE_EXACT,
	STATE_ESTIMATED,
};

/* How often something happened, which is never negative. */
struct variable {
	double value;
	uint32_t routine; /* or NONE */
	uint32_t whole;   /* a variable that this one tends to grow with, or NONE */
	uint32_t term;    /* its term in the equation that is being added, or NONE */
	uint8_t role, state;
	bool can_happen; /* Without this, a call is known to return in the usual way. */
};

/* A term with this factor is a guard: its equation holds only if the variable is 0. */
#define GUARD INT32_MIN

struct term {
	uint32_t variable;
	int32_t factor;
};

static inline int32_t bounded_factor(int64_t factor)
{
	return (int32_t)MAX(MIN(factor, 1 << 30), -(1 << 30));
}

enum trust {
	TRUST_CERTAIN,
	TRUST_LIKELY,
	TRUST_FALLBACK, /* It is roughly true, and stands in for the one before if a guard fails. */
};

/* The sum of the terms equals the constant. No variable has two terms, apart from guards. */
struct equation {
	double constant;
	uint32_t first, count;
	enum trust trust;
};

/* The control flow of a counted routine. Its variables are those of its blocks, then its edges. */
struct network {
	uint32_t routine, first_variable, blocks, first_edge, edges;
};

struct block_extent {
	uint32_t start, end; /* offsets in the routine */
	uint32_t rank;
};

/* A term of a counter's equation, or a place that stands for the counter. */
struct counter_term {
	uint64_t counter; /* the profile's record in the upper half, and its counter in the lower */
	struct term term;
	uint32_t routine;
	uint32_t offset, block_start, block_end; /* Only places have these. */
	uint32_t loop_header, loop_latch;        /* the same; NONE outside a loop */
};

struct counter_terms {
	struct counter_term *at; /* This is a VEC. */
	size_t len, capacity;
};

struct call_site {
	uint64_t address;
	uint32_t caller, callee; /* routines; the callee is NONE if it is not known */
	uint32_t variable;       /* NONE if the caller is not counted */
	uint32_t abandoned;      /* the variable of the calls that did not return, or NONE */
	uint32_t value_site;     /* the profile's site that recorded its targets, or NONE */
	bool indirect, dead_end;
	struct call_signature signature; /* of an indirect call */
};

/* One copy of the code that records the targets of an indirect call. */
struct site_copy {
	uint64_t site; /* in the profile */
	uint32_t variable;
	bool calls_indirectly; /* If false, the compiler found the target after inlining. */
	uint32_t target;       /* that routine, or NONE */
};

/* A zeroed system is empty. Adding to it cannot fail; a lack of memory sets `failed` instead. */
struct equation_system {
	VEC(struct variable) variables;
	VEC(struct term) terms;
	VEC(struct equation) equations;
	uint32_t first_open_term;

	VEC(struct network) networks;
	VEC(struct block_extent) blocks; /* network by network */
	VEC(struct edge) edges;
	struct counter_terms updates, places;
	VEC(struct call_site) calls;
	VEC(struct site_copy) site_copies;
	/* For each of the profile's values: the routine that it names, and the variable of the
	 * indirect calls to it. Either may be NONE. */
	uint32_t *value_routines, *value_variables;
	uint32_t *unseen_entries; /* For each network: the variable of calls from unknown places. */
	bool failed;
};

#define system_push(system, vec, ...) ((void)((system)->failed |= !vec_push(vec, __VA_ARGS__)))

/* After a failure it returns 0, which is still a valid variable. */
uint32_t system_variable(struct equation_system *system, enum variable_role role, uint32_t routine,
			 uint32_t whole);
void system_term(struct equation_system *system, uint32_t variable, int64_t factor);
/* Returns the factor that a variable has among the terms of the equation that is being added. */
int32_t system_factor(const struct equation_system *system, uint32_t variable);
/* Makes an equation of the terms that were added since the last one. */
void system_equation(struct equation_system *system, double constant, enum trust trust);
void system_free(struct equation_system *system);

/* Adds the flow, the counter updates and the calls of every routine. */
bool add_routine_equations(struct equation_system *system, struct program *program,
			   struct job *job);
/* Adds the equations that join routines: those of counters, value sites and entry counts. */
bool add_program_equations(struct equation_system *system, struct program *program,
			   struct job *job);
/* Gives every variable a value. */
bool solve_system(struct equation_system *system, struct program *program, struct job *job);
bool collect_results(const struct equation_system *system, const struct program *program,
		     struct code_counts *counts, struct job *job);

static inline uint64_t counter_key(struct counter_name name)
{
	return (uint64_t)name.record << 32 | name.counter;
}

static inline uint32_t edge_variable(const struct network *network, size_t edge)
{
	return network->first_variable + network->blocks + (uint32_t)edge;
}

#endif
