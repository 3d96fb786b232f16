/* Sorts files into groups, chooses one group, and reports the profiles that are left out of it. */
#include "formats/merging/collection.h"

#include "formats/merging/file_names.h"
#include "formats/merging/group.h"
#include "src/base/sort.h"
#include "src/model/merge/losses.h"

/* The group with the most votes of the first sort is chosen, and each later sort breaks a tie. */
enum vote {
	VOTE_NAMED_FIRST, /* as in llvm-profdata, the first profile that is named decides */
	VOTE_SURE,        /* its content or its extension shows that it is a profile */
	VOTE_BINARY,
	VOTE_ANY,
	VOTES,
};

struct candidate {
	struct group group;
	size_t votes[VOTES];
};

/* What became of one file. */
struct entry {
	struct listed_file file;
	enum likeness likeness;
	uint32_t group;       /* NONE if it could not be read */
	enum pgo_status code; /* why not */
	const char *message;
	uint64_t total; /* of its weighted counts; 0 for a repeat */
};

struct collection {
	const struct load_options *options;
	struct job *job;
	VEC(struct candidate) groups;
	VEC(struct entry) entries;
	struct neighbours neighbours;
	struct arena texts;
	bool has_named_profile;
};

struct collection *collection_new(const struct load_options *options, struct job *job)
{
	struct collection *collection = array_new(1, sizeof *collection);

	if (collection)
		*collection = (struct collection){ options, job };
	else
		job_no_memory(job);
	return collection;
}

/* Returns NULL if there is no group. */
static struct candidate *leading_group(const struct collection *collection)
{
	struct candidate *best = collection->groups.at;

	for (size_t i = 1; i < collection->groups.len; i++) {
		struct candidate *other = &collection->groups.at[i];
		enum vote vote = 0;

		while (vote < VOTE_ANY && other->votes[vote] == best->votes[vote])
			vote++;
		if (other->votes[vote] > best->votes[vote])
			best = other;
	}
	return best;
}

const struct names *collection_names(const struct collection *collection)
{
	return collection->groups.len ? &leading_group(collection)->group.profile->names : NULL;
}

static bool add_group(struct collection *collection)
{
	return (vec_push(&collection->groups, (struct candidate){ { collection->job } }) ||
		job_no_memory(collection->job)) &&
	       group_start(&vec_last(&collection->groups)->group, collection->options);
}

/* Returns NONE on failure. */
static uint32_t group_for(struct collection *collection, const struct pgo_profile *profile)
{
	uint32_t id = 0;

	while (id < collection->groups.len &&
	       merge_conflict(collection->groups.at[id].group.merge, profile))
		id++;
	return id < collection->groups.len || add_group(collection) ? id : NONE;
}

static bool is_text(enum file_format format)
{
	return format == FORMAT_COUNTER_TEXT || format == FORMAT_SAMPLE_TEXT ||
	       format == FORMAT_HEAP_YAML;
}

static void cast_votes(struct collection *collection, const struct entry *entry,
		       const struct pgo_profile *profile)
{
	size_t *votes = collection->groups.at[entry->group].votes;
	bool is_sure =
		entry->likeness == SURELY_A_PROFILE || has_profile_extension(entry->file.name);

	if (is_sure && !entry->file.was_found && !collection->has_named_profile) {
		collection->has_named_profile = true;
		votes[VOTE_NAMED_FIRST]++;
	}
	votes[VOTE_SURE] += is_sure;
	votes[VOTE_BINARY] += !is_text(profile->format);
	votes[VOTE_ANY]++;
}

/* The name and the message are copied, since those of an archive's member do not last. */
static bool add_entry(struct collection *collection, struct entry entry)
{
	entry.file.path = NULL;
	entry.file.name = arena_copy(&collection->texts, text_of(entry.file.name)).at;
	entry.message =
		entry.message ? arena_copy(&collection->texts, text_of(entry.message)).at : "";
	return (entry.file.name && entry.message && vec_push(&collection->entries, entry)) ||
	       job_no_memory(collection->job);
}

static const char *why_unwanted(const struct load_options *options,
				const struct pgo_profile *profile)
{
	bool is_sampled = profile_first_data(profile) == DATA_SAMPLES;

	if (options->kind == WANT_INSTRUMENTATION && is_sampled)
		return "it is a sample profile, but --instr was given";
	return options->kind == WANT_SAMPLES && !is_sampled
		       ? "it is not a sample profile, but --sample was given"
		       : NULL;
}

