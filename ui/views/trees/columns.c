#include "ui/views/trees/columns.h"

#include <inttypes.h>

#include "ui/document/figures.h"
#include "ui/views/trees/guides.h"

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

/* The frame on the side that is the column's argument; NULL if it has none, or the row is none. */
static const struct node *twin_of(const struct row *row)
{
	struct entry entry = entry_of(row);

	return entry.kind == ENTRY_FRAME ? shown_tree_twin(shown_of(row), entry.item, row->argument)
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
	const struct node *twin = twin_of(row);

	return twin ? weight_cell(row, twin->total) : (struct cell){ 0 };
}

static struct cell self_value(const struct row *row)
{
	const struct node *twin = twin_of(row);

	return twin ? weight_cell(row, twin->self) : (struct cell){ 0 };
}

static struct cell root_share_value(const struct row *row)
{
	const struct node *twin = twin_of(row);
	const struct node *root = twin;

	if (!twin)
		return (struct cell){ 0 };
	while (root->parent != NONE)
		root = &shown_of(row)->tree->nodes.at[root->parent];
	return cell_part(twin->total, root->total);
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
	return cell_word("scope", 1, STYLE_PLAIN);
}

static const struct location *site_of(const struct row *row)
{
	const struct node *twin = twin_of(row);

	if (call_of(row))
		return &call_of(row)->site;
	return twin && (twin->flags & NODE_HAS_SITE) ? &twin->site : NULL;
}

static bool has_probes(const struct shown_tree *shown)
{
	return shown_tree_data(shown) == DATA_SAMPLES &&
	       (study_profile(shown->sides[SIDE_NEW].study)->samples.flags & SAMPLES_PROBES);
}

static struct cell site_value(const struct row *row)
{
	const struct location *site = site_of(row);
	bool probes = has_probes(shown_of(row));

	if (!site)
		return (struct cell){ 0 };

	int64_t offset = probes ? (int64_t)site->offset : location_lines(*site);
	struct cell cell = cell_integer(offset);

	buffer_printf(row->scratch, probes ? "#%" PRId64 : "%+" PRId64, offset);
	if (site->discriminator)
		buffer_printf(row->scratch, "%c%" PRIu32,
			      shown_tree_data(shown_of(row)) == DATA_HEAP ? ':' : '.',
			      site->discriminator);
	cell.text = buffer_text(row->scratch);
	return cell;
}

static struct cell discriminator_value(const struct row *row)
{
	const struct location *site = site_of(row);

	return site ? cell_count(site->discriminator) : (struct cell){ 0 };
}

static const struct reach *reach_of(const struct row *row)
{
	const struct shown_tree_side *side = &shown_of(row)->sides[row->argument];
	const struct node *twin = twin_of(row);

	return twin ? &side->reach[twin -
				   shown_tree_side_tree(shown_of(row), row->argument)->nodes.at]
		    : NULL;
}

static struct cell functions_value(const struct row *row)
{
	return reach_of(row) ? cell_count(reach_of(row)->functions) : (struct cell){ 0 };
}

static struct cell ran_value(const struct row *row)
{
	return reach_of(row) ? cell_count(reach_of(row)->ran) : (struct cell){ 0 };
}

static struct figure few_digits(uint64_t count)
{
	return count < 10000 ? figure_count(count) : figure_compact(count);
}

static struct cell reach_value(const struct row *row)
{
	const struct reach *reach = reach_of(row);

	if (!reach)
		return (struct cell){ 0 };

	struct cell cell = cell_part(reach->ran, reach->functions);

	if (node_is_function(twin_of(row)))
		cell.text = text_of(reach->ran ? "" : "never");
	else
		cell.text = cell_printf(row, "%s/%s", few_digits(reach->ran).text,
					few_digits(reach->functions).text)
				    .text;
	cell.style = reach->ran ? STYLE_PLAIN : STYLE_COLD;
	return cell;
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

	const char *lack =
		shown_tree_data(shown) == DATA_SAMPLES ? "without samples" : "without weight";
	struct cell cell = cell_printf(
		row, "%s more %s", figure_count(outline_pooled(outline_of(row), entry.item)).text,
		shown_tree_has_scopes(shown) ? "without counts" : lack);

