/* Measures, escapes and clips the text that is added to a line. */
#include "ui/document/line.h"

#include <langinfo.h>
#include <stdio.h>
#include <wchar.h>

#include "src/base/number.h"
#include "src/names/labels.h"

enum {
	ESCAPE_WIDTH = 4, /* \xNN */
};

/* One character, or one byte that has to be escaped. */
struct symbol {
	size_t len;
	int width;
	bool escaped;
};

bool unicode_output(void)
{
	return !strcmp(nl_langinfo(CODESET), "UTF-8");
}

static bool is_plain(char byte)
{
	return byte >= ' ' && byte <= '~';
}

static struct symbol unusual_symbol(struct text text)
{
	unsigned code_point = 0;

	size_t len = unicode_output() ? text_decode(text, &code_point) : 0;
	int width = len ? wcwidth((wchar_t)code_point) : -1;
	bool is_accent = code_point >= 0x300 && code_point <= 0x36f;

	/* Other characters of zero width could hide text or reverse it, so they are escaped. */
	if (width > 0 || (width == 0 && is_accent))
		return (struct symbol){ len, width, false };
	return (struct symbol){ 1, ESCAPE_WIDTH, true };
}

static inline struct symbol first_symbol(struct text text)
{
	return is_plain(text.at[0]) ? (struct symbol){ 1, 1, false } : unusual_symbol(text);
}

/* Returns how many leading bytes are printable ASCII, as nearly all are, up to `most`. */
static size_t plain_length(struct text text, int most)
{
	size_t len = 0, end = MIN(text.len, (size_t)MAX(most, 0));

	while (len < end && is_plain(text.at[len]))
		len++;
	return len;
}

static size_t measure(struct text text, int most, int *width)
{
	size_t len = plain_length(text, most);

	for (*width = (int)len; len < text.len;) {
		struct symbol symbol = first_symbol(text_from(text, len));

		if (*width + symbol.width > most)
			break;
		*width += symbol.width;
		len += symbol.len;
	}
	return len;
}

int text_width(struct text text)
{
	int width;

	measure(text, NO_LIMIT, &width);
	return width;
}

size_t text_fit(struct text text, int width)
{
	int used;

	return measure(text, width, &used);
}

struct text wrap_line(struct text *rest, int width)
{
	size_t len = text_fit(*rest, width), skip = 0;

	if (!len && rest->len)
		len = 1;

	if (len < rest->len) {
		size_t blank = text_find_last(text_slice(*rest, 0, len + 1), ' ');

		if (blank <= len && blank > len / 2) {
			len = blank;
			skip = 1;
		}
	}

	struct text line = text_slice(*rest, 0, len);

	*rest = text_from(*rest, len + skip);
	return line;
}

void line_reset(struct line *line, int limit)
{
	line->bytes.len = line->spans.len = 0;
	line->bytes.failed = false;
	line->width = 0;
	line->limit = limit;
}

void line_free(struct line *line)
{
	buffer_free(&line->bytes);
	vec_free(&line->spans);
}

static void end_span(struct line *line, unsigned style)
{
	if (line->spans.len && vec_last(&line->spans)->style == style)
		vec_last(&line->spans)->end = line->bytes.len;
	else if (!vec_push(&line->spans, (struct span){ line->bytes.len, style }))
		line->bytes.failed = true;
}

void line_add(struct line *line, unsigned style, struct text text)
{
	size_t copied = 0, at = plain_length(text, line->limit - line->width);

	line->width += (int)at;
	while (at < text.len) {
		struct symbol symbol = first_symbol(text_from(text, at));

		if (line->width + symbol.width > line->limit)
			break;
		if (symbol.escaped) {
			buffer_add(&line->bytes, text_slice(text, copied, at));
			buffer_printf(&line->bytes, "\\x%02x", (unsigned char)text.at[at]);
			copied = at + 1;
		}
		line->width += symbol.width;
		at += symbol.len;
	}
	if (!at)
		return;
	buffer_add(&line->bytes, text_slice(text, copied, at));
	end_span(line, style);
}

