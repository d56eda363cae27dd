/* Draws the visible rows of a diagram. Each row has one label, so a label may be wider than its arrow. */
#include "draw/diagram/fray-diagram.h"

#include "draw/paint/fray-emblem.h"

#include <math.h>

#define ROW FRAY_DIAGRAM_ROW_HEIGHT
#define ARROW_Y 21 /* Within a row. */
#define BAR 8      /* An activation's width. */
#define NEST 4     /* How far it stands out from the one that it is in. */
#define MAX_NEST 5
#define LOOP 16
#define TEXT_SIZE 12
#define EMBLEM 20
#define FADED 0.42

typedef struct {
  const FrayDiagram *diagram;
  const FrayTimeline *timeline;
  const FrayDiagramView *view;
  const FrayPalette *palette;
  cairo_t *cr;
  PangoLayout *layout;
  guint first, end;  /* The visible rows. */
  guint current_row; /* Or FRAY_NO_INDEX. */
  double column;     /* The width of one. */
} Painter;

static double
row_top (const Painter *painter, guint row)
{
  return round (FRAY_DIAGRAM_HEAD_HEIGHT + (double) row * ROW - painter->view->top);
}

/* The middle of a lifeline's column; negative if it has none. */
static double
lifeline_x (const Painter *painter, guint lifeline)
{
  const GArray *shown = painter->view->lifelines;

  for (guint i = 0; i < shown->len; i++)
    if (g_array_index (shown, guint, i) == lifeline)
      return round (FRAY_DIAGRAM_GUTTER + (i + 0.5) * painter->column) + 0.5;
  return -1;
}

/* That of a fighter's lifeline, as of the last visible row. Returns FALSE for any other lifeline. */
static gboolean
find_emblem (const Painter *painter, guint lifeline, FrayEmblem *emblem)
{
  const FrayLifeline *line = &g_array_index (painter->timeline->lifelines, FrayLifeline, lifeline);
  const FrayEntity *fighter = fray_replay_target (painter->timeline->replay, line->id);
  guint seq =
    fray_timeline_beat (painter->timeline, fray_diagram_beat_at (painter->diagram, painter->end - 1))->seq;

  if (line->kind != FRAY_LIFELINE_FIGHTER || !fighter || fighter->kind != FRAY_ENTITY_FIGHTER)
    return FALSE;
  *emblem = fray_emblem_of_fighter (fray_state_at (painter->timeline->replay, seq), fighter, NULL);
  return TRUE;
}

static FrayColor
lifeline_color (const Painter *painter, guint lifeline)
{
  const FrayLifeline *line = &g_array_index (painter->timeline->lifelines, FrayLifeline, lifeline);
  FrayEmblem emblem;

  if (find_emblem (painter, lifeline, &emblem))
    return emblem.color;
  if (line->kind == FRAY_LIFELINE_THING)
    return painter->palette->gold;
  if (line->kind == FRAY_LIFELINE_SCREEN || line->kind == FRAY_LIFELINE_STRATEGY)
    return painter->palette->accent;
  return fray_color_mix (painter->palette->paper, painter->palette->ink,
                         fray_palette_strength (painter->palette, 0.6));
}

/* How many of the activations from @opener outwards are on @lifeline. */
static guint
count_bars (const Painter *painter, guint opener, guint lifeline)
{
  guint count = 0;

  for (; opener != FRAY_NO_INDEX; opener = fray_timeline_beat (painter->timeline, opener)->parent)
    count += fray_timeline_beat (painter->timeline, opener)->to == lifeline;
  return MIN (count, MAX_NEST);
}

/* Where an arrow meets @lifeline, on its right or its left, while @opener is the innermost activation. */
static double
edge_x (const Painter *painter, guint opener, guint lifeline, gboolean right)
{
  guint bars = count_bars (painter, opener, lifeline);
  double x = lifeline_x (painter, lifeline);

  if (bars == 0)
    return x;
  return x + (bars - 1) * NEST + (right ? BAR : -BAR) / 2.0;
}

