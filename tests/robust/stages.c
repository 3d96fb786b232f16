#include "tests/robust/stages.h"

#include <assert.h>
#include <stdio.h>
#include <zlib.h>

#include "formats/load.h"
#include "formats/recover_names.h"
#include "formats/writer.h"
#include "src/analysis/call_weights.h"
#include "src/analysis/export_selection.h"
#include "src/analysis/heap/allocations.h"
#include "src/analysis/hot_lines.h"
#include "src/analysis/reach.h"
#include "src/analysis/source_listing.h"
#include "src/analysis/study.h"
#include "src/analysis/timeline/timeline.h"
#include "src/binary/binary.h"
#include "src/compare/comparison.h"
#include "src/model/findings/examine.h"
#include "ui/export/writers.h"

#define COUNTERS (SET(COUNTS) | SET(CS_COUNTS))
#define ANY (COUNTERS | SET(SAMPLES) | SET(HEAP) | SET(TRACES))

static void digest(struct trial *trial, uint64_t value)
{
	trial->digest = (trial->digest ^ value) * UINT64_C(0x9e3779b97f4a7c15) + 1;
}

static void digest_text(struct trial *trial, struct text text)
{
	digest(trial, crc32_z(0, (const Bytef *)text.at, text.len));
}

static bool warn(struct trial *trial)
{
	if (!recover_names(trial->profile, NULL, &(struct recovery){ 0 }, &trial->job) ||
	    !examine_profile(trial->profile, &trial->job))
		return false;
	for (size_t i = 0; i < trial->profile->warnings.len; i++)
		digest_text(trial, trial->profile->warnings.at[i].message);
	return true;
}

static bool summarise_all(struct trial *trial)
{
	struct summary summary;

	if (!summarise(trial->profile, trial->data, NULL, &summary, &trial->job))
		return false;
	digest(trial, summary.sum);
	for (size_t i = 0; i < CUTOFFS; i++)
		digest(trial, summary.cutoffs[i].min_count);
	return true;
}

/* NULL on failure. Raw names, as a short one falls back to that when memory runs out. */
static struct study *ask_of(struct pgo_profile *profile, struct trial *trial, const char *filter,
			    const char *fold)
{
	struct study *study = study_new(profile, trial->binary, &trial->job);
	struct query query = { .data = trial->data,
			       .thresholds = LLVM_HEAP_THRESHOLDS,
			       .form = NAME_RAW,
			       .patterns = { [PATTERN_FILTER] = filter, [PATTERN_FOLD] = fold } };

	if (study && !study_ask(study, &query, &trial->job)) {
		study_free(study);
		return NULL;
	}
	return study;
}

static struct study *ask(struct trial *trial, const char *filter, const char *fold)
{
	return ask_of(trial->profile, trial, filter, fold);
}

static bool finish(struct trial *trial, struct study *study)
{
	study_free(study);
	return job_ok(&trial->job);
}

static bool rank(struct trial *trial)
{
	struct study *study = ask(trial, NULL, NULL);
	const struct ranking *ranking = study ? study_ranking(study, false, &trial->job) : NULL;
	const struct heat_thresholds *heat = ranking ? study_heat(study, &trial->job) : NULL;
	uint64_t selves = 0;

	for (size_t i = 0; heat && i < ranking->rows.len; i++) {
		selves = saturating_add(selves, ranking->rows.at[i].self);
		digest(trial, ranking->rows.at[i].total);
	}
	if (heat) {
		assert(selves == ranking->whole);
		digest(trial, heat->hot);
	}
	return finish(trial, study);
}

static bool build_tree(struct trial *trial, struct study *study, unsigned options)
{
	const struct tree *tree = study ? study_tree(study, options, &trial->job) : NULL;

	for (size_t i = 0; tree && i < tree->nodes.len; i++) {
		const struct node *node = &tree->nodes.at[i];

		assert(node->end > i && node->end <= tree->nodes.len);
		assert(node->self <= node->total && node->total <= tree->whole);
		digest(trial, node->total);
	}
	return tree;
}

static bool build_trees(struct trial *trial)
{
	struct study *study = ask(trial, NULL, NULL);

	if (build_tree(trial, study, 0))
		build_tree(trial, study, TREE_INVERTED);
	return finish(trial, study);
}

