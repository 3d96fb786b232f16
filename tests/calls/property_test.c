/* Call trees of random and extreme graphs, against figures worked out from the graphs alone. */
#include <math.h>

#include "src/base/limits.h"
#include "src/trees/calls/call_tree.h"
#include "tests/support/test.h"

enum {
	ROUNDS = 300,
	MOST_FUNCTIONS = 9,
	EXTRA_FRAMES = 1 << 19, /* the limit that pgoview-formats(7) states */
};

/* Every frame has a name of its own, which is its index. */
struct example {
	struct call_graph graph;
	VEC(uint32_t) roots;
	struct call_tree calls;
	struct job job;
};

static uint32_t add_frame(struct example *example, uint32_t parent, uint64_t self)
{
	struct tree *frames = &example->graph.own_frames;
	uint32_t index = tree_size(frames);

	require(vec_push(&frames->nodes,
			 (struct node){ .self = self,
					.name = index,
					.parent = parent,
					.origin = index,
					.flags = parent == NONE ? 0 : NODE_INLINED }));
	require(parent != NONE || vec_push(&example->roots, index));
	return index;
}

static void add_call(struct example *example, uint32_t from, uint32_t callee, uint64_t count)
{
	require(call_graph_add(
		&example->graph,
		(struct graph_call){ count, from, callee, NONE, .flags = CALL_HAS_COUNT },
		&example->job));
}

static const struct tree *build(struct example *example)
{
	struct tree *frames = &example->graph.own_frames;

	require(tree_add_up(frames, &example->job));
	frames->whole = tree_weight(frames);
	example->graph.frames = frames;
	require(call_tree_build(&example->calls, &example->graph, tree_size(frames),
				&example->job));
	return &example->calls.tree;
}

static void finish(struct example *example)
{
	call_graph_free(&example->graph);
	vec_free(&example->roots);
	tree_free(&example->calls.tree);
}

/* Without cycles, a function calls only those with a higher rank, which is not their order. */
static void make_random(struct example *example, uint64_t seed, bool cycles, uint64_t most_weight)
{
	size_t count = 1 + random_below(&seed, MOST_FUNCTIONS);
	uint64_t ranks[MOST_FUNCTIONS];

	for (size_t i = 0; i < count; i++) {
		uint32_t frame = NONE;

		ranks[i] = random_next(&seed);
		for (uint64_t depth = 1 + random_below(&seed, 3); depth--;)
			frame = add_frame(example, frame,
					  random_below(&seed, 4) ? random_below(&seed, most_weight)
								 : 0);
	}
	for (uint64_t calls = random_below(&seed, 4 * count); calls--;) {
		size_t caller = random_below(&seed, count), callee = random_below(&seed, count);
		uint32_t first = example->roots.at[caller];
		uint32_t end = caller + 1 < count ? example->roots.at[caller + 1]
						  : tree_size(&example->graph.own_frames);
		uint32_t from = first + (uint32_t)random_below(&seed, end - first);

		if (cycles || ranks[caller] < ranks[callee])
			add_call(example, random_below(&seed, 12) ? from : NONE,
				 example->roots.at[callee], random_below(&seed, 50));
	}
}

static void assert_selves_are_kept(const struct example *example)
{
	const struct tree *frames = example->graph.frames, *tree = &example->calls.tree;
	uint64_t *selves = array_new(tree_size(frames), sizeof *selves);
	bool *present = array_new(tree_size(frames), sizeof *present);

	require(selves && present);
	for (uint32_t i = 0; i < tree_size(tree); i++) {
		selves[tree->nodes.at[i].name] += tree->nodes.at[i].self;
		present[tree->nodes.at[i].name] = true;
	}
	for (uint32_t i = 0; i < tree_size(frames); i++)
		require(present[i] && selves[i] == frames->nodes.at[i].self);
	assert_int_equal(tree_weight(tree), frames->whole);
	free(selves);
	free(present);
}

/* Checks the links and sums of the tree, and that no name lies beneath itself. */
static void assert_well_formed(const struct example *example)
{
	const struct tree *tree = &example->calls.tree;
	uint32_t *until = array_new(tree_size(example->graph.frames), sizeof *until);

	require(until);
	for (uint32_t i = 0; i < tree_size(tree); i++) {
		const struct node *node = &tree->nodes.at[i];
		uint64_t total = node->self;

		require(until[node->name] <= i);
		until[node->name] = node->end;
		for (uint32_t at = i + 1; at < node->end; at = tree->nodes.at[at].end) {
			require(tree->nodes.at[at].parent == i);
			total += tree->nodes.at[at].total;
		}
		require(node->total == total);
	}
	free(until);
}

/* `from` is a frame, or NONE for the calls of unknown callers. */
static uint64_t calls_between(const struct example *example, uint32_t from, uint32_t callee)
{
	uint64_t count = 0;

	for (size_t i = 0; i < example->graph.calls.len; i++)
		if (example->graph.calls.at[i].from == from &&
		    example->graph.calls.at[i].callee == callee)
			count += example->graph.calls.at[i].count;
	return count;
}

static double share_of_calls(const struct example *example, uint32_t from, uint32_t callee)
{
	uint64_t all = calls_between(example, NONE, callee);

	for (uint32_t i = 0; i < tree_size(example->graph.frames); i++)
		all += calls_between(example, i, callee);
	return all ? share_of(calls_between(example, from, callee), all) : from == NONE;
}

