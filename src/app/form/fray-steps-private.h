/* The step editor: fray-steps.c shows the steps, and fray-steps-actions.c changes them. */
#pragma once

#include "app/form/fray-form-private.h"

#define FRAY_TYPE_STEPS (fray_steps_get_type ())
G_DECLARE_FINAL_TYPE (FraySteps, fray_steps, FRAY, STEPS, GtkBox)

struct _FraySteps {
  GtkBox parent_instance;
  FrayBinding *binding;
  GtkListBox *list;
  char *route;          /* Where the list was at the last refresh. */
  GtkWidget *inherited; /* Leads to the row whose steps run while this one has none. */
  char *opened;         /* The route of the step whose form shows, or NULL. */
  char *current; /* That of the step that commands work on, or of the place after a list's last step. */
  /* The selection is `count` steps of one list, from the route `first` on. It began at position `anchor`. */
  char *first;
  guint count, anchor;
};

/* fray-steps-select.c. A selection is of two steps or more; otherwise the focus alone tells which. */

void fray_steps_select (FraySteps *self, const char *first, guint count);
gboolean fray_steps_is_selected (FraySteps *self, const char *route);
/* Lets a line be selected with Shift and an arrow or a click, and with Ctrl+A. */
void fray_steps_add_selecting (FraySteps *self, GtkWidget *row);

/* Rebuilds what has to be, and focuses the line of @route. With @open, its form shows and takes the focus. */
void fray_steps_go (FraySteps *self, const char *route, gboolean open);

void fray_steps_install_actions (GtkWidgetClass *klass);
/* Gives a line its keys, menu and drag and drop. Its binding has its route. */
void fray_steps_add_controllers (FraySteps *self, GtkWidget *row, gboolean is_step);
/* Offers the verbs for a new step at @route. */
void fray_steps_show_palette (FraySteps *self, GtkWidget *row, const char *route);
void fray_steps_show_menu (FraySteps *self, GtkWidget *row, double x, double y);
