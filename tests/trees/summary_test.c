/* Summaries against llvm-profdata 22 and against plain sorting; trees of real profiles. */
#include <inttypes.h>

#include "src/analysis/reach.h"
#include "src/analysis/study.h"
#include "src/trees/reshape.h"
#include "tests/support/test.h"

enum {
	AT_HOT = 11,
	AT_COLD = CUTOFFS - 1,
};

static void summaries_agree_with_llvm(void **state)
{
	static const struct {
		const char *path;
		uint64_t functions, max_function, max_internal, counts, sum;
		uint64_t hot, hot_counts, cold, cold_counts;
	} cases[] = {
		{ "tests/fixtures/counters/v13-ir.profdata", 49, 64000, 2415, 223, 118376, 250, 45,
		  1, 128 },
		{ "tests/fixtures/samples/cs-probe-md5.prof", 169, 103102, 0, 769, 1467308, 178,
		  602, 3, 739 },
		{ "examples/sheet.prof", 38, 7971, 0, 930, 771182, 96, 508, 1, 681 },
		{ "tests/fixtures/samples/cs-preinlined-dup-zlib.prof", 616, 103102, 0, 1058,
		  1775422, 130, 700, 3, 982 },
		{ "tests/fixtures/counters/v13-pseudo-counts.profdata", 47, 5000, 64000, 220,
		  118460, 250, 45, 1, 131 },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct pgo_profile *profile = load_file(cases[i].path);
		struct summary summary;
		struct job job = { 0 };

		require(summarise(profile, profile_first_data(profile), NULL, &summary, &job));
		assert_int_equal(summary.functions, cases[i].functions);
		assert_int_equal(summary.max_function, cases[i].max_function);
		assert_int_equal(summary.max_internal, cases[i].max_internal);
		assert_int_equal(summary.counts, cases[i].counts);
		assert_int_equal(summary.sum, cases[i].sum);
		assert_int_equal(summary.cutoffs[AT_HOT].min_count, cases[i].hot);
		assert_int_equal(summary.cutoffs[AT_HOT].counts, cases[i].hot_counts);
		assert_int_equal(summary.cutoffs[AT_COLD].min_count, cases[i].cold);
		assert_int_equal(summary.cutoffs[AT_COLD].counts, cases[i].cold_counts);
		profile_free(profile);
	}
}

static int falling(const void *a, const void *b)
{
	return compare_numbers(*(const uint64_t *)b, *(const uint64_t *)a);
}

static void check_cutoff(const struct cutoff *cutoff, const uint64_t *sorted, size_t count,
			 uint64_t sum)
{
	uint64_t goal =
		sum / 1000000 * cutoff->per_million + sum % 1000000 * cutoff->per_million / 1000000;
	uint64_t reached = 0;
	size_t taken = 0;

	while (taken < count && (reached < goal || (taken && sorted[taken] == sorted[taken - 1])))
		reached = saturating_add(reached, sorted[taken++]);
	assert_int_equal(cutoff->counts, taken);
	assert_int_equal(cutoff->min_count, taken ? sorted[taken - 1] : 0);
}

static void cutoffs_agree_with_sorting(void **state)
{
	for (uint64_t round = 0; round < 128; round++) {
		uint64_t seed = round;
		uint64_t bits = 1 + round % 63;
		size_t records = round == 40 ? 20000 : 1 + random_below(&seed, 100);
		VEC(uint64_t) counts = { 0 };
		struct buffer text = { 0 };
		uint64_t sum = 0;

		buffer_printf(&text, ":ir\n");
		for (size_t i = 0; i < records; i++) {
			uint64_t size = 1 + random_below(&seed, 6);
			uint64_t top = UINT64_C(2) << random_below(&seed, bits);

			buffer_printf(&text, "f%zu\n1\n%" PRIu64 "\n", i, size);
			while (size--) {
				require(vec_push(&counts, random_below(&seed, top) >>
								  random_below(&seed, 4)));
				buffer_printf(&text, "%" PRIu64 "\n", *vec_last(&counts));
				sum = saturating_add(sum, *vec_last(&counts));
			}
			buffer_byte(&text, '\n');
		}
		require(counts.at);
		qsort(counts.at, counts.len, sizeof *counts.at, falling);

		struct pgo_profile *profile = load_text(buffer_text(&text));
		struct summary summary;
		struct heat_thresholds heat;
		struct heat_thresholds hot_alone;
		struct job job = { 0 };

		require(summarise(profile, DATA_COUNTS, NULL, &summary, &job));
		require(find_heat(profile, DATA_COUNTS, true, &heat, &job));
		require(find_heat(profile, DATA_COUNTS, false, &hot_alone, &job));
		assert_int_equal(summary.sum, sum);
		for (size_t i = 0; i < CUTOFFS; i++)
			check_cutoff(&summary.cutoffs[i], counts.at, counts.len, sum);
		assert_int_equal(heat.known, sum != 0);
		assert_int_equal(heat.hot, MAX(summary.cutoffs[AT_HOT].min_count, 1));
		assert_int_equal(hot_alone.hot, heat.hot);
		assert_int_equal(heat.cold, summary.cutoffs[AT_COLD].min_count);
		profile_free(profile);
		buffer_free(&text);
		vec_free(&counts);
	}
}