	cell.style = STYLE_DIM;
	return cell;
}

static void draw_place(const struct row *row, struct line *line, int width)
{
	draw_guides(outline_of(row), entry_of(row), line, width);
}

static struct cell inlined_value(const struct row *row)
{
	const struct node *twin = twin_of(row);
	const struct call *call = call_of(row);
	struct cell cell = { 0 };

	if (twin)
		cell = shown_tree_remark(shown_of(row), entry_of(row).item);
	else if (call)
		cell = cell_printf(row, "%s call%s", few_digits(call->target.count).text,
				   plural(call->target.count));
	cell.known = twin || call;
	cell.count = twin && (twin->flags & NODE_INLINED);
	return cell;
}

static struct cell status_value(const struct row *row)
{
	struct entry entry = entry_of(row);

	return entry.kind == ENTRY_FRAME ? shown_tree_remark(shown_of(row), entry.item)
					 : (struct cell){ 0 };
}

/* A column is shown if the scene has all of these that it needs. */
enum {
	ALONE = 1 << 0,
	PAIRED = 1 << 1,
	UPRIGHT = 1 << 2,
	INVERTED = 1 << 3,
	SCOPES = 1 << 4,
	STACKS = 1 << 5,
	LINES = 1 << 6,
	PROBES = 1 << 7,
	SAMPLES = 1 << 8,
	HEAP = 1 << 9,
};

#define ON(side) .argument = SIDE_##side

/* A column that has no title is for data. Of two with one id, the first that fits is taken, unless
 * it is only for people. */
static const struct {
	unsigned needs;
	struct column column;
} columns[] = {
	{ 0, { "depth", .unit = UNIT_COUNT, .value = depth_value } },
	{ 0, { "kind", .unit = UNIT_WORD, .value = kind_value } },
	{ ALONE | INVERTED,
	  { "total", "Weight", "The part of the root's self that came this way", UNIT_WEIGHT,
	    .width = 7, ON(NEW), .value = total_value } },
	{ ALONE,
	  { "total", "Total", "Its weight with all beneath it", UNIT_WEIGHT, .width = 6, .bar = 5,
	    ON(NEW), .value = total_value } },
	{ ALONE, { "share", .unit = UNIT_SHARE, ON(NEW), .value = total_value } },
	{ ALONE | UPRIGHT | STACKS,
	  { "self", "Self", "Its weight without what is beneath it", UNIT_WEIGHT, .width = 6,
	    .expendable = 1, ON(NEW), .value = self_value } },
	{ ALONE, { "self", .unit = UNIT_WEIGHT, ON(NEW), .value = self_value } },
	{ ALONE | INVERTED,
	  { "root_share", "Of root", "The weight as a share of its root's", UNIT_SHARE, .width = 7,
	    .expendable = 1, ON(NEW), .value = root_share_value } },
	{ PAIRED,
	  { "base", "Base", "Its total in the base profile", UNIT_WEIGHT, .width = 6, ON(BASE),
	    .value = total_value } },
	{ PAIRED,
	  { "delta", "Change", "New less base, in points of a percent or as a count", UNIT_DELTA,
	    FOR_PEOPLE, .width = 7, .value = delta_value } },
	{ PAIRED, { "delta", .unit = UNIT_DELTA, .value = delta_value } },
	{ PAIRED,
	  { "new", "New", "Its total in the new profile", UNIT_WEIGHT, .width = 6, ON(NEW),
	    .value = total_value } },
	{ PAIRED, { "base_self", .unit = UNIT_WEIGHT, ON(BASE), .value = self_value } },
	{ PAIRED, { "new_self", .unit = UNIT_WEIGHT, ON(NEW), .value = self_value } },
	{ ALONE | LINES,
	  { "line_offset", "Line",
	    "The call site: lines below the caller's first, then discriminator or column",
	    UNIT_SIGNED, .width = 6, .expendable = 2, .rising = true, ON(NEW),
	    .value = site_value } },
	{ ALONE | PROBES,
	  { "probe", "Probe", "The id of the call site's probe", UNIT_SIGNED, .width = 6,
	    .expendable = 2, .rising = true, ON(NEW), .value = site_value } },
	{ ALONE | SAMPLES,
	  { "discriminator", .unit = UNIT_COUNT, ON(NEW), .value = discriminator_value } },
	{ ALONE | HEAP, { "column", .unit = UNIT_COUNT, ON(NEW), .value = discriminator_value } },
	{ PAIRED | SCOPES | UPRIGHT,
	  { "base_ran_share", "Ran before", "How many of its functions ran in the base profile",
	    UNIT_SHARE, .width = 11, .expendable = 1, ON(BASE), .value = reach_value } },
	{ SCOPES | UPRIGHT,
	  { "ran_share", "Ran", "How many of its functions ran", UNIT_SHARE, .width = 11,
	    .expendable = 1, ON(NEW), .value = reach_value } },
	{ SCOPES | UPRIGHT, { "ran", .unit = UNIT_COUNT, ON(NEW), .value = ran_value } },
	{ SCOPES | UPRIGHT,
	  { "functions", .unit = UNIT_COUNT, ON(NEW), .value = functions_value } },
	{ 0,
	  { "name", "Function", "A branch that can open, one that is open, or a call to follow",
	    UNIT_NAME, .value = name_value, .draw = draw_place } },
	{ ALONE | STACKS,
	  { "inlined", "", "Whether it was inlined there, or how often it was called", UNIT_FLAG,
	    .width = 11, .expendable = 1, ON(NEW), .value = inlined_value } },
	{ 0, { "inlined", .unit = UNIT_FLAG, ON(NEW), .value = inlined_value } },
	{ PAIRED | SCOPES,
	  { "status", "Status",
	    "What one side lacks, what is stale, and what is cold on one side only", UNIT_WORD,
	    .width = 9, .value = status_value } },
	{ PAIRED,
	  { "status", "Status",
	    "What one side lacks or does not inline there; what is stale or shifted", UNIT_WORD,
	    .width = 17, .value = status_value } },
};

