/* The messages and the progress bar that a command prints on standard error. */
#ifndef PGO_UI_CLI_STDERR_H
#define PGO_UI_CLI_STDERR_H

#include "ui/document/progress.h"

/* Prints one escaped line, after the program's name. */
void print_message(const char *format, ...) PRINTF_LIKE(1);

/* Prints each line of the text as a note. */
void print_notes(struct text notes);

/* Between these calls, slow work draws a progress bar if stderr is a terminal. */
void meter_start(struct pace *pace, struct job *job);
void meter_stop(struct pace *pace, struct job *job);

#endif
