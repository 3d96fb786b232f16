/* Joins the trees of two profiles by path, and works out how each path changed. */
#include "src/compare/tree_alignment.h"

#include "src/base/wide.h"
#include "src/model/name_prefetch.h"
#include "src/trees/reshape.h"

/* What the whole of one side weighs in the aligned tree. */
#define SIDE_WEIGHT (UINT64_C(1) << 52)

struct pending {
	struct node_pair pair;
	uint32_t parent;
};

struct aligner {
	struct alignment *result;
	const struct tree *const *sides;
	const name_id *partners;
	name_id *scope_partners;
	size_t name_count;
	/* By the new side's names, then its scopes: 1 + that sibling's place in `pending`. */
	uint32_t *waiting;
	VEC(struct pending) pending;
	struct job *job;
};

static bool pair_scopes(struct aligner *aligner)
{
	const struct names *base = &aligner->sides[SIDE_BASE]->scopes;
	const struct names *new = &aligner->sides[SIDE_NEW]->scopes;
	struct names known = { 0 };
	bool ok = true;

	for (name_id i = 0; ok && i < names_count(new); i++)
		ok = names_append(&known, names_text(new, i), aligner->job) != NONE;
	ok = ok && names_index_texts(&known, aligner->job);
	for (name_id i = 0; ok && i < names_count(base); i += NAME_BATCH) {
		size_t count = MIN(names_count(base) - i, NAME_BATCH);
		struct text texts[NAME_BATCH];

		for (name_id k = 0; k < count; k++)
			texts[k] = names_text(base, i + k);
		names_prefetch(&known, texts, count);
		for (name_id k = 0; k < count; k++)
			aligner->scope_partners[i + k] = names_find_text(&known, texts[k]);
	}
	names_free(&known);
	return ok;
}

/* NULL if the new side has no such name. */
static uint32_t *waiting_place(const struct aligner *aligner, enum side_index side, uint32_t index)
{
	const struct node *node = &aligner->sides[side]->nodes.at[index];
	bool function = node_is_function(node);
	name_id name = node->name;

	if (side == SIDE_BASE)
		name = (function ? aligner->partners : aligner->scope_partners)[name];
	return name == NONE ? NULL
			    : &aligner->waiting[function ? name : aligner->name_count + name];
}

static bool queue_side(struct aligner *aligner, enum side_index side, uint32_t node,
		       uint32_t parent)
{
	const struct tree *tree = aligner->sides[side];

	for (uint32_t child = tree_first(node), turn = 0; child < tree_end(tree, node);
	     child = tree->nodes.at[child].end) {
		uint32_t *waiting = waiting_place(aligner, side, child);
		struct pending alone = { { { NONE, NONE } }, parent };

		if (!job_tick(aligner->job, "Aligning the trees", turn++, 0))
			return false;
		if (side == SIDE_BASE && waiting && *waiting - 1 < aligner->pending.len) {
			aligner->pending.at[*waiting - 1].pair.nodes[side] = child;
			*waiting = 0;
			continue;
		}
		alone.pair.nodes[side] = child;
		if (!vec_push(&aligner->pending, alone))
			return job_no_memory(aligner->job);
		if (side == SIDE_NEW)
			*waiting = (uint32_t)aligner->pending.len;
	}
	return true;
}

/* Pairs the children of two paired nodes or, if `parent` is NONE, the roots. */
static bool queue_children(struct aligner *aligner, struct node_pair pair, uint32_t parent)
{
	size_t first = aligner->pending.len;

	for (int side = SIDE_NEW; side >= SIDE_BASE; side--)
		if ((parent == NONE || pair.nodes[side] != NONE) &&
		    !queue_side(aligner, side, pair.nodes[side], parent))
			return false;
	for (size_t i = first; i < aligner->pending.len; i++) {
		const uint32_t *nodes = aligner->pending.at[i].pair.nodes;

		if (nodes[SIDE_BASE] == NONE)
			*waiting_place(aligner, SIDE_NEW, nodes[SIDE_NEW]) = 0;
	}
	return true;
}

static bool add_node(struct aligner *aligner, struct pending next)
{
	struct node node = { .name = NONE, .parent = next.parent, .origin = NONE };

	for (size_t side = 0; side < SIDES; side++) {
		const struct tree *tree = aligner->sides[side];
		uint32_t own = next.pair.nodes[side];
		uint64_t self = own == NONE ? 0 : tree->nodes.at[own].self;

		if (self)
			node.self += MAX(multiply_divide(self, SIDE_WEIGHT, tree->whole), 1);
	}
	return (vec_push(&aligner->result->tree.nodes, node) &&
		vec_push(&aligner->result->pairs, next.pair)) ||
	       job_no_memory(aligner->job);
}

