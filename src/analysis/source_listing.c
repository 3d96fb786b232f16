/* Puts a function's counts and weights beside the lines of its source. */
#include "src/analysis/source_listing.h"

#include "src/base/bitset.h"

static int compare_lines(const void *a, const void *b)
{
	return compare_numbers(((const struct listed_line *)a)->number,
			       ((const struct listed_line *)b)->number);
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
			 struct job *job)
{
	if (!list_lines(listing, details, function, file))
		return job_no_memory(job);
	add_counts(listing, &details->tables[DETAIL_LINES], function, 0);
	/* Calls are sampled apart from lines, and may exceed their line's count. An inlined copy's
	 * entry is the only sample of its line, but a line of counters has its own. */
	add_counts(listing, &details->tables[DETAIL_CALLEES], function,
		   RELATION_CALLED | (details->records.len ? RELATION_INLINED : 0));
	add_weights(listing, &details->tables[DETAIL_LINE_WEIGHTS], function);
	find_hottest(listing, details->chosen_self);
	return true;
}
