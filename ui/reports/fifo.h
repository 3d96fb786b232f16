/* Output to a FIFO waits for as long as its reader likes. This stream lets a job cancel the wait.
 */
#ifndef PGO_UI_REPORTS_FIFO_H
#define PGO_UI_REPORTS_FIFO_H

#include <stdio.h>

#include "src/base/job.h"

/* Returns NULL with errno set, or if the job is cancelled. The path and the job must outlive the
 * stream. A failed write fails the job, and later output is discarded. */
FILE *fifo_open(const char *path, struct job *job);

#endif
