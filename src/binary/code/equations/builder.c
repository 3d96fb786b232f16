/* Adds the equations of each routine in turn: those of its flow, its updates and its calls. */
#include "src/binary/code/equations/builder.h"

#include "src/binary/spellings.h"

enum {
	OPS_PER_REPORT = 1 << 15,
	NAMING_OVERDRAFT = 1 << 20, /* A routine that has spent its budget still needs its name. */
};

static bool updates_counters(const struct flow *flow)
{
	for (const struct op *op = flow->ops; op < flow->ops + flow->routine->op_count; op++)
		if (op->kind == OP_STORE &&
		    (op->may_be_counter ||
		     (op_is_absolute(op) && is_counter_address(flow->program, op->constant) &&
		      counter_at_address(flow->program, op->constant).record != NONE)))
			return true;
	return false;
}

static void note_taken_addresses(const struct flow *flow, uint32_t block)
{
	const struct program *program = flow->program;
	/* The program's first function only passes main() to the C library. */
	unsigned flag =
		flow->routine->address == program->image->entry ? CALLED_UNSEEN : ADDRESS_TAKEN;

	for (const struct op *op = flow->ops + flow->blocks.at[block].first_op;
	     op < flow->ops + flow->blocks.at[block].end_op; op++) {
		struct routine *taken =
			op->kind == OP_SUM && op->size >= 4 && op_is_absolute(op) &&
					(op->size == 8 || !program->image->position_independent)
				? routine_at(program, op->constant)
				: NULL;

		if (taken)
			taken->flags |=
				flag | (sets_library_argument(flow, block, op) ? CALLBACK : 0);
	}
}

static void add_network(struct equation_builder *builder)
{
	const struct flow *flow = &builder->flow;
	struct equation_system *system = builder->system;

	builder->network.blocks = (uint32_t)flow->blocks.len;
	builder->network.edges = (uint32_t)flow->edges.len;
	flow->routine->network = (uint32_t)system->networks.len;
	flow->routine->flags |= COUNTED;
	system_push(system, &system->networks, builder->network);
	for (const struct block *b = flow->blocks.at; b < vec_end(&flow->blocks); b++) {
		system_push(system, &system->blocks,
			    (struct block_extent){ op_offset(flow, b->first_op),
						   op_offset(flow, b->end_op), b->rank });
		new_variable(builder, ROLE_COMMON, NONE);
	}
	for (const struct edge *edge = flow->edges.at; edge < vec_end(&flow->edges); edge++) {
		system_push(system, &system->edges, *edge);
		new_variable(builder,
			     edge->kind == EDGE_ABANDONED   ? ROLE_ABANDONED
			     : edge->kind == EDGE_EXCEPTION ? ROLE_EXCEPTION
			     : edge->kind == EDGE_RESUME    ? ROLE_RARE
							    : ROLE_COMMON,
			     edge->from == NONE ? NONE : block_variable(builder, edge->from));
	}
	for (uint32_t i = 0; i < flow->blocks.len; i++) {
		const struct block *block = &flow->blocks.at[i];

		for (uint32_t in = block->first_in; in < block->first_in + block->ins; in++)
			system_term(system, edge_variable(&builder->network, flow->in_edges.at[in]),
				    1);
		system_term(system, block_variable(builder, i), -1);
		system_equation(system, 0, TRUST_CERTAIN);
		for (uint32_t out = block->first_out; out < block->first_out + block->outs; out++)
			system_term(system, edge_variable(&builder->network, out), 1);
		system_term(system, block_variable(builder, i), -1);
		system_equation(system, 0, TRUST_CERTAIN);
	}
}

/* Returns 2 if a symbol is a profile's name, 1 if it is that with a suffix, and otherwise 0. */
static int likeness(struct text symbol, const struct spellings *spellings)
{
	int best = 0;

	for (size_t i = 0; i < spellings->count; i++) {
		struct text name = spellings->at[i];

		if (text_starts_with(symbol, name) &&
		    (symbol.len == name.len || symbol.at[name.len] == '.'))
			best = MAX(best, symbol.len == name.len && !i ? 2 : 1);
	}
	return best;
}

