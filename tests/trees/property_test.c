/* Random profiles, against the plain list of the stacks that each was made from. */
#include <inttypes.h>
#include <stdio.h>

#include "src/analysis/study.h"
#include "src/compare/tree_alignment.h"
#include "tests/support/test.h"

enum {
	ROUNDS = 150,
	LETTERS = 6, /* the functions are named a to f, so recursion is common */
	DEPTH = 6,
};

struct stack {
	char letters[DEPTH + 2]; /* outermost first */
	uint64_t weight;
};

struct example {
	uint64_t seed;
	VEC(struct stack) stacks;
	uint64_t whole;
	char patterns[PATTERN_ROLES][8];
	struct pgo_profile *profile;
	struct study *study;
	struct job job;
};

static char random_letter(struct example *example)
{
	return (char)('a' + random_below(&example->seed, LETTERS));
}

static uint64_t add_stack(struct example *example, struct stack stack)
{
	stack.weight = random_below(&example->seed, 3) ? random_below(&example->seed, 1000) : 0;
	require(vec_push(&example->stacks, stack));
	example->whole += stack.weight;
	return stack.weight;
}

/* Writes a frame's body, and returns its total. */
static uint64_t write_frame(struct example *example, struct stack stack, struct buffer *text)
{
	size_t depth = strlen(stack.letters);
	uint64_t total = add_stack(example, stack);
	uint64_t children = depth < DEPTH ? random_below(&example->seed, 3) : 0;

	buffer_printf(text, "%*s0: 1\n", (int)depth, "");
	for (uint64_t site = 1; site <= children; site++) {
		struct buffer body = { 0 };

		stack.letters[depth] = random_letter(example);

		uint64_t inlined = write_frame(example, stack, &body);

		buffer_printf(text, "%*s%" PRIu64 ": %c:%" PRIu64 "\n%s", (int)depth, "", site,
			      stack.letters[depth], inlined, buffer_string(&body));
		buffer_free(&body);
		total += inlined;
	}
	return total;
}

static void write_nested(struct example *example, struct buffer *text)
{
	for (int root = 0; root < LETTERS; root++) {
		struct buffer body = { 0 };
		uint64_t total =
			write_frame(example, (struct stack){ { (char)('a' + root) } }, &body);

		buffer_printf(text, "%c:%" PRIu64 ":0\n%s", 'a' + root, total,
			      buffer_string(&body));
		buffer_free(&body);
	}
}

static void write_contexts(struct example *example, struct buffer *text)
{
	for (int i = 0; i < 40; i++) {
		struct stack stack = { 0 };
		size_t callers = random_below(&example->seed, DEPTH);

		buffer_byte(text, '[');
		for (size_t depth = 0; depth < callers; depth++) {
			stack.letters[depth] = random_letter(example);
			buffer_printf(text, "%c:%" PRIu64 " @ ", stack.letters[depth],
				      random_below(&example->seed, 2));
		}
		stack.letters[callers] = random_letter(example);
		buffer_printf(text, "%c]:%" PRIu64 ":0\n 1: 1\n", stack.letters[callers],
			      add_stack(example, stack));
	}
}

static void start(struct example *example, uint64_t seed)
{
	struct buffer text = { 0 };
	struct query query = { .data = DATA_SAMPLES, .form = NAME_RAW };

	*example = (struct example){ .seed = seed };
	(seed % 2 ? write_nested : write_contexts)(example, &text);
	example->profile = load_text(buffer_text(&text));
	buffer_free(&text);
	example->study = study_new(example->profile, NULL, &example->job);
	require(example->study);
	/* Results under another query, which must all be forgotten. */
	require(study_ranking(example->study, true, &example->job));
	require(study_tree(example->study, TREE_INVERTED, &example->job));
	for (size_t role = 0; role < PATTERN_ROLES; role++) {
		char first = random_letter(example);

		if (random_below(&example->seed, 2))
			snprintf(example->patterns[role], sizeof example->patterns[role], "%c|%c",
				 first, random_letter(example));
		query.patterns[role] = example->patterns[role];
	}
	require(study_ask(example->study, &query, &example->job));
}

static void finish(struct example *example)
{
	study_free(example->study);
	profile_free(example->profile);
	vec_free(&example->stacks);
}

static struct stack folded(const struct example *example, struct stack stack)
{
	struct stack result = { .weight = stack.weight };
	size_t len = 0;
	bool anchored = false;

	for (const char *letter = stack.letters; *letter; letter++) {
		bool matches = strchr(example->patterns[PATTERN_FOLD], *letter);

		if (!matches || !anchored)
			result.letters[len++] = *letter;
		anchored |= !matches;
	}
	return result;
}

static bool is_selected(const struct example *example, const struct stack *stack, unsigned options)
{
	const char *filter = example->patterns[PATTERN_FILTER];

	return (!*filter || (options & TREE_UNFILTERED) || strpbrk(stack->letters, filter)) &&
	       !strpbrk(stack->letters, example->patterns[PATTERN_EXCLUDE]);
}

static char letter_of(const struct example *example, name_id name)
{
	return *names_text(&example->profile->names, name).at;
}

static void ranking_counts_each_stack_once(void **state)
{
	for (uint64_t seed = 0; seed < ROUNDS; seed++) {
		struct example example;
		uint64_t selves = 0;

		start(&example, seed);

		const struct ranking *ranking =
			study_ranking(example.study, seed % 3 == 0, &example.job);

		require(ranking);
		for (size_t i = 0; i < ranking->rows.len; i++) {
			const struct ranked *row = &ranking->rows.at[i];
			char letter = letter_of(&example, row->name);
			uint64_t self = 0;
			uint64_t total = 0;

			for (size_t k = 0; k < example.stacks.len; k++) {
				struct stack stack = folded(&example, example.stacks.at[k]);

				total += strchr(stack.letters, letter) ? stack.weight : 0;
				self += strchr(stack.letters, 0)[-1] == letter ? stack.weight : 0;
			}
			assert_int_equal(row->self, self);
			assert_int_equal(row->total, total);
			assert_true(row->total <= ranking->whole);
			selves += row->self;
		}
		assert_int_equal(selves, example.whole);
		assert_int_equal(ranking->whole, example.whole);
		finish(&example);
	}
}

