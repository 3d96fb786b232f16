/* Lists the readers in the order in which they are tried. */
#include "formats/reader.h"

/* Formats with a magic come first. Counter text is the least distinctive, so it comes last. */
static const struct reader *const readers[] = {
	&indexed_reader, &raw_reader,       &heap_raw_reader,    &sample_binary_reader,
	&gcov_reader,    &heap_yaml_reader, &sample_text_reader, &counter_text_reader,
};

const struct reader *reader_for(struct text bytes)
{
	for (size_t i = 0; i < COUNT_OF(readers); i++)
		if (readers[i]->recognises(bytes))
			return readers[i];
	return NULL;
}
