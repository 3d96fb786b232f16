#include "ui/views/trees/scene.h"

#include "ui/views/compare/statuses.h"

const char *scene_lacks(const struct session *session)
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

void scene_free(struct scene *scene)
{
	alignment_free(&scene->alignment);
	free(scene->keys);
	free(scene->statuses);
	for (size_t side = 0; side < SIDES; side++)
		free(scene->sides[side].reach);
	*scene = (struct scene){ 0 };
}

static uint64_t extend_key(uint64_t key, uint64_t step)
{
	key = (key ^ step) * UINT64_C(0x9e3779b97f4a7c15);
	return key ^ key >> 29;
}

static bool make_keys(struct scene *scene, struct job *job)
{
	const struct tree *tree = scene->tree;
	uint64_t seed = extend_key(scene_data(scene), 1 + (scene->options & TREE_INVERTED));

	scene->keys = array_new(tree_size(tree), sizeof *scene->keys);
	if (!scene->keys)
		return job_no_memory(job);
	for (uint32_t i = 0; i < tree_size(tree); i++) {
		const struct node *node = scene_node(scene, i);
		uint32_t parent = tree->nodes.at[i].parent;
		uint64_t name = (uint64_t)(1 + scene_side_of(scene, i)) << 32 | node->name;
		uint64_t key = extend_key(
			parent == NONE ? seed : scene->keys[parent],
			node_is_function(node) ? name : hash_text(scene_label(scene, i)));
		bool merged = scene->options & (TREE_MERGED | TREE_INVERTED);

		scene->keys[i] = extend_key(key, merged ? 0 : location_key(node->site));
		if (!job_tick(job, "Arranging the tree", i, tree_size(tree)))
			return false;
	}
	return true;
}

static bool weigh_scopes(struct scene *scene, enum side_index index, struct job *job)
{
	struct scene_side *side = &scene->sides[index];

	if (!profile_counters(study_profile(side->study), study_query(side->study)->data))
		return true;
	side->reach = tree_reach(scene_side_tree(scene, index), job);
	if (!side->reach || !scene->paired)
		return side->reach;

	const struct heat_thresholds *heat = study_heat(side->study, job);

	if (heat) /* in a short run a count may be both, and then it is hot */
		scene->cold[index] = MIN(heat->cold, heat->hot - 1);
	return heat;
}

/* Only those that a path does not show. A name is stale if any of its records is. */
static bool find_statuses(struct scene *scene, const struct session *session, struct job *job)
{
	const struct pairing *pairing = comparison_pairing(session->comparison, job);

	if (!pairing)
		return false;
	scene->statuses =
		array_new(names_count(&session->shown->profile->names), sizeof *scene->statuses);
	if (!scene->statuses)
		return job_no_memory(job);
	for (size_t i = 0; i < pairing->pairs.len; i++) {
		const struct pair *pair = &pairing->pairs.at[i];

		if (pair->status == PAIR_STALE || pair->status == PAIR_SHIFTED)
			scene->statuses[pair_name(pairing, pair, SIDE_NEW)] = pair->status;
	}
	return true;
}

static bool set_up(struct scene *scene, const struct session *session, struct job *job)
{
	const struct tree *trees[SIDES] = { scene->sides[SIDE_BASE].tree,
					    scene->sides[SIDE_NEW].tree };

	scene->tree = scene->paired ? &scene->alignment.tree : trees[SIDE_NEW];
	if (scene->paired) {
		const uint64_t *filters[SIDES] = { scene->sides[SIDE_BASE].filter,
						   scene->sides[SIDE_NEW].filter };
		const name_id *partners = comparison_partners(session->comparison, SIDE_BASE, job);

		if (!partners || !align_trees(&scene->alignment, trees, partners,
					      names_count(&session->shown->profile->names), job))
			return false;
		if (scene->filter_hash && !alignment_select(&scene->alignment, filters, job))
			return false;
		if (scene_data(scene) != DATA_HEAP && !find_statuses(scene, session, job))
			return false;
	}
	for (enum side_index side = scene_first_side(scene); side < SIDES; side++)
		if (!weigh_scopes(scene, side, job))
			return false;
	return !session->browsing || make_keys(scene, job);
}

static bool fetch_side(struct scene_side *side, struct study *study, unsigned options,
		       struct job *job)
{
	const struct matches *matches = study_matches(study, job);
	const struct tree *tree = matches ? study_tree(study, options, job) : NULL;

	if (tree)
		*side = (struct scene_side){ study, tree, tree->serial,
					     matches->names[PATTERN_FILTER],
					     matches->names[PATTERN_EXCLUDE] };
	return tree;
}

