/* The parsed command line. The same table of options drives the parser and --help. */
#ifndef PGO_UI_CLI_OPTIONS_H
#define PGO_UI_CLI_OPTIONS_H

#include <stdio.h>

#include "ui/cli/commands.h"

struct invocation {
	enum command_id command;
	struct settings settings;
	bool help, version;
	bool wants_report; /* an option was given that only a report can obey */
};

/* The result points into argv, which it reorders. */
bool parse_arguments(int argc, char **argv, struct invocation *invocation, struct job *job);
void print_help(FILE *stream);
/* `letter` is 0 and `value` is NULL if the option has none. */
void print_option_help(FILE *stream, char letter, const char *name, const char *value,
		       const char *help);

#endif
