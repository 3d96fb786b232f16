/* Finds the stores to counters in a routine. */
#include "src/binary/code/equations/builder.h"

void add_counter_term(struct modelling *m, uint64_t address, uint32_t variable, int64_t factor)
{
	struct counter_name name = counter_at_address(m->flow.program, address);

	if (name.record != NONE && factor)
		model_push(
			m->model, &m->model->updates,
			(struct counter_term){ counter_key(name), { variable, (int32_t)factor } });
}

static uint32_t last_offset(const struct flow *flow, uint32_t block)
{
	return block != NONE && last_op(flow, block) ? last_op(flow, block)->offset : NONE;
}

void add_counter_place(struct modelling *m, uint64_t address, struct term term, struct point point)
{
	struct flow *flow = &m->flow;
	const struct block *block = &flow->blocks.at[point.block];
	struct counter_name name = counter_at_address(flow->program, address);

	m->model->failed |= !flow_find_loops(flow);
	if (name.record == NONE || m->model->failed)
		return;

	uint32_t latch = block->loop == NONE ? NONE : flow->blocks.at[block->loop].latch;

	model_push(m->model, &m->model->places,
		   (struct counter_term){
			   counter_key(name), term, m->network.routine, op_offset(flow, point.op),
			   op_offset(flow, block->first_op), op_offset(flow, block->end_op),
			   last_offset(flow, block->loop), last_offset(flow, latch) });
}

/* Lets every counter of the records that the routine refers to grow by any amount, unless the
 * variable `guard` is 0. */
static void open_records(struct modelling *m, uint32_t guard)
{
	struct flow *flow = &m->flow;
	const struct program *program = flow->program;

	m->queue.len = 0;
	for (const struct op *op = flow->ops; op < flow->ops + flow->routine->op_count; op++) {
		const struct program_record *record = record_holding(program, op->constant);
		uint32_t index = record ? (uint32_t)(record - program->records->at) : NONE;
		size_t seen = 0;

		while (record && seen < m->queue.len && m->queue.at[seen] != index)
			seen++;
		if (!record || seen < m->queue.len || record->profiled == NONE)
			continue;
		model_push(m->model, &m->queue, index);
		for (uint64_t i = 0; i < record->counters; i++) {
			uint32_t added = new_variable(m, ROLE_RARE, guard);

			add_counter_term(m, record->counters_address + i * program->counter_size,
					 added, 1);
			model_term(m->model, added, 1);
			model_term(m->model, guard, GUARD);
			model_equation(m->model, 0, TRUST_CERTAIN);
		}
	}
}

static void add_update(struct modelling *m, struct update update, unsigned size)
{
	const struct program *program = m->flow.program;

	for (unsigned at = 0; at < size; at += program->counter_size) {
		if (counter_at_address(program, update.address).record != NONE)
			model_push(m->model, &m->updates, update);
		update.address += program->counter_size;
	}
}

/* Adds terms for the runs of the store whose address is not known. */
static void find_update(struct modelling *m, struct point point)
{
	const struct op *op = &m->flow.ops[point.op];

	if (op->kind != OP_STORE)
		return;
	if (op_is_absolute(op) && is_counter_address(m->flow.program, op->constant))
		add_update(m,
			   (struct update){ op->constant, point, block_variable(m, point.block),
					    true },
			   op->size);
	if (!op->may_be_counter || op->size < m->flow.program->counter_size)
		return;
	split_by_value(m, form_of_sum(op), point);
	for (const struct outcome *o = m->outcomes.at; o < vec_end(&m->outcomes); o++) {
		if (o->known)
			add_update(m, (struct update){ o->value, point, o->variable }, op->size);
		else
			model_push(m->model, &m->guards, (struct term){ o->variable, 1 });
	}
}

static int compare_updates(const void *first, const void *second)
{
	const struct update *a = first, *b = second;

	if (a->address != b->address)
		return compare_numbers(a->address, b->address);
	return a->point.op != b->point.op ? compare_numbers(a->point.op, b->point.op)
					  : compare_numbers(a->variable, b->variable);
}

static void allow_for_unseen_updates(struct modelling *m)
{
	if (m->flow.routine->flags & UNDECODED) {
		open_records(m, edge_variable(&m->network, 0));
	} else if (m->guards.len) {
		uint32_t unseen = new_variable(m, ROLE_COMMON, NONE);

		for (size_t i = 0; i < m->guards.len; i++)
			model_term(m->model, m->guards.at[i].variable, 1);
		model_term(m->model, unseen, -1);
		model_equation(m->model, 0, TRUST_CERTAIN);
		open_records(m, unseen);
	}
}

void model_updates(struct modelling *m)
{
	const struct flow *flow = &m->flow;

	m->updates.len = m->guards.len = 0;
	for (uint32_t block = 0; block < flow->blocks.len; block++)
		for (uint32_t op = flow->blocks.at[block].first_op;
		     op < flow->blocks.at[block].end_op; op++)
			find_update(m, (struct point){ block, op });
	allow_for_unseen_updates(m);

	struct update *updates = m->updates.at;

	if (m->updates.len)
		qsort(updates, m->updates.len, sizeof *updates, compare_updates);
	for (size_t first = 0, end = 0; first < m->updates.len && !m->model->failed; first = end) {
		while (end < m->updates.len && updates[end].address == updates[first].address)
			end++;
		/* A counter of one byte says only whether its block ran. */
		for (size_t i = first; i < end && flow->program->counter_size == 1; i++)
			add_counter_place(m, updates[i].address,
					  (struct term){ updates[i].variable, 1 },
					  updates[i].point);
		if (flow->program->counter_size > 1)
			model_increments(m, updates + first, end - first);
	}
}
