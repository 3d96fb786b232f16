/* Each allocation of a merge fails in turn, and so does each larger one of libarchive. The command
 * then says "out of memory" and leaves no output, or it writes the right one. */
#include <archive.h>
#include <archive_entry.h>
#include <stdio.h>
#include <unistd.h>

#include "tests/counters/support.h"
#include "tests/robust/allocator.h"
#include "ui/cli/merge/merge.h"

#define RAW FIXTURES "raw-v10-plain-names.profraw"

static char folder[] = "/tmp/pgoview-XXXXXX";
static char input[sizeof folder + sizeof "/in"], output[sizeof folder + sizeof "/out"];

static int make_folder(void **state)
{
	require(mkdtemp(folder));
	snprintf(input, sizeof input, "%s/in", folder);
	snprintf(output, sizeof output, "%s/out", folder);
	return 0;
}

/* This fails if a temporary file was left. */
static int remove_folder(void **state)
{
	unlink(input);
	return rmdir(folder);
}

/* The raw format has one member, and no container around it. */
static void write_input(int format, int filter, struct text member)
{
	struct archive *archive = archive_write_new();

	require(archive && !archive_write_set_format(archive, format) &&
		!archive_write_add_filter(archive, filter) &&
		!archive_write_open_filename(archive, input));
	for (int i = 0; i < (format == ARCHIVE_FORMAT_RAW ? 1 : 2); i++) {
		struct archive_entry *entry = archive_entry_new();

		require(entry);
		archive_entry_set_pathname(entry, i ? "b.profraw" : "a.profraw");
		archive_entry_set_filetype(entry, AE_IFREG);
		archive_entry_set_size(entry, (la_int64_t)member.len);
		require(!archive_write_header(archive, entry));
		assert_int_equal(archive_write_data(archive, member.at, member.len), member.len);
		archive_entry_free(entry);
	}
	require(!archive_write_free(archive));
}

/* Returns the output, which is empty if the command failed. */
static struct buffer merge(const char **words, long skipped, struct job *job, bool *starved)
{
	const char *argv[16] = { "merge", "-j1", "-o", output };
	int argc = 4;

	while (*words)
		argv[argc++] = *words++;
	allocator_fail_after(skipped);

	bool ok = run_merge(argc, (char **)argv, job);

	*starved = allocator_relent();
	assert_int_equal(ok, job_ok(job));

	struct buffer written = ok ? read_file(output) : (struct buffer){ 0 };

	assert_int_equal(!unlink(output), ok);
	return written;
}

static void fail_each_allocation(const char **words)
{
	struct job job = { 0 };
	bool starved;
	struct buffer right = merge(words, -1, &job, &starved);

	assert_string_equal(job.error.message, "");
	for (long skipped = 0; starved; skipped++) {
		long before = allocator_balance();

		job = (struct job){ 0 };

		struct buffer got = merge(words, skipped, &job, &starved);

		if (job_ok(&job) ? !text_equal(buffer_text(&got), buffer_text(&right))
				 : !strstr(job.error.message, "memory"))
			fail_msg("another result when allocation %ld fails: %s", skipped,
				 job.error.message);
		buffer_free(&got);
		if (allocator_balance() > before)
			fail_msg("a leak when allocation %ld fails", skipped);
	}
	buffer_free(&right);
}

static void with_packed_input(int format, int filter)
{
	struct buffer raw = read_file(RAW);

	write_input(format, filter, buffer_text(&raw));
	buffer_free(&raw);
	/* In this mode, a file that was wrongly taken for damaged would change the result. */
	fail_each_allocation((const char *[]){ "--failure-mode=all", input, RAW, NULL });
}

static void xz(void **state)
{
	with_packed_input(ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_XZ);
}

static void bzip2(void **state)
{
	with_packed_input(ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_BZIP2);
}

static void tar_in_zstd(void **state)
{
	with_packed_input(ARCHIVE_FORMAT_TAR_USTAR, ARCHIVE_FILTER_ZSTD);
}

static void zip(void **state)
{
	with_packed_input(ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE);
}

static void a_cut_file(void **state)
{
	struct buffer raw = read_file(RAW);

	write_input(ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_NONE, (struct text){ raw.at, raw.len - 8 });
	buffer_free(&raw);
	fail_each_allocation((const char *[]){ "--failure-mode=all", "--lossy", input, RAW, NULL });
}

static void a_list_of_files_with_losses(void **state)
{
	write_input(ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_NONE,
		    TEXT("tests/check/cases/two-builds\n"
			 "3,tests/check/cases/wild-counter.proftext\n"
			 "tests/merge/two-shapes\n"));
	fail_each_allocation((const char *[]){ "--sparse", "--text", "-f", input, NULL });
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(xz),          cmocka_unit_test(bzip2),
		cmocka_unit_test(tar_in_zstd), cmocka_unit_test(zip),
		cmocka_unit_test(a_cut_file),  cmocka_unit_test(a_list_of_files_with_losses),
	};

	/* libarchive 3.6 does not check the allocations of its entries and strings, and crashes. */
	allocator_spare_libraries(4096);
	return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
