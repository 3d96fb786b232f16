/* Splits the text of a sample profile into tokens.
 * A line means the same wherever it is, so the pieces of a file can be scanned in parallel. */
#ifndef PGO_FORMATS_SAMPLES_READ_TEXT_SCAN_H
#define PGO_FORMATS_SAMPLES_READ_TEXT_SCAN_H

#include "formats/samples/read/common.h"

enum token_kind {
	TOKEN_HEADER,
	TOKEN_INLINED,
	TOKEN_TARGET,
	TOKEN_VTABLE,
	TOKEN_LINE,
	TOKEN_FLAT,
	TOKEN_METADATA,
};

struct token {
	struct text name; /* `at` is NULL for the last two kinds */
	uint64_t count;   /* a total, a count or a checksum */
	union {
		uint64_t head;
		struct location location;
		uint32_t attributes;
	};
	uint32_t hash; /* of the name */
	uint32_t line; /* within the piece */
	uint32_t depth;
	enum token_kind kind;
};

struct piece {
	struct text text;
	VEC(struct token) tokens; /* up to the first error */
	size_t lines;
	struct job job;
};

/* Remove whole lines, about `size` bytes in all, from the start of `rest`, and return them. */
struct text take_piece(struct text *rest, size_t size);
/* `lines_before` is for the error's message only. */
void scan_piece(struct piece *piece, size_t lines_before);
bool looks_like_sample_text(struct text bytes);

#endif
