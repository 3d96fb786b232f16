#include "src/binary/spellings.h"

/* The length of "file;" or "file:". Colons in Objective-C methods and in "a::b" start no name. */
static size_t prefix_length(struct text name)
{
	size_t at = text_find(name, ';');

	if (at == name.len)
		at = text_find_last(text_slice(name, 0, text_find(name, '[')), ':');
	return at && at < name.len && (name.at[at] == ';' || name.at[at] == ':') &&
			       name.at[at - 1] != ':'
		       ? at + 1
		       : 0;
}

static struct text cut_at(struct text name, struct text mark)
{
	return text_slice(name, 0, text_find_text(name, mark));
}

static void add(struct spellings *spellings, struct text name)
{
	if (name.len && name.len < spellings->at[spellings->count - 1].len)
		spellings->at[spellings->count++] = name;
}

/* Heap profiles drop the suffixes of ThinLTO and of partial inlining; sample profiles all. */
struct spellings spellings_of(struct text name)
{
	size_t prefix = prefix_length(name);
	struct text own = text_from(name, prefix);
	struct spellings spellings = { text_slice(name, 0, prefix ? prefix - 1 : 0), { own }, 1 };

	add(&spellings, cut_at(cut_at(own, TEXT(".llvm.")), TEXT(".part.")));
	add(&spellings, cut_at(own, TEXT(".")));
	return spellings;
}
