/* The commands, for the parser, --help and the dispatcher. */
#ifndef PGO_UI_CLI_COMMANDS_H
#define PGO_UI_CLI_COMMANDS_H

#include "ui/views/view.h"

enum command_id {
	COMMAND_TOP,
	COMMAND_TREE,
	COMMAND_SHOW,
	COMMAND_ALLOCS,
	COMMAND_TRACES,
	COMMAND_NAMES,
	COMMAND_INFO,
	COMMAND_DIFF,
	COMMAND_EXPORT,
	COMMAND_BROWSE,
	COMMANDS,
};

struct command {
	const char *name, *operands, *help;
	/* What it prints for one profile and for two; NULL if it does not take that many. */
	const struct view_ops *single, *paired;
};

extern const struct command commands[COMMANDS];

#endif
