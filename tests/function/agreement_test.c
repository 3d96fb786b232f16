/* Checks that `top`, `tree` and `show` agree about every function of every fixture. */
#include <glob.h>
#include <inttypes.h>
#include <stdio.h>
#include <yajl/yajl_tree.h>

#include "tests/support/screen.h"

struct function {
	uint64_t guid;
	uint64_t top_self, top_total;
	uint64_t tree_self, tree_total;
};

/* A call site. All fields are equally wide, so that keys can be compared as bytes. */
struct edge_key {
	uint64_t caller, callee;
	uint64_t offset, discriminator;
	uint64_t inlined;
};

struct edge {
	struct edge_key key;
	bool has_weight, has_self;
	bool among_callers, among_callees; /* on the callee's page, and on the caller's */
};

/* What is known so far about one data set of one fixture. */
struct subject {
	char arguments[512];
	struct function *functions;
	struct edge *edges;
	size_t function_count, edge_count;
};

PRINTF_LIKE(1) static yajl_val report(const char *format, ...)
{
	char command[1024];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(command, sizeof command, format, arguments);
	va_end(arguments);

	struct run run = run_pgoview(command);

	if (run.status)
		fail_msg("%s: %s", command, run.err);

	yajl_val json = yajl_tree_parse(run.out, NULL, 0);

	require(json);
	return json;
}

static yajl_val member(yajl_val object, const char *key)
{
	return yajl_tree_get(object, (const char *[]){ key, NULL }, yajl_t_any);
}

static const char *string(yajl_val object, const char *key)
{
	yajl_val value = member(object, key);

	return YAJL_IS_STRING(value) ? value->u.string : "";
}

static bool has_number(yajl_val object, const char *key)
{
	yajl_val value = member(object, key);

	return YAJL_IS_NUMBER(value);
}

/* From the digits, because yajl's integers end at 2^63. */
static uint64_t number(yajl_val object, const char *key)
{
	yajl_val value = member(object, key);

	require(YAJL_IS_NUMBER(value));
	return strtoull(value->u.number.r, NULL, 10);
}

static uint64_t guid(yajl_val row)
{
	return strtoull(string(row, "guid"), NULL, 16);
}

static size_t get_rows(yajl_val json, yajl_val **rows)
{
	yajl_val array = member(json, "rows");

	require(YAJL_IS_ARRAY(array));
	*rows = array->u.array.values;
	return array->u.array.len;
}

/* Sums saturate. */
static void add(uint64_t *sum, uint64_t weight)
{
	*sum = weight > UINT64_MAX - *sum ? UINT64_MAX : *sum + weight;
}

static struct function *find_function(const struct subject *subject, uint64_t wanted)
{
	for (size_t i = 0; i < subject->function_count; i++)
		if (subject->functions[i].guid == wanted)
			return &subject->functions[i];
	return NULL;
}

/* The keys of a site depend on the kind of profile, and `tree` and `show` name the offset
 * differently. */
static struct edge_key key_of(yajl_val row, uint64_t caller, uint64_t callee, bool inlined)
{
	const char *offset = has_number(row, "probe")    ? "probe"
			     : has_number(row, "offset") ? "offset"
							 : "line_offset";
	const char *discriminator = has_number(row, "column") ? "column" : "discriminator";

	return (struct edge_key){ caller, callee, number(row, offset), number(row, discriminator),
				  inlined };
}

static int compare_edges(const void *a, const void *b)
{
	return memcmp(a, b, sizeof(struct edge_key));
}

static void sort_and_merge_edges(struct subject *subject)
{
	struct edge *edges = subject->edges;
	size_t kept = 0;

	qsort(edges, subject->edge_count, sizeof *edges, compare_edges);
	for (size_t i = 0; i < subject->edge_count; i++) {
		if (!kept || compare_edges(&edges[kept - 1], &edges[i]) != 0)
			edges[kept++] = edges[i];
		edges[kept - 1].has_weight |= edges[i].has_weight;
		edges[kept - 1].has_self |= edges[i].has_self;
	}
	subject->edge_count = kept;
}

