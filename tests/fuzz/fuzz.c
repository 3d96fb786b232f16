/* The libFuzzer targets, in one program: --target=NAME chooses. --binary=FILE serves the raw
 * profiles that need their program. */
#include <assert.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "formats/load.h"
#include "formats/reader.h"
#include "src/binary/code/ops.h"
#include "src/names/forms.h"
#include "src/names/grammar/grammar.h"
#include "src/names/scopes.h"
#include "src/names/symbols/shorten.h"
#include "src/names/symbols/verdict.h"
#include "tests/robust/stages.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

struct target {
	const char *name;
	void (*run)(struct text bytes);
	const struct reader *reader;
};

static const struct target *target;
static struct load_options options;

static void read_profile(struct text bytes)
{
	struct job job = { 0 };

	if (reader_for(bytes) != target->reader)
		return;

	struct pgo_profile *profile = profile_load_bytes(bytes, &options, &job);

	assert(!profile == !job_ok(&job));
	if (profile)
		run_all_stages(profile);
	profile_free(profile);
}

/* A file in memory, for what needs a path. */
struct memory_file {
	int descriptor;
	char path[32];
};

static struct memory_file file_of(struct text bytes)
{
	struct memory_file file = { memfd_create("input", 0) };

	if (write(file.descriptor, bytes.at, bytes.len) != (ssize_t)bytes.len)
		abort();
	snprintf(file.path, sizeof file.path, "/proc/self/fd/%d", file.descriptor);
	return file;
}

/* The halves of the input are two files. Two raw files of one program take the path for repeats. */
static void merge_halves(struct text bytes)
{
	const struct memory_file files[] = { file_of(text_slice(bytes, 0, bytes.len / 2)),
					     file_of(text_from(bytes, bytes.len / 2)) };
	struct job job = { .most_threads = 1 };
	struct pgo_profile *profile = profile_load_merged(
		(struct load_input[]){ { files[0].path, 1 }, { files[1].path, 3 } }, 2,
		&(struct load_options){ .lossy = true }, &job);

	assert(!profile == !job_ok(&job));
	if (profile)
		run_all_stages(profile);
	profile_free(profile);
	close(files[0].descriptor);
	close(files[1].descriptor);
}

static void check_name(struct text name)
{
	struct name_parts parts = name_split(name);
	struct buffer out = { 0 };
	struct scopes scopes;

	assert(name_judge(name).offset <= name.len);
	name_salvage(name, &out);
	scopes_of_name(&scopes, name, name_in_form(name, NAME_SHORT, &out));
	for (size_t i = 0; i < scopes.depth; i++)
		assert(scopes.ends[i] <= scopes.path.len);
	with_impls_reduced(name, IMPL_TYPE, &out);
	/* A demangler may answer anything. */
	shorten_answer(&parts, name, &out);
	path_of_answer(&parts, name, &out);
	name_in_form(name, NAME_FULL, &out);
	for (enum loosening step = 0; step < LOOSENINGS; step++)
		name_key(name, step, &out);
	buffer_free(&out);
}

/* Writing the outline must change neither the verdict nor its place. */
static void check_msvc_name(struct text name)
{
	struct buffer outline = { 0 };
	struct recognition quiet = recognise_msvc(name, NULL),
			   outlined = recognise_msvc(name, &outline);

	assert(quiet.flaw == outlined.flaw && quiet.offset == outlined.offset);
	assert(quiet.offset <= name.len);
	buffer_free(&outline);
}

/* The input is an ELF file with its profile in a section, so that damage reaches both. */
static void read_program(struct text bytes, bool (*stage)(struct trial *trial))
{
	struct memory_file file = file_of(bytes);
	struct trial trial = { .job.most_threads = 1 };

	if (open_small_program(&trial, file.path)) {
		stage(&trial);
		trial.job.error = (struct pgo_error){ 0 };
		find_omitted_functions(&trial);
	}
	profile_free(trial.profile);
	binary_close(trial.binary);
	close(file.descriptor);
}

static void read_binary(struct text bytes)
{
	read_program(bytes, read_machine_code);
}

static void read_coverage_build(struct text bytes)
{
	read_program(bytes, read_mapping);
}

static void decode_for(enum processor processor, struct text code)
{
	static struct decoder *decoder;
	struct ops ops = { 0 };
	bool understood;

	if ((!decoder && !(decoder = decoder_open(processor, &(struct job){ 0 }))) ||
	    !decode_instructions(decoder, code, 0x10000, &ops, &understood))
		abort();
	for (size_t i = 0; i < ops.len; i++) {
		const struct op *op = &ops.at[i];

		assert(op->offset < code.len);
		assert(!i || op->offset >= op[-1].offset + (op[-1].kind >= OP_CALL));
		assert(op->kind != OP_OTHER || op->to + op->size <= NO_REGISTER);
	}
	assert(helper_body(decoder, code, 0x10000, 0x20000).len <= code.len);
	vec_free(&ops);
}

static void decode_x86_64(struct text code)
{
	decode_for(PROCESSOR_X86_64, code);
}

static void decode_aarch64(struct text code)
{
	decode_for(PROCESSOR_AARCH64, code);
}

static const struct target targets[] = {
	{ "indexed", read_profile, &indexed_reader },
	{ "raw", read_profile, &raw_reader },
	{ "counter-text", read_profile, &counter_text_reader },
	{ "sample-binary", read_profile, &sample_binary_reader },
	{ "sample-text", read_profile, &sample_text_reader },
	{ "gcov", read_profile, &gcov_reader },
	{ "heap-raw", read_profile, &heap_raw_reader },
	{ "heap-yaml", read_profile, &heap_yaml_reader },
	{ "packed-and-foreign", read_profile, NULL },
	{ "merge", merge_halves, NULL },
	{ "names", check_name, NULL },
	{ "msvc-names", check_msvc_name, NULL },
	{ "binary", read_binary, NULL },
	{ "coverage", read_coverage_build, NULL },
	{ "code-x86-64", decode_x86_64, NULL },
	{ "code-aarch64", decode_aarch64, NULL },
};

/* libFuzzer passes over options with two dashes. NULL if there is none. */
static const char *option(char **arguments, const char *prefix)
{
	for (; *arguments; arguments++)
		if (text_starts_with(text_of(*arguments), text_of(prefix)))
			return *arguments + strlen(prefix);
	return NULL;
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	const char *name = option(*argv, "--target="), *binary = option(*argv, "--binary=");
	struct job job = { 0 };

	for (size_t i = 0; i < COUNT_OF(targets); i++)
		if (!name)
			puts(targets[i].name);
		else if (!strcmp(name, targets[i].name))
			target = &targets[i];
	if (!name)
		exit(0);
	if (!target)
		job_fail(&job, PGO_ERR_NOT_FOUND, "no target %s", name);
	else if (binary)
		options.binary = binary_open(binary, &job);
	if (!job_ok(&job)) {
		fprintf(stderr, "%s\n", job.error.message);
		exit(2);
	}
	return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	target->run((struct text){ (const char *)data, size });
	return 0;
}
