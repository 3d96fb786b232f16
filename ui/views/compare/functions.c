/* The Functions tab of two profiles, and `pgoview diff`. */
#include "ui/document/figures.h"
#include "ui/views/compare/header.h"
#include "ui/views/compare/pair_table.h"
#include "ui/views/views.h"

enum {
	/* The browser gives each side a pane. A report has one name, in its last column. */
	IN_PANES = AS_COUNTS << 1,
};

static const struct pairing *pairing_of(const struct row *row)
{
	return ((const struct pair_table *)row->data)->owner;
}

static struct cell name_value(const struct row *row)
{
	const struct pair *pair = row_pair(row);
	/* Both names get one hash, or a stale function would be labelled as two functions. */
	const struct counter_record *record =
		pair_record(pairing_of(row), pair, pair_leading_side(pair));
	struct cell cell = pair_name_value(row);

	if (cell.known && record) {
		cell.has_hash = true;
		cell.count = record->hash;
	}
	return cell;
}

static struct cell former_name_value(const struct row *row)
{
	return row_pair(row)->loose ? name_value(row) : (struct cell){ 0 };
}

static struct cell hash_value(const struct row *row)
{
	const struct counter_record *record =
		pair_record(pairing_of(row), row_pair(row), row_side(row));

	return record ? cell_count(record->hash) : (struct cell){ 0 };
}

static void draw_bar(const struct row *row, struct line *line, int width)
{
	double largest = pairing_of(row)->pairs.largest_share;
	struct cell weight = pair_amount_value(row);

	if (largest > 0)
		line_bar(line, STYLE_BAR, share_of(weight.count, weight.whole) / largest, width);
}

static void draw_divider(const struct row *row, struct line *line, int width)
{
	line_puts(line, STYLE_DIM, glyph("│", "|"));
}

#define WEIGHT_HELP "The function's self in that profile"
#define NAME(key, who, side, ...) \
	{ \
		(key), "Function", "Marked where the names match only loosely", UNIT_NAME, (who), \
			.argument = (side), .value = name_value, .draw = pair_draw_loose_mark, \
			__VA_ARGS__ \
	}
#define DRAWN(cells, function, ...) \
	{ \
		.audience = FOR_PEOPLE, .width = (cells), .when = IN_PANES, .draw = (function), \
		__VA_ARGS__ \
	}

static const struct column columns[] = {
	PAIR_WEIGHT("base", "Base", WEIGHT_HELP, SIDE_BASE, 6, ),
	PAIR_WEIGHT("new", "New", WEIGHT_HELP, SIDE_NEW, 6, .unless = IN_PANES),
	DRAWN(8, draw_bar, .expendable = 1, .argument = SIDE_BASE),
	NAME("base_function", FOR_PEOPLE, SIDE_BASE, .when = IN_PANES),
	DRAWN(1, draw_divider, ),
	PAIR_CHANGE(pair_share_change_value, .width = 6, .unless = AS_COUNTS),
	PAIR_CHANGE(pair_count_change_value, .width = 6, .when = AS_COUNTS),
	{ "status", "Status",
	  "stale: the compiler would ignore the data; shifted: its calls moved to other lines",
	  UNIT_WORD, .width = 7, .value = pair_status_value },
	DRAWN(1, draw_divider, ),
	PAIR_WEIGHT("new", "New", WEIGHT_HELP, SIDE_NEW, 6, .when = IN_PANES),
	DRAWN(8, draw_bar, .expendable = 1, .argument = SIDE_NEW),
	NAME("new_function", FOR_PEOPLE, SIDE_NEW, .when = IN_PANES),
	NAME("name", FOR_ALL, LEADING_SIDE, .hidden_if = IN_PANES),
	DATA_ONLY("delta", UNIT_DELTA, 0, pair_share_change_value),
	DATA_ONLY("match", UNIT_WORD, 0, pair_match_value),
	DATA_ONLY("base_share", UNIT_SHARE, SIDE_BASE, pair_amount_value),
	DATA_ONLY("new_share", UNIT_SHARE, SIDE_NEW, pair_amount_value),
	DATA_ONLY("base_hash", UNIT_HEX, SIDE_BASE, hash_value),
	DATA_ONLY("new_hash", UNIT_HEX, SIDE_NEW, hash_value),
	DATA_ONLY("former", UNIT_NAME, SIDE_BASE, former_name_value),
};

static struct link pair_link(const struct row *row)
{
	enum side_index side = pair_leading_side(row_pair(row));
	const struct ranked *ranked = pair_row(pairing_of(row), row_pair(row), side);
	struct name_ref name = { pairing_of(row)->sets[side]->catalog, ranked->name };

	return link_to_function(name, ranked->record, NULL);
}

/* Says how many functions have each status, the most important first. */
static void add_status_counts(struct document *document, const struct pair_list *list)
{
	struct line *line = list->len ? document_line(document) : NULL;

	for (enum pair_status status = PAIR_STATUSES; line && status-- > 0;)
		if (list->statuses[status].pairs)
			line_printf(line, STYLE_DIM, "%s%s %s", line->width ? ", " : "",
				    figure_count(list->statuses[status].pairs).text,
				    pair_status_name(status));
}

static bool build(struct view *view, struct job *job)
{
	const struct session *session = view->session;
	const struct settings *settings = &session->settings;
	const struct pairing *pairing = comparison_pairing(session->comparison, job);

	if (!pairing || !add_comparison_header(view, pairing, job))
		return false;
	if (overlap_fails(settings, pairing->overlap))
		document_note(&view->document, STYLE_WARNING, "The overlap is under %g%%.",
			      settings->fail_under);
	if (settings->grouped && !(pairing = comparison_groups(session->comparison, job)))
		return false;
	add_status_counts(&view->document, &pairing->pairs);

	bool as_counts = settings->counts && pairing->basis != BASIS_SHARES;
	struct table table = { "functions",
			       pairing,
			       COLUMNS(columns),
			       .conditions = (session->browsing ? IN_PANES : 0) |
					     (as_counts ? AS_COUNTS : 0),
			       .sort = "delta",
			       .empty = pairing->pairs.len ? "No function matches."
							   : "Neither profile has a function.",
			       .link = pair_link };

	return add_pair_table(view, &pairing->pairs, table,
			      settings->grouped ? "short name" : "function", "", job);
}

const struct view_ops paired_functions_view = {
	.hints = { { ACTION_FILTER, "filter" },
		   { ACTION_OPEN, "details" },
		   { ACTION_STATUS, "status" },
		   { ACTION_SWAP, "swap" },
		   { ACTION_COUNTS, "counts" } },
	.list = true,
	.build = build,
	.act = pair_table_act,
};
