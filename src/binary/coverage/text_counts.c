/* Sweeps over sorted regions, and starts a segment wherever the innermost region changes. */
#include "src/binary/coverage/text_counts.h"

#include "src/base/sort.h"
#include "src/binary/image.h"

#define END_OF_FILE UINT64_MAX

bool text_counts_add(struct text_counts *counts, const struct function_regions *decoded,
		     uint32_t part, struct job *job)
{
	uint32_t first = decoded->parts.at[part].first, end = decoded->parts.at[part].end;

	if (!vec_reserve(&counts->regions, end - first))
		return job_no_memory(job);
	for (uint32_t i = first; i < end; i++)
		if (region_covers_text(&decoded->regions.at[i]))
			counts->regions.at[counts->regions.len++] = decoded->regions.at[i];
	return true;
}

/* A region comes before those that it contains. */
static int compare_regions(const void *left, const void *right)
{
	const struct region *a = left, *b = right;

	if (a->start != b->start)
		return compare_numbers(a->start, b->start);
	return a->end != b->end ? compare_numbers(b->end, a->end) : a->kind - b->kind;
}

/* Of the regions with one range, only those of the first kind count. A macro whose whole text is
 * another macro has a code region and an expansion there, and would otherwise count twice. */
static void add_up_equal_ranges(struct text_counts *counts)
{
	size_t kept = 0;

	for (size_t i = 0; i < counts->regions.len; i++) {
		const struct region *region = &counts->regions.at[i];
		struct region *last = kept ? &counts->regions.at[kept - 1] : NULL;

		if (!last || last->start != region->start || last->end != region->end)
			counts->regions.at[kept++] = *region;
		else if (last->kind == region->kind)
			last->count += region->count;
	}
	counts->regions.len = kept;
}

static struct segment segment_of(const struct region *region, source_position start)
{
	bool is_code = region->kind != REGION_SKIPPED;

	return (struct segment){ start, is_code ? region->count : 0, is_code,
				 region->kind == REGION_GAP };
}

/* The caller has reserved room for all segments. */
static void add_segment(struct text_counts *counts, struct segment segment)
{
	counts->segments.at[counts->segments.len++] = segment;
}

/* Lets a region's count apply from `start` on, unless that count applies already. */
static void resume(struct text_counts *counts, const struct region *region, source_position start)
{
	struct segment segment = segment_of(region, start);

	if (counts->segments.len) {
		const struct segment *last = vec_last(&counts->segments);

		if (!last->starts_region && last->is_code == segment.is_code &&
		    last->count == region->count)
			return;
	}
	add_segment(counts, segment);
}

/* A gap lends its count to the text, but does not count as the start of a region. */
static void enter(struct text_counts *counts, const struct region *region, source_position start,
		  bool is_gap)
{
	struct segment segment = segment_of(region, start);

	segment.starts_region = true;
	if (is_gap)
		resume(counts, region, start);
	else
		add_segment(counts, segment);
}

static const struct region *innermost(const struct text_counts *counts)
{
	return counts->open.len ? &counts->regions.at[vec_last(&counts->open)->region] : NULL;
}

static void push_open(struct text_counts *counts, uint32_t region)
{
	source_position end = counts->regions.at[region].end;
	source_position earliest = counts->open.len ? vec_last(&counts->open)->earliest_end : end;

	counts->open.at[counts->open.len++] =
		(struct open_region){ end, MIN(end, earliest), region };
}

static int compare_ends(const void *left, const void *right)
{
	const struct open_region *a = left, *b = right;

	return a->end != b->end ? compare_numbers(a->end, b->end)
				: compare_numbers(a->region, b->region);
}

/* Moves the open regions that end by `position` to `ended`, in the order of their ends. Regions may
 * overlap without nesting, so these need not be the last that were opened. */
static void take_ended(struct text_counts *counts, source_position position)
{
	size_t count = counts->open.len;

	while (counts->open.len && vec_last(&counts->open)->earliest_end <= position)
		counts->open.len--;
	counts->ended.len = 0;
	for (size_t i = counts->open.len; i < count; i++) {
		if (counts->open.at[i].end <= position)
			counts->ended.at[counts->ended.len++] = counts->open.at[i];
		else
			push_open(counts, counts->open.at[i].region);
	}
	sort_if_needed(counts->ended.at, counts->ended.len, sizeof *counts->ended.at, compare_ends);
}

/* Where a region ends, the one that ends next takes over. Of several that end together, that is the
 * one that was opened last. */
static void close_regions(struct text_counts *counts, source_position position)
{
	take_ended(counts, position);
	if (!counts->ended.len)
		return;

	const struct open_region *ended = counts->ended.at;
	source_position reached = ended[0].end;

	for (size_t i = 1; i < counts->ended.len; i++) {
		bool is_last_of_its_end =
			i + 1 == counts->ended.len || ended[i + 1].end != ended[i].end;

		if (ended[i].end != reached && is_last_of_its_end) {
			resume(counts, &counts->regions.at[ended[i].region], reached);
			reached = ended[i].end;
		}
	}
	if (reached == position && position != END_OF_FILE)
		return;
	if (innermost(counts))
		resume(counts, innermost(counts), reached);
	else
		add_segment(counts, (struct segment){ reached });
}

