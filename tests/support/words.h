#ifndef PGO_TESTS_SUPPORT_WORDS_H
#define PGO_TESTS_SUPPORT_WORDS_H

#include "tests/support/test.h"

/* A command line as main() gets it. */
struct words {
	char text[4096];
	char *at[64];
	int count;
};

void split_words(const char *arguments, struct words *words);

#endif
