/* Builds the help page from the key table and the columns of the view below it. */
#include "ui/browser/actions/actions.h"
#include "ui/browser/tabs.h"

static void explain(struct document *document, const char *label, const char *help)
{
	document_fact(document, NULL, document_printf(document, "%-13s", label), UNIT_TEXT,
		      cell_text(text_of(help)));
}

static void explain_columns(struct document *document, struct view *below, struct job *job)
{
	const struct table *table = view_refresh(below, 0, job) ? view_table(below) : NULL;
	bool any = false;

	for (size_t i = 0; table && i < table->columns.len; i++) {
		const struct column *column = &table->columns.at[i];

		if (column->audience == FOR_DATA || !column->title || !*column->title ||
		    !column->help)
			continue;
		if (!any)
			document_heading(document, "The columns of this view");
		any = true;
		explain(document, column->title, column->help);
	}
}

static bool build_help(struct view *view, struct job *job)
{
	struct view *below = *(struct view **)view->state;
	struct document *document = &view->document;

	for (size_t i = 0; i < binding_count; i++) {
		if (bindings[i].heading)
			document_heading(document, "%s", bindings[i].heading);
		explain(document, bindings[i].keys, bindings[i].help);
	}
	if (view_is_current(below))
		explain_columns(document, below, job);
	document_heading(document, "Marks");
	explain(document, "~", "The figure is an estimate.");
	explain(document, "! name", "The name is badly mangled. The Names tab says why.");
	document_status(document, "'man pgoview' says more.");
	return true;
}

static const struct view_ops help_page = {
	.state_size = sizeof(struct view *), /* the view below it, which outlives it */
	.hints = { { ACTION_PAGE_DOWN, "more" }, { ACTION_LEAVE, "close" } },
	.build = build_help,
};

void show_help(struct browser *browser, enum action action, struct job *job)
{
	struct view *below = current_view(browser);

	if (below->ops == &help_page)
		pages_close(browser);
	else if (pages_open(browser, (struct link){ &help_page }, job))
		*(struct view **)current_view(browser)->state = below;
}
