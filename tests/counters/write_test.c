#include <inttypes.h>

#include "src/base/cursor.h"
#include "tests/counters/support.h"

static uint64_t random_count(uint64_t *seed)
{
	return random_next(seed) >> (1 + random_below(seed, 63));
}

static void add_random_sites(struct buffer *text, uint64_t *seed, enum value_kind kind)
{
	uint64_t sites = 1 + random_below(seed, 9);

	buffer_printf(text, "%u\n%" PRIu64 "\n", kind, sites);
	while (sites--) {
		uint64_t values = random_below(seed, 4), count = 1000;

		buffer_printf(text, "%" PRIu64 "\n", values);
		while (values--) {
			if (kind != VALUE_MEMOP_SIZE && !random_below(seed, 4))
				buffer_add(text, TEXT("** External Symbol **"));
			else
				buffer_printf(text, "%s%" PRIu64,
					      (const char *[]){ "a.c:f", "", "_ZTV" }[kind],
					      10 + random_below(seed, 3));
			count -= random_below(seed, 2);
			buffer_printf(text, ":%" PRIu64 "\n", count);
		}
	}
}

static void add_random_record(struct buffer *text, uint64_t *seed, unsigned name, uint64_t hash)
{
	uint64_t counters = 1 + random_below(seed, 6), bitmap = random_below(seed, 12);
	unsigned kinds = (unsigned)random_below(seed, 1 << VALUE_KINDS);

	buffer_printf(text, "a.c:f%u\n%" PRIu64 "\n%" PRIu64 "\n", name, hash, counters);
	while (counters--)
		buffer_printf(text, "%" PRIu64 "\n", random_count(seed));
	if (bitmap)
		buffer_printf(text, "$%" PRIu64 "\n", bitmap);
	while (bitmap--)
		buffer_printf(text, "0x%" PRIx64 "\n", random_below(seed, 256));
	if (kinds)
		buffer_printf(text, "%d\n", __builtin_popcount(kinds));
	for (enum value_kind kind = 0; kind < VALUE_KINDS; kind++)
		if (kinds >> kind & 1)
			add_random_sites(text, seed, kind);
}

/* In the order in which it must be written, so that it is its own expectation. */
static struct buffer random_text(uint64_t *seed)
{
	static const char *const headers[] = { ":ir\n", ":csir\n", ":ir\n:entry_first\n",
					       ":ir\n:instrument_loop_entries\n", "" };
	uint64_t traces = random_below(seed, 4), names = 3 + random_below(seed, 80);
	struct buffer text = { 0 };

	buffer_add(&text, text_of(headers[random_below(seed, COUNT_OF(headers))]));
	if (traces)
		buffer_printf(&text, ":temporal_prof_traces\n%" PRIu64 "\n%" PRIu64 "\n", traces,
			      traces + random_below(seed, 5));
	while (traces--) {
		buffer_printf(&text, "%" PRIu64 "\n", random_count(seed));
		for (uint64_t length = 1 + random_below(seed, 20); length--;)
			buffer_printf(&text, "a.c:f%" PRIu64 ",", 10 + random_below(seed, names));
		buffer_byte(&text, '\n');
	}
	for (unsigned name = 10; name < 10 + names; name++) {
		uint64_t hash = random_below(seed, 1000);

		do
			add_random_record(&text, seed, name, hash += random_next(seed) >> 4 | 1);
		while (hash < UINT64_C(1) << 62 && !random_below(seed, 3));
	}
	return text;
}

static struct pgo_profile *rewritten(struct output output, bool (*write)(struct output *))
{
	struct job job = { 0 };

	output.job = &job;
	write(&output);
	assert_string_equal(job.error.message, "");

	struct pgo_profile *profile = load_text(buffer_text(&output.bytes));

	output_free(&output);
	return profile;
}

static void random_profiles_survive_each_format(void **state)
{
	for (uint64_t round = 0; round < 60; round++) {
		uint64_t seed = round;
		struct buffer text = random_text(&seed);
		struct pgo_profile *original = load_text(buffer_text(&text));
		struct output output = { original, .llvm = 21 + (unsigned)(round % 3) };
		struct pgo_profile *indexed = rewritten(output, write_indexed);
		struct pgo_profile *again =
			rewritten((struct output){ indexed }, write_counter_text);

		for (size_t i = 0; i < text.len; i++)
			text.at[i] = (char)(text.at[i] == '\n' ? ' ' : text.at[i]);
		text.len--;
		assert_int_equal(indexed->version, 12 + round % 3);
		assert_brief_text(indexed, buffer_string(&text));
		assert_brief_text(again, buffer_string(&text));
		profile_free(original);
		profile_free(indexed);
		profile_free(again);
		buffer_free(&text);
	}
}

