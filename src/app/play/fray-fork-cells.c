/* The form for another answer to a question of cells: a small map to pick on, and a field with the answer's
 * text. */
#include "app/play/fray-fork-private.h"
#include "app/widgets/fray-theme.h"
#include "app/widgets/fray-widgets.h"
#include "draw/paint/fray-emblem.h"
#include "draw/stage/fray-map-draw.h"
#include "record/fray-option-tile.h"
#include "replay/fray-replay-board.h"

#include <glib/gi18n.h>

#define LEAST_HEIGHT 200
#define LARGEST_SIDE 40
#define LEAST_SIDE                                                                                           \
  14 /* Where the whole map would have smaller cells, it shows the part that is on offer.                    \
      */

typedef struct {
  int cell;
  FrayEmblem emblem;
} Pawn;

typedef struct {
  FrayMap *map;
  guint8 *is_offered;
  GArray *pawns;
  gboolean takes_several;
  GtkEditable *field;
} Picker;

static void
free_picker (gpointer data)
{
  Picker *picker = data;

  fray_map_free (picker->map);
  g_free (picker->is_offered);
  g_array_unref (picker->pawns);
  g_free (picker);
}

static FrayMapView
choose_view (const Picker *picker, GtkWidget *area)
{
  const FrayMap *map = picker->map;
  FrayBox box =
    fray_box_inset ((FrayBox){ 0, 0, gtk_widget_get_width (area), gtk_widget_get_height (area) }, 2);
  FrayMapView view = fray_map_fit (map, box, LARGEST_SIDE);
  FrayMapPoint least = { G_MAXDOUBLE, G_MAXDOUBLE }, most = { 0 };

  if (view.side >= LEAST_SIDE)
    return view;
  for (int cell = 0; cell < map->width * map->height; cell++) {
    FrayMapPoint center = fray_map_get_center (map, (FrayMapView){ 0, 0, 1 }, cell);

    if (picker->is_offered[cell]) {
      least = (FrayMapPoint){ MIN (least.x, center.x), MIN (least.y, center.y) };
      most = (FrayMapPoint){ MAX (most.x, center.x), MAX (most.y, center.y) };
    }
  }
  if (least.x > most.x)
    return view;
  double fitting = MIN (box.width / (most.x - least.x + 3), box.height / (most.y - least.y + 3));
  double side = CLAMP (fitting, view.side, LARGEST_SIDE);

  view = (FrayMapView){ (box.width - (least.x + most.x) * side) / 2,
                        (box.height - (least.y + most.y) * side) / 2, side };
  return fray_map_view_confine (map, view, box);
}

/* A flag for each cell that the field names. */
static guint8 *
read_picks (const Picker *picker)
{
  g_auto (GStrv) names = g_strsplit (gtk_editable_get_text (picker->field), "+", -1);
  guint8 *is_picked = g_new0 (guint8, (gsize) picker->map->width * picker->map->height);
  FrayTile tile = { 0 };

  for (char **name = names; *name; name++)
    if (fray_tile_parse (g_strstrip (*name), &tile) &&
        fray_map_cell (picker->map, tile.x, tile.y) != FRAY_MAP_NO_CELL)
      is_picked[fray_map_cell (picker->map, tile.x, tile.y)] = TRUE;
  return is_picked;
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const Picker *picker = data;
  const FrayPalette *palette = fray_theme_palette ();
  FrayMapView view = choose_view (picker, GTK_WIDGET (area));
  g_autofree guint8 *is_picked = read_picks (picker);

  fray_map_draw (cr, NULL, palette, picker->map, view);
  fray_map_draw_offer (cr, palette, picker->map, view, picker->is_offered);
  fray_map_draw_region (cr, picker->map, view, is_picked,
                        (FrayRegionStyle){ { 1, 0.8, 0.15, 0.7 }, palette->ink });
  for (guint i = 0; i < picker->pawns->len; i++) {
    const Pawn *pawn = &g_array_index (picker->pawns, Pawn, i);

    fray_emblem_draw (
      cr, NULL, &pawn->emblem,
      fray_box_inset (fray_map_get_cell_box (picker->map, view, pawn->cell), view.side * 0.08));
  }
  if (gtk_widget_has_focus (GTK_WIDGET (area)))
    fray_paint_outline (cr, (FrayBox){ 0, 0, width, height }, 4, palette->accent, 2);
}

static void
on_pressed (GtkGesture *click, int presses, double x, double y, Picker *picker)
{
  GtkWidget *area = gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (click));
  int cell = fray_map_find_cell (picker->map, choose_view (picker, area), x, y);
  g_auto (GStrv) earlier =
    g_strsplit (picker->takes_several ? gtk_editable_get_text (picker->field) : "", "+", -1);
  g_autoptr (GString) text = g_string_new (NULL);
  char name[FRAY_TILE_NAME_SIZE];
  gboolean was_picked = FALSE;

  if (cell == FRAY_MAP_NO_CELL || !picker->is_offered[cell])
    return;
  fray_tile_name ((FrayTile){ cell % picker->map->width, cell / picker->map->width }, name);
  /* Among several, a second click takes a cell back. */
  for (char **other = earlier; *other; other++) {
    if (g_ascii_strcasecmp (g_strstrip (*other), name) == 0)
      was_picked = TRUE;
    else
      g_string_append_printf (text, "%s%s", text->len > 0 ? "+" : "", *other);
  }
  if (!was_picked)
    g_string_append_printf (text, "%s%s", text->len > 0 ? "+" : "", name);
  gtk_editable_set_text (picker->field, text->str);
}

