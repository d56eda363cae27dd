/* Arena and fleet hold no dead rows: every skill and effect turns up when their encounters are fought. */
#include "base/fray-error.h"
#include "files/fray-file.h"
#include "record/fray-run.h"

#define SEEDS 15

static void
note (GHashTable *seen, const char *id)
{
  if (id)
    g_hash_table_add (seen, g_strdup (id));
}

static void
note_actions (GHashTable *seen, FrayValue *actions)
{
  FRAY_VALUE_EACH (action, actions) {
    note (seen, fray_value_get_string (action, "uses"));
    FRAY_VALUE_EACH (result, fray_value_get (action, "results"))
      note (seen, fray_value_get_string (result, "effect"));
    note_actions (seen, fray_value_get (action, "sub_actions"));
  }
}

/* A skill that only modifies stats or answers queries opens no action, so bringing it is using it. */
static void
note_silent_skills (GHashTable *seen, FrayValue *pack, FrayValue *replay)
{
  FRAY_VALUE_EACH (side, fray_value_get (replay, "sides"))
    FRAY_VALUE_EACH (fighter, fray_value_get (side, "fighters"))
      FRAY_VALUE_EACH (id, fray_value_get (fighter, "skills")) {
        FrayValue *skill = fray_value_find (fray_value_get (pack, "skills"), fray_value_string (id));
        if (fray_value_get (skill, "modifiers") || fray_value_get (skill, "answers"))
          note (seen, fray_value_string (id));
      }
}

static void
note_battle (GHashTable *seen, FrayRules *rules, const char *encounter, guint seed)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayRun) run =
    fray_run_new (rules, &(FrayRunRequest){ .encounter = encounter, .seed = seed }, NULL, &error);

  if (g_str_equal (encounter, "in_harbour")) {
    g_assert_error (error, FRAY_ERROR, FRAY_ERROR_REFUSED);
    return;
  }
  g_assert_no_error (error);
  g_assert_no_error (run->failure);
  note_silent_skills (seen, fray_rules_get_pack (rules), run->replay);
  FRAY_VALUE_EACH (round, fray_value_get (run->replay, "rounds"))
    note_actions (seen, fray_value_get (round, "actions"));
}

static void
test_every_row_is_used (gconstpointer sample)
{
  static const char *const tables[] = { "skills", "effects" };
  g_autoptr (FrayValue) pack = fray_samples_load (sample);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  FRAY_VALUE_EACH (encounter, fray_value_get (pack, "encounters"))
    for (guint seed = 1; seed <= SEEDS; seed++)
      note_battle (seen, rules, fray_value_get_string (encounter, "id"), seed);
  g_assert_cmpuint (g_hash_table_size (seen), >, 0);
  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    FRAY_VALUE_EACH (row, fray_value_get (pack, tables[i])) {
      const char *id = fray_value_get_string (row, "id");
      if (!fray_value_get_bool (row, "abstract") && !g_hash_table_contains (seen, id))
        g_test_fail_printf ("no battle used %s.%s", tables[i], id);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/arena/every-row-is-used", "arena", test_every_row_is_used);
  g_test_add_data_func ("/fleet/every-row-is-used", "fleet", test_every_row_is_used);
  return g_test_run ();
}
