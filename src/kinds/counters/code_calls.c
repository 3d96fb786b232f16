/* Fills the call graph of a counter profile from the counts in the program's machine code. */
#include "src/kinds/counters/inline_frames.h"
#include "src/kinds/counters/mapped_calls.h"

/* What is known about how often an inlined frame was entered. */
struct frame_entries {
	uint64_t counted;     /* by the copies of its entry counter */
	uint64_t first_block; /* the count of its first block, which has this rank: */
	uint32_t rank;
	bool has_counter, inexact, has_block;
	bool has_weight; /* It has counters of its own, so it was inlined after they were placed. */
};

struct call_finder {
	struct inline_frames frames;
	VEC(struct frame_entries) entries; /* for each node */
	VEC(struct placed_call) placed;    /* only for a coverage build */
	struct call_graph *graph;
	struct job *job;
};

static void note_block(struct call_finder *finder, uint32_t node, uint64_t address)
{
	const struct code_counts *code = finder->frames.code;
	const struct node *nodes = finder->frames.trie.nodes.at;
	uint32_t at = last_up_to(&code->blocks, start, address);

	for (; at != NONE && address < code->blocks.at[at].end && nodes[node].parent != NONE;
	     node = nodes[node].parent) {
		struct frame_entries *entries = &finder->entries.at[node];

		if (entries->has_block && entries->rank <= code->blocks.at[at].rank)
			break;
		entries->has_block = true;
		entries->rank = code->blocks.at[at].rank;
		entries->first_block = code->blocks.at[at].count;
	}
}

static uint32_t frame_at(struct call_finder *finder, uint32_t function, uint64_t address,
			 uint32_t wanted, struct frame_site *site)
{
	uint32_t node = inline_frame_at(&finder->frames, function, address, wanted, site);

	if (node == NONE || !(vec_resize(&finder->entries, finder->frames.trie.nodes.len) ||
			      job_no_memory(finder->job)))
		return NONE;
	note_block(finder, node, address);
	return node;
}

/* Moves the weight of each counter from its function's root to the frames that hold its places. */
static bool weigh_frames(struct call_finder *finder)
{
	const struct code_counts *code = finder->frames.code;
	const struct data_set *data = finder->frames.data;
	struct frame_site site;

	for (size_t i = 0; i < code->places.len; i++) {
		const struct counter_place *place = &code->places.at[i];

		if (!job_tick(finder->job, FINDING_CALLS, i, code->places.len))
			return false;
		if (!place->count || code->functions.at[place->function].record == NONE)
			continue;

		uint32_t node =
			frame_at(finder, place->function, place->address, place->record, &site);

		if (node == NONE)
			return false;

		struct node *nodes = finder->frames.trie.nodes.at;
		struct frame_entries *entries = &finder->entries.at[node];
		uint64_t moved = MIN(place->count, nodes[place->record].self);

		nodes[place->record].self -= moved;
		nodes[node].self += moved;
		entries->has_weight = true;
		if (!place->counter &&
		    counter_zero_is_entry(&data->counters->records.at[place->record],
					  data->profile->counter_flags)) {
			entries->counted = saturating_add(entries->counted, place->count);
			entries->has_counter = true;
			entries->inexact |= !place->exact || site.guessed;
		}
	}
	return true;
}

/* The first block of an inlined function ends in that function's first branch. */
static bool find_first_blocks(struct call_finder *finder)
{
	const struct code_counts *code = finder->frames.code;
	struct frame_site site;

	for (size_t i = 0; i < code->blocks.len && finder->frames.has_dwarf; i++) {
		const struct code_block *block = &code->blocks.at[i];

		if (!job_tick(finder->job, FINDING_CALLS, i, code->blocks.len) ||
		    (code->functions.at[block->function].record != NONE &&
		     frame_at(finder, block->function, block->end - 1, NONE, &site) == NONE))
			return false;
	}
	return true;
}

