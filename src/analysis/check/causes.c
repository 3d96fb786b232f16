/* Works out why a compiler would ignore the stale and the missing functions, and reports them. */
#include "src/analysis/check/steps.h"
#include "src/names/parts.h"

enum {
	/* No edit changes the hashes of this many functions and leaves hardly any alone. */
	MANY_FUNCTIONS = 8,
	MOST_PERCENT = 75,
};

enum cause {
	CAUSE_PATH,
	CAUSE_UNIQUE_SUFFIX,
	CAUSE_RUST_HASH,
	CAUSE_MANGLING,
	CAUSE_GONE,
	CAUSE_CODEGEN_UNIT,
	CAUSE_OTHER_VERSION,
	CAUSES,
};

/* A renaming has the first cause whose loosening makes the old and the new name equal. */
static const struct {
	enum loosening loosening;
	const char *explanation;
} causes[CAUSES] = {
	[CAUSE_PATH] = { LOOSEN_FILE, "the source paths changed. A static function's name includes "
				      "the path that the compiler was given, so compile with the "
				      "same paths as in training" },
	[CAUSE_UNIQUE_SUFFIX] = { LOOSEN_UNIQUE, "the .__uniq suffixes changed, which are hashes "
						 "of a path. Compile with the same paths and "
						 "-funique-internal-linkage-names setting" },
	[CAUSE_RUST_HASH] = { LOOSEN_RUST_HASH,
			      "the Rust hashes changed, as they do with a crate's version and "
			      "features, the flags and the compiler. Profile the new build" },
	[CAUSE_MANGLING] = { LOOSEN_SIGNATURE,
			     "the mangled names changed, as they do with parameter types, the "
			     "standard library or the mangling scheme. Profile the new build" },
	[CAUSE_GONE] = { .explanation = "the code was renamed or removed, or is in another program "
					"or shared library. Check that this is the right binary, "
					"or profile the new build" },
	[CAUSE_CODEGEN_UNIT] = { .explanation = "rustc divided the crate into codegen units "
						"differently, as it may after any edit, and the "
						"name of a local function includes its unit. Set "
						"codegen-units = 1, and profile again" },
	[CAUSE_OTHER_VERSION] = { .explanation =
					  "the profile also holds these functions under the hashes "
					  "of another build. Merge the runs of one build only" },
};

/* The unprofiled functions by their loosened names. */
struct candidates {
	struct names keys;
	VEC(name_id) functions; /* by key, the first that has it */
	struct arena arena;
	struct buffer scratch;
};

static bool add_candidate(struct candidates *candidates, struct text key, name_id function,
			  struct job *job)
{
	if (!key.at || names_find_text(&candidates->keys, key) != NONE)
		return true;
	key = arena_copy(&candidates->arena, key);
	return ((key.at && vec_push(&candidates->functions, function)) || job_no_memory(job)) &&
	       names_intern(&candidates->keys, key, job) != NONE;
}

/* A local Rust function's prefix is not a path, but a codegen unit. */
static enum cause cause_of(enum cause step, struct text old_name, struct text new_name)
{
	struct name_parts old = name_split(old_name), new = name_split(new_name);

	return differ_in_codegen_unit(&old, &new) ? CAUSE_CODEGEN_UNIT : step;
}

static bool awaits_new_name(const struct ignored_function *function)
{
	return function->status == STATUS_MISSING && function->new_name == NONE &&
	       !function->build_hash;
}

/* Gives new names to the missing functions that match at this step, and adds up their weight. */
static bool pair_at(struct check *check, const struct names *names, enum cause step,
		    uint64_t *weights, struct job *job)
{
	struct candidates candidates = { 0 };
	enum loosening loosening = causes[step].loosening;
	size_t count = names_count(&check->unprofiled);
	bool ok = true;

	for (name_id id = 0; ok && id < count; id++)
		ok = add_candidate(&candidates,
				   name_key(names_text(&check->unprofiled, id), loosening,
					    &candidates.scratch),
				   id, job) &&
		     job_tick(job, "Looking for new names", id, count);
	for (size_t i = 0; ok && count && i < check->ignored.len; i++) {
		struct ignored_function *function = &check->ignored.at[i];
		struct text name = names_text(names, function->name);
		struct text key = awaits_new_name(function)
					  ? name_key(name, loosening, &candidates.scratch)
					  : (struct text){ 0 };
		name_id found = key.at ? names_find_text(&candidates.keys, key) : NONE;

		if (found < candidates.functions.len) {
			function->new_name = candidates.functions.at[found];

			struct text new_name = names_text(&check->unprofiled, function->new_name);
			uint64_t *weight = &weights[cause_of(step, name, new_name)];

			*weight = saturating_add(*weight, MAX(function->weight, 1));
		}
		ok = job_tick(job, "Looking for new names", i, check->ignored.len);
	}
	ok = ok && buffer_ok(&candidates.scratch, job);
	names_free(&candidates.keys);
	vec_free(&candidates.functions);
	arena_free(&candidates.arena);
	buffer_free(&candidates.scratch);
	return ok;
}

