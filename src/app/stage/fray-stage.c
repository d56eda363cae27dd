/* The stage widget. It keeps the scene and the animation in step with the cursor; src/draw/stage draws them.
 */
#include "app/stage/fray-stage-private.h"

#include "draw/debugger/fray-debugger-draw.h"
#include "draw/paint/fray-emblem.h"
#include "draw/stage/fray-scene-draw.h"
#include "replay/fray-replay-board.h"

#include <glib/gi18n.h>

/* The zoom makes no scene smaller than this. */
#define LEAST_SCENE_WIDTH 220
#define LEAST_SCENE_HEIGHT 130

G_DEFINE_FINAL_TYPE (FrayStage, fray_stage, FRAY_TYPE_CANVAS)

static guint picked_signal;

static gboolean
has_pane (FrayCanvas *canvas, FrayPaneSet any_of)
{
  return (fray_cursor_get_panes (fray_canvas_get_cursor (canvas)) & any_of) != 0;
}

/* Whether it shows before and after. It does not where that would give away the answer to a lesson's
 * question, nor while the battle waits for an answer on its map. */
static gboolean
shows_halves (FrayCanvas *canvas)
{
  FrayCursor *cursor = fray_canvas_get_cursor (canvas);
  const FrayRunQuestion *question = fray_cursor_get_question (cursor);
  guint before = 0, after = 0;

  if (!has_pane (canvas, FRAY_PANE_BEFORE_AFTER))
    return FALSE;
  if (question && !question->answer && fray_replay_grid (fray_canvas_get_timeline (canvas)->replay))
    return FALSE;
  if (fray_cursor_get_limit (cursor) == FRAY_NO_INDEX)
    return TRUE;
  fray_position_find_span (fray_canvas_get_timeline (canvas), fray_cursor_get_exact (cursor), &before,
                           &after);
  return after <= fray_cursor_get_limit (cursor);
}

/* A scene is laid out in units of this many pixels. */
static double
get_scale (FrayCanvas *canvas)
{
  FrayCursor *cursor = fray_canvas_get_cursor (canvas);
  const FrayReplay *replay = fray_canvas_get_timeline (canvas)->replay;
  FrayBox box = fray_canvas_get_box (canvas);

  /* The headings take about a tenth of the height. */
  if (shows_halves (canvas))
    box = (FrayBox){ 0, 0, box.width / 2, box.height * 0.88 };
  double scale = fray_cursor_get_presenting (cursor) ? fray_scene_choose_large_scale (replay, box)
                                                     : fray_scene_choose_scale (replay, box);
  double most = MIN (box.width / LEAST_SCENE_WIDTH, box.height / LEAST_SCENE_HEIGHT);
  return MIN (scale * fray_cursor_get_zoom_factor (cursor), MAX (most, scale));
}

/* The beat that it shows. */
static guint
get_beat (FrayCanvas *canvas)
{
  guint beat = fray_cursor_get_position (fray_canvas_get_cursor (canvas));

  return has_pane (canvas, FRAY_PANE_HELD)
           ? fray_position_find_updated (fray_canvas_get_timeline (canvas), beat)
           : beat;
}

guint
fray_stage_get_beat (FrayStage *self)
{
  return get_beat (FRAY_CANVAS (self));
}

static FrayBox
scale_box (FrayBox box, double by)
{
  return (FrayBox){ box.x * by, box.y * by, box.width * by, box.height * by };
}

static FrayScene *
get_scene (FrayStage *self)
{
  FrayCanvas *canvas = FRAY_CANVAS (self);
  const FrayTimeline *timeline = fray_canvas_get_timeline (canvas);

  if (self->scene)
    return self->scene;

  FrayBox box = scale_box (fray_canvas_get_box (canvas), 1 / get_scale (canvas));
  const char *near = fray_scene_find_near_side (timeline->replay);
  if (fray_cursor_get_presenting (fray_canvas_get_cursor (canvas)))
    self->scene = fray_scene_new_plain (timeline, get_beat (canvas), box, near);
  else
    self->scene = fray_scene_new (timeline, get_beat (canvas), box, near);
  if (self->scene->board)
    fray_stage_aim_camera (self, self->scene);
  return self->scene;
}

static gboolean
shows_board (FrayCanvas *canvas)
{
  const FrayTimeline *timeline = fray_canvas_get_timeline (canvas);

  return timeline && fray_replay_grid (timeline->replay) && !shows_halves (canvas);
}

