/* The map editor's draft, its view, its drawing, and its words for a cell. */
#include "app/form/fray-map-editor-private.h"

#include "app/widgets/fray-theme.h"
#include "app/widgets/fray-widgets.h"
#include "draw/paint/fray-emblem.h"
#include "model/fray-legend.h"
#include "model/fray-waves.h"
#include "schema/fray-vocabulary.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 4
#define USUAL_SIDE 40 /* Of a cell, in pixels. */
#define LARGEST_SIDE 80
#define LEAST_HEIGHT 120
#define MOST_HEIGHT 380
#define ZOOM_STEP 1.4

G_DEFINE_FINAL_TYPE (FrayMapEditor, fray_map_editor, GTK_TYPE_WIDGET)

/* The draft */

FrayBoardDraft *
fray_map_editor_get_draft (FrayMapEditor *self)
{
  return self->draft;
}

GPtrArray *
fray_map_editor_list_terrain (FrayMapEditor *self)
{
  GPtrArray *rows = g_ptr_array_new ();

  FRAY_VALUE_EACH (row, fray_value_get (fray_editor_get_root (self->editor), "terrain"))
    if (fray_value_get_string (row, "id") && !fray_value_get_bool (row, "abstract"))
      g_ptr_array_add (rows, row);
  return rows;
}

/* What was chosen may have been deleted. */
static void
mend_tools (FrayMapEditor *self)
{
  g_autoptr (GPtrArray) rows = fray_map_editor_list_terrain (self);
  const char *terrain = NULL;

  for (guint i = 0; i < rows->len; i++) {
    const char *id = fray_value_get_string (rows->pdata[i], "id");
    if (i == 0 || g_strcmp0 (id, self->tools.terrain) == 0)
      terrain = id;
  }
  self->tools.terrain = g_intern_string (terrain);
  if (self->tools.side >= (int) fray_value_length (self->draft->sides))
    self->tools.side = FRAY_NO_SIDE;
}

static void
read_draft (FrayMapEditor *self, const char *route)
{
  FrayBoardDraft *draft = fray_board_draft_new (fray_editor_get_root (self->editor), route);

  g_clear_pointer (&self->draft, fray_board_draft_free);
  g_clear_pointer (&self->map, fray_map_free);
  self->draft = draft;
  self->stroke = FRAY_STROKE_NONE;
  if (!draft)
    return;
  mend_tools (self);
  self->cursor.x = MIN (self->cursor.x, draft->grid.width - 1);
  self->cursor.y = MIN (self->cursor.y, draft->grid.height - 1);
  gtk_widget_set_size_request (
    GTK_WIDGET (self), -1, CLAMP (draft->grid.height * USUAL_SIDE + 2 * MARGIN, LEAST_HEIGHT, MOST_HEIGHT));
}

void
fray_map_editor_load (FrayMapEditor *self, const char *route)
{
  if (!self->draft || self->draft->root != fray_editor_get_root (self->editor))
    read_draft (self, route);
  fray_map_editor_show_change (self);
}

void
fray_map_editor_cancel (FrayMapEditor *self)
{
  if (!self->draft || self->stroke == FRAY_STROKE_NONE)
    return;
  fray_editor_try (self->editor, NULL, NULL);
  read_draft (self, self->draft->route);
  fray_map_editor_show_change (self);
}

FrayBoardDraft *
fray_map_editor_begin_edit (FrayMapEditor *self)
{
  fray_map_editor_cancel (self);
  /* What was half typed may change the pack, but moves no row. */
  fray_editor_flush (self->editor);
  if (self->draft)
    fray_map_editor_load (self, self->draft->route);
  return self->draft;
}

void
fray_map_editor_commit (FrayMapEditor *self, const char *label)
{
  fray_editor_try (self->editor, NULL, NULL);
  fray_editor_edit (self->editor, fray_board_draft_write (self->draft), label);
  read_draft (self, self->draft->route);
  fray_map_editor_show_change (self);
}

FrayMapTools
fray_map_editor_get_tools (FrayMapEditor *self)
{
  return self->tools;
}

void
fray_map_editor_set_tools (FrayMapEditor *self, FrayMapTools tools)
{
  self->tools = tools;
  self->tools.radius = CLAMP (tools.radius, 0, FRAY_LARGEST_BRUSH);
  self->tools.terrain = g_intern_string (tools.terrain);
  fray_map_editor_show_change (self);
}

/* The view */

FrayMap *
fray_map_editor_get_map (FrayMapEditor *self)
{
  if (!self->map) {
    g_autoptr (FrayValue) board = fray_board_draft_dup_board (self->draft);
    g_autoptr (FrayValue) described = fray_board_describe (self->draft->root, board);

    self->map = fray_map_new (described);
  }
  return self->map;
}

