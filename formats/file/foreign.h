/* Files that people take for profiles. */
#ifndef PGO_FORMATS_FILE_FOREIGN_H
#define PGO_FORMATS_FILE_FOREIGN_H

#include "src/base/text.h"

/* What the file is and what to do with it, or NULL if it may be a profile. Its start is enough. */
const char *describe_foreign(struct text bytes);

/* Why no reader took the bytes, as far as that can be told. */
const char *describe_unknown(struct text bytes);

#endif
