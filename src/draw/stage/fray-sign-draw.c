/* Draws intents and gauges. Like cards, they look the same in light and dark. */
#include "draw/paint/fray-glyph.h"
#include "draw/stage/fray-piece-draw.h"
#include "draw/stage/fray-scene-cards.h"
#include "replay/fray-faces.h"

#include <math.h>

#define WHITE ((FrayColor){ 1, 1, 1, 1 })
#define BLACK ((FrayColor){ 0, 0, 0, 1 })
#define BUBBLE 0x26222e
#define GOLD 0xffd479

static double
measure (const FrayBrush *brush, const char *text, FrayTextStyle style)
{
  return text ? fray_paint_measure (brush->layout, text, style, G_MAXINT, 0) : 0;
}

/* Its emblem and badge, and under them its name if there is room. With no badge, the name stands for it. */
static void
draw_intent (const FrayBrush *brush, const FrayPiece *piece)
{
  FrayFace face = fray_face_of_intent (brush->scene->state, piece->entity, piece->text);
  const char *emblem = fray_value_get_string (face.row, "emblem");
  const char *name = face.name ? face.name : "?";
  const char *headline = face.badge ? face.badge : name;
  FrayBox box = piece->box;
  gboolean has_caption = face.badge && box.height >= 30;
  FrayTextStyle large = { face.badge ? MIN (box.height - 6, 17) : MIN (box.height - 6, 11), WHITE, TRUE };
  FrayTextStyle small = { fray_brush_limit_size (brush, 9), fray_color_fade (WHITE, 0.85) };
  double padding = round (box.height / 7);
  double icon = fray_glyph_exists (emblem) ? box.height - 2 * padding : 0;
  double words = MAX (measure (brush, headline, large), has_caption ? measure (brush, name, small) : 0);
  double width = MIN (ceil (icon + words) + 3 * padding + 4, box.width);

  box = (FrayBox){ round (box.x + (box.width - width) / 2), box.y, width, box.height };
  fray_paint_fill (brush->cr, box, 8, fray_color_from_hex (BUBBLE));
  fray_paint_outline (brush->cr, box, 8, fray_color_fade (fray_color_from_hex (GOLD), 0.6), 1);
  fray_glyph_draw (brush->cr, emblem, (FrayBox){ box.x + padding + 1, box.y + padding, icon, icon },
                   fray_color_from_hex (GOLD));

  FrayBox text = { box.x + icon + 2 * padding, box.y, width - icon - 2 * padding - 2, box.height };
  if (has_caption) {
    text.height -= 12;
    fray_paint_text (brush->cr, brush->layout, name,
                     (FrayBox){ text.x, text.y + text.height - 3, text.width, 13 }, small);
  }
  fray_paint_text (brush->cr, brush->layout, headline, text, large);
}

/* A disc in the stat's colour, with its figures over its emblem. An orb, which is large, also has its name.
 */
static void
draw_gauge (const FrayBrush *brush, const FrayPiece *piece)
{
  FrayState state = brush->scene->state;
  FrayValue *row = fray_replay_look_up (state.replay, "stats", piece->text);
  g_autofree char *figures = fray_scene_word_gauge (brush->scene, piece);
  FrayColor color = fray_color_parse (fray_value_get_string (row, "color"), fray_color_from_hex (0x3a6ea5));
  FrayBox box = piece->box;
  FrayTextStyle style = { round (box.height * (piece->strong ? 0.44 : 0.5)), WHITE, TRUE, 0.5 };

  if (fray_value_number (fray_state_stat (state, piece->entity, piece->text), 0) == 0)
    color = fray_color_mix (color, fray_color_from_hex (0x55555f), 0.75);
  style.size = fray_brush_limit_size (brush, style.size);
  while (style.size > fray_brush_limit_size (brush, 7) && measure (brush, figures, style) > box.width * 0.84)
    style.size--;
  /* Figures that may be no smaller stretch the disc. */
  double extra = brush->scene->is_plain ? MAX (measure (brush, figures, style) + 4 - box.width, 0) : 0;
  box = (FrayBox){ box.x - extra / 2, box.y, box.width + extra, box.height };

  FrayColor ground = fray_color_mix (color, BLACK, 0.3);
  fray_paint_fill (brush->cr, box, box.height, fray_color_mix (color, WHITE, 0.45));
  fray_paint_fill (brush->cr, fray_box_inset (box, box.height / 16), box.height, ground);
  fray_glyph_draw (brush->cr, fray_value_get_string (row, "emblem"), fray_box_inset (box, box.height / 8),
                   fray_color_mix (ground, WHITE, 0.22));
  if (piece->strong && box.height >= 48) {
    FrayBox caption = { box.x + 7, box.y + box.height * 0.62, box.width - 14, 13 };
    fray_paint_text (brush->cr, brush->layout, fray_replay_name (state.replay, "stats", piece->text), caption,
                     (FrayTextStyle){ fray_brush_limit_size (brush, 9), WHITE, FALSE, 0.5 });
    box.height *= 0.82;
  }
  fray_paint_text (brush->cr, brush->layout, figures, box, style);
}

void
fray_sign_draw (const FrayBrush *brush, const FrayPiece *piece)
{
  if (piece->kind == FRAY_PIECE_INTENT)
    draw_intent (brush, piece);
  else
    draw_gauge (brush, piece);
}
