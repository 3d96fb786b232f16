/* Chooses the columns that fit and their widths, and draws a table's header and rows. */
#include "ui/document/grid.h"

#include "src/base/number.h"
#include "ui/document/grid_parts.h"

enum {
	/* In a report, one long name must not push the columns after it far out in every row. */
	WIDEST_PADDING = 60,
	DRAWN_WIDTH = 40, /* in a report, for a drawn column that takes what is left */
	AMPLE_NAME_WIDTH = 80,
	FULL_COUNT_WIDTH = 13,
	BYTES_WIDTH = 8,
	ROWS_AT_ONCE = 64,
};

static bool is_left_aligned(const struct column *column)
{
	return !column->value || column->unit == UNIT_FLAG || column->unit == UNIT_WORD ||
	       column->unit == UNIT_TEXT || column->unit == UNIT_NAME;
}

static bool is_sorted_by(const struct grid *grid, const struct column *column)
{
	const struct column *sorted = table_sort_column(grid->table, grid->table->sort);

	return sorted && column->id && !strcmp(sorted->id, column->id);
}

static const char *order_mark(const struct grid *grid, const struct column *column)
{
	if (!is_sorted_by(grid, column))
		return "";
	return table_sorts_descending(grid->table, column) ? glyph("▼", " v") : glyph("▲", " ^");
}

static struct text title_of(const struct column *column)
{
	return text_of(column->title ? column->title : "");
}

static int title_width(const struct grid *grid, const struct column *column)
{
	return text_width(title_of(column)) + text_width(text_of(order_mark(grid, column)));
}

static int bar_cells(const struct grid_column *place)
{
	return place->bar ? place->bar + 1 : 0;
}

/* Sets the gaps and counts the columns without a fixed width. Returns the cells that are taken. */
static int space_out(struct grid *grid, int *flexible)
{
	int used = 0;

	*flexible = 0;
	for (size_t i = 0; i < grid->columns.len; i++) {
		struct grid_column *place = &grid->columns.at[i];
		bool after_number = i && !is_left_aligned(place[-1].column) && !place[-1].bar;
		bool wide = grid->measured || (after_number && is_left_aligned(place->column));

		place->gap = i ? 1 + wide : 0;
		used += place->gap + place->width + bar_cells(place);
		*flexible += !place->column->width;
	}
	return used;
}

static bool drop_a_column(struct grid *grid)
{
	const struct column *chosen = NULL;
	size_t kept = 0;

	for (size_t i = 0; i < grid->columns.len; i++) {
		const struct column *column = grid->columns.at[i].column;

		if (column->expendable && !is_sorted_by(grid, column) &&
		    (!chosen || column->expendable >= chosen->expendable))
			chosen = column;
	}
	if (!chosen)
		return false;
	for (size_t i = 0; i < grid->columns.len; i++)
		if (grid->columns.at[i].column->expendable != chosen->expendable ||
		    is_sorted_by(grid, grid->columns.at[i].column))
			grid->columns.at[kept++] = grid->columns.at[i];
	grid->columns.len = kept;
	return true;
}

/* Counts are shown in full once names have all the room that they are likely to need. */
static int widen_counts(struct grid *grid, int spare)
{
	int used = 0;

	for (size_t i = 0; i < grid->columns.len; i++) {
		struct grid_column *place = &grid->columns.at[i];
		int more = FULL_COUNT_WIDTH - place->width;

		if (place->column->unit == UNIT_COUNT && place->column->width &&
		    !place->column->draw && more > 0 && used + more <= spare) {
			place->width += more;
			used += more;
		}
	}
	return used;
}

