#include "src/compare/comparison.h"

struct comparison {
	struct study *studies[SIDES];
	bool exact_only;

	struct matching matching;
	struct kept_pairing {
		struct pairing pairing;
		unsigned versions[SIDES];
		bool ready;
	} functions, groups;
	double similarity;
	bool has_matching, has_similarity;
};

struct comparison *comparison_new(struct study *base, struct study *new, bool exact_only,
				  struct job *job)
{
	struct comparison *comparison = array_new(1, sizeof *comparison);

	if (!comparison) {
		job_no_memory(job);
		return NULL;
	}
	*comparison = (struct comparison){ .studies = { base, new }, .exact_only = exact_only };
	return comparison;
}

void comparison_free(struct comparison *comparison)
{
	if (!comparison)
		return;
	matching_free(&comparison->matching);
	vec_free(&comparison->functions.pairing.pairs);
	vec_free(&comparison->groups.pairing.pairs);
	free(comparison);
}

const struct matching *comparison_matching(struct comparison *comparison, struct job *job)
{
	struct matching *matching = &comparison->matching;
	struct names *names[SIDES];

	if (comparison->has_matching)
		return matching;
	for (size_t side = 0; side < SIDES; side++)
		names[side] = &study_profile(comparison->studies[side])->names;
	matching_free(matching);
	comparison->has_matching = match_exactly(matching, names, job) &&
				   (comparison->exact_only || match_loosely(matching, names, job));
	return comparison->has_matching ? matching : NULL;
}

const name_id *comparison_partners(struct comparison *comparison, enum side_index side,
				   struct job *job)
{
	const struct matching *matching = comparison_matching(comparison, job);

	return matching ? matching->partners[side] : NULL;
}

/* A group has no counters or lines of its own. */
static bool pair_groups(const struct comparison *comparison, struct pairing *pairing,
			struct job *job)
{
	struct catalog *catalogs[SIDES] = { study_catalog(comparison->studies[SIDE_BASE]),
					    study_catalog(comparison->studies[SIDE_NEW]) };
	struct matching matching = { 0 };

	pairing->basis = MIN(pairing->basis, BASIS_WEIGHTS);

	bool ok = match_groups(&matching, catalogs, pairing->rankings, job) &&
		  pair_rows(pairing, &matching, job) && judge_pairs(pairing, &matching, job);

	matching_free(&matching);
	return ok;
}

static bool pair_functions(struct comparison *comparison, struct pairing *pairing, struct job *job)
{
	const struct matching *matching = comparison_matching(comparison, job);

	return matching && pair_rows(pairing, matching, job) && judge_pairs(pairing, matching, job);
}

static const struct pairing *current_pairing(struct comparison *comparison, bool grouped,
					     struct job *job)
{
	struct kept_pairing *kept = grouped ? &comparison->groups : &comparison->functions;
	struct pairing *pairing = &kept->pairing;
	struct pairing fresh = { 0 };

	for (size_t side = 0; side < SIDES; side++) {
		struct study *study = comparison->studies[side];

		fresh.sets[side] = study_data(study);
		if (!(fresh.rankings[side] = study_ranking(study, grouped, job)))
			return NULL;
		if (kept->versions[side] != study_weights_version(study) ||
		    pairing->rankings[side] != fresh.rankings[side])
			kept->ready = false;
		kept->versions[side] = study_weights_version(study);
	}
	if (kept->ready)
		return pairing;
	vec_free(&pairing->pairs);
	*pairing = fresh;
	pairing->basis = sides_basis(pairing->sets, &pairing->obstacle);
	kept->ready = grouped ? pair_groups(comparison, pairing, job)
			      : pair_functions(comparison, pairing, job);
	return kept->ready ? pairing : NULL;
}

const struct pairing *comparison_pairing(struct comparison *comparison, struct job *job)
{
	return current_pairing(comparison, false, job);
}

const struct pairing *comparison_groups(struct comparison *comparison, struct job *job)
{
	return current_pairing(comparison, true, job);
}

const double *comparison_similarity(struct comparison *comparison, struct job *job)
{
	const struct matching *matching = comparison_matching(comparison, job);
	const struct data_set *sets[SIDES] = { study_data(comparison->studies[SIDE_BASE]),
					       study_data(comparison->studies[SIDE_NEW]) };

	if (matching && !comparison->has_similarity)
		comparison->has_similarity =
			sample_similarity(sets, matching, &comparison->similarity, job);
	return comparison->has_similarity ? &comparison->similarity : NULL;
}

bool either_name_kept(const struct matches *const matches[SIDES], const name_id names[SIDES])
{
	bool found = false;

	for (size_t side = 0; side < SIDES; side++) {
		if (names[side] == NONE)
			continue;
		if (bitset_has(matches[side]->names[PATTERN_EXCLUDE], names[side]))
			return false;
		found |= matches_keep(matches[side], names[side]);
	}
	return found;
}
