/* Ties a widget to one place in a row of the pack: the row's object, and a path within it.
 *
 * The binding follows its row through renames, moves and undo. It hears when the value at its path changes,
 * from the row or from the FrayParameter there, and then refreshes its widget. That waits for the editor's
 * "refresh", since an edit often comes from a widget that the refresh would rebuild. Outer bindings are made
 * first, so they refresh first. */
#pragma once

#include "app/editing/fray-editor.h"
#include "app/editing/fray-input-kind.h"
#include "model/fray-row-private.h"

typedef struct FrayBinding FrayBinding;
typedef void (*FrayBindingFunc) (FrayBinding *binding);

/* It lives as long as its widget. */
struct FrayBinding {
  GtkWidget *widget;
  FrayEditor *editor;
  FrayRow *row;
  char *path; /* Such as "params.power", or "" for the whole row. */
  char *title;
  FrayInputKind kind; /* Holds a reference to its stat. */

  /* What the widget shows, where that is not just its own value. Set these before fray_binding_start(). */
  const char *shown_key;   /* The one key that the widget of a whole row shows; or NULL. */
  const char *shown_table; /* A key of the pack, such as "skills"; or NULL. */
  gboolean shows_whole_pack;
  gboolean shows_problems;

  /* Shows what hides @route. May return the widget to focus for it. */
  GtkWidget *(*open) (FrayBinding *binding, const char *route);
  gboolean is_aside; /* It edits nothing, so fray_form_reveal() passes over it. */

  /* For the widget's own use. */
  const FrayShape *shape; /* Of a form's row, or of a list's items. */
  GtkWidget *body;        /* Whichever child it fills or updates. */
  char *signature;        /* Of what it was last built for. */

  /* Private. */
  FrayBindingFunc refresh;
  gboolean needs_refresh;
  char *route;
  GArray *editor_handlers, *model_handlers;
};

/* Binds @widget to what is at @route now. @title and @kind may be NULL. */
FrayBinding *fray_binding_new (GtkWidget *widget, FrayEditor *editor, const char *route, const char *title,
                               const FrayInputKind *kind);
/* NULL for a widget that has none. */
FrayBinding *fray_binding_of (gpointer widget);
/* Calls @refresh now, and after each change from then on. Returns the widget. */
GtkWidget *fray_binding_start (FrayBinding *binding, FrayBindingFunc refresh);
/* Has it refreshed at the editor's next "refresh", even if its value stays the same. */
void fray_binding_invalidate (FrayBinding *binding);
/* Calls @callback at each @signal of the editor. */
void fray_binding_follow_editor (FrayBinding *binding, const char *signal, FrayBindingFunc callback);

/* FALSE once its row is deleted, or its pack closed. */
gboolean fray_binding_is_in_pack (FrayBinding *binding);
/* Where it is now, or where it last was. Borrowed until the next edit. */
const char *fray_binding_route (FrayBinding *binding);
FrayValue *fray_binding_root (FrayBinding *binding);
/* The row's own value there, as it is written; or NULL. */
FrayValue *fray_binding_value (FrayBinding *binding);
/* What stands in where the row has no value: what it inherits, or a default; or NULL. */
FrayValue *fray_binding_fallback (FrayBinding *binding);
FrayValue *fray_binding_value_or_fallback (FrayBinding *binding);
/* One step of undo. Takes @value; NULL removes. */
void fray_binding_set (FrayBinding *binding, FrayValue *value);

/* Keeps @signature, and says whether it differs from the last one. */
gboolean fray_binding_is_stale (FrayBinding *binding, const char *signature);
