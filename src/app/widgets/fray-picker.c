#include "app/widgets/fray-picker.h"

#include "app/widgets/fray-descriptions.h"
#include "app/widgets/fray-keys.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-task.h"
#include "schema/fray-place.h"

#include <glib/gi18n.h>

#define MOST_SHOWN 80

typedef struct {
  GtkWidget *popover, *entry, *list, *scroller;
  GPtrArray *options;
  FrayNewNames new_names;
  FrayPicked picked;
  gpointer data;
} Picker;

typedef enum { EXACT, PREFIX, INSIDE, IN_HELP, NO_MATCH } Rank;

static void
option_free (gpointer data)
{
  FrayPickerOption *option = data;
  g_free (option->id);
  g_free (option->title);
  g_free (option->help);
  fray_value_unref (option->pack);
  g_free (option);
}

GPtrArray *
fray_options_new (void)
{
  return g_ptr_array_new_with_free_func (option_free);
}

void
fray_options_add (GPtrArray *options, const char *id, const char *title, const char *help)
{
  if (!id)
    return;
  FrayPickerOption *option = g_new (FrayPickerOption, 1);
  *option = (FrayPickerOption){ g_strdup (id), g_strdup (title && *title ? title : id), g_strdup (help) };
  g_ptr_array_add (options, option);
}

void
fray_options_add_rows (GPtrArray *options, FrayValue *rows)
{
  FRAY_VALUE_EACH (row, rows)
    fray_options_add (options, fray_row_value_id (row), fray_value_name (row),
                      fray_value_text (fray_value_get (row, "description"), NULL));
}

void
fray_options_add_table (GPtrArray *options, FrayValue *pack, const char *table)
{
  static const char *const quoting[] = { "skills", "items", "cards", "effects", NULL };
  guint first = options->len;

  fray_options_add_rows (options, fray_value_get (pack, table));
  for (guint i = first; i < options->len && g_strv_contains (quoting, table); i++) {
    FrayPickerOption *option = options->pdata[i];
    option->pack = fray_value_ref (pack);
    option->table = g_intern_string (table);
  }
}

static void
picker_free (gpointer data)
{
  Picker *picker = data;
  g_ptr_array_unref (picker->options);
  g_free (picker);
}

static Rank
rank_text (const char *text, const char *wanted)
{
  g_autofree char *folded = g_utf8_casefold (text ? text : "", -1);
  const char *found = strstr (folded, wanted);
  return !found ? NO_MATCH : found != folded ? INSIDE : g_str_equal (folded, wanted) ? EXACT : PREFIX;
}

static Rank
rank_option (const FrayPickerOption *option, const char *wanted)
{
  Rank by_id = rank_text (option->id, wanted), by_title = rank_text (option->title, wanted);
  if (MIN (by_id, by_title) != NO_MATCH)
    return MIN (by_id, by_title);
  g_auto (GStrv) words = g_strsplit (wanted, " ", -1);
  g_autofree char *all = g_strjoin (" ", option->id, option->title, option->help, NULL);
  for (char **word = words; *word; word++)
    if (rank_text (all, *word) == NO_MATCH)
      return NO_MATCH;
  return IN_HELP;
}

static void
add_row (Picker *picker, const char *id, const char *title, const char *help)
{
  GtkWidget *box = fray_column_box_new (0), *row = gtk_list_box_row_new ();

  fray_box_add (box, fray_label_new (title, NULL));
  if (help) {
    GtkWidget *label = fray_box_add (box, fray_wrapped_label_new (help, "caption dim-label"));
    gtk_label_set_max_width_chars (GTK_LABEL (label), 44);
    g_object_set_data (G_OBJECT (row), "help", label);
  }
  gtk_list_box_row_set_child (GTK_LIST_BOX_ROW (row), box);
  gtk_widget_set_focusable (row, FALSE);
  fray_widget_set_name (row, title);
  g_object_set_data_full (G_OBJECT (row), "id", g_strdup (id), g_free);
  gtk_list_box_append (GTK_LIST_BOX (picker->list), row);
}

