/* Parses and lays out the strings, cold hashes and sampled symbols of a data-access profile. */
#include "formats/heap/data_access.h"

#include <inttypes.h>

#include "formats/counters/name_blob.h"
#include "formats/packed.h"

struct data_reader {
	struct heap_builder *builder;
	VEC(name_id) strings; /* the strings that records refer to by index */
};

/* The cold symbols follow the strings that have an index. */
static bool read_strings(struct data_reader *r, struct input *input, struct cursor *c)
{
	uint64_t indexed = cursor_u64(c), cold = cursor_u64(c), size = cursor_u64(c);
	struct cursor blob = cursor_take(c, size, c->part);
	struct names listed = { 0 };

	cursor_pad8(c, size);
	if (read_name_blob(input, &blob, &listed) &&
	    saturating_add(indexed, cold) != names_count(&listed))
		cursor_fail(&blob, PGO_ERR_MALFORMED,
			    "damaged: its %zu strings are not as many as it declares",
			    names_count(&listed));
	for (name_id i = 0; i < names_count(&listed) && cursor_ok(c); i++) {
		name_id id = heap_add_data_string(r->builder, names_text(&listed, i));

		if (i >= indexed)
			heap_add_data_symbol(r->builder, (struct data_symbol){ .name = id }, true);
		else if (!vec_push(&r->strings, id))
			job_no_memory(c->job);
		job_tick(c->job, "Reading symbols", i, names_count(&listed));
	}
	names_free(&listed);
	return cursor_ok(c);
}

static name_id string_at(const struct data_reader *r, struct cursor *c, uint64_t index)
{
	if (index < r->strings.len)
		return r->strings.at[index];
	cursor_fail(c, PGO_ERR_MALFORMED, "damaged: there is no string %" PRIu64, index);
	return NONE;
}

static bool read_symbol(struct data_reader *r, struct cursor *c)
{
	uint64_t id = cursor_u64(c);
	struct data_symbol symbol = { .name = NONE, .hash = id };

	if (!cursor_u8(c))
		symbol = (struct data_symbol){ .name = string_at(r, c, id) };
	symbol.accesses = cursor_u64(c);
	for (size_t left = cursor_count(c, 12, "locations"); left; left--) {
		struct data_place place = { .file = string_at(r, c, cursor_u64(c)) };

		place.line = cursor_u32(c);
		if (!vec_push(&r->builder->profile->heap.data.places, place))
			return job_no_memory(c->job);
		symbol.place_count++;
	}
	return heap_add_data_symbol(r->builder, symbol, false);
}

bool read_data_access(struct input *input, struct cursor *c, struct heap_builder *builder)
{
	struct data_reader r = { builder };
	bool ok = read_strings(&r, input, c);

	for (size_t left = cursor_count(c, 8, "hashes"); ok && left; left--)
		ok = heap_add_data_symbol(builder, (struct data_symbol){ NONE, cursor_u64(c) },
					  true);
	for (size_t left = cursor_count(c, 25, "symbols"); ok && left; left--)
		ok = read_symbol(&r, c);
	vec_free(&r.strings);
	return cursor_ok(c);
}

static void join(struct buffer *plain, struct text string, struct output *output)
{
	if (!string.len || text_find(string, NAME_SEPARATOR) < string.len)
		job_fail(output->job, PGO_ERR_UNSUPPORTED,
			 "the name of a data symbol or its file is empty or has the byte \\x01, "
			 "which an indexed profile cannot hold; text can");
	buffer_add(plain, string);
	buffer_byte(plain, NAME_SEPARATOR);
}

static void write_strings(struct output *output)
{
	const struct data_access *data = &output->profile->heap.data;
	struct buffer *out = &output->bytes, plain = { 0 };

	for (name_id id = 0; id < names_count(&data->strings); id++)
		join(&plain, names_text(&data->strings, id), output);
	for (size_t i = 0; i < data->cold.len; i++)
		if (data->cold.at[i].name != NONE)
			join(&plain, names_text(&data->strings, data->cold.at[i].name), output);
	buffer_le(out, names_count(&data->strings), 8);
	buffer_le(out, count_cold_names(data), 8);
	buffer_le(out, 0, 8);

	uint64_t start = buffer_position(out);

	if (buffer_ok(&plain, output->job) && plain.len)
		write_packed(out, text_slice(buffer_text(&plain), 0, plain.len - 1));
	buffer_patch_le(out, start - 8, buffer_position(out) - start, 8);
	buffer_repeat(out, 0, (start - buffer_position(out)) % 8);
	buffer_free(&plain);
}

bool write_data_access(struct output *output)
{
	const struct data_access *data = &output->profile->heap.data;
	struct buffer *out = &output->bytes;

	write_strings(output);
	buffer_le(out, data->cold.len - count_cold_names(data), 8);
	for (size_t i = 0; i < data->cold.len; i++)
		if (data->cold.at[i].name == NONE)
			buffer_le(out, data->cold.at[i].hash, 8);
	buffer_le(out, data->sampled.len, 8);
	for (size_t i = 0; i < data->sampled.len; i++) {
		const struct data_symbol *symbol = &data->sampled.at[i];

		buffer_le(out, symbol->name == NONE ? symbol->hash : symbol->name, 8);
		buffer_byte(out, symbol->name == NONE);
		buffer_le(out, symbol->accesses, 8);
		buffer_le(out, symbol->place_count, 8);
		for (size_t j = 0; j < symbol->place_count; j++) {
			buffer_le(out, data->places.at[symbol->first_place + j].file, 8);
			buffer_le(out, data->places.at[symbol->first_place + j].line, 4);
		}
	}
	return buffer_ok(out, output->job) && job_ok(output->job);
}