static void check_shape(const struct tree *tree, uint32_t parent, bool merged)
{
	uint64_t total = parent == NONE ? 0 : tree->nodes.at[parent].self;
	uint32_t child = tree_first(parent);
	unsigned names = 0;

	for (; child < tree_end(tree, parent); child = tree->nodes.at[child].end) {
		const struct node *node = &tree->nodes.at[child];

		assert_int_equal(node->parent, parent);
		assert_true(node->end > child);
		if (merged) {
			assert_false(names >> node->name & 1);
			names |= 1U << node->name;
		}
		total += node->total;
		check_shape(tree, child, merged);
	}
	assert_int_equal(child, tree_end(tree, parent));
	assert_int_equal(total, parent == NONE ? tree_weight(tree) : tree->nodes.at[parent].total);
}

/* The stack that a node's self belongs to. */
static struct stack stack_of(const struct example *example, const struct tree *tree, uint32_t node,
			     bool inverted)
{
	struct stack stack = { .weight = tree->nodes.at[node].self };
	size_t len = 0;

	for (; node != NONE; node = tree->nodes.at[node].parent, len++) {
		require(len <= DEPTH);
		if (!inverted)
			memmove(stack.letters + 1, stack.letters, len);
		stack.letters[inverted ? len : 0] = letter_of(example, tree->nodes.at[node].name);
	}
	return stack;
}

/* Equal for two lists that give each stack the same weight, in any order and any number of parts.
 */
static uint64_t fingerprint(struct stack stack)
{
	return stack.weight * guid_of(text_of(stack.letters));
}

static void check_tree(struct example *example, unsigned options)
{
	const struct tree *tree = study_tree(example->study, options, &example->job);
	uint64_t weight = 0;
	uint64_t difference = 0;

	require(tree);
	check_shape(tree, NONE, options & (TREE_MERGED | TREE_INVERTED));
	for (size_t i = 0; i < example->stacks.len; i++) {
		struct stack stack = folded(example, example->stacks.at[i]);

		if (is_selected(example, &stack, options)) {
			weight += stack.weight;
			difference += fingerprint(stack);
		}
	}
	for (uint32_t i = 0; i < tree_size(tree); i++)
		difference -= fingerprint(stack_of(example, tree, i, options & TREE_INVERTED));
	assert_int_equal(difference, 0);
	assert_int_equal(tree_weight(tree), weight);
	assert_int_equal(tree->whole, example->whole);
}

static void every_tree_holds_the_chosen_stacks(void **state)
{
	for (uint64_t seed = 0; seed < ROUNDS; seed++) {
		struct example example;

		start(&example, seed);
		check_tree(&example, 0);
		check_tree(&example, TREE_INVERTED);
		check_tree(&example, TREE_MERGED);
		check_tree(&example, TREE_MERGED | TREE_UNFILTERED);
		finish(&example);
	}
}

static void check_alignment(const struct example *examples, const struct tree *const *trees,
			    const struct alignment *alignment)
{
	size_t seen[SIDES] = { 0 };
	VEC(struct stack) paths = { 0 };

	check_shape(&alignment->tree, NONE, false);
	for (size_t i = 0; i < alignment->pairs.len; i++) {
		struct stack path = { 0 };

		for (size_t side = 0; side < SIDES; side++) {
			uint32_t node = alignment->pairs.at[i].nodes[side];

			if (node == NONE)
				continue;

			struct stack own = stack_of(&examples[side], trees[side], node, false);

			if (*path.letters)
				assert_string_equal(own.letters, path.letters);
			path = own;
			seen[side]++;
		}
		for (size_t k = 0; k < paths.len; k++)
			assert_string_not_equal(paths.at[k].letters, path.letters);
		require(vec_push(&paths, path));
	}
	for (size_t side = 0; side < SIDES; side++)
		assert_int_equal(seen[side], tree_size(trees[side]));
	vec_free(&paths);
}

static void aligned_trees_hold_each_path_once(void **state)
{
	for (uint64_t seed = 0; seed < ROUNDS; seed++) {
		struct example examples[SIDES];
		const struct tree *trees[SIDES];
		struct alignment alignment = { 0 };
		name_id partners[LETTERS];
		struct job job = { 0 };

		for (size_t side = 0; side < SIDES; side++) {
			start(&examples[side], seed + side * (1000 + seed / 2));
			trees[side] = study_tree(examples[side].study, TREE_MERGED, &job);
			require(trees[side] &&
				names_index_texts(&examples[side].profile->names, &job));
		}

		const struct names *base = &examples[SIDE_BASE].profile->names;
		const struct names *new = &examples[SIDE_NEW].profile->names;

		for (name_id name = 0; name < names_count(base); name++)
			partners[name] = names_find_text(new, names_text(base, name));
		require(align_trees(&alignment, trees, partners, names_count(new), &job));
		check_alignment(examples, trees, &alignment);
		alignment_free(&alignment);
		finish(&examples[SIDE_BASE]);
		finish(&examples[SIDE_NEW]);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(ranking_counts_each_stack_once),
		cmocka_unit_test(every_tree_holds_the_chosen_stacks),
		cmocka_unit_test(aligned_trees_hold_each_path_once),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
