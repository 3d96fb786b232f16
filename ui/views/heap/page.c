/* The page of one context or site. Its top is the Heap tab's preview. */
#include "ui/document/figures.h"
#include "ui/views/heap/rows.h"

enum {
	HAS_EXTREMES = FIRST_CONDITION, /* The schema has minimums and maximums. */
};

/* The page's only state is whether the library's frames are listed one by one. */
static bool shows_all_frames(const struct view *view)
{
	return *(const bool *)view->state;
}

/* A lifetime that would read the same as its threshold gets more digits. */
static const char *lifetime_text(struct document *document, double lifetime, double threshold)
{
	struct figure figure = figure_milliseconds(lifetime);

	if (!strcmp(figure.text, figure_milliseconds(threshold).text))
		return document_printf(document, "%.7g s", lifetime / 1000);
	return document_printf(document, "%s", figure.text);
}

static void add_verdict(struct document *document, const struct allocation *row,
			const struct heap_thresholds *thresholds)
{
	struct heap_verdict verdict = heap_judge(row->info, thresholds);
	struct line *line = verdict.kind ? document_line(document) : NULL;
	double lifetime, density;

	if (!line)
		return;
	line_printf(line, class_cell(verdict.kind).style | STYLE_BOLD, "%s",
		    heap_class_name(verdict.kind));
	if (!measure_value(row->info, MEASURE_LIFETIME, STATISTIC_MEAN, &lifetime) ||
	    !measure_value(row->info, MEASURE_DENSITY, STATISTIC_MEAN, &density)) {
		line_puts(line, STYLE_PLAIN, ": it allocated no block");
		return;
	}
	if (verdict.kind == CLASS_HOT)
		line_printf(line, STYLE_PLAIN, ": density %.7g > %g", density,
			    thresholds->hot_density);
	else
		line_printf(line, STYLE_PLAIN, ": lifetime %s %s %g s, density %.5g %s %g",
			    lifetime_text(document, lifetime, thresholds->cold_lifetime * 1000.0),
			    verdict.long_lived ? glyph("≥", ">=") : "<", thresholds->cold_lifetime,
			    density, verdict.rarely_accessed ? "<" : glyph("≥", ">="),
			    thresholds->cold_density);
	line_puts(line, STYLE_DIM, " accesses/byte/s");
}

static void add_site_summary(struct document *document, const struct allocations *list,
			     const struct allocation *site)
{
	struct line *line = document_line(document);

	if (!line)
		return;
	if (site->kind)
		line_printf(line, class_cell(site->kind).style | STYLE_BOLD,
			    "%s: ", heap_class_name(site->kind));
	line_printf(line, STYLE_PLAIN, "an allocation site with %s contexts",
		    figure_count(site->contexts).text);
	if (site->mixed)
		line_printf(line, STYLE_PLAIN, ", %s cold", figure_count(list->cold.contexts).text);
	line_puts(line, STYLE_PLAIN, "; they share these frames");
}

static struct cell measure_name_value(const struct row *row)
{
	static const char *const names[MEASURES] = { "size", "lifetime", "accesses", "density" };

	return cell_text(text_of(names[row->item]));
}

static struct cell statistic_value(const struct row *row)
{
	const struct allocation *allocation = row->data;
	enum measure measure = (enum measure)row->item;
	double value;

	/* A sum of lifetimes or of densities has no meaning. */
	if (!measure_value(allocation->info, measure, row->argument, &value) ||
	    (row->argument == STATISTIC_TOTAL &&
	     (measure == MEASURE_LIFETIME || measure == MEASURE_DENSITY)))
		return (struct cell){ 0 };

	struct figure figure = measure == MEASURE_SIZE       ? figure_bytes(value)
			       : measure == MEASURE_LIFETIME ? figure_milliseconds(value)
							     : figure_real(value);
	struct cell cell = cell_printf(row, "%s", figure.text);

	cell.real = value;
	return cell;
}

static bool measure_is_given(const void *data, size_t item)
{
	const struct allocation *allocation = data;

	return measure_is_known((uint32_t)*allocation->info, (enum measure)item, STATISTIC_TOTAL);
}

#define STATISTIC(key, heading, text, which, condition) \
	{ \
		(key), (heading), (text), UNIT_REAL, .width = 10, .when = (condition), \
						     .argument = (which), .value = statistic_value \
	}

static bool add_figures(struct document *document, const struct allocation *row)
{
	static const struct column columns[] = {
		{ "measure", "", "What is measured. Density is in accesses per byte per second.",
		  UNIT_TEXT, .width = 8, .value = measure_name_value },
		STATISTIC("total", "Total", "The sum over all allocated blocks", STATISTIC_TOTAL,
			  0),
		STATISTIC("mean", "Mean", "The mean for one block", STATISTIC_MEAN, 0),
		STATISTIC("min", "Min", "The lowest value of any block", STATISTIC_MIN,
			  HAS_EXTREMES),
		STATISTIC("max", "Max", "The highest value of any block", STATISTIC_MAX,
			  HAS_EXTREMES),
	};
	struct cell blocks = field_cell(row, HEAP_ALLOC_COUNT);
	uint64_t conditions = 0;

	for (enum measure measure = 0; measure < MEASURES; measure++)
		if (field_cell(row, measure_field(measure, STATISTIC_MAX)).known)
			conditions = HAS_EXTREMES;
	if (blocks.known)
		document_heading(document, "%s block%s", figure_count(blocks.count).text,
				 plural(blocks.count));
	else
		document_heading(document, "Allocated blocks");
	return document_table(document,
			      (struct table){ "measures", row, MEASURES, COLUMNS(columns),
					      .conditions = conditions, .keep = measure_is_given });
}

