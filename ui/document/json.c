/* Writes JSON values through yajl. */
#include "ui/document/json.h"

#include <inttypes.h>
#include <yajl/yajl_gen.h>

#include "src/base/escape.h"
#include "src/base/vec.h"

struct json {
	yajl_gen generator;
	struct buffer scratch;
	bool failed;
};

/* yajl leaves DEL and the C1 controls as they are, and a terminal may obey them. */
static void print(void *stream, const char *bytes, size_t len)
{
	for (size_t i = 0; i < len; i++) {
		unsigned char byte = (unsigned char)bytes[i];

		if (byte == 0xc2 && i + 1 < len && (unsigned char)bytes[i + 1] < 0xa0)
			fprintf(stream, "\\u%04x", (unsigned char)bytes[++i]);
		else if (byte == 0x7f)
			fputs("\\u007f", stream);
		else
			putc_unlocked(byte, stream);
	}
}

struct json *json_open(FILE *stream, struct job *job)
{
	struct json *json = array_new(1, sizeof *json);

	if (!json || !(json->generator = yajl_gen_alloc(NULL))) {
		free(json);
		job_no_memory(job);
		return NULL;
	}
	yajl_gen_config(json->generator, yajl_gen_print_callback, print, stream);
	return json;
}

bool json_close(struct json *json, struct job *job)
{
	if (buffer_ok(&json->scratch, job) && json->failed)
		job_fail(job, PGO_ERR_IO, "the report cannot be written as JSON");
	yajl_gen_free(json->generator);
	buffer_free(&json->scratch);
	free(json);
	return job_ok(job);
}

static void check(struct json *json, yajl_gen_status status)
{
	json->failed |= status != yajl_gen_status_ok;
}

static void add_string(struct json *json, struct text text)
{
	check(json, yajl_gen_string(json->generator, (const unsigned char *)text.at, text.len));
}

void json_key(struct json *json, const char *key)
{
	if (key)
		add_string(json, text_of(key));
}

void json_begin_object(struct json *json, const char *key)
{
	json_key(json, key);
	check(json, yajl_gen_map_open(json->generator));
}

void json_end_object(struct json *json)
{
	check(json, yajl_gen_map_close(json->generator));
}

void json_begin_list(struct json *json, const char *key)
{
	json_key(json, key);
	check(json, yajl_gen_array_open(json->generator));
}

void json_end_list(struct json *json)
{
	check(json, yajl_gen_array_close(json->generator));
}

void json_bool(struct json *json, const char *key, bool value)
{
	json_key(json, key);
	check(json, yajl_gen_bool(json->generator, value));
}

void json_literal(struct json *json, const char *key, struct text text)
{
	json_key(json, key);
	check(json, yajl_gen_number(json->generator, text.at, text.len));
}

void json_count(struct json *json, const char *key, uint64_t value)
{
	json->scratch.len = 0;
	buffer_decimal(&json->scratch, value);
	json_literal(json, key, buffer_text(&json->scratch));
}

void json_integer(struct json *json, const char *key, int64_t value)
{
	json_key(json, key);
	check(json, yajl_gen_integer(json->generator, value));
}

void json_hex(struct json *json, const char *key, uint64_t value)
{
	char digits[32];

	snprintf(digits, sizeof digits, "0x%016" PRIx64, value);
	json_text(json, key, text_of(digits));
}

void json_text(struct json *json, const char *key, struct text text)
{
	json_key(json, key);
	if (!text.at) {
		check(json, yajl_gen_null(json->generator));
		return;
	}
	json->scratch.len = 0;
	escape_bytes(&json->scratch, text, false);
	add_string(json, buffer_text(&json->scratch));
}
