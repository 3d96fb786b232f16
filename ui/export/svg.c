/* Writes a tree as a flame graph in one SVG file, which has tooltips and no scripts or links. */
#include "ui/export/svg.h"

#include "src/base/escape.h"
#include "ui/document/figures.h"
#include "ui/session/tree_choice.h"
#include "ui/views/trees/flame/labels.h"

/* Lengths are in pixels. */
enum {
	MARGIN = 10,
	GRAPH_WIDTH = 1200,
	CELLS_IN_PIXEL = 2,
	ROW_HEIGHT = 17,
	BASELINE = 12,
	PADDING = 3,
	LETTER_TENTHS = 73, /* the width of a letter in a monospace font of 12 pixels */
	LINE_LETTERS = GRAPH_WIDTH * 10 / LETTER_TENTHS,
	SHORTEST_LABEL = 2,

	LISTED_PATHS = 12,
	PATH_LINES = 3,
	PATH_INDENT = 8, /* letters */

	/* These bound the file. A row has at most 800 boxes, and is drawn whole or not at all. */
	MOST_ROWS = 400,
	MOST_BYTES = 4 << 20,
	LONGEST_TOOLTIP = 500,
};

struct picture {
	const struct stacks *stacks;
	const struct settings *settings;
	struct lettering lettering;
	struct siblings siblings;
	struct boxes boxes;
	struct box_label label;
	struct buffer body, scratch;
	int y; /* the top of the next line */
};

/* XML cannot hold some characters at all, and others would hide text or reverse it. */
static bool must_escape(unsigned code)
{
	return code < ' ' || (code >= 0x7f && code < 0xa0) || (code >= 0x200b && code <= 0x200f) ||
	       (code >= 0x2028 && code <= 0x202e) || (code >= 0x2060 && code <= 0x206f) ||
	       code == 0xfeff || code == 0xfffe || code == 0xffff;
}

/* Returns the length of the first character, or 0 if its first byte is written as \xNN. */
static size_t first_character(struct text text, unsigned *code)
{
	size_t len = text_decode(text, code);

	return len && !must_escape(*code) ? len : 0;
}

/* The viewer's font is unknown, so all scripts from Hangul on are taken to be double width. */
static size_t measure(struct text text, int most, int *width)
{
	size_t at = 0;

	for (*width = 0; at < text.len;) {
		unsigned code = 0;
		size_t len = first_character(text_from(text, at), &code);
		bool is_wide = code >= 0x1100 && (code < 0x2000 || code > 0x206f);
		int letters = len ? 1 + is_wide : (int)strlen("\\xNN");

		if (*width + letters > most)
			break;
		*width += letters;
		at += MAX(len, 1);
	}
	return at;
}

static size_t letters_fit(struct text text, int most)
{
	int width;

	return measure(text, most, &width);
}

static int letters_in(struct text text)
{
	int width;

	measure(text, INT32_MAX / 2, &width);
	return width;
}

/* Appends at most `most` letters as the content of an element. */
static void put_text(struct buffer *out, struct text text, int most)
{
	bool is_cut = letters_fit(text, most) < text.len;

	text.len = letters_fit(text, most - is_cut);
	while (text.len) {
		unsigned code = 0;
		size_t len = first_character(text, &code);

		if (!len)
			buffer_printf(out, "\\x%02x", (unsigned char)text.at[0]);
		else if (code == '<' || code == '>')
			buffer_add(out, code == '<' ? TEXT("&lt;") : TEXT("&gt;"));
		else
			buffer_add(out, code == '&' ? TEXT("&amp;") : text_slice(text, 0, len));
		text = text_from(text, MAX(len, 1));
	}
	buffer_add(out, is_cut ? TEXT("…") : TEXT(""));
}

static struct text name_of(const void *source, uint32_t node)
{
	const struct stacks *stacks = source;

	return stack_frame_name(stacks, &stacks->tree->nodes.at[node]);
}

static bool is_recursive(const void *source, uint32_t node)
{
	return ((const struct stacks *)source)->tree->nodes.at[node].flags & NODE_RECURSIVE;
}

static struct figure share_text(const struct picture *picture, uint64_t weight)
{
	return figure_share(share_of(weight, picture->stacks->tree->whole));
}