/* gprof's recurrence, which holds only without cycles. */
static double inclusive(const struct example *example, uint32_t frame)
{
	const struct tree *frames = example->graph.frames;
	double total = (double)frames->nodes.at[frame].self;

	for (uint32_t i = 0; i < tree_size(frames); i++) {
		double share = frames->nodes.at[i].parent == NONE
				       ? share_of_calls(example, frame, i)
				       : frames->nodes.at[i].parent == frame;

		if (share > 0)
			total += share * inclusive(example, i);
	}
	return total;
}

static double part_of_path(const struct example *example, uint32_t index)
{
	const struct node *nodes = example->calls.tree.nodes.at;
	double part = 1;

	for (const struct node *node; index != NONE; index = node->parent) {
		node = &nodes[index];
		if (!(node->flags & NODE_INLINED))
			part *= share_of_calls(
				example, node->parent == NONE ? NONE : nodes[node->parent].name,
				node->name);
	}
	return part;
}

static void totals_without_cycles_are_those_of_gprof(void **state)
{
	for (uint64_t seed = 1; seed <= ROUNDS; seed++) {
		struct example example = { 0 };

		make_random(&example, seed, false, 1000000000);

		const struct tree *tree = build(&example);

		assert_selves_are_kept(&example);
		assert_well_formed(&example);
		for (uint32_t i = 0; i < tree_size(tree); i++) {
			const struct node *node = &tree->nodes.at[i];
			double expected =
				part_of_path(&example, i) * inclusive(&example, node->name);

			/* Each node beneath it is rounded to a whole number. */
			require(fabs((double)node->total - expected) <= node->end - i + 1);
			require(!(node->flags & NODE_RECURSIVE));
		}
		finish(&example);
	}
}

static bool calls_again(const struct example *example, uint32_t index)
{
	const struct node *nodes = example->calls.tree.nodes.at;

	for (uint32_t i = index; i < nodes[index].end; i++)
		if (calls_between(example, nodes[i].name, nodes[index].name))
			return true;
	return false;
}

static void cycles_keep_every_self_weight(void **state)
{
	static const uint64_t most_weights[] = { 3, 1000, UINT64_MAX / 32 };

	for (uint64_t seed = 1; seed <= 3 * (uint64_t)ROUNDS; seed++) {
		struct example example = { 0 };

		make_random(&example, seed, true, most_weights[seed % 3]);

		const struct tree *tree = build(&example);

		assert_selves_are_kept(&example);
		assert_well_formed(&example);
		for (uint32_t i = 0; i < tree_size(tree); i++) {
			const struct node *node = &tree->nodes.at[i];

			require(node->parent == NONE || (node->flags & NODE_INLINED) ||
				calls_between(&example, tree->nodes.at[node->parent].name,
					      node->name));
			require(!calls_again(&example, i) || (node->flags & NODE_RECURSIVE));
		}
		finish(&example);
	}
}

static void add_functions(struct example *example, uint32_t count)
{
	for (uint32_t i = 0; i < count; i++)
		add_frame(example, NONE, 1000000 + i);
}

static void check_extreme(struct example *example)
{
	const struct tree *tree = build(example);

	assert_true(tree_size(tree) <= tree_size(example->graph.frames) + EXTRA_FRAMES);
	assert_selves_are_kept(example);
	assert_well_formed(example);
}

static void a_complete_graph_has_a_bounded_tree(void **state)
{
	struct example example = { 0 };
	const uint32_t count = 40;

	add_functions(&example, count);
	for (uint32_t i = 0; i < count * count; i++)
		add_call(&example, i / count, i % count, 10);
	check_extreme(&example);
	assert_int_equal(example.calls.tree.nodes.at[0].end, tree_size(&example.calls.tree));
	finish(&example);
}

/* Each of two functions calls both on the next rung, which makes 2 to the power of 100 paths. */
static void a_ladder_has_a_bounded_tree(void **state)
{
	struct example example = { 0 };
	const uint32_t count = 200;

	add_functions(&example, count);
	for (uint32_t i = 0; i + 2 < count; i++) {
		add_call(&example, i, (i & ~1U) + 2, 1);
		add_call(&example, i, (i & ~1U) + 3, 1);
	}
	check_extreme(&example);
	finish(&example);
}

/* Each function's most frequent caller is its callee, so the walk up has to back out of all. */
static void a_long_chain_is_cut(void **state)
{
	struct example example = { 0 };
	const uint32_t count = 3 * LIMIT_DEPTH;

	add_functions(&example, count);
	add_call(&example, 0, 1, 1);
	for (uint32_t i = 1; i + 1 < count; i++) {
		add_call(&example, i, i + 1, 1);
		add_call(&example, i + 1, i, 1000);
	}
	check_extreme(&example);
	assert_true(example.calls.cut);

	const struct node *nodes = example.calls.tree.nodes.at;
	uint32_t *depths = array_new(tree_size(&example.calls.tree), sizeof *depths);

	require(depths);
	for (uint32_t i = 0; i < tree_size(&example.calls.tree); i++) {
		depths[i] = nodes[i].parent == NONE ? 1 : depths[nodes[i].parent] + 1;
		require(depths[i] <= LIMIT_DEPTH);
	}
	free(depths);
	finish(&example);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(totals_without_cycles_are_those_of_gprof),
		cmocka_unit_test(cycles_keep_every_self_weight),
		cmocka_unit_test(a_complete_graph_has_a_bounded_tree),
		cmocka_unit_test(a_ladder_has_a_bounded_tree),
		cmocka_unit_test(a_long_chain_is_cut),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