static void
fill (Picker *picker)
{
  g_autofree char *typed = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (picker->entry))));
  g_autofree char *wanted = g_utf8_casefold (typed, -1);
  g_autofree Rank *ranks = g_new (Rank, picker->options->len);
  Rank new_name_rank = picker->new_names == FRAY_NEW_NAMES_FIRST ? PREFIX : IN_HELP;
  gboolean offers_new = picker->new_names != FRAY_NEW_NAMES_NONE && *typed;
  guint shown = 0;

  fray_container_clear (picker->list);
  for (guint i = 0; i < picker->options->len; i++)
    ranks[i] = *wanted ? rank_option (picker->options->pdata[i], wanted) : PREFIX;
  for (Rank rank = EXACT; rank < NO_MATCH; rank++) {
    /* All that is shown so far matches exactly. */
    if (rank == PREFIX && shown > 0)
      offers_new = FALSE;
    if (rank == new_name_rank && offers_new)
      add_row (picker, typed, typed, _ ("A new name"));
    for (guint i = 0; i < picker->options->len && shown < MOST_SHOWN; i++) {
      const FrayPickerOption *option = picker->options->pdata[i];
      if (ranks[i] == rank) {
        add_row (picker, option->id, option->title, option->help);
        shown++;
      }
    }
  }
  gtk_list_box_select_row (GTK_LIST_BOX (picker->list),
                           gtk_list_box_get_row_at_index (GTK_LIST_BOX (picker->list), 0));
}

static void
pick (Picker *picker, GtkListBoxRow *row)
{
  if (!row)
    return;
  g_autofree char *id = g_strdup (g_object_get_data (G_OBJECT (row), "id"));
  g_autoptr (GtkWidget) popover = g_object_ref (picker->popover);
  g_autoptr (GtkWidget) parent = g_object_ref (gtk_widget_get_parent (popover));
  gtk_popover_popdown (GTK_POPOVER (popover));
  gtk_widget_grab_focus (parent);
  picker->picked (parent, id, picker->data);
}

static gboolean
on_key (GtkEventControllerKey *controller, guint key, guint code, GdkModifierType state, Picker *picker)
{
  GtkListBox *list = GTK_LIST_BOX (picker->list);
  GtkListBoxRow *row = gtk_list_box_get_selected_row (list);
  graphene_rect_t bounds;

  if (key == GDK_KEY_Escape) {
    gtk_popover_popdown (GTK_POPOVER (picker->popover));
    return TRUE;
  }
  if (key != GDK_KEY_Up && key != GDK_KEY_Down)
    return FALSE;
  row = row ? gtk_list_box_get_row_at_index (list,
                                             gtk_list_box_row_get_index (row) + (key == GDK_KEY_Up ? -1 : 1))
            : NULL;
  if (row && gtk_widget_compute_bounds (GTK_WIDGET (row), picker->list, &bounds)) {
    gtk_list_box_select_row (list, row);
    gtk_adjustment_clamp_page (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (picker->scroller)),
                               bounds.origin.y, bounds.origin.y + bounds.size.height);
  }
  return TRUE;
}

static void
on_activate (Picker *picker)
{
  pick (picker, gtk_list_box_get_selected_row (GTK_LIST_BOX (picker->list)));
}

static void
describe_in_thread (GTask *task, gpointer popover, gpointer data, GCancellable *cancellable)
{
  const FrayPickerOption *option = data;

  g_task_return_pointer (task, fray_descriptions_fill_in (option->pack, option->table, cancellable),
                         (GDestroyNotify) fray_value_unref);
}