static unsigned traits_of(const struct shown_tree *shown)
{
	unsigned traits = (shown->paired ? PAIRED : ALONE) |
			  (shown->options & TREE_INVERTED ? INVERTED : UPRIGHT);

	if (shown_tree_has_scopes(shown))
		return traits | SCOPES;
	return traits | STACKS | (has_probes(shown) ? PROBES : LINES) |
	       (shown_tree_data(shown) == DATA_HEAP ? HEAP : SAMPLES);
}

static bool add_columns(struct table *table, const struct shown_tree *shown, struct job *job)
{
	unsigned traits = traits_of(shown);

	for (size_t i = 0; i < COUNT_OF(columns); i++) {
		struct column column = columns[i].column;
		const struct column *taken = table_column(table, column.id);

		if ((columns[i].needs & ~traits) || (taken && taken->audience != FOR_PEOPLE))
			continue;
		if (!column.title)
			column.audience = FOR_DATA;
		column.in_bytes = shown_tree_in_bytes(shown);
		if (column.in_bytes && column.unit == UNIT_WEIGHT)
			column.width = 8;
		if (!table_add_columns(table, &column, 1, job))
			return false;
	}
	return true;
}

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

struct table *outline_table(struct view *view, const struct outline *outline, struct job *job)
{
	const struct shown_tree *shown = &outline->shown;
	struct outline_source *source = document_array(&view->document, 1, sizeof *source);
	struct table *table =
		source ? document_table(&view->document, "frames", source, 0, NULL, 0) : NULL;

	if (!table || !add_columns(table, shown, job))
		return NULL;
	if (shown->paired && view->session->settings.counts) {
		table_column(table, "delta")->argument = true;
		table_column(table, "delta")->width = shown_tree_in_bytes(shown) ? 9 : 7;
	}
	source->outline = outline;
	table->own_order = table->whole = true;
	table->link = link_of;
	table->sort = shown->paired ? "delta" : "total";
	if (table_sort_column(table, view->order.key))
		table->sort = view->order.key;
	table->reverse = view->order.reverse;
	table->full_bar = full_bar(outline);
	table->empty = "No frames.";
	if (shown->sides[SIDE_NEW].filter)
		table->empty = "No function matches.";
	return table;
}
