/* A line for each side of an encounter, with a button that picks its strategy. */
#include "app/balance/fray-side-strategies.h"

#include "app/widgets/fray-picker.h"
#include "app/widgets/fray-widgets.h"
#include "balance/fray-lab.h"

#include <glib/gi18n.h>

typedef struct {
  FrayPack *pack;
  char *encounter;
  FrayValue *sides; /* That have a line each. */
  GPtrArray *labels;
} Shown;

static void
free_shown (gpointer data)
{
  Shown *shown = data;
  g_clear_object (&shown->pack);
  g_free (shown->encounter);
  fray_value_unref (shown->sides);
  g_ptr_array_unref (shown->labels);
  g_free (shown);
}

static Shown *
shown_by (GtkWidget *widget)
{
  return g_object_get_data (G_OBJECT (gtk_widget_get_ancestor (widget, GTK_TYPE_EXPANDER)), "shown");
}

static const char *
name_strategy (FrayValue *root, const char *id)
{
  FrayValue *row = fray_value_find (fray_value_get (root, "strategies"), id);
  if (g_str_equal (id, "random"))
    return _ ("By lot");
  if (g_str_equal (id, "look_ahead"))
    return _ ("Look ahead");
  return row ? fray_value_name (row) : id;
}

static void
on_picked (GtkWidget *button, const char *strategy, gpointer index)
{
  Shown *shown = shown_by (button);
  FrayValue *side = fray_value_at (shown->sides, GPOINTER_TO_UINT (index));

  if (!side || g_strcmp0 (strategy, fray_value_get_string (side, "strategy")) == 0)
    return;
  FrayValue *root = fray_tunables_set_strategy (fray_pack_get_root (shown->pack), shown->encounter,
                                                fray_value_get_string (side, "id"), strategy);
  if (root)
    fray_pack_edit (shown->pack, root, _ ("Change a side’s strategy"));
}

static void
on_clicked (GtkWidget *button, gpointer index)
{
  FrayPack *pack = shown_by (button)->pack;
  FrayValue *root = fray_pack_get_root (pack);
  GPtrArray *options = fray_options_new ();

  fray_options_add (options, "random", name_strategy (root, "random"), _ ("Any legal option, by lot"));
  fray_options_add (options, "look_ahead", name_strategy (root, "look_ahead"),
                    _ ("Plays each option out, and takes the best"));
  fray_picker_show_rows (button, NULL, _ ("Strategy"), options, fray_pack_get_table (pack, "strategies"),
                         NULL, on_picked, index);
}

static gboolean
same_sides (FrayValue *a, FrayValue *b)
{
  FRAY_VALUE_EACH (side, a)
    if (g_strcmp0 (fray_value_name (side), fray_value_name (fray_value_at (b, side_index))) != 0)
      return FALSE;
  return fray_value_length (a) == fray_value_length (b);
}

static void
add_lines (GtkWidget *box, Shown *shown)
{
  fray_container_clear (box);
  g_ptr_array_set_size (shown->labels, 0);
  FRAY_VALUE_EACH (side, shown->sides) {
    GtkWidget *line = fray_box_add (box, fray_row_box_new (6)), *label = fray_label_new ("", NULL);
    g_autofree char *name = g_strdup_printf (_ ("Strategy of %s"), fray_value_name (side));
    gtk_box_set_homogeneous (GTK_BOX (line), TRUE);
    gtk_widget_set_valign (fray_box_add (line, fray_title_new (fray_value_name (side), NULL)),
                           GTK_ALIGN_CENTER);
    g_signal_connect (fray_box_add (line, fray_choice_button_new (label, name)), "clicked",
                      G_CALLBACK (on_clicked), GUINT_TO_POINTER (side_index));
    g_ptr_array_add (shown->labels, label);
  }
}

void
fray_side_strategies_show (GtkWidget *strategies, FrayPack *pack, const char *encounter)
{
  Shown *shown = shown_by (strategies);
  g_autoptr (FrayValue) before = shown->sides;

  g_set_object (&shown->pack, pack);
  g_free (shown->encounter);
  shown->encounter = g_strdup (encounter);
  shown->sides =
    pack && encounter ? fray_tunables_list_strategies (fray_pack_get_root (pack), encounter) : NULL;
  /* The buttons stay where they can, and with them the focus. */
  if (!same_sides (before, shown->sides))
    add_lines (g_object_get_data (G_OBJECT (strategies), "box"), shown);
  FRAY_VALUE_EACH (side, shown->sides)
    gtk_label_set_text (shown->labels->pdata[side_index],
                        name_strategy (fray_pack_get_root (pack), fray_value_get_string (side, "strategy")));
  gtk_widget_set_visible (strategies, shown->labels->len > 0);
}

GtkWidget *
fray_side_strategies_new (void)
{
  GtkWidget *box =
    g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 3, "margin-top", 6, NULL);
  GtkWidget *expander = g_object_new (GTK_TYPE_EXPANDER, "label", _ ("Strategies"), "expanded", TRUE,
                                      "margin-start", 12, "margin-end", 12, "margin-top", 6, NULL);
  Shown *shown = g_new0 (Shown, 1);

  shown->labels = g_ptr_array_new ();
  fray_expander_set_child (GTK_EXPANDER (expander), box);
  fray_widget_set_name (expander, _ ("Strategies"));
  g_object_set_data (G_OBJECT (expander), "box", box);
  g_object_set_data_full (G_OBJECT (expander), "shown", shown, free_shown);
  return expander;
}
