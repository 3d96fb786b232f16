/* The Functions tab of two profiles, and `pgoview diff`. */
#include "src/analysis/ranked_rows.h"
#include "ui/document/figures.h"
#include "ui/views/compare/cells.h"
#include "ui/views/compare/header.h"
#include "ui/views/views.h"

/* As a column's argument: the new side's, or the base's where the function is gone. */
enum {
	EITHER_SIDE = SIDES
};

struct function_pairs {
	const struct pairing *pairing;
	struct catalog *catalogs[SIDES];
	const struct matches *matches[SIDES];
	unsigned statuses;
};

static const struct pairing *pairing_of(const struct row *row)
{
	return ((const struct function_pairs *)row->data)->pairing;
}

static const struct pair *pair_of(const struct row *row)
{
	return &pairing_of(row)->pairs.at[row->item];
}

static enum side_index leading_side(const struct pair *pair)
{
	return pair->rows[SIDE_NEW] == NONE ? SIDE_BASE : SIDE_NEW;
}

static struct cell weight_value(const struct row *row)
{
	const struct ranked *ranked = pair_row(pairing_of(row), pair_of(row), row->argument);

	return ranked ? cell_part(ranked->self, pairing_of(row)->rankings[row->argument]->whole)
		      : (struct cell){ 0 };
}

static struct cell name_value(const struct row *row)
{
	const struct function_pairs *pairs = row->data;
	const struct pair *pair = pair_of(row);
	enum side_index leading = leading_side(pair);
	enum side_index side =
		row->argument == EITHER_SIDE ? leading : (enum side_index)row->argument;
	/* One hash for both names, or a stale function would be told apart from itself. */
	const struct counter_record *record = pair_record(pairs->pairing, pair, leading);
	name_id names[SIDES] = { pair_name(pairs->pairing, pair, SIDE_BASE),
				 pair_name(pairs->pairing, pair, SIDE_NEW) };
	struct cell cell = paired_name_cell(pairs->catalogs, names, side);

	if (cell.known && record) {
		cell.has_hash = true;
		cell.count = record->hash;
	}
	return cell;
}

static struct cell former_name_value(const struct row *row)
{
	return pair_of(row)->loose ? name_value(row) : (struct cell){ 0 };
}

static struct cell hash_value(const struct row *row)
{
	const struct counter_record *record =
		pair_record(pairing_of(row), pair_of(row), row->argument);

	return record ? cell_count(record->hash) : (struct cell){ 0 };
}

static struct cell delta_value(const struct row *row)
{
	return cell_real(pair_delta(pairing_of(row), pair_of(row)));
}

static struct cell count_change_value(const struct row *row)
{
	return spelled_change(change_cell(pair_self(pairing_of(row), pair_of(row), SIDE_BASE),
					  pair_self(pairing_of(row), pair_of(row), SIDE_NEW)),
			      false, row->scratch);
}

static struct cell status_value(const struct row *row)
{
	return status_cell(pair_of(row)->status);
}

static struct cell match_value(const struct row *row)
{
	return match_cell(pair_of(row)->status, pair_of(row)->loose);
}

static void draw_loose_mark(const struct row *row, struct line *line, int width)
{
	line_loose_mark(line, pair_of(row)->loose);
}

static void draw_bar(const struct row *row, struct line *line, int width)
{
	const struct pairing *pairing = pairing_of(row);

	if (pairing->largest_share > 0)
		line_bar(line, STYLE_BAR,
			 pair_share(pairing, pair_of(row), row->argument) / pairing->largest_share,
			 width);
}

static void draw_divider(const struct row *row, struct line *line, int width)
{
	line_puts(line, STYLE_DIM, glyph("│", "|"));
}

#define WEIGHT_COLUMN(key, heading, side) \
	{ \
		.id = (key), .title = (heading), .help = "The function's self in that profile", \
		.unit = UNIT_WEIGHT, .width = 6, .argument = (side), .value = weight_value \
	}
#define BAR_COLUMN(side) \
	{ \
		.audience = FOR_PEOPLE, .width = 8, .expendable = 1, .argument = (side), \
		.draw = draw_bar \
	}
#define NAME_COLUMN(key, who, side) \
	{ \
		.id = (key), .title = "Function", \
		.help = "Marked where the names match only loosely", .unit = UNIT_NAME, \
		.audience = (who), .argument = (side), .value = name_value, \
		.draw = draw_loose_mark \
	}
#define DIVIDER_COLUMN \
	{ \
		.audience = FOR_PEOPLE, .width = 1, .draw = draw_divider \
	}
#define CHANGE_COLUMNS \
	{ .id = "delta", \
	  .title = "Change", \
	  .help = "New less base, in points of a percent or as a count", \
	  .unit = UNIT_DELTA, \
	  .audience = FOR_PEOPLE, \
	  .width = 6, \
	  .value = delta_value }, \
	{ \
		.id = "status", .title = "Status", \
		.help = "stale: the compiler would ignore the data; shifted: its calls moved to " \
			"other lines", \
		.unit = UNIT_WORD, .width = 7, .value = status_value \
	}

static const struct column pane_columns[] = {
	WEIGHT_COLUMN("base", "Base", SIDE_BASE),
	BAR_COLUMN(SIDE_BASE),
	NAME_COLUMN("base_function", FOR_PEOPLE, SIDE_BASE),
	DIVIDER_COLUMN,
	CHANGE_COLUMNS,
	DIVIDER_COLUMN,
	WEIGHT_COLUMN("new", "New", SIDE_NEW),
	BAR_COLUMN(SIDE_NEW),
	NAME_COLUMN("new_function", FOR_PEOPLE, SIDE_NEW),
	NAME_COLUMN("name", FOR_DATA, EITHER_SIDE),
};

