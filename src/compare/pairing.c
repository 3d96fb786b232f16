/* Decides which ranked function of the base goes with which of the new profile. */
#include "src/compare/pairing.h"

#include "src/base/sort.h"

/* In place of a row: the name has several counter records, or copies under other names. */
#define SEVERAL (NONE - 1)

struct pairer {
	struct pairing *pairing;
	const struct matching *matching;
	uint32_t *row_by_name[SIDES];
	VEC(struct sort_item) namesakes[SIDES]; /* rows whose name has several on either side */
	uint64_t *placed[SIDES];                /* the rows that need no pair of their own */
	struct job *job;
};

typedef uint64_t row_key(const struct pairer *pairer, enum side_index side, uint32_t row);

static const struct ranked *row_at(const struct pairer *pairer, enum side_index side, uint32_t row)
{
	return &pairer->pairing->rankings[side]->rows.at[row];
}

static uint64_t shared_name_key(const struct pairer *pairer, enum side_index side, uint32_t row)
{
	return shared_name(pairer->matching, side, row_at(pairer, side, row)->name);
}

static bool is_loose(const struct pairer *pairer, enum side_index side, uint32_t row)
{
	return is_matched_loosely(pairer->matching, side, row_at(pairer, side, row)->name);
}

/* Among copies, one hash may come with different numbers of counters. */
static uint64_t hash_key(const struct pairer *pairer, enum side_index side, uint32_t row)
{
	const struct counter_record *record = row_record(pairer->pairing, side, row);

	return record->hash ^ (is_loose(pairer, side, row) ? (uint64_t)record->count << 44 : 0);
}

static uint64_t weight_key(const struct pairer *pairer, enum side_index side, uint32_t row)
{
	return ~copies_amount(&pairer->pairing->pairs, side, row);
}

static void join(struct pairer *pairer, uint32_t base, uint32_t new)
{
	struct pair *pair = &pairer->pairing->pairs.at[base];

	pair->rows[SIDE_NEW] = new;
	pair->loose = is_loose(pairer, SIDE_BASE, base);
	bitset_add(pairer->placed[SIDE_NEW], new);
}

static bool index_rows(struct pairer *pairer, enum side_index side)
{
	const struct ranking *ranking = pairer->pairing->rankings[side];
	size_t names = names_count(&pairer->pairing->sets[side]->profile->names);
	uint32_t *rows = pairer->row_by_name[side] = array_new(names, sizeof *rows);

	if (!rows)
		return job_no_memory(pairer->job);
	memset(rows, 0xff, names * sizeof *rows);
	for (uint32_t row = 0; row < ranking->rows.len; row++) {
		name_id name = leading_name(pairer->matching, side, ranking->rows.at[row].name);

		rows[name] = rows[name] == NONE ? row : SEVERAL;
	}
	return true;
}

/* Joins the rows whose name has only one row on each side, and sets the others aside. */
static bool join_single_rows(struct pairer *pairer, enum side_index side)
{
	const struct ranking *ranking = pairer->pairing->rankings[side];

	for (uint32_t row = 0; row < ranking->rows.len; row++) {
		name_id name = leading_name(pairer->matching, side, ranking->rows.at[row].name);
		name_id partner = pairer->matching->partners[side][name];
		uint32_t other =
			partner == NONE ? NONE : pairer->row_by_name[other_side(side)][partner];

		if (!job_tick(pairer->job, "Pairing functions", row, ranking->rows.len))
			return false;
		if (other == NONE)
			continue;
		if (other == SEVERAL || pairer->row_by_name[side][name] == SEVERAL) {
			if (!vec_push(&pairer->namesakes[side], (struct sort_item){ .id = row }))
				return job_no_memory(pairer->job);
		} else if (side == SIDE_BASE) {
			join(pairer, row, other);
		}
	}
	return true;
}

