/* Formats statuses, names and changes for every view that compares two profiles. */
#include "ui/views/compare/cells.h"

#include "ui/document/figures.h"

struct cell status_cell(enum pair_status status)
{
	static const unsigned styles[PAIR_STATUSES] = {
		[PAIR_SAME] = STYLE_DIM,        [PAIR_CHANGED] = STYLE_DIM,
		[PAIR_SHIFTED] = STYLE_WARNING, [PAIR_STALE] = STYLE_WARNING,
		[PAIR_RENAMED] = STYLE_WARNING, [PAIR_NEW] = STYLE_GROWTH,
		[PAIR_GONE] = STYLE_SHRINKAGE,
	};

	return cell_word(pair_status_name(status), status, styles[status]);
}

struct cell match_cell(enum pair_status status, bool loose)
{
	if (status == PAIR_NEW || status == PAIR_GONE)
		return (struct cell){ 0 };
	return cell_word(loose ? "loose" : "exact", loose, STYLE_PLAIN);
}

struct cell readable_name_cell(const struct name_source *names, name_id id)
{
	return (struct cell){ .known = true, .name = readable_name(names, id) };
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
