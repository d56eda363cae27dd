/* A shard is the result of a part of each cell's battles, with the exact totals that joining needs. */
#include "balance/fray-batch.h"
#include "balance/fray-campaign-totals.h"
#include "balance/fray-lab.h"
#include "base/fray-error.h"
#include "base/fray-json.h"
#include "files/fray-file.h"
#include "syntax/fray-pack-tree.h"

#include <glib/gi18n.h>

#define SHARD_VERSION 3
#define MOST_NAMED 20

/* Of all in @shard but the checksum itself. */
static char *
checksum_of (FrayValue *shard)
{
  g_autoptr (FrayValue) rest = fray_value_new_list ();
  static const char *const keys[] = {
    "index", "count", "version", "engine", "pack_digest", "plan", "totals"
  };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    fray_value_append (rest, fray_value_ref (fray_value_get (shard, keys[i])));
  g_autofree char *text = fray_json_write_line (rest);
  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, text, -1);
}

char *
fray_rules_digest (FrayRules *rules)
{
  g_autoptr (FrayValue) tree = fray_pack_tree_without_text (fray_rules_get_tree (rules));
  g_autofree char *pack = fray_file_pack_text (tree);

  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, pack, -1);
}

FrayValue *
fray_plan_finish (FrayValue *plan, const GPtrArray *cells, FrayRules *rules, const FraySimulation *simulation)
{
  FrayValue *result = fray_plan_report (plan, cells, simulation->brief);
  if (simulation->shards == 0)
    return result;

  g_autofree char *digest = fray_rules_digest (rules);
  FrayValue *shard = fray_value_add (result, "shard", fray_value_new_map ());
  fray_value_add_number (shard, "index", simulation->shard);
  fray_value_add_number (shard, "count", simulation->shards);
  fray_value_add_number (shard, "version", SHARD_VERSION);
  fray_value_add_number (shard, "engine", FRAY_ENGINE_VERSION);
  fray_value_add_string (shard, "pack_digest", digest);
  fray_value_add (shard, "plan", fray_value_ref (plan));
  FrayValue *totals = fray_value_add (shard, "totals", fray_value_new_list ());
  for (guint i = 0; i < cells->len; i++)
    fray_value_append (totals, fray_totals_write (cells->pdata[i]));
  g_autofree char *checksum = checksum_of (shard);
  fray_value_add_string (shard, "checksum", checksum);
  return result;
}

#define REFUSE(...) (g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT, __VA_ARGS__), FALSE)

static gboolean
refuse_damaged (const char *name, GError **error)
{
  return REFUSE (_ ("%s was changed or damaged after it was written; run that shard again"), name);
}

static gboolean
check_whole (FrayValue *shard, const char *name, GError **error)
{
  FrayValue *plan = fray_value_get (shard, "plan");
  double index = fray_value_get_number (shard, "index", 0), count = fray_value_get_number (shard, "count", 0);
  guint cells = fray_value_length (fray_value_get (shard, "totals"));
  g_autofree char *checksum = checksum_of (shard);

  if (!shard)
    return REFUSE (_ ("%s is not a shard; shards are what --shard writes"), name);
  if (fray_value_get_number (shard, "version", 0) > SHARD_VERSION)
    return REFUSE (_ ("%s was written by a newer version of Fray"), name);
  if (fray_value_get_number (shard, "version", SHARD_VERSION) < SHARD_VERSION)
    return REFUSE (_ ("%s was written by an older version of Fray; run that shard again"), name);
  gboolean is_unchanged = g_strcmp0 (checksum, fray_value_get_string (shard, "checksum")) == 0;
  gboolean is_numbered = index >= 1 && index <= count && count <= FRAY_MOST_SHARDS;
  gboolean fits_plan =
    fray_value_get_string (plan, "seed") && cells > 0 && cells == fray_plan_count_cells (plan);
  if (!is_unchanged || !is_numbered || !fits_plan)
    return refuse_damaged (name, error);
  return TRUE;
}

