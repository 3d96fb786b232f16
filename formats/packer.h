/* Compresses bytes as they are written. */
#ifndef PGO_FORMATS_PACKER_H
#define PGO_FORMATS_PACKER_H

#define ZLIB_CONST
#include <zlib.h>

#include "src/base/buffer.h"

enum packing {
	PACK_ZLIB, /* as LLVM compresses a section */
	PACK_FAST_GZIP,
};

/* What is appended to `plain` arrives compressed in `packed`. A packer must not be moved. */
struct packer {
	struct drain drain;
	struct buffer plain, *packed;
	z_stream stream;
	struct job *job;
};

void packer_start(struct packer *packer, enum packing packing, struct buffer *packed,
		  struct job *job);
/* Ends the stream unless the job has failed, and always frees the packer's memory. */
bool packer_finish(struct packer *packer);

#endif
