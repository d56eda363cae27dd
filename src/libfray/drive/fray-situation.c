#include "drive/fray-situation.h"

#include "base/fray-error.h"
#include "compile/fray-program.h"
#include "schema/fray-lineage.h"

#define TRIAL_ID "fray_situation"
#define MOST_SEEDS 20 /* The fighter may fall before it is asked anything. */
#define MOST_QUESTIONS 500

typedef struct {
  const FraySituation *situation;
  guint side, number; /* Of the fighter. */
  guint questions;    /* That have begun. */
  guint wanted;       /* The one at which the situation is set up, or 0. */
} Trial;

/* The encounter. */

static int
find_entrant (FrayValue *side, const char *fighter)
{
  FRAY_VALUE_EACH (entrant, fray_value_get (side, "fighters"))
    if (g_strcmp0 (fray_short_id (entrant, "fighter"), fighter) == 0)
      return (int) entrant_index;
  return -1;
}

FrayValue *
fray_situation_find_encounter (FrayValue *pack, const char *fighter)
{
  FrayValue *first = NULL;

  FRAY_VALUE_EACH (encounter, fray_value_get (pack, "encounters"))
    FRAY_VALUE_EACH (side, fray_value_get (encounter, "sides")) {
      if (find_entrant (side, fighter) >= 0)
        return encounter;
      if (!first && fray_value_get (side, "fighters"))
        first = encounter;
    }
  return first;
}

/* The side of @sides that has @fighter, or else the last that lists its fighters. */
static guint
find_side (FrayValue *sides, const char *fighter)
{
  guint last = 0;

  FRAY_VALUE_EACH (side, sides) {
    if (find_entrant (side, fighter) >= 0)
      return side_index;
    if (fray_value_get (side, "fighters"))
      last = side_index;
  }
  return last;
}

FrayValue *
fray_situation_find_side_strategy (FrayValue *pack, const char *fighter)
{
  FrayValue *encounter = fray_situation_find_encounter (pack, fighter),
            *sides = fray_value_get (encounter, "sides");
  const char *id = fray_value_get_string (fray_value_at (sides, find_side (sides, fighter)), "id");
  FrayLineage lineage = fray_lineage_of (fray_value_get (pack, "encounters"), encounter);

  for (guint i = 0; id && i < lineage.length; i++) {
    FrayValue *side = fray_value_find (fray_value_get (lineage.rows[i], "sides"), id);
    const char *strategy = fray_value_get_string (side, "strategy");
    if (!strategy || g_str_equal (strategy, "person"))
      strategy = fray_value_get_string (side, "fallback");
    if (strategy)
      return fray_value_find (fray_value_get (pack, "strategies"), strategy);
  }
  return NULL;
}

/* An entrant of @fighter that has only the name and the level of @entrant, which may be NULL. The rest may be
 * what keeps it off the field. */
static FrayValue *
plain_entrant_new (const char *fighter, FrayValue *entrant)
{
  FrayValue *plain = fray_value_new_map ();

  fray_value_add_string (plain, "fighter", fighter);
  fray_value_add (plain, "as", fray_value_ref (fray_value_get (entrant, "as")));
  fray_value_add (plain, "level", fray_value_ref (fray_value_get (entrant, "level")));
  return plain;
}

/* The entrants of @side, with the fighter on the field, and an ally too if the side has one. */
static FrayValue *
with_fighter (FrayValue *side, Trial *trial)
{
  const char *fighter = trial->situation->fighter;
  FrayValue *entrants = fray_value_copy (fray_value_get (side, "fighters"));
  int found = find_entrant (side, fighter);
  guint index = found >= 0 ? (guint) found : fray_value_length (entrants), first_ally = index == 0;
  FrayValue *ally = fray_value_at (entrants, first_ally);

  if (fray_value_get (ally, "place"))
    fray_value_replace_at (entrants, first_ally, plain_entrant_new (fray_short_id (ally, "fighter"), ally));
  if (found >= 0)
    fray_value_replace_at (entrants, index, plain_entrant_new (fighter, fray_value_at (entrants, index)));
  else
    fray_value_append (entrants, plain_entrant_new (fighter, NULL));
  trial->number = index + 1;
  return entrants;
}

