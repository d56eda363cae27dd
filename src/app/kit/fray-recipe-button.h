/* A button that offers the pack's recipes. It hides while it has none to offer. */
#pragma once

#include "app/editing/fray-editor.h"

#include <gtk/gtk.h>

#define FRAY_TYPE_RECIPE_BUTTON (fray_recipe_button_get_type ())
G_DECLARE_FINAL_TYPE (FrayRecipeButton, fray_recipe_button, FRAY, RECIPE_BUTTON, GtkButton)

/* It offers all recipes, until it is given a subject. */
GtkWidget *fray_recipe_button_new (FrayEditor *editor, const char *label);
/* From now on it offers only the recipes that are for @row, and their forms start with that row. With NULL it
 * offers none. */
void fray_recipe_button_set_subject (FrayRecipeButton *button, FrayRow *row);
