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

const struct option_entry option_table[] = {
	{ "filter", 0, "RE", OPTION_STRING, SETTING(query.patterns[PATTERN_FILTER]), ANY,
	  "keep the functions that match" },
	{ "exclude", 0, "RE", OPTION_STRING, SETTING(query.patterns[PATTERN_EXCLUDE]), ANY,
	  "drop the functions that match" },
	{ "fold", 0, "RE", OPTION_STRING, SETTING(query.patterns[PATTERN_FOLD]), ANY,
	  "charge matching frames to their callers" },
	{ "limit", 'n', "N", OPTION_SIZE, SETTING(limit), ANY, "rows; 20 unless given, 0 for all" },
	{ "sort", 0, "COLUMN", OPTION_STRING, SETTING(sort), VIEWS, "by a column's JSON key" },
	{ "reverse", 0, NULL, OPTION_FLAG, SETTING(reverse), VIEWS, "turn the order around" },
	{ "format", 0, "text|csv|json", OPTION_CHOICE, SETTING(format), VIEWS, "of a report" },
	{ "output", 'o', "FILE", OPTION_STRING, SETTING(output), ANY, "write to a file" },
	{ "name-form", 0, "short|full|raw", OPTION_CHOICE, SETTING(query.form), ANY,
	  "how names are shown and matched" },
	{ "demangler", 0, "COMMAND", OPTION_STRING, SETTING(demangler), ANY,
	  "a program for the names that stay mangled" },
	{ "counts", 0, NULL, OPTION_FLAG, SETTING(counts), VIEWS,
	  "show weights as counts, not shares" },
	{ "group", 0, NULL, OPTION_FLAG, SETTING(grouped), ANY,
	  "by short name, allocation site or file" },
	{ "data", 0, "counts|cs-counts|samples|heap|traces", OPTION_CHOICE, SETTING(query.data),
	  ANY, "which data set, if there are several" },
	{ "metric", 0, "bytes|count|cold-bytes|accesses", OPTION_CHOICE, SETTING(query.metric), ANY,
	  "what a heap context weighs" },
	{ "cold-density", 0, "N", OPTION_FLOAT, SETTING(query.thresholds.cold_density), ANY,
	  "cold: under N accesses a byte a second (0.05)" },
	{ "cold-lifetime", 0, "SECONDS", OPTION_FLOAT, SETTING(query.thresholds.cold_lifetime), ANY,
	  "cold: lives at least this long too (200)" },
	{ "hot-density", 0, "N", OPTION_FLOAT, SETTING(query.thresholds.hot_density), ANY,
	  "hot: over N accesses a byte a second (1000)" },
	{ "binary", 0, "FILE", OPTION_PATHS, SETTING(binaries), ANY,
	  "the profiled program, for names and lines;\nrepeat it for libraries or more programs" },
	{ "source-dir", 0, "DIR", OPTION_STRING, SETTING(source_dir), ANY,
	  "where its sources are now" },
	{ "base-binary", 0, "FILE", OPTION_PATHS, SETTING(base_binaries), PAIRED,
	  "the program of BASE, if it differs" },
	{ "base-source-dir", 0, "DIR", OPTION_STRING, SETTING(base_source_dir), PAIRED,
	  "the sources of BASE, if they differ" },
	{ "by", 0, "inlining|calls|scopes|files", OPTION_CHOICE, SETTING(by),
	  ONLY(TOP) | ONLY(TREE) | ONLY(DIFF) | ONLY(EXPORT) | ONLY(BROWSE),
	  "which tree is shown, folded or exported" },
	{ "invert", 0, NULL, OPTION_FLAG, SETTING(invert), ONLY(TREE) | ONLY(EXPORT) | ONLY(BROWSE),
	  "tree: bottom-up" },
	{ "hot-path", 0, NULL, OPTION_FLAG, SETTING(hot_path), ONLY(TREE),
	  "tree: only the hottest path" },
	{ "trace", 0, "N", OPTION_SIZE, SETTING(trace), ONLY(TRACES),
	  "traces: list trace N, counting from 1" },
	{ "all", 0, NULL, OPTION_FLAG, SETTING(all), ONLY(NAMES) | ONLY(BROWSE),
	  "names: list the good ones too" },
	{ "check", 0, NULL, OPTION_FLAG, SETTING(check), ONLY(NAMES),
	  "names: exit 1 if any is broken" },
	{ "status", 0, "LIST", OPTION_STRING, SETTING(statuses),
	  ONLY(DIFF) | ONLY(ALLOCS) | ONLY(TRACES) | ONLY(BROWSE),
	  "diff: only these, of same, changed, stale,\nshifted, renamed, new and gone" },
	{ "match", 0, "loose|exact", OPTION_EITHER, SETTING(exact_match), PAIRED,
	  "diff: whether similar names are paired" },
	{ "fail-under", 0, "PERCENT", OPTION_PERCENT, SETTING(fail_under),
	  ONLY(DIFF) | ONLY(BROWSE), "diff: exit 1 if the overlap is lower" },
	{ "fail-stale", 0, "PERCENT", OPTION_PERCENT, SETTING(fail_stale),
	  ONLY(CHECK) | ONLY(DIFF) | ONLY(BROWSE), "check (5), diff: exit 1 if more is unusable" },
	{ "to", 0, "FORMAT", OPTION_STRING, SETTING(export_to), ONLY(EXPORT),
	  "export: text, indexed, binary, extbinary,\nfolded, pprof, svg or order" },
	{ "llvm", 0, "N", OPTION_RELEASE, SETTING(llvm), ONLY(EXPORT) | ONLY(BROWSE),
	  "export: in a version that LLVM N reads" },
	{ "compress", 0, NULL, OPTION_FLAG, SETTING(compress), ONLY(EXPORT) | ONLY(BROWSE),
	  "export: compress extbinary" },
	{ "md5", 0, NULL, OPTION_FLAG, SETTING(md5), ONLY(EXPORT) | ONLY(BROWSE),
	  "export: hash the names in extbinary" },
	{ "lossy", 0, NULL, OPTION_FLAG, SETTING(lossy), ONLY(EXPORT) | ONLY(BROWSE),
	  "export: write what fits, report the rest" },
	{ "help", 'h', NULL, OPTION_FLAG, AT(help), ANY, "print this" },
	{ "version", 0, NULL, OPTION_FLAG, AT(version), ANY, "print the version" },
};

const size_t option_count = COUNT_OF(option_table);
