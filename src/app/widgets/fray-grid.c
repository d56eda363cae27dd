/* The grid's size, scrolling, cursor and entry. Its drawing and its input have files of their own. */
#include "app/widgets/fray-grid-private.h"

#include "app/widgets/fray-widgets.h"

#include <glib/gi18n.h>

#define LEAST_ENTRY_WIDTH 90

enum { PROP_HADJUSTMENT = 1, PROP_VADJUSTMENT, PROP_HSCROLL_POLICY, PROP_VSCROLL_POLICY };

G_DEFINE_FINAL_TYPE_WITH_CODE (FrayGrid, fray_grid, GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

int
fray_grid_column_width (FrayGrid *self, guint column)
{
  return column < self->columns ? *self->source->column (self->data, column).width : 0;
}

static int
column_start (FrayGrid *self, guint column)
{
  int x = 0;
  for (guint i = 0; i < column; i++)
    x += fray_grid_column_width (self, i);
  return x;
}

GdkRectangle
fray_grid_cell_area (FrayGrid *self, guint row, guint column)
{
  return (GdkRectangle){ column ? column_start (self, column) - (int) gtk_adjustment_get_value (self->across)
                                : 0,
                         (int) (row + 1) * self->row_height - (int) gtk_adjustment_get_value (self->down),
                         fray_grid_column_width (self, column), self->row_height };
}

GdkRectangle
fray_grid_get_cursor_area (FrayGrid *self)
{
  return fray_grid_cell_area (self, self->row, self->column);
}

guint
fray_grid_column_at (FrayGrid *self, double x)
{
  guint column = 0;
  if (x >= fray_grid_column_width (self, 0))
    x += gtk_adjustment_get_value (self->across);
  for (; column + 1 < self->columns && x >= fray_grid_column_width (self, column); column++)
    x -= fray_grid_column_width (self, column);
  return column;
}

guint
fray_grid_row_at (FrayGrid *self, double y)
{
  double row = (y + gtk_adjustment_get_value (self->down)) / self->row_height - 1;
  return (guint) CLAMP (row, 0, MAX (self->rows, 1) - 1);
}

static void
update_reader (FrayGrid *self)
{
  g_autoptr (GString) name = g_string_new (NULL);
  g_autoptr (GString) value = g_string_new (NULL);
  gboolean any = fray_grid_get_cursor (self, NULL, NULL);

  gtk_widget_set_visible (self->reader, any);
  if (!any)
    return;
  self->source->cell (self->data, self->row, 0, &(FrayGridCell){ .text = name });
  self->source->cell (self->data, self->row, self->column, &(FrayGridCell){ .text = value });
  /* Translators: a row's name, a column's title and the value in that cell. */
  g_autofree char *text = g_strdup_printf (_ ("%s, %s: %s"), name->str,
                                           self->source->column (self->data, self->column).title, value->str);
  gtk_label_set_text (GTK_LABEL (self->reader), text);
  fray_widget_set_name (self->reader, text);
  gtk_accessible_update_relation (GTK_ACCESSIBLE (self->reader), GTK_ACCESSIBLE_RELATION_ROW_INDEX,
                                  (int) self->row + 1, GTK_ACCESSIBLE_RELATION_COL_INDEX,
                                  (int) self->column + 1, -1);
}

void
fray_grid_set_size (FrayGrid *self, guint rows, guint columns)
{
  self->rows = rows;
  self->columns = columns;
  self->row = MIN (self->row, MAX (rows, 1) - 1);
  self->anchor_row = MIN (self->anchor_row, MAX (rows, 1) - 1);
  self->column = MIN (self->column, MAX (columns, 1) - 1);
  self->anchor_column = MIN (self->anchor_column, MAX (columns, 1) - 1);
  if (!self->holds_edit)
    fray_grid_cancel_edit (self);
  update_reader (self);
  gtk_accessible_update_relation (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_RELATION_ROW_COUNT, (int) rows,
                                  GTK_ACCESSIBLE_RELATION_COL_COUNT, (int) columns, -1);
  /* A scrollbar may come or go, which a mere new allocation does not allow for. */
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

gboolean
fray_grid_get_cursor (FrayGrid *self, guint *row, guint *column)
{
  if (row)
    *row = self->row;
  if (column)
    *column = self->column;
  return self->rows > 0 && self->columns > 0;
}

gboolean
fray_grid_get_selection (FrayGrid *self, FrayGridRange *range)
{
  *range =
    (FrayGridRange){ MIN (self->row, self->anchor_row), MAX (self->row, self->anchor_row),
                     MIN (self->column, self->anchor_column), MAX (self->column, self->anchor_column) };
  return fray_grid_get_cursor (self, NULL, NULL);
}

void
fray_grid_set_cursor (FrayGrid *self, guint row, guint column, gboolean extend)
{
  if (!self->holds_edit)
    fray_grid_stop_editing (self);
  self->row = MIN (row, MAX (self->rows, 1) - 1);
  self->column = MIN (column, MAX (self->columns, 1) - 1);
  if (!extend) {
    self->anchor_row = self->row;
    self->anchor_column = self->column;
  }
  self->follow_cursor = TRUE;
  update_reader (self);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (self->source->moved)
    self->source->moved (self->data);
}

gboolean
fray_grid_begin_edit (FrayGrid *self, gboolean typed)
{
  g_autofree char *text =
    !self->editing && self->source->begin_edit && fray_grid_get_cursor (self, NULL, NULL)
      ? self->source->begin_edit (self->data, typed)
      : NULL;
  if (!text)
    return FALSE;
  self->editing = self->follow_cursor = TRUE;
  fray_widget_set_name (self->entry, self->source->column (self->data, self->column).title);
  gtk_editable_set_text (GTK_EDITABLE (self->entry), typed ? "" : text);
  self->awaits_text = typed;
  gtk_widget_set_visible (self->entry, TRUE);
  gtk_widget_grab_focus (self->entry);
  return TRUE;
}

void
fray_grid_start_editing (FrayGrid *self)
{
  fray_grid_begin_edit (self, FALSE);
}

static void
hide_entry (FrayGrid *self)
{
  if (gtk_widget_get_focus_child (GTK_WIDGET (self)) == self->entry)
    gtk_widget_grab_focus (GTK_WIDGET (self));
  gtk_widget_set_visible (self->entry, FALSE);
}

void
fray_grid_cancel_edit (FrayGrid *self)
{
  if (!self->editing)
    return;
  self->editing = FALSE;
  hide_entry (self);
}

gboolean
fray_grid_commit (FrayGrid *self, gboolean fill)
{
  g_autofree char *text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry)));

  /* The entry is empty, but nobody has asked for the cell to be. */
  if (self->awaits_text) {
    fray_grid_cancel_edit (self);
    return TRUE;
  }
  /* The source will call back, and must not find an edit to commit again. */
  self->editing = FALSE;
  self->editing = !self->source->commit (self->data, text, fill);
  if (!self->editing)
    hide_entry (self);
  return !self->editing;
}

