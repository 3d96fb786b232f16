/* Reads the section of checksums and attributes, which repeats the tree of each sample record. */
#include "formats/samples/read/binary_parts.h"

struct metadata_reader {
	struct record_reader *records;
	struct sample_set *set;
	unsigned traits;
	bool nested;
	size_t done;
	/* These are built only if the section lists frames in another order than the set. */
	uint32_t *parents;
	struct index by_place;
};

static bool index_frames(struct metadata_reader *m, struct job *job)
{
	const struct sample_frame *frames = m->set->frames.at;
	size_t count = m->set->frames.len;

	m->parents = array_new(count, sizeof *m->parents);
	if (!m->parents || !index_reserve(&m->by_place, count))
		return job_no_memory(job);
	for (uint32_t parent = 0; parent < count; parent++) {
		if (!job_tick(job, "Reading metadata", parent, count))
			return false;
		for (uint32_t i = parent + 1; i < frames[parent].end; i = frames[i].end) {
			m->parents[i] = parent;
			index_add(&m->by_place,
				  hash_inlined(parent, frames[i].site, frames[i].name), i);
		}
	}
	return true;
}

static uint32_t find_child(struct metadata_reader *m, uint32_t parent, uint32_t likely,
			   struct location site, name_id name, struct job *job)
{
	const struct sample_frame *frames = m->set->frames.at;

	if (likely < frames[parent].end && frame_is_at(&frames[likely], site, name))
		return likely;
	if (!m->parents && !index_frames(m, job))
		return NONE;

	struct index_probe probe = index_probe(&m->by_place, hash_inlined(parent, site, name));
	uint32_t id;

	do
		id = index_next(&m->by_place, &probe);
	while (id != NONE && !(m->parents[id] == parent && frame_is_at(&frames[id], site, name)));
	return id;
}

/* `frame` is NONE where the section describes a frame that the records lack. */
static bool read_entry(struct metadata_reader *m, struct cursor *c, uint32_t frame, size_t depth)
{
	uint64_t checksum = m->traits & METADATA_CHECKSUMS ? cursor_uleb(c) : 0;
	uint64_t attributes = m->traits & METADATA_ATTRIBUTES ? cursor_uleb(c) : 0;
	struct frame_metadata metadata = { checksum, (uint32_t)attributes };
	uint32_t likely = frame + 1;

	if (depth > LIMIT_DEPTH)
		return cursor_fail(c, PGO_ERR_LIMIT, TOO_DEEP);
	if (attributes > UINT32_MAX)
		return cursor_fail(c, PGO_ERR_MALFORMED,
				   "damaged: attributes of more than 32 bits");
	if (!job_tick(c->job, "Reading metadata", m->done++, m->set->frames.len) ||
	    (frame != NONE && !sample_annotate(m->set, frame, metadata, c->job)))
		return false;
	for (size_t left = m->nested ? cursor_uleb_count(c, 4, "frames") : 0; left; left--) {
		struct location site = read_location(c);
		name_id name;

		if (!read_name(m->records, c, &name))
			return false;

		uint32_t child =
			frame == NONE ? NONE : find_child(m, frame, likely, site, name, c->job);

		if (!read_entry(m, c, child, depth + 1))
			return false;
		if (child != NONE)
			likely = m->set->frames.at[child].end;
	}
	return cursor_ok(c);
}

bool read_frame_metadata(struct record_reader *r, struct cursor *c, unsigned traits, bool nested)
{
	struct metadata_reader m = { r, r->builder.set, traits, nested };

	for (struct record_key key; cursor_left(c) && read_record_key(r, c, &key);) {
		uint32_t record = builder_find_record(&r->builder, key);

		if (!read_entry(&m, c, record == NONE ? NONE : m.set->records.at[record].frame, 1))
			break;
	}
	free(m.parents);
	index_free(&m.by_place);
	return cursor_ok(c);
}
