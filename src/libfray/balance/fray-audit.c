/* The audit tries hundreds of changed packs, so by luck alone some look like flaws. It therefore has two
 * stages.
 *
 * 1. Screening plays each version a little, and stops as soon as it is plainly of no interest. It only makes
 *    claims, so it may be wrong as often as it likes.
 * 2. Confirming plays each claim once, on seeds that the screening never saw. The chance of a false alarm is
 *    shared out among the claims (Bonferroni), so all the intervals hold together with 95% confidence.
 *
 * How much is played follows from the endings of battles, and never from the clock or the threads. */
#include "balance/fray-audit-private.h"

#include "balance/fray-batch.h"
#include "base/fray-error.h"

#include <glib/gi18n.h>
#include <math.h>

#define FALSE_ALARM_RATE 0.05
#define SCREENING_SHARE 4 /* The screening plays a version for at most this part of the battles. */
#define FEWEST_SCREENED 32
#define FOREGONE_RATE 0.05
#define USUAL_CLAIMS 12 /* Only for showing progress. */

/* The most that may be lost without a thing that is called useless, in a fight with even odds. */
#define USELESS_BOUND 0.03
/* The largest share of battles that a value may change, and still be said to do nothing. */
#define NO_EFFECT_BOUND 0.05

static const struct {
  const char *id;
  double least; /* The win rate must surely move by more than this. */
} kinds[] = {
  [FRAY_FINDING_DOMINANT] = { "dominant", 0.05 },
  [FRAY_FINDING_HARMFUL] = { "harmful", 0.01 },
  [FRAY_FINDING_ONE_SKILL] = { "one_skill", 0.01 },
  [FRAY_FINDING_CLIFF] = { "cliff", 0.1 },
  [FRAY_FINDING_FIRST_MOVER] = { "first_mover", 0.02 },
  [FRAY_FINDING_LOOK_AHEAD] = { "look_ahead", 0.02 },
  [FRAY_FINDING_USELESS] = { "useless", 0 },
  [FRAY_FINDING_NO_EFFECT] = { "no_effect", 0 },
};

static void
free_claim (gpointer data)
{
  FrayClaim *claim = data;

  fray_value_unref (claim->finding);
  fray_value_unref (claim->changes);
  fray_value_unref (claim->other_changes);
  g_free (claim);
}

FrayClaim *
fray_audit_add_claim (FrayAudit *audit, FrayFindingKind kind, guint side, const char *path, const char *name,
                      FrayValue *changes)
{
  FrayClaim *claim = g_new (FrayClaim, 1);

  *claim = (FrayClaim){
    kind, side, fray_value_new_map (), fray_value_ref (changes), .direction = 1, .battles = audit->battles
  };
  fray_value_add_string (claim->finding, "kind", kinds[kind].id);
  fray_value_add_string (claim->finding, "path", path);
  fray_value_add_string (claim->finding, "name", name);
  fray_value_add_string (claim->finding, "side", fray_audit_side_id (audit, side));
  g_ptr_array_add (audit->claims, claim);
  return claim;
}

void
fray_audit_skip (FrayAudit *audit, const char *path, guint side, const char *reason)
{
  FrayValue *entry = fray_value_append (fray_value_get (audit->result, "skipped"), fray_value_new_map ());

  fray_value_add_string (entry, "path", path);
  fray_value_add_string (entry, "side", fray_audit_side_id (audit, side));
  fray_value_add_string (entry, "reason", reason);
}

static double
get_screened_rate (const FrayAudit *audit, guint side)
{
  return (double) fray_version_count_wins (&audit->screened, side) / audit->screened.endings->len;
}

gboolean
fray_audit_is_foregone (const FrayAudit *audit, guint side)
{
  double rate = get_screened_rate (audit, side);

  return rate < FOREGONE_RATE || rate > 1 - FOREGONE_RATE;
}

gboolean
fray_audit_try (const FrayAudit *audit, FrayVersion *version, FrayValue *changes, guint count,
                FrayTotals **tally, GError **error)
{
  g_autoptr (GError) failure = NULL;

  if (!version->rules)
    version->rules = fray_changes_apply (audit->pack, changes, &failure);
  if (version->rules && fray_version_play (version, &audit->trials, count, tally, &failure))
    return TRUE;
  if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED) ||
      g_error_matches (failure, FRAY_ERROR, FRAY_ERROR_NO_MEMORY))
    g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

/* How many standard deviations an interval must reach, for @count of them to hold together. It is a whole
 * number of hundredths, so that no library's last digit shows in the result. */
