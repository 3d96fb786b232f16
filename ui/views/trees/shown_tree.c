#include "ui/views/trees/shown_tree.h"

#include "ui/views/compare/cells.h"

const char *shown_tree_lacks(const struct session *session)
{
	bool scoped[SIDES];

	if (!session->base)
		return NULL;
	for (enum side_index i = 0; i < SIDES; i++) {
		const struct side *side = i == SIDE_BASE ? session->base : session->shown;

		scoped[i] = profile_counters(side->profile, study_query(side->study)->data);
	}
	if (scoped[SIDE_BASE] == scoped[SIDE_NEW])
		return NULL;
	return "Counters hold no call tree to align with the other profile's. "
	       "They compare by function only.";
}

void shown_tree_free(struct shown_tree *shown)
{
	alignment_free(&shown->alignment);
	free(shown->keys);
	free(shown->statuses);
	for (size_t side = 0; side < SIDES; side++)
		free(shown->sides[side].reach);
	*shown = (struct shown_tree){ 0 };
}

static uint64_t extend_key(uint64_t key, uint64_t step)
{
	key = (key ^ step) * UINT64_C(0x9e3779b97f4a7c15);
	return key ^ key >> 29;
}

static bool make_keys(struct shown_tree *shown, struct job *job)
{
	const struct tree *tree = shown->tree;
	uint64_t seed = extend_key(shown_tree_data(shown), 1 + (shown->options & TREE_INVERTED));

	shown->keys = array_new(tree_size(tree), sizeof *shown->keys);
	if (!shown->keys)
		return job_no_memory(job);
	for (uint32_t i = 0; i < tree_size(tree); i++) {
		const struct node *node = shown_tree_node(shown, i);
		uint32_t parent = tree->nodes.at[i].parent;
		uint64_t name = (uint64_t)(1 + shown_tree_side_of(shown, i)) << 32 | node->name;
		uint64_t key = extend_key(
			parent == NONE ? seed : shown->keys[parent],
			node_is_function(node) ? name : hash_text(shown_tree_label(shown, i)));
		bool merged = shown->options & (TREE_MERGED | TREE_INVERTED);

		shown->keys[i] = extend_key(key, merged ? 0 : location_key(node->site));
		if (!job_tick(job, "Arranging the tree", i, tree_size(tree)))
			return false;
	}
	return true;
}

static bool weigh_scopes(struct shown_tree *shown, enum side_index index, struct job *job)
{
	struct shown_tree_side *side = &shown->sides[index];

	if (!profile_counters(study_profile(side->study), study_query(side->study)->data))
		return true;
	side->reach = tree_reach(shown_tree_side_tree(shown, index), job);
	if (!side->reach || !shown->paired)
		return side->reach;

	const struct heat_thresholds *heat = study_heat(side->study, job);

	if (heat) /* in a short run a count may be both, and then it is hot */
		shown->cold[index] = MIN(heat->cold, heat->hot - 1);
	return heat;
}

/* Only those that a path does not show. A name is stale if any of its records is. */
static bool find_statuses(struct shown_tree *shown, const struct session *session, struct job *job)
{
	const struct pairing *pairing = comparison_pairing(session->comparison, job);

	if (!pairing)
		return false;
	shown->statuses =
		array_new(names_count(&session->shown->profile->names), sizeof *shown->statuses);
	if (!shown->statuses)
		return job_no_memory(job);
	for (size_t i = 0; i < pairing->pairs.len; i++) {
		const struct pair *pair = &pairing->pairs.at[i];

		if (pair->status == PAIR_STALE || pair->status == PAIR_SHIFTED)
			shown->statuses[pair_name(pairing, pair, SIDE_NEW)] = pair->status;
	}
	return true;
}

