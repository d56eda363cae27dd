/* Draws a game's poster from the stage's backdrops and emblems. */
#include "draw/stage/fray-poster.h"

#include "draw/paint/fray-emblem.h"
#include "draw/paint/fray-glyph.h"
#include "draw/stage/fray-backdrop.h"
#include "draw/stage/fray-map-draw.h"
#include "model/fray-legend.h"
#include "schema/fray-lineage.h"

#define MAX_IN_CAMP 3
#define MAX_CARDS 3
#define MOST_MAP_ROWS 6 /* That show. */

/* Adds the kinds of fighter that @side has, each once, with a boss first. */
static void
add_fighters (GPtrArray *camp, const FrayValue *pack, const FrayValue *side)
{
  FRAY_VALUE_EACH (entrant, fray_value_get (side, "fighters")) {
    const char *id =
      fray_value_string (entrant) ? fray_value_string (entrant) : fray_value_get_string (entrant, "fighter");
    FrayValue *fighter = id ? fray_value_find (fray_value_get (pack, "fighters"), id) : NULL;

    if (fighter && !g_ptr_array_find (camp, fighter, NULL))
      g_ptr_array_insert (camp, fray_value_get_bool (fighter, "boss") ? 0 : -1, fighter);
  }
}

/* The first stands in front, nearest the middle, and the others are smaller and behind it. */
static void
draw_camp (cairo_t *cr, const GPtrArray *camp, int team, FrayBox box, double gap)
{
  double outwards = team == 0 ? -1 : 1;
  double room = (box.width - gap) / 2 - 8;
  double lead = MIN (box.height * 0.62, room * (camp->len > 1 ? 0.56 : 0.8));

  for (guint i = MIN (camp->len, MAX_IN_CAMP); i > 0; i--) {
    FrayEmblem emblem = fray_emblem_of_row (camp->pdata[i - 1]);
    double side = lead * (i > 1 ? 0.62 : 1) * (emblem.is_boss ? 1.3 : 1);
    double x = box.width / 2 + outwards * (gap / 2 + (i > 1 ? lead * 1.4 : lead * 0.56));
    double y = box.height * (i == 1 ? 0.52 : 0.3 + 0.42 * (i - 2));

    emblem.team = team;
    emblem.faces_left = team == 1;
    fray_emblem_draw (cr, NULL, &emblem, (FrayBox){ x - side / 2, y - side / 2, side, side });
  }
}

/* A fan of the first cards that have emblems. */
static void
draw_cards (cairo_t *cr, const FrayValue *pack, FrayBox box)
{
  double height = box.height * 0.46;
  FrayBox face = { -height * 0.35, -height * 1.7, height * 0.7, height };
  int count = 0;

  FRAY_VALUE_EACH (card, fray_value_get (pack, "cards")) {
    const char *glyph = fray_value_get_string (card, "emblem");
    if (count == MAX_CARDS || !fray_glyph_exists (glyph) || fray_value_get_bool (card, "abstract"))
      continue;
    cairo_save (cr);
    cairo_translate (cr, box.width / 2, box.height / 2 + height * 1.2);
    cairo_rotate (cr, (count - 1) * 0.36);
    fray_paint_fill (cr, face, 4, fray_color_from_hex (0xfdf9ee));
    fray_paint_outline (cr, face, 4, (FrayColor){ 0, 0, 0, 0.4 }, 1);
    fray_glyph_draw (cr, glyph, fray_box_inset (face, height * 0.13), fray_color_nth ((guint) count++));
    cairo_restore (cr);
  }
}

/* The middle of the map, large enough to fill @box. */
static void
draw_map (cairo_t *cr, const FrayPalette *palette, const FrayValue *pack, FrayValue *board, FrayBox box)
{
  g_autoptr (FrayValue) described = fray_board_describe ((FrayValue *) pack, board);
  g_autoptr (FrayMap) map = fray_map_new (described);
  double side =
    MAX (box.width / MAX (map->width - 1, 1), box.height / CLAMP (map->height * 0.8, 1, MOST_MAP_ROWS));
  FrayBox bounds = fray_map_get_bounds (map, (FrayMapView){ 0, 0, side });

  cairo_save (cr);
  cairo_rectangle (cr, box.x, box.y, box.width, box.height);
  cairo_clip (cr);
  if (side >= 1)
    fray_map_draw (cr, NULL, palette, map,
                   (FrayMapView){ (box.width - bounds.width) / 2, (box.height - bounds.height) / 2, side });
  cairo_restore (cr);
}

void
fray_poster_draw (cairo_t *cr, const FrayPalette *palette, const FrayValue *pack, FrayBox box)
{
  FrayValue *encounter = fray_value_at (fray_value_get (pack, "encounters"), 0);
  FrayValue *sides = fray_value_get (encounter, "sides");
  const char *backdrop = fray_value_get_string (encounter, "backdrop");
  FrayLineage lineage = fray_lineage_of (fray_value_get (pack, "encounters"), encounter);
  FrayValue *board = fray_lineage_get (&lineage, "board");
  gboolean has_cards = fray_value_length (fray_value_get (pack, "zones")) > 0;
  g_autoptr (GPtrArray) left = g_ptr_array_new ();
  g_autoptr (GPtrArray) right = g_ptr_array_new ();

  FRAY_VALUE_EACH (side, sides)
    add_fighters (side_index + 1 < fray_value_length (sides) ? left : right, pack, side);
  /* Where all enter as the same kind, they become others in play. The pack's first two stand for those. */
  if (left->len == 1 && right->len == 1 && left->pdata[0] == right->pdata[0] &&
      fray_value_length (fray_value_get (pack, "fighters")) > 2) {
    left->pdata[0] = fray_value_at (fray_value_get (pack, "fighters"), 0);
    right->pdata[0] = fray_value_at (fray_value_get (pack, "fighters"), 1);
  }

  if (board)
    draw_map (cr, palette, pack, board, box);
  else if (has_cards && !backdrop)
    fray_backdrop_draw_table (cr, palette, box, fray_box_inset (box, 6));
  else
    fray_backdrop_draw (cr, palette, backdrop, box);
  if (has_cards)
    draw_cards (cr, pack, box);
  draw_camp (cr, left, 0, box, box.height * (has_cards ? 0.85 : 0.22));
  draw_camp (cr, right, 1, box, box.height * (has_cards ? 0.85 : 0.22));
}
