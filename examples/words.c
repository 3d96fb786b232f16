/* A program to profile: it counts words in a hash table whose hash function is poor. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
	BUCKETS = 4096,
	LONGEST = 16,
};

struct entry {
	struct entry *next;
	unsigned count;
	char word[LONGEST];
};

static struct entry *table[BUCKETS];

static unsigned hash(const char *word)
{
	unsigned sum = 0;

	while (*word)
		sum += (unsigned char)*word++;
	return sum % BUCKETS;
}

static struct entry *find_or_add(const char *word)
{
	struct entry **link = &table[hash(word)];

	while (*link && strcmp((*link)->word, word) != 0)
		link = &(*link)->next;
	if (*link)
		return *link;
	*link = calloc(1, sizeof **link);
	if (*link)
		memcpy((*link)->word, word, LONGEST);
	return *link;
}

static unsigned count_words(unsigned words, unsigned kinds)
{
	unsigned most = 0;

	for (unsigned i = 0; i < words; i++) {
		char word[LONGEST] = "";

		snprintf(word, sizeof word, "w%u", i * 7919 % kinds);

		struct entry *entry = find_or_add(word);

		if (entry && ++entry->count > most)
			most = entry->count;
	}
	return most;
}

int main(void)
{
	printf("%u\n", count_words(50000, 5000));
	printf("%u\n", count_words(10000, 100));
	return 0;
}