FrayBox
fray_map_editor_get_room (FrayMapEditor *self)
{
  return (FrayBox){ MARGIN, MARGIN, MAX (gtk_widget_get_width (GTK_WIDGET (self)) - 2 * MARGIN, 1),
                    MAX (gtk_widget_get_height (GTK_WIDGET (self)) - 2 * MARGIN, 1) };
}

static FrayMapView
fit (FrayMapEditor *self)
{
  return fray_map_fit (fray_map_editor_get_map (self), fray_map_editor_get_room (self), USUAL_SIDE);
}

FrayMapView
fray_map_editor_get_view (FrayMapEditor *self)
{
  if (self->is_zoomed)
    self->view =
      fray_map_view_confine (fray_map_editor_get_map (self), self->view, fray_map_editor_get_room (self));
  else
    self->view = fit (self);
  return self->view;
}

void
fray_map_editor_zoom_at (FrayMapEditor *self, int direction, FrayMapPoint anchor)
{
  FrayMapView view = fray_map_editor_get_view (self);
  double side = direction > 0 ? ceil (view.side * ZOOM_STEP) : floor (view.side / ZOOM_STEP);

  self->is_zoomed = direction != 0 && side > fit (self).side;
  self->view = fray_map_view_zoom (view, MIN (side, LARGEST_SIDE), anchor);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static int
index_of (FrayMapEditor *self, FrayTile tile)
{
  return fray_geometry_index (&self->draft->grid, tile);
}

void
fray_map_editor_zoom (FrayMapEditor *self, int direction)
{
  if (self->draft)
    fray_map_editor_zoom_at (self, direction,
                             fray_map_get_center (fray_map_editor_get_map (self),
                                                  fray_map_editor_get_view (self),
                                                  index_of (self, self->cursor)));
}

void
fray_map_editor_go_to (FrayMapEditor *self, FrayTile tile)
{
  self->cursor = tile;
  self->view = fray_map_view_reveal (fray_map_editor_get_map (self), fray_map_editor_get_view (self),
                                     fray_map_editor_get_room (self), index_of (self, tile));
  fray_map_editor_show_change (self);
}

/* Faults and words */

/* The pack's problem with the cell of @piece, or NULL. */
static const FrayProblem *
find_piece_problem (FrayMapEditor *self, int piece)
{
  g_autofree char *route = g_strdup_printf ("%s.sides.#%u.fighters.#%u.at", self->draft->route,
                                            fray_board_draft_get_piece (self->draft, piece)->side,
                                            fray_board_draft_get_entrant_index (self->draft, piece));

  return fray_editor_find_problem (self->editor, route);
}

static FrayValue *
get_terrain (FrayMapEditor *self, FrayTile tile)
{
  return fray_map_get_terrain (fray_map_editor_get_map (self), index_of (self, tile))->row;
}

/* A flag for each cell that has no terrain, or a fighter that cannot stand there. */
static guint8 *
list_faults (FrayMapEditor *self)
{
  const FrayBoardDraft *draft = self->draft;
  int count = draft->grid.width * draft->grid.height;
  guint8 *is_faulty = g_new0 (guint8, count);
  FrayTile tile;

  for (int i = 0; i < count; i++)
    is_faulty[i] = !get_terrain (self, fray_geometry_tile (&draft->grid, i));
  for (int piece = 0; piece < (int) draft->pieces->len; piece++)
    if (fray_board_draft_get_cell (draft, piece, &tile) &&
        (fray_board_draft_blocks (draft, tile) || find_piece_problem (self, piece)))
      is_faulty[index_of (self, tile)] = TRUE;
  return is_faulty;
}

void
fray_map_editor_go_to_fault (FrayMapEditor *self, int row)
{
  if (!self->draft)
    return;

  g_autofree guint8 *is_faulty = list_faults (self);
  for (int i = 0; i < self->draft->grid.width * self->draft->grid.height; i++) {
    FrayTile tile = fray_geometry_tile (&self->draft->grid, i);

    if (is_faulty[i] && (row < 0 || tile.y == row)) {
      fray_map_editor_go_to (self, tile);
      return;
    }
  }
}

static FrayValue *
find_template (FrayMapEditor *self, int piece)
{
  return fray_value_find (
    fray_value_get (self->draft->root, "fighters"),
    fray_entrant_get_fighter (fray_board_draft_get_piece (self->draft, piece)->entrant));
}

/* "Knight (Heroes)". */
static char *
name_piece (FrayMapEditor *self, int index)
{
  const FrayPiece *piece = fray_board_draft_get_piece (self->draft, index);
  FrayValue *named = fray_value_get (piece->entrant, "name") ? piece->entrant : find_template (self, index);

  return g_strdup_printf (_ ("%s (%s)"), named ? fray_value_name (named) : "?",
                          fray_value_name (fray_value_at (self->draft->sides, piece->side)));
}

static void
describe_piece (FrayMapEditor *self, int piece, GString *text)
{
  g_autofree char *name = name_piece (self, piece);
  const FrayProblem *problem = find_piece_problem (self, piece);
  FrayValue *entrant = fray_board_draft_get_piece (self->draft, piece)->entrant;

  g_string_append_printf (text, " · %s", name);
  if (!fray_board_draft_is_on_field (self->draft, piece))
    g_string_append_printf (text, " · %s", fray_vocabulary_show (fray_value_get_string (entrant, "place")));
  if (problem)
    g_string_append_printf (text, " · %s", problem->message);
}

char *
fray_map_editor_describe (FrayMapEditor *self)
{
  if (!self->draft)
    return g_strdup ("");

  GString *text = g_string_new (NULL);
  FrayValue *terrain = get_terrain (self, self->cursor);
  int piece = fray_board_draft_find_piece (self->draft, self->cursor);
  gboolean has_name = MAX (self->cursor.x, self->cursor.y) < FRAY_MAX_BOARD_SIDE;
  char name[FRAY_TILE_NAME_SIZE];

  g_string_printf (text, _ ("%s: %s"), has_name ? fray_tile_name (self->cursor, name) : "?",
                   terrain ? fray_value_name (terrain) : _ ("no terrain; paint some here"));
  if (piece != FRAY_NO_PIECE)
    describe_piece (self, piece, text);
  if (self->stroke == FRAY_STROKE_CARRY) {
    g_autofree char *carried = name_piece (self, self->carried);
    g_string_append_printf (text, _ (" · moving %s"), carried);
  } else if (self->stroke == FRAY_STROKE_RECTANGLE) {
    g_string_append_printf (text, _ (" · a rectangle of %d by %d"), ABS (self->cursor.x - self->start.x) + 1,
                            ABS (self->cursor.y - self->start.y) + 1);
  }
  return g_string_free (text, FALSE);
}

void
fray_map_editor_show_change (FrayMapEditor *self)
{
  g_autofree char *text = fray_map_editor_describe (self);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit_by_name (self, "changed");
}

void
fray_map_editor_show_paint (FrayMapEditor *self)
{
  g_clear_pointer (&self->map, fray_map_free);
  fray_map_editor_show_change (self);
}

/* Drawing */

static void
draw_piece (FrayMapEditor *self, cairo_t *cr, PangoLayout *layout, int piece, FrayTile tile,
            gboolean is_faint)
{
  FrayEmblem emblem = fray_emblem_of_row (find_template (self, piece));
  FrayBox box = fray_map_get_cell_box (self->map, self->view, index_of (self, tile));

  emblem.team = (int) fray_board_draft_get_piece (self->draft, piece)->side;
  emblem.faces_left = emblem.team % 2 == 1;
  cairo_save (cr);
  cairo_rectangle (cr, box.x, box.y, box.width, box.height);
  cairo_clip (cr);
  cairo_push_group (cr);
  fray_emblem_draw (cr, layout, &emblem, fray_box_inset (box, box.width * 0.1));
  cairo_pop_group_to_source (cr);
  cairo_paint_with_alpha (cr, is_faint ? 0.5 : 1);
  cairo_restore (cr);
}

/* Those that wait lie under those on the field. */
static void
draw_pieces (FrayMapEditor *self, cairo_t *cr, PangoLayout *layout)
{
  int carried = self->stroke == FRAY_STROKE_CARRY ? self->carried : FRAY_NO_PIECE;
  FrayTile tile;

  for (gboolean on_field = FALSE; on_field <= TRUE; on_field++)
    for (int piece = 0; piece < (int) self->draft->pieces->len; piece++)
      if (fray_board_draft_is_on_field (self->draft, piece) == on_field &&
          fray_board_draft_get_cell (self->draft, piece, &tile))
        draw_piece (self, cr, layout, piece, tile, !on_field || piece == carried);
  if (carried != FRAY_NO_PIECE)
    draw_piece (self, cr, layout, carried, self->cursor, FALSE);
}

static gboolean
is_between (int number, int one, int other)
{
  return number >= MIN (one, other) && number <= MAX (one, other);
}

/* Whether the tool would paint @tile, as far as that is shown beforehand. */
static gboolean
is_under_tool (FrayMapEditor *self, FrayTile tile)
{
  if (self->stroke == FRAY_STROKE_RECTANGLE)
    return is_between (tile.x, self->start.x, self->cursor.x) &&
           is_between (tile.y, self->start.y, self->cursor.y);
  if (self->stroke == FRAY_STROKE_CARRY || self->tools.side != FRAY_NO_SIDE ||
      self->tools.tool != FRAY_MAP_BRUSH)
    return FALSE;
  return fray_geometry_distance (&self->draft->grid, self->cursor, tile) <= self->tools.radius;
}

static void
draw_tool (FrayMapEditor *self, cairo_t *cr, const FrayPalette *palette)
{
  int count = self->map->width * self->map->height;
  g_autofree guint8 *is_inside = g_new0 (guint8, count);
  g_autoptr (FrayValue) terrain = fray_terrain_describe (self->draft->root, self->tools.terrain);
  FrayColor ground = fray_terrain_style_ground (fray_terrain_style_of_row (terrain), palette);

  for (int i = 0; i < count; i++)
    is_inside[i] = is_under_tool (self, fray_geometry_tile (&self->draft->grid, i));
  fray_map_draw_region (cr, self->map, self->view, is_inside,
                        (FrayRegionStyle){ fray_color_fade (ground, 0.55), palette->ink });
}

static void
snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  FrayMapEditor *self = FRAY_MAP_EDITOR (widget);
  FrayBox all = { 0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget) };
  const FrayPalette *palette = fray_theme_palette ();
  gboolean shows_cursor = self->is_hovered || gtk_widget_is_focus (widget);

  if (!self->draft)
    return;

  FrayMapView view = fray_map_editor_get_view (self);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, NULL);
  g_autofree guint8 *is_faulty = list_faults (self);
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, all.width, all.height));

  fray_map_cache_draw (self->cache, cr, palette, self->map, view, all, gtk_widget_get_scale_factor (widget));
  if (self->is_hovered || self->stroke != FRAY_STROKE_NONE || gtk_widget_has_visible_focus (widget))
    draw_tool (self, cr, palette);
  draw_pieces (self, cr, layout);
  fray_map_draw_region (cr, self->map, view, is_faulty,
                        (FrayRegionStyle){ fray_color_fade (palette->bad, 0.3), palette->bad, TRUE });
  if (shows_cursor) {
    gboolean is_refused =
      self->stroke == FRAY_STROKE_CARRY && fray_board_draft_blocks (self->draft, self->cursor);
    fray_map_draw_cursor (cr, self->map, view, index_of (self, self->cursor),
                          is_refused ? palette->bad : palette->accent);
  }
  cairo_destroy (cr);
}