bool collection_add(struct collection *collection, const struct listed_file *listed,
		    const struct loaded_file *file, const struct pgo_error *error)
{
	const struct pgo_profile *profile = file->profile;
	struct entry entry = { *listed, file->likeness, NONE,
			       profile ? PGO_ERR_UNSUPPORTED : error->code };

	entry.message = profile ? why_unwanted(collection->options, profile) : error->message;
	if (entry.message)
		return add_entry(collection, entry);
	entry.group = group_for(collection, profile);
	if (entry.group == NONE)
		return false;
	entry.total = weighted(profile_total(profile), listed->weight);
	cast_votes(collection, &entry, profile);
	return add_entry(collection, entry) &&
	       group_add(&collection->groups.at[entry.group].group, listed, profile);
}

bool collection_took_latest(const struct collection *collection)
{
	return vec_last(&collection->entries)->group != NONE;
}

static struct group *latest_group(const struct collection *collection)
{
	return &collection->groups.at[vec_last(&collection->entries)->group].group;
}

bool collection_add_repeat(struct collection *collection, const struct listed_file *listed,
			   const struct pgo_profile *first)
{
	struct entry entry = { *listed, SURELY_A_PROFILE, vec_last(&collection->entries)->group };

	cast_votes(collection, &entry, first);
	return add_entry(collection, entry) &&
	       group_list_repeat(latest_group(collection), listed, first);
}

bool collection_add_repeated_counts(struct collection *collection, const struct pgo_profile *sum,
				    size_t files)
{
	struct group *group = latest_group(collection);
	struct merge_origin origin = { (uint32_t)(group->profile->sources.files.len - files),
				       (uint32_t)files, 1 };

	return merge_add(group->merge, sum, origin);
}

/* If the content does not tell, the name decides: a run.profraw full of zeros is a damaged profile,
 * but an empty LOCK is no profile at all. A directory that cannot be entered may hold profiles. */
static bool was_meant_as_a_profile(const struct collection *collection, const struct entry *entry)
{
	const struct listed_file *file = &entry->file;

	if (!file->was_found || file->is_directory || entry->likeness == SURELY_A_PROFILE)
		return true;
	if (entry->likeness == LIKE_AN_ARCHIVE)
		return false;

	enum resemblance resemblance = neighbours_resemblance(&collection->neighbours, file->name);

	return has_profile_extension(file->name) || resemblance == NAMED_ALIKE ||
	       (resemblance == SAME_COMMON_EXTENSION && entry->code != PGO_ERR_FORMAT);
}

static bool skip(struct collection *collection, struct group *chosen, const struct entry *entry)
{
	struct job refusal = { 0 };

	if (entry->group == NONE) {
		struct merged_file *skipped = group_skip(chosen, &entry->file, entry->message);

		if (skipped) {
			skipped->is_empty = entry->likeness == LIKE_AN_EMPTY_FILE;
			skipped->needs_binary = entry->code == PGO_ERR_BINARY;
		}
		return skipped;
	}

	const char *conflict =
		merge_conflict(chosen->merge, collection->groups.at[entry->group].group.profile);

	job_fail(&refusal, PGO_ERR_UNSUPPORTED, "it %s, unlike %s",
		 conflict ? conflict : "is of another kind", chosen->model);
	return group_skip(chosen, &entry->file, refusal.error.message);
}

/* Files are not always loaded in the order of the list, but they are reported in it. `first` gets
 * the first file that is skipped. */
static bool skip_the_rest(struct collection *collection, uint32_t chosen,
			  const struct entry **first)
{
	struct sort_item *order = array_new(collection->entries.len, sizeof *order);
	struct job *job = collection->job;
	size_t count = 0;

	if (!order)
		return job_no_memory(job);
	for (uint32_t i = 0; i < collection->entries.len && job_ok(job); i++) {
		const struct entry *entry = &collection->entries.at[i];

		if (entry->group == chosen)
			neighbours_add(&collection->neighbours, entry->file.name, job);
		else
			order[count++] = (struct sort_item){ entry->file.place, i };
	}

	bool ok = job_ok(job) && sort_by_key(order, count, job);

	for (size_t i = 0; ok && i < count; i++) {
		const struct entry *entry = &collection->entries.at[order[i].id];

		if (!was_meant_as_a_profile(collection, entry))
			continue;
		*first = *first ? *first : entry;
		ok = skip(collection, &collection->groups.at[chosen].group, entry);
	}
	free(order);
	return ok;
}

