/* Parses options that have one dash or two and a value after "=" or a space, and the list of
 * inputs. */
#include "ui/cli/merge/request.h"

#include <fcntl.h>
#include <unistd.h>

#include "formats/file/content.h"
#include "formats/file/foreign.h"
#include "formats/file/recognise.h"
#include "formats/lines.h"
#include "formats/merging/file_names.h"
#include "ui/cli/options.h"

#define usage_error(job, ...) job_fail(job, PGO_ERR_UNSUPPORTED, __VA_ARGS__)
#define AT(member) offsetof(struct merge_request, member)

enum {
	DEFAULT_TRACE_LENGTH = 10000, /* the same as in llvm-profdata */
	OLDEST_RELEASE = 13,
};

enum value_type {
	SWITCH, /* bool; LLVM lets it have "=true" or "=false" */
	CHOICE, /* it takes no value, and stores `choice` in an enum */
	STRING,
	NUMBER, /* uint64_t */
	WEIGHTED_PATH,
	MODE,
};

static const struct merge_option {
	const char *name;
	char letter;
	enum value_type type;
	size_t offset;
	const char *value, *help;
	unsigned choice;
} options[] = {
	{ "output", 'o', STRING, AT(output), "FILE",
	  "where to write; standard output unless given" },
	{ "input-files", 'f', STRING, AT(input_list), "FILE",
	  "more inputs: [WEIGHT,]PROFILE on each line" },
	{ "weighted-input", 0, WEIGHTED_PATH, 0, "WEIGHT,PROFILE",
	  "an input whose counts are multiplied" },
	{ "instr", 0, CHOICE, AT(kind), NULL, "take only counters, traces and heap profiles",
	  WANT_INSTRUMENTATION },
	{ "sample", 0, CHOICE, AT(kind), NULL, "take only sample profiles", WANT_SAMPLES },
	{ "text", 0, CHOICE, AT(format), NULL, "write text", MERGE_TEXT },
	{ "binary", 0, CHOICE, AT(format), NULL, "write indexed counters, or binary samples",
	  MERGE_BINARY },
	{ "extbinary", 0, CHOICE, AT(format), NULL, "the same, but extbinary samples (the default)",
	  MERGE_EXTBINARY },
	{ "compress-all-sections", 0, SWITCH, AT(compress), NULL, "compress extbinary" },
	{ "use-md5", 0, SWITCH, AT(md5), NULL, "hash the names in extbinary" },
	{ "sparse", 0, SWITCH, AT(sparse), NULL, "leave out functions whose counters are all 0" },
	{ "function", 0, STRING, AT(function), "RE", "keep the functions whose raw name matches" },
	{ "no-function", 0, STRING, AT(no_function), "RE",
	  "drop the functions whose raw name matches" },
	{ "failure-mode", 0, MODE, AT(failure_mode), "any|all|warn",
	  "fail if any input is invalid (the default),\nonly if all are, or never" },
	{ "num-threads", 'j', NUMBER, AT(threads), "N", "use at most N threads; 0 for all cores" },
	{ "profiled-binary", 0, STRING, AT(profiled_binary), "FILE",
	  "the program that wrote raw heap profiles" },
	{ "debug-info", 0, STRING, AT(debug_info), "FILE",
	  "the DWARF that correlated raw files need" },
	{ "binary-file", 0, STRING, AT(binary_file), "FILE",
	  "the program that correlated raw files need" },
	{ "temporal-profile-trace-reservoir-size", 0, NUMBER, AT(trace_limits.count), "N",
	  "keep at most N traces (100)" },
	{ "temporal-profile-max-trace-length", 0, NUMBER, AT(trace_limits.length), "N",
	  "keep the first N functions of a trace (10000)" },
	{ "llvm", 0, NUMBER, AT(llvm), "N", "write a version that LLVM N reads" },
	{ "lossy", 0, SWITCH, AT(lossy), NULL,
	  "read what survives of a cut raw file, and\nwrite what the format can hold" },
	{ "help", 'h', SWITCH, AT(help), NULL, "print this" },
	{ "version", 0, SWITCH, AT(version), NULL, "print the version" },
};

