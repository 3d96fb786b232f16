/* Cuts the labels of boxes so that neighbours differ, and shortens paths to the lines they have. */
#include "ui/views/trees/flame/labels.h"

#include <ctype.h>

#include "src/base/escape.h"
#include "src/names/symbols/shorten.h"
#include "ui/document/figures.h"

enum {
	ROOM_FOR_ELLIPSIS = 5,     /* In fewer cells, one more letter says more than an ellipsis, */
	ROOM_FOR_UNDERSCORES = 14, /* and than an underscore at the start of a name. */
	SHORTEST_HEAD = 3,
	SHORTEST_STEP = 8,
	FIRST_STEPS = 10, /* The most that are spelled of a path's start, and of its end. */
	LAST_STEPS = 20,
};

static bool fits(const struct lettering *lettering, struct text text, int width)
{
	return lettering->fit(text, width) == text.len;
}

static int mark_width(const struct lettering *lettering)
{
	return lettering->width(text_of(lettering->ellipsis));
}

static struct text without_scopes(struct text name)
{
	size_t own = 0;

	for (size_t end; (end = scope_end(name, own)) + 2 < name.len;)
		own = end + 2;
	return text_from(name, own);
}

static struct text without_underscores(struct text name)
{
	while (name.len > 1 && name.at[0] == '_')
		name = text_from(name, 1);
	return name;
}

/* The part of a name that a narrow box shows first. */
static struct text core_of(struct text name)
{
	return without_underscores(without_scopes(name));
}

static bool is_continuation(struct text text, size_t at)
{
	return at < text.len && ((unsigned char)text.at[at] & 0xc0) == 0x80;
}

/* Returns where the first character of `a` that differs from `b` starts. */
static size_t first_difference(struct text a, struct text b)
{
	size_t at = 0;

	while (at < a.len && at < b.len && a.at[at] == b.at[at])
		at++;
	while (at && is_continuation(a, at))
		at--;
	return at;
}

static bool starts_word(struct text name, size_t at)
{
	unsigned char before = (unsigned char)name.at[at - 1], here = (unsigned char)name.at[at];

	return (before < 0x80 && !isalnum(before)) || (islower(before) && isupper(here));
}

/* Appends the start of the text, and marks a cut if that leaves the first `needed` bytes. */
static void add_start(struct buffer *out, const struct lettering *lettering, struct text text,
		      size_t needed, int width)
{
	bool marked = !fits(lettering, text, width) && width >= ROOM_FOR_ELLIPSIS &&
		      lettering->fit(text, width - mark_width(lettering)) >= needed;

	if (marked)
		width -= mark_width(lettering);
	buffer_add(out, text_slice(text, 0, lettering->fit(text, width)));
	buffer_add(out, text_of(marked ? lettering->ellipsis : ""));
}

/* Appends as much of the name as fits, with the character at `telling` among it. If that is past
 * the end, another name starts with this one, and its last word tells them apart. */
static void add_around(struct buffer *out, const struct lettering *lettering, struct text name,
		       size_t telling, int width)
{
	if (!telling || lettering->fit(name, width) > MIN(telling, name.len - 1)) {
		add_start(out, lettering, name, telling + 1, width);
		return;
	}

	bool marked = width >= ROOM_FOR_ELLIPSIS;
	size_t from = telling = MIN(telling, name.len - 1);

	if (marked)
		width -= mark_width(lettering);
	while (telling && is_continuation(name, telling))
		from = --telling;
	/* A name that differs at a separator shows the word after it. */
	while (from && !starts_word(name, from) && name.at[from] != '_')
		from--;
	while (from < telling && (is_continuation(name, from) ||
				  from + lettering->fit(text_from(name, from), width) <= telling))
		from++;

	struct text rest = text_from(name, from);
	int spare = fits(lettering, rest, width) ? width - lettering->width(rest) : 0;

	if (marked && spare >= SHORTEST_HEAD)
		buffer_add(out, text_slice(name, 0, lettering->fit(name, spare)));
	buffer_add(out, text_of(marked ? lettering->ellipsis : ""));
	add_start(out, lettering, rest, telling - from + 1, width);
}

