/* Keeps a stack of views for each tab, and switches between the tabs. */
#include "ui/browser/tabs.h"

#include "ui/views/views.h"

static const struct {
	const char *title;
	const struct view_ops *single, *paired;
} tabs[TABS] = {
	[TAB_FUNCTIONS] = { "Functions", &functions_view, &paired_functions_view },
	[TAB_TREE] = { "Tree", &tree_view, &tree_view },
	[TAB_FLAME] = { "Flame", &flame_view, &flame_view },
	[TAB_HEAP] = { "Heap", &heap_view, &paired_heap_view },
	[TAB_TIMELINE] = { "Timeline", &timeline_view, &paired_timeline_view },
	[TAB_NAMES] = { "Names", &names_view, &names_view },
	[TAB_INFO] = { "Info", &info_view, &info_view },
};

const char *tab_title(enum tab_id tab)
{
	return tabs[tab].title;
}

bool tab_has_data(const struct browser *browser, enum tab_id tab)
{
	return !view_lacks(browser->stacks[tab].at[0]);
}

void tabs_free(struct browser *browser)
{
	for (enum tab_id tab = 0; tab < TABS; tab++) {
		for (size_t i = 0; i < browser->stacks[tab].len; i++)
			view_free(browser->stacks[tab].at[i]);
		vec_free(&browser->stacks[tab]);
	}
	view_free(browser->preview);
	browser->preview = NULL;
	browser->carried = (struct name_ref){ 0 };
	browser->view_ready = false;
}

static bool push_view(struct browser *browser, enum tab_id tab, const struct view_ops *ops,
		      struct link subject, struct job *job)
{
	struct view *view = view_new(ops, browser->session, subject, job);

	browser->view_ready = false;
	if (view && vec_push(&browser->stacks[tab], view))
		return true;
	view_free(view);
	return job_no_memory(job);
}

bool tabs_reset(struct browser *browser, struct job *job)
{
	tabs_free(browser);
	for (enum tab_id tab = 0; tab < TABS; tab++)
		if (!push_view(browser, tab,
			       browser->session->base ? tabs[tab].paired : tabs[tab].single,
			       (struct link){ 0 }, job))
			return false;
	return true;
}

void tabs_switch(struct browser *browser, enum tab_id tab)
{
	if (tab == browser->tab) {
		while (pages_close(browser))
			continue;
		return;
	}

	struct view *view = current_view(browser);

	/* Carry only what the user selected: a tree should not open at whatever row came first. */
	if (browser->view_ready && browser->user_selected) {
		struct name_ref name =
			view->subject.name.catalog ? view->subject.name : view_link(view).name;

		if (name.catalog)
			browser->carried = name;
	}
	browser->tab = tab;
	browser->user_selected = browser->view_ready = false;
}

void tabs_step(struct browser *browser, bool forward)
{
	enum tab_id tab = browser->tab;

	do
		tab = (tab + (forward ? 1 : TABS - 1)) % TABS;
	while (tab != browser->tab && !tab_has_data(browser, tab));
	tabs_switch(browser, tab);
}

const struct view_ops *page_for(struct link link)
{
	if (link.page || !link.name.catalog)
		return link.page;
	return &function_page;
}

bool pages_open(struct browser *browser, struct link link, struct job *job)
{
	const struct view_ops *page = page_for(link);

	return !page || push_view(browser, browser->tab, page, link, job);
}

bool pages_close(struct browser *browser)
{
	if (browser->stacks[browser->tab].len < 2)
		return false;
	view_free(current_view(browser));
	browser->stacks[browser->tab].len--;
	browser->view_ready = false;
	return true;
}