void print_merge_help(FILE *stream)
{
	fputs("Merge profiles as llvm-profdata merge does.\n\n"
	      "Usage:\n  pgoview merge [OPTION...] -o FILE PROFILE...\n\n"
	      "A PROFILE is a file, a directory, a tar or zip archive, or - for standard input.\n"
	      "Options take one dash or two. @FILE stands for the words in that "
	      "file.\n\nOptions:\n",
	      stream);
	for (const struct merge_option *option = options; option < options + COUNT_OF(options);
	     option++)
		print_option_help(stream, option->letter, option->name, option->value,
				  option->help);
	fputs("\nExit status: 0 done, 2 error. See pgoview(1).\n", stream);
}

static const struct merge_option *find_option(struct text name)
{
	for (const struct merge_option *option = options; option < options + COUNT_OF(options);
	     option++)
		if (text_equal(name, text_of(option->name)) ||
		    (name.len == 1 && name.at[0] == option->letter))
			return option;
	return NULL;
}

/* The path must be followed by a NUL. */
static bool parse_weighted(struct text entry, struct load_input *input, struct job *job)
{
	size_t comma = text_find(entry, ',');

	input->path = entry.at + comma + 1;
	if (comma + 1 < entry.len && parse_decimal(text_slice(entry, 0, comma), &input->weight) &&
	    input->weight)
		return true;
	return usage_error(job, "'%.*s' is not WEIGHT,PROFILE with a whole weight from 1 up",
			   TEXT_ARG(entry));
}

static bool set_switch(const struct merge_option *option, const char *value, bool *place,
		       struct job *job)
{
	*place = !value || !*value || !strcasecmp(value, "true") || !strcmp(value, "1");
	return *place || !strcasecmp(value, "false") || !strcmp(value, "0") ||
	       usage_error(job, "--%s takes true or false, not '%s'", option->name, value);
}

static bool set_mode(const char *value, enum failure_mode *mode, struct job *job)
{
	static const char *const words[] = {
		[FAIL_IF_ANY] = "any", [FAIL_IF_ALL] = "all", [FAIL_NEVER] = "warn"
	};

	for (*mode = 0; *mode < COUNT_OF(words); ++*mode)
		if (!strcmp(value, words[*mode]))
			return true;
	return usage_error(job, "--failure-mode takes any, all or warn, not '%s'", value);
}

static bool set_option(struct merge_request *request, const struct merge_option *option,
		       const char *value, struct job *job)
{
	void *place = (char *)request + option->offset;
	struct load_input input;

	if (option->type == SWITCH)
		return set_switch(option, value, place, job);
	if (option->type == CHOICE) {
		memcpy(place, &option->choice, sizeof option->choice);
		return !value || usage_error(job, "--%s takes no value", option->name);
	}
	if (!value)
		return usage_error(job, "--%s needs a value", option->name);
	if (option->type == STRING) {
		*(const char **)place = *value ? value : NULL;
		return true;
	}
	if (option->type == NUMBER)
		return parse_decimal(text_of(value), place) ||
		       usage_error(job, "--%s takes a whole number from 0 up, not '%s'",
				   option->name, value);
	if (option->type == MODE)
		return set_mode(value, place, job);
	return parse_weighted(text_of(value), &input, job) &&
	       (vec_push(&request->weighted, input) || job_no_memory(job));
}

/* `*next` is the word after this one, and moves on if it is the option's value. */
static bool read_option(struct merge_request *request, const char *word, char ***next, char **end,
			struct job *job)
{
	const char *name = word + (word[1] == '-' ? 2 : 1), *equals = strchr(name, '=');
	size_t len = equals ? (size_t)(equals - name) : strlen(name);
	const struct merge_option *option = find_option((struct text){ name, len });
	const char *value = equals ? equals + 1 : NULL;

	if (!option && name[0] == 'j' && parse_decimal(text_of(name + 1), &request->threads))
		return true;
	if (!option)
		return usage_error(job,
				   "merge does not support %.*s; pgoview merge --help lists the "
				   "options that it has",
				   (int)(name + len - word), word);
	if (option->value && !value && *next < end)
		value = *(*next)++;
	return set_option(request, option, value, job) &&
	       (option->offset != AT(llvm) || request->llvm >= OLDEST_RELEASE ||
		usage_error(job, "--llvm takes a release from %d up", OLDEST_RELEASE));
}