void line_puts(struct line *line, unsigned style, const char *string)
{
	line_add(line, style, text_of(string));
}

void line_printf(struct line *line, unsigned style, const char *format, ...)
{
	struct buffer formatted = { 0 };
	va_list arguments;

	va_start(arguments, format);
	buffer_vprintf(&formatted, format, arguments);
	va_end(arguments);
	line_add(line, style, buffer_text(&formatted));
	line->bytes.failed |= formatted.failed;
	buffer_free(&formatted);
}

void line_repeat(struct line *line, unsigned style, const char *string, int count)
{
	for (int i = 0; i < count && line->width < line->limit; i++)
		line_puts(line, style, string);
}

void line_pad_to(struct line *line, int column)
{
	int count = MIN(column, line->limit) - line->width;

	if (count <= 0)
		return;
	buffer_repeat(&line->bytes, ' ', (size_t)count);
	line->width += count;
	end_span(line, STYLE_PLAIN);
}

void line_append(struct line *line, const struct line *more)
{
	size_t from = 0;

	line->bytes.failed |= more->bytes.failed;
	/* One span that fits has been escaped and measured already. */
	if (more->spans.len == 1 && more->width <= line->limit - line->width) {
		buffer_add(&line->bytes, buffer_text(&more->bytes));
		line->width += more->width;
		end_span(line, more->spans.at[0].style);
		return;
	}
	for (size_t i = 0; i < more->spans.len; from = more->spans.at[i++].end)
		line_add(line, more->spans.at[i].style,
			 text_slice(buffer_text(&more->bytes), from, more->spans.at[i].end));
}

void line_append_from(struct line *line, const struct line *more, int first)
{
	struct text text = buffer_text(&more->bytes);
	bool cut_left = first && more->width;
	bool cut_right = more->width - first > line->limit - line->width;

	line->bytes.failed |= more->bytes.failed;
	line_puts(line, STYLE_DIM, cut_left ? ellipsis() : "");

	size_t from = text_fit(text, cut_left ? first + ellipsis_width() : 0);
	int room = line->limit - line->width - (cut_right ? ellipsis_width() : 0);
	size_t end = from + text_fit(text_from(text, from), MAX(room, 0));

	for (size_t i = 0; i < more->spans.len && from < end; i++) {
		size_t to = MIN(more->spans.at[i].end, end);

		if (to > from) {
			line_add(line, more->spans.at[i].style, text_slice(text, from, to));
			from = to;
		}
	}
	line_puts(line, STYLE_DIM, cut_right ? ellipsis() : "");
}

void line_add_flags(struct line *line, unsigned flags)
{
	for (size_t i = 0; i < line->spans.len; i++)
		line->spans.at[i].style |= flags;
}

void line_bar(struct line *line, unsigned style, double fraction, int width)
{
	static const char *const partial[] = { "", "▏", "▎", "▍", "▌", "▋", "▊", "▉" };
	int end = line->width + width;
	int eighths = fraction > 0 ? (int)(MIN(fraction, 1) * width * 8 + 0.5) : 0;

	line_repeat(line, style, glyph("█", "#"), eighths / 8);
	if (eighths % 8)
		line_puts(line, style, glyph(partial[eighths % 8], eighths % 8 < 4 ? "." : "+"));
	line_pad_to(line, end);
}

/* A program is often all in one namespace, so the class counts too. The hash is fixed, as a
 * scope should keep its colour from run to run. */
unsigned scope_style(struct text shown)
{
	size_t end = scope_end(shown, 0);

	if (end + 2 < shown.len && !text_starts_with(shown, TEXT("std::"))) {
		size_t second = scope_end(shown, end + 2);

		end = second < shown.len ? second : end;
	}
	return STYLE_SCOPE + (unsigned)(guid_of(text_slice(shown, 0, end)) % SCOPE_COLOURS);
}
