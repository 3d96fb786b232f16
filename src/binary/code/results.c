/* Turns a solved system into the functions, places and calls of the result. */
#include <math.h>

#include "src/binary/code/unrecorded_targets.h"

struct results {
	const struct equation_system *system;
	const struct program *program;
	struct code_counts *counts;
};

static uint64_t rounded(double value)
{
	return value < 0x1p63 ? (uint64_t)llround(fmax(value, 0)) : UINT64_MAX / 2;
}

static const struct variable *variable_at(const struct results *r, uint32_t index)
{
	return &r->system->variables.at[index];
}

static bool add_functions(const struct results *r)
{
	const struct program *program = r->program;

	for (size_t i = 0; i < program->routines.len && !(program->routines.at[i].flags & IMPORTED);
	     i++) {
		const struct routine *routine = &program->routines.at[i];
		struct code_function function = { routine->address, routine->size, routine->symbol,
						  routine->record };

		if (routine->network != NONE && program->counter_size > 1) {
			const struct variable *entries = variable_at(
				r, edge_variable(&r->system->networks.at[routine->network], 0));

			function.entries = rounded(entries->value);
			if (r->system->unseen_entries[routine->network] != NONE)
				function.unseen_entries = rounded(
					variable_at(r, r->system->unseen_entries[routine->network])
						->value);
			function.known = true;
			function.exact = entries->state == STATE_EXACT;
			function.unseen_exact =
				function.exact && function.unseen_entries == function.entries;
		}
		if (!vec_push(&r->counts->functions, function))
			return false;
	}
	return true;
}

static bool add_blocks(const struct results *r)
{
	const struct block_extent *extent = r->system->blocks.at;

	for (size_t i = 0; i < r->system->networks.len; i++) {
		const struct network *network = &r->system->networks.at[i];
		uint64_t start = r->program->routines.at[network->routine].address;

		for (uint32_t b = 0; b < network->blocks; b++, extent++) {
			struct code_block block = {
				start + extent->start, start + extent->end,
				rounded(variable_at(r, network->first_variable + b)->value),
				network->routine, extent->rank
			};

			if (block.count && block.end > block.start &&
			    !vec_push(&r->counts->blocks, block))
				return false;
		}
	}
	return true;
}

static int compare_places(const void *first, const void *second)
{
	const struct counter_place *a = first, *b = second;

	return a->count != b->count ? compare_numbers(b->count, a->count)
				    : compare_numbers(a->address, b->address);
}

static double weight_of(const struct results *r, const struct counter_term *place)
{
	return variable_at(r, place->term.variable)->value * place->term.factor;
}

/* Divides a counter among its places in proportion to how often each ran. */
static bool add_places(const struct results *r, const struct counter_term *terms, size_t count)
{
	uint32_t record = (uint32_t)(terms->counter >> 32), counter = (uint32_t)terms->counter;
	uint64_t value = counter_at(&r->program->set->records.at[record], counter), given = 0;
	double whole = 0, so_far = 0;
	bool exact = true;

	if (!vec_reserve(&r->counts->places, count))
		return false;

	struct counter_place *places = vec_end(&r->counts->places);

	for (size_t i = 0; i < count; i++) {
		whole += weight_of(r, &terms[i]);
		exact &= variable_at(r, terms[i].term.variable)->state == STATE_EXACT;
	}
	for (size_t i = 0; i < count; i++) {
		uint64_t start = r->program->routines.at[terms[i].routine].address;

		so_far += whole > 0 ? weight_of(r, &terms[i]) : 1;

		double share = so_far / (whole > 0 ? whole : (double)count);
		uint64_t up_to = share >= 1 || i + 1 == count
					 ? value
					 : MIN(rounded((double)value * share), value);

		places[i] = (struct counter_place){
			start + terms[i].offset,
			start + terms[i].block_start,
			start + terms[i].block_end,
			up_to - given,
			record,
			counter,
			terms[i].routine,
			!value || (exact && whole == (double)value &&
				   (terms[i].term.factor == 1 || up_to == given)),
		};
		if (terms[i].loop_header != NONE && terms[i].loop_latch != NONE) {
			places[i].loop_header = start + terms[i].loop_header;
			places[i].loop_latch = start + terms[i].loop_latch;
		}
		given = up_to;
	}
	qsort(places, count, sizeof *places, compare_places);
	r->counts->places.len += count;
	r->counts->first_place[record + 1] += (uint32_t)count;
	return true;
}

static bool add_all_places(const struct results *r)
{
	const struct counter_terms *terms = &r->system->places;
	size_t records = r->program->set->records.len;

	if (!(r->counts->first_place = array_new(records + 1, sizeof(uint32_t))))
		return false;
	for (size_t first = 0, end = 0; first < terms->len; first = end) {
		while (end < terms->len && terms->at[end].counter == terms->at[first].counter)
			end++;
		if (!add_places(r, terms->at + first, end - first))
			return false;
	}
	for (size_t i = 0; i < records; i++)
		r->counts->first_place[i + 1] += r->counts->first_place[i];
	return true;
}

static bool add_call(const struct results *r, const struct call_site *site, uint32_t callee,
		     name_id name, double count, bool exact)
{
	const struct routine *routine = callee == NONE ? NULL : &r->program->routines.at[callee];
	struct code_call call = {
		site->address,
		rounded(count),
		site->caller,
		callee,
		name,
		.kind = site->indirect ? CODE_CALL_INDIRECT : CODE_CALL_DIRECT,
		.exact = exact,
		.target_unrecorded = site->indirect && callee == NONE && site->value_site == NONE
	};

	if (routine && (routine->flags & IMPORTED)) {
		call.callee = NONE;
		call.symbol = routine->symbol;
	}
	return (exact && !call.count) || vec_push(&r->counts->calls, call);
}

