#include "tests/robust/allocator.h"

#include <errno.h>
#include <stdatomic.h>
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
DECLARE_NEXT(void, free, void *);

static atomic_long countdown = -1, balance;
static _Thread_local bool is_test_thread;

/* The sanitizer allocates for itself as each new thread starts, and aborts if that fails. */
#define FAILS_NOW() ((is_test_thread || !asan_malloc) && countdown-- == 0 && (errno = ENOMEM))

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
	void *block = FAILS_NOW() ? NULL : NEXT(malloc)(size);

	balance += block != NULL;
	return block;
}

INTERPOSED void *calloc(size_t nmemb, size_t size)
{
	void *block = FAILS_NOW() ? NULL : NEXT(calloc)(nmemb, size);

	balance += block != NULL;
	return block;
}

INTERPOSED void *realloc(void *ptr, size_t size)
{
	void *block = FAILS_NOW() ? NULL : NEXT(realloc)(ptr, size);

	balance += block && !ptr;
	return block;
}

INTERPOSED void free(void *ptr)
{
	balance -= ptr != NULL;
	NEXT(free)(ptr);
}
