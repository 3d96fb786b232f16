/* The .json fixtures hold what llvm-profdata prints, with each context once. */
#include <yajl/yajl_tree.h>

#include "formats/writer.h"
#include "src/model/heap/builder.h"
#include "tests/heap/random_heap.h"

#define FIXTURE(name) "tests/fixtures/heap/" name
#define FRAME(function) "{ Function: " function ", LineOffset: 1, Column: 2, IsInlineFrame: false }"
#define ONE_ENTRY(frames, info) \
	"HeapProfileRecords:\n- GUID: f\n  AllocSites:\n  - Callstack: [ " frames " ]\n" \
	"    MemInfoBlock: { " info " }\n"

static yajl_val member(yajl_val object, const char *key)
{
	return yajl_tree_get(object, (const char *[]){ key, NULL }, yajl_t_any);
}

static uint64_t number(yajl_val value)
{
	require(value);
	return strtoull(YAJL_IS_STRING(value) ? value->u.string : value->u.number.r, NULL, 0);
}

static bool has_stack(const struct pgo_profile *profile, size_t context, yajl_val frames)
{
	struct heap_stack stack = profile->heap.contexts.at[context].stack;
	bool equal = stack.depth == frames->u.array.len;

	for (size_t i = 0; equal && i < stack.depth; i++) {
		const struct heap_frame *frame = heap_frame_at(&profile->heap, stack, i);
		yajl_val wanted = frames->u.array.values[i];

		equal = names_guid(&profile->names, frame->name) ==
				number(member(wanted, "guid")) &&
			frame->location.offset == number(member(wanted, "line_offset")) &&
			frame->location.discriminator == number(member(wanted, "column")) &&
			frame->inlined == YAJL_IS_TRUE(member(wanted, "inline"));
	}
	return equal;
}

static void assert_contexts(const struct pgo_profile *profile, const char *expected_path)
{
	const struct heap_set *set = &profile->heap;
	struct buffer text = read_file(expected_path);
	yajl_val expected = yajl_tree_parse(buffer_string(&text), NULL, 0);

	require(expected);
	assert_int_equal(set->contexts.len, expected->u.array.len);
	for (size_t i = 0; i < expected->u.array.len; i++) {
		yajl_val wanted = expected->u.array.values[i];
		size_t context = 0;

		while (!has_stack(profile, context, member(wanted, "stack")))
			require(++context < set->contexts.len);
		for (enum heap_field field = 0; field < HEAP_ACCESS_HISTOGRAM; field++) {
			yajl_val value = member(member(wanted, "info"), heap_field_name(field));

			assert_int_equal(heap_knows(heap_known(set, context), HEAP_BIT(field)),
					 !!value);
			assert_int_equal(heap_value(set, context, field),
					 value ? number(value) : 0);
		}
	}
	yajl_tree_free(expected);
	buffer_free(&text);
}

static struct job job;

/* Free the result with finish(). The job keeps a failure. */
static struct output write_with(bool (*writer)(struct output *), struct output output)
{
	job = (struct job){ 0 };
	output.data = DATA_HEAP;
	output.job = &job;
	writer(&output);
	return output;
}

static void finish(struct output *output)
{
	buffer_free(&output->bytes);
	buffer_free(&output->notes);
}

static struct pgo_profile *written_and_read(bool (*writer)(struct output *), struct output request)
{
	struct output output = write_with(writer, request);

	assert_string_equal(job.error.message, "");

	struct pgo_profile *profile = load_text(buffer_text(&output.bytes));

	finish(&output);
	return profile;
}

static const struct {
	bool (*writer)(struct output *);
	unsigned llvm;
} targets[] = {
	{ write_indexed, 0 },   { write_indexed, 19 },   { write_indexed, 22 },
	{ write_heap_yaml, 0 }, { write_heap_yaml, 20 },
};