static bool sort_namesakes(struct pairer *pairer, row_key *key)
{
	for (enum side_index side = 0; side < SIDES; side++) {
		struct sort_item *items = pairer->namesakes[side].at;

		for (size_t i = 0; i < pairer->namesakes[side].len; i++)
			items[i].key = key(pairer, side, items[i].id);
		if (!sort_by_key(items, pairer->namesakes[side].len, pairer->job))
			return false;
	}
	return true;
}

static bool are_copies(const struct pairer *pairer, enum side_index side, uint32_t a, uint32_t b)
{
	const struct pairing *pairing = pairer->pairing;

	return shared_name_key(pairer, side, a) == shared_name_key(pairer, side, b) &&
	       is_loose(pairer, side, a) &&
	       (!pairing_has_hashes(pairing) ||
		same_control_flow(row_record(pairing, side, a), row_record(pairing, side, b)));
}

/* Links the copies of each function behind the heaviest, which alone stays set aside. Instances of
 * a generic function that differ in control flow are not copies of each other. */
static bool link_copies(struct pairer *pairer)
{
	if (!sort_namesakes(pairer, weight_key) ||
	    (pairing_has_hashes(pairer->pairing) && !sort_namesakes(pairer, hash_key)) ||
	    !sort_namesakes(pairer, shared_name_key))
		return false;
	for (enum side_index side = 0; side < SIDES; side++) {
		size_t rows = pairer->pairing->rankings[side]->rows.len, kept = 0;
		uint32_t *next = array_new(rows, sizeof *next), last = NONE;
		struct sort_item *items = pairer->namesakes[side].at;

		if (!(pairer->pairing->pairs.sides[side].next_copy = next))
			return job_no_memory(pairer->job);
		memset(next, 0xff, rows * sizeof *next);
		for (size_t i = 0; i < pairer->namesakes[side].len; i++) {
			uint32_t row = items[i].id;

			if (last != NONE && are_copies(pairer, side, last, row)) {
				next[last] = row;
				bitset_add(pairer->placed[side], row);
			} else {
				items[kept++] = items[i];
			}
			last = row;
		}
		pairer->namesakes[side].len = kept;
	}
	return true;
}

/* Joins the rows of each name in the order of `key`. Those left over stay set aside. */
static bool join_namesakes(struct pairer *pairer, row_key *key, bool only_equal_keys)
{
	size_t at[SIDES] = { 0 }, kept[SIDES] = { 0 };

	if (!sort_namesakes(pairer, key) || !sort_namesakes(pairer, shared_name_key))
		return false;
	for (;;) {
		bool more_base = at[SIDE_BASE] < pairer->namesakes[SIDE_BASE].len;
		bool more_new = at[SIDE_NEW] < pairer->namesakes[SIDE_NEW].len;
		int order = more_new - more_base;

		if (more_base && more_new) {
			struct sort_item base = pairer->namesakes[SIDE_BASE].at[at[SIDE_BASE]];
			struct sort_item new = pairer->namesakes[SIDE_NEW].at[at[SIDE_NEW]];

			order = compare_numbers(base.key, new.key);
			if (!order && only_equal_keys)
				order = compare_numbers(key(pairer, SIDE_BASE, base.id),
							key(pairer, SIDE_NEW, new.id));
			if (!order) {
				join(pairer, base.id, new.id);
				at[SIDE_BASE]++, at[SIDE_NEW]++;
				continue;
			}
		} else if (!order) {
			break;
		}

		enum side_index side = order < 0 ? SIDE_BASE : SIDE_NEW;

		pairer->namesakes[side].at[kept[side]++] = pairer->namesakes[side].at[at[side]++];
	}
	pairer->namesakes[SIDE_BASE].len = kept[SIDE_BASE];
	pairer->namesakes[SIDE_NEW].len = kept[SIDE_NEW];
	return true;
}

