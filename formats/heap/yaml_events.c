/* Wraps libyaml's event parser, and turns its errors into messages that name the line. */
#include "formats/heap/yaml_events.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <strings.h>

#include "src/base/number.h"

static bool is_blank(struct text text)
{
	for (size_t i = 0; i < text.len; i++)
		if (!text.at[i] || !strchr(" \t\r\n", text.at[i]))
			return false;
	return true;
}

/* Returns the source from a given line on. libyaml's own index counts characters, not bytes. */
static struct text from_line(struct text source, size_t line)
{
	while (line-- && source.len)
		source = text_from(source,
				   text_find(text_slice(source, 0, source.len - 1), '\n') + 1);
	return source;
}

/* Whether this is the input's last line and lacks a line break, or only blanks are left. */
static bool ends_at(const struct events *e, size_t line)
{
	struct text rest = from_line(e->source, line);

	return is_blank(rest) || text_find(rest, '\n') == rest.len;
}

static bool fail_at(struct events *e, size_t line, const char *cause)
{
	bool cut = ends_at(e, line);

	return job_fail(e->job, cut ? PGO_ERR_TRUNCATED : PGO_ERR_MALFORMED, "line %zu: %s: %s",
			line + 1, cut ? "cut short" : "damaged", cause);
}

bool events_fail(struct events *e, const char *format, ...)
{
	char cause[sizeof e->job->error.message];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(cause, sizeof cause, format, arguments);
	va_end(arguments);
	return job_ok(e->job) && fail_at(e, e->event.start_mark.line, cause);
}

static bool report_problem(struct events *e)
{
	const yaml_parser_t *parser = &e->parser;
	struct text line = from_line(e->source, parser->problem_mark.line);

	if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
		return job_no_memory(e->job);
	if (parser->error == YAML_READER_ERROR)
		return job_fail(e->job, PGO_ERR_MALFORMED, "byte %zu: not UTF-8 text: %s",
				parser->problem_offset, parser->problem);
	while (text_starts_with(line, TEXT(" ")))
		line = text_from(line, 1);
	if (text_starts_with(line, TEXT("\t")))
		return job_fail(e->job, PGO_ERR_MALFORMED,
				"line %zu: it is indented with a tab; YAML needs spaces",
				parser->problem_mark.line + 1);
	return fail_at(e, parser->problem_mark.line, parser->problem);
}

bool events_advance(struct events *e)
{
	yaml_event_delete(&e->event);
	if (!job_ok(e->job) || (++e->count % 4096 == 0 &&
				!job_step(e->job, "Reading YAML", e->parser.offset, e->source.len)))
		return false;
	if (!yaml_parser_parse(&e->parser, &e->event))
		return report_problem(e);
	return e->event.type != YAML_ALIAS_EVENT ||
	       job_fail(e->job, PGO_ERR_UNSUPPORTED, "line %zu: YAML aliases are not read",
			e->event.start_mark.line + 1);
}

bool events_open(struct events *e, struct text source, struct job *job)
{
	*e = (struct events){ .source = source, .job = job };
	if (!yaml_parser_initialize(&e->parser))
		return job_no_memory(job);
	yaml_parser_set_input_string(&e->parser, (const unsigned char *)source.at, source.len);
	return events_advance(e);
}

void events_close(struct events *e)
{
	yaml_event_delete(&e->event);
	yaml_parser_delete(&e->parser);
}

static bool skip(struct events *e, yaml_event_type_t type)
{
	return e->event.type == type && events_advance(e);
}

bool events_skip_blank(struct events *e)
{
	return e->event.type == YAML_SCALAR_EVENT && !e->event.data.scalar.length &&
	       events_advance(e);
}

bool events_item(struct events *e)
{
	return !skip(e, YAML_SEQUENCE_END_EVENT) && job_ok(e->job);
}

bool events_list(struct events *e)
{
	if (events_skip_blank(e))
		return false;
	if (!skip(e, YAML_SEQUENCE_START_EVENT))
		return events_fail(e, "a list should follow");
	return events_item(e);
}

bool events_key(struct events *e, struct mapping *mapping)
{
	if (!mapping->seen && !skip(e, YAML_MAPPING_START_EVENT))
		return events_fail(e, "keys such as %s should follow", mapping->keys[0]);
	if (e->event.type == YAML_MAPPING_END_EVENT) {
		uint32_t missing = mapping->required & ~mapping->seen;

		if (missing)
			events_fail(e, "%s is missing", mapping->keys[__builtin_ctz(missing)]);
		events_advance(e);
		return false;
	}

	struct text key = events_peek_text(e);

	for (mapping->key = 0; mapping->key < mapping->key_count; mapping->key++) {
		if (!text_equal(key, text_of(mapping->keys[mapping->key])))
			continue;
		if (mapping->seen >> mapping->key & 1)
			return events_fail(e, "%s is given twice", key.at);
		mapping->seen |= UINT32_C(1) << mapping->key;
		return events_advance(e);
	}
	return events_fail(e, "the key \"%.*s\" is not known here", TEXT_ARG(key));
}

struct text events_peek_text(struct events *e)
{
	/* Only quotes tell an empty text from a value that was left out. */
	if (e->event.type == YAML_SCALAR_EVENT &&
	    (e->event.data.scalar.length || e->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE))
		return (struct text){ (const char *)e->event.data.scalar.value,
				      e->event.data.scalar.length };
	events_fail(e, "a word or a number should follow");
	return TEXT("");
}

uint64_t events_number(struct events *e, uint64_t largest)
{
	struct text text = events_peek_text(e);
	char *end;

	errno = 0;

	uint64_t value = strtoull(text.at, &end, 0);

	if (*text.at < '0' || *text.at > '9' || end != text.at + text.len || errno ||
	    value > largest)
		events_fail(e, "\"%.*s\" is not a number from 0 to %" PRIu64, TEXT_ARG(text),
			    largest);
	return events_advance(e) ? value : 0;
}

/* LLVM takes all the spellings of YAML 1.1. */
bool events_flag(struct events *e)
{
	static const char *const words[][2] = {
		{ "false", "true" }, { "no", "yes" }, { "n", "y" }, { "off", "on" }
	};
	struct text text = events_peek_text(e);
	bool is_false = false, value = false;

	for (size_t i = 0; i < COUNT_OF(words); i++) {
		is_false |= !strcasecmp(text.at, words[i][0]);
		value |= !strcasecmp(text.at, words[i][1]);
	}
	if (!value && !is_false)
		events_fail(e, "\"%.*s\" is neither true nor false", TEXT_ARG(text));
	return events_advance(e) && value;
}
