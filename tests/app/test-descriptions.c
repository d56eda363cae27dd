/* What pickers say of a row is what a battle would. */
#include "files/fray-file.h"
#include "record/fray-descriptions.h"

static void
test_all_are_filled_in (gconstpointer sample)
{
  static const char *const tables[] = { "skills", "items", "cards", "effects" };
  g_autoptr (FrayValue) pack = fray_samples_load (sample);

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++) {
    g_autoptr (FrayValue) filled = fray_descriptions_fill_in (pack, tables[i], NULL);

    FRAY_VALUE_EACH (row, fray_value_get (pack, tables[i])) {
      if (!fray_value_get (row, "description"))
        continue;
      FrayValue *entry = fray_value_find (filled, fray_value_get_string (row, "id"));
      const char *text = fray_value_text (fray_value_get (entry, "description"), NULL);

      g_assert_nonnull (text);
      /* A formula that fails leaves a question mark. */
      g_assert_cmpstr (strpbrk (text, "{?"), ==, NULL);
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_auto (GStrv) samples = fray_samples_list ();

  for (char **sample = samples; *sample; sample++) {
    g_autofree char *path = g_strconcat ("/descriptions/filled-in/", *sample, NULL);
    g_test_add_data_func (path, *sample, test_all_are_filled_in);
  }
  return g_test_run ();
}