static void put_line(struct picture *picture, const char *style, int indent, struct text text)
{
	buffer_printf(&picture->body, "<text class=\"%s\" x=\"%d\" y=\"%d\">", style,
		      MARGIN + indent * LETTER_TENTHS / 10, picture->y + BASELINE);
	put_text(&picture->body, text, LINE_LETTERS - indent);
	buffer_add(&picture->body, TEXT("</text>\n"));
	picture->y += ROW_HEIGHT;
}

/* The first line is indented by nothing, and the others by `indent`. */
static void put_lines(struct picture *picture, const char *style, int indent, struct text rest)
{
	for (bool first = true; rest.len; first = false) {
		size_t end = text_find(rest, '\n');

		put_line(picture, style, first ? 0 : indent, text_slice(rest, 0, end));
		rest = text_from(rest, MIN(end + 1, rest.len));
	}
}

/* Writes out the scratch text as one line, and empties it. */
static void flush_line(struct picture *picture, const char *style)
{
	put_line(picture, style, 0, buffer_text(&picture->scratch));
	picture->scratch.len = 0;
}

static void put_call_notes(struct picture *picture, const struct call_tree *calls)
{
	if (!calls)
		return;
	buffer_printf(&picture->scratch, "%s%s of the weight has no known caller.",
		      calls->divided
			      ? "The division among callers is an estimate, from call counts. "
			      : "",
		      share_text(picture, calls->uncalled).text);
	flush_line(picture, "note");
}

/* Says what is drawn, and all that narrowed it, since the picture travels without its command. */
static void put_caption(struct picture *picture, struct study *study, struct job *job)
{
	static const char *const effects[PATTERN_ROLES] = {
		[PATTERN_FILTER] = "Only the paths through a match are drawn: --filter",
		[PATTERN_EXCLUDE] = "The paths through a match are left out: --exclude",
		[PATTERN_FOLD] = "Matches are folded into their callers: --fold",
	};
	const struct settings *settings = picture->settings;
	const struct tree *tree = picture->stacks->tree;
	const struct query *query = study_query(study);
	const char *path = settings->profile ? settings->profile : "", *slash = strrchr(path, '/');
	struct buffer *text = &picture->scratch;

	buffer_printf(text, "Flame graph of %s (%s", slash && slash[1] ? slash + 1 : path,
		      data_set_name(query->data));
	if (tree->traits & TRAIT_ALLOCATIONS)
		buffer_printf(text, ", %s", metric_name(query->metric));
	buffer_printf(text, "), by %s", tree_by_name(settings->by));
	flush_line(picture, "head");
	if (settings->invert)
		buffer_printf(text, "Width is self weight; a function's callers are below it.");
	else if (tree->traits & TRAIT_STACKS)
		buffer_printf(text, "Width is total weight; callees are below their caller.");
	else
		buffer_printf(text, "Functions by namespace, class or file; width is weight.");
	buffer_printf(text, " Shares are of the whole profile, which weighs %s.",
		      figure_count(tree->whole).text);
	flush_line(picture, "note");
	if (settings->by == BY_CALLS)
		put_call_notes(picture, study_call_tree(study, job));
	for (enum pattern_role role = 0; role < PATTERN_ROLES; role++) {
		if (!study_pattern(study, role))
			continue;
		buffer_printf(text, "%s %s", effects[role], query->patterns[role]);
		flush_line(picture, "note");
	}
	if (settings->limit_given && settings->limit != SIZE_MAX) {
		buffer_printf(text, "Only the heaviest stacks are drawn: --limit %zu",
			      settings->limit);
		flush_line(picture, "note");
	}
	picture->y += MARGIN;
}

static void put_tooltip(struct picture *picture, const struct box *box)
{
	struct buffer *out = &picture->body;

	buffer_add(out, TEXT("<title>"));
	if (box_is_frame(box))
		put_text(out, name_of(picture->stacks, box->piece.node), LONGEST_TOOLTIP);
	else if (box->piece.count)
		buffer_printf(out, "%s more frame%s, too narrow to draw",
			      figure_count(box->piece.count).text, plural(box->piece.count));
	else
		buffer_add(out, TEXT("all"));
	buffer_printf(out, "\ntotal %s (", figure_count(box->weight).text);
	put_text(out, text_of(share_text(picture, box->weight).text), LONGEST_TOOLTIP);
	buffer_byte(out, ')');
	if (box_is_frame(box) && !picture->settings->invert) {
		const struct node *node = &picture->stacks->tree->nodes.at[box->piece.node];

		buffer_printf(out, ", self %s%s", figure_count(node->self).text,
			      node->flags & NODE_INLINED ? ", inlined" : "");
	}
	if (box_is_frame(box) && is_recursive(picture->stacks, box->piece.node))
		buffer_add(out, TEXT(", recursive"));
	buffer_add(out, TEXT("</title>"));
}

