/* Gives each counter a source line, from the DWARF of the instructions that stand for it. */
#include "src/binary/spellings.h"
#include "src/kinds/counters/counters.h"

enum {
	/* These bound the search for a counter whose own instruction has no line. */
	MOST_PLACES = 16,
	FARTHEST_NEIGHBOUR = 256, /* bytes */
};

/* Goes through the counters of one record, in order. */
struct locator {
	struct binary *binary;
	const struct code_counts *code;
	struct spellings names; /* of the record's function */
	uint32_t next, end;     /* the record's places that are left */
	struct job *job;
};

static struct locator locator_for(const struct data_set *data, const struct code_counts *code,
				  uint32_t record, struct job *job)
{
	struct text name =
		names_text(&data->profile->names, data->counters->records.at[record].name);

	return (struct locator){ data->binary,
				 code,
				 spellings_of(name),
				 code->first_place[record],
				 code->first_place[record + 1],
				 job };
}

/* Returns the frame of the counter's own function, or NULL. The frames within it were inlined
 * before the counters were placed, or afterwards into the same block. */
static const struct source_frame *own_frame(const struct locator *locator,
					    const struct counter_place *place,
					    const struct source_frame *frames, size_t count)
{
	for (size_t i = 0; i < count; i++)
		for (size_t at = 0; at < locator->names.count; at++)
			if (text_equal(frames[i].name, locator->names.at[at]))
				return &frames[i];
	/* DWARF may know a function by an alias, or only by its short name. */
	if (count && locator->code->functions.at[place->function].record == place->record)
		return &frames[count - 1];
	return NULL;
}

/* Leaves `found` as it is, unless the address has a line in the counter's function. */
static bool try_address(const struct locator *locator, const struct counter_place *place,
			uint64_t address, struct source_place *found)
{
	const struct source_frame *frames;
	size_t count;

	if (!binary_frames_at(locator->binary, address, &frames, &count, locator->job))
		return false;

	const struct source_frame *frame = own_frame(locator, place, frames, count);

	if (frame && frame->line && frame->file.len)
		*found = (struct source_place){ frame->file, frame->directory, frame->line };
	return true;
}

/* An update usually comes before the code that it counts, so what follows it is tried first. */
static bool try_block(const struct locator *locator, const struct counter_place *place,
		      struct source_place *found)
{
	uint64_t end = MIN(place->block_end, place->address + FARTHEST_NEIGHBOUR);
	uint64_t start =
		MAX(place->block_start, saturating_subtract(place->address, FARTHEST_NEIGHBOUR));
	bool ok = true;

	for (uint64_t at = place->address + 1; ok && !found->line && at < end; at++)
		ok = try_address(locator, place, at, found);
	for (uint64_t at = place->address; ok && !found->line && at > start; at--)
		ok = try_address(locator, place, at - 1, found);
	return ok;
}

/* Counters must be asked for in rising order. The line is 0 if none is found. */
static bool locate(struct locator *locator, uint32_t counter, struct source_place *found)
{
	const struct counter_place *places = locator->code->places.at;
	bool ok = true;

	*found = (struct source_place){ 0 };
	while (locator->next < locator->end && places[locator->next].counter < counter)
		locator->next++;

	uint32_t first = locator->next, end = first;

	while (end < MIN(locator->end, first + MOST_PLACES) && places[end].counter == counter)
		end++;
	for (uint32_t i = first; ok && !found->line && i < end; i++)
		ok = try_address(locator, &places[i], places[i].address, found);
	for (uint32_t i = first; ok && !found->line && i < end; i++)
		ok = try_block(locator, &places[i], found);
	return ok;
}

static bool count_record_lines(struct data_set *data, const struct code_counts *code,
			       uint32_t index, struct line_counts *lines, struct job *job)
{
	const struct counter_record *record = &data->counters->records.at[index];
	struct locator locator = locator_for(data, code, index, job);

	for (uint32_t i = 0; i < record->count; i++) {
		struct line_count row = { counter_at(record, i), record->name };
		struct source_place place = { 0 };

		if (row.count && !locate(&locator, i, &place))
			return false;
		row.line = place.line;
		if (!place.line)
			lines->unplaced = saturating_add(lines->unplaced, row.count);
		else if ((row.file = source_paths_add(data->paths, place, job)) == NONE ||
			 !line_counts_add(lines, row, job))
			return false;
	}
	return true;
}

