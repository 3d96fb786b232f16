/* Fetches the tree that the settings ask for, and gives its nodes their names and remarks. */
#include "ui/views/trees/shown_tree.h"

#include "ui/session/tree_choice.h"
#include "ui/views/compare/cells.h"

const char *shown_tree_lacks(const struct session *session)
{
	if (!session->base ||
	    (session->settings.by_given && session_has_tree(session, session->settings.by)) ||
	    !((study_traits(session->base->study) ^ study_traits(session->shown->study)) &
	      TRAIT_STACKS))
		return NULL;
	return "These trees cannot be compared, because only one of the profiles records stacks. "
	       "The Functions tab compares them by function.";
}

void shown_tree_free(struct shown_tree *shown)
{
	free(shown->keys);
	for (size_t side = 0; side < SIDES; side++) {
		free(shown->sides[side].reach);
		free(shown->sides[side].tallies);
	}
	*shown = (struct shown_tree){ 0 };
}

static uint64_t extend_key(uint64_t key, uint64_t step)
{
	key = (key ^ step) * UINT64_C(0x9e3779b97f4a7c15);
	return key ^ key >> 29;
}

static enum side_index side_of(const struct shown_tree *shown, uint32_t node)
{
	return !shown->alignment || shown_tree_node_on(shown, node, SIDE_NEW) ? SIDE_NEW
									      : SIDE_BASE;
}

/* The keys are made of GUIDs, so that they stay the same when a profile is read again. */
static bool make_keys(struct shown_tree *shown, struct job *job)
{
	const struct tree *tree = shown->tree;
	uint64_t seed = extend_key(study_data(shown->sides[SIDE_NEW].study)->id,
				   1 + (shown->options & TREE_INVERTED));
	struct names *names[SIDES] = { 0 };

	for (enum side_index side = shown_tree_first_side(shown); side < SIDES; side++)
		if (!names_hash_all(names[side] = &study_profile(shown->sides[side].study)->names,
				    job))
			return false;
	shown->keys = array_new(tree_size(tree), sizeof *shown->keys);
	if (!shown->keys)
		return job_no_memory(job);
	for (uint32_t i = 0; i < tree_size(tree); i++) {
		const struct node *node = shown_tree_node(shown, i);
		uint32_t parent = tree->nodes.at[i].parent;
		uint64_t key = extend_key(parent == NONE ? seed : shown->keys[parent],
					  node_is_function(node)
						  ? names_guid(names[side_of(shown, i)], node->name)
						  : hash_text(shown_tree_label(shown, i)));
		bool merged = shown->options & (TREE_MERGED | TREE_INVERTED);

		shown->keys[i] = extend_key(key, merged ? 0 : location_key(node->site));
		if (!job_tick(job, "Arranging the tree", i, tree_size(tree)))
			return false;
	}
	return true;
}

/* The tree that holds one side's nodes. A filter narrows it in a comparison. */
static const struct tree *side_tree(const struct shown_tree *shown, enum side_index side)
{
	return shown->alignment ? shown->alignment->sides[side] : shown->tree;
}

/* Fills in all but the arrays that a shown tree owns. */
static bool fetch(struct shown_tree *shown, struct session *session, unsigned options,
		  struct job *job)
{
	const struct settings *settings = &session->settings;
	enum tree_by by;

