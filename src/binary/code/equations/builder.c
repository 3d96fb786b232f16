/* Models each routine in turn: its flow of control, and then its updates and calls. */
#include "src/binary/code/equations/builder.h"

#include "src/binary/spellings.h"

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

static void add_network(struct modelling *m)
{
	const struct flow *flow = &m->flow;
	struct model *model = m->model;

	m->network.blocks = (uint32_t)flow->blocks.len;
	m->network.edges = (uint32_t)flow->edges.len;
	flow->routine->network = (uint32_t)model->networks.len;
	flow->routine->flags |= COUNTED;
	model_push(model, &model->networks, m->network);
	for (const struct block *b = flow->blocks.at; b < vec_end(&flow->blocks); b++) {
		model_push(model, &model->blocks,
			   (struct block_extent){ op_offset(flow, b->first_op),
						  op_offset(flow, b->end_op), b->rank });
		new_variable(m, ROLE_COMMON, NONE);
	}
	for (const struct edge *edge = flow->edges.at; edge < vec_end(&flow->edges); edge++) {
		model_push(model, &model->edges, *edge);
		new_variable(m,
			     edge->kind == EDGE_ABANDONED   ? ROLE_ABANDONED
			     : edge->kind == EDGE_EXCEPTION ? ROLE_EXCEPTION
			     : edge->kind == EDGE_RESUME    ? ROLE_RARE
							    : ROLE_COMMON,
			     edge->from == NONE ? NONE : block_variable(m, edge->from));
	}
	for (uint32_t i = 0; i < flow->blocks.len; i++) {
		const struct block *block = &flow->blocks.at[i];

		for (uint32_t in = block->first_in; in < block->first_in + block->ins; in++)
			model_term(model, edge_variable(&m->network, flow->in_edges.at[in]), 1);
		model_term(model, block_variable(m, i), -1);
		model_equation(model, 0, TRUST_CERTAIN);
		for (uint32_t out = block->first_out; out < block->first_out + block->outs; out++)
			model_term(model, edge_variable(&m->network, out), 1);
		model_term(model, block_variable(m, i), -1);
		model_equation(model, 0, TRUST_CERTAIN);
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
static void find_own_record(struct modelling *m)
{
	const struct program *program = m->flow.program;
	const struct image *image = program->image;
	struct routine *routine = m->flow.routine;
	uint32_t last = last_up_to(&image->functions, address, routine->address), previous = NONE;
	int best = 0;

	for (size_t i = 0; i < m->updates.len && best < 2 && m->flow.budget > -(1 << 20); i++) {
		uint32_t record = counter_at_address(program, m->updates.at[i].address).record;

		if (record == previous)
			continue;
		previous = record;

		struct spellings spellings = spellings_of(names_text(
			&program->profile->names, program->set->records.at[record].name));

		for (uint32_t s = last;
		     s != NONE && image->functions.at[s].address == routine->address;
		     s--, m->flow.budget--) {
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
static uint32_t record_without_symbol(const struct modelling *m)
{
	uint32_t found = NONE;
	bool several = false;

	for (size_t i = 0; i < m->updates.len; i++) {
		const struct program_record *record =
			record_holding(m->flow.program, m->updates.at[i].address);

		if (record->function_address == m->flow.routine->address)
			return record->profiled;
		if (record->function_address)
			continue;
		several |= found != NONE && found != record->profiled;
		found = record->profiled;
	}
	return several ? NONE : found;
}

static bool model_routine(struct modelling *m, struct routine *routine)
{
	struct flow *flow = &m->flow;
	struct model *model = m->model;

	if (!flow_build(flow, routine) ||
	    !vec_resize(&m->visited, 2 * flow->blocks.len + flow->edges.len))
		return false;
	m->choices.len = 0;
	m->network = (struct network){ routine_index(flow->program, routine),
				       (uint32_t)model->variables.len,
				       .first_edge = (uint32_t)model->edges.len };
	routine->parameters = count_parameters(flow);
	for (uint32_t block = 0; block < flow->blocks.len; block++)
		note_taken_addresses(flow, block);
	if (updates_counters(flow)) {
		add_network(m);
		model_updates(m);
		if (routine->symbol.len)
			find_own_record(m);
		else
			routine->record = record_without_symbol(m);
	}
	model_calls(m);
	return !model->failed;
}

static bool sort_records(struct modelling *m, const struct program_records *records,
			 struct job *job)
{
	if (!(m->record_order = array_new(records->len, sizeof *m->record_order)))
		return job_no_memory(job);
	for (uint32_t i = 0; i < records->len; i++)
		m->record_order[i] = (struct sort_item){ records->at[i].address, i };
	return sort_by_key(m->record_order, records->len, job);
}

bool model_routines(struct model *model, struct program *program, struct job *job)
{
	struct modelling m = { model, { program } };
	bool ok = sort_records(&m, program->records, job);
	size_t unreported = 0;

	for (size_t i = 0; ok && i < program->routines.len; i++) {
		struct routine *routine = &program->routines.at[i];

		ok = !routine->op_count || model_routine(&m, routine) || job_no_memory(job);
		if (ok && (unreported += routine->op_count) > 1 << 15) {
			ok = job_step(job, "Finding the counters in the code", i,
				      program->routines.len);
			unreported = 0;
		}
	}
	flow_free(&m.flow);
	vec_free(&m.updates);
	vec_free(&m.choices);
	vec_free(&m.outcomes);
	vec_free(&m.uses);
	vec_free(&m.merges);
	vec_free(&m.guards);
	vec_free(&m.visited);
	vec_free(&m.queue);
	free(m.record_order);
	return ok;
}