struct subject {
	struct pgo_profile *profile;
	struct study *study;
	struct job job;
};

static const struct tree *open_tree(struct subject *subject, struct pgo_profile *profile,
				    unsigned options)
{
	*subject = (struct subject){ profile };
	subject->study = study_new(profile, NULL, &subject->job);
	require(subject->study);

	const struct tree *tree = study_tree(subject->study, options, &subject->job);

	require(tree);
	return tree;
}

static void close_tree(struct subject *subject)
{
	study_free(subject->study);
	profile_free(subject->profile);
}

static void duplicated_frames_weigh_nothing(void **state)
{
	struct subject subject;
	const struct tree *tree =
		open_tree(&subject,
			  load_text(TEXT("outer:100:1\n 1: 5\n 2: inner:60\n  1: 900\n"
					 "  3: deep:10\n   1: 1\n  !Attributes: 4\n"
					 "inner:60:1\n 1: 7\n")),
			  0);
	const struct ranking *ranking = study_ranking(subject.study, false, &subject.job);

	require(ranking);
	assert_int_equal(tree->whole, 40 + 60);
	for (size_t i = 0; i < ranking->rows.len; i++)
		assert_true(ranking->rows.at[i].max <= 7);
	close_tree(&subject);
	/* Its records' totals add up to 8,081,004. */
	tree = open_tree(&subject, load_file("tests/fixtures/samples/cs-preinlined-dup-zlib.prof"),
			 0);
	assert_int_equal(tree->whole, 1775422);
	close_tree(&subject);
}

static void heap_tree_holds_each_byte_once(void **state)
{
	struct subject subject;
	const char *path = "tests/fixtures/heap/indexed-v4-llvm22-full.profdata";
	const struct tree *tree = open_tree(&subject, load_file(path), TREE_INVERTED);

	assert_int_equal(tree_weight(tree), 841761);
	close_tree(&subject);
}

static const char scoped[] = ":ir\n"
			     "_ZN4shop4Cart3addEi\n1\n2\n5\n6\n\n"
			     "_ZN4shop4Cart3addEl\n1\n1\n20\n\n"
			     "_ZN4shop4Cart5clearEv\n1\n1\n0\n\n"
			     "src/tax.cpp;_ZN4shopL3taxEv\n1\n1\n100\n\n"
			     "main\n1\n1\n1\n";

static void check_scope(struct study *study, const struct tree *tree, const char *name,
			uint64_t total, uint32_t ran, uint32_t functions)
{
	struct job job = { 0 };
	struct reach *reach = tree_reach(tree, study_data(study), &job);
	uint32_t at = 0;

	while (at < tree_size(tree) &&
	       (node_is_function(&tree->nodes.at[at]) ||
		!text_equal(names_text(&tree->scopes, tree->nodes.at[at].name), text_of(name))))
		at++;
	require(reach && at < tree_size(tree));
	assert_int_equal(tree->nodes.at[at].total, total);
	assert_int_equal(reach[at].functions.ran, ran);
	assert_int_equal(reach[at].functions.all, functions);
	free(reach);
}

