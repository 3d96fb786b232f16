/* Loads the profiles of a session, and passes its settings on to their studies. */
#include "ui/session/session.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/check_binary.h"
#include "formats/load.h"
#include "formats/merging/file_names.h"
#include "src/analysis/hot_lines.h"
#include "src/base/parallel.h"
#include "src/model/findings/examine.h"
#include "ui/session/tree_choice.h"

static const char *described_path(const struct side *side)
{
	return strcmp(side->path, "-") ? side->path : "standard input";
}

static bool open_binary(struct side *side, struct job *job)
{
	for (size_t i = 0; i < side->binaries.len; i++) {
		const char *path = side->binaries.at[i];

		if (i ? binary_append(side->binary, path, job)
		      : (side->binary = binary_open(path, job)) != NULL)
			continue;
		if (!strstr(job->error.message, path))
			fail_about_file(job, path, &job->error);
		return false;
	}
	return true;
}

static struct pgo_profile *load_merged(const struct side *side, const struct load_options *options,
				       struct job *job)
{
	struct load_input *inputs = array_new(side->merged_count, sizeof *inputs);

	if (!inputs) {
		job_no_memory(job);
		return NULL;
	}
	for (size_t i = 0; i < side->merged_count; i++)
		inputs[i] = (struct load_input){ side->merged[i], 1 };

	struct pgo_profile *profile = profile_load_merged(inputs, side->merged_count, options, job);

	free(inputs);
	return profile;
}

static bool open_study(struct side *side, struct job *job)
{
	side->study = study_new(side->profile, side->binary, job);

	bool ok = side->study && (!side->counts_omitted || study_add_omitted(side->study, job));

	side->name_count = names_count(&side->profile->names);
	return ok;
}

static bool load(struct side *side, bool may_map, struct job *job)
{
	if (!open_binary(side, job))
		return false;

	struct load_options options = {
		.binary = side->binary, .map = may_map, .lossy = side->lossy, .output = side->output
	};

	side->profile = side->merged_count ? load_merged(side, &options, job)
					   : profile_load(side->path, &options, job);
	if (side->profile && recover_names(side->profile, side->binary, &side->recovery, job) &&
	    examine_profile(side->profile, job) && open_study(side, job))
		return true;
	return fail_about_file(job, side->merged_count ? NULL : described_path(side), &job->error);
}

/* Returns NULL on failure. */
static char *new_path(const struct side *source)
{
	char *path;

	if (!source->merged_count)
		return strdup(source->path);
	return asprintf(&path, "%s and %zu more", source->merged[0], source->merged_count - 1) < 0
		       ? NULL
		       : path;
}

struct side *side_open(const struct side *source, bool may_map, struct job *job)
{
	struct side *side = array_new(1, sizeof *side);

	if (side && (side->path = new_path(source))) {
		side->merged = source->merged;
		side->merged_count = source->merged_count;
		side->lossy = source->lossy;
		side->output = source->output;
		side->binaries = source->binaries;
		side->source_dir = source->source_dir;
		side->counts_omitted = source->counts_omitted;
		if (load(side, may_map, job))
			return side;
	}
	job_no_memory(job);
	side_close(side);
	return NULL;
}

static bool attach_binary(struct side *side, struct job *job)
{
	struct recovery more;

	if (!open_binary(side, job))
		return false;
	forget_binary_warnings(side->profile);
	if (!recover_names(side->profile, side->binary, &more, job))
		return false;
	side->recovery.hashed = side->recovery.found + more.hashed;
	side->recovery.found += more.found;
	return open_study(side, job);
}

struct side *side_with_binary(struct side *old, struct path_list binaries, struct job *job)
{
	struct side *side = array_new(1, sizeof *side);

	if (side) {
		*side = (struct side){
			strdup(old->path),         binaries,
			old->source_dir,           .profile = old->profile,
			.recovery = old->recovery, .shares_profile_with = old,
			.merged = old->merged,     .merged_count = old->merged_count,
			.lossy = old->lossy,       .counts_omitted = old->counts_omitted
		};
		old->shares_profile_with = side;
		if (side->path && attach_binary(side, job))
			return side;
	}
	job_no_memory(job);
	side_close(side);
	return NULL;
}

void side_close(struct side *side)
{
	if (!side)
		return;

	struct side *other = side->shares_profile_with;

	study_free(side->study);
	if (other) {
		/* An older side's study has no room for the names that this one added. */
		profile_keep_names(side->profile, other->name_count);
		other->shares_profile_with = NULL;
	} else {
		profile_free(side->profile);
	}
	binary_close(side->binary);
	free(side->path);
	free(side);
}

bool side_has(const struct side *side, enum trait trait)
{
	for (enum data_id id = 0; id < DATA_SETS; id++)
		if ((study_data_set(side->study, id)->traits & trait) &&
		    profile_has(side->profile, id))
			return true;
	return false;
}

