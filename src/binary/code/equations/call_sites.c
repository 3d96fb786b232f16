/* Finds a routine's calls, and ties the indirect ones to the value sites that recorded them. */
#include "src/binary/code/equations/builder.h"

enum {
	SITE_SHIFT = 44, /* One form holds a record's address below this bit, and a site above. */
	BLOCKS_TO_CALL = 8,
};

static bool is_call(const struct flow *flow, const struct op *op)
{
	if (!op || !op_has_target(op) || flow->marks.at[op - flow->ops].table != NONE)
		return false;
	return op->kind == OP_CALL || op->a != NO_REGISTER ||
	       op->constant - flow->routine->address >= flow->routine->size;
}

static struct routine *direct_callee(const struct flow *flow, const struct op *call)
{
	return call->a == NO_REGISTER ? routine_at(flow->program, call->constant) : NULL;
}

static const struct program_record *record_at(const struct equation_builder *builder,
					      uint64_t address)
{
	size_t up_to = count_keys_up_to(builder->record_order, builder->flow.program->records->len,
					address);

	return address && up_to && builder->record_order[up_to - 1].key == address
		       ? &builder->flow.program->records->at[builder->record_order[up_to - 1].id]
		       : NULL;
}

static bool has_one_value(struct flow *flow, uint8_t reg, struct point point, int64_t *value)
{
	struct form form = { 0 };
	struct values values;

	form_add(&form, reg, 1, 8);
	list_values(flow, form, point, &values);
	*value = values.len ? values.at[0] : 0;
	return values.complete && values.len == 1;
}

/* In a stripped program, the runtime's functions are known by the record that they are passed. */
static bool calls_runtime(struct equation_builder *builder, uint32_t block)
{
	struct flow *flow = &builder->flow;
	const struct op *call = last_op(flow, block);
	struct routine *callee = direct_callee(flow, call);
	int64_t record;

	if (callee && !callee->symbol.len && !(callee->flags & PROFILING_RUNTIME) &&
	    has_one_value(flow, flow->program->convention.arguments[1],
			  (struct point){ block, (uint32_t)(call - flow->ops) }, &record) &&
	    record_at(builder, record))
		callee->flags |= PROFILING_RUNTIME | ALWAYS_RETURNS;
	return callee && (callee->flags & PROFILING_RUNTIME);
}

static bool is_dead_end(const struct flow *flow, uint32_t block)
{
	return block != NONE &&
	       flow->edges.at[flow->blocks.at[block].first_out].kind == EDGE_DEAD_END;
}

/* Returns the block that runs next, or NONE if there is a choice. The stack protector's check
 * before a tail call is no choice, since a failure ends the program. */
static uint32_t next_block(const struct flow *flow, uint32_t block)
{
	const struct op *last = last_op(flow, block);
	const struct edge *outs = &flow->edges.at[flow->blocks.at[block].first_out];

	if (!last || last->kind != OP_BRANCH)
		return last ? outs[0].to : NONE;
	return is_dead_end(flow, outs[0].to)   ? outs[1].to
	       : is_dead_end(flow, outs[1].to) ? outs[0].to
					       : NONE;
}

/* Returns the block of the indirect call that follows a block without fail, or NONE. */
static uint32_t indirect_call_after(struct equation_builder *builder, uint32_t block)
{
	const struct flow *flow = &builder->flow;

	for (int i = 0; i < BLOCKS_TO_CALL; i++) {
		if ((block = next_block(flow, block)) == NONE)
			break;

		const struct op *last = last_op(flow, block);

		if (is_call(flow, last) && !calls_runtime(builder, block))
			return last->a == NO_REGISTER ? NONE : block;
	}
	return NONE;
}

/* Returns the profile's site of call targets that the runtime's arguments name, or NONE. */
static uint32_t value_site_of(const struct equation_builder *builder, uint64_t arguments)
{
	const struct counter_set *set = builder->flow.program->set;
	const struct program_record *record =
		record_at(builder, arguments % (UINT64_C(1) << SITE_SHIFT));
	uint64_t index = arguments >> SITE_SHIFT;

	if (!record || record->profiled == NONE)
		return NONE;

	struct counter_extras extras = counter_extras_of(set, &set->records.at[record->profiled]);

	return index < extras.site_count[VALUE_CALL_TARGET]
		       ? extras.first_site[VALUE_CALL_TARGET] + (uint32_t)index
		       : NONE;
}