FrayScene *
fray_stage_get_board_scene (FrayStage *self)
{
  return shows_board (FRAY_CANVAS (self)) ? get_scene (self) : NULL;
}

double
fray_stage_get_scale (FrayStage *self)
{
  return get_scale (FRAY_CANVAS (self));
}

void
fray_stage_mark (FrayStage *self, const FrayAnswer *answer)
{
  g_autoptr (GPtrArray) options = answer ? fray_answer_list (answer) : g_ptr_array_new ();

  g_hash_table_remove_all (self->marks);
  g_hash_table_remove_all (self->refusals);
  for (guint i = 0; i < options->len; i++) {
    const FrayRunOption *option = options->pdata[i];
    FrayMark mark = fray_answer_place_of (answer, option) > 0 ? FRAY_MARK_PICKED : FRAY_MARK_PICKABLE;

    g_hash_table_insert (self->marks, g_strdup (fray_answer_id_of (answer, option)),
                         GUINT_TO_POINTER (option->refusal ? FRAY_MARK_REFUSED : mark));
    if (option->refusal)
      g_hash_table_insert (self->refusals, g_strdup (fray_answer_id_of (answer, option)),
                           g_strdup (option->refusal));
  }
  if (answer && answer->aiming)
    g_hash_table_insert (self->marks, g_strdup (answer->aiming->subject),
                         GUINT_TO_POINTER (FRAY_MARK_PICKED));
  fray_stage_set_choice (self, answer);
  fray_canvas_refresh (FRAY_CANVAS (self));
}

/* Either of @cr and @regions may be NULL. */
static void
draw_comparison (FrayStage *self, cairo_t *cr, PangoLayout *layout, GArray *regions)
{
  FrayCanvas *canvas = FRAY_CANVAS (self);
  FrayCursor *cursor = fray_canvas_get_cursor (canvas);
  FrayDrawing drawing = { cr,      layout,          fray_theme_palette (),
                          regions, self->portraits, fray_cursor_get_presenting (cursor) };
  FrayBox box = scale_box (fray_canvas_get_box (canvas), 1 / get_scale (canvas));

  fray_comparison_draw (&drawing, fray_canvas_get_timeline (canvas), fray_cursor_get_exact (cursor),
                        box.width, box.height);
}

static gboolean
waits_for_update (FrayCanvas *canvas)
{
  return get_beat (canvas) != fray_cursor_get_position (fray_canvas_get_cursor (canvas));
}

/* It lies over the strip along the top, whose round and actor may be out of date. */
static void
draw_waiting (const FrayBrush *brush)
{
  FrayBox strip = { 0, 0, brush->scene->box.width, FRAY_SCENE_HEAD - 4 };

  fray_paint_fill (brush->cr, strip, 0, fray_color_mix (brush->palette->paper, brush->palette->accent, 0.2));
  fray_paint_text (brush->cr, brush->layout, _ ("Held until update()"), strip,
                   (FrayTextStyle){ 12, brush->palette->ink, TRUE, 0.5 });
}

static void
draw_scene (FrayStage *self, cairo_t *cr, PangoLayout *layout)
{
  FrayCanvas *canvas = FRAY_CANVAS (self);
  FrayCursor *cursor = fray_canvas_get_cursor (canvas);
  FrayBrush brush = { cr, layout, fray_theme_palette (), self->portraits, get_scene (self), self->readings };
  gboolean is_animated = fray_canvas_may_animate (GTK_WIDGET (self)) && !has_pane (canvas, FRAY_PANE_HELD);

  if (brush.scene->board)
    fray_stage_draw_board (self, &brush, is_animated ? cursor : NULL);
  else
    fray_scene_draw (&brush, self->motion, is_animated ? cursor : NULL, self->marks);
  if (waits_for_update (canvas))
    draw_waiting (&brush);
}

static void
fray_stage_draw (FrayCanvas *canvas, cairo_t *cr, PangoLayout *layout)
{
  FrayStage *self = FRAY_STAGE (canvas);

  g_array_set_size (self->readings, 0);
  cairo_save (cr);
  cairo_scale (cr, get_scale (canvas), get_scale (canvas));
  if (shows_halves (canvas))
    draw_comparison (self, cr, layout, NULL);
  else
    draw_scene (self, cr, layout);
  cairo_restore (cr);
}

