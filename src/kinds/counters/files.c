/* Finds the source file of each function, and lays the files out as a tree of folders. */
#include "src/kinds/counters/files.h"

#include "src/names/parts.h"

enum {
	MOST_FOLDERS = 32, /* in one path; deeper ones stay part of the file's own name */
};

/* Without a coverage mapping or DWARF only a local function has a file, which is part of its name.
 * The result's `at` is NULL on failure. */
static struct text file_of(const struct data_set *data, uint32_t function, struct job *job)
{
	struct text raw = names_text(&data->profile->names, data_set_record(data, function)->name);
	struct text file = raw.at ? name_file(raw) : raw;
	const struct mapped_function *mapped = inventory_mapped(data->inventory, function);
	struct source_place place = { 0 };

	/* To read all names at once is quicker than to look for each function's unit. */
	if (mapped)
		place.file = names_text(&data->inventory->coverage->paths, mapped->file);
	else if (data->binary && raw.at &&
		 !(binary_names(data->binary, job) &&
		   binary_find_function(data->binary, raw, &place, job)))
		return (struct text){ 0 };
	if (!place.file.len)
		return file.len ? file : TEXT("(file not recorded)");

	uint32_t path = source_paths_add(data->paths, place, job);

	return path == NONE ? (struct text){ 0 } : names_text(&data->paths->paths, path);
}

/* Returns the innermost folder of a path, with its final slash, or an empty text. */
static struct text folder_of(struct text path)
{
	size_t end = 0;

	for (size_t at = 0, depth = 0; at + 1 < path.len && depth < MOST_FOLDERS; at++) {
		if (path.at[at] == '/') {
			end = at + 1;
			depth++;
		}
	}
	return text_slice(path, 0, end);
}

/* Adds a file or a folder, with the folders around it. Returns its number, or NONE on failure. */
static uint32_t add_path(struct file_tree *files, struct text path, bool is_file, struct job *job)
{
	uint32_t id = names_intern(&files->paths, path, job);

	if (id == NONE || id < files->entries.len)
		return id;
	if (!vec_push(&files->entries, (struct file_entry){ NONE, NONE, .has_row = is_file })) {
		job_no_memory(job);
		return NONE;
	}

	struct text folder = files->in_folders ? folder_of(path) : TEXT("");
	uint32_t parent = folder.len ? add_path(files, folder, false, job) : NONE;

	if (parent == NONE)
		return job_ok(job) ? id : NONE;

	struct file_entry *around = &files->entries.at[parent];

	/* A row for "/" would only push everything else one level down. */
	around->has_row |= is_file || (around->has_child && folder.len > 1);
	around->has_child = true;
	files->entries.at[id].parent = parent;
	return id;
}

bool file_tree_start(struct file_tree *files, const struct data_set *data, struct job *job)
{
	uint32_t count = data_set_functions(data) + (uint32_t)data->inventory->namesakes.len;

	files->functions = count;
	files->in_folders = data->in_folders;
	files->file_of = array_new(count, sizeof *files->file_of);
	if (!files->file_of)
		return job_no_memory(job);
	for (uint32_t i = 0; i < count; i++) {
		struct text file = file_of(data, i, job);

		if (!file.at || (files->file_of[i] = add_path(files, file, true, job)) == NONE ||
		    !job_tick(job, "Finding files", i, count))
			return false;
	}
	return true;
}

/* A node is named by the part of its path that its parent does not give. */
static uint32_t enter(struct file_tree *files, uint32_t id, struct trie *trie, struct names *scopes)
{
	struct file_entry *entries = files->entries.at;
	uint32_t around = entries[id].parent, parent = NONE;
	struct text name = names_text(&files->paths, id);

	if (entries[id].node != NONE)
		return entries[id].node;
	while (around != NONE && !entries[around].has_row)
		around = entries[around].parent;
	if (around != NONE) {
		if ((parent = enter(files, around, trie, scopes)) == NONE)
			return NONE;
		name = text_from(name, names_text(&files->paths, around).len);
	}

	struct node node = { .name = names_intern(scopes, name, trie->job),
			     .origin = NONE,
			     .flags = NODE_SCOPE };

	return entries[id].node = node.name == NONE ? NONE : trie_append(trie, parent, &node);
}

uint32_t file_tree_enter(struct file_tree *files, uint32_t function, struct trie *trie,
			 struct names *scopes)
{
	return enter(files, files->file_of[function], trie, scopes);
}

void file_tree_free(struct file_tree *files)
{
	names_free(&files->paths);
	vec_free(&files->entries);
	free(files->file_of);
}
