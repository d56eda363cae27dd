/* Works out a fighter's emblem, and draws it. */
#include "draw/paint/fray-emblem.h"

#include "draw/paint/fray-glyph.h"
#include "draw/paint/fray-image.h"
#include "replay/fray-replay-board.h"

#include <math.h>

#define PORTRAIT_SIDE 512
#define BRIGHTEST_FIELD 0.52 /* On a brighter one, a white glyph would not read. */
#define SMALL_SIDE 32        /* An emblem up to this size has no ornament. */

typedef enum { FRAME_CIRCLE, FRAME_SHIELD, FRAME_HEXAGON, FRAME_SQUARE, N_FRAMES } Frame;

static const FrayColor white = { 1, 1, 1, 1 };
static const FrayColor black = { 0.04, 0.04, 0.08, 1 };

GHashTable *
fray_portraits_new (void)
{
  return g_hash_table_new_full (NULL, NULL, (GDestroyNotify) fray_value_unref,
                                (GDestroyNotify) cairo_surface_destroy);
}

/* A pixel as cairo has it. */
static guint32
premultiply (const guint8 *rgba)
{
  guint32 alpha = rgba[3];
  guint32 red = rgba[0] * alpha / 255, green = rgba[1] * alpha / 255, blue = rgba[2] * alpha / 255;

  return alpha << 24 | red << 16 | green << 8 | blue;
}

cairo_surface_t *
fray_portrait_surface_new (const char *uri)
{
  g_autoptr (GdkPixbuf) pixbuf = fray_portrait_decode (uri, PORTRAIT_SIDE);

  if (!pixbuf)
    return NULL;

  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, gdk_pixbuf_get_width (pixbuf),
                                                         gdk_pixbuf_get_height (pixbuf));
  g_autoptr (GdkPixbuf) rgba = gdk_pixbuf_add_alpha (pixbuf, FALSE, 0, 0, 0);
  for (gsize y = 0; y < (gsize) cairo_image_surface_get_height (surface); y++) {
    const guint8 *from = gdk_pixbuf_read_pixels (rgba) + y * gdk_pixbuf_get_rowstride (rgba);
    guint32 *to =
      (guint32 *) (cairo_image_surface_get_data (surface) + y * cairo_image_surface_get_stride (surface));
    for (int x = 0; x < gdk_pixbuf_get_width (rgba); x++, from += 4)
      to[x] = premultiply (from);
  }
  cairo_surface_mark_dirty (surface);
  return surface;
}

static cairo_surface_t *
find_portrait (GHashTable *portraits, FrayValue *uri)
{
  if (!portraits || !fray_value_string (uri))
    return NULL;
  if (!g_hash_table_contains (portraits, uri))
    g_hash_table_insert (portraits, fray_value_ref (uri),
                         fray_portrait_surface_new (fray_value_string (uri)));
  return g_hash_table_lookup (portraits, uri);
}

/* The glyph that @row names, or NULL if it names none that Fray has. */
static const char *
named_glyph (const FrayValue *row)
{
  const char *name = fray_value_get_string (row, "emblem");

  return fray_glyph_exists (name) ? name : NULL;
}

FrayEmblem
fray_emblem_of_row (const FrayValue *fighter)
{
  FrayEmblem emblem = {
    .glyph = named_glyph (fighter),
    .color = fray_color_parse (fray_value_get_string (fighter, "color"), fray_color_from_hex (0x66708a)),
    .team = FRAY_NO_TEAM,
    .is_boss = fray_value_get_bool (fighter, "boss"),
  };

  if (!emblem.glyph)
    emblem.glyph = fray_glyph_guess (fray_value_get_string (fighter, "id"),
                                     fray_value_text (fray_value_get (fighter, "name"), "en"));
  return emblem;
}

/* "Rat 2" is tagged "2". With @wants_initial, "Ada" is tagged "A". */
static void
set_tag (FrayEmblem *emblem, const char *name, gboolean wants_initial)
{
  const char *number = name + strlen (name);

  while (number > name && g_ascii_isdigit (number[-1]))
    number--;
  if (*number && strlen (number) <= 2)
    g_strlcpy (emblem->tag, number, sizeof emblem->tag);
  else if (wants_initial)
    g_utf8_strncpy (emblem->tag, name, 1);
}