static void every_layout_reads_and_writes_what_llvm_prints(void **state)
{
	static const char *const cases[][2] = {
		{ FIXTURE("indexed-v0-llvm15.profdata"), FIXTURE("indexed-v0-llvm15.json") },
		{ FIXTURE("indexed-v1-llvm19.profdata"), FIXTURE("indexed-v1-llvm19.json") },
		{ FIXTURE("indexed-v2-llvm22.profdata"), FIXTURE("indexed-v3-llvm22.json") },
		{ FIXTURE("indexed-v3-llvm22.profdata"), FIXTURE("indexed-v3-llvm22.json") },
		{ FIXTURE("mixed-v4-llvm22.profdata"), FIXTURE("indexed-v3-llvm22.json") },
		{ FIXTURE("indexed-v3-gmlt.profdata"), FIXTURE("indexed-v3-gmlt.json") },
		{ FIXTURE("indexed-v3-two-runs-full.profdata"),
		  FIXTURE("indexed-v3-two-runs-full.json") },
		{ FIXTURE("indexed-v4-llvm22-full.profdata"),
		  FIXTURE("indexed-v4-llvm22-full.json") },
		{ FIXTURE("indexed-v4-data-access.profdata"),
		  FIXTURE("indexed-v4-data-access.json") },
		{ FIXTURE("indexed-v4-data-access.yaml"), FIXTURE("indexed-v4-data-access.json") },
		{ FIXTURE("yaml-names-data-access.yaml"), FIXTURE("indexed-v4-data-access.json") },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct pgo_profile *profile = load_file(cases[i][0]);

		assert_contexts(profile, cases[i][1]);
		for (size_t to = 0; to < COUNT_OF(targets); to++) {
			struct pgo_profile *copy =
				written_and_read(targets[to].writer,
						 (struct output){ profile, .llvm = targets[to].llvm,
								  .lossy = true });

			assert_contexts(copy, cases[i][1]);
			assert_int_equal(copy->heap.entries.len, profile->heap.entries.len);
			assert_int_equal(copy->heap.call_sites.len, profile->heap.call_sites.len);
			profile_free(copy);
		}
		profile_free(profile);
	}
}

static void yaml_is_llvms_to_the_byte(void **state)
{
	struct buffer expected = read_file(FIXTURE("indexed-v4-data-access.yaml"));
	struct pgo_profile *original = load_file(FIXTURE("indexed-v4-data-access.profdata"));
	struct pgo_profile *copy = written_and_read(write_indexed, (struct output){ original });
	struct output output = write_with(write_heap_yaml, (struct output){ copy });

	assert_string_equal(buffer_string(&output.bytes), buffer_string(&expected));
	assert_string_equal(buffer_string(&output.notes), "");
	finish(&output);
	profile_free(copy);
	profile_free(original);
	buffer_free(&expected);
}

static void assert_holds(const struct pgo_profile *profile, const struct random_heap *heap,
			 uint64_t times)
{
	assert_int_equal(profile->heap.contexts.len, heap->count);
	for (size_t i = 0; i < heap->count; i++) {
		const struct random_context *wanted = random_context_of(heap, profile, i);

		require(wanted);
		assert_int_equal(heap_value(&profile->heap, i, HEAP_TOTAL_SIZE),
				 wanted->bytes * times);
		assert_int_equal(heap_value(&profile->heap, i, HEAP_ALLOC_COUNT),
				 wanted->blocks * times);
	}
	assert_int_equal(profile->heap.call_sites.len, heap->count);
}

static void random_profiles_count_each_block_once_and_survive_writing(void **state)
{
	for (uint64_t seed = 1; seed <= 40; seed++) {
		struct random_heap heap = random_heap(seed);

		assert_holds(heap.profile, &heap, 1);
		for (size_t to = 0; to < COUNT_OF(targets); to++) {
			unsigned llvm = targets[to].llvm;
			struct pgo_profile *copy = written_and_read(
				targets[to].writer, (struct output){ heap.profile, .llvm = llvm });

			assert_holds(copy, &heap, 1);
			assert_int_equal(copy->heap.callees.len,
					 llvm && llvm < 21 ? 0 : heap.count);
			profile_free(copy);
		}
		profile_free(heap.profile);
	}
}

