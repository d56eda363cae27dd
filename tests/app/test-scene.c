/* A divider can leave the stage any size. Under UBSan, a count worked out from a length below 0 fails too. */
#include "app/battle/fray-scene.h"
#include "model/fray-error.h"
#include "model/fray-file.h"
#include "replay/fray-run.h"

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

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_auto (GStrv) samples = fray_samples_list ();

  for (char **sample = samples; *sample; sample++) {
    g_autofree char *path = g_strconcat ("/scene/any-size/", *sample, NULL);
    g_test_add_data_func (path, *sample, test_any_size);
  }
  return g_test_run ();
}