static bool align(struct aligner *aligner)
{
	struct tree *tree = &aligner->result->tree;
	size_t most = aligner->sides[SIDE_BASE]->nodes.len + aligner->sides[SIDE_NEW]->nodes.len;

	if (!vec_reserve(&tree->nodes, most) || !vec_reserve(&aligner->result->pairs, most))
		return job_no_memory(aligner->job);
	if (!pair_scopes(aligner) ||
	    !queue_children(aligner, (struct node_pair){ { NONE, NONE } }, NONE))
		return false;
	while (aligner->pending.len) {
		struct pending next = aligner->pending.at[--aligner->pending.len];

		if (!job_tick(aligner->job, "Aligning the trees", tree->nodes.len, most) ||
		    !add_node(aligner, next) ||
		    !queue_children(aligner, next.pair, tree_size(tree) - 1))
			return false;
	}
	tree->traits = aligner->sides[SIDE_NEW]->traits;
	for (size_t side = 0; side < SIDES; side++) {
		aligner->result->sides[side] = aligner->sides[side];
		tree->whole += aligner->sides[side]->whole ? SIDE_WEIGHT : 0;
		tree->cut_depth = MAX(tree->cut_depth, aligner->sides[side]->cut_depth);
	}
	return tree_add_up(tree, aligner->job);
}

bool alignment_unite_copies(struct alignment *alignment, const struct tree *sides[SIDES],
			    const struct matching *matching, struct job *job)
{
	for (enum side_index side = 0; matching->has_copies && side < SIDES; side++) {
		struct tree renamed = *sides[side], *united = &alignment->united[side];

		if (!(renamed.nodes.at = array_new(renamed.nodes.len, sizeof(struct node))))
			return job_no_memory(job);
		for (size_t i = 0; i < renamed.nodes.len; i++) {
			struct node *node = &renamed.nodes.at[i];

			*node = sides[side]->nodes.at[i];
			if (node_is_function(node))
				node->name = leading_name(matching, side, node->name);
		}

		bool ok = tree_merge(united, &renamed, job);

		free(renamed.nodes.at);
		if (!ok)
			return false;
		united->traits = renamed.traits;
		united->cut_depth = renamed.cut_depth;
		sides[side] = united;
	}
	return true;
}

bool align_trees(struct alignment *alignment, const struct tree *const sides[SIDES],
		 const name_id *partners, size_t name_count, struct job *job)
{
	struct aligner aligner = {
		.result = alignment,
		.sides = sides,
		.partners = partners,
		.scope_partners =
			array_new(names_count(&sides[SIDE_BASE]->scopes), sizeof(name_id)),
		.name_count = name_count,
		.waiting = array_new(name_count + names_count(&sides[SIDE_NEW]->scopes),
				     sizeof(uint32_t)),
		.job = job,
	};
	bool ok = aligner.scope_partners && aligner.waiting ? align(&aligner) : job_no_memory(job);

	free(aligner.scope_partners);
	free(aligner.waiting);
	vec_free(&aligner.pending);
	return ok;
}

static bool narrow_side(struct alignment *alignment, enum side_index side, struct job *job)
{
	struct tree *tree = &alignment->narrowed[side];

	for (uint32_t i = 0; i < tree_size(&alignment->tree); i++) {
		const struct node *shape = &alignment->tree.nodes.at[i];
		const struct node *own = alignment_node(alignment, i, side);

		if (!own)
			continue;

		struct node node = *own;

		if (shape->parent != NONE)
			node.parent = alignment->pairs.at[shape->parent].nodes[side];
		if (shape->flags & NODE_LEADS_TO_MATCH)
			node.self = 0;
		alignment->pairs.at[i].nodes[side] = tree_size(tree);
		if (!vec_push(&tree->nodes, node))
			return job_no_memory(job);
	}
	tree->whole = alignment->sides[side]->whole;
	alignment->sides[side] = tree;
	return tree_add_up(tree, job);
}

bool alignment_select(struct alignment *alignment, const uint64_t *const kept[SIDES],
		      struct job *job)
{
	/* For the selection, a node's name is whether it matches. */
	const uint64_t matching = 1 << true;
	struct tree selected = { .cut_depth = alignment->tree.cut_depth,
				 .traits = alignment->tree.traits };

	for (uint32_t i = 0; i < tree_size(&alignment->tree); i++) {
		struct node *node = &alignment->tree.nodes.at[i];

		node->origin = i;
		node->name = false;
		for (enum side_index side = 0; side < SIDES; side++) {
			const struct node *own = alignment_node(alignment, i, side);

			node->name |= own && node_is_among(own, kept[side]);
		}
	}

