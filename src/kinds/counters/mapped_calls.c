/* A call in the source runs as often as its region. The compiler may have copied it, by inlining or
 * unrolling, so the region gives only the sum over all calls with one position and callee. */
#include "src/kinds/counters/mapped_calls.h"

#include <math.h>

/* The position of an implicit call, such as a destructor or the step of a range-based for, need not
 * lie in the region that runs it, and the optimiser may move a call out of a loop. So the region's
 * count is used only if the estimate from the machine code agrees with it to within this share. */
#define TOLERANCE 0.25

/* The mapping of the function whose calls are being counted. */
struct caller {
	struct function_regions decoded;
	struct text_counts counts;
};

static int compare_places(const void *left, const void *right)
{
	const struct placed_call *a = left, *b = right;

	if (a->record != b->record)
		return compare_numbers(a->record, b->record);
	return a->position != b->position ? compare_numbers(a->position, b->position)
					  : compare_numbers(a->callee, b->callee);
}

/* DWARF puts all that a macro does at the macro's name, whichever of its regions that is in. */
static bool is_in_branching_macro(const struct function_regions *decoded, source_position position,
				  uint64_t count)
{
	for (size_t index = 0; index < decoded->parts.len; index++) {
		const struct text_part *part = &decoded->parts.at[index];
		const struct region *use = &decoded->regions.at[part->use];

		if (!part->depth || position < use->start || position >= use->end)
			continue;
		for (uint32_t i = part->first; i < part->end; i++)
			if (decoded->regions.at[i].kind == REGION_CODE &&
			    decoded->regions.at[i].count != count)
				return true;
	}
	return false;
}

/* The copies that are not exact get what the others leave. That says nothing about each of them,
 * unless they are all in one frame, where every view adds them up. */
static void settle(struct call_graph *graph, const struct placed_call *copies, size_t count,
		   const struct caller *caller)
{
	const struct segment *segment = segment_at(&caller->counts, copies->position);
	struct graph_call *first = NULL;
	uint64_t exact = 0, estimated = 0;

	for (size_t i = 0; i < count; i++) {
		struct graph_call *call = &graph->calls.at[copies[i].call];

		if (call->flags & CALL_EXACT) {
			exact = saturating_add(exact, call->count);
			continue;
		}
		if (first && (call->from != first->from || call->to != first->to))
			return;
		first = first ? first : call;
		estimated = saturating_add(estimated, call->count);
	}
	if (!first || !segment || segment->is_gap || count_is_negative(segment->count) ||
	    segment->count < exact)
		return;

	uint64_t rest = segment->count - exact;

	if (fabs((double)estimated - (double)rest) > TOLERANCE * (double)rest ||
	    is_in_branching_macro(&caller->decoded, copies->position, segment->count))
		return;
	for (size_t i = 0; i < count; i++) {
		struct graph_call *call = &graph->calls.at[copies[i].call];

		if (!(call->flags & CALL_EXACT))
			call->count = call == first ? rest : 0;
		call->flags |= CALL_HAS_COUNT | CALL_EXACT;
	}
}

static bool count_calls_of(struct data_set *data, struct call_graph *graph,
			   const struct placed_call *calls, size_t count, struct caller *caller,
			   struct job *job)
{
	const struct mapped_function *function =
		counters_mapped_function(data, &data->counters->records.at[calls->record]);

	if (!function)
		return true;
	if (!decode_regions(data->coverage, function, &caller->decoded, job) ||
	    !text_counts_add(&caller->counts, &caller->decoded, caller->decoded.body, job) ||
	    !text_counts_finish(&caller->counts, data->coverage->release, job))
		return false;
	for (size_t first = 0, end = 0; first < count; first = end) {
		while (end < count && !compare_places(&calls[first], &calls[end]))
			end++;
		settle(graph, &calls[first], end - first, caller);
	}
	return true;
}

bool count_calls_by_regions(struct data_set *data, struct call_graph *graph,
			    struct placed_call *calls, size_t count, struct job *job)
{
	const struct coverage *coverage;
	struct caller caller = { 0 };
	bool ok = true;

	if (!counters_try_coverage(data, &coverage, job) || !coverage || !count)
		return job_ok(job);
	qsort(calls, count, sizeof *calls, compare_places);
	for (size_t first = 0, end = 0; ok && first < count; first = end) {
		while (end < count && calls[end].record == calls[first].record)
			end++;
		ok = count_calls_of(data, graph, &calls[first], end - first, &caller, job) &&
		     job_step(job, FINDING_CALLS, first, count);
	}
	function_regions_free(&caller.decoded);
	text_counts_free(&caller.counts);
	return ok;
}
