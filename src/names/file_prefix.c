/* Finds the source file that a profile writes before the name of a local function. */
#include "src/names/parts.h"
#include "src/names/symbols/bytes.h"

static bool is_drive_colon(struct text name, size_t at)
{
	return at == 1 && (is_upper(name.at[0]) || is_lower(name.at[0])) &&
	       is_one_of(byte_at(name, 2), "\\/");
}

/* Find the colon after the file. Skip "::", drive letters and Objective-C selectors in brackets. */
static size_t find_colon(struct text name)
{
	if (text_find(name, ':') == name.len)
		return name.len;

	size_t last_bracket = text_find_last(name, ']');

	for (size_t i = 0; i < name.len; i++) {
		if (name.at[i] == '[' &&
		    (last_bracket < name.len ? i < last_bracket
					     : i && is_one_of(name.at[i - 1], "+-")))
			i += text_find(text_from(name, i), ']');
		else if (name.at[i] == ':' && byte_at(name, i + 1) == ':')
			i++;
		else if (name.at[i] == ':' && !is_drive_colon(name, i))
			return i;
	}
	return name.len;
}

struct text name_file(struct text name)
{
	name = without_mark(name);

	size_t end = text_find(name, ';');

	if (end == name.len)
		end = find_colon(name);

	struct text file = text_slice(name, 0, end);

	/* A prefix such as _Z3foov is not a file, but a symbol that is followed by junk. */
	if (end == name.len ||
	    (text_starts_with(file, TEXT("_Z")) && skip_while(file, 0, is_word) == end))
		return (struct text){ 0 };
	return file;
}
