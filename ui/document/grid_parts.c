/* Gives each thread a copy of a grid, with scratch space of its own. */
#include "ui/document/grid_parts.h"

#include "src/base/number.h"
#include "ui/document/order.h"

struct parts {
	struct grid *grid;
	size_t first, end;
	bool shared;
	grid_part_visitor *visit;
	void *context;
};

static bool visit_copy(const struct parts *parts, size_t first, size_t end, const struct task *task)
{
	struct grid grid = *parts->grid;
	struct table table = *grid.table;
	struct order order = *table.order;

	order.scratch = (struct buffer){ 0 };
	table.order = &order;
	grid.table = &table;
	grid.cell = (struct line){ 0 };

	bool ok = parts->visit(&grid, first, end, task);

	buffer_free(&order.scratch);
	line_free(&grid.cell);
	return ok;
}

static bool visit_part(const struct task *task)
{
	const struct parts *parts = task->context;
	size_t first = parts->first + task->part * ROWS_PER_PART;
	size_t end = MIN(first + ROWS_PER_PART, parts->end);
	struct task own = { parts->context, task->part, task->worker, task->job };

	return parts->shared ? visit_copy(parts, first, end, &own)
			     : parts->visit(parts->grid, first, end, &own);
}

/* Drawing a row would otherwise sort the table, extend its running sums or check a name. */
static bool can_share(const struct grid *grid, size_t end)
{
	const struct table *table = grid->table;

	if (!table->thread_safe || !grid->labels.all_judged || table_arranged_rows(table) < end)
		return false;
	for (size_t i = 0; i < grid->columns.len; i++) {
		if (grid->columns.at[i].column->unit != UNIT_RUNNING)
			continue;
		table_cell(table, grid->columns.at[i].column, end - 1);
		if (table->order->running.len < end)
			return false;
	}
	return true;
}

bool grid_visit_parts(struct grid *grid, size_t first, size_t count, grid_part_visitor *visit,
		      void *context, const char *activity, struct job *job)
{
	bool shared = count > ROWS_PER_PART && can_share(grid, first + count);
	struct parts parts = { grid, first, first + count, shared, visit, context };
	unsigned most_threads = job->most_threads;

	job->most_threads = shared ? most_threads : 1;

	bool ok = parallel_run(howmany(count, ROWS_PER_PART), visit_part, &parts, activity, job);

	job->most_threads = most_threads;
	return ok;
}
