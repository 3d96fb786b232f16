/* The Info tab, and `info`. While comparing, the base's keys start with "base_". */
#include "ui/views/info/info.h"

#include "src/analysis/warnings.h"
#include "ui/document/figures.h"
#include "ui/views/views.h"

const char *info_id(const struct info *info, const char *id)
{
	return id ? document_printf(info->document, "%s%s", info->prefix, id) : NULL;
}

void info_fact(const struct info *info, const char *id, const char *label, enum unit unit,
	       struct cell cell)
{
	document_fact(info->document, info_id(info, id), label, unit, cell);
}

static void add_word(const struct info *info, const char *id, const char *label, const char *word)
{
	info_fact(info, id, word ? label : NULL, UNIT_TEXT, cell_word(word, 0, STYLE_PLAIN));
}

static struct cell warning_id(const struct row *row)
{
	return cell_text(text_of(((const struct warning *)row->data)[row->item].id));
}

static struct cell warning_message(const struct row *row)
{
	return cell_text(((const struct warning *)row->data)[row->item].message);
}

/* People get notes, which wrap; scripts get rows. */
static void add_warnings(const struct info *info)
{
	static const struct column columns[] = {
		{ "warning", .unit = UNIT_TEXT, .audience = FOR_DATA, .value = warning_id },
		{ "message", .unit = UNIT_TEXT, .audience = FOR_DATA, .value = warning_message },
	};
	const struct pgo_profile *profile = info->profile;

	if (!profile->warnings.len)
		return;
	document_heading(info->document, "Warnings");
	for (size_t i = 0; i < profile->warnings.len; i++) {
		struct text message = profile->warnings.at[i].message;

		document_note(info->document, STYLE_WARNING, "%.*s", (int)message.len, message.at);
	}

	struct table *table =
		document_table(info->document, info_id(info, "warnings"), profile->warnings.at,
			       profile->warnings.len, columns, COUNT_OF(columns));

	if (table)
		table->whole = true;
}

static void add_list(const struct info *info, const char *id, const char *label,
		     struct buffer *list)
{
	buffer_ok(list, info->document->job);
	add_word(info, id, label, list->len ? buffer_string(list) : NULL);
	buffer_free(list);
}

static void add_data_sets(const struct info *info)
{
	struct buffer list = { 0 };

	for (enum data_id data = 0; data < DATA_SETS; data++)
		if (profile_has(info->profile, data))
			buffer_printf(&list, "%s%s", list.len ? ", " : "", data_set_name(data));
	add_list(info, "data_sets", "Data sets", &list);
}

static void add_binary_ids(const struct info *info)
{
	struct buffer list = { 0 };

	for (size_t i = 0; i < info->profile->binary_ids.len; i++) {
		struct text id = info->profile->binary_ids.at[i];

		buffer_add(&list, i ? TEXT(", ") : TEXT(""));
		for (size_t at = 0; at < id.len; at++)
			buffer_printf(&list, "%02x", (unsigned char)id.at[at]);
	}
	add_list(info, "binary_ids", "Binary ids", &list);
}

static void add_names(const struct info *info, const struct side *side)
{
	struct recovery recovery = side->recovery;
	struct cell found = cell_count(recovery.found);

	info_fact(info, "names", "Names", UNIT_COUNT,
		  cell_count(names_count(&info->profile->names)));
	info_fact(info, "hashed_names", NULL, UNIT_COUNT, cell_count(recovery.hashed));
	found.text = text_of(document_printf(
		info->document, "%s of the %s that the file holds only as hashes%s",
		figure_count(recovery.found).text, figure_count(recovery.hashed).text,
		side->binary || recovery.found == recovery.hashed ? "" : "; try --binary"));
	info_fact(info, "names_found", recovery.hashed ? "Names found" : NULL, UNIT_COUNT, found);
}

static void add_file(const struct info *info, const struct side *side)
{
	const struct pgo_profile *profile = info->profile;
	bool is_directory = profile->files_merged || profile->files_skipped;

	add_word(info, "file", is_directory ? "Directory" : "File", side->path);
	info_fact(info, "size", "Size", UNIT_BYTES, cell_count(profile->file_size));
	info_fact(info, "files_merged", is_directory ? "Files merged" : NULL, UNIT_COUNT,
		  cell_count(profile->files_merged));
	info_fact(info, "files_skipped", is_directory ? "Files skipped" : NULL, UNIT_COUNT,
		  cell_count(profile->files_skipped));
	add_word(info, "format", "Format", profile->format_name);
	info_fact(info, "version", profile->version ? "Version" : NULL, UNIT_COUNT,
		  profile->version ? cell_count(profile->version) : (struct cell){ 0 });
	add_word(info, "written_by", "Written by", profile->writers);
	info_add_flags(info);
	add_data_sets(info);
	add_binary_ids(info);
	add_names(info, side);
}

static bool add_side(struct view *view, const struct side *side, const char *title,
		     const char *prefix, struct job *job)
{
	struct info info = { &view->document, side->profile, side->study, prefix };

	if (!find_warnings(side->study, job))
		return false;
	document_heading(info.document, "%s", title);
	add_file(&info, side);
	add_warnings(&info);
	return info_add_totals(&info, job);
}

static bool build(struct view *view, struct job *job)
{
	const struct session *session = view->session;

	if ((session->base && !add_side(view, session->base, "Base profile", "base_", job)) ||
	    !add_side(view, session->shown, session->base ? "New profile" : "Profile", "", job))
		return false;

	size_t warnings = session->shown->profile->warnings.len +
			  (session->base ? session->base->profile->warnings.len : 0);

	if (warnings)
		document_status(&view->document, "%zu warning%s", warnings, plural(warnings));
	return true;
}

const struct view_ops info_view = {
	.hints = { { ACTION_PAGE_DOWN, "more" },
		   { ACTION_DATA, "data set" },
		   { ACTION_RELOAD, "reload" },
		   { ACTION_WRITE, "write" } },
	.build = build,
};
