/* Writes the overlap and the totals of each side above the compared functions. */
#include "ui/views/compare/header.h"

#include "ui/document/figures.h"

const char *compared_title(const struct session *session, enum side_index side)
{
	bool alike = !strcmp(side_title(session->base), side_title(session->shown));

	return alike ? compared_side(session, side)->path
		     : side_title(compared_side(session, side));
}

static void add_score(const struct view *view, struct line *line, unsigned style, const char *label,
		      double score)
{
	line_printf(line, STYLE_PLAIN, "%s%s ", line->width ? "   " : "", label);
	/* A report prints as many digits as llvm-profdata, so that the two can be compared. */
	if (view->session->browsing)
		line_puts(line, style, figure_share(score).text);
	else
		line_printf(line, style, "%.3f%%", score * 100);
}

static bool add_scores(struct view *view, const struct pairing *pairing, struct job *job)
{
	struct document *document = &view->document;
	bool comparable = similarity_applies(pairing->sets);
	const double *similarity =
		comparable ? comparison_similarity(view->session->comparison, job) : NULL;
	struct line *line = document_line(document);

	if (!line || (comparable && !similarity))
		return false;
	add_score(view, line, STYLE_BOLD, "overlap", pairing->overlap);
	if (pairing->pairs.loose.pairs)
		add_score(view, line, STYLE_PLAIN, "with loose matches", pairing->loose_overlap);
	if (similarity)
		add_score(view, line, STYLE_PLAIN, "LLVM's similarity", *similarity);

	document_fact(document, "overlap", NULL, UNIT_FRACTION, cell_real(pairing->overlap));
	document_fact(document, "loose_overlap", NULL, UNIT_FRACTION,
		      cell_real(pairing->loose_overlap));
	if (both_have(pairing->sets, TRAIT_SAMPLED))
		document_fact(document, "llvm_similarity", NULL, UNIT_FRACTION,
			      similarity ? cell_real(*similarity) : (struct cell){ 0 });
	return true;
}

/* Adds the share of one side that these pairs have. People see it if `line` is not NULL. */
static void add_part(struct document *document, struct line *line, const struct pairing *pairing,
		     enum side_index side, const char *word, const struct pair_totals *totals)
{
	struct cell part = cell_part(totals->amounts[side], pairing->rankings[side]->whole);
	bool alone = totals == &pairing->pairs.statuses[side == SIDE_BASE ? PAIR_GONE : PAIR_NEW];
	const char *key = alone ? "only" : word;

	document_fact(document, document_printf(document, "%s_%s_share", side_word(side), key),
		      NULL, UNIT_SHARE, part);
	if (line)
		line_printf(line, part.count ? STYLE_PLAIN : STYLE_DIM, " %6s %-4s",
			    figure_share(share_of(part.count, part.whole)).text, word);
}

static struct figure total_figure(const struct view *view, const struct pairing *pairing,
				  enum side_index side)
{
	return (view->session->browsing ? figure_compact
					: figure_count)(pairing->rankings[side]->whole);
}

static bool add_side(struct view *view, const struct pairing *pairing, enum side_index side)
{
	struct document *document = &view->document;
	struct line *line = document_line(document);
	enum pair_status alone = side == SIDE_BASE ? PAIR_GONE : PAIR_NEW;
	bool checked = pairing->basis == BASIS_HASHES || pairing->basis == BASIS_COUNTERS ||
		       pairing->basis == BASIS_PROBES;

	if (!line)
		return false;
	line_printf(line, STYLE_BOLD, "%-4s", side_word(side));
	line_printf(line, STYLE_PLAIN, "  total %*s",
		    (int)strlen(total_figure(view, pairing, other_side(side)).text),
		    total_figure(view, pairing, side).text);
	document_fact(document, document_printf(document, "%s_total", side_word(side)), NULL,
		      UNIT_COUNT, cell_count(pairing->rankings[side]->whole));
	add_part(document, checked ? line : NULL, pairing, side, "stale",
		 &pairing->pairs.statuses[PAIR_STALE]);
	add_part(document, pairing->basis == BASIS_LINES ? line : NULL, pairing, side, "shifted",
		 &pairing->pairs.statuses[PAIR_SHIFTED]);
	add_part(document, line, pairing, side, pair_status_name(alone),
		 &pairing->pairs.statuses[alone]);
	add_part(document, pairing->pairs.loose.pairs ? line : NULL, pairing, side, "loose",
		 &pairing->pairs.loose);
	line_printf(line, STYLE_BOLD, "  %s", compared_title(view->session, side));
	return true;
}

bool add_comparison_header(struct view *view, const struct pairing *pairing, struct job *job)
{
	if (!add_scores(view, pairing, job) || !add_side(view, pairing, SIDE_BASE) ||
	    !add_side(view, pairing, SIDE_NEW))
		return false;
	if (pairing->basis == BASIS_SHARES)
		document_note(&view->document, STYLE_WARNING,
			      "The units differ, so only functions' shares are compared: %s.",
			      pairing->obstacle);
	else if (pairing->obstacle)
		document_note(&view->document, STYLE_WARNING,
			      "Functions are compared whole, not counter by counter: %s.",
			      pairing->obstacle);
	return job_ok(job);
}
