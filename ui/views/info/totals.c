/* The figures of each data set, and the cutoff table of the one that is shown. */
#include "src/analysis/census.h"
#include "ui/views/info/info.h"

static void add_count(const struct info *info, const char *id, const char *label, uint64_t count)
{
	info_fact(info, id, label, UNIT_COUNT, cell_count(count));
}

/* People are not told of what most profiles lack. */
static void add_if_any(const struct info *info, const char *id, const char *label, uint64_t count)
{
	add_count(info, id, count ? label : NULL, count);
}

static const struct cutoff *cutoff_of(const struct row *row)
{
	return &((const struct summary *)row->data)->cutoffs[row->item];
}

static struct cell cutoff_cell(const struct row *row)
{
	struct cell cell = cell_printf(row, "%g%%", cutoff_of(row)->per_million / 1e4);

	cell.real = cutoff_of(row)->per_million / 1e6;
	return cell;
}

static struct cell min_count_cell(const struct row *row)
{
	return cell_count(cutoff_of(row)->min_count);
}

static struct cell counts_cell(const struct row *row)
{
	return cell_part(cutoff_of(row)->counts, ((const struct summary *)row->data)->counts);
}

static void add_cutoffs(const struct info *info, const struct summary *summary)
{
	static const struct column columns[] = {
		{ "cutoff", "Cutoff", "a part of the sum of all counts", UNIT_FRACTION, .width = 8,
		  .rising = true, .value = cutoff_cell },
		{ "min_count", "Min count", "the counts from this up make up that part", UNIT_COUNT,
		  .width = 18, .value = min_count_cell },
		{ "counts", "Counts", "how many they are", UNIT_COUNT, .width = 12,
		  .value = counts_cell },
		{ "counts_share", "Of all", "their share of all counts, by number", UNIT_SHARE,
		  .width = 7, .bar = 16, .value = counts_cell },
	};

	document_heading(info->document, "Cutoffs");

	struct table *table = document_table(info->document, info_id(info, "cutoffs"), summary,
					     CUTOFFS, columns, COUNT_OF(columns));

	if (table)
		table->whole = true;
}

static void add_counters(const struct info *info, enum data_id data, const struct summary *summary)
{
	struct counter_census census = count_counters(profile_counters(info->profile, data));

	document_heading(info->document,
			 data == DATA_CS_COUNTS ? "Context-sensitive counts" : "Counts");
	add_count(info, "functions", "Functions", summary->functions);
	add_count(info, "functions_run", "Functions that ran", census.ran);
	add_if_any(info, "pseudo_counts", "Marked hot or warm only", census.pseudo);
	add_count(info, "counts", "Counters", summary->counts);
	add_count(info, "sum", "Sum of counters", summary->sum);
	add_count(info, "max", "Largest counter", summary->max);
	add_count(info, "max_function", "Largest counter 0", summary->max_function);
	add_if_any(info, "call_sites", "Indirect-call sites", census.sites[VALUE_CALL_TARGET]);
	add_if_any(info, "memop_sites", "Memop sites", census.sites[VALUE_MEMOP_SIZE]);
	add_if_any(info, "vtable_sites", "Vtable sites", census.sites[VALUE_VTABLE]);
	add_if_any(info, "bitmaps", "MC/DC bitmaps", census.bitmaps);
}

static void add_samples(const struct info *info, const struct summary *summary,
			const struct ranking *ranking)
{
	const struct sample_set *set = &info->profile->samples;
	bool probes = set->flags & SAMPLES_PROBES;

	document_heading(info->document, "Samples");
	add_count(info, "records",
		  set->flags & SAMPLES_CONTEXT_SENSITIVE ? "Contexts" : "Top-level functions",
		  set->records.len);
	add_count(info, "inlined_frames", "Inlined frames", set->frames.len - set->records.len);
	add_count(info, "functions", "Distinct functions", ranking->rows.len);
	add_count(info, "weight", "Weight of all frames", ranking->whole);
	add_count(info, "counts", probes ? "Probes" : "Lines", summary->counts);
	add_count(info, "sum", probes ? "Sum of probe counts" : "Sum of line counts", summary->sum);
	add_count(info, "max", "Largest count", summary->max);
	add_count(info, "max_function", "Largest head count", summary->max_function);
	add_count(info, "call_targets", "Call entries", set->targets.len);
	add_if_any(info, "vtable_counts", "Vtable counts", set->vtables.len);
	add_if_any(info, "symbols", "Symbol list", set->symbols.len);
}

static void add_metric(const struct info *info, const char *id, const char *label,
		       enum metric metric)
{
	const struct heap_set *set = &info->profile->heap;
	bool known = heap_has_metric(set, metric);
	uint64_t sum = known ? weigh_heap(set, metric, &study_query(info->study)->thresholds) : 0;

	info_fact(info, id, known ? label : NULL, UNIT_COUNT,
		  known ? cell_count(sum) : (struct cell){ 0 });
}

static void add_heap(const struct info *info)
{
	const struct heap_set *set = &info->profile->heap;

	document_heading(info->document, "Heap");
	if (set->from_section)
		add_count(info, "heap_version", "Section version", set->section_version);
	add_count(info, "heap_fields", "Fields in the schema",
		  (uint64_t)__builtin_popcount(set->schema));
	add_count(info, "contexts", "Contexts", set->contexts.len);
	add_metric(info, "allocations", "Allocations", METRIC_COUNT);
	add_metric(info, "bytes", "Bytes ever allocated", METRIC_BYTES);
	add_metric(info, "cold_bytes", "Cold bytes", METRIC_COLD_BYTES);
	add_metric(info, "accesses", "Accesses", METRIC_ACCESSES);
	add_if_any(info, "unsymbolised_bytes", "Bytes not symbolised", set->unsymbolised.bytes);
	add_if_any(info, "heap_call_sites", "Call sites", set->call_sites.len);
	add_if_any(info, "sampled_data", "Sampled data symbols", set->data.sampled.len);
	add_if_any(info, "cold_data", "Cold data symbols", set->data.cold.len);
}

static bool add_summary(const struct info *info, enum data_id data, struct summary *summary,
			struct job *job)
{
	const struct heat_thresholds *heat = study_heat(info->study, job);
	const struct ranking *ranking = heat ? study_ranking(info->study, false, job) : NULL;

	if (!ranking || !summarise(info->profile, data, NULL, summary, job))
		return false;
	if (data == DATA_SAMPLES)
		add_samples(info, summary, ranking);
	else
		add_counters(info, data, summary);
	if (heat->known) {
		add_count(info, "hot_threshold", "Hot from a count of", heat->hot);
		add_count(info, "cold_threshold", "Cold up to", heat->cold);
	}
	return true;
}

bool info_add_totals(const struct info *info, struct job *job)
{
	const struct pgo_profile *profile = info->profile;
	enum data_id data = study_query(info->study)->data;
	struct summary *summary = document_array(info->document, 1, sizeof *summary);

	if (data == DATA_TRACES)
		data = DATA_COUNTS;
	if (!summary || (data != DATA_HEAP && !add_summary(info, data, summary, job)))
		return false;
	if (data == DATA_HEAP || profile_has(profile, DATA_HEAP))
		add_heap(info);
	if (profile_has(profile, DATA_TRACES)) {
		document_heading(info->document, "Traces");
		add_count(info, "traces", "Kept", profile->traces.traces.len);
		add_count(info, "stream_size", "Seen", profile->traces.stream_size);
	}
	if (summary->counts)
		add_cutoffs(info, summary);
	return job_ok(job);
}
