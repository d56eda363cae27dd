/* Draws the cells in view. Laying text out is the slow part, so layouts are kept from frame to frame. */
#include "app/widgets/fray-grid-private.h"

#include "app/widgets/fray-theme.h"
#include "draw/paint/fray-glyph.h"

#define GLYPH_SIDE 16
#define MOST_LAYOUTS 3000
#define MOST_BYTES_SHOWN 300

typedef struct {
  FrayGrid *grid;
  GtkSnapshot *snapshot;
  GdkRGBA text, accent, warning, error;
  GString *cell_text, *key;
  FrayGridRange selection;
  guint first_row, end_row;
  int width, height;
} Painter;

static GdkRGBA
faded (GdkRGBA color, double alpha)
{
  color.alpha *= (float) alpha;
  return color;
}

/* The text's colour, faded for a line or a minor text. */
static GdkRGBA
faint (Painter *p, double usual)
{
  return faded (p->text, fray_palette_strength (fray_theme_palette (), usual));
}

static void
fill (Painter *p, GdkRGBA color, int x, int y, int width, int height)
{
  gtk_snapshot_append_color (p->snapshot, &color, &GRAPHENE_RECT_INIT (x, y, width, height));
}

static void
push_clip (Painter *p, int x, int y)
{
  gtk_snapshot_push_clip (p->snapshot,
                          &GRAPHENE_RECT_INIT (x, y, MAX (p->width - x, 0), MAX (p->height - y, 0)));
}

