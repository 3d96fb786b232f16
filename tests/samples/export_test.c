#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/test.h"
#include "ui/export/export.h"
#include "ui/reports/destination.h"

#define FIXTURE(name) "tests/fixtures/" name

struct bench {
	char folder[32], path[48];
	struct side side;
	struct session session;
	struct buffer notes, written;
	struct job job;
};

static int set_up(void **state)
{
	struct bench *b = *state = calloc(1, sizeof *b);

	require(b);
	snprintf(b->folder, sizeof b->folder, "/tmp/pgoview-test-XXXXXX");
	require(mkdtemp(b->folder));
	snprintf(b->path, sizeof b->path, "%s/out", b->folder);
	return 0;
}

static void close_profile(struct bench *b)
{
	study_free(b->side.study);
	profile_free(b->side.profile);
}

/* Removing the folder fails if a temporary file was left in it. */
static int tear_down(void **state)
{
	struct bench *b = *state;

	close_profile(b);
	buffer_free(&b->notes);
	buffer_free(&b->written);
	unlink(b->path);

	int status = rmdir(b->folder);

	free(b);
	return status;
}

static struct settings *show(struct bench *b, struct pgo_profile *profile)
{
	static char title[] = "in";

	close_profile(b);
	b->job = (struct job){ 0 };
	b->side = (struct side){ title, .profile = profile,
				 .study = study_new(profile, NULL, &b->job) };
	b->session = (struct session){ .shown = &b->side };
	b->session.settings.query =
		(struct query){ DATA_SETS, .thresholds = LLVM_HEAP_THRESHOLDS, .form = NAME_RAW };
	return &b->session.settings;
}

static bool try_export(struct bench *b, const char *format, const char *path)
{
	b->job = (struct job){ 0 };
	b->notes.len = 0;
	assert_true(study_ask(b->side.study, &b->session.settings.query, &b->job));
	return export_profile(&b->session, format, path, &b->notes, &b->job);
}

static const char *content(struct bench *b)
{
	buffer_free(&b->written);
	b->written = read_file(b->path);
	return buffer_string(&b->written);
}

static const char *exported(struct bench *b, const char *format)
{
	try_export(b, format, b->path);
	assert_string_equal(b->job.error.message, "");
	return content(b);
}

static const char *refusal(struct bench *b, const char *format)
{
	assert_false(try_export(b, format, b->path));
	assert_int_not_equal(access(b->path, F_OK), 0);
	return b->job.error.message;
}

static void reopen(struct bench *b, const char *format)
{
	exported(b, format);
	show(b, load_file(b->path));
}

static void binary_is_byte_for_byte_what_llvm_writes(void **state)
{
	struct bench *b = *state;
	struct buffer expected = read_file(FIXTURE("samples/tiny-binary.prof"));

	show(b, load_file(FIXTURE("samples/tiny.txt")));
	exported(b, "binary");
	assert_int_equal(b->written.len, expected.len);
	assert_memory_equal(b->written.at, expected.at, expected.len);
	assert_string_equal(buffer_string(&b->notes), "");
	buffer_free(&expected);
}

static void filters_and_limits_choose_whole_records(void **state)
{
	struct bench *b = *state;
	struct settings *settings = show(
		b, load_text(TEXT("a:9:0\n 1: 4\n 2: x:5\n  1: 5\nb:7:0\n 1: 7 x:1\nx:3:0\n")));

	settings->query.patterns[PATTERN_FILTER] = "x";
	assert_string_equal(exported(b, "text"), "a:9:0\n 1: 4\n 2: x:5\n  1: 5\nx:3:0\n");
	settings->query.patterns[PATTERN_FILTER] = NULL;
	settings->query.patterns[PATTERN_EXCLUDE] = "x|b";
	assert_string_equal(exported(b, "text"), "a:9:0\n 1: 4\n 2: x:5\n  1: 5\n");
	assert_contains(buffer_string(&b->notes), "remains inlined in 1 of them");
	settings->query.patterns[PATTERN_EXCLUDE] = "a";
	settings->limit_given = true;
	settings->limit = 1;
	assert_string_equal(exported(b, "text"), "b:7:0\n 1: 7 x:1\n");
}