/* Counters have a row for each hash of a function. */
static void read_top(struct subject *subject)
{
	yajl_val json = report("top %s", subject->arguments), *rows;
	size_t count = get_rows(json, &rows);

	subject->functions = test_calloc(count + 1, sizeof *subject->functions);
	for (size_t i = 0; i < count; i++) {
		struct function *function = find_function(subject, guid(rows[i]));

		if (!function)
			function = &subject->functions[subject->function_count++];
		function->guid = guid(rows[i]);
		add(&function->top_self, number(rows[i], "self"));
		add(&function->top_total, number(rows[i], "total"));
	}
	yajl_tree_free(json);
}

static void read_tree(struct subject *subject)
{
	yajl_val json = report("tree %s", subject->arguments), *rows;
	size_t count = get_rows(json, &rows);
	/* The GUIDs from the root to the current row. A scope has 0. */
	uint64_t *path = test_calloc(count + 1, sizeof *path);

	subject->edges = test_calloc(count + 1, sizeof *subject->edges);
	for (size_t i = 0; i < count; i++) {
		size_t depth = number(rows[i], "depth"), outermost = 0;

		path[depth] = guid(rows[i]);
		if (!strcmp(string(rows[i], "kind"), "scope"))
			continue;

		struct function *function = find_function(subject, path[depth]);
		yajl_val inlined = member(rows[i], "inlined");

		if (!function)
			fail_msg("%s: top lacks %s", subject->arguments, string(rows[i], "guid"));
		require(function);
		add(&function->tree_self, number(rows[i], "self"));
		/* A recursive frame is already in the total of the outermost one. */
		while (path[outermost] != path[depth])
			outermost++;
		if (outermost == depth)
			add(&function->tree_total, number(rows[i], "total"));
		if (depth && path[depth - 1])
			subject->edges[subject->edge_count++] = (struct edge){
				key_of(rows[i], path[depth - 1], path[depth],
				       YAJL_IS_TRUE(inlined)),
				.has_weight = number(rows[i], "total") > 0,
				.has_self = number(rows[i], "self") > 0,
			};
	}
	sort_and_merge_edges(subject);
	test_free(path);
	yajl_tree_free(json);
}

static void check_figure(const struct subject *subject, yajl_val page, const char *key,
			 uint64_t in_top, uint64_t in_tree)
{
	uint64_t in_show = number(page, key);

	if (in_top != in_tree || in_top != in_show)
		fail_msg("%s: the %s of %s is %" PRIu64 " in top, %" PRIu64 " in tree and %" PRIu64
			 " in show",
			 subject->arguments, key, string(page, "display"), in_top, in_tree,
			 in_show);
}

/* Finds the tree's edge for a row of callers or callees, or returns NULL. */
static struct edge *find_edge(struct subject *subject, yajl_val page, yajl_val row, bool inlined)
{
	bool is_caller = !strcmp(string(row, "section"), "callers");
	struct edge_key key =
		key_of(row, guid(is_caller ? row : page), guid(is_caller ? page : row), inlined);

	return bsearch(&key, subject->edges, subject->edge_count, sizeof(struct edge),
		       compare_edges);
}

static void mark_shown(struct edge *edge, yajl_val row)
{
	if (edge && !strcmp(string(row, "section"), "callers"))
		edge->among_callers = true;
	else if (edge)
		edge->among_callees = true;
}

/* A page adds up all calling contexts of a site, so its row may be both inlined and called. */
static void check_edge(struct subject *subject, yajl_val page, yajl_val row)
{
	const char *how = string(row, "how");
	bool says_inlined = !strcmp(how, "inlined") || !strcmp(how, "both");
	bool says_not_inlined = strcmp(how, "inlined") != 0;
	struct edge *inlined = find_edge(subject, page, row, true);
	struct edge *not_inlined = find_edge(subject, page, row, false);

	/* A mere call target has a count but no weight, and no row in the printed tree. */
	if ((says_inlined && !inlined) ||
	    (says_not_inlined && !not_inlined && has_number(row, "weight")))
		fail_msg("%s: among the %s of %s, show has %s as '%s', and tree does not",
			 subject->arguments, string(row, "section"), string(page, "display"),
			 string(row, "display"), how);
	if (says_inlined)
		mark_shown(inlined, row);
	/* A context without a record has no self weight, and the file does not say whether it was
	 * inlined. The tree then prints false, while the page goes by the site's other contexts. */
	if (says_not_inlined || (not_inlined && !not_inlined->has_self))
		mark_shown(not_inlined, row);
}