static void put_box(struct picture *picture, uint32_t index)
{
	const struct box *box = &picture->boxes.all.at[index];
	struct buffer *out = &picture->body;
	struct box_label *label = &picture->label;
	int cells = box_width(&picture->boxes, index);
	int letters = (cells / CELLS_IN_PIXEL - 2 * PADDING) * 10 / LETTER_TENTHS;
	int x = MARGIN * CELLS_IN_PIXEL + box->x;

	/* printf would follow the locale's decimal separator, so half pixels are written by hand.
	 */
	buffer_add(out, TEXT("<g>"));
	put_tooltip(picture, box);
	buffer_printf(out,
		      "<rect class=\"c%d\" x=\"%d.%d\" y=\"%d\" width=\"%d.%d\" height=\"%d\"/>",
		      box_is_frame(box) ? box->colour : BOX_COLOURS, x / 2, x % 2 * 5, picture->y,
		      cells / 2, cells % 2 * 5, ROW_HEIGHT - 1);
	if (letters >= SHORTEST_LABEL) {
		if (box_is_frame(box))
			label_frame(label, &picture->lettering, &picture->boxes, index, letters);
		else if (box->piece.count)
			label_pool(label, box->piece.count, letters);
		else /* It is the first box, so the label is empty. */
			buffer_add(&label->text, TEXT("all"));
		buffer_printf(out, "<text x=\"%d\" y=\"%d\">", x / CELLS_IN_PIXEL + PADDING,
			      picture->y + BASELINE);
		put_text(out, buffer_text(&label->text), letters);
		buffer_add(out, TEXT("</text>"));
	}
	buffer_add(out, TEXT("</g>\n"));
}

static void put_graph(struct picture *picture, struct output *output)
{
	const struct boxes *boxes = &picture->boxes;
	int depth = 0, rows = boxes_rows(boxes);

	for (uint32_t i = 0; depth < MIN(rows, MOST_ROWS) && picture->body.len < MOST_BYTES &&
			     job_step(output->job, "Drawing", i, boxes->all.len);
	     depth++) {
		for (; i < boxes->all.len && boxes->all.at[i].depth == depth; i++)
			put_box(picture, i);
		picture->y += ROW_HEIGHT;
	}
	if (depth == rows)
		return;
	output_note(output, "the graph is too large to draw whole: it ends after %d of %d rows",
		    depth, rows);
	buffer_printf(&picture->scratch,
		      "The graph ends here, after %d of its %d rows. --fold makes it shallower.",
		      depth, rows);
	flush_line(picture, "note");
}

static void add_name(struct picture *picture, uint32_t node, int most)
{
	struct text name = name_of(picture->stacks, node);
	size_t len = letters_fit(name, most);

	escape_bytes(&picture->scratch, text_slice(name, 0, len), true);
	buffer_add(&picture->scratch, len < name.len ? TEXT("…") : TEXT(""));
}