static double
find_z (guint count)
{
  guint hundredths = 196;

  while (erfc (hundredths / 100.0 / G_SQRT2) > FALSE_ALARM_RATE / MAX (count, 1))
    hundredths++;
  return hundredths / 100.0;
}

/* One claim's battles on fresh seeds. */
typedef struct {
  FrayAudit *audit;
  const FrayClaim *claim;
  double z;
  const FrayVersion *usual; /* The pack as it is. */
  FrayVersion changed, other;
} Confirmation;

/* A battle that shows the finding: one that the change turned in its direction, or else the first. */
static guint
find_example (const Confirmation *check, const FrayVersion *before)
{
  const FrayClaim *claim = check->claim;

  for (guint i = 0; i < check->changed.endings->len; i++) {
    gboolean won_after = fray_version_won (&check->changed, i, claim->side);
    gboolean won_before = before ? fray_version_won (before, i, claim->side) : FALSE;
    if (won_after - won_before == claim->direction)
      return i;
  }
  return 0;
}

static void
add_example (const Confirmation *check, guint battle)
{
  FrayValue *example = fray_value_add (check->claim->finding, "example", fray_value_new_map ());
  guint64 seed = fray_batch_seed (check->audit->trials.simulation->seed, FRAY_FRESH_BATTLES + battle);

  fray_value_add (example, "seed", fray_whole_to_value (seed));
  fray_value_add (example, "changes", fray_value_ref (check->claim->changes));
  if (check->claim->kind == FRAY_FINDING_CLIFF && check->claim->other_changes)
    fray_value_add (example, "changes_before", fray_value_ref (check->claim->other_changes));
}

static void
add_size (FrayValue *map, FrayPairs pairs, double z)
{
  fray_value_add_number (map, "difference", fray_pairs_difference (pairs));
  fray_interval_add (map, fray_pairs_bound (pairs, -z), fray_pairs_bound (pairs, z));
  fray_value_add_number (map, "battles", pairs.battles);
}

/* How far the win rate has surely moved in the claim's direction. */
static double
get_sure_size (const Confirmation *check, FrayPairs pairs)
{
  int direction = check->claim->direction;

  return direction * fray_pairs_bound (pairs, -direction * check->z);
}

static gboolean
has_surely_moved (const Confirmation *check, FrayPairs pairs)
{
  /* The interval is a little too bold where few battles differ, so McNemar's test must agree. */
  double excess = fabs ((double) pairs.gained - pairs.lost);

  return get_sure_size (check, pairs) > kinds[check->claim->kind].least &&
         excess > check->z * sqrt (pairs.gained + pairs.lost);
}

static gboolean
judge_difference (const Confirmation *check)
{
  const FrayClaim *claim = check->claim;
  const FrayVersion *before = claim->other_changes ? &check->other : check->usual;
  FrayPairs pairs = fray_pairs_count (before, &check->changed, claim->side);

  add_size (claim->finding, pairs, check->z);
  add_example (check, find_example (check, before));
  if (claim->kind != FRAY_FINDING_USELESS)
    return has_surely_moved (check, pairs);
  /* The nearer a fight is to settled, the less anything moves it, so the bound shrinks in step. */
  double rate = get_screened_rate (check->audit, claim->side);
  return fray_pairs_bound (pairs, -check->z) > -USELESS_BOUND * 4 * rate * (1 - rate) &&
         fray_pairs_bound (pairs, check->z) >= 0;
}

static gboolean
judge_first_mover (const Confirmation *check)
{
  const FrayClaim *claim = check->claim;
  FrayPairs lead = fray_audit_count_lead (&check->changed, claim->side, claim->rival);

  add_size (claim->finding, lead, check->z);
  add_example (check, find_example (check, NULL));
  return has_surely_moved (check, lead) &&
         (!claim->other_changes ||
          has_surely_moved (check, fray_audit_count_lead (&check->other, claim->side, claim->rival)));
}

static gboolean
judge_no_effect (const Confirmation *check)
{
  const FrayClaim *claim = check->claim;
  double low = 0, high = 0;

  if (claim->battles > 0)
    fray_wilson_interval_at (check->z, 0, claim->battles, &low, &high);
  fray_value_add_number (claim->finding, "difference", 0);
  fray_interval_add (claim->finding, 0 - high, high);
  fray_value_add_number (claim->finding, "battles", claim->battles);
  add_example (check, 0);
  return claim->battles == 0 ||
         (high <= NO_EFFECT_BOUND && fray_version_ends_alike (&check->changed, check->usual) &&
          fray_version_ends_alike (&check->other, check->usual));
}

