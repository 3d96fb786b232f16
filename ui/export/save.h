/* Saves the bytes of a writer as it makes them. */
#ifndef PGO_UI_EXPORT_SAVE_H
#define PGO_UI_EXPORT_SAVE_H

#include "formats/writer.h"
#include "ui/reports/destination.h"

struct saving {
	struct drain drain;
	struct output *output;
	struct destination destination;
	bool to_terminal;
	/* A binary format goes back to fill in offsets, which a pipe cannot do. It is written to
	 * this file without a name, and copied to the pipe once it is complete. */
	struct destination spool;
};

/* Opens the destination and drains the output's bytes into it. `binary` names what is written if
 * that is not text, and is otherwise NULL. */
bool save_start(struct saving *saving, struct output *output, const char *path, const char *binary);
/* Closes the destination, and keeps the file only if the output's job is still good. */
bool save_finish(struct saving *saving);

#endif
