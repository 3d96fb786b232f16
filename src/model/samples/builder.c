/* Appends records, frames and lines to a sample set, and notes whether they come in order. */
#include "src/model/samples/builder.h"

enum {
	FEW_TARGETS = 8,
};

bool builder_context(struct sample_builder *b, size_t first_caller, name_id name,
		     struct record_key *key)
{
	size_t count = b->set->callers.len - first_caller;

	*key = (struct record_key){ name, count ? (uint32_t)first_caller : 0, (uint32_t)count };
	if (!count)
		return true;

	const struct context_caller *callers = b->set->callers.at;
	size_t size = count * sizeof *callers;
	struct index_probe probe =
		index_probe(&b->by_callers, hash_bytes(&callers[first_caller], size));

	for (uint32_t id; (id = index_next(&b->by_callers, &probe)) != NONE;) {
		struct record_key known = b->caller_lists.at[id];

		if (known.caller_count == count &&
		    !memcmp(&callers[known.first_caller], &callers[first_caller], size)) {
			key->first_caller = known.first_caller;
			b->set->callers.len = first_caller;
			return true;
		}
	}
	return (vec_push(&b->caller_lists, *key) &&
		index_add(&b->by_callers, probe.hash, (uint32_t)b->caller_lists.len - 1)) ||
	       job_no_memory(b->job);
}

void builder_index_records(struct sample_builder *b)
{
	for (; b->indexed_records < b->set->records.len; b->indexed_records++) {
		struct record_key key = record_key_of(b->set, b->indexed_records);

		if (key.caller_count)
			continue;
		if (b->record_of_name.at[key.name])
			b->needs_normalising = true;
		else
			b->record_of_name.at[key.name] = (uint32_t)b->indexed_records + 1;
	}
}

uint32_t builder_find_record(struct sample_builder *b, struct record_key key)
{
	if (!key.caller_count) {
		builder_index_records(b);
		return key.name < b->record_of_name.len ? b->record_of_name.at[key.name] - 1 : NONE;
	}

	struct index_probe probe = index_probe(&b->by_key, hash_bytes(&key, sizeof key));

	for (uint32_t id; (id = index_next(&b->by_key, &probe)) != NONE;) {
		struct record_key known = record_key_of(b->set, id);

		if (!memcmp(&known, &key, sizeof key))
			return id;
	}
	return NONE;
}

static bool push_frame(struct sample_builder *b, struct location site, name_id name, uint64_t total)
{
	struct sample_set *set = b->set;
	uint32_t index = (uint32_t)set->frames.len;

	if (b->open.len)
		vec_last(&b->open)->last_child = index;
	return vec_push(&set->frames, (struct sample_frame){ total, name, index + 1, site,
							     (uint32_t)set->lines.len }) ||
	       job_no_memory(b->job);
}

static bool open_frame(struct sample_builder *b, struct location site, name_id name, uint64_t total)
{
	struct open_frame opened = { (uint32_t)b->set->frames.len, NONE };

	return push_frame(b, site, name, total) &&
	       (vec_push(&b->open, opened) || job_no_memory(b->job));
}

void builder_close_to(struct sample_builder *b, size_t depth)
{
	for (; b->open.len > depth; b->open.len--)
		b->set->frames.at[vec_last(&b->open)->frame].end = (uint32_t)b->set->frames.len;
}

/* A record without callers only gets its room here. builder_index_records() enters it later. */
static bool remember_record(struct sample_builder *b, struct record_key key, uint32_t record)
{
	if (!key.caller_count)
		return key.name < b->record_of_name.len ||
		       vec_resize(&b->record_of_name, (size_t)key.name + 1);
	if (builder_find_record(b, key) == NONE)
		return index_add(&b->by_key, hash_bytes(&key, sizeof key), record);
	b->needs_normalising = true;
	return true;
}

bool builder_record(struct sample_builder *b, struct record_key key, uint64_t head, uint64_t total)
{
	struct sample_set *set = b->set;
	struct sample_record record = { head, (uint32_t)set->frames.len, key.first_caller,
					key.caller_count };

	builder_close_to(b, 0);
	if (!remember_record(b, key, (uint32_t)set->records.len))
		return job_no_memory(b->job);
	return open_frame(b, (struct location){ 0 }, key.name, total) &&
	       (vec_push(&set->records, record) || job_no_memory(b->job));
}

/* Whether a frame is in order after its sibling. The callees of one site may be in any strict
 * order, because that is enough to prove that none is repeated. */
static bool may_follow(const struct sample_builder *b, const struct sample_frame *sibling,
		       struct location site, name_id name)
{
	if (location_key(sibling->site) != location_key(site))
		return location_key(sibling->site) < location_key(site);
	if (b->by_name_id)
		return sibling->name < name;
	return text_compare(names_text(b->names, sibling->name), names_text(b->names, name)) < 0;
}

