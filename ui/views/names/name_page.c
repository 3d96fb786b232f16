/* The page of one name: what is wrong with it, its parts, and the places where it occurs. */
#include "ui/views/names/name_page.h"

#include "src/analysis/study.h"
#include "src/names/parts.h"
#include "ui/document/figures.h"
#include "ui/views/page/page.h"

enum {
	LAST_CARET_COLUMN = 56,
	BYTES_AFTER_CARET = 400, /* more than a wide screen shows */
};

struct name_page {
	struct name_uses places;
	struct study *study;
	struct buffer scratch;
};

/* Shows the raw name with a caret under its fault, and cuts the start to keep that in sight. */
static void add_caret(struct document *document, struct text raw, struct judgement judgement)
{
	struct line *name = document_line(document), *caret = document_line(document);
	size_t start = saturating_subtract(judgement.offset, LAST_CARET_COLUMN);
	struct text rest = text_from(raw, judgement.offset);
	unsigned style = verdict_style(judgement.verdict) | STYLE_BOLD;

	if (!name || !caret)
		return;
	while (start < judgement.offset &&
	       ((start && (raw.at[start] & 0xc0) == 0x80) ||
		text_width(text_slice(raw, start, judgement.offset)) > LAST_CARET_COLUMN))
		start++;
	if (start)
		line_puts(name, STYLE_DIM, ellipsis());
	line_add(name, STYLE_HEADING, text_slice(raw, start, judgement.offset));

	int column = name->width;
	const char *words = document_printf(document, "%s: %s", verdict_word(judgement.verdict),
					    reason_word(judgement.reason));
	int before = column - (int)strlen(words) - 1;

	line_add(name, STYLE_WARNING, text_slice(rest, 0, text_fit(rest, BYTES_AFTER_CARET)));
	line_pad_to(caret, before >= 0 ? before : column);
	line_printf(caret, style, before >= 0 ? "%s ^" : "^ %s", words);
	document_note(document, STYLE_PLAIN, "%s", judgement.explanation);
}

static void add_text(struct document *document, const char *label, struct text text)
{
	document_fact(document, NULL, label, UNIT_TEXT, cell_text(text));
}

static void add_part(struct view *view, const char *label, const char *meaning, struct text part)
{
	struct buffer *scratch = &((struct name_page *)view->state)->scratch;

	scratch->len = 0;
	buffer_add(scratch, part);
	buffer_printf(scratch, "%s(%s)", part.len ? "  " : "", meaning);
	add_text(&view->document, label, buffer_text(scratch));
}

static void add_parts(struct view *view, struct text raw)
{
	struct name_parts parts = name_split(raw);
	const char *after_file = parts.file.at ? parts.file.at + parts.file.len + 1 : raw.at;

	if (parts.file.at)
		add_part(view, "File",
			 file_is_codegen_unit(&parts) ? "a Rust codegen unit"
						      : "the source file of a static function",
			 parts.file);
	if (parts.symbol.at > after_file)
		add_part(view, "Mark",
			 *after_file == '\1' ? "tells LLVM to add no prefix"
					     : "a prefix that Mach-O or a block adds",
			 (struct text){ after_file, (size_t)(parts.symbol.at - after_file) });
	add_part(view, "Symbol", parts.symbol.len ? mangling_meaning(parts.mangling) : "none",
		 parts.symbol);
	for (struct suffix suffix; suffix_next(&parts.suffixes, &suffix);)
		add_part(view, "Suffix", suffix.meaning, suffix.text);
}

static void add_demangled(struct view *view, struct text raw, bool bad)
{
	struct buffer *scratch = &((struct name_page *)view->state)->scratch;
	struct name_ref name = view->subject.name;
	struct text reading;

	scratch->len = 0;
	if (bad) {
		name_salvage(raw, scratch);
		reading = buffer_text(scratch);
	} else {
		reading =
			name_with_answer(name_split(raw).symbol,
					 catalog_answer(name.catalog, name.id), NAME_FULL, scratch);
	}
	if (reading.len && reading.at == scratch->at)
		add_text(&view->document, "Demangled", reading);
}

static bool add_suggestion(struct view *view, const struct side *side, struct job *job)
{
	name_id intended = view->subject.intended;
	bool in_binary = view->subject.intended_in_binary;
	struct document *document = &view->document;

	if (intended == NONE)
		return true;

	const struct names *names =
		in_binary ? binary_names(side->binary, job) : &side->profile->names;

	if (!names)
		return false;
	/* The profile's table of names also has those that were taken from the binary. */
	add_part(view, "Did you mean",
		 in_binary || intended >= profile_own_names(side->profile) ? "in the binary"
									   : "in the profile",
		 names_text(names, intended));
	if (!in_binary)
		document_fact(document, NULL, "", UNIT_NAME,
			      cell_name(study_catalog(side->study), intended));
	return true;
}

