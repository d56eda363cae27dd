/* The actions of the panes, and their keys: exports, breakpoints, bookmarks, Why and Find. */
#include "app/viewer/fray-panes-private.h"

#include "app/stage/fray-stage.h"
#include "app/viewer/fray-share-dialog.h"
#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-keys.h"

#include <glib/gi18n.h>

typedef struct {
  FrayPanes *panes;
  FrayValue *bookmarks;
  FrayExported exported;
  gpointer data;
} Export;

static void
on_exported (gboolean written, gpointer data)
{
  Export *export = data;

  if (written) {
    fray_panes_mark_saved (export->panes, export->bookmarks);
    g_signal_emit_by_name (export->panes, "saved");
  }
  if (export->exported)
    export->exported (written, export->data);
  g_object_unref (export->panes);
  fray_value_unref (export->bookmarks);
  g_free (export);
}

void
fray_panes_export (FrayPanes *self, FrayReplay *replay, FrayValue *bookmarks, FrayExported exported,
                   gpointer data)
{
  Export *export = g_new (Export, 1);

  *export = (Export){ g_object_ref (self), fray_value_ref (bookmarks), exported, data };
  fray_export_save_replay (GTK_WIDGET (self), replay, NULL, bookmarks, on_exported, export);
}

static void
export_replay (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FrayPanes *self = FRAY_PANES (widget);

  if (self->replay)
    fray_panes_export (self, self->replay, fray_cursor_get_bookmarks (self->cursor), NULL, NULL);
}

static void
export_view (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FrayPanes *self = FRAY_PANES (widget);

  if (fray_panes_get_viewer (self))
    fray_export_save_replay (widget, self->replay, fray_panes_get_viewer (self), NULL, NULL, NULL);
}

static void
export_part (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FrayPanes *self = FRAY_PANES (widget);
  FrayShared shared = { self->replay, self->run, fray_panes_get_viewer (self),
                        fray_cursor_get_bookmarks (self->cursor),
                        fray_cursor_get_beat (self->cursor)->round };

  if (g_str_equal (name, "panes.export-page"))
    fray_share_dialog_show (widget, &shared, FRAY_SHARE_PAGE);
  else if (g_str_equal (name, "panes.export-rounds"))
    fray_share_dialog_show (widget, &shared, FRAY_SHARE_ROUNDS);
  else if (fray_value_length (shared.bookmarks) == 0)
    fray_dialogs_toast (widget, _ ("A handout is made from bookmarks. Press B to add one."));
  else if (shared.viewer)
    fray_dialogs_toast (widget, _ ("One side’s view has no bookmarks. Under View as, choose Everything."));
  else
    fray_share_dialog_show (widget, &shared, FRAY_SHARE_HANDOUT);
}

static void
export_diagram (GtkWidget *widget, const char *name, GVariant *parameter)
{
  gtk_widget_activate_action (GTK_WIDGET (FRAY_PANES (widget)->diagram), "diagram.export", NULL);
}

static void
export_stage (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FrayPanes *self = FRAY_PANES (widget);

  fray_export_save_stage (widget, fray_cursor_get_timeline (self->cursor),
                          fray_stage_get_beat (FRAY_STAGE (self->stage)));
}

static void
see_all (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FRAY_PANES (widget)->asks_again = TRUE;
  gtk_drop_down_set_selected (FRAY_PANES (widget)->viewers, 0);
}

static void
on_stopped (FrayPanes *self, guint index)
{
  if (index == FRAY_NO_INDEX) {
    fray_dialogs_toast (GTK_WIDGET (self), _ ("No breakpoint is reached that way"));
    return;
  }
  g_autofree char *which = fray_breakpoint_describe (
    &g_array_index (fray_cursor_get_breakpoints (self->cursor), FrayBreakpoint, index),
    fray_cursor_get_timeline (self->cursor));
  g_autofree char *text = g_strdup_printf (_ ("Breakpoint: %s"), which);

  gtk_toggle_button_set_active (self->play_view, FALSE);
  fray_dialogs_toast (GTK_WIDGET (self), text);
}

static void
go_to_breakpoint (GtkWidget *widget, const char *name, GVariant *forward)
{
  FrayPanes *self = FRAY_PANES (widget);

  if (fray_cursor_get_breakpoints (self->cursor)->len == 0)
    fray_panes_open_tab (self, FRAY_PANE_BREAKPOINTS);
  else if (!fray_cursor_continue (self->cursor, g_variant_get_boolean (forward)))
    on_stopped (self, FRAY_NO_INDEX);
}

/* Any click on a fighter or a number asks, which is too little to end the Play view for. */
static void
on_asked (FrayPanes *self)
{
  if (!gtk_toggle_button_get_active (self->play_view))
    fray_panes_open_tab (self, FRAY_PANE_WHY);
}

static void
show_rule (GtkWidget *widget, const char *name, GVariant *parameter)
{
  fray_panes_open_tab (FRAY_PANES (widget), FRAY_PANE_RULE);
}

static void
show_objects (GtkWidget *widget, const char *name, GVariant *parameter)
{
  fray_panes_open_tab (FRAY_PANES (widget), FRAY_PANE_OBJECTS);
}

