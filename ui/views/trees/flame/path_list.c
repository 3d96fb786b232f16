/* Lists the heaviest frames and paths within the selected box, with their names in full. */
#include "ui/views/trees/flame/path_list.h"

#include "src/names/labels.h"
#include "ui/document/figures.h"
#include "ui/document/name_text.h"
#include "ui/views/trees/flame/draw.h"

enum {
	WRAPPED_PATHS = 3, /* The heaviest paths may take more than one line. */
	LINES_TO_WRAP = 7, /* in a list of at least this many, and one more for every five beyond */
	SHARE_WIDTH = 6,
	COUNT_WIDTH = 9,
	WRAP_INDENT = 1,
};

struct list {
	const struct outline *outline;
	struct cell_format cell_format;
	int figure_width;
	int wrapped_lines; /* that each of the heaviest paths may take */
	struct hot_paths paths;
	struct label labels[MOST_HOT_PATHS]; /* of the paths' starts */
	struct arena arena;
};

static void add_right_aligned(const struct list *list, const struct line *text, struct line *line)
{
	line_pad_to(line, line->width + list->figure_width - text->width);
	line_append(line, text);
	line_puts(line, STYLE_PLAIN, " ");
}

static void add_figures(const struct list *list, uint32_t node, struct line *line)
{
	const struct shown_tree *shown = &list->outline->shown;
	struct column weight = { .unit = UNIT_WEIGHT,
				 .in_bytes = shown_tree_has(shown, TRAIT_BYTES) };
	struct line figure = { 0 };
	struct buffer text = { 0 };

	for (enum side_index side = shown_tree_first_side(shown); side < SIDES; side++) {
		const struct node *own = shown_tree_node_on(shown, node, side);

		line_reset(&figure, NO_LIMIT);
		if (own)
			format_cell(&list->cell_format, &weight,
				    cell_part(own->total, shown->sides[side].tree->whole),
				    list->figure_width, &figure);
		add_right_aligned(list, &figure, line);
	}
	if (shown->alignment) {
		line_reset(&figure, NO_LIMIT);
		format_cell(&list->cell_format, &(struct column){ .unit = UNIT_DELTA },
			    shown_tree_change(shown, node, list->cell_format.counts, &text),
			    list->figure_width, &figure);
		add_right_aligned(list, &figure, line);
	}
	line_puts(line, STYLE_PLAIN, " ");
	line_free(&figure);
	buffer_free(&text);
}

/* Appends the steps of a path to the first line, goes on below, and returns how many it used. */
static int add_steps(const struct shown_tree *shown, struct hot_path path, int indent,
		     const struct canvas *canvas)
{
	struct lettering lettering = screen_lettering(shown);
	struct room room = { .later = canvas->width - indent, .lines = canvas->height };
	struct buffer text = { 0 };

	line_puts(canvas->lines, STYLE_PLAIN, recursion_remark(&lettering, path.start));
	room.first = canvas->width - canvas->lines[0].width;

	int count = spell_path(&text, &lettering, shown->tree, path, room);
	struct text rest = buffer_text(&text);

	for (int y = 0; y < count; y++) {
		size_t end = text_find(rest, '\n');

		line_pad_to(&canvas->lines[y], indent);
		line_add(&canvas->lines[y], STYLE_PLAIN, text_slice(rest, 0, end));
		rest = text_from(rest, MIN(end + 1, rest.len));
	}
	buffer_free(&text);
	return count;
}

/* Marks a branch, and names the frame that it leaves, unless that starts the sibling's row above.
 */
static void add_fork(const struct list *list, size_t index, struct line *line)
{
	const struct shown_tree *shown = &list->outline->shown;
	uint32_t parent = shown->tree->nodes.at[list->paths.at[index].start].parent;

	while (list->paths.at[index].is_branch)
		index--;
	line_puts(line, STYLE_DIM, glyph("└ ", "`-"));
	if (parent == list->paths.at[index].start)
		return;
	line_puts(line, STYLE_DIM, "under ");
	line_name(line, STYLE_DIM, shown_tree_label(shown, parent), (line->limit - line->width) / 3,
		  NULL);
	line_puts(line, STYLE_DIM, ": ");
}

/* Draws a path from the canvas's first line, and returns how many lines it used. */
static int draw_path(const struct list *list, size_t index, struct canvas canvas)
{
	const struct shown_tree *shown = &list->outline->shown;
	struct hot_path path = list->paths.at[index];
	struct line *line = &canvas.lines[0];

	add_figures(list, path.start, line);

	int indent = line->width + WRAP_INDENT;

	if (path.is_branch)
		add_fork(list, index, line);
	if (shown_tree_filter(shown) && shown_tree_matches(shown, path.start))
		line_puts(line, STYLE_MATCH, "*");
	line_name(line, STYLE_BOLD, list->labels[index].text, line->limit - line->width,
		  list->cell_format.highlight);
	canvas.height = MIN(canvas.height, path.rank < WRAPPED_PATHS ? list->wrapped_lines : 1);
	return add_steps(shown, path, indent, &canvas);
}