static bool filter_and_fold(struct trial *trial)
{
	struct study *study = ask(trial, "[ae]", "St|[0-7]$");

	build_tree(trial, study, TREE_MERGED | TREE_BY_FILE);
	return finish(trial, study);
}

static bool say_what_ran(struct trial *trial)
{
	struct study *study = study_new(trial->profile, trial->binary, &trial->job);
	struct query query = { .data = trial->data, .form = NAME_RAW, .in_folders = true };
	const struct tree *tree = NULL;
	struct reach *reach = NULL;

	if (study && study_add_omitted(study, &trial->job) && study_ask(study, &query, &trial->job))
		tree = study_tree(study, TREE_BY_FILE, &trial->job);
	if (tree && (reach = tree_reach(tree, study_data(study), &trial->job))) {
		struct reach all = reach[tree_size(tree)];

		assert(all.functions.ran <= all.functions.all &&
		       all.counters.ran <= all.counters.all);
		digest(trial, tree_size(tree) + all.functions.all + all.counters.ran);
	}
	free(reach);
	return finish(trial, study);
}

static bool follow_calls(struct trial *trial)
{
	struct study *study = ask(trial, NULL, "St|[0-7]$");
	const struct call_sites *sites = NULL;
	uint64_t *totals = NULL;

	if (build_tree(trial, study, TREE_BY_CALLS) &&
	    (sites = study_call_sites(study, &trial->job)))
		totals = inclusive_totals(study, false, &trial->job);
	if (totals) {
		const struct tree *tree = study_tree(study, TREE_BY_CALLS, &trial->job);

		assert(tree->whole == UINT64_MAX || tree_weight(tree) == tree->whole);
		digest(trial, sites->rows.len);
	}
	free(totals);
	return finish(trial, study);
}

static bool check(struct trial *trial)
{
	struct study *study = ask(trial, NULL, NULL);
	const struct check *checked = study ? study_check(study, &trial->job) : NULL;

	for (size_t i = 0; checked && i < checked->findings.len; i++)
		digest_text(trial, checked->findings.at[i].message);
	return finish(trial, study);
}

bool compare_with_base(struct trial *trial)
{
	struct study *base = ask_of(trial->base ? trial->base : trial->profile, trial, NULL, NULL);
	struct study *new = base ? ask(trial, NULL, NULL) : NULL;
	struct comparison *comparison = new ? comparison_new(base, new, false, &trial->job) : NULL;
	const struct pairing *pairing =
		comparison ? comparison_pairing(comparison, &trial->job) : NULL;

	for (size_t i = 0; pairing && i < pairing->pairs.len; i++) {
		assert(trial->base || pairing->pairs.at[i].status == PAIR_SAME);
		digest(trial, pairing->pairs.at[i].status);
	}
	comparison_free(comparison);
	study_free(new);
	return finish(trial, base);
}

static bool follow_first_function(struct trial *trial)
{
	struct study *study = ask(trial, NULL, NULL);
	const struct ranking *ranking = study ? study_ranking(study, false, &trial->job) : NULL;
	struct function_details details = { 0 };

	if (ranking && ranking->rows.len &&
	    data_set_describe(study_data(study), ranking->rows.at[0].name, NONE, &details,
			      &trial->job) &&
	    details_weigh_calls(&details, study, &trial->job))
		digest(trial, details.total + details.inclusive);
	details_free(&details);
	return finish(trial, study);
}

static bool count_lines(struct trial *trial)
{
	struct study *study = ask(trial, NULL, "St|[0-7]$");
	struct hot_lines lines = { 0 };

	if (study && !why_no_lines(study) && hot_lines_update(&lines, study, NULL, &trial->job))
		digest(trial, lines.whole);
	hot_lines_free(&lines);
	return finish(trial, study);
}

static void place_lines(struct trial *trial, struct study *study)
{
	struct hot_lines lines = { 0 };

	if (!why_no_lines(study) && hot_lines_update(&lines, study, NULL, &trial->job))
		for (size_t i = 0;
		     i < lines.counts.rows.len && hot_lines_place(&lines, i, &trial->job); i++)
			digest_text(trial, hot_line_file(&lines, i));
	hot_lines_free(&lines);
}

