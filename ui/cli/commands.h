/* The commands, for the parser, --help and the dispatcher. */
#ifndef PGO_UI_CLI_COMMANDS_H
#define PGO_UI_CLI_COMMANDS_H

#include "ui/views/view.h"

enum command_id {
	COMMAND_TOP,
	COMMAND_TREE,
	COMMAND_CALLS,
	COMMAND_SHOW,
	COMMAND_LINES,
	COMMAND_ALLOCS,
	COMMAND_TRACES,
	COMMAND_NAMES,
	COMMAND_INFO,
	COMMAND_CHECK,
	COMMAND_DIFF,
	COMMAND_EXPORT,
	COMMAND_MERGE, /* it has its own options, in ui/cli/merge/ */
	COMMAND_BROWSE,
	COMMANDS,
};

enum exit_status {
	EXIT_DONE,
	EXIT_CHECK_FAILED,
	EXIT_ERROR,
};

struct command {
	const char *name, *operands;
	const char *summary, *description, *example;
	/* The view for one profile and for two. NULL if the command does not take that many. */
	const struct view_ops *single, *paired;
	/* Decides the exit status once the report is printed. It may be NULL. */
	enum exit_status (*check)(const struct session *session, struct job *job);
};

#define HELP_COMMAND "help"

extern const struct command commands[COMMANDS];

/* Returns COMMAND_BROWSE if there is no such command. */
enum command_id command_named(const char *name);

#endif
