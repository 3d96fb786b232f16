/* Divides the screen, and draws the view, its preview and the selected name. */
#include "ui/browser/draw/frame.h"

#include "src/base/number.h"
#include "ui/browser/tabs.h"
#include "ui/browser/terminal/terminal.h"
#include "ui/document/name_text.h"

enum {
	SMALLEST_SPLIT = 14, /* lines, for a list and its preview */
	MOST_NAME_LINES = 6,
};

void frame_measure(struct browser *browser)
{
	struct layout *layout = &browser->layout;
	const struct view *view = current_view(browser);
	bool has_data = browser->view_ready && !view_lacks(view);

	terminal_size(&layout->width, &layout->height);
	layout->body_top = layout->height > 2;
	layout->name_height = MIN(layout->height / 8, MOST_NAME_LINES);
	layout->body_height = layout->height - layout->body_top - 1 - layout->name_height;
	layout->banner_height = layout->preview_height = 0;
	if (has_data && view->ops->banner_height && layout->body_height > 0)
		layout->banner_height =
			MIN(MAX(view->ops->banner_height(view, layout->body_height), 0),
			    layout->body_height);
	layout->pane_height = layout->body_height - layout->banner_height;
	if (has_data && view->ops->preview && layout->pane_height >= SMALLEST_SPLIT) {
		layout->preview_height = layout->pane_height * 2 / 5;
		layout->pane_height -= layout->preview_height;
	}
}

static struct canvas part(const struct browser *browser, int top, int height)
{
	return (struct canvas){ browser->lines.at + top, browser->layout.width, height };
}

static bool clear_lines(struct browser *browser, struct job *job)
{
	size_t height = (size_t)browser->layout.height;

	browser->hits.len = 0;
	if (!vec_resize(&browser->hits, height) ||
	    (browser->lines.len < height && !vec_resize(&browser->lines, height)))
		return job_no_memory(job);
	for (size_t y = 0; y < height; y++)
		line_reset(&browser->lines.at[y], browser->layout.width);
	return true;
}

static void draw_preview(struct browser *browser, struct link link, int top, int height,
			 struct job *job)
{
	const struct view_ops *page = page_for(link);

	if (!page)
		return;
	if (!browser->preview || !links_equal(browser->preview->subject, link)) {
		view_free(browser->preview);
		browser->preview = view_new(page, browser->session, link, job);
	}
	if (!browser->preview || !view_refresh(browser->preview, (size_t)height, job))
		return;
	line_repeat(&browser->lines.at[top], STYLE_DIM, glyph("─", "-"), browser->layout.width);
	pane_draw_top(&(struct pane){ browser->preview, part(browser, top + 1, height - 1) }, job);
}

/* The name grows upward over the pane's margin, so that the rows do not jump as names change. */
static void draw_selected_name(struct browser *browser, struct name_ref name)
{
	const struct layout *layout = &browser->layout;
	struct line whole = { .limit = NO_LIMIT };
	struct text parts[MOST_NAME_LINES];
	int count = 0;

	if (!name.catalog || !layout->name_height)
		return;
	line_name(&whole, STYLE_PLAIN, catalog_display(name.catalog, name.id, NAME_FULL),
		  layout->name_height * layout->width, NULL);
	for (struct text rest = buffer_text(&whole.bytes);
	     rest.len && count < layout->name_height;) {
		parts[count] = text_slice(rest, 0, text_fit(rest, layout->width));
		rest = text_from(rest, parts[count++].len);
	}
	for (int i = 0; i < count; i++) {
		int y = layout->height - 1 - count + i;

		browser->hits.at[y].in_document = false;
		line_reset(&browser->lines.at[y], layout->width);
		line_add(&browser->lines.at[y], STYLE_HEADING, parts[i]);
	}
	line_free(&whole);
}

static void draw_view(struct browser *browser, struct job *job)
{
	struct layout *layout = &browser->layout;
	struct view *view = current_view(browser);
	int top = layout->body_top + layout->banner_height;
	int spare = MAX(layout->name_height - 1, 0), margin = layout->preview_height ? 0 : spare;
	struct link link = { 0 };
	bool in_banner = layout->banner_height && view->ops->banner_selection &&
			 view->ops->banner_selection(view, &link);

	if (layout->banner_height) {
		struct canvas banner = part(browser, layout->body_top, layout->banner_height);

		view->ops->draw_banner(view, &banner);
	}
	if (layout->pane_height > 0) {
		int y = pane_draw(&(struct pane){ view,
						  part(browser, top, layout->pane_height + margin),
						  margin, !in_banner, browser->hits.at + top },
				  job);

		layout->cursor_y = y < 0 ? -1 : top + y;
	}
	if (!job_ok(job))
		return;
	link = view_link(view);
	if (layout->preview_height)
		draw_preview(browser, link, top + layout->pane_height,
			     layout->preview_height + spare, job);
	draw_selected_name(browser,
			   link.name.catalog || in_banner ? link.name : view_row_name(view));
}

static void draw_failure(struct browser *browser)
{
	const struct layout *layout = &browser->layout;
	struct text rest = text_of(browser->failure.message);

	for (int y = 0; rest.len && y < layout->body_height; y++)
		line_add(&browser->lines.at[layout->body_top + y], STYLE_WARNING,
			 wrap_line(&rest, layout->width));
}

bool frame_draw(struct browser *browser, struct job *job)
{
	struct layout *layout = &browser->layout;

	frame_measure(browser);
	layout->cursor_y = -1;
	if (!clear_lines(browser, job))
		return false;
	if (browser->view_ready)
		draw_view(browser, job);
	else
		draw_failure(browser);
	if (!job_ok(job))
		return false;

	struct canvas screen = part(browser, 0, layout->height);
	struct canvas above_status =
		part(browser, layout->body_top, layout->height - layout->body_top - 1);

	if (layout->body_top)
		draw_tab_bar(browser, &screen);
	prompt_draw_choices(&browser->prompt, &above_status);

	int caret = draw_status_bar(browser, &screen);

	for (int y = 0; y < layout->height; y++)
		terminal_put(y, &screen.lines[y]);
	terminal_show(caret);
	return true;
}
