/* Reads the lists of names in raw and indexed profiles, stored as plain or compressed chunks. */
#ifndef PGO_FORMATS_COUNTERS_NAME_BLOB_H
#define PGO_FORMATS_COUNTERS_NAME_BLOB_H

#include "formats/reader.h"
#include "src/base/cursor.h"

#define NAME_SEPARATOR '\x01'

/* Append the names in the rest of the cursor. They point into its bytes or the profile's arena. */
bool read_name_blob(struct input *input, struct cursor *c, struct names *names);

#endif