static void
ask_why (GtkWidget *widget, const char *name, GVariant *parameter)
{
  fray_panes_open_tab (FRAY_PANES (widget), FRAY_PANE_WHY);
  fray_cursor_ask_why (FRAY_PANES (widget)->cursor, NULL, NULL);
}

static void
toggle_play_view (GtkWidget *widget, const char *name, GVariant *parameter)
{
  GtkToggleButton *button = FRAY_PANES (widget)->play_view;

  gtk_toggle_button_set_active (button, !gtk_toggle_button_get_active (button));
}

static void
bookmark (GtkWidget *widget, const char *name, GVariant *parameter)
{
  fray_lesson_bar_edit (FRAY_PANES (widget)->lesson);
}

static void
find (GtkWidget *widget, const char *name, GVariant *parameter)
{
  GtkWidget *bar = GTK_WIDGET (FRAY_PANES (widget)->find);
  FrayCursor *cursor = FRAY_PANES (widget)->cursor;

  gtk_toggle_button_set_active (FRAY_PANES (widget)->play_view, FALSE);
  /* The bar is above the diagram. */
  fray_cursor_set_panes (cursor, fray_cursor_get_panes (cursor) | FRAY_PANE_DIAGRAM);
  gtk_widget_set_visible (bar, TRUE);
  gtk_widget_grab_focus (gtk_widget_get_first_child (bar));
}

void
fray_panes_class_install_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "panes.bookmark", NULL, bookmark);
  gtk_widget_class_install_action (widget_class, "panes.continue", "b", go_to_breakpoint);
  gtk_widget_class_install_action (widget_class, "panes.rule", NULL, show_rule);
  gtk_widget_class_install_action (widget_class, "panes.objects", NULL, show_objects);
  gtk_widget_class_install_action (widget_class, "panes.why", NULL, ask_why);
  gtk_widget_class_install_action (widget_class, "panes.play-view", NULL, toggle_play_view);
  gtk_widget_class_install_action (widget_class, "panes.see-all", NULL, see_all);
  gtk_widget_class_install_action (widget_class, "panes.find", NULL, find);
  gtk_widget_class_install_action (widget_class, "panes.export-diagram", NULL, export_diagram);
  gtk_widget_class_install_action (widget_class, "panes.export-stage", NULL, export_stage);
  gtk_widget_class_install_action (widget_class, "panes.export", NULL, export_replay);
  gtk_widget_class_install_action (widget_class, "panes.export-view", NULL, export_view);
  gtk_widget_class_install_action (widget_class, "panes.export-page", NULL, export_part);
  gtk_widget_class_install_action (widget_class, "panes.export-handout", NULL, export_part);
  gtk_widget_class_install_action (widget_class, "panes.export-rounds", NULL, export_part);
}

static void
add_continue_keys (gpointer widget, GtkShortcutScope scope)
{
  for (int forward = FALSE; forward <= TRUE; forward++) {
    GtkEventController *keys =
      fray_keys_add (widget, forward ? "F8" : "<Shift>F8", "panes.continue", g_variant_new_boolean (forward));
    gtk_shortcut_controller_set_scope (GTK_SHORTCUT_CONTROLLER (keys), scope);
  }
}

void
fray_panes_init_actions (FrayPanes *self)
{
  g_signal_connect_object (self->cursor, "asked", G_CALLBACK (on_asked), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->cursor, "stopped", G_CALLBACK (on_stopped), self, G_CONNECT_SWAPPED);
  fray_keys_add (GTK_WIDGET (self), "b", "panes.bookmark", NULL);
  fray_keys_add (GTK_WIDGET (self), "o", "panes.objects", NULL);
  fray_keys_add (GTK_WIDGET (self), "v", "panes.play-view", NULL);
  fray_keys_add (GTK_WIDGET (self), "w", "panes.why", NULL);
  fray_keys_add (GTK_WIDGET (self), "slash", "panes.find", NULL);
  add_continue_keys (self, GTK_SHORTCUT_SCOPE_GLOBAL);
  /* A GtkPaned around the focus would take these for its handle, unless it has them itself. */
  add_continue_keys (self->halves, GTK_SHORTCUT_SCOPE_LOCAL);
  add_continue_keys (self->left, GTK_SHORTCUT_SCOPE_LOCAL);
  add_continue_keys (self->right, GTK_SHORTCUT_SCOPE_LOCAL);
  fray_keys_add (GTK_WIDGET (self), "<Control>e", "panes.export", NULL);
  fray_keys_add (GTK_WIDGET (self), "<Control><Shift>e", "panes.export-page", NULL);
}

void
fray_panes_update_actions (FrayPanes *self)
{
  gboolean has_battle = fray_cursor_get_timeline (self->cursor) != NULL;

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "panes.export-diagram", has_battle);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "panes.export-stage", has_battle);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "panes.export", has_battle);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "panes.export-page", has_battle);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "panes.export-handout", has_battle);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "panes.export-rounds", has_battle);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "panes.bookmark", has_battle);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "panes.continue", has_battle);
}
