/* Recognises files that people mistake for profiles. */
#ifndef PGO_FORMATS_FILE_FOREIGN_H
#define PGO_FORMATS_FILE_FOREIGN_H

#include "src/base/text.h"

/* Returns what the file is and what to do, or NULL if it may be a profile. Its start is enough. */
const char *describe_foreign(struct text bytes);
/* The same, but only for text in UTF-16. */
const char *describe_wide_text(struct text bytes);

/* Explain, as far as possible, why no reader accepted the bytes. */
const char *describe_unknown(struct text bytes);

#endif
