/* Output to a FIFO waits for as long as its reader likes, and a write through stdio cannot be
 * cancelled. So the browser writes a temporary file, and then sends that in small steps. */
#ifndef PGO_UI_BROWSER_ACTIONS_PIPE_H
#define PGO_UI_BROWSER_ACTIONS_PIPE_H

#include "src/base/job.h"

/* `write_output` is given the path to write to: that of a temporary file if `path` is a FIFO, or
 * else `path` itself. */
bool write_without_blocking(const char *path,
			    bool (*write_output)(void *context, const char *path, struct job *job),
			    void *context, struct job *job);

#endif
