#include "replay-fixtures.h"

#include "base/fray-json.h"
#include "files/fray-file.h"
#include "schema/fray-path.h"
#include "support/support.h"

FrayValue *
fixture_load (const char *name)
{
  g_autofree char *base = g_strconcat (name, ".replay.json", NULL);
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "replay", base, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayFile) file = fray_file_open (path, FRAY_FILE_REPLAY, NULL, &error);

  g_assert_no_error (error);
  return fray_value_ref (file->root);
}

FrayReplay *
fixture_replay (const char *name)
{
  g_autoptr (FrayValue) root = fixture_load (name);
  g_autoptr (GError) error = NULL;
  FrayReplay *replay = fray_replay_new (root, NULL, &error);

  g_assert_no_error (error);
  return replay;
}

FrayValue *
fixture_alter (FrayValue *root, const char *path, const char *text)
{
  g_autoptr (GError) error = NULL;
  FrayValue *altered = fray_path_set (root, path, text ? json (text) : NULL, &error);

  g_assert_no_error (error);
  fray_value_unref (root);
  return altered;
}

void
fixture_assert_json (const FrayValue *value, const char *text)
{
  g_autoptr (FrayValue) expected = json (text);

  g_assert_nonnull (value);
  if (!fray_value_equal (value, expected))
    g_error ("%s is not %s", fray_json_write_line (value), text);
}

guint
fixture_find_beat (const FrayTimeline *timeline, const char *label)
{
  for (guint i = 0; i < timeline->beats->len; i++) {
    g_autofree char *found = fray_timeline_label (timeline, i);
    if (g_str_equal (found, label))
      return i;
  }
  g_error ("no beat is labelled “%s”", label);
}
