/* Figures from files are llvm-profdata 22's. The rest are worked out by hand. */
#include <math.h>

#include "src/compare/comparison.h"
#include "src/compare/renaming.h"
#include "src/compare/startup.h"
#include "tests/support/test.h"

#define COUNTERS(name) load_file("tests/fixtures/counters/" name ".profdata")
#define SAMPLES(name) load_file("tests/fixtures/samples/" name ".prof")
#define PROFILE(text) load_text(TEXT(text))
#define assert_percent(fraction, expected) assert_true(fabs((fraction)*100 - (expected)) < 0.0005)

struct compared {
	struct pgo_profile *profiles[SIDES];
	struct study *studies[SIDES];
	struct comparison *comparison;
	const struct pairing *pairing;
};

static struct compared compare(struct pgo_profile *base, struct pgo_profile *new, bool exact_only)
{
	struct job job = { 0 };
	struct compared both = { { base, new },
				 { study_new(base, NULL, &job), study_new(new, NULL, &job) } };

	require(both.studies[SIDE_BASE] && both.studies[SIDE_NEW]);
	both.comparison =
		comparison_new(both.studies[SIDE_BASE], both.studies[SIDE_NEW], exact_only, &job);
	require(both.comparison);
	both.pairing = comparison_pairing(both.comparison, &job);
	require(both.pairing);
	return both;
}

static void release(struct compared *both)
{
	comparison_free(both->comparison);
	for (size_t side = 0; side < SIDES; side++) {
		study_free(both->studies[side]);
		profile_free(both->profiles[side]);
	}
}

static double similarity_of(const struct compared *both)
{
	const double *similarity = comparison_similarity(both->comparison, &(struct job){ 0 });

	require(similarity);
	return *similarity;
}

static const struct pair *pair_of(const struct compared *both, enum side_index side,
				  const char *name)
{
	const struct pair *pair =
		pairing_find(both->pairing, side, find_name(both->profiles[side], name), NONE);

	require(pair);
	return pair;
}

static const char *status_of(const struct compared *both, enum side_index side, const char *name)
{
	return pair_status_name(pair_of(both, side, name)->status);
}

static void assert_loose_pair(const struct compared *both, const char *base, const char *new)
{
	assert_ptr_equal(pair_of(both, SIDE_BASE, base), pair_of(both, SIDE_NEW, new));
	assert_true(pair_of(both, SIDE_BASE, base)->loose);
}

static void counters_overlap_as_llvm_says(void **state)
{
	struct compared both = compare(COUNTERS("diff-base"), COUNTERS("diff-new"), true);
	const struct pair_totals *statuses = both.pairing->pairs.statuses;

	assert_percent(both.pairing->overlap, 40.693);
	assert_int_equal(statuses[PAIR_STALE].pairs, 2);
	assert_int_equal(statuses[PAIR_NEW].pairs, 1);
	assert_int_equal(statuses[PAIR_GONE].pairs, 1);
	assert_int_equal(statuses[PAIR_SAME].pairs + statuses[PAIR_CHANGED].pairs, 46);
	assert_percent(share_of(statuses[PAIR_STALE].amounts[SIDE_NEW], 111966), 6.035);
	assert_percent(share_of(statuses[PAIR_NEW].amounts[SIDE_NEW], 111966), 11.244);
	assert_string_equal(status_of(&both, SIDE_NEW, "_ZNK4shop9BulkPrice5priceERKNS_5OrderE"),
			    "stale");
	release(&both);
}

static void records_of_one_name_pair_by_hash(void **state)
{
	struct compared both = compare(COUNTERS("v13-two-hashes"), COUNTERS("diff-new"), true);

	assert_percent(both.pairing->overlap, 69.511);
	assert_int_equal(both.pairing->pairs.statuses[PAIR_STALE].pairs, 0);
	assert_int_equal(both.pairing->pairs.statuses[PAIR_GONE].pairs, 3);
	release(&both);
}

static void samples_have_an_overlap_and_llvms_similarity(void **state)
{
	struct compared both = compare(SAMPLES("diff-base"), SAMPLES("diff-new"), true);

	assert_percent(both.pairing->overlap, 72.180);
	assert_percent(similarity_of(&both), 64.368);
	assert_string_equal(status_of(&both, SIDE_NEW, "_ZN5sheet5Sheet5valueEi"), "shifted");
	release(&both);

	both = compare(SAMPLES("cs-preinlined-dup-zlib"), SAMPLES("cs-preinlined"), false);
	assert_percent(similarity_of(&both), 61.677);
	release(&both);
}