	if (!session_tree(session, &by, job))
		return false;
	shown->by = by;
	options |= (settings->invert ? TREE_INVERTED : 0) | tree_by_options(shown->by);
	shown->options = options | (session->base ? ALIGNED_OPTIONS : 0);
	shown->filter_hash = study_filter_hash(session->shown->study, options);
	if (session->base &&
	    !(shown->alignment = comparison_tree(session->comparison, options, job)))
		return false;
	for (enum side_index i = shown_tree_first_side(shown); i < SIDES; i++) {
		struct shown_side *side = &shown->sides[i];

		side->study = (i == SIDE_BASE ? session->base : session->shown)->study;
		if (!(side->matches = study_matches(side->study, job)) ||
		    !(side->tree = study_tree(side->study, shown->options, job)))
			return false;
		if (shown->by == BY_CALLS)
			side->calls = study_call_tree(side->study, job);
		side->serial = side->tree->serial;
	}
	shown->tree = shown->alignment ? &shown->alignment->tree : shown->sides[SIDE_NEW].tree;
	shown->conditions = shown->tree->traits | (shown->alignment ? SHOWN_PAIRED : 0) |
			    (settings->invert ? SHOWN_INVERTED : 0) |
			    (shown->tree->traits & TRAIT_STACKS ? 0 : SHOWN_SCOPES) |
			    (shown->by == BY_CALLS ? SHOWN_CALLS : 0) |
			    (settings->counts ? SHOWN_COUNTS : 0);

	const struct data_set *set = study_data(session->shown->study);

	if (shown_tree_has(shown, SHOWN_SCOPES))
		shown->conditions |=
			(by == BY_FILES && set->in_folders ? SHOWN_FOLDERS : 0) |
			(set->ran == RAN_NO ? SHOWN_NOT_RUN : 0) |
			(set->inventory->coverage && (by == BY_FILES || set->ran == RAN_NO)
				 ? SHOWN_LINES
				 : 0);
	return true;
}

/* A comparison shows how many functions ran, but not how many counters. */
static bool find_reach(struct shown_tree *shown, enum side_index side, struct job *job)
{
	struct shown_side *own = &shown->sides[side];
	const struct data_set *set = study_data(own->study);

	if (!shown_tree_has(shown, SHOWN_SCOPES) || shown_tree_has(shown, SHOWN_INVERTED))
		return true;
	if (shown->alignment && !set->inventory->coverage)
		return (own->tallies = tree_function_tallies(side_tree(shown, side), job));
	return (own->reach = tree_reach(side_tree(shown, side), set, job));
}

bool shown_tree_update(struct shown_tree *shown, struct session *session, unsigned options,
		       bool *changed, struct job *job)
{
	struct shown_tree fresh = { 0 };
	bool ok = fetch(&fresh, session, options, job);
	bool same = ok && fresh.filter_hash == shown->filter_hash;

	for (size_t i = 0; i < SIDES; i++)
		same &= fresh.sides[i].study == shown->sides[i].study &&
			fresh.sides[i].serial == shown->sides[i].serial;
	if (same) {
		fresh.keys = shown->keys;
		for (size_t i = 0; i < SIDES; i++) {
			fresh.sides[i].reach = shown->sides[i].reach;
			fresh.sides[i].tallies = shown->sides[i].tallies;
		}
		*shown = fresh;
		return true;
	}
	*changed = true;
	shown_tree_free(shown);
	for (enum side_index i = shown_tree_first_side(&fresh); ok && i < SIDES; i++)
		ok = find_reach(&fresh, i, job);
	ok = ok && (!session->browsing || make_keys(&fresh, job));
	if (ok)
		*shown = fresh;
	else
		shown_tree_free(&fresh);
	return ok;
}

const struct node *shown_tree_node_on(const struct shown_tree *shown, uint32_t node,
				      enum side_index side)
{
	if (shown->alignment)
		return alignment_node(shown->alignment, node, side);
	return side == SIDE_NEW ? &shown->tree->nodes.at[node] : NULL;
}

const struct node *shown_tree_node(const struct shown_tree *shown, uint32_t node)
{
	return shown_tree_node_on(shown, node, side_of(shown, node));
}

struct reach shown_tree_reach(const struct shown_tree *shown, uint32_t node, enum side_index side)
{
	const struct node *own = shown_tree_node_on(shown, node, side);
	const struct function_tally *tallies = shown->sides[side].tallies;

	if (!own)
		return (struct reach){ 0 };

	size_t index = (size_t)(own - side_tree(shown, side)->nodes.at);

