/* Draws the visual effects. A burst is drawn about the origin, on a target whose radius is 1, and a blow
 * comes from the left. Every shape has a dark edge, so that it shows on any backdrop. */
#include "draw/stage/fray-visual.h"

#include "draw/paint/fray-glyph.h"
#include "replay/fray-log.h"

#include <math.h>

#define ARC_HEIGHT 28 /* How far a missile rises on its way. */

typedef struct {
  cairo_t *cr;
  const char *glyph;
  FrayColor color;
  double share;  /* Of the time that has passed. */
  double growth; /* The same, but quick at first. */
} Burst;

struct FrayVisual {
  const char *name;
  void (*draw) (const Burst *burst);
  guint32 color;
  const char *glyph; /* The shape of its particles; NULL for round ones. */
  gboolean is_kind;  /* It suits healing. */
};

static void
finish_shape (const Burst *burst, FrayColor color)
{
  FrayColor edge = fray_color_mix (burst->color, (FrayColor){ 0, 0, 0.05, burst->color.alpha }, 0.65);

  fray_paint_color (burst->cr, edge);
  cairo_set_line_width (burst->cr, 0.07);
  cairo_set_line_join (burst->cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke_preserve (burst->cr);
  fray_paint_color (burst->cr, color);
  cairo_fill (burst->cr);
}

static FrayColor
lighten (FrayColor color, double share)
{
  return fray_color_mix (color, (FrayColor){ 1, 1, 0.9, color.alpha }, share);
}

static void
draw_particle (const Burst *burst, double x, double y, double size, guint index)
{
  cairo_t *cr = burst->cr;

  cairo_save (cr);
  cairo_translate (cr, x, y);
  cairo_scale (cr, MAX (size, 0.01), MAX (size, 0.01));
  if (!fray_glyph_trace (cr, burst->glyph, (FrayBox){ -0.5, -0.5, 1, 1 }))
    cairo_arc (cr, 0, 0, 0.36, 0, 2 * G_PI);
  cairo_restore (cr);
  finish_shape (burst, lighten (burst->color, index % 2 ? 0.45 : 0));
}

static void
trace_star (cairo_t *cr, guint points, double outer, double inner)
{
  for (guint i = 0; i < 2 * points; i++) {
    double radius = i % 2 ? inner : outer * (i % 4 ? 0.75 : 1);
    cairo_line_to (cr, radius * sin (0.3 + i * G_PI / points), radius * cos (0.3 + i * G_PI / points));
  }
  cairo_close_path (cr);
}

static void
draw_slash (const Burst *burst)
{
  for (guint i = 0; i < 2; i++) {
    double length = (i ? 1.7 : 2.7) * burst->growth;

    cairo_save (burst->cr);
    cairo_rotate (burst->cr, 0.75);
    cairo_move_to (burst->cr, i ? -0.8 : -1.35, i * 0.4);
    cairo_rel_curve_to (burst->cr, length * 0.3, -0.45, length * 0.7, -0.45, length, 0);
    cairo_rel_curve_to (burst->cr, -length * 0.3, -0.14, -length * 0.7, -0.14, -length, 0);
    cairo_restore (burst->cr);
    finish_shape (burst, burst->color);
  }
}

static void
draw_smash (const Burst *burst)
{
  cairo_translate (burst->cr, -0.45, 0.1);
  trace_star (burst->cr, 8, 0.95 * burst->growth, 0.36 * burst->growth);
  finish_shape (burst, burst->color);
  trace_star (burst->cr, 8, 0.5 * burst->growth, 0.2 * burst->growth);
  fray_paint_color (burst->cr, lighten (burst->color, 0.9));
  cairo_fill (burst->cr);
}

static void
draw_bite (const Burst *burst)
{
  for (int jaw = -1; jaw <= 1; jaw += 2) {
    double gum = jaw * (1.25 - 0.65 * burst->growth);

    cairo_move_to (burst->cr, -0.9, gum);
    for (guint tooth = 0; tooth < 5; tooth++) {
      cairo_line_to (burst->cr, -0.72 + tooth * 0.36, gum - jaw * (tooth % 4 ? 0.28 : 0.5));
      cairo_line_to (burst->cr, -0.54 + tooth * 0.36, gum);
    }
    cairo_curve_to (burst->cr, 0.4, gum + jaw * 0.3, -0.4, gum + jaw * 0.3, -0.9, gum);
    finish_shape (burst, burst->color);
  }
}

/* It points right, with its tip at the origin. */
static void
trace_arrow (cairo_t *cr)
{
  static const double half[][2] = { { 0, 0 },        { -0.36, 0.17 }, { -0.3, 0.04 }, { -1.1, 0.04 },
                                    { -1.22, 0.17 }, { -1.5, 0.17 },  { -1.38, 0 } };

  for (guint i = 0; i < G_N_ELEMENTS (half); i++)
    cairo_line_to (cr, half[i][0], half[i][1]);
  for (guint i = G_N_ELEMENTS (half) - 1; i > 0; i--)
    cairo_line_to (cr, half[i - 1][0], -half[i - 1][1]);
  cairo_close_path (cr);
}

static void
draw_arrow (const Burst *burst)
{
  trace_star (burst->cr, 6, 0.5 * burst->growth, 0.16 * burst->growth);
  finish_shape (burst, lighten (burst->color, 0.8));
  /* It quivers where it has struck. */
  cairo_rotate (burst->cr, 0.3 + 0.15 * sin (burst->share * 30) * (1 - burst->growth));
  trace_arrow (burst->cr);
  finish_shape (burst, burst->color);
}

/* Particles that float up. */
static void
draw_rising (const Burst *burst)
{
  /* Where each starts, and its size. */
  static const double starts[][3] = {
    { -0.8, 0.45, 0.6 }, { 0.8, 0.3, 0.55 }, { -0.4, 0.95, 0.7 }, { 0.5, 0.9, 0.8 }
  };

  for (guint i = 0; i < G_N_ELEMENTS (starts); i++)
    draw_particle (burst, starts[i][0], starts[i][1] - burst->share * (i < 2 ? 1.2 : 0.7),
                   starts[i][2] * (0.3 + 0.7 * burst->growth), i);
}

/* Particles that fly outwards. */
static void
draw_spray (const Burst *burst)
{
  for (guint i = 0; i < 6; i++) {
    double reach = burst->growth * (i % 2 ? 0.85 : 1.05);
    draw_particle (burst, reach * cos (0.4 + i * G_PI / 3), reach * sin (0.4 + i * G_PI / 3),
                   i % 2 ? 0.42 : 0.62, i);
  }
}

static void
draw_blast (const Burst *burst)
{
  Burst smoke = *burst;

  smoke.color = (FrayColor){ 0.55, 0.53, 0.55, burst->color.alpha };
  draw_spray (&smoke);
  draw_smash (burst);
}

/* Particles that circle inwards. */
static void
draw_swirl (const Burst *burst)
{
  for (guint i = 0; i < 8; i++) {
    double angle = i * G_PI_4 + burst->share * 4;
    double reach = 1.3 - 0.7 * burst->share;
    draw_particle (burst, reach * cos (angle), reach * sin (angle), 0.65 - i % 4 * 0.12, i / 4);
  }
}

static void
draw_lightning (const Burst *burst)
{
  static const double corners[][2] = { { -0.15, -1.6 }, { 0.4, -1.6 },    { 0.05, -0.8 }, { 0.42, -0.85 },
                                       { 0.02, -0.05 }, { 0.34, -0.1 },   { -0.3, 1 },    { -0.06, 0.16 },
                                       { -0.4, 0.22 },  { -0.06, -0.56 }, { -0.45, -0.5 } };

  for (guint i = 0; i < G_N_ELEMENTS (corners); i++)
    cairo_line_to (burst->cr, corners[i][0], -1.6 + (corners[i][1] + 1.6) * MIN (burst->share * 8, 1));
  cairo_close_path (burst->cr);
  finish_shape (burst, burst->color);
}

static void
draw_rays (const Burst *burst)
{
  cairo_rotate (burst->cr, burst->share * 0.6);
  for (guint i = 0; i < 10; i++) {
    cairo_rotate (burst->cr, G_PI / 5);
    cairo_move_to (burst->cr, 0.55, 0);
    cairo_line_to (burst->cr, 0.8, 0.09);
    cairo_line_to (burst->cr, 0.8 + burst->growth * (i % 2 ? 0.35 : 0.65), 0);
    cairo_line_to (burst->cr, 0.8, -0.09);
    cairo_close_path (burst->cr);
  }
  finish_shape (burst, burst->color);
}

static void
draw_bubble (const Burst *burst)
{
  cairo_arc (burst->cr, 0, 0, 0.6 + 0.6 * burst->growth, 0, 2 * G_PI);
  finish_shape (burst, fray_color_fade (burst->color, 0.4));
  draw_particle (burst, -0.75, 0.6, 0.8 * burst->growth, 1);
}

static const FrayVisual visuals[] = {
  { "slash", draw_slash, 0xf4f8ff },
  { "smash", draw_smash, 0xffc83d },
  { "bite", draw_bite, 0xfff4e4 },
  { "arrow", draw_arrow, 0xe8c48c },
  { "blast", draw_blast, 0xff8a2a },
  { "fire", draw_rising, 0xff7a1a, "flame" },
  { "ice", draw_spray, 0x9fe3ff, "snowflake" },
  { "lightning", draw_lightning, 0xffec5c },
  { "water", draw_spray, 0x4aa8ff, "drop", TRUE },
  { "poison", draw_rising, 0x9ad42a },
  { "light", draw_rays, 0xffe98a, NULL, TRUE },
  { "shadow", draw_swirl, 0x7d3fc4 },
  { "heal", draw_rising, 0x57e389, "cross", TRUE },
  { "shield", draw_bubble, 0x7cc4ff, "shield", TRUE },
  { "boost", draw_rising, 0xffc83d, "up", TRUE },
};

const FrayVisual *
fray_visual_find (const char *name)
{
  for (guint i = 0; name && i < G_N_ELEMENTS (visuals); i++)
    if (g_str_equal (visuals[i].name, name))
      return &visuals[i];
  return NULL;
}

const FrayVisual *
fray_visual_of_action (const FrayReplay *replay, guint index)
{
  return fray_visual_find (
    fray_value_get_string (fray_replay_used (replay, fray_replay_action (replay, index)), "visual"));
}

const FrayVisual *
fray_visual_of_result (const FrayReplay *replay, guint seq)
{
  const FrayResult *result = fray_replay_result (replay, seq);
  const FrayAction *action = fray_replay_action (replay, result->action);
  const FrayVisual *named = fray_visual_of_action (replay, result->action);

  /* A wrapper, such as the putting on of an effect, is part of the action that holds it. */
  while (!named && !fray_log_heads (action) && action->parent >= 0) {
    named = fray_visual_of_action (replay, (guint) action->parent);
    action = fray_replay_action (replay, (guint) action->parent);
  }
  switch (result->type) {
  case FRAY_RESULT_DAMAGE:
    if (named)
      return named;
    return fray_visual_find (
      g_strcmp0 (fray_value_get_string (action->value, "cue"), "melee") == 0 ? "slash" : "smash");
  case FRAY_RESULT_HEAL:
    return named && named->is_kind ? named : fray_visual_find ("heal");
  case FRAY_RESULT_EFFECT_ADDED:
    return named;
  case FRAY_RESULT_CHANGE: {
    /* What its user loses is only the cost. */
    gboolean is_cost = fray_value_get_number (result->value, "amount", 0) <= 0;
    return named && named->is_kind && !is_cost ? named : NULL;
  }
  default:
    return NULL;
  }
}

/* Moves the origin to where a missile is. */
static void
follow_flight (cairo_t *cr, FrayBox from, FrayBox to, double share)
{
  double x = from.x + from.width / 2, y = from.y + from.height / 2;
  double dx = to.x + to.width / 2 - x, dy = to.y + to.height / 2 - y;
  double size = CLAMP (to.width * 0.4, 14, 30);

  cairo_translate (cr, x + dx * share, y + dy * share - sin (share * G_PI) * ARC_HEIGHT);
  cairo_rotate (cr, atan2 (dy - cos (share * G_PI) * G_PI * ARC_HEIGHT, dx));
  cairo_scale (cr, size, size);
}

void
fray_visual_draw_flight (cairo_t *cr, const FrayVisual *visual, FrayColor color, FrayBox from, FrayBox to,
                         double share)
{
  Burst missile = { cr, NULL, visual ? fray_color_from_hex (visual->color) : color };
  gboolean is_arrow = visual && visual->draw == draw_arrow;

  if (visual && visual->draw == draw_blast)
    missile.color = fray_color_from_hex (0x55555f);
  for (int tail = is_arrow ? 0 : 5; tail >= 0; tail--) {
    cairo_save (cr);
    follow_flight (cr, from, to, MAX (share - tail * 0.035, 0));
    missile.color.alpha = 1 - tail * 0.16;
    if (is_arrow)
      trace_arrow (cr);
    else
      cairo_arc (cr, 0, 0, 0.36 - tail * 0.05, 0, 2 * G_PI);
    finish_shape (&missile, missile.color);
    cairo_restore (cr);
  }
}

void
fray_visual_draw_burst (cairo_t *cr, const FrayVisual *visual, FrayBox on, gboolean from_right, double share)
{
  double radius = CLAMP (on.width / 2, 14, 60);
  Burst burst = { cr, visual->glyph,
                  fray_color_fade (fray_color_from_hex (visual->color), CLAMP ((1 - share) * 3, 0, 1)), share,
                  1 - pow (1 - share, 4) };

  cairo_save (cr);
  cairo_new_path (cr);
  cairo_translate (cr, on.x + on.width / 2, on.y + on.height / 2);
  cairo_scale (cr, from_right ? -radius : radius, radius);
  visual->draw (&burst);
  cairo_restore (cr);
}