static void equal_profiles_overlap_wholly(void **state)
{
	struct compared all[] = {
		compare(SAMPLES("diff-base"), SAMPLES("ext-md5"), true),
		compare(SAMPLES("cs-probe-md5"), SAMPLES("cs-probe-md5"), true),
		compare(COUNTERS("v13-cs"), COUNTERS("v13-cs"), true),
		compare(COUNTERS("v13-pseudo-counts"), COUNTERS("v13-pseudo-counts"), true),
	};

	assert_percent(similarity_of(&all[0]), 100);
	assert_percent(similarity_of(&all[1]), 100);
	for (size_t i = 0; i < COUNT_OF(all); i++) {
		assert_true(all[i].pairing->overlap == 1);
		assert_int_equal(all[i].pairing->pairs.statuses[PAIR_SAME].pairs,
				 all[i].pairing->pairs.len);
		release(&all[i]);
	}
}

static void counters_in_another_order_compare_by_function(void **state)
{
	struct compared both = compare(PROFILE(":ir\nf\n1\n2\n90\n10\n"),
				       PROFILE(":ir\n:entry_first\nf\n1\n2\n10\n90\n"), true);

	assert_int_equal(both.pairing->basis, BASIS_HASHES);
	assert_percent(both.pairing->overlap, 100);
	release(&both);

	both = compare(PROFILE(":ir\nf\n1\n2\n90\n10\n"), PROFILE(":ir\nf\n1\n2\n10\n90\n"), true);
	assert_percent(both.pairing->overlap, 20);
	assert_string_equal(status_of(&both, SIDE_NEW, "f"), "changed");
	release(&both);
}

static void different_kinds_compare_by_share(void **state)
{
	struct compared both =
		compare(PROFILE(":ir\nf\n1\n1\n3\n\ng\n1\n1\n1\n"),
			PROFILE("f:50:0\n 1: 5\ng:25:0\n 1: 5\nh:25:0\n 1: 5\n"), true);

	assert_int_equal(both.pairing->basis, BASIS_SHARES);
	assert_percent(both.pairing->overlap, 75);
	assert_string_equal(status_of(&both, SIDE_NEW, "g"), "same");
	assert_false(similarity_applies(both.pairing->sets));
	release(&both);
}

static void sample_statuses_look_inside_functions(void **state)
{
	struct compared both =
		compare(PROFILE("same:9:0\n 1: 4\n 2: 5\nmoved:9:0\n 1: 4\n 2: 5\n"
				"shifted:9:0\n 1: 9 f:9\nmissed:9:0\n 1: 4 f:4\n 2: 5 f:5\n"),
			PROFILE("same:9:0\n 1: 4\n 2: 5\n 3: 0\nmoved:9:0\n 1: 5\n 2: 4\n"
				"shifted:9:0\n 2: f:9\n  0: 9\nmissed:9:0\n 2: 9 f:9\n"),
			true);

	assert_string_equal(status_of(&both, SIDE_NEW, "same"), "same");
	assert_string_equal(status_of(&both, SIDE_NEW, "moved"), "changed");
	assert_string_equal(status_of(&both, SIDE_NEW, "shifted"), "shifted");
	assert_string_equal(status_of(&both, SIDE_NEW, "missed"), "changed");
	release(&both);

	both = compare(PROFILE("[a:1 @ b]:9:0\n 1: 9\n[a]:1:0\n 0: 1\n"),
		       PROFILE("[a:2 @ b]:9:0\n 1: 9\n[a]:1:0\n 0: 1\n"), true);
	assert_string_equal(status_of(&both, SIDE_NEW, "a"), "shifted");
	release(&both);

	both = compare(
		PROFILE("f:9:0\n 1: 9 g:1\n !CFGChecksum: 7\ng:1:0\n 1: 1 f:1\n !CFGChecksum: 7\n"),
		PROFILE("f:9:0\n 1: 9 g:1\n !CFGChecksum: 8\ng:1:0\n 2: 1 f:1\n !CFGChecksum: 7\n"),
		true);
	assert_string_equal(status_of(&both, SIDE_NEW, "f"), "stale");
	assert_string_equal(status_of(&both, SIDE_NEW, "g"), "changed");
	release(&both);
}

