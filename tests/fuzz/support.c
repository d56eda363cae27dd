#include "fuzz.h"

#include "base/fray-json.h"
#include "files/fray-file.h"

const FuzzTarget *const fuzz_targets[] = {
  &fuzz_csv,   &fuzz_xlsx, &fuzz_ods,    &fuzz_json_rows, &fuzz_showdown,   &fuzz_formula,
  &fuzz_steps, &fuzz_pack, &fuzz_replay, &fuzz_battle,    &fuzz_javascript, NULL,
};

GBytes *
fuzz_bytes (char *text)
{
  return g_bytes_new_take (text, strlen (text));
}

char *
fuzz_text (GBytes *bytes)
{
  gsize length = g_bytes_get_size (bytes);
  return length > 0 ? g_strndup (g_bytes_get_data (bytes, NULL), length) : g_strdup ("");
}

GBytes *
fuzz_bytes_of_json (const FrayValue *value)
{
  return fuzz_bytes (fray_json_write_line (value));
}

GBytes *
fuzz_fixture (const char *path)
{
  g_autoptr (GFile) file = g_file_new_build_filename (TESTS_FOLDER, path, NULL);
  g_autoptr (GError) error = NULL;
  GBytes *bytes = g_file_load_bytes (file, NULL, NULL, &error);
  g_assert_no_error (error);
  return bytes;
}

FrayValue *
fuzz_fixture_json (const char *path)
{
  g_autoptr (GBytes) bytes = fuzz_fixture (path);
  return fray_json_parse (bytes, path, NULL, NULL, NULL);
}

/* Shown text is most of a pack and means nothing to the rules, unless it has formulas in it. */
static FrayValue *
without_text (FrayValue *value)
{
  if (fray_value_length (value) == 0)
    return fray_value_ref (value);
  FrayValue *lean =
    fray_value_kind (value) == FRAY_VALUE_MAP ? fray_value_new_map () : fray_value_new_list ();

  FRAY_VALUE_EACH (child, value) {
    const char *key = fray_value_key_at (value, child_index), *text = fray_value_text (child, NULL);
    gboolean is_shown = g_strcmp0 (key, "name") == 0 || g_strcmp0 (key, "description") == 0;
    if (!key)
      fray_value_append (lean, without_text (child));
    else if (!is_shown || !text || strchr (text, '{') || !fray_value_get (value, "id"))
      fray_value_add (lean, key, without_text (child));
  }
  return lean;
}

GPtrArray *
fuzz_packs (void)
{
  static const char *const fixtures[] = { "language/packs/cards",    "language/packs/faults",
                                          "language/packs/formulas", "language/packs/questions",
                                          "language/packs/stats",    "language/packs/steps",
                                          "language/packs/triggers", "language/packs/dice",
                                          "language/packs/loops",    "language/packs/strategies",
                                          "language/packs/data",     "language/packs/boards",
                                          "engine/secrets",          "released/1/duel",
                                          "released/1/raid" };
  GPtrArray *packs = g_ptr_array_new_with_free_func ((GDestroyNotify) fray_value_unref);
  g_auto (GStrv) samples = fray_samples_list ();

  for (char **id = samples; *id; id++) {
    g_autoptr (FrayValue) pack = fray_samples_load (*id);
    g_ptr_array_add (packs, without_text (pack));
  }
  for (guint i = 0; i < G_N_ELEMENTS (fixtures); i++) {
    g_autofree char *path = g_strdup_printf ("%s.fray.json", fixtures[i]);
    g_autoptr (FrayValue) pack = fuzz_fixture_json (path);
    g_ptr_array_add (packs, without_text (pack));
  }
  return packs;
}

GRand *
fuzz_dice (GBytes *input)
{
  return g_rand_new_with_seed (g_bytes_hash (input));
}

void
fuzz_check_text (char *text)
{
  if (text && !g_utf8_validate (text, -1, NULL))
    g_error ("not UTF-8: %s", g_strescape (text, NULL));
  g_free (text);
}

gboolean
fuzz_refused (const GError *error)
{
  g_assert_nonnull (error);
  g_assert_cmpstr (error->message, !=, "");
  fuzz_check_text (g_strdup (error->message));
  return FALSE;
}

void
fuzz_check_same (const FrayValue *a, const FrayValue *b)
{
  if (!fray_value_equal (a, b))
    g_error ("these differ:\n%s\n%s", fray_json_write_line (a), fray_json_write_line (b));
}

void
fuzz_check_json (const FrayValue *value)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = fray_json_write (value);
  g_autoptr (FrayValue) read = fray_json_parse_text (text, &error);

  g_assert_no_error (error);
  fuzz_check_same (read, value);
}
