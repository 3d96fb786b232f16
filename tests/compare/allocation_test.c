/* Each allocation fails in turn while a view is built: it fails cleanly, and nothing leaks. */
#include "tests/robust/allocator.h"
#include "tests/support/test.h"
#include "ui/export/writers.h"
#include "ui/views/views.h"

#define FIXTURE(name) "tests/fixtures/" name
#define COMPARED(name) \
	FIXTURE("compare/" name "-base.proftext"), FIXTURE("compare/" name "-new.proftext")

struct trial {
	const char *base, *new;
	const struct view_ops *ops; /* NULL for the order file */
	const char *function;
	bool grouped;
	const char *filter, *fold;
};

static struct side *open_side(const char *path)
{
	struct side model = { .path = strdup(path) };
	struct side *side = side_open(&model, false, &(struct job){ 0 });

	free(model.path);
	require(side);
	return side;
}

/* How many rows or bytes there are to see. */
static size_t work(const struct trial *trial, struct session *session, struct job *job)
{
	struct output output = { .job = job };
	struct view *view =
		trial->ops ? view_new(trial->ops, session, (struct link){ 0 }, job) : NULL;
	size_t size = 0;

	if (!trial->ops && export_order(&output, session->shown->study, &(struct settings){ 0 }))
		size = output.bytes.len;
	if (view && view_refresh(view, SIZE_MAX, job))
		for (size_t i = 0; i < view->document.blocks.len; i++)
			if (view->document.blocks.at[i].table)
				size += table_rows(view->document.blocks.at[i].table);
	view_free(view);
	buffer_free(&output.bytes);
	buffer_free(&output.notes);
	return size;
}

/* False if the allocation that was to fail never came. */
static bool attempt(const struct trial *trial, long skipped, size_t *size, struct job *job)
{
	struct session session = { .settings = {
					   .query = { DATA_SETS, .patterns = { trial->filter, NULL,
									       trial->fold } },
					   .limit = DEFAULT_LIMIT,
					   .fail_under = -1,
					   .fail_stale = -1,
					   .function = trial->function,
					   .grouped = trial->grouped } };

	require(session_show(&session, open_side(trial->base), open_side(trial->new), job));
	allocator_fail_after(skipped);
	*size = work(trial, &session, job);

	bool starved = allocator_relent();

	session_close(&session);
	return starved;
}

static void views_survive_each_failed_allocation(void **state)
{
	const char *base = FIXTURE("counters/startup-base.proftext");
	const char *new = FIXTURE("counters/startup-new.proftext");
	const char *routes = FIXTURE("heap/routes.yaml");
	const char *samples[] = { FIXTURE("samples/diff-base.prof"),
				  FIXTURE("samples/diff-new.prof") };
	const struct trial trials[] = {
		{ base, new, &paired_functions_view, .grouped = true },
		{ base, new, &paired_timeline_view },
		{ base, new, NULL },
		{ COMPARED("copies"), &paired_functions_view, .filter = "parse" },
		{ COMPARED("copies"), &tree_view },
		{ COMPARED("copies"), &function_page, "app::parse" },
		{ COMPARED("targets"), &paired_functions_view },
		{ routes, routes, &paired_heap_view },
		{ routes, routes, &paired_heap_view, .grouped = true, .fold = "grow" },
		{ samples[0], samples[1], &paired_functions_view },
		{ samples[0], samples[1], &function_page, "_ZN5sheet5Sheet5valueEi" },
		{ FIXTURE("counters/diff-base.profdata"), FIXTURE("counters/diff-new.profdata"),
		  &function_page, "shop::settle" },
	};

	for (const struct trial *trial = trials; trial < trials + COUNT_OF(trials); trial++) {
		size_t right, size;
		bool starved = true;

		attempt(trial, -1, &right, &(struct job){ 0 });
		assert_true(right > 0);
		for (long skipped = 0; starved; skipped++) {
			long before = allocator_balance();
			struct job job = { 0 };

			starved = attempt(trial, skipped, &size, &job);
			assert_true(allocator_balance() <= before);
			if (job_ok(&job))
				assert_int_equal(size, right);
			else
				assert_int_equal(job.error.code, PGO_ERR_NOMEM);
		}
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(views_survive_each_failed_allocation),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
