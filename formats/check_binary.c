/* Compares build ids, and looks for a sample of the profile's heaviest functions in the binary. */
#include "formats/check_binary.h"

#include "src/base/sort.h"
#include "src/binary/spellings.h"

enum {
	MOST_RECORDS = 1 << 14, /* how many evenly spaced records are examined */
	MOST_EXPECTED = 32,
};

/* Functions that the right binary must have. */
struct expected_names {
	struct text names[MOST_EXPECTED];
	size_t count;
};

struct weighed_name {
	name_id name;
	uint64_t weight;
};

static struct weighed_name function_of_record(const struct pgo_profile *profile, enum data_id data,
					      size_t index)
{
	if (data == DATA_SAMPLES) {
		const struct sample_set *set = &profile->samples;
		const struct sample_frame *root = &set->frames.at[set->records.at[index].frame];

		return (struct weighed_name){ root->name, root->total };
	}
	if (data == DATA_HEAP) {
		const struct heap_set *set = &profile->heap;
		struct heap_stack chain = heap_inline_chain(set, set->contexts.at[index].stack);

		return (struct weighed_name){ heap_frame_at(set, chain, chain.depth - 1)->name,
					      heap_value(set, index, HEAP_TOTAL_SIZE) };
	}

	const struct counter_record *record = &profile_counters(profile, data)->records.at[index];

	return (struct weighed_name){ record->name, record->sum };
}

static void add_expected(struct expected_names *expected, struct text name)
{
	for (size_t i = 0; i < expected->count; i++)
		if (text_equal(expected->names[i], name))
			return;
	expected->names[expected->count++] = name;
}

static struct expected_names choose_expected(const struct pgo_profile *profile)
{
	enum data_id data = profile_first_data(profile);
	size_t records = data == DATA_TRACES ? 0 : profile_records(profile, data);
	struct sort_item items[MOST_EXPECTED];
	struct shortlist heaviest = { items, 0, MOST_EXPECTED };
	struct expected_names expected = { 0 };

	for (size_t i = 0; i < records; i += 1 + records / MOST_RECORDS) {
		struct weighed_name function = function_of_record(profile, data, i);

		if (names_text(&profile->names, function.name).len)
			shortlist_offer(&heaviest,
					(struct sort_item){ ~function.weight, (uint32_t)i });
	}
	for (size_t i = 0; i < heaviest.len; i++)
		add_expected(&expected,
			     names_text(&profile->names,
					function_of_record(profile, data, items[i].id).name));
	return expected;
}

static size_t count_missing(const struct expected_names *expected, const struct names *names)
{
	size_t missing = 0;

	for (size_t i = 0; i < expected->count; i++) {
		struct spellings spellings = spellings_of(expected->names[i]);
		bool found = false;

		for (size_t at = 0; at < spellings.count; at++)
			found |= names_find_text(names, spellings.at[at]) != NONE;
		missing += !found;
	}
	return missing;
}

/* The symbols are usually enough. DWARF is slow, but only it names always-inlined functions. */
static bool check_functions(struct pgo_profile *profile, struct binary *binary, struct job *job)
{
	struct expected_names expected = choose_expected(profile);
	const struct names *names = expected.count ? binary_symbols(binary, job) : NULL;

	if (!names || 2 * count_missing(&expected, names) <= expected.count ||
	    !(names = binary_names(binary, job)))
		return job_ok(job);

	size_t missing = count_missing(&expected, names);

	return 2 * missing <= expected.count || binary_debug_problem(binary) ||
	       profile_warn(profile, job, WRONG_BINARY,
			    "the binary lacks %zu of the profile's %zu hottest functions, so it "
			    "looks like the wrong one",
			    missing, expected.count);
}

static bool binary_wrote_profile(const struct binary *binary, const struct pgo_profile *profile)
{
	for (size_t i = 0; i < profile->binary_ids.len; i++)
		if (text_equal(profile->binary_ids.at[i], binary_build_id(binary)))
			return true;
	return false;
}

/* One match is enough, since a test program or a library may not have run at all. */
bool check_binary(struct pgo_profile *profile, struct binary *binary, struct job *job)
{
	bool have_ids = true;

	for (const struct binary *at = binary; at; at = binary_next(at)) {
		if (binary_wrote_profile(at, profile))
			return true;
		have_ids &= binary_build_id(at).len > 0;
	}
	return (!have_ids || !profile->binary_ids.len ||
		profile_warn(profile, job, OTHER_BUILD,
			     "the binary is not the build that wrote the profile (their build ids "
			     "differ), so source lines may be wrong")) &&
	       check_functions(profile, binary, job);
}

static bool is_about_binary(const struct finding *warning)
{
	return !strcmp(warning->id, WRONG_BINARY) || !strcmp(warning->id, OTHER_BUILD) ||
	       !strcmp(warning->id, "no-dwarf");
}

void forget_binary_warnings(struct pgo_profile *profile)
{
	size_t kept = 0;

	for (size_t i = 0; i < profile->warnings.len; i++)
		if (!is_about_binary(&profile->warnings.at[i]))
			profile->warnings.at[kept++] = profile->warnings.at[i];
	profile->warnings.len = kept;
}
