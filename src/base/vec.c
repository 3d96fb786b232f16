/* Allocates and grows arrays, and asks for huge pages for the large ones. */
#include "src/base/vec.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "src/base/number.h"

enum {
	HUGE_PAGE = 2 << 20,
};

/* Faulting in small pages costs more than parsing a profile does. */
static void *prefer_huge_pages(void *memory, size_t size)
{
#ifdef MADV_HUGEPAGE
	if (memory && size >= 2 * (size_t)HUGE_PAGE) {
		size_t lead = (uintptr_t)memory % (size_t)getpagesize();

		/* Start at the page boundary, because advice on only part of a mapping splits it,
		 * and then realloc() has to copy. */
		madvise((char *)memory - lead, size + lead, MADV_HUGEPAGE);
	}
#endif
	return memory;
}

void *array_new(size_t count, size_t size)
{
	return prefer_huge_pages(calloc(count ? count : 1, size), count * size);
}

/* A large block from malloc() starts 16 bytes into a page, and on AMD's Zen 3 the kernel copies a
 * file to such an address several times more slowly. */
void *array_for_file(size_t size)
{
	void *memory;

	return posix_memalign(&memory, CACHE_LINE, size) ? NULL : prefer_huge_pages(memory, size);
}

void array_prefault(void *memory, size_t size)
{
#ifdef MADV_POPULATE_WRITE
	size_t lead = (uintptr_t)memory % (size_t)getpagesize();

	/* Work in steps, because other threads cannot map or unmap memory during a call. */
	for (size_t done = 0; done + HUGE_PAGE <= size; done += HUGE_PAGE)
		madvise((char *)memory - lead + done, HUGE_PAGE, MADV_POPULATE_WRITE);
#endif
}

bool vec_grow(void *at, size_t *capacity, size_t len, size_t more, size_t size)
{
	size_t most = MIN(SIZE_MAX / 2 / size, NONE - 1);
	void *memory;

	if (more > most - len)
		return false;

	size_t wanted = MIN(most, MAX(len + more, MAX(*capacity * 2, 8)));

	memcpy(&memory, at, sizeof memory);
	memory = prefer_huge_pages(realloc(memory, wanted * size), wanted * size);
	if (!memory)
		return false;
	memcpy(at, &memory, sizeof memory);
	*capacity = wanted;
	return true;
}

bool vec_set_length(void *at, size_t *capacity, size_t *len, size_t count, size_t size)
{
	char *memory;

	if (count > *capacity && !vec_grow(at, capacity, *len, count - *len, size))
		return false;
	memcpy(&memory, at, sizeof memory);
	if (count > *len)
		memset(memory + *len * size, 0, (count - *len) * size);
	*len = count;
	return true;
}