#define RECORD(name) name "\n1\n1\n1\n\n"
#define OLD_NAMES \
	":ir\n" RECORD("main") RECORD("a.c:f") RECORD("old/b.c;g") RECORD("b2.c;g") \
		RECORD("h.llvm.1") RECORD("_ZN1a1k17h0123456789abcdefE") RECORD("_Z1pi") \
			RECORD("_Z1qi") RECORD("_Z1ql") RECORD("OUTLINED_FUNCTION_1.llvm.1")
#define NEW_NAMES \
	":ir\n" RECORD("main") RECORD("a.c;f") RECORD("new/b.c;g") RECORD("c2.c;g") \
		RECORD("h.llvm.2") RECORD("_ZN1a1k17hfedcba9876543210E") RECORD("_Z1pl") \
			RECORD("_Z1qc") RECORD("r") RECORD("OUTLINED_FUNCTION_1.llvm.2")

static void loose_matches_leave_overloads_apart(void **state)
{
	struct compared both = compare(PROFILE(OLD_NAMES), PROFILE(NEW_NAMES), false);

	assert_false(pair_of(&both, SIDE_NEW, "main")->loose);
	assert_loose_pair(&both, "a.c:f", "a.c;f");
	assert_loose_pair(&both, "old/b.c;g", "new/b.c;g");
	assert_loose_pair(&both, "b2.c;g", "c2.c;g");
	assert_loose_pair(&both, "h.llvm.1", "h.llvm.2");
	assert_loose_pair(&both, "_ZN1a1k17h0123456789abcdefE", "_ZN1a1k17hfedcba9876543210E");
	assert_loose_pair(&both, "_Z1pi", "_Z1pl");
	assert_string_equal(status_of(&both, SIDE_NEW, "_Z1qc"), "new");
	assert_string_equal(status_of(&both, SIDE_NEW, "OUTLINED_FUNCTION_1.llvm.2"), "new");
	assert_percent(both.pairing->overlap, 10);
	assert_percent(both.pairing->loose_overlap, 70);
	release(&both);

	both = compare(PROFILE(OLD_NAMES), PROFILE(NEW_NAMES), true);
	assert_int_equal(both.pairing->pairs.statuses[PAIR_NEW].pairs, 9);
	assert_percent(both.pairing->loose_overlap, 10);
	release(&both);
}

#define PUSH(hash) "_ZN1a4push17h" hash "0123456789abcdeE"
#define INSTANCE(name_hash, hash, count) PUSH(name_hash) "\n" hash "\n1\n" count "\n\n"

static void instances_with_other_control_flow_are_not_copies(void **state)
{
	struct compared both =
		compare(PROFILE(":ir\n" INSTANCE("0", "1", "30") INSTANCE("1", "1", "20")
					INSTANCE("2", "2", "40") INSTANCE("3", "3", "10")),
			PROFILE(":ir\n" INSTANCE("4", "2", "40") INSTANCE("5", "1", "50")
					INSTANCE("6", "4", "10")),
			false);

	assert_int_equal(both.pairing->pairs.len, 3);
	assert_loose_pair(&both, PUSH("0"), PUSH("5"));
	assert_loose_pair(&both, PUSH("1"), PUSH("5"));
	assert_loose_pair(&both, PUSH("2"), PUSH("4"));
	assert_string_equal(status_of(&both, SIDE_NEW, PUSH("5")), "same");
	assert_string_equal(status_of(&both, SIDE_NEW, PUSH("6")), "stale");
	assert_percent(both.pairing->loose_overlap, 90);
	release(&both);
}

static void sampled_targets_count_as_a_change(void **state)
{
	struct compared both =
		compare(PROFILE("a:9:0\n 1: 9 f:8 g:1\nb:9:0\n 1: 9 f:8 g:1\n"),
			PROFILE("a:9:0\n 1: 9 f:1 g:8\nb:9:0\n 1: 9 g:1 f:8\n"), true);

	assert_string_equal(status_of(&both, SIDE_NEW, "a"), "changed");
	assert_string_equal(status_of(&both, SIDE_NEW, "b"), "same");
	release(&both);
}

static enum rename_cause cause_of(struct compared both)
{
	struct renaming renaming;
	struct job job = { 0 };

	require(find_renaming(&renaming, both.pairing, comparison_matching(both.comparison, &job),
			      &job));
	release(&both);
	return renaming.cause;
}

#define CAUSE(base, new) \
	cause_of(compare(PROFILE(":ir\n" RECORD(base)), PROFILE(":ir\n" RECORD(new)), false))

