#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>

#include "formats/load.h"
#include "src/base/limits.h"
#include "tests/support/test.h"

#define SMALL "main:70:1\n 1: 70\n"

struct scratch {
	char folder[32], path[64];
};

static int make_scratch(void **state)
{
	static struct scratch scratch;

	scratch = (struct scratch){ .folder = "/tmp/pgoview-XXXXXX" };
	require(mkdtemp(scratch.folder));
	snprintf(scratch.path, sizeof scratch.path, "%s/un café.prof", scratch.folder);
	*state = &scratch;
	return 0;
}

static int remove_scratch(void **state)
{
	const struct scratch *scratch = *state;

	unlink(scratch->path);
	return rmdir(scratch->folder);
}

static void write_file(const char *path, struct text content)
{
	FILE *stream = fopen(path, "wb");

	require(stream);
	assert_int_equal(fwrite(content.at, 1, content.len, stream), content.len);
	assert_int_equal(fclose(stream), 0);
}

static void add_gzip_member(struct buffer *out, struct text plain)
{
	z_stream stream = { .next_in = (const Bytef *)plain.at, .avail_in = (uInt)plain.len };

	require(deflateInit2(&stream, 9, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_RLE) == Z_OK);
	stream.avail_out = (uInt)deflateBound(&stream, plain.len);
	stream.next_out = (Bytef *)buffer_extend(out, stream.avail_out);
	require(deflate(&stream, Z_FINISH) == Z_STREAM_END);
	out->len -= stream.avail_out;
	deflateEnd(&stream);
}

static void check_small(struct pgo_profile *profile)
{
	assert_int_equal(profile->samples.frames.len, 1);
	assert_int_equal(profile->samples.frames.at[0].total, 70);
	assert_text_equal(names_text(&profile->names, profile->samples.frames.at[0].name), "main");
	profile_free(profile);
}

static void check_refusal(struct text bytes, enum pgo_status code, const char *words)
{
	struct pgo_error error = load_error(bytes);

	assert_contains(error.message, words);
	assert_int_equal(error.code, code);
}

/* Larger than what is read before the format is told, and than what is worth mapping. */
static struct buffer many_functions(size_t count)
{
	struct buffer text = { 0 };

	for (size_t i = 0; i < count; i++)
		buffer_printf(&text, "function_%0200zu:1:1\n 1: 1\n", i);
	return text;
}

static void a_path_may_hold_spaces_and_accents(void **state)
{
	const struct scratch *scratch = *state;

	write_file(scratch->path, TEXT(SMALL));
	check_small(load_file(scratch->path));
}

static void a_missing_file_gives_the_reason(void **state)
{
	struct job job = { 0 };

	assert_null(profile_load("no/such/file", &(struct load_options){ 0 }, &job));
	assert_int_equal(job.error.code, PGO_ERR_IO);
	assert_string_equal(job.error.message, "No such file or directory");
}

static void a_large_file_reads_alike_mapped_or_copied(void **state)
{
	const struct scratch *scratch = *state;
	struct buffer text = many_functions(30000);

	write_file(scratch->path, buffer_text(&text));
	for (int map = 0; map < 2; map++) {
		struct pgo_profile *profile = profile_load(
			scratch->path, &(struct load_options){ .map = map }, &(struct job){ 0 });

		require(profile);
		assert_int_equal(profile->mapped_size, map ? text.len : 0);
		assert_int_equal(profile->file_size, text.len);
		assert_int_equal(profile->samples.records.len, 30000);
		profile_drop_pages(profile, (struct text){ profile->file, text.len });
		assert_true(memcmp(profile->file, text.at, text.len) == 0);
		profile_free(profile);
	}
	buffer_free(&text);
}

static void *feed_fifo(void *path)
{
	struct buffer text = many_functions(30000);

	write_file(path, buffer_text(&text));
	buffer_free(&text);
	return NULL;
}

