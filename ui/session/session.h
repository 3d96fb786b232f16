/* A session holds the open profiles, called sides, and the settings that they are seen under. */
#ifndef PGO_UI_SESSION_SESSION_H
#define PGO_UI_SESSION_SESSION_H

#include "formats/recover_names.h"
#include "src/base/buffer.h"
#include "src/compare/comparison.h"
#include "ui/session/settings.h"

struct side {
	char *path;
	struct path_list binaries; /* It does not own them. */
	const char *source_dir;    /* or NULL */
	struct binary *binary;     /* the first of them, or NULL */
	struct pgo_profile *profile;
	struct study *study;
	struct recovery recovery;
	/* Whether the functions that only the binary has count as not run, and the size of the name
	 * table with theirs. */
	bool counts_omitted;
	size_t name_count;
	/* While a binary is being attached, the last of the two sides to close frees the profile.
	 */
	struct side *shares_profile_with;
	/* The paths of the profiles that are merged into it, which `path` then only describes. */
	const char *const *merged;
	size_t merged_count;
	bool lossy;                  /* It opens what survives of a cut file. */
	struct file_identity output; /* the file that a directory does not count */
};

struct session {
	struct settings settings;
	struct side *shown; /* the only profile, or the new one of two */
	struct side *base;  /* NULL unless two are compared */
	struct comparison *comparison;
	bool browsing;            /* else it prints a report */
	unsigned version;         /* changes with the settings, so that views are built again */
	struct buffer message;    /* for the status line, until the next key */
	char names_warning[400];  /* about --demangler, or the lack of it; "" if there is none */
	struct arena typed_paths; /* those that the settings and the sides point to */
};

/* Loads the profile that the paths in `source` name. On failure it returns NULL, and the message
 * names the file. */
struct side *side_open(const struct side *source, bool may_map, struct job *job);
/* Returns a side with the same profile and other binaries, or NULL on failure. The profile is not
 * read again, and the old side stays usable. The paths must outlive the new side. */
struct side *side_with_binary(struct side *old, struct path_list binaries, struct job *job);
void side_close(struct side *side);
/* Whether the profile holds a data set with this trait, chosen or not. */
bool side_has(const struct side *side, enum trait trait);
/* Whether it has allocations that cannot be weighed by this metric. `side` may be NULL. */
bool side_lacks_metric(const struct side *side, enum metric metric);
/* Returns false for standard input and other pipes. */
bool side_can_reload(const struct side *side);
/* Returns the last part of its path. */
const char *side_title(const struct side *side);

/* Loads the profiles that the settings name, and checks that they have the data asked for. */
bool session_open(struct session *session, struct job *job);
/* Takes ownership of these sides, and closes those that are no longer used. `base` may be NULL. */
bool session_show(struct session *session, struct side *base, struct side *shown, struct job *job);
/* Passes the names of the sides that are not yet shown through --demangler. Any may be NULL. */
bool session_demangle(struct session *session, struct side *base, struct side *shown,
		      struct job *job);
/* Call it after changing the settings. */
bool session_changed(struct session *session, struct job *job);
void session_say(struct session *session, const char *format, ...) PRINTF_LIKE(2);
/* Says the first error of either side, or else why the binary gives the counters no lines, or else
 * the first warning that is not quiet. */
void session_announce_findings(struct session *session);
/* Returns a sentence about --merge if two raw files of one program are compared, or else NULL. */
const char *session_merge_note(const struct session *session);
/* Returns the side that a name belongs to. */
struct side *session_side_of(const struct session *session, struct name_ref name);
void session_close(struct session *session);

#endif
