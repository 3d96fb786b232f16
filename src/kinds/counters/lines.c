/* Gives each counter a source line, from the DWARF of the instructions that stand for it. */
#include "src/binary/image.h"
#include "src/binary/source.h"
#include "src/binary/spellings.h"
#include "src/kinds/counters/counters.h"

enum {
	/* These bound the search for a counter whose own instruction has no line. */
	MOST_PLACES = 16,
	FARTHEST_NEIGHBOUR = 256, /* bytes */
	DEEPEST_FRAME = 64, /* below the counter's function, in the search for an inlined loop */
};

/* Goes through the counters of one record, in order. */
struct locator {
	const struct code_counts *code;
	struct spellings names; /* of the record's function */
	uint32_t next, end;     /* the record's places that are left */
	struct job *job;
};

struct counter_line {
	struct source_place place; /* Its line is 0 if none is found. */
	uint32_t inlined_from;     /* the first line of the inlined function that has it, or 0 */
};

static struct locator locator_for(const struct data_set *data, const struct code_counts *code,
				  uint32_t record, struct job *job)
{
	struct text name =
		names_text(&data->profile->names, data->counters->records.at[record].name);

	return (struct locator){ code, spellings_of(name), code->first_place[record],
				 code->first_place[record + 1], job };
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

/* The frames at an address, from the counter's own function inwards. */
struct own_frames {
	struct source_frame at[DEEPEST_FRAME];
	size_t count;
};

static bool find_own_frames(const struct locator *locator, const struct counter_place *place,
			    uint64_t address, struct own_frames *own)
{
	const struct source_frame *frames;
	size_t count;

	own->count = 0;
	if (!code_frames_at(locator->code, address, &frames, &count, locator->job))
		return false;

	const struct source_frame *frame = own_frame(locator, place, frames, count);

	for (size_t left = frame ? (size_t)(frame - frames) + 1 : 0;
	     left && own->count < DEEPEST_FRAME; left--)
		own->at[own->count++] = frames[left - 1];
	return true;
}

/* Drops the frames that the instruction at another address does not lie in too. */
static bool keep_shared_frames(const struct locator *locator, const struct counter_place *place,
			       uint64_t address, struct own_frames *own)
{
	struct own_frames other;
	size_t shared = 1;

	if (own->count <= 1)
		return true;
	other.count = 0;
	if (address && !find_own_frames(locator, place, address, &other))
		return false;
	while (shared < MIN(own->count, other.count) &&
	       own->at[shared - 1].line == other.at[shared - 1].line &&
	       text_equal(own->at[shared].name, other.at[shared].name))
		shared++;
	own->count = shared;
	return true;
}

/* Leaves `found` as it is, unless the address has a line in the counter's function.
 * The compiler inlines some functions before it places counters, among them every static function
 * with one caller. A counter in a loop of such a function gets its line in that loop, not the
 * call's. Only the same file is entered, so that std::sort() stays on the line that calls it. */
static bool try_address(const struct locator *locator, const struct counter_place *place,
			uint64_t address, struct counter_line *found)
{
	struct own_frames own;

	if (!find_own_frames(locator, place, address, &own) ||
	    !keep_shared_frames(locator, place, place->loop_latch, &own) ||
	    !keep_shared_frames(locator, place, place->loop_header, &own))
		return false;
	for (const struct source_frame *frame = own.at; frame < own.at + own.count; frame++)
		if (frame->file.len && text_equal(frame->file, own.at[0].file))
			*found = (struct counter_line){ { frame->file, frame->directory,
							  frame->line },
							frame > own.at ? frame->function_line : 0 };
	return true;
}

/* An update usually comes before the code that it counts, so what follows it is tried first. */
static bool try_block(const struct locator *locator, const struct counter_place *place,
		      struct counter_line *found)
{
	uint64_t end = MIN(place->block_end, place->address + FARTHEST_NEIGHBOUR);
	uint64_t start =
		MAX(place->block_start, saturating_subtract(place->address, FARTHEST_NEIGHBOUR));
	bool ok = true;

	for (uint64_t at = place->address + 1; ok && !found->place.line && at < end; at++)
		ok = try_address(locator, place, at, found);
	for (uint64_t at = place->address; ok && !found->place.line && at > start; at--)
		ok = try_address(locator, place, at - 1, found);
	return ok;
}

static uint64_t runs_at(const struct code_counts *code, uint64_t address)
{
	uint32_t block = last_up_to(&code->blocks, start, address);

	return block != NONE && address < code->blocks.at[block].end ? code->blocks.at[block].count
								     : 0;
}

/* The jump that closes a loop stands for the loop's count, but it is a poor place if the loop is
 * mostly left before it, as a "goto retry" is. */
static uint64_t address_of(const struct code_counts *code, const struct counter_place *place)
{
	bool seldom_repeats = place->address == place->loop_latch &&
			      runs_at(code, place->address) < runs_at(code, place->loop_header) / 2;

	return seldom_repeats ? place->loop_header : place->address;
}

/* Counters must be asked for in rising order. */
static bool locate(struct locator *locator, uint32_t counter, struct counter_line *found)
{
	const struct counter_place *places = locator->code->places.at;
	bool ok = true;

	*found = (struct counter_line){ 0 };
	while (locator->next < locator->end && places[locator->next].counter < counter)
		locator->next++;

	uint32_t first = locator->next, end = first;

	while (end < MIN(locator->end, first + MOST_PLACES) && places[end].counter == counter)
		end++;
	for (uint32_t i = first; ok && !found->place.line && i < end; i++)
		ok = try_address(locator, &places[i], address_of(locator->code, &places[i]), found);
	for (uint32_t i = first; ok && !found->place.line && i < end; i++)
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
		struct counter_line found = { 0 };

		if (row.count && !locate(&locator, i, &found))
			return false;
		row.line = found.place.line;
		if (!row.line)
			lines->unplaced = saturating_add(lines->unplaced, row.count);
		else if ((row.file = source_paths_add(data->paths, found.place, job)) == NONE ||
			 !line_counts_add(lines, row, job))
			return false;
	}
	return true;
}