static void a_fifo_is_read_to_its_end(void **state)
{
	struct scratch *scratch = *state;
	pthread_t writer;

	require(!mkfifo(scratch->path, 0600));
	require(!pthread_create(&writer, NULL, feed_fifo, scratch->path));

	struct pgo_profile *profile = load_file(scratch->path);

	pthread_join(writer, NULL);
	assert_int_equal(profile->samples.records.len, 30000);
	profile_free(profile);
}

static bool cancel_at_last(void *watcher, const char *activity, uint64_t done, uint64_t total)
{
	return --*(int *)watcher > 0;
}

static void the_wait_for_a_writer_can_be_cancelled(void **state)
{
	const struct scratch *scratch = *state;
	int stop_keys = 3;
	struct job job = { .watch = cancel_at_last, .watcher = &stop_keys };

	require(!mkfifo(scratch->path, 0600));
	assert_null(profile_load(scratch->path, &(struct load_options){ 0 }, &job));
	assert_int_equal(job.error.code, PGO_ERR_CANCELLED);
}

static void a_dash_reads_stdin_from_where_it_stands(void **state)
{
	const struct scratch *scratch = *state;

	write_file(scratch->path, TEXT("\177ELF" SMALL));
	require(freopen(scratch->path, "rb", stdin));
	require(lseek(STDIN_FILENO, 4, SEEK_SET) == 4);
	check_small(load_file("-"));
	assert_true(fcntl(STDIN_FILENO, F_GETFD) >= 0);
}

static void an_endless_stream_that_is_no_profile_is_refused(void **state)
{
	struct job job = { 0 };

	assert_null(profile_load("/dev/zero", &(struct load_options){ 0 }, &job));
	assert_int_equal(job.error.code, PGO_ERR_FORMAT);
}

static void a_byte_order_mark_is_not_part_of_the_first_name(void **state)
{
	check_small(load_text(TEXT("\xef\xbb\xbf" SMALL)));
}

static void an_empty_file_is_explained(void **state)
{
	check_refusal(TEXT(""), PGO_ERR_TRUNCATED, "may have ended by a signal");
	check_refusal(TEXT("\xef\xbb\xbf"), PGO_ERR_TRUNCATED, "empty");
}

static void part_of_a_magic_is_cut_short(void **state)
{
	check_refusal(TEXT("\xfflpr"), PGO_ERR_TRUNCATED, "cut short");
	check_refusal(TEXT("\x81rforpl"), PGO_ERR_TRUNCATED, "cut short");
}

static void gzip_members_are_joined_and_padding_is_ignored(void **state)
{
	struct buffer packed = { 0 };

	add_gzip_member(&packed, TEXT("\xef\xbb\xbfmain:7"));
	add_gzip_member(&packed, TEXT("0:1\n 1: 70\n"));
	check_small(load_text(buffer_text(&packed)));
	buffer_repeat(&packed, 0, 512);
	check_small(load_text(buffer_text(&packed)));
	buffer_add(&packed, TEXT("junk"));
	check_refusal(buffer_text(&packed), PGO_ERR_MALFORMED, "damaged gzip data");
	buffer_free(&packed);
}

static void gzip_that_is_cut_or_damaged_says_which(void **state)
{
	struct buffer packed = { 0 };

	add_gzip_member(&packed, TEXT(SMALL));
	for (size_t len = 1; len < packed.len; len++)
		check_refusal((struct text){ packed.at, len }, PGO_ERR_TRUNCATED, "cut short");
	packed.at[packed.len - 8] ^= 1; /* in the checksum */
	check_refusal(buffer_text(&packed), PGO_ERR_MALFORMED, "damaged gzip data");
	buffer_free(&packed);
}

static void gzip_stops_at_the_limit(void **state)
{
	struct buffer blank = { 0 }, member = { 0 }, packed = { 0 };

	buffer_repeat(&blank, '\n', 1 << 20);
	add_gzip_member(&member, buffer_text(&blank));
	for (size_t plain = 0; plain <= limit_inflated(packed.len); plain += blank.len)
		buffer_add(&packed, buffer_text(&member));
	check_refusal(buffer_text(&packed), PGO_ERR_LIMIT, "256 times the file's size; unpack it");
	buffer_free(&blank);
	buffer_free(&member);
	buffer_free(&packed);
}

