/* Writes the sentences that open the `check` report, and its facts. */
#include "ui/views/check/verdict.h"

#include <math.h>

#include "ui/document/figures.h"

/* Rounds one of two shares so that both add up to their total as they are printed. "<0.1%" and
 * ">99.9%" are left alone. */
static double rounded_to_fit(double share, double other)
{
	if (share < 0.001 || share + other > 0.999)
		return share;
	return fmax(round(1000 * (share + other)) - round(1000 * other), 1) / 1000;
}

static void add_shares(struct document *document, const struct check *check)
{
	double stale = share_of(check->weights[STATUS_STALE], check->whole);
	double missing = share_of(check->weights[STATUS_MISSING], check->whole);
	struct figure shown = figure_share(share_of(check_unusable(check), check->whole));

	if (!check_unusable(check))
		document_note(document, STYLE_BOLD, "%s",
			      build_has_hashes(&check->build)
				      ? "The compiler would use all of this profile."
				      : "No function with weight is missing from the binary, but "
					"whether any is stale is unknown.");
	else if (build_has_hashes(&check->build))
		document_note(
			document, STYLE_BOLD,
			"The compiler would ignore %s of this profile: %s stale, %s renamed or "
			"gone.",
			shown.text, figure_share(stale).text,
			figure_share(rounded_to_fit(missing, stale)).text);
	else
		document_note(
			document, STYLE_BOLD,
			"The compiler would ignore at least %s of this profile, whose functions "
			"are renamed or gone. How much more is stale is unknown.",
			shown.text);
}

static void add_lead(struct document *document, const struct check *check, size_t errors)
{
	bool has_shares = check->build.binary && check->whole;

	if (has_shares && (!errors || check_unusable(check)))
		add_shares(document, check);
	if (errors)
		document_note(document, STYLE_BOLD,
			      "Do not compile with this profile: it has %zu error%s.", errors,
			      plural(errors));
	if (!has_shares && check->broken)
		document_note(document, STYLE_BOLD,
			      "The compiler would ignore at least %s of this profile, because "
			      "those functions have broken names.",
			      figure_share(share_of(check->broken, check->whole)).text);
	else if (!has_shares && !errors)
		document_note(document, STYLE_BOLD, "This profile has no errors%s.",
			      check->findings.len ? ", but it has warnings" : " or warnings");
}

static void add_limits(struct view *view, const struct check *check)
{
	const struct settings *settings = &view->session->settings;
	enum file_format format = view->session->shown->profile->format;
	struct document *document = &view->document;

	if (is_too_stale(settings, check))
		document_note(document, STYLE_WARNING,
			      "That is more than the %g%% that --fail-stale allows.",
			      settings->fail_stale);
	if (!check->build.binary)
		document_note(document, STYLE_PLAIN,
			      "Names and hashes were not checked against a build. To check them, "
			      "pass the new build as --binary.");
	else if (!build_has_hashes(&check->build))
		document_note(document, STYLE_WARNING,
			      "Only names were compared, so a stale profile passes this check. "
			      "Hashes were not checked: %s.",
			      check->build.why_no_hashes);
	if (check->unjudged)
		document_note(document, STYLE_PLAIN,
			      "The names of the coldest functions, with %s of the weight, were not "
			      "checked for damage. Run `pgoview names` to check them all.",
			      figure_share(share_of(check->unjudged, check->whole)).text);
	if (format == FORMAT_COUNTER_TEXT || format == FORMAT_HEAP_YAML)
		document_note(document, STYLE_PLAIN,
			      "A compiler reads this kind of profile only in its indexed form. "
			      "Convert it with `pgoview export --to indexed`.");
}

static void add_share(struct document *document, const char *id, bool known, uint64_t part,
		      uint64_t whole)
{
	document_fact(document, id, NULL, UNIT_SHARE,
		      known ? cell_part(part, whole) : (struct cell){ 0 });
}

void add_verdict(struct view *view, const struct check *check)
{
	struct document *document = &view->document;
	size_t errors = findings_count_errors(&check->findings);
	bool compared = check->build.binary && check->whole;

	add_lead(document, check, errors);
	add_limits(view, check);
	document_fact(document, "weight", NULL, UNIT_COUNT, cell_count(check->whole));
	add_share(document, "usable_share", compared,
		  saturating_subtract(check->whole, check_unusable(check)), check->whole);
	add_share(document, "stale_share", compared, check->weights[STATUS_STALE], check->whole);
	add_share(document, "missing_share", compared, check->weights[STATUS_MISSING],
		  check->whole);
	add_share(document, "broken_share", check->whole, check->broken, check->whole);
	document_fact(document, "hashes_checked", NULL, UNIT_FLAG,
		      cell_count(check->build.binary && build_has_hashes(&check->build)));
	document_fact(document, "errors", NULL, UNIT_COUNT, cell_count(errors));
}
