/* Defines a profile's name table, whose indexes all other data uses to refer to names. */
#ifndef PGO_MODEL_NAMES_H
#define PGO_MODEL_NAMES_H

#include "src/base/index.h"
#include "src/base/job.h"
#include "src/base/vec.h"

typedef uint32_t name_id; /* NONE means that there is no name */

struct name {
	const char *text; /* NULL if only the GUID is known; the table does not own it */
	uint64_t guid;
	uint32_t len;
	bool has_guid;  /* hashing is slow, so it waits until a GUID is needed */
	bool recovered; /* the file holds only the GUID; the text was found elsewhere */
};

/* A zeroed table is empty. The hash indexes are brought up to date only when they are needed. */
struct names {
	VEC(struct name) entries;
	struct index by_text, by_guid;
	size_t in_by_text, in_by_guid;
};

/* A GUID is the first 8 bytes of a name's MD5 digest, read as a little-endian number. */
uint64_t guid_of(struct text text);

/* These four functions return NONE on failure. The text must outlive the table. The first two do
 * not look for an equal name: they are for loading a file's own name table. */
name_id names_append(struct names *names, struct text text, struct job *job);
/* text.at may be NULL. */
name_id names_append_hashed(struct names *names, struct text text, uint64_t guid, struct job *job);
/* This compares texts only, so do not use it on a table that has GUIDs without a text. */
name_id names_intern(struct names *names, struct text text, struct job *job);
name_id names_intern_guid(struct names *names, uint64_t guid, struct job *job);

/* Work out every GUID on all cores, after which names_guid() is quick. */
bool names_hash_all(struct names *names, struct job *job);
/* Bring an index up to date, so that the matching search below works and is thread-safe. */
bool names_index_texts(struct names *names, struct job *job);
bool names_index_guids(struct names *names, struct job *job);
name_id names_find_text(const struct names *names, struct text text);
name_id names_find_guid(const struct names *names, uint64_t guid);

/* Supply the text of a name that was known only by its GUID. */
void names_recover(struct names *names, name_id id, struct text text);
/* Drops the names from `count` up. */
void names_truncate(struct names *names, size_t count);
void names_free(struct names *names);

static inline size_t names_count(const struct names *names)
{
	return names->entries.len;
}

/* The result's `at` is NULL if only the GUID is known. */
static inline struct text names_text(const struct names *names, name_id id)
{
	return (struct text){ names->entries.at[id].text, names->entries.at[id].len };
}

/* This is names_text() with the signature that sort_by_text() takes. */
static inline struct text names_sort_text(const void *names, uint32_t id)
{
	return names_text(names, id);
}

static inline uint64_t names_guid(const struct names *names, name_id id)
{
	const struct name *name = &names->entries.at[id];

	return name->has_guid ? name->guid : guid_of(names_text(names, id));
}

#endif
