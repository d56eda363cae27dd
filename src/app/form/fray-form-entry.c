/* An entry for one value. It commits on Enter or when it is left, and is checked while it is typed in. */
#include "app/form/fray-form-private.h"

#include "app/editing/fray-completion.h"
#include "app/editing/fray-refactor.h"
#include "app/editing/fray-translations.h"
#include "app/table/fray-table.h"
#include "app/widgets/fray-dialogs.h"
#include "model/fray-texts.h"
#include "schema/fray-path.h"

#include <glib/gi18n.h>

typedef struct {
  FrayBinding *binding;
  GtkEntry *entry;
  GtkWidget *message;
  char *language;   /* For shown text; otherwise NULL. */
  gboolean is_key;  /* It edits the key that its path ends in, and not the value. */
  gboolean dirty;   /* Something was typed, and is not committed yet. */
  gboolean setting; /* The text is being changed by us. */
  char *refusal;    /* Why the text cannot be committed. */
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

  if (self->language)
    value = fray_text_get (root, value, self->language);
  fray_input_kind_format (&self->binding->kind, root, value, text);
  return g_string_free (text, FALSE);
}

/* Of a text, that in the entry's own language comes first. */
static const FrayProblem *
find_problem (Entry *self)
{
  FrayBinding *binding = self->binding;

  if (self->is_key)
    return NULL;

  g_autofree char *own =
    self->language ? fray_route_key (fray_binding_route (binding), self->language) : NULL;
  const FrayProblem *problem = own ? fray_editor_find_problem (binding->editor, own) : NULL;
  return problem ? problem : fray_editor_find_problem (binding->editor, fray_binding_route (binding));
}

/* The language that @problem is in, if the entry shows another; or NULL. */
static const char *
find_other_language (Entry *self, const FrayProblem *problem)
{
  if (!problem || !self->language || g_str_equal (problem->path, fray_binding_route (self->binding)))
    return NULL;
  return g_str_equal (fray_route_last (problem->path), self->language) ? NULL
                                                                       : fray_route_last (problem->path);
}

/* Underlines the part of the text that @problem, which may be NULL, is about. */
static void
underline (Entry *self, const FrayProblem *problem)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->entry));
  /* The text may have changed since it was checked. */
  gboolean fits = problem && problem->start < problem->end && problem->end <= strlen (text) &&
                  g_utf8_validate (text + problem->start, problem->end - problem->start, NULL);

  if (fits) {
    PangoAttribute *marks[] = { pango_attr_underline_new (PANGO_UNDERLINE_ERROR),
                                pango_attr_underline_color_new (0xe000, 0x1b00, 0x2400) };
    for (guint i = 0; i < G_N_ELEMENTS (marks); i++) {
      marks[i]->start_index = problem->start;
      marks[i]->end_index = problem->end;
      pango_attr_list_insert (attributes, marks[i]);
    }
  }
  gtk_entry_set_attributes (self->entry, attributes);
}

static void
show_problem (Entry *self)
{
  const FrayProblem *problem = self->refusal ? NULL : find_problem (self);
  const char *message = problem ? problem->message : self->refusal;
  gboolean is_error = self->refusal || (problem && problem->is_error);

  if (!message && !gtk_widget_get_visible (self->message))
    return;

  const char *other = find_other_language (self, problem);
  g_autofree char *placed =
    other ? g_strdup_printf (_ ("%s: %s"), fray_language_title (other), message) : NULL;
  if (placed)
    message = placed;
  underline (self, other ? NULL : problem);
  fray_widget_set_class (self->entry, "faulty", is_error);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_STATE_INVALID,
                               is_error ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE, -1);
  gtk_label_set_text (GTK_LABEL (self->message), message ? message : "");
  gtk_widget_set_css_classes (self->message,
                              (const char *[]){ "caption", is_error ? "error" : "warning", NULL });
  gtk_widget_set_visible (self->message, message != NULL);
}

/* What stands in for an empty entry. A text that is not translated yet shows in another language. */
static char *
dup_placeholder (Entry *self)
{
  if (!self->language)
    return text_for (self, fray_binding_fallback (self->binding));

  const char *words = fray_value_text (fray_binding_value_or_fallback (self->binding), self->language);
  return g_strdup (words ? words : "");
}

static void
refresh (FrayBinding *binding)
{
  Entry *self = entry_of (binding);
  g_autofree char *text = self->is_key ? g_strdup (fray_route_last (fray_binding_route (binding)))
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
    g_autofree char *fallback = dup_placeholder (self);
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
  if (!*value && fray_route_index (fray_binding_route (binding)) >= 0)
    *value = fray_value_new_string ("");
  return TRUE;
}