static PangoLayout *
layout_for (Painter *p, const char *text, int width, gboolean bold)
{
  gsize length = strlen (text);
  if (length > MOST_BYTES_SHOWN)
    length = g_utf8_find_prev_char (text, text + MOST_BYTES_SHOWN) - text;
  g_string_printf (p->key, "%d %d %.*s", bold, width, (int) length, text);

  PangoLayout *layout = g_hash_table_lookup (p->grid->layouts, p->key->str);
  if (layout)
    return layout;

  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  layout = gtk_widget_create_pango_layout (GTK_WIDGET (p->grid), NULL);
  if (bold)
    pango_attr_list_insert (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_text (layout, text, (int) length);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_width (layout, width * PANGO_SCALE);
  g_hash_table_insert (p->grid->layouts, g_strdup (p->key->str), layout);
  return layout;
}

static void
draw_text (Painter *p, const char *text, GdkRectangle area, GdkRGBA color, gboolean right, gboolean bold)
{
  if (!*text)
    return;
  PangoLayout *layout = layout_for (p, text, area.width - 2 * FRAY_GRID_PADDING, bold);
  int width = 0, height = 0;
  pango_layout_get_pixel_size (layout, &width, &height);
  int x = area.x + (right ? area.width - FRAY_GRID_PADDING - width : FRAY_GRID_PADDING),
      y = area.y + (area.height - height) / 2;

  gtk_snapshot_save (p->snapshot);
  gtk_snapshot_translate (p->snapshot, &GRAPHENE_POINT_INIT (x, y));
  gtk_snapshot_append_layout (p->snapshot, layout, &color);
  gtk_snapshot_restore (p->snapshot);
}

/* Purple through clear to orange: unlike the selection, and distinct with any common colour blindness. */
static GdkRGBA
heat_color (double heat)
{
  GdkRGBA cold = { 0.57F, 0.25F, 0.67F, 1 }, hot = { 1, 0.47F, 0, 1 };
  return faded (heat < 0.5 ? cold : hot, ABS (heat - 0.5) * 0.75);
}

static void
draw_glyph (Painter *p, const FrayGridCell *cell, int x, int y)
{
  cairo_t *cr = gtk_snapshot_append_cairo (p->snapshot, &GRAPHENE_RECT_INIT (x, y, GLYPH_SIDE, GLYPH_SIDE));
  FrayColor ink = fray_theme_palette ()->ink;

  /* Some of the text's colour keeps a very dark or very light one in sight. */
  fray_glyph_draw (
    cr, cell->glyph, (FrayBox){ x, y, GLYPH_SIDE, GLYPH_SIDE },
    fray_color_mix (fray_color_parse (cell->glyph_color, fray_color_fade (ink, 0.6)), ink, 0.25));
  cairo_destroy (cr);
}

static void
draw_cell (Painter *p, guint row, guint column, GdkRectangle area, gboolean numeric)
{
  FrayGridCell cell = { .text = g_string_truncate (p->cell_text, 0), .heat = -1 };
  gboolean in_rows = row >= p->selection.top && row <= p->selection.bottom;

  p->grid->source->cell (p->grid->data, row, column, &cell);
  if (cell.heat >= 0)
    fill (p, heat_color (cell.heat), area.x, area.y, area.width, area.height);
  if (in_rows)
    fill (p, faded (p->accent, column >= p->selection.left && column <= p->selection.right ? 0.2 : 0.06),
          area.x, area.y, area.width, area.height);
  if (cell.mark != FRAY_GRID_FINE) {
    GdkRGBA color = cell.mark == FRAY_GRID_ERROR ? p->error : p->warning;
    fill (p, faded (color, 0.12), area.x, area.y, area.width, area.height);
    /* An error has a whole bar, and a warning a broken one. */
    for (int y = 0; y < area.height - 4; y += cell.mark == FRAY_GRID_ERROR ? 4 : 7)
      fill (p, color, area.x, area.y + y, 4, 4);
  }
  if (fray_glyph_exists (cell.glyph) && area.width > 3 * GLYPH_SIDE) {
    draw_glyph (p, &cell, area.x + FRAY_GRID_PADDING, area.y + (area.height - GLYPH_SIDE) / 2);
    area.x += GLYPH_SIDE + 6;
    area.width -= GLYPH_SIDE + 6;
  }
  draw_text (p, cell.text->str, area, faint (p, cell.dim ? 0.5 : 1), numeric, FALSE);
}

static void
draw_cursor (Painter *p)
{
  GdkRectangle area = fray_grid_get_cursor_area (p->grid);
  GdkRGBA color = gtk_widget_has_focus (GTK_WIDGET (p->grid)) ? p->accent : faint (p, 0.3);
  GskRoundedRect outline;

  gsk_rounded_rect_init_from_rect (&outline, &GRAPHENE_RECT_INIT (area.x, area.y, area.width, area.height),
                                   3);
  gtk_snapshot_append_border (p->snapshot, &outline, (const float[]){ 2, 2, 2, 2 },
                              (const GdkRGBA[]){ color, color, color, color });
}

static const char *
sort_arrow (int sort)
{
  if (sort == 0)
    return "";
  return sort > 0 ? "▴ " : "▾ ";
}

static void
draw_header (Painter *p, const FrayGridColumn *column, int x, gboolean current)
{
  g_autofree char *title = g_strconcat (sort_arrow (column->sort), column->title, NULL);

  draw_text (p, title, (GdkRectangle){ x, 0, *column->width, p->grid->row_height },
             current ? p->accent : faint (p, 0.75), column->numeric, TRUE);
}

/* Draws the columns from @first up to @end, right of @clip_x. */
static void
draw_columns (Painter *p, guint first, guint end, int clip_x)
{
  FrayGrid *grid = p->grid;
  GdkRectangle area = fray_grid_cell_area (grid, p->first_row, first);
  int top = area.y, bottom = top + (int) (p->end_row - p->first_row) * grid->row_height;

  push_clip (p, clip_x, 0);
  for (guint i = first; i < end && area.x < p->width; i++, area.x += area.width) {
    FrayGridColumn column = grid->source->column (grid->data, i);
    area.width = *column.width;
    if (area.x + area.width <= clip_x)
      continue;
    draw_header (p, &column, area.x, i == grid->column && grid->rows > 0);
    fill (p, faint (p, i ? 0.08 : 0.2), area.x + area.width - 1, 0, 1, bottom);
    push_clip (p, clip_x, grid->row_height);
    area.y = top;
    for (guint row = p->first_row; row < p->end_row; row++, area.y += grid->row_height)
      draw_cell (p, row, i, area, column.numeric);
    if (i == grid->column && grid->rows > 0)
      draw_cursor (p);
    gtk_snapshot_pop (p->snapshot);
  }
  gtk_snapshot_pop (p->snapshot);
}

void
fray_grid_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  FrayGrid *self = FRAY_GRID (widget);
  GtkStyleContext *style = gtk_widget_get_style_context (widget);
  g_autoptr (GString) cell_text = g_string_new (NULL);
  g_autoptr (GString) key = g_string_new (NULL);
  Painter p = { self,
                snapshot,
                .cell_text = cell_text,
                .key = key,
                .width = gtk_widget_get_width (widget),
                .height = gtk_widget_get_height (widget) };

  if (self->columns == 0)
    return;
  if (g_hash_table_size (self->layouts) > MOST_LAYOUTS)
    g_hash_table_remove_all (self->layouts);
  gtk_style_context_get_color (style, &p.text);
  gtk_style_context_lookup_color (style, "accent_color", &p.accent);
  gtk_style_context_lookup_color (style, "warning_color", &p.warning);
  gtk_style_context_lookup_color (style, "error_color", &p.error);
  if (fray_grid_get_selection (self, &p.selection)) {
    p.first_row = fray_grid_row_at (self, self->row_height);
    p.end_row = fray_grid_row_at (self, p.height) + 1;
  }

  GdkRectangle last = fray_grid_cell_area (self, p.first_row, self->columns - 1);
  fill (&p, faded (p.text, 0.04), 0, 0, p.width, self->row_height);
  fill (&p, faint (&p, 0.2), 0, self->row_height - 1, p.width, 1);
  for (guint row = p.first_row; row < p.end_row; row++, last.y += self->row_height)
    fill (&p, faint (&p, 0.08), 0, last.y + self->row_height - 1, MIN (last.x + last.width, p.width), 1);
  draw_columns (&p, 1, self->columns, fray_grid_column_width (self, 0));
  draw_columns (&p, 0, 1, 0);
  gtk_widget_snapshot_child (widget, self->entry, snapshot);
}
