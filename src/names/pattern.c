/* Compiles patterns with PCRE2, and matches them against a profile's names on all cores. */
#include "src/names/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <wctype.h>

#include "src/base/bitset.h"
#include "src/base/parallel.h"
#include "src/names/symbols/bytes.h"
#include "src/names/symbols/shorten.h"

enum {
	NAMES_PER_PART = 8192, /* whole words of the bitset, so that threads share none */
	NAMES_PER_STEP = 64,
	MOST_BACKTRACKS = 1000000, /* for one name: a few milliseconds */
	MOST_HEAP_KIB = 32 << 10,
};

/* Matching bytes is quicker than matching UTF-8, and gives the same result if both the pattern and
 * the name are ASCII. So a pattern is compiled in both ways, where it can be. */
enum encoding {
	BYTES,
	UTF8,
	ENCODINGS,
};

struct pattern {
	struct program {
		pcre2_code *code; /* NULL for at most one of the encodings */
		bool is_machine_code;
	} programs[ENCODINGS];
	pcre2_match_context *limits;
	pcre2_match_data *found[MOST_WORKERS];
	char problem[120];
	uint64_t guid; /* of the source, taken as a raw name */
	size_t source_len;
	char source[];
};

static bool is_ascii(struct text text)
{
	uint64_t bits = 0;
	size_t at = 0;

	for (; at + sizeof bits <= text.len; at += sizeof bits)
		bits |= load_le64(text.at + at);
	for (; at < text.len; at++)
		bits |= (unsigned char)text.at[at];
	return !(bits & UINT64_MAX / 0xff * 0x80);
}

static bool is_utf8(struct text text)
{
	unsigned code_point;

	for (size_t len; text.len && (len = text_decode(text, &code_point));)
		text = text_from(text, len);
	return !text.len;
}

/* The capital in an escape such as \S or \x{E9} does not count. */
static bool has_capital(struct text source, bool literal)
{
	for (size_t at = 0, len; at < source.len; at += MAX(len, 1)) {
		unsigned code_point = 0;

		len = text_decode(text_from(source, at), &code_point);
		if (len && iswupper(code_point))
			return true;
		if (!literal && has_at(source, at, TEXT("\\x{")))
			len = text_find(text_from(source, at), '}');
		else if (!literal && code_point == '\\' && byte_at(source, at + 1) < 0x80)
			len++;
	}
	return false;
}

/* Returns PCRE2's error, or 0. */
static int compile_program(struct pattern *pattern, enum encoding encoding, uint32_t options)
{
	struct program *program = &pattern->programs[encoding];
	size_t machine_code = 0;
	PCRE2_SIZE offset;
	int error;

	program->code = pcre2_compile((PCRE2_SPTR)pattern->source, pattern->source_len, options,
				      &error, &offset, NULL);
	if (!program->code)
		return error;
	/* If the system forbids JIT compilation, PCRE2 interprets the pattern instead. */
	pcre2_jit_compile(program->code, PCRE2_JIT_COMPLETE);
	pcre2_pattern_info(program->code, PCRE2_INFO_JITSIZE, &machine_code);
	program->is_machine_code = machine_code && !strstr(pattern->source, "(*");
	return 0;
}

static bool compile(struct pattern *pattern, bool literal)
{
	struct text source = { pattern->source, pattern->source_len };
	uint32_t options =
		(has_capital(source, literal) ? 0 : PCRE2_CASELESS) | (literal ? PCRE2_LITERAL : 0);
	uint32_t unicode = PCRE2_UTF | PCRE2_MATCH_INVALID_UTF |
			   (literal ? 0 : PCRE2_UCP | PCRE2_NEVER_BACKSLASH_C);
	bool valid = is_utf8(source);
	int error = valid ? compile_program(pattern, UTF8, options | unicode) : 0;

	if (error != PCRE2_ERROR_HEAP_FAILED && (!valid || is_ascii(source))) {
		int bytes_error = compile_program(pattern, BYTES, options);

		error = !error || bytes_error == PCRE2_ERROR_HEAP_FAILED ? bytes_error : error;
	}
	if (error == PCRE2_ERROR_HEAP_FAILED)
		return false;
	if (pattern->programs[BYTES].code || pattern->programs[UTF8].code)
		return true;
	if (literal)
		return false;
	pcre2_get_error_message(error, (PCRE2_UCHAR *)pattern->problem, sizeof pattern->problem);
	return compile(pattern, true);
}

static bool prepare(struct pattern *pattern)
{
	pattern->limits = pcre2_match_context_create(NULL);
	if (!pattern->limits || !compile(pattern, false))
		return false;
	pcre2_set_match_limit(pattern->limits, MOST_BACKTRACKS);
	pcre2_set_heap_limit(pattern->limits, MOST_HEAP_KIB);
	for (size_t i = 0; i < MOST_WORKERS; i++) {
		pattern->found[i] = pcre2_match_data_create(1, NULL);
		if (!pattern->found[i])
			return false;
	}
	return true;
}

struct pattern *pattern_new(const char *source, struct job *job)
{
	size_t len = strlen(source);
	struct pattern *pattern = calloc(1, sizeof *pattern + len + 1);

	if (pattern) {
		memcpy(pattern->source, source, len + 1);
		pattern->source_len = len;
		pattern->guid = guid_of(text_of(source));
		if (prepare(pattern))
			return pattern;
	}
	if (pattern && *pattern->problem && len > UINT16_MAX / 4)
		job_fail(job, PGO_ERR_LIMIT, "the pattern is too long");
	else
		job_no_memory(job);
	pattern_free(pattern);
	return NULL;
}