static void the_cause_of_renaming_is_named(void **state)
{
	assert_int_equal(CAUSE("f", "f"), RENAMED_BY_NOTHING);
	assert_int_equal(CAUSE("f", "g"), RENAMED_BY_NOTHING);
	assert_int_equal(CAUSE("x/a.c;f", "y/a.c;f"), RENAMED_BY_PATH);
	assert_int_equal(CAUSE("a.c;f", "b.c;f"), RENAMED_BY_FILE);
	assert_int_equal(CAUSE("f.llvm.1", "f.llvm.2"), RENAMED_BY_SUFFIX);
	assert_int_equal(CAUSE("_Z1fi", "_Z1fl"), RENAMED_BY_SIGNATURE);
	assert_int_equal(CAUSE(PUSH("0"), PUSH("1")), RENAMED_BY_RUST_HASH);
	assert_int_equal(CAUSE(PUSH("0"), "_RNvCs1234_1a4push"), RENAMED_BY_MANGLING);
	assert_int_equal(CAUSE("_Z1fi", "?g@@YAHH@Z"), RENAMED_BY_MANGLING);
}

static void traced_copies_pair_in_the_order_of_their_first_calls(void **state)
{
#define TRACED(names) ":temporal_prof_traces\n1\n1\n1\n" names "\n\n"
	struct compared both = compare(
		PROFILE(":ir\n" TRACED("f.llvm.2,g,f.llvm.1") RECORD("f.llvm.1") RECORD("f.llvm.2")
				RECORD("g")),
		PROFILE(":ir\n" TRACED("f.llvm.3,g") RECORD("f.llvm.3") RECORD("g")), false);
	struct timeline timelines[SIDES] = { 0 };
	struct pair_list list = { 0 };
	struct job job = { 0 };

	for (size_t side = 0; side < SIDES; side++)
		require(timeline_build(&timelines[side], both.profiles[side], &job));
	require(pair_startups(&list, timelines, (struct name_source[SIDES]){ 0 },
			      comparison_matching(both.comparison, &job), &job));
	assert_int_equal(list.len, 3);
	assert_int_equal(list.statuses[PAIR_SAME].pairs, 2);
	assert_int_equal(list.statuses[PAIR_GONE].pairs, 1);
	vec_free(&list);
	for (size_t side = 0; side < SIDES; side++)
		timeline_free(&timelines[side]);
	release(&both);
}

static void add_random_name(struct buffer *text, uint64_t *seed, unsigned function)
{
	static const char *const forms[][2] = {
		{ "", "" },     { "", "" },       { "", "" },
		{ "a.c;", "" }, { "x/a.c;", "" }, { "", ".llvm.7" },
	};
	const char *const *form = forms[random_below(seed, COUNT_OF(forms))];

	buffer_printf(text, "%sf%u%s", form[0], function, form[1]);
}

static unsigned small(uint64_t *seed, unsigned bound)
{
	return (unsigned)random_below(seed, bound);
}

static struct pgo_profile *random_profile(uint64_t seed, bool samples)
{
	struct buffer text = { 0 };

	buffer_add(&text, samples ? TEXT("") : TEXT(":ir\n"));
	for (unsigned record = 0; record < 16; record++) {
		add_random_name(&text, &seed, small(&seed, 8));
		if (!samples) {
			buffer_printf(&text, "\n%u\n2\n", small(&seed, 3));
			buffer_printf(&text, "%u\n", small(&seed, 3));
			buffer_printf(&text, "%u\n\n", small(&seed, 3));
			continue;
		}
		buffer_printf(&text, ":%u:0\n", 6 + small(&seed, 3));
		buffer_printf(&text, " %u: 2\n", small(&seed, 3));
		buffer_printf(&text, " %u: ", small(&seed, 3));
		add_random_name(&text, &seed, small(&seed, 8));
		buffer_printf(&text, ":3\n  0: %u\n", small(&seed, 3));
	}

	struct pgo_profile *profile = load_text(buffer_text(&text));

	buffer_free(&text);
	return profile;
}

