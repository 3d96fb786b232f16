/* Sorts as std::sort does in GNU's C++ library, which LLVM's tools use on Linux.
 *
 * That sort is not stable, and a few of LLVM's results depend on where it leaves equal keys. Use
 * src/base/sort.h for everything else. */
#ifndef PGO_BASE_INTROSORT_H
#define PGO_BASE_INTROSORT_H

#include "src/base/sort.h"

void introsort(struct sort_item *items, size_t count);

#endif
