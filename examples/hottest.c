/* Print the heaviest record of each data set in a profile, or look one function up.
 *
 *   cc hottest.c $(pkg-config --cflags --libs pgoview) -o hottest
 *   ./hottest PROFILE [FUNCTION]
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <pgoview.h>

static const struct {
	enum pgo_data data;
	const char *title;
} sets[] = {
	{ PGO_COUNTS, "counts" },
	{ PGO_CS_COUNTS, "cs-counts" },
	{ PGO_SAMPLES, "samples" },
	{ PGO_HEAP, "heap" },
};

static void print_record(const struct pgo_profile *profile, enum pgo_data data, size_t record)
{
	struct pgo_name name = pgo_record_name(profile, data, record);
	char *text = pgo_demangle(name.text, name.length);

	printf("%20" PRIu64 "  ", pgo_record_weight(profile, data, record));
	if (!text)
		printf("0x%016" PRIx64, name.guid);
	/* A name may hold any byte, and some would command the terminal. */
	for (size_t i = 0; text && text[i]; i++)
		putchar(text[i] >= ' ' && text[i] <= '~' ? text[i] : '?');
	putchar('\n');
	free(text);
}

static void print_heaviest(const struct pgo_profile *profile, enum pgo_data data)
{
	size_t best = 0;

	for (size_t i = 1; i < pgo_record_count(profile, data); i++)
		if (pgo_record_weight(profile, data, i) > pgo_record_weight(profile, data, best))
			best = i;
	print_record(profile, data, best);
}

static bool print_function(struct pgo_profile *profile, enum pgo_data data, const char *name)
{
	struct pgo_error error;
	const size_t *records;
	size_t count = pgo_find_name(profile, data, name, &records, &error);

	for (size_t i = 0; i < count; i++)
		print_record(profile, data, records[i]);
	if (!count)
		fprintf(stderr, "%s\n", error.message);
	return count > 0;
}

int main(int argc, char **argv)
{
	struct pgo_error error;
	bool found = false;

	if (argc != 2 && argc != 3) {
		fputs("usage: hottest PROFILE [FUNCTION]\n", stderr);
		return 2;
	}

	struct pgo_profile *profile = pgo_profile_open(argv[1], &error);

	if (!profile) {
		fprintf(stderr, "%s: %s\n", argv[1], error.message);
		return 2;
	}
	for (size_t i = 0; i < sizeof sets / sizeof *sets; i++) {
		if (!pgo_record_count(profile, sets[i].data))
			continue;
		printf("%s: %zu records\n", sets[i].title, pgo_record_count(profile, sets[i].data));
		if (argc == 2)
			print_heaviest(profile, sets[i].data);
		else if (print_function(profile, sets[i].data, argv[2]))
			found = true;
	}
	pgo_profile_free(profile);
	return argc == 3 && !found;
}
