/* What makes a flame graph readable: its labels, its scale and the list of paths below it. */
#include <stdio.h>
#include <unistd.h>

#include "tests/support/screen.h"
#include "ui/views/trees/flame/draw.h"

#define SHEET "examples/sheet.prof"
#define DEEP "tests/fixtures/samples/deep-context.txt"

static char path[32];

static FILE *new_file(void)
{
	snprintf(path, sizeof path, "/tmp/pgoview-test-XXXXXX");

	FILE *file = fdopen(mkstemp(path), "w");

	require(file);
	return file;
}

static int remove_file(void **state)
{
	unlink(path);
	return screen_stop(state);
}

/* Of a weight of 10,000, three functions have 12%, and 880 others have 0.1% each. */
static void start_on_a_flat_profile(void)
{
	FILE *file = new_file();

	fputs("__update_load_avg_se:500:0\n 1: 100\n 2: sum:400\n  1: 400\n"
	      "__update_load_avg_cfs_rq:400:0\n 1: 400\n"
	      "update_curr:300:0\n 1: 300\n",
	      file);
	for (int i = 0; i < 880; i++)
		fprintf(file, "light%03d:10:0\n 1: 10\n", i);
	fclose(file);
	screen_start_ascii(path);
	screen_keys("3");
}

static void a_flat_graph_is_magnified_and_its_frames_are_listed(void **state)
{
	start_on_a_flat_profile();
	/* The three fill 56 of 80 cells: 10,000 / (1,200 * 80 / 56) is 5.8. */
	assert_screen_has("Magnified 5.8 times");
	assert_screen_has(
		"[__update_load_avg_se-][__update_..cfs_rq][update_curr-]:880 more frames");
	assert_screen_has("  5.0%  __update_load_avg_se > sum\n"
			  "  4.0%  __update_load_avg_cfs_rq\n"
			  "  3.0%  update_curr\n"
			  "  0.1%  light000\n");
	screen_resize(50, 24);
	assert_screen_has("  Magnified ");
	screen_resize(80, 24);
	screen_keys("jlll");
	assert_screen_has("total 88.0%  880 frames too narrow");
	assert_screen_lacks("3.0%  update_curr");
	screen_keys("z");
	assert_screen_lacks("Magnified");
}

static void the_list_leads_to_its_frames(void **state)
{
	start_on_a_flat_profile();
	screen_keys("H");
	assert_screen_has("total 4.0%  self 4.0%  inlined  sum");
	assert_screen_has("The path to it is:\n__update_load_avg_se > sum\n");
	screen_keys("g");
	screen_click(10, 10);
	assert_screen_has("total 0.1%  self 0.1%  light000");
}

static void a_deep_graph_leaves_room_for_its_paths(void **state)
{
	screen_start(DEEP);
	screen_keys("3");
	assert_screen_has("↓ 33 rows");
	assert_screen_has("100.0%  level0 › level1 › level2");
	assert_screen_has("› level38 › leaf\n 10.0%  └ under level1: aside");
	screen_keys("H");
	assert_screen_has("»leaf 90.0%");
	assert_screen_has("↑ 33 rows");
}

static void a_path_names_each_scope_once(void **state)
{
	screen_start("tests/fixtures/heap/mixed-v4-llvm22.profdata");
	screen_keys("3");
	assert_screen_has("store › checksum\n");
	assert_screen_has("std › vector › _M_realloc_insert\n");
}

static void a_call_tree_shows_its_estimate_and_its_recursion(void **state)
{
	FILE *file = new_file();
	char command[80];

	fputs("main:100:0\n 1: 100 walk:10 leaf:10\n"
	      "walk:700:20\n 1: 700 walk:10 leaf:10\n"
	      "leaf:200:20\n 1: 200\n",
	      file);
	fclose(file);
	screen_start(path);
	screen_keys("3");
	assert_screen_has("Estimated from call counts.");
	assert_screen_has("[↺walk 80.0%");
	assert_screen_has("100.0%  main › walk (recursive)\n");
	snprintf(command, sizeof command, "export --to svg --by calls %s", path);

	const char *picture = run_pgoview(command).out;

	assert_contains(picture, "is an estimate, from call counts. 10.0% of the weight");
	assert_contains(picture, "walk\ntotal 800 (80.0%), self 700, recursive</title>");
}

static void the_write_menu_offers_a_picture(void **state)
{
	fclose(new_file());
	screen_start(SHEET);
	screen_keys("3iw");
	assert_screen_has("9  sheet.prof, as svg");
	screen_keys("9");
	screen_keys(path);
	screen_keys("<Enter>y");

	struct buffer picture = read_file(path);

	assert_contains(buffer_string(&picture), "Flame graph of sheet.prof");
	assert_contains(buffer_string(&picture), "callers are below it");
	buffer_free(&picture);
}

static struct text name_among(const void *names, uint32_t node)
{
	return text_of(((const char *const *)names)[node]);
}