static gboolean
edits_row_id (Entry *self)
{
  return !self->is_key && g_str_has_suffix (fray_binding_route (self->binding), ".id");
}

static gboolean
is_rename (Entry *self, FrayValue *value)
{
  if (self->is_key)
    return TRUE;
  if (self->binding->kind.kind != FRAY_FIELD_ID || !fray_binding_value (self->binding))
    return FALSE;
  /* An entrant's name may also be taken away. */
  return value || edits_row_id (self);
}

static void
rename_to (Entry *self, const char *name, GError **error)
{
  FrayBinding *binding = self->binding;
  const char *route = fray_binding_route (binding);
  g_autofree char *target = edits_row_id (self) ? fray_route_parent (route) : g_strdup (route);
  g_autofree char *label = g_strdup_printf (_ ("Rename %s"), binding->signature);
  g_autoptr (FrayValue) later = fray_value_new_map ();
  FrayValue *renamed = fray_refactor_rename (fray_binding_root (binding), target, name, later, error);

  fray_refactor_commit (binding->editor, binding->widget, renamed, later, label);
}

/* Takes @name. The id of a new row follows it. */
static void
set_shown_name (FrayBinding *binding, FrayValue *name)
{
  FrayValue *root = fray_binding_root (binding);
  const char *route = fray_binding_route (binding);
  g_autofree char *row = fray_route_parent (route);
  g_autoptr (FrayValue) later = fray_value_new_map ();
  FrayValue *edited = fray_table_settle_id (fray_editor_get_opened_root (binding->editor), root,
                                            fray_path_set (root, route, name, NULL), row, later);

  fray_refactor_commit (binding->editor, binding->widget, edited, later, _ ("Change a name"));
}

/* Takes @value. */
static void
store (Entry *self, FrayValue *value, GError **error)
{
  FrayBinding *binding = self->binding;
  g_autoptr (FrayValue) before = fray_value_ref (fray_binding_value (binding));

  if (is_rename (self, value)) {
    rename_to (self, value ? fray_value_string (value) : "", error);
    fray_value_unref (value);
  } else if (binding->kind.kind == FRAY_FIELD_TEXT && g_str_equal (fray_route_last (binding->path), "name")) {
    set_shown_name (binding, value);
  } else {
    fray_binding_set (binding, value);
  }
  if (self->language)
    fray_translations_warn (binding->editor, binding->widget, fray_binding_route (binding), before);
}

static void
commit (Entry *self)
{
  g_autoptr (GError) error = NULL;
  FrayValue *value = NULL;

  if (!self->dirty)
    return;
  self->dirty = FALSE;
  /* What was typed for a deleted row is dropped. */
  if (!fray_binding_is_in_pack (self->binding))
    return;
  fray_editor_try (self->binding->editor, NULL, NULL);

  g_autofree char *text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry)));
  if (g_strcmp0 (text, self->binding->signature) != 0 && read_value (self, &value, &error))
    store (self, value, &error);
  /* The old text must come back if this is undone before the next refresh, or if another thread refuses the
   * rename. */
  if (!error) {
    fray_binding_is_stale (self->binding, text);
    fray_binding_invalidate (self->binding);
  }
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

  /* GTK may keep a form alive for a while after it is taken out of the window. */
  if (!gtk_widget_get_root (binding->widget))
    return;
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
    fray_editor_try (self->binding->editor, fray_binding_route (self->binding), value);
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

/* An entry that is taken away still loses the focus afterwards, and must not commit then. */
static void
on_unrooted (Entry *self)
{
  self->dirty = FALSE;
}

static const char *
get_route (gpointer binding)
{
  return fray_binding_route (binding);
}

GtkWidget *
fray_form_entry_new (FrayEditor *editor, const char *route, const char *title, const FrayInputKind *kind,
                     const char *language, gboolean is_key)
{
  FrayBinding *binding = fray_binding_new (fray_column_box_new (2), editor, route, title, kind);
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();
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
    fray_completer_attach (self->entry, editor,
                           kind->kind == FRAY_FIELD_MESSAGE ? FRAY_SYNTAX_MESSAGE : FRAY_SYNTAX_FORMULA,
                           get_route, binding);

  binding->shows_problems = TRUE;
  fray_binding_follow_editor (binding, "flush-forms", flush);
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (commit), self);
  g_signal_connect_swapped (entry, "unrealize", G_CALLBACK (on_unrooted), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_left), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (entry, focus);
  gtk_widget_add_controller (entry, keys);
  return fray_binding_start (binding, refresh);
}
