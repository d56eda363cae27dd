/* A GtkDropDown over the tables' own list models. GTK's rows read their text once, so these are bound to it.
 */
#include "app/widgets/fray-row-drop-down.h"

#include "app/widgets/fray-widgets.h"

#define MOST_TABLES 2

struct _FrayRowDropDown {
  AdwBin parent_instance;
  GtkDropDown *drop_down;
  FrayRowList *tables[MOST_TABLES]; /* NULL for those that it does not have. */
  FrayRow *chosen;
  gboolean updating; /* The drop-down is being set, not used. */
};

G_DEFINE_FINAL_TYPE (FrayRowDropDown, fray_row_drop_down, ADW_TYPE_BIN)

static guint chosen_signal;

/* Among all the rows that it lists; FRAY_NO_POSITION if @row, which may be NULL, is not one of them. */
static guint
position_of (FrayRowDropDown *self, FrayRow *row)
{
  guint own = row ? fray_row_get_position (row) : FRAY_NO_POSITION, before = 0;

  for (guint i = 0; own != FRAY_NO_POSITION && i < MOST_TABLES && self->tables[i]; i++) {
    if (fray_row_list_get_field (self->tables[i])->shape == fray_row_get_shape (row))
      return before + own;
    before += fray_row_list_get_length (self->tables[i]);
  }
  return FRAY_NO_POSITION;
}

static FrayRow *
look_up (FrayRowDropDown *self, const char *id)
{
  FrayRow *row = NULL;

  for (guint i = 0; !row && i < MOST_TABLES && self->tables[i]; i++)
    row = fray_row_list_lookup (self->tables[i], id);
  return row;
}

/* Chooses the row at @position, or else the first. */
static void
choose_position (FrayRowDropDown *self, guint position)
{
  GListModel *rows = gtk_drop_down_get_model (self->drop_down);

  if (position == FRAY_NO_POSITION)
    position = 0;

  g_autoptr (FrayRow) row = rows ? g_list_model_get_item (rows, position) : NULL;
  g_set_object (&self->chosen, row);
  self->updating = TRUE;
  if (row)
    gtk_drop_down_set_selected (self->drop_down, position);
  self->updating = FALSE;
}

static void
on_rows_changed (FrayRowDropDown *self)
{
  choose_position (self, position_of (self, self->chosen));
}

static void
on_selected (FrayRowDropDown *self)
{
  FrayRow *row = gtk_drop_down_get_selected_item (self->drop_down);
  /* GTK selects a row by itself when the chosen one goes, or the first one comes. */
  gboolean is_from_edit = !self->chosen || fray_row_get_position (self->chosen) == FRAY_NO_POSITION;

  if (!self->updating && !is_from_edit && row && g_set_object (&self->chosen, row))
    g_signal_emit (self, chosen_signal, 0);
}

const char *
fray_row_drop_down_get_id (FrayRowDropDown *self)
{
  return self->chosen ? fray_row_get_id (self->chosen) : NULL;
}

void
fray_row_drop_down_choose (FrayRowDropDown *self, const char *id)
{
  g_autoptr (FrayRow) row = look_up (self, id);
  choose_position (self, position_of (self, row));
}

gboolean
fray_row_drop_down_has (FrayRowDropDown *self, const char *id)
{
  g_autoptr (FrayRow) row = look_up (self, id);
  return row != NULL;
}

static void
drop_tables (FrayRowDropDown *self)
{
  for (guint i = 0; i < MOST_TABLES; i++) {
    if (self->tables[i])
      g_signal_handlers_disconnect_by_data (self->tables[i], self);
    g_clear_object (&self->tables[i]);
  }
}

static void
set_tables (FrayRowDropDown *self, FrayRowList *const tables[MOST_TABLES])
{
  g_autofree char *id = g_strdup (fray_row_drop_down_get_id (self));
  GListStore *lists = g_list_store_new (G_TYPE_LIST_MODEL);

  for (guint i = 0; i < MOST_TABLES && tables[i]; i++)
    g_list_store_append (lists, tables[i]);
  g_autoptr (GtkFlattenListModel) rows = gtk_flatten_list_model_new (G_LIST_MODEL (lists));
  drop_tables (self);
  for (guint i = 0; i < MOST_TABLES && tables[i]; i++) {
    self->tables[i] = g_object_ref (tables[i]);
    g_signal_connect_object (tables[i], "changed", G_CALLBACK (on_rows_changed), self, G_CONNECT_SWAPPED);
  }
  self->updating = TRUE;
  gtk_drop_down_set_model (self->drop_down, G_LIST_MODEL (rows));
  self->updating = FALSE;
  fray_row_drop_down_choose (self, id);
}