/* The pack with one test row in place of its own. */
static FrayValue *
with_trial (FrayValue *pack, FrayValue *encounter, Trial *trial)
{
  FrayValue *copy = fray_value_copy (pack), *tests = fray_value_put (copy, "tests", fray_value_new_list ());
  FrayValue *test = fray_value_append (tests, fray_value_new_map ());
  FrayValue *sides = fray_value_add (test, "sides", fray_value_copy (fray_value_get (encounter, "sides")));

  trial->side = find_side (sides, trial->situation->fighter);

  FrayValue *side = fray_value_copy (fray_value_at (sides, trial->side));
  fray_value_put (side, "fighters", with_fighter (side, trial));
  fray_value_replace_at (sides, trial->side, side);
  fray_value_add_string (test, "id", TRIAL_ID);
  fray_value_add_string (test, "encounter", fray_value_get_string (encounter, "id"));
  fray_value_add (test, "requires", fray_value_new_list ());
  return copy;
}

/* The battle. */

static gboolean
is_subject (const Trial *trial, const FrayBattle *battle, FrayCell fighter)
{
  return fray_side_index (battle, fighter) == trial->side &&
         FRAY_AT (battle, fighter)[FRAY_FIGHTER_NUMBER].bits == trial->number;
}

static void
set_health (FrayBattle *battle, FrayCell fighter, double share)
{
  const FrayStat *health = battle->program->rules->health;

  if (!health || health->owner != FRAY_OWNER_FIGHTER)
    return;

  double most = fray_stat_get (battle, fighter, health, TRUE).number;
  double wanted = fray_product (battle->program->rules, most, share);
  fray_put (battle, fighter, health->position, FRAY_NUMBER (fray_stat_limit (health, wanted)));
}

static void
before_options (FrayBattle *battle, void *data)
{
  Trial *trial = data;
  const FraySituation *situation = trial->situation;

  if (++trial->questions != trial->wanted)
    return;
  fray_put (battle, FRAY_THE_BATTLE, FRAY_BATTLE_ROUND, FRAY_NUMBER (situation->round));
  battle->s.muted++;
  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_FIGHTERS]) {
    if (is_subject (trial, battle, *fighter))
      set_health (battle, *fighter, situation->own_health);
    else if (fray_side_index (battle, *fighter) == trial->side)
      set_health (battle, *fighter, situation->allies_health);
    else
      set_health (battle, *fighter, situation->enemies_health);
  }
  battle->s.muted--;
}

/* Plays from the start, and gives whether the battle then waits at the fighter's question. */
static gboolean
play_to_question (Trial *trial, FrayBattle *battle, guint64 seed)
{
  fray_battle_reset (battle, seed);
  trial->questions = 0;
  while (fray_battle_run (battle) == FRAY_BATTLE_WAITING && trial->questions < MOST_QUESTIONS) {
    const FrayAsk *ask = battle->s.pc->data;
    if (is_subject (trial, battle, battle->s.asked) &&
        g_str_equal (ask->question->id, trial->situation->question))
      return TRUE;
    fray_battle_decide (battle);
  }
  return FALSE;
}

/* Who is asked is known only once the options are gathered, and the situation must be set up before that. So
 * the battle is played twice. */
static FrayReasons *
explain (Trial *trial, FrayBattle *battle, GError **error)
{
  g_autoptr (FrayReasoner) reasoner = fray_reasoner_new (battle, before_options, trial);

  for (guint64 seed = 1; seed <= MOST_SEEDS && battle->s.status != FRAY_BATTLE_FAILED; seed++) {
    trial->wanted = 0;
    if (!play_to_question (trial, battle, seed))
      continue;
    trial->wanted = trial->questions;
    if (play_to_question (trial, battle, seed) && trial->questions == trial->wanted)
      return fray_reasoner_explain (reasoner, error);
  }
  if (battle->s.status == FRAY_BATTLE_FAILED)
    g_propagate_error (error, fray_battle_get_failure (battle, NULL));
  else
    g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_INPUT,
                         _ ("It never gets to choose: it falls first, or can use none of its skills."));
  return NULL;
}

FrayReasons *
fray_situation_explain (FrayValue *pack, const FraySituation *situation, GCancellable *cancellable,
                        GError **error)
{
  FrayValue *encounter = fray_situation_find_encounter (pack, situation->fighter);
  Trial trial = { situation };

  if (!encounter) {
    g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_INPUT,
                         _ ("The chances are worked out in an encounter, so add one."));
    return NULL;
  }

  g_autoptr (FrayValue) tested = with_trial (pack, encounter, &trial);
  g_autoptr (FrayRules) rules = fray_rules_new (tested);
  g_autoptr (FrayProgram) program =
    fray_program_new (rules, TRIAL_ID, FRAY_PROGRAM_OBSERVED | FRAY_PROGRAM_TEST, error);
  g_autoptr (FrayBattle) battle = program ? fray_battle_new (program, 1, error) : NULL;
  if (!battle)
    return NULL;
  battle->looking_ahead = 0;
  fray_battle_set_cancellable (battle, cancellable);
  return explain (&trial, battle, error);
}