void pattern_free(struct pattern *pattern)
{
	if (!pattern)
		return;
	for (size_t i = 0; i < MOST_WORKERS; i++)
		pcre2_match_data_free(pattern->found[i]);
	for (size_t i = 0; i < ENCODINGS; i++)
		pcre2_code_free(pattern->programs[i].code);
	pcre2_match_context_free(pattern->limits);
	free(pattern);
}

const char *pattern_problem(const struct pattern *pattern)
{
	return *pattern->problem ? pattern->problem : NULL;
}

/* A name that is not valid UTF-8 is matched as bytes if it can be, so that a dot matches any. */
static const struct program *program_for(const struct pattern *pattern, struct text text)
{
	const struct program *programs = pattern->programs;
	bool bytes = !programs[UTF8].code ||
		     (programs[BYTES].code && (is_ascii(text) || !is_utf8(text)));

	return &programs[bytes ? BYTES : UTF8];
}

/* Returns PCRE2's result. pcre2_jit_match() does not validate its subject, so it is not used for a
 * pattern that may have switched UTF-8 on by itself, with (*UTF). */
static int match(const struct pattern *pattern, struct text text, size_t worker)
{
	if (!text.at)
		text = TEXT("");

	PCRE2_SPTR subject = (PCRE2_SPTR)text.at;
	const struct program *program = program_for(pattern, text);
	pcre2_match_data *found = pattern->found[worker];
	int result = PCRE2_ERROR_JIT_STACKLIMIT;

	if (program->is_machine_code)
		result = pcre2_jit_match(program->code, subject, text.len, 0, 0, found,
					 pattern->limits);
	if (result == PCRE2_ERROR_JIT_STACKLIMIT)
		result = pcre2_match(program->code, subject, text.len, 0, PCRE2_NO_JIT, found,
				     pattern->limits);
	if (result <= PCRE2_ERROR_UTF8_ERR1 && result >= PCRE2_ERROR_UTF8_ERR21)
		return PCRE2_ERROR_NOMATCH;
	return result;
}

static bool is_continuation(int byte)
{
	return (byte & 0xc0) == 0x80;
}

bool pattern_find(struct pattern *pattern, struct text text, size_t *from, size_t *to)
{
	if (match(pattern, text, 0) < 0)
		return false;

	const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(pattern->found[0]);

	*from = MIN(ends[0], ends[1]);
	*to = skip_while(text, ends[1], is_continuation);
	while (*from && is_continuation(byte_at(text, *from)))
		--*from;
	return true;
}

struct matching {
	const struct pattern *pattern;
	struct catalog *catalog;
	enum name_form form;
	uint64_t *matches;
};

static bool is_whole_raw_name(const struct pattern *pattern, const struct names *names, name_id id)
{
	struct text raw = names_text(names, id);

	return raw.at ? text_equal(raw, (struct text){ pattern->source, pattern->source_len })
		      : names_guid(names, id) == pattern->guid;
}

/* Key::fmt and Debug::fmt also find <Key as Debug>::fmt. */
static int match_name(const struct matching *matching, name_id id, size_t worker,
		      struct buffer *scratch)
{
	struct text shown = catalog_display(matching->catalog, id, matching->form);
	int result = match(matching->pattern, shown, worker);

	if (matching->form != NAME_SHORT)
		return result;
	for (enum impl_part kept = 0; result == PCRE2_ERROR_NOMATCH && kept < IMPL_PARTS; kept++) {
		struct text reduced = with_impls_reduced(shown, kept, scratch);

		if (scratch->failed)
			return PCRE2_ERROR_NOMEMORY;
		if (!reduced.at)
			break;
		result = match(matching->pattern, reduced, worker);
	}
	return result;
}

static bool match_range(const struct task *task, struct buffer *scratch)
{
	const struct matching *matching = task->context;
	const struct names *names = catalog_names(matching->catalog);
	size_t first = task->part * NAMES_PER_PART;
	size_t end = MIN(first + NAMES_PER_PART, names_count(names));

	for (name_id id = (name_id)first; id < end; id++) {
		int result = match_name(matching, id, task->worker, scratch);

		if (result >= 0 || is_whole_raw_name(matching->pattern, names, id))
			bitset_add(matching->matches, id);
		else if (result == PCRE2_ERROR_NOMEMORY)
			return job_no_memory(task->job);
		else if (result != PCRE2_ERROR_NOMATCH)
			return job_fail(task->job, PGO_ERR_LIMIT,
					"the pattern backtracks too much; make it simpler");
		if (id % NAMES_PER_STEP == NAMES_PER_STEP - 1 && !job_step(task->job, NULL, 0, 0))
			return false;
	}
	return true;
}

static bool match_part(const struct task *task)
{
	struct buffer scratch = { 0 };
	bool ok = match_range(task, &scratch);

	buffer_free(&scratch);
	return ok;
}

uint64_t *pattern_match_names(struct pattern *pattern, struct catalog *catalog, enum name_form form,
			      struct job *job)
{
	size_t count = names_count(catalog_names(catalog));
	struct matching matching = { pattern, catalog, form, bitset_new(count) };

	if ((matching.matches || job_no_memory(job)) && catalog_fill(catalog, form, job) &&
	    parallel_run(howmany(count, NAMES_PER_PART), match_part, &matching, "Matching names",
			 job))
		return matching.matches;
	free(matching.matches);
	return NULL;
}