static void assert_mirrored(const struct pairing *forth, const struct pairing *back)
{
	assert_int_equal(forth->pairs.len, back->pairs.len);
	assert_true(fabs(forth->overlap - back->overlap) < 1e-12);
	assert_true(fabs(forth->loose_overlap - back->loose_overlap) < 1e-12);
	assert_true(forth->overlap <= forth->loose_overlap && forth->loose_overlap <= 1);
	for (size_t i = 0; i < forth->pairs.len; i++) {
		const struct pair *pair = &forth->pairs.at[i], *mirror = back->pairs.at;
		unsigned status = pair->status < PAIR_NEW ? pair->status
							  : PAIR_NEW + PAIR_GONE - pair->status;

		while (mirror->rows[SIDE_BASE] != pair->rows[SIDE_NEW] ||
		       mirror->rows[SIDE_NEW] != pair->rows[SIDE_BASE])
			require(++mirror < back->pairs.at + back->pairs.len);
		assert_int_equal(mirror->status, status);
		assert_int_equal(mirror->loose, pair->loose);
		assert_true(pair_share_change(&forth->pairs, pair) ==
			    -pair_share_change(&back->pairs, mirror));
	}
}

static void assert_all_weight_is_tallied(const struct pairing *pairing)
{
	double lost = 0;

	for (size_t i = 0; i < pairing->pairs.len; i++)
		lost += pairing->lost[i];
	assert_true(fabs(lost + pairing->overlap - 1) < 1e-12);
	for (size_t side = 0; side < SIDES; side++) {
		uint64_t sum = 0;

		for (size_t status = 0; status < PAIR_STATUSES; status++)
			sum += pairing->pairs.statuses[status].amounts[side];
		assert_int_equal(sum, pairing->rankings[side]->whole);
	}
}

static void swapping_the_sides_mirrors_the_result(void **state)
{
	size_t met[PAIR_STATUSES] = { 0 }, loose = 0;

	for (uint64_t seed = 1; seed <= 300; seed++) {
		bool base_samples = seed % 5 < 2, new_samples = seed % 5 < 3;
		struct compared forth = compare(random_profile(seed, base_samples),
						random_profile(~seed, new_samples), false);
		struct compared back = compare(random_profile(~seed, new_samples),
					       random_profile(seed, base_samples), false);

		assert_mirrored(forth.pairing, back.pairing);
		assert_all_weight_is_tallied(forth.pairing);
		if (base_samples)
			assert_true(fabs(similarity_of(&forth) - similarity_of(&back)) < 1e-12);
		for (size_t status = 0; status < PAIR_STATUSES; status++)
			met[status] += forth.pairing->pairs.shown[status].pairs;
		loose += forth.pairing->pairs.loose.pairs;
		release(&forth);
		release(&back);
	}
	for (size_t status = 0; status < PAIR_STATUSES; status++)
		assert_true(met[status] > 0);
	assert_true(loose > 0);
}

static bool cancel_after(void *watcher, const char *activity, uint64_t done, uint64_t total)
{
	return (*(int *)watcher)-- > 0;
}

static void a_cancelled_comparison_can_be_tried_again(void **state)
{
	struct compared both = compare(PROFILE(OLD_NAMES), PROFILE(NEW_NAMES), false);
	const struct pairing *pairing = NULL;
	int tries = 0;

	comparison_free(both.comparison);
	both.comparison = comparison_new(both.studies[SIDE_BASE], both.studies[SIDE_NEW], false,
					 &(struct job){ 0 });
	require(both.comparison);
	for (; !pairing; tries++) {
		int steps = tries;

		pairing = comparison_pairing(
			both.comparison, &(struct job){ .watch = cancel_after, .watcher = &steps });
	}
	assert_true(tries > 1);
	assert_percent(pairing->loose_overlap, 70);
	assert_int_equal(pairing->pairs.loose.pairs, 6);
	release(&both);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(counters_overlap_as_llvm_says),
		cmocka_unit_test(records_of_one_name_pair_by_hash),
		cmocka_unit_test(samples_have_an_overlap_and_llvms_similarity),
		cmocka_unit_test(equal_profiles_overlap_wholly),
		cmocka_unit_test(counters_in_another_order_compare_by_function),
		cmocka_unit_test(different_kinds_compare_by_share),
		cmocka_unit_test(sample_statuses_look_inside_functions),
		cmocka_unit_test(loose_matches_leave_overloads_apart),
		cmocka_unit_test(instances_with_other_control_flow_are_not_copies),
		cmocka_unit_test(sampled_targets_count_as_a_change),
		cmocka_unit_test(the_cause_of_renaming_is_named),
		cmocka_unit_test(traced_copies_pair_in_the_order_of_their_first_calls),
		cmocka_unit_test(swapping_the_sides_mirrors_the_result),
		cmocka_unit_test(a_cancelled_comparison_can_be_tried_again),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
