#include "formats/check_binary.h"

#include "src/base/sort.h"
#include "src/binary/spellings.h"

enum {
	MOST_RECORDS = 1 << 14, /* that are weighed, evenly spread */
	MOST_WITNESSES = 32,
};

/* Functions that the right binary must have. */
struct witnesses {
	struct text names[MOST_WITNESSES];
	size_t count;
};

struct top_level {
	name_id name;
	uint64_t weight;
};

static struct top_level top_level_of(const struct pgo_profile *profile, enum data_id data,
				     size_t index)
{
	if (data == DATA_SAMPLES) {
		const struct sample_set *set = &profile->samples;
		const struct sample_frame *root = &set->frames.at[set->records.at[index].frame];

		return (struct top_level){ root->name, root->total };
	}
	if (data == DATA_HEAP) {
		const struct heap_set *set = &profile->heap;
		struct heap_stack chain = heap_inline_chain(set, set->contexts.at[index].stack);

		return (struct top_level){ heap_frame_at(set, chain, chain.depth - 1)->name,
					   heap_value(set, index, HEAP_TOTAL_SIZE) };
	}

	const struct counter_record *record = &profile_counters(profile, data)->records.at[index];

	return (struct top_level){ record->name, record->sum };
}

static void add_witness(struct witnesses *witnesses, struct text name)
{
	for (size_t i = 0; i < witnesses->count; i++)
		if (text_equal(witnesses->names[i], name))
			return;
	witnesses->names[witnesses->count++] = name;
}

static struct witnesses choose_witnesses(const struct pgo_profile *profile)
{
	enum data_id data = profile_first_data(profile);
	size_t records = data == DATA_TRACES ? 0 : profile_records(profile, data);
	struct sort_item items[MOST_WITNESSES];
	struct shortlist heaviest = { items, 0, MOST_WITNESSES };
	struct witnesses witnesses = { 0 };

	for (size_t i = 0; i < records; i += 1 + records / MOST_RECORDS) {
		struct top_level function = top_level_of(profile, data, i);

		if (names_text(&profile->names, function.name).len)
			shortlist_offer(&heaviest,
					(struct sort_item){ ~function.weight, (uint32_t)i });
	}
	for (size_t i = 0; i < heaviest.len; i++)
		add_witness(&witnesses, names_text(&profile->names,
						   top_level_of(profile, data, items[i].id).name));
	return witnesses;
}

static size_t count_missing(const struct witnesses *witnesses, const struct names *names)
{
	size_t missing = 0;

	for (size_t i = 0; i < witnesses->count; i++) {
		struct spellings spellings = spellings_of(witnesses->names[i]);
		bool found = false;

		for (size_t at = 0; at < spellings.count; at++)
			found |= names_find_text(names, spellings.at[at]) != NONE;
		missing += !found;
	}
	return missing;
}

/* The symbols mostly settle it. Only DWARF, which is slow to read, has what was always inlined. */
static bool check_functions(struct pgo_profile *profile, struct binary *binary, struct job *job)
{
	struct witnesses witnesses = choose_witnesses(profile);
	const struct names *names = witnesses.count ? binary_symbols(binary, job) : NULL;

	if (!names || 2 * count_missing(&witnesses, names) <= witnesses.count ||
	    !(names = binary_names(binary, job)))
		return job_ok(job);

	size_t missing = count_missing(&witnesses, names);

	return 2 * missing <= witnesses.count || binary_debug_problem(binary) ||
	       profile_warn(profile, job, WRONG_BINARY,
			    "the binary lacks %zu of %zu heavy functions of the profile: it looks "
			    "like the wrong one",
			    missing, witnesses.count);
}

bool check_binary(struct pgo_profile *profile, struct binary *binary, struct job *job)
{
	struct text id = binary_build_id(binary);

	for (size_t i = 0; i < profile->binary_ids.len; i++)
		if (text_equal(profile->binary_ids.at[i], id))
			return true;
	return (!id.len || !profile->binary_ids.len ||
		profile_warn(profile, job, "other-build",
			     "the binary is not the build that wrote the profile: their build ids "
			     "differ, so lines may too")) &&
	       check_functions(profile, binary, job);
}