/* What looking ahead picks is worth telling, whether or not it wins more. */
static void
note_look_ahead (const Confirmation *check, const FrayTotals *tally)
{
  const FrayAudit *audit = check->audit;
  const FrayClaim *claim = check->claim;
  const char *side = fray_audit_side_id (audit, claim->side);
  FrayValue *summary = fray_value_add (audit->result, "look_ahead", fray_value_new_map ());

  fray_value_add_string (summary, "side", side);
  fray_value_add (summary, "playouts", fray_value_ref (fray_value_get (claim->finding, "playouts")));
  fray_value_add (summary, "horizon", fray_value_ref (fray_value_get (claim->finding, "horizon")));
  add_size (summary, fray_pairs_count (check->usual, &check->changed, claim->side), check->z);
  fray_value_add (summary, "picks", fray_audit_compare_picks (audit->tally, tally, side));
}

/* For the order of findings: how far the interval is from 0. Those of no effect come last. */
static double
rank_finding (FrayValue *finding)
{
  const char *kind = fray_value_get_string (finding, "kind");
  double low = fray_interval_get (finding, 0), high = fray_interval_get (finding, 1);

  if (g_str_equal (kind, kinds[FRAY_FINDING_USELESS].id))
    return MIN (low, 0);
  if (g_str_equal (kind, kinds[FRAY_FINDING_NO_EFFECT].id))
    return low - 1;
  return MAX (low, -high);
}

static void
add_finding (FrayAudit *audit, const FrayClaim *claim)
{
  FrayValue *findings = fray_value_get (audit->result, "findings");
  g_autofree char *message = fray_audit_word (audit, claim);
  guint place = 0;

  fray_value_insert_at (claim->finding, 2, "message", fray_value_new_string (message));
  while (place < fray_value_length (findings) &&
         rank_finding (fray_value_at (findings, place)) >= rank_finding (claim->finding))
    place++;
  fray_value_insert_at (findings, place, NULL, fray_value_ref (claim->finding));
}

static gboolean
play_claim (Confirmation *check, GError **error)
{
  const FrayClaim *claim = check->claim;
  g_autoptr (FrayTotals) tally = NULL;
  gboolean is_look_ahead = claim->kind == FRAY_FINDING_LOOK_AHEAD;

  if (claim->battles == 0)
    return TRUE;
  if (!fray_audit_try (check->audit, &check->changed, claim->changes, claim->battles,
                       is_look_ahead ? &tally : NULL, error))
    return FALSE;
  if (is_look_ahead)
    note_look_ahead (check, tally);
  return !claim->other_changes ||
         fray_audit_try (check->audit, &check->other, claim->other_changes, claim->battles, NULL, error);
}

static gboolean
judge (const Confirmation *check)
{
  switch (check->claim->kind) {
  case FRAY_FINDING_NO_EFFECT:
    return judge_no_effect (check);
  case FRAY_FINDING_FIRST_MOVER:
    return judge_first_mover (check);
  default:
    return judge_difference (check);
  }
}

