/* The parts of a form. fray-form.c lays the fields out. fray-form-entry.c and fray-form-controls.c edit
 * single values, fray-form-lists.c and fray-form-maps.c edit several, and fray-form-code.c edits steps. Each
 * part is made for what is at a route, and from then on follows that row by its FrayBinding. */
#pragma once

#include "app/form/fray-binding.h"
#include "app/form/fray-form.h"
#include "app/widgets/fray-widgets.h"

/* The first widget that can take the focus, in @widget or itself; or NULL. */
GtkWidget *fray_form_first_focusable (GtkWidget *widget);

/* fray-form-parts.c */

/* A title beside a control. */
GtkWidget *fray_form_line_new (const char *title, const char *help, GtkWidget *control);
/* Both add a flat button that calls @clicked (binding, button): to @box, or to the binding's widget. */
GtkWidget *fray_form_add_button (FrayBinding *binding, GtkWidget *box, const char *icon, const char *name,
                                 GCallback clicked);
GtkWidget *fray_form_add_text_button (FrayBinding *binding, const char *label, GCallback clicked);
/* Adds the binding's title to its widget, and returns the line that holds it. */
GtkWidget *fray_form_add_heading (FrayBinding *binding, const char *help);
/* A heading with an add button, the problem of the whole, and an empty body. Returns the button; NULL with no
 * @add. */
GtkWidget *fray_form_make_section (FrayBinding *binding, const char *help, GCallback add);
/* Shows the problem at @route, if any; with @below, also one within it. */
GtkWidget *fray_form_problem_new (FrayEditor *editor, const char *route, gboolean below);

/* fray-form-own-editors.c: the whole of @field, title and all, or NULL if it takes the editor of its kind. */
GtkWidget *fray_form_own_editor_new (FrayEditor *editor, const char *route, const FrayShape *shape,
                                     const FrayField *field);

/* The editors of values. */

GtkWidget *fray_form_control_new (FrayEditor *editor, const char *route, const char *title,
                                  const FrayInputKind *kind);
/* The same as a picker, even for yes or no. */
GtkWidget *fray_form_choice_new (FrayEditor *editor, const char *route, const char *title,
                                 const FrayInputKind *kind);
/* @language is for shown text. With @is_key, it renames the key that @route ends in. */
GtkWidget *fray_form_entry_new (FrayEditor *editor, const char *route, const char *title,
                                const FrayInputKind *kind, const char *language, gboolean is_key);
GtkWidget *fray_form_list_new (FrayEditor *editor, const char *route, const FrayField *field);
GtkWidget *fray_form_map_new (FrayEditor *editor, const char *route, const char *title,
                              const FrayField *field);
GtkWidget *fray_form_code_new (FrayEditor *editor, const char *route, const FrayField *field);

/* fray-form-literals.c: values whose type the pack declares. */

/* For the value of the row @stat, with a line for each part if it has "per". */
GtkWidget *fray_form_stat_value_new (FrayEditor *editor, const char *route, const char *title,
                                     FrayValue *stat);
/* For the "default" of a stat or a look-up table, with its title. It follows the type that the row gives. */
GtkWidget *fray_form_default_new (FrayEditor *editor, const char *route, const FrayField *field);
/* For the "values" of a look-up table: a grid, or with more than two keys a map of maps. */
GtkWidget *fray_form_results_new (FrayEditor *editor, const char *route, const FrayField *field);
/* fray-form-grid.c: the results of a look-up table with one key or two. */
GtkWidget *fray_form_grid_new (FrayEditor *editor, const char *route, const FrayField *field);