static bool set_up(struct shown_tree *shown, const struct session *session, struct job *job)
{
	const struct tree *trees[SIDES] = { shown->sides[SIDE_BASE].tree,
					    shown->sides[SIDE_NEW].tree };

	shown->tree = shown->paired ? &shown->alignment.tree : trees[SIDE_NEW];
	if (shown->paired) {
		const uint64_t *filters[SIDES] = { shown->sides[SIDE_BASE].filter,
						   shown->sides[SIDE_NEW].filter };
		const name_id *partners = comparison_partners(session->comparison, SIDE_BASE, job);

		if (!partners || !align_trees(&shown->alignment, trees, partners,
					      names_count(&session->shown->profile->names), job))
			return false;
		if (shown->filter_hash && !alignment_select(&shown->alignment, filters, job))
			return false;
		if (shown_tree_data(shown) != DATA_HEAP && !find_statuses(shown, session, job))
			return false;
	}
	for (enum side_index side = shown_tree_first_side(shown); side < SIDES; side++)
		if (!weigh_scopes(shown, side, job))
			return false;
	return !session->browsing || make_keys(shown, job);
}

static bool fetch_side(struct shown_tree_side *side, struct study *study, unsigned options,
		       struct job *job)
{
	const struct matches *matches = study_matches(study, job);
	const struct tree *tree = matches ? study_tree(study, options, job) : NULL;

	if (tree)
		*side = (struct shown_tree_side){ study, tree, tree->serial,
						  matches->names[PATTERN_FILTER],
						  matches->names[PATTERN_EXCLUDE] };
	return tree;
}

static uint32_t hash_filter(const struct query *query)
{
	const char *filter = query->patterns[PATTERN_FILTER];

	return filter && *filter ? hash_pair(hash_text(text_of(filter)), query->form) | 1 : 0;
}

bool shown_tree_update(struct shown_tree *shown, const struct session *session, unsigned options,
		       bool *changed, struct job *job)
{
	struct shown_tree fresh = {
		.options = options | (session->settings.invert ? TREE_INVERTED : 0) |
			   (session->settings.grouped ? TREE_BY_FILE : 0) |
			   (session->base ? TREE_MERGED | TREE_UNFILTERED : 0),
		.paired = session->base,
		.filter_hash =
			options & TREE_UNFILTERED ? 0 : hash_filter(&session->settings.query),
	};
	bool same = shown->tree && shown->paired == fresh.paired &&
		    shown->filter_hash == fresh.filter_hash;
	bool ok = true;

	for (enum side_index i = shown_tree_first_side(&fresh); ok && i < SIDES; i++) {
		struct shown_tree_side *side = &shown->sides[i];

		ok = fetch_side(&fresh.sides[i],
				(i == SIDE_BASE ? session->base : session->shown)->study,
				fresh.options, job);
		same &= ok && side->study == fresh.sides[i].study &&
			side->serial == fresh.sides[i].serial;
		side->filter = fresh.sides[i].filter;
	}
	if (same)
		return true;
	*changed = true;
	shown_tree_free(shown);
	*shown = fresh;
	if (ok && set_up(shown, session, job))
		return true;
	shown_tree_free(shown);
	return false;
}

const struct node *shown_tree_twin(const struct shown_tree *shown, uint32_t node,
				   enum side_index side)
{
	if (shown->paired)
		return alignment_node(&shown->alignment, node, side);
	return side == SIDE_NEW ? &shown->tree->nodes.at[node] : NULL;
}

enum side_index shown_tree_side_of(const struct shown_tree *shown, uint32_t node)
{
	return !shown->paired || shown_tree_twin(shown, node, SIDE_NEW) ? SIDE_NEW : SIDE_BASE;
}

struct cell shown_tree_name(const struct shown_tree *shown, uint32_t node)
{
	const struct shown_tree_side *side = &shown->sides[shown_tree_side_of(shown, node)];
	const struct node *frame = shown_tree_node(shown, node);
	struct cell cell;

