/* Adds up, for each short name, the lost overlap and the unusable weight of its functions. */
#include "src/compare/group_losses.h"

#define ACTIVITY "Grouping the changes"

struct ignored {
	uint64_t stale, renamed;
};

/* The groups of one side. An id of `shorts` is an index of `pairs`. */
struct group_index {
	struct names shorts;
	VEC(uint32_t) pairs;
};

static struct text short_name(const struct pairing *pairing, const struct pair *pair,
			      enum side_index side)
{
	return catalog_display(pairing->sets[side]->catalog, pair_name(pairing, pair, side),
			       NAME_SHORT);
}

static bool index_groups(struct group_index *index, const struct pairing *groups,
			 enum side_index side, struct job *job)
{
	for (uint32_t i = 0; i < groups->pairs.len; i++) {
		const struct pair *pair = &groups->pairs.at[i];

		if (pair->rows[side] == NONE)
			continue;
		if (!vec_push(&index->pairs, i))
			return job_no_memory(job);
		if (names_append(&index->shorts, short_name(groups, pair, side), job) == NONE ||
		    !job_tick(job, ACTIVITY, i, groups->pairs.len))
			return false;
	}
	return names_index_texts(&index->shorts, job);
}

/* A function may be in another group on each side, so each of its sides bears an equal part. */
static bool charge_side(struct pairing *groups, const struct pairing *functions,
			enum side_index side, struct ignored *ignored, struct job *job)
{
	struct group_index index = { 0 };
	bool ok = index_groups(&index, groups, side, job);

	for (size_t i = 0; ok && i < functions->pairs.len; i++) {
		const struct pair *pair = &functions->pairs.at[i];
		name_id found =
			pair->rows[side] == NONE || functions->lost[i] == 0
				? NONE
				: names_find_text(&index.shorts, short_name(functions, pair, side));

		ok = job_tick(job, ACTIVITY, i, functions->pairs.len);
		if (found >= index.pairs.len)
			continue;

		uint32_t group = index.pairs.at[found];
		uint64_t weight =
			side == SIDE_BASE ? pair_amount(&functions->pairs, pair, side) : 0;
		uint64_t *sum =
			pair->shown == PAIR_STALE ? &ignored[group].stale : &ignored[group].renamed;

		groups->lost[group] += functions->lost[i] / (pair_has_both(pair) ? 2 : 1);
		if (pair->shown == PAIR_STALE || pair->shown == PAIR_RENAMED)
			*sum = saturating_add(*sum, weight);
	}
	names_free(&index.shorts);
	vec_free(&index.pairs);
	return ok;
}

bool charge_groups(struct pairing *groups, const struct pairing *functions, struct job *job)
{
	struct ignored *ignored = array_new(groups->pairs.len, sizeof *ignored);

	if (!ignored)
		return job_no_memory(job);
	memset(groups->lost, 0, groups->pairs.len * sizeof *groups->lost);

	bool ok = charge_side(groups, functions, SIDE_BASE, ignored, job) &&
		  charge_side(groups, functions, SIDE_NEW, ignored, job);

	for (size_t i = 0; ok && i < groups->pairs.len; i++) {
		struct pair *pair = &groups->pairs.at[i];

		if (saturating_add(ignored[i].stale, ignored[i].renamed) >
		    pair_amount(&groups->pairs, pair, SIDE_BASE) / 2)
			pair->shown =
				ignored[i].stale > ignored[i].renamed ? PAIR_STALE : PAIR_RENAMED;
	}
	free(ignored);
	return ok;
}