static bool refuse_nothing_merged(const struct collection *collection,
				  const struct entry *first_skipped, size_t skipped,
				  const char *container)
{
	struct job *job = collection->job;

	if (first_skipped)
		return job_fail(job, first_skipped->code,
				"no profile %s%s%scan be read (%zu tried); %s: %s",
				container ? "in " : "", container ? container : "",
				container ? " " : "", skipped, first_skipped->file.name,
				first_skipped->message);
	container = container ? container : "the input";
	for (size_t i = 0; i < collection->entries.len; i++)
		if (collection->entries.at[i].likeness == LIKE_AN_ARCHIVE)
			return job_fail(job, PGO_ERR_FORMAT,
					"%s holds no profiles; to open an archive in it, such as "
					"%s, name that archive",
					container, collection->entries.at[i].file.name);
	return job_fail(job, PGO_ERR_FORMAT, "%s holds no profiles", container);
}

/* pgoview never writes a raw file. Beside others of its format and extension, a file passes for an
 * earlier result only if it is the sum of them all, or of those that are not newer. */
static bool is_earlier_result(const struct collection *collection, const struct pgo_profile *merged,
			      const struct listed_file *output, const struct pgo_profile *old)
{
	uint64_t total = profile_total(old), not_newer = 0;

	if (old->format == FORMAT_RAW || old->format == FORMAT_HEAP_RAW)
		return false;
	if (neighbours_resemblance(&collection->neighbours, output->name) == NAMED_OTHERWISE)
		return true;
	for (size_t i = 0; i < collection->entries.len; i++)
		if (collection->entries.at[i].file.modified <= output->modified)
			not_newer = saturating_add(not_newer, collection->entries.at[i].total);
	return total == profile_total(merged) || total == not_newer;
}

/* The output was left out so that a second run does not double the counts. If it is really an
 * input, replacing it would lose them. */
static bool check_output(const struct collection *collection, struct pgo_profile *merged,
			 const struct listed_file *output, const struct loaded_file *old)
{
	if (old->profile ? !is_earlier_result(collection, merged, output, old->profile)
			 : old->likeness == SURELY_A_PROFILE)
		return job_fail(collection->job, PGO_ERR_IO,
				"the output would replace %s, which is one of the profiles in the "
				"directory; choose another -o, or remove that file if it is an "
				"earlier result",
				output->name);
	return !old->profile || profile_warn(merged, collection->job, "own-output",
					     "%s is the output, so its old counts are not merged. "
					     "To add them, name it as an input.",
					     output->name);
}

static struct pgo_profile *finish(struct collection *collection, const struct file_list *list,
				  const struct loaded_file *old_output, const char *container)
{
	const struct entry *first_skipped = NULL;

	if (!collection->groups.len && !add_group(collection))
		return NULL;

	struct candidate *chosen = leading_group(collection);
	struct pgo_profile *profile = chosen->group.profile;
	bool ok = skip_the_rest(collection, (uint32_t)(chosen - collection->groups.at),
				&first_skipped);

	if (ok && !profile->files_merged && !(first_skipped && collection->options->like_llvm))
		ok = refuse_nothing_merged(collection, first_skipped, profile->files_skipped,
					   container);
	ok = ok && group_finish(&chosen->group) &&
	     (!old_output || check_output(collection, profile, &list->output, old_output));
	if (ok && list->same_file[0])
		ok = profile_warn(
			profile, collection->job, "same-file",
			"%s and %s are the same file, so it counts twice, as in llvm-profdata.",
			list->same_file[0], list->same_file[1]);
	if (!ok)
		return NULL;
	chosen->group.profile = NULL;
	return profile;
}

struct pgo_profile *collection_finish(struct collection *collection, const struct file_list *list,
				      const char *container)
{
	if (!list->output.path)
		return finish(collection, list, NULL, container);

	struct loaded_file old = { collection->options, .refuse_archives = true,
				   .refuse_logs = true };
	struct job loading = { 0 };
	struct pgo_profile *profile = NULL;

	load_path(&old, list->output.path, &loading);
	if (loading.error.code == PGO_ERR_NOMEM)
		job_no_memory(collection->job);
	else if (collection->groups.len || !old.profile)
		profile = finish(collection, list, &old, container);
	else if (collection_add(collection, &list->output, &old, &loading.error))
		profile = finish(collection, list, NULL, container); /* it is the only profile */
	loaded_file_free(&old);
	return profile;
}

void collection_free(struct collection *collection)
{
	if (!collection)
		return;
	for (size_t i = 0; i < collection->groups.len; i++)
		group_free(&collection->groups.at[i].group);
	vec_free(&collection->groups);
	vec_free(&collection->entries);
	neighbours_free(&collection->neighbours);
	arena_free(&collection->texts);
	free(collection);
}