/* Finds the cause that explains most of the missing weight. */
static bool find_cause(struct check *check, const struct names *names, enum cause *likeliest,
		       struct job *job)
{
	uint64_t weights[CAUSES] = { 0 };

	for (enum cause step = 0; step < CAUSE_GONE; step++)
		if (!pair_at(check, names, step, weights, job))
			return false;
	for (size_t i = 0; i < check->ignored.len; i++) {
		const struct ignored_function *function = &check->ignored.at[i];
		uint64_t *weight =
			&weights[function->build_hash ? CAUSE_OTHER_VERSION : CAUSE_GONE];

		if (function->status == STATUS_MISSING && function->new_name == NONE)
			*weight = saturating_add(*weight, MAX(function->weight, 1));
	}
	*likeliest = 0;
	for (enum cause cause = 1; cause < CAUSES; cause++)
		if (weights[cause] > weights[*likeliest])
			*likeliest = cause;
	return true;
}

static bool collect(struct symptom *symptom, const struct check *check, enum function_status status,
		    struct job *job)
{
	for (size_t i = 0; i < check->ignored.len; i++) {
		const struct ignored_function *function = &check->ignored.at[i];

		if (function->status == status &&
		    !symptom_add(symptom, function->name, function->weight, job))
			return false;
	}
	return true;
}

static bool report_stale(struct check *check, const struct data_set *set, struct job *job)
{
	size_t count = check->counts[STATUS_STALE];
	size_t common =
		saturating_subtract(check->build.functions.len, check->counts[STATUS_UNPROFILED]);
	bool most = count >= MANY_FUNCTIONS && 100 * count >= MOST_PERCENT * common;
	struct symptom stale = { 0 };
	bool ok =
		collect(&stale, check, STATUS_STALE, job) &&
		check_report(
			check, symptom_finding(&stale, "stale-functions", check->whole), job,
			"%s a different %s in the binary, so the compiler would ignore %s of the "
			"weight. Likely cause: %s.",
			phrase_subject(&stale, &set->profile->names, "has", "have").text,
			set->traits & TRAIT_PROBES ? "checksum" : "hash",
			phrase_share(stale.weight, check->whole).text,
			most ? "a different compiler release, optimisation level or kind of "
			       "instrumentation, since most functions differ. Build both alike, or "
			       "profile the new build"
			     : "an edit changed the control flow, or that of an inlined function. "
			       "Profile the new build");

	vec_free(&stale.functions);
	return ok;
}

static bool report_missing(struct check *check, const struct data_set *set, struct job *job)
{
	const struct names *names = &set->profile->names;
	bool may_be_inlined = !build_has_hashes(&check->build) && binary_debug_problem(set->binary);
	struct symptom missing = { 0 };
	enum cause cause;
	bool ok = find_cause(check, names, &cause, job) &&
		  collect(&missing, check, STATUS_MISSING, job) &&
		  check_report(
			  check, symptom_finding(&missing, "missing-functions", check->whole), job,
			  "%s not in the binary%s, with %s of the weight. Likely cause: %s.",
			  phrase_subject(&missing, names, "is", "are").text,
			  cause == CAUSE_OTHER_VERSION ? " under every hash that the profile has"
						       : "",
			  phrase_share(missing.weight, check->whole).text,
			  cause == CAUSE_GONE && may_be_inlined
				  ? "the code was renamed, removed or only inlined. Build with "
				    "-g, so that inlined functions count"
				  : causes[cause].explanation);

	vec_free(&missing.functions);
	return ok;
}

bool report_ignored(struct check *check, const struct data_set *set, struct job *job)
{
	return (!check->counts[STATUS_STALE] || report_stale(check, set, job)) &&
	       (!check->counts[STATUS_MISSING] || report_missing(check, set, job));
}
