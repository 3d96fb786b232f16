/* The options, for the parser and --help. */
#ifndef PGO_UI_CLI_OPTION_TABLE_H
#define PGO_UI_CLI_OPTION_TABLE_H

#include "ui/cli/options.h"

enum option_kind {
	OPTION_FLAG,    /* bool */
	OPTION_STRING,  /* const char * */
	OPTION_PATHS,   /* struct path_list */
	OPTION_SIZE,    /* size_t */
	OPTION_RELEASE, /* unsigned */
	OPTION_FLOAT,
	OPTION_PERCENT, /* double */
	OPTION_CHOICE,  /* an enum, in the order of the words in `value` */
	OPTION_EITHER,  /* bool: the second of two words */
};

struct option_entry {
	const char *name;
	char letter;
	const char *value; /* as --help shows it; NULL for a flag */
	enum option_kind kind;
	size_t offset;     /* in struct invocation */
	unsigned commands; /* a bit for each that takes it */
	const char *help;
	/* Help and completion offer it to these commands, or if this is 0, to all that take it. The
	 * others take it because scripts may pass it. */
	unsigned affects;
	const char *words; /* what a string may be, if `value` does not list that */
};

extern const struct option_entry option_table[];
extern const size_t option_count;

/* Returns the values that an option takes, with | between them, or NULL if any will do. */
const char *option_words(const struct option_entry *option);

#endif
