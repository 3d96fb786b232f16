/* Declares the steps that turn the flow of one routine into variables and equations. */
#ifndef PGO_BINARY_CODE_EQUATIONS_BUILDER_H
#define PGO_BINARY_CODE_EQUATIONS_BUILDER_H

#include "src/base/sort.h"
#include "src/binary/code/equations/system.h"
#include "src/binary/code/flow/linear_form.h"

/* A store to a counter. */
struct update {
	uint64_t address; /* of the counter */
	struct point point;
	uint32_t variable; /* how often it stores to that counter */
	bool whole_block;  /* The variable is the block's, and the address is constant. */
};

/* How often a condition held, among the runs that one variable counts. */
struct choice {
	uint32_t whole, holds;
	int32_t condition;
};

/* Its arrays are reused for each routine. A lack of memory sets the system's `failed`. */
struct equation_builder {
	struct equation_system *system;
	struct flow flow;
	struct network network;
	VEC(struct update) updates;
	VEC(struct choice) choices;
	VEC(struct outcome {
		uint32_t variable;
		bool known;
		int64_t value;
	}) outcomes;
	VEC(struct use) uses;
	VEC(struct phi) phis;
	VEC(struct term) guards;
	VEC(uint32_t) visited, queue;
	uint32_t visit; /* What `visited` holds for the blocks and edges of the current search. */
	struct sort_item *record_order; /* the program's records, by their own address */
};

static inline uint32_t block_variable(const struct equation_builder *builder, uint32_t block)
{
	return builder->network.first_variable + block;
}

static inline uint32_t new_variable(struct equation_builder *builder, enum variable_role role,
				    uint32_t whole)
{
	return system_variable(builder->system, role, builder->network.routine, whole);
}

/* Fills `outcomes` with the values of a form at a point, and with how often it has each. */
void split_by_value(struct equation_builder *builder, struct form form, struct point point);
/* Returns the variable of how often a condition held, among the runs that `whole` counts. */
uint32_t choice_variable(struct equation_builder *builder, uint32_t whole, int32_t condition);

void add_counter_updates(struct equation_builder *builder);
/* Adds the equations for what the updates of one counter add to it. */
void add_increments(struct equation_builder *builder, const struct update *updates, size_t count);
void add_counter_term(struct equation_builder *builder, uint64_t address, uint32_t variable,
		      int64_t factor);
void add_counter_place(struct equation_builder *builder, uint64_t address, struct term term,
		       struct point point);
/* It also works for a routine that is not counted, whose `network.blocks` is 0. */
void add_call_sites(struct equation_builder *builder);

#endif