static void
draw_bar (const Painter *painter, guint opener)
{
  const FrayBeat *beat = fray_timeline_beat (painter->timeline, opener);
  gboolean returns = fray_timeline_returns (painter->timeline, opener);
  double top = MAX (row_top (painter, fray_diagram_row_of (painter->diagram, opener)) + ARROW_Y - 1, 0);
  double bottom =
    row_top (painter, fray_diagram_row_of (painter->diagram, beat->end)) + ARROW_Y + (returns ? 2 : 9);
  FrayColor color = lifeline_color (painter, beat->to);

  if (lifeline_x (painter, beat->to) < 0)
    return;
  FrayBox box = { edge_x (painter, opener, beat->to, FALSE) - 0.5, top, BAR + 1,
                  MAX (MIN (bottom, painter->view->height + BAR) - top, BAR) };
  fray_paint_fill (painter->cr, box, 2, fray_color_mix (painter->palette->paper, color, 0.25));
  fray_paint_outline (painter->cr, box, 2, fray_color_mix (painter->palette->paper, color, 0.8), 1);
}

static void
draw_open_bars (const Painter *painter, guint opener)
{
  if (opener == FRAY_NO_INDEX)
    return;
  draw_open_bars (painter, fray_timeline_beat (painter->timeline, opener)->parent);
  draw_bar (painter, opener);
}

static void
draw_bars (const Painter *painter)
{
  draw_open_bars (
    painter,
    fray_timeline_beat (painter->timeline, fray_diagram_beat_at (painter->diagram, painter->first))->parent);
  for (guint row = painter->first; row < painter->end; row++) {
    guint index = fray_diagram_beat_at (painter->diagram, row);
    if (fray_beat_opens (fray_timeline_beat (painter->timeline, index)))
      draw_bar (painter, index);
  }
  /* While a person is waited for, the screen is at work and every call is suspended. */
  for (guint row = painter->first; row < painter->end; row++) {
    const FrayBeat *beat =
      fray_timeline_beat (painter->timeline, fray_diagram_beat_at (painter->diagram, row));
    FrayBox band = { 0, row_top (painter, row) + ARROW_Y, painter->view->width, ROW };
    double x = lifeline_x (painter, FRAY_SCREEN_LIFELINE);

    if (beat->question == FRAY_NO_INDEX)
      continue;
    fray_paint_fill (painter->cr, band, 0, fray_color_fade (painter->palette->paper, 0.8));
    if (x >= 0)
      fray_paint_fill (painter->cr, (FrayBox){ x - BAR / 2.0, band.y, BAR, ROW }, 0,
                       fray_color_mix (painter->palette->paper, painter->palette->accent, 0.4));
  }
}

static FrayColor
beat_color (const Painter *painter, const FrayBeat *beat)
{
  const FrayPalette *palette = painter->palette;

  if (beat->kind == FRAY_BEAT_ROLL)
    return palette->gold;
  if (beat->kind == FRAY_BEAT_FAILURE)
    return palette->bad;
  if (beat->kind >= FRAY_BEAT_ASK)
    return palette->accent;
  if (beat->kind != FRAY_BEAT_RESULT)
    return palette->ink;
  switch (fray_replay_result (painter->timeline->replay, beat->seq)->type) {
  case FRAY_RESULT_DAMAGE:
    return palette->bad;
  case FRAY_RESULT_HEAL:
    return palette->good;
  default:
    return fray_color_mix (palette->ink, fray_color_from_hex (palette->dark ? 0xdc8add : 0x813d9c),
                           palette->high_contrast ? 0.6 : 1);
  }
}

/* A call has a filled head, and anything else an open one. */
static void
draw_arrowhead (cairo_t *cr, double x, double y, double direction, gboolean open)
{
  cairo_set_dash (cr, NULL, 0, 0);
  cairo_move_to (cr, x - 7 * direction, y - 3.5);
  cairo_line_to (cr, x, y);
  cairo_line_to (cr, x - 7 * direction, y + 3.5);
  if (open)
    cairo_stroke (cr);
  else
    cairo_fill (cr);
}

/* The current row's label is never cut short. One that has no room takes the whole width, and as many lines
 * as it needs above the height @bottom. */
