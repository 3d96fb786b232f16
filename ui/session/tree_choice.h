/* Chooses the tree that a session shows: by inlining, calls, scopes or files. */
#ifndef PGO_UI_SESSION_TREE_CHOICE_H
#define PGO_UI_SESSION_TREE_CHOICE_H

#include "ui/session/session.h"

/* The word that --by takes. */
const char *tree_by_name(enum tree_by by);
/* The options that ask study_tree() for this tree. */
unsigned tree_by_options(enum tree_by by);

/* Whether every open side has this tree. */
bool session_has_tree(const struct session *session, enum tree_by by);
/* Fails, and names the trees that there are, if --by asks for another. */
bool session_check_tree(const struct session *session, struct job *job);
/* Finds the tree to show: the one that the user chose, if the sides have it, or else the default.
 * The browser's default depends on the call tree, so this may build it. */
bool session_tree(struct session *session, enum tree_by *by, struct job *job);
/* Finds the tree after the one that is shown. That is the same one if there is no other. */
bool session_next_tree(struct session *session, enum tree_by *by, struct job *job);

#endif
