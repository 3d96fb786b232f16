/* Takes the lines of a counter profile from the coverage mapping, where their counts are exact. */
#include "src/kinds/counters/counters.h"

enum {
	LARGEST_OFFSET = 0x7fff, /* A location takes larger ones for negative. */
	MOST_HEADER_LINES = 64,  /* A declaration that is further away is of another function. */
};

static struct source_place place_of(const struct coverage *coverage,
				    const struct mapped_function *function)
{
	return (struct source_place){ names_text(&coverage->paths, function->file),
				      .line = function->line };
}

static bool add_runs(struct line_counts *lines, const struct text_counts *counts,
		     struct line_count row, struct job *job)
{
	for (size_t i = 0; i < counts->lines.len; i++) {
		struct line_run run = counts->lines.at[i];

		row.count = count_is_negative(run.count) ? 0 : run.count;
		for (uint64_t line = run.first; row.count && line <= run.last; line++) {
			row.line = (uint32_t)line;
			if (!line_counts_add(lines, row, job))
				return false;
		}
	}
	return true;
}

bool counters_count_mapped_lines(struct data_set *data, const struct coverage *coverage,
				 struct line_counts *lines, struct job *job)
{
	const struct counter_set *set = data->counters;
	struct function_regions decoded = { 0 };
	struct text_counts counts = { 0 };
	bool ok = true;

	lines->mapped = true;
	for (uint32_t i = 0; ok && i < set->records.len; i++) {
		const struct counter_record *record = &set->records.at[i];
		const struct mapped_function *function =
			record->sum ? counters_mapped_function(data, record) : NULL;
		struct line_count row = { .name = record->name };

		if (!function) {
			lines->unplaced = saturating_add(lines->unplaced, record->sum);
			continue;
		}
		row.file = source_paths_add(data->paths, place_of(coverage, function), job);
		ok = row.file != NONE && decode_regions(coverage, function, &decoded, job) &&
		     text_counts_add(&counts, &decoded, decoded.body, job) &&
		     text_counts_finish(&counts, coverage->release, job) &&
		     add_runs(lines, &counts, row, job) &&
		     job_step(job, COUNTING_LINES, i, set->records.len);
	}
	function_regions_free(&decoded);
	text_counts_free(&counts);
	return ok;
}

static bool add_line_rows(struct function_details *details, struct job *job)
{
	const struct text_counts *counts = &details->coverage.own;
	uint64_t last = (uint64_t)details->place.line + LARGEST_OFFSET;

	for (size_t i = 0; i < counts->lines.len; i++) {
		struct line_run run = counts->lines.at[i];

		for (uint64_t line = run.first; line <= MIN(run.last, last); line++) {
			struct relation_key key = { NONE,
						    { (uint32_t)line - details->place.line } };
			struct relation *row =
				relations_next_row(&details->tables[DETAIL_LINES], key, job);

			if (!row)
				return false;
			if (!count_is_negative(run.count))
				relation_count(row, run.count);
		}
	}
	return true;
}

static bool place_counters(const struct data_set *data, struct function_details *details,
			   struct job *job)
{
	const struct relations *counters = &details->tables[DETAIL_COUNTERS];
	const struct function_coverage *coverage = &details->coverage;

	if (!vec_resize(&details->counter_places, counters->rows.len))
		return job_no_memory(job);
	for (size_t i = 0; i < counters->rows.len; i++) {
		const struct relation *row = &counters->rows.at[i];

		if ((size_t)(row->record - data->counters->records.at) !=
		    coverage->function->record)
			continue;
		details->counter_places.at[i] = details->place;
		details->counter_places.at[i].line =
			coverage->counter_lines.at[row->key.site.offset];
	}
	return true;
}

/* The offsets of calls count from the line that DWARF declares the function on. The mapping starts
 * at the function's opening brace, which may be further down. */
static bool find_declaration(struct data_set *data, struct function_details *details,
			     struct job *job)
{
	struct source_place declared = { 0 };

	if (!binary_find_function(data->binary, details->coverage.function->name, &declared, job))
		return false;
	if (declared.line && declared.line < details->place.line + MOST_HEADER_LINES &&
	    details->place.line < declared.line + MOST_HEADER_LINES)
		details->place.line = declared.line;
	return true;
}

bool counters_describe_mapped(struct data_set *data, struct function_details *details,
			      struct job *job)
{
	const struct coverage *coverage;
	const struct mapped_function *function = NULL;
	uint64_t heaviest = 0;

	if (!counters_try_coverage(data, &coverage, job) || !coverage)
		return job_ok(job);
	/* Records with one name have different sources, of which a page can show only one. */
	for (size_t i = 0; i < details->records.len; i++) {
		const struct counter_record *record = &details->records.at[i];
		const struct mapped_function *found = counters_mapped_function(data, record);

		if (found && (!function || record->sum > heaviest)) {
			function = found;
			heaviest = record->sum;
		}
	}
	if (!details->records.len)
		function = coverage_find_omitted(coverage,
						 names_guid(&data->profile->names, details->name));
	if (!function)
		return true;
	details->place = place_of(coverage, function);
	return function_coverage_make(&details->coverage, coverage, function, job) &&
	       find_declaration(data, details, job) && add_line_rows(details, job) &&
	       place_counters(data, details, job);
}
