/* The popover of names below an entry. The names come from another thread when the entry takes the focus, and
 * are narrowed down as it is typed in. */
#include "app/editing/fray-completion.h"

#include "app/editing/fray-query.h"
#include "app/widgets/fray-keys.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-task.h"
#include "refactor/fray-uses.h"

#include <glib/gi18n.h>

#define MOST_SHOWN 8

typedef struct {
  GtkEntry *entry;
  FrayEditor *editor;
  FrayRouteFunc get_route;
  gpointer route_data;
  gboolean in_braces;
  GtkWidget *popover, *list; /* NULL while nothing is on offer. */
  GPtrArray *names;          /* Of FrayCompletion, looked up when the entry takes the focus. */
  guint idle;
  gboolean inserting; /* The text is being changed by us. */
  gboolean asked;     /* Ctrl+Space was pressed, so names show even before a letter is typed. */
  gboolean waiting;   /* Something was typed before the names came. */
} Completion;

static void
hide (Completion *self)
{
  g_clear_handle_id (&self->idle, g_source_remove);
  self->asked = self->waiting = FALSE;
  if (self->popover)
    gtk_popover_popdown (GTK_POPOVER (self->popover));
  g_clear_weak_pointer (&self->popover);
}

static void
completion_free (gpointer data)
{
  Completion *self = data;
  g_clear_handle_id (&self->idle, g_source_remove);
  g_clear_weak_pointer (&self->popover);
  g_clear_pointer (&self->names, g_ptr_array_unref);
  g_object_unref (self->editor);
  g_free (self);
}

static const char *
word_start (const char *text, const char *end)
{
  while (end > text) {
    gunichar letter = g_utf8_get_char (g_utf8_prev_char (end));
    if (letter != '_' && !g_unichar_isalnum (letter))
      break;
    end = g_utf8_prev_char (end);
  }
  return end;
}

/* The text before the caret. */
static char *
typed (Completion *self)
{
  return gtk_editable_get_chars (GTK_EDITABLE (self->entry), 0,
                                 gtk_editable_get_position (GTK_EDITABLE (self->entry)));
}

static void
accept (Completion *self, GtkListBoxRow *row)
{
  GtkEditable *editable = GTK_EDITABLE (self->entry);
  g_autofree char *text = typed (self);
  g_autofree char *name = g_strdup (g_object_get_data (G_OBJECT (row), "name"));
  int end = gtk_editable_get_position (editable);
  int start = (int) g_utf8_pointer_to_offset (text, word_start (text, text + strlen (text)));

  self->inserting = TRUE;
  gtk_editable_delete_text (editable, start, end);
  gtk_editable_insert_text (editable, name, -1, &start);
  gtk_editable_set_position (editable, start);
  self->inserting = FALSE;
  hide (self);
}

/* A name without the owner or the # that has been typed before it. */
static const char *
bare_name (const FrayCompletion *name)
{
  if (name->kind == FRAY_COMPLETION_FIELD)
    return strrchr (name->text, '.') + 1;
  return *name->text == '#' ? name->text + 1 : name->text;
}

static void
add_row (Completion *self, const FrayCompletion *name)
{
  const char *text = bare_name (name);
  GtkWidget *box = fray_row_box_new (12);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "focusable", FALSE, NULL);

  gtk_label_set_ellipsize (
    GTK_LABEL (fray_box_add (box, fray_label_new (name->usage ? name->usage : text, "code"))),
    PANGO_ELLIPSIZE_NONE);
  g_object_set (fray_box_add (box, fray_label_new (name->help, "caption dim-label")), "hexpand", TRUE,
                "xalign", 1.0, "max-width-chars", 36, NULL);
  fray_widget_set_name (row, text);
  g_object_set_data_full (G_OBJECT (row), "name", g_strdup (text), g_free);
  gtk_list_box_append (GTK_LIST_BOX (self->list), row);
}

/* It never takes the keyboard from the entry. */
static void
show (Completion *self, const GPtrArray *matches)
{
  gboolean is_new = self->popover == NULL;

  if (is_new) {
    self->list = fray_widget_add_classes (gtk_list_box_new (), "navigation-sidebar");
    fray_widget_set_name (self->list, _ ("Completions"));
    g_set_weak_pointer (&self->popover,
                        fray_widget_add_classes (
                          g_object_new (GTK_TYPE_POPOVER, "child", self->list, "autohide", FALSE, "has-arrow",
                                        FALSE, "can-focus", FALSE, "halign", GTK_ALIGN_START, NULL),
                          "picker"));
    gtk_popover_set_pointing_to (
      GTK_POPOVER (self->popover),
      &(GdkRectangle){ 0, 0, 1, gtk_widget_get_allocated_height (GTK_WIDGET (self->entry)) });
    g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (accept), self);
  }
  fray_container_clear (self->list);
  for (guint i = 0; i < matches->len; i++)
    add_row (self, matches->pdata[i]);
  if (is_new)
    fray_widget_popup (gtk_widget_get_parent (GTK_WIDGET (self->entry)), self->popover);
}

static gboolean
has_prefixed (const GPtrArray *names, const char *prefix)
{
  for (guint i = 0; i < names->len; i++)
    if (g_str_has_prefix (((FrayCompletion *) names->pdata[i])->text, prefix))
      return TRUE;
  return FALSE;
}

/* Where the "owner." or the "#" before @word begins, or @word if it has neither. */
static const char *
owner_start (const char *formula, const char *word)
{
  if (word > formula && word[-1] == '.')
    return word_start (formula, word - 1);
  if (word > formula && word[-1] == '#')
    return word - 1;
  return word;
}