static void
draw_whole_label (const Painter *painter, const char *text, double bottom, FrayTextStyle style)
{
  FrayBox box = { FRAY_DIAGRAM_GUTTER, 0, painter->view->width - FRAY_DIAGRAM_GUTTER - 6 };
  int height = 0;

  style.wrap = TRUE;
  pango_layout_set_wrap (painter->layout, PANGO_WRAP_WORD_CHAR);
  fray_paint_measure (painter->layout, text, style, box.width, painter->view->height);
  pango_layout_get_pixel_size (painter->layout, NULL, &height);
  box.height = height + 1;
  box.y = MAX (bottom - box.height, FRAY_DIAGRAM_HEAD_HEIGHT);
  fray_paint_fill (painter->cr, fray_box_inset (box, -1), 3,
                   fray_color_mix (painter->palette->paper, painter->palette->accent, 0.16));
  fray_paint_text (painter->cr, painter->layout, text, box, style);
  pango_layout_set_wrap (painter->layout, PANGO_WRAP_WORD);
}

/* Draws @text from @x, or from further left (as far as @left) where it would pass @right, clear of the lines
 * behind it. */
static void
draw_label (const Painter *painter, guint row, const char *text, double x, double left, double right,
            double y, FrayColor color)
{
  FrayTextStyle style = { TEXT_SIZE, color, row == painter->current_row };
  double room = right - left;
  double width = fray_paint_measure (painter->layout, text, style, room, 0);
  FrayColor behind =
    fray_color_mix (painter->palette->paper, painter->palette->accent, style.bold ? 0.16 : 0);

  if (row == painter->current_row && fray_paint_measure (painter->layout, text, style, G_MAXINT, 0) > room) {
    draw_whole_label (painter, text, row_top (painter, row) + ARROW_Y - 3, style);
    return;
  }
  x = MIN (x, right - width);
  fray_paint_fill (painter->cr, (FrayBox){ x - 2, y, width + 4, 15 }, 3, fray_color_fade (behind, 0.88));
  fray_paint_text (painter->cr, painter->layout, text, (FrayBox){ x, y, room, 15 }, style);
}

/* The loop runs @from its lifeline out to @turn. With no room on the right of it, the label goes on its left.
 */
static void
draw_loop_label (const Painter *painter, guint row, const char *label, double from, double turn, double y,
                 FrayColor color)
{
  const FrayBeat *beat = fray_timeline_beat (painter->timeline, fray_diagram_beat_at (painter->diagram, row));
  double width =
    fray_paint_measure (painter->layout, label, (FrayTextStyle){ TEXT_SIZE, color, TRUE }, G_MAXINT, 0);
  double left = turn + 5, right = painter->view->width - 4;

  if (turn + width + 9 > painter->view->width && from > painter->view->width / 2) {
    left = FRAY_DIAGRAM_GUTTER + 2;
    right = lifeline_x (painter, beat->from) - 10;
  }
  draw_label (painter, row, label, turn + 5, left, right, y, color);
}

static void
draw_arrow (const Painter *painter, guint row, guint index, const char *label, FrayColor color)
{
  static const double dashes[] = { 4, 3 };
  cairo_t *cr = painter->cr;
  const FrayBeat *beat = fray_timeline_beat (painter->timeline, index);
  gboolean returns = beat->kind == FRAY_BEAT_RETURN || beat->kind == FRAY_BEAT_ASK;
  gboolean is_call = fray_beat_opens (beat) || beat->kind >= FRAY_BEAT_UPDATE;
  gboolean loops = beat->from == beat->to;
  gboolean rightwards = lifeline_x (painter, beat->to) > lifeline_x (painter, beat->from);
  guint inside = fray_beat_opens (beat) ? index : beat->parent;
  double y = row_top (painter, row) + ARROW_Y + 0.5;

  if (beat->kind == FRAY_BEAT_RETURN)
    inside = fray_timeline_beat (painter->timeline, beat->parent)->parent;
  double from = edge_x (painter, beat->parent, beat->from, rightwards || loops);
  double to = edge_x (painter, inside, beat->to, !rightwards);
  double turn = MAX (from, to) + LOOP;
  double direction = rightwards ? 1 : -1;

  fray_paint_color (cr, color);
  cairo_set_line_width (cr, row == painter->current_row ? 2 : 1);
  cairo_set_dash (cr, dashes, returns ? 2 : 0, 0);
  if (loops) {
    cairo_move_to (cr, from, y - 11);
    cairo_line_to (cr, turn, y - 11);
    cairo_line_to (cr, turn, y);
  } else {
    cairo_move_to (cr, from, y);
  }
  cairo_line_to (cr, to - 2 * direction, y);
  cairo_stroke (cr);
  draw_arrowhead (cr, to, y, direction, !is_call);
  if (loops)
    draw_loop_label (painter, row, label, from, turn, y - 13.5, color);
  else
    draw_label (painter, row, label, MIN (from, to) + 9, FRAY_DIAGRAM_GUTTER + 2, painter->view->width - 4,
                y - 18.5, color);
}