static bool add_input(struct merge_request *request, struct load_input input, struct job *job)
{
	return vec_push(&request->inputs, input) || job_no_memory(job);
}

static bool add_listed_input(struct merge_request *request, struct text line, struct job *job)
{
	while (line.len && line.at[0] && strchr(" \t\v\f", line.at[0]))
		line = text_from(line, 1);
	if (!line.len || line.at[0] == '#')
		return true;
	if (text_find(line, '\r') < line.len)
		return usage_error(job,
				   "its lines end in CR alone; convert it with `tr '\\r' '\\n'`");
	line = arena_copy(&request->paths, line);
	if (!line.at)
		return job_no_memory(job);

	struct load_input input = { line.at, 1 };

	return (text_find(line, ',') == line.len || parse_weighted(line, &input, job)) &&
	       add_input(request, input, job);
}

static bool add_listed_inputs(struct merge_request *request, struct text list, struct job *job)
{
	struct job reading = { 0 };
	struct lines lines = lines_over(without_byte_order_mark(list), &reading);

	for (struct text line; lines_next(&lines, &line);)
		add_listed_input(request, line, &reading);
	return job_ok(&reading) || job_fail(job, reading.error.code, "line %zu: %s", lines.number,
					    reading.error.message);
}

/* It checks the start of the list, so that an endless device is refused too. */
static bool is_list(struct text bytes, struct job *job)
{
	const char *wide = describe_wide_text(bytes);

	return text_find(bytes, '\0') == bytes.len ||
	       usage_error(job, "%s", wide ? wide : "not a list of files: it holds binary data");
}

static bool read_input_list(struct merge_request *request, struct job *job)
{
	const char *path = request->input_list;
	bool is_stdin = !strcmp(path, "-");
	int fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
	struct content list = { 0 };
	bool ok = (fd >= 0 || fail_with_errno(job)) &&
		  content_read(&list, fd, 0, START_SIZE, job) &&
		  is_list(buffer_text(&list.bytes), job) &&
		  (list.bytes.len < START_SIZE || content_read(&list, fd, 0, SIZE_MAX, job)) &&
		  add_listed_inputs(request, buffer_text(&list.bytes), job);

	if (fd >= 0 && !is_stdin)
		close(fd);
	content_free(&list);
	return ok || fail_about_file(job, path, &job->error);
}

static bool complete(struct merge_request *request, struct job *job)
{
	size_t from_stdin = request->input_list && !strcmp(request->input_list, "-");

	for (size_t i = 0; i < request->weighted.len; i++)
		if (!add_input(request, request->weighted.at[i], job))
			return false;
	if (request->input_list && !read_input_list(request, job))
		return false;
	if (!request->inputs.len)
		return usage_error(job,
				   "name the profiles to merge; pgoview merge --help says more");
	for (size_t i = 0; i < request->inputs.len; i++)
		from_stdin += !strcmp(request->inputs.at[i].path, "-");
	if (from_stdin > 1)
		return usage_error(job, "only one input can come from standard input");
	return !request->debug_info || !request->binary_file ||
	       usage_error(job, "give --debug-info or --binary-file, not both");
}

bool merge_request_parse(struct merge_request *request, int argc, char **argv, struct job *job)
{
	bool options_ended = false;

	*request = (struct merge_request){ .trace_limits = { DEFAULT_TRACE_COUNT,
							     DEFAULT_TRACE_LENGTH } };
	for (char **next = argv + 1, **end = argv + argc; next < end && job_ok(job);) {
		const char *word = *next++;

		if (options_ended || word[0] != '-' || !word[1])
			add_input(request, (struct load_input){ word, 1 }, job);
		else if (!strcmp(word, "--"))
			options_ended = true;
		else
			read_option(request, word, &next, end, job);
	}
	return job_ok(job) && (request->help || request->version || complete(request, job));
}

void merge_request_free(struct merge_request *request)
{
	vec_free(&request->inputs);
	vec_free(&request->weighted);
	arena_free(&request->paths);
}