/* Appends a name that is too long so that it differs from a rival, which is empty if it has none.
 */
static void add_unlike(struct buffer *out, const struct lettering *lettering, struct text name,
		       struct text rival, int width)
{
	struct text core = core_of(name), own = without_scopes(name);

	if (rival.len && text_equal(own, without_scopes(rival)))
		add_around(out, lettering, name, first_difference(name, rival), width);
	else if (fits(lettering, own, width) || text_equal(core, core_of(rival)))
		add_around(out, lettering, own, 0, width);
	else if (width >= ROOM_FOR_UNDERSCORES)
		add_around(out, lettering, own,
			   own.len - core.len + first_difference(core, core_of(rival)), width);
	else
		add_around(out, lettering, core, first_difference(core, core_of(rival)), width);
}

/* Returns the name of the sibling whose box is the easiest to mistake for this one. */
static struct text closest_sibling(const struct lettering *lettering, const struct boxes *boxes,
				   uint32_t index, struct text name)
{
	const struct box *all = boxes->all.at;
	uint32_t parent = all[index].parent;
	struct text core = core_of(name), closest = { 0 };
	size_t longest = 0;

	for (uint32_t i = parent == NONE ? NONE : all[parent].child;
	     i < boxes->all.len && all[i].parent == parent && box_is_frame(&all[i]); i++) {
		struct text other = lettering->name(lettering->source, all[i].piece.node);
		size_t shared = text_equal(core, core_of(other))
					? core.len + 1 + first_difference(name, other)
					: first_difference(core, core_of(other));

		if (shared > longest && !text_equal(name, other)) {
			longest = shared;
			closest = other;
		}
	}
	return closest;
}

/* Returns the longest end of the name that fits and has one or more whole scopes, or nothing. */
static struct text inner_scopes(const struct lettering *lettering, struct text name, int width)
{
	size_t own = name.len - without_scopes(name).len;

	for (size_t from = 0; (from = scope_end(name, from) + 2) < own;)
		if (fits(lettering, text_from(name, from), width))
			return text_from(name, from);
	return (struct text){ 0 };
}

static void add_name(struct buffer *out, const struct lettering *lettering, struct text name,
		     struct text rival, int width)
{
	struct text inner = inner_scopes(lettering, name, width - mark_width(lettering));

	if (fits(lettering, name, width)) {
		buffer_add(out, name);
	} else if (inner.len && !text_ends_with(rival, inner)) {
		buffer_add(out, text_of(lettering->ellipsis));
		buffer_add(out, inner);
	} else {
		add_unlike(out, lettering, name, rival, width);
	}
}

void label_frame(struct box_label *label, const struct lettering *lettering,
		 const struct boxes *boxes, uint32_t index, int width)
{
	struct text name = lettering->name(lettering->source, boxes->all.at[index].piece.node);
	struct buffer text = { 0 };

	add_name(&text, lettering, name, closest_sibling(lettering, boxes, index, name), width);
	if (text_equal(buffer_text(&text), buffer_text(&label->text)) &&
	    !text_equal(name, label->name)) {
		text.len = 0;
		add_name(&text, lettering, name, label->name, width);
	}
	text.failed |= label->text.failed;
	buffer_free(&label->text);
	*label = (struct box_label){ text, name };
}

void label_pool(struct box_label *label, uint32_t frames, int width)
{
	struct figure count = figure_count(frames);
	int room = width - (int)strlen(count.text);

	label->text.len = 0;
	label->name = TEXT("");
	if (room >= (int)strlen(" more frames"))
		buffer_printf(&label->text, "%s more frame%s", count.text, plural(frames));
	else if (room >= (int)strlen(" more"))
		buffer_printf(&label->text, "%s more", count.text);
	else if (width >= (int)strlen("more"))
		buffer_add(&label->text, TEXT("more"));
}

/* The frames of a path after its start. Those in the middle of a long one are only counted. */
struct steps {
	uint32_t first[FIRST_STEPS], last[LAST_STEPS]; /* each from its own end of the path */
	size_t count;
};

