/* Rewrites linear forms across operations, and lists the constants that a form can have. */
#include "src/binary/code/flow/linear_form.h"

enum {
	MOST_PATHS = 512,
};

static int64_t take_part(struct form *form, size_t index)
{
	int64_t factor = form->parts[index].factor;

	form->parts[index] = form->parts[--form->count];
	return factor;
}

bool form_add(struct form *form, uint64_t location, int64_t factor, unsigned size)
{
	if (location == NO_REGISTER || !factor)
		return true;
	for (size_t i = 0; i < form->count; i++) {
		struct form_part *part = &form->parts[i];

		if (part->location != location)
			continue;
		part->factor = (int64_t)((uint64_t)part->factor + (uint64_t)factor);
		part->size = (uint8_t)MAX(part->size, size);
		if (!part->factor)
			take_part(form, i);
		return true;
	}
	if (form->count == MOST_PARTS)
		return false;
	form->parts[form->count++] = (struct form_part){ location, factor, (uint8_t)size };
	return true;
}

struct form form_of_sum(const struct op *op)
{
	struct form form = { .constant = op->constant };

	form_add(&form, op->a, 1, 8);
	form_add(&form, op->b, op->scale, 8);
	return form;
}

bool same_parts(const struct form *a, const struct form *b)
{
	size_t equal = 0;

	for (size_t i = 0; i < a->count && a->count == b->count; i++)
		for (size_t j = 0; j < b->count; j++)
			equal += a->parts[i].location == b->parts[j].location &&
				 a->parts[i].factor == b->parts[j].factor;
	return a->count == b->count && equal == a->count;
}

static bool overwrites(const struct flow *flow, const struct op *op, const struct form_part *part)
{
	uint64_t location = part->location;

	switch (op->kind) {
	case OP_SUM:
	case OP_LOAD:
	case OP_EITHER:
		return location == op->to;
	case OP_OTHER:
		return location - op->to < op->size;
	case OP_CALL:
		return location < NO_REGISTER &&
		       !survives_call(&flow->program->convention, location);
	case OP_STORE:
		return location > STORED_MEMORY && op_is_absolute(op) &&
		       (location - op->constant < op->size || op->constant - location < part->size);
	default:
		return false;
	}
}

static bool same_address(const struct op *a, const struct op *b)
{
	return a->a == b->a && a->b == b->b && a->constant == b->constant &&
	       (a->b == NO_REGISTER || a->scale == b->scale);
}

static enum step follow_load(const struct flow *flow, const struct op *op, struct form *form,
			     int64_t factor)
{
	uint64_t location = op->constant;
	int64_t entry;

	if (form->store && same_address(op, form->store))
		location = STORED_MEMORY;
	else if (!op_is_absolute(op))
		return (op->a == NO_REGISTER || op->b == NO_REGISTER) &&
				       read_constant(flow->program, op, op->constant, &entry)
			       ? STEP_TABLE
			       : STEP_LOST;
	else if (!is_stack_address(location) && !is_counter_address(flow->program, location))
		return STEP_LOST;
	form->unsure |= op->size < 4;
	return form_add(form, location, factor, op->size) ? STEP_FOLLOWED : STEP_LOST;
}

static enum step follow(const struct flow *flow, const struct op *op, struct form *form,
			struct form_part part)
{
	switch (op->kind) {
	case OP_SUM:
		form->unsure |= op->size < 4 && !op_is_absolute(op);
		form_add_constant(
			form,
			cut_to_size(op->constant, op->size,
				    op->is_signed || op->size >= 4 || !op_is_absolute(op)),
			part.factor);
		return form_add(form, op->a, part.factor, 8) &&
				       form_add(form, op->b,
						wrapping_product(part.factor, op->scale), 8)
			       ? STEP_FOLLOWED
			       : STEP_LOST;
	case OP_LOAD:
		return follow_load(flow, op, form, part.factor);
	case OP_STORE:
		return op->to != NO_REGISTER && part.location == (uint64_t)op->constant &&
				       op->size >= part.size &&
				       form_add(form, op->to, part.factor, 8)
			       ? STEP_FOLLOWED
			       : STEP_LOST;
	case OP_EITHER:
		return STEP_EITHER;
	default:
		return STEP_LOST;
	}
}

enum step form_step_back(struct flow *flow, const struct op *op, struct form *form, int64_t *factor)
{
	bool writes_anywhere = op->kind == OP_CALL || (op->kind == OP_STORE && !op_is_absolute(op));
	struct form_part written = { 0 };
	size_t overwritten = 0;