/* Drops expendable columns until the names have nearly half of the screen. */
static void fit_to_screen(struct grid *grid, int width)
{
	int flexible, left;

	do
		left = width - space_out(grid, &flexible);
	while (left < (flexible ? MAX(width * 9 / 20, MAX(24, flexible * 21)) : 0) &&
	       drop_a_column(grid));
	if (left < flexible * 16) {
		for (size_t i = 0; i < grid->columns.len; i++)
			grid->columns.at[i].bar = 0;
		left = width - space_out(grid, &flexible);
	}
	if (flexible)
		left -= widen_counts(grid, left - flexible * AMPLE_NAME_WIDTH);
	for (size_t i = 0; i < grid->columns.len && flexible; i++) {
		if (grid->columns.at[i].column->width)
			continue;
		grid->columns.at[i].width = MAX(left / flexible, 1);
		flexible--;
		left -= grid->columns.at[i].width;
	}
}

/* Leaves the cell's content in grid->cell. */
static struct cell draw_cell(struct grid *grid, const struct grid_column *place, size_t position)
{
	const struct column *column = place->column;
	int width = grid->measured ? NO_LIMIT : place->width;
	bool scrolls = column->scrolls && !grid->measured;
	struct line *line = scrolls ? &grid->unscrolled : &grid->cell;

	if (scrolls) /* One cell more than fits tells whether the text goes on. */
		width += grid->cell_format->shift + 1;
	line_reset(line, width);
	if (column->draw) {
		struct row row = table_row(grid->table, column, position);
		int drawn_width = column->width ? column->width : DRAWN_WIDTH;

		column->draw(&row, line,
			     grid->measured && column->unit != UNIT_NAME ? drawn_width : width);
	}

	struct cell cell = table_cell(grid->table, column, position);

	if (column->unit == UNIT_NAME && cell.known)
		format_name(grid->cell_format, cell,
			    row_labels_get(&grid->labels, column, position),
			    grid->measured ? NULL : &grid->labels, width - line->width, line);
	else if (!column->draw)
		format_cell(grid->cell_format, column, cell, width, line);
	if (scrolls) {
		line_reset(&grid->cell, place->width);
		line_append_from(&grid->cell, line, grid->cell_format->shift);
	}
	return cell;
}

/* Sorted rows lie all over memory. Reading a batch of them in one short loop lets their cache
 * misses overlap, which the long work of formatting does not. */
static void prefetch_rows(const struct grid *grid, size_t position)
{
	const struct row_labels *labels = &grid->labels;
	size_t row = position - labels->first;

	if (!grid->measured || row % ROWS_AT_ONCE || !labels->name_columns)
		return;

	size_t end = MIN(row + ROWS_AT_ONCE, labels->count / labels->name_columns);

	for (; row < end; row++) {
		table_item_name(grid->table, table_item(grid->table, labels->first + row));
		__builtin_prefetch(labels->labels[row * labels->name_columns].text.at);
	}
}

struct measuring {
	size_t columns;
	int *widths; /* by worker, and then by column */
};

static bool measure_part(struct grid *grid, size_t first, size_t end, const struct task *task)
{
	const struct measuring *measuring = task->context;
	int *widths = measuring->widths + task->worker * measuring->columns;

	for (size_t position = first; position < end; position++) {
		prefetch_rows(grid, position);
		for (size_t i = 0; i < measuring->columns; i++) {
			draw_cell(grid, &grid->columns.at[i], position);
			if (grid->cell.width > widths[i])
				widths[i] = grid->cell.width;
		}
	}
	return true;
}

/* Cells are formatted here and again to be printed: keeping a million rows costs too much. */
static bool measure(struct grid *grid, size_t first, size_t count, struct job *job)
{
	size_t columns = grid->columns.len;
	int flexible;

	for (size_t i = 0; i < columns; i++)
		grid->columns.at[i].width = title_width(grid, grid->columns.at[i].column);
	/* Nothing follows the last column, so it needs no padding. */
	columns -= columns && is_left_aligned(vec_last(&grid->columns)->column);

	struct measuring measuring = { columns, array_new(MOST_WORKERS * columns, sizeof(int)) };
	bool ok = (measuring.widths || job_no_memory(job)) &&
		  grid_visit_parts(grid, first, count, measure_part, &measuring, "Writing", job);

	for (size_t i = 0; ok && i < MOST_WORKERS * columns; i++) {
		int *width = &grid->columns.at[i % columns].width;

		*width = MAX(*width, MIN(measuring.widths[i], WIDEST_PADDING));
	}
	free(measuring.widths);
	space_out(grid, &flexible);
	return ok;
}