FrayEmblem
fray_emblem_of_fighter (FrayState state, const FrayEntity *fighter, GHashTable *portraits)
{
  state.seq = MAX (state.seq, fighter->born);

  FrayValue *look = fray_state_get (state, fighter, FRAY_ASPECT_LOOK);
  const char *name = fray_value_string (fray_state_get (state, fighter, FRAY_ASPECT_NAME));
  const char *template = fray_value_get_string (look, "template");
  FrayValue *row = fray_replay_look_up (state.replay, "fighters", template);
  FrayEmblem emblem = {
    .glyph = named_glyph (look) ? named_glyph (look) : named_glyph (row),
    .portrait = find_portrait (portraits, fray_value_get (look, "portrait")),
    .color = fray_color_of_fighter (state, fighter),
    .team = fray_team_of (state, fighter),
    .is_boss = fray_value_get_bool (look, "boss"),
  };
  gboolean has_own_name = row && g_strcmp0 (name, fray_value_name (row)) != 0;

  /* On a map the teams mingle, and must be told apart at a glance. */
  if (fray_replay_grid (state.replay) && emblem.team != FRAY_NO_TEAM)
    emblem.color = fray_team_color (emblem.team);
  set_tag (&emblem, name ? name : "", !emblem.portrait && (has_own_name || !emblem.glyph));
  if (!emblem.glyph)
    emblem.glyph =
      fray_glyph_guess (template, fray_value_text (fray_value_get (row ? row : look, "name"), "en"));
  return emblem;
}

int
fray_team_of (FrayState state, const FrayEntity *fighter)
{
  FRAY_VALUE_EACH (stat, fray_value_get (fray_value_get (state.replay->root, "glossary"), "stats")) {
    if (!fray_value_get_bool (stat, "team"))
      continue;
    const char *own =
      fray_value_string (fray_state_stat (state, fighter, fray_value_get_string (stat, "id")));
    FrayValue *teams = fray_replay_look_up (state.replay, "choices", fray_value_get_string (stat, "choice"));

    FRAY_VALUE_EACH (team, own ? fray_value_get (teams, "values") : NULL)
      if (g_strcmp0 (fray_value_get_string (team, "id"), own) == 0)
        return (int) team_index;
    if (teams)
      return FRAY_NO_TEAM;
  }
  return (int) fighter->owner->index;
}

FrayColor
fray_team_color (int team)
{
  /* Their number and that of the frames share no factor, so twenty teams all differ. */
  static const guint32 colors[] = { 0x2f7fe8, 0xe0352f, 0x2aa865, 0xa052c9, 0xe58a0a };

  return fray_color_from_hex (team == FRAY_NO_TEAM ? 0x7d8190 : colors[(guint) team % G_N_ELEMENTS (colors)]);
}

/* All shapes lie within the square from (-1, -1) to (1, 1). Every second corner is at @inner_radius. */
static void
trace_polygon (cairo_t *cr, guint corners, double rotation, double inner_radius)
{
  for (guint i = 0; i < corners; i++) {
    double radius = i % 2 ? inner_radius : 1;
    double angle = rotation + i * 2 * G_PI / corners;

    cairo_line_to (cr, radius * sin (angle), -radius * cos (angle));
  }
  cairo_close_path (cr);
}

static void
trace_frame (cairo_t *cr, Frame frame)
{
  cairo_new_path (cr);
  switch (frame) {
  case FRAME_SHIELD:
    cairo_move_to (cr, -0.93, -0.95);
    cairo_line_to (cr, 0.93, -0.95);
    cairo_curve_to (cr, 1.02, 0.3, 0.7, 0.74, 0, 1.04);
    cairo_curve_to (cr, -0.7, 0.74, -1.02, 0.3, -0.93, -0.95);
    cairo_close_path (cr);
    break;
  case FRAME_HEXAGON:
    cairo_save (cr);
    cairo_scale (cr, 1.08, 1.04);
    trace_polygon (cr, 6, 0, 1);
    cairo_restore (cr);
    break;
  case FRAME_SQUARE:
    fray_paint_round (cr, (FrayBox){ -0.92, -0.92, 1.84, 1.84 }, 0.2);
    break;
  default:
    cairo_arc (cr, 0, 0, 1, 0, 2 * G_PI);
  }
}

/* Fills the frame, and then moves in by @thickness, so that what is filled next leaves a ring of it. */
static void
fill_ring (cairo_t *cr, Frame frame, FrayColor color, double thickness)
{
  trace_frame (cr, frame);
  fray_paint_color (cr, color);
  cairo_fill (cr);
  cairo_scale (cr, 1 - thickness, 1 - thickness);
}

