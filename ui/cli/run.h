/* The whole program apart from main(), so that tests can run it. */
#ifndef PGO_UI_CLI_RUN_H
#define PGO_UI_CLI_RUN_H

#include "ui/cli/options.h"

/* The caller closes the session, unless the process is about to end anyway. */
enum exit_status run_program(int argc, char **argv, struct session *session);

#endif
