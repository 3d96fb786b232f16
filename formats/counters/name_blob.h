/* Lists of names as raw and indexed profiles store them: chunks, each plain or compressed. */
#ifndef PGO_FORMATS_COUNTERS_NAME_BLOB_H
#define PGO_FORMATS_COUNTERS_NAME_BLOB_H

#include "formats/cursor.h"
#include "formats/reader.h"

#define NAME_SEPARATOR '\x01'

/* Visit each name in the rest of the cursor. The texts live as long as the cursor's bytes or the
 * profile, whichever goes first. */
bool read_name_blob(struct input *input, struct cursor *c,
		    bool (*visit)(struct input *input, struct text name));

#endif
