/* The table of an outline: its columns, and the order that they give to a node's children. */
#include "ui/views/trees/columns.h"

#include "ui/document/figures.h"
#include "ui/views/functions/ran_notes.h"
#include "ui/views/trees/guides.h"

/* The table's data. Its items are the outline's rows or, for sorting, the tree's nodes. */
struct outline_source {
	const struct outline *outline;
	bool of_nodes;
	const uint64_t *chosen;
};

static const struct outline *outline_of(const struct row *row)
{
	return ((const struct outline_source *)row->data)->outline;
}

static const struct shown_tree *shown_of(const struct row *row)
{
	return &outline_of(row)->shown;
}

static struct entry entry_of(const struct row *row)
{
	const struct outline_source *source = row->data;

	return source->of_nodes ? (struct entry){ (uint32_t)row->item }
				: source->outline->entries.at[row->item];
}

/* The row's node on the side that the column's argument names. NULL if there is none. */
static const struct node *node_of(const struct row *row)
{
	struct entry entry = entry_of(row);

	return entry.kind == ENTRY_FRAME
		       ? shown_tree_node_on(shown_of(row), entry.item, row->argument)
		       : NULL;
}

static const struct call *call_of(const struct row *row)
{
	struct entry entry = entry_of(row);

	return entry.kind == ENTRY_CALL ? &outline_of(row)->calls.at[entry.item] : NULL;
}

static struct cell weight_cell(const struct row *row, uint64_t weight)
{
	struct cell cell = cell_part(weight, shown_of(row)->sides[row->argument].tree->whole);

	cell.style = weight ? STYLE_PLAIN : STYLE_DIM;
	return cell;
}

static struct cell total_value(const struct row *row)
{
	const struct node *own = node_of(row);

	return own ? weight_cell(row, own->total) : (struct cell){ 0 };
}

static struct cell self_value(const struct row *row)
{
	const struct node *own = node_of(row);

	return own ? weight_cell(row, own->self) : (struct cell){ 0 };
}

static struct cell root_share_value(const struct row *row)
{
	const struct node *own = node_of(row);
	const struct node *root = own;

	if (!own)
		return (struct cell){ 0 };
	while (root->parent != NONE)
		root = &shown_of(row)->tree->nodes.at[root->parent];
	return cell_part(own->total, root->total);
}

/* The argument says whether weights are shown as counts. */
static struct cell delta_value(const struct row *row)
{
	struct entry entry = entry_of(row);

	if (entry.kind != ENTRY_FRAME)
		return (struct cell){ 0 };
	return shown_tree_change(shown_of(row), entry.item, row->argument, row->scratch);
}

static struct cell depth_value(const struct row *row)
{
	return cell_count(entry_of(row).depth);
}

static struct cell kind_value(const struct row *row)
{
	struct entry entry = entry_of(row);

	if (entry.kind != ENTRY_FRAME)
		return cell_word(entry.kind == ENTRY_CALL ? "call" : "pool", 0, STYLE_PLAIN);
	if (node_is_function(shown_tree_node(shown_of(row), entry.item)))
		return cell_word("function", 0, STYLE_PLAIN);
	if (!shown_tree_has(shown_of(row), SHOWN_FOLDERS))
		return cell_word("scope", 1, STYLE_PLAIN);
	if (text_ends_with(shown_tree_label(shown_of(row), entry.item), TEXT("/")))
		return cell_word("folder", 2, STYLE_PLAIN);
	return cell_word("file", 1, STYLE_PLAIN);
}

static const struct location *site_of(const struct row *row)
{
	const struct node *own = node_of(row);

	if (call_of(row))
		return &call_of(row)->site;
	return own && (own->flags & NODE_HAS_SITE) ? &own->site : NULL;
}

static struct cell site_value(const struct row *row)
{
	const struct location *site = site_of(row);
	unsigned traits = shown_of(row)->tree->traits;

	if (!site)
		return (struct cell){ 0 };

	struct cell cell = cell_printf(row, "%s", figure_site(*site, traits).text);

	cell.integer = traits & TRAIT_LINES ? location_lines(*site) : (int64_t)site->offset;
	return cell;
}

static struct cell discriminator_value(const struct row *row)
{
	const struct location *site = site_of(row);

	return site ? cell_count(site->discriminator) : (struct cell){ 0 };
}

static struct reach reach_of(const struct row *row)
{
	return node_of(row) ? shown_tree_reach(shown_of(row), entry_of(row).item, row->argument)
			    : (struct reach){ 0 };
}

