/* Saves the bytes that a writer has made. */
#ifndef PGO_UI_EXPORT_SAVE_H
#define PGO_UI_EXPORT_SAVE_H

#include "formats/writer.h"
#include "ui/reports/destination.h"

/* Call it before the writer runs, so that a bad path is found early. `binary` names what is written
 * if that is not text, and is otherwise NULL. */
bool save_start(struct destination *destination, const char *path, const char *binary,
		struct job *job);
/* Closes the destination, and keeps the file only if the output's job is still good. */
bool save_finish(struct destination *destination, struct output *output);

#endif
