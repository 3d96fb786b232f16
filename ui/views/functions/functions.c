/* The Functions tab and the `top` report, which rank the functions of one profile by weight. */
#include "src/analysis/call_weights.h"
#include "src/analysis/hot_lines.h"
#include "ui/document/figures.h"
#include "ui/views/functions/ran_notes.h"
#include "ui/views/views.h"

/* The table's own conditions. */
enum {
	GROUPED = FIRST_CONDITION << 0,
	NO_STACKS = FIRST_CONDITION << 1, /* A function's total is then the same as its self. */
	NO_ENTRY_COUNTS = FIRST_CONDITION << 2,
	NOT_RUN = FIRST_CONDITION << 3, /* It lists only functions whose counts are all 0. */
	MAPPED = FIRST_CONDITION << 4,  /* A coverage mapping gives the lines of its functions. */
	CAN_INCLUDE = FIRST_CONDITION << 6,  /* It has the column of inclusive totals. */
	NO_INCLUSIVE = FIRST_CONDITION << 7, /* That column is not worked out yet. */
	CAN_COUNT_CALLS = FIRST_CONDITION << 8,
};

enum {
	QUICK_FRAMES = 100000, /* The call tree of so few frames does not delay the first screen. */
};

struct functions {
	struct study *study;
	const struct data_set *set;
	const struct ranking *ranking;
	const struct matches *matches;
	const struct heat_thresholds *heat; /* See prepare_heat() about its cold threshold. */
	const uint64_t *inclusive;          /* by row, or NULL */
	const struct call_total *calls;     /* by record, or NULL */
};

static const struct ranked *ranked_of(const struct row *row)
{
	return &((const struct functions *)row->data)->ranking->rows.at[row->item];
}

static const struct counter_record *record_of(const struct row *row)
{
	const struct data_set *set = ((const struct functions *)row->data)->set;
	uint32_t record = ranked_of(row)->record;

	return set->counters && record != NONE ? data_set_record(set, record) : NULL;
}

static struct cell self_cell(const struct row *row)
{
	const struct functions *functions = row->data;

	return cell_part(ranked_of(row)->self, functions->ranking->whole);
}

static struct cell total_cell(const struct row *row)
{
	const struct functions *functions = row->data;

	return cell_part(ranked_of(row)->total, functions->ranking->whole);
}

static struct cell inclusive_cell(const struct row *row)
{
	const struct functions *functions = row->data;

	return functions->inclusive
		       ? cell_part(functions->inclusive[row->item], functions->ranking->whole)
		       : (struct cell){ 0 };
}

static struct cell max_cell(const struct row *row)
{
	return cell_count(ranked_of(row)->max);
}

/* The cold threshold is slow to find, so it waits until a row is shown that is not hot. */
static bool prepare_heat(const struct table *table, size_t first, size_t count, struct job *job)
{
	const struct functions *functions = table->data;
	uint64_t least = UINT64_MAX;

	for (size_t position = first; position < first + count; position++)
		least = MIN(least, functions->ranking->rows.at[table_item(table, position)].max);
	return study_heat_for(functions->study, least, job);
}

static struct cell heat_cell(const struct row *row)
{
	static const struct {
		const char *word;
		unsigned style;
	} heats[] = {
		[HEAT_COLD] = { "cold", STYLE_COLD },
		[HEAT_WARM] = { "warm", STYLE_DIM },
		[HEAT_HOT] = { "hot", STYLE_HOT },
	};
	const struct functions *functions = row->data;
	enum heat heat = heat_of(functions->heat, ranked_of(row), record_of(row));

	return cell_word(heats[heat].word, heat, heats[heat].style);
}

static struct cell hash_cell(const struct row *row)
{
	const struct counter_record *record = record_of(row);

	return record ? cell_count(record->hash) : (struct cell){ 0 };
}

static struct cell counters_cell(const struct row *row)
{
	const struct counter_record *record = record_of(row);

	return record ? cell_count(record->count) : (struct cell){ 0 };
}

static struct cell lines_cell(const struct row *row)
{
	const struct functions *functions = row->data;
	const struct mapped_function *mapped =
		inventory_mapped(functions->set->inventory, ranked_of(row)->record);