/* Of the records that the routine updates, its own is the one that a symbol of it names. */
static void find_own_record(struct equation_builder *builder)
{
	const struct program *program = builder->flow.program;
	const struct image *image = program->image;
	struct routine *routine = builder->flow.routine;
	uint32_t last = last_up_to(&image->functions, address, routine->address), previous = NONE;
	int best = 0;

	for (size_t i = 0;
	     i < builder->updates.len && best < 2 && builder->flow.budget > -NAMING_OVERDRAFT;
	     i++) {
		uint32_t record =
			counter_at_address(program, builder->updates.at[i].address).record;

		if (record == previous)
			continue;
		previous = record;

		struct spellings spellings = spellings_of(names_text(
			&program->profile->names, program->set->records.at[record].name));

		for (uint32_t s = last;
		     s != NONE && image->functions.at[s].address == routine->address;
		     s--, builder->flow.budget--) {
			int like = likeness(image->functions.at[s].name, &spellings);

			if (like > best) {
				best = like;
				routine->record = record;
				routine->symbol = image->functions.at[s].name;
			}
		}
	}
}

/* Without symbols, the own record is the one that points to the routine, or else the only one that
 * points to no other. */
static uint32_t record_without_symbol(const struct equation_builder *builder)
{
	uint32_t found = NONE;
	bool several = false;

	for (size_t i = 0; i < builder->updates.len; i++) {
		const struct program_record *record =
			record_holding(builder->flow.program, builder->updates.at[i].address);

		if (record->function_address == builder->flow.routine->address)
			return record->profiled;
		if (record->function_address)
			continue;
		several |= found != NONE && found != record->profiled;
		found = record->profiled;
	}
	return several ? NONE : found;
}

static bool add_routine(struct equation_builder *builder, struct routine *routine)
{
	struct flow *flow = &builder->flow;
	struct equation_system *system = builder->system;

	if (!flow_build(flow, routine) ||
	    !vec_resize(&builder->visited, 2 * flow->blocks.len + flow->edges.len))
		return false;
	builder->choices.len = 0;
	builder->network = (struct network){ routine_index(flow->program, routine),
					     (uint32_t)system->variables.len,
					     .first_edge = (uint32_t)system->edges.len };
	routine->parameters = count_parameters(flow);
	for (uint32_t block = 0; block < flow->blocks.len; block++)
		note_taken_addresses(flow, block);
	if (updates_counters(flow)) {
		add_network(builder);
		add_counter_updates(builder);
		if (routine->symbol.len)
			find_own_record(builder);
		else
			routine->record = record_without_symbol(builder);
	}
	add_call_sites(builder);
	return !system->failed;
}

static bool sort_records(struct equation_builder *builder, const struct program_records *records,
			 struct job *job)
{
	if (!(builder->record_order = array_new(records->len, sizeof *builder->record_order)))
		return job_no_memory(job);
	for (uint32_t i = 0; i < records->len; i++)
		builder->record_order[i] = (struct sort_item){ records->at[i].address, i };
	return sort_by_key(builder->record_order, records->len, job);
}

bool add_routine_equations(struct equation_system *system, struct program *program, struct job *job)
{
	struct equation_builder builder = { system, { program } };
	bool ok = sort_records(&builder, program->records, job);
	size_t unreported = 0;

	for (size_t i = 0; ok && i < program->routines.len; i++) {
		struct routine *routine = &program->routines.at[i];

		ok = !routine->op_count || add_routine(&builder, routine) || job_no_memory(job);
		if (ok && (unreported += routine->op_count) > OPS_PER_REPORT) {
			ok = job_step(job, "Finding the counters in the code", i,
				      program->routines.len);
			unreported = 0;
		}
	}
	flow_free(&builder.flow);
	vec_free(&builder.updates);
	vec_free(&builder.choices);
	vec_free(&builder.outcomes);
	vec_free(&builder.uses);
	vec_free(&builder.phis);
	vec_free(&builder.guards);
	vec_free(&builder.visited);
	vec_free(&builder.queue);
	free(builder.record_order);
	return ok;
}
