#include "tests/robust/allocator.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

#define DECLARE_NEXT(type, name, ...) \
	type libc_##name(__VA_ARGS__) __asm__("__libc_" #name); \
	type asan_##name(__VA_ARGS__) __asm__("__interceptor_" #name) __attribute__((weak))
#define NEXT(name) (asan_##name ? asan_##name : libc_##name)
/* The loader allocates before the sanitizer is ready. */
#define INTERPOSED __attribute__((visibility("default"), no_sanitize("address", "undefined")))

DECLARE_NEXT(void *, malloc, size_t);
DECLARE_NEXT(void *, calloc, size_t, size_t);
DECLARE_NEXT(void *, realloc, void *, size_t);
DECLARE_NEXT(void *, memalign, size_t, size_t);
DECLARE_NEXT(void, free, void *);

static atomic_long countdown = -1, balance;
static _Thread_local bool is_test_thread;

static size_t spared_size;

/* The linker marks the ends of the program's own code. */
extern const char code_start[] __asm__("__executable_start"), code_end[] __asm__("etext");

#define IS_SPARED(size) \
	((size) < spared_size && (uintptr_t)__builtin_return_address(0) - (uintptr_t)code_start > \
					 (uintptr_t)code_end - (uintptr_t)code_start)
/* The sanitizer allocates for itself as each new thread starts, and aborts if that fails. */
#define FAILS_NOW(size) \
	((is_test_thread || !asan_malloc) && !IS_SPARED(size) && countdown-- == 0 && \
	 (errno = ENOMEM))

void allocator_spare_libraries(size_t size)
{
	spared_size = size;
}

void allocator_fail_after(long skipped)
{
	is_test_thread = true;
	countdown = skipped;
}

bool allocator_relent(void)
{
	return atomic_exchange(&countdown, -1) < 0;
}

long allocator_balance(void)
{
	return balance;
}

INTERPOSED void *malloc(size_t size)
{
	void *block = FAILS_NOW(size) ? NULL : NEXT(malloc)(size);

	balance += block != NULL;
	return block;
}

INTERPOSED void *calloc(size_t nmemb, size_t size)
{
	void *block = FAILS_NOW(nmemb * size) ? NULL : NEXT(calloc)(nmemb, size);

	balance += block != NULL;
	return block;
}

INTERPOSED void *realloc(void *ptr, size_t size)
{
	void *block = FAILS_NOW(size) ? NULL : NEXT(realloc)(ptr, size);

	balance += block && !ptr;
	return block;
}

INTERPOSED int posix_memalign(void **memptr, size_t alignment, size_t size)
{
	*memptr = FAILS_NOW(size) ? NULL : NEXT(memalign)(alignment, size);
	balance += *memptr != NULL;
	return *memptr ? 0 : ENOMEM;
}

INTERPOSED void free(void *ptr)
{
	balance -= ptr != NULL;
	NEXT(free)(ptr);
}
