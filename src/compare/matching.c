/* Matches the names of two profiles that are spelt alike or have the same GUID. */
#include "src/compare/matching.h"

#include "src/base/parallel.h"

enum {
	NAMES_PER_PART = 8192,
};

struct search {
	struct names *base;
	const struct names *new;
	name_id *found; /* by name of the new side */
	bool by_guid;
};

/* Hashing is slow, so GUIDs serve only where the files hold them or a text is missing. */
static bool should_match_guids(struct names *const names[SIDES])
{
	bool all_hashed = true;

	for (size_t side = 0; side < SIDES; side++)
		for (size_t id = 0; id < names_count(names[side]); id++) {
			if (!names[side]->entries.at[id].text)
				return true;
			all_hashed &= names[side]->entries.at[id].has_guid;
		}
	return all_hashed;
}

/* Two builds mostly list their names in one order, so a guess saves a miss in the large index. */
static name_id find_in_base(const struct search *search, name_id id, name_id guess)
{
	const struct names *base = search->base;
	bool can_guess = guess < names_count(base);

	if (search->by_guid) {
		uint64_t guid = names_guid(search->new, id);

		return can_guess && names_guid(base, guess) == guid ? guess
								    : names_find_guid(base, guid);
	}

	struct text text = names_text(search->new, id);

	return can_guess && text_equal(names_text(base, guess), text) ? guess
								      : names_find_text(base, text);
}

static bool search_part(const struct task *task)
{
	const struct search *search = task->context;
	size_t end = MIN((task->part + 1) * NAMES_PER_PART, names_count(search->new));
	name_id guess = NONE;

	for (name_id id = (name_id)(task->part * NAMES_PER_PART); id < end; id++) {
		search->found[id] = find_in_base(search, id, guess);
		if (search->found[id] != NONE)
			guess = search->found[id] + 1;
	}
	return true;
}

static bool start_unmatched(struct matching *matching, struct names *const names[SIDES],
			    struct job *job)
{
	for (size_t side = 0; side < SIDES; side++) {
		size_t count = names_count(names[side]);

		if (!(matching->partners[side] = array_new(count, sizeof(name_id))))
			return job_no_memory(job);
		memset(matching->partners[side], 0xff, count * sizeof(name_id));
	}
	return true;
}

bool match_exactly(struct matching *matching, struct names *const names[SIDES], struct job *job)
{
	if (!start_unmatched(matching, names, job))
		return false;

	struct search search = { names[SIDE_BASE], names[SIDE_NEW], matching->partners[SIDE_NEW],
				 should_match_guids(names) };
	size_t count = names_count(search.new);

	if (!(search.by_guid ? names_index_guids : names_index_texts)(search.base, job) ||
	    !parallel_run(howmany(count, NAMES_PER_PART), search_part, &search, "Matching names",
			  job))
		return false;
	for (name_id id = 0; id < count; id++) {
		name_id base = search.found[id];

		/* A table may spell one name twice, and only the first takes the partner. */
		if (base != NONE && matching->partners[SIDE_BASE][base] == NONE)
			matching_join(matching, base, id);
		else
			search.found[id] = NONE;
	}
	return true;
}

bool match_groups(struct matching *matching, struct catalog *const catalogs[SIDES],
		  const struct ranking *const groups[SIDES], struct job *job)
{
	struct names *names[SIDES] = { catalog_names(catalogs[SIDE_BASE]),
				       catalog_names(catalogs[SIDE_NEW]) };
	const struct ranking *base = groups[SIDE_BASE], *new = groups[SIDE_NEW];
	struct names shorts = { 0 }; /* by row of the base */
	bool ok = start_unmatched(matching, names, job);

	for (size_t i = 0; ok && i < base->rows.len; i++)
		ok = names_append(&shorts,
				  catalog_display(catalogs[SIDE_BASE], base->rows.at[i].name,
						  NAME_SHORT),
				  job) != NONE;
	ok = ok && names_index_texts(&shorts, job);
	for (size_t i = 0; ok && i < new->rows.len; i++) {
		name_id name = new->rows.at[i].name;
		uint32_t row = names_find_text(
			&shorts, catalog_display(catalogs[SIDE_NEW], name, NAME_SHORT));

		if (row != NONE)
			matching_join(matching, base->rows.at[row].name, name);
		ok = job_tick(job, "Matching names", i, new->rows.len);
	}
	names_free(&shorts);
	return ok;
}

void matching_free(struct matching *matching)
{
	free(matching->partners[SIDE_BASE]);
	free(matching->partners[SIDE_NEW]);
	free(matching->loose);
	free(matching->steps);
	*matching = (struct matching){ 0 };
}
