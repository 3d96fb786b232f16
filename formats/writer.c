/* Records what an export loses, as a note or an error, and keeps text exports recognisable. */
#include "formats/writer.h"

#include "formats/file/foreign.h"
#include "src/base/bitset.h"

bool output_takes(const struct output *output, enum data_id data, size_t record)
{
	return !output->chosen[data] || bitset_has(output->chosen[data], record);
}

void output_note(struct output *output, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	buffer_vprintf(&output->notes, format, arguments);
	va_end(arguments);
	buffer_byte(&output->notes, '\n');
}

bool output_may_lose(struct output *output, const char *format, ...)
{
	struct buffer loss = { 0 };
	va_list arguments;

	va_start(arguments, format);
	buffer_vprintf(&loss, format, arguments);
	va_end(arguments);
	output->lost = true;
	if (buffer_ok(&loss, output->job) && output->lossy)
		output_note(output, "%s", buffer_string(&loss));
	else
		job_fail(output->job, PGO_ERR_UNSUPPORTED, "%s; --lossy writes what it can",
			 buffer_string(&loss));
	buffer_free(&loss);
	return job_ok(output->job);
}

struct text output_mark_for(const struct output *output, struct text start)
{
	bool is_clear = !output->mark.reader ||
			(start.len && start.at[0] > ' ' && start.at[0] <= '~' &&
			 !describe_foreign(start) && reader_for(start) == output->mark.reader);

	return is_clear ? TEXT("") : output->mark.line;
}

void output_mark_if_unclear(struct output *output)
{
	struct buffer *out = &output->bytes, marked = { .failed = out->failed };

	if (buffer_position(out) > out->len)
		return;
	buffer_add(&marked, output_mark_for(output, buffer_text(out)));
	if (marked.len) {
		buffer_add(&marked, buffer_text(out));
		out->len = 0;
		buffer_add(out, buffer_text(&marked));
	}
	out->failed |= marked.failed;
	output->mark.reader = NULL;
	buffer_free(&marked);
}
