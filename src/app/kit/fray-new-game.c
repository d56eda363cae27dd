/* The New Game dialog. Its kits are worked out on another thread, so each card shows just what it would open.
 */
#include "app/kit/fray-new-game.h"

#include "app/kit/fray-game-card.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-task.h"
#include "files/fray-file.h"
#include "kit/fray-kit.h"

#include <glib/gi18n.h>

#define CARDS_IN_A_ROW 5

static void
choose (GtkWidget *button, const char *action, const char *id)
{
  g_autoptr (GtkWindow) dialog = GTK_WINDOW (g_object_ref (gtk_widget_get_root (button)));

  gtk_widget_activate_action (GTK_WIDGET (gtk_window_get_transient_for (dialog)), action, "s", id);
  gtk_window_close (dialog);
}

static void
on_card_clicked (GtkWidget *card)
{
  choose (card, "win.open-kit", g_object_get_data (G_OBJECT (card), "sample"));
}

static void
on_empty_clicked (GtkWidget *button)
{
  choose (button, "win.open-sample", "empty");
}

static void
make_kits (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  g_auto (GStrv) ids = fray_kits_list ();
  FrayValue *kits = fray_value_new_map ();

  for (char **id = ids; *id && !g_cancellable_is_cancelled (cancellable); id++) {
    g_autoptr (FrayValue) sample = fray_samples_load (*id);
    fray_value_add (kits, *id, fray_kit_new (sample));
  }
  g_task_return_pointer (task, kits, (GDestroyNotify) fray_value_unref);
}

static void
on_kits_made (GObject *grid, GAsyncResult *result, gpointer data)
{
  g_autoptr (FrayValue) kits = g_task_propagate_pointer (G_TASK (result), NULL);

  if (!fray_widget_is_open (grid))
    return;
  FRAY_VALUE_EACH (kit, kits) {
    GtkWidget *card = fray_game_card_new (kit, NULL);

    g_object_set_data_full (G_OBJECT (card), "sample", g_strdup (fray_value_key_at (kits, kit_index)),
                            g_free);
    g_signal_connect (card, "clicked", G_CALLBACK (on_card_clicked), NULL);
    gtk_grid_attach (GTK_GRID (grid), card, (int) kit_index % CARDS_IN_A_ROW,
                     (int) kit_index / CARDS_IN_A_ROW, 1, 1);
    if (kit_index == 0)
      gtk_widget_grab_focus (card);
  }
}

static GtkWidget *
header_new (void)
{
  GtkWidget *header = adw_header_bar_new ();
  GtkWidget *empty = gtk_button_new_with_mnemonic (_ ("_Empty Game"));

  adw_header_bar_set_title_widget (
    ADW_HEADER_BAR (header),
    adw_window_title_new (_ ("New Game"),
                          _ ("Pick a battle system. Each is ready to play, and yours to change.")));
  gtk_widget_set_tooltip_text (empty, _ ("Start with no rules, and write your own"));
  g_signal_connect (empty, "clicked", G_CALLBACK (on_empty_clicked), NULL);
  adw_header_bar_pack_start (ADW_HEADER_BAR (header), empty);
  return header;
}

void
fray_new_game_show (GtkWindow *window)
{
  GtkWidget *content = fray_column_box_new (0);
  GtkWidget *grid =
    g_object_new (GTK_TYPE_GRID, "row-spacing", 12, "column-spacing", 12, "column-homogeneous", TRUE,
                  "row-homogeneous", TRUE, "valign", GTK_ALIGN_START, NULL);
  GtkWidget *viewport = g_object_new (GTK_TYPE_VIEWPORT, "child", fray_widget_add_classes (grid, "welcome"),
                                      "scroll-to-focus", TRUE, NULL);

  fray_box_add (content, header_new ());
  fray_box_add (content, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "vexpand", TRUE,
                                       "hscrollbar-policy", GTK_POLICY_NEVER, NULL));

  GtkWidget *dialog = g_object_new (ADW_TYPE_WINDOW, "title", _ ("New Game"), "content", content, "modal",
                                    TRUE, "transient-for", window, "destroy-with-parent", TRUE,
                                    "default-width", 1200, "default-height", 600, NULL);
  fray_widget_add_shortcut (dialog, "Escape", "window.close");
  gtk_window_present (GTK_WINDOW (dialog));

  g_autoptr (GTask) task = fray_task_new_latest (grid, on_kits_made);
  fray_task_run (task, make_kits);
}
