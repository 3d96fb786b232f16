/* Lists the flags and totals of a set of counters. */
#include "src/kinds/counters/counters.h"

static const struct flag flags[] = {
	{ FLAG_SET(COUNTERS_IR), "ir", "IR-level instrumentation" },
	{ COUNTERS_IR, 0, "front-end", "front-end instrumentation: counter 0 is the entry count" },
	{ FLAG_SET(COUNTERS_ENTRY_FIRST), "entry-first",
	  "entry first: counter 0 is the entry count" },
	{ COUNTERS_IR | COUNTERS_ENTRY_FIRST | COUNTERS_COVERAGE, COUNTERS_IR, "edge-counts",
	  "counters are on control-flow edges, so the file has no call counts" },
	{ FLAG_SET(COUNTERS_LOOP_ENTRIES), "loop-entries", "loop entries are counted" },
	{ FLAG_SET(COUNTERS_CONTEXT_SENSITIVE), "context-sensitive",
	  "context-sensitive: a second set of counts, after inlining" },
	{ COUNTERS_COVERAGE | COUNTERS_ENTRY_ONLY, COUNTERS_COVERAGE, "block-coverage",
	  "coverage: whether each block ran, not how often" },
	{ FLAG_SET(COUNTERS_ENTRY_ONLY), "entry-coverage",
	  "coverage: whether each function ran, not how often" },
	{ FLAG_SET(COUNTERS_CORRELATED), "correlated", "names and hashes came from the binary" },
	{ FLAG_SET(COUNTERS_TEMPORAL), "temporal", "temporal: records the order of first calls" },
	{ FLAG_SET(COUNTERS_MEMPROF), "memprof", "has a heap (MemProf) section" },
};

bool counters_list_facts(const struct data_set *data, struct facts *facts, struct job *job)
{
	const struct counter_set *set = data->counters;
	const struct inventory *inventory = data->inventory;
	uint64_t counters = 0, counters_ran = 0, counters_omitted = 0;
	uint64_t ran = 0, pseudo = 0, bitmaps = 0, sites[VALUE_KINDS] = { 0 };

	facts_add_flags(facts, data->profile->counter_flags, flags, COUNT_OF(flags));
	if (facts->flags_only)
		return true;
	if (!summarise(data->profile, data->id, NULL, &facts->summary, job))
		return false;
	for (size_t i = 0; i < set->records.len; i++) {
		const struct counter_record *record = &set->records.at[i];

		ran += record->sum > 0;
		counters += record_counters(record);
		counters_ran += record_counters_ran(record);
		pseudo += record->pseudo != PSEUDO_NONE;
		if (record->extras == NONE)
			continue;
		bitmaps += set->extras.at[record->extras].bitmap.len > 0;
		for (size_t kind = 0; kind < VALUE_KINDS; kind++)
			sites[kind] += set->extras.at[record->extras].site_count[kind];
	}
	for (size_t i = 0; i < inventory->omitted.len; i++)
		counters_omitted += inventory->omitted.at[i].count;

	const struct fact list[] = {
		{ "functions", "Functions", facts->summary.functions },
		{ "functions_omitted", "Omitted functions", inventory->omitted.len,
		  .unknown = !inventory->known },
		{ "functions_run", "Functions that ran", ran, .whole = data_set_functions(data) },
		{ "pseudo_counts", "Marked hot or warm only", pseudo, .optional = true },
		{ "counts", "Counters", facts->summary.counts },
		{ "counts_omitted", "Omitted counters", counters_omitted,
		  .unknown = !inventory->known },
		{ "counts_run", "Counters that ran", counters_ran,
		  .whole = counters + counters_omitted },
		{ "sum", "Sum of counters", facts->summary.sum },
		{ "max", "Largest counter", facts->summary.max },
		{ "max_function", "Largest first counter", facts->summary.max_function },
		{ "call_sites", "Indirect-call sites", sites[VALUE_CALL_TARGET], .optional = true },
		{ "memop_sites", "Memory-operation sites", sites[VALUE_MEMOP_SIZE],
		  .optional = true },
		{ "vtable_sites", "Vtable sites", sites[VALUE_VTABLE], .optional = true },
		{ "bitmaps", "MC/DC bitmaps", bitmaps, .optional = true },
	};

	facts->title = data->traits & TRAIT_AFTER_INLINING ? "Context-sensitive counts" : "Counts";
	facts_add(facts, list, COUNT_OF(list));
	return true;
}