static void
describe_comparison (FrayStage *self)
{
  FrayCanvas *canvas = FRAY_CANVAS (self);
  g_autoptr (GArray) regions = fray_regions_new ();

  draw_comparison (self, NULL, NULL, regions);
  for (guint i = 0; i < regions->len; i++) {
    const FrayRegion *region = &g_array_index (regions, FrayRegion, i);
    fray_canvas_add_spot (canvas, scale_box (region->box, get_scale (canvas)), NULL, g_strdup (region->text),
                          NULL);
  }
}

static void
fray_stage_describe (FrayCanvas *canvas)
{
  FrayStage *self = FRAY_STAGE (canvas);

  if (shows_halves (canvas)) {
    describe_comparison (self);
    return;
  }
  const FrayScene *scene = get_scene (self);
  if (scene->board)
    fray_stage_add_cell_spots (self);
  for (guint i = 0; i < scene->pieces->len; i++) {
    const FrayPiece *piece = &g_array_index (scene->pieces, FrayPiece, i);
    const char *id = piece->entity && piece->kind <= FRAY_PIECE_CARD ? piece->entity->id : NULL;
    const char *refusal = id ? g_hash_table_lookup (self->refusals, id) : NULL;

    if (piece->kind == FRAY_PIECE_PANEL || piece->kind == FRAY_PIECE_GROUND)
      continue;
    if (piece->kind == FRAY_PIECE_PAWN && !fray_scene_shows_box (scene, piece->box))
      continue;
    g_autofree char *details = fray_scene_detail_piece (scene, piece);
    fray_canvas_add_spot (canvas, scale_box (piece->box, get_scale (canvas)), id,
                          fray_scene_name_piece (scene, piece),
                          refusal ? g_strconcat (refusal, "\n", details, NULL) : g_strdup (details));
  }
  if (waits_for_update (canvas))
    fray_canvas_add_spot (
      canvas, scale_box ((FrayBox){ 0, 0, scene->box.width, FRAY_SCENE_HEAD }, get_scale (canvas)), NULL,
      g_strdup (_ ("Held until update()")), NULL);
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  FrayStage *self = FRAY_STAGE (widget);
  gint64 now = gdk_frame_clock_get_frame_time (clock);
  gboolean moving =
    fray_motion_advance (self->motion, (double) MAX (now - self->last_frame, 0) / G_USEC_PER_SEC);

  self->last_frame = now;
  gtk_widget_queue_draw (widget);
  if (!moving)
    self->tick = 0;
  return moving;
}

static void
fray_stage_resized (FrayCanvas *canvas)
{
  g_clear_pointer (&FRAY_STAGE (canvas)->scene, fray_scene_free);
  FRAY_STAGE (canvas)->camera.wants_center = !FRAY_STAGE (canvas)->camera.is_zoomed;
}

static void
fray_stage_moved (FrayCanvas *canvas)
{
  FrayStage *self = FRAY_STAGE (canvas);
  gboolean animate = fray_canvas_may_animate (GTK_WIDGET (self));

  g_clear_pointer (&self->scene, fray_scene_free);
  fray_canvas_pause_browsing (canvas, shows_board (canvas));
  self->camera.wants_follow = !fray_cursor_is_playing (fray_canvas_get_cursor (canvas));
  if (!fray_canvas_get_timeline (canvas))
    return;
  if (has_pane (canvas, FRAY_PANE_HELD | FRAY_PANE_BEFORE_AFTER)) {
    fray_motion_reset (self->motion);
    return;
  }
  fray_motion_move (self->motion, fray_canvas_get_cursor (canvas), animate);
  if (animate && !self->tick) {
    self->last_frame = g_get_monotonic_time ();
    self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), on_tick, NULL, NULL);
  }
}

static void
fray_stage_replaced (FrayCanvas *canvas)
{
  FrayStage *self = FRAY_STAGE (canvas);

  g_clear_pointer (&self->scene, fray_scene_free);
  g_array_set_size (self->readings, 0);
  fray_motion_reset (self->motion);
  g_hash_table_remove_all (self->portraits);
  fray_stage_check_board (self);
}

static void
fray_stage_played (FrayCanvas *canvas)
{
  if (shows_board (canvas))
    fray_stage_follow_playback (FRAY_STAGE (canvas));
}

