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
#include "src/base/typos.h"
#include "ui/cli/options.h"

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
	  "Write to this file instead of standard output." },
	{ "input-files", 'f', STRING, AT(input_list), "FILE",
	  "Also merge the profiles that this file lists, one [WEIGHT,]PROFILE on each line." },
	{ "weighted-input", 0, WEIGHTED_PATH, 0, "WEIGHT,PROFILE",
	  "Also merge this profile, with its counts multiplied by WEIGHT." },
	{ "instr", 0, CHOICE, AT(kind), NULL, "Accept only counters, traces and heap profiles.",
	  WANT_INSTRUMENTATION },
	{ "sample", 0, CHOICE, AT(kind), NULL, "Accept only sample profiles.", WANT_SAMPLES },
	{ "text", 0, CHOICE, AT(format), NULL, "Write text.", MERGE_TEXT },
	{ "binary", 0, CHOICE, AT(format), NULL,
	  "Write counters in the indexed format, and samples in the binary one.", MERGE_BINARY },
	{ "extbinary", 0, CHOICE, AT(format), NULL,
	  "Write counters in the indexed format, and samples in the extbinary one. This is the "
	  "default.",
	  MERGE_EXTBINARY },
	{ "compress-all-sections", 0, SWITCH, AT(compress), NULL,
	  "Compress the sections of an extbinary file." },
	{ "use-md5", 0, SWITCH, AT(md5), NULL,
	  "Store MD5 hashes in place of names, in an extbinary file." },
	{ "sparse", 0, SWITCH, AT(sparse), NULL,
	  "Leave out the functions whose counters are all 0." },
	{ "function", 0, STRING, AT(function), "REGEX",
	  "Keep only the functions whose mangled names match." },
	{ "no-function", 0, STRING, AT(no_function), "REGEX",
	  "Leave out the functions whose mangled names match." },
	{ "failure-mode", 0, MODE, AT(failure_mode), "any|all|warn",
	  "Fail if any input is invalid (the default), only if all are, or never." },
	{ "num-threads", 'j', NUMBER, AT(threads), "N",
	  "Use at most N threads, or all cores for 0." },
	{ "profiled-binary", 0, STRING, AT(profiled_binary), "FILE",
	  "Name the program that wrote the raw heap profiles." },
	{ "debug-info", 0, STRING, AT(debug_info), "FILE",
	  "Name the debug information that correlated raw files need." },
	{ "binary-file", 0, STRING, AT(binary_file), "FILE",
	  "Name the program that correlated raw files need." },
	{ "temporal-profile-trace-reservoir-size", 0, NUMBER, AT(trace_limits.count), "N",
	  "Keep at most N traces. The default is 100." },
	{ "temporal-profile-max-trace-length", 0, NUMBER, AT(trace_limits.length), "N",
	  "Keep the first N functions of each trace. The default is 10000." },
	{ "llvm", 0, NUMBER, AT(llvm), "N", "Write a version of the format that LLVM N reads." },
	{ "lossy", 0, SWITCH, AT(lossy), NULL,
	  "Go on even if data is lost, because a raw file is cut short or the output format cannot "
	  "hold it." },
	{ "help", 'h', SWITCH, AT(help), NULL, "Print this help." },
	{ "version", 0, SWITCH, AT(version), NULL, "Print the version." },
};

bool merge_option_help(size_t index, struct option_help *help)
{
	if (index >= COUNT_OF(options))
		return false;

	const struct merge_option *option = &options[index];

	*help = (struct option_help){ option->name, option->letter, option->value,
				      option->type == MODE ? option->value : NULL, option->help };
	return true;
}

static bool refuse_option(const char *word, struct text name, struct job *job)
{
	struct guess guess = { name };
	int len = (int)(name.at + name.len - word);

	for (size_t i = 0; i < COUNT_OF(options); i++)
		guess_offer(&guess, options[i].name);
	if (guess.best)
		return usage_error(job, "merge does not support %.*s; did you mean --%s?", len,
				   word, guess.best);
	return usage_error(job,
			   "merge does not support %.*s; 'pgoview help merge' lists its options",
			   len, word);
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
	return usage_error(job, "'%.*s' is not WEIGHT,PROFILE with a whole weight of 1 or more",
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
		       usage_error(job, "--%s takes a whole number of 0 or more, not '%s'",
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
		return refuse_option(word, (struct text){ name, len }, job);
	if (option->value && !value && *next < end)
		value = *(*next)++;
	return set_option(request, option, value, job) &&
	       (option->offset != AT(llvm) || request->llvm >= OLDEST_RELEASE ||
		usage_error(job, "--llvm takes an LLVM release of %d or later", OLDEST_RELEASE));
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
				   "name the profiles to merge; 'pgoview help merge' says more");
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
