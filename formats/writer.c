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

void output_mark_if_unclear(struct output *output, const struct reader *reader, struct text line)
{
	struct buffer *out = &output->bytes;
	struct text text = buffer_text(out);

	if (text.len && text.at[0] > ' ' && text.at[0] <= '~' && !describe_foreign(text) &&
	    reader_for(text) == reader)
		return;
	if (buffer_extend(out, line.len)) {
		memmove(out->at + line.len, out->at, text.len);
		memcpy(out->at, line.at, line.len);
	}
}
