/* Has a kind count its lines, and looks up the file and text of those that are shown. */
#include "src/analysis/hot_lines.h"

static struct data_set *weighed_data(struct study *study)
{
	return study_data_set(study, study_data(study)->weighed_by);
}

const char *why_no_lines(struct study *study)
{
	const struct data_set *set = weighed_data(study);

	return set->kind->why_no_lines ? set->kind->why_no_lines(set) : NULL;
}

const char *why_no_calls(struct study *study)
{
	const struct data_set *set = weighed_data(study);

	return set->kind->why_no_calls ? set->kind->why_no_calls(set) : NULL;
}

bool hot_lines_update(struct hot_lines *lines, struct study *study, const char *source_dir,
		      struct job *job)
{
	if (lines->made && lines->weights_version == study_weights_version(study))
		return true;

	struct data_set *set = weighed_data(study);
	const struct matches *matches = study_matches(study, job);

	hot_lines_free(lines);
	*lines = (struct hot_lines){ set, source_dir,
				     .weights_version = study_weights_version(study) };
	if (!matches ||
	    !set->kind->count_lines(set, matches->names[PATTERN_FOLD], &lines->counts, job))
		return false;
	index_free(&lines->counts.index);
	lines->whole = lines->counts.unplaced;
	for (size_t i = 0; i < lines->counts.rows.len; i++)
		lines->whole = saturating_add(lines->whole, lines->counts.rows.at[i].count);
	lines->placed = bitset_new(lines->counts.rows.len);
	lines->made = lines->placed != NULL;
	return lines->made || job_no_memory(job);
}

void hot_lines_free(struct hot_lines *lines)
{
	for (size_t i = 0; i < lines->sources.len; i++) {
		free(lines->sources.at[i].path);
		source_free(&lines->sources.at[i].file);
	}
	vec_free(&lines->sources);
	line_counts_free(&lines->counts);
	free(lines->placed);
	*lines = (struct hot_lines){ 0 };
}

struct kept_rows hot_lines_kept(const struct hot_lines *lines, const struct matches *matches)
{
	struct kept_rows kept = { 0 };

	for (size_t i = 0; i < lines->counts.rows.len; i++) {
		const struct line_count *row = &lines->counts.rows.at[i];

		if (!matches_keep(matches, row->name))
			continue;
		kept.rows++;
		kept.self = saturating_add(kept.self, row->count);
		kept.heaviest = MAX(kept.heaviest, row->count);
	}
	return kept;
}

static bool resolve_offset(struct data_set *set, struct line_count *row, struct job *job)
{
	struct text name = names_text(&set->profile->names, row->name);
	struct source_place function = { 0 };

	if (set->binary && name.at && !binary_find_function(set->binary, name, &function, job))
		return false;
	if (!function.file.at || !function.line)
		return true;
	row->line = source_line_of(function, (struct location){ row->offset });
	row->file = source_paths_add(set->paths, function, job);
	return row->file != NONE;
}

static bool open_source(struct hot_lines *lines, uint32_t file, struct job *job)
{
	if (file >= lines->sources.len && !vec_resize(&lines->sources, file + 1))
		return job_no_memory(job);

	struct opened_source *source = &lines->sources.at[file];
	struct buffer path = { 0 };

	if (source->tried)
		return true;
	source_free(&source->file);
	source->tried =
		source_locate(lines->set->paths->places.at[file], lines->source_dir, &path, job) &&
		(!path.len || source_read(&source->file, buffer_string(&path), job));
	if (source->tried && path.len)
		source->path = path.at;
	else
		buffer_free(&path);
	return source->tried;
}

bool hot_lines_place(struct hot_lines *lines, size_t row, struct job *job)
{
	struct line_count *line = &lines->counts.rows.at[row];

	if (bitset_has(lines->placed, row))
		return true;
	if ((lines->counts.by_offset && !resolve_offset(lines->set, line, job)) ||
	    (line->file != NONE && !open_source(lines, line->file, job)))
		return false;
	bitset_add(lines->placed, row);
	return true;
}

struct text hot_line_file(const struct hot_lines *lines, size_t row)
{
	uint32_t file = lines->counts.rows.at[row].file;

	if (file >= lines->sources.len)
		return (struct text){ 0 };

	const char *path = lines->sources.at[file].path;

	return path ? text_of(path) : lines->set->paths->places.at[file].file;
}

struct text hot_line_text(const struct hot_lines *lines, size_t row)
{
	const struct line_count *line = &lines->counts.rows.at[row];

	if (line->file >= lines->sources.len || !line->line ||
	    line->line > lines->sources.at[line->file].file.lines.len)
		return (struct text){ 0 };
	return lines->sources.at[line->file].file.lines.at[line->line - 1];
}
