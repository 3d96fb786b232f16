/* Groups a build's functions by source file, and keeps the files that the profile has none of. */
#include "src/analysis/check/uncovered_files.h"

#include "formats/counters/name_blob.h"
#include "src/names/parts.h"

/* A static function is also told apart by the base name of its file, since many files may have one
 * of that name. */
struct member {
	struct text symbol, file;
};

struct function_set {
	VEC(struct member) members;
	struct index index;
};

struct file_total {
	size_t functions;
	bool covered;
};

struct grouping {
	const struct names *names;
	struct job *job;
	uint64_t *taken; /* a bitset of the profile's names */
	struct function_set profiled, instrumented;
	struct function_set counted; /* Here a member's file is its whole path. */
	struct names paths;
	VEC(struct file_total) totals; /* by path */
};

static uint32_t hash_member(struct member member)
{
	return hash_pair(hash_text(member.symbol), member.file.len ? hash_text(member.file) : 0);
}

static bool set_has(const struct function_set *set, struct member member)
{
	struct index_probe probe = index_probe(&set->index, hash_member(member));

	for (uint32_t id; (id = index_next(&set->index, &probe)) != NONE;)
		if (text_equal(set->members.at[id].symbol, member.symbol) &&
		    text_equal(set->members.at[id].file, member.file))
			return true;
	return false;
}

static bool set_add(struct function_set *set, struct member member, struct job *job)
{
	return set_has(set, member) ||
	       (index_add(&set->index, hash_member(member), (uint32_t)set->members.len) &&
		vec_push(&set->members, member)) ||
	       job_no_memory(job);
}

static void set_free(struct function_set *set)
{
	vec_free(&set->members);
	index_free(&set->index);
}

static struct member member_of(struct text name)
{
	struct name_parts parts = name_split(name);
	bool has_file = parts.file.at && !file_is_codegen_unit(&parts);

	return (struct member){ parts.symbol, has_file ? file_base_name(parts.file) : TEXT("") };
}

static bool set_has_definition(const struct function_set *set,
			       const struct defined_function *function)
{
	struct text symbol = name_split(function->name).symbol;

	return set_has(set, (struct member){ symbol, TEXT("") }) ||
	       (function->unit.len &&
		set_has(set, (struct member){ symbol, file_base_name(function->unit) }));
}

static bool add_profiled(void *context, const struct lookup_part *part)
{
	struct grouping *grouping = context;
	struct text name = names_text(grouping->names, part->name);

	if (!name.at || bitset_has(grouping->taken, part->name))
		return true;
	bitset_add(grouping->taken, part->name);
	return set_add(&grouping->profiled, member_of(name), grouping->job);
}

static bool add_instrumented(struct grouping *grouping, const struct build *build)
{
	for (size_t i = 0; build_has_hashes(build) && i < build->functions.len; i++) {
		struct text name = build->functions.at[i].name;

		if ((name.at &&
		     !set_add(&grouping->instrumented, member_of(name), grouping->job)) ||
		    !job_tick(grouping->job, "Checking source files", i, build->functions.len))
			return false;
	}
	return true;
}

static bool add_to_file(struct grouping *grouping, struct text path, size_t functions, bool covered)
{
	name_id id = names_intern(&grouping->paths, path, grouping->job);

	if (id == NONE || !vec_resize(&grouping->totals, names_count(&grouping->paths)))
		return job_no_memory(grouping->job);
	grouping->totals.at[id].functions += functions;
	grouping->totals.at[id].covered |= covered;
	return true;
}

/* Returns the path relative to the build's directory. It is empty for a header from outside. */
static struct text own_path(const struct defined_function *function)
{
	struct text path = function->place.file, directory = function->place.directory;

	if (!path.len)
		return function->unit;
	if (directory.len && path.len > directory.len && text_starts_with(path, directory) &&
	    path.at[directory.len] == '/')
		return text_from(path, directory.len + 1);
	if (path.at[0] != '/' || (function->unit.len &&
				  text_equal(file_base_name(path), file_base_name(function->unit))))
		return path;
	return TEXT("");
}

/* An inline function is defined in many units, and counts once. */
static bool add_definition(void *context, const struct defined_function *function)
{
	struct grouping *grouping = context;
	struct member member = { function->name, own_path(function) };
	bool covered = set_has_definition(&grouping->profiled, function);

	if (!member.file.len || (!covered && grouping->instrumented.members.len &&
				 !set_has_definition(&grouping->instrumented, function)))
		return true;
	return add_to_file(grouping, member.file, !set_has(&grouping->counted, member), covered) &&
	       set_add(&grouping->counted, member, grouping->job);
}

/* Each source file puts its names into the binary as one list, with separators between them. */
static bool is_same_list(struct text name, struct text next)
{
	return next.at == name.at + name.len + 1 && next.at[-1] == NAME_SEPARATOR;
}

static bool add_name_lists(struct grouping *grouping, const struct names *listed)
{
	for (name_id end = 0, count = (name_id)names_count(listed); end < count;) {
		struct text path = { 0 };
		name_id first = end;
		bool covered = false;

		do {
			struct member member = member_of(names_text(listed, end));

			if (member.file.len)
				path = name_file(names_text(listed, end));
			covered |= set_has(&grouping->profiled, member);
		} while (++end < count &&
			 is_same_list(names_text(listed, end - 1), names_text(listed, end)));
		if ((path.at && !add_to_file(grouping, path, end - first, covered)) ||
		    !job_step(grouping->job, "Checking source files", end, count))
			return false;
	}
	return true;
}

static bool group_functions(struct grouping *grouping, const struct build *build,
			    struct uncovered_files *files)
{
	if (!add_instrumented(grouping, build) ||
	    !binary_each_function(build->binary, add_definition, grouping, grouping->job))
		return false;
	files->incomplete = binary_debug_problem(build->binary);
	if (!files->incomplete || grouping->totals.len)
		return true;
	for (size_t i = 0; i < build->listed.len; i++)
		if (!add_name_lists(grouping, &build->listed.at[i]->names))
			return false;
	return true;
}

bool find_uncovered_files(struct uncovered_files *files, const struct check *check,
			  const struct data_set *set, struct job *job)
{
	struct grouping grouping = { &set->profile->names, job };
	bool ok = ((grouping.taken = bitset_new(names_count(grouping.names))) ||
		   job_no_memory(job)) &&
		  set->kind->visit_lookups(set, add_profiled, &grouping, job) &&
		  group_functions(&grouping, &check->build, files);

	for (name_id id = 0; ok && id < grouping.totals.len; id++) {
		struct uncovered_file file = { names_text(&grouping.paths, id),
					       grouping.totals.at[id].functions };

		ok = grouping.totals.at[id].covered || vec_push(&files->list, file) ||
		     job_no_memory(job);
	}
	free(grouping.taken);
	set_free(&grouping.profiled);
	set_free(&grouping.instrumented);
	set_free(&grouping.counted);
	names_free(&grouping.paths);
	vec_free(&grouping.totals);
	return ok;
}
