/* Prints --help from the tables of commands and options. */
#include "ui/cli/help.h"

#include "ui/cli/merge/request.h"
#include "ui/cli/option_table.h"

enum {
	COMMAND_HELP_AT = 12,
	OPTION_HELP_AT = 30,
	HELP_WIDTH = 79,
};

bool next_option_of(enum command_id command, size_t *at, struct option_help *option)
{
	if (command == COMMAND_MERGE)
		return merge_option_help((*at)++, option);
	for (; *at < option_count; ++*at) {
		const struct option_entry *entry = &option_table[*at];

		if (!((entry->affects ? entry->affects : entry->commands) >> command & 1))
			continue;
		*option = (struct option_help){ entry->name, entry->letter, entry->value,
						option_words(entry), entry->help };
		++*at;
		return true;
	}
	return false;
}

/* Wraps text between `indent` and the right margin, from a line that has reached `column`. */
static void explain(FILE *stream, int column, int indent, const char *help)
{
	if (column && column >= indent - 1) {
		fputc('\n', stream);
		column = 0;
	}
	for (struct text rest = text_of(help); rest.len; column = 0) {
		struct text line = wrap_line(&rest, HELP_WIDTH - indent);

		fprintf(stream, "%*s%.*s\n", indent - column, "", TEXT_ARG(line));
	}
}

static void print_options(FILE *stream, enum command_id command)
{
	struct option_help option;

	for (size_t at = 0; next_option_of(command, &at, &option);) {
		int column = option.letter ? fprintf(stream, "  -%c, ", option.letter)
					   : fprintf(stream, "      ");

		column += fprintf(stream, "--%s%s%s", option.name, option.value ? " " : "",
				  option.value ? option.value : "");
		explain(stream, column, OPTION_HELP_AT, option.help);
	}
}

static void print_synopsis(FILE *stream)
{
	fputs("Usage: pgoview [PROGRAM] PROFILE      browse a profile\n"
	      "       pgoview BASE NEW               compare two profiles side by side\n"
	      "       pgoview COMMAND PROFILE...     print a report, convert or merge\n",
	      stream);
}

void print_usage(FILE *stream)
{
	fputs("pgoview: name a profile; this folder has no default.profdata or default*.profraw\n",
	      stream);
	print_synopsis(stream);
	fputs("'pgoview help' lists the commands and options.\n", stream);
}

static void print_overview(FILE *stream)
{
	print_synopsis(stream);
	fputc('\n', stream);
	explain(stream, 0, 0, commands[COMMAND_BROWSE].description);
	fputs("\nCommands ('pgoview help COMMAND' describes one):\n", stream);
	for (enum command_id id = 0; id < COMMAND_BROWSE; id++)
		explain(stream, fprintf(stream, "  %s", commands[id].name), COMMAND_HELP_AT,
			commands[id].summary);
}

void print_help(FILE *stream, enum command_id id)
{
	const struct command *command = &commands[id];

	if (id == COMMAND_BROWSE) {
		print_overview(stream);
	} else {
		fprintf(stream, "Usage: pgoview %s [OPTION...] %s\n\n", command->name,
			command->operands);
		explain(stream, 0, 0, command->description);
	}
	fputs("\nOptions:\n", stream);
	print_options(stream, id);
	fprintf(stream, "\nExample: pgoview %s\n", command->example);
	fprintf(stream, "The exit status is 0 on success, %sand 2 after an error.\n",
		command->check ? "1 if a check failed, " : "");
	fprintf(stream, "'man pgoview%s%s' says more.\n", *command->name ? "-" : "", command->name);
}