static void foreign_files_are_named_with_what_to_do(void **state)
{
	const struct {
		struct text start;
		const char *words;
	} files[] = {
		{ TEXT("7z\xbc\xaf\x27\x1c"), "7-Zip archive; extract it" },
		{ TEXT("PERFILE2h\0\0\0"), "llvm-profgen" },
		{ TEXT("\177ELF\2\1\1\0"), "--binary" },
		{ TEXT("\xcf\xfa\xed\xfe\x0c\0"), "Mach-O" },
		{ TEXT("MZ\x90\0\3\0"), "Windows executable" },
		{ TEXT("adcg*22B\x6e\x11\x3a\x5c\0\0\0\0"), "gcov" },
		{ TEXT("version https://git-lfs.github.com/spec/v1\nsize 5\n"), "git lfs pull" },
		{ TEXT("\n\4\x08\1\x10\2\x32\0\x32\003cpu"), "go tool pprof" },
		{ TEXT("\xff\xfe:\0i\0r\0"), "UTF-16" },
		{ TEXT("m\0a\0i\0n\0:\0"), "UTF-16LE" },
		{ TEXT("\0m\0a\0i\0n\0:"), "UTF-16BE" },
		{ TEXT("main\r42\r1\r7\r"), "CR alone" },
		{ TEXT("\033[1mmain\033[0m\n\033[32m42\033[0m\n"), "colour codes" },
		{ TEXT("\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), "not a profile" },
	};

	for (size_t i = 0; i < COUNT_OF(files); i++)
		check_refusal(files[i].start, PGO_ERR_FORMAT, files[i].words);
}

static void a_foreign_file_is_named_inside_gzip_too(void **state)
{
	struct buffer packed = { 0 }, twice = { 0 };

	add_gzip_member(&packed, TEXT("\177ELF\2\1\1\0"));
	check_refusal(buffer_text(&packed), PGO_ERR_FORMAT, "ELF executable");
	add_gzip_member(&twice, buffer_text(&packed));
	check_refusal(buffer_text(&twice), PGO_ERR_FORMAT, "compressed twice");
	buffer_free(&packed);
	buffer_free(&twice);
}

static void a_first_name_that_resembles_a_magic_is_a_name(void **state)
{
	static const char *const names[] = { "MZ", "BZh9", "PERFILE2", "PK", "version" };

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		char text[64];

		snprintf(text, sizeof text, "%s:70:1\n 1: 70\n", names[i]);

		struct pgo_profile *profile = load_text(text_of(text));

		assert_text_equal(names_text(&profile->names, 0), names[i]);
		profile_free(profile);
	}
}

#define scratch_test(test) cmocka_unit_test_setup_teardown(test, make_scratch, remove_scratch)

int main(void)
{
	const struct CMUnitTest tests[] = {
		scratch_test(a_path_may_hold_spaces_and_accents),
		cmocka_unit_test(a_missing_file_gives_the_reason),
		scratch_test(a_large_file_reads_alike_mapped_or_copied),
		scratch_test(a_fifo_is_read_to_its_end),
		scratch_test(the_wait_for_a_writer_can_be_cancelled),
		scratch_test(a_dash_reads_stdin_from_where_it_stands),
		cmocka_unit_test(an_endless_stream_that_is_no_profile_is_refused),
		cmocka_unit_test(a_byte_order_mark_is_not_part_of_the_first_name),
		cmocka_unit_test(an_empty_file_is_explained),
		cmocka_unit_test(part_of_a_magic_is_cut_short),
		cmocka_unit_test(gzip_members_are_joined_and_padding_is_ignored),
		cmocka_unit_test(gzip_that_is_cut_or_damaged_says_which),
		cmocka_unit_test(gzip_stops_at_the_limit),
		cmocka_unit_test(foreign_files_are_named_with_what_to_do),
		cmocka_unit_test(a_foreign_file_is_named_inside_gzip_too),
		cmocka_unit_test(a_first_name_that_resembles_a_magic_is_a_name),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