/* Defines the cell function for one number of a row's reach. */
#define REACH_COUNT(function, member) \
	static struct cell function(const struct row *row) \
	{ \
		return node_of(row) ? cell_count(reach_of(row).member) : (struct cell){ 0 }; \
	}

REACH_COUNT(functions_value, functions.all)
REACH_COUNT(ran_value, functions.ran)
REACH_COUNT(counters_value, counters.all)
REACH_COUNT(counters_ran_value, counters.ran)

static struct figure few_digits(uint64_t count)
{
	return count < 10000 ? figure_count(count) : figure_compact(count);
}

static struct cell tally_cell(const struct row *row, struct tally tally)
{
	struct cell cell = cell_part(tally.ran, tally.all);

	cell.text =
		cell_printf(row, "%s/%s", few_digits(tally.ran).text, few_digits(tally.all).text)
			.text;
	cell.style = tally.ran ? STYLE_PLAIN : STYLE_COLD;
	return cell;
}

static struct cell reach_value(const struct row *row)
{
	struct reach reach = reach_of(row);

	if (!node_of(row))
		return (struct cell){ 0 };

	struct cell cell = tally_cell(row, reach.functions);
	const char *lack = shown_of(row)->alignment ? "no count" : NO_COUNT;

	if (node_is_function(node_of(row)))
		cell.text = text_of(reach.functions.ran ? "" : lack);
	return cell;
}

/* The functions that no coverage mapping has, such as those of system headers, have no lines. */
static struct cell lines_share_value(const struct row *row)
{
	struct reach reach = reach_of(row);

	return reach.lines.all ? tally_cell(row, reach.lines) : (struct cell){ 0 };
}

static struct cell lines_value(const struct row *row)
{
	struct cell lines = lines_share_value(row);

	return lines.known ? cell_count(lines.whole) : lines;
}

static struct cell lines_ran_value(const struct row *row)
{
	struct cell lines = lines_share_value(row);

	return lines.known ? cell_count(lines.count) : lines;
}

static struct cell counters_share_value(const struct row *row)
{
	struct reach reach = reach_of(row);

	if (!reach.counters.all)
		return (struct cell){ 0 };

	struct cell cell = cell_part(reach.counters.ran, reach.counters.all);

	cell.style = reach.counters.ran ? STYLE_PLAIN : STYLE_COLD;
	return cell;
}

static void add_path(const struct shown_tree *shown, uint32_t node, struct buffer *path)
{
	if (node == NONE)
		return;
	add_path(shown, shown->tree->nodes.at[node].parent, path);
	if (!node_is_function(&shown->tree->nodes.at[node]))
		buffer_add(path, shown_tree_label(shown, node));
}

static struct cell path_value(const struct row *row)
{
	if (!node_of(row))
		return (struct cell){ 0 };
	add_path(shown_of(row), entry_of(row).item, row->scratch);
	return cell_text(buffer_text(row->scratch));
}

static struct cell name_value(const struct row *row)
{
	const struct shown_tree *shown = shown_of(row);
	struct entry entry = entry_of(row);

	if (entry.kind == ENTRY_FRAME)
		return shown_tree_name(shown, entry.item);
	if (entry.kind == ENTRY_CALL)
		return cell_name(study_catalog(shown->sides[SIDE_NEW].study),
				 call_of(row)->target.name);

	const char *lack = shown_tree_has(shown, TRAIT_SAMPLED)  ? "samples"
			   : shown_tree_has(shown, TRAIT_COUNTS) ? "counts"
								 : "weight";
	struct cell cell =
		cell_printf(row, "%s more without %s",
			    figure_count(outline_pooled(outline_of(row), entry.item)).text, lack);

	cell.style = STYLE_DIM;
	return cell;
}

static void draw_place(const struct row *row, struct line *line, int width)
{
	draw_guides(outline_of(row), entry_of(row), line, width);
}

static struct cell inlined_value(const struct row *row)
{
	const struct node *own = node_of(row);
	const struct call *call = call_of(row);
	struct cell cell = { 0 };

	if (own)
		cell = shown_tree_remark(shown_of(row), entry_of(row).item);
	else if (call)
		cell = cell_printf(row, "%s call%s", few_digits(call->target.count).text,
				   plural(call->target.count));
	cell.known = own ? !(own->flags & NODE_UNRECORDED) : call != NULL;
	cell.count = own && (own->flags & NODE_INLINED);
	return cell;
}

static struct cell recursive_value(const struct row *row)
{
	struct entry entry = entry_of(row);

	return cell_count(entry.kind == ENTRY_FRAME &&
			  (shown_tree_node(shown_of(row), entry.item)->flags & NODE_RECURSIVE));
}

static struct cell status_value(const struct row *row)
{
	struct entry entry = entry_of(row);