static const struct bucket_run *run_of(const struct row *row)
{
	return &((const struct histogram *)row->data)->runs.at[row->item];
}

static struct cell offset_value(const struct row *row)
{
	return cell_count(run_of(row)->offset);
}

static struct cell run_size_value(const struct row *row)
{
	return cell_count(run_of(row)->bytes);
}

static struct cell accesses_value(const struct row *row)
{
	return cell_part(run_of(row)->accesses, ((const struct histogram *)row->data)->peak);
}

static bool add_histogram(struct document *document, const struct heap_set *set,
			  const struct site_member *members, size_t count, struct job *job)
{
	static const struct column columns[] = {
		{ "offset", "Offset", "The offset within a block, in bytes", UNIT_COUNT, .width = 9,
		  .rising = true, .value = offset_value },
		{ "bytes", "Bytes", "The length of the range that has this access count",
		  UNIT_COUNT, .width = 9, .value = run_size_value },
		{ "accesses", "Accesses",
		  "Accesses to each 8 bytes of the range, summed over all blocks", UNIT_COUNT,
		  .width = 10, .bar = 40, .value = accesses_value },
	};
	struct histogram *histogram = document_array(document, 1, sizeof *histogram);
	bool ok = histogram && histogram_of(histogram, set, members, count, job);

	if (!histogram || !document_own(document, histogram->runs.at) || !ok)
		return false;
	if (!histogram->runs.len)
		return true;
	document_heading(document, "Access histogram: %s of %s bytes are touched",
			 figure_count(histogram->touched_bytes).text,
			 figure_count(histogram->bytes).text);
	return document_table(document, (struct table){ "histogram", histogram, histogram->runs.len,
							COLUMNS(columns) });
}

static bool build_context(struct view *view, const struct allocations *contexts,
			  const struct heap_site *site, uint32_t context, struct job *job)
{
	struct document *document = &view->document;
	const struct site_member *member = &contexts->set->by_site.members[site->first];
	const struct allocation *row = contexts->rows.at;

	for (; row->context != context; row++)
		member++;
	document_status(document, "Heap context");
	add_verdict(document, row, &study_query(contexts->study)->thresholds);
	return add_stack_table(view, contexts, row, shows_all_frames(view), job) &&
	       add_figures(document, row) &&
	       add_histogram(document, contexts->set, member, 1, job) &&
	       add_split_point_table(view, contexts, site, job);
}

static bool build_site(struct view *view, const struct allocations *contexts,
		       const struct heap_site *site, struct job *job)
{
	struct document *document = &view->document;
	struct allocation_request request = { .grouped = true, .unfiltered = true, .site = site };
	const struct allocations *sum = list_allocations(view, contexts->study, request, job);

	if (!sum)
		return false;
	document_status(document, "Allocation site");
	add_site_summary(document, sum, sum->rows.at);
	if (!add_stack_table(view, sum, sum->rows.at, shows_all_frames(view), job) ||
	    !add_split_point_table(view, sum, site, job))
		return false;
	document_heading(document, "Contexts of this site; shares are of the site's weight");
	return add_allocation_table(view, contexts) && add_figures(document, sum->rows.at) &&
	       add_histogram(document, sum->set, &sum->set->by_site.members[site->first],
			     site->count, job);
}

static bool build(struct view *view, struct job *job)
{
	const struct side *side = session_side_of(view->session, view->subject.name);
	uint32_t context = view->subject.context;
	const struct heap_set *set = study_heap(side->study, view->subject.whole_site, job);

	if (!set)
		return false;
	if (context >= set->contexts.len)
		return job_fail(job, PGO_ERR_NOT_FOUND, "that heap context is no longer there");

	const struct heap_site *site = heap_site_of(set, context);
	const struct allocations *contexts = list_allocations(
		view, side->study,
		(struct allocation_request){
			.unfiltered = true, .site = site, .folded_site = view->subject.whole_site },
		job);

	if (!contexts)
		return false;
	if (view->subject.whole_site && site->count > 1)
		return build_site(view, contexts, site, job);
	return build_context(view, contexts, site, context, job);
}

static enum response act(struct view *view, enum action action, struct job *job)
{
	if (action != ACTION_ALL)
		return NOT_HANDLED;
	*(bool *)view->state = !shows_all_frames(view);
	view_invalidate(view);
	return HANDLED;
}

const struct view_ops allocation_page = {
	.state_size = sizeof(bool),
	.hints = { { ACTION_OPEN, "function" },
		   { ACTION_ALL, "all frames" },
		   { ACTION_EDIT, "edit" } },
	.build = build,
	.shows_allocations = true,
	.act = act,
	.edit_place = heap_edit_place,
};
