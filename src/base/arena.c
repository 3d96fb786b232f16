/* Allocates arena memory from a list of blocks that double in size. */
#include "src/base/arena.h"

#include "src/base/number.h"
#include "src/base/vec.h"

enum {
	FIRST_BLOCK = 4 << 10,
	LARGEST_BLOCK = 8 << 20,
};

struct arena_block {
	struct arena_block *previous;
	uint64_t memory[];
};

static char *add_block(struct arena *arena, size_t size)
{
	struct arena_block *block = array_new(1, sizeof *block + size);

	if (!block)
		return NULL;
	block->previous = arena->blocks;
	arena->blocks = block;
	return (char *)block->memory;
}

void *arena_array(struct arena *arena, size_t count, size_t size)
{
	size_t bytes;

	if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
		return NULL;
	bytes = roundup(MAX(bytes, 1), 8);
	if (bytes > arena->left) {
		size_t block_size = MIN(MAX(arena->block_size * 2, FIRST_BLOCK), LARGEST_BLOCK);

		if (bytes > block_size / 4)
			return add_block(arena, bytes);

		char *block = add_block(arena, block_size);

		if (!block)
			return NULL;
		arena->next = block;
		arena->left = arena->block_size = block_size;
	}
	arena->next += bytes;
	arena->left -= bytes;
	return arena->next - bytes;
}

struct text arena_copy(struct arena *arena, struct text text)
{
	char *copy = arena_array(arena, text.len + 1, 1);

	if (copy && text.len)
		memcpy(copy, text.at, text.len);
	return (struct text){ copy, copy ? text.len : 0 };
}

void arena_adopt(struct arena *arena, struct arena *from)
{
	struct arena_block **end = &from->blocks;

	while (*end)
		end = &(*end)->previous;
	*end = arena->blocks;
	arena->blocks = from->blocks;
	*from = (struct arena){ 0 };
}

void arena_free(struct arena *arena)
{
	while (arena->blocks) {
		struct arena_block *previous = arena->blocks->previous;

		free(arena->blocks);
		arena->blocks = previous;
	}
	*arena = (struct arena){ 0 };
}