static struct call_site call_at(const struct equation_builder *builder, uint32_t block)
{
	const struct flow *flow = &builder->flow;
	const struct block *at = &flow->blocks.at[block];
	const struct op *op = last_op(flow, block);
	struct call_site call = {
		flow->routine->address + op->offset,
		builder->network.routine,
		routine_index(flow->program, direct_callee(flow, op)),
		NONE,
		NONE,
		NONE,
		op->a != NO_REGISTER,
		flow->edges.at[at->first_out].kind == EDGE_DEAD_END,
	};

	if (!builder->network.blocks)
		return call;
	if (call.indirect)
		call.signature = signature_of_call(flow, block);
	call.variable = op->kind == OP_BRANCH ? edge_variable(&builder->network, at->first_out)
					      : block_variable(builder, block);
	if (at->outs > 1 && flow->edges.at[at->first_out + 1].kind == EDGE_ABANDONED)
		call.abandoned = edge_variable(&builder->network, at->first_out + 1);
	return call;
}

/* Adds the call whose target a call of the runtime records, and marks its block as done. */
static void add_recorded_call(struct equation_builder *builder, uint32_t block)
{
	struct flow *flow = &builder->flow;
	const uint8_t *arguments = flow->program->convention.arguments;
	struct point point = { block, flow->blocks.at[block].end_op - 1 };
	uint32_t call_block = indirect_call_after(builder, block), target = NONE;
	struct form form = { 0 };
	int64_t address;

	form_add(&form, arguments[1], 1, 8);
	form_add(&form, arguments[2], INT64_C(1) << SITE_SHIFT, 8);
	split_by_value(builder, form, point);
	for (const struct outcome *o = builder->outcomes.at; o < vec_end(&builder->outcomes); o++) {
		uint32_t site = o->known ? value_site_of(builder, o->value) : NONE;

		if (site == NONE)
			continue;
		if (has_one_value(flow, arguments[0], point, &address))
			target = routine_index(flow->program, routine_at(flow->program, address));

		bool indirect = call_block != NONE && target == NONE;

		system_push(builder->system, &builder->system->site_copies,
			    (struct site_copy){ site, o->variable, indirect, target });
		if (!indirect)
			continue;

		struct call_site call = call_at(builder, call_block);

		call.variable = o->variable;
		call.value_site = site;
		system_push(builder->system, &builder->system->calls, call);
		builder->visited.at[call_block] = builder->visit;
	}
}

static void add_call(struct equation_builder *builder, uint32_t block)
{
	struct flow *flow = &builder->flow;
	const struct op *op = last_op(flow, block);
	struct call_site call = call_at(builder, block);

	if (!call.indirect || !builder->network.blocks) {
		system_push(builder->system, &builder->system->calls, call);
		return;
	}
	split_by_value(builder, form_of_sum(op),
		       (struct point){ block, (uint32_t)(op - flow->ops) });
	for (const struct outcome *o = builder->outcomes.at; o < vec_end(&builder->outcomes); o++) {
		call.variable = o->variable;
		call.callee =
			o->known ? routine_index(flow->program, routine_at(flow->program, o->value))
				 : NONE;
		system_push(builder->system, &builder->system->calls, call);
	}
}

void add_call_sites(struct equation_builder *builder)
{
	const struct flow *flow = &builder->flow;
	uint32_t visit = ++builder->visit;

	for (uint32_t block = 0; block < builder->network.blocks; block++) {
		if (is_call(flow, last_op(flow, block)) && calls_runtime(builder, block)) {
			builder->visited.at[block] = visit;
			add_recorded_call(builder, block);
		}
	}
	for (uint32_t block = 0; block < flow->blocks.len; block++)
		if (builder->visited.at[block] != visit && is_call(flow, last_op(flow, block)))
			add_call(builder, block);
}
