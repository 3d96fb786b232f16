/* Implements the decoder for a build without Capstone, in which opening one always fails. */
#include "src/binary/code/ops.h"

struct decoder *decoder_open(enum processor processor, struct job *job)
{
	job_fail(job, PGO_ERR_UNSUPPORTED,
		 "this pgoview was built without Capstone, so it cannot read machine code; "
		 "install libcapstone-dev and build it again");
	return NULL;
}

void decoder_close(struct decoder *decoder)
{
}

const struct calling_convention *decoder_convention(const struct decoder *decoder)
{
	return NULL;
}

bool decode_instructions(struct decoder *decoder, struct text code, uint64_t address,
			 struct ops *ops, bool *understood)
{
	return false;
}

struct text helper_body(const struct decoder *decoder, struct text code, uint64_t address,
			uint64_t site)
{
	return TEXT("");
}