static void
draw_divider (const Painter *painter, guint row, const FrayBeat *beat, const char *label, FrayColor color)
{
  gboolean is_minor = beat->kind == FRAY_BEAT_PHASE;
  FrayTextStyle style = { TEXT_SIZE, color, !is_minor, 0.5 };
  double room = painter->view->width - 2 * FRAY_DIAGRAM_GUTTER;
  double width = fray_paint_measure (painter->layout, label, style, room - 20, 0) + 22;
  FrayBox pill = { round ((painter->view->width - width) / 2), row_top (painter, row) + 4, width, ROW - 8 };

  if (row == painter->current_row &&
      fray_paint_measure (painter->layout, label, style, G_MAXINT, 0) > room - 20) {
    draw_whole_label (painter, label, row_top (painter, row) + ROW - 3, style);
    return;
  }
  fray_paint_fill (painter->cr, (FrayBox){ 0, pill.y + pill.height / 2, painter->view->width, 1 }, 0,
                   fray_color_fade (color, is_minor ? 0.12 : 0.35));
  fray_paint_fill (painter->cr, pill, ROW,
                   fray_color_mix (painter->palette->paper, color, is_minor ? 0.04 : 0.12));
  fray_paint_text (painter->cr, painter->layout, label, pill, style);
}

static void
draw_fold_mark (const Painter *painter, guint row, gboolean folded)
{
  cairo_t *cr = painter->cr;

  cairo_save (cr);
  cairo_translate (cr, FRAY_DIAGRAM_GUTTER / 2.0 + 1, row_top (painter, row) + ROW / 2.0);
  cairo_rotate (cr, folded ? 0 : G_PI_2);
  cairo_move_to (cr, -2, -4);
  cairo_line_to (cr, 2, 0);
  cairo_line_to (cr, -2, 4);
  fray_paint_color (cr, fray_color_fade (painter->palette->ink,
                                         fray_palette_strength (painter->palette, folded ? 0.8 : 0.25)));
  cairo_set_line_width (cr, 1.6);
  cairo_stroke (cr);
  cairo_restore (cr);
}

static void
draw_row (const Painter *painter, guint row)
{
  guint index = fray_diagram_beat_at (painter->diagram, row);
  const FrayBeat *beat = fray_timeline_beat (painter->timeline, index);
  g_autofree char *label = fray_diagram_label (painter->diagram, row);
  FrayColor color = beat_color (painter, beat);

  if (row > painter->current_row)
    color = fray_color_mix (painter->palette->paper, color, fray_palette_strength (painter->palette, FADED));
  if (fray_beat_is_divider (beat))
    draw_divider (painter, row, beat, label, color);
  else
    draw_arrow (painter, row, index, label, color);
  if (painter->current_row != FRAY_NO_INDEX && fray_diagram_can_fold (painter->diagram, index))
    draw_fold_mark (painter, row, fray_diagram_is_folded (painter->diagram, index));
}