/* A picture in a bug report is often shown without its tooltips, so the paths are listed too. */
static void put_paths(struct picture *picture)
{
	const struct tree *tree = picture->stacks->tree;
	struct buffer *text = &picture->scratch;
	struct hot_paths paths;

	hot_paths_find(&paths, tree, &picture->siblings, siblings_under(&picture->siblings, NONE),
		       LISTED_PATHS);
	picture->y += ROW_HEIGHT;
	put_line(picture, "head", 0,
		 paths.count ? TEXT(" Total  The heaviest frames, with the hottest path from each")
			     : TEXT("There is nothing to draw: the weight is 0."));
	for (size_t i = 0; i < paths.count; i++) {
		struct hot_path path = paths.at[i];
		const struct node *start = &tree->nodes.at[path.start];

		text->len = 0;
		buffer_printf(text, "%6s  ", share_text(picture, start->total).text);
		if (path.is_branch) {
			buffer_add(text, TEXT("  under "));
			add_name(picture, start->parent, LINE_LETTERS / 4);
			buffer_add(text, TEXT(": "));
		}
		add_name(picture, path.start, LINE_LETTERS - 1 - letters_in(buffer_text(text)));
		buffer_add(text, text_of(recursion_remark(&picture->lettering, path.start)));
		spell_path(text, &picture->lettering, tree, path,
			   (struct room){ LINE_LETTERS - letters_in(buffer_text(text)),
					  LINE_LETTERS - PATH_INDENT, PATH_LINES });
		put_lines(picture, "path", PATH_INDENT, buffer_text(text));
	}
}

static void put_file(struct buffer *out, const struct picture *picture)
{
	static const char *const fills[BOX_COLOURS + 1] = { "f4a877", "b5d68f", "f3d577",
							    "98c8e8", "c9b6e4", "dddddd" };
	int width = GRAPH_WIDTH + 2 * MARGIN, height = picture->y + MARGIN;

	buffer_printf(out,
		      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
		      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
		      "viewBox=\"0 0 %d %d\" xml:space=\"preserve\">\n<style>\n"
		      "text { font-family: monospace; font-size: 12px; white-space: pre }\n"
		      ".head { font-weight: bold }\n.note { fill: #555555 }\n"
		      "g rect { stroke: #ffffff; stroke-width: 0.5 }\n"
		      "g:hover rect { stroke: #000000; stroke-width: 1 }\n",
		      width, height, width, height);
	for (size_t i = 0; i < COUNT_OF(fills); i++)
		buffer_printf(out, ".c%zu { fill: #%s }\n", i, fills[i]);
	buffer_printf(out, "</style>\n<rect width=\"%d\" height=\"%d\" fill=\"#ffffff\"/>\n", width,
		      height);
	buffer_add(out, buffer_text(&picture->body));
	buffer_add(out, TEXT("</svg>\n"));
	out->failed |=
		picture->body.failed || picture->scratch.failed || picture->label.text.failed;
}

/* Copies the tree with the weights of the chosen stacks alone. */
static bool keep_chosen(struct tree *kept, const struct stacks *stacks, struct job *job)
{
	const struct tree *tree = stacks->tree;

	*kept = *tree;
	memset(&kept->nodes, 0, sizeof kept->nodes);
	if (!vec_resize(&kept->nodes, tree->nodes.len))
		return job_no_memory(job);
	for (uint32_t i = 0; i < tree_size(tree); i++) {
		kept->nodes.at[i] = tree->nodes.at[i];
		if (!bitset_has(stacks->chosen, i))
			kept->nodes.at[i].self = 0;
	}
	return tree_add_up(kept, job);
}

bool write_svg(struct output *output, const struct stacks *stacks, struct study *study,
	       const struct settings *settings)
{
	struct job *job = output->job;
	struct tree kept; /* It borrows the scopes. */
	struct stacks drawn = *stacks;
	struct picture picture = {
		.stacks = &drawn,
		.settings = settings,
		.lettering = { &drawn, name_of, is_recursive, letters_fit, letters_in, "…", "›" },
		.y = MARGIN,
	};

	drawn.tree = &kept;
	if (keep_chosen(&kept, stacks, job) &&
	    siblings_arrange(&picture.siblings, &kept, NULL, NULL, job) &&
	    boxes_prepare(&picture.boxes, &kept, &picture.siblings, job) &&
	    (boxes_lay_out(&picture.boxes, (struct piece){ NONE }, GRAPH_WIDTH * CELLS_IN_PIXEL) ||
	     job_no_memory(job))) {
		put_caption(&picture, study, job);
		put_graph(&picture, output);
		put_paths(&picture);
		put_file(&output->bytes, &picture);
	}
	vec_free(&kept.nodes);
	siblings_free(&picture.siblings);
	boxes_free(&picture.boxes);
	buffer_free(&picture.label.text);
	buffer_free(&picture.body);
	buffer_free(&picture.scratch);
	return job_ok(job) && buffer_ok(&output->bytes, job);
}
