/* Finds a sample frame's vtable counts by binary search. */
#include "src/model/samples.h"

size_t sample_first_vtable(const struct sample_set *set, size_t frame)
{
	size_t low = 0, high = set->vtables.len;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (set->vtables.at[middle].frame < frame)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}