/* Only the order within a bucket is free, so the header and the summaries must be LLVM's own. */
static void a_rewritten_file_starts_and_measures_as_llvms_does(void **state)
{
	static const struct {
		const char *path;
		size_t start;
	} cases[] = {
		{ FIXTURES "v7-ir.profdata", 40 + 448 },
		{ FIXTURES "v8-ir.profdata", 48 + 448 },
		{ FIXTURES "v9-ir.profdata", 56 + 448 },
		{ FIXTURES "v10-temporal.profdata", 64 + 448 },
		{ FIXTURES "v11-mcdc.profdata", 64 + 448 },
		{ FIXTURES "v13-cs.profdata", 72 + 896 },
		{ FIXTURES "v13-empty.profdata", 560 },
		{ FIXTURES "v13-pseudo-counts.profdata", 72 + 448 },
		{ FIXTURES "v14-uniform.profdata", 72 + 448 },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct job job = { 0 };
		struct buffer file = read_file(cases[i].path);
		struct output output = { load_file(cases[i].path), .job = &job };

		assert_true(write_indexed(&output));
		assert_text_equal(buffer_text(&output.notes), "");
		assert_int_equal(output.bytes.len, file.len);
		assert_memory_equal(output.bytes.at, file.at, cases[i].start);
		profile_free(output.profile);
		output_free(&output);
		buffer_free(&file);
	}
}

/* The reader walks the buckets, so only this looks a name up as a compiler does. */
static bool table_holds(struct text file, uint64_t guid)
{
	struct job job = { 0 };
	struct cursor c = cursor_over(file, "the file", &job);
	uint64_t array = load_le64(file.at + 32), buckets = load_le64(file.at + array);

	c = cursor_at(&c, load_le64(file.at + array + 16 + guid % buckets * 8), "a bucket");
	for (unsigned names = cursor_u16(&c); names && cursor_ok(&c); names--) {
		if (cursor_u64(&c) == guid)
			return true;

		uint64_t name_size = cursor_u64(&c);

		cursor_bytes(&c, name_size + cursor_u64(&c));
	}
	return false;
}

static void each_name_is_in_the_bucket_of_its_guid(void **state)
{
	struct job job = { 0 };
	struct pgo_profile *profile = load_file(FIXTURES "raw-v10-vtable.profraw");
	struct output output = { profile, .job = &job };

	require(write_indexed(&output));
	for (size_t i = 0; i < profile->counts.records.len; i++)
		assert_true(table_holds(
			buffer_text(&output.bytes),
			guid_of(names_text(&profile->names, profile->counts.records.at[i].name))));
	profile_free(profile);
	output_free(&output);
}

static void the_version_follows_the_input_the_data_and_the_release(void **state)
{
	static const struct {
		const char *path;
		unsigned llvm, version;
	} cases[] = {
		{ FIXTURES "v4-ir.profdata", 0, 7 },
		{ FIXTURES "v11-prev-version.profdata", 0, 12 },
		{ FIXTURES "raw-v8-32bit.profraw", 0, 7 },
		{ FIXTURES "raw-v10-plain-names.profraw", 0, 12 },
		{ FIXTURES "raw-v10-cov-frontend.profraw", 0, 13 },
		{ FIXTURES "raw-v10-cov-frontend.profraw", 19, 12 },
		{ FIXTURES "raw-v11-mcdc.profraw", 0, 14 },
		{ FIXTURES "text-fe-crlf.proftext", 0, 13 },
		{ FIXTURES "v11-mcdc.profdata", 22, 12 },
		{ FIXTURES "v13-ir.profdata", 13, 7 },
		{ FIXTURES "v13-ir.profdata", 16, 9 },
		{ FIXTURES "v13-ir.profdata", 99, 14 },
		{ "tests/fixtures/heap/mixed-v4-llvm22.profdata", 20, 12 },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct output output = { load_file(cases[i].path), .llvm = cases[i].llvm };
		struct pgo_profile *written = rewritten(output, write_indexed);

		assert_int_equal(written->version, cases[i].version);
		assert_int_equal(written->counts.records.len, output.profile->counts.records.len);
		assert_int_equal(written->heap.contexts.len, output.profile->heap.contexts.len);
		profile_free(output.profile);
		profile_free(written);
	}
}

