/* Finds the stores to counters in a routine. */
#include "src/binary/code/equations/builder.h"

void add_counter_term(struct equation_builder *builder, uint64_t address, uint32_t variable,
		      int64_t factor)
{
	struct counter_name name = counter_at_address(builder->flow.program, address);

	if (name.record != NONE && factor)
		system_push(
			builder->system, &builder->system->updates,
			(struct counter_term){ counter_key(name), { variable, (int32_t)factor } });
}

static uint32_t last_offset(const struct flow *flow, uint32_t block)
{
	return block != NONE && last_op(flow, block) ? last_op(flow, block)->offset : NONE;
}

void add_counter_place(struct equation_builder *builder, uint64_t address, struct term term,
		       struct point point)
{
	struct flow *flow = &builder->flow;
	const struct block *block = &flow->blocks.at[point.block];
	struct counter_name name = counter_at_address(flow->program, address);

	builder->system->failed |= !flow_find_loops(flow);
	if (name.record == NONE || builder->system->failed)
		return;

	uint32_t latch = block->loop == NONE ? NONE : flow->blocks.at[block->loop].latch;

	system_push(
		builder->system, &builder->system->places,
		(struct counter_term){ counter_key(name), term, builder->network.routine,
				       op_offset(flow, point.op), op_offset(flow, block->first_op),
				       op_offset(flow, block->end_op),
				       last_offset(flow, block->loop), last_offset(flow, latch) });
}

/* Lets every counter of the records that the routine refers to grow by any amount, unless the
 * variable `guard` is 0. */
static void open_records(struct equation_builder *builder, uint32_t guard)
{
	struct flow *flow = &builder->flow;
	const struct program *program = flow->program;

	builder->queue.len = 0;
	for (const struct op *op = flow->ops; op < flow->ops + flow->routine->op_count; op++) {
		const struct program_record *record = record_holding(program, op->constant);
		uint32_t index = record ? (uint32_t)(record - program->records->at) : NONE;
		size_t seen = 0;

		while (record && seen < builder->queue.len && builder->queue.at[seen] != index)
			seen++;
		if (!record || seen < builder->queue.len || record->profiled == NONE)
			continue;
		system_push(builder->system, &builder->queue, index);
		for (uint64_t i = 0; i < record->counters; i++) {
			uint32_t added = new_variable(builder, ROLE_RARE, guard);

			add_counter_term(builder,
					 record->counters_address + i * program->counter_size,
					 added, 1);
			system_term(builder->system, added, 1);
			system_term(builder->system, guard, GUARD);
			system_equation(builder->system, 0, TRUST_CERTAIN);
		}
	}
}

static void add_update(struct equation_builder *builder, struct update update, unsigned size)
{
	const struct program *program = builder->flow.program;

	for (unsigned at = 0; at < size; at += program->counter_size) {
		if (counter_at_address(program, update.address).record != NONE)
			system_push(builder->system, &builder->updates, update);
		update.address += program->counter_size;
	}
}

/* Adds terms for the runs of the store whose address is not known. */
static void find_update(struct equation_builder *builder, struct point point)
{
	const struct op *op = &builder->flow.ops[point.op];

	if (op->kind != OP_STORE)
		return;
	if (op_is_absolute(op) && is_counter_address(builder->flow.program, op->constant))
		add_update(builder,
			   (struct update){ op->constant, point,
					    block_variable(builder, point.block), true },
			   op->size);
	if (!op->may_be_counter || op->size < builder->flow.program->counter_size)
		return;
	split_by_value(builder, form_of_sum(op), point);
	for (const struct outcome *o = builder->outcomes.at; o < vec_end(&builder->outcomes); o++) {
		if (o->known)
			add_update(builder, (struct update){ o->value, point, o->variable },
				   op->size);
		else
			system_push(builder->system, &builder->guards,
				    (struct term){ o->variable, 1 });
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

static void allow_for_unseen_updates(struct equation_builder *builder)
{
	if (builder->flow.routine->flags & UNDECODED) {
		open_records(builder, edge_variable(&builder->network, 0));
	} else if (builder->guards.len) {
		uint32_t unseen = new_variable(builder, ROLE_COMMON, NONE);

		for (size_t i = 0; i < builder->guards.len; i++)
			system_term(builder->system, builder->guards.at[i].variable, 1);
		system_term(builder->system, unseen, -1);
		system_equation(builder->system, 0, TRUST_CERTAIN);
		open_records(builder, unseen);
	}
}

void add_counter_updates(struct equation_builder *builder)
{
	const struct flow *flow = &builder->flow;

	builder->updates.len = builder->guards.len = 0;
	for (uint32_t block = 0; block < flow->blocks.len; block++)
		for (uint32_t op = flow->blocks.at[block].first_op;
		     op < flow->blocks.at[block].end_op; op++)
			find_update(builder, (struct point){ block, op });
	allow_for_unseen_updates(builder);

	struct update *updates = builder->updates.at;

	if (builder->updates.len)
		qsort(updates, builder->updates.len, sizeof *updates, compare_updates);
	for (size_t first = 0, end = 0; first < builder->updates.len && !builder->system->failed;
	     first = end) {
		while (end < builder->updates.len && updates[end].address == updates[first].address)
			end++;
		/* A counter of one byte says only whether its block ran. */
		for (size_t i = first; i < end && flow->program->counter_size == 1; i++)
			add_counter_place(builder, updates[i].address,
					  (struct term){ updates[i].variable, 1 },
					  updates[i].point);
		if (flow->program->counter_size > 1)
			add_increments(builder, updates + first, end - first);
	}
}
