/* Sorts as std::sort does in GNU's C++ library, which llvm-cov uses on Linux.
 *
 * Up to LLVM 20, llvm-cov numbers the branches of a line in sorted order, and that sort is not
 * stable. The instances of a template tie, so their numbers agree with llvm-cov's only if the sort
 * moves equal keys in the same way. Use src/base/sort.h for everything else. */
#ifndef PGO_BINARY_COVERAGE_INTROSORT_H
#define PGO_BINARY_COVERAGE_INTROSORT_H

#include "src/base/sort.h"

void introsort(struct sort_item *items, size_t count);

#endif
