/* Where the panes go: the three dividers, the tabs, and the log's place. */
#include "app/viewer/fray-panes-private.h"

#include "app/viewer/fray-breakpoint-view.h"
#include "app/viewer/fray-notes-view.h"
#include "app/widgets/fray-widgets.h"
#include "draw/stage/fray-scene.h"

#include <glib/gi18n.h>

#define LEFT_SHARE 0.53  /* Of the width. */
#define STAGE_SHARE 0.74 /* Of the height that it shares with the log. */
/* The diagram's share of the height that it shares with the tabs. */
#define DIAGRAM_SHARE 0.6
#define DIAGRAM_SHARE_ABOVE_LOG 0.5
#define DIAGRAM_SHARE_PRESENTING 0.7 /* Large rows need more. */

/* Gives the start of @paned a share of its length. A GtkPaned then keeps that share as it is resized. */
static void
divide (GtkPaned *paned, double share)
{
  int length =
    gtk_widget_get_size (GTK_WIDGET (paned), gtk_orientable_get_orientation (GTK_ORIENTABLE (paned)));

  if (length > 0)
    fray_paned_set_position (paned, (int) (length * share));
}

void
fray_panes_divide_right (FrayPanes *self, gboolean presenting)
{
  if (presenting)
    divide (self->right, DIAGRAM_SHARE_PRESENTING);
  else if (adw_bin_get_child (self->log_tab))
    divide (self->right, DIAGRAM_SHARE_ABOVE_LOG);
  else
    divide (self->right, DIAGRAM_SHARE);
}

/* A GtkPaned that shows one child keeps neither its share nor the length that it was a share of. So once the
 * log is back, the stage's share is set anew, after the frame in which the two are laid out. */
static void
divide_stage (GdkFrameClock *clock, FrayPanes *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self->left)))
    return;
  g_signal_handlers_disconnect_by_func (clock, divide_stage, self);
  divide (self->left, STAGE_SHARE);
}

/* A card table needs the whole height, so there the log joins the tabs. */
static void
place_log (FrayPanes *self, gboolean in_tab)
{
  AdwBin *from = in_tab ? self->log_below : self->log_tab;
  g_autoptr (GtkWidget) log = g_object_ref (self->log_scroller);

  if (adw_bin_get_child (from) != log)
    return;
  adw_bin_set_child (from, NULL);
  adw_bin_set_child (in_tab ? self->log_tab : self->log_below, log);
  gtk_widget_set_visible (GTK_WIDGET (self->log_below), !in_tab);
  fray_panes_divide_right (self, FALSE);

  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (self));
  if (!in_tab && clock)
    g_signal_connect_object (clock, "after-paint", G_CALLBACK (divide_stage), self, 0);
}

/* Returns whether the tab has only now appeared. */
static gboolean
show_tab (FrayPanes *self, const char *name, gboolean visible)
{
  GtkStackPage *page =
    gtk_stack_get_page (self->inspector, gtk_stack_get_child_by_name (self->inspector, name));
  gboolean appears = visible && !gtk_stack_page_get_visible (page);

  if (!visible && g_strcmp0 (gtk_stack_get_visible_child_name (self->inspector), name) == 0)
    gtk_stack_set_visible_child_name (self->inspector, adw_bin_get_child (self->log_tab) ? "log" : "state");
  gtk_stack_page_set_visible (page, visible);
  return appears;
}

void
fray_panes_update_layout (FrayPanes *self, const FrayTimeline *timeline)
{
  gboolean is_table = fray_scene_wants_table (self->replay);
  gboolean has_calls = timeline->detail == FRAY_DETAIL_CALLS;

  place_log (self, is_table);
  if (show_tab (self, "log", is_table))
    gtk_stack_set_visible_child_name (self->inspector, "log");
  if (show_tab (self, "rule", has_calls) && !is_table)
    gtk_stack_set_visible_child_name (self->inspector, "rule");
}

static gboolean
divide_once_sized (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  FrayPanes *self = data;

  if (gtk_widget_get_width (widget) == 0)
    return G_SOURCE_CONTINUE;
  divide (self->halves, LEFT_SHARE);
  divide (self->left, STAGE_SHARE);
  fray_panes_divide_right (self, FALSE);
  return G_SOURCE_REMOVE;
}

static void
on_first_mapped (GtkWidget *halves, FrayPanes *self)
{
  g_signal_handlers_disconnect_by_func (halves, on_first_mapped, self);
  gtk_widget_add_tick_callback (halves, divide_once_sized, self, NULL);
}

void
fray_panes_init_layout (FrayPanes *self)
{
  gtk_stack_add_titled (self->inspector, fray_notes_view_new (self->cursor, FRAY_NOTES_RULE), "rule",
                        _ ("Rule"));
  gtk_stack_add_titled (self->inspector, fray_notes_view_new (self->cursor, FRAY_NOTES_WHY), "why",
                        _ ("Why"));
  gtk_stack_add_titled (self->inspector, fray_notes_view_new (self->cursor, FRAY_NOTES_STATE), "state",
                        _ ("State"));
  gtk_stack_add_titled (self->inspector, fray_notes_view_new (self->cursor, FRAY_NOTES_TOTALS), "totals",
                        _ ("Totals"));
  gtk_stack_add_titled (self->inspector, fray_breakpoint_view_new (self->cursor), "breakpoints",
                        _ ("Breakpoints"));
  show_tab (self, "rule", FALSE);
  gtk_stack_set_visible_child_name (self->inspector, "state");
  g_signal_connect (self->halves, "map", G_CALLBACK (on_first_mapped), self);
}
