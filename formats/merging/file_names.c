/* Reduces file names to patterns, such as "code-#.profclangr", and compares those. */
#include "formats/merging/file_names.h"

#include <ctype.h>
#include <limits.h>

#include "formats/lines.h"

enum pattern_kind {
	BY_EXTENSION,
	BY_NUMBERS,     /* run-1 and run-22 */
	BY_LAST_LETTER, /* a.txt and b.txt */
	PATTERN_KINDS,
};

struct pattern {
	char at[NAME_MAX + 2];
	size_t len; /* 0 if the name has no pattern of this kind */
};

static struct text base_name(const char *path)
{
	const char *slash = strrchr(path, '/');

	return text_of(slash ? slash + 1 : path);
}

static bool is_one_of(struct text word, const char *const *words)
{
	for (; *words; words++)
		if (text_equal(word, text_of(*words)))
			return true;
	return false;
}

bool is_housekeeping(const char *path)
{
	struct text name = base_name(path);

	return (text_starts_with(name, TEXT(".pgoview-")) &&
		name.len == strlen(".pgoview-XXXXXX")) ||
	       text_starts_with(name, TEXT("._")) || text_equal(name, TEXT("lost+found"));
}

/* The result is empty, and at the name's end, if there is none. */
static struct text extension_of(struct text name)
{
	static const char *const packed[] = { "gz", "xz", "zst", "bz2", "lz4", "lz", NULL };
	uint64_t number;

	for (struct text rest = name;;) {
		size_t dot = text_find_last(rest, '.');

		if (dot == rest.len)
			return text_from(rest, rest.len);

		struct text extension = text_from(rest, dot + 1);

		if (!is_one_of(extension, packed) && !parse_decimal(extension, &number))
			return extension;
		rest.len = dot;
	}
}

bool has_profile_extension(const char *path)
{
	static const char *const usual[] = { "profraw",    "profdata", "proftext",   "proflite",
					     "prof",       "afdo",     "profclangr", "profclangd",
					     "memprofraw", NULL };

	return is_one_of(extension_of(base_name(path)), usual);
}

static struct pattern pattern_of(const char *path, enum pattern_kind kind)
{
	struct text name = base_name(path);
	struct pattern pattern = { { (char)('0' + kind) }, 1 };

	name = text_from(name, saturating_subtract(name.len, NAME_MAX));

	struct text extension = extension_of(name);
	size_t stem = (size_t)(extension.at - name.at) - (extension.len > 0);

	if (kind == BY_EXTENSION)
		name = extension;
	for (size_t i = 0; i < name.len; i++) {
		bool varies = kind == BY_NUMBERS ? isdigit((uint8_t)name.at[i])
						 : kind == BY_LAST_LETTER && i + 1 == stem;

		/* No name holds a slash, so that stands for what varies. */
		if (!varies || pattern.at[pattern.len - 1] != '/')
			pattern.at[pattern.len++] = (char)(varies ? '/' : name.at[i]);
	}
	pattern.len = name.len ? pattern.len : 0;
	return pattern;
}

static bool has_pattern(const struct neighbours *neighbours, const struct pattern *pattern)
{
	return names_find_text(&neighbours->patterns, (struct text){ pattern->at, pattern->len }) !=
	       NONE;
}

bool neighbours_add(struct neighbours *neighbours, const char *path, struct job *job)
{
	for (enum pattern_kind kind = 0; kind < PATTERN_KINDS; kind++) {
		struct pattern pattern = pattern_of(path, kind);

		if (!pattern.len || has_pattern(neighbours, &pattern))
			continue;

		struct text copy =
			arena_copy(&neighbours->arena, (struct text){ pattern.at, pattern.len });

		if (!copy.at)
			return job_no_memory(job);
		if (names_intern(&neighbours->patterns, copy, job) == NONE)
			return false;
	}
	return true;
}

enum resemblance neighbours_resemblance(const struct neighbours *neighbours, const char *path)
{
	static const char *const common[] = { "txt", "text", "log", "out", "yaml", "yml", NULL };
	bool shared[PATTERN_KINDS];

	for (enum pattern_kind kind = 0; kind < PATTERN_KINDS; kind++) {
		struct pattern pattern = pattern_of(path, kind);

		shared[kind] = has_pattern(neighbours, &pattern);
	}
	if (shared[BY_NUMBERS] || shared[BY_LAST_LETTER])
		return NAMED_ALIKE;
	if (!shared[BY_EXTENSION])
		return NAMED_OTHERWISE;
	return is_one_of(extension_of(base_name(path)), common) ? SAME_COMMON_EXTENSION
								: NAMED_ALIKE;
}

void neighbours_free(struct neighbours *neighbours)
{
	names_free(&neighbours->patterns);
	arena_free(&neighbours->arena);
}

bool fail_about_file(struct job *job, const char *path, const struct pgo_error *cause)
{
	const size_t longest = 160;
	struct pgo_error copy = *cause; /* it may be the job's own */
	size_t len = path ? strlen(path) : 0;

	job->error = (struct pgo_error){ 0 };
	if (!path || copy.code == PGO_ERR_CANCELLED)
		return job_fail(job, copy.code, "%s", copy.message);
	return job_fail(job, copy.code, "%s%s: %s", len > longest ? "..." : "",
			path + saturating_subtract(len, longest), copy.message);
}
