/* Prints --help from the tables of commands and options. */
#include "ui/cli/option_table.h"

enum {
	COMMAND_HELP_AT = 40,
	OPTION_HELP_AT = 32,
};

/* Prints help text at `indent`, on a line that has reached `column`. */
static void explain(FILE *stream, int column, int indent, const char *help)
{
	if (column >= indent - 1) {
		fputc('\n', stream);
		column = 0;
	}
	for (; *help; column = 0) {
		int len = (int)strcspn(help, "\n");

		fprintf(stream, "%*s%.*s\n", indent - column, "", len, help);
		help += len + (help[len] == '\n');
	}
}

static void print_command(FILE *stream, const struct command *command)
{
	int column = fprintf(stream, "  pgoview %s%s%s", command->name, *command->name ? " " : "",
			     command->operands);

	explain(stream, column, COMMAND_HELP_AT, command->help);
}

void print_option_help(FILE *stream, char letter, const char *name, const char *value,
		       const char *help)
{
	int column = letter ? fprintf(stream, "  -%c, ", letter) : fprintf(stream, "      ");

	column += fprintf(stream, "--%s%s%s", name, value ? " " : "", value ? value : "");
	explain(stream, column, OPTION_HELP_AT, help);
}

void print_help(FILE *stream)
{
	fputs("Browse, compare and convert LLVM's profiles: counters, samples, heap, traces.\n\n"
	      "Usage:\n",
	      stream);
	print_command(stream, &commands[COMMAND_BROWSE]);
	for (size_t i = 0; i < COMMAND_BROWSE; i++)
		print_command(stream, &commands[i]);
	fputs("\nA PROFILE is a file, a directory or archive of files, or - for standard input.\n"
	      "More profiles than a command takes are merged into one.\n"
	      "In the browser, ? lists the keys. Into a pipe, it prints top or diff.\n\nOptions:\n",
	      stream);
	for (size_t i = 0; i < option_count; i++) {
		const struct option_entry *option = &option_table[i];

		print_option_help(stream, option->letter, option->name, option->value,
				  option->help);
	}
	fputs("\nExit status: 0 done, 1 a requested check failed, 2 error. See pgoview(1).\n",
	      stream);
}