static bool fill_pairs(struct pairer *pairer)
{
	struct pairing *pairing = pairer->pairing;
	size_t base_rows = pairing->rankings[SIDE_BASE]->rows.len;
	size_t new_rows = pairing->rankings[SIDE_NEW]->rows.len;

	if (!vec_reserve(&pairing->pairs, base_rows + new_rows) ||
	    !(pairer->placed[SIDE_BASE] = bitset_new(base_rows)) ||
	    !(pairer->placed[SIDE_NEW] = bitset_new(new_rows)))
		return job_no_memory(pairer->job);
	for (uint32_t row = 0; row < base_rows; row++)
		pairing->pairs.at[row] = (struct pair){ .rows = { row, NONE } };
	if (!index_rows(pairer, SIDE_BASE) || !index_rows(pairer, SIDE_NEW) ||
	    !join_single_rows(pairer, SIDE_BASE) || !join_single_rows(pairer, SIDE_NEW) ||
	    (pairer->matching->has_copies && !link_copies(pairer)) ||
	    (pairing_has_hashes(pairing) && !join_namesakes(pairer, hash_key, true)) ||
	    !join_namesakes(pairer, weight_key, false))
		return false;
	for (uint32_t row = 0; row < base_rows; row++)
		if (!bitset_has(pairer->placed[SIDE_BASE], row))
			pairing->pairs.at[pairing->pairs.len++] = pairing->pairs.at[row];
	for (uint32_t row = 0; row < new_rows; row++)
		if (!bitset_has(pairer->placed[SIDE_NEW], row))
			pairing->pairs.at[pairing->pairs.len++] =
				(struct pair){ .rows = { NONE, row } };
	return true;
}

static uint64_t ranked_self(const void *rows, uint32_t row)
{
	return ((const struct ranked *)rows)[row].self;
}

static name_id ranked_name(const void *rows, uint32_t row)
{
	return ((const struct ranked *)rows)[row].name;
}

bool pair_rows(struct pairing *pairing, const struct matching *matching, struct job *job)
{
	static const struct row_ops ops = { ranked_self, ranked_name };
	struct pairer pairer = { .pairing = pairing, .matching = matching, .job = job };

	pairing->pairs.ops = &ops;
	for (size_t side = 0; side < SIDES; side++) {
		pairing->pairs.sides[side].rows = pairing->rankings[side]->rows.at;
		pairing->pairs.sides[side].whole = pairing->rankings[side]->whole;
	}

	bool ok = fill_pairs(&pairer);

	for (size_t side = 0; side < SIDES; side++) {
		free(pairer.row_by_name[side]);
		free(pairer.placed[side]);
		vec_free(&pairer.namesakes[side]);
	}
	return ok;
}

void pairing_free(struct pairing *pairing)
{
	for (size_t side = 0; side < SIDES; side++)
		free(pairing->pairs.sides[side].next_copy);
	vec_free(&pairing->pairs);
	free(pairing->lost);
	*pairing = (struct pairing){ 0 };
}

const struct pair *pairing_find(const struct pairing *pairing, enum side_index side, name_id name,
				uint32_t record)
{
	const struct pair_list *list = &pairing->pairs;
	const struct ranked *rows = pairing->rankings[side]->rows.at;
	const struct pair *heaviest = NULL;
	uint64_t most = 0;

	for (size_t i = 0; i < list->len; i++) {
		const struct pair *pair = &list->at[i];

		for (uint32_t row = pair->rows[side]; row != NONE;
		     row = next_copy(list, side, row)) {
			if (rows[row].name != name)
				continue;
			if (rows[row].record == record)
				return pair;
			if (!heaviest || rows[row].self > most) {
				heaviest = pair;
				most = rows[row].self;
			}
		}
	}
	return heaviest;
}

uint64_t pair_total(const struct pairing *pairing, const struct pair *pair, enum side_index side)
{
	const struct ranking *ranking = pairing->rankings[side];
	uint64_t sum = 0;

	for (uint32_t row = pair->rows[side]; row != NONE;
	     row = next_copy(&pairing->pairs, side, row))
		sum = saturating_add(sum, ranking->rows.at[row].total);
	/* Copies that call each other count the same weight twice. */
	return MIN(sum, ranking->whole);
}
