/* Joins a source file's path to its directory, simplifies it and looks it up. */
#include "src/binary/source_paths.h"

static struct text last_part(struct text path)
{
	size_t slash = text_find_last(path, '/');

	return slash < path.len ? text_from(path, slash + 1) : path;
}

static void add_parts(struct buffer *path, struct text rest)
{
	if (text_starts_with(rest, TEXT("/"))) {
		path->len = 0;
		buffer_byte(path, '/');
	}
	while (rest.len) {
		struct text part = text_slice(rest, 0, text_find(rest, '/'));
		struct text last = last_part(buffer_text(path));

		rest = text_from(rest, MIN(part.len + 1, rest.len));
		if (text_equal(part, TEXT("..")) && last.len && !text_equal(last, TEXT(".."))) {
			path->len -= last.len;
			path->len -=
				path->len > 1; /* the slash before it, unless that is the root */
		} else if (part.len && !text_equal(part, TEXT("."))) {
			buffer_repeat(path, '/', last.len > 0);
			buffer_add(path, part);
		}
	}
}

void source_path_join(struct buffer *path, struct text directory, struct text file)
{
	path->len = 0;
	path->failed = false;
	add_parts(path, directory);
	add_parts(path, file);
}

uint32_t source_paths_add(struct source_paths *table, struct source_place place, struct job *job)
{
	source_path_join(&table->scratch, place.directory, place.file);
	if (!buffer_ok(&table->scratch, job) || !names_index_texts(&table->paths, job))
		return NONE;

	uint32_t id = names_find_text(&table->paths, buffer_text(&table->scratch));

	if (id != NONE)
		return id;

	struct text path = arena_copy(&table->arena, buffer_text(&table->scratch));

	if (!path.at || !vec_reserve(&table->places, 1)) {
		job_no_memory(job);
		return NONE;
	}
	id = names_append(&table->paths, path, job);
	if (id != NONE)
		table->places.at[table->places.len++] = place;
	return id;
}

void source_paths_free(struct source_paths *table)
{
	names_free(&table->paths);
	vec_free(&table->places);
	arena_free(&table->arena);
	buffer_free(&table->scratch);
}
