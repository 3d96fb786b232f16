/* Works out LLVM's summary and its hot and cold thresholds, for counters and for samples. */
#include "src/model/summary/summary.h"

#include "src/base/wide.h"
#include "src/model/summary/cutoffs.h"

enum {
	HOT_CUTOFF = 990000,
	COLD_CUTOFF = 999999,
	PREFETCH_DISTANCE = 24,
	COUNT_BITS = 64,
};

static const char activity[] = "Summarising";

static const uint32_t llvm_cutoffs[CUTOFFS] = {
	10000,  100000, 200000, 300000,     400000, 500000, 600000, 700000,
	800000, 900000, 950000, HOT_CUTOFF, 999000, 999900, 999990, COLD_CUTOFF,
};

static bool is_chosen(const struct count_source *source, size_t item)
{
	return !source->chosen || bitset_has(source->chosen, item);
}

static void walk_counters(const struct count_source *source, size_t first, size_t end,
			  struct count_histogram *histogram)
{
	const struct counter_record *records = source->data;
	uint64_t floor = MAX(histogram->floor, 1);

	for (size_t i = first; i < end; i++) {
		const struct counter_record *record = &records[i];

		if (i + PREFETCH_DISTANCE < end && record[PREFETCH_DISTANCE].max >= floor)
			__builtin_prefetch(record[PREFETCH_DISTANCE].counts);
		if (record->max >= floor && is_chosen(source, i))
			for (size_t k = 0; k < record->count; k++)
				count_histogram_add(histogram, counter_at(record, k));
	}

	/* A few scattered records are enough to map the whole file back in. */
	uintptr_t from = (uintptr_t)records[first].counts, to = (uintptr_t)records[end - 1].counts;

	if (source->mapped && from < to)
		profile_drop_pages(source->mapped,
				   (struct text){ records[first].counts, to - from });
}

/* Set the sum, and a power of two such that the counts below it cannot reach the coldest cutoff:
 * they are at most the whole of each smaller record, and that much for each counter of the rest. */
static void bound_counters(struct count_source *source, uint32_t coldest)
{
	const struct counter_record *records = source->data;
	struct bucket by_length[COUNT_BITS] = { 0 };
	uint64_t counters = 0;
	uint64_t below = 0;

	for (size_t i = 0; i < source->items; i++) {
		struct bucket *bucket = &by_length[63 - __builtin_clzll(records[i].max | 1)];

		bucket->sum = saturating_add(bucket->sum, records[i].sum);
		bucket->counts += records[i].count;
	}
	for (size_t bit = 0; bit < COUNT_BITS; bit++) {
		source->sum = saturating_add(source->sum, by_length[bit].sum);
		counters += by_length[bit].counts;
	}

	uint64_t spare = source->sum - cutoff_goal(source->sum, coldest);

	for (size_t bit = 0; bit < COUNT_BITS; bit++) {
		uint64_t floor = UINT64_C(1) << bit;

		if (below <= spare && !product_less(spare - below, 1, counters, floor - 1))
			source->floor = floor;
		below = saturating_add(below, by_length[bit].sum);
		counters -= by_length[bit].counts;
	}
}

static bool survey_counters(const struct count_source *source, struct summary *summary,
			    struct job *job)
{
	const struct counter_record *records = source->data;

	for (size_t i = 0; i < source->items; i++) {
		const struct counter_record *record = &records[i];

		if (!job_tick(job, activity, i, source->items))
			return false;
		if (record->pseudo || !is_chosen(source, i))
			continue;
		summary->functions++;
		summary->counts += record->count;
		summary->max = MAX(summary->max, record->max);
		if (record->max <= MIN(summary->max_function, summary->max_internal))
			continue;
		summary->max_function = MAX(summary->max_function, counter_at(record, 0));
		for (size_t k = 1; k < record->count; k++)
			summary->max_internal = MAX(summary->max_internal, counter_at(record, k));
	}
	return true;
}

/* The next frame of a record that is no duplicate, or the record's end. */
static uint32_t next_frame(const struct sample_set *set, uint32_t frame, uint32_t end)
{
	for (frame++; frame < end && sample_is_duplicate(set, frame);)
		frame = set->frames.at[frame].end;
	return frame;
}