bool read_machine_code(struct trial *trial)
{
	struct study *study = ask(trial, NULL, NULL);
	const struct call_sites *sites = NULL;
	const struct ranking *ranking = NULL;
	struct function_details details = { 0 };

	if (build_tree(trial, study, TREE_BY_CALLS) &&
	    (sites = study_call_sites(study, &trial->job)))
		ranking = study_ranking(study, false, &trial->job);
	if (ranking && ranking->rows.len &&
	    data_set_describe(study_data(study), ranking->rows.at[0].name, NONE, &details,
			      &trial->job) &&
	    details_weigh_calls(&details, study, &trial->job))
		digest(trial, sites->rows.len + details.inclusive);
	details_free(&details);
	if (job_ok(&trial->job))
		place_lines(trial, study);
	return finish(trial, study);
}

static bool load_embedded_profile(struct trial *trial)
{
	struct binary_section section;

	if (!binary_section(trial->binary, ".profile", &section))
		return false;
	trial->profile =
		profile_load_bytes(section.bytes, &(struct load_options){ 0 }, &trial->job);
	trial->data = DATA_COUNTS;
	return trial->profile && profile_has(trial->profile, DATA_COUNTS);
}

bool open_small_program(struct trial *trial, const char *path)
{
	trial->binary = binary_open(path, &trial->job);
	return trial->binary && load_embedded_profile(trial);
}

/* It adds names to the profile, so it loads a copy of its own, and drops half of the records. */
bool find_omitted_functions(struct trial *trial)
{
	struct pgo_profile *whole = trial->profile;

	if (load_embedded_profile(trial)) {
		trial->profile->counts.records.len -= trial->profile->counts.records.len / 2;
		say_what_ran(trial);
	}
	profile_free(trial->profile);
	trial->profile = whole;
	return job_ok(&trial->job);
}

static bool list_sites(struct trial *trial)
{
	struct study *study = ask(trial, NULL, NULL);
	struct allocation_request request = { .grouped = true };
	struct allocations list = { 0 };

	if (study && allocations_list(&list, study, request, &trial->job))
		for (size_t i = 0; i < list.rows.len; i++)
			digest(trial, list.rows.at[i].weight);
	allocations_free(&list);
	return finish(trial, study);
}

static bool place_in_traces(struct trial *trial)
{
	struct timeline timeline = { 0 };

	timeline_build(&timeline, trial->profile, &trial->job);
	for (size_t i = 0; i < timeline.functions.len; i++)
		digest(trial, timeline.functions.at[i].median);
	timeline_free(&timeline);
	return job_ok(&trial->job);
}

/* Whatever is written with no note of a loss must load again. */
static void load_again(struct text bytes)
{
	struct job job = { 0 };

	profile_free(profile_load_bytes(bytes, &(struct load_options){ 0 }, &job));
	if (!job_ok(&job)) {
		fprintf(stderr, "what was written does not load: %s\n", job.error.message);
		abort();
	}
}

static bool take_output(struct trial *trial, struct output *output, bool reload)
{
	if (job_ok(&trial->job) && buffer_ok(&output->bytes, &trial->job) &&
	    buffer_ok(&output->notes, &trial->job)) {
		digest_text(trial, buffer_text(&output->bytes));
		digest_text(trial, buffer_text(&output->notes));
		if (reload && output->bytes.len && !output->notes.len)
			load_again(buffer_text(&output->bytes));
	}
	buffer_free(&output->bytes);
	buffer_free(&output->notes);
	return job_ok(&trial->job);
}

static struct output output_for(struct trial *trial, struct output options)
{
	options.profile = trial->profile;
	options.data = trial->data;
	options.lossy = true;
	options.job = &trial->job;
	return options;
}

static bool write_with(struct trial *trial, bool (*writer)(struct output *output),
		       struct output options)
{
	struct output output = output_for(trial, options);

	writer(&output);
	return take_output(trial, &output, trial->reload);
}

static bool write_for_viewers(struct trial *trial)
{
	struct study *study = ask(trial, NULL, NULL);
	struct output folded = output_for(trial, (struct output){ 0 }), pprof = folded,
		      svg = folded;

	if (study && export_folded(&folded, study, &(struct settings){ 0 }) &&
	    export_svg(&svg, study, &(struct settings){ 0 }))
		export_pprof(&pprof, study, &(struct settings){ 0 });
	take_output(trial, &folded, false);
	take_output(trial, &svg, false);
	take_output(trial, &pprof, false);
	return finish(trial, study);
}