	bool ok = tree_select(&selected, &alignment->tree, &matching, NULL, job);

	tree_free(&alignment->tree);
	alignment->tree = selected;
	alignment->pairs.len = tree_size(&selected);
	for (uint32_t i = 0; i < tree_size(&selected); i++)
		alignment->pairs.at[i] = alignment->pairs.at[selected.nodes.at[i].origin];
	return ok && narrow_side(alignment, SIDE_BASE, job) &&
	       narrow_side(alignment, SIDE_NEW, job);
}

bool alignment_judge(struct alignment *alignment, struct study *const studies[SIDES],
		     const struct pairing *pairing, const struct matching *matching,
		     struct job *job)
{
	alignment->matching = matching;
	/* A scope or a function can be cold by LLVM's thresholds. A stack is cold only at 0. */
	for (size_t side = 0; side < SIDES && !(alignment->tree.traits & TRAIT_STACKS); side++) {
		const struct heat_thresholds *heat = study_heat(studies[side], job);

		if (!heat)
			return false;
		/* In a short run a count may be both hot and cold, and then it is hot. */
		alignment->cold[side] = MIN(heat->cold, heat->hot - 1);
	}
	if (!pairing)
		return true;
	alignment->changes = array_new(names_count(&study_profile(studies[SIDE_NEW])->names), 1);
	if (!alignment->changes)
		return job_no_memory(job);
	/* A name is stale if any of its records is. */
	for (size_t i = 0; i < pairing->pairs.len; i++) {
		const struct pair *pair = &pairing->pairs.at[i];

		if (pair->status == PAIR_STALE || pair->status == PAIR_SHIFTED)
			alignment->changes[leading_name(matching, SIDE_NEW,
							pair_name(pairing, pair, SIDE_NEW))] =
				pair->status == PAIR_STALE ? PATH_STALE : PATH_SHIFTED;
	}
	return true;
}

void alignment_free(struct alignment *alignment)
{
	tree_free(&alignment->tree);
	for (size_t side = 0; side < SIDES; side++) {
		tree_free(&alignment->united[side]);
		tree_free(&alignment->narrowed[side]);
	}
	vec_free(&alignment->pairs);
	free(alignment->changes);
	*alignment = (struct alignment){ 0 };
}

enum path_change path_change(const struct alignment *alignment, uint32_t node)
{
	const uint64_t *cold = alignment->cold;
	const struct node *base = alignment_node(alignment, node, SIDE_BASE);
	const struct node *new = alignment_node(alignment, node, SIDE_NEW);
	uint32_t parent = alignment->tree.nodes.at[node].parent;
	unsigned before = base ? base->flags : 0;
	unsigned after = new ? new->flags : 0;

	/* What lies within a frame that is gone was not the inliner's decision. */
	if (parent != NONE && alignment_node(alignment, parent, SIDE_BASE) &&
	    alignment_node(alignment, parent, SIDE_NEW) && ((before ^ after) & NODE_INLINED) &&
	    !((before | after) & NODE_PARTLY_INLINED))
		return after & NODE_INLINED ? PATH_NOW_INLINED : PATH_NO_LONGER_INLINED;
	if (!base || !new)
		return base ? PATH_GONE : PATH_NEW;
	if (alignment->changes && node_is_function(new) && alignment->changes[new->name])
		return alignment->changes[new->name];
	/* A frame that only leads to a match has lost the weight that would tell its heat. */
	if ((alignment->tree.nodes.at[node].flags & NODE_LEADS_TO_MATCH) ||
	    (base->total <= cold[SIDE_BASE]) == (new->total <= cold[SIDE_NEW]))
		return PATH_ALIKE;
	return new->total <= cold[SIDE_NEW] ? PATH_WENT_COLD : PATH_WARMED_UP;
}

enum path_change path_shown_change(const struct alignment *alignment, uint32_t node)
{
	const struct node *new = alignment_node(alignment, node, SIDE_NEW);
	bool renamed = alignment_node(alignment, node, SIDE_BASE) && new &&node_is_function(new) &&
		       is_matched_loosely(alignment->matching, SIDE_NEW, new->name);

	return renamed ? PATH_RENAMED : path_change(alignment, node);
}

double path_delta(const struct alignment *alignment, uint32_t node)
{
	double shares[SIDES];

	for (enum side_index side = 0; side < SIDES; side++) {
		const struct node *own = alignment_node(alignment, node, side);

		shares[side] = own ? share_of(own->total, alignment->sides[side]->whole) : 0;
	}
	return shares[SIDE_NEW] - shares[SIDE_BASE];
}