/* A report's lines have no right edge, so the name comes once and last. */
static const struct column report_columns[] = {
	WEIGHT_COLUMN("base", "Base", SIDE_BASE),
	WEIGHT_COLUMN("new", "New", SIDE_NEW),
	CHANGE_COLUMNS,
	NAME_COLUMN("name", FOR_ALL, EITHER_SIDE),
};

#define DATA_COLUMN(key, kind, side, function) \
	{ \
		.id = (key), .unit = (kind), .audience = FOR_DATA, .argument = (side), \
		.value = (function) \
	}

static const struct column data_columns[] = {
	DATA_COLUMN("delta", UNIT_DELTA, 0, delta_value),
	DATA_COLUMN("match", UNIT_WORD, 0, match_value),
	DATA_COLUMN("base_share", UNIT_SHARE, SIDE_BASE, weight_value),
	DATA_COLUMN("new_share", UNIT_SHARE, SIDE_NEW, weight_value),
	DATA_COLUMN("base_hash", UNIT_HEX, SIDE_BASE, hash_value),
	DATA_COLUMN("new_hash", UNIT_HEX, SIDE_NEW, hash_value),
	DATA_COLUMN("former", UNIT_NAME, SIDE_BASE, former_name_value),
};

static bool keep_pair(const void *data, size_t item)
{
	const struct function_pairs *pairs = data;
	const struct pair *pair = &pairs->pairing->pairs.at[item];

	return pairs->statuses >> pair->status & 1 &&
	       either_name_kept(pairs->matches,
				(name_id[SIDES]){ pair_name(pairs->pairing, pair, SIDE_BASE),
						  pair_name(pairs->pairing, pair, SIDE_NEW) });
}

static struct link pair_link(const struct row *row)
{
	const struct function_pairs *pairs = row->data;
	enum side_index side = leading_side(pair_of(row));
	const struct ranked *ranked = pair_row(pairs->pairing, pair_of(row), side);

	return link_to_function((struct name_ref){ pairs->catalogs[side], ranked->name },
				ranked->record, NULL);
}

static bool is_narrowed(const struct function_pairs *pairs)
{
	return pairs->statuses != ALL_STATUSES || matches_narrow(pairs->matches[SIDE_NEW]);
}

static bool add_columns(struct table *table, const struct session *session,
			const struct pairing *pairing, struct job *job)
{
	if (!(session->browsing
		      ? table_add_columns(table, pane_columns, COUNT_OF(pane_columns), job)
		      : table_add_columns(table, report_columns, COUNT_OF(report_columns), job)))
		return false;

	struct column *change = table_column(table, "delta");

	if (session->settings.counts && pairing->basis != BASIS_SHARES)
		change->value = count_change_value;
	return table_add_columns(table, data_columns, COUNT_OF(data_columns), job);
}

/* How many functions have each status, the most telling first. */
static void add_census(struct view *view, const struct pairing *pairing)
{
	struct document *document = &view->document;
	const char *census = "";

	for (enum pair_status status = PAIR_STATUSES; status-- > 0;)
		if (pairing->statuses[status].pairs)
			census = document_printf(document, "%s%s%s %s", census, *census ? ", " : "",
						 figure_count(pairing->statuses[status].pairs).text,
						 pair_status_name(status));

	struct line *line = *census ? document_line(document) : NULL;

	if (line)
		line_puts(line, STYLE_DIM, census);
}

static bool build(struct view *view, struct job *job)
{
	struct session *session = view->session;
	struct document *document = &view->document;
	struct function_pairs *pairs = view->state;

	if (!(pairs->statuses = statuses_chosen(session, job)) ||
	    !(pairs->pairing = comparison_pairing(session->comparison, job)) ||
	    !compared_matches(session, pairs->matches, job) ||
	    !add_comparison_header(view, pairs->pairing, job))
		return false;
	if (overlap_fails(&session->settings, pairs->pairing->overlap))
		document_note(document, STYLE_WARNING, "The overlap is under %g%%.",
			      session->settings.fail_under);
	if (session->settings.grouped &&
	    !(pairs->pairing = comparison_groups(session->comparison, job)))
		return false;
	for (enum side_index side = 0; side < SIDES; side++)
		pairs->catalogs[side] = study_catalog(compared_side(session, side)->study);
	add_census(view, pairs->pairing);

	struct table *table =
		document_table(document, "functions", pairs, pairs->pairing->pairs.len, NULL, 0);

	if (!table || !add_columns(table, session, pairs->pairing, job))
		return false;
	table->sort = "delta";
	table->link = pair_link;
	table->keep = is_narrowed(pairs) ? keep_pair : NULL;
	table->empty = table->count ? "No function matches." : "Neither profile has a function.";
	describe_rows(view, table, session->settings.grouped ? "short name" : "function", job);
	return true;
}

static enum response act(struct view *view, enum action action, struct job *job)
{
	const struct function_pairs *pairs = view->state;
	size_t rows[PAIR_STATUSES] = { 0 };

	if (action != ACTION_STATUS)
		return NOT_HANDLED;
	for (unsigned status = 0; view->built && status < PAIR_STATUSES; status++)
		rows[status] = pairs->pairing->statuses[status].pairs;
	statuses_choose_next(view->session, rows, job);
	return HANDLED;
}

const struct view_ops paired_functions_view = {
	.state_size = sizeof(struct function_pairs),
	.hints = { { ACTION_FILTER, "filter" },
		   { ACTION_OPEN, "details" },
		   { ACTION_STATUS, "status" },
		   { ACTION_SWAP, "swap" },
		   { ACTION_COUNTS, "counts" } },
	.list = true,
	.build = build,
	.act = act,
};
