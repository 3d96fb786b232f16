/* Parses the command line, and refuses options that do not apply. */
#include "ui/cli/options.h"

#include <getopt.h>
#include <math.h>

#include "src/base/number.h"
#include "src/base/typos.h"
#include "ui/cli/operands.h"
#include "ui/cli/option_table.h"
#include "ui/reports/overwrite.h"

enum {
	OPERAND = 1, /* what getopt_long() returns for one */
	FIRST_OPTION = 256,
	MOST_OPTIONS = 64,
};

struct parsed {
	uint64_t given;  /* a bit for each entry of the table */
	char **operands; /* They take the places in argv of words that have been read. */
	size_t operand_count;
};

static bool find_word(const char *words, const char *word, unsigned *index)
{
	for (*index = 0; *words; ++*index) {
		size_t len = strcspn(words, "|");

		if (text_equal((struct text){ words, len }, text_of(word)))
			return true;
		words += len + (words[len] == '|');
	}
	return false;
}

static bool set_number(const struct option_entry *option, const char *value, void *place,
		       struct job *job)
{
	bool whole = option->kind == OPTION_SIZE || option->kind == OPTION_RELEASE;
	char *end;
	double number = strtod(value, &end);

	if (option->kind == OPTION_PERCENT && *end == '%')
		end++;
	if (end == value || *end || !isfinite(number) || number < 0 ||
	    (whole && number != floor(number)))
		return usage_error(job, "--%s takes a %snumber of 0 or more, not '%s'",
				   option->name, whole ? "whole " : "", value);
	if (option->kind == OPTION_PERCENT && number > 100)
		return usage_error(job, "--%s takes a percentage up to 100, not '%s'", option->name,
				   value);
	if (option->kind == OPTION_SIZE)
		*(size_t *)place = (size_t)MIN(number, NONE);
	else if (option->kind == OPTION_RELEASE)
		*(unsigned *)place = (unsigned)MIN(number, NONE);
	else if (option->kind == OPTION_FLOAT)
		*(float *)place = (float)MIN(number, 1e38);
	else
		*(double *)place = number;
	return true;
}

static bool set_option(const struct option_entry *option, const char *value,
		       struct invocation *invocation, struct job *job)
{
	void *place = (char *)invocation + option->offset;
	unsigned index;

	if (!option->value) {
		*(bool *)place = true;
		return true;
	}
	switch (option->kind) {
	case OPTION_STRING:
		*(const char **)place = value;
		return true;
	case OPTION_PATHS:
		return vec_push((struct path_list *)place, value) || job_no_memory(job);
	case OPTION_CHOICE:
	case OPTION_EITHER:
		if (!find_word(option->value, value, &index))
			return usage_error(job, "--%s takes %s, not '%s'", option->name,
					   option->value, value);
		if (option->kind == OPTION_EITHER)
			*(bool *)place = index;
		else
			memcpy(place, &index, sizeof index);
		return true;
	default:
		return set_number(option, value, place, job);
	}
}

static const struct option_entry *entry_for(int code)
{
	for (size_t i = 0; i < option_count; i++)
		if (code == FIRST_OPTION + (int)i || (code && code == option_table[i].letter))
			return &option_table[i];
	return NULL;
}

static void add_operand(struct parsed *parsed, char *operand)
{
	parsed->operands[parsed->operand_count++] = operand;
}

/* getopt_long() does not tell an unknown option from an ambiguous one. */
static bool refuse_long_option(const char *word, struct job *job)
{
	struct guess guess = { { word + 2, strcspn(word + 2, "=") } };
	struct buffer candidates = { 0 };

	for (size_t i = 0; i < option_count; i++) {
		guess_offer(&guess, option_table[i].name);
		if (text_starts_with(text_of(option_table[i].name), guess.typed))
			buffer_printf(&candidates, "%s--%s", candidates.len ? " or " : "",
				      option_table[i].name);
	}
	if (candidates.len && guess.typed.len)
		usage_error(job, "the option --%.*s is ambiguous; it could be %s",
			    TEXT_ARG(guess.typed), buffer_string(&candidates));
	else if (guess.best)
		usage_error(job, "unknown option --%.*s; did you mean --%s?", TEXT_ARG(guess.typed),
			    guess.best);
	buffer_free(&candidates);
	return usage_error(job, "unknown option %s; 'pgoview help COMMAND' lists the options",
			   word);
}

/* llvm-profdata lets a long option have one dash, so that is a likely slip. */
static const char *with_one_dash(char **words)
{
	for (; *words; words++)
		for (size_t i = 0; **words == '-' && i < option_count; i++)
			if (text_equal((struct text){ *words + 1, strcspn(*words + 1, "=") },
				       text_of(option_table[i].name)))
				return option_table[i].name;
	return NULL;
}

/* getopt_long() may or may not have moved past the word at fault, so `words` starts before it. */
static bool refuse_option(int code, char **words, struct job *job)
{
	const struct option_entry *option = entry_for(optopt);

	if (option)
		return usage_error(job, "--%s %s", option->name,
				   code == ':' ? "needs a value" : "takes no value");
	if (!optopt)
		return refuse_long_option(*words, job);
	if (with_one_dash(words))
		return usage_error(job, "unknown option -%c; did you mean --%s, with two dashes?",
				   optopt, with_one_dash(words));
	return usage_error(job, "unknown option -%c; 'pgoview help COMMAND' lists the options",
			   optopt);
}

