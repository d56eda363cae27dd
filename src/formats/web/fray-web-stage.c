/* The stage at each step, as the window draws it where motion is not wanted. It is laid out twice, for a wide
 * screen and for a phone, and each of those is drawn in both themes. */
#include "draw/debugger/fray-debugger-draw.h"
#include "draw/paint/fray-emblem.h"
#include "draw/stage/fray-scene-draw.h"
#include "formats/web/fray-web-private.h"
#include "replay/fray-replay-board.h"

#include <math.h>

#define LEAST_COMPARISON_WIDTH 560

enum { WIDE, NARROW, N_SHAPES };

typedef struct {
  const FrayWebPage *page;
  FrayBox boxes[N_SHAPES];
  FrayCursor *cursor;
  FrayMotion *motion;
  GHashTable *marks; /* Stays empty, since nothing can be picked. */
  FrayBrush brush;
} Painter;

static void
draw_scene (cairo_t *cr, PangoLayout *layout, gpointer data)
{
  Painter *painter = data;

  painter->brush.cr = cr;
  painter->brush.layout = layout;
  g_array_set_size (painter->brush.readings, 0);
  fray_scene_draw (&painter->brush, painter->motion, NULL, painter->marks);
}

static void
share_portraits (const Painter *painter, const FrayScene *scene)
{
  for (guint i = 0; i < scene->pieces->len; i++) {
    const FrayEntity *entity = g_array_index (scene->pieces, FrayPiece, i).entity;
    if (!entity || entity->kind != FRAY_ENTITY_FIGHTER)
      continue;
    cairo_surface_t *portrait =
      fray_emblem_of_fighter (scene->state, entity, painter->brush.portraits).portrait;
    if (portrait)
      fray_web_canvas_share_image (painter->page->canvas, portrait);
  }
}

/* An unseen box over each piece, whose title is its tooltip and what a screen reader says of it. */
static guint
add_titles (const FrayWebPage *page, const FrayScene *scene)
{
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < scene->pieces->len; i++) {
    const FrayPiece *piece = &g_array_index (scene->pieces, FrayPiece, i);
    if (piece->kind == FRAY_PIECE_GROUND || piece->kind == FRAY_PIECE_PANEL)
      continue;

    g_autofree char *start = g_strdup_printf (
      "<rect role='img' fill='#0000' x='%ld' y='%ld' width='%ld' height='%ld'><title>", lround (piece->box.x),
      lround (piece->box.y), lround (MAX (piece->box.width, 0)), lround (MAX (piece->box.height, 0)));
    g_autofree char *name = fray_scene_name_piece (scene, piece);
    g_autofree char *details = fray_scene_detail_piece (scene, piece);
    g_auto (GStrv) lines = g_strsplit (details ? details : "", "\n", -1);
    guint text = fray_web_page_add_text (page, name);

    fray_web_pieces_append (page->pieces, numbers, start);
    g_array_append_val (numbers, text);
    for (guint k = 0; lines[k]; k++) {
      g_autofree char *line = g_strconcat ("\n", lines[k], NULL);
      text = fray_web_page_add_text (page, line);
      g_array_append_val (numbers, text);
    }
    fray_web_pieces_append (page->pieces, numbers, "</title></rect>");
  }
  return fray_web_pieces_join (page->pieces, numbers);
}

/* For each shape, a list of its picture in each theme and then its titles. */
static FrayValue *
draw_beat (Painter *painter, guint index)
{
  const FrayWebPage *page = painter->page;
  FrayValue *shapes = fray_value_new_list ();

  fray_cursor_seek (painter->cursor, index);
  fray_motion_move (painter->motion, painter->cursor, FALSE);
  for (guint shape = 0; shape < N_SHAPES; shape++) {
    FrayBox box = painter->boxes[shape];
    FrayScene *scene =
      fray_scene_new (page->timeline, index, box, fray_scene_find_near_side (page->timeline->replay));
    FrayValue *pictures = fray_value_append (shapes, fray_value_new_list ());

    share_portraits (painter, scene);
    painter->brush.scene = scene;
    for (int dark = 0; dark < FRAY_WEB_THEMES; dark++) {
      painter->brush.palette = fray_palette_get (dark);
      guint picture = fray_web_canvas_draw (page->canvas, box.width, box.height, draw_scene, painter);
      fray_value_append (pictures, fray_value_new_number (picture));
    }
    fray_value_append (pictures, fray_value_new_number (add_titles (page, scene)));
    fray_scene_free (scene);
  }
  return shapes;
}

typedef struct {
  const FrayTimeline *timeline;
  FrayPosition position;
  FrayBox box;
  double scale;
  FrayDrawing drawing;
} Comparison;

static void
draw_halves (cairo_t *cr, PangoLayout *layout, gpointer data)
{
  Comparison *comparison = data;

  comparison->drawing.cr = cr;
  comparison->drawing.layout = layout;
  cairo_scale (cr, comparison->scale, comparison->scale);
  fray_comparison_draw (&comparison->drawing, comparison->timeline, comparison->position,
                        comparison->box.width / comparison->scale,
                        comparison->box.height / comparison->scale);
}

