/* Divides the runs of an instruction among the values that its operand can have.
 * Compilers merge equal tails of blocks, so one instruction may update either of two counters. */
#include "src/binary/code/equations/builder.h"

enum {
	DEEPEST_SPLIT = 6,
	RECENT_CHOICES = 64,
};

struct split {
	struct form form;
	struct point point;
	uint32_t variable;
	bool whole_block; /* The variable counts every run of the point's block. */
};

static void add_outcome(struct equation_builder *builder, uint32_t variable, bool known,
			int64_t value)
{
	system_push(builder->system, &builder->outcomes,
		    (struct outcome){ variable, known, value });
}

/* Moves back to the last join, if every run that passes the join also passes the point. */
static bool move_to_join(struct flow *flow, struct split *split)
{
	while (split->whole_block && split->form.count) {
		const struct block *block = &flow->blocks.at[split->point.block];
		uint32_t before = only_predecessor(flow, split->point.block);
		int64_t factor;

		if (split->point.op > block->first_op) {
			if (form_step_back(flow, &flow->ops[--split->point.op], &split->form,
					   &factor))
				return false;
		} else if (before == NONE) {
			return block->ins > 1;
		} else {
			split->whole_block = flow->blocks.at[before].outs == 1;
			split->point = end_of_block(flow, before);
		}
	}
	return false;
}

static void split_freely(struct equation_builder *builder, uint32_t whole,
			 const struct values *values)
{
	for (size_t i = 0; i < values->len; i++) {
		uint32_t part = new_variable(builder, ROLE_COMMON, whole);

		system_term(builder->system, part, 1);
		add_outcome(builder, part, true, values->at[i]);
	}
	system_term(builder->system, whole, -1);
	system_equation(builder->system, 0, TRUST_CERTAIN);
}

static void split_at(struct equation_builder *builder, struct split split, int depth)
{
	struct flow *flow = &builder->flow;
	struct values values;

	list_values(flow, split.form, split.point, &values);
	if (values.complete && values.len == 1) {
		add_outcome(builder, split.variable, true, values.at[0]);
	} else if (depth < DEEPEST_SPLIT && values.len && move_to_join(flow, &split)) {
		const struct block *join = &flow->blocks.at[split.point.block];

		for (uint32_t i = 0; i < join->ins; i++) {
			uint32_t edge = flow->in_edges.at[join->first_in + i];
			uint32_t from = flow->edges.at[edge].from;

			split.variable = edge_variable(&builder->network, edge);
			if (from == NONE) {
				add_outcome(builder, split.variable, false, 0);
				continue;
			}
			split.point = end_of_block(flow, from);
			split.whole_block = flow->blocks.at[from].outs == 1;
			split_at(builder, split, depth + 1);
		}
	} else if (values.complete && values.len) {
		split_freely(builder, split.variable, &values);
	} else {
		add_outcome(builder, split.variable, false, 0);
	}
}

void split_by_value(struct equation_builder *builder, struct form form, struct point point)
{
	builder->outcomes.len = 0;
	split_at(builder, (struct split){ form, point, block_variable(builder, point.block), true },
		 0);
}

uint32_t choice_variable(struct equation_builder *builder, uint32_t whole, int32_t condition)
{
	uint32_t negated = condition & 1;

	for (size_t i = builder->choices.len;
	     i-- > 0 && i + RECENT_CHOICES >= builder->choices.len;)
		if (builder->choices.at[i].whole == whole &&
		    builder->choices.at[i].condition == condition >> 1)
			return builder->system->failed ? 0 : builder->choices.at[i].holds + negated;

	uint32_t holds = new_variable(builder, ROLE_COMMON, whole),
		 fails = new_variable(builder, ROLE_COMMON, whole);

	system_term(builder->system, holds, 1);
	system_term(builder->system, fails, 1);
	system_term(builder->system, whole, -1);
	system_equation(builder->system, 0, TRUST_CERTAIN);
	system_push(builder->system, &builder->choices,
		    (struct choice){ whole, holds, condition >> 1 });
	return negated ? fails : holds;
}
