/* Exports the counts of a coverage build as an lcov tracefile, and notes what that leaves out. */
#include "ui/export/writers.h"

#include "formats/coverage/lcov_write.h"
#include "formats/coverage/read.h"
#include "ui/document/figures.h"

/* A tracefile is a list of files, so the patterns choose among those, and not among functions. */
static uint64_t *choose_files(const struct coverage *coverage, struct study *study, struct job *job)
{
	struct pattern *filter = study_pattern(study, PATTERN_FILTER);
	struct pattern *exclude = study_pattern(study, PATTERN_EXCLUDE);
	uint64_t *chosen = bitset_new(names_count(&coverage->paths));
	size_t from, to;

	if (!chosen)
		job_no_memory(job);
	for (uint32_t id = 0; chosen && id < names_count(&coverage->paths); id++) {
		struct text path = names_text(&coverage->paths, id);

		if (coverage->files[id].users.len &&
		    (!filter || pattern_find(filter, path, &from, &to)) &&
		    !(exclude && pattern_find(exclude, path, &from, &to)))
			bitset_add(chosen, id);
	}
	return chosen;
}

static bool note_omissions(struct output *output, const struct coverage *coverage,
			   struct binary *binaries)
{
	for (struct binary *binary = binaries; binary; binary = binary_next(binary))
		if (!binary_has_mapping(binary))
			output_note(output, "%s has no coverage mapping", binary_path(binary));
	if (!coverage->profiled &&
	    !output_may_lose(output, "no function in the coverage mapping has the name and hash of "
				     "one in the profile, so the binary is from another build"))
		return false;
	if (coverage->mismatched)
		output_note(output,
			    "left out the counts of %zu function%s whose hash differs: the binary "
			    "is from another build",
			    coverage->mismatched, plural(coverage->mismatched));
	if (coverage->mcdc_decisions)
		output_note(
			output,
			"skipped %zu MC/DC decision%s; their conditions are written as branches",
			coverage->mcdc_decisions, plural(coverage->mcdc_decisions));
	if (coverage->negative)
		output_note(
			output,
			"in %zu function%s a count comes out below zero, as after longjmp() or "
			"a race between threads; it is written as a huge number, as by llvm-cov",
			coverage->negative, plural(coverage->negative));
	return true;
}

bool export_lcov(struct output *output, struct study *study, const struct settings *settings)
{
	struct binary *binaries = study_data(study)->binary;
	struct coverage *coverage =
		read_coverage(binaries, output->profile, output->llvm, output->job);
	uint64_t *files = coverage ? choose_files(coverage, study, output->job) : NULL;
	bool ok = files && note_omissions(output, coverage, binaries) &&
		  write_lcov(output, coverage, files);

	if (settings->limit_given || study_pattern(study, PATTERN_FOLD))
		output_note(output,
			    "source files are written whole, so folding and limits have no effect");
	free(files);
	coverage_free(coverage);
	return ok;
}
