/* Arrays. Everything here is released with free(), and nothing exits when memory runs out. */
#ifndef PGO_BASE_VEC_H
#define PGO_BASE_VEC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

/* A zeroed array, in huge pages if it is large. NULL only on failure, even for no elements. */
void *array_new(size_t count, size_t size);

/* Fault the pages in now, and change nothing in them. For a core that would otherwise be idle. */
void array_prefault(void *memory, size_t size);

/* A growing array; all zeros is an empty one. It stays short enough for 32-bit indexes. */
#define VEC(type) \
	struct { \
		type *at; \
		size_t len, capacity; \
	}

/* Each is false when memory runs out, and leaves the array as it was. */
#define vec_reserve(vec, more) \
	((vec)->capacity - (vec)->len >= (more) || \
	 vec_grow(&(vec)->at, &(vec)->capacity, (vec)->len, more, sizeof *(vec)->at))
#define vec_push(vec, ...) \
	(vec_reserve(vec, 1) && ((vec)->at[(vec)->len] = (__VA_ARGS__), (vec)->len++, true))
/* New elements are zero. */
#define vec_resize(vec, count) \
	vec_set_length(&(vec)->at, &(vec)->capacity, &(vec)->len, count, sizeof *(vec)->at)

#define vec_last(vec) (&(vec)->at[(vec)->len - 1])
#define vec_free(vec) (free((vec)->at), (vec)->at = NULL, (vec)->len = (vec)->capacity = 0)

bool vec_grow(void *at, size_t *capacity, size_t len, size_t more, size_t size);
bool vec_set_length(void *at, size_t *capacity, size_t *len, size_t count, size_t size);

#endif
