/* Says how far two profiles agree and how much of the base is usable, in sentences and as facts. */
#include "ui/views/compare/header.h"

#include <ctype.h>
#include <math.h>

#include "src/analysis/ranked_rows.h"
#include "src/compare/renaming.h"
#include "ui/document/figures.h"

/* The parts of the base. Their weights add up to its whole. */
enum part {
	USABLE,
	STALE,
	RENAMED,
	GONE,
	PARTS,
};

struct parts {
	uint64_t weights[PARTS], whole;
	unsigned tenths[PARTS]; /* of a percent, rounded so that they add up to 1,000 */
};

const char *compared_title(const struct session *session, enum side_index side)
{
	bool alike = !strcmp(side_title(session->base), side_title(session->shown));

	return alike ? compared_side(session, side)->path
		     : side_title(compared_side(session, side));
}

/* A report prints as many digits as llvm-profdata, so that the two can be compared. */
static const char *score(struct view *view, double share)
{
	if (view->session->browsing)
		return document_printf(&view->document, "%s", figure_share(share).text);
	return document_printf(&view->document, "%.3f%%", share * 100);
}

static void add_fraction(struct document *document, const char *key, bool known, double fraction)
{
	document_fact(document, key, NULL, UNIT_FRACTION,
		      known ? cell_real(fraction) : (struct cell){ 0 });
}

static void add_sides(struct view *view, const struct pairing *pairing)
{
	struct figure (*total)(uint64_t) = view->session->browsing ? figure_compact : figure_count;

	document_note(&view->document, STYLE_PLAIN,
		      "The base is %s (total %s), and the new profile is %s (total %s).",
		      compared_title(view->session, SIDE_BASE),
		      total(pairing->rankings[SIDE_BASE]->whole).text,
		      compared_title(view->session, SIDE_NEW),
		      total(pairing->rankings[SIDE_NEW]->whole).text);
}

/* Returns a clause on the loose overlap, or "" if it would read the same as the exact one. */
static const char *with_renamed(struct view *view, double exact, double loose)
{
	if (!strcmp(score(view, exact), score(view, loose)))
		return "";
	return document_printf(&view->document, ", or %s if renamed functions are matched up",
			       score(view, loose));
}

static bool add_overlap(struct view *view, const struct pairing *pairing, struct job *job)
{
	struct document *document = &view->document;
	bool comparable = similarity_applies(pairing->sets);
	const double *similarity =
		comparable ? comparison_similarity(view->session->comparison, job) : NULL;

	if (comparable && !similarity)
		return false;
	document_note(document, STYLE_BOLD, "The two profiles overlap %s%s.%s",
		      score(view, pairing->overlap),
		      with_renamed(view, pairing->overlap, pairing->loose_overlap),
		      similarity ? document_printf(document, " LLVM rates their similarity %s.",
						   score(view, *similarity))
				 : "");
	add_fraction(document, "overlap", true, pairing->overlap);
	add_fraction(document, "loose_overlap", true, pairing->loose_overlap);
	if (both_have(pairing->sets, TRAIT_SAMPLED))
		add_fraction(document, "llvm_similarity", similarity, similarity ? *similarity : 0);
	return true;
}

/* Returns the list with one more item. `left` is how many items will follow that one. */
static const char *list_more(struct document *document, const char *list, const char *item,
			     size_t left)
{
	return document_printf(document, "%s%s%s", list, !*list ? "" : left ? ", " : " and ", item);
}

static void add_value_overlaps(struct view *view, const struct pairing *pairing)
{
	static const char *const words[VALUE_KINDS][2] = {
		[VALUE_CALL_TARGET] = { "indirect_call_overlap", "indirect-call targets" },
		[VALUE_MEMOP_SIZE] = { "memop_overlap", "memory-operation sizes" },
		[VALUE_VTABLE] = { "vtable_overlap", "vtables" },
	};
	const struct value_overlap *overlaps = pairing->value_overlaps;
	struct document *document = &view->document;
	const char *list = "";
	size_t left = 0;

	for (size_t kind = 0; kind < VALUE_KINDS; kind++)
		left += overlaps[kind].known;
	for (size_t kind = 0; kind < VALUE_KINDS; kind++) {
		add_fraction(document, words[kind][0], overlaps[kind].known, overlaps[kind].share);
		if (overlaps[kind].known)
			list = list_more(document, list,
					 document_printf(document, "%s%s %s", words[kind][1],
							 *list ? "" : " overlap",
							 score(view, overlaps[kind].share)),
					 --left);
	}
	if (*list)
		document_note(document, STYLE_PLAIN, "%c%s.", toupper((unsigned char)*list),
			      list + 1);
}

static struct parts parts_of(const struct pair_totals shown[PAIR_STATUSES], uint64_t whole)
{
	struct parts parts = {
		{ saturating_subtract(whole, unusable_weight(shown)),
		  shown[PAIR_STALE].amounts[SIDE_BASE], shown[PAIR_RENAMED].amounts[SIDE_BASE],
		  shown[PAIR_GONE].amounts[SIDE_BASE] },
		whole,
	};
	double remainders[PARTS];
	unsigned sum = 0;