	return mapped ? cell_count(mapped->lines.all) : (struct cell){ 0 };
}

static struct cell entry_cell(const struct row *row)
{
	const struct functions *functions = row->data;
	const struct counter_record *record = record_of(row);

	if (!record || !counter_zero_is_entry(record, functions->set->profile->counter_flags))
		return (struct cell){ 0 };
	return cell_count(counter_at(record, 0));
}

static struct call_total calls_of(const struct row *row)
{
	const struct functions *functions = row->data;
	uint32_t record = ranked_of(row)->record;

	if (!functions->calls || !record_of(row) || data_set_omits(functions->set, record))
		return (struct call_total){ 0 };
	return functions->calls[record];
}

static struct cell calls_cell(const struct row *row)
{
	struct call_total calls = calls_of(row);

	return calls.flags & CALL_HAS_COUNT
		       ? cell_estimate_unless(row, calls.count, calls.flags & CALL_EXACT)
		       : (struct cell){ 0 };
}

static struct cell calls_exact_cell(const struct row *row)
{
	unsigned flags = calls_of(row).flags;

	return flags & CALL_HAS_COUNT ? cell_count((flags & CALL_EXACT) != 0) : (struct cell){ 0 };
}

static struct cell members_cell(const struct row *row)
{
	return cell_count(((const struct functions *)row->data)->ranking->members[row->item]);
}

static struct cell name_cell(const struct row *row)
{
	const struct functions *functions = row->data;
	const struct counter_record *record = record_of(row);
	struct cell cell = cell_name(functions->set->catalog, ranked_of(row)->name);

	cell.has_hash = record != NULL;
	cell.count = record ? record->hash : 0;
	return cell;
}

static struct link link_of(const struct row *row)
{
	return link_to_function(name_cell(row).name, ranked_of(row)->record, NULL);
}

static bool keep(const void *data, size_t item)
{
	const struct functions *functions = data;

	return row_is_kept(&functions->ranking->rows.at[item], functions->matches, functions->set);
}

static bool is_narrowed(const struct functions *functions)
{
	return matches_narrow(functions->matches) || functions->set->ran != RAN_ANY;
}

#define SELF_HELP \
	"The function's own weight (the sum of its counters, samples or allocations), without " \
	"its callees. All of its copies are added up."

static const struct column columns[] = {
	{ "self", "Self", SELF_HELP, UNIT_COUNT, .width = 5, .unless = TRAIT_BYTES,
	  .hidden_if = NOT_RUN, .value = self_cell },
	{ "self", "Self", SELF_HELP, UNIT_BYTES, .width = 8, .when = TRAIT_BYTES,
	  .value = self_cell },
	{ "share", "Share", "The function's own weight, as a percentage of the whole profile",
	  UNIT_SHARE, .width = 6, .bar = 6, .hidden_if = NOT_RUN, .value = self_cell },
	{ "cumulative", "Cum.",
	  "The cumulative share: the sum of Share over this row and all rows above it",
	  UNIT_RUNNING, .width = 6, .expendable = 3, .hidden_if = NOT_RUN, .value = self_cell },
	{ "total", "Total",
	  "The function's own weight, plus that of everything beneath it in the profile's recorded "
	  "stacks",
	  UNIT_WEIGHT, .width = 6, .expendable = 1, .hidden_if = NO_STACKS, .value = total_cell },
	{ "inclusive", "~Incl.",
	  "The inclusive total: the function's weight with everything that it calls. It is "
	  "estimated from call counts.",
	  UNIT_WEIGHT, .width = 6, .expendable = 4, .when = CAN_INCLUDE,
	  .hidden_if = NO_INCLUSIVE | NOT_RUN, .on_demand = true, .value = inclusive_cell },
	{ "calls", "Calls", "How often the function was called. A ~ marks an estimate.", UNIT_COUNT,
	  .width = 6, .expendable = 4, .when = CAN_COUNT_CALLS, .hidden_if = NO_INCLUSIVE | NOT_RUN,
	  .on_demand = true, .value = calls_cell },
	{ "calls_exact", .unit = UNIT_FLAG, .audience = FOR_DATA, .when = CAN_COUNT_CALLS,
	  .value = calls_exact_cell },
	{ "entry", "Entry", "How often the function was entered, if the profile records that",
	  UNIT_COUNT, .width = 5, .expendable = 4, .when = TRAIT_COUNTERS,
	  .hidden_if = NO_ENTRY_COUNTS | NOT_RUN, .value = entry_cell },
	{ "counters", "Counters", "The number of counters in the function", UNIT_COUNT, .width = 8,
	  .expendable = 6, .when = TRAIT_COUNTERS, .value = counters_cell },
	{ "lines", "Lines", "The number of source lines in the function", UNIT_COUNT, .width = 6,
	  .when = NOT_RUN | MAPPED, .value = lines_cell },
	{ "hash", .unit = UNIT_HEX, .audience = FOR_DATA, .when = TRAIT_COUNTERS,
	  .value = hash_cell },
	{ "max", "Max", "The function's largest counter, or the count of its hottest line",
	  UNIT_COUNT, .width = 5, .expendable = 5, .when = TRAIT_COUNTS, .hidden_if = NOT_RUN,
	  .value = max_cell },
	{ "heat", "Heat",
	  "Whether LLVM treats the function's largest count as hot, warm or cold. The Info tab "
	  "gives the thresholds.",
	  UNIT_WORD, .width = 4, .expendable = 2, .when = TRAIT_COUNTS, .hidden_if = NOT_RUN,
	  .value = heat_cell },
	{ "members", "Variants",
	  "The number of functions, such as overloads and template instances, that share this "
	  "short name",
	  UNIT_COUNT, .width = 4, .when = GROUPED, .value = members_cell },
	{ "name", "Function", "The function's name. Press m for its short, full or mangled form.",
	  UNIT_NAME, .value = name_cell },
};

