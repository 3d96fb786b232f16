/* Changes which profiles are open. The old ones stay until the new ones have loaded. */
#include "ui/browser/actions/actions.h"
#include "ui/browser/tabs.h"
#include "ui/views/views.h"

/* Names a function by its GUID, which stays valid when the profile is loaded again. */
struct bookmark {
	bool set;
	uint64_t guid;
};

struct list_position {
	struct place cursor, top;
	struct sort_order order;
};

/* The page of a function, or one that lists the whole profile. */
struct saved_page {
	struct bookmark function;
	const struct view_ops *list;
	struct list_position position;
};

/* What the user was looking at. */
struct saved_position {
	struct bookmark selected;
	struct list_position position;
	VEC(struct saved_page) pages;
};

static struct bookmark bookmark_of(struct name_ref name)
{
	if (!name.catalog)
		return (struct bookmark){ 0 };
	return (struct bookmark){ true, names_guid(catalog_names(name.catalog), name.id) };
}

static struct name_ref find_in(const struct side *side, struct bookmark bookmark, struct job *job)
{
	if (!side || !bookmark.set || !names_index_guids(&side->profile->names, job))
		return (struct name_ref){ 0 };

	name_id id = names_find_guid(&side->profile->names, bookmark.guid);

	return (struct name_ref){ id == NONE ? NULL : study_catalog(side->study), id };
}

static struct name_ref find(const struct session *session, struct bookmark bookmark,
			    struct job *job)
{
	struct name_ref name = find_in(session->shown, bookmark, job);

	return name.catalog ? name : find_in(session->base, bookmark, job);
}

static struct list_position position_of(const struct view *view)
{
	return (struct list_position){ view->cursor, view->top, view->order };
}

static void restore_position(struct view *view, const struct list_position *position)
{
	view->order = position->order;
	view->cursor = position->cursor;
	view->top = position->top;
	view->placed = true;
}

static void reopen_page(struct browser *browser, const struct saved_page *page, struct job *job)
{
	struct link link = { page->list, find(browser->session, page->function, job) };

	if (!pages_open(browser, link, job) || !page->list)
		return;
	restore_position(current_view(browser), &page->position);
	browser->carried = (struct name_ref){ 0 }; /* The list would take it for its own. */
}

static bool save_position(const struct browser *browser, struct saved_position *was,
			  struct job *job)
{
	struct view *const *stack = browser->stacks[browser->tab].at;

	*was = (struct saved_position){ .position = position_of(stack[0]) };
	if (view_is_current(stack[0]) && (browser->view_ready || stack[0] != current_view(browser)))
		was->selected = bookmark_of(view_link(stack[0]).name);
	for (size_t i = 1; i < browser->stacks[browser->tab].len; i++) {
		struct link subject = stack[i]->subject;
		struct saved_page page = { bookmark_of(subject.name), NULL, position_of(stack[i]) };

		if (stack[i]->ops->list && links_equal(subject, (struct link){ subject.page }))
			page.list = subject.page;
		if ((page.list || !subject.page) && !vec_push(&was->pages, page))
			return job_no_memory(job);
	}
	return true;
}

/* Takes ownership of the sides, and returns to where the user was in the old ones. */
static void show_sides(struct browser *browser, struct side *base, struct side *shown,
		       struct job *job)
{
	struct session *session = browser->session;
	bool same_views = !base == !session->base;
	struct saved_position was;
	struct view *old_tree = browser->stacks[TAB_TREE].at[0];

	save_position(browser, &was, job);
	browser->stacks[TAB_TREE].at[0] = NULL;
	tabs_free(browser);
	session_show(session, base, shown, job);

	struct job resetting = { 0 };

	if (!tabs_reset(browser, &resetting)) {
		tabs_free(browser);
		browser->failure = resetting.error;
		browser->quit = true;
	} else if (same_views) {
		restore_position(current_view(browser), &was.position);
		browser->carried = find(session, was.selected, job);
		tree_view_inherit(browser->stacks[TAB_TREE].at[0], old_tree);
	}
	view_free(old_tree);
	for (size_t i = 0; !browser->quit && i < was.pages.len; i++)
		reopen_page(browser, &was.pages.at[i], job);
	vec_free(&was.pages);
}

/* A side that was compared has left out the functions that only its binary has. */
static void stop_comparing(struct browser *browser, struct job *job)
{
	struct side *side = browser->session->base;

	side->counts_omitted = true;
	if (!side->binary || (side = side_with_binary(side, side->binaries, job)))
		show_sides(browser, NULL, side, job);
}

static void compare_with(struct browser *browser, const char *typed, size_t choice, struct job *job)
{
	struct session *session = browser->session;
	struct buffer path = { 0 };

	if (!*typed) {
		if (session->base)
			stop_comparing(browser, job);
		return;
	}

	struct side model = { (char *)typed_path(typed, &path), session->shown->binaries,
			      session->settings.source_dir, .lossy = session->settings.lossy };
	struct side *other = side_open(&model, false, job);

	if (other)
		show_sides(browser, session->base ? session->base : session->shown, other, job);
	buffer_free(&path);
}

