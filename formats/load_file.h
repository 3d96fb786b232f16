/* Loads one file: it reads the bytes, unpacks them and passes them to the right reader. */
#ifndef PGO_FORMATS_LOAD_FILE_H
#define PGO_FORMATS_LOAD_FILE_H

#include "formats/file/content.h"
#include "formats/file/recognise.h"
#include "formats/load.h"

/* Set `options`, and zero what you do not need of the rest. Free it even after a failure. */
struct loaded_file {
	const struct load_options *options;
	/* Other files' names, indexed by GUID. The profile may point to their texts. */
	const struct names *known_names;
	struct raw_layout *layout; /* the raw reader fills it, and it points into the profile */
	/* A file that was found rather than named may be anything, so reading stops at these. */
	bool refuse_archives, refuse_logs;

	enum likeness likeness;
	struct content content;      /* after a success, this is kept only for an archive */
	struct pgo_profile *profile; /* NULL for an archive, and after a failure */
};

/* `path` is "-" for stdin. */
bool load_path(struct loaded_file *file, const char *path, struct job *job);

/* These two are for a caller that fills `content` itself. The first needs only START_SIZE bytes,
 * and fails if the rest is not worth reading. The second takes what it unpacks from `*left`. */
bool load_examine(struct loaded_file *file, struct job *job);
bool load_parse(struct loaded_file *file, uint64_t *left, struct job *job);

void loaded_file_free(struct loaded_file *file);

#endif