static void describe(struct document *document, const struct functions *functions,
		     struct kept_rows kept, bool grouped)
{
	const struct ranking *ranking = functions->ranking;
	const char *noun = grouped ? "short name" : "function";
	struct figure all = figure_count(ranking->rows.len);

	document_fact(document, "weight", NULL, UNIT_COUNT, cell_count(ranking->whole));
	document_fact(document, "functions", NULL, UNIT_COUNT, cell_count(ranking->rows.len));
	document_fact(document, "matching", NULL, UNIT_COUNT, cell_count(kept.rows));
	document_fact(document, "matching_share", NULL, UNIT_SHARE,
		      cell_part(kept.self, ranking->whole));
	if (functions->set->ran == RAN_NO)
		document_status(document, "%s of %s %ss", figure_count(kept.rows).text, all.text,
				noun);
	else if (is_narrowed(functions))
		document_status(document, "%s of %s %ss, %s of the weight",
				figure_count(kept.rows).text, all.text, noun,
				figure_share(share_of(kept.self, ranking->whole)).text);
	else
		document_status(document, "%s %s%s", all.text, noun, plural(ranking->rows.len));
}

/* The call tree may be slow to build, so the inclusive totals and call counts wait until they are
 * asked for. The browser also shows them if they are quick. Adds the column's conditions. */
static bool find_inclusive(struct view *view, uint64_t *conditions, struct job *job)
{
	struct functions *functions = view->state;
	const struct session *session = view->session;
	bool counts_calls = (functions->set->traits & TRAIT_COUNTERS) &&
			    (functions->set->traits & TRAIT_CALLS) && !session->settings.grouped;
	bool asked = !strcmp(view->order.key, "inclusive") ||
		     (counts_calls && !strcmp(view->order.key, "calls")) ||
		     (session->settings.by_given && session->settings.by == BY_CALLS);

	if (!asked && !(session->browsing && has_inclusive_weights(functions->set->traits)))
		return true;
	if (!asked && (functions->set->traits & TRAIT_STACKS)) {
		const struct tree *frames = study_folded_tree(functions->study, 0, job);

		asked = frames && tree_size(frames) <= QUICK_FRAMES;
	}
	*conditions |=
		CAN_INCLUDE | (counts_calls ? CAN_COUNT_CALLS : 0) | (asked ? 0 : NO_INCLUSIVE);
	if (!asked)
		return job_ok(job);

	uint64_t *totals = inclusive_totals(functions->study, session->settings.grouped, job);

	functions->inclusive = totals;
	if (totals && counts_calls) /* The graph has been made by now. */
		functions->calls = study_call_graph(functions->study, job)->totals;
	return totals && document_own(&view->document, totals);
}

