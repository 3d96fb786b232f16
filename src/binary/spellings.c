/* Derives the spellings of a name by removing its file prefix and its suffixes. */
#include "src/binary/spellings.h"

#include "src/names/parts.h"

static void add(struct spellings *spellings, struct text name)
{
	if (name.len && name.len < spellings->at[spellings->count - 1].len)
		spellings->at[spellings->count++] = name;
}

static struct text cut_at(struct text name, struct text mark)
{
	return text_slice(name, 0, text_find_text(name, mark));
}

/* Heap profiles drop the suffixes of ThinLTO and partial inlining, and sample profiles drop all. */
struct spellings spellings_of(struct text name)
{
	struct text file = name_file(name);
	struct text own = file.at ? text_from(name, file.at + file.len + 1 - name.at) : name;
	struct spellings spellings = { file, { own }, 1 };

	add(&spellings, cut_at(cut_at(own, TEXT(".llvm.")), TEXT(".part.")));
	add(&spellings, cut_at(own, TEXT(".")));
	return spellings;
}
