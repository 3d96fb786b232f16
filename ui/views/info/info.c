/* The Info tab and the `info` report, which describe the whole file, whatever the patterns. */
#include "formats/counters/releases.h"
#include "src/analysis/reach.h"
#include "ui/document/figures.h"
#include "ui/views/check/findings.h"
#include "ui/views/functions/ran_notes.h"
#include "ui/views/views.h"

/* One profile that is being described. */
struct info {
	struct document *document;
	const struct pgo_profile *profile;
	const char *prefix; /* what its keys start with: "base_" for the base of a comparison */
};

static const char *prefixed(const struct info *info, const char *id)
{
	return id ? document_printf(info->document, "%s%s", info->prefix, id) : NULL;
}

/* Only people see a fact without an id, and only scripts one without a label. */
static void add_fact(const struct info *info, const char *id, const char *label, enum unit unit,
		     struct cell cell)
{
	document_fact(info->document, prefixed(info, id), label, unit, cell);
}

static void add_word(const struct info *info, const char *id, const char *label, const char *word)
{
	add_fact(info, id, word ? label : NULL, UNIT_TEXT, cell_word(word, 0, STYLE_PLAIN));
}

/* People get notes, which wrap. */
static void add_finding_notes(struct view *view, const struct info *info,
			      const finding_list *findings)
{
	if (findings->len)
		document_heading(info->document, "Findings");
	for (size_t i = 0; i < findings->len; i++)
		add_finding_note(view, &findings->at[i], *info->prefix);
}

/* Whether release 1.0 would have listed one of them, and so had their columns in its CSV. */
static bool has_released_finding(const finding_list *findings)
{
	static const char *const released[] = {
		"count-overflow",    "coverage-only",      "crowded-sites",  "cs-only",
		"implausible-count", "mismatched-records", "missing-names",  "no-accesses",
		"no-bitmaps",        "no-build-id",        "no-dwarf",       "no-value-data",
		"nothing-ran",       "other-build",        "partial",        "pseudo-counts",
		"raw-and-indexed",   "several-dumps",      "several-hashes", "skipped-file",
		"unsymbolised",      "wrong-binary",       "wrong-maxima",
	};

	for (size_t i = 0; i < COUNT_OF(released); i++)
		if (findings_find(findings, released[i]))
			return true;
	return false;
}

/* Scripts get rows. */
static void add_finding_rows(const struct info *info, const finding_list *findings)
{
	static const struct column columns[] = {
		{ "warning", .unit = UNIT_TEXT, .audience = FOR_DATA, .value = finding_id_cell },
		{ "severity", .unit = UNIT_WORD, .audience = FOR_DATA, .appended = true,
		  .value = finding_severity_cell },
		{ "message", .unit = UNIT_TEXT, .audience = FOR_DATA,
		  .value = finding_message_cell },
	};

	if (findings->len)
		document_table(info->document,
			       (struct table){ prefixed(info, "warnings"), findings->at,
					       findings->len, COLUMNS(columns), .whole = true,
					       .appended = !has_released_finding(findings) });
}

static void add_list(const struct info *info, const char *id, const char *label,
		     struct buffer *list)
{
	info->document->failed |= list->failed;
	add_word(info, id, label, list->len ? buffer_string(list) : NULL);
	buffer_free(list);
}

