/* A JSON writer. Pass a NULL key for a value in a list. json_close() reports any failure. */
#ifndef PGO_UI_DOCUMENT_JSON_H
#define PGO_UI_DOCUMENT_JSON_H

#include <stdio.h>

#include "src/base/job.h"
#include "src/base/text.h"

struct json;

struct json *json_open(FILE *stream, struct job *job);
bool json_close(struct json *json, struct job *job);

void json_begin_object(struct json *json, const char *key);
void json_end_object(struct json *json);
void json_begin_list(struct json *json, const char *key);
void json_end_list(struct json *json);

/* Writes a key alone, for a value that follows with a NULL key. */
void json_key(struct json *json, const char *key);
void json_bool(struct json *json, const char *key, bool value);
void json_count(struct json *json, const char *key, uint64_t value);
void json_integer(struct json *json, const char *key, int64_t value);
/* Writes a number, true or false that is already spelled out. */
void json_literal(struct json *json, const char *key, struct text text);
/* Writes a string of 0x and 16 digits. */
void json_hex(struct json *json, const char *key, uint64_t value);
/* Writes null if `at` is NULL. Bytes that are not UTF-8 become the text \xNN. */
void json_text(struct json *json, const char *key, struct text text);

#endif
