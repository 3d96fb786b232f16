/* Lists the flags and totals of a sample profile. */
#include "src/kinds/samples/samples.h"

static const struct flag flags[] = {
	{ SAMPLES_PROBES, 0, "lines", "line-based: offsets count from a function's first line" },
	{ FLAG_SET(SAMPLES_PROBES), "probes", "probe-based: offsets are probe ids, not lines" },
	{ FLAG_SET(SAMPLES_CONTEXT_SENSITIVE), "context-sensitive",
	  "context-sensitive: one record for each calling context" },
	{ FLAG_SET(SAMPLES_PREINLINED), "pre-inlined",
	  "pre-inlined: it tells the compiler what to inline" },
	{ FLAG_SET(SAMPLES_PARTIAL), "partial",
	  "partial: a function that it lacks is not assumed to be cold" },
	{ FLAG_SET(SAMPLES_FLOW_SENSITIVE), "flow-sensitive", "flow-sensitive discriminators" },
	{ FLAG_SET(SAMPLES_MD5), "md5", "names are stored as MD5 hashes" },
	{ FLAG_SET(SAMPLES_COMPRESSED), "compressed", "compressed with zlib" },
};

/* A function counts if it has a frame or is a caller in a context. A call target alone does not. */
static bool count_functions(const struct data_set *data, uint64_t *count, struct job *job)
{
	const struct sample_set *set = &data->profile->samples;
	size_t names = names_count(&data->profile->names);
	uint64_t *seen = bitset_new(names);

	if (!seen)
		return job_no_memory(job);
	for (size_t i = 0; i < set->frames.len; i++)
		bitset_add(seen, set->frames.at[i].name);
	for (size_t i = 0; i < set->callers.len; i++)
		bitset_add(seen, set->callers.at[i].name);
	for (size_t name = 0; name < names; name++)
		*count += bitset_has(seen, name);
	free(seen);
	return true;
}

/* The sum of the self weights that the tree gives to a frame and to all beneath it. */
static uint64_t weigh_frame(const struct sample_set *set, uint32_t at)
{
	const struct sample_frame *frames = set->frames.at;
	uint64_t self = frames[at].total, beneath = 0;

	for (uint32_t child = at + 1; child < frames[at].end; child = frames[child].end) {
		self = saturating_subtract(self, frames[child].total);
		if (!sample_is_duplicate(set, child))
			beneath = saturating_add(beneath, weigh_frame(set, child));
	}
	return saturating_add(self, beneath);
}

bool samples_list_facts(const struct data_set *data, struct facts *facts, struct job *job)
{
	const struct sample_set *set = &data->profile->samples;
	bool probes = set->flags & SAMPLES_PROBES,
	     contexts = set->flags & SAMPLES_CONTEXT_SENSITIVE;
	uint64_t functions = 0, weight = 0;

	if (!summarise(data->profile, data->id, NULL, &facts->summary, job) ||
	    !count_functions(data, &functions, job))
		return false;
	for (size_t i = 0; i < set->records.len; i++)
		weight = saturating_add(weight, weigh_frame(set, set->records.at[i].frame));

	const struct fact list[] = {
		{ "records", contexts ? "Contexts" : "Top-level functions", set->records.len },
		{ "inlined_frames", "Inlined frames", set->frames.len - set->records.len },
		{ "functions", "Distinct functions", functions },
		{ "weight", "Weight of all frames", weight },
		{ "counts", probes ? "Probes" : "Lines", facts->summary.counts },
		{ "sum", probes ? "Sum of probe counts" : "Sum of line counts",
		  facts->summary.sum },
		{ "max", "Largest count", facts->summary.max },
		{ "max_function", "Largest head samples", facts->summary.max_function },
		{ "call_targets", "Call targets", set->targets.len },
		{ "vtable_counts", "Vtable counts", set->vtables.len, .optional = true },
		{ "symbols", "Symbol list", set->symbols.len, .optional = true },
	};

	facts->title = "Samples";
	facts_add(facts, list, COUNT_OF(list));
	facts_add_flags(facts, set->flags, flags, COUNT_OF(flags));
	return true;
}
