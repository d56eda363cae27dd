/* A sweep and a matrix are both a grid of changed packs. Every cell runs on the same seeds, so that
 * neighbours differ by the change more than by luck. */
#include "balance/fray-batch.h"
#include "balance/fray-lab.h"
#include "balance/fray-reads.h"
#include "balance/fray-statistic.h"
#include "base/fray-error.h"
#include "schema/fray-campaign-stages.h"
#include "schema/fray-path.h"
#include "syntax/fray-assign.h"

#include <glib/gi18n.h>

#define USUAL_PARTS 16

/* Gives a copy of @pack with @value on @axis, and describes that change in @setting, for error messages. */
typedef FrayValue *(*Change) (FrayValue *pack, FrayValue *plan, guint axis, FrayValue *value,
                              GString *setting, GError **error);

static gboolean
check_size (double cells, GError **error)
{
  if (cells >= 1 && cells <= FRAY_MOST_CELLS)
    return TRUE;
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT,
               _ ("that makes %.0f cells, and there may be from 1 to %d"), cells, FRAY_MOST_CELLS);
  return FALSE;
}

static FrayValue *
run_grid (FrayRules *rules, FrayValue *base, FrayValue *plan, Change change, const FraySimulation *asked,
          GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func ((GDestroyNotify) fray_totals_free);
  FraySimulation simulation = *asked;
  guint64 count = fray_plan_count_cells (plan);

  if (!check_size (count, error))
    return NULL;
  g_autofree char *statistic = fray_plan_get_statistic (plan);
  simulation.brief = !fray_statistic_needs_detail (statistic);
  fray_batch_expect (&simulation, count);
  for (guint cell = 0; cell < count; cell++) {
    g_autoptr (FrayValue) pack = fray_value_ref (base);
    g_autoptr (GString) setting = g_string_new (NULL);
    for (guint axis = 0; pack && axis < fray_value_length (fray_value_get (plan, "axes")); axis++) {
      g_autoptr (FrayValue) before = pack;
      g_string_append (setting, axis ? ", " : "");
      pack = change (before, plan, axis, fray_plan_get_value (plan, cell, axis), setting, error);
    }
    g_autoptr (FrayRules) changed = pack ? fray_variant_check (pack, error) : NULL;
    FrayTotals *totals = changed ? fray_batch_run_shard (changed, &simulation, cancellable, error) : NULL;
    if (!totals) {
      g_prefix_error (error, _ ("with %s: "), setting->str);
      return NULL;
    }
    g_ptr_array_add (cells, totals);
    if (fray_progress_wants_partial (simulation.progress))
      fray_progress_give_partial (simulation.progress, fray_plan_report (plan, cells, TRUE));
  }
  return fray_plan_finish (plan, cells, rules, &simulation);
}

static const char *
axis_field (FrayValue *plan, guint axis, const char *key)
{
  return fray_value_get_string (fray_value_at (fray_value_get (plan, "axes"), axis), key);
}

static FrayValue *
assign (FrayValue *pack, FrayValue *plan, guint axis, FrayValue *value, GString *setting, GError **error)
{
  g_autofree char *assignment = fray_variant_assignment (axis_field (plan, axis, "path"), value);
  g_string_append (setting, assignment);
  return fray_path_assign (pack, assignment, error);
}

/* @text is such as "1,2,5" or "random,wise". */
static void
append_listed_values (FrayValue *values, const char *text)
{
  g_auto (GStrv) words = g_strsplit (text, ",", -1);

  for (guint i = 0; words[i]; i++) {
    g_autoptr (FrayValue) word = fray_value_new_string (g_strstrip (words[i]));
    double number;
    if (fray_value_to_number (word, &number))
      fray_value_append (values, fray_value_new_number (number));
    else
      fray_value_append (values, g_steal_pointer (&word));
  }
}

static gboolean
read_axis (FrayValue *axis, FrayValue *pack, const char *text, GError **error)
{
  const char *equals = strchr (text, '=');
  gboolean listed = equals && strchr (equals, ',') && !strchr (equals, ':');
  g_autofree char *path = listed ? g_strstrip (g_strndup (text, equals - text)) : NULL;
  g_auto (FrayRange) range = { listed ? fray_path_expand (pack, path) : NULL };

  if (!listed && !fray_range_parse (&range, pack, text, error))
    return FALSE;
  fray_value_add_string (axis, "path", range.path);
  FrayValue *values = fray_value_add (axis, "values", fray_value_new_list ());
  if (listed) {
    append_listed_values (values, equals + 1);
    return TRUE;
  }
  fray_range_choose_step (&range, USUAL_PARTS);
  if (!check_size (fray_range_last (&range) + 1, error))
    return FALSE;
  for (guint i = 0; i <= (guint) fray_range_last (&range); i++)
    fray_value_append (values, fray_value_new_number (fray_range_at (&range, i)));
  return TRUE;
}

