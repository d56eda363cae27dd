/* An entry for one value. It commits on Enter or when it is left, and is checked while it is typed in. */
#include "app/form/fray-form-private.h"

#include "app/editing/fray-completion.h"
#include "app/editing/fray-refactor.h"
#include "app/table/fray-table.h"
#include "app/widgets/fray-dialogs.h"
#include "model/fray-texts.h"
#include "schema/fray-path.h"

#include <glib/gi18n.h>

typedef struct {
  FrayBinding *binding;
  GtkEntry *entry;
  GtkWidget *message;
  char *language;
  gboolean is_key, dirty, setting;
  char *refusal; /* Why the text cannot be committed. */
} Entry;

static void
entry_free (gpointer data)
{
  Entry *self = data;
  g_free (self->language);
  g_free (self->refusal);
  g_free (self);
}

static Entry *
entry_of (FrayBinding *binding)
{
  return g_object_get_data (G_OBJECT (binding->widget), "entry");
}

static char *
text_for (Entry *self, FrayValue *value)
{
  FrayValue *root = fray_binding_root (self->binding);
  GString *text = g_string_new (NULL);
  fray_input_kind_format (&self->binding->kind, root,
                          self->language ? fray_text_get (root, value, self->language) : value, text);
  return g_string_free (text, FALSE);
}

/* A problem in one language of a text is that entry's, and a problem of the whole is the first entry's. */
static const FrayProblem *
find_problem (Entry *self)
{
  FrayBinding *binding = self->binding;
  const FrayProblem *problem =
    self->is_key ? NULL : fray_editor_find_problem (binding->editor, binding->route);

  if (!problem || !self->language)
    return problem;
  if (g_str_equal (problem->path, binding->route)) {
    g_auto (GStrv) languages = fray_languages_list (fray_binding_root (binding));
    return g_str_equal (languages[0], self->language) ? problem : NULL;
  }
  g_autofree char *own = fray_route_key (binding->route, self->language);
  return fray_editor_find_problem (binding->editor, own);
}

static void
show_problem (Entry *self)
{
  const FrayProblem *problem = self->refusal ? NULL : find_problem (self);
  const char *message = self->refusal ? self->refusal : problem ? problem->message : NULL;
  if (!message && !gtk_widget_get_visible (self->message))
    return;

  gboolean is_error = self->refusal || (problem && problem->is_error);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->entry));
  if (problem && problem->start < problem->end && problem->end <= strlen (text) &&
      g_utf8_validate (text + problem->start, problem->end - problem->start, NULL)) {
    PangoAttribute *marks[] = { pango_attr_underline_new (PANGO_UNDERLINE_ERROR),
                                pango_attr_underline_color_new (0xe000, 0x1b00, 0x2400) };
    for (guint i = 0; i < G_N_ELEMENTS (marks); i++) {
      marks[i]->start_index = problem->start;
      marks[i]->end_index = problem->end;
      pango_attr_list_insert (attributes, marks[i]);
    }
  }
  gtk_entry_set_attributes (self->entry, attributes);
  fray_widget_set_class (self->entry, "faulty", is_error);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_STATE_INVALID,
                               is_error ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE, -1);
  gtk_label_set_text (GTK_LABEL (self->message), message ? message : "");
  gtk_widget_set_css_classes (self->message,
                              (const char *[]){ "caption", is_error ? "error" : "warning", NULL });
  gtk_widget_set_visible (self->message, message != NULL);
}

static void
refresh (FrayBinding *binding)
{
  Entry *self = entry_of (binding);
  g_autofree char *text = self->is_key ? g_strdup (fray_route_last (binding->route))
                                       : text_for (self, fray_binding_value (binding));

  /* What is being typed stays, unless the value itself has changed. */
  if (fray_binding_is_stale (binding, text)) {
    self->setting = TRUE;
    if (!g_str_equal (text, gtk_editable_get_text (GTK_EDITABLE (self->entry))))
      gtk_editable_set_text (GTK_EDITABLE (self->entry), text);
    self->setting = self->dirty = FALSE;
    g_clear_pointer (&self->refusal, g_free);
  }
  if (!*text) {
    g_autofree char *fallback =
      text_for (self, fray_form_fallback (fray_binding_root (binding), binding->route, &binding->kind));
    if (g_strcmp0 (fallback, gtk_entry_get_placeholder_text (self->entry)) != 0)
      gtk_entry_set_placeholder_text (self->entry, fallback);
  }
  show_problem (self);
}

static gboolean
read_value (Entry *self, FrayValue **value, GError **error)
{
  FrayBinding *binding = self->binding;
  FrayValue *root = fray_binding_root (binding);

  if (!fray_input_kind_parse (&binding->kind, root, gtk_editable_get_text (GTK_EDITABLE (self->entry)), value,
                              error))
    return FALSE;
  if (self->language)
    *value = fray_text_with (root, fray_binding_value (binding), self->language, *value);
  /* Taking an item out of a list would move the others under the person's hands. */
  if (!*value && fray_route_index (binding->route) >= 0)
    *value = fray_value_new_string ("");
  return TRUE;
}

static gboolean
is_rename (Entry *self)
{
  return self->is_key || (self->binding->kind.kind == FRAY_FIELD_ID && fray_binding_value (self->binding));
}