static void merging_adds_up_and_does_not_grow(void **state)
{
	for (uint64_t seed = 1; seed <= 20; seed++) {
		struct random_heap heap = random_heap(seed);
		struct heap_builder builder = { profile_new(&job), &job };

		job = (struct job){ 0 };
		require(builder.profile && heap_merge(&builder, heap.profile));

		struct heap_set once = builder.profile->heap;

		require(heap_merge(&builder, heap.profile) && heap_merge(&builder, heap.profile));
		assert_holds(builder.profile, &heap, 3);
		assert_int_equal(builder.profile->heap.values.len, once.values.len);
		assert_int_equal(builder.profile->heap.entries.len, once.entries.len);

		struct pgo_profile *copy =
			written_and_read(write_heap_yaml, (struct output){ builder.profile });

		assert_holds(copy, &heap, 3);
		profile_free(copy);
		profile_free(builder.profile);
		heap_builder_free(&builder);
		profile_free(heap.profile);
	}
}

static void a_choice_of_contexts_drops_the_calls_to_the_others(void **state)
{
	struct pgo_profile *profile = load_file(FIXTURE("yaml-names-data-access.yaml"));

	/* The one call site is main's, on the way to the first context alone. */
	for (uint64_t chosen = 1; chosen <= 2; chosen++) {
		struct pgo_profile *copy = written_and_read(
			write_indexed, (struct output){ profile, .chosen[DATA_HEAP] = &chosen });

		assert_int_equal(copy->heap.contexts.len, 1);
		assert_int_equal(heap_value(&copy->heap, 0, HEAP_TOTAL_SIZE), 40960 * chosen);
		assert_int_equal(copy->heap.call_sites.len, chosen == 1);
		profile_free(copy);
	}
	profile_free(profile);
}

static void assert_refused(struct pgo_profile *profile, unsigned llvm, const char *cause)
{
	struct output output = write_with(write_indexed, (struct output){ profile, .llvm = llvm });

	assert_contains(job.error.message, cause);
	finish(&output);
	output = write_with(write_indexed, (struct output){ profile, .llvm = llvm, .lossy = true });
	assert_true(job_ok(&job));
	assert_contains(buffer_string(&output.notes), cause);
	finish(&output);
	profile_free(profile);
}

static void what_would_be_lost_or_misread_is_refused(void **state)
{
	assert_refused(load_file(FIXTURE("indexed-v4-data-access.profdata")), 20, "data-access");
	assert_refused(load_file(FIXTURE("indexed-v0-llvm15.profdata")), 0,
		       "lack total_lifetime_access_density");
	assert_refused(
		load_text(TEXT(ONE_ENTRY(FRAME("f"), "AllocCount: 4294967296, TotalLifetime: 1, "
						     "TotalLifetimeAccessDensity: 1"))),
		0, "alloc_count does not fit in 32 bits");
}

static void awkward_names_survive_yaml(void **state)
{
	struct pgo_profile *profile = load_text(TEXT(
		ONE_ENTRY(FRAME("\"-[A b:], \\\"\\e\\u00e9\\n#\"") ", " FRAME("g.part.1.llvm.2"),
			  "TotalSize: 0xffffffffffffffff")));
	struct pgo_profile *copy = written_and_read(write_heap_yaml, (struct output){ profile });
	struct heap_stack stack = copy->heap.contexts.at[0].stack;

	assert_text_equal(names_text(&copy->names, heap_frame_at(&copy->heap, stack, 0)->name),
			  "-[A b:], \"\033\xc3\xa9\n#");
	assert_text_equal(names_text(&copy->names, heap_frame_at(&copy->heap, stack, 1)->name),
			  "g");
	assert_int_equal(heap_value(&copy->heap, 0, HEAP_TOTAL_SIZE), UINT64_MAX);
	assert_int_equal(copy->heap.schema, HEAP_BIT(HEAP_TOTAL_SIZE));
	profile_free(copy);
	profile_free(profile);
}

