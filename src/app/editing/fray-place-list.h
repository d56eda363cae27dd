/* A list of places in the pack, each a click away: problems, uses, or what a search found. */
#pragma once

#include "base/fray-problem-private.h"
#include "base/fray-value.h"

#include <gtk/gtk.h>

GtkWidget *fray_place_list_new (const char *name, const char *when_empty);
/* @places are FrayProblems of @root; with @marks, each shows how bad it is. Past @most, the rest are counted.
 */
void fray_place_list_fill (GtkWidget *list, FrayValue *root, const GPtrArray *places, gboolean marks,
                           guint most);