bool builder_inline(struct sample_builder *b, struct location site, name_id name, uint64_t total)
{
	uint32_t sibling = vec_last(&b->open)->last_child;

	if (!b->needs_normalising && sibling != NONE)
		b->needs_normalising = !may_follow(b, &b->set->frames.at[sibling], site, name);
	return open_frame(b, site, name, total);
}

static bool store_wide(struct sample_builder *b, struct sample_line line)
{
	struct sample_set *set = b->set;

	*vec_last(&set->lines) = (struct packed_line){ .count = (uint32_t)set->wide_lines.len,
						       .discriminator = WIDE_LINE };
	line.first_target = (uint32_t)set->targets.len;
	if (vec_push(&set->wide_lines, line))
		return true;
	*vec_last(&set->lines) = (struct packed_line){ 0 };
	return job_no_memory(b->job);
}

/* Returns the latest line in the form that has room for call targets, or NULL. */
static struct sample_line *widen_latest_line(struct sample_builder *b)
{
	struct sample_set *set = b->set;

	if (vec_last(&set->lines)->discriminator != WIDE_LINE &&
	    !store_wide(b, sample_line_at(set, set->lines.len - 1)))
		return NULL;
	return vec_last(&set->wide_lines);
}

bool builder_line(struct sample_builder *b, struct location location, uint64_t count)
{
	struct sample_set *set = b->set;
	uint32_t child = vec_last(&b->open)->last_child;

	/* Lines after an inlined frame go into a nameless child, which normalising removes. */
	if (child != NONE && set->frames.at[child].name != NONE) {
		b->needs_normalising = true;
		if (!push_frame(b, (struct location){ 0 }, NONE, 0))
			return false;
	}
	if (vec_last(&set->frames)->line_count++ &&
	    location_key(sample_line_at(set, set->lines.len - 1).location) >=
		    location_key(location))
		b->needs_normalising = true;
	if (!vec_push(&set->lines, (struct packed_line){ (uint32_t)count, (uint16_t)location.offset,
							 (uint16_t)location.discriminator }))
		return job_no_memory(b->job);
	return (count <= UINT32_MAX && location.offset <= UINT16_MAX &&
		location.discriminator < WIDE_LINE) ||
	       store_wide(b, (struct sample_line){ count, location });
}

/* Returns the index of the name among the latest line's targets, or NONE. The first few targets are
 * searched directly. Only later ones use the table by name, which misses the cache. */
static uint32_t find_target(const struct sample_builder *b, const struct sample_line *line,
			    name_id name)
{
	const struct call_target *targets = b->set->targets.at;

	for (uint32_t i = 0; i < MIN(line->target_count, FEW_TARGETS); i++)
		if (targets[line->first_target + i].name == name)
			return line->first_target + i;
	if (line->target_count <= FEW_TARGETS || name >= b->latest_target.len)
		return NONE;

	uint32_t latest = b->latest_target.at[name];

	return latest - line->first_target < line->target_count && targets[latest].name == name
		       ? latest
		       : NONE;
}

static bool remember_target(struct sample_builder *b, name_id name)
{
	if (name >= b->latest_target.len && !vec_resize(&b->latest_target, names_count(b->names)))
		return false;
	b->latest_target.at[name] = (uint32_t)b->set->targets.len - 1;
	return true;
}

uint64_t *builder_target(struct sample_builder *b, name_id name)
{
	struct sample_set *set = b->set;
	struct sample_line *line = widen_latest_line(b);

	if (!line)
		return NULL;

	uint32_t known = find_target(b, line, name);

	if (known != NONE)
		return &set->targets.at[known].count;
	if (vec_push(&set->targets, (struct call_target){ 0, name }) &&
	    (++line->target_count <= FEW_TARGETS || remember_target(b, name)))
		return &vec_last(&set->targets)->count;
	job_no_memory(b->job);
	return NULL;
}

bool builder_vtable(struct sample_builder *b, struct location location, name_id name,
		    uint64_t count)
{
	struct vtable_count vtable = { count, vec_last(&b->open)->frame, name, location };

	return vec_push(&b->set->vtables, vtable) || job_no_memory(b->job);
}

bool sample_annotate(struct sample_set *set, size_t frame, struct frame_metadata metadata,
		     struct job *job)
{
	if (!metadata.checksum && !metadata.attributes)
		return true;
	if (frame >= set->metadata.len && !vec_resize(&set->metadata, frame + 1))
		return job_no_memory(job);
	if (metadata.checksum)
		set->metadata.at[frame].checksum = metadata.checksum;
	set->metadata.at[frame].attributes |= metadata.attributes;
	return true;
}

bool builder_annotate(struct sample_builder *b, struct frame_metadata metadata)
{
	return sample_annotate(b->set, vec_last(&b->open)->frame, metadata, b->job);
}

void builder_free(struct sample_builder *b)
{
	vec_free(&b->conflicts);
	vec_free(&b->open);
	vec_free(&b->latest_target);
	vec_free(&b->caller_lists);
	vec_free(&b->record_of_name);
	index_free(&b->by_callers);
	index_free(&b->by_key);
	index_free(&b->by_symbol);
}
