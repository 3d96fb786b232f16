/* Implements binary.h for a build without elfutils, in which opening a binary always fails. */
#include "src/binary/image.h"

static bool unsupported(struct job *job)
{
	return job_fail(job, PGO_ERR_UNSUPPORTED,
			"this pgoview was built without elfutils, so it cannot read a binary; "
			"install libdw-dev and build it again");
}

struct binary *binary_open(const char *path, struct job *job)
{
	unsupported(job);
	return NULL;
}

void binary_close(struct binary *binary)
{
}

bool binary_append(struct binary *first, const char *path, struct job *job)
{
	return unsupported(job);
}

struct binary *binary_next(const struct binary *binary)
{
	return NULL;
}

const char *binary_path(const struct binary *binary)
{
	return "";
}

struct text binary_build_id(const struct binary *binary)
{
	return TEXT("");
}

bool binary_code_address(const struct binary *binary, uint64_t *address, struct job *job)
{
	return unsupported(job);
}

bool binary_section(struct binary *binary, const char *name, struct binary_section *section)
{
	return false;
}

const char *binary_own_debug_problem(struct binary *binary)
{
	return NULL;
}

bool binary_require_dwarf(struct binary *binary, struct job *job)
{
	return unsupported(job);
}

enum processor binary_processor(const struct binary *binary)
{
	return PROCESSOR_OTHER;
}

const struct image *binary_image(struct binary *binary, struct job *job)
{
	unsupported(job);
	return NULL;
}

struct names *binary_names(struct binary *binary, struct job *job)
{
	unsupported(job);
	return NULL;
}

struct names *binary_symbols(struct binary *binary, struct job *job)
{
	return binary_names(binary, job);
}

bool binary_frames_at(struct binary *binary, uint64_t address, const struct source_frame **frames,
		      size_t *count, struct job *job)
{
	return unsupported(job);
}

bool binary_find_function(struct binary *binary, struct text name, struct source_place *place,
			  struct job *job)
{
	return unsupported(job);
}

bool binary_each_function(struct binary *binary,
			  bool (*visit)(void *context, const struct defined_function *),
			  void *context, struct job *job)
{
	return unsupported(job);
}

bool binary_each_counter_variable(struct binary *binary,
				  bool (*visit)(void *context, const struct counter_variable *),
				  void *context, struct job *job)
{
	return unsupported(job);
}
