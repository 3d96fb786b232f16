/* The settings that the user chose with options, and may change with keys. */
#ifndef PGO_UI_SESSION_SETTINGS_H
#define PGO_UI_SESSION_SETTINGS_H

#include "src/analysis/study.h"

enum report_format {
	REPORT_TEXT,
	REPORT_CSV,
	REPORT_JSON,
};

/* The trees that --by chooses among. */
enum tree_by {
	BY_INLINING,
	BY_CALLS,
	BY_SCOPES,
	BY_FILES,
	TREE_CHOICES,
};

enum {
	DEFAULT_LIMIT = 20,
	DEFAULT_FAIL_STALE = 5, /* percent, for `check` */
};

/* The values of an option that may be given several times. This is a VEC. */
struct path_list {
	const char **at;
	size_t len, capacity;
};

struct settings {
	const char *profile, *base_profile; /* `base_profile` is NULL for one profile. */
	/* If several profiles are merged into one, these are their paths, of which `profile` is the
	 * first. */
	const char *const *merged;
	size_t merged_count;
	bool merge; /* --merge */
	struct query query;
	bool metric_given;
	enum report_format format;
	size_t limit; /* rows of a report; SIZE_MAX for all */
	bool limit_given;
	const char *sort;
	bool reverse;
	const char *output;
	struct path_list binaries, base_binaries; /* The session frees them. */
	const char *source_dir, *base_source_dir;
	const char *demangler; /* a command, or NULL */

	bool counts;  /* --counts, `%`: weights as counts, not shares */
	bool grouped; /* --group, `o`: functions by short name, contexts by site, scopes by file */
	bool invert, hot_path;
	size_t depth;    /* how many levels of a tree are printed; 0 for all */
	enum tree_by by; /* --by, `t`. Read it through session_tree(). */
	bool by_given;
	const char *function; /* of `show` */
	size_t trace;         /* from 1; 0 if not given */
	bool all, check;      /* names */

	const char *statuses; /* --status, as typed */
	bool exact_match;
	double fail_under, fail_stale; /* percentages; negative if not given */

	const char *export_to;
	unsigned llvm;
	bool compress, md5, lossy;
};

/* Whether an overlap, from 0 to 1, is below --fail-under. */
static inline bool overlap_fails(const struct settings *settings, double overlap)
{
	return overlap < settings->fail_under / 100;
}

/* Whether the share of a profile that a compiler would ignore, from 0 to 1, passes --fail-stale. */
static inline bool staleness_fails(const struct settings *settings, double share)
{
	return settings->fail_stale >= 0 && share > settings->fail_stale / 100;
}

#endif
