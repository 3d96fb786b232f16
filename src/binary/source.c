/* Tries the likely paths of a source file, and splits the file into lines. */
#include "src/binary/source.h"

#include <stdio.h>
#include <sys/stat.h>

enum {
	LARGEST_SOURCE = 64 << 20,
};

uint32_t source_line_of(struct source_place function, struct location location)
{
	int64_t line = (int64_t)function.line + location_lines(location);

	/* For a function past line 32,768, the offset of line 0 wraps to a positive number. */
	if (location.offset <= UINT16_MAX && function.line + location.offset == UINT16_MAX + 1)
		return 0;
	return line > 0 && line <= UINT32_MAX ? (uint32_t)line : 0;
}

static bool is_regular(const char *path, struct stat *status)
{
	return !stat(path, status) && S_ISREG(status->st_mode);
}

static bool try_path(struct buffer *path, struct text folder, struct text file)
{
	struct text start = folder.len ? folder : file;
	struct stat status;

	path->len = 0;
	if (!text_starts_with(start, TEXT("/")) && !text_starts_with(start, TEXT(".")))
		buffer_add(path, TEXT("./"));
	buffer_add(path, folder);
	if (folder.len && !text_ends_with(folder, TEXT("/")))
		buffer_byte(path, '/');
	buffer_add(path, file);
	return is_regular(buffer_string(path), &status);
}

static bool try_endings(struct buffer *path, struct text folder, struct text file)
{
	for (size_t at = 0; at < file.len; at += text_find(text_from(file, at), '/') + 1) {
		struct text ending = text_from(file, at);

		if (ending.at[0] != '/' && !text_starts_with(ending, TEXT("./")) &&
		    try_path(path, folder, ending))
			return true;
	}
	return false;
}

bool source_locate(struct source_place place, const char *source_dir, struct buffer *path,
		   struct job *job)
{
	struct buffer compiled = { 0 };

	if (place.directory.len && !text_starts_with(place.file, TEXT("/"))) {
		buffer_add(&compiled, place.directory);
		buffer_byte(&compiled, '/');
	}
	buffer_add(&compiled, place.file);
	if (!(source_dir && try_endings(path, text_of(source_dir), buffer_text(&compiled))) &&
	    !(text_starts_with(place.directory, TEXT("/")) &&
	      try_path(path, TEXT(""), buffer_text(&compiled))) &&
	    !try_path(path, TEXT(""), place.file) &&
	    !try_path(path, TEXT(""), buffer_text(&compiled)))
		path->len = 0;

	bool ok = buffer_ok(&compiled, job) && buffer_ok(path, job);

	buffer_free(&compiled);
	return ok;
}

static bool is_later(struct timespec a, struct timespec b)
{
	return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

bool source_is_newer(const char *path, const struct binary *first)
{
	struct stat source, program;
	bool newer = first && is_regular(path, &source);

	for (const struct binary *binary = first; newer && binary; binary = binary_next(binary))
		newer = is_regular(binary_path(binary), &program) &&
			is_later(source.st_mtim, program.st_mtim);
	return newer;
}

static bool split_lines(struct source_file *file, struct text rest)
{
	if (text_starts_with(rest, TEXT("\xef\xbb\xbf")))
		rest = text_from(rest, 3);
	while (rest.len) {
		struct text line = text_slice(rest, 0, text_find(rest, '\n'));

		rest = text_from(rest, MIN(line.len + 1, rest.len));
		line.len -= text_ends_with(line, TEXT("\r"));
		if (!vec_push(&file->lines, line))
			return false;
	}
	return true;
}

bool source_read(struct source_file *file, const char *path, struct job *job)
{
	struct stat status;

	if (!is_regular(path, &status) || status.st_size > LARGEST_SOURCE)
		return true;
	file->bytes = array_new(status.st_size, 1);
	if (!file->bytes)
		return job_no_memory(job);

	FILE *stream = fopen(path, "re");

	if (!stream)
		return true;

	struct text text = { file->bytes, fread(file->bytes, 1, status.st_size, stream) };

	(void)fclose(stream);
	return split_lines(file, text) || job_no_memory(job);
}

void source_free(struct source_file *file)
{
	free(file->bytes);
	file->bytes = NULL;
	vec_free(&file->lines);
}

static size_t indentation(struct text line)
{
	size_t len = 0;

	while (len < line.len && (line.at[len] == ' ' || line.at[len] == '\t'))
		len++;
	return len;
}

uint32_t source_function_end(const struct source_file *file, uint32_t first, uint32_t last_known)
{
	size_t outer = indentation(file->lines.at[first - 1]);

	for (uint32_t line = MAX(last_known, first + 1); line <= file->lines.len; line++) {
		struct text text = file->lines.at[line - 1];
		size_t depth = indentation(text);

		if (depth == text.len || depth > outer || text.at[depth] == '#' ||
		    text.at[depth] == '{')
			continue;
		return depth == outer && text.at[depth] == '}' ? line : last_known;
	}
	return last_known;
}