static void neighbours_keep_different_labels_at_every_width(void **state)
{
	static const char *const rows[][4] = {
		{ "__update_load_avg_se", "__update_load_avg_cfs_rq", "update_load_avg",
		  "update_curr" },
		{ "std::map::find", "std::unordered_map::find", "std::map::findAll", "find" },
		{ "read_x_first", "read_x_second", "write_x_second", "write_x_third" },
		{ "VisitRootsConcurrently", "VisitRootsSerially", "visit1", "visit2" },
		{ "größe_der_tabelle_ä", "größe_der_tabelle_ö", "größer", "größte" },
	};
	struct box all[5] = {
		{ { NONE }, .parent = NONE, .child = 1 }, { { 0 } }, { { 1 } }, { { 2 } }, { { 3 } }
	};
	struct boxes boxes = { .all = { all, COUNT_OF(all) } };
	struct lettering lettering;

	screen_start(SHEET); /* It sets the locale. */
	lettering = screen_lettering(NULL);
	lettering.name = name_among;
	for (size_t row = 0; row < COUNT_OF(rows); row++) {
		lettering.source = rows[row];
		for (int width = 2; width < 30; width++) {
			struct box_label label = { 0 };
			char before[64] = "";

			for (uint32_t i = 1; i < COUNT_OF(all); i++) {
				label_frame(&label, &lettering, &boxes, i, width);
				assert_in_range(text_width(buffer_text(&label.text)), 1, width);
				assert_string_not_equal(buffer_string(&label.text), before);
				snprintf(before, sizeof before, "%s", buffer_string(&label.text));
				if (width >= text_width(text_of(rows[row][i - 1])))
					assert_string_equal(before, rows[row][i - 1]);
			}
			buffer_free(&label.text);
		}
	}
}

static struct tree random_tree(uint64_t *seed)
{
	struct tree tree = { 0 };

	for (uint32_t i = 0, count = 1 + (uint32_t)random_below(seed, 300); i < count; i++) {
		uint32_t parent = i - 1;

		while (parent != NONE && random_below(seed, 2))
			parent = tree.nodes.at[parent].parent;
		require(vec_push(&tree.nodes, (struct node){ .self = random_below(seed, 4) *
								     random_below(seed, 50),
							     .parent = parent }));
	}
	require(tree_add_up(&tree, &(struct job){ 0 }));
	return tree;
}

/* Checks that paths follow the heaviest children and do not meet, and marks their nodes. */
static void mark_path(const struct tree *tree, struct hot_path hot, bool *listed)
{
	const struct node *nodes = tree->nodes.at;

	assert_true(hot.is_branch ? listed[nodes[hot.start].parent]
				  : nodes[hot.start].parent == NONE);
	for (uint32_t i = 0; i < tree_size(tree); i++)
		assert_true(nodes[i].parent != hot.end || nodes[i].total <= nodes[hot.end].self);
	for (uint32_t node = hot.end; node != nodes[hot.start].parent; node = nodes[node].parent) {
		assert_false(listed[node]);
		assert_true(node == hot.start ||
			    nodes[node].total > nodes[nodes[node].parent].self);
		listed[node] = true;
		for (uint32_t i = 0; node != hot.start && i < tree_size(tree); i++)
			assert_true(nodes[i].parent != nodes[node].parent ||
				    nodes[i].total <= nodes[node].total);
	}
}

static void no_heavier_path_is_left_out(void **state)
{
	for (uint64_t seed = 1, turn = 0; turn < 200; turn++) {
		struct tree tree = random_tree(&seed);
		struct siblings siblings = { 0 };
		struct hot_paths paths;
		size_t most = 1 + random_below(&seed, MOST_HOT_PATHS);
		bool listed[300] = { 0 };
		uint64_t lightest[2] = { UINT64_MAX,
					 UINT64_MAX }; /* of the roots, and of branches */

		require(siblings_arrange(&siblings, &tree, NULL, NULL, &(struct job){ 0 }));
		hot_paths_find(&paths, &tree, &siblings, siblings_under(&siblings, NONE), most);
		for (size_t i = 0; i < paths.count; i++) {
			struct hot_path hot = paths.at[i];

			mark_path(&tree, hot, listed);
			lightest[hot.is_branch] =
				MIN(lightest[hot.is_branch], tree.nodes.at[hot.start].total);
		}
		for (uint32_t i = 0; i < tree_size(&tree); i++)
			assert_true(listed[i] ||
				    tree.nodes.at[i].total <=
					    (paths.count < most
						     ? 0
						     : lightest[tree.nodes.at[i].parent != NONE]));
		siblings_free(&siblings);
		tree_free(&tree);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_teardown(a_flat_graph_is_magnified_and_its_frames_are_listed,
					  remove_file),
		cmocka_unit_test_teardown(the_list_leads_to_its_frames, remove_file),
		cmocka_unit_test_teardown(a_deep_graph_leaves_room_for_its_paths, screen_stop),
		cmocka_unit_test_teardown(a_path_names_each_scope_once, screen_stop),
		cmocka_unit_test_teardown(a_call_tree_shows_its_estimate_and_its_recursion,
					  remove_file),
		cmocka_unit_test_teardown(the_write_menu_offers_a_picture, remove_file),
		cmocka_unit_test_teardown(neighbours_keep_different_labels_at_every_width,
					  screen_stop),
		cmocka_unit_test(no_heavier_path_is_left_out),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
