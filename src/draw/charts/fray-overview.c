/* The strip behind the scrubber. It is drawn from samples, so a long battle costs no more than a short one.
 */
#include "draw/charts/fray-overview.h"

#include "debug/fray-bookmarks.h"
#include "replay/fray-words.h"

#include <math.h>

#define SAMPLES 160
#define MAX_SIDES 8
#define MAX_FIGHTERS 128
#define MAX_FALLS 200
#define BAND 13 /* The height of the strip of phases. */
#define FOOT 12 /* And of the strip of round numbers. */
#define TEXT_SIZE 9
/* In a presentation the round numbers are this large, and the phases give up their names to make room. */
#define LARGE_TEXT_SIZE 20
#define THIN_BAND 4
#define MAX_PHASE_KINDS 32
#define MARGIN 2 /* Half the width of the scrubber's handle. */

struct FrayOverview {
  const FrayTimeline *timeline;
  double health[MAX_SIDES][SAMPLES]; /* As a share of the most that the side ever has. */
  FrayColor colors[MAX_SIDES];
  guint sides;
  guint falls[MAX_FALLS]; /* Beats. */
  guint n_falls;
  GPtrArray *phases; /* The ids of the kinds of phase, as they come: each has its colour. */
};

static guint
sampled_beat (const FrayTimeline *timeline, guint sample)
{
  return (guint) ((guint64) sample * (timeline->beats->len - 1) / (SAMPLES - 1));
}

/* The `phase` result of the innermost that is open at a beat, or NULL. */
static FrayValue *
phase_at (const FrayTimeline *timeline, guint beat)
{
  FrayValue *open =
    fray_state_get (fray_state_at (timeline->replay, fray_timeline_beat (timeline, beat)->seq),
                    fray_replay_target (timeline->replay, "battle"), FRAY_ASPECT_PHASES);
  return fray_value_at (open, fray_value_length (open) - 1);
}

static void
sample_health (FrayOverview *self)
{
  const FrayTimeline *timeline = self->timeline;
  const FrayReplay *replay = timeline->replay;
  const GPtrArray *fighters = fray_replay_entities (replay, FRAY_ENTITY_FIGHTER);
  double most[MAX_SIDES] = { 0 };

  self->sides = MIN (fray_replay_entities (replay, FRAY_ENTITY_SIDE)->len, MAX_SIDES);
  for (guint i = MIN (fighters->len, MAX_FIGHTERS); i > 0; i--) {
    const FrayEntity *fighter = fighters->pdata[i - 1];
    const FrayTrack *track = fray_track_find (fighter->stats, fray_replay_health (replay));
    guint side = fighter->owner->index;

    for (guint at = 0; side < self->sides && at < SAMPLES; at++) {
      FrayState state =
        fray_state_at (replay, fray_timeline_beat (timeline, sampled_beat (timeline, at))->seq);
      self->health[side][at] += MAX (fray_value_number (fray_state_read (state, track, NULL), 0), 0);
      most[side] = MAX (most[side], self->health[side][at]);
    }
    if (side < self->sides)
      self->colors[side] = fighters->len > 2 ? fray_color_nth (side)
                                             : fray_color_of_fighter (fray_state_at (replay, 0), fighter);
  }
  for (guint side = 0; side < self->sides; side++)
    for (guint at = 0; at < SAMPLES; at++)
      self->health[side][at] =
        most[side] > 0 && isfinite (most[side]) ? self->health[side][at] / most[side] : 0;
}

static void
list_falls (FrayOverview *self)
{
  const FrayTimeline *timeline = self->timeline;

  for (guint i = 0; i < timeline->segments->len && self->n_falls < MAX_FALLS; i++)
    if (g_array_index (timeline->segments, FraySegment, i).kind == FRAY_SEGMENT_FALL)
      self->falls[self->n_falls++] = g_array_index (timeline->segments, FraySegment, i).last;
}

