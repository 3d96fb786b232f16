/* Chooses a reader, and judges how much the start of a file looks like a profile. */
#include "formats/file/recognise.h"

#include <ctype.h>

#include "formats/file/foreign.h"
#include "formats/file/members.h"
#include "formats/file/unpack.h"
#include "formats/lines.h"

enum {
	LONGEST_MAGIC = 10,
	FIRST_BLOCK = 1 << 16,
	TELLING_LINES = 16, /* no reader looks at more, apart from comments */
};

static struct text first_block(struct text bytes)
{
	return text_slice(bytes, 0, MIN(bytes.len, FIRST_BLOCK));
}

struct text without_byte_order_mark(struct text bytes)
{
	const struct text mark = TEXT("\xef\xbb\xbf");

	return text_starts_with(bytes, mark) ? text_from(bytes, mark.len) : bytes;
}

/* Whether a short file starts like the magic of a binary format, with a byte that text never has
 * first. */
static bool is_part_of_a_magic(struct text bytes)
{
	return bytes.len < LONGEST_MAGIC && ((uint8_t)bytes.at[0] > 0x80 || bytes.at[0] == 0x1f);
}

const struct reader *choose_reader(struct text bytes, struct job *job)
{
	const char *foreign = describe_foreign(bytes);
	const struct reader *reader = bytes.len && !foreign ? reader_for(bytes) : NULL;

	if (reader)
		return reader;
	if (foreign)
		job_fail(job, PGO_ERR_FORMAT, "%s", foreign);
	else if (!bytes.len)
		job_fail(job, PGO_ERR_TRUNCATED,
			 "the file is empty; a raw profile is written when its process exits "
			 "normally, so the process may still be running, or may have ended by a "
			 "signal, _exit or exec");
	else if (is_part_of_a_magic(bytes))
		job_fail(job, PGO_ERR_TRUNCATED, "byte %zu: cut short within the header",
			 bytes.len);
	else
		job_fail(job, PGO_ERR_FORMAT, "%s", describe_unknown(first_block(bytes)));
	return NULL;
}

/* Whether some line is indented and has a location and a count, such as " 2.1: 300". */
static bool has_sample_line(struct text text)
{
	struct job job = { 0 };
	struct lines lines = lines_over(text, &job);

	for (struct text line; lines_next(&lines, &line);) {
		size_t indent = 0, at;

		while (indent < line.len && isblank((uint8_t)line.at[indent]))
			indent++;
		for (at = indent;
		     at < line.len && (isdigit((uint8_t)line.at[at]) || line.at[at] == '.');)
			at++;
		if (indent && at > indent && text_starts_with(text_from(line, at), TEXT(": ")) &&
		    isdigit((uint8_t)line.at[line.len - 1]))
			return true;
	}
	return false;
}

static bool has_counter_text_marks(struct text text)
{
	return text_starts_with(text, TEXT(":")) ||
	       text_find_text(text, TEXT("\n:ir")) < text.len ||
	       text_find_text(text, TEXT("# Func Hash:")) < text.len;
}

static enum likeness likeness_of_plain(struct text start, struct job *job)
{
	if (is_archive(start))
		return LIKE_AN_ARCHIVE;
	start = without_byte_order_mark(start);

	const struct reader *reader = choose_reader(start, job);
	struct text block = first_block(start);

	if (reader == &counter_text_reader)
		return has_counter_text_marks(block) ? SURELY_A_PROFILE : MAYBE_A_PROFILE;
	if (reader == &sample_text_reader && !has_sample_line(block))
		return text_find(block, '\n') < block.len || block.len == start.len
			       ? LIKE_A_LOG
			       : MAYBE_A_PROFILE;
	if (reader)
		return SURELY_A_PROFILE;
	return start.len ? LIKE_NO_PROFILE : LIKE_AN_EMPTY_FILE;
}

/* Text may start with long names or comments, and then its first block does not tell. */
static bool is_telling(struct text block)
{
	struct job job = { 0 };
	struct lines lines = lines_over(block, &job);
	size_t count = 0;

	for (struct text line; count <= TELLING_LINES && lines_next(&lines, &line);)
		count += line.at[0] != '#';
	return count > TELLING_LINES || text_find(block, '\0') < block.len;
}

enum likeness likeness_of(struct text start, struct job *job)
{
	/* A mapped file is passed whole, and may be a core dump that has no line break. */
	if (!is_compressed(start))
		return likeness_of_plain(text_slice(start, 0, MIN(start.len, START_SIZE)), job);

	struct job unpacking = { 0 }, judging = { 0 };
	uint64_t left = FIRST_BLOCK;
	struct unpacker *unpacker = unpacker_new(start, &left, &unpacking);
	struct buffer block = { 0 };
	bool intact = unpacker && unpacker_read(unpacker, &block, FIRST_BLOCK);
	bool tells = intact && (block.len < FIRST_BLOCK || is_telling(buffer_text(&block)));
	enum likeness likeness = likeness_of_plain(buffer_text(&block), &judging);

	unpacker_free(unpacker);
	buffer_free(&block);
	if (unpacking.error.code == PGO_ERR_NOMEM) {
		job_no_memory(job);
		return LIKE_NO_PROFILE;
	}
	/* If the data is damaged, unpacking all of it will say how. */
	if (!tells && likeness != SURELY_A_PROFILE && likeness != LIKE_AN_ARCHIVE)
		return MAYBE_A_PROFILE;
	if (!job_ok(&judging))
		job_fail(job, judging.error.code, "%s", judging.error.message);
	return likeness;
}
