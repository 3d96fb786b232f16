/* Narrows a table of compared rows by status, and gives the cells that all such tables share. */
#include "ui/views/compare/pair_table.h"

#include "src/analysis/ranked_rows.h"
#include "ui/document/figures.h"
#include "ui/views/compare/header.h"

enum {
	ALL_STATUSES = (1 << PAIR_STATUSES) - 1,
};

static unsigned status_bit(struct text word)
{
	while (text_starts_with(word, TEXT(" ")))
		word = text_from(word, 1);
	while (text_ends_with(word, TEXT(" ")))
		word.len--;
	for (enum pair_status status = 0; status < PAIR_STATUSES; status++)
		if (text_equal(word, text_of(pair_status_name(status))))
			return 1U << status;
	return 0;
}

/* A bit for each status that --status asks for. Returns 0 if the job fails on another word. */
static unsigned statuses_chosen(const struct session *session, struct job *job)
{
	unsigned chosen = 0;

	if (!session->settings.statuses)
		return ALL_STATUSES;
	for (struct text rest = text_of(session->settings.statuses);;) {
		struct text word = text_slice(rest, 0, text_find(rest, ','));

		if (!status_bit(word)) {
			job_fail(job, PGO_ERR_NOT_FOUND,
				 "--status: '%.*s' is not a status; choose from same, changed, "
				 "stale, shifted, renamed, new and gone",
				 TEXT_ARG(word));
			return 0;
		}
		chosen |= status_bit(word);
		if (word.len == rest.len)
			return chosen;
		rest = text_from(rest, word.len + 1);
	}
}

/* Chooses the next status that has any rows. After the last one, all rows are shown again. */
enum response pair_table_act(struct view *view, enum action action, struct job *job)
{
	if (action != ACTION_STATUS)
		return NOT_HANDLED;

	const struct pair_table *pairs = view_table(view) ? view_table(view)->data : NULL;
	const char **chosen = &view->session->settings.statuses;
	unsigned bit = *chosen ? status_bit(text_of(*chosen)) : 1U << PAIR_STATUSES;

	do
		bit >>= 1;
	while (bit && !(pairs && pairs->list->shown[__builtin_ctz(bit)].pairs));
	*chosen = bit ? pair_status_name((enum pair_status)__builtin_ctz(bit)) : NULL;
	session_changed(view->session, job);
	return HANDLED;
}

bool describe_rows(struct view *view, struct table *table, const char *noun, const char *suffix,
		   struct job *job)
{
	if (!table || !table_arrange(table, view->session->settings.query.form, 0, job))
		return false;

	bool narrowed = table_rows(table) < table->count;

	document_status(&view->document, "%s%s%s %s%s%s",
			narrowed ? figure_count(table_rows(table)).text : "",
			narrowed ? " of " : "", figure_count(table->count).text, noun,
			plural(table->count), suffix);
	return true;
}

static bool keep_pair(const void *data, size_t item)
{
	const struct pair_table *pairs = data;
	const struct pair *pair = &pairs->list->at[item];
	unsigned statuses = pairs->for_people             ? 1U << pair->shown
			    : pair->shown == PAIR_RENAMED ? 1U << pair->status | 1U << PAIR_RENAMED
							  : 1U << pair->status;

	return (pairs->statuses & statuses) && pair_is_kept(pairs->list, pair, pairs->matches);
}

bool add_pair_table(struct view *view, const struct pair_list *list, struct table model,
		    const char *noun, const char *suffix, struct job *job)
{
	const struct session *session = view->session;
	struct document *document = &view->document;
	struct pair_table *pairs = document_array(document, 1, sizeof *pairs);

	if (!pairs)
		return false;
	*pairs = (struct pair_table){ list, model.data, .in_bytes = model.conditions & TRAIT_BYTES,
				      .for_people = view_is_for_people(view) };
	if (!(pairs->statuses = statuses_chosen(session, job)))
		return false;
	for (enum side_index side = 0; side < SIDES; side++)
		if (!(pairs->matches[side] =
			      study_matches(compared_side(session, side)->study, job)))
			return false;
	model.data = pairs;
	model.count = list->len;
	if (pairs->statuses != ALL_STATUSES || matches_narrow(pairs->matches[SIDE_NEW]))
		model.keep = keep_pair;
	if (session->settings.statuses)
		suffix = document_printf(document, "%s: %s", suffix, session->settings.statuses);
	return describe_rows(view, document_table(document, model), noun, suffix, job);
}

static const struct pair_list *list_of(const struct row *row)
{
	return ((const struct pair_table *)row->data)->list;
}

const struct pair *row_pair(const struct row *row)
{
	return &list_of(row)->at[row->item];
}

enum side_index row_side(const struct row *row)
{
	return row->argument == LEADING_SIDE ? pair_leading_side(row_pair(row))
					     : (enum side_index)row->argument;
}

struct cell pair_amount_value(const struct row *row)
{
	enum side_index side = row_side(row);

	if (row_pair(row)->rows[side] == NONE)
		return (struct cell){ 0 };
	return cell_part(pair_amount(list_of(row), row_pair(row), side),
			 list_of(row)->sides[side].whole);
}

struct cell pair_name_value(const struct row *row)
{
	const struct pair_side *side = &list_of(row)->sides[row_side(row)];
	uint32_t index = row_pair(row)->rows[row_side(row)];

	if (index == NONE)
		return (struct cell){ 0 };
	return readable_name_cell(&side->names, list_of(row)->ops->name(side->rows, index));
}

struct cell pair_share_change_value(const struct row *row)
{
	return cell_real(pair_share_change(list_of(row), row_pair(row)));
}

struct cell pair_count_change_value(const struct row *row)
{
	const struct pair_table *pairs = row->data;

	return spelled_change(change_cell(pair_amount(pairs->list, row_pair(row), SIDE_BASE),
					  pair_amount(pairs->list, row_pair(row), SIDE_NEW)),
			      pairs->in_bytes, row->scratch);
}

struct cell pair_status_value(const struct row *row)
{
	return status_cell(row_pair(row)->status);
}

/* A sort goes by the first column with its key, so in CSV and JSON this must rank by the status. */
struct cell pair_shown_status_value(const struct row *row)
{
	return ((const struct pair_table *)row->data)->for_people
		       ? status_cell(row_pair(row)->shown)
		       : pair_status_value(row);
}

struct cell pair_match_value(const struct row *row)
{
	return match_cell(row_pair(row)->status, row_pair(row)->loose);
}

void pair_draw_loose_mark(const struct row *row, struct line *line, int width)
{
	if (row_pair(row)->loose)
		line_puts(line, STYLE_WARNING, glyph("≈ ", "[renamed] "));
}
