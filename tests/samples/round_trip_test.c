/* Random profiles, spelled as text by the test itself, survive every format that can hold them. */
#include <inttypes.h>

#include "formats/writer.h"
#include "src/model/samples/builder.h"
#include "tests/support/test.h"

enum {
	ROUNDS = 150,
	SITES = 4,
	NAMES = 5,
};

/* In LLVM's order. */
static const char *const plain_names[NAMES] = { "_Z1av", "a b<c, d>", "main", "n::f(int)", "z" };
static const char *const locations[SITES] = { "0", "1.4294967295", "7", "65535" };

struct shape {
	struct buffer text;
	bool contexts, probes, vtables;
	bool backwards; /* the same samples, out of order and with lines after inlined frames */
	uint64_t scale;
};

/* Each part has a seed of its own, so that the order of writing does not change it. */
static uint64_t draw(uint64_t seed, uint64_t part)
{
	seed += part * 1000003;
	return random_next(&seed);
}

static uint64_t count_of(const struct shape *shape, uint64_t seed)
{
	return (draw(seed, 1) >> (4 + draw(seed, 2) % 60)) * shape->scale;
}

static size_t nth(const struct shape *shape, size_t index, size_t count)
{
	return shape->backwards ? count - 1 - index : index;
}

static void put_lines(struct shape *shape, uint64_t frame, int depth)
{
	for (size_t i = 0; i < SITES; i++) {
		size_t site = nth(shape, i, SITES);
		uint64_t seed = draw(frame, 10 + site), calls = count_of(shape, seed + 1);

		if (seed % 3 == 0)
			continue;
		buffer_printf(&shape->text, "%*s%s: %" PRIu64, depth, "", locations[site],
			      count_of(shape, seed));
		/* Equal counts, which go by name. */
		for (size_t t = 0; t < NAMES; t++)
			if (draw(seed, 20 + nth(shape, t, NAMES)) % 4 == 0)
				buffer_printf(&shape->text, " %s:%" PRIu64,
					      plain_names[nth(shape, t, NAMES)], calls);
		buffer_byte(&shape->text, '\n');
		if (shape->vtables && seed % 2)
			buffer_printf(&shape->text, "%*s%s: vtables A:%" PRIu64 " B:0 \n", depth,
				      "", locations[site], calls);
	}
}

static void put_frame(struct shape *shape, uint64_t frame, int depth)
{
	const size_t places = (size_t)SITES * NAMES;

	if (!shape->backwards)
		put_lines(shape, frame, depth);
	for (size_t i = 0; i < places && !shape->contexts && depth < 4; i++) {
		size_t place = nth(shape, i, places);
		uint64_t seed = draw(frame, 100 + place);

		if (seed % 8)
			continue;
		buffer_printf(&shape->text, "%*s%s: %s:%" PRIu64 "\n", depth, "",
			      locations[place / NAMES], plain_names[place % NAMES],
			      count_of(shape, seed));
		put_frame(shape, seed, depth + 1);
	}
	if (shape->backwards)
		put_lines(shape, frame, depth);
	if (shape->probes)
		buffer_printf(&shape->text, "%*s!CFGChecksum: %" PRIu64 "\n", depth, "",
			      draw(frame, 3) | 1);
	if (shape->probes && draw(frame, 4) % 8)
		buffer_printf(&shape->text, "%*s!Attributes: %d\n", depth, "",
			      (int)(draw(frame, 4) % 8));
}

static void put_profile(struct shape *shape, uint64_t profile)
{
	for (size_t i = 0; i < NAMES; i++) {
		size_t name = nth(shape, i, NAMES);
		uint64_t seed = draw(profile, name);

		if (shape->contexts)
			buffer_byte(&shape->text, '[');
		for (uint64_t c = 0; shape->contexts && c < seed % 4; c++)
			buffer_printf(&shape->text, "%s:%s @ ", plain_names[draw(seed, 30 + c) % 2],
				      locations[draw(seed, 40 + c) % 2]);
		buffer_printf(&shape->text, "%s%s:%" PRIu64 ":%" PRIu64 "\n", plain_names[name],
			      shape->contexts ? "]" : "", (NAMES - name) * shape->scale,
			      count_of(shape, seed));
		put_frame(shape, seed, 1);
	}
}

static struct shape shape_of(uint64_t round, uint64_t scale)
{
	return (struct shape){ .contexts = round % 3 == 1,
			       .probes = round % 4 == 1,
			       .vtables = round % 5 == 1,
			       .scale = scale };
}

