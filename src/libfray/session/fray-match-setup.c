/* A setup becomes a new encounter of the pack, which extends the one that was asked for. The replay then
 * holds an ordinary pack, so it verifies, forks and opens in the debugger like any other. */
#include "session/fray-match-setup.h"

#include "base/fray-error.h"
#include "check/fray-added-encounter.h"
#include "check/fray-board-rows.h"
#include "check/fray-rules-private.h"
#include "drive/fray-script.h"
#include "model/fray-list-edit.h"
#include "record/fray-campaign-run.h"
#include "schema/fray-shape-check.h"

#include <glib/gi18n.h>

/* Takes @message. Always FALSE. */
static gboolean
refuse (GError **error, const char *path, char *message)
{
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, "%s: %s", path, message);
  g_free (message);
  return FALSE;
}

/* An id like @id that nothing in the pack has. */
static char *
make_id (const FrayRules *rules, const char *id)
{
  char *made = g_strconcat (id, "_custom", NULL);

  for (guint number = 2; g_hash_table_contains (rules->symbols, made); number++) {
    g_free (made);
    made = g_strdup_printf ("%s_custom_%u", id, number);
  }
  return made;
}

/* A misspelt key is an error here, since nobody would see a warning. */
static gboolean
check_shape (FrayRules *rules, FrayValue *row, GError **error)
{
  g_autoptr (GPtrArray) problems = fray_problems_new ();

  fray_shape_check_row (fray_rules_get_tree (rules), row, fray_schema_table ("encounters"), "setup",
                        problems);
  if (problems->len == 0)
    return TRUE;

  const FrayProblem *first = problems->pdata[0];
  return refuse (error, first->path, g_strdup (first->message));
}

static gboolean
check_sides (FrayValue *sides, FrayValue *known, GError **error)
{
  FRAY_VALUE_EACH (side, sides) {
    const char *id = fray_value_get_string (side, "id");
    if (fray_value_find (known, id))
      continue;

    g_autoptr (GString) ids = g_string_new (NULL);
    FRAY_VALUE_EACH (other, known)
      g_string_append_printf (ids, "%s%s", ids->len > 0 ? ", " : "", fray_value_get_string (other, "id"));
    return refuse (error, "setup.sides",
                   g_strdup_printf (_ ("the encounter has no side “%s”; its sides are: %s"), id, ids->str));
  }
  return TRUE;
}

static gboolean
gives_cells (FrayValue *side)
{
  FRAY_VALUE_EACH (entrant, fray_value_get (side, "fighters"))
    if (fray_value_get (entrant, "at"))
      return TRUE;
  return FALSE;
}

/* An encounter keeps only the sides that it lists, but a setup lists only those that it changes. On the
 * encounter's own map, a line-up that gives no cells starts where the one that it replaces would. */
static FrayValue *
list_all_sides (FrayValue *changed, FrayValue *known, gboolean is_same_map)
{
  FrayValue *sides = fray_value_new_list ();

  FRAY_VALUE_EACH (side, known) {
    const char *id = fray_value_get_string (side, "id");
    FrayValue *given = fray_value_find (changed, id);

    if (!given)
      fray_value_add_string (fray_value_append (sides, fray_value_new_map ()), "id", id);
    else if (is_same_map && !gives_cells (given))
      fray_value_append (sides, fray_party_take_cells (given, side));
    else
      fray_value_append (sides, fray_value_ref (given));
  }
  return sides;
}

/* The new row for @setup. @base is the encounter that it extends, with all that that inherits. */
static FrayValue *
make_encounter (FrayRules *rules, FrayValue *base, FrayValue *setup, GError **error)
{
  static const char *const shown[] = { "name", "description", "caveats" };
  const char *base_id = fray_value_get_string (base, "id");
  FrayValue *own = fray_value_find (fray_value_get (fray_rules_get_pack (rules), "encounters"), base_id);
  g_autoptr (FrayValue) row = fray_value_new_map ();
  g_autofree char *id = make_id (rules, base_id);

  fray_value_add_string (row, "id", id);
  for (guint i = 0; i < G_N_ELEMENTS (shown); i++)
    fray_value_add (row, shown[i], fray_value_ref (fray_value_get (own, shown[i])));
  fray_value_add_string (row, "extends", base_id);
  FRAY_VALUE_EACH (value, setup) {
    const char *key = fray_value_key_at (setup, value_index);
    if (g_str_equal (key, "id") || g_str_equal (key, "extends")) {
      refuse (error, "setup", g_strdup_printf (_ ("a setup cannot have “%s”; remove it"), key));
      return NULL;
    }
    if (!g_str_equal (key, "current"))
      fray_value_put (row, key, fray_value_ref (value));
  }
  FrayValue *sides = fray_value_get (setup, "sides"), *known = fray_value_get (base, "sides");
  if (!check_shape (rules, row, error) || !check_sides (sides, known, error))
    return NULL;
  fray_value_put (row, "sides", list_all_sides (sides, known, !fray_value_get (setup, "board")));
  return g_steal_pointer (&row);
}