void
fray_grid_stop_editing (FrayGrid *self)
{
  if (self->editing && !fray_grid_commit (self, FALSE))
    fray_grid_cancel_edit (self);
}

void
fray_grid_hold_edit (FrayGrid *self, gboolean hold)
{
  self->holds_edit = hold;
}

/* @frozen is how much of the @page does not scroll. */
static void
configure (GtkAdjustment *adjustment, int total, int page, int step, int frozen, int show_from, int show_size)
{
  double value = gtk_adjustment_get_value (adjustment);
  if (show_size > 0)
    value = MIN (MAX (value, show_from + show_size - page), show_from - frozen);
  gtk_adjustment_configure (adjustment, CLAMP (value, 0, MAX (total - page, 0)), 0, MAX (total, page), step,
                            MAX (page - frozen, step), page);
}

static void
place_child (GtkWidget *child, GdkRectangle area)
{
  int width = 0, height = 0;
  if (!gtk_widget_should_layout (child))
    return;
  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  gtk_widget_measure (child, GTK_ORIENTATION_VERTICAL, -1, &height, NULL, NULL, NULL);
  area.width = MAX (area.width, width);
  area.height = MAX (area.height, height);
  gtk_widget_size_allocate (child, &area, -1);
}

static void
size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  FrayGrid *self = FRAY_GRID (widget);
  int line = self->row_height;
  gboolean follow = self->follow_cursor && fray_grid_get_cursor (self, NULL, NULL);

  self->follow_cursor = FALSE;
  configure (self->across, column_start (self, self->columns), width, 40, fray_grid_column_width (self, 0),
             column_start (self, self->column),
             follow && self->column ? fray_grid_column_width (self, self->column) : 0);
  configure (self->down, (int) (self->rows + 2) * line, height, line, line, (int) (self->row + 1) * line,
             follow ? line : 0);

  GdkRectangle area = fray_grid_get_cursor_area (self);
  place_child (self->reader, area);
  area.width = MAX (area.width, LEAST_ENTRY_WIDTH);
  area.x = MAX (0, MIN (area.x, width - area.width));
  place_child (self->entry, area);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_POPOVER (child))
      gtk_popover_present (GTK_POPOVER (child));
}

static void
follow_font (FrayGrid *self)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), "Ag");
  int height = 0;
  pango_layout_get_pixel_size (layout, NULL, &height);
  self->row_height = MAX (height, 18) + 10;
  g_hash_table_remove_all (self->layouts);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static void
