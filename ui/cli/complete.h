/* Tells the scripts in completions/ what may come next on a command line. */
#ifndef PGO_UI_CLI_COMPLETE_H
#define PGO_UI_CLI_COMPLETE_H

#include <stdio.h>

/* Only those scripts use it, so its output may change from release to release. */
#define COMPLETE_COMMAND "__complete"

/* The last of the words, of which there is at least one, is the one to complete. The first line of
 * output says what the shell should add by itself: "files", "folders", "programs" or "nothing".
 * Each further line is a whole word that could take the last one's place, a tab and its meaning. */
void print_completions(FILE *stream, char **words, size_t count);

#endif