static void
list_phases (FrayOverview *self)
{
  const FrayReplay *replay = self->timeline->replay;

  for (guint seq = 1; seq <= replay->results->len && self->phases->len < MAX_PHASE_KINDS; seq++) {
    const FrayResult *result = fray_replay_result (replay, seq);
    const char *id =
      result->type == FRAY_RESULT_PHASE ? fray_value_get_string (result->value, "phase") : NULL;
    if (id && !g_ptr_array_find_with_equal_func (self->phases, id, g_str_equal, NULL))
      g_ptr_array_add (self->phases, (gpointer) id);
  }
}

FrayOverview *
fray_overview_new (const FrayTimeline *timeline)
{
  FrayOverview *self = g_new0 (FrayOverview, 1);

  self->timeline = timeline;
  self->phases = g_ptr_array_new ();
  sample_health (self);
  list_falls (self);
  list_phases (self);
  return self;
}

void
fray_overview_free (FrayOverview *self)
{
  g_ptr_array_unref (self->phases);
  g_free (self);
}

static double
beat_x (const FrayTimeline *timeline, FrayBox box, guint beat)
{
  return MARGIN + (box.width - 2 * MARGIN) * beat / (timeline->beats->len - 1);
}

static void
draw_rounds (cairo_t *cr, PangoLayout *layout, const FrayPalette *palette, const FrayTimeline *timeline,
             FrayBox box, double size)
{
  guint last = fray_timeline_beat (timeline, timeline->beats->len - 1)->round;
  guint stride = 1;
  double free_from = 0;
  FrayTextStyle style = { size, fray_color_fade (palette->ink, fray_palette_strength (palette, 0.75)) };

  /* Every round is numbered if there is room, or else every 5th, 10th, 50th and so on. */
  for (guint i = 0; last > stride * box.width / (2 * size + 6) && stride <= last / 2; i++)
    stride *= i % 2 ? 2 : 5;
  for (guint round = stride; round <= last; round += stride) {
    double x = floor (beat_x (timeline, box, fray_timeline_find_round (timeline, round)));
    g_autofree char *number = g_strdup_printf ("%u", round);

    fray_paint_fill (cr, (FrayBox){ x, 0, 1, box.height }, 0,
                     fray_color_fade (palette->ink, fray_palette_strength (palette, 0.14)));
    if (x >= free_from && x + 7 + fray_paint_measure (layout, number, style, G_MAXINT, 0) <= box.width)
      free_from = x + 5 +
                  fray_paint_text (cr, layout, number,
                                   (FrayBox){ x + 4, box.height - size - 4, 7 * size, size + 3 }, style);
  }
}

static void
draw_phase (const FrayOverview *self, cairo_t *cr, PangoLayout *layout, const FrayPalette *palette,
            FrayValue *phase, FrayBox box)
{
  const FrayReplay *replay = self->timeline->replay;
  FrayTextStyle style = { TEXT_SIZE, palette->ink };
  guint kind = 0;

  g_ptr_array_find_with_equal_func (self->phases, fray_value_get_string (phase, "phase"), g_str_equal, &kind);
  fray_paint_fill (cr, (FrayBox){ box.x, box.y, MAX (box.width - 1, 1), box.height }, 0,
                   fray_color_mix (palette->paper, fray_color_nth (kind + 2), 0.3));
  if (box.width < 20 || box.height < BAND)
    return;
  g_autofree char *name = fray_words_phase (fray_state_at (replay, 0), phase);
  if (fray_paint_measure (layout, name, style, G_MAXINT, 0) <= box.width - 4)
    fray_paint_text (cr, layout, name, (FrayBox){ box.x + 2, box.y, box.width, box.height }, style);
}