bool counters_count_lines(struct data_set *data, const uint64_t *folded, struct line_counts *lines,
			  struct job *job)
{
	const struct counter_set *set = data->counters;
	const struct code_counts *code =
		binary_require_dwarf(data->binary, job) ? counters_code(data, job) : NULL;

	lines->meaning = "The sum of the counters on the line";
	for (uint32_t i = 0; code && i < set->records.len; i++)
		if (set->records.at[i].sum &&
		    (!job_step(job, COUNTING_LINES, i, set->records.len) ||
		     !count_record_lines(data, code, i, lines, job)))
			return false;
	return code != NULL;
}

/* Finds the place of each row of the table of counters. */
static bool locate_counters(struct data_set *data, const struct code_counts *code,
			    struct function_details *details, struct job *job)
{
	const struct relations *counters = &details->tables[DETAIL_COUNTERS];
	struct locator locator = { 0 };

	if (!vec_resize(&details->counter_places, counters->rows.len))
		return job_no_memory(job);
	for (size_t i = 0; i < counters->rows.len; i++) {
		const struct relation *row = &counters->rows.at[i];

		if (!row->key.site.offset)
			locator = locator_for(data, code,
					      (uint32_t)(row->record - data->counters->records.at),
					      job);
		if (!job_step(job, COUNTING_LINES, i, counters->rows.len) ||
		    !locate(&locator, row->key.site.offset, &details->counter_places.at[i]))
			return false;
	}
	return true;
}

/* Without a first line in DWARF, as after -gline-tables-only, the first counter's line serves. */
static bool find_first_line(struct data_set *data, struct function_details *details,
			    struct job *job)
{
	struct source_place *first = &details->place;

	if (!binary_find_function(data->binary, names_text(&data->profile->names, details->name),
				  first, job))
		return false;
	if (first->line && first->file.at)
		return true;
	*first = (struct source_place){ 0 };
	for (size_t i = 0; i < details->counter_places.len; i++) {
		struct source_place place = details->counter_places.at[i];

		if (place.line && (!first->line || (place.line < first->line &&
						    text_equal(place.file, first->file))))
			*first = place;
	}
	return true;
}

/* Adds up the counters on each line of the function's own file. */
static bool add_lines(struct data_set *data, struct function_details *details, struct job *job)
{
	uint32_t own_file = source_paths_add(data->paths, details->place, job);

	for (size_t i = 0; job_ok(job) && i < details->counter_places.len; i++) {
		struct source_place *place = &details->counter_places.at[i];
		struct relation_key key = { NONE, { place->line - details->place.line } };

		if (!place->line || source_paths_add(data->paths, *place, job) != own_file)
			continue;
		place->file = details->place.file;
		place->directory = details->place.directory;

		struct relation *line = relations_row(&details->tables[DETAIL_LINES], key, job);

		if (line)
			relation_count(line, details->tables[DETAIL_COUNTERS].rows.at[i].count);
	}
	return job_ok(job);
}

bool counters_describe_lines(struct data_set *data, struct function_details *details,
			     struct job *job)
{
	const struct code_counts *code = NULL;

	if (!details->tables[DETAIL_COUNTERS].rows.len || counters_code_obstacle(data))
		return true;
	if (!binary_require_dwarf(data->binary, job) || !counters_try_code(data, &code, job) ||
	    (code && !locate_counters(data, code, details, job))) {
		/* The function's other details need no DWARF, and the page says what is wrong. */
		if (job->error.code == PGO_ERR_BINARY)
			job->error = (struct pgo_error){ 0 };
		return job_ok(job);
	}
	return !code || (find_first_line(data, details, job) &&
			 (!details->place.line || add_lines(data, details, job)));
}
