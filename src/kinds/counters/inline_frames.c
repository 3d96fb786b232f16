/* Matches the inlined frames in DWARF with the records of a counter profile. */
#include "src/kinds/counters/inline_frames.h"

#include "src/base/limits.h"
#include "src/binary/spellings.h"

enum {
	MOST_NAMESAKES = 64,
};

static struct spellings record_spellings(const struct inline_frames *frames, uint32_t record)
{
	const struct data_set *data = frames->data;

	return spellings_of(
		names_text(&data->profile->names, data->counters->records.at[record].name));
}

/* DWARF has none of the suffixes that a compiler adds later. */
static struct text bare_name(const struct spellings *spellings)
{
	return spellings->count ? spellings->at[spellings->count - 1] : TEXT("");
}

static bool is_named(const struct spellings *spellings, struct text name)
{
	for (size_t i = 0; i < spellings->count; i++)
		if (text_equal(spellings->at[i], name))
			return true;
	return false;
}

static bool index_record(struct inline_frames *frames, uint32_t record)
{
	struct spellings spellings = record_spellings(frames, record);
	struct index_probe probe =
		index_probe(&frames->by_symbol, hash_text(bare_name(&spellings)));
	size_t namesakes = 0;

	while (namesakes < MOST_NAMESAKES && index_next(&frames->by_symbol, &probe) != NONE)
		namesakes++;
	return namesakes == MOST_NAMESAKES || index_add(&frames->by_symbol, probe.hash, record);
}

bool inline_frames_start(struct inline_frames *frames, struct data_set *data,
			 const struct code_counts *code, struct job *job)
{
	const struct counter_set *set = data->counters;

	*frames = (struct inline_frames){ data, code, { .by_site = true, .job = job } };
	for (size_t i = 0; i < code->modules.len; i++)
		frames->has_dwarf |= code->modules.at[i].has_dwarf;
	if (!vec_resize(&frames->sites, set->records.len))
		return job_no_memory(job);
	for (uint32_t i = 0; i < set->records.len; i++) {
		const struct counter_record *record = &set->records.at[i];
		struct node root = { .self = record->sum,
				     .name = record->name,
				     .origin = i,
				     .flags = record->pseudo ? NODE_PSEUDO : 0 };

		if (trie_append(&frames->trie, NONE, &root) == NONE ||
		    !job_tick(job, FINDING_CALLS, i, set->records.len))
			return false;
		if (frames->has_dwarf && code->first_place[i] < code->first_place[i + 1] &&
		    !index_record(frames, i))
			return job_no_memory(job);
	}
	return true;
}

void inline_frames_free(struct inline_frames *frames)
{
	trie_free(&frames->trie);
	vec_free(&frames->sites);
	index_free(&frames->by_symbol);
}

/* Of several local functions with one name, the one that is meant has the file of the host or of
 * the frame. */
static uint32_t record_of(const struct inline_frames *frames, const struct source_frame *frame,
			  struct text host_file)
{
	struct spellings wanted = spellings_of(frame->name);
	struct index_probe probe = index_probe(&frames->by_symbol, hash_text(bare_name(&wanted)));
	uint32_t found = NONE;

	for (uint32_t id; (id = index_next(&frames->by_symbol, &probe)) != NONE;) {
		struct spellings spellings = record_spellings(frames, id);

		if (!is_named(&spellings, frame->name))
			continue;
		if (spellings.file.len && (text_equal(spellings.file, host_file) ||
					   text_ends_with(frame->file, spellings.file)))
			return id;
		found = MIN(found, id);
	}
	return found;
}

static struct frame_site site_in(const struct source_frame *frame)
{
	return (struct frame_site){ { frame->line ? frame->line - frame->function_line : 0 },
				    { frame->file, frame->directory, frame->line },
				    frame->column };
}

static uint32_t enter(struct inline_frames *frames, uint32_t parent, uint32_t record,
		      struct frame_site site)
{
	struct node frame = { .name = frames->data->counters->records.at[record].name,
			      .origin = record,
			      .site = site.location,
			      .flags = NODE_INLINED | (site.place.line ? NODE_HAS_SITE : 0) };
	uint32_t node = trie_merge(&frames->trie, parent, &frame);

	if (node == frames->sites.len && !vec_push(&frames->sites, site)) {
		job_no_memory(frames->trie.job);
		return NONE;
	}
	if (node != NONE && frames->sites.at[node].column != site.column)
		frames->sites.at[node].column = 0;
	return node;
}

/* Returns the index of the innermost inlined frame of a record's function, or else `count`. */
static size_t find_wanted(const struct inline_frames *frames, const struct source_frame *chain,
			  size_t count, uint32_t wanted)
{
	struct spellings spellings = record_spellings(frames, wanted);

	for (size_t i = 0; i + 1 < count; i++)
		if (is_named(&spellings, chain[i].name))
			return i;
	return count;
}

uint32_t inline_frame_at(struct inline_frames *frames, uint32_t function, uint64_t address,
			 uint32_t wanted, struct frame_site *site)
{
	uint32_t host = frames->code->functions.at[function].record, node = host;
	const struct source_frame *chain = NULL;
	size_t count = 0;

	*site = (struct frame_site){ 0 };
	if (wanted == host)
		return host;
	if (!code_frames_at(frames->code, address, &chain, &count, frames->trie.job))
		return NONE;

	size_t last = wanted == NONE ? count : find_wanted(frames, chain, count, wanted);
	struct text host_file = count > 1 ? record_spellings(frames, host).file : TEXT("");

	if (count)
		*site = site_in(&chain[count - 1]);
	for (size_t i = count ? count - 1 : 0;
	     i-- > 0 && node != NONE && count - i < LIMIT_DEPTH;) {
		uint32_t record = i == last ? wanted : record_of(frames, &chain[i], host_file);

		if (record == NONE) {
			site->column = 0;
			continue;
		}
		node = enter(frames, node, record, *site);
		*site = site_in(&chain[i]);
		if (i == last)
			return node;
	}
	site->guessed = wanted != NONE;
	return wanted == NONE || node == NONE ? node : enter(frames, node, wanted, *site);
}
