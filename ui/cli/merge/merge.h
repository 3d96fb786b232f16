/* The `merge` command, which can stand in for llvm-profdata merge. */
#ifndef PGO_UI_CLI_MERGE_MERGE_H
#define PGO_UI_CLI_MERGE_MERGE_H

#include "src/base/job.h"

/* argv[0] is the command's name, and argv[argc] is NULL. */
bool run_merge(int argc, char **argv, struct job *job);

#endif