/* Overloads among the paths' starts are told apart, unless there is no memory for that. */
static void find_paths(struct list *list, struct children run, int most)
{
	const struct shown_tree *shown = &list->outline->shown;

	hot_paths_find(&list->paths, shown->tree, &list->outline->siblings, run, (size_t)most);
	for (size_t i = 0; i < list->paths.count; i++) {
		uint32_t node = list->paths.at[i].start;
		struct cell name = shown_tree_name(shown, node);

		list->labels[i] = (struct label){ name.name, name.count, name.has_hash,
						  shown_tree_label(shown, node) };
	}
	if (labels_tell_apart(list->labels, list->paths.count, list->cell_format.form, &list->arena,
			      &(struct job){ 0 }))
		return;
	for (size_t i = 0; i < list->paths.count; i++)
		list->labels[i].text = shown_tree_label(shown, list->paths.at[i].start);
}

/* Finds how many lines the heaviest paths take beyond their first, by drawing and erasing them. */
static int count_wrapped_lines(const struct list *list, const struct canvas *canvas)
{
	int extra = 0;

	for (size_t i = 0; i < list->paths.count; i++) {
		if (list->paths.at[i].rank >= WRAPPED_PATHS)
			continue;

		int used = draw_path(list, i, *canvas);

		extra += used - 1;
		while (used--)
			line_reset(&canvas->lines[used], canvas->width);
	}
	return extra;
}

static void draw_titles(const struct list *list, uint32_t children, struct line *line)
{
	const struct shown_tree *shown = &list->outline->shown;
	int width = list->figure_width;
	const char *noun = shown_tree_has(shown, SHOWN_INVERTED) ? "caller" : "frame";

	if (shown->alignment)
		line_printf(line, STYLE_HEADING, "%*s %*s %*s  ", width, "Base", width, "New",
			    width, "Change");
	else
		line_printf(line, STYLE_HEADING, "%*s  ", width, "Total");
	/* The roots of an inverted tree are the functions themselves. */
	if (shown->tree->nodes.at[list->paths.at[0].start].parent == NONE)
		noun = "frame";
	if (list->paths.siblings < children)
		line_printf(line, STYLE_HEADING, "%u of ", list->paths.siblings);
	line_printf(line, STYLE_HEADING, "%s %s%s below, with the hottest path from %s",
		    figure_count(children).text, noun, plural(children),
		    children == 1 ? "it" : "each");
}

static void draw_way_to(const struct shown_tree *shown, uint32_t leaf, const struct canvas *canvas)
{
	struct hot_path path = { leaf, leaf };

	while (shown->tree->nodes.at[path.start].parent != NONE)
		path.start = shown->tree->nodes.at[path.start].parent;
	line_puts(&canvas->lines[0], STYLE_HEADING,
		  "This frame has nothing below it. The path to it is:");
	line_name(&canvas->lines[1], STYLE_PLAIN, shown_tree_label(shown, path.start),
		  canvas->width, NULL);
	add_steps(shown, path, WRAP_INDENT,
		  &(struct canvas){ canvas->lines + 1, canvas->width, canvas->height - 1 });
}

void draw_path_list(const struct outline *outline, struct piece piece, const struct canvas *canvas,
		    struct listed_frames *listed)
{
	struct children run = piece_children(&outline->siblings, piece);
	int height = MIN(canvas->height, (int)COUNT_OF(listed->at)), rows = height - 1;
	struct list list = {
		.outline = outline,
		.cell_format = view_cell_format(outline->view),
		.figure_width = outline->view->session->settings.counts ? COUNT_WIDTH : SHARE_WIDTH,
		.wrapped_lines = rows < LINES_TO_WRAP ? 1 : 2 + (rows - LINES_TO_WRAP) / 5,
	};

	listed->count = 0;
	if (rows > 0 && !run.weighted && piece.node != NONE)
		draw_way_to(&outline->shown, piece.node, canvas);
	if (rows < 1 || !run.weighted)
		return;
	find_paths(&list, run, rows);
	find_paths(&list, run,
		   rows - count_wrapped_lines(&list, &(struct canvas){ canvas->lines + 1,
								       canvas->width, rows }));
	draw_titles(&list, run.weighted, &canvas->lines[0]);
	listed->at[listed->count++] = NONE;
	for (size_t i = 0; i < list.paths.count && listed->count < height; i++) {
		struct canvas rest = { canvas->lines + listed->count, canvas->width,
				       height - listed->count };

		for (int used = draw_path(&list, i, rest); used--;)
			listed->at[listed->count++] = list.paths.at[i].start;
	}
	arena_free(&list.arena);
}