static void scopes_say_how_many_functions_ran(void **state)
{
	struct subject subject;
	const struct tree *tree = open_tree(&subject, load_text(text_of(scoped)), 0);

	check_scope(subject.study, tree, "shop", 131, 3, 4);
	check_scope(subject.study, tree, "shop::Cart", 31, 2, 3);
	tree = study_tree(subject.study, TREE_BY_FILE, &subject.job);
	require(tree);
	check_scope(subject.study, tree, "src/tax.cpp", 100, 1, 1);
	check_scope(subject.study, tree, "(file not recorded)", 32, 3, 4);
	close_tree(&subject);
}

static void a_scope_goes_with_its_last_function(void **state)
{
	struct subject subject;
	struct query query = { .patterns[PATTERN_EXCLUDE] = "Cart" };

	open_tree(&subject, load_text(text_of(scoped)), 0);
	require(study_ask(subject.study, &query, &subject.job));

	const struct tree *tree = study_tree(subject.study, 0, &subject.job);

	require(tree);
	assert_int_equal(tree_size(tree), 3); /* shop, tax and main */
	check_scope(subject.study, tree, "shop", 100, 1, 1);
	close_tree(&subject);
}

static void overloads_add_up_under_the_heaviest(void **state)
{
	struct subject subject;

	open_tree(&subject, load_text(text_of(scoped)), 0);

	const struct ranking *groups = study_ranking(subject.study, true, &subject.job);

	require(groups && groups->rows.len == 4);
	assert_int_equal(groups->members[0], 2);
	assert_int_equal(groups->rows.at[0].self, 31);
	assert_int_equal(groups->rows.at[0].record, NONE);
	assert_int_equal(groups->rows.at[0].name,
			 find_name(subject.profile, "_ZN4shop4Cart3addEl"));
	close_tree(&subject);
}

static void an_instance_within_another_counts_once(void **state)
{
	struct subject subject;

	open_tree(&subject, load_text(TEXT("_Z1fIiEvv:10:1\n 1: 1\n 2: _Z1fIlEvv:6\n  1: 1\n")), 0);

	const struct ranking *groups = study_ranking(subject.study, true, &subject.job);

	require(groups && groups->rows.len == 1);
	assert_int_equal(groups->rows.at[0].self, 10);
	assert_int_equal(groups->rows.at[0].total, 10);
	close_tree(&subject);
}

static void a_vast_inverted_tree_is_cut_but_keeps_its_weight(void **state)
{
	struct tree chain = { 0 };
	struct tree inverted = { 0 };
	struct job job = { 0 };

	for (uint32_t i = 0; i < 4000; i++)
		require(vec_push(&chain.nodes,
				 (struct node){ .self = 1, .name = i, .parent = i - 1 }));
	require(tree_add_up(&chain, &job) && tree_invert(&inverted, &chain, NULL, &job));
	/* 4000 + 3999 + ... passes 2^22 + 16 * 4000 at its 1,265th term. */
	assert_int_equal(inverted.cut_depth, 1264);
	assert_int_equal(tree_weight(&inverted), 4000);
	tree_free(&chain);
	tree_free(&inverted);
}

static void folding_hands_on_the_largest_line(void **state)
{
	struct subject subject;
	struct query query = { .patterns[PATTERN_FOLD] = "^lib" };

	open_tree(&subject,
		  load_text(TEXT(
			  "own:90:1\n 1: 0\n 2: lib:90\n  1: 70\n  2: callback:10\n   1: 80\n")),
		  0);
	require(study_ask(subject.study, &query, &subject.job));

	const struct ranking *ranking = study_ranking(subject.study, false, &subject.job);

	require(ranking && ranking->rows.len == 2);
	assert_int_equal(ranking->rows.at[0].self, 80);
	assert_int_equal(ranking->rows.at[0].max, 70);
	assert_int_equal(ranking->rows.at[1].max, 80);
	close_tree(&subject);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(summaries_agree_with_llvm),
		cmocka_unit_test(cutoffs_agree_with_sorting),
		cmocka_unit_test(duplicated_frames_weigh_nothing),
		cmocka_unit_test(heap_tree_holds_each_byte_once),
		cmocka_unit_test(scopes_say_how_many_functions_ran),
		cmocka_unit_test(a_scope_goes_with_its_last_function),
		cmocka_unit_test(overloads_add_up_under_the_heaviest),
		cmocka_unit_test(an_instance_within_another_counts_once),
		cmocka_unit_test(folding_hands_on_the_largest_line),
		cmocka_unit_test(a_vast_inverted_tree_is_cut_but_keeps_its_weight),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
