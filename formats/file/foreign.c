/* Identifies archives, executables and other tools' files by their magic or their structure. */
#include "formats/file/foreign.h"

#include <ctype.h>

#include "formats/file/members.h"
#include "formats/file/unpack.h"
#include "src/base/cursor.h"

#define PROGRAM(kind) \
	kind ", not a profile; run it to make one, and then name it with --binary if need be"
#define ARCHIVE(kind) kind " archive; extract it, then open a profile in it or its directory"
#define PERF_DATA \
	"a perf.data recording, not a profile; convert it with `llvm-profgen --binary PROGRAM " \
	"--perfdata FILE --output PROFILE`"
#define MAGIC(literal) literal, sizeof(literal) - 1

/* A text profile can start with any function's name, so no magic here may look like one. */
static const struct signature {
	size_t offset;
	const char *magic;
	size_t len;
	const char *description;
} signatures[] = {
	{ 0, MAGIC("7z\xbc\xaf\x27\x1c"), ARCHIVE("a 7-Zip") },
	{ 0, MAGIC("Rar!\x1a\7"), ARCHIVE("a RAR") },
	{ 0, MAGIC("!<arch>\n"), ARCHIVE("an ar") },
	{ 0, MAGIC("PERFILE2h\0"), PERF_DATA },
	{ 0, MAGIC("PERFILE2\x10\0"), PERF_DATA },
	{ 0, MAGIC("\177ELF"), PROGRAM("an ELF executable or object file") },
	{ 1, MAGIC("\xfa\xed\xfe"), PROGRAM("a Mach-O executable or object file") },
	{ 0, MAGIC("\xca\xfe\xba\xbe"), PROGRAM("a Mach-O executable") },
	{ 0, MAGIC("MZ\x90\0"), PROGRAM("a Windows executable") },
	{ 0, MAGIC("MZx\0"), PROGRAM("a Windows executable") },
	{ 0, MAGIC("\0asm"), PROGRAM("a WebAssembly executable") },
	{ 0, MAGIC("BC\xc0\xde"), "LLVM bitcode, not a profile; link and run it to make one" },
	{ 0, MAGIC("version https://git-lfs."),
	  "a Git LFS pointer, not the profile itself; fetch that with `git lfs pull`" },
};

/* Detect UTF-16 without a byte-order mark, which has ASCII and zeros in alternate bytes. */
static bool is_wide_text(struct text bytes, size_t low_byte)
{
	size_t len = MIN(bytes.len, 16);

	for (size_t i = 0; i < len; i++)
		if (i % 2 == low_byte ? (signed char)bytes.at[i] < '\t' : bytes.at[i] != 0)
			return false;
	return len >= 8;
}

const char *describe_wide_text(struct text bytes)
{
	if (text_starts_with(bytes, TEXT("\xff\xfe")) || text_starts_with(bytes, TEXT("\xfe\xff")))
		return "text in UTF-16; convert it with `iconv -f UTF-16 -t UTF-8`";
	if (is_wide_text(bytes, 0))
		return "text in UTF-16; convert it with `iconv -f UTF-16LE -t UTF-8`";
	if (is_wide_text(bytes, 1))
		return "text in UTF-16; convert it with `iconv -f UTF-16BE -t UTF-8`";
	return NULL;
}

/* GCC's AutoFDO profiles have the magic of .gcda too, but zero in place of its time stamp. */
static bool is_gcov_file(struct text bytes)
{
	return (text_starts_with(bytes, TEXT("adcg")) || text_starts_with(bytes, TEXT("oncg"))) &&
	       bytes.len >= 12 && bytes.at[4] == '*' && load_le32(bytes.at + 8);
}

/* pprof has no magic. It is a protobuf message whose string table starts with an empty string. */
static bool is_pprof(struct text bytes)
{
	enum {
		VARINT = 0,
		DELIMITED = 2,
		STRING_TABLE = 6,
		LAST_FIELD = 15
	};
	struct job job = { 0 };
	struct cursor c = cursor_over(bytes, "", &job);

	while (cursor_left(&c) && cursor_ok(&c)) {
		unsigned key = cursor_u8(&c), field = key >> 3, type = key & 7;
		uint64_t value = cursor_uleb(&c);

		if (!field || field > LAST_FIELD || (type != VARINT && type != DELIMITED))
			return false;
		if (field == STRING_TABLE)
			return type == DELIMITED && !value && cursor_ok(&c);
		if (type == DELIMITED)
			cursor_bytes(&c, value);
	}
	return false;
}

const char *describe_foreign(struct text bytes)
{
	if (is_compressed(bytes))
		return "compressed twice; unpack it once first";
	if (is_archive(bytes))
		return "an archive, not a profile";
	for (const struct signature *s = signatures; s < signatures + COUNT_OF(signatures); s++)
		if (bytes.len > s->offset && text_starts_with(text_from(bytes, s->offset),
							      (struct text){ s->magic, s->len }))
			return s->description;
	if (describe_wide_text(bytes))
		return describe_wide_text(bytes);
	if (is_gcov_file(bytes))
		return "a .gcda or .gcno file of gcov, not an LLVM profile; read it with gcov or "
		       "`llvm-cov gcov`, or build with `clang -fprofile-generate`";
	if (is_pprof(bytes))
		return "a pprof file, not an LLVM profile; open it with `go tool pprof`";
	return NULL;
}

/* BOLT's text starts with a word for its mode, or else with a branch: a flag, a name and an offset
 * for each end, and then two counts. */
static bool is_bolt_data(struct text bytes)
{
	enum {
		BRANCH_FIELDS = 8
	};
	struct text line = text_slice(bytes, 0, text_find(bytes, '\n'));
	size_t fields = 1;

	if (text_starts_with(line, TEXT("boltedcollection")) ||
	    text_starts_with(line, TEXT("no_lbr")))
		return true;
	for (size_t i = 0; i < line.len; i++)
		fields += line.at[i] == ' ' && (!i || line.at[i - 1] != '\\');
	return fields == BRANCH_FIELDS && line.at[0] >= '0' && line.at[0] <= '2' &&
	       line.at[1] == ' ' && isdigit((uint8_t)line.at[text_find_last(line, ' ') - 1]);
}

const char *describe_unknown(struct text bytes)
{
	bool is_text = text_find(bytes, '\0') == bytes.len;

	if (is_text && text_find_text(bytes, TEXT("\033[")) < bytes.len)
		return "not a profile: it holds a terminal's colour codes; remove them, or save it "
		       "again without colour";
	if (is_text && text_find(bytes, '\r') < bytes.len && text_find(bytes, '\n') == bytes.len)
		return "not a profile: its lines end in CR alone; convert it with `tr '\\r' '\\n'`";
	if (is_text && is_bolt_data(bytes))
		return "not a profile for a compiler, but BOLT's .fdata; give it to `llvm-bolt "
		       "-data`, or convert the recording with llvm-profgen instead";
	return "not a profile: it starts like none of LLVM's counter, sample or heap formats";
}