/* On a phone the scenery gives way, as on a projector, so that the figures keep their size if they can. */
static double
choose_comparison_scale (const FrayReplay *replay, FrayBox box)
{
  FrayBox half = fray_comparison_find_half (box.width, box.height, FALSE);
  double fitting =
    fray_scene_choose_large_scale (replay, (FrayBox){ 0, 0, 2 * half.width, 2 * half.height }) / 2;

  return MIN (MAX (fitting, box.width / LEAST_COMPARISON_WIDTH), 1);
}

/* The same as draw_beat(), for the stage before and after the step at @position. */
static FrayValue *
draw_comparison (const Painter *painter, FrayPosition position)
{
  const FrayWebPage *page = painter->page;
  FrayValue *shapes = fray_value_new_list ();

  for (guint shape = 0; shape < N_SHAPES; shape++) {
    FrayBox box = painter->boxes[shape];
    Comparison comparison = { page->timeline,
                              position,
                              box,
                              choose_comparison_scale (page->timeline->replay, box),
                              { .portraits = painter->brush.portraits, .is_plain = shape == NARROW } };
    FrayValue *pictures = fray_value_append (shapes, fray_value_new_list ());

    for (int dark = 0; dark < FRAY_WEB_THEMES; dark++) {
      comparison.drawing.palette = fray_palette_get (dark);
      guint picture = fray_web_canvas_draw (page->canvas, box.width, box.height, draw_halves, &comparison);
      fray_value_append (pictures, fray_value_new_number (picture));
    }
    fray_value_append (pictures, fray_value_new_number (fray_web_page_add_text (page, "")));
  }
  return shapes;
}

/* The last stop that has been reached at @position and remembers its panes, or NULL. */
static const FrayStop *
find_arranger (const FrayWebPage *page, FrayPosition position)
{
  for (guint i = page->stops->len; i > 0; i--) {
    const FrayStop *stop = &g_array_index (page->stops, FrayStop, i - 1);
    if (stop->panes && fray_position_compare (stop->position, position) <= 0)
      return stop;
  }
  return NULL;
}

static gboolean
compares_at (const FrayStop *stop, FrayPosition position)
{
  if (!stop || !(stop->panes & FRAY_PANE_BEFORE_AFTER) || !stop->may_compare)
    return FALSE;
  /* Where a question is asked, the picture would answer it. */
  return fray_position_compare (stop->end, position) == 0 &&
         (!stop->question || fray_position_compare (stop->position, position) < 0);
}

/* A scene depends on no more of its beat than this. */
static gboolean
have_same_scene (const FrayBeat *a, const FrayBeat *b)
{
  return a->seq == b->seq && a->action == b->action && a->round == b->round && a->question == b->question &&
         (a->kind == FRAY_BEAT_END) == (b->kind == FRAY_BEAT_END);
}

static FrayBox
choose_box (const FrayTimeline *timeline, guint shape)
{
  gboolean is_wide = shape == WIDE;

  if (fray_scene_shows_cards (timeline->replay) || fray_replay_grid (timeline->replay))
    return is_wide ? (FrayBox){ 0, 0, 760, 470 } : (FrayBox){ 0, 0, 480, 520 };
  /* Beside calls the page has less height for it, and a lower stage is then shown larger. */
  if (timeline->detail == FRAY_DETAIL_CALLS)
    return is_wide ? (FrayBox){ 0, 0, 700, 270 } : (FrayBox){ 0, 0, 400, 250 };
  return is_wide ? (FrayBox){ 0, 0, 700, 360 } : (FrayBox){ 0, 0, 420, 470 };
}

void
fray_web_write_stage (const FrayWebPage *page, GString *markup)
{
  static const char *const classes[N_SHAPES] = { "wide", "narrow" };
  g_autoptr (FrayCursor) cursor = fray_cursor_new ();
  g_autoptr (GHashTable) portraits = fray_portraits_new ();
  g_autoptr (GHashTable) marks = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) readings = g_array_new (FALSE, FALSE, sizeof (FrayReading));
  Painter painter = {
    .page = page,
    .boxes = { choose_box (page->timeline, WIDE), choose_box (page->timeline, NARROW) },
    .cursor = cursor,
    .motion = fray_motion_new (),
    .marks = marks,
    .brush = { .portraits = portraits, .readings = readings },
  };
  const FrayBeat *drawn = NULL;
  FrayValue *shapes = NULL;

  fray_cursor_set_timeline (cursor, page->timeline, 0);
  for (guint step = 0; step < page->count && fray_web_page_advance (page); step++) {
    FrayPosition position = fray_web_page_position_of (page, step);
    const FrayStop *stop = find_arranger (page, position);
    gboolean is_held = stop && stop->panes & FRAY_PANE_HELD;
    guint index = is_held ? fray_position_find_updated (page->timeline, position.beat) : position.beat;
    const FrayBeat *beat = fray_timeline_beat (page->timeline, index);

    if (compares_at (stop, position)) {
      fray_value_add (fray_value_at (page->steps, step), "stage", draw_comparison (&painter, position));
      continue;
    }
    shapes = drawn && have_same_scene (drawn, beat) ? fray_value_ref (shapes) : draw_beat (&painter, index);
    fray_value_add (fray_value_at (page->steps, step), "stage", shapes);
    drawn = beat;
  }
  fray_motion_free (painter.motion);
  for (guint shape = 0; shape < N_SHAPES; shape++)
    g_string_append_printf (markup, "<svg class='%s' viewBox='0 0 %ld %ld'></svg>", classes[shape],
                            lround (painter.boxes[shape].width), lround (painter.boxes[shape].height));
}
