/* Defines the interface of a reader, and chooses a reader by a file's content. */
#ifndef PGO_FORMATS_READER_H
#define PGO_FORMATS_READER_H

#include "src/model/profile.h"

struct binary;
struct raw_layout;

struct input {
	struct text bytes; /* unpacked, no byte-order mark; lasts as long as the profile */
	struct pgo_profile *profile;
	struct binary *binary; /* the profiled program, or NULL; it may be closed first */
	uint64_t inflate_left; /* how much more the file may unpack to */
	struct job *job;
	const struct names *known_names; /* read from other files and indexed by GUID, or NULL */
	/* Only the raw reader uses these. */
	struct raw_layout *layout; /* to fill, or NULL */
	bool salvage;              /* read what survives of a file that is cut short */
};

struct reader {
	/* Examines only the start, and accepts a file that is cut short after its magic. */
	bool (*recognises)(struct text bytes);
	/* Fills the empty profile, with its format, version, format_name and writers.
	 * On failure the caller frees whatever is there. */
	bool (*read)(struct input *input);
};

extern const struct reader indexed_reader, raw_reader, counter_text_reader;
extern const struct reader sample_binary_reader, gcov_reader, sample_text_reader;
extern const struct reader heap_raw_reader, heap_yaml_reader;

const struct reader *reader_for(struct text bytes);

#endif