static gboolean
check_same (FrayValue *a, FrayValue *b, const char *key, const char *name_a, const char *name_b,
            GError **error)
{
  FrayValue *values[] = { fray_value_get (a, key), fray_value_get (b, key) };

  if (values[0] == values[1] || (values[0] && values[1] && fray_value_equal (values[0], values[1])))
    return TRUE;
  if (strcmp (key, "pack_digest") == 0)
    return REFUSE (_ ("%s and %s are not of one run: their packs differ, or what --set made of them"), name_a,
                   name_b);
  g_autofree char *first = values[0] ? fray_json_write_line (values[0]) : g_strdup ("–");
  g_autofree char *second = values[1] ? fray_json_write_line (values[1]) : g_strdup ("–");
  return REFUSE (_ ("%s and %s are not of one run: “%s” is %s in one and %s in the other"), name_a, name_b,
                 key, first, second);
}

static gboolean
check_match (FrayValue *a, FrayValue *b, const char *name_a, const char *name_b, GError **error)
{
  FrayValue *plans[] = { fray_value_get (a, "plan"), fray_value_get (b, "plan") };

  for (guint p = 0; p < 2; p++)
    for (guint i = 0; fray_value_key_at (plans[p], i); i++)
      if (!check_same (plans[0], plans[1], fray_value_key_at (plans[p], i), name_a, name_b, error))
        return FALSE;
  return check_same (a, b, "count", name_a, name_b, error) &&
         check_same (a, b, "engine", name_a, name_b, error) &&
         check_same (a, b, "pack_digest", name_a, name_b, error);
}

static gboolean
check_complete (FrayValue *shards, const char *const *names, GError **error)
{
  guint count =
          (guint) fray_value_get_number (fray_value_get (fray_value_at (shards, 0), "shard"), "count", 0),
        absent = 0;
  g_autofree const char **holders = g_new0 (const char *, count + 1);
  g_autoptr (GString) missing = g_string_new (NULL);

  FRAY_VALUE_EACH (file, shards) {
    guint index = (guint) fray_value_get_number (fray_value_get (file, "shard"), "index", 0);
    if (holders[index])
      return REFUSE (_ ("shard %u/%u is repeated: it is both %s and %s"), index, count, holders[index],
                     names[file_index]);
    holders[index] = names[file_index];
  }
  for (guint i = 1; i <= count; i++)
    if (!holders[i] && absent++ < MOST_NAMED)
      g_string_append_printf (missing, "%s%u/%u", missing->len ? ", " : "", i, count);
  if (absent == 0)
    return TRUE;
  return REFUSE (ngettext ("%u shard is missing: %s%s", "%u shards are missing: %s%s", absent), absent,
                 missing->str, absent > MOST_NAMED ? ", …" : "");
}

static gboolean
add_shard (GPtrArray *cells, FrayValue *shard, const char *name, GError **error)
{
  FRAY_VALUE_EACH (list, fray_value_get (shard, "totals")) {
    g_autoptr (FrayTotals) totals = fray_totals_read (list);
    FrayTotals *sum = list_index < cells->len ? cells->pdata[list_index] : NULL;
    if (!totals ||
        (sum && (sum->contenders->len != totals->contenders->len || !fray_stage_totals_match (sum, totals))))
      return refuse_damaged (name, error);
    if (sum)
      fray_totals_add (sum, totals);
    else
      g_ptr_array_add (cells, g_steal_pointer (&totals));
  }
  return TRUE;
}

FrayValue *
fray_merge (FrayValue *shards, const char *const *names, GError **error)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func ((GDestroyNotify) fray_totals_free);
  FrayValue *first = fray_value_get (fray_value_at (shards, 0), "shard");

  g_return_val_if_fail (fray_value_length (shards) > 0, NULL);
  FRAY_VALUE_EACH (file, shards) {
    FrayValue *shard = fray_value_get (file, "shard");
    const char *name = names[file_index];
    if (!check_whole (shard, name, error) || !check_match (first, shard, names[0], name, error) ||
        !add_shard (cells, shard, name, error))
      return NULL;
  }
  if (!check_complete (shards, names, error))
    return NULL;
  return fray_plan_report (fray_value_get (first, "plan"), cells, FALSE);
}