/* `current` becomes edits at the battle's first point, which a replay has among its inputs. */
static gboolean
read_current (FrayMatch *match, FrayValue *current, GError **error)
{
  g_autoptr (FrayValue) edits = fray_value_new_list ();
  gboolean is_sound = !current || fray_value_kind (current) == FRAY_VALUE_MAP;

  FRAY_VALUE_EACH (stats, is_sound ? current : NULL) {
    is_sound &= fray_value_kind (stats) == FRAY_VALUE_MAP;
    FRAY_VALUE_EACH (value, stats) {
      FrayValue *edit = fray_value_append (edits, fray_value_new_map ());
      fray_value_add_string (edit, "at", "0:0");
      fray_value_add_string (edit, "target", fray_value_key_at (current, stats_index));
      fray_value_add_string (edit, "stat", fray_value_key_at (stats, value_index));
      fray_value_add (edit, "value", fray_value_ref (value));
    }
  }
  if (!is_sound || !fray_edits_check (edits, NULL))
    return refuse (error, "setup.current",
                   g_strdup_printf (_ ("give the stats of each fighter under its id, as in %s"),
                                    "{ \"player.1\": { \"hp\": 12 } }"));
  if (fray_value_length (edits) > 0)
    match->edits = g_steal_pointer (&edits);
  return TRUE;
}

/* The pack had no errors, so any that it has now come from the encounter @id. */
static gboolean
check_problems (FrayRules *rules, const char *id, GError **error)
{
  const GPtrArray *problems = fray_rules_get_problems (rules);

  for (guint i = 0; i < problems->len; i++) {
    const FrayProblem *problem = problems->pdata[i];
    if (!problem->is_error)
      continue;
    g_autofree char *row = g_strconcat ("encounters.", id, NULL);
    g_autofree char *path = g_str_has_prefix (problem->path, row)
                              ? g_strconcat ("setup", problem->path + strlen (row), NULL)
                              : g_strconcat ("setup: ", problem->path, NULL);
    return refuse (error, path, g_strdup (problem->message));
  }
  return TRUE;
}

/* The rules with a copy of @campaign, called @id, that begins with the encounter @first. */
static FrayRules *
add_campaign (FrayRules *rules, FrayValue *campaign, const char *id, const char *first)
{
  FrayValue *old = fray_rules_get_pack (rules);
  FrayValue *campaigns = fray_value_copy (fray_value_get (old, "campaigns"));
  FrayValue *copy = fray_value_append (campaigns, fray_map_with (campaign, "id", fray_value_new_string (id)));
  FrayValue *stages = fray_value_put (copy, "stages", fray_value_copy (fray_value_get (copy, "stages")));
  FrayValue *stage = fray_value_new_map ();

  fray_value_add_string (stage, "encounter", first);
  fray_value_add (stage, "before", fray_value_ref (fray_value_get (fray_value_at (stages, 0), "before")));
  fray_value_replace_at (stages, 0, stage);

  g_autoptr (FrayValue) pack = fray_map_with (old, "campaigns", campaigns);
  return fray_rules_new (pack);
}

FrayRules *
fray_match_set_up (FrayMatch *match, FrayRules *rules, FrayValue *setup, GError **error)
{
  FrayValue *base = fray_rules_get_encounter (rules, match->encounter);
  FrayValue *campaign = fray_value_find (fray_value_get (match->pack, "campaigns"), match->encounter);

  /* Starting the battle will say what is wrong. */
  if (!base || fray_problems_count_errors (fray_rules_get_problems (rules)) > 0)
    return fray_rules_ref (rules);
  if (fray_value_kind (setup) != FRAY_VALUE_MAP) {
    refuse (error, "setup", g_strdup (_ ("this must be an object")));
    return NULL;
  }
  g_autoptr (FrayValue) row = make_encounter (rules, base, setup, error);
  if (!row || !read_current (match, fray_value_get (setup, "current"), error))
    return NULL;

  const char *id = fray_value_get_string (row, "id");
  g_autoptr (FrayRules) added = fray_rules_add_encounter (rules, row);
  g_autofree char *played = campaign ? make_id (added, match->encounter) : g_strdup (id);
  g_autoptr (FrayRules) used = campaign ? add_campaign (added, campaign, played, id) : fray_rules_ref (added);
  if (!check_problems (used, id, error))
    return NULL;

  g_free (match->encounter);
  match->encounter = g_steal_pointer (&played);
  fray_value_unref (match->pack);
  match->pack = fray_value_ref (fray_rules_get_pack (used));
  return g_steal_pointer (&used);
}

FrayMatch *
fray_match_new_resuming (FrayValue *replay, GError **error)
{
  FrayRun *run = fray_run_verify (replay, NULL, FALSE, NULL, error);
  if (!run)
    return NULL;

  FrayValue *inputs = fray_value_get (run->replay, "inputs");
  FrayMatch *match = g_new (FrayMatch, 1);
  FrayRunRequest same = { 0 };

  fray_run_request_follow (&same, run->replay);
  *match = (FrayMatch){
    .pack = fray_value_ref (fray_rules_get_pack (run->rules)),
    .encounter = g_strdup (same.encounter),
    .seed = g_ascii_strtoull (fray_value_get_string (run->replay, "seed"), NULL, 10),
    .people = fray_script_words (fray_value_get (inputs, "people")),
    .choices = fray_script_words (fray_value_get (inputs, "choices")),
    .chances = fray_script_words (fray_value_get (inputs, "chances")),
    .rolls = fray_script_words (fray_value_get (inputs, "rolls")),
    .edits = fray_value_ref (fray_value_get (inputs, "edits")),
    .earlier = run,
    .stage = same.stage,
    .carried = fray_value_ref (same.carried),
  };
  return match;
}