/* One sample for each pixel, so that the cost does not grow with the battle. */
static void
draw_phases (const FrayOverview *self, cairo_t *cr, PangoLayout *layout, const FrayPalette *palette,
             const FrayTimeline *timeline, FrayBox box)
{
  int width = (int) box.width - 2 * MARGIN;
  int start = 0;
  FrayValue *open = NULL;

  for (int x = 0; x <= width; x++) {
    FrayValue *phase =
      x < width ? phase_at (timeline, (guint) ((guint64) x * (timeline->beats->len - 1) / width)) : NULL;
    if (phase == open)
      continue;
    if (open)
      draw_phase (self, cr, layout, palette, open, (FrayBox){ MARGIN + start, 0, x - start, box.height });
    open = phase;
    start = x;
  }
}

/* Each side has a line of its own kind, and each fall a dot below them. */
static void
draw_health (const FrayOverview *self, cairo_t *cr, const FrayPalette *palette, const FrayTimeline *timeline,
             FrayBox box)
{
  static const double dashes[MAX_SIDES][4] = { { 1, 0, 1, 0 }, { 6, 3, 6, 3 },   { 2, 2, 2, 2 },
                                               { 8, 2, 2, 2 }, { 14, 3, 14, 3 }, { 2, 2, 2, 6 },
                                               { 4, 6, 4, 6 }, { 14, 2, 4, 2 } };
  double base = box.y + box.height;

  cairo_set_line_width (cr, palette->high_contrast ? 2 : 1.6);
  for (guint side = 0; side < self->sides; side++) {
    for (guint at = 0; at < SAMPLES; at++)
      cairo_line_to (cr, beat_x (timeline, box, sampled_beat (timeline, at)),
                     base - self->health[side][at] * (box.height - side % 2 * 2));
    cairo_set_dash (cr, dashes[side], side > 0 ? 4 : 0, 0);
    fray_paint_color (cr,
                      fray_color_mix (self->colors[side], palette->ink, palette->high_contrast ? 0.3 : 0));
    cairo_stroke (cr);
  }
  cairo_set_dash (cr, NULL, 0, 0);
  for (guint i = 0; i < self->n_falls; i++)
    fray_paint_fill (cr, (FrayBox){ beat_x (timeline, box, self->falls[i]) - 3, base - 4, 6, 6 }, 3,
                     palette->bad);
}

void
fray_overview_draw (const FrayOverview *self, FrayCursor *cursor, cairo_t *cr, PangoLayout *layout,
                    const FrayPalette *palette, FrayBox box)
{
  const FrayTimeline *timeline = self->timeline;
  double now = beat_x (timeline, box, fray_cursor_get_position (cursor));
  gboolean is_large = fray_cursor_get_presenting (cursor);
  double band = 0, foot = is_large ? LARGE_TEXT_SIZE - 2 : FOOT;

  fray_paint_round (cr, box, 6);
  cairo_clip (cr);
  fray_paint_fill (cr, box, 0, palette->paper);
  fray_paint_fill (cr, (FrayBox){ 0, 0, now, box.height }, 0, fray_color_fade (palette->accent, 0.1));
  draw_rounds (cr, layout, palette, timeline, box, is_large ? LARGE_TEXT_SIZE : TEXT_SIZE);
  if (self->phases->len > 0) {
    band = is_large ? THIN_BAND : BAND;
    draw_phases (self, cr, layout, palette, timeline, (FrayBox){ 0, 0, box.width, band });
  }
  draw_health (self, cr, palette, timeline,
               (FrayBox){ 0, band + 3, box.width, box.height - band - foot - 5 });
  if (fray_cursor_hides_future (cursor))
    fray_paint_fill (cr, (FrayBox){ now, 0, box.width, box.height }, 0, palette->paper);
  FRAY_VALUE_EACH (bookmark, fray_cursor_get_bookmarks (cursor))
    if (bookmark_index < FRAY_MAX_BOOKMARKS)
      fray_paint_fill (
        cr, (FrayBox){ beat_x (timeline, box, fray_bookmark_find (timeline, bookmark)) - 3, -3, 6, 12 }, 3,
        palette->gold);
  fray_paint_outline (cr, box, 6, fray_color_fade (palette->ink, fray_palette_strength (palette, 0.15)), 1);
}