	return entry.kind == ENTRY_FRAME ? shown_tree_remark(shown_of(row), entry.item)
					 : (struct cell){ 0 };
}

static struct cell data_status_value(const struct row *row)
{
	struct entry entry = entry_of(row);

	return entry.kind == ENTRY_FRAME
		       ? path_change_cell(path_change(shown_of(row)->alignment, entry.item))
		       : (struct cell){ 0 };
}

#define ON(side) .argument = SIDE_##side
#define DATA_COLUMN(id, its_unit) id, .unit = (its_unit), .audience = FOR_DATA
#define OF_REACH .when = SHOWN_SCOPES, .unless = SHOWN_PAIRED | SHOWN_INVERTED, ON(NEW)
#define OF_LINES .when = SHOWN_LINES, .unless = SHOWN_INVERTED, ON(NEW)
#define CHANGE_COLUMN \
	"delta", "Change", "New minus base, in percentage points or as a count", UNIT_DELTA, \
		FOR_PEOPLE, .value = delta_value

static const struct column columns[] = {
	{ DATA_COLUMN("depth", UNIT_COUNT), .value = depth_value },
	{ DATA_COLUMN("kind", UNIT_WORD), .value = kind_value },
	{ "total", "Self",
	  "For a top-level row, the function's own weight. For a caller beneath it, the part of "
	  "that weight that came through this caller.",
	  UNIT_WEIGHT, .width = 7, .when = SHOWN_INVERTED, .unless = SHOWN_PAIRED, ON(NEW),
	  .value = total_value },
	{ "total", "Total", "The row's own weight, plus that of everything beneath it in the tree",
	  UNIT_WEIGHT, .width = 6, .bar = 5, .unless = SHOWN_PAIRED | SHOWN_INVERTED,
	  .hidden_if = SHOWN_NOT_RUN, ON(NEW), .value = total_value },
	{ DATA_COLUMN("share", UNIT_SHARE), .unless = SHOWN_PAIRED, ON(NEW), .value = total_value },
	{ "self", "Self", "The row's own weight, without anything beneath it", UNIT_WEIGHT,
	  .width = 6, .expendable = 1, .unless = SHOWN_PAIRED,
	  .hidden_if = SHOWN_INVERTED | SHOWN_SCOPES, ON(NEW), .value = self_value },
	{ "root_share", "% of root",
	  "The row's weight, as a percentage of the top-level function that it is listed under",
	  UNIT_SHARE, .width = 7, .expendable = 1, .when = SHOWN_INVERTED, .unless = SHOWN_PAIRED,
	  ON(NEW), .value = root_share_value },
	{ "base", "Base", "The row's total in the base profile", UNIT_WEIGHT, .width = 6,
	  .when = SHOWN_PAIRED, ON(BASE), .value = total_value },
	{ CHANGE_COLUMN, .width = 7, .when = SHOWN_PAIRED, .unless = SHOWN_COUNTS },
	{ CHANGE_COLUMN, .width = 7, .when = SHOWN_PAIRED | SHOWN_COUNTS, .unless = TRAIT_BYTES,
	  .argument = true },
	{ CHANGE_COLUMN, .width = 9, .when = SHOWN_PAIRED | SHOWN_COUNTS | TRAIT_BYTES,
	  .argument = true },
	{ DATA_COLUMN("delta", UNIT_DELTA), .when = SHOWN_PAIRED, .value = delta_value },
	{ "new", "New", "The row's total in the new profile", UNIT_WEIGHT, .width = 6,
	  .when = SHOWN_PAIRED, ON(NEW), .value = total_value },
	{ DATA_COLUMN("base_self", UNIT_WEIGHT), .when = SHOWN_PAIRED, ON(BASE),
	  .value = self_value },
	{ DATA_COLUMN("new_self", UNIT_WEIGHT), .when = SHOWN_PAIRED, ON(NEW),
	  .value = self_value },
	{ "line_offset", "Offset",
	  "The call site's line, counted from the caller's first line, and then its discriminator "
	  "or column",
	  UNIT_SIGNED, .width = 6, .expendable = 3, .when = TRAIT_LINES, .unless = SHOWN_PAIRED,
	  .rising = true, ON(NEW), .value = site_value },
	{ "probe", "Probe", "The id of the pseudo probe at the call site", UNIT_SIGNED, .width = 6,
	  .expendable = 3, .when = TRAIT_PROBES, .unless = SHOWN_PAIRED, .rising = true, ON(NEW),
	  .value = site_value },
	{ DATA_COLUMN("discriminator", UNIT_COUNT), .when = TRAIT_STACKS,
	  .unless = SHOWN_PAIRED | TRAIT_COLUMNS, ON(NEW), .value = discriminator_value },
	{ DATA_COLUMN("column", UNIT_COUNT), .when = TRAIT_COLUMNS, .unless = SHOWN_PAIRED, ON(NEW),
	  .value = discriminator_value },
	{ "base_ran_share", "Ran in base",
	  "How many of the functions within this row ran in the base profile", UNIT_SHARE,
	  .width = 11, .expendable = 1, .when = SHOWN_PAIRED | SHOWN_SCOPES,
	  .unless = SHOWN_INVERTED, ON(BASE), .value = reach_value },
	{ "ran_share", "Ran in new",
	  "How many of the functions within this row ran in the new profile", UNIT_SHARE,
	  .width = 11, .expendable = 1, .when = SHOWN_PAIRED | SHOWN_SCOPES,
	  .unless = SHOWN_INVERTED, ON(NEW), .value = reach_value },
	{ "ran_share", "Functions ran", "How many of the functions within this row ran", UNIT_SHARE,
	  .width = sizeof NO_COUNT - 1, .expendable = 1, OF_REACH, .hidden_if = SHOWN_NOT_RUN,
	  .value = reach_value },
	{ "counters_share", "Counters",
	  "The percentage of the counters within this row that are above 0", UNIT_SHARE, FOR_PEOPLE,
	  .width = 8, .expendable = 2, .when = SHOWN_SCOPES,
	  .unless = SHOWN_PAIRED | SHOWN_INVERTED | SHOWN_NOT_RUN, ON(NEW),
	  .value = counters_share_value },
	{ "lines_share", "Lines ran", "How many of the source lines within this row ran",
	  UNIT_SHARE, FOR_PEOPLE, .width = 11, .when = SHOWN_LINES,
	  .unless = SHOWN_INVERTED | SHOWN_NOT_RUN, ON(NEW), .value = lines_share_value },
	{ "functions", "Functions", "How many of the functions within this row have no count",
	  UNIT_COUNT, FOR_PEOPLE, .width = 9, .when = SHOWN_NOT_RUN, .unless = SHOWN_INVERTED,
	  ON(NEW), .value = functions_value },
	{ "counters", "Counters", "The number of counters in the functions that have no count",
	  UNIT_COUNT, FOR_PEOPLE, .width = 8, .when = SHOWN_NOT_RUN, .unless = SHOWN_INVERTED,
	  ON(NEW), .value = counters_value },
	{ "lines", "Lines", "The number of source lines in the functions that have no count",
	  UNIT_COUNT, FOR_PEOPLE, .width = 7, .when = SHOWN_NOT_RUN | SHOWN_LINES,
	  .unless = SHOWN_INVERTED, ON(NEW), .value = lines_value },
	{ DATA_COLUMN("ran", UNIT_COUNT), .when = SHOWN_SCOPES, .unless = SHOWN_INVERTED, ON(NEW),
	  .value = ran_value },
	{ DATA_COLUMN("functions", UNIT_COUNT), .when = SHOWN_SCOPES, .unless = SHOWN_INVERTED,
	  ON(NEW), .value = functions_value },
	{ "name", "Function",
	  "The function or scope. The mark before it shows a closed branch, an open branch, or a "
	  "call that the Right key follows.",
	  UNIT_NAME, .value = name_value, .draw = draw_place },
	{ "inlined", "",
	  "Whether the function was inlined there or is recursive, or how often it was called",
	  UNIT_FLAG, .width = 11, .expendable = 2, .hidden_if = SHOWN_PAIRED | SHOWN_SCOPES,
	  ON(NEW), .value = inlined_value },
	{ DATA_COLUMN("recursive", UNIT_FLAG), .when = SHOWN_CALLS, .value = recursive_value },
	{ "status", "Status",
	  "Whether the row is new, gone, stale or renamed, or is cold in only one profile",
	  UNIT_WORD, FOR_PEOPLE, .width = 9, .when = SHOWN_PAIRED | SHOWN_SCOPES,
	  .value = status_value },
	{ "status", "Status",
	  "Whether the frame is new, gone, stale, shifted or renamed, or is inlined in only one "
	  "profile",
	  UNIT_WORD, FOR_PEOPLE, .width = 17, .when = SHOWN_PAIRED, .unless = SHOWN_SCOPES,
	  .value = status_value },
	{ DATA_COLUMN("status", UNIT_WORD), .when = SHOWN_PAIRED, .value = data_status_value },
	/* Scripts may count the fields of CSV, so newer ones come last. */
	{ DATA_COLUMN("counters", UNIT_COUNT), OF_REACH, .value = counters_value },
	{ DATA_COLUMN("counters_ran", UNIT_COUNT), OF_REACH, .value = counters_ran_value },
	{ DATA_COLUMN("counters_share", UNIT_SHARE), OF_REACH, .value = counters_share_value },
	{ DATA_COLUMN("lines", UNIT_COUNT), OF_LINES, .value = lines_value },
	{ DATA_COLUMN("lines_ran", UNIT_COUNT), OF_LINES, .value = lines_ran_value },
	{ DATA_COLUMN("lines_share", UNIT_SHARE), OF_LINES, .value = lines_share_value },
	{ DATA_COLUMN("path", UNIT_TEXT), .when = SHOWN_FOLDERS, .unless = SHOWN_INVERTED, ON(NEW),
	  .value = path_value },
};

