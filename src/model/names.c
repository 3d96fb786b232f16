/* Adds names to the name table, hashes them on demand, and finds them by text or GUID. */
#include "src/model/names.h"

#include <md5.h>

#include "src/base/limits.h"
#include "src/base/parallel.h"

enum {
	NAMES_PER_PART = 4096,
	PREFETCH_DISTANCE = 16,
};

uint64_t guid_of(struct text text)
{
	MD5_CTX context;
	uint8_t digest[MD5_DIGEST_LENGTH];

	MD5Init(&context);
	MD5Update(&context, (const uint8_t *)text.at, text.len);
	MD5Final(digest, &context);
	return load_le64(digest);
}

static name_id append(struct names *names, struct text text, uint64_t guid, bool has_guid,
		      struct job *job)
{
	if (text.len > LIMIT_NAME) {
		job_fail(job, PGO_ERR_LIMIT, "a name of %zu bytes is past the limit of 1 MiB",
			 text.len);
		return NONE;
	}
	if (!vec_push(&names->entries,
		      (struct name){ text.at, guid, (uint32_t)text.len, has_guid })) {
		job_no_memory(job);
		return NONE;
	}
	return (name_id)names->entries.len - 1;
}

name_id names_append(struct names *names, struct text text, struct job *job)
{
	return append(names, text, 0, false, job);
}

name_id names_append_hashed(struct names *names, struct text text, uint64_t guid, struct job *job)
{
	return append(names, text, guid, true, job);
}

static name_id find_text(const struct names *names, struct text text, uint32_t hash)
{
	struct index_probe probe = index_probe(&names->by_text, hash);
	name_id id;

	do
		id = index_next(&names->by_text, &probe);
	while (id != NONE && !text_equal(names_text(names, id), text));
	return id;
}

name_id names_find_text(const struct names *names, struct text text)
{
	return find_text(names, text, hash_text(text));
}

name_id names_find_guid(const struct names *names, uint64_t guid)
{
	struct index_probe probe = index_probe(&names->by_guid, hash_number(guid));
	name_id id;

	do
		id = index_next(&names->by_guid, &probe);
	while (id != NONE && names->entries.at[id].guid != guid);
	return id;
}

/* Only the first of equal names is indexed, since many repeats would make one long probe chain. */
bool names_index_texts(struct names *names, struct job *job)
{
	if (!index_reserve(&names->by_text, names_count(names)))
		return job_no_memory(job);
	for (; names->in_by_text < names_count(names); names->in_by_text++) {
		name_id id = (name_id)names->in_by_text;
		struct text text = names_text(names, id);
		uint32_t hash = hash_text(text);

		if (!job_tick(job, "Indexing names", id, names_count(names)))
			return false;
		if (text.at && find_text(names, text, hash) == NONE)
			index_add(&names->by_text, hash, id);
	}
	return true;
}

static bool hash_part(const struct task *task)
{
	struct names *names = task->context;
	size_t first = names->in_by_guid + task->part * NAMES_PER_PART;

	for (size_t id = first; id < MIN(first + NAMES_PER_PART, names_count(names)); id++) {
		names->entries.at[id].guid = names_guid(names, (name_id)id);
		names->entries.at[id].has_guid = true;
	}
	return true;
}

bool names_hash_all(struct names *names, struct job *job)
{
	return parallel_run(howmany(names_count(names) - names->in_by_guid, NAMES_PER_PART),
			    hash_part, names, "Hashing names", job);
}

bool names_index_guids(struct names *names, struct job *job)
{
	const struct name *entries = names->entries.at;
	size_t count = names_count(names);

	if (names->in_by_guid == count)
		return true;
	if (!names_hash_all(names, job))
		return false;
	if (!index_reserve(&names->by_guid, count))
		return job_no_memory(job);
	for (; names->in_by_guid < count; names->in_by_guid++) {
		name_id id = (name_id)names->in_by_guid;

		if (!job_tick(job, "Indexing names", id, count))
			return false;
		if (id + PREFETCH_DISTANCE < count)
			index_prefetch(&names->by_guid,
				       hash_number(entries[id + PREFETCH_DISTANCE].guid));
		if (names_find_guid(names, entries[id].guid) == NONE)
			index_add(&names->by_guid, hash_number(entries[id].guid), id);
	}
	return true;
}

static name_id index_newest(struct index *index, size_t *indexed, uint32_t hash, name_id id,
			    struct job *job)
{
	if (id == NONE || !(index_add(index, hash, id) || job_no_memory(job)))
		return NONE;
	++*indexed;
	return id;
}

name_id names_intern(struct names *names, struct text text, struct job *job)
{
	if (names->in_by_text < names_count(names) && !names_index_texts(names, job))
		return NONE;

	uint32_t hash = hash_text(text);
	name_id id = find_text(names, text, hash);

	if (id != NONE)
		return id;
	return index_newest(&names->by_text, &names->in_by_text, hash,
			    names_append(names, text, job), job);
}

name_id names_intern_guid(struct names *names, uint64_t guid, struct job *job)
{
	if (!names_index_guids(names, job))
		return NONE;

	name_id id = names_find_guid(names, guid);

	if (id != NONE)
		return id;
	return index_newest(&names->by_guid, &names->in_by_guid, hash_number(guid),
			    names_append_hashed(names, (struct text){ 0 }, guid, job), job);
}

void names_recover(struct names *names, name_id id, struct text text)
{
	struct name *name = &names->entries.at[id];

	if (text.len > LIMIT_NAME)
		return;
	name->text = text.at;
	name->len = (uint32_t)text.len;
	name->recovered = true;
	names->in_by_text = MIN(names->in_by_text, id);
}

void names_truncate(struct names *names, size_t count)
{
	if (count >= names_count(names))
		return;
	names->entries.len = count;
	index_free(&names->by_text);
	index_free(&names->by_guid);
	names->in_by_text = names->in_by_guid = 0;
}

void names_free(struct names *names)
{
	vec_free(&names->entries);
	index_free(&names->by_text);
	index_free(&names->by_guid);
	*names = (struct names){ 0 };
}
