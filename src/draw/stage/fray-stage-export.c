/* Draws a still scene into a picture. */
#include "draw/stage/fray-stage-export.h"

#include "base/fray-error.h"
#include "draw/diagram/fray-export-picture.h"
#include "draw/paint/fray-emblem.h"
#include "draw/stage/fray-scene-draw.h"
#include "replay/fray-replay-board.h"

#include <glib/gi18n.h>

#define WIDTH 960
#define HEIGHT 540
/* A large map makes the picture grow, so that its fighters can still be told apart. */
#define LEAST_CELL_SIDE 36
#define ROOM_BESIDE_MAP 400
#define ROOM_ABOVE_AND_BELOW_MAP 80

static FrayBox
choose_size (const FrayReplay *replay)
{
  const FrayGeometry *grid = fray_replay_grid (replay);

  if (!grid)
    return (FrayBox){ 0, 0, WIDTH, HEIGHT };
  return (FrayBox){ 0, 0, MAX (WIDTH, grid->width * LEAST_CELL_SIDE + ROOM_BESIDE_MAP),
                    MAX (HEIGHT, grid->height * LEAST_CELL_SIDE + ROOM_ABOVE_AND_BELOW_MAP) };
}

static void
draw_still (cairo_t *cr, const FrayTimeline *timeline, guint beat, FrayBox box)
{
  g_autoptr (PangoLayout) layout = fray_export_layout_new ();
  g_autoptr (GHashTable) portraits = fray_portraits_new ();
  g_autoptr (GHashTable) marks = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) readings = g_array_new (FALSE, FALSE, sizeof (FrayReading));
  FrayScene *scene = fray_scene_new (timeline, beat, box, fray_scene_find_near_side (timeline->replay));
  FrayMotion *still = fray_motion_new ();
  FrayBrush brush = { cr, layout, fray_palette_get (FALSE), portraits, scene, readings };

  fray_scene_draw (&brush, still, NULL, marks);
  fray_motion_free (still);
  fray_scene_free (scene);
}

GBytes *
fray_stage_export (const FrayTimeline *timeline, guint beat, const char *name, GError **error)
{
  FrayBox box = choose_size (timeline->replay);
  FrayExportFormat format = 0;
  FrayPicture picture;

  if (!fray_export_find_format (name, &format, NULL) || format > FRAY_EXPORT_PDF) {
    g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_FORMAT,
                         _ ("a picture’s name must end in .png, .svg or .pdf"));
    return NULL;
  }
  if (!fray_picture_begin (&picture, format, box.width, box.height, error))
    return NULL;
  draw_still (picture.cr, timeline, beat, box);
  return fray_picture_finish (&picture, error);
}
