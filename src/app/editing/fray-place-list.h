/* A list of places in the pack, each a click away: problems, uses, or what a search found. */
#pragma once

#include "app/editing/fray-editor.h"
#include "base/fray-problem-private.h"
#include "base/fray-value.h"

#include <gtk/gtk.h>

GtkWidget *fray_place_list_new (const char *name, const char *when_empty);
/* @places are FrayProblems of @root. Past @most, the rest are counted. */
void fray_place_list_fill (GtkWidget *list, FrayValue *root, const GPtrArray *places, guint most);
/* Has @list follow @problems, which are of the pack of @editor, and show how bad each is. NULL empties it. */
void fray_place_list_bind (GtkWidget *list, FrayEditor *editor, GListModel *problems);
/* What stands for the @rest of the places, which are not listed. */
char *fray_place_list_describe_rest (guint rest);
