/* Paths as they are typed into a prompt. */
#ifndef PGO_UI_BROWSER_PROMPT_PATHS_H
#define PGO_UI_BROWSER_PROMPT_PATHS_H

#include "ui/browser/prompt/prompt.h"

/* Expands ~/, and makes "-" a file's name, not a standard stream. The result lives in `out`. */
const char *typed_path(const char *typed, struct buffer *out);
/* Extend the text as far as all files that start with it agree, and list them if they differ. */
void complete_path(struct prompt *prompt, struct job *job);

#endif