bool counters_count_lines(struct data_set *data, const uint64_t *folded, struct line_counts *lines,
			  struct job *job)
{
	const struct counter_set *set = data->counters;
	const struct coverage *coverage;

	if (!counters_try_coverage(data, &coverage, job))
		return false;
	if (coverage)
		return counters_count_mapped_lines(data, coverage, lines, job);

	const struct code_counts *code =
		binary_require_any_dwarf(data->binary, job) ? counters_code(data, job) : NULL;

	if (job->error.code == PGO_ERR_BINARY && data->coverage_error.code)
		job->error = data->coverage_error;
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
	struct locator locator = { .code = code };

	if (!vec_resize(&details->counter_places, counters->rows.len))
		return job_no_memory(job);
	for (size_t i = 0; i < counters->rows.len; i++) {
		const struct relation *row = &counters->rows.at[i];
		struct counter_line found;

		if (!row->key.site.offset)
			locator = locator_for(data, code,
					      (uint32_t)(row->record - data->counters->records.at),
					      job);
		if (!job_step(job, COUNTING_LINES, i, counters->rows.len) ||
		    !locate(&locator, row->key.site.offset, &found))
			return false;
		details->counter_places.at[i] = found.place;
		if (found.inlined_from &&
		    !vec_push(&details->inlined_lines,
			      (struct inlined_line){ found.place.line, found.inlined_from }))
			return job_no_memory(job);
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
		/* Some offsets of 32,768 lines or more would be read as negative. */
		if (source_line_of(details->place, key.site) != place->line)
			continue;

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

	if (!counters_describe_mapped(data, details, job))
		return false;
	if (details->coverage.function || !details->tables[DETAIL_COUNTERS].rows.len ||
	    counters_code_obstacle(data))
		return true;
	if (!binary_require_any_dwarf(data->binary, job) || !counters_try_code(data, &code, job) ||
	    (code && !locate_counters(data, code, details, job))) {
		/* The function's other details need no DWARF, and the page says what is wrong. */
		if (job->error.code == PGO_ERR_BINARY)
			job->error = (struct pgo_error){ 0 };
		return job_ok(job);
	}
	return !code || (find_first_line(data, details, job) &&
			 (!details->place.line || add_lines(data, details, job)));
}