bool side_lacks_metric(const struct side *side, enum metric metric)
{
	return side && side_has(side, TRAIT_ALLOCATIONS) &&
	       !heap_has_metric(&side->profile->heap, metric);
}

static bool can_read_again(const char *path)
{
	struct stat status;

	return strcmp(path, "-") != 0 &&
	       (stat(path, &status) || S_ISREG(status.st_mode) || S_ISDIR(status.st_mode));
}

bool side_can_reload(const struct side *side)
{
	for (size_t i = 0; i < side->merged_count; i++)
		if (!can_read_again(side->merged[i]))
			return false;
	return can_read_again(side->path);
}

const char *side_title(const struct side *side)
{
	const char *title = described_path(side);

	for (const char *at = title; *at; at++)
		if (at[0] == '/' && at[1] && at[1] != '/')
			title = at + 1;
	return title;
}

static void close_unless_kept(struct side *side, const struct side *base, const struct side *shown)
{
	if (side != base && side != shown)
		side_close(side);
}

/* Two profiles are compared by what their files hold, and their files are aligned by whole paths.
 * Scripts rely on the flat list of files that --group gives without --by. */
static struct query query_for(const struct session *session, bool compared)
{
	struct query query = session->settings.query;

	query.ran = compared ? RAN_ANY : query.ran;
	query.in_folders = !compared && (session->browsing || session->settings.by_given);
	return query;
}

static void drop_omitted(struct side *side)
{
	study_drop_omitted(side->study);
	side->counts_omitted = false;
	side->name_count = names_count(&side->profile->names);
}

bool session_show(struct session *session, struct side *base, struct side *shown, struct job *job)
{
	struct comparison *comparison = NULL;
	struct query query = query_for(session, base != NULL);

	if (base) {
		drop_omitted(base);
		drop_omitted(shown);
	}
	if (!session_demangle(session, base, shown, job) || !study_ask(shown->study, &query, job) ||
	    (base && (!study_ask(base->study, &query, job) ||
		      !(comparison = comparison_new(base->study, shown->study,
						    session->settings.exact_match, job))))) {
		close_unless_kept(base, session->base, session->shown);
		close_unless_kept(shown, session->base, session->shown);
		return false;
	}
	comparison_free(session->comparison);
	close_unless_kept(session->base, base, shown);
	close_unless_kept(session->shown, base, shown);
	session->comparison = comparison;
	session->base = base;
	session->shown = shown;
	session->version++;
	return true;
}

/* The profiles that session_open() loads, each on a thread of its own. */
struct opening {
	struct side sources[SIDES], *sides[SIDES];
	bool may_map;
};

static bool open_side(const struct task *task)
{
	struct opening *opening = task->context;

	opening->sides[task->part] =
		side_open(&opening->sources[task->part], opening->may_map, task->job);
	return opening->sides[task->part] != NULL;
}

/* Fails if the profile lacks what --data, --ran or --metric asks for. */
static bool check_data(const struct settings *settings, const struct side *side, struct job *job)
{
	const struct pgo_profile *profile = side->profile;
	enum data_id data = settings->query.data;
	enum data_id shown = data == DATA_SETS ? profile_first_data(profile) : data;

	if (data != DATA_SETS && !profile_has(profile, data) && data != profile_first_data(profile))
		return job_fail(job, PGO_ERR_NOT_FOUND, "%s: the profile holds no %s data%s",
				side->path, data_set_name(data),
				settings->metric_given
					? ", which --metric needs"
					: "; `pgoview info` lists the data that it holds");
	if (settings->query.ran != RAN_ANY &&
	    !(study_data_set(side->study, shown)->traits & TRAIT_COUNTERS))
		return job_fail(job, PGO_ERR_NOT_FOUND,
				"%s: --ran needs counters, since only they list the functions that "
				"did not run",
				side->path);
	if (settings->metric_given && side_lacks_metric(side, settings->query.metric))
		return job_fail(
			job, PGO_ERR_NOT_FOUND,
			"%s: its heap schema lacks the fields for --metric %s; merge it with "
			"--memprof-full-schema",
			side->path, metric_name(settings->query.metric));
	return true;
}