static void walk_lines(const struct count_source *source, size_t first, size_t end,
		       struct count_histogram *histogram)
{
	const struct sample_set *set = source->data;

	for (size_t i = first; i < end; i++) {
		uint32_t at = set->records.at[i].frame;
		uint32_t stop = is_chosen(source, i) ? set->frames.at[at].end : at;

		for (; at < stop; at = next_frame(set, at, stop)) {
			const struct sample_frame *frame = &set->frames.at[at];

			for (uint32_t line = 0; line < frame->line_count; line++)
				count_histogram_add(
					histogram,
					sample_line_at(set, frame->first_line + line).count);
		}
	}
}

/* When every line counts, there is no need to go through the records and their frames. */
static void walk_all_lines(const struct count_source *source, size_t first, size_t end,
			   struct count_histogram *histogram)
{
	for (size_t i = first; i < end; i++) {
		uint64_t count = sample_line_at(source->data, i).count;

		if (count >= histogram->floor)
			count_histogram_add(histogram, count);
	}
}

static bool survey_lines(const struct count_source *source, struct summary *summary,
			 struct job *job)
{
	const struct sample_set *set = source->data;

	for (size_t i = 0; i < source->items; i++) {
		uint32_t at = set->records.at[i].frame;
		uint32_t stop = set->frames.at[at].end;

		if (!job_tick(job, activity, i, source->items))
			return false;
		if (!is_chosen(source, i))
			continue;
		summary->functions++;
		summary->max_function = MAX(summary->max_function, set->records.at[i].head);
		for (; at < stop; at = next_frame(set, at, stop)) {
			const struct sample_frame *frame = &set->frames.at[at];

			summary->counts += frame->line_count;
			for (uint32_t line = 0; line < frame->line_count; line++)
				summary->max =
					MAX(summary->max,
					    sample_line_at(set, frame->first_line + line).count);
		}
	}
	return true;
}

/* LLVM sums the contexts of each function, line by line, before it summarises them. */
struct merged_entry {
	uint32_t parent; /* NONE for a function, whose count is its head count */
	name_id name;    /* NONE for a line */
	struct location site;
	uint64_t count;
};

struct merged_contexts {
	VEC(struct merged_entry) entries;
	struct index index;
	struct job *job;
};

/* Adds the count to an equal entry or to a new one. Returns its index, or NONE on failure. */
static uint32_t merge_entry(struct merged_contexts *merged, struct merged_entry entry)
{
	uint32_t hash =
		hash_pair((uint64_t)entry.parent << 32 | entry.name, location_key(entry.site));
	struct index_probe probe = index_probe(&merged->index, hash);

	for (uint32_t id; (id = index_next(&merged->index, &probe)) < merged->entries.len;) {
		struct merged_entry *old = &merged->entries.at[id];

		if (old->parent == entry.parent && old->name == entry.name &&
		    location_key(old->site) == location_key(entry.site)) {
			old->count = saturating_add(old->count, entry.count);
			return id;
		}
	}
	if (index_add(&merged->index, hash, (uint32_t)merged->entries.len) &&
	    vec_push(&merged->entries, entry))
		return (uint32_t)merged->entries.len - 1;
	job_no_memory(merged->job);
	return NONE;
}

static bool merge_frame(struct merged_contexts *merged, const struct sample_set *set, uint32_t at,
			struct merged_entry entry)
{
	const struct sample_frame *frame = &set->frames.at[at];
	uint32_t parent = merge_entry(merged, entry);
	bool ok = parent != NONE && job_tick(merged->job, activity, at, set->frames.len);

	for (uint32_t i = 0; ok && i < frame->line_count; i++) {
		struct sample_line line = sample_line_at(set, frame->first_line + i);

		entry = (struct merged_entry){ parent, NONE, line.location, line.count };
		ok = merge_entry(merged, entry) != NONE &&
		     job_tick(merged->job, activity, frame->first_line + i, set->lines.len);
	}
	for (uint32_t child = at + 1; ok && child < frame->end; child = set->frames.at[child].end) {
		entry = (struct merged_entry){ parent, set->frames.at[child].name,
					       set->frames.at[child].site };
		ok = sample_is_duplicate(set, child) || merge_frame(merged, set, child, entry);
	}
	return ok;
}