void
fray_row_drop_down_set_rows (FrayRowDropDown *self, FrayRowList *rows)
{
  set_tables (self, (FrayRowList *[]){ rows, NULL });
}

void
fray_row_drop_down_set_battles (FrayRowDropDown *self, FrayPack *pack)
{
  if (pack)
    set_tables (self, (FrayRowList *[]){ fray_pack_get_table (pack, "encounters"),
                                         fray_pack_get_table (pack, "campaigns") });
  else
    fray_row_drop_down_set_rows (self, NULL);
}

void
fray_row_drop_down_set_name (FrayRowDropDown *self, const char *name)
{
  fray_widget_set_name (self->drop_down, name);
}

static GtkExpression *
row_of (GtkListItem *item)
{
  return gtk_property_expression_new (GTK_TYPE_LIST_ITEM, gtk_object_expression_new (G_OBJECT (item)),
                                      "item");
}

static GtkWidget *
name_label_new (GtkListItem *item)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, NULL);

  gtk_expression_bind (gtk_property_expression_new (FRAY_TYPE_ROW, row_of (item), "name"), label, "label",
                       NULL);
  return label;
}

static void
set_up_button (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *label = name_label_new (item);

  /* A long name must not push the window off the screen, as it would in a presentation's large type. */
  gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_END);
  gtk_list_item_set_child (item, label);
}

static double
tick_opacity (gpointer unused, GObject *row, GObject *selected)
{
  return row == selected ? 1 : 0;
}

/* In the open list, the chosen row has a tick. */
static void
set_up_line (GtkListItemFactory *factory, GtkListItem *item, GObject *drop_down)
{
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *tick = g_object_new (GTK_TYPE_IMAGE, "icon-name", "object-select-symbolic", "accessible-role",
                                  GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  GtkExpression *rows[] = {
    row_of (item),
    gtk_property_expression_new (GTK_TYPE_DROP_DOWN, gtk_object_expression_new (drop_down), "selected-item"),
  };

  gtk_expression_bind (gtk_cclosure_expression_new (G_TYPE_DOUBLE, NULL, G_N_ELEMENTS (rows), rows,
                                                    G_CALLBACK (tick_opacity), NULL, NULL),
                       tick, "opacity", NULL);
  gtk_box_append (GTK_BOX (line), name_label_new (item));
  gtk_box_append (GTK_BOX (line), tick);
  gtk_list_item_set_child (item, line);
}

static void
fray_row_drop_down_dispose (GObject *object)
{
  FrayRowDropDown *self = FRAY_ROW_DROP_DOWN (object);

  drop_tables (self);
  g_clear_object (&self->chosen);
  G_OBJECT_CLASS (fray_row_drop_down_parent_class)->dispose (object);
}

static void
fray_row_drop_down_class_init (FrayRowDropDownClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = fray_row_drop_down_dispose;
  chosen_signal =
    g_signal_new ("chosen", FRAY_TYPE_ROW_DROP_DOWN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fray_row_drop_down_init (FrayRowDropDown *self)
{
  g_autoptr (GtkListItemFactory) button = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkListItemFactory) lines = gtk_signal_list_item_factory_new ();

  self->drop_down = GTK_DROP_DOWN (gtk_drop_down_new (NULL, NULL));
  g_signal_connect (button, "setup", G_CALLBACK (set_up_button), NULL);
  g_signal_connect (lines, "setup", G_CALLBACK (set_up_line), self->drop_down);
  gtk_drop_down_set_factory (self->drop_down, button);
  gtk_drop_down_set_list_factory (self->drop_down, lines);
  g_signal_connect_swapped (self->drop_down, "notify::selected-item", G_CALLBACK (on_selected), self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->drop_down));
}