static bool write_text(struct trial *trial)
{
	if (trial->data == DATA_SAMPLES)
		return write_with(trial, write_sample_text, (struct output){ 0 });
	return write_with(trial, trial->data == DATA_HEAP ? write_heap_yaml : write_counter_text,
			  (struct output){ 0 });
}

static bool write_compact(struct trial *trial)
{
	if (trial->data == DATA_SAMPLES)
		return write_with(trial, write_sample_extbinary,
				  (struct output){ .compress = true });
	return write_with(trial, write_indexed, (struct output){ 0 });
}

static bool write_binary(struct trial *trial)
{
	return write_with(trial, write_sample_binary, (struct output){ 0 });
}

static bool write_a_few(struct trial *trial)
{
	struct study *study = ask(trial, "[ae]", NULL);
	struct record_selection selection = { 0 };
	struct output output = { .md5 = trial->data == DATA_SAMPLES };

	if (study && choose_records(&selection, study, 3, &trial->job)) {
		memcpy(output.chosen, selection.records, sizeof output.chosen);
		write_with(trial, output.md5 ? write_sample_extbinary : write_indexed, output);
	}
	record_selection_free(&selection);
	return finish(trial, study);
}

const struct stage stages[] = {
	{ "warnings", ANY, warn },
	{ "summary", COUNTERS | SET(SAMPLES), summarise_all },
	{ "ranking", ANY, rank },
	{ "trees", ANY, build_trees },
	{ "filtering and folding", ANY, filter_and_fold },
	{ "what ran", COUNTERS, say_what_ran },
	{ "calls", ANY, follow_calls },
	{ "checking", ANY, check },
	{ "comparing", ANY, compare_with_base },
	{ "a function's page", SET(SAMPLES) | SET(HEAP), follow_first_function },
	{ "hot lines", SET(SAMPLES) | SET(HEAP), count_lines },
	{ "allocation sites", SET(HEAP), list_sites },
	{ "the timeline", SET(TRACES), place_in_traces },
	{ "writing text", ANY, write_text },
	{ "writing indexed or extbinary", ANY, write_compact },
	{ "writing binary", SET(SAMPLES), write_binary },
	{ "writing a few records", ANY, write_a_few },
	{ "writing folded, svg and pprof", ANY, write_for_viewers },
	{ 0 },
};

uint64_t run_all_stages(struct pgo_profile *profile)
{
	struct trial trial = { .profile = profile, .reload = true };

	for (trial.data = 0; trial.data < DATA_SETS; trial.data++)
		for (const struct stage *stage = stages; stage->name; stage++)
			if (stage_applies(stage, profile, trial.data)) {
				trial.job = (struct job){ 0 };
				stage->run(&trial);
				digest(&trial, trial.job.error.code);
			}
	return trial.digest;
}

static void list_function(struct trial *trial, struct study *study, name_id name)
{
	struct function_details details = { 0 };
	struct source_listing listing = { 0 };

	if (data_set_describe(study_data(study), name, NONE, &details, &trial->job) &&
	    details.coverage.function &&
	    source_listing_make(&listing, &details, details.place, &(struct source_file){ 0 }, true,
				&trial->job))
		digest(trial, listing.lines.len + details.coverage.all_instances.lines.len);
	vec_free(&listing.lines);
	details_free(&details);
}

bool read_mapping(struct trial *trial)
{
	static const unsigned releases[] = { 14, 22 };
	const struct counter_set *set = &trial->profile->counts;
	struct study *study = ask(trial, NULL, NULL);

	for (size_t i = 0; job_ok(&trial->job) && i < COUNT_OF(releases); i++) {
		struct output output = output_for(trial, (struct output){ .llvm = releases[i] });

		export_lcov(&output, study, &(struct settings){ 0 });
		take_output(trial, &output, false);
	}
	for (size_t i = 0; job_ok(&trial->job) && i < set->records.len; i++)
		list_function(trial, study, set->records.at[i].name);
	if (job_ok(&trial->job))
		place_lines(trial, study);
	return finish(trial, study);
}