static uint32_t hash_filter(const struct query *query)
{
	const char *filter = query->patterns[PATTERN_FILTER];

	return filter && *filter ? hash_pair(hash_text(text_of(filter)), query->form) | 1 : 0;
}

bool scene_update(struct scene *scene, const struct session *session, unsigned options,
		  bool *changed, struct job *job)
{
	struct scene fresh = {
		.options = options | (session->settings.invert ? TREE_INVERTED : 0) |
			   (session->settings.grouped ? TREE_BY_FILE : 0) |
			   (session->base ? TREE_MERGED | TREE_UNFILTERED : 0),
		.paired = session->base,
		.filter_hash =
			options & TREE_UNFILTERED ? 0 : hash_filter(&session->settings.query),
	};
	bool same = scene->tree && scene->paired == fresh.paired &&
		    scene->filter_hash == fresh.filter_hash;
	bool ok = true;

	for (enum side_index i = scene_first_side(&fresh); ok && i < SIDES; i++) {
		struct scene_side *side = &scene->sides[i];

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
	scene_free(scene);
	*scene = fresh;
	if (ok && set_up(scene, session, job))
		return true;
	scene_free(scene);
	return false;
}

const struct node *scene_twin(const struct scene *scene, uint32_t node, enum side_index side)
{
	if (scene->paired)
		return alignment_twin(&scene->alignment, node, side);
	return side == SIDE_NEW ? &scene->tree->nodes.at[node] : NULL;
}

enum side_index scene_side_of(const struct scene *scene, uint32_t node)
{
	return !scene->paired || scene_twin(scene, node, SIDE_NEW) ? SIDE_NEW : SIDE_BASE;
}

struct cell scene_name(const struct scene *scene, uint32_t node)
{
	const struct scene_side *side = &scene->sides[scene_side_of(scene, node)];
	const struct node *frame = scene_node(scene, node);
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

struct text scene_label(const struct scene *scene, uint32_t node)
{
	struct cell name = scene_name(scene, node);

	if (!name.name.catalog)
		return name.text;
	return catalog_display(name.name.catalog, name.name.id,
			       study_query(scene->sides[SIDE_NEW].study)->form);
}

struct link scene_link(const struct scene *scene, uint32_t node)
{
	const struct study *study = scene->sides[scene_side_of(scene, node)].study;
	uint32_t origin = scene_node(scene, node)->origin;
	bool has_page = origin != NONE && study_query(study)->data != DATA_HEAP;

	return (struct link){ .name = scene_name(scene, node).name,
			      .argument = has_page ? (uint64_t)origin + 1 : 0 };
}

bool scene_matches(const struct scene *scene, uint32_t node)
{
	for (enum side_index side = scene_first_side(scene); side < SIDES; side++) {
		const struct node *twin = scene_twin(scene, node, side);

		if (twin && node_is_among(twin, scene->sides[side].filter))
			return true;
	}
	return false;
}

static struct cell change_remark(const struct scene *scene, uint32_t node)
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
	enum path_change change = path_change(&scene->alignment, node, scene->cold);
	const struct node *new = scene_twin(scene, node, SIDE_NEW);
	bool same_path =
		change == PATH_ALIKE || change == PATH_WARMED_UP || change == PATH_WENT_COLD;

	if (same_path && scene->statuses && node_is_function(new) && scene->statuses[new->name]) {
		struct cell cell = status_cell(scene->statuses[new->name]);

		cell.count += COUNT_OF(changes);
		return cell;
	}
	return cell_word(changes[change].word, change, changes[change].style);
}

struct cell scene_change(const struct scene *scene, uint32_t node, bool counts, struct buffer *text)
{
	const struct node *base = scene_twin(scene, node, SIDE_BASE);
	const struct node *new = scene_twin(scene, node, SIDE_NEW);

	if (!counts || study_query(scene->sides[SIDE_BASE].study)->data != scene_data(scene))
		return cell_real(path_delta(&scene->alignment, node));
	return spelled_change(change_cell(base ? base->total : 0, new ? new->total : 0),
			      scene_in_bytes(scene), text);
}

struct cell scene_remark(const struct scene *scene, uint32_t node)
{
	unsigned flags = scene_node(scene, node)->flags;
	bool inverted = scene->options & TREE_INVERTED;
	const char *word = NULL;

	if (scene->paired)
		return change_remark(scene, node);
	if (flags & NODE_DUPLICATE)
		word = "duplicate";
	else if (flags & NODE_INLINED)
		word = inverted ? "inlines it" : "inlined";
	else if (flags & NODE_PARTLY_INLINED)
		word = inverted ? "may inline" : "or called";
	return cell_word(word, 0, STYLE_DIM);
}