	for (size_t i = form->count; i-- > 0;) {
		uint64_t location = form->parts[i].location;

		form->unsure |= writes_anywhere && location >= flow->lowest_shared_slot;
		if (overwrites(flow, op, &form->parts[i])) {
			written = form->parts[i];
			take_part(form, i);
			overwritten++;
		}
	}
	*factor = written.factor;
	if (--flow->budget < 0) {
		form->count = 0;
		return STEP_LOST;
	}
	return !overwritten      ? STEP_FOLLOWED
	       : overwritten > 1 ? STEP_LOST
				 : follow(flow, op, form, written);
}

/* Every path that has been or will be followed. A path that is equal to another is not added. */
struct search {
	struct flow *flow;
	struct values *values;
	struct path {
		struct form form;
		struct point point;
	} paths[MOST_PATHS];
	size_t count;
};

static void add_value(struct values *values, int64_t value)
{
	for (size_t i = 0; i < values->len; i++)
		if (values->at[i] == value)
			return;
	if (values->len < MOST_VALUES)
		values->at[values->len++] = value;
	else
		values->complete = false;
}

static void add_path(struct search *search, const struct form *form, struct point point)
{
	search->values->complete &= !form->unsure;
	if (!form->count) {
		add_value(search->values, form->constant);
		return;
	}
	search->flow->budget -= (int64_t)search->count / 8;
	for (const struct path *path = search->paths; path < search->paths + search->count;
	     path++) {
		if (path->point.block != point.block || path->point.op != point.op ||
		    !same_parts(&path->form, form))
			continue;
		if (path->form.constant == form->constant)
			return;
	}
	if (search->count < MOST_PATHS)
		search->paths[search->count++] = (struct path){ *form, point };
	else
		search->values->complete = false;
}

static void add_alternative(struct search *search, struct path path, uint8_t reg, int64_t constant,
			    int64_t factor)
{
	form_add(&path.form, reg, factor, 8);
	form_add_constant(&path.form, constant, factor);
	add_path(search, &path.form, path.point);
}

static void fork_path(struct search *search, const struct path *path, enum step step,
		      int64_t factor)
{
	const struct program *program = search->flow->program;
	const struct op *op = &search->flow->ops[path->point.op];
	size_t entries = step == STEP_TABLE ? table_capacity(program, op->constant, op->size) : 0;
	int64_t entry;

	if (step == STEP_EITHER) {
		add_alternative(search, *path, op->a, 0, factor);
		add_alternative(search, *path, op->b, op->constant, factor);
	}
	search->values->complete &= step != STEP_LOST && entries <= MOST_VALUES * 4;
	search->flow->budget -= (int64_t)MIN(entries, MOST_VALUES * 4);
	for (size_t i = 0; i < entries && search->values->complete &&
			   read_constant(program, op, op->constant + i * op->size, &entry);
	     i++)
		add_alternative(search, *path, NO_REGISTER, entry, factor);
}

static void follow_path(struct search *search, struct path path)
{
	struct flow *flow = search->flow;
	const struct block *block = &flow->blocks.at[path.point.block];

	for (;;) {
		while (path.form.count && path.point.op > block->first_op) {
			int64_t factor;
			enum step step = form_step_back(flow, &flow->ops[--path.point.op],
							&path.form, &factor);

			if (step != STEP_FOLLOWED) {
				fork_path(search, &path, step, factor);
				return;
			}
		}

		uint32_t before = only_predecessor(flow, path.point.block);

		if (!path.form.count || before == NONE)
			break;
		path.point = end_of_block(flow, before);
		block = &flow->blocks.at[before];
	}
	if (!path.form.count)
		add_path(search, &path.form, path.point);
	for (uint32_t i = 0; path.form.count && i < block->ins; i++) {
		uint32_t from = in_edge(flow, path.point.block, i)->from;

		if (from == NONE)
			search->values->complete = false;
		else
			add_path(search, &path.form, end_of_block(flow, from));
	}
}

void list_values(struct flow *flow, struct form form, struct point point, struct values *values)
{
	struct search search;

	search.flow = flow;
	search.values = values;
	search.count = values->len = 0;
	values->complete = true;
	add_path(&search, &form, point);
	for (size_t i = 0; i < search.count && values->complete; i++)
		follow_path(&search, search.paths[i]);
}
