/* The Functions tab, and `top`. */
#include "src/analysis/ranked_rows.h"
#include "ui/document/figures.h"
#include "ui/views/heap/heap.h"
#include "ui/views/views.h"

struct functions {
	const struct ranking *ranking;
	const struct matches *matches;
	struct study *study;
	const struct counter_set *counters; /* or NULL */
	unsigned counter_flags;
	struct catalog *catalog;
};

static const struct ranked *ranked_of(const struct row *row)
{
	return &((const struct functions *)row->data)->ranking->rows.at[row->item];
}

static const struct counter_record *record_of(const struct row *row)
{
	const struct functions *functions = row->data;
	uint32_t record = ranked_of(row)->record;

	return functions->counters && record != NONE ? &functions->counters->records.at[record]
						     : NULL;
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

static struct cell max_cell(const struct row *row)
{
	return cell_count(ranked_of(row)->max);
}

static struct cell heat_cell(const struct row *row)
{
	const struct functions *functions = row->data;

	const struct heat_thresholds *heat =
		study_heat_for(functions->study, ranked_of(row)->max, &(struct job){ 0 });

	switch (heat ? heat_of(heat, ranked_of(row), record_of(row)) : HEAT_UNKNOWN) {
	case HEAT_HOT:
		return cell_word("hot", 2, STYLE_HOT);
	case HEAT_WARM:
		return cell_word("warm", 1, STYLE_DIM);
	case HEAT_COLD:
		return cell_word("cold", 0, STYLE_COLD);
	default:
		return (struct cell){ 0 };
	}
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

static struct cell entry_cell(const struct row *row)
{
	const struct functions *functions = row->data;
	const struct counter_record *record = record_of(row);

	if (!record || !counter_zero_is_entry(record, functions->counter_flags))
		return (struct cell){ 0 };
	return cell_count(counter_at(record, 0));
}

static struct cell members_cell(const struct row *row)
{
	return cell_count(((const struct functions *)row->data)->ranking->members[row->item]);
}

static struct cell name_cell(const struct row *row)
{
	const struct functions *functions = row->data;
	const struct counter_record *record = record_of(row);
	struct cell cell = cell_name(functions->catalog, ranked_of(row)->name);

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

	return matches_keep(functions->matches, functions->ranking->rows.at[item].name);
}

static const struct column weight_columns[] = {
	{ "self", "Self", "its own weight, over all its copies", UNIT_COUNT, .width = 5,
	  .value = self_cell },
	{ "share", "Share", "its self, as a share of all selves", UNIT_SHARE, .width = 6, .bar = 6,
	  .value = self_cell },
	{ "cumulative", "Cum.", "the shares of this row and those above", UNIT_RUNNING, .width = 6,
	  .expendable = 2, .value = self_cell },
	{ "total", "Total", "its self and that of all beneath it in the tree", UNIT_WEIGHT,
	  .width = 6, .expendable = 1, .value = total_cell },
};

static const struct column heat_columns[] = {
	{ "max", "Max", "its largest counter or line count", UNIT_COUNT, .width = 5,
	  .expendable = 4, .value = max_cell },
	{ "heat", "Heat", "how LLVM's thresholds class that count; Info has them", UNIT_WORD,
	  .width = 4, .expendable = 1, .value = heat_cell },
};

static const struct column counter_columns[] = {
	{ "entry", "Entry", "how often it was entered, where the profile says so", UNIT_COUNT,
	  .width = 5, .expendable = 3, .value = entry_cell },
	{ "counters", "Counters", "how many it has", UNIT_COUNT, .width = 8, .expendable = 5,
	  .value = counters_cell },
	{ "hash", .unit = UNIT_HEX, .audience = FOR_DATA, .value = hash_cell },
};

static const struct column members_column = {
	"members",  "Of",       "how many functions have this short name",
	UNIT_COUNT, .width = 4, .value = members_cell
};

static const struct column name_column = { "name", "Function", "its name; m changes the form",
					   UNIT_NAME, .value = name_cell };

static bool add_columns(struct table *table, const struct functions *functions,
			const struct query *query, struct job *job)
{
	if ((functions->counters &&
	     !table_add_columns(table, counter_columns, COUNT_OF(counter_columns), job)) ||
	    (query->data != DATA_HEAP &&
	     !table_add_columns(table, heat_columns, COUNT_OF(heat_columns), job)) ||
	    (functions->ranking->members && !table_add_columns(table, &members_column, 1, job)) ||
	    !table_add_columns(table, &name_column, 1, job))
		return false;
	if (weighs_bytes(query->data, query->metric)) {
		table_column(table, "self")->unit = UNIT_BYTES;
		table_column(table, "self")->width = table_column(table, "total")->width = 8;
		table_column(table, "total")->in_bytes = true;
	}
	if (functions->counters) {
		unsigned flags = functions->counter_flags;

		/* Counters have no tree, and by default no entry counts to speak of. */
		table_column(table, "total")->audience = FOR_DATA;
		if ((flags & COUNTERS_COVERAGE) ||
		    ((flags & COUNTERS_IR) && !(flags & COUNTERS_ENTRY_FIRST)))
			table_column(table, "entry")->audience = FOR_DATA;
	}
	return true;
}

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
	if (matches_narrow(functions->matches))
		document_status(document, "%s of %s %ss, %s", figure_count(kept.rows).text,
				all.text, noun,
				figure_share(share_of(kept.self, ranking->whole)).text);
	else
		document_status(document, "%s %s%s", all.text, noun, plural(ranking->rows.len));
}

static bool build(struct view *view, struct job *job)
{
	struct functions *functions = view->state;
	const struct side *side = view->session->shown;
	const struct query *query = study_query(side->study);
	bool grouped = view->session->settings.grouped;
	/* Their threshold is slow to find, and a cell cannot report progress. */
	bool shows_light_rows = *view->order.key || view->order.reverse ||
				study_pattern(side->study, PATTERN_FILTER);

	*functions = (struct functions){
		.counters = profile_counters(side->profile, query->data),
		.counter_flags = side->profile->counter_flags,
		.catalog = study_catalog(side->study),
		.study = side->study,
	};
	if (!(functions->matches = study_matches(side->study, job)) ||
	    !(functions->ranking = study_ranking(side->study, grouped, job)) ||
	    !study_heat_for(side->study, shows_light_rows ? 0 : UINT64_MAX, job))
		return false;

	if (functions->counters && study_pattern(side->study, PATTERN_FOLD))
		document_note(&view->document, STYLE_DIM,
			      "Counters know no callers, so nothing is folded.");

	struct kept_rows kept = sum_kept_rows(functions->ranking, functions->matches);
	struct table *table = document_table(&view->document, "functions", functions,
					     functions->ranking->rows.len, weight_columns,
					     COUNT_OF(weight_columns));

	if (!table || !add_columns(table, functions, query, job))
		return false;
	table->sort = "self";
	table->keep = matches_narrow(functions->matches) ? keep : NULL;
	table->link = link_of;
	table->full_bar = share_of(kept.heaviest, functions->ranking->whole);
	table->empty = table->count ? "No function matches." : "The profile has no functions.";
	describe(&view->document, functions, kept, grouped);
	return true;
}

const struct view_ops functions_view = {
	.state_size = sizeof(struct functions),
	.hints = { { ACTION_FILTER, "filter" },
		   { ACTION_OPEN, "details" },
		   { ACTION_SORT_RIGHT, "sort" },
		   { ACTION_FOLD, "fold" },
		   { ACTION_INVERT, "callers" },
		   { ACTION_COMPARE, "compare" } },
	.list = true,
	.build = build,
};
