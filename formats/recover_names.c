/* Hashes each spelling of each known name, and matches the hashes against the nameless GUIDs. */
#include "formats/recover_names.h"

#include "formats/check_binary.h"
#include "src/binary/spellings.h"

static const char activity[] = "Recovering names";

struct search {
	struct pgo_profile *profile;
	struct index nameless; /* by GUID */
	struct recovery *recovery;
	struct job *job;
};

static size_t count_nameless(const struct names *names)
{
	size_t count = 0;

	for (name_id id = 0; id < names_count(names); id++)
		count += !names_text(names, id).at;
	return count;
}

static bool index_nameless(struct search *search)
{
	const struct names *names = &search->profile->names;

	for (name_id id = 0; id < names_count(names); id++) {
		if (!job_tick(search->job, activity, id, names_count(names)))
			return false;
		if (!names_text(names, id).at &&
		    !index_add(&search->nameless, hash_number(names_guid(names, id)), id))
			return job_no_memory(search->job);
	}
	return true;
}

static bool unfinished(const struct search *search)
{
	return search->recovery->found < search->recovery->hashed;
}

static bool try_spelling(struct search *search, struct text text)
{
	struct names *names = &search->profile->names;
	uint64_t guid = guid_of(text);
	struct index_probe probe = index_probe(&search->nameless, hash_number(guid));

	for (name_id id; (id = index_next(&search->nameless, &probe)) != NONE;) {
		if (names_guid(names, id) != guid || names_text(names, id).at)
			continue;

		struct text copy = arena_copy(&search->profile->arena, text);

		if (!copy.at)
			return job_no_memory(search->job);
		names_recover(names, id, copy);
		search->recovery->found++;
	}
	return true;
}

/* Skip the unchanged spelling of the profile's own names, which the reader has already matched. */
static bool try_name(struct search *search, struct text name, bool own, size_t done, size_t total)
{
	struct spellings spellings = spellings_of(name);

	/* The index waits for the first name, because a file of hashes often has none to try. */
	if (!search->nameless.len && !index_nameless(search))
		return false;
	for (size_t i = own && !spellings.file.len; i < spellings.count; i++)
		if (!try_spelling(search, spellings.at[i]))
			return false;
	return job_tick(search->job, activity, done, total);
}

static bool try_names(struct search *search, const struct names *names)
{
	for (name_id id = 0; id < names_count(names) && unfinished(search); id++) {
		const struct name *name = &names->entries.at[id];

		if (name->text && !name->recovered &&
		    !try_name(search, names_text(names, id), names == &search->profile->names, id,
			      names_count(names)))
			return false;
	}
	return true;
}

static bool try_symbol_list(struct search *search)
{
	const struct sample_set *set = &search->profile->samples;

	for (size_t i = 0; i < set->symbols.len && unfinished(search); i++)
		if (!try_name(search, set->symbols.at[i], false, i, set->symbols.len))
			return false;
	return true;
}

static bool holds_hashes(const struct pgo_profile *profile)
{
	return profile->heap.frames.len || (profile->samples.flags & SAMPLES_MD5);
}

static bool try_binary(struct search *search, struct binary *binary)
{
	if (!unfinished(search))
		return true;

	const struct names *names = binary_names(binary, search->job);

	if (!names || !try_names(search, names))
		return false;

	const char *problem = binary_debug_problem(binary);
	struct recovery so_far = *search->recovery;

	/* In counters, a nameless GUID is a call target, which may well be in another module. */
	if (!holds_hashes(search->profile) || !unfinished(search))
		return true;
	if (problem)
		return profile_warn(search->profile, search->job, "no-dwarf",
				    "the binary names only %zu of %zu hashed functions: it %s",
				    so_far.found, so_far.hashed, problem);
	return 2 * so_far.found >= so_far.hashed || has_warning(search->profile, WRONG_BINARY) ||
	       profile_warn(search->profile, search->job, WRONG_BINARY,
			    "the binary names only %zu of %zu hashed functions: it looks like the "
			    "wrong one",
			    so_far.found, so_far.hashed);
}

bool recover_names(struct pgo_profile *profile, struct binary *binary, struct recovery *recovery,
		   struct job *job)
{
	struct search search = { profile, { 0 }, recovery, job };

	*recovery = (struct recovery){ 0 };
	if (!binary && !holds_hashes(profile))
		return true;
	recovery->hashed = count_nameless(&profile->names);

	bool ok =
		(!binary || (check_binary(profile, binary, job) && try_binary(&search, binary))) &&
		try_names(&search, &profile->names) && try_symbol_list(&search);

	index_free(&search.nameless);
	return ok;
}