static bool read_words(int argc, char **argv, struct parsed *parsed, struct invocation *invocation,
		       struct job *job)
{
	struct option options[MOST_OPTIONS + 1] = { 0 };
	char letters[2 * MOST_OPTIONS + 3] = "-:", *letter = letters + 2;

	for (size_t i = 0; i < option_count; i++) {
		const struct option_entry *option = &option_table[i];

		options[i] = (struct option){ option->name, option->value != NULL, NULL,
					      FIRST_OPTION + (int)i };
		if (option->letter)
			*letter++ = option->letter;
		if (option->letter && option->value)
			*letter++ = ':';
	}
	optind = 0;
	for (int code; (code = getopt_long(argc, argv, letters, options, NULL)) != -1;) {
		const struct option_entry *option = entry_for(code);

		if (code == OPERAND)
			add_operand(parsed, optarg);
		else if (!option)
			return refuse_option(code, argv + optind - 1, job);
		else if (!set_option(option, optarg, invocation, job))
			return false;
		else
			parsed->given |= UINT64_C(1) << (option - option_table);
	}
	while (optind < argc)
		add_operand(parsed, argv[optind++]);
	return true;
}

static bool was_given(const struct parsed *parsed, const char *name)
{
	for (size_t i = 0; i < option_count; i++)
		if (!strcmp(option_table[i].name, name))
			return parsed->given >> i & 1;
	return false;
}

/* An option that does nothing would let a script pass a check that never ran. */
static bool check_options(const struct parsed *parsed, const struct invocation *invocation,
			  struct job *job)
{
	const struct settings *settings = &invocation->settings;
	const char *name = commands[invocation->command].name;

	for (size_t i = 0; i < option_count; i++)
		if (parsed->given >> i & 1 &&
		    !(option_table[i].commands >> invocation->command & 1))
			return usage_error(job,
					   "--%s does not apply to %s; 'pgoview help%s%s' lists "
					   "the options that do",
					   option_table[i].name, *name ? name : "the browser",
					   *name ? " " : "", name);
	if (!settings->base_profile && (settings->fail_under >= 0 || settings->statuses))
		return usage_error(job, "--%s needs two profiles",
				   settings->statuses ? "status" : "fail-under");
	if (invocation->command == COMMAND_BROWSE && !settings->base_profile &&
	    settings->fail_stale >= 0)
		return usage_error(job, "--fail-stale needs two profiles");
	if (was_given(parsed, "metric") && was_given(parsed, "data") &&
	    settings->query.data != DATA_HEAP)
		return usage_error(job, "--metric applies only to --data heap");
	if (settings->base_profile && settings->query.ran != RAN_ANY)
		return usage_error(job, "--ran needs one profile, not two");
	if (was_given(parsed, "depth") && !settings->depth)
		return usage_error(job, "--depth must be at least 1");
	if (was_given(parsed, "trace") && !settings->trace)
		return usage_error(job, "--trace must be at least 1, which is the first trace");
	if (was_given(parsed, "llvm") && !settings->llvm)
		return usage_error(job, "--llvm takes an LLVM release of 13 or later");
	if (invocation->command == COMMAND_EXPORT && !settings->export_to)
		return usage_error(
			job, "export needs --to FORMAT; 'pgoview help export' lists the formats");
	return true;
}

bool parse_arguments(int argc, char **argv, struct invocation *invocation, struct job *job)
{
	struct settings *settings = &invocation->settings;
	struct parsed parsed = { .operands = argv + 1 };

	*invocation = (struct invocation){ .settings = {
						   .query = { .data = DATA_SETS,
							      .thresholds = LLVM_HEAP_THRESHOLDS },
						   .limit = DEFAULT_LIMIT,
						   .fail_under = -1,
						   .fail_stale = -1,
					   } };
	if (!read_words(argc, argv, &parsed, invocation, job) ||
	    !read_command(&parsed.operands, &parsed.operand_count, invocation, job))
		return false;
	if (invocation->help || invocation->version)
		return true;
	if (!read_operands(parsed.operands, parsed.operand_count, invocation, job))
		return false;
	if (invocation->wants_usage)
		return true;
	if (!check_options(&parsed, invocation, job) ||
	    !may_replace_file(settings->output,
			      invocation->command == COMMAND_EXPORT ? WRITES_WHOLE : WRITES_REPORT,
			      job))
		return false;
	settings->limit_given = was_given(&parsed, "limit");
	settings->by_given = was_given(&parsed, "by");
	settings->metric_given = was_given(&parsed, "metric");
	if (!settings->limit)
		settings->limit = SIZE_MAX;
	if (settings->metric_given && !was_given(&parsed, "data"))
		settings->query.data = DATA_HEAP;
	if (invocation->command == COMMAND_CHECK && settings->fail_stale < 0)
		settings->fail_stale = DEFAULT_FAIL_STALE;
	invocation->wants_report = settings->output || settings->limit_given ||
				   settings->fail_under >= 0 || settings->fail_stale >= 0 ||
				   was_given(&parsed, "format");
	return true;
}
