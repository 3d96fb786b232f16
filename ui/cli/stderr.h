/* What a command says beside its output. */
#ifndef PGO_UI_CLI_STDERR_H
#define PGO_UI_CLI_STDERR_H

#include "ui/document/progress.h"

/* One line, escaped, after the program's name. */
void print_message(const char *format, ...) PRINTF_LIKE(1);

/* A progress bar for slow work, if stderr is a terminal. */
struct meter {
	struct pace pace;
};

void meter_start(struct meter *meter, struct job *job);
void meter_stop(struct meter *meter, struct job *job);

#endif
