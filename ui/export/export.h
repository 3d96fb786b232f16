/* Writing the shown profile in another format. */
#ifndef PGO_UI_EXPORT_EXPORT_H
#define PGO_UI_EXPORT_EXPORT_H

#include "ui/session/session.h"

/* The formats that suit the shown profile, as --to spells them; NULL past the last. */
const char *export_format_name(const struct session *session, size_t index);

/* To `path`, or to stdout if that is NULL. Adds a line to `notes` for each lesser loss. */
bool export_profile(struct session *session, const char *format, const char *path,
		    struct buffer *notes, struct job *job);

#endif
