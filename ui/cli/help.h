/* Describes the commands and their options, for --help and for completion. */
#ifndef PGO_UI_CLI_HELP_H
#define PGO_UI_CLI_HELP_H

#include <stdio.h>

#include "ui/cli/commands.h"

struct option_help {
	const char *name;
	char letter;       /* or 0 */
	const char *value; /* NULL for a flag */
	const char *words; /* the values that it takes, with | between them; NULL if any will do */
	const char *help;
};

/* Fetches the next option that has an effect on the command. `*at` starts at 0. */
bool next_option_of(enum command_id command, size_t *at, struct option_help *option);

/* The help of COMMAND_BROWSE also lists the commands. */
void print_help(FILE *stream, enum command_id id);
void print_usage(FILE *stream);

#endif