static struct link link_of(const struct row *row)
{
	struct entry entry = entry_of(row);

	if (entry.kind == ENTRY_FRAME)
		return shown_tree_link(shown_of(row), entry.item);
	return (struct link){ .name = name_value(row).name };
}

static double full_bar(const struct outline *outline)
{
	const struct tree *tree = outline->shown.tree;
	uint32_t heaviest = outline->top == NONE ? tree_heaviest_child(tree, NONE) : outline->top;

	return heaviest == NONE ? 1 : share_of(tree->nodes.at[heaviest].total, tree->whole);
}

static const char *first_order(const struct shown_tree *shown)
{
	if (shown->alignment)
		return "delta";
	if (!shown_tree_is_by_size(shown))
		return "total";
	return shown_tree_has(shown, SHOWN_LINES) ? "lines" : "counters";
}

struct table *outline_table(struct view *view, const struct outline *outline)
{
	const struct shown_tree *shown = &outline->shown;
	struct outline_source *source = document_array(&view->document, 1, sizeof *source);
	struct table model = {
		"frames",
		source,
		0,
		COLUMNS(columns),
		.conditions = shown->conditions,
		.sort = first_order(shown),
		.reverse = view->order.reverse,
		.own_order = true,
		.whole = true,
		.full_bar = full_bar(outline),
		.empty = shown_tree_filter(shown) || shown_tree_has(shown, SHOWN_NOT_RUN)
				 ? "No function matches."
				 : "The tree is empty.",
		.link = link_of,
	};
	struct table *table = source ? document_table(&view->document, model) : NULL;

