/* Gives each Control shortcut a twin with Command, which GTK calls Meta, and names that one in labels. */
#include "app/widgets/fray-command-key.h"

static gboolean is_installed;

gboolean
fray_control_is_held (GdkModifierType state)
{
  return (state & GDK_CONTROL_MASK) || (is_installed && (state & GDK_META_MASK));
}

/* With Command, macOS keeps Space and Tab for itself. */
static gboolean
takes_command (guint key, GdkModifierType modifiers)
{
  return (modifiers & GDK_CONTROL_MASK) && key != GDK_KEY_space && key != GDK_KEY_Tab;
}

static GdkModifierType
with_command (GdkModifierType modifiers)
{
  return (modifiers & ~GDK_CONTROL_MASK) | GDK_META_MASK;
}

/* Adds each single key of @shortcut's trigger to @keys. */
static void
list_keys (GtkShortcut *shortcut, GPtrArray *keys)
{
  g_autoptr (GPtrArray) triggers = g_ptr_array_new ();

  g_ptr_array_add (triggers, gtk_shortcut_get_trigger (shortcut));
  for (guint i = 0; i < triggers->len; i++) {
    gpointer trigger = triggers->pdata[i];
    if (GTK_IS_KEYVAL_TRIGGER (trigger)) {
      g_ptr_array_add (keys, trigger);
    } else if (GTK_IS_ALTERNATIVE_TRIGGER (trigger)) {
      g_ptr_array_add (triggers, gtk_alternative_trigger_get_first (trigger));
      g_ptr_array_add (triggers, gtk_alternative_trigger_get_second (trigger));
    }
  }
}

/* A twin that is @taken was added before, or is one that a newer GTK has a use of its own for. */
static void
add_twins (GtkShortcut *shortcut, GPtrArray *taken)
{
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();

  list_keys (shortcut, keys);
  for (guint i = 0; i < keys->len; i++) {
    guint key = gtk_keyval_trigger_get_keyval (keys->pdata[i]);
    GdkModifierType modifiers = gtk_keyval_trigger_get_modifiers (keys->pdata[i]);
    if (!takes_command (key, modifiers))
      continue;
    g_autoptr (GtkShortcutTrigger) twin = gtk_keyval_trigger_new (key, with_command (modifiers));
    if (g_ptr_array_find_with_equal_func (taken, twin, gtk_shortcut_trigger_equal, NULL))
      continue;
    GtkShortcutTrigger *before = g_object_ref (gtk_shortcut_get_trigger (shortcut));
    gtk_shortcut_set_trigger (shortcut, gtk_alternative_trigger_new (before, g_steal_pointer (&twin)));
  }
}

static void
adapt_shortcuts (GListModel *controller)
{
  g_autoptr (GPtrArray) shortcuts = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) taken = g_ptr_array_new ();

  for (guint i = 0; i < g_list_model_get_n_items (controller); i++) {
    g_ptr_array_add (shortcuts, g_list_model_get_item (controller, i));
    list_keys (shortcuts->pdata[i], taken);
  }
  for (guint i = 0; i < shortcuts->len; i++)
    add_twins (shortcuts->pdata[i], taken);
}

/* @property holds accelerators, with a space between each two. */
static void
adapt_accelerators (GtkWidget *widget, const char *property)
{
  g_autofree char *text = NULL;

  g_object_get (widget, property, &text, NULL);
  if (!text || !strstr (text, "<Control>"))
    return;
  g_auto (GStrv) accelerators = g_strsplit (text, " ", -1);
  for (char **each = accelerators; *each; each++) {
    guint key = 0;
    GdkModifierType modifiers = 0;
    if (gtk_accelerator_parse (*each, &key, &modifiers) && takes_command (key, modifiers)) {
      g_free (*each);
      *each = gtk_accelerator_name (key, with_command (modifiers));
    }
  }
  g_autofree char *adapted = g_strjoinv (" ", accelerators);
  g_object_set (widget, property, adapted, NULL);
}

/* Only a button for an action is Fray's own for certain: other tooltips may hold a user's text. */
static void
adapt_tooltip (GtkWidget *widget)
{
  const char *tooltip = gtk_widget_get_tooltip_text (widget);

  if (!tooltip || !GTK_IS_BUTTON (widget) || !gtk_actionable_get_action_name (GTK_ACTIONABLE (widget)) ||
      gtk_actionable_get_action_target_value (GTK_ACTIONABLE (widget)))
    return;
  g_autoptr (GString) text = g_string_new (tooltip);
  if (g_string_replace (text, "Ctrl+", "⌘", 0) > 0)
    gtk_widget_set_tooltip_text (widget, text->str);
}

static gboolean
on_any_widget_mapped (GSignalInvocationHint *hint, guint count, const GValue *values, gpointer data)
{
  GtkWidget *widget = g_value_get_object (values);
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++) {
    g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);
    if (GTK_IS_SHORTCUT_CONTROLLER (controller))
      adapt_shortcuts (G_LIST_MODEL (controller));
  }
  if (GTK_IS_SHORTCUT_LABEL (widget))
    adapt_accelerators (widget, "accelerator");
  /* An item of a menu. Its type is not public. */
  if (g_str_equal (G_OBJECT_TYPE_NAME (widget), "GtkModelButton"))
    adapt_accelerators (widget, "accel");
  adapt_tooltip (widget);
  return TRUE;
}

void
fray_command_key_install (void)
{
  g_autoptr (GTypeClass) widget_class = g_type_class_ref (GTK_TYPE_WIDGET);

  is_installed = TRUE;
  g_signal_add_emission_hook (g_signal_lookup ("map", GTK_TYPE_WIDGET), 0, on_any_widget_mapped, NULL, NULL);
}
