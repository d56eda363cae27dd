/* Emblems, visual effects and backdrops. */
#include "base/fray-json.h"
#include "draw/paint/fray-emblem.h"
#include "draw/paint/fray-glyph.h"
#include "draw/stage/fray-backdrop.h"
#include "draw/stage/fray-scene-draw.h"
#include "draw/stage/fray-visual.h"
#include "schema/fray-looks.h"

#define SIDE 48

static cairo_t *
begin_picture (int width, int height)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  cairo_t *cr = cairo_create (surface);

  cairo_surface_destroy (surface);
  return cr;
}

/* Takes @cr. */
static GBytes *
end_picture (cairo_t *cr)
{
  cairo_surface_t *surface = cairo_get_target (cr);

  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_surface_flush (surface);
  GBytes *pixels =
    g_bytes_new (cairo_image_surface_get_data (surface),
                 (gsize) cairo_image_surface_get_stride (surface) * cairo_image_surface_get_height (surface));
  cairo_destroy (cr);
  return pixels;
}

static void
draw_glyph (cairo_t *cr, const char *name)
{
  fray_glyph_draw (cr, name, (FrayBox){ 0, 0, SIDE, SIDE }, fray_palette_get (FALSE)->ink);
}

static void
draw_visual (cairo_t *cr, const char *name)
{
  if (fray_visual_find (name))
    fray_visual_draw_burst (cr, fray_visual_find (name), (FrayBox){ 10, 10, 28, 28 }, FALSE,
                            FRAY_VISUAL_STILL);
}

static void
draw_backdrop (cairo_t *cr, const char *name)
{
  fray_backdrop_draw (cr, fray_palette_get (TRUE), name, (FrayBox){ 0, 0, SIDE, SIDE });
}

static void
assert_all_differ (const char *words, void (*draw) (cairo_t *cr, const char *name))
{
  g_auto (GStrv) names = g_strsplit (words, " ", -1);
  g_autoptr (GHashTable) seen =
    g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);

  g_hash_table_add (seen, end_picture (begin_picture (SIDE, SIDE)));
  for (guint i = 0; names[i]; i++) {
    cairo_t *cr = begin_picture (SIDE, SIDE);
    draw (cr, names[i]);
    if (!g_hash_table_add (seen, end_picture (cr)))
      g_error ("“%s” is blank, or looks like another", names[i]);
  }
}

static void
test_each_name_has_its_own_picture (void)
{
  assert_all_differ (FRAY_EMBLEMS, draw_glyph);
  assert_all_differ (FRAY_VISUALS, draw_visual);
  assert_all_differ (FRAY_BACKDROPS, draw_backdrop);
}

static void
test_guesses (void)
{
  g_assert_cmpstr (fray_glyph_guess ("enemy_7", "Flame Dragon"), ==, "dragon");
  g_assert_cmpstr (fray_glyph_guess ("old_skeleton", "骷髅"), ==, "skull");
  /* Only whole words count: a pirate is no rat. */
  g_assert_cmpstr (fray_glyph_guess ("pirate", NULL), !=, "rat");
  g_assert_true (fray_glyph_exists (fray_glyph_guess ("x", "")));
  g_assert_true (fray_glyph_exists (fray_glyph_guess (NULL, NULL)));
}

static const char server_replay[] =
  "{ 'format': 'fray-replay', 'version': 1, 'backdrop': 'the moon',"
  "  'glossary': { 'fighters': [ { 'id': 'pet', 'name': 'Pet', 'emblem': 'owl' } ],"
  "    'skills': [ { 'id': 'drain', 'visual': 'shadow' }, { 'id': 'odd', 'visual': 'confetti' } ] },"
  "  'sides': ["
  "    { 'id': 'a', 'fighters': [ { 'id': 'a.1', 'name': 'Knight', 'emblem': 'boar', 'stats': { 'hp': 5, 'max_hp': 9 } } ] },"
  "    { 'id': 'b', 'fighters': [ { 'id': 'b.1', 'template': 'pet', 'stats': { 'hp': 9, 'max_hp': 9 } },"
  "                               { 'id': 'b.2', 'template': 'pet' } ] } ],"
  "  'rounds': [ { 'actions': ["
  "    { 'kind': 'skill', 'actor': 'a.1', 'uses': 'drain', 'results': ["
  "      { 'type': 'damage', 'target': 'b.1', 'stat': 'hp', 'after': 7 },"
  "      { 'type': 'heal', 'target': 'a.1', 'stat': 'hp', 'after': 7 } ] },"
  "    { 'kind': 'skill', 'actor': 'a.1', 'uses': 'odd', 'cue': 'melee', 'results': ["
  "      { 'type': 'damage', 'target': 'b.1', 'stat': 'hp', 'after': 6 } ] } ] } ] }";

static FrayReplay *
read_replay (const char *visual)
{
  g_autoptr (GString) text = g_string_new (server_replay);

  g_string_replace (text, "shadow", visual, 1);
  g_autoptr (FrayValue) root = fray_json_parse_text (g_strdelimit (text->str, "'", '"'), NULL);
  return fray_replay_new (root, NULL, NULL);
}

