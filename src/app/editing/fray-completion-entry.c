/* Completion in an entry that holds a formula or a message. */
#include "app/editing/fray-completion.h"

#include "app/widgets/fray-keys.h"

typedef struct {
  GtkEditable *entry;
  FrayEditor *editor;
  FraySyntax syntax;
  FrayRouteFunc get_route;
  gpointer route_data;
  FrayCompleter *completer;
  guint idle;
} Client;

static void
client_free (gpointer data)
{
  Client *self = data;

  g_clear_handle_id (&self->idle, g_source_remove);
  g_object_unref (self->editor);
  g_free (self);
}

static GdkRectangle
locate (gpointer data, guint byte)
{
  Client *self = data;

  return (GdkRectangle){ 0, 0, 1, gtk_widget_get_allocated_height (GTK_WIDGET (self->entry)) };
}

static void
replace (gpointer data, FraySpan word, const char *text)
{
  Client *self = data;
  const char *old = gtk_editable_get_text (self->entry);
  int start = (int) g_utf8_strlen (old, word.start);

  gtk_editable_delete_text (self->entry, start, (int) g_utf8_strlen (old, word.end));
  gtk_editable_insert_text (self->entry, text, -1, &start);
  gtk_editable_set_position (self->entry, start);
  g_clear_handle_id (&self->idle, g_source_remove);
}

static void
complete (Client *self, FrayCompleteReason reason)
{
  FrayValue *root = fray_editor_get_root (self->editor);
  const char *text = gtk_editable_get_text (self->entry);
  const char *cursor = g_utf8_offset_to_pointer (text, gtk_editable_get_position (self->entry));

  if (!root)
    return;
  g_autofree char *path = fray_route_to_path (root, self->get_route (self->route_data));
  fray_completer_start (self->completer, &(FrayTypedText){ root, path, self->syntax, text },
                        (guint) (cursor - text), reason);
}

static gboolean
complete_typed (gpointer data)
{
  Client *self = data;

  self->idle = 0;
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->entry)) &&
      gtk_widget_get_mapped (GTK_WIDGET (self->entry)))
    complete (self, FRAY_COMPLETE_TYPED);
  return G_SOURCE_REMOVE;
}

/* The cursor moves after the text has changed. */
static void
on_changed (Client *self)
{
  if (!self->idle)
    self->idle = g_idle_add_full (G_PRIORITY_HIGH, complete_typed, self, NULL);
}

static gboolean
on_key (Client *self, guint key, guint code, GdkModifierType state)
{
  if (key != GDK_KEY_space || !(state & GDK_CONTROL_MASK))
    return fray_completer_handle_key (self->completer, key);
  complete (self, FRAY_COMPLETE_ASKED);
  return TRUE;
}

void
fray_completer_attach (GtkEntry *entry, FrayEditor *editor, FraySyntax syntax, FrayRouteFunc get_route,
                       gpointer data)
{
  static const FrayCompleterClient client = { locate, replace };
  GtkEventController *focus = gtk_event_controller_focus_new ();
  Client *self = g_new (Client, 1);

  *self = (Client){ GTK_EDITABLE (entry), g_object_ref (editor), syntax, get_route, data };
  self->completer = fray_completer_new (gtk_widget_get_parent (GTK_WIDGET (entry)), &client, self);
  g_object_set_data_full (G_OBJECT (entry), "completion", self, client_free);
  g_signal_connect_swapped (fray_keys_watch_field (self->entry), "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (fray_completer_stop), self->completer);
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (on_changed), self);
  gtk_widget_add_controller (GTK_WIDGET (entry), focus);
}
