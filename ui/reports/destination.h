/* Where output goes. A file is written under a temporary name and then renamed, so that a failed
 * or interrupted write leaves the old one whole. A device or a pipe is written directly. */
#ifndef PGO_UI_REPORTS_DESTINATION_H
#define PGO_UI_REPORTS_DESTINATION_H

#include <stdio.h>

#include "src/base/job.h"
#include "src/base/text.h"

struct destination {
	FILE *stream;
	const char *path; /* NULL for stdout */
	char *target, *temporary;
};

bool destination_open(struct destination *destination, const char *path, struct job *job);
bool destination_write(struct destination *destination, struct text bytes, struct job *job);
/* Keeps the output only if the job is still good and every write succeeded. */
bool destination_close(struct destination *destination, struct job *job);
/* Removes the temporary file, if one is open. It is safe in a signal handler. */
void destination_abandon(void);

#endif
