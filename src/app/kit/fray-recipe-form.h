/* The form of a recipe, as a dialog. */
#pragma once

#include "app/editing/fray-editor.h"

#include <gtk/gtk.h>

/* @answers is a map by the inputs' ids, for those that do not start with their defaults. What the recipe
 * makes is one step of undo. */
void fray_recipe_form_show (FrayEditor *editor, GtkWidget *parent, FrayValue *recipe, FrayValue *answers);
