/* The audit's questions about a whole side: whether its place gives it an advantage, and what it would do if
 * it looked ahead. */
#include "balance/fray-audit-private.h"

#include "balance/fray-lab.h"
#include "balance/fray-report.h"

#include <math.h>

#define LEAST_LEAD 0.04 /* That is worth confirming. */

/* Looking ahead may play so many actions, in all its copies, for each battle that confirms a finding. */
#define LOOK_AHEAD_ACTIONS 2000
#define ENOUGH_LOOK_AHEAD_BATTLES 100
#define FEWEST_LOOK_AHEAD_BATTLES 10
#define MOST_ANSWERS 32

FrayPairs
fray_audit_count_lead (const FrayVersion *mirror, guint side, guint rival)
{
  FrayPairs lead = { mirror->endings->len };

  for (guint i = 0; i < lead.battles; i++) {
    gboolean side_won = fray_version_won (mirror, i, side), rival_won = fray_version_won (mirror, i, rival);
    lead.gained += side_won && !rival_won;
    lead.lost += rival_won && !side_won;
  }
  return lead;
}

/* Gives every side the fighters of the first, and then of the last. The same place must win both times, since
 * one side's fighters may simply not work in the other's place, as waves of monsters do not. */
gboolean
fray_audit_screen_first_mover (FrayAudit *audit, GError **error)
{
  const char *encounter = audit->trials.simulation->encounter;
  g_autofree char *path = g_strconcat ("encounters.", encounter, NULL);
  g_autoptr (FrayValue) mirrors = fray_value_new_list ();
  guint last = audit->n_sides - 1;
  double leads[2];

  if (audit->trials.campaign_side || audit->n_sides < 2)
    return TRUE;
  for (guint i = 0; i < 2; i++) {
    FrayValue *changes = fray_value_append (mirrors, fray_value_new_list ());
    g_auto (FrayVersion) mirror = { .jobs = audit->screened.jobs };
    g_autoptr (GError) failure = NULL;
    fray_audit_mirror (audit, changes, fray_audit_side_id (audit, i * last));
    if (fray_audit_try (audit, &mirror, changes, audit->screened.endings->len, NULL, &failure)) {
      leads[i] = fray_pairs_difference (fray_audit_count_lead (&mirror, 0, last));
      continue;
    }
    if (failure) {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
    fray_audit_skip (audit, path, 0, "no_mirror");
    return TRUE;
  }
  if (MIN (leads[0], leads[1]) < LEAST_LEAD && MAX (leads[0], leads[1]) > -LEAST_LEAD)
    return TRUE;

  /* The finding gives the smaller lead. */
  guint chief = fabs (leads[1])<fabs (leads[0]), side = leads[0]> 0 ? 0 : last;
  FrayClaim *claim = fray_audit_add_claim (audit, FRAY_FINDING_FIRST_MOVER, side, path,
                                           fray_report_name_row (audit->pack, "encounters", encounter),
                                           fray_value_at (mirrors, chief));
  claim->rival = last - side;
  fray_value_add_string (claim->finding, "rival", fray_audit_side_id (audit, claim->rival));
  if (!fray_value_equal (fray_value_at (mirrors, 0), fray_value_at (mirrors, 1)))
    claim->other_changes = fray_value_ref (fray_value_at (mirrors, 1 - chief));
  return TRUE;
}

/* About how many actions a battle takes when @side looks ahead, with those in the copies. */
static double
estimate_actions (const FrayAudit *audit, const char *side, guint playouts, guint horizon)
{
  const FrayTotals *tally = audit->tally;
  double actions = MAX ((double) tally->actions / (double) tally->battles, 1);
  double rounds = MAX ((double) tally->rounds / (double) tally->battles, 1);
  double questions = fray_usage_count (tally, side, NULL, NULL).uses;
  guint things = 0;

  FRAY_VALUE_EACH (thing, fray_value_get (audit->result, "things"))
    things += g_str_equal (fray_value_get_string (thing, "side"), side);
  if (questions < 1)
    questions = rounds;
  double playout = MAX (actions, rounds) * MIN (horizon / rounds, 0.5) + 1;
  return actions + questions * CLAMP (things, 3, MOST_ANSWERS) * playouts * playout;
}

/* Where the pack's own strategy for @side is written. */
static char *
find_strategy_path (const FrayAudit *audit, const char *id)
{
  FRAY_VALUE_EACH (encounter, audit->encounters) {
    FrayValue *side = fray_value_find (fray_value_get (encounter, "sides"), id);
    if (!side)
      continue;
    if (fray_value_find (fray_value_get (audit->pack, "strategies"), fray_audit_get_strategy (side)))
      return g_strconcat ("strategies.", fray_audit_get_strategy (side), NULL);
    return g_strconcat ("encounters.", fray_value_get_string (encounter, "id"), NULL);
  }
  return g_strdup ("encounters");
}

/* It is too dear to screen, so it is always confirmed: as deeply as the work allows, in enough battles. */
void
fray_audit_plan_look_ahead (FrayAudit *audit)
{
  static const struct {
    guint playouts, horizon;
  } efforts[] = { { 16, 30 }, { 8, 10 }, { 4, 3 } };
  guint side = audit->counted < audit->n_sides ? audit->counted : 0, effort = 0;
  const char *id = fray_audit_side_id (audit, side);
  g_autofree char *path = find_strategy_path (audit, id);
  g_autoptr (FrayValue) changes = fray_value_new_list ();
  double battles;

  for (;; effort++) {
    battles = (double) audit->battles * LOOK_AHEAD_ACTIONS /
              estimate_actions (audit, id, efforts[effort].playouts, efforts[effort].horizon);
    if (battles >= ENOUGH_LOOK_AHEAD_BATTLES || effort + 1 == G_N_ELEMENTS (efforts))
      break;
  }
  if (fray_value_length (fray_value_get (audit->pack, "questions")) > 0)
    fray_audit_look_ahead (audit, changes, id, efforts[effort].playouts, efforts[effort].horizon);
  if (fray_value_length (changes) == 0)
    return;
  if (battles < FEWEST_LOOK_AHEAD_BATTLES) {
    fray_audit_skip (audit, path, side, "too_slow");
    return;
  }
  FrayClaim *claim = fray_audit_add_claim (audit, FRAY_FINDING_LOOK_AHEAD, side, path,
                                           fray_report_name_side (audit->result, audit->pack, id), changes);
  claim->battles = (guint) MIN (battles, audit->screened.endings->len);
  fray_value_add_number (claim->finding, "playouts", efforts[effort].playouts);
  fray_value_add_number (claim->finding, "horizon", efforts[effort].horizon);
}

static double
get_share (const FrayTotals *tally, const char *side, const FrayAccount *account)
{
  double all = fray_usage_count (tally, side, NULL, NULL).uses;

  return all > 0 ? fray_tidy_number (fray_usage_count (tally, side, account->table, account->row).uses / all)
                 : 0;
}

static double
get_rise (FrayValue *pick)
{
  return fray_value_get_number (pick, "look_ahead", 0) - fray_value_get_number (pick, "strategy", 0);
}

FrayValue *
fray_audit_compare_picks (const FrayTotals *by_strategy, const FrayTotals *looking_ahead, const char *side)
{
  const FrayTotals *tallies[] = { by_strategy, looking_ahead };
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  FrayValue *picks = fray_value_new_list ();

  for (guint t = 0; t < G_N_ELEMENTS (tallies); t++) {
    for (guint i = 0; i < tallies[t]->accounts->len; i++) {
      const FrayAccount *account = &g_array_index (tallies[t]->accounts, FrayAccount, i);
      g_autofree char *path = g_strjoin (".", account->table, account->row, NULL);
      if (!*account->table || get_share (tallies[t], side, account) == 0 ||
          !g_hash_table_add (seen, g_strdup (path)))
        continue;
      FrayValue *pick = fray_value_new_map ();
      guint place = 0;
      fray_value_add_string (pick, "path", path);
      fray_value_add_number (pick, "strategy", get_share (by_strategy, side, account));
      fray_value_add_number (pick, "look_ahead", get_share (looking_ahead, side, account));
      while (place < fray_value_length (picks) && get_rise (fray_value_at (picks, place)) >= get_rise (pick))
        place++;
      fray_value_insert_at (picks, place, NULL, pick);
    }
  }
  return picks;
}
