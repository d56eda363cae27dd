/* Draws the stage twice, as it is before and after a step. */
#include "draw/debugger/fray-drawing-private.h"
#include "draw/paint/fray-emblem.h"
#include "draw/stage/fray-scene-draw.h"

#include <glib/gi18n.h>

#define HEAD 20
#define GAP 8

FrayBox
fray_comparison_find_half (double width, double height, gboolean is_after)
{
  double half = (width - GAP) / 2;

  return (FrayBox){ is_after ? half + GAP : 0, HEAD, half, height - HEAD };
}

static FrayValue *
find_effect (FrayState state, const FrayEntity *fighter, const char *id)
{
  FRAY_VALUE_EACH (effect, fray_state_get (state, fighter, FRAY_ASPECT_EFFECTS))
    if (g_strcmp0 (fray_value_get_string (effect, "effect"), id) == 0)
      return effect;
  return NULL;
}

static gboolean
differs (const FrayReading *reading, FrayState one, FrayState other)
{
  const FrayEntity *fighter = fray_replay_target (one.replay, reading->fighter);

  return !fray_value_equal (fray_state_stat (one, fighter, reading->id),
                            fray_state_stat (other, fighter, reading->id)) ||
         !fray_value_equal (find_effect (one, fighter, reading->id),
                            find_effect (other, fighter, reading->id));
}

static void
draw_stage (const FrayDrawing *drawing, const FrayScene *scene, FrayState other, FrayBox box)
{
  g_autoptr (GHashTable) portraits =
    drawing->portraits ? g_hash_table_ref (drawing->portraits) : fray_portraits_new ();
  g_autoptr (GHashTable) marks = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) readings = g_array_new (FALSE, FALSE, sizeof (FrayReading));
  FrayBrush brush = { drawing->cr, drawing->layout, drawing->palette, portraits, scene, readings };
  FrayMotion *still = fray_motion_new ();

  cairo_save (drawing->cr);
  cairo_translate (drawing->cr, box.x, box.y);
  cairo_rectangle (drawing->cr, 0, 0, box.width, box.height);
  cairo_clip (drawing->cr);
  fray_scene_draw (&brush, still, NULL, marks);
  for (guint i = 0; i < readings->len; i++) {
    const FrayReading *reading = &g_array_index (readings, FrayReading, i);
    if (differs (reading, scene->state, other))
      fray_paint_outline (drawing->cr, fray_box_inset (reading->box, -2.5), 6, drawing->palette->bad, 2);
  }
  cairo_restore (drawing->cr);
  fray_paint_outline (drawing->cr, box, 0, fray_color_fade (drawing->palette->ink, 0.25), 1);
  fray_motion_free (still);
}

/* @other is the beat of the other half. */
static void
draw_half (const FrayDrawing *drawing, const FrayTimeline *timeline, guint beat, guint other, FrayBox box,
           const char *title)
{
  FrayBox size = { 0, 0, box.width, box.height };
  const char *near = fray_scene_find_near_side (timeline->replay);
  FrayScene *scene = drawing->is_plain ? fray_scene_new_plain (timeline, beat, size, near)
                                       : fray_scene_new (timeline, beat, size, near);

  if (drawing->cr) {
    fray_paint_text (drawing->cr, drawing->layout, title, (FrayBox){ box.x, 0, box.width, HEAD },
                     (FrayTextStyle){ FRAY_DRAWING_TEXT_SIZE, drawing->palette->ink, TRUE, 0.5 });
    draw_stage (drawing, scene, fray_state_at (timeline->replay, fray_timeline_beat (timeline, other)->seq),
                box);
  }
  for (guint i = 0; drawing->regions && i < scene->pieces->len; i++) {
    const FrayPiece *piece = &g_array_index (scene->pieces, FrayPiece, i);
    FrayBox at = { box.x + piece->box.x, box.y + piece->box.y, piece->box.width, piece->box.height };

    if (piece->kind == FRAY_PIECE_PANEL || piece->kind == FRAY_PIECE_GROUND)
      continue;
    g_autofree char *name = fray_scene_name_piece (scene, piece);
    fray_drawing_add_region (drawing,
                             (FrayRegion){ at, g_strdup_printf ("%s: %s", title, name), FRAY_NO_INDEX });
  }
  fray_scene_free (scene);
}

void
fray_comparison_draw (const FrayDrawing *drawing, const FrayTimeline *timeline, FrayPosition position,
                      double width, double height)
{
  guint before = 0, after = 0;

  fray_position_find_span (timeline, position, &before, &after);
  gboolean is_same = fray_timeline_beat (timeline, before)->seq == fray_timeline_beat (timeline, after)->seq;
  draw_half (drawing, timeline, before, after, fray_comparison_find_half (width, height, FALSE),
             _ ("Before"));
  draw_half (drawing, timeline, after, before, fray_comparison_find_half (width, height, TRUE),
             is_same ? _ ("After (no change)") : _ ("After"));
}