static const struct name_use *place_of(const struct row *row)
{
	return &((const struct name_page *)row->data)->places.list.at[row->item];
}

static struct cell use_cell(const struct row *row)
{
	static const char *const words[] = {
		[USE_FUNCTION] = "function",       [USE_INLINED] = "inlined in",
		[USE_CALL_TARGET] = "called from", [USE_VTABLE] = "vtable in",
		[USE_CONTEXT] = "context of",      [USE_STACK_FRAME] = "stack frame",
		[USE_TRACE] = "trace entry",
	};
	const struct name_use *place = place_of(row);

	return cell_word(place->function == NONE ? "vtable" : words[place->role], place->role,
			 STYLE_PLAIN);
}

static struct cell data_cell(const struct row *row)
{
	return cell_word(data_set_name(place_of(row)->data), place_of(row)->data, STYLE_DIM);
}

static struct cell count_cell(const struct row *row)
{
	return (struct cell){ .known = place_of(row)->has_count, .count = place_of(row)->count };
}

static struct cell site_cell(const struct row *row)
{
	const struct name_page *page = row->data;
	const struct name_use *place = place_of(row);
	unsigned traits = study_data_set(page->study, place->data)->traits;

	return place->has_site ? cell_printf(row, "%s", figure_site(place->site, traits).text)
			       : (struct cell){ 0 };
}

static struct cell function_cell(const struct row *row)
{
	return cell_name(study_catalog(((const struct name_page *)row->data)->study),
			 place_of(row)->function);
}

/* A copy or a site means something only in the data set that is shown. */
static struct link place_link(const struct row *row)
{
	const struct name_use *place = place_of(row);
	struct link link = { .name = function_cell(row).name };

	if (place->data != study_data(((const struct name_page *)row->data)->study)->id)
		return link;
	return link_to_function(link.name, place->copy, place->has_site ? &place->site : NULL);
}

static const struct column place_columns[] = {
	{ "count", "Count", "The name's weight, calls or number of traces at this place",
	  UNIT_COUNT, .width = 7, .value = count_cell },
	{ "data", "Data", "The data set in which the name occurs", UNIT_WORD, .width = 9,
	  .expendable = 2, .value = data_cell },
	{ "site", "Offset",
	  "The place within the function: a line counted from its first line, a probe or a value "
	  "site",
	  UNIT_TEXT, .width = 7, .expendable = 1, .value = site_cell },
	{ "use", "Occurs as", "How the name is used at this place", UNIT_WORD, .width = 11,
	  .value = use_cell },
	{ "name", "Function", "The function in which the name occurs", UNIT_NAME,
	  .value = function_cell },
};

static void add_places(struct view *view)
{
	struct name_page *page = view->state;

	document_table(&view->document,
		       (struct table){ "places", page, page->places.list.len,
				       COLUMNS(place_columns),
				       .empty = "No function, frame, call or trace has this name.",
				       .link = place_link });
	if (page->places.has_more)
		document_note(&view->document, STYLE_DIM, "Only the first %s places are listed.",
			      figure_count(MOST_USES).text);
}

static void release(struct view *view)
{
	struct name_page *page = view->state;

	vec_free(&page->places.list);
	buffer_free(&page->scratch);
	*page = (struct name_page){ 0 };
}

static bool build(struct view *view, struct job *job)
{
	struct name_page *page = view->state;
	struct name_ref name = view->subject.name;
	const struct side *side = session_side_of(view->session, name);
	struct document *document = &view->document;
	struct text raw = names_text(&side->profile->names, name.id);
	struct judgement judgement = name_judge(raw);

	release(view);
	page->study = side->study;
	if (!study_name_uses(side->study, name.id, &page->places, job))
		return false;
	if (verdict_is_bad(judgement.verdict))
		add_caret(document, raw, judgement);
	if (view->subject.missing_from_binary)
		document_note(document, STYLE_WARNING, "The binary has no function of this name.");
	if (!add_suggestion(view, side, job))
		return false;
	if (raw.at) {
		add_demangled(view, raw, verdict_is_bad(judgement.verdict));
		add_parts(view, raw);
	} else {
		add_part(view, "GUID", "the file holds only this hash of the name",
			 catalog_display(name.catalog, name.id, NAME_RAW));
	}
	add_places(view);
	document_status(document, "%s", verdict_word(judgement.verdict));
	return buffer_ok(&page->scratch, job);
}

static const struct view_ops name_page = {
	.state_size = sizeof(struct name_page),
	.hints = { { ACTION_OPEN, "follow" }, { ACTION_BACK, "back" } },
	.build = build,
	.release = release,
};

struct link name_page_link(const struct audit *audit, struct name_ref name)
{
	const struct suspect *suspect = audit_suspect(audit, name.id);

	return (struct link){ &name_page, name,
			      .missing_from_binary = bitset_has(audit->missing, name.id),
			      .intended_in_binary = suspect && suspect->in_binary,
			      .intended = suspect ? suspect->intended : NONE };
}