/* Functions without counts have no weight, so they are ranked by their size. */
static const char *first_order(const struct functions *functions, bool grouped)
{
	if (functions->set->ran != RAN_NO)
		return "self";
	if (grouped)
		return "members";
	return functions->set->inventory->coverage ? "lines" : "counters";
}

static bool build(struct view *view, struct job *job)
{
	struct functions *functions = view->state;
	struct study *study = view->session->shown->study;
	unsigned traits = study_traits(study);
	bool grouped = view->session->settings.grouped;

	*functions = (struct functions){ study, study_data(study) };
	/* An order that the user chose may be by heat, and then it needs the heat of every row. */
	if (!(functions->matches = study_matches(study, job)) ||
	    !(functions->ranking = study_ranking(study, grouped, job)) ||
	    !(functions->heat = study_heat_for(study, *view->order.key ? 0 : UINT64_MAX, job)))
		return false;
	if (!(traits & TRAIT_STACKS) && study_pattern(study, PATTERN_FOLD) &&
	    !study_query(study)->fold_by_calls)
		document_note(&view->document, STYLE_DIM,
			      traits & TRAIT_CALLS ? "Folding has no effect here: it needs "
						     "callers, which only the call tree has."
						   : "Folding has no effect: it needs callers, "
						     "which counters do not record.");
	if (functions->set->ran != RAN_ANY)
		note_omitted_functions(&view->document, functions->set);

	struct kept_rows kept =
		sum_kept_rows(functions->ranking, functions->matches, functions->set);
	bool not_run = functions->set->ran == RAN_NO;
	size_t count = functions->ranking->rows.len;
	struct table table = {
		"functions",
		functions,
		count,
		COLUMNS(columns),
		.conditions = traits | (grouped ? GROUPED : 0) | (not_run ? NOT_RUN : 0) |
			      (functions->set->inventory->coverage ? MAPPED : 0) |
			      (traits & TRAIT_STACKS ? 0 : NO_STACKS) |
			      (traits & TRAIT_ENTRY_COUNTS ? 0 : NO_ENTRY_COUNTS),
		.sort = first_order(functions, grouped),
		.thread_safe = true,
		.full_bar = share_of(kept.heaviest, functions->ranking->whole),
		.empty = count ? "No function matches." : "The profile has no functions.",
		.keep = is_narrowed(functions) ? keep : NULL,
		.prepare = prepare_heat,
		.link = link_of,
	};

	if (!find_inclusive(view, &table.conditions, job))
		return false;
	if (kept.rows)
		note_missing_counts(&view->document, functions->set);
	else if ((traits & TRAIT_COUNTERS) && study_pattern(study, PATTERN_FILTER))
		document_note(&view->document, STYLE_DIM, INLINED_EARLY);
	document_table(&view->document, table);
	describe(&view->document, functions, kept, grouped);
	return true;
}

static bool has_calls(const struct view *view)
{
	return study_traits(view->session->shown->study) & TRAIT_CALLS;
}

static bool has_source_lines(const struct view *view)
{
	return view->session->shown->binary && !why_no_lines(view->session->shown->study);
}

static bool has_counters(const struct view *view)
{
	return study_traits(view->session->shown->study) & TRAIT_COUNTERS;
}

static bool counters_need_binary(const struct view *view)
{
	return has_counters(view) && view_needs_binary(view);
}

const struct view_ops functions_view = {
	.state_size = sizeof(struct functions),
	.hints = { { ACTION_FILTER, "filter" },
		   { ACTION_OPEN, "details" },
		   { ACTION_LINES, "lines", has_source_lines },
		   { ACTION_BINARY, "binary", counters_need_binary },
		   { ACTION_SORT_RIGHT, "sort" },
		   { ACTION_RAN, "ran", has_counters },
		   { ACTION_FOLD, "fold", has_calls },
		   { ACTION_INVERT, "callers", has_calls },
		   { ACTION_COMPARE, "compare" } },
	.list = true,
	.build = build,
};
