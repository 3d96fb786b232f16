/* Tells from the start of a file, compressed or not, whether it is a profile. */
#ifndef PGO_FORMATS_FILE_RECOGNISE_H
#define PGO_FORMATS_FILE_RECOGNISE_H

#include "formats/reader.h"
#include "src/base/limits.h"

enum {
	/* This is enough to recognise a profile, even one that starts with the longest name. */
	START_SIZE = 4 * LIMIT_NAME,
};

/* The text formats have no magic, so other files can resemble them. */
enum likeness {
	LIKE_NO_PROFILE,
	LIKE_AN_EMPTY_FILE,
	LIKE_AN_ARCHIVE,
	/* A line that ends in a time of day reads as sample text that has no samples. */
	LIKE_A_LOG,
	MAYBE_A_PROFILE,
	SURELY_A_PROFILE,
};

/* With LIKE_NO_PROFILE and LIKE_AN_EMPTY_FILE, the job has failed and says why. */
enum likeness likeness_of(struct text start, struct job *job);

/* The bytes must be unpacked. It fails the job, with the reason, if no reader accepts them. */
const struct reader *choose_reader(struct text bytes, struct job *job);
struct text without_byte_order_mark(struct text bytes);

#endif
