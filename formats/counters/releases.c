/* Holds the tables that map raw and indexed versions to LLVM releases. */
#include "formats/counters/releases.h"

#include "formats/counters/layout.h"

static const struct {
	const char *writers;
	unsigned first_release; /* set only for the versions that pgoview writes */
} indexed_versions[INDEXED_NEWEST + 1] = {
	[1] = { "LLVM 3.5" },          [2] = { "LLVM 3.6 and 3.7" }, [3] = { "LLVM 3.8" },
	[4] = { "LLVM 3.9 to 5" },     [5] = { "LLVM 6 to 10", 6 },  [6] = { "LLVM 11" },
	[7] = { "LLVM 12 to 14", 12 }, [8] = { "LLVM 15", 15 },      [9] = { "LLVM 16", 16 },
	[10] = { "LLVM 17", 17 },      [11] = { "LLVM 18", 18 },     [12] = { "LLVM 19 to 21", 19 },
	[13] = { "LLVM 22", 22 },      [14] = { "LLVM 23", 23 },
};

static const struct {
	const char *writers;
	struct version_range indexed;
} raw_versions[] = {
	[4] = { "LLVM 3.9 to 9", { 4, 5 } }, [5] = { "LLVM 10 to 12", { 5, 7 } },
	[7] = { "LLVM 13", { 7, 7 } },       [8] = { "LLVM 14 to 17", { 7, 10 } },
	[9] = { "LLVM 18", { 11, 11 } },     [10] = { "LLVM 19 to 22", { 12, 13 } },
	[11] = { "LLVM 23", { 14, 14 } },
};

const char *indexed_writers(uint64_t version)
{
	return version < COUNT_OF(indexed_versions) ? indexed_versions[version].writers : NULL;
}

const char *raw_writers(uint64_t version)
{
	return version < COUNT_OF(raw_versions) ? raw_versions[version].writers : NULL;
}

unsigned indexed_version_of_release(unsigned release)
{
	unsigned version = INDEXED_NEWEST;

	while (indexed_versions[version].first_release > release)
		version--;
	return version;
}

unsigned release_of_indexed_version(unsigned version)
{
	return indexed_versions[version].first_release;
}

struct version_range native_versions(const struct pgo_profile *profile)
{
	unsigned version = (unsigned)profile->version;

	if (profile->format == FORMAT_INDEXED)
		return (struct version_range){ version, version };
	if (profile->format == FORMAT_RAW && raw_writers(version))
		return raw_versions[version].indexed;
	return (struct version_range){ 0 };
}

enum {
	RAW_OF_TWO_HASHES = 10,
	RELEASE_WHOLE_HASHES = 19,
	RELEASE_MASKED_HASHES = 22, /* it clears the top four bits of each hash */
	MASKED_HASH_BITS = 60,
	STATEMENT_BITS = 6,
	LAST_STATEMENT_CODE = 33,
};

/* For a function with up to ten statements that branch, clang's hash is just the list of their
 * codes. That never reaches the top four bits. A longer function gets an MD5 digest. */
static bool is_digest(uint64_t hash)
{
	for (; hash; hash >>= STATEMENT_BITS) {
		unsigned code = hash % (1U << STATEMENT_BITS);

		if (!code || code > LAST_STATEMENT_CODE)
			return true;
	}
	return false;
}

unsigned front_end_release(const struct pgo_profile *profile)
{
	const struct counter_set *set = &profile->counts;
	bool has_digest = false;

	if (profile->format != FORMAT_RAW || profile->version != RAW_OF_TWO_HASHES ||
	    (profile->counter_flags & COUNTERS_IR))
		return 0;
	for (size_t i = 0; i < set->records.len; i++) {
		if (set->records.at[i].hash >> MASKED_HASH_BITS)
			return RELEASE_WHOLE_HASHES;
		has_digest |= is_digest(set->records.at[i].hash);
	}
	return has_digest ? RELEASE_MASKED_HASHES : RELEASE_WHOLE_HASHES;
}
