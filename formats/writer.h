/* What a writer of LLVM's formats is given, and how it owns up to what it cannot write. */
#ifndef PGO_FORMATS_WRITER_H
#define PGO_FORMATS_WRITER_H

#include "formats/reader.h"
#include "src/base/buffer.h"
#include "src/model/profile.h"

struct output {
	struct pgo_profile *profile; /* not const: a writer may index its names */
	enum data_id data;
	/* By data set, a bitset of the records or contexts to write; NULL for all. */
	const uint64_t *chosen[DATA_SETS];
	unsigned llvm; /* the release that must be able to read it, or 0 */
	bool compress, md5, lossy;

	struct buffer bytes; /* the whole file: nothing is saved until it is complete */
	struct buffer notes; /* one line for each loss */
	struct job *job;
};

bool output_takes(const struct output *output, enum data_id data, size_t record);

/* A lesser loss. */
void output_note(struct output *output, const char *format, ...) PRINTF_LIKE(2);
/* Counts or traces would be lost or misread. If `lossy`, a note and true; else an error. */
bool output_may_lose(struct output *output, const char *format, ...) PRINTF_LIKE(2);

/* Text has no magic, so its first name can make it look like another kind of file. If `reader`
 * would not be chosen for it, put a line that changes nothing before it. */
void output_mark_if_unclear(struct output *output, const struct reader *reader, struct text line);

bool write_counter_text(struct output *output);
bool write_indexed(struct output *output);
bool write_sample_text(struct output *output);
bool write_sample_binary(struct output *output);
bool write_sample_extbinary(struct output *output);
bool write_heap_yaml(struct output *output);

#endif