void
fray_stage_click_piece (FrayStage *self, const char *id, double x, double y)
{
  FrayCanvas *canvas = FRAY_CANVAS (self);
  const FrayReplay *replay = fray_canvas_get_timeline (canvas)->replay;
  const FrayEntity *entity = fray_replay_target (replay, id);
  const char *reading = fray_replay_health (replay);

  if (id && g_hash_table_contains (self->marks, id)) {
    g_signal_emit (canvas, picked_signal, 0, id);
    return;
  }
  for (guint i = 0; i < self->readings->len; i++) {
    const FrayReading *shown = &g_array_index (self->readings, FrayReading, i);
    FrayBox box = scale_box (fray_box_inset (shown->box, -1), get_scale (canvas));
    if (g_strcmp0 (shown->fighter, id) == 0 && x >= box.x && x < box.x + box.width && y >= box.y &&
        y < box.y + box.height)
      reading = shown->id;
  }
  if (entity && entity->kind == FRAY_ENTITY_FIGHTER && reading)
    fray_cursor_ask_why (fray_canvas_get_cursor (canvas), id, reading);
  else if (!entity && get_scene (self)->beat->kind == FRAY_BEAT_END)
    fray_cursor_ask_why (fray_canvas_get_cursor (canvas), NULL, NULL);
}

/* A press on a map is fray-stage-input.c's, since it may be the start of a drag. */
static void
fray_stage_clicked (FrayCanvas *canvas, const char *id, double x, double y)
{
  FrayStage *self = FRAY_STAGE (canvas);

  if (!shows_board (canvas))
    fray_stage_click_piece (self, id, x, y);
  else if (fray_stage_find_cell (self, x, y) == FRAY_MAP_NO_CELL)
    fray_stage_press_beside_map (self, id, x, y);
}

/* A tooltip would cover the path or the forecast of an option. The strip at the foot says what is there. */
static gboolean
fray_stage_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  FrayStage *self = FRAY_STAGE (widget);

  if (fray_stage_get_option (self, fray_stage_find_cell (self, x, y)))
    return FALSE;
  return GTK_WIDGET_CLASS (fray_stage_parent_class)->query_tooltip (widget, x, y, by_keyboard, tooltip);
}

static void
fray_stage_dispose (GObject *object)
{
  fray_stage_clear_choice (FRAY_STAGE (object));
  G_OBJECT_CLASS (fray_stage_parent_class)->dispose (object);
}

static void
fray_stage_finalize (GObject *object)
{
  FrayStage *self = FRAY_STAGE (object);

  g_clear_pointer (&self->scene, fray_scene_free);
  fray_motion_free (self->motion);
  fray_map_cache_free (self->map_cache);
  g_hash_table_unref (self->portraits);
  g_array_unref (self->readings);
  g_hash_table_unref (self->marks);
  g_hash_table_unref (self->refusals);
  G_OBJECT_CLASS (fray_stage_parent_class)->finalize (object);
}

static void
fray_stage_class_init (FrayStageClass *klass)
{
  FrayCanvasClass *canvas_class = FRAY_CANVAS_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fray_stage_dispose;
  G_OBJECT_CLASS (klass)->finalize = fray_stage_finalize;
  GTK_WIDGET_CLASS (klass)->query_tooltip = fray_stage_query_tooltip;
  canvas_class->draw = fray_stage_draw;
  canvas_class->describe = fray_stage_describe;
  canvas_class->moved = fray_stage_moved;
  canvas_class->played = fray_stage_played;
  canvas_class->replaced = fray_stage_replaced;
  canvas_class->resized = fray_stage_resized;
  canvas_class->clicked = fray_stage_clicked;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_GROUP);
  picked_signal = g_signal_new ("picked", FRAY_TYPE_STAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);
  g_signal_new ("chosen", FRAY_TYPE_STAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
  g_signal_new ("taken-back", FRAY_TYPE_STAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("foreseen", FRAY_TYPE_STAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fray_stage_init (FrayStage *self)
{
  fray_canvas_allow_browsing (FRAY_CANVAS (self));
  fray_stage_init_input (self);
  self->map_cache = fray_map_cache_new ();
  self->motion = fray_motion_new ();
  self->readings = g_array_new (FALSE, FALSE, sizeof (FrayReading));
  self->portraits = fray_portraits_new ();
  self->marks = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->refusals = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}
