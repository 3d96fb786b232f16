/* Completes commands, the options that affect the command, and their values. */
#include "ui/cli/complete.h"

#include "ui/cli/help.h"

/* `word` is --name, --name=value or a letter after one dash. */
static bool find_option(enum command_id command, struct text word, struct option_help *option)
{
	struct text name = text_slice(word, 0, text_find(word, '='));

	for (size_t at = 0; next_option_of(command, &at, option);)
		if ((name.len == 2 && name.at[0] == '-' && name.at[1] == option->letter) ||
		    (text_starts_with(name, TEXT("--")) &&
		     text_equal(text_from(name, 2), text_of(option->name))))
			return true;
	return false;
}

/* Options may come before the command, so the browser stands for any command but merge. */
static bool awaits_value(enum command_id command, const char *word, struct option_help *option)
{
	bool found = find_option(command, text_of(word), option);

	for (enum command_id id = 0; !found && command == COMMAND_BROWSE && id < COMMAND_MERGE;
	     id++)
		found = find_option(id, text_of(word), option);
	return found && option->value && !strchr(word, '=');
}

static const char *what_the_shell_adds(const char *value)
{
	if (!strcmp(value, "FILE"))
		return "files";
	if (!strcmp(value, "DIR"))
		return "folders";
	return strcmp(value, "COMMAND") ? "nothing" : "programs";
}

/* The value starts at `start` of the word. In a list, only the part after the last comma counts. */
static void complete_value(FILE *stream, const struct option_help *option, struct text word,
			   size_t start)
{
	size_t comma = text_find_last(word, ',');

	if (comma < word.len && !strcmp(option->value, "LIST"))
		start = comma + 1;
	fprintf(stream, "%s\n", what_the_shell_adds(option->value));
	for (const char *at = option->words; at && *at; at += *at == '|') {
		struct text choice = { at, strcspn(at, "|") };

		if (text_starts_with(choice, text_from(word, start)))
			fprintf(stream, "%.*s%.*s\t\n", (int)start, word.at, TEXT_ARG(choice));
		at += choice.len;
	}
}

static void complete_option(FILE *stream, enum command_id command, struct text word)
{
	struct option_help option;
	size_t equals = text_find(word, '=');

	if (equals < word.len && find_option(command, word, &option) && option.value) {
		complete_value(stream, &option, word, equals + 1);
		return;
	}
	fputs("nothing\n", stream);
	for (size_t at = 0; next_option_of(command, &at, &option);)
		if (text_equal(word, TEXT("-")) ||
		    (text_starts_with(word, TEXT("--")) &&
		     text_starts_with(text_of(option.name), text_from(word, 2))))
			fprintf(stream, "--%s\t%s\n", option.name, option.help);
}

static void offer(FILE *stream, struct text word, const char *name, const char *meaning)
{
	if (text_starts_with(text_of(name), word))
		fprintf(stream, "%s\t%s\n", name, meaning);
}

static void complete_command(FILE *stream, struct text word, bool after_help)
{
	fputs(after_help ? "nothing\n" : "files\n", stream);
	for (enum command_id id = 0; id < COMMAND_BROWSE; id++)
		offer(stream, word, commands[id].name, commands[id].summary);
	if (!after_help)
		offer(stream, word, HELP_COMMAND, "Describe a command and its options");
}

void print_completions(FILE *stream, char **words, size_t count)
{
	struct text word = text_of(words[count - 1]);
	enum command_id command = COMMAND_BROWSE;
	struct option_help option;
	const char *first_operand = NULL;
	size_t operands = 0;

	for (size_t i = 0; i + 1 < count; i++) {
		if (awaits_value(command, words[i], &option)) {
			if (++i + 1 < count)
				continue;
			complete_value(stream, &option, word, 0);
			return;
		}
		if (words[i][0] != '-' && !operands++) {
			first_operand = words[i];
			command = command_named(first_operand);
		}
	}
	if (text_starts_with(word, TEXT("-")))
		complete_option(stream, command, word);
	else if (!operands || (operands == 1 && !strcmp(first_operand, HELP_COMMAND)))
		complete_command(stream, word, operands == 1);
	else
		fputs("files\n", stream);
}
