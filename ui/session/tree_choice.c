/* Says which trees a data set has, and which of them is shown unless the user chooses. */
#include "ui/session/tree_choice.h"

static const struct {
	const char *name;
	unsigned options;
} trees[TREE_CHOICES] = {
	[BY_INLINING] = { "inlining", TREE_BY_INLINING },
	[BY_CALLS] = { "calls", TREE_BY_CALLS },
	[BY_SCOPES] = { "scopes", 0 },
	[BY_FILES] = { "files", TREE_BY_FILE },
};

const char *tree_by_name(enum tree_by by)
{
	return trees[by].name;
}

unsigned tree_by_options(enum tree_by by)
{
	return trees[by].options;
}

/* Every data set has a call tree. Without any calls, all its functions are roots. */
static bool side_has_tree(const struct side *side, enum tree_by by)
{
	if (!side || by == BY_CALLS)
		return true;

	unsigned traits = study_traits(side->study);

	return by == BY_INLINING ? traits & TRAIT_CALLS : !(traits & TRAIT_STACKS);
}

bool session_has_tree(const struct session *session, enum tree_by by)
{
	return side_has_tree(session->shown, by) && side_has_tree(session->base, by);
}

bool session_check_tree(const struct session *session, struct job *job)
{
	enum tree_by by = session->settings.by;

	if (!session->settings.by_given || session_has_tree(session, by))
		return true;

	const struct side *side =
		side_has_tree(session->shown, by) ? session->base : session->shown;

	if (by == BY_INLINING)
		return job_fail(job, PGO_ERR_NOT_FOUND,
				"%s: --by inlining needs the instrumented program as --binary; "
				"without it, choose calls, scopes or files",
				side->path);
	return job_fail(
		job, PGO_ERR_NOT_FOUND,
		"%s: --by %s needs a counter profile; for this one, choose inlining or calls",
		side->path, tree_by_name(by));
}

/* A side whose calls cannot be found still has its other trees, so that failure is only shown. */
static bool is_mostly_called(struct session *session, const struct side *side, struct job *job)
{
	if (!side || !(study_traits(side->study) & TRAIT_CALLS))
		return !side;

	const struct call_tree *calls = study_call_tree(side->study, job);

	if (!calls && job->error.code != PGO_ERR_CANCELLED && job->error.code != PGO_ERR_NOMEM) {
		session_say(session, "%s", job->error.message);
		job->error = (struct pgo_error){ 0 };
	}
	return calls && calls->uncalled < calls->tree.whole - calls->uncalled;
}

/* Nothing folds in a tree of scopes, so a report that folds counters needs their calls. */
static bool prefers_calls(const struct session *session)
{
	const struct study *study = session->shown->study;

	return session->browsing ||
	       (study_pattern(study, PATTERN_FOLD) && !(study_traits(study) & TRAIT_STACKS));
}

bool session_tree(struct session *session, enum tree_by *by, struct job *job)
{
	const struct settings *settings = &session->settings;

	if (settings->by_given && session_has_tree(session, settings->by))
		*by = settings->by;
	else if (settings->grouped && session_has_tree(session, BY_FILES))
		*by = BY_FILES;
	else if (prefers_calls(session) && study_data(session->shown->study)->ran == RAN_ANY &&
		 is_mostly_called(session, session->shown, job) &&
		 is_mostly_called(session, session->base, job))
		*by = BY_CALLS;
	else
		*by = study_traits(session->shown->study) & TRAIT_STACKS ? BY_INLINING : BY_SCOPES;
	return job_ok(job);
}

/* Counters without a binary may have no calls at all, and then their call tree is not offered. */
static bool is_worth_showing(const struct session *session, enum tree_by by, struct job *job)
{
	struct study *study = session->shown->study;

	if (by != BY_CALLS || (study_traits(study) & TRAIT_CALLS))
		return session_has_tree(session, by);

	const struct call_graph *graph = study_call_graph(study, job);

	return graph && graph->calls.len;
}

bool session_next_tree(struct session *session, enum tree_by *by, struct job *job)
{
	if (!session_tree(session, by, job))
		return false;
	for (size_t i = 1; i < TREE_CHOICES && job_ok(job); i++) {
		if (is_worth_showing(session, (*by + i) % TREE_CHOICES, job)) {
			*by = (*by + i) % TREE_CHOICES;
			break;
		}
	}
	return job_ok(job);
}
