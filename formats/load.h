/* Loads a profile from a path or from memory, or merges several into one. */
#ifndef PGO_FORMATS_LOAD_H
#define PGO_FORMATS_LOAD_H

#include "src/model/merge/merge.h"

struct binary;

enum wanted_kind {
	WANT_ANY_KIND,
	WANT_INSTRUMENTATION,
	WANT_SAMPLES,
};

/* All zeros are the defaults. */
struct load_options {
	struct binary *binary; /* the profiled program, or NULL */
	/* Map the file instead of copying it. The caller must handle SIGBUS if the file shrinks. */
	bool map;
	bool lossy; /* read what survives of a raw file that is cut short */

	/* The rest applies when files are merged. */
	struct binary *heap_binary;  /* the program of raw heap profiles, if it is not `binary` */
	struct file_identity output; /* a directory does not count the file that is being written */
	const struct trace_limits *trace_limits; /* NULL for 100 traces of any length */
	enum wanted_kind kind;                   /* files of another kind are skipped */
	/* Count a file again for each input that leads to it, and return an empty profile if every
	 * file is skipped. */
	bool like_llvm;
};

struct load_input {
	const char *path;
	uint64_t weight;
};

/* Load a file, a directory or an archive of profiles, or "-" for stdin. Free the result with
 * profile_free(). Returns NULL on failure; the job's message does not repeat the path. The code is
 * PGO_ERR_FORMAT only for a file that is no profile at all: an empty one is PGO_ERR_TRUNCATED. */
struct pgo_profile *profile_load(const char *path, const struct load_options *options,
				 struct job *job);

/* Load a profile from bytes in memory, which are copied. */
struct pgo_profile *profile_load_bytes(struct text bytes, const struct load_options *options,
				       struct job *job);

/* Merge any number of such inputs. A profile that is unreadable, or of another kind than the rest,
 * gets a "skipped-file" warning, and other files in a directory or an archive are passed over. If
 * there are several inputs, an error names the one that it is about. */
struct pgo_profile *profile_load_merged(const struct load_input *inputs, size_t count,
					const struct load_options *options, struct job *job);

/* Returns the identity of a regular file, or zeros. "-" stands for the descriptor `dash`. */
struct file_identity identity_of_path(const char *path, int dash);

#endif
