/* Provides fixed and growing arrays, which report a lack of memory and never exit. */
#ifndef PGO_BASE_VEC_H
#define PGO_BASE_VEC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

enum {
	CACHE_LINE = 64,
};

/* Returns a zeroed array to release with free(). Returns NULL only on failure, even for count 0. */
void *array_new(size_t count, size_t size);

/* Returns memory to read a file into, which is not zeroed. Release it with free(). */
void *array_for_file(size_t size);

/* Fault the pages in without changing them. Call it from a core that would otherwise be idle. */
void array_prefault(void *memory, size_t size);

/* A VEC is a growing array, and is empty when zeroed. Its length always fits a 32-bit index. */
#define VEC(type) \
	struct { \
		type *at; \
		size_t len, capacity; \
	}

/* These macros return false when memory runs out, and then leave the array as it was. */
#define vec_reserve(vec, more) \
	((vec)->capacity - (vec)->len >= (more) || \
	 vec_grow(&(vec)->at, &(vec)->capacity, (vec)->len, more, sizeof *(vec)->at))
#define vec_push(vec, ...) \
	(vec_reserve(vec, 1) && ((vec)->at[(vec)->len] = (__VA_ARGS__), (vec)->len++, true))
/* New elements are zero. */
#define vec_resize(vec, count) \
	vec_set_length(&(vec)->at, &(vec)->capacity, &(vec)->len, count, sizeof *(vec)->at)

#define vec_last(vec) (&(vec)->at[(vec)->len - 1])
/* An empty array may be NULL, to which C does not allow adding even 0. */
#define vec_end(vec) ((vec)->len ? (vec)->at + (vec)->len : (vec)->at)
#define vec_free(vec) (free((vec)->at), (vec)->at = NULL, (vec)->len = (vec)->capacity = 0)

bool vec_grow(void *at, size_t *capacity, size_t len, size_t more, size_t size);
bool vec_set_length(void *at, size_t *capacity, size_t *len, size_t count, size_t size);

#endif
