/* The only door to libiberty. */
#ifndef PGO_NAMES_DEMANGLE_H
#define PGO_NAMES_DEMANGLE_H

#include "src/base/buffer.h"
#include "src/names/parts.h"

enum demangle_detail {
	DEMANGLE_ALL,
	DEMANGLE_NO_RETURN_TYPE,
	DEMANGLE_NO_PARAMETERS, /* nor return type */
};

/* Append the C++ or Rust symbol, demangled. False, with nothing appended, if it is of another
 * kind, is refused, or would be too long. Running out of memory marks the buffer. */
bool demangle(const struct name_parts *parts, enum demangle_detail detail, struct buffer *out);

#endif
