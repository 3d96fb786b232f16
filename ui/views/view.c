/* Builds a view when it is out of date, and says what its cursor is on. */
#include "ui/views/view.h"

#include <stdio.h>

#include "src/analysis/hot_lines.h"
#include "src/base/number.h"

struct view *view_new(const struct view_ops *ops, struct session *session, struct link subject,
		      struct job *job)
{
	struct view *view = array_new(1, sizeof *view);
	void *state = array_new(1, ops->state_size + 1);

	if (!view || !state) {
		free(view);
		free(state);
		job_no_memory(job);
		return NULL;
	}
	*view = (struct view){ .ops = ops, .session = session, .subject = subject, .state = state };
	return view;
}

void view_free(struct view *view)
{
	if (!view)
		return;
	document_free(&view->document);
	if (view->ops->release)
		view->ops->release(view);
	free(view->state);
	free(view);
}

void view_sort(struct view *view, const char *key, bool reverse)
{
	struct sort_order order = { .reverse = reverse }; /* `key` may point into the old one. */

	snprintf(order.key, sizeof order.key, "%s", key ? key : "");
	view->order = order;
	view_invalidate(view);
}

static void apply_order(const struct view *view, struct table *table)
{
	if (table->own_order)
		return;
	if (table_sort_column(table, view->order.key)) {
		table->sort = view->order.key;
		table->reverse = view->order.reverse;
	} else if (!*view->order.key && view->order.reverse) {
		table->reverse = !table->reverse;
	}
}

const char *view_lacks(const struct view *view)
{
	return view->ops->lacks ? view->ops->lacks(view->session) : NULL;
}

bool view_needs_binary(const struct view *view)
{
	const struct side *side = view->session->shown;

	return !side->binary ||
	       ((study_traits(side->study) & TRAIT_COUNTERS) && why_no_lines(side->study));
}

static bool build(struct view *view, struct job *job)
{
	struct document *document = &view->document;
	const char *lack = view_lacks(view);

	view->built = false;
	document_free(document);
	if (lack)
		document_text(document, STYLE_PLAIN, text_of(lack));
	bool ok = lack || view->ops->build(view, job);

	if (document->failed)
		job_no_memory(job);
	if (!ok || !job_ok(job)) {
		document_free(document);
		return false;
	}
	for (size_t i = 0; i < document->blocks.len; i++)
		if (document->blocks.at[i].table)
			apply_order(view, document->blocks.at[i].table);
	view->version = view->session->version;
	view->built = view->ever_built = true;
	return true;
}

bool view_refresh(struct view *view, size_t rows, struct job *job)
{
	if (!view_is_current(view) && !build(view, job))
		return false;
	for (size_t i = 0; i < view->document.blocks.len; i++) {
		struct table *table = view->document.blocks.at[i].table;

		if (table && !table_arrange(table, view->session->settings.query.form,
					    table->whole ? SIZE_MAX : rows, job))
			return false;
	}
	return true;
}

static struct table *table_under_cursor(const struct view *view)
{
	if (view->cursor.block >= view->document.blocks.len)
		return NULL;
	return view->document.blocks.at[view->cursor.block].table;
}

struct table *view_table(const struct view *view)
{
	struct table *table = table_under_cursor(view);

	for (size_t i = 0; !table && i < view->document.blocks.len; i++)
		table = view->document.blocks.at[i].table;
	return table;
}

size_t view_shown_rows(const struct view *view, size_t block)
{
	const struct table *table = view->document.blocks.at[block].table;
	bool opened = view->ops->list || table->whole || view->opened_tables >> block % 64 & 1;

	/* The line "1 more" would take as much room as the row itself. */
	return opened || table_rows(table) <= SHORTENED_ROWS + 1 ? table_rows(table)
								 : SHORTENED_ROWS;
}

const struct table *view_selected(const struct view *view, size_t *item)
{
	const struct table *table = table_under_cursor(view);

	if (!table || !table->order ||
	    view->cursor.row >= view_shown_rows(view, view->cursor.block))
		return NULL;
	*item = table_item(table, view->cursor.row);
	return table;
}

void view_select(struct view *view, const struct table *table, size_t position)
{
	for (size_t i = 0; i < view->document.blocks.len; i++) {
		if (view->document.blocks.at[i].table != table)
			continue;
		view->cursor = (struct place){ i, position };
		view->placed = true;
		if (position >= SHORTENED_ROWS)
			view->opened_tables |= UINT64_C(1) << i % 64;
	}
}

struct name_ref view_row_name(const struct view *view)
{
	size_t item;
	const struct table *table = view_selected(view, &item);

	return table ? table_item_name(table, item) : (struct name_ref){ 0 };
}

struct link view_link(const struct view *view)
{
	struct link link = { 0 };
	size_t item;

	if (view_lacks(view) ||
	    (view->ops->banner_selection && view->ops->banner_selection(view, &link)))
		return link;

	const struct table *table = view_selected(view, &item);

	if (table)
		return table_item_link(table, item);
	if (view->cursor.block >= view->document.blocks.len)
		return (struct link){ 0 };

	const struct block *block = &view->document.blocks.at[view->cursor.block];

	return block->link ? *block->link : (struct link){ .name = block->cell.name };
}

struct cell_format view_cell_format(const struct view *view)
{
	const struct session *session = view->session;

	return (struct cell_format){ session->settings.query.form, session->settings.counts,
				     study_pattern(session->shown->study, PATTERN_FILTER),
				     view->shift };
}
