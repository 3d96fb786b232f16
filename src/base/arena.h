/* An arena is memory that never moves and is freed all at once. A zeroed arena is empty. */
#ifndef PGO_BASE_ARENA_H
#define PGO_BASE_ARENA_H

#include "src/base/text.h"

struct arena {
	struct arena_block *blocks;
	char *next;
	size_t left, block_size;
};

/* The array is zeroed and aligned to 8 bytes. Returns NULL only on failure. */
void *arena_array(struct arena *arena, size_t count, size_t size);
/* The copy is followed by a NUL. On failure its `at` is NULL. */
struct text arena_copy(struct arena *arena, struct text text);
/* Transfer all the memory of `from` to `arena`, and leave `from` empty. */
void arena_adopt(struct arena *arena, struct arena *from);
void arena_free(struct arena *arena);

#endif
