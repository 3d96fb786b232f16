/* Puts a function's counts and weights beside the lines of its source. */
#include "src/analysis/source_listing.h"

#include "src/base/bitset.h"

static int compare_lines(const void *left, const void *right)
{
	const struct listed_line *a = left, *b = right;

	return a->number != b->number ? compare_numbers(a->number, b->number)
				      : (a->mark != NULL) - (b->mark != NULL);
}

struct listed_line *source_listing_find(const struct source_listing *listing, uint32_t number)
{
	struct listed_line key = { number };

	if (!listing->lines.len)
		return NULL;
	return bsearch(&key, listing->lines.at, listing->lines.len, sizeof key, compare_lines);
}

/* Marks the whole of each function that has an inlined loop, so that the loop has its context. */
static void mark_inlined_functions(const struct function_details *details,
				   const struct source_file *file, uint64_t *marked)
{
	for (size_t i = 0; i < details->inlined_lines.len; i++) {
		struct inlined_line inlined = details->inlined_lines.at[i];

		if (inlined.line > file->lines.len || inlined.function_line > inlined.line ||
		    bitset_has(marked, inlined.line))
			continue;

		uint32_t last = source_function_end(file, inlined.function_line, inlined.line);

		if (last < file->lines.len && !file->lines.at[last].len)
			last++; /* The blank line sets it apart from the next function. */
		for (uint32_t line = inlined.function_line; line <= last; line++)
			bitset_add(marked, line);
	}
}

/* Returns the last line that was not marked before, or the function's first. */
static uint32_t mark_lines(struct source_listing *listing, const struct relations *table,
			   struct source_place function, size_t file_lines, uint64_t *marked)
{
	uint32_t last = function.line;

	for (size_t i = 0; i < table->rows.len; i++) {
		uint32_t line = source_line_of(function, table->rows.at[i].key.site);

		if (line > file_lines) {
			listing->outside++;
		} else if (!bitset_has(marked, line)) {
			bitset_add(marked, line);
			last = MAX(last, line);
		}
	}
	return last;
}

static bool list_lines(struct source_listing *listing, const struct function_details *details,
		       struct source_place function, const struct source_file *file)
{
	uint64_t *marked = bitset_new(file->lines.len + 1);

	if (!marked)
		return false;
	mark_inlined_functions(details, file, marked);

	uint32_t own = mark_lines(listing, &details->tables[DETAIL_LINES], function,
				  file->lines.len, marked);
	uint32_t below = mark_lines(listing, &details->tables[DETAIL_LINE_WEIGHTS], function,
				    file->lines.len, marked);
	uint32_t last = source_function_end(file, function.line, MAX(own, below));
	bool ok = true;

	for (uint32_t line = 1; ok && line <= file->lines.len; line++)
		if ((line >= function.line && line <= last) || bitset_has(marked, line))
			ok = vec_push(&listing->lines,
				      (struct listed_line){ line, file->lines.at[line - 1] });
	free(marked);
	return ok;
}

/* A line with count 0 says by itself that it did not run, and so do the lines of a block. A branch
 * needs no row if it was not reached, or is always false like the "while (0)" of a macro. */
static bool needs_row(const struct source_mark *mark, const struct listed_line *line)
{
	bool opens_block = position_line(mark->end) > line->number &&
			   position_column(mark->start) == line->text.len;

	return mark->is_branch ? (mark->if_true || mark->if_false) && !mark->never_true
			       : line->count && !opens_block;
}

static struct listed_line mapped_line(const struct function_coverage *coverage, uint32_t number,
				      const struct source_file *file)
{
	const struct line_run *run = line_run_at(&coverage->own, number);
	struct listed_line line = { number,
				    .of_all = line_run_at(&coverage->all_instances, number) };

	if (number && number <= file->lines.len)
		line.text = file->lines.at[number - 1];
	line.is_negative = run && count_is_negative(run->count);
	line.has_count = run && !line.is_negative;
	line.count = line.has_count ? run->count : 0;
	return line;
}

/* A brace on a line of its own says little, so the line with the function's name is listed too. */
static uint32_t first_mapped_line(const struct function_details *details,
				  const struct source_file *file)
{
	uint32_t first = details->coverage.function->line;

	if (details->place.line < first)
		return details->place.line;
	if (first < 2 || first > file->lines.len)
		return first;

	struct text text = file->lines.at[first - 1];

	return first - (text_ends_with(text, TEXT("{")) && strspn(text.at, " \t") == text.len - 1);
}

