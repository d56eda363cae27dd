/* The parts of a form: fray-form.c lays fields out, fray-form-entry.c and fray-form-controls.c edit single
 * values, fray-form-lists.c and fray-form-maps.c several, and fray-steps.c steps. */
#pragma once

#include "app/editing/fray-input-kind.h"
#include "app/form/fray-form.h"
#include "app/widgets/fray-widgets.h"

typedef struct FrayBinding FrayBinding;

/* Ties a widget to a route, and lives as long as the widget. */
struct FrayBinding {
  GtkWidget *widget;
  FrayEditor *editor;
  char *route, *title;
  FrayInputKind kind;     /* Holds a reference to its stat. */
  const FrayShape *shape; /* Of the items, for a list of rows. */

  void (*refresh) (FrayBinding *binding);
  void (*flush) (FrayBinding *binding);
  /* Shows what hides @route. May return the widget to focus for it. */
  GtkWidget *(*open) (FrayBinding *binding, const char *route);

  GtkWidget *body; /* Whichever child it fills or updates. */
  char *signature; /* Of what it was last built for. */
};

/* @kind may be NULL. */
FrayBinding *fray_binding_new (GtkWidget *widget, FrayEditor *editor, const char *route, const char *title,
                               const FrayInputKind *kind);
FrayBinding *fray_binding_of (gpointer widget);
/* Refreshes it for the first time, and returns its widget. */
GtkWidget *fray_binding_start (FrayBinding *binding, void (*refresh) (FrayBinding *binding));
FrayValue *fray_binding_root (FrayBinding *binding);
FrayValue *fray_binding_value (FrayBinding *binding);
/* Whether @signature differs from the last one, which it replaces. */
gboolean fray_binding_is_stale (FrayBinding *binding, const char *signature);
/* Adds a flat button to @box that calls @clicked (binding, button). */
GtkWidget *fray_binding_add_button (FrayBinding *binding, GtkWidget *box, const char *icon, const char *name,
                                    GCallback clicked);

/* Passes over widgets of the class "aside". */
GtkWidget *fray_form_first_focusable (GtkWidget *widget);
/* What stands in for the value at @route where there is none: what its row inherits, or a stat's default. */
FrayValue *fray_form_fallback (FrayValue *root, const char *route, const FrayInputKind *kind);

/* A title beside a control. */
GtkWidget *fray_form_line_new (const char *title, const char *help, GtkWidget *control);
/* A heading with an add button, the problem of the whole, and an empty body. */
void fray_form_make_section (FrayBinding *binding, const char *help, GCallback add);
/* Shows the problem at @route, if any; with @below, also one within it. */
GtkWidget *fray_form_problem_new (FrayEditor *editor, const char *route, gboolean below);

GtkWidget *fray_form_control_new (FrayEditor *editor, const char *route, const char *title,
                                  const FrayInputKind *kind);
/* @language is for shown text. With @is_key, it renames the key that @route ends in. */
GtkWidget *fray_form_entry_new (FrayEditor *editor, const char *route, const char *title,
                                const FrayInputKind *kind, const char *language, gboolean is_key);
GtkWidget *fray_form_list_new (FrayEditor *editor, const char *route, const FrayField *field);
GtkWidget *fray_form_map_new (FrayEditor *editor, const char *route, const char *title,
                              const FrayField *field);
GtkWidget *fray_steps_new (FrayEditor *editor, const char *route, const FrayField *field);

/* fray-form-names.c: what the pack offers for a field. */

/* For a name or a type, which may also be something new. */
GPtrArray *fray_form_suggest (FrayValue *root, const char *route, const FrayInputKind *kind);
/* Where a typed name stands among those suggestions. */
FrayNewNames fray_form_new_names (const char *route, const FrayInputKind *kind);
/* The ids and types of what the call, event or question at @route takes. */
FrayValue *fray_form_step_params (FrayValue *root, const char *route);
/* The verbs of a step at @route: the rules within reach, and the built-in ones. */
GPtrArray *fray_form_verbs (FrayValue *root, const char *route);