/* A small one is flat. Shading would be half of its cost, and a map has many. */
static void
fill_field (cairo_t *cr, Frame frame, FrayColor color, gboolean is_small)
{
  double brightness = 0.3 * color.red + 0.59 * color.green + 0.11 * color.blue;
  FrayColor field = fray_color_mix (color, black, 1 - BRIGHTEST_FIELD / MAX (brightness, BRIGHTEST_FIELD));
  FrayColor light = fray_color_mix (field, white, 0.14);
  FrayColor dark = fray_color_mix (field, black, 0.42);

  if (is_small) {
    fill_ring (cr, frame, fray_color_mix (light, dark, 0.5), 0);
    return;
  }
  cairo_pattern_t *shade = cairo_pattern_create_linear (0, -1, 0, 1);
  cairo_pattern_add_color_stop_rgb (shade, 0, light.red, light.green, light.blue);
  cairo_pattern_add_color_stop_rgb (shade, 1, dark.red, dark.green, dark.blue);
  cairo_set_source (cr, shade);
  trace_frame (cr, frame);
  cairo_fill (cr);
  cairo_pattern_destroy (shade);
}

static void
paint_portrait (cairo_t *cr, cairo_surface_t *portrait)
{
  int width = cairo_image_surface_get_width (portrait);
  int height = cairo_image_surface_get_height (portrait);

  cairo_scale (cr, 2.0 / MIN (width, height), 2.0 / MIN (width, height));
  cairo_set_source_surface (cr, portrait, -width / 2.0, -height / 2.0);
  cairo_paint (cr);
}

static void
draw_glyph (cairo_t *cr, const FrayEmblem *emblem, Frame frame, gboolean is_small)
{
  double side = is_small ? 1.56 : 1.44;
  /* A shield is widest above its middle. */
  FrayBox box = { -side / 2, -side / 2 - (frame == FRAME_SHIELD ? 0.08 : 0), side, side };

  cairo_scale (cr, emblem->faces_left ? -1 : 1, 1);
  if (!is_small)
    fray_glyph_draw (cr, emblem->glyph, (FrayBox){ box.x, box.y + 0.05, side, side },
                     fray_color_fade (black, 0.35));
  fray_glyph_draw (cr, emblem->glyph, box, fray_color_from_hex (0xfffaf0));
}

static void
draw_tag (cairo_t *cr, PangoLayout *layout, const char *tag, FrayBox box)
{
  double side = CLAMP (box.width * 0.3, 14, 22);
  FrayBox disc = { box.x + box.width - side + 2, box.y - 1, side, side };

  fray_paint_fill (cr, disc, side, fray_color_mix (black, white, 0.1));
  fray_paint_text (cr, layout, tag, (FrayBox){ disc.x - 4, disc.y, side + 8, side },
                   (FrayTextStyle){ side * 0.72, white, TRUE, 0.5 });
}

static void
draw_badge (cairo_t *cr, double width, double height, gconstpointer data)
{
  const FrayEmblem *emblem = data;
  Frame frame = emblem->team == FRAY_NO_TEAM ? FRAME_CIRCLE : (Frame) (emblem->team % N_FRAMES);
  FrayColor rim = fray_team_color (emblem->team);
  gboolean is_small = width <= SMALL_SIDE;

  cairo_translate (cr, width / 2, height / 2);
  cairo_scale (cr, width * 0.48, width * 0.48);
  if (emblem->is_boss) {
    trace_polygon (cr, 32, 0, 0.78);
    fray_paint_color (cr, fray_color_from_hex (0xe5a50a));
    cairo_fill (cr);
    cairo_scale (cr, is_small ? 0.82 : 0.72, is_small ? 0.82 : 0.72);
  }
  if (!is_small)
    fill_ring (cr, frame, fray_color_mix (rim, black, 0.55), 0.03);
  fill_ring (cr, frame, rim, is_small ? 0.14 : 0.09);
  if (!is_small)
    fill_ring (cr, frame, fray_color_mix (rim, white, 0.75), 0.035);
  fill_field (cr, frame, emblem->color, is_small);
  if (emblem->portrait) {
    trace_frame (cr, frame);
    cairo_clip (cr);
    paint_portrait (cr, emblem->portrait);
  } else {
    draw_glyph (cr, emblem, frame, is_small);
  }
}

void
fray_emblem_draw (cairo_t *cr, PangoLayout *layout, const FrayEmblem *emblem, FrayBox box)
{
  if (box.width < 2)
    return;

  g_autofree char *key =
    g_strdup_printf ("emblem %s %p %.0f %.0f %.0f %d %d %d", emblem->glyph ? emblem->glyph : "",
                     (void *) emblem->portrait, emblem->color.red * 255, emblem->color.green * 255,
                     emblem->color.blue * 255, emblem->team, emblem->is_boss, emblem->faces_left);
  fray_paint_stamp (cr, layout, key, box, draw_badge, emblem);
  if (layout && *emblem->tag && box.width >= 18)
    draw_tag (cr, layout, emblem->tag, box);
}