bool grid_open(struct grid *grid, const struct table *table, const struct cell_format *cell_format,
	       size_t first, size_t count, int width, struct job *job)
{
	*grid = (struct grid){ table, cell_format, .measured = width == NO_LIMIT };
	if (!row_labels_open(&grid->labels, table, cell_format->form, first, count, job))
		return false;
	for (size_t i = 0; i < table->columns.len; i++) {
		const struct column *column = &table->columns.at[i];
		struct grid_column place = { column, .bar = column->bar };

		if (column->width)
			place.width = MAX(column->width, title_width(grid, column));
		if (column->unit == UNIT_WEIGHT && column->in_bytes && cell_format->counts)
			place.width = MAX(place.width, BYTES_WIDTH);
		if (column->audience != FOR_DATA && !vec_push(&grid->columns, place))
			return job_no_memory(job);
	}
	if (grid->measured)
		return measure(grid, first, count, job);
	fit_to_screen(grid, width);
	return true;
}

void grid_close(struct grid *grid)
{
	vec_free(&grid->columns);
	row_labels_close(&grid->labels);
	line_free(&grid->cell);
	line_free(&grid->unscrolled);
}

/* Puts grid->cell into its column, which starts at *x, and steps past it. */
static void place_cell(struct grid *grid, const struct grid_column *place, int *x,
		       struct line *line)
{
	*x = MAX(*x, line->width) + place->gap;
	if (grid->cell.width) {
		line_pad_to(line, is_left_aligned(place->column)
					  ? *x
					  : *x + MAX(place->width - grid->cell.width, 0));
		line_append(line, &grid->cell);
	}
	*x += place->width;
}

void grid_header(struct grid *grid, struct line *line)
{
	int x = line->width;

	for (size_t i = 0; i < grid->columns.len; i++) {
		const struct grid_column *place = &grid->columns.at[i];
		bool sorted = is_sorted_by(grid, place->column);

		line_reset(&grid->cell, place->width);
		line_add(&grid->cell, sorted ? STYLE_KEY : STYLE_BOLD, title_of(place->column));
		line_puts(&grid->cell, STYLE_KEY, order_mark(grid, place->column));
		place_cell(grid, place, &x, line);
		x += bar_cells(place);
	}
}

void grid_row(struct grid *grid, size_t position, struct line *line)
{
	double full_bar = grid->table->full_bar > 0 ? grid->table->full_bar : 1;
	int x = line->width;

	prefetch_rows(grid, position);
	for (size_t i = 0; i < grid->columns.len; i++) {
		const struct grid_column *place = &grid->columns.at[i];
		struct cell cell = draw_cell(grid, place, position);

		place_cell(grid, place, &x, line);
		if (!place->bar)
			continue;
		line_pad_to(line, x + 1);
		x += bar_cells(place);
		if (cell.known)
			line_bar(line, cell.style ? cell.style : STYLE_BAR,
				 (place->column->unit == UNIT_FRACTION
					  ? cell.real
					  : share_of(cell.count, cell.whole)) /
					 full_bar,
				 place->bar);
	}
}

const struct column *grid_column_at(const struct grid *grid, int x)
{
	for (size_t i = 0; i < grid->columns.len; i++) {
		const struct grid_column *place = &grid->columns.at[i];

		x -= place->gap + place->width + bar_cells(place);
		if (x < 0)
			return place->column;
	}
	return NULL;
}
