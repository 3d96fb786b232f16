/* The Functions tab of two profiles, and `pgoview diff`. */
#include <float.h>

#include "ui/document/figures.h"
#include "ui/views/compare/header.h"
#include "ui/views/compare/pair_table.h"
#include "ui/views/views.h"

enum {
	HAS_BARS = AS_COUNTS << 1,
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

static struct cell lost_value(const struct row *row)
{
	return cell_real(pairing_of(row)->lost[row->item]);
}

/* Among the rows that cost nothing, those that are stale or changed still come first. */
static struct cell shown_lost_value(const struct row *row)
{
	struct cell cell = lost_value(row);

	if (cell.real > 0)
		return cell;
	cell.real = DBL_MIN * row_pair(row)->shown;
	cell.text = TEXT("0");
	cell.style = STYLE_DIM;
	return cell;
}

static struct cell usable_value(const struct row *row)
{
	return cell_count(pair_is_usable(row_pair(row)));
}

static struct cell copies_value(const struct row *row)
{
	return cell_count(pair_copies(&pairing_of(row)->pairs, row_pair(row), row_side(row)));
}

static void draw_copies(const struct row *row, struct line *line, int width)
{
	uint64_t copies = copies_value(row).count;

	if (copies > 1)
		line_printf(line, STYLE_DIM, "%s%s ", figure_count(copies).text, glyph("×", "x"));
}

#define WEIGHT_HELP \
	"The function's self (its own weight) in that profile. Press % for counts or percentages."
#define BAR(side) \
	{ \
		.audience = FOR_PEOPLE, .width = 8, .expendable = 1, .when = HAS_BARS, \
		.argument = (side), .draw = draw_bar \
	}

static const struct column columns[] = {
	{ "lost", "Overlap lost",
	  "How much this function lowers the overlap of the two profiles. Identical profiles "
	  "overlap 100%, and a stale or renamed function adds nothing.",
	  UNIT_FRACTION, FOR_PEOPLE, .width = 6, .value = shown_lost_value },
	PAIR_WEIGHT("base", "Base", WEIGHT_HELP, SIDE_BASE, 6, ),
	BAR(SIDE_BASE),
	PAIR_WEIGHT("new", "New", WEIGHT_HELP, SIDE_NEW, 6, ),
	BAR(SIDE_NEW),
	PAIR_CHANGE(pair_share_change_value, .width = 6, .unless = AS_COUNTS),
	PAIR_CHANGE(pair_count_change_value, .width = 6, .when = AS_COUNTS),
	{ "status", "Status",
	  "stale: the function's hash changed, so the compiler would ignore its data. renamed: its "
	  "name changed, with the same effect. shifted: its calls moved to other lines. gone, new: "
	  "only one profile has it.",
	  UNIT_WORD, FOR_PEOPLE, .width = 7, .value = pair_shown_status_value },
	DATA_ONLY("status", UNIT_WORD, 0, pair_status_value),
	{ "name", "Function",
	  "The function's name. A number before it says how many copies were added up.", UNIT_NAME,
	  .argument = LEADING_SIDE, .value = name_value, .draw = draw_copies },
	DATA_ONLY("delta", UNIT_DELTA, 0, pair_share_change_value),
	DATA_ONLY("match", UNIT_WORD, 0, pair_match_value),
	DATA_ONLY("base_share", UNIT_SHARE, SIDE_BASE, pair_amount_value),
	DATA_ONLY("new_share", UNIT_SHARE, SIDE_NEW, pair_amount_value),
	DATA_ONLY("base_hash", UNIT_HEX, SIDE_BASE, hash_value),
	DATA_ONLY("new_hash", UNIT_HEX, SIDE_NEW, hash_value),
	DATA_ONLY("former", UNIT_NAME, SIDE_BASE, former_name_value),
	DATA_ONLY("lost", UNIT_FRACTION, 0, lost_value),
	DATA_ONLY("usable", UNIT_FLAG, 0, usable_value),
	DATA_ONLY("base_copies", UNIT_COUNT, SIDE_BASE, copies_value),
	DATA_ONLY("new_copies", UNIT_COUNT, SIDE_NEW, copies_value),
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
		if (list->shown[status].pairs)
			line_printf(line, STYLE_DIM, "%s%s %s", line->width ? ", " : "",
				    figure_count(list->shown[status].pairs).text,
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
		document_note(&view->document, STYLE_WARNING,
			      "The overlap is below the %g%% that --fail-under requires.",
			      settings->fail_under);
	if (staleness_fails(settings, pairing_unusable_share(pairing)))
		document_note(&view->document, STYLE_WARNING,
			      "More than %g%% of the base is stale, renamed or gone.",
			      settings->fail_stale);
	if (settings->grouped && !(pairing = comparison_groups(session->comparison, job)))
		return false;
	add_status_counts(&view->document, &pairing->pairs);

	bool as_counts = settings->counts && pairing->basis != BASIS_SHARES;
	struct table table = { "functions",
			       pairing,
			       COLUMNS(columns),
			       .conditions = (session->browsing ? HAS_BARS : 0) |
					     (as_counts ? AS_COUNTS : 0),
			       .sort = view_is_for_people(view) ? "lost" : "delta",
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