static void
draw_heads (const Painter *painter)
{
  const FrayPalette *palette = painter->palette;
  const GArray *shown = painter->view->lifelines;

  fray_paint_fill (painter->cr, (FrayBox){ 0, 0, painter->view->width, FRAY_DIAGRAM_HEAD_HEIGHT }, 0,
                   palette->paper);
  for (guint i = 0; i < shown->len; i++) {
    guint lifeline = g_array_index (shown, guint, i);
    g_autofree char *name = fray_timeline_lifeline_name (
      painter->timeline, lifeline, fray_diagram_beat_at (painter->diagram, painter->end - 1));
    FrayTextStyle style = { TEXT_SIZE, palette->ink, TRUE, 0.5 };
    double width = fray_paint_measure (painter->layout, name, style, G_MAXINT, 0);
    FrayColor color = lifeline_color (painter, lifeline);

    /* The name comes first, so a narrow column has no emblem. */
    FrayEmblem emblem;
    gboolean has_emblem = width + EMBLEM + 12 <= painter->column && find_emblem (painter, lifeline, &emblem);

    if (width > painter->column - 7)
      style = (FrayTextStyle){ TEXT_SIZE - 2, palette->ink, FALSE, 0.5, strchr (name, ' ') != NULL };
    width = MIN (width + (has_emblem ? EMBLEM + 14 : 18), painter->column - 3);
    FrayBox box = { round (lifeline_x (painter, lifeline) - width / 2), 5, round (width),
                    FRAY_DIAGRAM_HEAD_HEIGHT - 9 };
    fray_paint_fill (painter->cr, box, 7, fray_color_mix (palette->paper, color, 0.2));
    fray_paint_outline (painter->cr, box, 7, fray_color_fade (color, 0.8), 1);
    if (has_emblem) {
      fray_emblem_draw (painter->cr, NULL, &emblem, (FrayBox){ box.x + 4, box.y + 4.5, EMBLEM, EMBLEM });
      box = (FrayBox){ box.x + EMBLEM + 4, box.y, box.width - EMBLEM - 5, box.height };
    }
    fray_paint_text (painter->cr, painter->layout, name, fray_box_inset (box, 1), style);
  }
}

void
fray_diagram_draw (const FrayDiagram *diagram, const FrayDiagramView *view, cairo_t *cr, PangoLayout *layout)
{
  guint rows = fray_diagram_count_rows (diagram);
  Painter painter = { diagram, fray_diagram_get_timeline (diagram), view, view->palette, cr, layout };

  painter.first = MIN ((guint) (view->top / ROW), rows - 1);
  painter.end = CLAMP ((guint) ceil ((view->top + MAX (view->height - FRAY_DIAGRAM_HEAD_HEIGHT, 0)) / ROW),
                       painter.first + 1, rows);
  painter.current_row = FRAY_NO_INDEX;
  if (view->current != FRAY_NO_INDEX)
    painter.current_row = fray_diagram_row_of (diagram, view->current);
  if (view->hides_future && painter.current_row < painter.end)
    painter.end = MAX (painter.current_row, painter.first) + 1;
  painter.column = (view->width - view->spare - FRAY_DIAGRAM_GUTTER) / view->lifelines->len;

  cairo_save (cr);
  cairo_rectangle (cr, 0, 0, view->width, view->height);
  cairo_clip (cr);
  fray_paint_color (cr, view->palette->paper);
  cairo_paint (cr);
  for (guint i = 0; i < view->lifelines->len; i++) {
    guint lifeline = g_array_index (view->lifelines, guint, i);
    fray_paint_fill (
      cr, (FrayBox){ lifeline_x (&painter, lifeline) - 0.5, 0, 1, view->height }, 0,
      fray_color_fade (lifeline_color (&painter, lifeline), fray_palette_strength (view->palette, 0.4)));
  }
  draw_bars (&painter);
  if (view->hides_future)
    fray_paint_fill (cr, (FrayBox){ 0, row_top (&painter, painter.end) + 2, view->width, view->height }, 0,
                     view->palette->paper);
  for (guint row = MAX (painter.first, view->selected_first); row < MIN (painter.end, view->selected_end);
       row++)
    fray_paint_fill (cr, (FrayBox){ 2, row_top (&painter, row), view->width - 4, ROW }, 0,
                     fray_color_fade (view->palette->accent, 0.09));
  if (painter.current_row >= painter.first && painter.current_row < painter.end)
    fray_paint_fill (cr, (FrayBox){ 2, row_top (&painter, painter.current_row), view->width - 4, ROW }, 6,
                     fray_color_fade (view->palette->accent, 0.16));
  for (guint row = painter.first; row < painter.end; row++)
    draw_row (&painter, row);
  draw_heads (&painter);
  cairo_restore (cr);
}
