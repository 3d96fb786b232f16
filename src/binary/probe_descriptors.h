/* Reads the name and checksum of each function of a build with pseudo probes. */
#ifndef PGO_BINARY_PROBE_DESCRIPTORS_H
#define PGO_BINARY_PROBE_DESCRIPTORS_H

#include "src/binary/binary.h"

struct probe_descriptor {
	struct text name; /* It lives as long as the binary. */
	uint64_t guid, checksum;
};

/* Visits nothing if the binary has no probes. Stops, and fails, when `visit` returns false. */
bool each_probe_descriptor(struct binary *binary,
			   bool (*visit)(void *context, const struct probe_descriptor *),
			   void *context, struct job *job);

#endif