static gboolean
confirm (FrayAudit *audit, const FrayClaim *claim, const FrayVersion *usual, double z, GError **error)
{
  FrayVersion fresh = { .first = usual->first, .jobs = usual->jobs };
  Confirmation check = { audit, claim, z, usual, fresh, fresh };
  g_autoptr (GError) failure = NULL;
  gboolean played = play_claim (&check, &failure);

  if (played && judge (&check))
    add_finding (audit, claim);
  else if (!played)
    fray_audit_skip (audit, fray_value_get_string (claim->finding, "path"), claim->side, "fails");
  fray_version_clear (&check.changed);
  fray_version_clear (&check.other);
  if (!failure)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

static void
hand_out (const FrayAudit *audit)
{
  FrayProgress *progress = audit->trials.simulation->progress;

  if (!fray_progress_wants_partial (progress))
    return;
  /* The lists are copied too, since they go on growing. */
  FrayValue *partial = fray_value_copy (audit->result);
  FRAY_VALUE_EACH (part, audit->result)
    if (fray_value_kind (part) == FRAY_VALUE_LIST)
      fray_value_replace_at (partial, part_index, fray_value_copy (part));
  fray_progress_give_partial (progress, partial);
}

static gboolean
confirm_all (FrayAudit *audit, GError **error)
{
  g_auto (FrayVersion) usual = { fray_rules_ref (audit->rules), FRAY_FRESH_BATTLES, audit->screened.jobs };
  guint64 battles = audit->battles;
  guint measured = 0;

  for (guint i = 0; i < audit->claims->len; i++) {
    const FrayClaim *claim = audit->claims->pdata[i];
    battles += (guint64) claim->battles * (claim->other_changes ? 2 : 1);
    measured += claim->battles > 0;
  }
  fray_trials_expect (&audit->trials, battles);
  fray_value_add_number (audit->result, "suspects", measured);
  if (!fray_version_play (&usual, &audit->trials, MAX (audit->battles, audit->screened.endings->len), NULL,
                          error))
    return FALSE;
  for (guint i = 0; i < audit->claims->len; i++) {
    if (!confirm (audit, audit->claims->pdata[i], &usual, find_z (measured), error))
      return FALSE;
    hand_out (audit);
  }
  return TRUE;
}

static guint
watch (FrayAudit *audit, const char *id)
{
  guint index = audit->watched->len;

  if (!g_ptr_array_find_with_equal_func (audit->watched, id, g_str_equal, &index))
    g_ptr_array_add (audit->watched, (gpointer) id);
  return index;
}

static void
watch_sides (FrayAudit *audit)
{
  const guint most = 63; /* An ending has a bit for each, and one for a team. */

  FRAY_VALUE_EACH (encounter, audit->encounters)
    FRAY_VALUE_EACH (side, fray_value_get (encounter, "sides"))
      if (audit->watched->len < most)
        watch (audit, fray_value_get_string (side, "id"));
  audit->n_sides = audit->watched->len;
  audit->counted = watch (audit, fray_value_get_string (audit->result, "side"));
  g_ptr_array_add (audit->watched, NULL);
  audit->trials.watched = (const char *const *) audit->watched->pdata;
}

static gboolean
begin (FrayAudit *audit, GError **error)
{
  guint count = MAX (audit->battles / SCREENING_SHARE, FEWEST_SCREENED);
  double low, high;

  watch_sides (audit);
  fray_trials_expect (&audit->trials, (guint64) audit->battles * 4 * USUAL_CLAIMS);
  if (!fray_version_play (&audit->screened, &audit->trials, count, &audit->tally, error))
    return FALSE;
  fray_wilson_interval (fray_version_count_wins (&audit->screened, audit->counted), count, &low, &high);
  fray_value_add_number (audit->result, "win_rate", get_screened_rate (audit, audit->counted));
  fray_interval_add (audit->result, low, high);
  fray_value_add (audit->result, "foregone",
                  fray_value_new_bool (fray_audit_is_foregone (audit, audit->counted)));
  fray_value_add (audit->result, "findings", fray_value_new_list ());
  fray_value_add (audit->result, "things", fray_value_new_list ());
  fray_value_add (audit->result, "skipped", fray_value_new_list ());
  return TRUE;
}

static gboolean
run (FrayAudit *audit, GError **error)
{
  if (!begin (audit, error) || !fray_audit_screen_things (audit, error))
    return FALSE;
  hand_out (audit);
  if (!fray_audit_screen_values (audit, error) || !fray_audit_screen_first_mover (audit, error))
    return FALSE;
  fray_audit_plan_look_ahead (audit);
  return confirm_all (audit, error);
}

FrayValue *
fray_audit (FrayRules *rules, const FraySimulation *simulation, GCancellable *cancellable, GError **error)
{
  if (simulation->battles > FRAY_MOST_SEARCH_BATTLES) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT,
                 _ ("an audit takes at most %d battles for each finding"), FRAY_MOST_SEARCH_BATTLES);
    return NULL;
  }
  g_autoptr (FrayValue) result = fray_plan_new ("audit", rules, simulation, error);
  if (!result)
    return NULL;

  g_autoptr (FrayValue) encounters = fray_list_whole_encounters (rules, simulation->encounter);
  g_autoptr (GPtrArray) watched = g_ptr_array_new ();
  g_autoptr (GPtrArray) claims = g_ptr_array_new_with_free_func (free_claim);
  FrayAudit audit = {
    .rules = rules,
    .pack = fray_rules_get_pack (rules),
    .encounters = encounters,
    .trials = { simulation, NULL, fray_find_campaign_side (rules, simulation->encounter), cancellable },
    .watched = watched,
    .battles = (guint) simulation->battles,
    .screened = { fray_rules_ref (rules), 0, simulation->jobs },
    .claims = claims,
    .result = result,
  };
  gboolean done = run (&audit, error);

  fray_version_clear (&audit.screened);
  g_clear_pointer (&audit.tally, fray_totals_free);
  return done ? g_steal_pointer (&result) : NULL;
}
