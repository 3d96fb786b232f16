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

/* clang-format off */
const struct command commands[COMMANDS] = {
	[COMMAND_TOP] = { "top", "PROFILE", "List the hottest functions",
		"Lists the functions by their own weight (self), the heaviest first.",
		"top --filter '^parse' app.profdata", &functions_view },
	[COMMAND_TREE] = { "tree", "[BASE] PROFILE",
		"Print the call tree, the inlining tree, or the namespaces or files",
		"Prints the heaviest frames of a tree. With two profiles, it shows how each path "
		"changed. Counters need --binary for a tree of calls or of inlining.",
		"tree --by calls --hot-path app.profdata --binary ./app", &tree_view, &tree_view },
	[COMMAND_CALLS] = { "calls", "PROFILE", "List the most frequent call sites",
		"Lists the call sites, the most frequent first. Counters record only indirect "
		"calls, so pass --binary to get the others.",
		"calls app.profdata --binary ./app", &calls_view },
	[COMMAND_SHOW] = { "show", "[BASE] PROFILE FUNCTION",
		"Show one function's callers, callees, counts and source",
		"Shows all that is known about one function. FUNCTION is a mangled or demangled "
		"name, with or without its outer scopes, or a GUID.",
		"show app.profdata main --binary ./app", &function_page, &function_page },
	[COMMAND_LINES] = { "lines", "PROFILE", "List the hottest source lines",
		"Lists the source lines of the whole program, the hottest first. Counters need "
		"--binary with the instrumented program, built with -g.",
		"lines app.profdata --binary ./app", &lines_view },
	[COMMAND_ALLOCS] = { "allocs", "[BASE] PROFILE", "List the allocations of a heap profile",
		"Lists the call stacks that allocate in a MemProf profile, with their sizes and "
		"lifetimes, and whether LLVM counts them as cold.",
		"allocs memprof.profraw --binary ./app", &heap_view, &paired_heap_view },
	[COMMAND_TRACES] = { "traces", "[BASE] PROFILE",
		"List functions in the order of their first calls",
		"Lists the functions of a temporal profile in the order in which they were first "
		"called.",
		"traces app.profdata", &timeline_view, &paired_timeline_view },
	[COMMAND_NAMES] = { "names", "PROFILE", "Find badly mangled names",
		"Checks every function name, and lists the damaged ones. The compiler silently "
		"ignores the data of those functions.",
		"names --check app.afdo", &names_view, NULL, check_names },
	[COMMAND_INFO] = { "info", "[BASE] PROFILE",
		"Show the format, the totals and any problems",
		"Shows the profile's format and version, its totals, the hot and cold thresholds, "
		"and any problems that were found in it.",
		"info app.profdata", &info_view, &info_view },
	[COMMAND_CHECK] = { "check", "PROFILE", "Say whether a profile still fits the code",
		"Says whether the profile is fit to compile with. With --binary naming a new "
		"instrumented build, which need not have run, it says how much of the profile the "
		"compiler would ignore.",
		"check app.profdata --binary ./new-app", &check_view, NULL, check_fitness },
	[COMMAND_DIFF] = { "diff", "BASE NEW", "Compare two profiles, function by function",
		"Says how far two profiles overlap, and lists the functions that account for most "
		"of the difference.",
		"diff old.profdata new.profdata --fail-under 90", NULL, &paired_functions_view,
		check_comparison },
	[COMMAND_EXPORT] = { "export", "--to FORMAT PROFILE", "Convert a profile to another format",
		"Writes the profile in one of LLVM's formats, or for another viewer.",
		"export --to svg app.afdo -o flame.svg" },
	[COMMAND_MERGE] = { "merge", "-o FILE PROFILE...",
		"Merge profiles, as llvm-profdata merge does",
		"Merges profiles as llvm-profdata merge does, and takes its options, with one dash "
		"or two. A PROFILE may also be a directory or an archive. @FILE stands for the "
		"words in that file.",
		"merge -o app.profdata *.profraw" },
	[COMMAND_BROWSE] = { "", "[BASE] PROFILE", "",
		"pgoview shows LLVM's profiles: PGO counters, samples, heap profiles and temporal "
		"traces. A PROFILE is a file, a directory or archive of files to merge, or - for "
		"standard input. If none is named, pgoview opens default.profdata or "
		"default*.profraw. PROGRAM is the profiled program, which gives source lines and "
		"calls. In the browser, ? lists the keys.",
		"./app default.profraw", &functions_view, &paired_functions_view, check_comparison },
};
/* clang-format on */

enum command_id command_named(const char *name)
{
	enum command_id id = 0;

	while (id < COMMAND_BROWSE && strcmp(name, commands[id].name) != 0)
		id++;
	return id;
}