static void empty_texts_survive_yaml_and_are_refused_for_indexed(void **state)
{
	struct pgo_profile *profile =
		load_text(TEXT("DataAccessProfiles:\n  SampledRecords:\n"
			       "  - { Symbol: .part.1, AccessCount: 12,\n"
			       "      Locations: [ { FileName: '', Line: 3 } ] }\n"));
	struct pgo_profile *copy = written_and_read(write_heap_yaml, (struct output){ profile });
	const struct data_access *data = &copy->heap.data;
	struct output indexed = write_with(write_indexed, (struct output){ profile });

	require(data->sampled.len == 1 && data->places.len == 1);
	assert_int_equal(data->sampled.at[0].accesses, 12);
	assert_text_equal(names_text(&data->strings, data->sampled.at[0].name), "");
	assert_text_equal(names_text(&data->strings, data->places.at[0].file), "");
	assert_contains(job.error.message, "is empty");
	finish(&indexed);
	profile_free(copy);
	profile_free(profile);
}

static void edited_yaml_reads_like_the_clean_file(void **state)
{
	struct buffer clean = read_file(FIXTURE("indexed-v4-data-access.yaml")), edited = { 0 };

	buffer_add(&edited, TEXT("\xef\xbb\xbf\r\n"));
	for (size_t i = 0; i + 1 < clean.len; i++)
		buffer_add(&edited, clean.at[i] == '\n' ? TEXT("  \r\n\r\n")
							: (struct text){ clean.at + i, 1 });

	struct pgo_profile *profile = load_text(buffer_text(&edited));

	assert_contexts(profile, FIXTURE("indexed-v4-data-access.json"));
	profile_free(profile);
	buffer_free(&clean);
	buffer_free(&edited);
}