static void a_context_goes_with_any_of_its_frames(void **state)
{
	struct bench *b = *state;
	struct settings *settings =
		show(b, load_text(TEXT("[a:1 @ b]:3:0\n[a:2 @ x:1 @ b]:2:0\n[b]:1:0\n")));

	settings->query.patterns[PATTERN_FILTER] = "a";
	settings->query.patterns[PATTERN_EXCLUDE] = "x";
	assert_string_equal(exported(b, "text"), "[a:1 @ b]:3:0\n");
}

static void counters_and_heap_contexts_are_chosen_by_weight(void **state)
{
	struct bench *b = *state;
	struct settings *settings =
		show(b, load_text(TEXT(":ir\nlight\n1\n1\n5\n\nheavy\n2\n2\n1\n9\n")));

	settings->limit_given = true;
	settings->limit = 1;
	reopen(b, "indexed");
	assert_int_equal(b->side.profile->counts.records.len, 1);
	assert_int_equal(b->side.profile->counts.records.at[0].sum, 10);

	settings = show(b, load_file(FIXTURE("heap/diff-base.profdata")));
	settings->limit_given = true;
	settings->limit = 1;
	settings->query.metric = METRIC_COLD_BYTES;
	reopen(b, "indexed");
	assert_int_equal(b->side.profile->heap.contexts.len, 1);
	assert_int_equal(heap_value(&b->side.profile->heap, 0, HEAP_TOTAL_SIZE), 48 * 4096);
}

static void lost_counts_are_refused_unless_lossy(void **state)
{
	struct bench *b = *state;
	struct settings *settings = show(b, load_file(FIXTURE("samples/tiny-vtable.txt")));

	assert_contains(refusal(b, "binary"), "vtable counts");
	settings->llvm = 21;
	assert_contains(refusal(b, "extbinary"), "in: LLVM 21 cannot read the 3 vtable counts");
	show(b, load_file(FIXTURE("samples/tiny-probe.txt")));
	assert_contains(refusal(b, "binary"), "probes would be taken for lines");
	show(b, load_text(TEXT("f:1:0\n 70000.1: 1\n")));
	assert_contains(refusal(b, "extbinary"), "above 65535");
	show(b, load_text(TEXT("f:18446744073709551615:0\n")));
	assert_contains(refusal(b, "pprof"), "2^63");
	b->side.profile->files_skipped = 2;
	assert_contains(refusal(b, "text"), "2 skipped files");

	settings = show(b, load_text(TEXT("[a:1 @ b]:3:1\n 1: 3\n[b]:2:1\n 1: 2\n")));
	assert_contains(refusal(b, "binary"), "--lossy");
	settings->lossy = true;
	reopen(b, "binary");
	assert_contains(buffer_string(&b->notes), "calling contexts");
	assert_string_equal(exported(b, "text"), "b:5:2\n 1: 5\n");
}

static void lesser_losses_get_a_note(void **state)
{
	struct bench *b = *state;

	show(b, load_file(FIXTURE("samples/tiny-zlib.prof")));
	reopen(b, "extbinary");
	assert_string_equal(buffer_string(&b->notes), "");
	exported(b, "text");
	assert_contains(buffer_string(&b->notes), "symbol list: 2 names");
	assert_contains(buffer_string(&b->notes), "partial");
	show(b, load_file(FIXTURE("samples/tiny-md5.prof")));
	exported(b, "text");
	assert_contains(buffer_string(&b->notes), "7 unknown names");
	assert_contains(buffer_string(&b->notes), "misread 3 names");
}

static void recovered_names_are_written(void **state)
{
	struct bench *b = *state;
	struct pgo_profile *profile = load_file(FIXTURE("samples/tiny-md5.prof"));

	names_recover(&profile->names, names_find_guid(&profile->names, guid_of(TEXT("main"))),
		      TEXT("main"));
	show(b, profile);
	reopen(b, "extbinary");
	assert_contains(buffer_string(&b->notes), "6 unknown names");
	assert_contains(exported(b, "text"), "main:9000:1\n");
}

static struct pgo_profile *with_name(struct text text, struct text name)
{
	struct pgo_profile *profile = load_text(text);

	names_recover(&profile->names, find_name(profile, "f"), name);
	return profile;
}

