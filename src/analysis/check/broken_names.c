/* Finds and weighs the names that no compiler would look up, in a time that the load bounds. */
#include "src/analysis/check/steps.h"

enum {
	/* Judging a name takes several times as long as loading it. So a profile with more names
	 * than this has only that many judged, from the heaviest down. */
	MOST_JUDGED = 1 << 16,
	MAGNITUDES = 65,
};

struct judge {
	struct catalog *catalog;
	size_t names;
	struct job *job;
	uint64_t whole, unjudged;
	size_t parts[MAGNITUDES]; /* by the number of bits in their weight */
	/* All parts above this magnitude are judged, and `room` of those that have it. */
	unsigned least;
	size_t room;
	uint64_t *broken;  /* a bitset of names */
	uint64_t *weights; /* by name; NULL until a broken name is found */
};

static unsigned magnitude_of(uint64_t weight)
{
	return weight ? 64 - (unsigned)__builtin_clzll(weight) : 0;
}

static bool count_part(void *context, const struct lookup_part *part)
{
	struct judge *judge = context;

	judge->whole = saturating_add(judge->whole, part->self);
	judge->parts[magnitude_of(part->self)]++;
	return true;
}

static void choose_parts(struct judge *judge)
{
	judge->room = MOST_JUDGED;
	for (judge->least = MAGNITUDES - 1;
	     judge->least && judge->parts[judge->least] <= judge->room; judge->least--)
		judge->room -= judge->parts[judge->least];
}

static bool judge_name(struct judge *judge, name_id name, uint64_t weight)
{
	if (catalog_verdict(judge->catalog, name) != VERDICT_BROKEN)
		return true;
	if (!judge->weights && !(judge->weights = array_new(judge->names, sizeof *judge->weights)))
		return job_no_memory(judge->job);
	bitset_add(judge->broken, name);
	judge->weights[name] = saturating_add(judge->weights[name], weight);
	return true;
}

static bool judge_part(void *context, const struct lookup_part *part)
{
	struct judge *judge = context;
	unsigned magnitude = magnitude_of(part->self);

	if (magnitude < judge->least || (magnitude == judge->least && !judge->room)) {
		judge->unjudged = saturating_add(judge->unjudged, part->self);
		return true;
	}
	judge->room -= magnitude == judge->least;
	return judge_name(judge, part->name, part->self);
}

/* This includes the names without any weight, such as those that are only called. */
static bool judge_all(struct judge *judge)
{
	judge->room = SIZE_MAX;
	if (!catalog_judge_all(judge->catalog, judge->job))
		return false;
	for (name_id name = 0; name < judge->names; name++)
		if (!judge_name(judge, name, 0))
			return false;
	return true;
}

static bool report(struct check *check, const struct judge *judge, bool sampled)
{
	const struct names *names = catalog_names(judge->catalog);
	struct symptom broken = { 0 };
	bool ok = true;

	for (name_id name = 0; ok && name < judge->names; name++)
		if (bitset_has(judge->broken, name))
			ok = symptom_add(&broken, name, judge->weights[name], judge->job);
	check->broken = broken.weight;
	ok = ok &&
	     check_report(
		     check, symptom_finding(&broken, "broken-names", check->whole), judge->job,
		     "%s a broken name, which the compiler will never match. That is %s of "
		     "the weight. Likely cause: a tool cut or demangled the names%s. Run `pgoview "
		     "names` to see what is wrong with each.",
		     phrase_subject(&broken, names, "has", "have").text,
		     phrase_share(broken.weight, check->whole).text,
		     sampled ? ", or the program was built without -fdebug-info-for-profiling"
			     : "");
	vec_free(&broken.functions);
	return ok;
}

bool find_broken_names(struct check *check, const struct data_set *set, struct job *job)
{
	struct judge judge = { set->catalog, profile_own_names(set->profile), job };
	bool ok = ((judge.broken = bitset_new(judge.names)) || job_no_memory(job)) &&
		  set->kind->visit_lookups(set, count_part, &judge, job);

	if (judge.names > MOST_JUDGED)
		choose_parts(&judge);
	else
		ok = ok && judge_all(&judge);
	ok = ok && set->kind->visit_lookups(set, judge_part, &judge, job);
	check->whole = judge.whole;
	check->unjudged = judge.unjudged;
	ok = ok && (!judge.weights || report(check, &judge, set->traits & TRAIT_SAMPLED));
	free(judge.broken);
	free(judge.weights);
	return ok;
}