/* Fails if the encounter never reads what @axis varies. Whether it does may depend on a name on the other
 * axis, such as a fighter's or a strategy's, but not on a number there. */
static gboolean
check_axis_is_read (FrayValue *pack, FrayValue *plan, guint axis, GError **error)
{
  FrayValue *axes = fray_value_get (plan, "axes"),
            *values = fray_value_get (fray_value_at (axes, axis), "values");
  const char *encounter = fray_value_get_string (plan, "encounter"), *path = axis_field (plan, axis, "path");
  g_autoptr (GError) unread = NULL;

  FRAY_VALUE_EACH (other, fray_value_get (fray_value_at (axes, 1 - axis), "values")) {
    if (!fray_value_string (other))
      continue;
    g_autofree char *assignment = fray_variant_assignment (axis_field (plan, 1 - axis, "path"), other);
    g_autoptr (FrayValue) changed = fray_path_assign (pack, assignment, NULL);
    g_clear_error (&unread);
    if (!changed || fray_reads_check (changed, encounter, path, values, &unread))
      return TRUE;
  }
  if (!unread)
    return fray_reads_check (pack, encounter, path, values, error);
  g_propagate_error (error, g_steal_pointer (&unread));
  return FALSE;
}

FrayValue *
fray_sweep (FrayRules *rules, const FraySimulation *simulation, const char *const *ranges,
            GCancellable *cancellable, GError **error)
{
  FrayValue *pack = fray_rules_get_pack (rules);
  g_autoptr (FrayValue) plan = fray_plan_new ("sweep", rules, simulation, error);
  if (!plan)
    return NULL;

  FrayValue *axes = fray_value_add (plan, "axes", fray_value_new_list ());
  for (guint i = 0; ranges && ranges[i]; i++)
    if (!read_axis (fray_value_append (axes, fray_value_new_map ()), pack, ranges[i], error))
      return NULL;
  if (fray_value_length (axes) > 2 ||
      g_strcmp0 (axis_field (plan, 0, "path"), axis_field (plan, 1, "path")) == 0) {
    g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_INPUT,
                         _ ("a sweep varies one value, or two different ones"));
    return NULL;
  }
  if (!check_size (fray_plan_count_cells (plan), error))
    return NULL;
  for (guint axis = 0; axis < fray_value_length (axes); axis++)
    if (!check_axis_is_read (pack, plan, axis, error))
      return NULL;
  return run_grid (rules, pack, plan, assign, simulation, cancellable, error);
}

/* Puts the fighter @value in the first slot of side @axis. It keeps what the slot says, such as its level. */
static FrayValue *
replace_fighter (FrayValue *pack, FrayValue *plan, guint axis, FrayValue *value, GString *setting,
                 GError **error)
{
  const char *stage = axis_field (plan, axis, "encounter");
  g_autofree char *path = g_strdup_printf ("encounters.%s.sides.%s.fighters",
                                           stage ? stage : fray_value_get_string (plan, "encounter"),
                                           axis_field (plan, axis, "side"));
  FrayValue *team = fray_path_get (pack, path), *first = fray_value_at (team, 0),
            *fighters = fray_value_new_list ();
  FrayValue *entrant = fray_value_append (
    fighters, fray_value_kind (first) == FRAY_VALUE_MAP ? fray_value_copy (first) : fray_value_new_map ());

  fray_value_put (entrant, "fighter", fray_value_ref (value));
  for (guint i = 1; fray_value_get_bool (plan, "keep_teams") && i < fray_value_length (team); i++)
    fray_value_append (fighters, fray_value_ref (fray_value_at (team, i)));
  g_string_append_printf (setting, _ ("%s for %s"), fray_value_string (value),
                          axis_field (plan, axis, "side"));
  return fray_path_set (pack, path, fighters, error);
}