static void no_name_breaks_the_structure_of_text(void **state)
{
	const struct text names[] = {
		TEXT("#a"),    TEXT(" a"),  TEXT("a\n 9: 9"),  TEXT("a:1 b"), TEXT("12 a"),
		TEXT("a @ b"), TEXT("[a]"), TEXT("vtables a"), TEXT("\ta"),   TEXT("a:1"),
	};
	const struct text profiles[] = {
		TEXT("f:2:0\n 1: 1 f:1\n 1: vtables f:1\n 2: f:1\n"),
		TEXT("[f:1 @ f]:2:0\n 1: 1 f:1\n 1: vtables f:1\n 2: f:1\n"),
	};
	struct bench *b = *state;

	for (size_t i = 0; i < 2 * COUNT_OF(names); i++) {
		show(b, with_name(profiles[i % 2], names[i / 2]));
		reopen(b, "text");

		const struct sample_set *set = &b->side.profile->samples;

		assert_int_equal(set->frames.len, 2);
		assert_int_equal(set->callers.len, i % 2);
		assert_int_equal(set->flags, i % 2 ? SAMPLES_CONTEXT_SENSITIVE : 0);
		assert_int_equal(set->lines.len + set->targets.len + set->vtables.len, 3);
	}
}

static void no_first_name_makes_text_pass_for_another_format(void **state)
{
	const char *const names[] = { "\x82\xe4\xd0\xb1\xf4\xc9\x94\xa8S", "\x1f\x8b\x08",
				      "adcg*704", "PERFILE2", "\177ELF" };
	struct bench *b = *state;

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		show(b, with_name(TEXT("f:2:0\n 1: 2\n"), text_of(names[i])));
		reopen(b, "text");
		assert_text_equal(names_text(&b->side.profile->names, 0), names[i]);
	}
}

static void folded_stacks_keep_each_name_in_one_frame(void **state)
{
	struct bench *b = *state;
	struct settings *settings = show(
		b,
		with_name(TEXT("f:10:0\n 1: [u8; 4]:4\n 2: [u8; 4]:3\n  1: step 2:1\nidle:0:0\n"),
			  TEXT("#\x1b\n")));

	assert_string_equal(exported(b, "folded"), "\\x23\\x1b\\x0a 3\n"
						   "\\x23\\x1b\\x0a;[u8\\x3b 4] 6\n"
						   "\\x23\\x1b\\x0a;[u8\\x3b 4];step\\x202 1\n");
	settings->limit_given = true;
	settings->limit = 1;
	assert_string_equal(exported(b, "folded"), "\\x23\\x1b\\x0a;[u8\\x3b 4] 6\n");
}

static void a_format_must_suit_the_profile(void **state)
{
	struct bench *b = *state;
	struct settings *settings = show(b, load_file(FIXTURE("samples/tiny.txt")));

	assert_contains(refusal(b, "indexed"), "text, extbinary, binary, folded, pprof");
	assert_contains(refusal(b, "order"), "temporal traces");
	assert_contains(refusal(b, "yaml"), "--to yaml");
	settings->md5 = true;
	assert_contains(refusal(b, "text"), "--md5 works only with");
	settings->md5 = false;
	settings->llvm = 14;
	assert_contains(refusal(b, "folded"), "--llvm works only with");
	settings->grouped = true;
	assert_contains(refusal(b, "text"), "--group works only with");
	settings->invert = true;
	assert_contains(refusal(b, "pprof"), "--invert works only with --to folded");
}

static void a_terminal_gets_only_harmless_text(void **state)
{
	struct bench *b = *state;
	int terminal = posix_openpt(O_RDWR | O_NOCTTY);
	char shown[64] = "";

	require(terminal >= 0 && !grantpt(terminal) && !unlockpt(terminal));

	int held_open = open(ptsname(terminal), O_RDWR | O_NOCTTY);

	show(b, load_text(TEXT("a\x1b[2J:1:0\n")));
	assert_false(try_export(b, "extbinary", ptsname(terminal)));
	assert_contains(b->job.error.message, "not sent to a terminal");
	assert_true(try_export(b, "text", ptsname(terminal)));
	require(read(terminal, shown, sizeof shown - 1) > 0);
	assert_contains(shown, "a\\x1b[2J:1:0");
	close(held_open);
	close(terminal);
}

