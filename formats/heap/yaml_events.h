/* Reads YAML of a known shape, one value at a time.
 * Errors go to the job and name the line. After the first error, every loop ends. */
#ifndef PGO_FORMATS_HEAP_YAML_EVENTS_H
#define PGO_FORMATS_HEAP_YAML_EVENTS_H

#include <yaml.h>

#include "src/base/job.h"
#include "src/base/text.h"

struct events {
	yaml_parser_t parser;
	yaml_event_t event; /* what comes next */
	struct text source;
	size_t count;
	struct job *job;
};

/* Call events_close() even after a failure. */
bool events_open(struct events *e, struct text source, struct job *job);
void events_close(struct events *e);
bool events_advance(struct events *e);
/* Fail as "cut short" if the input ends here, and as "damaged" otherwise. Returns false. */
bool events_fail(struct events *e, const char *format, ...) PRINTF_LIKE(2);

/* Skip the next value if it is blank. Returns whether it was. */
bool events_skip_blank(struct events *e);

/* Loop over a list with: for (bool more = events_list(e); more; more = events_item(e)). */
bool events_list(struct events *e);
bool events_item(struct events *e);

/* Set the first three members. */
struct mapping {
	const char *const *keys;
	size_t key_count;
	uint32_t required; /* a bit for each key */
	uint32_t seen;
	size_t key; /* the index of the key whose value comes next */
};

/* Loop over a mapping with while (events_key(e, &mapping)), and read the value in the body. */
bool events_key(struct events *e, struct mapping *mapping);

/* Returns the next value, followed by a NUL, without consuming it. events_advance() does that. */
struct text events_peek_text(struct events *e);
uint64_t events_number(struct events *e, uint64_t largest);
bool events_flag(struct events *e);

#endif