void ask_for_comparison(struct browser *browser, enum action action, struct job *job)
{
	const char *label = browser->session->base
				    ? "Compare the base with (or leave empty to stop comparing): "
				    : "Compare with (Tab completes): ";

	prompt_ask(&browser->prompt,
		   (struct question){ PROMPT_PATH, label, .answered = compare_with }, "");
}

/* The menu's rows, for a path that is typed while a binary is attached already. */
enum {
	ADD_BINARY,
	REPLACE_BINARIES,
};

/* Returns the paths in `kept` and then `path`. The list is empty if memory runs out. */
static struct path_list paths_with(struct session *session, struct path_list kept, struct text path)
{
	const char **paths = arena_array(&session->typed_paths, kept.len + 1, sizeof *paths);

	if (!paths || !(paths[kept.len] = arena_copy(&session->typed_paths, path).at))
		return (struct path_list){ 0 };
	for (size_t i = 0; i < kept.len; i++)
		paths[i] = kept.at[i];
	return (struct path_list){ paths, kept.len + 1 };
}

/* As with --binary, the base gets the binary too, unless it has another one of its own. */
static void attach_binary(struct browser *browser, const char *text, size_t choice, struct job *job)
{
	struct session *session = browser->session;
	struct side *base = session->base, *shown = NULL;
	struct path_list kept =
		choice == ADD_BINARY ? session->shown->binaries : (struct path_list){ 0 };
	struct path_list paths = paths_with(session, kept, buffer_text(&browser->kept_text));

	if (paths.len || job_no_memory(job))
		shown = side_with_binary(session->shown, paths, job);
	if (shown && base && (!base->binary || base->binaries.at == session->shown->binaries.at))
		base = side_with_binary(base, paths, job);
	if (!shown || !job_ok(job)) {
		side_close(shown);
		return;
	}
	show_sides(browser, base, shown, job);
	session_say(session, "Now using the program %s.", paths.at[kept.len]);
	session_announce_findings(session);
}

/* A binary that is of no use is replaced without a question. */
static void binary_given(struct browser *browser, const char *typed, size_t choice, struct job *job)
{
	struct prompt *prompt = &browser->prompt;

	if (!*typed)
		return;
	typed_path(typed, &browser->kept_text);
	if (!buffer_ok(&browser->kept_text, job))
		return;
	if (view_needs_binary(current_view(browser))) {
		attach_binary(browser, NULL, REPLACE_BINARIES, job);
		return;
	}
	prompt_ask(prompt,
		   (struct question){ PROMPT_MENU, "A program is already in use. ",
				      .answered = attach_binary },
		   "");
	if (prompt_add_choice(prompt, TEXT("Add this one, as a library or another program"), job))
		prompt_add_choice(prompt, TEXT("Use only this one"), job);
}

void ask_for_binary(struct browser *browser, enum action action, struct job *job)
{
	const char *label = study_traits(browser->session->shown->study) & TRAIT_COUNTERS
				    ? "The instrumented program (Tab completes): "
				    : "The profiled program (Tab completes): ";

	prompt_ask(&browser->prompt,
		   (struct question){ PROMPT_PATH, label, .answered = binary_given }, "");
}

void swap_sides(struct browser *browser, enum action action, struct job *job)
{
	struct session *session = browser->session;

	if (session->base)
		show_sides(browser, session->shown, session->base, job);
	else
		session_say(session,
			    "Only one profile is open. Press c to compare it with another.");
}

/* The views that have statuses take the key themselves. */
void explain_status(struct browser *browser, enum action action, struct job *job)
{
	session_say(
		browser->session,
		browser->session->base
			? "Only the Functions, Heap and Timeline tabs can be filtered by status."
			: "Only a comparison has statuses. Press c to compare with another "
			  "profile.");
}

void reload(struct browser *browser, enum action action, struct job *job)
{
	struct session *session = browser->session;
	struct side *old[SIDES] = { session->base, session->shown }, *fresh[SIDES] = { 0 };
	bool any = false;

	for (size_t i = 0; i < SIDES && job_ok(job); i++) {
		bool again = old[i] && side_can_reload(old[i]);

		fresh[i] = again ? side_open(old[i], false, job) : old[i];
		any |= again;
	}
	if (!job_ok(job)) {
		if (fresh[SIDE_BASE] != old[SIDE_BASE])
			side_close(fresh[SIDE_BASE]);
		if (job->error.code == PGO_ERR_CANCELLED)
			return;
		session_say(session,
			    "The profile could not be read again, so this is still the old one. %s",
			    job->error.message);
		job->error = (struct pgo_error){ 0 };
	} else if (any) {
		/* A warning from the demangler replaces this. */
		session_say(session, "Reloaded.");
		show_sides(browser, fresh[SIDE_BASE], fresh[SIDE_NEW], job);
	} else {
		session_say(session, "The profile came from a pipe, so it cannot be read again.");
	}
}
