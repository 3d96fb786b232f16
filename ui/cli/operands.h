/* Gives a meaning to the words of a command line that are not options. */
#ifndef PGO_UI_CLI_OPERANDS_H
#define PGO_UI_CLI_OPERANDS_H

#include "ui/cli/options.h"

/* Takes the command off the front of the operands, if they start with one. */
bool read_command(char ***operands, size_t *count, struct invocation *invocation, struct job *job);
/* Sets the profiles, the function and any programs. It reorders the operands. */
bool read_operands(char **operands, size_t count, struct invocation *invocation, struct job *job);

#endif
