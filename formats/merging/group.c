/* Passes files to a merge, and keeps the result's description and its list of files. */
#include "formats/merging/group.h"

#include "formats/counters/releases.h"
#include "formats/heap/symbolise.h"

bool group_start(struct group *group, const struct load_options *options)
{
	struct trace_limits limits = { DEFAULT_TRACE_COUNT, UINT64_MAX };

	group->profile = profile_new(group->job);
	if (group->profile)
		group->merge = merge_new(group->profile,
					 options->trace_limits ? *options->trace_limits : limits,
					 group->job);
	return group->merge;
}

/* Returns the new entry, or NULL on failure. */
static struct merged_file *list_file(struct group *group, const struct listed_file *file)
{
	struct sources *sources = &group->profile->sources;
	struct merged_file entry = { arena_copy(&group->profile->arena, text_of(file->name)).at,
				     file->identity, .was_found = file->was_found };

	if (entry.name && vec_push(&sources->files, entry))
		return vec_last(&sources->files);
	job_no_memory(group->job);
	return NULL;
}

static bool take_warning(struct group *group, const char *file, const struct finding *warning)
{
	for (size_t i = 0; i < group->warnings.len; i++) {
		if (!strcmp(group->warnings.at[i].id, warning->id)) {
			group->warnings.at[i].files++;
			return true;
		}
	}

	struct text message = arena_copy(&group->profile->arena, warning->message);

	return (message.at && vec_push(&group->warnings,
				       (struct shared_warning){ warning->id, file, message, 1 })) ||
	       job_no_memory(group->job);
}

/* The version of the counters matters most, since it decides which version is exported. */
static bool is_newer(const struct pgo_profile *a, const struct pgo_profile *b)
{
	unsigned of_a = native_versions(a).newest, of_b = native_versions(b).newest;

	return of_a != of_b ? of_a > of_b : a->format == b->format && a->version > b->version;
}

static bool take_description(struct group *group, const char *file, const struct pgo_profile *from,
			     uint64_t size)
{
	struct pgo_profile *profile = group->profile;
	uint32_t *oldest_raw = &profile->sources.oldest_raw_version;

	if (!profile->files_merged++ || is_newer(from, profile)) {
		profile->format = from->format;
		profile->version = from->version;
		profile->format_name = from->format_name;
		profile->writers = from->writers;
	}
	profile->file_size += size;
	if (from->format == FORMAT_RAW && (!*oldest_raw || from->version < *oldest_raw))
		*oldest_raw = (uint32_t)from->version;
	if (from->format == FORMAT_RAW)
		profile->sources.raw_versions |= 1U << from->version;
	group->has_indexed |= from->format == FORMAT_INDEXED && from->counts.records.len;
	for (size_t i = 0; i < from->warnings.len; i++)
		if (!take_warning(group, file, &from->warnings.at[i]))
			return false;
	return true;
}

bool group_add(struct group *group, const struct listed_file *file, const struct pgo_profile *from)
{
	struct pgo_profile *profile = group->profile;
	struct merge_origin origin = { (uint32_t)profile->sources.files.len, 1, file->weight };
	const struct merged_file *entry = list_file(group, file);

	if (!entry)
		return false;
	if (profile_first_data(from) < profile_first_data(profile) ||
	    !profile_has(profile, profile_first_data(profile)))
		group->model = entry->name;
	group->has_weighted_heap |= file->weight > 1 && profile_has(from, DATA_HEAP);
	return merge_add(group->merge, from, origin) &&
	       take_description(group, entry->name, from, from->file_size);
}

bool group_list_repeat(struct group *group, const struct listed_file *file,
		       const struct pgo_profile *first)
{
	struct merged_file *entry = list_file(group, file);

	if (!entry)
		return false;
	entry->build = entry[-1].build;
	return take_description(group, entry->name, first, file->size);
}

struct merged_file *group_skip(struct group *group, const struct listed_file *file, const char *why)
{
	struct pgo_profile *profile = group->profile;
	struct merged_file *entry = list_file(group, file);

	if (!entry || !(entry->why_skipped = arena_copy(&profile->arena, text_of(why)).at)) {
		job_no_memory(group->job);
		return NULL;
	}
	profile->files_skipped++;
	if (!profile_warn(profile, group->job, "skipped-file", "Skipped %s: %s", entry->name, why))
		return NULL;
	return entry;
}

static bool pass_on_warning(struct group *group, const struct shared_warning *shared)
{
	struct pgo_profile *profile = group->profile;
	int len = (int)shared->message.len;

	if (!strcmp(shared->id, UNSYMBOLISED))
		return warn_of_unsymbolised(profile, group->job);
	if (shared->files == 1)
		return profile_warn(profile, group->job, shared->id, "%s: %.*s", shared->file, len,
				    shared->message.at);
	return profile_warn(profile, group->job, shared->id, "%zu files, first %s: %.*s",
			    shared->files, shared->file, len, shared->message.at);
}

/* Only a directory can hold an earlier merge by accident. */
static bool may_count_twice(const struct group *group)
{
	const struct sources *sources = &group->profile->sources;
	bool any_found = false;

	for (size_t i = 0; i < sources->files.len; i++)
		any_found |= sources->files.at[i].was_found;
	return any_found && sources->oldest_raw_version && group->has_indexed;
}

bool group_finish(struct group *group)
{
	struct pgo_profile *profile = group->profile;

	if (!merge_finish(group->merge))
		return false;
	for (size_t i = 0; i < group->warnings.len; i++)
		if (!pass_on_warning(group, &group->warnings.at[i]))
			return false;
	if (group->has_weighted_heap &&
	    !profile_warn(profile, group->job, "unweighted-heap",
			  "Heap contexts are added with weight 1, as llvm-profdata adds them."))
		return false;
	return !may_count_twice(group) ||
	       profile_warn(
		       profile, group->job, "raw-and-indexed",
		       "Both raw and indexed files were merged, so runs may count twice. Likely "
		       "cause: the output of llvm-profdata merge lies beside its inputs.");
}

void group_free(struct group *group)
{
	merge_free(group->merge);
	profile_free(group->profile);
	vec_free(&group->warnings);
}