/* A region without text marks its place, with the count of the region around it. */
static void mark_empty_region(struct text_counts *counts, const struct region *region, bool is_last)
{
	const struct region *around = innermost(counts);
	bool is_gap = region->kind == REGION_GAP;

	if (!is_last && region->kind != REGION_SKIPPED) {
		enter(counts, around ? around : region, region->start, is_gap);
		return;
	}
	add_segment(counts, (struct segment){ region->start, .starts_region = !is_gap });
	if (around)
		resume(counts, around, region->start);
}

static bool find_segments(struct text_counts *counts, struct job *job)
{
	size_t count = counts->regions.len;

	/* A region adds at most one segment where it starts, and one where it ends. */
	if (!vec_reserve(&counts->segments, 2 * count) || !vec_reserve(&counts->open, count) ||
	    !vec_reserve(&counts->ended, count))
		return job_no_memory(job);
	for (uint32_t i = 0; i < count; i++) {
		const struct region *region = &counts->regions.at[i];
		bool is_last = i + 1 == count;

		close_regions(counts, region->start);
		if (region->start == region->end) {
			mark_empty_region(counts, region, is_last);
		} else {
			if (is_last || region[1].start != region->start)
				enter(counts, region, region->start, region->kind == REGION_GAP);
			push_open(counts, i);
		}
		if (!job_tick(job, "Counting lines", i, count))
			return false;
	}
	close_regions(counts, END_OF_FILE);
	return true;
}

static bool add_lines(struct text_counts *counts, struct line_run run)
{
	if (!counts->lines.len || vec_last(&counts->lines)->last + 1 != run.first ||
	    vec_last(&counts->lines)->count != run.count)
		return vec_push(&counts->lines, run);
	vec_last(&counts->lines)->last = run.last;
	return true;
}

/* Works out the count of a line on which segments start: the largest of the count that reaches it
 * from the line above, and those of the regions that start on it. Returns whether it has code. */
static bool count_line(const struct segment *first, const struct segment *end,
		       struct segment from_above, unsigned release, uint64_t *count)
{
	bool starts_skipped = first->starts_region && !first->is_code;
	bool has_code = from_above.is_code, starts_code = false;

	*count = from_above.count;
	for (const struct segment *segment = first; segment < end; segment++) {
		if (!segment->starts_region || !segment->is_code)
			continue;
		starts_code = true;
		if (!segment->is_gap) {
			has_code = true;
			*count = MAX(*count, segment->count);
		}
	}
	return (has_code && !starts_skipped) ||
	       (starts_code && release >= SINCE_CODE_AFTER_SKIPPED_TEXT);
}

static bool find_lines(struct text_counts *counts, unsigned release)
{
	const struct segment *segments = counts->segments.at;
	struct segment from_above = { 0 };

	for (size_t first = 0, end = 0; first < counts->segments.len; first = end) {
		uint32_t line = position_line(segments[first].start);
		uint32_t line_above = position_line(from_above.start);
		uint64_t count;

		while (end < counts->segments.len && position_line(segments[end].start) == line)
			end++;
		if (from_above.is_code && line_above + 1 < line &&
		    !add_lines(counts,
			       (struct line_run){ line_above + 1, line - 1, from_above.count }))
			return false;
		if (count_line(&segments[first], &segments[end], from_above, release, &count) &&
		    line && !add_lines(counts, (struct line_run){ line, line, count }))
			return false;
		from_above = segments[end - 1];
	}
	return true;
}

bool text_counts_finish(struct text_counts *counts, unsigned release, struct job *job)
{
	counts->segments.len = counts->lines.len = counts->open.len = counts->ended.len = 0;
	sort_if_needed(counts->regions.at, counts->regions.len, sizeof *counts->regions.at,
		       compare_regions);
	add_up_equal_ranges(counts);

	bool ok = find_segments(counts, job) && (find_lines(counts, release) || job_no_memory(job));

	counts->regions.len = 0;
	return ok;
}

void text_counts_free(struct text_counts *counts)
{
	vec_free(&counts->segments);
	vec_free(&counts->lines);
	vec_free(&counts->regions);
	vec_free(&counts->open);
	vec_free(&counts->ended);
}

const struct segment *segment_at(const struct text_counts *counts, source_position position)
{
	uint32_t found = last_up_to(&counts->segments, start, position);

	return found != NONE && counts->segments.at[found].is_code ? &counts->segments.at[found]
								   : NULL;
}

static int compare_line_with_run(const void *key, const void *element)
{
	const uint32_t *line = key;
	const struct line_run *run = element;

	return (*line > run->last) - (*line < run->first);
}

const struct line_run *line_run_at(const struct text_counts *counts, uint32_t line)
{
	return counts->lines.len ? bsearch(&line, counts->lines.at, counts->lines.len,
					   sizeof *counts->lines.at, compare_line_with_run)
				 : NULL;
}
