/* Follows constants forwards through a routine: addresses of counters, stack slots and tables. */
#include "src/binary/code/flow/flow.h"

enum {
	ADRP_PAGE_SIZE = 4096, /* AArch64 forms an address from a page and an offset. */
	MOST_COUNTER_SLOTS = 64,
	MOST_TABLES = 1024,
};

enum knowledge {
	UNKNOWN,
	CONSTANT,
	FROM_TABLE,   /* The number is an index of the flow's `tables`. */
	NEAR_COUNTER, /* It is not constant, and may be made from a counter's address. */
};

struct known {
	enum knowledge kind;
	int64_t number;
};

struct register_state {
	int64_t numbers[GENERAL_REGISTERS];
	uint8_t kinds[GENERAL_REGISTERS];
	bool reached, changed;
};

static struct known get(const struct register_state *state, unsigned reg)
{
	if (reg >= GENERAL_REGISTERS)
		return (struct known){ reg == NO_REGISTER ? CONSTANT : UNKNOWN };
	return (struct known){ state->kinds[reg], state->numbers[reg] };
}

static void set(struct register_state *state, unsigned reg, struct known value)
{
	if (reg < GENERAL_REGISTERS) {
		state->kinds[reg] = (uint8_t)value.kind;
		state->numbers[reg] = value.number;
	}
}

static bool table_value(const struct flow *flow, const struct table *table, size_t index,
			uint64_t *value)
{
	int64_t entry;

	if (!read_constant(flow->program, &table->load, table->address + index * table->load.size,
			   &entry))
		return false;
	*value = (uint64_t)table->base + (uint64_t)table->scale * (uint64_t)entry;
	return true;
}

static bool near_counter(const struct flow *flow, struct known value)
{
	const struct program *program = flow->program;
	uint64_t number = value.number;

	if (value.kind == UNKNOWN || value.kind == NEAR_COUNTER)
		return value.kind == NEAR_COUNTER;
	if (value.kind == FROM_TABLE && !table_value(flow, &flow->tables.at[number], 0, &number))
		return false;
	return is_counter_address(program, number) ||
	       number == program->counters_start - program->counters_start % ADRP_PAGE_SIZE;
}

static struct known blend(const struct flow *flow, struct known a, struct known b)
{
	return (struct known){ near_counter(flow, a) || near_counter(flow, b) ? NEAR_COUNTER
									      : UNKNOWN };
}

static struct known from_table(struct flow *flow, struct table table)
{
	size_t at = 0;

	while (at < flow->tables.len &&
	       (flow->tables.at[at].address != table.address ||
		flow->tables.at[at].base != table.base || flow->tables.at[at].scale != table.scale))
		at++;
	/* flow_find_constants() has made room. */
	if (at == flow->tables.len && at < MOST_TABLES) {
		table.targets = 0;
		table.block = NONE;
		flow->tables.at[flow->tables.len++] = table;
	}
	return at < MOST_TABLES ? (struct known){ FROM_TABLE, (int64_t)at }
				: (struct known){ UNKNOWN };
}

/* Returns the part of an operation's sum that is constant. */
static int64_t constant_part(const struct op *op, struct known a, struct known b)
{
	return (int64_t)((uint64_t)op->constant + (a.kind == CONSTANT ? (uint64_t)a.number : 0) +
			 (b.kind == CONSTANT ? (uint64_t)b.number * (uint64_t)op->scale : 0));
}

static struct known sum(struct flow *flow, const struct op *op, struct known a, struct known b)
{
	struct known fixed = { CONSTANT, constant_part(op, a, b) };
	struct known varying = a.kind == CONSTANT ? b : a;

	if (varying.kind == CONSTANT)
		return fixed;
	if (op->kind == OP_SUM && varying.kind == FROM_TABLE &&
	    (a.kind == CONSTANT || b.kind == CONSTANT)) {
		struct table table = flow->tables.at[varying.number];
		uint64_t scale = a.kind == CONSTANT ? (uint64_t)op->scale : 1;

		table.base = (int64_t)((uint64_t)table.base * scale + (uint64_t)fixed.number);
		table.scale = (int64_t)((uint64_t)table.scale * scale);
		/* A loop that counts up from an entry must not make a table at each step. */
		if (!flow->tables.at[varying.number].base || !fixed.number)
			return from_table(flow, table);
	}
	return blend(flow, fixed, blend(flow, a, b));
}

static bool is_counter_slot(const struct flow *flow, uint64_t address)
{
	for (size_t i = 0; i < flow->counter_slots.len; i++)
		if (flow->counter_slots.at[i] == address)
			return true;
	return flow->counter_slots.len == MOST_COUNTER_SLOTS;
}

