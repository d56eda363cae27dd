/* The layout of the stage. */
#include "base/fray-error.h"
#include "base/fray-json.h"
#include "draw/stage/fray-scene.h"
#include "files/fray-file.h"
#include "record/fray-run.h"

#include <math.h>

static void
assert_laid_out (const FrayTimeline *timeline, guint beat, FrayBox box)
{
  FrayScene *scene = fray_scene_new (timeline, beat, box, NULL);

  g_assert_cmpuint (scene->pieces->len, >, 0);
  for (guint i = 0; i < scene->pieces->len; i++) {
    FrayBox piece = g_array_index (scene->pieces, FrayPiece, i).box;
    g_assert_true (isfinite (piece.x + piece.y + piece.width + piece.height));
  }
  fray_scene_free (scene);
}

/* A divider can leave the stage any size. Under UBSan, a count worked out from a length below 0 fails too. */
static void
test_any_size (gconstpointer sample)
{
  static const double lengths[] = { 0, 1, 40, 95, 150, 400, 4000 };
  g_autoptr (FrayValue) pack = fray_samples_load (sample);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);

  FRAY_VALUE_EACH (encounter, fray_value_get (pack, "encounters")) {
    g_autoptr (GError) error = NULL;
    g_autoptr (FrayRun) run =
      fray_run_new (rules, &(FrayRunRequest){ fray_value_get_string (encounter, "id") }, NULL, &error);
    if (g_error_matches (error, FRAY_ERROR, FRAY_ERROR_REFUSED))
      continue;
    g_assert_no_error (error);
    g_autoptr (FrayReplay) replay = fray_replay_new (run->replay, NULL, NULL);
    g_autoptr (FrayTimeline) timeline = fray_timeline_new (replay, NULL, FRAY_DETAIL_ACTIONS);

    for (guint half = 0; half <= 2; half++)
      for (guint across = 0; across < G_N_ELEMENTS (lengths); across++)
        for (guint down = 0; down < G_N_ELEMENTS (lengths); down++)
          assert_laid_out (timeline, (timeline->beats->len - 1) * half / 2,
                           (FrayBox){ 0, 0, lengths[across], lengths[down] });
  }
}

/* All stay in the order that they entered in, and each in turn is asked. The last is a person's. */
static const char fixed_order[] =
  "{ 'format': 'fray-pack', 'version': 1, 'id': 'queue',"
  "  'stats': [ { 'id': 'queue', 'owner': 'battle', 'kind': 'list of fighter', 'show': 'order' } ],"
  "  'fighters': [ { 'id': 'rat' } ], 'questions': [ { 'id': 'ready', 'options': 'flag' } ],"
  "  'rules': [ { 'id': 'main', 'steps': [ { 'do': 'set', 'what': 'queue', 'to': 'fighters' }, { 'do': 'round' },"
  "    { 'do': 'each', 'name': 'who', 'in': 'queue', 'steps': ["
  "      { 'do': 'ask', 'question': 'ready', 'who': 'who', 'from': '[yes, no]', 'as': 'answer' } ] } ] } ],"
  "  'encounters': [ { 'id': 'line', 'rule': 'main', 'sides': ["
  "    { 'id': 'many', 'fighters': [ 'rat', 'rat', 'rat', 'rat', 'rat' ] },"
  "    { 'id': 'last', 'strategy': 'person', 'fighters': [ 'rat' ] } ] } ] }";

static void
test_order_rings_who_is_asked (void)
{
  /* The first has room for only four of the six. */
  static const double widths[] = { 200, 800 };
  g_autofree char *text = g_strdelimit (g_strdup (fixed_order), "'", '"');
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) pack = fray_json_parse_text (text, NULL);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_autoptr (FrayRun) run =
    fray_run_new (rules, &(FrayRunRequest){ "line", .wait = TRUE, .trace = TRUE }, NULL, &error);

  g_assert_no_error (error);
  g_autoptr (FrayReplay) replay = fray_replay_new (run->replay, NULL, NULL);
  g_autoptr (FrayTimeline) timeline = fray_timeline_new (replay, run, FRAY_DETAIL_ACTIONS);

  for (guint i = 0; i < G_N_ELEMENTS (widths); i++) {
    FrayScene *scene =
      fray_scene_new (timeline, timeline->beats->len - 1, (FrayBox){ 0, 0, widths[i], 400 }, NULL);
    g_autoptr (GString) ringed = g_string_new (NULL);

    for (guint k = 0; k < scene->pieces->len; k++) {
      const FrayPiece *piece = &g_array_index (scene->pieces, FrayPiece, k);
      if (piece->kind == FRAY_PIECE_TOKEN && piece->strong)
        g_string_append (ringed, piece->entity->id);
    }
    g_assert_cmpstr (ringed->str, ==, "last.1");
    fray_scene_free (scene);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_auto (GStrv) samples = fray_samples_list ();

  for (char **sample = samples; *sample; sample++) {
    g_autofree char *path = g_strconcat ("/scene/any-size/", *sample, NULL);
    g_test_add_data_func (path, *sample, test_any_size);
  }
  g_test_add_func ("/scene/order-rings-who-is-asked", test_order_rings_who_is_asked);
  return g_test_run ();
}