/* After a dot come the fields of the name before it. If that is no known name, the fields of all come. */
static void
find_matches (Completion *self, const char *formula, const char *word, GPtrArray *matches)
{
  gboolean after_dot = word > formula && word[-1] == '.';
  const char *start = owner_start (formula, word);
  g_autofree char *owner = g_strndup (start, word - start);
  gboolean any_owner = after_dot && !has_prefixed (self->names, owner);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  if (g_ascii_isdigit (*start) || (!*start && !self->asked))
    return;
  for (guint i = 0; i < self->names->len; i++) {
    const FrayCompletion *name = self->names->pdata[i];
    if ((name->kind == FRAY_COMPLETION_FIELD) != after_dot ||
        (!any_owner && !g_str_has_prefix (name->text, owner)))
      continue;
    const char *rest = any_owner ? strrchr (name->text, '.') + 1 : name->text + strlen (owner);
    /* A name that is whole already leaves Tab to go to the next field. */
    if (g_str_equal (rest, word) && !self->asked) {
      g_ptr_array_set_size (matches, 0);
      return;
    }
    if (matches->len < MOST_SHOWN && g_str_has_prefix (rest, word) &&
        g_hash_table_add (seen, (gpointer) rest))
      g_ptr_array_add (matches, (gpointer) name);
  }
}

/* What follows the last { of @message, or NULL if that is closed already. */
static const char *
open_formula (const char *message)
{
  const char *brace = strrchr (message, '{');

  return brace && !strchr (brace, '}') ? brace + 1 : NULL;
}

static gboolean
update (gpointer data)
{
  Completion *self = data;
  g_autofree char *text = typed (self);
  const char *formula = self->in_braces ? open_formula (text) : text;
  g_autoptr (GPtrArray) matches = g_ptr_array_new ();

  self->idle = 0;
  self->waiting = self->names == NULL;
  if (self->waiting)
    return G_SOURCE_REMOVE;
  if (formula)
    find_matches (self, formula, word_start (formula, text + strlen (text)), matches);
  if (matches->len > 0)
    show (self, matches);
  else
    hide (self);
  return G_SOURCE_REMOVE;
}

static void
find_names (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const FrayQuery *query = data;

  if (g_task_return_error_if_cancelled (task))
    return;
  g_autofree char *path = fray_route_to_path (query->root, query->arguments[0]);
  g_task_return_pointer (task, fray_uses_complete (query->root, path), (GDestroyNotify) g_ptr_array_unref);
}

static void
on_names_found (GObject *entry, GAsyncResult *result, gpointer data)
{
  Completion *self = g_object_get_data (entry, "completion");

  g_clear_pointer (&self->names, g_ptr_array_unref);
  self->names = g_task_propagate_pointer (G_TASK (result), NULL);
  if (self->waiting && !self->idle)
    update (self);
}

static void
on_enter (Completion *self)
{
  FrayValue *root = fray_editor_get_root (self->editor);

  if (!root)
    return;
  g_autoptr (GTask) task = fray_task_new_latest (self->entry, on_names_found);
  fray_query_attach (task, root, (const char *[]){ self->get_route (self->route_data), NULL });
  fray_task_run (task, find_names);
}

/* The caret moves after the text has changed. */
static void
on_changed (Completion *self)
{
  if (!self->inserting && !self->idle && gtk_widget_get_focus_child (GTK_WIDGET (self->entry)))
    self->idle = g_idle_add_full (G_PRIORITY_HIGH, update, self, NULL);
}

static gboolean
on_key (Completion *self, guint key, guint code, GdkModifierType state)
{
  if (key == GDK_KEY_space && state & GDK_CONTROL_MASK) {
    self->asked = TRUE;
    on_changed (self);
    return TRUE;
  }
  if (!self->popover)
    return FALSE;

  GtkListBox *list = GTK_LIST_BOX (self->list);
  GtkListBoxRow *row = gtk_list_box_get_selected_row (list);
  if (key == GDK_KEY_Down || key == GDK_KEY_Up) {
    int selected = row ? gtk_list_box_row_get_index (row) : -1;
    row = gtk_list_box_get_row_at_index (list, key == GDK_KEY_Up ? selected - 1 : selected + 1);
    if (row)
      gtk_list_box_select_row (list, row);
  } else if (key == GDK_KEY_Tab || (row && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter))) {
    accept (self, row ? row : gtk_list_box_get_row_at_index (list, 0));
  } else {
    if (key == GDK_KEY_Escape || key == GDK_KEY_Left || key == GDK_KEY_Right || key == GDK_KEY_Home ||
        key == GDK_KEY_End)
      hide (self);
    return key == GDK_KEY_Escape;
  }
  return TRUE;
}

void
fray_completion_attach (GtkEntry *entry, FrayEditor *editor, FrayRouteFunc get_route, gpointer data,
                        gboolean in_braces)
{
  GtkEventController *keys = fray_keys_watch_field (GTK_EDITABLE (entry));
  GtkEventController *focus = gtk_event_controller_focus_new ();
  Completion *self = g_new (Completion, 1);

  *self = (Completion){ entry, g_object_ref (editor), get_route, data, in_braces };
  g_object_set_data_full (G_OBJECT (entry), "completion", self, completion_free);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (focus, "enter", G_CALLBACK (on_enter), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (hide), self);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (hide), self);
  g_signal_connect_swapped (entry, "unmap", G_CALLBACK (hide), self);
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (on_changed), self);
  gtk_widget_add_controller (GTK_WIDGET (entry), focus);
}
