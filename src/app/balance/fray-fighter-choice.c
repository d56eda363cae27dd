/* It holds the rows themselves, so a fighter that is renamed stays ticked, and one that is deleted drops out.
 */
#include "app/balance/fray-fighter-choice.h"

#include "app/widgets/fray-widgets.h"
#include "model/fray-row-private.h"

#include <glib/gi18n.h>

#define LIST_HEIGHT 300
#define MOST_LISTED 100

struct _FrayFighterChoice {
  GtkBox parent_instance;
  FrayRowList *fighters;
  GPtrArray *ticked; /* Of FrayRow. */
  GtkWidget *label;
};

G_DEFINE_FINAL_TYPE (FrayFighterChoice, fray_fighter_choice, GTK_TYPE_BOX)

static int
compare_positions (gconstpointer first, gconstpointer second)
{
  guint a = fray_row_get_position (*(FrayRow *const *) first);
  guint b = fray_row_get_position (*(FrayRow *const *) second);

  return (a > b) - (a < b);
}

/* Those that are ticked and still in the pack, in its order. Borrowed. */
static GPtrArray *
list_rows (FrayFighterChoice *self)
{
  GPtrArray *rows = g_ptr_array_new ();

  for (guint i = 0; i < self->ticked->len; i++)
    if (fray_row_get_position (self->ticked->pdata[i]) != FRAY_NO_POSITION)
      g_ptr_array_add (rows, self->ticked->pdata[i]);
  g_ptr_array_sort (rows, compare_positions);
  return rows;
}

GStrv
fray_fighter_choice_dup_ids (FrayFighterChoice *self)
{
  g_autoptr (GPtrArray) rows = list_rows (self);
  g_autoptr (GStrvBuilder) ids = g_strv_builder_new ();

  for (guint i = 0; i < rows->len; i++)
    g_strv_builder_add (ids, fray_row_get_id (rows->pdata[i]));
  return rows->len > 0 ? g_strv_builder_end (ids) : NULL;
}

static void
update_label (FrayFighterChoice *self)
{
  g_autoptr (GPtrArray) rows = list_rows (self);
  g_autoptr (GString) text = g_string_new (rows->len == 0 ? _ ("All fighters") : NULL);

  for (guint i = 0; i < rows->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "",
                            fray_value_name (fray_row_get_value (rows->pdata[i])));
  gtk_label_set_text (GTK_LABEL (self->label), text->str);
}

static void
drop_fighters (FrayFighterChoice *self)
{
  if (self->fighters)
    g_signal_handlers_disconnect_by_data (self->fighters, self);
  g_clear_object (&self->fighters);
  g_ptr_array_set_size (self->ticked, 0);
}

void
fray_fighter_choice_set_pack (FrayFighterChoice *self, FrayPack *pack)
{
  drop_fighters (self);
  if (pack) {
    self->fighters = g_object_ref (fray_pack_get_table (pack, "fighters"));
    g_signal_connect_object (self->fighters, "changed", G_CALLBACK (update_label), self, G_CONNECT_SWAPPED);
  }
  update_label (self);
}

static void
on_toggled (FrayFighterChoice *self, GtkCheckButton *check)
{
  FrayRow *row = g_object_get_data (G_OBJECT (check), "row");

  g_ptr_array_remove (self->ticked, row);
  if (gtk_check_button_get_active (check))
    g_ptr_array_add (self->ticked, g_object_ref (row));
  update_label (self);
}

static void
add_check (FrayFighterChoice *self, GtkWidget *list, guint position)
{
  FrayRow *row = fray_row_list_dup_row (self->fighters, position);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", fray_value_name (fray_row_get_value (row)),
                                   "active", g_ptr_array_find (self->ticked, row, NULL), NULL);

  g_object_set_data_full (G_OBJECT (check), "row", row, g_object_unref);
  g_signal_connect_object (fray_box_add (list, check), "toggled", G_CALLBACK (on_toggled), self,
                           G_CONNECT_SWAPPED);
}

static gboolean
matches (FrayValue *fighter, const char *folded)
{
  const char *id = fray_value_get_string (fighter, "id");
  g_autofree char *name = g_utf8_casefold (fray_value_name (fighter), -1);

  return id && !fray_value_get_bool (fighter, "abstract") && (strstr (name, folded) || strstr (id, folded));
}

static void
fill_list (GtkEditable *search, GtkWidget *list)
{
  FrayFighterChoice *self = g_object_get_data (G_OBJECT (list), "choice");
  g_autofree char *typed = g_utf8_casefold (gtk_editable_get_text (search), -1);
  guint count = 0;

  fray_container_clear (list);
  FRAY_VALUE_EACH (fighter, self->fighters ? fray_row_list_get_values (self->fighters) : NULL)
    if (matches (fighter, typed) && count++ < MOST_LISTED)
      add_check (self, list, fighter_index);
  if (count > MOST_LISTED)
    fray_box_add (list, fray_label_new (_ ("Search for the rest."), "dim-label"));
}

static void
on_clicked (FrayFighterChoice *self)
{
  GtkWidget *content = fray_column_box_new (6), *list = fray_column_box_new (0);
  GtkWidget *search =
    fray_box_add (content, g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Search"), NULL));
  GtkWidget *viewport = g_object_new (GTK_TYPE_VIEWPORT, "child", list, "scroll-to-focus", TRUE, NULL);

  fray_box_add (content, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy",
                                       GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                                       "max-content-height", LIST_HEIGHT, NULL));
  fray_widget_set_name (search, _ ("Search"));
  g_object_set_data (G_OBJECT (list), "choice", self);
  g_signal_connect_object (search, "changed", G_CALLBACK (fill_list), list, 0);
  fill_list (GTK_EDITABLE (search), list);
  fray_widget_popup (GTK_WIDGET (self), g_object_new (GTK_TYPE_POPOVER, "child", content, NULL));
}

GtkWidget *
fray_fighter_choice_new (const char *title)
{
  FrayFighterChoice *self = g_object_new (FRAY_TYPE_FIGHTER_CHOICE, NULL);

  self->label = fray_label_new ("", NULL);
  g_signal_connect_object (fray_box_add (self, fray_choice_button_new (self->label, title)), "clicked",
                           G_CALLBACK (on_clicked), self, G_CONNECT_SWAPPED);
  update_label (self);
  return GTK_WIDGET (self);
}

static void
fray_fighter_choice_finalize (GObject *object)
{
  FrayFighterChoice *self = FRAY_FIGHTER_CHOICE (object);

  drop_fighters (self);
  g_ptr_array_unref (self->ticked);
  G_OBJECT_CLASS (fray_fighter_choice_parent_class)->finalize (object);
}

static void
fray_fighter_choice_class_init (FrayFighterChoiceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fray_fighter_choice_finalize;
}

static void
fray_fighter_choice_init (FrayFighterChoice *self)
{
  self->ticked = g_ptr_array_new_with_free_func (g_object_unref);
}