/* Replaces the bytes. */
static void convert(struct buffer *bytes, bool (*writer)(struct output *output), bool compress,
		    bool md5)
{
	struct job job = { 0 };
	struct output output = { load_text(buffer_text(bytes)), DATA_SAMPLES, .compress = compress,
				 .md5 = md5, .job = &job };

	writer(&output);
	assert_string_equal(job.error.message, "");
	profile_free(output.profile);
	buffer_free(&output.notes);
	buffer_free(bytes);
	*bytes = output.bytes;
}

static void check_same(struct buffer *bytes, struct buffer *expected)
{
	convert(bytes, write_sample_text, false, false);
	assert_string_equal(buffer_string(bytes), buffer_string(expected));
	buffer_free(bytes);
	buffer_free(expected);
}

static void a_chain_of_conversions_keeps_everything(void **state)
{
	for (uint64_t round = 0; round < ROUNDS; round++) {
		struct shape shape = shape_of(round, 1);
		struct buffer bytes = { 0 };

		put_profile(&shape, round);
		buffer_add(&bytes, buffer_text(&shape.text));
		convert(&bytes, write_sample_extbinary, false, false);
		if (!shape.contexts && !shape.probes && !shape.vtables)
			convert(&bytes, write_sample_binary, false, false);
		convert(&bytes, write_sample_extbinary, true, false);
		check_same(&bytes, &shape.text);
	}
}

static void hashed_names_survive_text(void **state)
{
	for (uint64_t round = 0; round < ROUNDS; round++) {
		struct shape shape = shape_of(round, 1);
		struct buffer bytes = { 0 };

		put_profile(&shape, round);
		convert(&shape.text, write_sample_extbinary, false, true);
		buffer_add(&bytes, buffer_text(&shape.text));
		convert(&bytes, write_sample_text, false, false);
		assert_lacks(buffer_string(&bytes), "main");
		assert_contains(buffer_string(&bytes), "15822663052811949562");
		convert(&bytes, write_sample_extbinary, false, false);
		assert_int_equal(bytes.len, shape.text.len);
		assert_memory_equal(bytes.at, shape.text.at, bytes.len);
		buffer_free(&bytes);
		buffer_free(&shape.text);
	}
}

static void disorder_is_sorted_and_repeats_add_up(void **state)
{
	for (uint64_t round = 0; round < ROUNDS; round++) {
		struct shape twice = shape_of(round, 1), doubled = shape_of(round, 2);

		twice.backwards = true;
		put_profile(&twice, round);
		twice.backwards = round % 2;
		put_profile(&twice, round);
		put_profile(&doubled, round);
		check_same(&twice.text, &doubled.text);
	}
}

/* Large enough to be read in several parts, which all hold the same records. */
static void a_long_text_reads_like_a_short_one(void **state)
{
	enum {
		COPIES = 15,
		PADDING = 600000
	};

	for (uint64_t round = 0; round < 2; round++) {
		struct shape copies = shape_of(round, 1), sum = shape_of(round, COPIES);

		for (size_t i = 0; i < COPIES; i++) {
			put_profile(&copies, round);
			buffer_repeat(&copies.text, '#', PADDING);
			buffer_add(&copies.text, TEXT("\n\r\n 7: 0\n"));
		}
		put_profile(&sum, round);
		buffer_add(&sum.text, TEXT(" 7: 0\n"));
		convert(&sum.text, write_sample_text, false, false);
		check_same(&copies.text, &sum.text);
	}
}

/* llvm-profdata merge gives the same. */
static void merging_leaves_out_a_record_with_another_checksum(void **state)
{
	struct pgo_profile *profiles[] = {
		load_text(TEXT("f:2:0\n 1: 2\n !CFGChecksum: 7\ng:1:0\n !CFGChecksum: 5\n")),
		load_text(TEXT("f:3:0\n 1: 3\n !CFGChecksum: 7\ng:9:0\n !CFGChecksum: 6\n")),
	};
	struct job job = { 0 };
	struct sample_set sum = { 0 };
	struct sample_builder builder = { &sum, &profiles[0]->names, &job };

	for (size_t i = 0; i < COUNT_OF(profiles); i++)
		assert_true(builder_add_set(&builder,
					    &(struct sample_source){ &profiles[i]->samples }));
	require(builder_normalise(&builder) && sum.frames.len == 2);
	assert_int_equal(sum.frames.at[0].total, 5);
	assert_int_equal(sum.frames.at[1].total, 1);
	assert_int_equal(builder.conflicts.len, 1);
	builder_free(&builder);
	sample_set_free(&sum);
	profile_free(profiles[0]);
	profile_free(profiles[1]);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_chain_of_conversions_keeps_everything),
		cmocka_unit_test(hashed_names_survive_text),
		cmocka_unit_test(disorder_is_sorted_and_repeats_add_up),
		cmocka_unit_test(a_long_text_reads_like_a_short_one),
		cmocka_unit_test(merging_leaves_out_a_record_with_another_checksum),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
