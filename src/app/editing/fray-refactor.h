/* Renaming and deleting, with an eye on everything that refers to the thing.
 *
 * A route here is that of a row with an id, or of a key such as a constant or a parameter. */
#pragma once

#include "app/editing/fray-editor.h"

#include <gtk/gtk.h>

/* fray-rename.c. A new root in which every reference follows, or NULL when @name will not do. Where that
 * would hold the window up, it gives @root as it is and notes the rename in the map @later, unless that is
 * NULL. */
FrayValue *fray_refactor_rename (FrayValue *root, const char *route, const char *name, FrayValue *later,
                                 GError **error);
/* Makes @root (taken) the pack, and then the renames in @later, which it empties, on another thread. The two
 * are one step of undo unless an edit comes between. A refusal shows in the window of @parent. */
void fray_refactor_commit (FrayEditor *editor, GtkWidget *parent, FrayValue *root, FrayValue *later,
                           const char *label);

/* fray-delete.c. Makes @without (taken), which lacks what is at @routes, the pack. If that is in use, it
 * shows where and asks first. */
void fray_refactor_delete (FrayEditor *editor, GtkWidget *parent, const GPtrArray *routes,
                           FrayValue *without);
/* Adds to @places, as FrayProblems with routes, the uses of what is at @route that lie outside it. It checks
 * the whole pack, so it is for another thread. */
void fray_refactor_find_uses (FrayValue *root, const char *route, GPtrArray *places);