struct speller {
	struct buffer *out;
	const struct lettering *lettering;
	const struct tree *tree;
	struct room room; /* what is left of it */
	struct buffer step;
};

static struct steps steps_of(const struct tree *tree, struct hot_path path)
{
	struct steps steps = { 0 };

	for (uint32_t node = path.end; node != path.start; node = tree->nodes.at[node].parent) {
		memmove(steps.first + 1, steps.first, sizeof steps.first - sizeof node);
		steps.first[0] = node;
		if (steps.count++ < LAST_STEPS)
			steps.last[steps.count - 1] = node;
	}
	return steps;
}

/* Appends the speller's step, and returns whether there was room for it. */
static bool put_step(struct speller *speller)
{
	struct room *room = &speller->room;
	int width = speller->lettering->width(buffer_text(&speller->step)) + (int)strlen(" > ");

	if (width > room->first && room->lines > 1) {
		buffer_byte(speller->out, '\n');
		room->first = room->later;
		room->lines--;
	}
	room->first -= width;
	buffer_printf(speller->out, " %s ", speller->lettering->arrow);
	buffer_add(speller->out, buffer_text(&speller->step));
	return room->first >= 0;
}

/* A scope that the step before has just named is not repeated. */
static struct text step_name(const struct speller *speller, uint32_t node, bool follows_parent)
{
	const struct lettering *lettering = speller->lettering;
	struct text name = lettering->name(lettering->source, node);
	struct text scope =
		lettering->name(lettering->source, speller->tree->nodes.at[node].parent);

	if (follows_parent && text_starts_with(name, scope) && name.len > scope.len + 2 &&
	    text_starts_with(text_from(name, scope.len), TEXT("::")))
		return text_from(name, scope.len + 2);
	return name;
}

/* A name is cut only if it would fill a line, or if `squeezed` lets it take what is left of one. */
static bool put_frame(struct speller *speller, uint32_t node, bool follows_parent, bool squeezed)
{
	const struct lettering *lettering = speller->lettering;
	struct room room = speller->room;
	int width = (squeezed && room.lines == 1 ? room.first : room.later) - (int)strlen(" > ");
	const char *remark = recursion_remark(lettering, node);
	struct buffer name = { 0 };

	/* A newline in a name must not end the line. */
	escape_bytes(&name, step_name(speller, node, follows_parent), true);
	speller->step.len = 0;
	add_name(&speller->step, lettering, buffer_text(&name), TEXT(""),
		 MAX(width - (int)strlen(remark), SHORTEST_STEP));
	buffer_add(&speller->step, text_of(remark));
	speller->step.failed |= name.failed;
	buffer_free(&name);
	return put_step(speller);
}

/* Appends `kept` of the steps, most of them from the end, and returns whether they fit. */
static bool put_steps(struct speller *speller, const struct steps *steps, size_t kept)
{
	size_t first = kept * FIRST_STEPS / (FIRST_STEPS + LAST_STEPS);
	bool room = true;

	for (size_t i = 0; room && i < first; i++)
		room = put_frame(speller, steps->first[i], true, false);
	if (room && kept < steps->count) {
		speller->step.len = 0;
		buffer_printf(&speller->step, "(%s more)", figure_count(steps->count - kept).text);
		room = put_step(speller);
	}
	for (size_t i = kept - first; room && i-- > 0;)
		room = put_frame(speller, steps->last[i],
				 kept == steps->count || i + 1 < kept - first, kept == 1);
	return room;
}

int spell_path(struct buffer *out, const struct lettering *lettering, const struct tree *tree,
	       struct hot_path path, struct room room)
{
	struct steps steps = steps_of(tree, path);
	struct speller speller = { out, lettering, tree, room };
	size_t start = out->len;

	for (size_t kept = MIN(steps.count, FIRST_STEPS + LAST_STEPS) + 1;
	     kept-- > 0 && !put_steps(&speller, &steps, kept);) {
		out->len = start;
		speller.room = room;
	}
	out->failed |= speller.step.failed;
	buffer_free(&speller.step);
	return 1 + room.lines - speller.room.lines;
}
