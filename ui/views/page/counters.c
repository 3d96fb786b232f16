/* The sections of a function in a counter profile. */
#include "ui/document/figures.h"
#include "ui/views/page/parts.h"

struct record_table {
	const struct page *page;
	const struct counter_record *record;
};

static struct cell count_cell(const struct row *row)
{
	const struct record_table *table = row->data;

	return cell_hot(cell_part(counter_at(table->record, row->item), table->record->max),
			table->page->subject.heat);
}

static struct cell hot_cell(const struct row *row)
{
	return cell_mark(count_cell(row).style == STYLE_HOT, STYLE_HOT);
}

static struct cell index_cell(const struct row *row)
{
	return cell_count(row->item);
}

static struct cell hash_cell(const struct row *row)
{
	return cell_count(((const struct record_table *)row->data)->record->hash);
}

static struct cell entry_cell(const struct row *row)
{
	const struct record_table *table = row->data;
	unsigned flags = table->page->subject.side->profile->counter_flags;

	return cell_mark(!row->item && counter_zero_is_entry(table->record, flags), STYLE_DIM);
}

static const struct column columns[] = {
	{ "hash", NULL, NULL, UNIT_HEX, FOR_DATA, .value = hash_cell },
	{ "counter", "Counter", "Its place in the record", UNIT_COUNT, .width = 7, .rising = true,
	  .value = index_cell },
	{ "count", "Count", "How often its block or edge ran", UNIT_COUNT, .width = 15, .bar = 30,
	  .value = count_cell },
	{ "hot", "", "Whether it reaches LLVM's hot threshold", UNIT_FLAG, .width = 3,
	  .value = hot_cell },
	{ "entry", "", "Whether it counts calls of the function", UNIT_FLAG, .width = 5,
	  .value = entry_cell },
};

static const char *caveat(const struct counter_record *record, unsigned flags)
{
	if (record->pseudo)
		return record->pseudo == PSEUDO_HOT
			       ? "Marked hot from a sample profile; it has no real counts."
			       : "Marked warm from a sample profile; it has no real counts.";
	if (flags & COUNTERS_COVERAGE)
		return "Coverage: a counter says whether its block ran, not how often.";
	if (record->count && !counter_zero_is_entry(record, flags))
		return "Counter 0 is some edge, not the number of calls.";
	return NULL;
}

static void add_record(struct view *view, const struct counter_record *record, bool is_last)
{
	const struct page *page = view->state;
	struct document *document = &view->document;
	const char *note = caveat(record, page->subject.side->profile->counter_flags);
	struct record_table *data = document_array(document, 1, sizeof *data);

	if (!data)
		return;
	*data = (struct record_table){ page, record };
	document_heading(document, "%s counter%s, hash 0x%016llx", figure_count(record->count).text,
			 plural(record->count), (unsigned long long)record->hash);
	if (note)
		document_note(document, STYLE_DIM, "%s", note);
	if (record->pseudo || !record->count)
		return;

	struct table *table = document_table(document, "counters", data, record->count, columns,
					     COUNT_OF(columns));

	if (table)
		table->whole = is_last && view->session->browsing;
}

static void note_other_set(struct view *view)
{
	const struct page_subject *subject = &((const struct page *)view->state)->subject;
	enum data_id other = subject->data == DATA_COUNTS ? DATA_CS_COUNTS : DATA_COUNTS;

	if (!profile_has(subject->side->profile, other))
		return;

	const struct name_index *name_index =
		data_set_index(study_data_set(subject->side->study, other), view->document.job);

	if (name_index && name_index->first[subject->name.id].copy != NONE)
		document_note(&view->document, STYLE_DIM, "It has %s counters too: %s%s.",
			      other == DATA_COUNTS ? "plain" : "context-sensitive",
			      view->session->browsing ? "d switches to " : "see --data ",
			      data_set_name(other));
}

void page_add_counters(struct view *view)
{
	const struct page *page = view->state;
	const struct function_records *found = &page->records;
	const struct counter_set *set =
		profile_counters(page->subject.side->profile, page->subject.data);
	size_t more = found->callers.len;

	for (enum value_kind kind = 0; kind < VALUE_KINDS; kind++)
		more += found->values[kind].len;
	if (!found->all_records)
		document_note(&view->document, STYLE_DIM, "It has no counters in this data set.");
	else if (page->subject.has_other_copies)
		document_note(&view->document, STYLE_DIM,
			      "It has %zu records, whose control flow differs%s.",
			      found->all_records, found->records.len == 1 ? "; a shows all" : "");
	note_other_set(view);
	for (size_t i = 0; i < found->records.len && job_ok(view->document.job); i++)
		add_record(view, &set->records.at[found->records.at[i]],
			   !more && i + 1 == found->records.len);
	page_add_value_sites(view, set);
}