static struct known load(struct flow *flow, const struct op *op, struct known a, struct known b)
{
	int64_t address = constant_part(op, a, b), value;
	bool absolute = a.kind == CONSTANT && b.kind == CONSTANT;

	if (is_stack_address(address))
		return (struct known){ absolute && op->size == 8 && is_counter_slot(flow, address)
					       ? NEAR_COUNTER
					       : UNKNOWN };
	if ((a.kind != CONSTANT && b.kind != CONSTANT) ||
	    is_counter_address(flow->program, address) ||
	    /* In such a program a small offset from an unknown pointer looks like an address. */
	    (flow->program->image->position_independent && !absolute && address == op->constant) ||
	    !read_constant(flow->program, op, address, &value))
		return (struct known){ UNKNOWN };
	return absolute ? (struct known){ CONSTANT, value }
			: from_table(flow, (struct table){ address, 0, 1, *op });
}

static void store(struct flow *flow, const struct op *op, struct known address, struct known value)
{
	if (address.kind == CONSTANT && is_stack_address(address.number) && op->size == 8 &&
	    near_counter(flow, value) && !is_counter_slot(flow, address.number))
		flow->counter_slots.at[flow->counter_slots.len++] = address.number;
}

static void run(struct flow *flow, const struct op *op, struct register_state *state)
{
	if (op->kind < OP_SUM || op->kind > OP_CALL)
		return;

	struct known a = get(state, op->a), b = get(state, op->b), value;

	switch (op->kind) {
	case OP_SUM:
		value = sum(flow, op, a, b);
		if (value.kind == CONSTANT)
			value.number = cut_to_size(value.number, op->size, op->is_signed);
		set(state, op->to, value);
		break;
	case OP_LOAD:
		set(state, op->to, load(flow, op, a, b));
		break;
	case OP_STORE:
		store(flow, op, sum(flow, op, a, b), get(state, op->to));
		break;
	case OP_CALL:
		for (unsigned reg = 0; reg < GENERAL_REGISTERS; reg++)
			if (!survives_call(&flow->program->convention, reg))
				set(state, reg, (struct known){ UNKNOWN });
		break;
	default:
		set(state, op->to, blend(flow, a, b));
		for (unsigned i = 1;
		     op->kind == OP_OTHER && op->to < GENERAL_REGISTERS && i < op->size; i++)
			set(state, op->to + i, (struct known){ UNKNOWN });
	}
}

static void join(const struct flow *flow, struct register_state *into,
		 const struct register_state *from)
{
	if (!into->reached) {
		*into = *from;
		into->reached = into->changed = true;
		return;
	}
	for (unsigned reg = 0; reg < GENERAL_REGISTERS; reg++) {
		if (into->kinds[reg] == from->kinds[reg] &&
		    into->numbers[reg] == from->numbers[reg])
			continue;

		struct known joined = blend(flow, get(into, reg), get(from, reg));

		into->changed |= joined.kind != into->kinds[reg];
		set(into, reg, joined);
	}
}

static bool is_listed(const struct flow *flow, const struct table *table, uint32_t op)
{
	for (uint32_t i = table->targets; i-- > 0;)
		if (flow->table_targets.at[table->first_target + i] == op)
			return true;
	return false;
}

/* Takes entries for as long as they lead to instructions of the routine. A case that cannot happen
 * may point to its end. On AArch64 almost any byte leads to an instruction, so there a table ends
 * at the next data that the code refers to. The zeros that pad it only repeat its lowest target. */
static bool list_targets(struct flow *flow, struct table *table)
{
	const struct routine *routine = flow->routine;
	size_t capacity = table_capacity(flow->program, table->address, table->load.size);
	uint64_t target;

	table->first_target = (uint32_t)flow->table_targets.len;
	for (size_t i = 0; i < capacity && table_value(flow, table, i, &target); i++) {
		uint32_t op = flow_op_at(flow, target);

		if ((flow->budget -= 1 + table->targets / 16) < 0)
			flow->routine->flags |= UNRELIABLE;
		if (flow->budget < 0 || !op ||
		    (op == NONE && target != routine->address + routine->size))
			break;
		if (op == NONE || is_listed(flow, table, op))
			continue;
		if (!vec_push(&flow->table_targets, op))
			return false;
		flow->marks.at[op].starts_block = true;
		table->targets++;
	}
	return true;
}