	return tallies ? (struct reach){ { tallies[index].ran, tallies[index].all } }
		       : shown->sides[side].reach[index];
}

struct cell shown_tree_name(const struct shown_tree *shown, uint32_t node)
{
	const struct shown_side *side = &shown->sides[side_of(shown, node)];
	const struct node *frame = shown_tree_node(shown, node);
	struct cell cell;

	if (!node_is_function(frame)) {
		cell = cell_text(names_text(&side->tree->scopes, frame->name));
		cell.style = STYLE_BOLD;
		return cell;
	}
	cell = cell_name(study_catalog(side->study), frame->name);
	if ((side->tree->traits & TRAIT_COUNTERS) && frame->origin != NONE) {
		cell.has_hash = true;
		cell.count = data_set_record(study_data(side->study), frame->origin)->hash;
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
	/* The origin of an allocation's frame is not a copy that a page could show. */
	bool is_copy = !(shown->sides[side_of(shown, node)].tree->traits & TRAIT_ALLOCATIONS);

	return link_to_function(shown_tree_name(shown, node).name,
				is_copy ? shown_tree_node(shown, node)->origin : NONE, NULL);
}

bool shown_tree_matches(const struct shown_tree *shown, uint32_t node)
{
	for (enum side_index side = shown_tree_first_side(shown); side < SIDES; side++) {
		const struct node *own = shown_tree_node_on(shown, node, side);

		if (own && node_is_among(own, shown->sides[side].matches->names[PATTERN_FILTER]))
			return true;
	}
	return false;
}

struct cell path_change_cell(enum path_change change)
{
	static const struct {
		const char *word;
		unsigned style;
	} changes[] = {
		[PATH_NEW] = { "new", STYLE_GROWTH },
		[PATH_GONE] = { "gone", STYLE_SHRINKAGE },
		[PATH_NOW_INLINED] = { "now inlined", STYLE_GROWTH },
		[PATH_NO_LONGER_INLINED] = { "no longer inlined", STYLE_SHRINKAGE },
		[PATH_WARMED_UP] = { "warmed up", STYLE_GROWTH },
		[PATH_WENT_COLD] = { "went cold", STYLE_SHRINKAGE },
		[PATH_SHIFTED] = { "shifted", STYLE_WARNING },
		[PATH_STALE] = { "stale", STYLE_WARNING },
		[PATH_RENAMED] = { "renamed", STYLE_WARNING },
	};

	return cell_word(changes[change].word, change, changes[change].style);
}

struct cell shown_tree_change(const struct shown_tree *shown, uint32_t node, bool counts,
			      struct buffer *text)
{
	const struct node *base = shown_tree_node_on(shown, node, SIDE_BASE);
	const struct node *new = shown_tree_node_on(shown, node, SIDE_NEW);

	if (!counts || study_data(shown->sides[SIDE_BASE].study)->id !=
			       study_data(shown->sides[SIDE_NEW].study)->id)
		return cell_real(path_delta(shown->alignment, node));
	return spelled_change(change_cell(base ? base->total : 0, new ? new->total : 0),
			      shown_tree_has(shown, TRAIT_BYTES), text);
}

struct cell shown_tree_remark(const struct shown_tree *shown, uint32_t node)
{
	unsigned flags = shown_tree_node(shown, node)->flags;
	bool inverted = shown_tree_has(shown, SHOWN_INVERTED);
	const char *word = NULL;

	if (shown->alignment)
		return path_change_cell(path_shown_change(shown->alignment, node));
	if (flags & NODE_DUPLICATE)
		word = "duplicate";
	else if (flags & NODE_RECURSIVE)
		word = "recursive";
	else if (flags & NODE_INLINED)
		word = inverted ? "inlines it" : "inlined";
	else if (flags & NODE_PARTLY_INLINED)
		word = inverted ? "may inline" : "or called";
	return cell_word(word, 0, STYLE_DIM);
}
