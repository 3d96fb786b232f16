/* Adds variables and equations to a model. */
#include "src/binary/code/equations/system.h"

uint32_t model_variable(struct model *model, enum variable_role role, uint32_t routine,
			uint32_t whole)
{
	model_push(model, &model->variables,
		   (struct variable){ 0, routine, whole, NONE, (uint8_t)role });
	return model->failed ? 0 : (uint32_t)model->variables.len - 1;
}

void model_term(struct model *model, uint32_t variable, int64_t factor)
{
	if (model->failed)
		return;

	uint32_t *latest = &model->variables.at[variable].term;

	if (factor != GUARD && *latest >= model->first_open_term && *latest < model->terms.len &&
	    model->terms.at[*latest].variable == variable) {
		factor += model->terms.at[*latest].factor;
		model->terms.at[*latest].factor = bounded_factor(factor);
		return;
	}
	if (factor != GUARD)
		*latest = (uint32_t)model->terms.len;
	model_push(model, &model->terms, (struct term){ variable, (int32_t)factor });
}

void model_equation(struct model *model, double constant, enum trust trust)
{
	uint32_t first = model->first_open_term, end = first;

	for (size_t i = first; i < model->terms.len; i++) {
		model->variables.at[model->terms.at[i].variable].term = NONE;
		if (model->terms.at[i].factor)
			model->terms.at[end++] = model->terms.at[i];
	}
	model->terms.len = model->first_open_term = end;
	model_push(model, &model->equations,
		   (struct equation){ constant, first, end - first, trust });
}

void model_free(struct model *model)
{
	vec_free(&model->variables);
	vec_free(&model->terms);
	vec_free(&model->equations);
	vec_free(&model->networks);
	vec_free(&model->blocks);
	vec_free(&model->edges);
	vec_free(&model->updates);
	vec_free(&model->places);
	vec_free(&model->calls);
	vec_free(&model->site_copies);
	free(model->value_routines);
	free(model->value_variables);
	free(model->unseen_entries);
}
