/* Where the panes go: the three dividers, the tabs, the log's place, and the Play view. */
#include "app/viewer/fray-panes-private.h"

#include "app/storage/fray-settings.h"
#include "app/viewer/fray-breakpoint-view.h"
#include "app/viewer/fray-notes-view.h"
#include "app/viewer/fray-row-view.h"
#include "app/widgets/fray-widgets.h"
#include "draw/stage/fray-scene.h"

#include <glib/gi18n.h>

#define LEFT_SHARE 0.53 /* Of the width. */
#define LEFT_SHARE_PLAYING 0.7
#define LARGE_WIDTH 1600 /* From this width, the Play view has larger text around the stage. */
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
 * other is back, the shares are set anew, after the frame in which they are laid out. */
static void
divide_heights (GdkFrameClock *clock, FrayPanes *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self->left)))
    return;
  g_signal_handlers_disconnect_by_func (clock, divide_heights, self);
  divide (self->left, STAGE_SHARE);
  fray_panes_divide_right (self, gtk_toggle_button_get_active (self->present));
}

static void
divide_heights_later (FrayPanes *self)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (self));

  if (clock)
    g_signal_connect_object (clock, "after-paint", G_CALLBACK (divide_heights), self, 0);
}

static gboolean
is_play_view (FrayPanes *self)
{
  return gtk_toggle_button_get_active (self->play_view);
}

static void
divide_halves (FrayPanes *self)
{
  divide (self->halves, is_play_view (self) ? LEFT_SHARE_PLAYING : LEFT_SHARE);
}

/* A card table and the Play view need the whole height, so there the log joins the tabs. */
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
  if (!in_tab)
    divide_heights_later (self);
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
  gboolean log_in_tab = fray_scene_shows_cards (timeline->replay) || is_play_view (self);
  gboolean has_calls = timeline->detail == FRAY_DETAIL_CALLS;

  place_log (self, log_in_tab);
  if (show_tab (self, "log", log_in_tab) || is_play_view (self))
    gtk_stack_set_visible_child_name (self->inspector, "log");
  if (show_tab (self, "rule", has_calls) && !log_in_tab)
    gtk_stack_set_visible_child_name (self->inspector, "rule");
}

void
fray_panes_open_tab (FrayPanes *self, const char *name)
{
  gtk_toggle_button_set_active (self->play_view, FALSE);
  gtk_stack_set_visible_child_name (self->inspector, name);
}

static gboolean
choose_text_size (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  FrayPanes *self = FRAY_PANES (widget);
  gboolean is_large = is_play_view (self) && gtk_widget_get_width (widget) >= LARGE_WIDTH;

  fray_widget_set_class (self, "large", is_large);
  fray_row_view_set_large (FRAY_ROW_VIEW (self->log), is_large);
  return G_SOURCE_REMOVE;
}

/* No size may change while sizes are being given out. */
static void
choose_text_size_later (GtkWidget *panes)
{
  gtk_widget_add_tick_callback (panes, choose_text_size, NULL, NULL);
}

static void
on_play_view_toggled (FrayPanes *self)
{
  const FrayTimeline *timeline = fray_cursor_get_timeline (self->cursor);
  gboolean shows_debugger = !is_play_view (self);

  gtk_widget_set_visible (self->diagram_box, shows_debugger);
  gtk_widget_set_visible (self->tab_bar, shows_debugger);
  fray_transport_offer_calls (self->transport, shows_debugger);
  /* Its filter would go on hiding lines of the log, with nothing to say so. */
  if (!shows_debugger)
    gtk_widget_set_visible (GTK_WIDGET (self->find), FALSE);
  if (timeline)
    fray_panes_update_layout (self, timeline);
  if (timeline && shows_debugger && timeline->detail == FRAY_DETAIL_CALLS &&
      !adw_bin_get_child (self->log_tab))
    gtk_stack_set_visible_child_name (self->inspector, "rule");
  divide_halves (self);
  divide_heights_later (self);
  choose_text_size_later (GTK_WIDGET (self));
}

static gboolean
divide_once_sized (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  FrayPanes *self = data;

  if (gtk_widget_get_width (widget) == 0)
    return G_SOURCE_CONTINUE;
  divide_halves (self);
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
  g_signal_connect_swapped (self->halves, "notify::max-position", G_CALLBACK (choose_text_size_later), self);
  g_signal_connect_swapped (self->play_view, "toggled", G_CALLBACK (on_play_view_toggled), self);
  fray_settings_bind ("play-view", self->play_view, "active");
}