/* Without its text, a line is listed only if it has code. */
static bool list_mapped_lines(struct source_listing *listing,
			      const struct function_details *details,
			      const struct source_file *file, bool with_marks)
{
	const struct function_coverage *coverage = &details->coverage;
	const struct text_counts *own = &coverage->own;
	uint32_t last = own->lines.len ? vec_last(&own->lines)->last : coverage->function->line;
	size_t next_mark = 0, next_run = 0;

	listing->outside = file->lines.len && last > file->lines.len;
	for (uint64_t number = first_mapped_line(details, file); number <= last; number++) {
		while (next_run < own->lines.len && own->lines.at[next_run].last < number)
			next_run++;
		if (number > file->lines.len && next_run < own->lines.len)
			number = MAX(number, own->lines.at[next_run].first);

		struct listed_line line = mapped_line(coverage, (uint32_t)number, file);

		for (; next_mark < coverage->marks.len &&
		       position_line(coverage->marks.at[next_mark].start) <= number;
		     next_mark++)
			if (position_line(coverage->marks.at[next_mark].start) == number &&
			    !line.mark_count++)
				line.marks = &coverage->marks.at[next_mark];
		listing->most_count = MAX(listing->most_count, line.count);
		if (!vec_push(&listing->lines, line))
			return false;
		for (size_t i = 0; with_marks && i < line.mark_count; i++)
			if (needs_row(&line.marks[i], &line) &&
			    !vec_push(&listing->lines,
				      (struct listed_line){ line.number, line.text,
							    .mark = &line.marks[i] }))
				return false;
	}
	return true;
}

static void add_counts(struct source_listing *listing, const struct relations *table,
		       struct source_place function, unsigned uncounted)
{
	for (size_t i = 0; i < table->rows.len; i++) {
		const struct relation *row = &table->rows.at[i];
		struct listed_line *line =
			source_listing_find(listing, source_line_of(function, row->key.site));

		if (!line)
			continue;
		if (!line->callee && row->key.name != NONE)
			line->callee = row;
		if (!(row->flags & RELATION_HAS_COUNT) || (row->flags & uncounted))
			continue;
		line->has_count = true;
		if (row->count >= line->count)
			line->estimated = row->flags & RELATION_ESTIMATED;
		line->count = MAX(line->count, row->count);
		listing->most_count = MAX(listing->most_count, row->count);
	}
}

static void add_weights(struct source_listing *listing, const struct relations *below,
			struct source_place function)
{
	for (size_t i = 0; i < below->rows.len; i++) {
		const struct relation *row = &below->rows.at[i];
		struct listed_line *line =
			source_listing_find(listing, source_line_of(function, row->key.site));

		if (!line || !(row->flags & RELATION_HAS_WEIGHT))
			continue;
		line->has_weight = true;
		line->weight = row->weight;
		listing->most_weight = MAX(listing->most_weight, row->weight);
	}
}

/* A line's own weight is not stored, so the function's is shared out by count. */
static void find_hottest(struct source_listing *listing, uint64_t self)
{
	double counts = 0;
	double most = 0;

	for (size_t i = 0; i < listing->lines.len; i++)
		counts += (double)listing->lines.at[i].count;

	double per_count = counts > 0 ? (double)MAX(self, 1) / counts : 0;

	for (size_t i = 0; i < listing->lines.len; i++) {
		const struct listed_line *line = &listing->lines.at[i];
		double weight = (double)line->weight + (double)line->count * per_count;

		if (weight > most) {
			most = weight;
			listing->hottest = i;
		}
	}
}

bool source_listing_make(struct source_listing *listing, const struct function_details *details,
			 struct source_place function, const struct source_file *file,
			 bool with_marks, struct job *job)
{
	if (!(details->coverage.function ? list_mapped_lines(listing, details, file, with_marks)
					 : list_lines(listing, details, function, file)))
		return job_no_memory(job);
	if (!details->coverage.function)
		add_counts(listing, &details->tables[DETAIL_LINES], function, 0);
	/* Calls are sampled apart from lines, and may exceed their line's count. An inlined copy's
	 * entry is the only sample of its line, but a line of counters has its own. */
	add_counts(listing, &details->tables[DETAIL_CALLEES], function,
		   RELATION_CALLED | (details->records.len ? RELATION_INLINED : 0));
	add_weights(listing, &details->tables[DETAIL_LINE_WEIGHTS], function);
	find_hottest(listing, details->chosen_self);
	return true;
}