FrayValue *
fray_list_fighters (FrayValue *pack, const char *const *wanted, GError **error)
{
  g_autoptr (FrayValue) ids = fray_value_new_list ();
  FrayValue *rows = fray_value_get (pack, "fighters");

  FRAY_VALUE_EACH (row, wanted ? NULL : rows)
    if (!fray_value_get_bool (row, "abstract"))
      fray_value_append (ids, fray_value_ref (fray_value_get (row, "id")));
  for (guint i = 0; wanted && wanted[i]; i++) {
    if (!fray_value_find (rows, wanted[i])) {
      g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("the pack has no fighter “%s”"), wanted[i]);
      return NULL;
    }
    fray_value_append (ids, fray_value_new_string (wanted[i]));
  }
  return g_steal_pointer (&ids);
}

/* The first side of @encounter that is not @side, which may be NULL; or NULL. */
static const char *
find_other_side (FrayRules *rules, const char *encounter, const char *side)
{
  FRAY_VALUE_EACH (other, fray_value_get (fray_rules_get_encounter (rules, encounter), "sides"))
    if (g_strcmp0 (fray_value_get_string (other, "id"), side) != 0)
      return fray_value_get_string (other, "id");
  return NULL;
}

/* An encounter's first two sides; or a campaign's own side as it sets out, and its opponent in the last
 * stage. */
static gboolean
add_matrix_axes (FrayValue *plan, FrayRules *rules, FrayValue *const ids[2], GError **error)
{
  const char *id = fray_value_get_string (plan, "encounter");
  FrayValue *campaign = fray_pack_value_find_campaign (fray_rules_get_pack (rules), id);
  FrayValue *stages = fray_value_get (campaign, "stages");
  const char *encounters[] = { fray_stage_encounter (fray_value_at (stages, 0)),
                               fray_stage_encounter (
                                 fray_value_at (stages, fray_value_length (stages) - 1)) };
  const char *last = campaign ? encounters[1] : id;
  const char *first_side =
    campaign ? fray_value_get_string (campaign, "side") : find_other_side (rules, id, NULL);
  const char *sides[] = { first_side, find_other_side (rules, last, first_side) };

  if (!sides[1]) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, _ ("a matrix needs two sides, and %s has fewer"), last);
    return FALSE;
  }
  FrayValue *axes = fray_value_add (plan, "axes", fray_value_new_list ());
  for (guint i = 0; i < 2; i++) {
    FrayValue *axis = fray_value_append (axes, fray_value_new_map ());
    fray_value_add_string (axis, "side", sides[i]);
    fray_value_add_string (axis, "encounter", encounters[i]);
    fray_value_add (axis, "values", fray_value_ref (ids[i]));
  }
  return TRUE;
}

/* The pack with the encounters of @id written out in full. The tests go, since they may name those who are
 * replaced. */
static FrayValue *
write_out_encounters (FrayRules *rules, const char *id, GError **error)
{
  g_autoptr (GPtrArray) encounters = fray_pack_value_list_encounters (fray_rules_get_pack (rules), id);
  FrayValue *pack = fray_path_set (fray_rules_get_pack (rules), "tests", fray_value_new_list (), error);

  for (guint i = 0; pack && i < encounters->len; i++) {
    g_autoptr (FrayValue) before = pack;
    g_autofree char *path = g_strconcat ("encounters.", encounters->pdata[i], NULL);
    pack = fray_path_set (before, path,
                          fray_value_ref (fray_rules_get_encounter (rules, encounters->pdata[i])), error);
  }
  return pack;
}

FrayValue *
fray_matrix (FrayRules *rules, const FraySimulation *simulation, const char *const *rows,
             const char *const *columns, gboolean keep_teams, GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayValue) plan = fray_plan_new ("matrix", rules, simulation, error);
  FrayValue *pack = fray_rules_get_pack (rules);
  g_autoptr (FrayValue) row_ids = plan ? fray_list_fighters (pack, rows, error) : NULL;
  g_autoptr (FrayValue) column_ids = row_ids ? fray_list_fighters (pack, columns, error) : NULL;

  if (!column_ids)
    return NULL;
  fray_value_add (plan, "keep_teams", fray_value_new_bool (keep_teams));
  if (!add_matrix_axes (plan, rules, (FrayValue *[]){ row_ids, column_ids }, error))
    return NULL;
  g_autoptr (FrayValue) base = write_out_encounters (rules, simulation->encounter, error);
  return base ? run_grid (rules, base, plan, replace_fighter, simulation, cancellable, error) : NULL;
}