static void a_failed_write_leaves_the_old_file(void **state)
{
	struct bench *b = *state;
	struct rlimit before;

	show(b, load_text(TEXT("old:1:0\n")));
	exported(b, "text");
	show(b, load_file(FIXTURE("samples/diff-base.prof")));
	signal(SIGXFSZ, SIG_IGN);
	getrlimit(RLIMIT_FSIZE, &before);
	setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 1000, before.rlim_max });

	bool saved = try_export(b, "text", b->path);

	setrlimit(RLIMIT_FSIZE, &before);
	assert_false(saved);
	assert_contains(b->job.error.message, "out: cannot write: File too large");
	assert_string_equal(content(b), "old:1:0\n");
	assert_false(try_export(b, "text", "/dev/full"));
	assert_contains(b->job.error.message, "No space left");
}

static void an_interrupted_write_leaves_nothing(void **state)
{
	struct bench *b = *state;
	struct destination destination;

	assert_true(destination_open(&destination, b->path, &b->job));
	assert_int_equal(access(destination.temporary, F_OK), 0);
	destination_abandon();
	assert_int_not_equal(access(destination.temporary, F_OK), 0);
	assert_false(destination_close(&destination, &b->job));
}

static void a_replaced_file_keeps_its_mode_and_its_links(void **state)
{
	struct bench *b = *state;
	struct stat file;
	char link[64];

	snprintf(link, sizeof link, "%s/link", b->folder);
	show(b, load_text(TEXT("old:1:0\n")));
	exported(b, "text");
	require(!chmod(b->path, 0640) && !symlink("out", link));
	show(b, load_text(TEXT("new:1:0\n")));
	assert_true(try_export(b, "text", link));
	assert_string_equal(content(b), "new:1:0\n");
	require(!stat(b->path, &file) && !unlink(link));
	assert_int_equal(file.st_mode & 0777, 0640);
}

static void stacks_tell_instances_apart_unless_raw_or_grouped(void **state)
{
	struct bench *b = *state;
	struct settings *settings =
		show(b, load_text(TEXT("_Z1fIiEvv:5:0\n 1: g:2\n_Z1fIlEvv:7:0\n 1: g:7\n")));

	settings->query.form = NAME_SHORT;
	require(session_changed(&b->session, &b->job));
	assert_string_equal(exported(b, "folded"), "f <int> 3\nf <int>;g 2\nf <long>;g 7\n");
	settings->invert = true;
	assert_string_equal(exported(b, "folded"), "f <int> 3\ng;f <int> 2\ng;f <long> 7\n");
	settings->invert = false;
	settings->grouped = true;
	assert_string_equal(exported(b, "folded"), "f 3\nf;g 2\nf;g 7\n");
	settings->grouped = false;
	settings->query.form = NAME_RAW;
	require(session_changed(&b->session, &b->job));
	assert_string_equal(exported(b, "folded"), "_Z1fIiEvv 3\n_Z1fIiEvv;g 2\n_Z1fIlEvv;g 7\n");
}

int main(void)
{
#define TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)
	const struct CMUnitTest tests[] = {
		TEST(binary_is_byte_for_byte_what_llvm_writes),
		TEST(filters_and_limits_choose_whole_records),
		TEST(a_context_goes_with_any_of_its_frames),
		TEST(counters_and_heap_contexts_are_chosen_by_weight),
		TEST(lost_counts_are_refused_unless_lossy),
		TEST(lesser_losses_get_a_note),
		TEST(recovered_names_are_written),
		TEST(no_name_breaks_the_structure_of_text),
		TEST(no_first_name_makes_text_pass_for_another_format),
		TEST(folded_stacks_keep_each_name_in_one_frame),
		TEST(a_format_must_suit_the_profile),
		TEST(a_terminal_gets_only_harmless_text),
		TEST(a_failed_write_leaves_the_old_file),
		TEST(an_interrupted_write_leaves_nothing),
		TEST(a_replaced_file_keeps_its_mode_and_its_links),
		TEST(stacks_tell_instances_apart_unless_raw_or_grouped),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