realize (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (fray_grid_parent_class)->realize (widget);
  /* An input method takes a moment to connect to a new field, and would jumble the first keys. */
  gtk_widget_realize (GTK_WIDGET (gtk_editable_get_delegate (GTK_EDITABLE (FRAY_GRID (widget)->entry))));
  follow_font (FRAY_GRID (widget));
}

static void
system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (fray_grid_parent_class)->system_setting_changed (widget, setting);
  follow_font (FRAY_GRID (widget));
}

static gboolean
query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  FrayGrid *self = FRAY_GRID (widget);
  if (!fray_grid_get_cursor (self, NULL, NULL) || self->editing || !self->source->tooltip)
    return FALSE;

  guint row = keyboard ? self->row : fray_grid_row_at (self, y),
        column = keyboard ? self->column : fray_grid_column_at (self, x);
  gboolean header = !keyboard && y < self->row_height;
  GdkRectangle area = fray_grid_cell_area (self, row, column);
  if (header)
    area.y = 0;
  if (!keyboard && !gdk_rectangle_contains_point (&area, x, y))
    return FALSE;
  g_autofree char *text = self->source->tooltip (self->data, header ? -1 : (int) row, column);
  gtk_tooltip_set_text (tooltip, text);
  gtk_tooltip_set_tip_area (tooltip, &area);
  return text != NULL;
}

static void
on_scrolled (GtkWidget *widget)
{
  gtk_widget_queue_allocate (widget);
  gtk_widget_queue_draw (widget);
}

static void
set_adjustment (FrayGrid *self, GtkAdjustment **slot, GtkAdjustment *adjustment)
{
  if (*slot)
    g_signal_handlers_disconnect_by_data (*slot, self);
  g_clear_object (slot);
  *slot = g_object_ref_sink (adjustment ? adjustment : gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  g_signal_connect_object (*slot, "value-changed", G_CALLBACK (on_scrolled), self, G_CONNECT_SWAPPED);
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  FrayGrid *self = FRAY_GRID (object);
  if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    set_adjustment (self, id == PROP_HADJUSTMENT ? &self->across : &self->down, g_value_get_object (value));
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  FrayGrid *self = FRAY_GRID (object);
  if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    g_value_set_object (value, id == PROP_HADJUSTMENT ? self->across : self->down);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
dispose (GObject *object)
{
  FRAY_GRID (object)->editing = FALSE;
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (object)));)
    gtk_widget_unparent (child);
  G_OBJECT_CLASS (fray_grid_parent_class)->dispose (object);
}

static void
finalize (GObject *object)
{
  FrayGrid *self = FRAY_GRID (object);
  g_clear_object (&self->across);
  g_clear_object (&self->down);
  g_hash_table_unref (self->layouts);
  G_OBJECT_CLASS (fray_grid_parent_class)->finalize (object);
}

static void
fray_grid_class_init (FrayGridClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->set_property = set_property;
  object_class->get_property = get_property;
  object_class->dispose = dispose;
  object_class->finalize = finalize;
  widget_class->size_allocate = size_allocate;
  widget_class->snapshot = fray_grid_snapshot;
  widget_class->realize = realize;
  widget_class->system_setting_changed = system_setting_changed;
  widget_class->query_tooltip = query_tooltip;
  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  gtk_widget_class_set_css_name (widget_class, "sheet");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GRID);
}

static void
on_entry_changed (FrayGrid *self)
{
  self->awaits_text = FALSE;
}

static void
fray_grid_init (FrayGrid *self)
{
  self->row_height = 28;
  self->layouts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  self->entry = g_object_new (GTK_TYPE_ENTRY, "visible", FALSE, "width-chars", 2, NULL);
  self->reader = g_object_new (GTK_TYPE_LABEL, "accessible-role", GTK_ACCESSIBLE_ROLE_GRID_CELL, "ellipsize",
                               PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, "can-target", FALSE, NULL);
  gtk_widget_set_parent (self->reader, GTK_WIDGET (self));
  gtk_widget_set_parent (self->entry, GTK_WIDGET (self));
  gtk_accessible_update_relation (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_RELATION_ACTIVE_DESCENDANT,
                                  self->reader, -1);
  g_object_set (self, "focusable", TRUE, "has-tooltip", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (on_entry_changed), self);
  fray_grid_add_controllers (self);
}

GtkWidget *
fray_grid_new (const FrayGridSource *source, gpointer data)
{
  FrayGrid *self = g_object_new (FRAY_TYPE_GRID, NULL);
  self->source = source;
  self->data = data;
  return GTK_WIDGET (self);
}
