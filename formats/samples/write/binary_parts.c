/* Encodes the summary, the name table and the records of a binary sample profile. */
#include "formats/samples/write/binary_parts.h"

#include "src/model/summary/summary.h"

bool put_summary(struct plan *plan)
{
	const struct output *output = plan->output;
	struct summary summary;

	if (!summarise(output->profile, DATA_SAMPLES, output->chosen[DATA_SAMPLES], &summary,
		       output->job))
		return false;

	const uint64_t figures[] = { summary.sum,    summary.max,       summary.max_function,
				     summary.counts, summary.functions, CUTOFFS };

	for (size_t i = 0; i < COUNT_OF(figures); i++)
		buffer_uleb(plan->out, figures[i]);
	for (size_t i = 0; i < CUTOFFS; i++) {
		buffer_uleb(plan->out, summary.cutoffs[i].per_million);
		buffer_uleb(plan->out, summary.cutoffs[i].min_count);
		buffer_uleb(plan->out, summary.cutoffs[i].counts);
	}
	return true;
}

void put_string_table(struct plan *plan)
{
	size_t escaped = 0;

	buffer_uleb(plan->out, plan->sorted_names.len);
	for (size_t i = 0; i < plan->sorted_names.len; i++) {
		escaped += put_name_string(plan, plan->sorted_names.at[i].id, "", false);
		buffer_byte(plan->out, '\0');
	}
	note_nameless(plan);
	if (escaped)
		output_note(plan->output, "NUL bytes are written as \\x00 in %zu name%s", escaped,
			    plural(escaped));
}

static void put_location(struct buffer *out, struct location location)
{
	buffer_uleb(out, location.offset);
	buffer_uleb(out, location.discriminator);
}

void put_site(struct plan *plan, struct location site, name_id name)
{
	put_location(plan->out, site);
	buffer_uleb(plan->out, plan->rank[name]);
}

bool may_lose_wide_offsets(const struct plan *plan)
{
	const struct features *features = &plan->features;

	return (!features->wide_offsets ||
		output_may_lose(plan->output,
				"LLVM cannot read the %zu line%s with an offset above 65535",
				features->wide_offsets, plural(features->wide_offsets))) &&
	       (!features->wide_contexts ||
		output_may_lose(plan->output,
				"LLVM cannot read the %zu context%s with an offset above 65535",
				features->wide_contexts, plural(features->wide_contexts)));
}

static void put_lines(struct plan *plan, const struct sample_frame *frame)
{
	const struct sample_set *set = plan->set;
	size_t count = frame->line_count;

	while (count &&
	       sample_line_at(set, frame->first_line + count - 1).location.offset > UINT16_MAX)
		count--;
	buffer_uleb(plan->out, count);
	for (size_t i = 0; i < count; i++) {
		struct sample_line line = sample_line_at(set, frame->first_line + i);
		struct run targets = plan_targets(plan, line);

		put_location(plan->out, line.location);
		buffer_uleb(plan->out, line.count);
		buffer_uleb(plan->out, line.target_count);
		for (size_t t = targets.first; t < targets.end; t++) {
			buffer_uleb(plan->out, plan->stack.at[t].rank);
			buffer_uleb(plan->out, ~plan->stack.at[t].key);
		}
		plan_pop(plan, targets);
	}
}

static size_t end_of_site(const struct plan *plan, struct run run, size_t first)
{
	size_t end = first;

	while (end < run.end && plan->stack.at[end].key == plan->stack.at[first].key)
		end++;
	return end;
}

static void put_vtables(struct plan *plan, uint32_t frame)
{
	const struct vtable_count *vtables = plan->set->vtables.at;
	struct run run = plan_vtables(plan, frame);
	size_t sites = 0;

	while (run.end > run.first &&
	       vtables[plan->stack.at[run.end - 1].id].location.offset > UINT16_MAX)
		run.end--;
	for (size_t i = run.first; i < run.end; i = end_of_site(plan, run, i))
		sites++;
	buffer_uleb(plan->out, sites);
	for (size_t i = run.first; i < run.end;) {
		size_t end = end_of_site(plan, run, i);

		put_location(plan->out, vtables[plan->stack.at[i].id].location);
		buffer_uleb(plan->out, end - i);
		for (; i < end; i++) {
			buffer_uleb(plan->out, plan->stack.at[i].rank);
			buffer_uleb(plan->out, vtables[plan->stack.at[i].id].count);
		}
	}
	plan_pop(plan, run);
}

static bool put_frame(struct plan *plan, uint32_t index)
{
	const struct sample_frame *frames = plan->set->frames.at;
	struct run children = plan_children(plan, index);

	if (!plan_tick(plan))
		return false;
	buffer_uleb(plan->out, frames[index].total);
	put_lines(plan, &frames[index]);
	buffer_uleb(plan->out, children.end - children.first);
	for (size_t i = children.first; i < children.end; i++) {
		uint32_t child = plan->stack.at[i].id;

		put_site(plan, frames[child].site, frames[child].name);
		if (!put_frame(plan, child))
			return false;
	}
	plan_pop(plan, children);
	if (plan->vtables)
		put_vtables(plan, index);
	return true;
}

bool put_record(struct plan *plan, const struct sample_record *record, uint32_t key)
{
	buffer_uleb(plan->out, record->head);
	buffer_uleb(plan->out, key);
	return put_frame(plan, record->frame);
}
