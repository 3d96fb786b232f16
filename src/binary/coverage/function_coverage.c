/* Works out the lines, branches and unexecuted stretches of one function. */
#include "src/binary/coverage/function_coverage.h"

#include "src/binary/image.h"

static void note_counter(struct function_coverage *result, uint32_t counter, uint32_t line)
{
	if (counter < result->counter_lines.len && !result->counter_lines.at[counter])
		result->counter_lines.at[counter] = line;
}

/* Whatever is in a macro is shown where the macro is used. */
static bool add_part(struct function_coverage *result, const struct function_regions *decoded,
		     const struct text_part *part)
{
	for (uint32_t i = part->first; i < part->end; i++) {
		const struct region *region = &decoded->regions.at[i];
		const struct region *shown = &decoded->regions.at[part->depth ? part->use : i];
		struct source_mark branch = { shown->start,
					      shown->end,
					      region->count,
					      region->false_count,
					      .is_branch = true,
					      .in_macro = part->depth > 0,
					      .never_true = region->never_true,
					      .never_false = region->never_false };

		result->mcdc_decisions += region->kind == REGION_MCDC_DECISION;
		result->has_negative |= count_is_negative(region->count | region->false_count);
		if (region->kind != REGION_GAP)
			note_counter(result, region->counter, position_line(shown->start));
		if (region->kind == REGION_BRANCH && !(region->never_true && region->never_false) &&
		    !vec_push(&result->marks, branch))
			return false;
	}
	return true;
}

static bool did_not_run(const struct segment *segment)
{
	return segment->is_code && !segment->is_gap && !segment->count;
}

/* The last segment is never code, so each stretch has a segment after it. */
static bool add_unexecuted(struct function_coverage *result)
{
	const struct segment *segments = result->own.segments.at;

	for (size_t i = 0; i + 1 < result->own.segments.len; i++) {
		if (!did_not_run(&segments[i]) || segments[i].start == segments[i + 1].start)
			continue;

		if (result->marks.len && !vec_last(&result->marks)->is_branch &&
		    vec_last(&result->marks)->end == segments[i].start)
			vec_last(&result->marks)->end = segments[i + 1].start;
		else if (!vec_push(&result->marks, (struct source_mark){ segments[i].start,
									 segments[i + 1].start }))
			return false;
	}
	return true;
}

static bool add_own(struct function_coverage *result, const struct coverage *coverage,
		    struct function_regions *decoded, struct job *job)
{
	const struct mapped_function *function = result->function;
	bool ok = function->record == NONE ||
		  vec_resize(&result->counter_lines,
			     coverage->counters->records.at[function->record].count);

	if (!decode_regions(coverage, function, decoded, job) ||
	    !text_counts_add(&result->own, decoded, decoded->body, job) ||
	    !text_counts_finish(&result->own, coverage->release, job))
		return false;
	for (size_t i = 0; ok && i < decoded->parts.len; i++)
		if (decoded->parts.at[i].root == decoded->body)
			ok = add_part(result, decoded, &decoded->parts.at[i]);
	return ((ok && add_unexecuted(result)) || job_no_memory(job)) &&
	       sort_by_address(&result->marks, start, job);
}

static bool add_instances(struct function_coverage *result, const struct coverage *coverage,
			  struct function_regions *decoded, struct job *job)
{
	const struct mapped_function *functions = coverage->functions.at;
	uint32_t first = result->function->first_instance;

	result->instances = 1;
	if (functions[first].next_instance == NONE)
		return true;
	result->instances = 0;
	for (uint32_t id = first; id != NONE; id = functions[id].next_instance)
		if (!decode_regions(coverage, &functions[id], decoded, job) ||
		    !text_counts_add(&result->all_instances, decoded, decoded->body, job) ||
		    !job_tick(job, "Adding up instances", result->instances++, 0))
			return false;
	return text_counts_finish(&result->all_instances, coverage->release, job);
}

bool function_coverage_make(struct function_coverage *result, const struct coverage *coverage,
			    const struct mapped_function *function, struct job *job)
{
	struct function_regions decoded = { 0 };

	result->function = function;

	bool ok = add_own(result, coverage, &decoded, job) &&
		  add_instances(result, coverage, &decoded, job);

	function_regions_free(&decoded);
	return ok;
}

void function_coverage_free(struct function_coverage *result)
{
	text_counts_free(&result->own);
	vec_free(&result->marks);
	vec_free(&result->counter_lines);
	text_counts_free(&result->all_instances);
	*result = (struct function_coverage){ 0 };
}