static void bad_yaml_names_its_cause(void **state)
{
	static const char *const cases[][2] = {
		{ ONE_ENTRY(FRAME("123"), ""), "line 4: damaged: a GUID must be hexadecimal" },
		{ ONE_ENTRY("", ""), "an allocation has no call stack" },
		{ ONE_ENTRY(FRAME("f"), "Size: 1"),
		  "line 5: damaged: the key \"Size\" is not known" },
		{ ONE_ENTRY(FRAME("f"), "TotalSize: -1"), "\"-1\" is not a number" },
		{ ONE_ENTRY(FRAME("f"), "TotalSize: 18446744073709551616"), "is not a number" },
		{ ONE_ENTRY(FRAME("f"), "TotalSize: 1, TotalSize: 2"), "TotalSize is given twice" },
		{ ONE_ENTRY("{ Function: f }", ""), "LineOffset is missing" },
		{ "HeapProfileRecords:\n\t- GUID: f\n", "line 2: it is indented with a tab" },
		{ "HeapProfileRecords:\n- &a { GUID: f }\n- *a\n", "aliases" },
		{ "HeapProfileRecords:\n- GUID: f\n  AllocSites:\n  - Callstack: [ { Func",
		  "cut short" },
		{ "---\n# MemProfSummary:\n---\nHeapProfileRecords:\n- GUID: f\n", "cut short" },
		{ "---\n", "cut short" },
		{ "MemprofProfile:\n  Summary:\n", "open the raw profile itself" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct pgo_error error = load_error(text_of(cases[i][0]));

		assert_contains(error.message, cases[i][1]);
	}
}

static void stacks_may_be_4096_deep_and_no_deeper(void **state)
{
	struct buffer yaml = { 0 };

	buffer_add(&yaml, TEXT("HeapProfileRecords:\n- GUID: f\n  AllocSites:\n"
			       "  - MemInfoBlock: {}\n    Callstack:\n"));
	for (size_t depth = 0; depth < 4096; depth++)
		buffer_add(&yaml, TEXT("    - " FRAME("f") "\n"));

	struct pgo_profile *profile = load_text(buffer_text(&yaml));
	struct pgo_profile *copy =
		written_and_read(write_indexed, (struct output){ profile, .lossy = true });

	assert_int_equal(copy->heap.contexts.at[0].stack.depth, 4096);
	buffer_add(&yaml, TEXT("    - " FRAME("f") "\n"));
	assert_int_equal(load_error(buffer_text(&yaml)).code, PGO_ERR_LIMIT);
	profile_free(copy);
	profile_free(profile);
	buffer_free(&yaml);
}

static void assert_damage(struct buffer *file, size_t offset, uint64_t value, size_t size,
			  const char *cause)
{
	uint64_t original = load_le64(file->at + offset);

	buffer_patch_le(file, offset, value, size);

	struct pgo_error error = load_error(buffer_text(file));

	assert_contains(error.message, cause);
	buffer_patch_le(file, offset, original, 8);
}

static void a_damaged_section_names_its_cause(void **state)
{
	struct buffer file = read_file(FIXTURE("indexed-v3-llvm22.profdata"));
	size_t section = load_le64(file.at + 40), schema = section + 32;
	size_t radix = load_le64(file.at + section + 8), table = load_le64(file.at + section + 24);

	assert_damage(&file, section, 5, 8, "MemProf version 5 is not known");
	assert_damage(&file, schema + 8, 28, 8, "field 28 is not known");
	assert_damage(&file, schema + 16, 1, 8, "field 1 is listed twice");
	assert_damage(&file, radix + 4, 1000, 4, "leads outside");
	assert_damage(&file, radix + 4, (uint32_t)-100000, 4, "leads outside");
	assert_damage(&file, table + 8, 1, 8, "more items than it declares");
	assert_damage(&file, table + 8, UINT64_MAX, 8, "damaged");
	assert_damage(&file, section + 8, 0, 8, "ends before it starts");
	buffer_free(&file);
}

static void an_empty_section_is_an_empty_heap(void **state)
{
	struct pgo_profile *profile = load_file(FIXTURE("indexed-v4-empty.profdata"));

	assert_int_equal(profile_first_data(profile), DATA_HEAP);
	for (size_t to = 0; to < COUNT_OF(targets); to++) {
		struct pgo_profile *copy = written_and_read(
			targets[to].writer, (struct output){ profile, .llvm = targets[to].llvm });

		assert_int_equal(copy->heap.contexts.len, 0);
		profile_free(copy);
	}
	profile_free(profile);
}

static void a_raw_profile_asks_for_its_program(void **state)
{
	struct buffer file = read_file(FIXTURE("raw-v5-clang22-nopie.memprofraw"));
	struct pgo_error error = load_error(buffer_text(&file));

	assert_int_equal(error.code, PGO_ERR_BINARY);
	assert_contains(error.message,
			"--binary; it has build id 520009fcfecf14908aa728bba23b2114418ebd7a");
	for (size_t len = 8; len < file.len; len += 7)
		assert_int_equal(load_error((struct text){ file.at, len }).code, PGO_ERR_TRUNCATED);
	assert_damage(&file, 8, 6, 8, "version 6 is not known");
	assert_damage(&file, 16, 40, 8, "not in order within its size");
	buffer_free(&file);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_layout_reads_and_writes_what_llvm_prints),
		cmocka_unit_test(yaml_is_llvms_to_the_byte),
		cmocka_unit_test(random_profiles_count_each_block_once_and_survive_writing),
		cmocka_unit_test(merging_adds_up_and_does_not_grow),
		cmocka_unit_test(a_choice_of_contexts_drops_the_calls_to_the_others),
		cmocka_unit_test(what_would_be_lost_or_misread_is_refused),
		cmocka_unit_test(awkward_names_survive_yaml),
		cmocka_unit_test(empty_texts_survive_yaml_and_are_refused_for_indexed),
		cmocka_unit_test(edited_yaml_reads_like_the_clean_file),
		cmocka_unit_test(bad_yaml_names_its_cause),
		cmocka_unit_test(stacks_may_be_4096_deep_and_no_deeper),
		cmocka_unit_test(a_damaged_section_names_its_cause),
		cmocka_unit_test(an_empty_section_is_an_empty_heap),
		cmocka_unit_test(a_raw_profile_asks_for_its_program),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