	for (size_t part = 0; part < PARTS; part++) {
		double exact = share_of(parts.weights[part], whole) * 1000;

		sum += parts.tenths[part] = (unsigned)exact;
		remainders[part] = exact - floor(exact);
	}
	for (; whole && sum < 1000; sum++) {
		size_t largest = 0;

		for (size_t part = 1; part < PARTS; part++)
			if (remainders[part] > remainders[largest])
				largest = part;
		parts.tenths[largest]++;
		remainders[largest] = -1;
	}
	return parts;
}

/* As in figure_share(), rounding never turns "some" into "none", nor "nearly all" into "all". */
static struct figure figure_tenths(unsigned tenths, uint64_t weight, uint64_t whole)
{
	return figure_share(weight && weight < whole ? fmin(fmax(tenths / 1000.0, 1e-4), 0.9999)
						     : share_of(weight, whole));
}

/* Says what a compiler would make of `subject`, which is the base or its matching functions. */
static void add_parts(struct view *view, const struct pairing *pairing, const struct parts *parts,
		      const char *subject)
{
	static const char *const words[PARTS] = { NULL, "stale (hash mismatch)", "renamed",
						  "gone" };
	struct document *document = &view->document;
	uint64_t usable = parts->weights[USABLE], whole = parts->whole;
	/* If the profiles are of different sorts, nothing tells whether a function is stale. */
	bool names_only = pairing->obstacle && !pairing_has_hashes(pairing);
	size_t left = !!parts->weights[STALE] + !!parts->weights[RENAMED] + !!parts->weights[GONE];
	const char *list = "";

	for (enum part part = STALE; part < PARTS; part++)
		if (parts->weights[part])
			list = list_more(document, list,
					 document_printf(document, "%s %s",
							 figure_tenths(parts->tenths[part],
								       parts->weights[part], whole)
								 .text,
							 words[part]),
					 --left);
	if (!whole)
		return;
	if (!*list)
		document_note(document, STYLE_PLAIN,
			      names_only ? "Names match for all of %s."
					 : "The compiler can use all of %s for the new build.",
			      subject);
	else
		document_note(
			document, parts->tenths[USABLE] < 990 ? STYLE_WARNING : STYLE_PLAIN,
			names_only ? "Names match for %s of %s, but not for %s: %s."
				   : "The compiler can use %s of %s and would ignore %s: %s.",
			figure_tenths(parts->tenths[USABLE], usable, whole).text, subject,
			figure_tenths(1000 - parts->tenths[USABLE], whole - usable, whole).text,
			list);
}

static void add_usable_share(struct view *view, const struct pairing *pairing)
{
	static const char *const keys[PARTS] = { "usable_share", "stale_share", "renamed_share",
						 "gone_share" };
	const struct pair_list *list = &pairing->pairs;
	struct parts parts = parts_of(list->shown, list->sides[SIDE_BASE].whole);

	add_parts(view, pairing, &parts, "the base");
	for (size_t part = 0; part < PARTS; part++)
		add_fraction(&view->document, keys[part], parts.whole,
			     share_of(parts.weights[part], parts.whole));
}

static void add_shifted_and_new(struct view *view, const struct pair_list *list)
{
	uint64_t shifted = list->shown[PAIR_SHIFTED].amounts[SIDE_BASE];
	uint64_t added = list->shown[PAIR_NEW].amounts[SIDE_NEW];

	if (shifted)
		document_note(&view->document, STYLE_PLAIN,
			      "In %s of the base, lines have shifted, so samples may be misplaced.",
			      figure_share(share_of(shifted, list->sides[SIDE_BASE].whole)).text);
	if (added)
		document_note(&view->document, STYLE_PLAIN,
			      "Functions that the base lacks make up %s of the new profile.",
			      figure_share(share_of(added, list->sides[SIDE_NEW].whole)).text);
}

