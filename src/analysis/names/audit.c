/* Finds the names of a profile that are bad or that the binary lacks, and weighs them. */
#include "src/analysis/names/audit.h"

#define ACTIVITY "Looking in the binary"

static bool find_missing(struct audit *audit, struct study *study, struct job *job)
{
	const struct names *names = &study_profile(study)->names;
	struct build build = { 0 };

	audit->binary_names = binary_names(study_data(study)->binary, job);
	if (!audit->binary_names)
		return false;
	free(audit->missing);
	audit->missing = bitset_new(names_count(names));
	if (!audit->missing)
		return job_no_memory(job);
	for (enum data_id id = 0; id < DATA_SETS; id++) {
		const struct data_set *set = study_data_set(study, id);

		if (set->kind->mark_symbols)
			set->kind->mark_symbols(set, audit->missing);
	}

	bool ok = build_open(&build, study_data(study), job);

	for (name_id id = 0; ok && id < names_count(names); id++) {
		if (bitset_has(audit->missing, id) && build_has_symbol(&build, names, id, job))
			bitset_remove(audit->missing, id);
		ok = job_ok(job) && job_tick(job, ACTIVITY, id, names_count(names));
	}
	build_close(&build);
	return ok;
}

static bool list_suspects(struct audit *audit, struct study *study, struct job *job)
{
	struct catalog *catalog = study_catalog(study);

	for (name_id id = 0; id < profile_own_names(study_profile(study)); id++)
		if ((catalog_is_bad(catalog, id) || bitset_has(audit->missing, id)) &&
		    !vec_push(&audit->suspects, (struct suspect){ id, .intended = NONE }))
			return job_no_memory(job);
	return true;
}

bool audit_fill(struct audit *audit, struct study *study, struct job *job)
{
	struct catalog *catalog = study_catalog(study);

	if (audit->filled)
		return true;
	audit->suspects.len = 0;
	audit->filled = catalog_judge_all(catalog, job) &&
			(!study_data(study)->binary || find_missing(audit, study, job)) &&
			list_suspects(audit, study, job) &&
			suggest_names(audit->suspects.at, audit->suspects.len, catalog,
				      audit->binary_names, job);
	return audit->filled;
}

bool audit_weigh(struct audit *audit, struct study *study, struct job *job)
{
	if (audit->selves && audit->weights_version == study_weights_version(study))
		return true;

	const struct ranking *ranking = study_ranking(study, false, job);

	if (!ranking)
		return false;
	free(audit->selves);
	audit->selves = array_new(names_count(&study_profile(study)->names), sizeof *audit->selves);
	if (!audit->selves)
		return job_no_memory(job);
	for (size_t i = 0; i < ranking->rows.len; i++) {
		const struct ranked *row = &ranking->rows.at[i];

		audit->selves[row->name] = saturating_add(audit->selves[row->name], row->self);
	}
	audit->whole = ranking->whole;
	audit->weights_version = study_weights_version(study);
	return true;
}

void audit_free(struct audit *audit)
{
	vec_free(&audit->suspects);
	free(audit->missing);
	free(audit->selves);
	*audit = (struct audit){ 0 };
}

static int compare_suspects(const void *name, const void *suspect)
{
	return compare_numbers(*(const name_id *)name, ((const struct suspect *)suspect)->name);
}

const struct suspect *audit_suspect(const struct audit *audit, name_id name)
{
	return audit->suspects.len ? bsearch(&name, audit->suspects.at, audit->suspects.len,
					     sizeof *audit->suspects.at, compare_suspects)
				   : NULL;
}

struct audit_totals audit_total(const struct audit *audit, struct study *study,
				const struct matches *matches)
{
	struct catalog *catalog = study_catalog(study);
	struct audit_totals totals = { 0 };

	for (name_id id = 0; id < profile_own_names(study_profile(study)); id++) {
		uint64_t self = audit->selves ? audit->selves[id] : 0;

		if (!matches_keep(matches, id))
			continue;

		enum name_verdict verdict = catalog_verdict(catalog, id);

		totals.names++;
		totals.by_language[catalog_language(catalog, id)][verdict]++;
		totals.unchecked += verdict == VERDICT_UNCHECKED;
		if (verdict_is_bad(verdict)) {
			totals.bad++;
			totals.broken += verdict == VERDICT_BROKEN;
			totals.bad_weight = saturating_add(totals.bad_weight, self);
		}
		if (bitset_has(audit->missing, id)) {
			totals.missing++;
			totals.missing_weight = saturating_add(totals.missing_weight, self);
		}
	}
	return totals;
}
