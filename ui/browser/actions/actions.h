/* What the keys do. An error that an action leaves in its job is shown in the status line. */
#ifndef PGO_UI_BROWSER_ACTIONS_ACTIONS_H
#define PGO_UI_BROWSER_ACTIONS_ACTIONS_H

#include "ui/browser/browser.h"

/* Performs the action of a key or a click, in the current view or else with a handler below. */
void dispatch(struct browser *browser, struct key key, struct job *job);

typedef void handler(struct browser *browser, enum action action, struct job *job);

handler move_cursor, move_to_match, open_selection, go_back, show_in_tree; /* navigate.c */
handler open_lines, open_calls, explain_branches, scroll_sideways;         /* navigate.c */
handler ask_for_search, search_again;                                      /* search.c */
handler ask_for_binary;                                                    /* profiles.c */
handler ask_for_pattern, change_order, change_setting, change_data;        /* query.c */
handler change_ran;                                                        /* query.c */
handler ask_for_comparison, swap_sides, explain_status, reload;            /* profiles.c */
handler ask_for_output;                                                    /* write.c */
handler copy_name, edit_source;                                            /* copy_and_edit.c */
handler show_help;                                                         /* help.c */

void explain_idle_key(struct session *session);
/* Sorts by the column, or reverses the order if it already does. A NULL column is ignored. */
void sort_by_column(struct browser *browser, const struct table *table,
		    const struct column *column);
void set_pattern(struct browser *browser, enum pattern_role role, const char *text,
		 struct job *job);
/* Whether / searches the text of the current view, rather than filtering it. */
bool is_searchable(const struct browser *browser);
/* Returns the function under the cursor, or else the one that the page is about. */
struct name_ref selected_function(const struct browser *browser);

#endif
