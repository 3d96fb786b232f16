/* Declares what the readers of sample profiles share. */
#ifndef PGO_FORMATS_SAMPLES_READ_COMMON_H
#define PGO_FORMATS_SAMPLES_READ_COMMON_H

#include "formats/reader.h"
#include "src/base/limits.h"
#include "src/model/samples/builder.h"

#define TOO_DEEP "frames nest deeper than the limit of 4,096"

struct sample_builder sample_reading_start(struct input *input);
/* Normalises the set unless the job has failed, and always frees the builder. */
bool sample_reading_finish(struct input *input, struct sample_builder *builder);

/* Parse OFFSET or OFFSET.DISCRIMINATOR. */
bool parse_location(struct text text, struct location *location);

static inline bool is_context(struct text name)
{
	return text_starts_with(name, TEXT("[")) && text_ends_with(name, TEXT("]"));
}

/* Parse a context such as "[main:3 @ parse:7.1 @ next]". The caller checks the depth. */
bool parse_context(struct text context, struct names *names, struct sample_builder *builder,
		   struct record_key *key);

/* Whether the open frames and the record's callers are more than the limit allows. */
static inline bool nests_too_deep(const struct sample_builder *builder)
{
	return builder->open.len + vec_last(&builder->set->records)->caller_count > LIMIT_DEPTH;
}

#endif
