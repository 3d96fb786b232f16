/* Lists the commands, with the view that each prints and the check that sets its exit status. */
#include "ui/cli/commands.h"

#include "ui/views/check/verdict.h"
#include "ui/views/views.h"

static enum exit_status check_names(const struct session *session, struct job *job)
{
	if (!session->settings.check)
		return EXIT_DONE;

	struct catalog *catalog = study_catalog(session->shown->study);
	const struct matches *matches = study_matches(session->shown->study, job);

	if (!matches || !catalog_judge_all(catalog, job))
		return EXIT_ERROR;
	for (name_id id = 0; id < profile_own_names(session->shown->profile); id++)
		if (matches_keep(matches, id) && catalog_verdict(catalog, id) == VERDICT_BROKEN)
			return EXIT_CHECK_FAILED;
	return EXIT_DONE;
}

static enum exit_status check_comparison(const struct session *session, struct job *job)
{
	const struct settings *settings = &session->settings;

	if (settings->fail_under < 0 && settings->fail_stale < 0)
		return EXIT_DONE;

	const struct pairing *pairing = comparison_pairing(session->comparison, job);

	if (!pairing)
		return EXIT_ERROR;
	return overlap_fails(settings, pairing->overlap) ||
			       staleness_fails(settings, pairing_unusable_share(pairing))
		       ? EXIT_CHECK_FAILED
		       : EXIT_DONE;
}

static enum exit_status check_fitness(const struct session *session, struct job *job)
{
	const struct check *check = study_check(session->shown->study, job);

	if (!check)
		return EXIT_ERROR;
	return findings_count_errors(&check->findings) || is_too_stale(&session->settings, check)
		       ? EXIT_CHECK_FAILED
		       : EXIT_DONE;
}

const struct command commands[COMMANDS] = {
	[COMMAND_TOP] = { "top", "PROFILE", "the heaviest functions", &functions_view },
	[COMMAND_TREE] = { "tree", "[BASE] PROFILE", "inlined frames, calls, scopes or files",
			   &tree_view, &tree_view },
	[COMMAND_CALLS] = { "calls", "PROFILE", "the most frequent call sites", &calls_view },
	[COMMAND_SHOW] = { "show", "[BASE] PROFILE FUNCTION",
			   "all that is known about one function", &function_page, &function_page },
	[COMMAND_LINES] = { "lines", "PROFILE", "the hottest source lines", &lines_view },
	[COMMAND_ALLOCS] = { "allocs", "[BASE] PROFILE", "heap allocation contexts", &heap_view,
			     &paired_heap_view },
	[COMMAND_TRACES] = { "traces", "[BASE] PROFILE", "functions in first-call order",
			     &timeline_view, &paired_timeline_view },
	[COMMAND_NAMES] = { "names", "PROFILE", "badly mangled names", &names_view, NULL,
			    check_names },
	[COMMAND_INFO] = { "info", "[BASE] PROFILE", "format, totals, cutoffs and findings",
			   &info_view, &info_view },
	[COMMAND_CHECK] = { "check", "PROFILE", "whether it is fit to compile with", &check_view,
			    NULL, check_fitness },
	[COMMAND_DIFF] = { "diff", "BASE NEW", "how the functions changed", NULL,
			   &paired_functions_view, check_comparison },
	[COMMAND_EXPORT] = { "export", "--to FORMAT PROFILE", "write it in another format" },
	[COMMAND_MERGE] = { "merge", "-o FILE PROFILE...",
			    "as llvm-profdata merge; see its --help" },
	[COMMAND_BROWSE] = { "", "[BASE] PROFILE", "browse one profile, or two side by side",
			     &functions_view, &paired_functions_view, check_comparison },
};