static bool add_cause(struct view *view, const struct pairing *pairing, struct job *job)
{
	static const char *const causes[RENAME_CAUSES] = {
		[RENAMED_BY_MANGLING] =
			"their mangling scheme; build both programs with the same one",
		[RENAMED_BY_RUST_HASH] = "their Rust hashes, which change with a function's types, "
					 "its crate's version and features, and the compiler",
		[RENAMED_BY_CODEGEN_UNIT] = "their Rust codegen unit, which any edit can change; "
					    "build both programs with codegen-units = 1",
		[RENAMED_BY_PATH] = "their path prefix",
		[RENAMED_BY_FILE] = "the source file that is part of a static function's name",
		[RENAMED_BY_SPELLING] = "spelling, as between compiler releases or platforms",
		[RENAMED_BY_SUFFIX] = "suffixes that the optimiser adds, such as .llvm.N or .cold",
		[RENAMED_BY_SIGNATURE] = "their parameter or template types",
	};
	const struct matching *matching = comparison_matching(view->session->comparison, job);
	struct renaming renaming;

	if (!matching || !find_renaming(&renaming, pairing, matching, job))
		return false;

	struct text base = renaming.prefixes[SIDE_BASE], new = renaming.prefixes[SIDE_NEW];
	struct parts parts = parts_of(pairing->pairs.shown, pairing->pairs.sides[SIDE_BASE].whole);
	struct figure share =
		figure_tenths(parts.tenths[RENAMED], parts.weights[RENAMED], parts.whole);

	if (base.len || new.len)
		document_note(&view->document, STYLE_PLAIN,
			      "The renamed functions (%s of the base) differ mainly in %s: "
			      "\"%.*s\" became \"%.*s\".",
			      share.text, causes[renaming.cause], TEXT_ARG(base), TEXT_ARG(new));
	else if (renaming.cause)
		document_note(&view->document, STYLE_PLAIN,
			      "The renamed functions (%s of the base) differ mainly in %s.",
			      share.text, causes[renaming.cause]);
	return true;
}

static bool add_matching(struct view *view, const struct pairing *pairing, struct job *job)
{
	struct document *document = &view->document;
	const struct matches *matches[SIDES];
	struct kept_pairs kept;
	double shares[SIDES];

	for (enum side_index side = 0; side < SIDES; side++)
		if (!(matches[side] =
			      study_matches(compared_side(view->session, side)->study, job)))
			return false;
	if (!matches_narrow(matches[SIDE_NEW]))
		return true;
	if (!measure_kept_pairs(&kept, pairing, matches, job))
		return false;
	for (enum side_index side = 0; side < SIDES; side++) {
		shares[side] = share_of(kept.all.amounts[side], pairing->rankings[side]->whole);
		add_fraction(document,
			     document_printf(document, "matching_%s_share", side_word(side)), true,
			     shares[side]);
	}

	struct parts parts = parts_of(kept.shown, kept.all.amounts[SIDE_BASE]);
	bool any = kept.all.amounts[SIDE_BASE] || kept.all.amounts[SIDE_NEW];

	add_fraction(document, "matching_overlap", any, kept.overlap);
	add_fraction(document, "matching_loose_overlap", any, kept.loose_overlap);
	add_fraction(document, "matching_usable_share", parts.whole,
		     share_of(parts.weights[USABLE], parts.whole));
	if (any)
		document_note(document, STYLE_BOLD,
			      "The functions that pass the filter are %s of the base and %s of the "
			      "new profile. By themselves they overlap %s%s.",
			      figure_share(shares[SIDE_BASE]).text,
			      figure_share(shares[SIDE_NEW]).text, score(view, kept.overlap),
			      with_renamed(view, kept.overlap, kept.loose_overlap));
	if (parts.weights[USABLE] < parts.whole)
		add_parts(view, pairing, &parts, "their data");
	return true;
}

/* These shares go by `status`, so a function that is both stale and renamed is in two of them. */
static void add_side_facts(struct document *document, const struct pair_list *list,
			   enum side_index side)
{
	const struct {
		const char *key;
		const struct pair_totals *totals;
	} shares[] = {
		{ "stale", &list->statuses[PAIR_STALE] },
		{ "shifted", &list->statuses[PAIR_SHIFTED] },
		{ "only", &list->statuses[side == SIDE_BASE ? PAIR_GONE : PAIR_NEW] },
		{ "loose", &list->loose },
	};

	document_fact(document, document_printf(document, "%s_total", side_word(side)), NULL,
		      UNIT_COUNT, cell_count(list->sides[side].whole));
	for (size_t i = 0; i < COUNT_OF(shares); i++)
		document_fact(
			document,
			document_printf(document, "%s_%s_share", side_word(side), shares[i].key),
			NULL, UNIT_SHARE,
			cell_part(shares[i].totals->amounts[side], list->sides[side].whole));
}

/* A low screen cuts the header short, so what matters most comes first. */
bool add_comparison_header(struct view *view, const struct pairing *pairing, struct job *job)
{
	add_sides(view, pairing);
	if (!add_overlap(view, pairing, job))
		return false;
	for (enum side_index side = 0; side < SIDES; side++)
		add_side_facts(&view->document, &pairing->pairs, side);
	if (pairing->basis == BASIS_SHARES)
		document_note(&view->document, STYLE_WARNING,
			      "Only each function's share of its profile is compared, because %s.",
			      pairing->obstacle);
	else if (pairing->obstacle)
		document_note(
			&view->document, STYLE_WARNING,
			"Functions are compared as a whole, not counter by counter, because %s.",
			pairing->obstacle);
	add_usable_share(view, pairing);
	if (!add_matching(view, pairing, job) || !add_cause(view, pairing, job))
		return false;
	add_shifted_and_new(view, &pairing->pairs);
	if (both_have(pairing->sets, TRAIT_COUNTERS))
		add_value_overlaps(view, pairing);
	return true;
}
