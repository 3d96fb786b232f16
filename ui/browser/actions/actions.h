/* What the keys do where a view leaves them to the shared code. A job's error becomes a message. */
#ifndef PGO_UI_BROWSER_ACTIONS_ACTIONS_H
#define PGO_UI_BROWSER_ACTIONS_ACTIONS_H

#include "ui/browser/browser.h"

typedef void handler(struct browser *browser, enum action action, struct job *job);

handler move_cursor, move_to_match, open_selection, go_back, show_in_tree; /* navigate.c */
handler ask_for_pattern, change_order, change_setting, change_data;        /* query.c */
handler ask_for_comparison, swap_sides, explain_status, reload;            /* profiles.c */
handler ask_for_output;                                                    /* write.c */
handler copy_name, edit_source;                                            /* hand_over.c */
handler show_help;                                                         /* help.c */

/* A NULL column does nothing; the one that is sorted by already is reversed. */
void sort_by_column(struct browser *browser, const struct table *table,
		    const struct column *column);
void set_pattern(struct browser *browser, enum pattern_role role, const char *text,
		 struct job *job);
/* The function under the cursor, or else the page's own. */
struct name_ref selected_function(const struct browser *browser);

#endif
