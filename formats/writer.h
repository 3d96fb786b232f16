/* Defines what the writers of LLVM's formats are given, and how they report losses. */
#ifndef PGO_FORMATS_WRITER_H
#define PGO_FORMATS_WRITER_H

#include "formats/reader.h"
#include "src/base/buffer.h"
#include "src/model/profile.h"

/* Text has no magic, so its first name can make it look like another kind of file. If `reader`
 * would not be chosen for it, then `line`, which must have no effect, is put at its start. */
struct text_mark {
	const struct reader *reader;
	struct text line;
};

struct output {
	struct pgo_profile *profile; /* not const: a writer may index its names */
	enum data_id data;
	/* By data set, a bitset of the records or contexts to write; NULL for all. */
	const uint64_t *chosen[DATA_SETS];
	unsigned llvm; /* the release that must be able to read it, or 0 */
	/* The reader is the compiler that wrote the raw files, however old it is. */
	bool for_own_compiler;
	bool compress, md5, lossy;

	/* The file. If it has a drain, text leaves as it is written, so a writer of text reports
	 * what it may lose before it starts. A binary file is held back until it is complete. */
	struct buffer bytes;
	struct text_mark mark;
	struct buffer notes; /* one line for each loss */
	bool lost;           /* some counts or traces are not written, or cannot be right */
	struct job *job;
};

bool output_takes(const struct output *output, enum data_id data, size_t record);

/* Report data that the format drops but no compiler needs, such as binary ids. */
void output_note(struct output *output, const char *format, ...) PRINTF_LIKE(2);
/* Report that counts or traces would be lost or misread. This fails the job unless `lossy`. */
bool output_may_lose(struct output *output, const char *format, ...) PRINTF_LIKE(2);

/* Returns the mark's line if a file that starts so needs it, and otherwise empty text. */
struct text output_mark_for(const struct output *output, struct text start);
/* Insert the mark if it is needed, unless a drain has taken the start and so has seen to that. */
void output_mark_if_unclear(struct output *output);

bool write_counter_text(struct output *output);
bool write_indexed(struct output *output);
bool write_sample_text(struct output *output);
bool write_sample_binary(struct output *output);
bool write_sample_extbinary(struct output *output);
bool write_heap_yaml(struct output *output);

#endif
