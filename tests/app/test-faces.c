/* Card faces, intents and gauges: what the stage says of them, with no pack, in the whole replay and in
 * views. */
#include "base/fray-json.h"
#include "draw/paint/fray-emblem.h"
#include "draw/stage/fray-scene-draw.h"
#include "record/fray-run.h"
#include "replay/fray-redact.h"
#include "support/support.h"

#include <cairo-svg.h>

/* The hero holds a Jab, wears a Charm and has another Jab to draw. The ogre's rage is its secret. */
static const char pack_text[] =
  "{ 'format': 'fray-pack', 'version': 2, 'id': 'faces',"
  "  'stats': [ { 'id': 'might' }, { 'id': 'rage', 'hidden': true },"
  "    { 'id': 'energy', 'kind': 'pool', 'show': 'orb' }, { 'id': 'block', 'show': 'icon' },"
  "    { 'id': 'plan', 'kind': 'skill', 'show': 'intent' } ],"
  "  'fighters': [ { 'id': 'knight', 'stats': { 'energy': 3 } },"
  "    { 'id': 'brute', 'stats': { 'rage': %d }, 'skills': [ 'smash' ] } ],"
  "  'skills': [ { 'id': 'smash', 'emblem': 'hammer', 'badge': '{5 + ogre.might}',"
  "    'description': 'Deals {5 + ogre.might + ogre.rage}' } ],"
  "  'cards': [ { 'id': 'jab', 'params': { 'cost': 1 }, 'badge': '{cost}', 'copies': [ { 'count': 2 } ],"
  "      'description': 'Deal {4 + hero.might}' },"
  "    { 'id': 'charm', 'emblem': 'gem', 'description': 'Lucky', 'copies': [ { 'count': 1 } ] } ],"
  "  'zones': [ { 'id': 'pile', 'owner': 'fighter', 'visible': 'nobody', 'show': 'pile' },"
  "    { 'id': 'hand', 'owner': 'fighter', 'visible': 'owner' },"
  "    { 'id': 'played', 'owner': 'fighter', 'show': 'row' },"
  "    { 'id': 'relics', 'owner': 'fighter', 'show': 'icons' } ],"
  "  'rules': [ { 'id': 'main', 'steps': [ 'next round', 'set ogre.plan to first(ogre.skills)',"
  "    'change hero.might by 2', 'change ogre.rage by %d', 'change ogre.might by 1', 'change hero.block by 7',"
  "    'move first(hero.hand) to hero.played', 'move first(hero.pile) to hero.hand',"
  "    'change hero.energy by -1' ] } ],"
  "  'encounters': [ { 'id': 'cave', 'rule': 'main', 'layout': '%s', 'sides': ["
  "    { 'id': 'us', 'fighters': [ { 'fighter': 'knight', 'as': 'hero',"
  "      'zones': { 'hand': [ 'jab' ], 'pile': [ 'jab' ], 'relics': [ 'charm' ] } } ] },"
  "    { 'id': 'them', 'fighters': [ { 'fighter': 'brute', 'as': 'ogre' } ] } ] } ] }";

/* The replay has no pack. The ogre's rage starts at @rage, and doubles. */
static FrayReplay *
play (const char *layout, int rage)
{
  g_autofree char *text = g_strdup_printf (pack_text, rage, rage, layout);
  g_autoptr (FrayValue) pack = json (text);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayRun) run = fray_run_new (rules, &(FrayRunRequest){ "cave" }, NULL, &error);

  g_assert_no_error (error);
  g_assert_no_error (run->failure);
  g_autoptr (FrayValue) root = fray_replay_without_pack (run->replay);
  return fray_replay_new (root, NULL, NULL);
}

static FrayReplay *
view_of (const FrayReplay *replay, const char *side, gboolean aligned)
{
  g_autoptr (FrayValue) root = fray_replay_redact (replay, side, aligned, NULL);
  return fray_replay_new (root, NULL, NULL);
}

/* A line of "NAME|DETAIL" for each piece, at the battle's start or its end. */
static char *
read_stage (FrayReplay *replay, gboolean at_end)
{
  g_autoptr (FrayTimeline) timeline = fray_timeline_new (replay, NULL, FRAY_DETAIL_ACTIONS);
  FrayScene *scene = fray_scene_new (timeline, at_end ? timeline->beats->len - 1 : 0,
                                     (FrayBox){ 0, 0, 800, 480 }, fray_scene_find_near_side (replay));
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < scene->pieces->len; i++) {
    const FrayPiece *piece = &g_array_index (scene->pieces, FrayPiece, i);
    g_autofree char *name = fray_scene_name_piece (scene, piece);
    g_autofree char *detail = fray_scene_detail_piece (scene, piece);
    if (name)
      g_string_append_printf (text, "%s|%s\n", name, detail);
  }
  fray_scene_free (scene);
  return g_string_free (text, FALSE);
}