static bool find_tables(struct flow *flow, bool *found)
{
	*found = false;
	for (uint32_t block = 0; block < flow->blocks.len; block++) {
		const struct op *jump = last_op(flow, block);

		if (!jump || jump->kind != OP_JUMP || jump->a == NO_REGISTER ||
		    flow->marks.at[jump - flow->ops].table != NONE)
			continue;

		struct register_state state = flow->states.at[block];

		for (const struct op *op = &flow->ops[flow->blocks.at[block].first_op]; op < jump;
		     op++)
			run(flow, op, &state);

		struct known target = get(&state, jump->a);
		struct table *table =
			target.kind == FROM_TABLE ? &flow->tables.at[target.number] : NULL;

		if (table && !table->targets && !list_targets(flow, table))
			return false;
		if (table && table->targets) {
			flow->marks.at[jump - flow->ops].table = (uint32_t)target.number;
			*found = true;
		}
	}
	return true;
}

/* Returns whether any block was run. */
static bool sweep(struct flow *flow, bool all)
{
	bool any = false;

	for (size_t i = 0; i < flow->order.len; i++) {
		const struct block *block = &flow->blocks.at[flow->order.at[i]];
		struct register_state *start = &flow->states.at[flow->order.at[i]];

		if (!start->reached || !(all || start->changed))
			continue;
		start->changed = false;
		any = true;

		struct register_state state = *start;

		flow->budget -= 1 + block->end_op - block->first_op;
		for (uint32_t op = block->first_op; op < block->end_op; op++)
			run(flow, &flow->ops[op], &state);
		for (uint32_t e = block->first_out; e < block->first_out + block->outs; e++)
			if (flow->edges.at[e].to != NONE)
				join(flow, &flow->states.at[flow->edges.at[e].to], &state);
	}
	flow->budget -= (int64_t)flow->order.len / 4;
	return any;
}

bool flow_find_constants(struct flow *flow, bool *found)
{
	flow->states.len = 0;
	if (!vec_resize(&flow->states, flow->blocks.len) ||
	    !vec_reserve(&flow->tables, MOST_TABLES - flow->tables.len) ||
	    !vec_reserve(&flow->counter_slots, MOST_COUNTER_SLOTS - flow->counter_slots.len))
		return false;
	/* A block that follows setjmp() gets its registers from the call. */
	for (size_t i = 0; i < flow->edges.len; i++)
		if (flow->edges.at[i].from == NONE && (!i || (flow->routine->flags & UNRELIABLE)))
			flow->states.at[flow->edges.at[i].to].reached = true;
	set(flow->states.at, flow->program->convention.stack_pointer,
	    (struct known){ CONSTANT, STACK_AT_ENTRY });

	size_t slots = SIZE_MAX;

	for (bool more = true; more && flow->budget > 0;) {
		bool all = slots != flow->counter_slots.len;

		slots = flow->counter_slots.len;
		more = sweep(flow, all);
	}
	if (flow->budget <= 0)
		flow->routine->flags |= UNRELIABLE;
	return !found || find_tables(flow, found);
}

static void fold(struct flow *flow, struct op *op, struct known a, struct known b)
{
	struct known whole = sum(flow, op, a, b);

	op->may_be_counter =
		op->kind != OP_SUM && whole.kind != CONSTANT && near_counter(flow, whole);
	op->constant = constant_part(op, a, b);
	op->a = a.kind == CONSTANT ? NO_REGISTER : op->a;
	op->b = b.kind == CONSTANT ? NO_REGISTER : op->b;
	if (is_stack_address(op->constant) &&
	    (op->kind == OP_SUM ? op->to != flow->program->convention.stack_pointer
				: !op_is_absolute(op)))
		flow->lowest_shared_slot = MIN(flow->lowest_shared_slot, (uint64_t)op->constant);
}

void flow_fold_constants(struct flow *flow)
{
	flow->lowest_shared_slot = UINT64_MAX;
	for (uint32_t block = 0; block < flow->blocks.len; block++) {
		struct register_state *state = &flow->states.at[block];

		for (uint32_t i = flow->blocks.at[block].first_op;
		     i < flow->blocks.at[block].end_op; i++) {
			struct op *op = &flow->ops[i];
			struct known a = get(state, op->a), b = get(state, op->b);

			run(flow, op, state);

			struct known result = get(state, op->to);

			if (op->kind == OP_SUM || op->kind == OP_LOAD || op->kind == OP_STORE ||
			    op->kind == OP_CALL || op->kind == OP_JUMP)
				fold(flow, op, a, b);
			if (op->kind == OP_LOAD && result.kind == CONSTANT)
				*op = (struct op){ result.number, op->offset, 0, OP_SUM, 8, op->to,
						   NO_REGISTER,   NO_REGISTER };
		}
	}
}
