/* Matches the names that two builds spell differently. */
#include "src/base/parallel.h"
#include "src/compare/matching.h"
#include "src/names/forms.h"
#include "src/names/parts.h"

#define ACTIVITY "Matching similar names"

enum {
	NAMES_PER_PART = 1024,
};

struct leftover {
	struct text text;
	struct text key; /* at this step; `at` is NULL if it must not match */
	uint32_t hash;
	name_id name;
	enum side_index side;
	bool undecorated; /* so that only the last step changes its key */
	uint32_t first;   /* the first leftover with this key, or NONE */
	/* Of that first one: how many of each side have the key, and the name that leads them. */
	uint32_t holders[SIDES];
	name_id leaders[SIDES];
};

struct loosener {
	struct matching *matching;
	struct names *const *names;
	VEC(struct leftover) leftovers; /* the base's come first */
	enum loosening step;
	struct key_store {
		struct arena keys;
		struct buffer scratch;
		bool changed;
	} workers[MOST_WORKERS];
	struct job *job;
};

static bool gather_leftovers(struct loosener *loosener)
{
	for (enum side_index side = 0; side < SIDES; side++)
		for (name_id id = 0; id < names_count(loosener->names[side]); id++)
			if (loosener->matching->partners[side][id] == NONE &&
			    names_text(loosener->names[side], id).at &&
			    !vec_push(&loosener->leftovers,
				      (struct leftover){
					      .text = names_text(loosener->names[side], id),
					      .name = id,
					      .side = side }))
				return job_no_memory(loosener->job);
	return true;
}

static bool both_sides_have_leftovers(const struct loosener *loosener)
{
	return loosener->leftovers.len &&
	       loosener->leftovers.at[0].side != vec_last(&loosener->leftovers)->side;
}

/* False if memory runs out. */
static bool update_key(struct leftover *leftover, enum loosening step, struct key_store *store)
{
	struct text name = leftover->text;

	if (!step) {
		struct text bare = name_key(name, LOOSEN_SIGNATURE - 1, &store->scratch);

		leftover->undecorated = bare.at && text_equal(bare, name);
	} else if (leftover->undecorated && step < LOOSEN_SIGNATURE) {
		return true;
	}

	struct text key =
		leftover->undecorated && !step ? name : name_key(name, step, &store->scratch);

	if (key.at ? leftover->key.at && text_equal(key, leftover->key) : !leftover->key.at)
		return true;
	store->changed = true;
	leftover->hash = hash_text(key);
	leftover->key = !key.at || key.at == name.at ? key : arena_copy(&store->keys, key);
	return leftover->key.at || !key.at;
}

static bool make_keys(const struct task *task)
{
	struct loosener *loosener = task->context;
	struct key_store store = loosener->workers[task->worker];
	size_t end = MIN((task->part + 1) * NAMES_PER_PART, loosener->leftovers.len);
	bool ok = true;

	for (size_t i = task->part * NAMES_PER_PART; ok && i < end; i++) {
		struct leftover *leftover = &loosener->leftovers.at[i];

		leftover->first = NONE;
		leftover->holders[SIDE_BASE] = leftover->holders[SIDE_NEW] = 0;
		ok = update_key(leftover, loosener->step, &store);
	}
	loosener->workers[task->worker] = store;
	return (ok && !store.scratch.failed) || job_no_memory(task->job);
}

static bool keys_changed(struct loosener *loosener)
{
	bool changed = false;

	for (size_t i = 0; i < MOST_WORKERS; i++) {
		changed |= loosener->workers[i].changed;
		loosener->workers[i].changed = false;
	}
	return changed;
}

static bool count_holders(struct loosener *loosener, struct index *index)
{
	struct leftover *leftovers = loosener->leftovers.at;

	if (!index_reserve(index, loosener->leftovers.len))
		return job_no_memory(loosener->job);
	for (uint32_t i = 0; i < loosener->leftovers.len; i++) {
		if (!job_tick(loosener->job, ACTIVITY, i, loosener->leftovers.len))
			return false;
		if (!leftovers[i].key.at)
			continue;

		struct index_probe probe = index_probe(index, leftovers[i].hash);
		uint32_t first;

		do
			first = index_next(index, &probe);
		while (first != NONE && !text_equal(leftovers[first].key, leftovers[i].key));
		if (first == NONE)
			index_add(index, probe.hash, first = i);
		leftovers[i].first = first;
		if (!leftovers[first].holders[leftovers[i].side]++)
			leftovers[first].leaders[leftovers[i].side] = leftovers[i].name;
	}
	return true;
}

/* Whether the names that have the key of this first leftover stand for one function. Those that
 * agree only in their short names are overloads, and not copies, except in Rust, which has none. */
static bool is_one_function(const struct leftover *first, enum loosening step)
{
	if (!first->holders[SIDE_BASE] || !first->holders[SIDE_NEW])
		return false;
	if (step < LOOSEN_SIGNATURE || first->holders[SIDE_BASE] + first->holders[SIDE_NEW] == 2)
		return true;

	struct name_parts parts = name_split(first->text);

	return is_rust(&parts);
}

static void join_holders(struct loosener *loosener)
{
	struct matching *matching = loosener->matching;
	struct leftover *leftovers = loosener->leftovers.at;
	size_t kept = 0;

	for (const struct leftover *own = leftovers; own < leftovers + loosener->leftovers.len;
	     own++) {
		const struct leftover *first = own->first == NONE ? NULL : &leftovers[own->first];

		if (!first || (first == own ? !is_one_function(first, loosener->step)
					    : matching->partners[first->side][first->name] == NONE))
			continue;
		matching->partners[own->side][own->name] = first->leaders[other_side(own->side)];
		matching->has_copies |= first->holders[own->side] > 1;
		if (own->side == SIDE_BASE) {
			bitset_add(matching->loose, own->name);
			matching->steps[own->name] = (uint8_t)loosener->step;
		}
	}
	for (size_t i = 0; i < loosener->leftovers.len; i++)
		if (matching->partners[leftovers[i].side][leftovers[i].name] == NONE)
			leftovers[kept++] = leftovers[i];
	loosener->leftovers.len = kept;
}

static bool take_step(struct loosener *loosener)
{
	struct index index = { 0 };
	bool ok = parallel_run(howmany(loosener->leftovers.len, NAMES_PER_PART), make_keys,
			       loosener, ACTIVITY, loosener->job) &&
		  (!keys_changed(loosener) || count_holders(loosener, &index));

	if (ok)
		join_holders(loosener);
	index_free(&index);
	return ok;
}

bool match_loosely(struct matching *matching, struct names *const names[SIDES], struct job *job)
{
	struct loosener loosener = { .matching = matching, .names = names, .job = job };

	if (!(matching->loose = bitset_new(names_count(names[SIDE_BASE]))) ||
	    !(matching->steps = array_new(names_count(names[SIDE_BASE]), 1)))
		return job_no_memory(job);

	bool ok = gather_leftovers(&loosener);

	for (; ok && loosener.step < LOOSENINGS && both_sides_have_leftovers(&loosener);
	     loosener.step++)
		ok = take_step(&loosener);
	for (size_t i = 0; i < MOST_WORKERS; i++) {
		arena_free(&loosener.workers[i].keys);
		buffer_free(&loosener.workers[i].scratch);
	}
	vec_free(&loosener.leftovers);
	return ok;
}
