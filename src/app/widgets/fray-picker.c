#include "app/widgets/fray-picker.h"

#include "app/widgets/fray-widgets.h"
#include "model/fray-place.h"

#include <glib/gi18n.h>

#define MOST_SHOWN 80

typedef struct {
  GtkWidget *popover, *entry, *list, *scroller;
  GPtrArray *options;
  gboolean allow_new;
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
  if (help)
    gtk_label_set_max_width_chars (
      GTK_LABEL (fray_box_add (box, fray_wrapped_label_new (help, "caption dim-label"))), 44);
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
  guint shown = 0;

  fray_container_clear (picker->list);
  for (guint i = 0; i < picker->options->len; i++)
    ranks[i] = *wanted ? rank_option (picker->options->pdata[i], wanted) : PREFIX;
  for (Rank rank = EXACT; rank < NO_MATCH; rank++) {
    if (rank == PREFIX && !shown && picker->allow_new && *typed)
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

void
fray_picker_show (GtkWidget *parent, const GdkRectangle *area, const char *title, GPtrArray *options,
                  gboolean allow_new, FrayPicked picked, gpointer data)
{
  Picker *picker = g_new (Picker, 1);
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                                 "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL);
  GtkEventController *keys = gtk_event_controller_key_new ();

  *picker = (Picker){ fray_widget_add_classes (gtk_popover_new (), "picker"),
                      gtk_entry_new (),
                      fray_widget_add_classes (gtk_list_box_new (), "navigation-sidebar"),
                      NULL,
                      options,
                      allow_new,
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
  gtk_list_box_set_placeholder (GTK_LIST_BOX (picker->list),
                                g_object_new (GTK_TYPE_LABEL, "label",
                                              allow_new ? _ ("Type a name") : _ ("Nothing matches"),
                                              "sensitive", FALSE, NULL));
  fray_box_add (box, picker->entry);
  fray_box_add (box, picker->scroller);
  gtk_popover_set_child (GTK_POPOVER (picker->popover), box);
  gtk_popover_set_pointing_to (GTK_POPOVER (picker->popover), area);
  g_object_set_data_full (G_OBJECT (picker->popover), "picker", picker, picker_free);

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect (keys, "key-pressed", G_CALLBACK (on_key), picker);
  gtk_widget_add_controller (picker->entry, keys);
  g_signal_connect_swapped (picker->entry, "changed", G_CALLBACK (fill), picker);
  g_signal_connect_swapped (picker->entry, "activate", G_CALLBACK (on_activate), picker);
  g_signal_connect_swapped (picker->list, "row-activated", G_CALLBACK (pick), picker);
  fill (picker);
  fray_widget_popup (parent, picker->popover);
  gtk_widget_grab_focus (picker->entry);
}
