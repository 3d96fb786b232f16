/* Writes the shown profile in another format. */
#ifndef PGO_UI_EXPORT_EXPORT_H
#define PGO_UI_EXPORT_EXPORT_H

#include "ui/session/session.h"

/* Lists the formats that suit the shown profile, as --to spells them. It is NULL past the last. */
const char *export_format_name(const struct session *session, size_t index);

/* Writes to `path`, or to stdout if that is NULL. It adds a line to `notes` for each thing that the
 * format drops without harm, or that --lossy let it drop. */
bool export_profile(struct session *session, const char *format, const char *path,
		    struct buffer *notes, struct job *job);

#endif
