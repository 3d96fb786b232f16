/* Classes each loose match by what differs between its names, and weighs those classes. */
#include "src/compare/renaming.h"

#include "src/names/forms.h"
#include "src/names/parts.h"

struct candidate {
	uint64_t weight, heaviest_weight;
	const struct pair *heaviest;
};

/* A name that is only a GUID has no parts. */
static struct name_parts parts_of(const struct pairing *pairing, const struct pair *pair,
				  enum side_index side)
{
	struct text name =
		names_text(&pairing->sets[side]->profile->names, pair_name(pairing, pair, side));

	return name.at ? name_split(name) : (struct name_parts){ 0 };
}

static enum rename_cause cause_of(const struct pairing *pairing, const struct matching *matching,
				  const struct pair *pair)
{
	static const enum rename_cause causes[LOOSENINGS] = {
		[LOOSEN_SEPARATOR] = RENAMED_BY_SPELLING,  [LOOSEN_DIRECTORY] = RENAMED_BY_PATH,
		[LOOSEN_CLONE] = RENAMED_BY_SUFFIX,        [LOOSEN_FILE] = RENAMED_BY_FILE,
		[LOOSEN_UNIQUE] = RENAMED_BY_PATH, /* The number is a hash of the source's path. */
		[LOOSEN_RUST_HASH] = RENAMED_BY_RUST_HASH, [LOOSEN_PIECE] = RENAMED_BY_SUFFIX,
		[LOOSEN_SIGNATURE] = RENAMED_BY_SIGNATURE,
	};
	struct name_parts base = parts_of(pairing, pair, SIDE_BASE);
	struct name_parts new = parts_of(pairing, pair, SIDE_NEW);
	enum rename_cause cause = causes[matching->steps[pair_name(pairing, pair, SIDE_BASE)]];

	if (base.mangling != new.mangling)
		return RENAMED_BY_MANGLING;
	return differ_in_codegen_unit(&base, &new) ? RENAMED_BY_CODEGEN_UNIT : cause;
}

static void offer(struct candidate *candidate, const struct pair *pair, uint64_t weight)
{
	candidate->weight = saturating_add(candidate->weight, weight);
	if (!candidate->heaviest || weight > candidate->heaviest_weight) {
		candidate->heaviest = pair;
		candidate->heaviest_weight = weight;
	}
}

/* Takes the components that two paths end with off both. */
static void keep_prefixes(struct text paths[SIDES])
{
	for (;;) {
		struct text base = file_base_name(paths[SIDE_BASE]);
		size_t len = base.len;

		if (!len || !text_equal(base, file_base_name(paths[SIDE_NEW])))
			return;
		for (size_t side = 0; side < SIDES; side++)
			paths[side].len -= MIN(len + 1, paths[side].len);
	}
}

/* Two manglings may have so little in common that no name is matched at all. */
static bool is_mangled_anew(const struct pairing *pairing, const struct candidate alone[SIDES])
{
	enum mangling manglings[SIDES];

	for (enum side_index side = 0; side < SIDES; side++) {
		if (!alone[side].heaviest ||
		    alone[side].weight <= pairing->rankings[side]->whole / 2)
			return false;
		manglings[side] = parts_of(pairing, alone[side].heaviest, side).mangling;
	}
	return manglings[SIDE_BASE] && manglings[SIDE_NEW] &&
	       manglings[SIDE_BASE] != manglings[SIDE_NEW];
}

bool find_renaming(struct renaming *renaming, const struct pairing *pairing,
		   const struct matching *matching, struct job *job)
{
	const struct pair_list *list = &pairing->pairs;
	struct candidate causes[RENAME_CAUSES] = { 0 }, alone[SIDES] = { 0 };
	enum rename_cause best = RENAMED_BY_NOTHING;

	for (size_t i = 0; i < list->len; i++) {
		const struct pair *pair = &list->at[i];
		enum side_index side = pair_leading_side(pair);

		if (!job_tick(job, "Comparing names", i, list->len))
			return false;
		if (pair->loose)
			offer(&causes[cause_of(pairing, matching, pair)], pair,
			      pair_amount(list, pair, SIDE_BASE));
		else if (!pair_has_both(pair))
			offer(&alone[side], pair, pair_amount(list, pair, side));
	}
	for (enum rename_cause cause = 0; cause < RENAME_CAUSES; cause++)
		if (causes[cause].weight > causes[best].weight)
			best = cause;
	*renaming =
		(struct renaming){ is_mangled_anew(pairing, alone) ? RENAMED_BY_MANGLING : best };
	if (renaming->cause != RENAMED_BY_PATH)
		return true;
	for (enum side_index side = 0; side < SIDES; side++) {
		struct text file = parts_of(pairing, causes[best].heaviest, side).file;

		renaming->prefixes[side] = file.at ? file : TEXT("");
	}
	keep_prefixes(renaming->prefixes);
	return true;
}