static bool merge_contexts(struct merged_contexts *merged, const struct count_source *source)
{
	const struct sample_set *set = source->data;

	for (size_t i = 0; i < source->items; i++) {
		const struct sample_record *record = &set->records.at[i];
		struct merged_entry function = { NONE, set->frames.at[record->frame].name,
						 .count = record->head };

		if (is_chosen(source, i) && !merge_frame(merged, set, record->frame, function))
			return false;
	}
	return true;
}

static void walk_merged(const struct count_source *source, size_t first, size_t end,
			struct count_histogram *histogram)
{
	const struct merged_entry *entries = source->data;

	for (size_t i = first; i < end; i++)
		if (entries[i].name == NONE)
			count_histogram_add(histogram, entries[i].count);
}

static bool survey_merged(const struct count_source *source, struct summary *summary,
			  struct job *job)
{
	const struct merged_entry *entries = source->data;

	for (size_t i = 0; i < source->items; i++) {
		if (entries[i].parent == NONE) {
			summary->functions++;
			summary->max_function = MAX(summary->max_function, entries[i].count);
		} else if (entries[i].name == NONE) {
			summary->counts++;
			summary->max = MAX(summary->max, entries[i].count);
		}
	}
	return job_ok(job);
}

/* The counts of a data set. Close them even if they failed to open. */
struct counts {
	struct count_source source;
	/* Fills in all of a summary but its sum and its cutoffs. */
	bool (*survey)(const struct count_source *source, struct summary *summary, struct job *job);
	struct merged_contexts merged;
};

static bool open_counts(struct counts *counts, const struct pgo_profile *profile, enum data_id data,
			const uint64_t *chosen, struct job *job)
{
	const struct counter_set *counters = profile_counters(profile, data);
	const struct sample_set *samples = &profile->samples;

	if (counters) {
		*counts = (struct counts){
			{ walk_counters, counters->records.at, chosen, counters->records.len },
			survey_counters,
		};
		return true;
	}
	*counts = (struct counts){
		{ walk_lines, samples, chosen, data == DATA_SAMPLES ? samples->records.len : 0 },
		survey_lines,
		{ .job = job },
	};
	if (data != DATA_SAMPLES || !samples->callers.len)
		return true;
	if (!merge_contexts(&counts->merged, &counts->source))
		return false;
	counts->source = (struct count_source){ walk_merged, counts->merged.entries.at, NULL,
						counts->merged.entries.len };
	counts->survey = survey_merged;
	return true;
}

static void close_counts(struct counts *counts)
{
	vec_free(&counts->merged.entries);
	index_free(&counts->merged.index);
}

bool summarise(const struct pgo_profile *profile, enum data_id data, const uint64_t *chosen,
	       struct summary *summary, struct job *job)
{
	struct counts counts;

	*summary = (struct summary){ 0 };
	for (size_t i = 0; i < CUTOFFS; i++)
		summary->cutoffs[i].per_million = llvm_cutoffs[i];

	bool ok = open_counts(&counts, profile, data, chosen, job) &&
		  counts.survey(&counts.source, summary, job) &&
		  find_cutoffs(&counts.source, summary->cutoffs, CUTOFFS, &summary->sum, job);

	close_counts(&counts);
	return ok;
}

bool find_heat(const struct pgo_profile *profile, enum data_id data, bool with_cold,
	       struct heat_thresholds *heat, struct job *job)
{
	struct cutoff cutoffs[] = { { HOT_CUTOFF }, { COLD_CUTOFF } };
	const struct sample_set *samples = &profile->samples;
	struct counts counts;
	uint64_t sum = 0;
	bool ok = open_counts(&counts, profile, data, NULL, job);

	counts.source.mapped = profile;
	if (profile_counters(profile, data))
		bound_counters(&counts.source, cutoffs[with_cold].per_million);
	else if (data == DATA_SAMPLES && !samples->callers.len && !samples->metadata.len)
		counts.source =
			(struct count_source){ walk_all_lines, samples, NULL, samples->lines.len };
	ok = ok && find_cutoffs(&counts.source, cutoffs, 1 + with_cold, &sum, job);
	close_counts(&counts);
	/* A sum of 1 puts the cutoff at 0, but what never ran is not hot. */
	*heat = (struct heat_thresholds){ MAX(cutoffs[0].min_count, 1), cutoffs[1].min_count,
					  sum != 0 };
	return ok;
}
