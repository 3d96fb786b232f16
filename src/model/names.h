/* A profile's name table. Everything else refers to a name by its index here. */
#ifndef PGO_MODEL_NAMES_H
#define PGO_MODEL_NAMES_H

#include "src/base/index.h"
#include "src/base/job.h"
#include "src/base/vec.h"

typedef uint32_t name_id; /* NONE is no name */

struct name {
	const char *text; /* NULL if only the GUID is known; the table does not own it */
	uint64_t guid;
	uint32_t len;
	bool has_guid;  /* hashing is slow, so it waits until a GUID is needed */
	bool recovered; /* the file holds only the GUID; the text was found elsewhere */
};

/* All zeros is an empty table. The indexes catch up with the entries when they are used. */
struct names {
	VEC(struct name) entries;
	struct index by_text, by_guid;
	size_t in_by_text, in_by_guid;
};

/* The first 8 bytes of the MD5 digest, little-endian. */
uint64_t guid_of(struct text text);

/* These four return NONE on failure. The text must outlive the table.
 * The first two do not look for an equal name: they are for a file's own table. */
name_id names_append(struct names *names, struct text text, struct job *job);
/* text.at may be NULL. */
name_id names_append_hashed(struct names *names, struct text text, uint64_t guid, struct job *job);
/* Looks among the texts only, so not for tables that hold bare GUIDs. */
name_id names_intern(struct names *names, struct text text, struct job *job);
name_id names_intern_guid(struct names *names, uint64_t guid, struct job *job);

/* Bring an index up to date, so that the matching search below works and is thread-safe. */
bool names_index_texts(struct names *names, struct job *job);
bool names_index_guids(struct names *names, struct job *job);
name_id names_find_text(const struct names *names, struct text text);
name_id names_find_guid(const struct names *names, uint64_t guid);

/* Give a bare GUID the text that hashes to it. */
void names_recover(struct names *names, name_id id, struct text text);
void names_free(struct names *names);

static inline size_t names_count(const struct names *names)
{
	return names->entries.len;
}

/* Its `at` is NULL if only the GUID is known. */
static inline struct text names_text(const struct names *names, name_id id)
{
	return (struct text){ names->entries.at[id].text, names->entries.at[id].len };
}

static inline uint64_t names_guid(const struct names *names, name_id id)
{
	const struct name *name = &names->entries.at[id];

	return name->has_guid ? name->guid : guid_of(names_text(names, id));
}

#endif
