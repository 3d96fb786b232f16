/* Counts the slips of typing between two words, without regard to case. */
#include "src/base/typos.h"

enum {
	SAME_LETTERS,
	ONE_SLIP,
	UNFINISHED,
	TWO_SLIPS,
	INNER_PART,
	/* Fewer letters than these would be like too many words. */
	FEWEST_FOR_A_SLIP = 3,
	FEWEST_FOR_TWO_SLIPS = 6,
	FEWEST_FOR_A_PART = 4,
};

static int lower(char letter)
{
	return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static size_t common_start(struct text a, struct text b)
{
	size_t len = 0;

	while (len < a.len && len < b.len && lower(a.at[len]) == lower(b.at[len]))
		len++;
	return len;
}

static bool is_within(struct text a, struct text b, size_t slips)
{
	if (a.len > b.len + slips || b.len > a.len + slips)
		return false;

	size_t same = common_start(a, b);

	a = text_from(a, same);
	b = text_from(b, same);
	if (!a.len || !b.len)
		return true;
	if (!slips)
		return false;

	bool swapped = a.len > 1 && b.len > 1 && lower(a.at[0]) == lower(b.at[1]) &&
		       lower(a.at[1]) == lower(b.at[0]);

	return is_within(text_from(a, 1), text_from(b, 1), slips - 1) ||
	       is_within(text_from(a, 1), b, slips - 1) ||
	       is_within(a, text_from(b, 1), slips - 1) ||
	       (swapped && is_within(text_from(a, 2), text_from(b, 2), slips - 1));
}

unsigned typo_distance(struct text typed, struct text word)
{
	if (is_within(typed, word, 0))
		return SAME_LETTERS;
	if (typed.len >= FEWEST_FOR_A_SLIP && is_within(typed, word, 1))
		return ONE_SLIP;
	if (typed.len > 1 && common_start(typed, word) == typed.len)
		return UNFINISHED;
	if (typed.len >= FEWEST_FOR_TWO_SLIPS && is_within(typed, word, 2))
		return TWO_SLIPS;
	if (typed.len >= FEWEST_FOR_A_PART && text_find_text(word, typed) < word.len)
		return INNER_PART;
	return UNLIKE;
}

void guess_offer(struct guess *guess, const char *word)
{
	unsigned distance = typo_distance(guess->typed, text_of(word));

	if (distance < (guess->best ? guess->distance : UNLIKE)) {
		guess->best = word;
		guess->distance = distance;
	}
}