	if (!table)
		return NULL;
	source->outline = outline;
	if (table_sort_column(table, view->order.key))
		table->sort = view->order.key;
	return table;
}

static bool is_chosen(const void *data, size_t item)
{
	return bitset_has(((const struct outline_source *)data)->chosen, item);
}

/* Sorts all nodes as one list, in the order of the table. */
static bool rank_nodes(const struct outline *outline, const struct table *table,
		       const uint64_t *chosen, uint32_t *ranks, struct job *job)
{
	struct outline_source source = { outline, true, chosen };
	struct table list = {
		.data = &source,
		.count = tree_size(outline->shown.tree),
		COLUMNS(columns),
		.conditions = table->conditions,
		.sort = table->sort,
		.reverse = table->reverse,
		.keep = chosen ? is_chosen : NULL,
	};
	bool ok = (table_choose_columns(&list) || job_no_memory(job)) &&
		  table_arrange(&list, outline->view->session->settings.query.form, SIZE_MAX, job);

	for (uint32_t i = 0; ok && i < table_rows(&list); i++)
		ranks[table_item(&list, i)] = i;
	/* main() has all the weight on both sides, so its share changes no more than that of a
	 * function which never ran. It must still come before those. */
	if (outline->shown.by == BY_CALLS && !table->reverse && !strcmp(table->sort, "delta"))
		for (uint32_t i = 0; i < list.count; i++)
			ranks[i] +=
				outline->shown.tree->nodes.at[i].total ? 0 : (uint32_t)list.count;
	table_free(&list);
	return ok;
}

bool outline_sort(struct outline *outline, const struct table *table, const uint64_t *chosen,
		  struct job *job)
{
	const struct tree *tree = outline->shown.tree;
	bool heaviest_first = !table->reverse && !strcmp(table->sort, "total");
	uint32_t *ranks = heaviest_first ? NULL : array_new(tree_size(tree), sizeof *ranks);

	siblings_free(&outline->siblings);
	if (!heaviest_first && !ranks)
		return job_no_memory(job);

	bool ok = (heaviest_first || rank_nodes(outline, table, chosen, ranks, job)) &&
		  siblings_arrange(&outline->siblings, tree, ranks, chosen, job);

	free(ranks);
	return ok;
}