bool session_open(struct session *session, struct job *job)
{
	const struct settings *settings = &session->settings;
	struct opening opening = { .may_map = !session->browsing };
	struct side *base = &opening.sources[SIDE_BASE], **sides = opening.sides;

	opening.sources[SIDE_NEW] = (struct side){ (char *)settings->profile, settings->binaries,
						   settings->source_dir };
	*base = (struct side){
		(char *)settings->base_profile,
		settings->base_binaries.len ? settings->base_binaries : settings->binaries,
		settings->base_source_dir ? settings->base_source_dir : settings->source_dir
	};
	opening.sources[SIDE_NEW].merged = settings->merged;
	opening.sources[SIDE_NEW].merged_count = settings->merged_count;
	for (size_t i = 0; i < SIDES; i++) {
		opening.sources[i].lossy = settings->lossy;
		opening.sources[i].output =
			identity_of_path(settings->output ? settings->output : "-", STDOUT_FILENO);
	}
	opening.sources[SIDE_NEW].counts_omitted = !base->path && !settings->export_to;

	bool ok = base->path ? parallel_run(SIDES, open_side, &opening, NULL, job)
			     : open_side(&(struct task){ &opening, SIDE_NEW, .job = job });

	if (ok && (!sides[SIDE_BASE] || check_data(settings, sides[SIDE_BASE], job)) &&
	    check_data(settings, sides[SIDE_NEW], job))
		return session_show(session, sides[SIDE_BASE], sides[SIDE_NEW], job) &&
		       session_check_tree(session, job) && session_changed(session, job);
	side_close(sides[SIDE_BASE]);
	side_close(sides[SIDE_NEW]);
	return false;
}

static bool ask_sides(struct session *session, struct job *job)
{
	struct query query = query_for(session, session->base != NULL);

	return study_ask(session->shown->study, &query, job) &&
	       (!session->base || study_ask(session->base->study, &query, job));
}

/* The function list folds along the tree that is shown, so that the two agree. */
bool session_changed(struct session *session, struct job *job)
{
	enum tree_by by;

	session->version++;
	if (!ask_sides(session, job))
		return false;
	if (!study_pattern(session->shown->study, PATTERN_FOLD))
		return true;
	if (!session_tree(session, &by, job))
		return false;
	session->settings.query.fold_by_calls = by == BY_CALLS;
	return ask_sides(session, job);
}

void session_say(struct session *session, const char *format, ...)
{
	va_list arguments;

	buffer_free(&session->message);
	va_start(arguments, format);
	buffer_vprintf(&session->message, format, arguments);
	va_end(arguments);
}

/* The status line counts skipped files, so a side that has some announces only its errors. */
static bool announce(struct session *session, const struct side *side, enum severity severity)
{
	if (!side || (severity == SEVERITY_WARNING && side->profile->files_skipped))
		return false;
	for (size_t i = 0; i < side->profile->warnings.len; i++) {
		const struct finding *finding = &side->profile->warnings.at[i];

		if (finding->severity == severity && !finding->quiet) {
			session_say(session, "Warning%s%s: %s", session->base ? " about " : "",
				    session->base ? side_title(side) : "", finding->message.at);
			return true;
		}
	}
	return false;
}

static bool announce_useless_binary(struct session *session, const struct side *side)
{
	bool counters = study_traits(side->study) & TRAIT_COUNTERS;
	const char *problem = side->binary && counters ? why_no_lines(side->study) : NULL;

	if (study_data(side->study)->coverage_error.code)
		problem = study_data(side->study)->coverage_error.message;
	if (problem)
		session_say(session, "Warning: %s", problem);
	return problem != NULL;
}

/* Runs of one program list the same records in the same order. */
static bool are_runs_of_one_program(const struct pgo_profile *a, const struct pgo_profile *b)
{
	const struct counter_set *first = profile_counters(a, profile_first_data(a));
	const struct counter_set *second = profile_counters(b, profile_first_data(a));

	if (a->format != FORMAT_RAW || b->format != FORMAT_RAW || a->files_merged ||
	    b->files_merged || !first || first->records.len != second->records.len ||
	    a->counter_flags != b->counter_flags)
		return false;
	for (size_t i = 0; i < first->records.len; i++)
		if (first->records.at[i].hash != second->records.at[i].hash ||
		    names_guid(&a->names, first->records.at[i].name) !=
			    names_guid(&b->names, second->records.at[i].name))
			return false;
	return true;
}

const char *session_merge_note(const struct session *session)
{
	if (!session->base ||
	    !are_runs_of_one_program(session->base->profile, session->shown->profile))
		return NULL;
	return "These are two runs of one program, shown side by side. To add them up instead, "
	       "pass --merge.";
}

void session_announce_findings(struct session *session)
{
	/* A finding matters more, and replaces this. */
	if (*session->names_warning)
		session_say(session, "Warning: %s", session->names_warning);
	if (!announce(session, session->shown, SEVERITY_ERROR) &&
	    !announce(session, session->base, SEVERITY_ERROR) &&
	    !announce_useless_binary(session, session->shown) &&
	    !announce(session, session->shown, SEVERITY_WARNING) && session_merge_note(session))
		session_say(session, "%s", session_merge_note(session));
}

struct side *session_side_of(const struct session *session, struct name_ref name)
{
	bool in_base = session->base && name.catalog == study_catalog(session->base->study);

	return in_base ? session->base : session->shown;
}

void session_close(struct session *session)
{
	comparison_free(session->comparison);
	side_close(session->base);
	side_close(session->shown);
	vec_free(&session->settings.binaries);
	vec_free(&session->settings.base_binaries);
	arena_free(&session->typed_paths);
	buffer_free(&session->message);
}