static void
on_described (GObject *popover, GAsyncResult *result, gpointer data)
{
  Picker *picker = g_object_get_data (popover, "picker");
  g_autoptr (FrayValue) rows = g_task_propagate_pointer (G_TASK (result), NULL);
  g_autoptr (GHashTable) texts = g_hash_table_new (g_str_hash, g_str_equal);

  if (!rows || !gtk_widget_get_mapped (GTK_WIDGET (popover)))
    return;
  FRAY_VALUE_EACH (row, rows)
    g_hash_table_insert (texts, (gpointer) fray_value_get_string (row, "id"),
                         fray_value_get (row, "description"));
  for (guint i = 0; i < picker->options->len; i++) {
    FrayPickerOption *option = picker->options->pdata[i];
    if (option->pack && option->help && g_hash_table_contains (texts, option->id)) {
      g_free (option->help);
      option->help = g_strdup (fray_value_text (g_hash_table_lookup (texts, option->id), NULL));
    }
  }

  /* The rows stay, since the person may be about to pick one. */
  GtkListBoxRow *row = NULL;
  for (int i = 0; (row = gtk_list_box_get_row_at_index (GTK_LIST_BOX (picker->list), i)); i++) {
    GtkLabel *help = g_object_get_data (G_OBJECT (row), "help");
    FrayValue *text = g_hash_table_lookup (texts, g_object_get_data (G_OBJECT (row), "id"));
    if (help && fray_value_text (text, NULL))
      gtk_label_set_text (help, fray_value_text (text, NULL));
  }
}

static void
fill_in_descriptions (Picker *picker)
{
  for (guint i = 0; i < picker->options->len; i++) {
    FrayPickerOption *option = picker->options->pdata[i];
    if (option->pack && option->help && strchr (option->help, '{')) {
      g_autoptr (GTask) task = g_task_new (picker->popover, NULL, on_described, NULL);
      g_task_set_task_data (task, option, NULL);
      fray_task_run (task, describe_in_thread);
      return;
    }
  }
}

void
fray_picker_show (GtkWidget *parent, const GdkRectangle *area, const char *title, GPtrArray *options,
                  FrayNewNames new_names, FrayPicked picked, gpointer data)
{
  Picker *picker = g_new (Picker, 1);
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                                 "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL);

  *picker = (Picker){ fray_widget_add_classes (gtk_popover_new (), "picker"),
                      gtk_entry_new (),
                      fray_widget_add_classes (gtk_list_box_new (), "navigation-sidebar"),
                      NULL,
                      options,
                      new_names,
                      picked,
                      data };
  /* A fixed size, since a popover that changes size as one types may be closed by the compositor. */
  picker->scroller =
    g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", picker->list, "hscrollbar-policy", GTK_POLICY_NEVER,
                  "width-request", 320, "height-request", CLAMP ((int) options->len * 44, 100, 300), NULL);
  g_object_set (picker->entry, "placeholder-text", title, "primary-icon-name", "edit-find-symbolic", NULL);
  fray_widget_set_name (box, _ ("Picker"));
  fray_widget_set_name (picker->entry, title);
  fray_widget_set_name (picker->list, title);
  gtk_list_box_set_placeholder (
    GTK_LIST_BOX (picker->list),
    g_object_new (GTK_TYPE_LABEL, "label",
                  new_names != FRAY_NEW_NAMES_NONE ? _ ("Type a name") : _ ("Nothing matches"), "sensitive",
                  FALSE, NULL));
  fray_box_add (box, picker->entry);
  fray_box_add (box, picker->scroller);
  gtk_popover_set_child (GTK_POPOVER (picker->popover), box);
  gtk_popover_set_pointing_to (GTK_POPOVER (picker->popover), area);
  g_object_set_data_full (G_OBJECT (picker->popover), "picker", picker, picker_free);

  g_signal_connect (fray_keys_watch_field (GTK_EDITABLE (picker->entry)), "key-pressed", G_CALLBACK (on_key),
                    picker);
  g_signal_connect_swapped (picker->entry, "changed", G_CALLBACK (fill), picker);
  g_signal_connect_swapped (picker->entry, "activate", G_CALLBACK (on_activate), picker);
  g_signal_connect_swapped (picker->list, "row-activated", G_CALLBACK (pick), picker);
  fill (picker);
  fray_widget_popup (parent, picker->popover);
  gtk_widget_grab_focus (picker->entry);
  fill_in_descriptions (picker);
}