static void add_flags(const struct info *info, const struct facts *facts)
{
	struct buffer ids = { 0 };

	for (size_t i = 0; i < facts->flag_count; i++) {
		add_word(info, NULL, i ? "" : "Flags", facts->flags[i]->meaning);
		buffer_printf(&ids, "%s%s", i ? ", " : "", facts->flags[i]->id);
	}
	info->document->failed |= ids.failed;
	add_fact(info, "flags", NULL, UNIT_TEXT, cell_text(buffer_text(&ids)));
	buffer_free(&ids);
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

/* "Version" and "Written by" describe only the newest of the merged files. */
static void add_raw_versions(const struct info *info)
{
	uint32_t versions = info->profile->sources.raw_versions;
	struct buffer list = { 0 };

	if (__builtin_popcount(versions) < 2)
		return;
	for (unsigned version = 0; versions; version++, versions >>= 1)
		if (versions & 1)
			buffer_printf(&list, "%s%u (%s)", list.len ? ", " : "", version,
				      raw_writers(version));
	add_list(info, "raw_versions", "Raw versions", &list);
}

static void add_names(const struct info *info, const struct side *side)
{
	struct recovery recovery = side->recovery;
	struct cell found = cell_count(recovery.found);

	add_fact(info, "names", "Names", UNIT_COUNT, cell_count(profile_own_names(info->profile)));
	add_fact(info, "hashed_names", NULL, UNIT_COUNT, cell_count(recovery.hashed));
	found.text = text_of(document_printf(
		info->document, "%s of the %s that the file holds only as hashes%s",
		figure_count(recovery.found).text, figure_count(recovery.hashed).text,
		side->binary || recovery.found == recovery.hashed
			? ""
			: "; pass --binary to find more"));
	add_fact(info, "names_found", recovery.hashed ? "Names found" : NULL, UNIT_COUNT, found);
}

static void add_file(const struct info *info, const struct side *side, const struct facts *first)
{
	const struct pgo_profile *profile = info->profile;
	bool is_merged = profile->files_merged || profile->files_skipped;

	add_word(info, "file", is_merged ? "Merged from" : "File", side->path);
	add_fact(info, "size", "Size", UNIT_BYTES, cell_count(profile->file_size));
	add_fact(info, "files_merged", is_merged ? "Files merged" : NULL, UNIT_COUNT,
		 cell_count(profile->files_merged));
	add_fact(info, "files_skipped", is_merged ? "Files skipped" : NULL, UNIT_COUNT,
		 cell_count(profile->files_skipped));
	add_word(info, "format", "Format", profile->format_name);
	add_fact(info, "version", profile->version ? "Version" : NULL, UNIT_COUNT,
		 profile->version ? cell_count(profile->version) : (struct cell){ 0 });
	add_word(info, "written_by", "Written by", profile->writers);
	add_raw_versions(info);
	add_flags(info, first);
	add_data_sets(info);
	add_binary_ids(info);
	add_names(info, side);
}

static const struct cutoff *cutoff_of(const struct row *row)
{
	return &((const struct summary *)row->data)->cutoffs[row->item];
}

static struct cell cutoff_cell(const struct row *row)
{
	struct cell cell = cell_printf(row, "%g%%", cutoff_of(row)->per_million / 1e4);

	cell.real = cutoff_of(row)->per_million / 1e6;
	return cell;
}

static struct cell min_count_cell(const struct row *row)
{
	return cell_count(cutoff_of(row)->min_count);
}

static struct cell counts_cell(const struct row *row)
{
	return cell_part(cutoff_of(row)->counts, ((const struct summary *)row->data)->counts);
}

static void add_cutoffs(const struct info *info, const struct summary *summary)
{
	static const struct column columns[] = {
		{ "cutoff", "Cutoff", "A percentage of the sum of all counts", UNIT_FRACTION,
		  .width = 8, .rising = true, .value = cutoff_cell },
		{ "min_count", "Min count",
		  "The counts of at least this value add up to the cutoff", UNIT_COUNT, .width = 18,
		  .value = min_count_cell },
		{ "counts", "Counts", "The number of counts of at least that value", UNIT_COUNT,
		  .width = 12, .value = counts_cell },
		{ "counts_share", "% of counts",
		  "That number, as a percentage of the number of all counts", UNIT_SHARE,
		  .width = 7, .bar = 16, .value = counts_cell },
	};

	document_heading(info->document, "Cutoffs");
	document_table(info->document, (struct table){ prefixed(info, "cutoffs"), summary, CUTOFFS,
						       COLUMNS(columns), .whole = true });
}

static struct cell fact_cell(const struct info *info, const struct fact *fact)
{
	struct cell cell = { .known = !fact->unknown, .count = fact->value };

	if (fact->whole)
		cell.text = text_of(document_printf(
			info->document, "%s of %s (%s)", figure_count(fact->value).text,
			figure_count(fact->whole).text,
			figure_share(share_of(fact->value, fact->whole)).text));
	return cell;
}

/* `heat` is NULL except for the data set that it belongs to. */
static void add_totals(const struct info *info, const struct facts *facts,
		       const struct heat_thresholds *heat)
{
	document_heading(info->document, "%s", facts->title);
	for (const struct fact *fact = facts->list; fact < facts->list + facts->count; fact++)
		add_fact(info, fact->id,
			 fact->unknown || (fact->optional && !fact->value) ? NULL : fact->label,
			 UNIT_COUNT, fact_cell(info, fact));
	if (heat && heat->known) {
		add_fact(info, "hot_threshold", "Hot if at least", UNIT_COUNT,
			 cell_count(heat->hot));
		add_fact(info, "cold_threshold", "Cold if at most", UNIT_COUNT,
			 cell_count(heat->cold));
	}
}

/* Fills `facts` by data set. The sets with counts of their own use the same keys, so only the
 * chosen one gives its totals. The file's flags are those of its first set. */
static bool list_facts(struct study *study, enum data_id first, struct facts *facts,
		       struct job *job)
{
	for (enum data_id id = 0; id < DATA_SETS; id++) {
		const struct data_set *set = study_data_set(study, id);
		bool own_counts = (set->traits & TRAIT_COUNTS) && set->weighed_by == id;

		facts[id].flags_only = id != study_data(study)->weighed_by &&
				       (own_counts || !profile_has(set->profile, id));
		if ((id == first || !facts[id].flags_only) &&
		    !set->kind->list_facts(set, &facts[id], job))
			return false;
	}
	return true;
}

static bool add_side(struct view *view, const struct side *side, const char *title,
		     const char *prefix, size_t *findings, struct job *job)
{
	struct info info = { &view->document, side->profile, prefix };
	struct study *study = side->study;
	enum data_id chosen = study_data(study)->weighed_by;
	enum data_id first = study_data_set(study, profile_first_data(side->profile))->weighed_by;
	struct facts *facts = document_array(info.document, DATA_SETS, sizeof *facts);
	const struct heat_thresholds *heat = facts ? study_heat(study, job) : NULL;
	const struct check *check = heat ? study_check(study, job) : NULL;

	if (!check || !list_facts(study, first, facts, job))
		return false;
	document_heading(info.document, "%s", title);
	add_file(&info, side, &facts[first]);
	add_finding_notes(view, &info, &check->findings);
	add_finding_rows(&info, &check->findings);
	for (enum data_id id = 0; id < DATA_SETS; id++)
		if (!facts[id].flags_only)
			add_totals(&info, &facts[id], id == chosen ? heat : NULL);
	if (study_traits(study) & TRAIT_COUNTERS)
		add_fact(&info, "probably_sparse", NULL, UNIT_FLAG,
			 cell_count(is_probably_sparse(study_data(study))));
	if (!view->session->base)
		note_omitted_functions(info.document, study_data(study));
	if (facts[chosen].summary.counts)
		add_cutoffs(&info, &facts[chosen].summary);
	*findings += check->findings.len;
	return true;
}

static void select_first_link(struct view *view)
{
	for (size_t i = 0; !view->placed && i < view->document.blocks.len; i++) {
		if (view->document.blocks.at[i].link) {
			view->cursor = (struct place){ i, 0 };
			view->placed = true;
		}
	}
}

static bool build(struct view *view, struct job *job)
{
	const struct session *session = view->session;
	size_t findings = 0;

	if ((session->base &&
	     !add_side(view, session->base, "Base profile", "base_", &findings, job)) ||
	    !add_side(view, session->shown, session->base ? "New profile" : "Profile", "",
		      &findings, job))
		return false;
	if (findings)
		document_status(&view->document, "%zu finding%s", findings, plural(findings));
	select_first_link(view);
	return true;
}

static bool is_on_finding(const struct view *view)
{
	return view_is_current(view) && view_link(view).finding;
}

const struct view_ops info_view = {
	.hints = { { ACTION_OPEN, "functions", is_on_finding },
		   { ACTION_PAGE_DOWN, "more" },
		   { ACTION_DATA, "data set" },
		   { ACTION_RELOAD, "reload" },
		   { ACTION_WRITE, "write" } },
	.build = build,
};
