/* Finds the word that the user probably meant. */
#ifndef PGO_BASE_TYPOS_H
#define PGO_BASE_TYPOS_H

#include "src/base/text.h"

enum {
	UNLIKE = 100,
};

/* Returns how far `typed` is from `word`, or UNLIKE if it is no likely attempt at it. A difference
 * of case counts least, and then come one wrong, missing, extra or swapped letter, a word that was
 * left unfinished, two such slips, and a part from the middle of the word. */
unsigned typo_distance(struct text typed, struct text word);

/* Set `typed` and zero the rest. `best` stays NULL unless a likely word is offered. */
struct guess {
	struct text typed;
	const char *best;
	unsigned distance;
};

/* Of equally likely words, the first stays. */
void guess_offer(struct guess *guess, const char *word);

#endif