/* Notes where in its caller's text the graph's next call is. */
static bool place_call(struct call_finder *finder, struct graph_call call, struct frame_site site)
{
	if (!(finder->frames.data->traits & TRAIT_MAPPED) || !site.column || call.from == NONE ||
	    call.how == CALL_INDIRECT)
		return true;

	struct placed_call placed = { finder->frames.trie.nodes.at[call.from].origin,
				      position_at(site.place.line, site.column),
				      (uint64_t)(call.flags & CALL_FOREIGN) << 32 | call.callee,
				      (uint32_t)finder->graph->calls.len };

	return vec_push(&finder->placed, placed) || job_no_memory(finder->job);
}

static bool add_call(struct call_finder *finder, struct graph_call call, struct frame_site site)
{
	struct source_paths *paths = finder->frames.data->paths;

	if (site.place.line && site.place.file.len) {
		uint32_t file = source_paths_add(paths, site.place, finder->job);

		call.file = file == NONE
				    ? NONE
				    : names_intern(&finder->graph->strings,
						   names_text(&paths->paths, file), finder->job);
		call.line = site.place.line;
		call.site = site.location;
		call.flags |= CALL_HAS_SITE;
	}
	return job_ok(finder->job) && place_call(finder, call, site) &&
	       call_graph_add(finder->graph, call, finder->job);
}

/* Returns false only on failure. A function of another module may have a record too. */
static bool name_callee(struct call_finder *finder, const struct code_call *from,
			struct graph_call *call)
{
	const struct data_set *data = finder->frames.data;
	const struct code_function *callee =
		from->callee == NONE ? NULL : &finder->frames.code->functions.at[from->callee];
	struct text symbol = callee ? callee->symbol : from->symbol;

	call->callee = callee && callee->record != NONE
			       ? data->counters->records.at[callee->record].name
			       : from->name;
	if (call->callee == NONE && symbol.len)
		call->callee = names_find_guid(&data->profile->names, guid_of(symbol));
	if (call->callee != NONE || !symbol.len)
		return true;
	call->flags |= CALL_FOREIGN;
	return (call->callee = names_intern(&finder->graph->strings, symbol, finder->job)) != NONE;
}

static bool add_machine_calls(struct call_finder *finder)
{
	const struct code_counts *code = finder->frames.code;

	for (size_t i = 0; i < code->calls.len; i++) {
		const struct code_call *from = &code->calls.at[i];
		struct graph_call call = {
			from->count, NONE, .to = NONE,
			.how = from->kind == CODE_CALL_DIRECT ? CALL_DIRECT : CALL_INDIRECT,
			.flags = CALL_HAS_COUNT | (from->exact ? CALL_EXACT : 0)
		};
		struct frame_site site = { 0 };

		if ((code->functions.at[from->caller].record != NONE &&
		     (call.from = frame_at(finder, from->caller, from->address, NONE, &site)) ==
			     NONE) ||
		    !name_callee(finder, from, &call) || !add_call(finder, call, site) ||
		    !job_tick(finder->job, FINDING_CALLS, i, code->calls.len))
			return false;
	}
	return true;
}

static bool add_unseen_calls(struct call_finder *finder)
{
	const struct code_counts *code = finder->frames.code;
	const struct counter_set *set = finder->frames.data->counters;

	for (const struct code_function *f = code->functions.at; f < vec_end(&code->functions);
	     f++) {
		if (f->record != NONE && f->unseen_entries &&
		    !call_graph_add(
			    finder->graph,
			    (struct graph_call){
				    f->unseen_entries, NONE, set->records.at[f->record].name, NONE,
				    .how = CALL_CALLED,
				    .flags = CALL_HAS_COUNT | (f->unseen_exact ? CALL_EXACT : 0) },
			    finder->job))
			return false;
	}
	return true;
}

