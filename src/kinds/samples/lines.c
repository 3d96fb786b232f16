/* Counts the source lines of a sample profile, over all copies of each function. */
#include "src/kinds/samples/samples.h"

enum {
	FRAMES_AHEAD = 4,
};

struct line_counter {
	const struct sample_set *set;
	struct line_counts *lines;
	/* The blocks of a line after its first. Their `line` holds the discriminator. */
	struct line_counts blocks;
	const uint64_t *folded;
	/* For each frame, the nearest caller that is not folded. It is NULL if nothing is folded.
	 */
	struct context_caller *callers;
	struct job *job;
};

static void find_callers(const struct line_counter *counter, const struct sample_record *record)
{
	const struct sample_set *set = counter->set;
	const struct sample_frame *frames = set->frames.at;
	struct context_caller *callers = counter->callers;

	callers[record->frame].name = NONE;
	for (uint32_t i = record->first_caller; i < record->first_caller + record->caller_count;
	     i++)
		if (!bitset_has(counter->folded, set->callers.at[i].name))
			callers[record->frame] = set->callers.at[i];
	for (uint32_t i = record->frame; i < frames[record->frame].end; i++)
		for (uint32_t child = i + 1; child < frames[i].end; child = frames[child].end)
			callers[child] = bitset_has(counter->folded, frames[i].name)
						 ? callers[i]
						 : (struct context_caller){ frames[i].name,
									    frames[child].site };
}

static bool is_folded(const struct line_counter *counter, uint32_t frame)
{
	return counter->callers && counter->callers[frame].name != NONE &&
	       bitset_has(counter->folded, counter->set->frames.at[frame].name);
}

static struct line_count row_of(const struct sample_set *set, uint32_t index, uint32_t position)
{
	const struct sample_frame *frame = &set->frames.at[index];
	struct sample_line line = sample_line_at(set, frame->first_line + position);
	struct line_count row = line_at_offset(line.count, frame->name, line.location);

	row.line = line.location.discriminator;
	return row;
}

static bool add_own_lines(struct line_counter *counter, uint32_t index)
{
	const struct sample_set *set = counter->set;
	uint32_t ahead = MIN(index + FRAMES_AHEAD, (uint32_t)set->frames.len - 1);

	for (uint32_t i = 0; i < set->frames.at[ahead].line_count; i++) {
		struct line_count row = row_of(set, ahead, i);

		index_prefetch(row.line ? &counter->blocks.index : &counter->lines->index,
			       line_count_hash(row));
	}
	for (uint32_t i = 0; !is_folded(counter, index) && i < set->frames.at[index].line_count;
	     i++) {
		struct line_count row = row_of(set, index, i);

		if (!line_counts_add(row.line ? &counter->blocks : counter->lines, row,
				     counter->job))
			return false;
	}
	return true;
}

/* A line ran as often as its busiest block. */
static bool add_blocks(struct line_counter *counter)
{
	for (size_t i = 0; i < counter->blocks.rows.len; i++) {
		struct line_count block = counter->blocks.rows.at[i];

		block.line = 0;

		struct line_count *row = line_counts_row(counter->lines, block, counter->job);

		if (!row || !job_tick(counter->job, COUNTING_LINES, i, counter->blocks.rows.len))
			return false;
		row->count = MAX(row->count, block.count);
	}
	return true;
}

/* Adds all lines of a folded frame to the line that calls it. */
static bool add_folded_lines(struct line_counter *counter, uint32_t index)
{
	if (!is_folded(counter, index))
		return true;

	const struct sample_frame *frame = &counter->set->frames.at[index];
	struct context_caller caller = counter->callers[index];
	uint64_t sum = 0, most = 0;

	for (uint32_t i = frame->first_line, end = i + frame->line_count; i < end; i++) {
		struct sample_line line = sample_line_at(counter->set, i);

		most = MAX(most, line.count);
		if (i + 1 == end ||
		    sample_line_at(counter->set, i + 1).location.offset != line.location.offset) {
			sum = saturating_add(sum, most);
			most = 0;
		}
	}
	return line_counts_add(counter->lines, line_at_offset(sum, caller.name, caller.site),
			       counter->job);
}

/* Visits every frame but those whose samples the function's own record has too. */
static bool each_frame(struct line_counter *counter, bool (*visit)(struct line_counter *, uint32_t))
{
	const struct sample_set *set = counter->set;
	size_t done = 0;

	for (size_t r = 0; r < set->records.len; r++) {
		uint32_t root = set->records.at[r].frame;

		for (uint32_t i = root; i < set->frames.at[root].end; i++) {
			if (i != root && sample_is_duplicate(set, i))
				i = set->frames.at[i].end - 1;
			else if (!visit(counter, i) ||
				 !job_tick(counter->job, COUNTING_LINES, done++, set->frames.len))
				return false;
		}
	}
	return true;
}

const char *samples_why_no_lines(const struct data_set *data)
{
	return data->traits & TRAIT_PROBES
		       ? "This profile counts pseudo probes, which have no source lines."
		       : NULL;
}

bool samples_count_lines(struct data_set *data, const uint64_t *folded, struct line_counts *lines,
			 struct job *job)
{
	const struct sample_set *set = &data->profile->samples;
	struct line_counter counter = { set, lines, .folded = folded, .job = job };

	lines->by_offset = lines->folds = true;
	if (folded && !(counter.callers = array_new(set->frames.len, sizeof *counter.callers)))
		return job_no_memory(job);
	for (size_t i = 0; folded && i < set->records.len; i++)
		find_callers(&counter, &set->records.at[i]);

	bool ok = each_frame(&counter, add_own_lines) && add_blocks(&counter) &&
		  (!folded || each_frame(&counter, add_folded_lines));

	line_counts_free(&counter.blocks);
	free(counter.callers);
	return ok;
}
