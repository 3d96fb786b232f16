/* Parses .pseudo_probe_desc, which lists a GUID, a checksum and a name for each function. */
#include "src/binary/probe_descriptors.h"

#include "src/base/cursor.h"
#include "src/binary/image.h"

bool each_probe_descriptor(struct binary *binary,
			   bool (*visit)(void *context, const struct probe_descriptor *),
			   void *context, struct job *job)
{
	struct binary_section section;

	if (!binary_section(binary, ".pseudo_probe_desc", &section))
		return true;

	const struct image *image = binary_image(binary, job);
	struct cursor c = cursor_over(section.bytes, "the binary's .pseudo_probe_desc", job);

	if (!image)
		return false;
	c.big_endian = image->big_endian;
	c.inner = true;
	for (size_t i = 0; cursor_left(&c); i++) {
		struct probe_descriptor descriptor;

		descriptor.guid = cursor_u64(&c);
		descriptor.checksum = cursor_u64(&c);
		descriptor.name = cursor_bytes(&c, cursor_uleb(&c));
		if (!cursor_ok(&c) || !visit(context, &descriptor) ||
		    !job_tick(job, "Reading the binary's probes", i, 0))
			return false;
	}
	return true;
}
