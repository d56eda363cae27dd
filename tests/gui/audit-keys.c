/* The keys that widgets bind, and those that the shortcuts list names. */
#include "audit.h"
#include "driver.h"

static void
add_key (GHashTable *keys, guint key, GdkModifierType held)
{
  /* The keypad goes without saying. */
  if (key < GDK_KEY_KP_Space || key > GDK_KEY_KP_Equal)
    g_hash_table_add (keys, gtk_accelerator_name (gdk_keyval_to_lower (key), held));
}

static void
add_trigger (GHashTable *keys, GtkShortcutTrigger *trigger)
{
  if (GTK_IS_ALTERNATIVE_TRIGGER (trigger)) {
    add_trigger (keys, gtk_alternative_trigger_get_first (GTK_ALTERNATIVE_TRIGGER (trigger)));
    add_trigger (keys, gtk_alternative_trigger_get_second (GTK_ALTERNATIVE_TRIGGER (trigger)));
  } else if (GTK_IS_KEYVAL_TRIGGER (trigger)) {
    add_key (keys, gtk_keyval_trigger_get_keyval (GTK_KEYVAL_TRIGGER (trigger)),
             gtk_keyval_trigger_get_modifiers (GTK_KEYVAL_TRIGGER (trigger)));
  }
}

void
audit_collect_bound_keys (GtkWidget *top, GHashTable *keys)
{
  g_autoptr (GPtrArray) shown = audit_list_shown (top);

  for (guint i = 0; i < shown->len; i++) {
    g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (shown->pdata[i]);
    for (guint c = 0; c < g_list_model_get_n_items (controllers); c++) {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, c);
      /* GTK names the controllers that it makes, that of a class's keys among them. */
      if (!GTK_IS_SHORTCUT_CONTROLLER (controller) ||
          (gtk_event_controller_get_name (controller) && !driver_is_ours (shown->pdata[i])))
        continue;
      for (guint k = 0; k < g_list_model_get_n_items (G_LIST_MODEL (controller)); k++) {
        g_autoptr (GtkShortcut) shortcut = g_list_model_get_item (G_LIST_MODEL (controller), k);
        /* Those that emit a signal come with GTK's classes. */
        if (!GTK_IS_SIGNAL_ACTION (gtk_shortcut_get_action (shortcut)))
          add_trigger (keys, gtk_shortcut_get_trigger (shortcut));
      }
    }
  }
}

void
audit_collect_listed_keys (GtkWidget *top, GHashTable *keys)
{
  g_autoptr (GPtrArray) shown = audit_list_shown (top);

  for (guint i = 0; i < shown->len; i++) {
    if (!GTK_IS_SHORTCUT_LABEL (shown->pdata[i]))
      continue;
    g_auto (GStrv) each = g_strsplit (gtk_shortcut_label_get_accelerator (shown->pdata[i]), " ", -1);
    for (char **name = each; *name; name++) {
      g_auto (GStrv) range = g_strsplit (*name, "...", 2);
      guint key = 0;
      GdkModifierType held = 0;

      g_assert_true (gtk_accelerator_parse (range[0], &key, &held));
      for (guint last = range[1] ? gdk_keyval_from_name (range[1]) : key; key <= last; key++)
        add_key (keys, key, held);
    }
  }
}

gboolean
audit_offer_key (GtkWidget *widget, const char *key)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);
  gboolean taken = FALSE;
  guint keyval = 0;
  GdkModifierType held = 0;

  g_assert_true (gtk_accelerator_parse (key, &keyval, &held));
  for (guint i = 0; !taken && i < g_list_model_get_n_items (controllers); i++) {
    g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);
    if (GTK_IS_EVENT_CONTROLLER_KEY (controller))
      g_signal_emit_by_name (controller, "key-pressed", keyval, 0, held, &taken);
  }
  return taken;
}
