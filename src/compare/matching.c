#include "src/compare/matching.h"

#include "src/base/parallel.h"

enum {
	NAMES_PER_PART = 8192,
	PREFETCH_DISTANCE = 16,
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

static bool search_part(const struct task *task)
{
	const struct search *search = task->context;
	const struct name *entries = search->new->entries.at;
	size_t end = MIN((task->part + 1) * NAMES_PER_PART, names_count(search->new));

	for (name_id id = (name_id)(task->part * NAMES_PER_PART); id < end; id++) {
		if (!search->by_guid) {
			search->found[id] =
				names_find_text(search->base, names_text(search->new, id));
			continue;
		}
		if (id + PREFETCH_DISTANCE < end)
			index_prefetch(&search->base->by_guid,
				       hash_number(entries[id + PREFETCH_DISTANCE].guid));
		search->found[id] = names_find_guid(search->base, names_guid(search->new, id));
	}
	return true;
}

bool match_exactly(struct matching *matching, struct names *const names[SIDES], struct job *job)
{
	for (size_t side = 0; side < SIDES; side++) {
		size_t count = names_count(names[side]);

		if (!(matching->partners[side] = array_new(count, sizeof(name_id))))
			return job_no_memory(job);
		memset(matching->partners[side], 0xff, count * sizeof(name_id));
	}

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

void matching_free(struct matching *matching)
{
	free(matching->partners[SIDE_BASE]);
	free(matching->partners[SIDE_NEW]);
	free(matching->loose);
	*matching = (struct matching){ 0 };
}
