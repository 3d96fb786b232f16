/* Works out the results of a comparison on first use, and keeps them. */
#include "src/compare/comparison.h"

#include "src/compare/group_losses.h"

struct comparison {
	struct study *studies[SIDES];
	bool exact_only;

	struct matching matching;
	struct kept_pairing {
		struct pairing pairing;
		unsigned versions[SIDES];
		bool ready;
	} functions, groups;
	struct kept_tree {
		struct alignment alignment;
		unsigned serials[SIDES]; /* of the trees that it was made from; 0 if it is empty */
		uint32_t filter_hash;
	} whole_tree, filtered_tree;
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
	pairing_free(&comparison->functions.pairing);
	pairing_free(&comparison->groups.pairing);
	alignment_free(&comparison->whole_tree.alignment);
	alignment_free(&comparison->filtered_tree.alignment);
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

bool comparison_names(struct comparison *comparison, const struct study *study,
		      struct name_source *names, struct job *job)
{
	*names = (struct name_source){ study_catalog(study) };
	if (!comparison)
		return true;

	enum side_index side = study == comparison->studies[SIDE_BASE] ? SIDE_BASE : SIDE_NEW;
	struct study *other = comparison->studies[other_side(side)];

	if (!(names->partners = comparison_partners(comparison, side, job)) ||
	    !(names->other_matches = study_matches(other, job)))
		return false;
	names->other = study_catalog(other);
	return true;
}

static bool pair_functions(struct pairing *pairing, const struct matching *matching,
			   struct job *job)
{
	return pair_rows(pairing, matching, job) && judge_pairs(pairing, matching, job);
}

/* A group has no counters or lines of its own. */
static bool pair_groups(struct pairing *pairing, const struct pairing *functions, struct job *job)
{
	struct catalog *catalogs[SIDES] = { pairing->sets[SIDE_BASE]->catalog,
					    pairing->sets[SIDE_NEW]->catalog };
	struct matching matching = { 0 };

	pairing->basis = MIN(pairing->basis, BASIS_WEIGHTS);

	bool ok = match_groups(&matching, catalogs, pairing->rankings, job) &&
		  pair_functions(pairing, &matching, job) && charge_groups(pairing, functions, job);

	matching_free(&matching);
	return ok;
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
		/* Groups are matched by their own names, so they must not borrow any. */
		if (!(fresh.rankings[side] = study_ranking(study, grouped, job)) ||
		    !comparison_names(grouped ? NULL : comparison, study,
				      &fresh.pairs.sides[side].names, job))
			return NULL;
		if (kept->versions[side] != study_weights_version(study) ||
		    pairing->rankings[side] != fresh.rankings[side])
			kept->ready = false;
		kept->versions[side] = study_weights_version(study);
	}
	if (kept->ready)
		return pairing;
	pairing_free(pairing);
	*pairing = fresh;
	pairing->basis = sides_basis(pairing->sets, &pairing->obstacle);
	kept->ready = grouped ? pair_groups(pairing, &comparison->functions.pairing, job)
			      : pair_functions(pairing, &comparison->matching, job);
	if (!kept->ready)
		return NULL;
	pair_list_finish(&pairing->pairs);
	return pairing;
}

const struct pairing *comparison_pairing(struct comparison *comparison, struct job *job)
{
	return current_pairing(comparison, false, job);
}

const struct pairing *comparison_groups(struct comparison *comparison, struct job *job)
{
	return comparison_pairing(comparison, job) ? current_pairing(comparison, true, job) : NULL;
}

static bool make_tree(struct comparison *comparison, struct kept_tree *kept,
		      const struct tree *const trees[SIDES], struct job *job)
{
	struct study *const *studies = comparison->studies;
	const name_id *partners = comparison_partners(comparison, SIDE_BASE, job);
	const struct pairing *pairing = NULL;
	const uint64_t *filters[SIDES];

	for (size_t side = 0; side < SIDES; side++) {
		const struct matches *matches = study_matches(studies[side], job);

		if (!matches)
			return false;
		filters[side] = matches->names[PATTERN_FILTER];
	}

	const struct tree *united[SIDES] = { trees[SIDE_BASE], trees[SIDE_NEW] };

	return partners &&
	       alignment_unite_copies(&kept->alignment, united, &comparison->matching, job) &&
	       align_trees(&kept->alignment, united, partners,
			   names_count(&study_profile(studies[SIDE_NEW])->names), job) &&
	       (!kept->filter_hash || alignment_select(&kept->alignment, filters, job)) &&
	       (!(trees[SIDE_NEW]->traits & TRAIT_COUNTS) ||
		(pairing = comparison_pairing(comparison, job))) &&
	       alignment_judge(&kept->alignment, studies, pairing, &comparison->matching, job);
}

/* A tree of scopes needs every short name, and most names are in both profiles. */
static bool share_short_names(struct comparison *comparison, unsigned options, struct job *job)
{
	struct study *base = comparison->studies[SIDE_BASE], *new = comparison->studies[SIDE_NEW];

	if ((options & (TREE_BY_FILE | TREE_BY_CALLS | TREE_BY_INLINING)) ||
	    ((study_traits(base) | study_traits(new)) & TRAIT_STACKS))
		return true;

	const name_id *partners = comparison_partners(comparison, SIDE_BASE, job);

	return partners && catalog_fill_from(study_catalog(base), study_catalog(new), partners,
					     NAME_SHORT, job);
}

const struct alignment *comparison_tree(struct comparison *comparison, unsigned options,
					struct job *job)
{
	uint32_t filter_hash = study_filter_hash(comparison->studies[SIDE_NEW], options);
	struct kept_tree *kept = filter_hash ? &comparison->filtered_tree : &comparison->whole_tree;
	bool current = kept->filter_hash == filter_hash;
	const struct tree *trees[SIDES];

	if (!share_short_names(comparison, options, job))
		return NULL;
	for (size_t side = 0; side < SIDES; side++) {
		trees[side] = study_tree(comparison->studies[side], options | ALIGNED_OPTIONS, job);
		if (!trees[side])
			return NULL;
		current &= kept->serials[side] == trees[side]->serial;
	}
	if (current)
		return &kept->alignment;
	alignment_free(&kept->alignment);
	*kept = (struct kept_tree){ .filter_hash = filter_hash };
	if (!make_tree(comparison, kept, trees, job))
		return NULL;
	for (size_t side = 0; side < SIDES; side++)
		kept->serials[side] = trees[side]->serial;
	return &kept->alignment;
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