static void an_empty_heap_profile_keeps_its_section(void **state)
{
	struct output output = { load_text(TEXT("---\nHeapProfileRecords: []\n...\n")) };
	struct pgo_profile *written = rewritten(output, write_indexed);

	assert_int_equal(written->counter_flags, COUNTERS_MEMPROF);
	profile_free(output.profile);
	profile_free(written);
}

static void check_grave_loss(struct pgo_profile *profile, unsigned llvm, const char *loss)
{
	struct job refused = { 0 }, allowed = { 0 };
	struct output strict = { profile, .llvm = llvm, .job = &refused };
	struct output lossy = { profile, .llvm = llvm, .lossy = true, .job = &allowed };

	assert_false(write_indexed(&strict));
	assert_contains(refused.error.message, loss);
	assert_true(write_indexed(&lossy));
	assert_contains(buffer_string(&lossy.notes), loss);
	profile_free(load_text(buffer_text(&lossy.bytes)));
	output_free(&strict);
	output_free(&lossy);
	profile_free(profile);
}

static void a_grave_loss_is_refused_unless_lossy(void **state)
{
	struct buffer crowded = { 0 };

	check_grave_loss(load_file(FIXTURES "v13-temporal.profdata"), 16, "temporal traces");
	check_grave_loss(load_file(FIXTURES "v13-vtable.profdata"), 18, "vtable values");
	check_grave_loss(load_file(FIXTURES "v13-tiny-loop-entries.profdata"), 19, "loop entries");
	check_grave_loss(load_file(FIXTURES "v13-tiny-frontend.profdata"), 21,
			 "ignore their counts");
	check_grave_loss(load_file(FIXTURES "v3-frontend.profdata"), 0, "ignore their counts");
	check_grave_loss(load_file(FIXTURES "v11-mcdc.profdata"), 17, "MC/DC bitmaps");
	check_grave_loss(load_file("tests/fixtures/heap/mixed-v4-llvm22.profdata"), 18, "heap");
	buffer_add(&crowded, TEXT(":ir\nf\n1\n1\n1\n1\n1\n1\n257\n"));
	for (int i = 0; i < 257; i++)
		buffer_printf(&crowded, "%d:%d\n", i, i);
	check_grave_loss(load_text(buffer_text(&crowded)), 0, "the rarest 2 must be left out");
	buffer_free(&crowded);
}

static void check_note(unsigned llvm, struct pgo_profile *profile, bool (*write)(struct output *),
		       const char *note)
{
	struct job job = { 0 };
	struct output output = { profile, .llvm = llvm, .job = &job };

	assert_true(write(&output));
	assert_contains(buffer_string(&output.notes), note);
	output_free(&output);
	profile_free(profile);
}

static void a_lesser_loss_gets_a_note(void **state)
{
	check_note(14, load_file(FIXTURES "v13-ir.profdata"), write_indexed,
		   "binary ids: 1 left out");
	check_note(14, load_file(FIXTURES "v13-pseudo-counts.profdata"), write_indexed,
		   "hot or warm mark");
	check_note(14, load_file(FIXTURES "v14-uniform.profdata"), write_indexed,
		   "uniformity bits");
	check_note(14, load_file(FIXTURES "v13-ir.profdata"), write_counter_text, "binary ids");
	check_note(14, load_file(FIXTURES "v13-pseudo-counts.profdata"), write_counter_text,
		   "hot or warm mark");
	check_note(0, load_file(FIXTURES "v11-prev-version.profdata"), write_counter_text,
		   "hashes without a name");
	check_note(14, load_file("tests/fixtures/heap/mixed-v4-llvm22.profdata"),
		   write_counter_text, "--data heap");
	check_note(14, load_text(TEXT("$a\n1\n1\n1\n$b\n1\n1\n1\n")), write_counter_text,
		   "misread 1 name starting with a $ sign");
}