static FrayEmblem
emblem_of (const FrayReplay *replay, const char *id)
{
  return fray_emblem_of_fighter (fray_state_at (replay, 0), fray_replay_target (replay, id), NULL);
}

static void
test_a_servers_names (void)
{
  g_autoptr (FrayReplay) replay = read_replay ("shadow");
  FrayEmblem first = emblem_of (replay, "b.1"), second = emblem_of (replay, "b.2");

  g_assert_cmpstr (emblem_of (replay, "a.1").glyph, ==, "helmet");
  g_assert_cmpstr (first.glyph, ==, "owl");
  g_assert_cmpstr (first.tag, ==, "");
  g_assert_cmpstr (second.tag, ==, "2");
  g_assert_true (fray_visual_of_result (replay, 1) == fray_visual_find ("shadow"));
  g_assert_true (fray_visual_of_result (replay, 2) == fray_visual_find ("heal"));
  g_assert_true (fray_visual_of_result (replay, 3) == fray_visual_find ("slash"));
}

/* With no colour at all, what is left of an emblem is its outline. */
static void
test_teams_differ_in_shape (void)
{
  g_autoptr (FrayReplay) replay = read_replay ("shadow");
  FrayEmblem emblems[] = { emblem_of (replay, "a.1"), emblem_of (replay, "b.1") };
  guint32 corners[G_N_ELEMENTS (emblems)];

  for (guint i = 0; i < G_N_ELEMENTS (emblems); i++) {
    cairo_t *cr = begin_picture (SIDE, SIDE);
    fray_emblem_draw (cr, NULL, &emblems[i], (FrayBox){ 0, 0, SIDE, SIDE });
    g_autoptr (GBytes) pixels = end_picture (cr);
    corners[i] = ((const guint32 *) g_bytes_get_data (pixels, NULL))[4 * SIDE + 4] >> 24;
  }
  g_assert_cmpuint (corners[0], ==, 0);
  g_assert_cmpuint (corners[1], ==, 255);
}

/* The stage @seconds after the first blow. */
static GBytes *
draw_blow (const char *visual, gboolean animate, double seconds)
{
  g_autoptr (FrayReplay) replay = read_replay (visual);
  g_autoptr (FrayTimeline) timeline = fray_timeline_new (replay, NULL, FRAY_DETAIL_ACTIONS);
  g_autoptr (FrayCursor) cursor = fray_cursor_new ();
  g_autoptr (GArray) readings = g_array_new (FALSE, FALSE, sizeof (FrayReading));
  g_autoptr (GHashTable) marks = g_hash_table_new (g_str_hash, g_str_equal);
  guint beat = fray_timeline_find_seq (timeline, 1);
  FrayScene *scene = fray_scene_new (timeline, beat, (FrayBox){ 0, 0, 400, 300 }, NULL);
  FrayMotion *motion = fray_motion_new ();
  cairo_t *cr = begin_picture (400, 300);
  g_autoptr (PangoLayout) layout = pango_cairo_create_layout (cr);

  fray_cursor_set_timeline (cursor, timeline, 0);
  fray_motion_move (motion, cursor, animate);
  fray_cursor_seek (cursor, beat);
  fray_motion_move (motion, cursor, animate);
  if (animate)
    fray_motion_advance (motion, seconds);
  fray_scene_draw (&(FrayBrush){ cr, layout, fray_palette_get (FALSE), NULL, scene, readings }, motion, NULL,
                   marks);
  fray_motion_free (motion);
  fray_scene_free (scene);
  return end_picture (cr);
}

static gboolean
shows_visual (gboolean animate, double seconds)
{
  g_autoptr (GBytes) fire = draw_blow ("fire", animate, seconds);
  g_autoptr (GBytes) ice = draw_blow ("ice", animate, seconds);

  return !g_bytes_equal (fire, ice);
}

static void
test_a_burst_passes_or_stands_still (void)
{
  g_assert_true (shows_visual (TRUE, 0.3));
  g_assert_false (shows_visual (TRUE, 1));
  g_assert_true (shows_visual (FALSE, 0));
}

static void
test_the_stage_grows (void)
{
  g_autoptr (FrayReplay) replay = read_replay ("fire");
  double large = fray_scene_choose_scale (replay, (FrayBox){ 0, 0, 1000, 600 });

  g_assert_cmpfloat (fray_scene_choose_scale (replay, (FrayBox){ 0, 0, 440, 200 }), ==, 1);
  g_assert_cmpfloat (large, >, 1);
  g_assert_cmpfloat_with_epsilon (fray_scene_choose_scale (replay, (FrayBox){ 0, 0, 2000, 1200 }), 2 * large,
                                  1e-9);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/looks/each-name-has-its-own-picture", test_each_name_has_its_own_picture);
  g_test_add_func ("/looks/guesses", test_guesses);
  g_test_add_func ("/looks/a-servers-names", test_a_servers_names);
  g_test_add_func ("/looks/teams-differ-in-shape", test_teams_differ_in_shape);
  g_test_add_func ("/looks/a-burst-passes-or-stands-still", test_a_burst_passes_or_stands_still);
  g_test_add_func ("/looks/the-stage-grows", test_the_stage_grows);
  return g_test_run ();
}