static bool add_inlined_calls(struct call_finder *finder)
{
	const struct trie *trie = &finder->frames.trie;

	for (uint32_t i = 0; i < finder->entries.len; i++) {
		const struct frame_entries *entries = &finder->entries.at[i];
		const struct node *node = &trie->nodes.at[i];
		struct graph_call call = { entries->has_counter ? entries->counted
								: entries->first_block,
					   node->parent, node->name, i, .how = CALL_INLINED };

		call.flags = (entries->has_counter || entries->has_block ? CALL_HAS_COUNT : 0) |
			     (entries->has_counter && !entries->inexact ? CALL_EXACT : 0);
		if (node->parent != NONE && !add_call(finder, call, finder->frames.sites.at[i]))
			return false;
	}
	return true;
}

static void add_to_total(struct call_total *total, uint64_t count, bool exact)
{
	if (!(total->flags & CALL_HAS_COUNT))
		total->flags = CALL_HAS_COUNT | CALL_EXACT;
	total->count = saturating_add(total->count, count);
	total->flags &= exact ? UINT8_MAX : (uint8_t)~CALL_EXACT;
}

/* Like the counters, a total leaves out the copies that were inlined before those were placed. */
static bool add_totals(struct call_finder *finder)
{
	const struct code_counts *code = finder->frames.code;
	const struct data_set *data = finder->frames.data;
	struct call_total *totals = array_new(data->counters->records.len, sizeof *totals);

	if (!(finder->graph->totals = totals))
		return job_no_memory(finder->job);
	for (const struct code_function *f = code->functions.at; f < vec_end(&code->functions); f++)
		if (f->record != NONE && f->known)
			add_to_total(&totals[f->record], f->entries, f->exact);
	for (const struct counter_place *p = code->places.at; p < vec_end(&code->places); p++)
		if (code->functions.at[p->function].record != p->record)
			add_to_total(&totals[p->record], 0, p->exact && !p->count);
	for (size_t i = data->counters->records.len; i < finder->entries.len; i++)
		if (finder->entries.at[i].has_weight)
			add_to_total(&totals[finder->frames.trie.nodes.at[i].origin],
				     finder->entries.at[i].first_block, false);
	for (size_t i = 0; i < data->counters->records.len; i++) {
		const struct counter_record *record = &data->counters->records.at[i];

		if (counter_zero_is_entry(record, data->profile->counter_flags))
			totals[i] = (struct call_total){ counter_at(record, 0),
							 CALL_HAS_COUNT | CALL_EXACT };
		else if (!record->sum && !record->pseudo && !totals[i].flags &&
			 !(data->profile->counter_flags & COUNTERS_COVERAGE))
			totals[i].flags = CALL_HAS_COUNT;
		else if (record->sum && !totals[i].count && totals[i].flags == CALL_HAS_COUNT)
			totals[i].count = 1;
	}
	return true;
}

static bool flush_frames(struct call_finder *finder)
{
	struct call_graph *graph = finder->graph;
	struct trie *trie = &finder->frames.trie;

	if (!trie_flush(trie, &graph->own_frames))
		return false;
	for (struct graph_call *call = graph->calls.at; call < vec_end(&graph->calls); call++) {
		call->from = call->from == NONE ? NONE : trie_flushed_node(trie, call->from);
		call->to = call->to == NONE ? NONE : trie_flushed_node(trie, call->to);
	}
	return true;
}

bool counters_find_code_calls(struct data_set *data, const struct code_counts *code,
			      struct call_graph *graph, struct job *job)
{
	struct call_finder finder = { .graph = graph, .job = job };
	bool ok = inline_frames_start(&finder.frames, data, code, job) && weigh_frames(&finder) &&
		  add_machine_calls(&finder) && find_first_blocks(&finder) &&
		  add_unseen_calls(&finder) && add_inlined_calls(&finder) &&
		  count_calls_by_regions(data, graph, finder.placed.at, finder.placed.len, job) &&
		  add_totals(&finder) && flush_frames(&finder);

	inline_frames_free(&finder.frames);
	vec_free(&finder.entries);
	vec_free(&finder.placed);
	return ok;
}
