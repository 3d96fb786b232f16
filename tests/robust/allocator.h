/* Linking this puts a malloc() that can fail in front of glibc's or AddressSanitizer's, for the
 * libraries as well. */
#ifndef PGO_TESTS_ROBUST_ALLOCATOR_H
#define PGO_TESTS_ROBUST_ALLOCATOR_H

#include <stdbool.h>
#include <stddef.h>

/* Let `skipped` allocations succeed, and fail the next one only. */
void allocator_fail_after(long skipped);
/* Neither fail nor count what a shared library allocates in blocks below this size. */
void allocator_spare_libraries(size_t size);
/* Fail none from now on. False if the allocation that was to fail never came. */
bool allocator_relent(void);
/* Blocks allocated, less blocks freed. */
long allocator_balance(void);

#endif