/* The sum of the copies of a value site that call indirectly. */
struct site_total {
	double runs;
	bool exact, shared; /* It is shared if several copies ran, or some found their target. */
};

static struct site_total add_up_site(const struct results *r, uint32_t site)
{
	const struct site_copy *copies = r->system->site_copies.at;
	struct site_total total = { .exact = true };

	for (uint32_t i = last_up_to(&r->system->site_copies, site, site);
	     i != NONE && copies[i].site == site; i--) {
		const struct variable *runs = variable_at(r, copies[i].variable);

		total.exact &= runs->state == STATE_EXACT;
		total.shared |= runs->value > 0 && (total.runs > 0 || !copies[i].calls_indirectly);
		total.runs += copies[i].calls_indirectly ? runs->value : 0;
	}
	return total;
}

/* Each copy of a value site gets the same mix of targets. */
static bool add_recorded_calls(const struct results *r, const struct call_site *call,
			       struct site_total total)
{
	const struct counter_set *set = r->program->set;
	struct value_site site = set->sites.at[call->value_site];
	double runs = variable_at(r, call->variable)->value, recorded = 0;

	for (uint32_t v = site.first; v < site.first + site.count; v++)
		recorded += variable_at(r, r->system->value_variables[v])->value;

	bool exact = total.exact && recorded == total.runs && (!total.shared || site.count == 1);
	double share = total.runs > 0 ? runs / total.runs : 0;

	for (uint32_t v = site.first; v < site.first + site.count; v++)
		if (!add_call(
			    r, call, r->system->value_routines[v], (name_id)set->values.at[v].value,
			    exact && site.count == 1
				    ? runs
				    : variable_at(r, r->system->value_variables[v])->value * share,
			    exact))
			return false;
	if (exact)
		return true;
	if (!add_call(r, call, NONE, NONE, (total.runs - recorded) * share, false))
		return false;
	vec_last(&r->counts->calls)->target_unrecorded = true;
	return true;
}

static bool add_calls(const struct results *r)
{
	const struct equation_system *system = r->system;
	struct site_total *totals = array_new(r->program->set->sites.len, sizeof *totals);
	bool ok = totals != NULL;

	for (size_t i = 0; ok && i < system->site_copies.len; i++)
		if (!i || system->site_copies.at[i].site != system->site_copies.at[i - 1].site)
			totals[system->site_copies.at[i].site] =
				add_up_site(r, (uint32_t)system->site_copies.at[i].site);
	for (const struct call_site *call = system->calls.at; ok && call < vec_end(&system->calls);
	     call++) {
		const struct variable *runs =
			call->variable == NONE ? NULL : variable_at(r, call->variable);

		if (!runs || (runs->state == STATE_EXACT && runs->value == 0))
			continue;
		ok = call->value_site != NONE
			     ? add_recorded_calls(r, call, totals[call->value_site])
			     : add_call(r, call, call->callee, NONE, runs->value,
					runs->state == STATE_EXACT);
	}
	free(totals);
	return ok;
}

/* Drops the estimates that came out as 0. Such a call may have run all the same, as may one whose
 * target is unknown, so the caller's other calls of that callee do not add up to an exact count. */
static bool drop_empty_calls(const struct results *r)
{
	struct code_call *calls = r->counts->calls.at;
	uint32_t *doubted_by = array_new(r->program->routines.len, sizeof *doubted_by);
	size_t count = r->counts->calls.len, kept = 0;

	for (size_t first = 0, end = 0; doubted_by && first < count; first = end) {
		uint32_t caller = calls[first].caller;
		bool calls_unknown = false;

		for (; end < count && calls[end].caller == caller; end++) {
			if (calls[end].callee != NONE && !calls[end].count)
				doubted_by[calls[end].callee] = caller + 1;
			calls_unknown |= calls[end].callee == NONE && calls[end].name == NONE &&
					 !calls[end].symbol.len;
		}
		for (size_t i = first; i < end; i++) {
			const struct routine *callee =
				calls[i].callee == NONE ? NULL
							: &r->program->routines.at[calls[i].callee];
			uint32_t unseen = callee && callee->network != NONE
						  ? r->system->unseen_entries[callee->network]
						  : NONE;

			if (callee &&
			    (doubted_by[calls[i].callee] == caller + 1 ||
			     (calls_unknown && unseen != NONE && (callee->flags & ADDRESS_TAKEN) &&
			      (variable_at(r, unseen)->state != STATE_EXACT ||
			       variable_at(r, unseen)->value > 0))))
				calls[i].exact = false;
			if (calls[i].count)
				calls[kept++] = calls[i];
		}
	}
	r->counts->calls.len = kept;
	free(doubted_by);
	return doubted_by != NULL;
}

bool collect_results(const struct equation_system *system, const struct program *program,
		     struct code_counts *counts, struct job *job)
{
	struct results r = { system, program, counts };

	bool ok = add_functions(&r) && add_all_places(&r) &&
		  (program->counter_size == 1 ||
		   (add_blocks(&r) && add_calls(&r) && drop_empty_calls(&r)));

	return (ok || job_no_memory(job)) && sort_by_address(&counts->blocks, start, job) &&
	       estimate_unrecorded_targets(system, program, counts, job);
}