/* The pages leave out the inside of a duplicated frame, which weighs nothing in the tree. */
static void check_edge_was_shown(const struct subject *subject, const struct edge *edge)
{
	if (edge->has_weight && !(edge->among_callers && edge->among_callees))
		fail_msg("%s: tree says that 0x%016" PRIx64 " is %s at %" PRId64 " in 0x%016" PRIx64
			 ", and show does not",
			 subject->arguments, edge->key.callee,
			 edge->key.inlined ? "inlined" : "called", (int64_t)edge->key.offset,
			 edge->key.caller);
}

static void check_page(struct subject *subject, const struct function *function)
{
	yajl_val page = report("show %s 0x%016" PRIx64, subject->arguments, function->guid), *rows;
	size_t count = get_rows(page, &rows);

	check_figure(subject, page, "self", function->top_self, function->tree_self);
	check_figure(subject, page, "total", function->top_total, function->tree_total);
	for (size_t i = 0; i < count; i++) {
		const char *section = string(rows[i], "section");

		/* An allocation has no callee, and a counter profile's callers have no sites. */
		if ((!strcmp(section, "callers") || !strcmp(section, "callees")) && guid(rows[i]) &&
		    member(rows[i], "how"))
			check_edge(subject, page, rows[i]);
	}
	yajl_tree_free(page);
}

/* Returns how many functions it compared. */
static size_t check_fixture(const char *path, const char *data)
{
	struct subject subject = { 0 };

	snprintf(subject.arguments, sizeof subject.arguments, "--format json -n 0 --data %s %s",
		 data, path);
	read_top(&subject);
	read_tree(&subject);
	for (size_t i = 0; i < subject.function_count; i++)
		check_page(&subject, &subject.functions[i]);
	for (size_t i = 0; i < subject.edge_count; i++)
		check_edge_was_shown(&subject, &subject.edges[i]);
	test_free(subject.functions);
	test_free(subject.edges);
	return subject.function_count;
}

/* The rest are sources, expected values, and raw heap profiles whose programs are not kept. */
static bool is_profile(const char *path)
{
	static const char *const others[] = { ".c", ".cpp",  ".h",         ".inc",
					      ".o", ".json", ".memprofraw" };

	for (size_t i = 0; i < sizeof others / sizeof *others; i++)
		if (!strcmp(strrchr(path, '.'), others[i]))
			return false;
	return true;
}

static bool holds(const char *path, const char *data)
{
	yajl_val json = report("info --format json %s", path);
	char sets[128], wanted[32];

	snprintf(sets, sizeof sets, " %s,", string(json, "data_sets"));
	snprintf(wanted, sizeof wanted, " %s,", data);
	yajl_tree_free(json);
	return strstr(sets, wanted) != NULL;
}

static void check_data_set(const char *data)
{
	size_t functions = 0;
	glob_t found;

	require(!glob("tests/fixtures/*/*.*", 0, NULL, &found));
	require(!glob("tests/fixtures/*/*/*.*", GLOB_APPEND, NULL, &found));
	for (char **path = found.gl_pathv; *path; path++)
		if (is_profile(*path) && holds(*path, data))
			functions += check_fixture(*path, data);
	globfree(&found);
	assert_true(functions > 0);
}

static void they_agree_about_counters(void **state)
{
	check_data_set("counts");
}

static void they_agree_about_context_sensitive_counters(void **state)
{
	check_data_set("cs-counts");
}

static void they_agree_about_samples(void **state)
{
	check_data_set("samples");
}

static void they_agree_about_the_heap(void **state)
{
	check_data_set("heap");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(they_agree_about_counters),
		cmocka_unit_test(they_agree_about_context_sensitive_counters),
		cmocka_unit_test(they_agree_about_samples),
		cmocka_unit_test(they_agree_about_the_heap),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
