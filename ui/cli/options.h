/* The parsed command line. The same table of options drives the parser and --help. */
#ifndef PGO_UI_CLI_OPTIONS_H
#define PGO_UI_CLI_OPTIONS_H

#include <glob.h>

#include "ui/cli/commands.h"

#define usage_error(job, ...) job_fail(job, PGO_ERR_UNSUPPORTED, __VA_ARGS__)

struct invocation {
	enum command_id command;
	struct settings settings;
	bool help, version;
	bool wants_report; /* an option was given that only a report can obey */
	bool wants_usage;  /* there is no profile to browse */
	glob_t found;      /* the default profiles, if none was named; free it with globfree() */
};

/* The result points into argv, which it reorders. */
bool parse_arguments(int argc, char **argv, struct invocation *invocation, struct job *job);

#endif