static void no_name_can_break_the_text(void **state)
{
	static const char *const cases[][2] = {
		{ "#f", "\\x23f" }, { ":ir", "\\x3air" }, { "2", "\\x32" },
		{ "$1", "\\x241" }, { "f ", "f\\x20" },   { "a\n1\n", "a\\x0a1\\x0a" },
		{ "a,b", "a,b" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct pgo_profile *profile =
			load_text(TEXT(":temporal_prof_traces\n1\n1\n1\nf\nf\n1\n1\n7\n"));

		names_recover(&profile->names, 0, text_of(cases[i][0]));

		struct pgo_profile *again =
			rewritten((struct output){ profile }, write_counter_text);

		require(again->counts.records.len == 1);
		assert_text_equal(names_text(&again->names, again->counts.records.at[0].name),
				  cases[i][1]);
		assert_int_equal(again->traces.entries.len, 1);
		profile_free(profile);
		profile_free(again);
	}
}

static void no_first_name_disguises_the_text(void **state)
{
	static const char *const names[] = {
		"\x28\xb5\x2f\xfd", "\x1f\x8b\x08", "\xef\xbb\xbfg", "a:1:2", "---", "PERFILE2"
	};

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		struct pgo_profile *profile = load_text(TEXT("f\n1\n1\n7\n"));

		names_recover(&profile->names, 0, text_of(names[i]));

		struct pgo_profile *again =
			rewritten((struct output){ profile }, write_counter_text);

		require(again->counts.records.len == 1);
		assert_text_equal(names_text(&again->names, 0), names[i]);
		profile_free(profile);
		profile_free(again);
	}
}

static void only_chosen_records_are_written_and_summed(void **state)
{
	struct job job = { 0 };
	const uint64_t second = 1 << 1;
	struct output output = { load_text(TEXT(":ir\nf\n1\n1\n100\ng\n2\n2\n3\n4\n")),
				 .chosen = { [DATA_COUNTS] = &second }, .job = &job };
	const uint64_t summary[] = { 6, 16, 1, 2, 3, 4, 4, 7 };

	require(write_indexed(&output));
	for (size_t i = 0; i < COUNT_OF(summary); i++)
		assert_int_equal(load_le64(output.bytes.at + 72 + i * 8), summary[i]);
	profile_free(output.profile);
	output.profile = load_text(buffer_text(&output.bytes));
	assert_brief_text(output.profile, ":ir g 2 2 3 4");
	profile_free(output.profile);
	output_free(&output);
}

static void text_holds_only_what_the_release_reads(void **state)
{
	static const struct {
		const char *text, *part, *loss;
		unsigned since;
	} cases[] = {
		{ ":ir\n:temporal_prof_traces\n1\n1\n1\nf\nf\n1\n1\n7\n", ":temporal", "traces",
		  17 },
		{ ":ir\n:single_byte_coverage\nf\n1\n1\n1\n", ":single_byte", "coverage", 18 },
		{ "f\n1\n1\n7\n$1\n0x5\n", "$1", "MC/DC bitmaps", 18 },
		{ ":ir\nf\n1\n1\n7\n1\n2\n1\n1\n_ZTV1A:7\n", "Num Value Kinds", "vtable", 19 },
		{ ":ir\n:instrument_loop_entries\nf\n1\n1\n7\n", ":instrument", "loop entries",
		  20 },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct pgo_profile *profile = load_text(text_of(cases[i].text));
		struct job refused = { 0 }, job = { 0 };
		struct output able = { profile, .llvm = cases[i].since, .job = &job };
		struct output strict = { profile, .llvm = able.llvm - 1, .job = &refused };
		struct output lossy = { profile, .llvm = strict.llvm, .lossy = true, .job = &job };

		assert_true(write_counter_text(&able));
		assert_contains(buffer_string(&able.bytes), cases[i].part);
		assert_false(write_counter_text(&strict));
		assert_contains(refused.error.message, cases[i].loss);
		assert_true(write_counter_text(&lossy));
		assert_contains(buffer_string(&lossy.notes), cases[i].loss);
		assert_contains(buffer_string(&lossy.bytes), "f\n# Func Hash:\n1\n");
		assert_lacks(buffer_string(&lossy.bytes), cases[i].part);
		output_free(&able);
		output_free(&strict);
		output_free(&lossy);
		profile_free(profile);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(random_profiles_survive_each_format),
		cmocka_unit_test(a_rewritten_file_starts_and_measures_as_llvms_does),
		cmocka_unit_test(each_name_is_in_the_bucket_of_its_guid),
		cmocka_unit_test(the_version_follows_the_input_the_data_and_the_release),
		cmocka_unit_test(an_empty_heap_profile_keeps_its_section),
		cmocka_unit_test(a_grave_loss_is_refused_unless_lossy),
		cmocka_unit_test(a_lesser_loss_gets_a_note),
		cmocka_unit_test(no_name_can_break_the_text),
		cmocka_unit_test(no_first_name_disguises_the_text),
		cmocka_unit_test(only_chosen_records_are_written_and_summed),
		cmocka_unit_test(text_holds_only_what_the_release_reads),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
