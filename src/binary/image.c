/* Looks up addresses in a program's image. */
#include "src/binary/image.h"

#include "src/base/sort.h"

const struct image_section *image_section_at(const struct image *image, uint64_t address)
{
	uint32_t at = last_up_to(&image->sections, address, address);

	if (at == NONE ||
	    address - image->sections.at[at].address >= image->sections.at[at].bytes.len)
		return NULL;
	return &image->sections.at[at];
}

const struct image_pointer *image_pointer_at(const struct image *image, uint64_t address)
{
	uint32_t at = last_up_to(&image->pointers, address, address);

	return at != NONE && image->pointers.at[at].address == address ? &image->pointers.at[at]
								       : NULL;
}

struct text image_bytes_at(const struct image *image, uint64_t address)
{
	const struct image_section *section = image_section_at(image, address);

	return section ? text_from(section->bytes, address - section->address) : TEXT("");
}

bool sort_addresses(void *items, const void *first, size_t count, size_t size, struct job *job)
{
	struct sort_item *order = array_new(count, sizeof *order);

	if (!order)
		return job_no_memory(job);
	for (uint32_t i = 0; i < count; i++)
		order[i] = (struct sort_item){ *(const uint64_t *)((const char *)first + i * size),
					       i };

	bool ok = sort_by_key(order, count, job) && sort_apply(items, size, order, count, job);

	free(order);
	return ok;
}