/* Takes @value. */
static void
store (Entry *self, FrayValue *value, GError **error)
{
  FrayBinding *binding = self->binding;
  FrayValue *root = fray_binding_root (binding);
  g_autofree char *row = fray_route_parent (binding->route);
  g_autoptr (FrayValue) later = fray_value_new_map ();
  gboolean is_id = !self->is_key && g_str_has_suffix (binding->route, ".id");

  /* A name that a step gives may also be taken away. */
  if (is_rename (self) && (value || is_id || self->is_key)) {
    g_autoptr (FrayValue) name = value;
    g_autofree char *label = g_strdup_printf (_ ("Rename %s"), binding->signature);
    FrayValue *renamed = fray_refactor_rename (root, is_id ? row : binding->route,
                                               name ? fray_value_string (name) : "", later, error);
    /* If it is refused after all, the old name comes back. */
    if (fray_value_length (later) > 0)
      fray_binding_is_stale (binding, fray_value_string (name));
    fray_refactor_commit (binding->editor, binding->widget, renamed, later, label);
  } else if (binding->kind.kind == FRAY_FIELD_TEXT &&
             g_str_equal (fray_route_last (binding->route), "name")) {
    fray_refactor_commit (
      binding->editor, binding->widget,
      fray_table_settle_id (root, fray_path_set (root, binding->route, value, NULL), row, later), later,
      _ ("Change a name"));
  } else {
    fray_editor_set (binding->editor, binding->route, value);
  }
}

static void
commit (Entry *self)
{
  g_autoptr (GError) error = NULL;
  FrayValue *value = NULL;

  if (!self->dirty || !fray_binding_root (self->binding))
    return;
  self->dirty = FALSE;
  fray_editor_try (self->binding->editor, NULL, NULL);
  if (!g_str_equal (gtk_editable_get_text (GTK_EDITABLE (self->entry)), self->binding->signature) &&
      read_value (self, &value, &error))
    store (self, value, &error);
  g_free (self->refusal);
  self->refusal = error ? g_strdup (error->message) : NULL;
  if (error)
    show_problem (self);
}

/* The form may be about to go, and its message with it. */
static void
flush (FrayBinding *binding)
{
  Entry *self = entry_of (binding);
  gboolean was_dirty = self->dirty;

  commit (self);
  if (was_dirty && self->refusal)
    fray_dialogs_toast (binding->widget, self->refusal);
}

static void
on_changed (Entry *self)
{
  FrayFieldKind kind = self->binding->kind.kind;
  FrayValue *value = NULL;

  if (self->setting)
    return;
  self->dirty = TRUE;
  g_clear_pointer (&self->refusal, g_free);
  if ((kind == FRAY_FIELD_FORMULA || kind == FRAY_FIELD_MESSAGE) && read_value (self, &value, NULL))
    fray_editor_try (self->binding->editor, self->binding->route, value);
  else
    show_problem (self);
}

/* Going to another program leaves the text as it is. */
static void
on_left (Entry *self)
{
  GtkRoot *window = gtk_widget_get_root (self->binding->widget);
  if (window && gtk_window_is_active (GTK_WINDOW (window)))
    commit (self);
}

static gboolean
on_key (Entry *self, guint key)
{
  if (key != GDK_KEY_Escape || !(self->dirty || self->refusal))
    return FALSE;
  g_clear_pointer (&self->binding->signature, g_free);
  fray_editor_try (self->binding->editor, NULL, NULL);
  refresh (self->binding);
  return TRUE;
}

/* Its route may mean something else by the time that it has lost the focus. */
static void
on_unrooted (Entry *self)
{
  self->dirty = FALSE;
}

GtkWidget *
fray_form_entry_new (FrayEditor *editor, const char *route, const char *title, const FrayInputKind *kind,
                     const char *language, gboolean is_key)
{
  FrayBinding *binding = fray_binding_new (fray_column_box_new (2), editor, route, title, kind);
  GtkEventController *focus = gtk_event_controller_focus_new (), *keys = gtk_event_controller_key_new ();
  GtkWidget *entry =
    fray_box_add (binding->widget, g_object_new (GTK_TYPE_ENTRY, "width-chars", 4, "max-width-chars", 10,
                                                 "truncate-multiline", TRUE, NULL));
  Entry *self = g_new (Entry, 1);

  *self =
    (Entry){ binding, GTK_ENTRY (entry), fray_box_add (binding->widget, fray_wrapped_label_new (NULL, NULL)),
             g_strdup (language), is_key };
  g_object_set_data_full (G_OBJECT (binding->widget), "entry", self, entry_free);
  gtk_widget_set_visible (self->message, FALSE);
  fray_widget_set_name (entry, title);
  fray_widget_set_class (entry, "code",
                         kind->kind == FRAY_FIELD_FORMULA || kind->kind == FRAY_FIELD_ID ||
                           kind->kind == FRAY_FIELD_ANY);
  if (kind->kind == FRAY_FIELD_FORMULA || kind->kind == FRAY_FIELD_MESSAGE)
    fray_completion_attach (self->entry, editor, route, kind->kind == FRAY_FIELD_MESSAGE);

  binding->flush = flush;
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (commit), self);
  g_signal_connect_swapped (entry, "unrealize", G_CALLBACK (on_unrooted), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_left), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (entry, focus);
  gtk_widget_add_controller (entry, keys);
  return fray_binding_start (binding, refresh);
}