/* The next cell on offer from @tile in a direction. If @tile is off the map, the first of all. */
static int
find_next_offered (const Picker *picker, FrayTile tile, int dx, int dy)
{
  const FrayMap *map = picker->map;
  int cell = fray_map_cell (map, tile.x, tile.y);

  if (cell == FRAY_MAP_NO_CELL) {
    const guint8 *first = memchr (picker->is_offered, TRUE, (gsize) map->width * map->height);
    return first ? (int) (first - picker->is_offered) : FRAY_MAP_NO_CELL;
  }
  do {
    tile = (FrayTile){ tile.x + dx, tile.y + dy };
    cell = fray_map_cell (map, tile.x, tile.y);
  } while (cell != FRAY_MAP_NO_CELL && !picker->is_offered[cell]);
  return cell;
}

/* An arrow moves the last pick. */
static gboolean
on_key (GtkEventController *keys, guint key, guint code, GdkModifierType state, Picker *picker)
{
  int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left), dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  const char *text = gtk_editable_get_text (picker->field);
  const char *last = strrchr (text, '+') ? strrchr (text, '+') + 1 : text;
  char name[FRAY_TILE_NAME_SIZE];
  FrayTile tile = { 0 };

  if (dx == 0 && dy == 0)
    return FALSE;
  if (!fray_tile_parse (last, &tile))
    tile = (FrayTile){ -1, -1 };

  int cell = find_next_offered (picker, tile, dx, dy);
  if (cell == FRAY_MAP_NO_CELL)
    return TRUE;
  fray_tile_name ((FrayTile){ cell % picker->map->width, cell / picker->map->width }, name);
  g_autofree char *moved = g_strdup_printf ("%.*s%s", (int) (last - text), text, name);
  gtk_editable_set_text (picker->field, moved);
  gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_event_controller_get_widget (keys)),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, moved, -1);
  return TRUE;
}

static Picker *
new_picker (FrayState state, const FrayRunQuestion *question)
{
  const GPtrArray *fighters = fray_replay_entities (state.replay, FRAY_ENTITY_FIGHTER);
  g_autoptr (FrayValue) board = fray_state_board (state);
  Picker *picker = g_new0 (Picker, 1);
  FrayTile tile = { 0 };

  picker->map = fray_map_new (board);
  picker->is_offered = g_new0 (guint8, (gsize) picker->map->width * picker->map->height);
  picker->pawns = g_array_new (FALSE, FALSE, sizeof (Pawn));
  picker->takes_several = question->max > 1;
  for (guint i = 0; i < question->options->len; i++) {
    const FrayRunOption *option = &g_array_index (question->options, FrayRunOption, i);

    if (!option->refusal && fray_option_get_tile (option, &tile) &&
        fray_map_cell (picker->map, tile.x, tile.y) != FRAY_MAP_NO_CELL)
      picker->is_offered[fray_map_cell (picker->map, tile.x, tile.y)] = TRUE;
  }
  for (guint i = 0; i < fighters->len; i++) {
    const FrayEntity *fighter = fighters->pdata[i];

    if (g_str_equal (fray_state_place (state, fighter), "field") &&
        fray_state_cell_of (state, fighter, &tile)) {
      Pawn pawn = { fray_map_cell (picker->map, tile.x, tile.y),
                    fray_emblem_of_fighter (state, fighter, NULL) };
      g_array_append_val (picker->pawns, pawn);
    }
  }
  return picker;
}

gboolean
fray_cell_form_suits (FrayState state, const FrayRunQuestion *question)
{
  for (guint i = 0; fray_replay_grid (state.replay) && i < question->options->len; i++)
    if (fray_option_get_tile (&g_array_index (question->options, FrayRunOption, i), NULL))
      return TRUE;
  return FALSE;
}

GtkWidget *
fray_cell_form_new (FrayState state, const FrayRunQuestion *question)
{
  GtkWidget *form = fray_column_box_new (4);
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();
  Picker *picker = new_picker (state, question);
  const char *answer = question->answer && !g_str_equal (question->answer, "pass") ? question->answer : "";

  fray_box_add (form, fray_wrapped_label_new (_ ("Click a lit cell, or type its name:"), "heading"));
  GtkWidget *field = fray_box_add (
    form, g_object_new (GTK_TYPE_ENTRY, "activates-default", TRUE, "text", answer, "placeholder-text",
                        question->optional ? fray_run_question_name_pass (question) : "", NULL));
  GtkWidget *area =
    fray_box_add (form, g_object_new (GTK_TYPE_DRAWING_AREA, "content-height", LEAST_HEIGHT, "vexpand", TRUE,
                                      "focusable", TRUE, "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL));

  picker->field = GTK_EDITABLE (field);
  fray_widget_set_name (field, C_ ("board", "Cell"));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw, picker, free_picker);
  fray_widget_set_name (area, _ ("Map"));
  fray_theme_follow (area);
  g_signal_connect (keys, "key-pressed", G_CALLBACK (on_key), picker);
  gtk_widget_add_controller (area, keys);
  g_signal_connect (area, "notify::has-focus", G_CALLBACK (gtk_widget_queue_draw), NULL);
  g_signal_connect (click, "pressed", G_CALLBACK (on_pressed), picker);
  gtk_widget_add_controller (area, GTK_EVENT_CONTROLLER (click));
  g_signal_connect_object (field, "changed", G_CALLBACK (gtk_widget_queue_draw), area, G_CONNECT_SWAPPED);
  g_object_set_data (G_OBJECT (form), "cells", field);
  return form;
}