/* The object */

GtkWidget *
fray_map_editor_new (FrayEditor *editor)
{
  FrayMapEditor *self = g_object_new (FRAY_TYPE_MAP_EDITOR, NULL);

  self->editor = g_object_ref (editor);
  return GTK_WIDGET (self);
}

static void
dispose (GObject *object)
{
  FrayMapEditor *self = FRAY_MAP_EDITOR (object);

  if (self->stroke != FRAY_STROKE_NONE)
    fray_editor_try (self->editor, NULL, NULL);
  self->stroke = FRAY_STROKE_NONE;
  g_clear_pointer (&self->draft, fray_board_draft_free);
  /* A picker may still be open. */
  while (gtk_widget_get_first_child (GTK_WIDGET (self)))
    gtk_widget_unparent (gtk_widget_get_first_child (GTK_WIDGET (self)));
  G_OBJECT_CLASS (fray_map_editor_parent_class)->dispose (object);
}

static void
finalize (GObject *object)
{
  FrayMapEditor *self = FRAY_MAP_EDITOR (object);

  g_clear_pointer (&self->map, fray_map_free);
  fray_map_cache_free (self->cache);
  g_object_unref (self->editor);
  G_OBJECT_CLASS (fray_map_editor_parent_class)->finalize (object);
}

static void
fray_map_editor_class_init (FrayMapEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = dispose;
  G_OBJECT_CLASS (klass)->finalize = finalize;
  widget_class->snapshot = snapshot;
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_css_name (widget_class, "map-editor");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  g_signal_new ("changed", FRAY_TYPE_MAP_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fray_map_editor_init (FrayMapEditor *self)
{
  self->cache = fray_map_cache_new ();
  self->tools.side = FRAY_NO_SIDE;
  g_object_set (self, "focusable", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  fray_widget_set_name (self, _ ("Map Editor"));
  fray_theme_follow (GTK_WIDGET (self));
  fray_map_editor_add_controllers (self);
}
