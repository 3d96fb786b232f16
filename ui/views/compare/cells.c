#include "ui/views/compare/cells.h"

#include "ui/document/figures.h"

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

unsigned statuses_chosen(const struct session *session, struct job *job)
{
	unsigned chosen = 0;

	if (!session->settings.statuses)
		return ALL_STATUSES;
	for (struct text rest = text_of(session->settings.statuses);;) {
		struct text word = text_slice(rest, 0, text_find(rest, ','));

		if (!status_bit(word)) {
			job_fail(job, PGO_ERR_NOT_FOUND,
				 "--status: '%.*s' is none of same, changed, stale, shifted, new, "
				 "gone",
				 TEXT_ARG(word));
			return 0;
		}
		chosen |= status_bit(word);
		if (word.len == rest.len)
			return chosen;
		rest = text_from(rest, word.len + 1);
	}
}

bool statuses_choose_next(struct session *session, const size_t rows[PAIR_STATUSES],
			  struct job *job)
{
	const char **chosen = &session->settings.statuses;
	unsigned bit = *chosen ? status_bit(text_of(*chosen)) : 1U << PAIR_STATUSES;

	do
		bit >>= 1;
	while (bit && !rows[__builtin_ctz(bit)]);
	*chosen = bit ? pair_status_name((enum pair_status)__builtin_ctz(bit)) : NULL;
	return session_changed(session, job);
}

void describe_rows(struct view *view, struct table *table, const char *noun, struct job *job)
{
	const struct settings *settings = &view->session->settings;
	struct document *document = &view->document;
	const char *statuses =
		view->session->base && !view->subject.page ? settings->statuses : NULL;

	if (!table_arrange(table, settings->query.form, 0, job))
		return;

	const char *kept =
		table_rows(table) == table->count
			? ""
			: document_printf(document, "%s of ", figure_count(table_rows(table)).text);

	document_status(document, "%s%s %s%s%s%s", kept, figure_count(table->count).text, noun,
			plural(table->count), statuses ? ": " : "", statuses ? statuses : "");
}

struct cell status_cell(enum pair_status status)
{
	static const unsigned styles[PAIR_STATUSES] = {
		[PAIR_SAME] = STYLE_DIM,        [PAIR_CHANGED] = STYLE_DIM,
		[PAIR_SHIFTED] = STYLE_WARNING, [PAIR_STALE] = STYLE_WARNING,
		[PAIR_NEW] = STYLE_GROWTH,      [PAIR_GONE] = STYLE_SHRINKAGE,
	};

	return cell_word(pair_status_name(status), status, styles[status]);
}

struct cell match_cell(enum pair_status status, bool loose)
{
	if (status == PAIR_NEW || status == PAIR_GONE)
		return (struct cell){ 0 };
	return cell_word(loose ? "loose" : "exact", loose, STYLE_PLAIN);
}

struct cell paired_name_cell(struct catalog *const catalogs[SIDES], const name_id names[SIDES],
			     enum side_index side)
{
	enum side_index other = other_side(side);

	if (names[side] != NONE && names[other] != NONE &&
	    !names_text(catalog_names(catalogs[side]), names[side]).at &&
	    names_text(catalog_names(catalogs[other]), names[other]).at)
		side = other;
	return cell_name(catalogs[side], names[side]);
}

void line_loose_mark(struct line *line, bool loose)
{
	if (loose)
		line_puts(line, STYLE_WARNING, glyph("≈ ", "? "));
}

struct cell change_cell(uint64_t base, uint64_t new)
{
	return cell_real(new >= base ? (double)(new - base) : -(double)(base - new));
}

struct cell spelled_change(struct cell change, bool in_bytes, struct buffer *text)
{
	struct figure size = in_bytes ? figure_bytes(change.real) : figure_real(change.real);

	buffer_printf(text, "%s%s", change.real > 0 ? "+" : "", change.real != 0 ? size.text : "0");
	change.text = buffer_text(text);
	return change;
}