static void
test_texts_follow_the_battle (void)
{
  g_autoptr (FrayReplay) replay = play ("hand", 10);
  g_autofree char *start = read_stage (replay, FALSE);
  g_autofree char *end = read_stage (replay, TRUE);

  assert_contains (start, "knight’s hand: jab (1)|Deal 4\n");
  assert_contains (start, "knight’s pile: 1 card|");
  assert_contains (start, "knight’s relics: charm|Lucky\n");
  assert_contains (start, "knight · energy: 3/3|");
  g_assert_null (strstr (start, "plan"));
  g_assert_null (strstr (start, "· block"));

  assert_contains (end, "knight’s hand: jab (1)|Deal 6\n");
  assert_contains (end, "knight’s played: jab (1)|Deal 6\n");
  assert_contains (end, "brute · plan: smash 6|Deals 26\n");
  assert_contains (end, "knight · energy: 2/3|");
  assert_contains (end, "knight · block: 7|");
}

static void
test_every_layout_has_signs (gconstpointer layout)
{
  g_autoptr (FrayReplay) replay = play (layout, 10);
  g_autofree char *end = read_stage (replay, TRUE);

  assert_contains (end, "brute · plan: smash 6|Deals 26\n");
  assert_contains (end, "knight · energy: 2/3|");
  assert_contains (end, "knight · block: 7|");
  g_assert_cmpint (strstr (end, "charm|Lucky") != NULL, ==, g_str_equal (layout, "table"));
}

static void
test_views (void)
{
  g_autoptr (FrayReplay) replay = play ("hand", 10);

  for (gboolean aligned = FALSE; aligned <= TRUE; aligned++) {
    g_autoptr (FrayReplay) ours = view_of (replay, "us", aligned);
    g_autoptr (FrayReplay) theirs = view_of (replay, "them", aligned);
    g_autofree char *we_see = read_stage (ours, TRUE);
    g_autofree char *they_see = read_stage (theirs, TRUE);

    assert_contains (we_see, "knight’s hand: jab (1)|Deal 6\n");
    assert_contains (we_see, "brute · plan: smash 6|Deals 6\n");
    assert_contains (they_see, "knight’s hand: a card|\n");
    assert_contains (they_see, "knight’s played: jab (1)|Deal 6\n");
    assert_contains (they_see, "brute · plan: smash 6|Deals 26\n");
  }
}

/* With a rage of 0, the ogre's text does not even change when the rage does. */
static void
test_a_view_is_the_same_whatever_the_secret (void)
{
  g_autoptr (FrayReplay) calm = play ("hand", 0);
  g_autoptr (FrayReplay) angry = play ("hand", 10);
  g_autoptr (FrayValue) one = fray_replay_redact (calm, "us", FALSE, NULL);
  g_autoptr (FrayValue) other = fray_replay_redact (angry, "us", FALSE, NULL);
  g_autofree char *one_text = fray_json_write_line (one);
  g_autofree char *other_text = fray_json_write_line (other);

  g_assert_cmpstr (one_text, ==, other_text);
}

/* The stage's last picture as SVG, drawn with no window. */
static GByteArray *
draw_picture (FrayReplay *replay)
{
  GByteArray *bytes = g_byte_array_new ();
  FrayBox box = { 0, 0, 800, 480 };
  cairo_surface_t *surface =
    cairo_svg_surface_create_for_stream (fray_paint_collect, bytes, box.width, box.height);
  cairo_t *cr = cairo_create (surface);
  g_autoptr (PangoLayout) layout = pango_cairo_create_layout (cr);
  g_autoptr (FrayTimeline) timeline = fray_timeline_new (replay, NULL, FRAY_DETAIL_ACTIONS);
  g_autoptr (GHashTable) portraits = fray_portraits_new ();
  g_autoptr (GHashTable) marks = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) readings = g_array_new (FALSE, FALSE, sizeof (FrayReading));
  FrayScene *scene = fray_scene_new (timeline, timeline->beats->len - 1, box, NULL);
  FrayMotion *motion = fray_motion_new ();

  fray_scene_draw (&(FrayBrush){ cr, layout, fray_palette_get (FALSE), portraits, scene, readings }, motion,
                   NULL, marks);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  fray_motion_free (motion);
  fray_scene_free (scene);
  cairo_destroy (cr);
  cairo_surface_finish (surface);
  cairo_surface_destroy (surface);
  return bytes;
}

static void
test_a_picture_needs_no_window (void)
{
  g_autoptr (FrayReplay) replay = play ("hand", 10);
  g_autoptr (FrayReplay) theirs = view_of (replay, "them", FALSE);
  g_autoptr (GByteArray) whole = draw_picture (replay);
  g_autoptr (GByteArray) with_a_back = draw_picture (theirs);

  /* A face has text, and a back has none. */
  g_assert_cmpuint (whole->len, >, with_a_back->len);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/faces/texts-follow-the-battle", test_texts_follow_the_battle);
  g_test_add_data_func ("/faces/signs/table", "table", test_every_layout_has_signs);
  g_test_add_data_func ("/faces/signs/formations", "formations", test_every_layout_has_signs);
  g_test_add_func ("/faces/views", test_views);
  g_test_add_func ("/faces/same-whatever-the-secret", test_a_view_is_the_same_whatever_the_secret);
  g_test_add_func ("/faces/picture", test_a_picture_needs_no_window);
  return g_test_run ();
}