	if (!node_is_function(frame)) {
		cell = cell_text(names_text(&side->tree->scopes, frame->name));
		cell.style = STYLE_BOLD;
		return cell;
	}
	cell = cell_name(study_catalog(side->study), frame->name);
	if (side->reach && frame->origin != NONE) {
		const struct counter_set *set = profile_counters(study_profile(side->study),
								 study_query(side->study)->data);

		cell.has_hash = true;
		cell.count = set->records.at[frame->origin].hash;
	}
	return cell;
}

struct text shown_tree_label(const struct shown_tree *shown, uint32_t node)
{
	struct cell name = shown_tree_name(shown, node);

	if (!name.name.catalog)
		return name.text;
	return catalog_display(name.name.catalog, name.name.id,
			       study_query(shown->sides[SIDE_NEW].study)->form);
}

struct link shown_tree_link(const struct shown_tree *shown, uint32_t node)
{
	const struct study *study = shown->sides[shown_tree_side_of(shown, node)].study;
	uint32_t origin = shown_tree_node(shown, node)->origin;
	bool has_page = origin != NONE && study_query(study)->data != DATA_HEAP;

	return link_to_function(shown_tree_name(shown, node).name, has_page ? origin : NONE, NULL);
}

bool shown_tree_matches(const struct shown_tree *shown, uint32_t node)
{
	for (enum side_index side = shown_tree_first_side(shown); side < SIDES; side++) {
		const struct node *twin = shown_tree_twin(shown, node, side);

		if (twin && node_is_among(twin, shown->sides[side].filter))
			return true;
	}
	return false;
}

static struct cell change_remark(const struct shown_tree *shown, uint32_t node)
{
	static const struct {
		const char *word;
		unsigned style;
	} changes[] = {
		[PATH_ALIKE] = { NULL },
		[PATH_NEW] = { "new", STYLE_GROWTH },
		[PATH_GONE] = { "gone", STYLE_SHRINKAGE },
		[PATH_NOW_INLINED] = { "now inlined", STYLE_GROWTH },
		[PATH_NO_LONGER_INLINED] = { "no longer inlined", STYLE_SHRINKAGE },
		[PATH_WARMED_UP] = { "warmed up", STYLE_GROWTH },
		[PATH_WENT_COLD] = { "went cold", STYLE_SHRINKAGE },
	};
	enum path_change change = path_change(&shown->alignment, node, shown->cold);
	const struct node *new = shown_tree_twin(shown, node, SIDE_NEW);
	bool same_path =
		change == PATH_ALIKE || change == PATH_WARMED_UP || change == PATH_WENT_COLD;

	if (same_path && shown->statuses && node_is_function(new) && shown->statuses[new->name]) {
		struct cell cell = status_cell(shown->statuses[new->name]);

		cell.count += COUNT_OF(changes);
		return cell;
	}
	return cell_word(changes[change].word, change, changes[change].style);
}

struct cell shown_tree_change(const struct shown_tree *shown, uint32_t node, bool counts,
			      struct buffer *text)
{
	const struct node *base = shown_tree_twin(shown, node, SIDE_BASE);
	const struct node *new = shown_tree_twin(shown, node, SIDE_NEW);

	if (!counts || study_query(shown->sides[SIDE_BASE].study)->data != shown_tree_data(shown))
		return cell_real(path_delta(&shown->alignment, node));
	return spelled_change(change_cell(base ? base->total : 0, new ? new->total : 0),
			      shown_tree_in_bytes(shown), text);
}

struct cell shown_tree_remark(const struct shown_tree *shown, uint32_t node)
{
	unsigned flags = shown_tree_node(shown, node)->flags;
	bool inverted = shown->options & TREE_INVERTED;
	const char *word = NULL;

	if (shown->paired)
		return change_remark(shown, node);
	if (flags & NODE_DUPLICATE)
		word = "duplicate";
	else if (flags & NODE_INLINED)
		word = inverted ? "inlines it" : "inlined";
	else if (flags & NODE_PARTLY_INLINED)
		word = inverted ? "may inline" : "or called";
	return cell_word(word, 0, STYLE_DIM);
}
