/* Lists every option, with the setting that it fills and the commands that take it. */
#include "ui/cli/option_table.h"

#include "src/base/number.h"

#define AT(member) offsetof(struct invocation, member)
#define SETTING(member) AT(settings.member)
#define ONLY(command) (1U << COMMAND_##command)
#define ANY ((1U << COMMANDS) - 1)
#define VIEWS (ANY & ~ONLY(EXPORT))
#define PAIRED \
	(ANY & ~(ONLY(TOP) | ONLY(CHECK) | ONLY(CALLS) | ONLY(LINES) | ONLY(NAMES) | ONLY(EXPORT)))
/* These commands weigh functions, frames or lines, and so can fold them. */
#define WEIGHING \
	(ONLY(TOP) | ONLY(TREE) | ONLY(SHOW) | ONLY(LINES) | ONLY(ALLOCS) | ONLY(DIFF) | \
	 ONLY(EXPORT) | ONLY(BROWSE))
#define FILTERING (ANY & ~(ONLY(SHOW) | ONLY(INFO)))
#define WITH_SOURCE (ONLY(SHOW) | ONLY(LINES) | ONLY(BROWSE))
#define EXPORTING (ONLY(EXPORT) | ONLY(BROWSE))

/* clang-format off */
const struct option_entry option_table[] = {
	{ "binary", 0, "FILE", OPTION_PATHS, SETTING(binaries), ANY,
	  "Take names, source lines and calls from the profiled program. Repeat it for "
	  "libraries." },
	{ "source-dir", 0, "DIR", OPTION_STRING, SETTING(source_dir), ANY,
	  "Look for the source files in this folder.", WITH_SOURCE },
	{ "base-binary", 0, "FILE", OPTION_PATHS, SETTING(base_binaries), PAIRED,
	  "Use another program for the BASE profile." },
	{ "base-source-dir", 0, "DIR", OPTION_STRING, SETTING(base_source_dir), PAIRED,
	  "Use another source folder for the BASE profile.", PAIRED & WITH_SOURCE },

	{ "to", 0, "FORMAT", OPTION_STRING, SETTING(export_to), ONLY(EXPORT),
	  "Write text, indexed, binary or extbinary for LLVM; folded, pprof or svg for viewers; "
	  "order for the linker; or lcov for coverage tools.",
	  .words = "text|indexed|binary|extbinary|folded|pprof|svg|order|lcov" },
	{ "llvm", 0, "N", OPTION_RELEASE, SETTING(llvm), EXPORTING,
	  "Write a version of the format that LLVM N reads.", ONLY(EXPORT) },
	{ "compress", 0, NULL, OPTION_FLAG, SETTING(compress), EXPORTING,
	  "Compress the sections of an extbinary file.", ONLY(EXPORT) },
	{ "md5", 0, NULL, OPTION_FLAG, SETTING(md5), EXPORTING,
	  "Store MD5 hashes in place of names, in an extbinary file.", ONLY(EXPORT) },
	{ "by", 0, "inlining|calls|scopes|files", OPTION_CHOICE, SETTING(by),
	  ONLY(TOP) | ONLY(TREE) | ONLY(DIFF) | EXPORTING,
	  "Choose the tree that is shown, or that --fold follows. Scopes are namespaces and "
	  "classes." },
	{ "invert", 0, NULL, OPTION_FLAG, SETTING(invert), ONLY(TREE) | EXPORTING,
	  "Turn the tree bottom-up, so that each function has its callers beneath it." },
	{ "hot-path", 0, NULL, OPTION_FLAG, SETTING(hot_path), ONLY(TREE),
	  "Print only the hottest path." },
	{ "depth", 0, "N", OPTION_SIZE, SETTING(depth), ONLY(TREE),
	  "Print only the first N levels." },
	{ "trace", 0, "N", OPTION_SIZE, SETTING(trace), ONLY(TRACES),
	  "List the functions of trace N, counting from 1." },
	{ "all", 0, NULL, OPTION_FLAG, SETTING(all), ONLY(NAMES) | ONLY(BROWSE),
	  "List the valid names too.", ONLY(NAMES) },
	{ "check", 0, NULL, OPTION_FLAG, SETTING(check), ONLY(NAMES),
	  "Exit with status 1 if any name is broken." },
	{ "fail-under", 0, "PERCENT", OPTION_PERCENT, SETTING(fail_under),
	  ONLY(DIFF) | ONLY(BROWSE), "Exit with status 1 if the profiles overlap by less.",
	  ONLY(DIFF) },
	{ "fail-stale", 0, "PERCENT", OPTION_PERCENT, SETTING(fail_stale),
	  ONLY(CHECK) | ONLY(DIFF) | ONLY(BROWSE),
	  "Exit with status 1 if the compiler would ignore more of the old profile. For check, "
	  "the default is 5.", ONLY(CHECK) | ONLY(DIFF) },
	{ "status", 0, "LIST", OPTION_STRING, SETTING(statuses),
	  ONLY(DIFF) | ONLY(ALLOCS) | ONLY(TRACES) | ONLY(BROWSE),
	  "When comparing, keep only the rows that are same, changed, stale, shifted, renamed, "
	  "new or gone. Separate several with commas.",
	  .words = "same|changed|stale|shifted|renamed|new|gone" },
	{ "match", 0, "loose|exact", OPTION_EITHER, SETTING(exact_match), PAIRED,
	  "When comparing, pair up renamed functions too (the default), or only equal names.",
	  PAIRED & ~ONLY(INFO) },
	{ "merge", 0, NULL, OPTION_FLAG, SETTING(merge), ANY & ~ONLY(DIFF),
	  "Merge two profiles instead of comparing them.", PAIRED & ~ONLY(DIFF) },

	{ "filter", 0, "REGEX", OPTION_STRING, SETTING(query.patterns[PATTERN_FILTER]), ANY,
	  "Keep only the functions whose names match.", FILTERING },
	{ "exclude", 0, "REGEX", OPTION_STRING, SETTING(query.patterns[PATTERN_EXCLUDE]), ANY,
	  "Leave out the functions whose names match.", FILTERING },
	{ "fold", 0, "REGEX", OPTION_STRING, SETTING(query.patterns[PATTERN_FOLD]), ANY,
	  "Give the weight of the functions that match to their callers.", WEIGHING },
	{ "ran", 0, "any|yes|no", OPTION_CHOICE, SETTING(query.ran),
	  ONLY(TOP) | ONLY(TREE) | ONLY(BROWSE),
	  "Keep only the functions that ran, or only those with no count recorded." },
	{ "group", 0, NULL, OPTION_FLAG, SETTING(grouped), ANY,
	  "Add up functions that have one short name, allocations that have one site, or the "
	  "functions of each source file.", WEIGHING & ~(ONLY(SHOW) | ONLY(LINES)) },

	{ "limit", 'n', "N", OPTION_SIZE, SETTING(limit), ANY,
	  "Keep only the first N rows, or all for 0. A report has 20 by default.",
	  ANY & ~ONLY(BROWSE) },
	{ "sort", 0, "COLUMN", OPTION_STRING, SETTING(sort), VIEWS,
	  "Sort by the column that has this JSON key, such as self or name." },
	{ "reverse", 0, NULL, OPTION_FLAG, SETTING(reverse), VIEWS, "Reverse the order." },
	{ "format", 0, "text|csv|json", OPTION_CHOICE, SETTING(format), VIEWS,
	  "Print the report in this format.", VIEWS & ~ONLY(BROWSE) },
	{ "output", 'o', "FILE", OPTION_STRING, SETTING(output), ANY,
	  "Write to a file instead of standard output.", ANY & ~ONLY(BROWSE) },
	{ "counts", 0, NULL, OPTION_FLAG, SETTING(counts), VIEWS,
	  "Show weights as counts instead of percentages.",
	  VIEWS & ~(ONLY(INFO) | ONLY(TRACES) | ONLY(CALLS)) },
	{ "name-form", 0, "short|full|raw", OPTION_CHOICE, SETTING(query.form), ANY,
	  "Show and match names without their parameters (the default), demangled in full, or as "
	  "they are stored.", ANY & ~ONLY(INFO) },
	{ "demangler", 0, "COMMAND", OPTION_STRING, SETTING(demangler), ANY,
	  "Pass the names that pgoview cannot demangle through this program.", ANY & ~ONLY(INFO) },

	{ "data", 0, "counts|cs-counts|samples|heap|traces", OPTION_CHOICE, SETTING(query.data),
	  ANY, "Choose the data to use, if the file holds several kinds.",
	  ANY & ~(ONLY(ALLOCS) | ONLY(INFO)) },
	{ "metric", 0, "bytes|count|cold-bytes|accesses", OPTION_CHOICE, SETTING(query.metric), ANY,
	  "Choose what the allocations of a heap profile are ranked by.", WEIGHING },
	{ "cold-density", 0, "N", OPTION_FLOAT, SETTING(query.thresholds.cold_density), ANY,
	  "A cold allocation has under N accesses per byte per second. The default is 0.05.",
	  WEIGHING },
	{ "cold-lifetime", 0, "SECONDS", OPTION_FLOAT, SETTING(query.thresholds.cold_lifetime), ANY,
	  "A cold allocation also lives at least this long. The default is 200.", WEIGHING },
	{ "hot-density", 0, "N", OPTION_FLOAT, SETTING(query.thresholds.hot_density), ANY,
	  "A hot allocation has over N accesses per byte per second. The default is 1000.",
	  ONLY(SHOW) | ONLY(ALLOCS) | ONLY(BROWSE) },
	{ "lossy", 0, NULL, OPTION_FLAG, SETTING(lossy), ANY,
	  "Go on even if data is lost, because a raw file is cut short or the output format cannot "
	  "hold it." },
	{ "help", 'h', NULL, OPTION_FLAG, AT(help), ANY, "Print this help." },
	{ "version", 0, NULL, OPTION_FLAG, AT(version), ANY, "Print the version.", ONLY(BROWSE) },
};
/* clang-format on */

const size_t option_count = COUNT_OF(option_table);

const char *option_words(const struct option_entry *option)
{
	return option->kind == OPTION_CHOICE || option->kind == OPTION_EITHER ? option->value
									      : option->words;
}
