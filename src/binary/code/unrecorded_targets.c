/* Pairs indirect calls whose targets are unknown with functions whose callers are unknown.
 *
 * Front-end counters record no targets, and a value site drops some once it is full. Both the calls
 * and the entries are counted all the same. The likeliest pair takes as many as both have left,
 * then the next likeliest, and so on. */
#include "src/binary/code/unrecorded_targets.h"

#include "src/base/sort.h"

enum {
	MOST_PAIRED = 512, /* Only this many calls, and as many functions, take part. */
};

struct sort_items {
	struct sort_item *at; /* This is a VEC. */
	size_t len, capacity;
};

struct pairing {
	const struct equation_system *system;
	const struct program *program;
	struct code_counts *counts;
	struct sort_items calls, functions; /* indexes of `counts`, the largest count first */
	struct sort_items pairs;
};

/* Returns how well a function suits a call, as a small number that is larger for a better match. */
static uint64_t likelihood(const struct pairing *pairing, const struct code_call *call,
			   uint32_t function)
{
	const struct equation_system *system = pairing->system;
	const struct routine *callee = &pairing->program->routines.at[function];
	struct call_signature signature =
		system->calls.at[last_up_to(&system->calls, address, call->address)].signature;
	uint64_t entries = pairing->counts->functions.at[function].unseen_entries;
	bool is_virtual = signature.slot != NOT_VIRTUAL;
	bool in_slot = is_virtual && (callee->vtable_slots >> signature.slot & 1);
	/* Either side can miss an argument, but a callee misses more: it may only pass them on. */
	int arguments = callee->parameters == signature.arguments  ? 3
			: callee->parameters < signature.arguments ? 2
								   : 1;

	int score = arguments + (in_slot ? 16 : is_virtual ? 0 : 8);

	return (uint64_t)score + (entries == call->count && entries > 9 ? 12 : 0);
}

static bool keep_largest(struct sort_items *items, struct job *job)
{
	bool ok = sort_by_key(items->at, items->len, job);

	items->len = MIN(items->len, MOST_PAIRED);
	return ok;
}

static bool list_candidates(struct pairing *pairing, struct job *job)
{
	const struct code_counts *counts = pairing->counts;

	for (uint32_t i = 0; i < counts->calls.len; i++)
		if (counts->calls.at[i].target_unrecorded &&
		    !vec_push(&pairing->calls, (struct sort_item){ ~counts->calls.at[i].count, i }))
			return job_no_memory(job);
	for (uint32_t i = 0; i < counts->functions.len; i++) {
		const struct code_function *function = &counts->functions.at[i];
		unsigned flags = pairing->program->routines.at[i].flags;

		if (function->unseen_entries && (flags & ADDRESS_TAKEN) && !(flags & CALLBACK) &&
		    !vec_push(&pairing->functions,
			      (struct sort_item){ ~function->unseen_entries, i }))
			return job_no_memory(job);
	}
	return keep_largest(&pairing->calls, job) && keep_largest(&pairing->functions, job);
}

static bool list_pairs(struct pairing *pairing, struct job *job)
{
	for (uint32_t c = 0; c < pairing->calls.len; c++) {
		const struct code_call *call = &pairing->counts->calls.at[pairing->calls.at[c].id];

		for (uint32_t f = 0; f < pairing->functions.len; f++) {
			uint32_t pair = f * MOST_PAIRED + c;
			uint64_t score = likelihood(pairing, call, pairing->functions.at[f].id);

			if (!vec_push(&pairing->pairs,
				      (struct sort_item){ ~score << 32 | pair, pair }))
				return job_no_memory(job);
		}
	}
	return sort_by_key(pairing->pairs.at, pairing->pairs.len, job);
}

/* The counts are estimates, and a function that got no caller would cut all that it calls off from
 * main(). So a call takes up to `spare` of its count for each function, even when it is used up. */
static bool pair_up(struct pairing *pairing, uint32_t pair, double spare)
{
	struct code_counts *counts = pairing->counts;
	struct sort_item site = pairing->calls.at[pair % MOST_PAIRED];
	struct code_call *unknown = &counts->calls.at[site.id];
	struct code_call call = *unknown;

	call.callee = pairing->functions.at[pair / MOST_PAIRED].id;

	struct code_function *callee = &counts->functions.at[call.callee];

	call.count = (double)callee->unseen_entries <= spare * (double)~site.key
			     ? callee->unseen_entries
			     : MIN(call.count, callee->unseen_entries);
	if (!call.count)
		return true;
	call.exact = call.target_unrecorded = unknown->exact = callee->unseen_exact = false;
	unknown->count -= MIN(call.count, unknown->count);
	callee->unseen_entries -= call.count;
	return vec_push(&counts->calls, call);
}

bool estimate_unrecorded_targets(const struct equation_system *system,
				 const struct program *program, struct code_counts *counts,
				 struct job *job)
{
	static const double spare[] = { 0.001, 1 };
	struct pairing pairing = { system, program, counts };
	bool ok = list_candidates(&pairing, job) && list_pairs(&pairing, job);
	size_t kept = 0;

	for (size_t pass = 0; pass < COUNT_OF(spare); pass++)
		for (size_t i = 0; ok && i < pairing.pairs.len; i++)
			ok = pair_up(&pairing, pairing.pairs.at[i].id, spare[pass]) ||
			     job_no_memory(job);
	for (size_t i = 0; i < counts->calls.len; i++)
		if (counts->calls.at[i].count)
			counts->calls.at[kept++] = counts->calls.at[i];
	counts->calls.len = kept;
	vec_free(&pairing.calls);
	vec_free(&pairing.functions);
	vec_free(&pairing.pairs);
	return ok && sort_by_address(&counts->calls, address, job);
}
