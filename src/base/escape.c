/* Copies text to a buffer, and replaces each byte that needs escaping with \xNN. */
#include "src/base/escape.h"

void escape_bytes(struct buffer *out, struct text text, bool controls)
{
	size_t copied = 0;

	for (size_t at = 0; at < text.len;) {
		unsigned code_point = (unsigned char)text.at[at];
		size_t len = code_point < 0x80 ? 1 : text_decode(text_from(text, at), &code_point);
		bool is_control = code_point < ' ' || (code_point >= 0x7f && code_point < 0xa0);

		if (len && !(controls && is_control)) {
			at += len;
			continue;
		}
		buffer_add(out, text_slice(text, copied, at));
		buffer_printf(out, "\\x%02x", (unsigned char)text.at[at]);
		copied = ++at;
	}
	buffer_add(out, text_from(text, copied));
}
