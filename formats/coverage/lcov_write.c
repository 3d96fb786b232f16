/* Writes one record for each source file, with the lines that `llvm-cov export -format=lcov` gives.
 * geninfo(1) describes the format. */
#include "formats/coverage/lcov_write.h"

#include "src/base/bitset.h"
#include "src/base/limits.h"
#include "src/base/sort.h"
#include "src/binary/coverage/branches.h"
#include "src/binary/coverage/text_counts.h"

struct lcov_writer {
	const struct coverage *coverage;
	struct buffer *out;
	struct job *job;
	struct function_regions decoded;

	/* These are about the file that is being written. */
	struct buffer entry_counts;
	struct text_counts counts;
	struct branch_list branches;
};

/* The format has no way to quote, and a line break would start another record. */
static void add_last_field(struct buffer *out, struct text text)
{
	char *field = buffer_extend(out, text.len);

	for (size_t i = 0; field && i < text.len; i++)
		field[i] = (char)(text.at[i] == '\n' || text.at[i] == '\r' ? '?' : text.at[i]);
	buffer_byte(out, '\n');
}

static void add_number(struct buffer *out, struct text before, uint64_t number, char after)
{
	buffer_add(out, before);
	buffer_decimal(out, number);
	buffer_byte(out, after);
}

static void add_totals(struct buffer *out, const char *tag, struct ran_of totals)
{
	buffer_printf(out, "%sF:%u\n%sH:%u\n", tag, totals.all, tag, totals.ran);
}

static void add_function(struct lcov_writer *w, const struct mapped_function *function,
			 uint32_t path)
{
	struct text name = name_without_path(function->name, names_text(&w->coverage->paths, path));

	add_number(w->out, TEXT("FN:"), position_line(first_text_region(&w->decoded, 0)->start),
		   ',');
	add_last_field(w->out, name);
	add_number(&w->entry_counts, TEXT("FNDA:"), function->count, ',');
	add_last_field(&w->entry_counts, name);
}

static bool gather(struct lcov_writer *w, const struct mapped_function *function, uint32_t path)
{
	const struct function_regions *decoded = &w->decoded;
	bool at_definitions = w->coverage->release >= SINCE_BRANCHES_AT_DEFINITIONS;

	if (!decode_regions(w->coverage, function, &w->decoded, w->job))
		return false;
	if (decoded->parts.at[0].path == path)
		add_function(w, function, path);
	for (uint32_t part = 0; part < decoded->parts.len; part++) {
		if (decoded->parts.at[part].path != path)
			continue;
		if (!text_counts_add(&w->counts, decoded, part, w->job) ||
		    ((!part || at_definitions) &&
		     !branch_list_add_own(&w->branches, decoded, part, w->job)))
			return false;
	}
	return function->file != path || branch_list_add_macros(&w->branches, decoded, w->job);
}

/* A few damaged bytes can make a region of billions of lines. */
static bool write_lines(struct lcov_writer *w)
{
	const uint64_t shortest = TEXT("DA:1,0\n").len;

	for (size_t i = 0; i < w->counts.lines.len; i++) {
		struct line_run run = w->counts.lines.at[i];

		if (buffer_position(w->out) + shortest * (run.last - run.first) >
		    limit_inflated(w->coverage->encoded_size))
			return job_fail(
				w->job, PGO_ERR_LIMIT,
				"the coverage mapping is probably damaged: its lines pass the "
				"limit of 64 MiB plus 256 times its size");
		for (uint64_t line = run.first; line <= run.last; line++) {
			add_number(w->out, TEXT("DA:"), line, ',');
			add_number(w->out, TEXT(""), run.count, '\n');
		}
	}
	return true;
}

/* llvm-cov keeps only 32 bits of a branch's count. A count that is too large for that stays whole
 * here, but one below zero is wrong anyway, and is written as llvm-cov writes it. */
static uint64_t outcome_count(uint64_t count)
{
	return count_is_negative(count) ? (uint32_t)count : count;
}

static void write_branches(struct lcov_writer *w)
{
	const struct branch *rows = w->branches.rows.at;

	for (size_t i = 0, on_line = 0; i < w->branches.rows.len; i++) {
		uint64_t counts[] = { outcome_count(rows[i].if_true),
				      outcome_count(rows[i].if_false) };

		on_line = i && branch_line(&rows[i - 1]) == branch_line(&rows[i]) ? on_line + 1 : 0;
		for (size_t outcome = 0; outcome < COUNT_OF(counts); outcome++) {
			add_number(w->out, TEXT("BRDA:"), branch_line(&rows[i]), ',');
			add_number(w->out, TEXT(""), on_line, ',');
			add_number(w->out, TEXT(""), 2 * on_line + outcome, ',');
			if (counts[0] || counts[1])
				add_number(w->out, TEXT(""), counts[outcome], '\n');
			else
				buffer_add(w->out, TEXT("-\n"));
		}
	}
}

static bool write_file(struct lcov_writer *w, uint32_t path)
{
	const struct coverage *coverage = w->coverage;
	const struct mapped_file *file = &coverage->files[path];

	buffer_add(w->out, TEXT("SF:"));
	add_last_field(w->out, names_text(&coverage->paths, path));
	w->entry_counts.len = 0;
	branch_list_free(&w->branches);
	for (size_t i = 0; i < file->users.len; i++)
		if (!gather(w, &coverage->functions.at[file->users.at[i]], path))
			return false;
	buffer_add(w->out, buffer_text(&w->entry_counts));
	add_totals(w->out, "FN", file->functions);
	if (!text_counts_finish(&w->counts, coverage->release, w->job) || !write_lines(w) ||
	    !branch_list_arrange(&w->branches, coverage->release, w->job))
		return false;
	write_branches(w);
	add_totals(w->out, "BR", file->outcomes);
	add_totals(w->out, "L", file->lines);
	buffer_add(w->out, TEXT("end_of_record\n"));
	return buffer_ok(&w->entry_counts, w->job) && buffer_ok(w->out, w->job);
}

bool write_lcov(struct output *output, const struct coverage *coverage, const uint64_t *files)
{
	struct lcov_writer w = { coverage, &output->bytes, output->job };
	struct sort_item *paths = array_new(names_count(&coverage->paths), sizeof *paths);
	size_t count = 0;

	if (!paths)
		return job_no_memory(w.job);
	for (uint32_t id = 0; id < names_count(&coverage->paths); id++)
		if (bitset_has(files, id))
			paths[count++].id = id;

	bool ok = sort_by_text(paths, count, false, names_sort_text, &coverage->paths, w.job);

	for (size_t i = 0; ok && i < count; i++)
		ok = write_file(&w, paths[i].id) && job_step(w.job, "Writing", i, count);
	free(paths);
	function_regions_free(&w.decoded);
	buffer_free(&w.entry_counts);
	text_counts_free(&w.counts);
	branch_list_free(&w.branches);
	return ok;
}
