/* The command line of `pgoview merge`, which follows the rules of llvm-profdata, not of getopt. */
#ifndef PGO_UI_CLI_MERGE_REQUEST_H
#define PGO_UI_CLI_MERGE_REQUEST_H

#include "formats/merging/write_merged.h"
#include "ui/cli/help.h"

enum failure_mode {
	FAIL_IF_ANY,
	FAIL_IF_ALL,
	FAIL_NEVER,
};

struct merge_request {
	VEC(struct load_input) inputs; /* in LLVM's order: operands, weighted inputs, the list */
	const char *output, *input_list;
	enum wanted_kind kind;
	enum merge_format format;
	enum failure_mode failure_mode;
	bool compress, md5, sparse, lossy, help, version;
	uint64_t threads, llvm;
	const char *function, *no_function;
	const char *profiled_binary, *debug_info, *binary_file;
	struct trace_limits trace_limits;

	VEC(struct load_input) weighted;
	struct arena paths;
};

/* argv[0] is the command's name. The result points into argv. Free it even after a failure. */
bool merge_request_parse(struct merge_request *request, int argc, char **argv, struct job *job);
void merge_request_free(struct merge_request *request);
/* Returns false past the last option. */
bool merge_option_help(size_t index, struct option_help *help);

#endif
